"""Settles how much of g(U) the facts of a likely region can hold, when that is what a claim turns on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from pybridge.engines.fast.covers import Family, find_hypergraph, find_posterior, has_no_value, most_vertices
from pybridge.engines.fast.regions import Bound, Region, stated_covers
from pybridge.engines.fast.relaxation import Relaxation
from pybridge.engines.fast.shapes import least_ratio
from pybridge.engines.fast.unknowns import GS, GU, value
from pybridge.solver.solving import Solver
from pybridge.solver.terms import Truth, all_of, either, equal

_FEW_VERTICES = 9


@dataclass(frozen=True)
class Threshold:
    """The question of a region that needs this much probability, under r-Regular Facts."""

    relaxation: Relaxation
    region: Region
    mass: Bound
    r: Fraction

    @property
    def need(self) -> Bound:
        """The probability in units of q."""
        problem = self.relaxation.goal.problem
        return Bound(
            self.mass.value * problem.unseen / (self.r * problem.most_unseen_facts), self.mass.strict
        )

    def fact(self, limit: Bound) -> Truth:
        """What is true if no family of the needed probability has a cover within the limit."""
        irregularity, scaled = self.relaxation.goal.irregularity, limit.value * GS
        assert irregularity is not None
        return self.relaxation.some_world(
            all_of([self.mass.below(value(self.region.mass)), value(irregularity) <= self.r]),
            self.region.truth,
            scaled <= GU if limit.strict else either(equal(GS, 0), scaled < GU),
            name="_light",
        )

    def limits(self) -> list[Bound]:
        """Covers that may be all that the region allows: those its condition states, and two round ones."""
        goal, need = self.relaxation.goal, self.need
        uniform = least_ratio(need, goal.problem.most_unseen_facts)
        values = sorted({*stated_covers(goal, self.region.condition), uniform, uniform + 1})
        return [Bound(value, strict) for value in values if value >= need.value for strict in (True, False)]

    def searches(self, limit: Bound, solver: Solver) -> Iterator[Callable[[], Family | None]]:
        """Ways to look for a family, the quickest first. That any one of them finds none is final."""
        problem, need = self.relaxation.goal.problem, self.need
        u, k = problem.unseen, problem.most_unseen_facts
        vertices = most_vertices(k, limit)
        if has_no_value(k, need, limit):
            yield lambda: None
        if min(vertices, u) > _FEW_VERTICES:
            # numpy takes longer to load than most searches take.
            from pybridge.engines.fast.pivots import walk_to_hypergraph

            yield lambda: walk_to_hypergraph(k, u - k, need, limit, solver)
        if vertices < u:
            yield lambda: find_hypergraph(k, need, limit, solver)
        if u < vertices + k:
            yield lambda: find_posterior(u, k, self.r, self.mass, limit, solver)
