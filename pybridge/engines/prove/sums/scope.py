"""What is assumed at one point of an argument, and all that follows from it by unit propagation."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from pybridge.engines.prove.sums.atoms import Atoms, Literal
from pybridge.engines.prove.sums.clauses import Clause, Provenance, Rank, clauses_of
from pybridge.engines.prove.sums.sources import Offer
from pybridge.language import syntax as s
from pybridge.proof import lowering as trees
from pybridge.proof import tree as t
from pybridge.proof.tree import FALSE, Fact, Rule

_MOST_NAMED = 4


@dataclass(frozen=True)
class Known:
    """The value of a test, and the fact that says so."""

    holds: bool
    fact: Fact
    origin: Provenance


@dataclass
class Branch:
    """In a `fixed_world`, a test of the world is just true or false, and a mean is just a number."""

    atoms: Atoms
    fixed_world: bool = False
    named: list[s.Variable] = field(default_factory=list)
    """The statements that the argument has named."""
    bounded: dict[int, Fact] = field(default_factory=dict)
    """Terms that might have been unbounded, each with the fact that it is not."""
    clauses: list[Clause] = field(default_factory=list)
    known: dict[int, Known] = field(default_factory=dict)
    cuts: list[s.Formula] = field(default_factory=list)
    """Tests to cut by, although no hypothesis has them."""
    consulted: set[s.Node] = field(default_factory=set)
    """The atoms that the sources have been shown, and the lemmas that they gave."""
    choices: list[tuple[Fact, s.Variable, Fact]] = field(default_factory=list)
    """Since the scope was opened: that a statement exists, its name, and what is supposed of it."""
    conflict: Fact | None = None

    def inner(self, fixed_world: bool = False) -> Branch:
        return replace(
            self,
            fixed_world=self.fixed_world or fixed_world,
            clauses=list(self.clauses),
            known=dict(self.known),
            named=list(self.named),
            cuts=list(self.cuts),
            consulted=set(self.consulted),
            choices=[],
        )

    def closed(self, absurd: Fact) -> Fact:
        """The contradiction, without the statements that were named in this scope."""
        for exists, a, chosen in reversed(self.choices):
            if not absurd.context.isdisjoint((a, chosen)):
                absurd = Fact(FALSE, Rule("Exists.elim", [exists, t.Under([a, chosen], absurd)]))
        return absurd

    def settled(self, fact: Fact) -> Fact:
        """Where no world is fixed, what was derived in one is asserted of all."""
        return fact if self.fixed_world else t.in_every_world(fact)

    def without_goal(self) -> Branch:
        inner = self.inner()
        inner.known = {test: x for test, x in self.known.items() if x.origin.rank is not Rank.GOAL}
        inner.clauses = [x for x in self.clauses if x.origin.rank is not Rank.GOAL]
        return inner

    def forget_means(self, but_closed: bool = False) -> None:
        """In one world they seldom matter. `but_closed` keeps what speaks of no statement."""
        has_mean = self.atoms.has_mean
        kept = (
            x
            for x in self.clauses
            if (but_closed and not x.variables) or not any(has_mean(y) for y, _ in x.literals)
        )
        self.clauses = list(kept)
        self.known = {test: x for test, x in self.known.items() if but_closed or not has_mean(test)}

    def name_statement(self) -> s.Variable:
        self.named.append(trees.variable("a", len(self.named) + 1))
        return self.named[-1]

    def assume(self, fact: Fact, origin: Provenance) -> None:
        """Its formula is lowered."""
        self.clauses += clauses_of(fact, origin, self.atoms)

    def cite(self, offer: Offer) -> bool:
        """For all values of its free statements. Says whether it is new."""
        fact = offer.fact
        if s.Surely(fact.formula) in self.consulted:
            return False
        self.consulted.add(s.Surely(fact.formula))
        free = [y for y in sorted(fact.formula.free, key=str) if y not in self.named]
        source = getattr(fact.reason, "source", None)
        self.assume(
            t.generalised(fact, *free), Provenance(offer.cost, True, bool(source and not source.title))
        )
        return True

    def suppose(self, literal: Literal, origin: Provenance, is_denial: bool = False) -> Fact:
        self.settle(literal, fact := t.suppose(self.atoms.said(literal), is_denial), origin)
        return fact

    def settle(self, literal: Literal, fact: Fact, origin: Provenance) -> None:
        test, holds = literal
        self.known[test] = Known(holds, fact, origin)
        match self.atoms.formula(test), holds:
            case s.Quantified(quantifier, y, _, body), _:
                if holds == (quantifier == "forall"):
                    self.assume(fact, origin)
                elif len(self.named) < _MOST_NAMED:
                    a, body = self.name_statement(), body if holds else s.Not(body)
                    chosen = t.suppose(trees.renamed(body, {y: a}))
                    exists = Fact(s.Quantified("exists", y, s.OMEGA, body), Rule("Facts.not_forall", [fact]))
                    self.choices.append((fact if holds else exists, a, chosen))
                    self.assume(chosen, Provenance(rank=origin.rank))
            case s.Comparison("=", a, b), False:
                either = s.Connective("or", trees.less(a, b), trees.less(b, a))
                self.assume(Fact(either, Rule("lt_or_gt", [fact])), replace(origin, is_lemma=True))

    def instances(self, clause: Clause) -> Iterator[tuple[dict[s.Variable, s.Variable], list[Literal]]]:
        """At named statements."""
        for chosen in product(self.named, repeat=len(clause.variables)):
            at = dict(zip(clause.variables, chosen, strict=True))
            yield at, [(self.atoms.at(test, at), holds) for test, holds in clause.literals]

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
        if not self.fixed_world and any(self.atoms.tests[test].in_world for test, _ in literals):
            return
        opposite = [(test, not holds) for test, holds in left]
        known = (self.known[test].fact for test, _ in literals if test in self.known)
        formula = self.atoms.said(opposite[0]) if left else FALSE
        fact = self.settled(t.by_logic(formula, clause.source, *known, at=list(at.values())))
        if left:
            self.settle(opposite[0], fact, clause.origin)
        else:
            self.conflict = fact
