"""Refuting a scope: split into cases, find the cells that are empty, and search for a certificate."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from operator import or_

from pybridge.engines.prove.samples import NoValue, Samples
from pybridge.engines.prove.sums.atoms import Literal, NoNormalForm, literals
from pybridge.engines.prove.sums.certificate import certificate
from pybridge.engines.prove.sums.clauses import Clause, Provenance, Rank
from pybridge.engines.prove.sums.decisions import Decision, Depth, next_decision
from pybridge.engines.prove.sums.decomposition import Decomposition
from pybridge.engines.prove.sums.derived import products, single_terms
from pybridge.engines.prove.sums.generators import Generators
from pybridge.engines.prove.sums.moves import Moves
from pybridge.engines.prove.sums.scope import Branch
from pybridge.engines.prove.sums.search import Effort, Search
from pybridge.engines.prove.sums.seeds import groups_of_seeds
from pybridge.engines.prove.sums.sources import ABOUT_ATOMS, Kind, Offer
from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world
from pybridge.proof import lowering as trees
from pybridge.proof import tree as t
from pybridge.proof.lowering import Z, is_bound
from pybridge.proof.tree import Fact
from pybridge.solver.linear import Simplex

_FIRST_COLUMNS = 80
_MOST_WORLD_CELLS = 32
_MOST_STATEMENT_CELLS = 24
_FEW_CELLS = 8


@dataclass
class Prover:
    kinds: Kind
    budgets: Sequence[int]
    """The most columns in one search, at each depth."""
    simplex: Simplex
    effort: Effort
    samples: Callable[[bool, int], Samples]
    """Given whether the prior matters, and the number of statements."""
    sample_sizes: Sequence[int] = (5,)
    offered: Kind = Kind.PLAIN
    """The kinds of the lemmas that were offered."""
    is_bare: bool = False
    """The goal needs only its steps to be added up."""

    def refute(self, scope: Branch, depth: Depth) -> Fact | None:
        """A contradiction from what the scope assumes."""
        try:
            found = self._by_cases(scope, depth)
        except NoNormalForm:
            return None
        return found and scope.closed(found)

    def is_hopeless(self, scope: Branch, cube: Sequence[Literal] = ()) -> bool:
        """Whether a random structure meets the scope, with a statement that passes the tests of `cube`."""
        known = [(((test, not x.holds),), x.origin) for test, x in scope.known.items()]
        every = [*known, *((clause.literals, clause.origin) for clause in scope.clauses)]
        # Lemmas are true anyway.
        cubes = (x for x, origin in every if not origin.is_lemma)
        wanted, *excluded = (tuple(map(scope.atoms.said, each)) for each in (cube, *cubes))
        with suppress(NoValue):
            for samples in (self.samples(not scope.fixed_world, size) for size in self.sample_sizes):
                if not reduce(or_, map(samples.meet, excluded), ~samples.meet(wanted)).all():
                    return True
        return False

    def cite(self, scope: Branch, lemma: Offer) -> bool:
        self.offered |= lemma.kind
        # In one world, a test that speaks of no statement makes two cases and no new cell.
        is_case = lemma.kind is Kind.SPLITS and scope.fixed_world and not lemma.fact.formula.free
        return ((is_case and not self.is_bare) or lemma.kind in self.kinds) and scope.cite(lemma)

    def decomposition(self, scope: Branch) -> Decomposition:
        """After citing what the sources know of all that it finds."""
        while True:
            scope.propagate()
            decomposition, atoms = Decomposition(scope), scope.atoms
            met: list[s.Term | s.Formula] = [atoms.term(x) for x in decomposition.numbers]
            met += [atoms.formula(x) for x in (*decomposition.statements, *decomposition.worlds)]
            new = [node for node in met if node not in scope.consulted]
            scope.consulted.update(new)
            lemmas = [lemma for node in new for source in ABOUT_ATOMS for lemma in source(node)]
            if not [lemma for lemma in lemmas if self.cite(scope, lemma)] or scope.conflict:
                return decomposition

    def _by_cases(self, scope: Branch, depth: Depth) -> Fact | None:
        self.effort.spend(0)
        decomposition = self.decomposition(scope)
        if scope.conflict:
            return scope.conflict
        decision = next_decision(decomposition, depth)
        return self._split(scope, decision, depth) if decision else self._by_lemmas(decomposition, depth)

    def _split(self, scope: Branch, decision: Decision, depth: Depth) -> Fact | None:
        (test, usual, rank), cases = decision, {}
        for value, its_rank in ((usual, rank), (not usual, max(rank, Rank.PREMISE))):
            case, origin = (
                scope.inner(),
                Provenance(cost=1, background=its_rank < Rank.PREMISE, rank=its_rank),
            )
            supposed = case.suppose((test, value), origin)
            absurd = self._at_once(case) if value != usual else None
            absurd = absurd or (None if self.is_hopeless(case) else self.refute(case, depth))
            if not absurd or supposed not in absurd.context:
                return absurd
            cases[value] = supposed, absurd
        return t.by_cases(*cases[True], *cases[False])

    def _at_once(self, scope: Branch) -> Fact | None:
        """An unusual case, such as a negative size, is often absurd whatever the goal."""
        inner = scope.without_goal()
        if self.is_hopeless(inner):
            return None
        decomposition = self.decomposition(inner)
        with suppress(NoNormalForm):
            searches = [] if inner.conflict else self._searches(self._generators(decomposition))[:1]
            if found := inner.conflict or _first_proof(searches, _FIRST_COLUMNS):
                return scope.closed(inner.closed(found))
        return None

    def _by_lemmas(self, decomposition: Decomposition, depth: Depth) -> Fact | None:
        scope, generators = decomposition.scope, self._generators(decomposition)
        budget, searches = self.budgets[depth], self._searches(generators)
        if depth < Depth.STATEMENT and (unsigned := list(self._unsigned(generators))):
            # A sign may double the cells, and to add steps up takes none.
            found = _first_proof(searches, 2 * _FIRST_COLUMNS) if depth == Depth.CLAIM else None
            return found or self._by_cases(self._with_signs(scope, unsigned), depth)
        first = min(budget, _FIRST_COLUMNS) if decomposition.worlds else budget
        if (found := _first_proof(searches, first)) or depth == Depth.STATEMENT:
            return found
        for of_worlds in (False, True):
            if self._learn_cells(generators, of_worlds):
                generators = self._generators(self.decomposition(scope))
                searches = self._searches(generators)
        return scope.conflict or _first_proof(searches, budget)

    def _generators(self, decomposition: Decomposition) -> Generators:
        generators = Generators(decomposition)
        generators.facts += [
            *single_terms(generators),
            *(products(generators) if Kind.PRODUCTS in self.kinds else ()),
        ]
        return generators

    def _searches(self, generators: Generators) -> list[Search]:
        moves = Moves(generators)
        return [Search(moves, seeds, self.simplex, self.effort) for seeds in groups_of_seeds(generators)]

    def _unsigned(self, generators: Generators) -> Iterator[s.Formula]:
        """For each atom that varies and whose sign has not been looked into, the test that it is negative."""
        scope = generators.scope
        for number in generators.decomposition.numbers:
            negative = trees.less(generators.atoms.term(number), s.ZERO)
            bound = sum(map(is_bound, negative.free))
            varies = bound == 1 or (not bound and depends_on_world(negative) and not scope.fixed_world)
            if varies and not generators.sign((0, 0, (number,))) and negative not in scope.consulted:
                yield negative

    def _with_signs(self, scope: Branch, tests: Sequence[s.Formula]) -> Branch:
        """Each of their atoms gets a sign: everywhere if it has one, and else in each cell."""
        for negative in tests:
            scope.consulted.add(negative)
            if not self.exclude(scope, [(scope.atoms.test(negative), True)], Depth.STATEMENT, is_aside=True):
                scope.cuts.append(negative)
        return scope

    def _learn_cells(self, generators: Generators, of_worlds: bool) -> bool:
        decomposition, learnt = generators.decomposition, list[set[Literal]]()
        cuts = decomposition.worlds if of_worlds else decomposition.statements
        cells = generators.algebra.cells((0, 0), tuple(cuts), (None if of_worlds else Z,)) if cuts else []
        for yes, no in cells[: _MOST_WORLD_CELLS if of_worlds else _MOST_STATEMENT_CELLS]:
            cell = literals((yes, no, ()))
            # If only the goal can empty the cells, they are seldom the way, and there may be many.
            if (
                len(cells) > _FEW_CELLS
                and not of_worlds
                and self.is_hopeless(generators.scope.without_goal(), cell)
            ):
                continue
            if not any(each <= set(cell) for each in learnt):
                clause = self.exclude(generators.scope, cell, Depth.WORLD if of_worlds else Depth.STATEMENT)
                learnt += [set(clause.literals)] if clause else []
        return bool(learnt)

    def exclude(
        self, scope: Branch, cube: Sequence[Literal], depth: Depth, is_aside: bool = False
    ) -> Clause | None:
        """Tries to show that no statement, in no typical world, passes these tests; and if so, assumes it."""
        atoms = scope.atoms
        inner = (scope.without_goal() if is_aside else scope).inner(fixed_world=True)
        if not any(atoms.has_mean(test) for test, _ in cube) and not scope.fixed_world:
            inner.forget_means()
        if self.is_hopeless(inner, cube):
            return None
        variables = (Z,) if any(Z in atoms.tests[test].free for test, _ in cube) else ()
        at = {y: inner.name_statement() for y in variables}
        denied = {
            x: inner.suppose((atoms.at(x[0], at), x[1]), Provenance(rank=Rank.GOAL), is_denial=True)
            for x in cube
        }
        if not (absurd := self.refute(inner, depth)):
            return None
        used = {literal: fact for literal, fact in denied.items() if fact in absurd.context}
        empty = t.generalised(absurd, *at.values(), *used.values())
        empty = scope.settled(empty)
        empty.is_step = not is_aside
        scope.clauses.append(
            clause := Clause(variables, tuple(used), t.in_world(empty), Provenance(is_lemma=True))
        )
        return clause


def _first_proof(searches: Sequence[Search], budget: int) -> Fact | None:
    for columns in (min(budget, 2 * _FIRST_COLUMNS), budget):
        for search in searches:
            if found := search.run(columns):
                return certificate(search.generators, found)
    return None
