"""What is assumed at one point of an argument, and all that follows from it by logic alone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from pybridge.engines.sums import trees
from pybridge.engines.sums.atoms import Literal
from pybridge.engines.sums.clauses import Clause, Origin, Role, clauses_of, hypothesis
from pybridge.engines.sums.sources import Lemma
from pybridge.engines.sums.story import Line
from pybridge.engines.sums.wording import Wording
from pybridge.engines.sums.writer import (
    CHANCE,
    DENIAL,
    IS_TYPICAL,
    SURE,
    Block,
    Step,
    Writer,
    abstracted,
    applied,
    mentioned,
    replaced,
)
from pybridge.language import syntax as s

_MOST_NAMED = 4


@dataclass(frozen=True)
class Known:
    """The value of a test, and the name of its proof."""

    holds: bool
    name: str
    origin: Origin


@dataclass
class Scope:
    writer: Writer
    wording: Wording
    fixed_world: bool = False
    clauses: list[Clause] = field(default_factory=list)
    known: dict[int, Known] = field(default_factory=dict)
    named: list[s.Variable] = field(default_factory=list)
    """The statements that the argument has named."""
    bounded: dict[int, str] = field(default_factory=dict)
    """Terms that might have been unbounded, each with the name of the proof that it is not."""
    cuts: list[s.Formula] = field(default_factory=list)
    """Tests to cut by, although no hypothesis has them."""
    consulted: set[s.Node] = field(default_factory=set)
    """The atoms that the sources have been shown, and the lemmas that they gave."""
    steps: list[Step] = field(default_factory=list)
    """Those taken since the scope was opened."""
    conflict: Block | None = None

    def inner(self, fixed_world: bool = False) -> Scope:
        return replace(
            self,
            fixed_world=self.fixed_world or fixed_world,
            clauses=list(self.clauses),
            known=dict(self.known),
            named=list(self.named),
            cuts=list(self.cuts),
            consulted=set(self.consulted),
            steps=[],
        )

    def needs_goal(self, block: Block) -> bool:
        goals = {DENIAL, *(x.name for x in self.known.values() if x.origin.needs_goal)}
        return not goals.isdisjoint(mentioned(block.lines))

    def origin_of(self, origin: Origin, literals: Iterable[Literal]) -> Origin:
        """For what is left of a clause without its known literals."""
        denied = any(self.known[test].origin.needs_goal for test, _ in literals if test in self.known)
        return replace(origin, by_denial=True) if denied else origin

    def without_goal(self) -> Scope:
        inner = self.inner()
        inner.known = {test: x for test, x in self.known.items() if x.origin.role is not Role.GOAL}
        inner.clauses = [x for x in self.clauses if x.origin.role is not Role.GOAL]
        return inner

    def forget_means(self, but_closed: bool = False) -> None:
        """In one world they seldom matter. `but_closed` keeps what speaks of no statement."""
        has_mean = self.writer.atoms.has_mean
        kept = (
            x
            for x in self.clauses
            if (but_closed and not x.variables) or not any(has_mean(y) for y, _ in x.literals)
        )
        self.clauses = list(kept)
        self.known = {test: x for test, x in self.known.items() if but_closed or not has_mean(test)}

    def have(self, stem: str, statement: str, proof: str) -> str:
        name = self.writer.fresh(stem)
        self.steps.append(Step([f"have {name} : {statement} := {proof}"], names=(name,)))
        return name

    def name_statement(self) -> s.Variable:
        self.named.append(trees.variable("a", len(self.named) + 1))
        return self.named[-1]

    def assume(self, formula: s.Formula, proof: str, origin: Origin, sure: bool = False) -> None:
        for clause in clauses_of(formula, proof, self.writer.atoms):
            self.add(replace(clause, origin=origin, sure=sure))

    def add(self, clause: Clause) -> None:
        tests, world = self.writer.atoms.tests, self.writer.world
        if clause.sure and not self.fixed_world and not any(tests[x].in_world for x, _ in clause.literals):
            proof = f"({CHANCE}.in_some_world {SURE} fun {world} {IS_TYPICAL} => {clause.proof})"
            clause = replace(clause, proof=proof, sure=False)
        self.clauses.append(clause)

    def cite(self, lemma: Lemma) -> bool:
        """For all values of its free statements, and in every world. Says whether it is new."""
        writer, formula = self.writer, lemma.formula
        if s.Surely(formula) in self.consulted:
            return False
        self.consulted.add(s.Surely(formula))
        free = [y for y in sorted(formula.free, key=str) if y not in self.named]
        for y in reversed(free):
            formula = s.Quantified("forall", y, s.OMEGA, formula)
        world = [writer.world] * trees.in_world(formula)
        statement = f"∀ {writer.any_world}, " * len(world) + writer.printer.text(formula)
        proof = lemma.proof.format(*map(writer.printer.argument, lemma.arguments))
        name = self.have("fact", statement, abstracted([*world, *(y.name for y in free)], proof))
        writer.cited[name] = lemma
        self.assume(
            formula,
            applied(name, *world),
            Origin(lemma.reason, lemma.formula, lemma.cost, True, not lemma.reason),
        )
        return True

    def settle(self, literal: Literal, name: str, origin: Origin) -> None:
        """`name` proves the literal."""
        test, holds = literal
        self.known[test] = Known(holds, name, origin)
        match self.writer.atoms.formula(test), holds:
            case s.Quantified(quantifier, y, _, body) as formula, _:
                if holds == (quantifier == "forall"):
                    self.assume(formula if holds else s.Not(formula), name, origin)
                elif len(self.named) < _MOST_NAMED:
                    a, chosen = self.name_statement(), self.writer.fresh("chosen")
                    said = trees.renamed(body if holds else s.Not(body), {y: a})
                    source = name if holds else f"Facts.not_forall {name}"
                    line = f"obtain ⟨{a.name}, {chosen}⟩ := {source}"
                    self.steps.append(
                        Step(
                            [line],
                            lambda: [self.wording.choice(a, said)._replace(by_denial=origin.needs_goal)],
                            (a.name, chosen),
                        )
                    )
                    self.assume(
                        said, chosen, Origin(f"the choice of {self.wording.text(a)}", role=origin.role)
                    )
            case s.Comparison("=", a, b), False:
                either = s.Connective(
                    "or", trees.equal(a, b), s.Connective("or", trees.less(a, b), trees.less(b, a))
                )
                sides = self.writer.number(b), self.writer.number(a)
                self.assume(
                    either, f"(Facts.trichotomy {sides[1]} {sides[0]})", replace(origin, is_lemma=True)
                )

    def instances(self, clause: Clause) -> Iterator[tuple[dict[s.Variable, s.Variable], list[Literal]]]:
        """At named statements."""
        for chosen in product(self.named, repeat=len(clause.variables)):
            at = dict(zip(clause.variables, chosen, strict=True))
            yield at, [(self.writer.atoms.at(test, at), holds) for test, holds in clause.literals]

    def undecided(self, literals: Iterable[Literal]) -> list[Literal] | None:
        """`None` if one of them is known to fail."""
        if any(test in self.known and self.known[test].holds != holds for test, holds in literals):
            return None
        return [each for each in dict.fromkeys(literals) if each[0] not in self.known]

    def propagate(self) -> None:
        """Settles each test that a clause leaves only one value."""
        size = None
        while size != (size := (len(self.known), len(self.clauses))):
            for clause in self.clauses:
                for at, literals in self.instances(clause):
                    left = self.undecided(literals)
                    if left is not None and len(left) < 2 and not self.conflict:
                        self._conclude(clause, at, literals, left)

    def _conclude(
        self, clause: Clause, at: trees.Renaming, literals: Sequence[Literal], left: Sequence[Literal]
    ) -> None:
        atoms = self.writer.atoms
        if not self.fixed_world and any(atoms.tests[test].in_world for test, _ in literals):
            return
        names = {y.name: a.name for y, a in at.items()}
        for general, (test, _) in zip(clause.literals, literals, strict=True):
            names[hypothesis(general)] = self.known[test].name if test in self.known else "otherwise"
        proof = replaced(clause.proof, names)
        if not left:
            self.conflict = Block([f"exact {proof}"], lambda: [Line("")])
            return
        ((test, excluded),) = left
        proof = (
            f"fun otherwise => {proof}" if excluded else f"Classical.byContradiction fun otherwise => {proof}"
        )
        name = self.have("h", self.writer.literal((test, not excluded)), proof)
        self.settle((test, not excluded), name, self.origin_of(clause.origin, literals))
