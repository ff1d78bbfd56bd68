"""How heavy can the sets of facts in a likely family all be? The exact answer, beyond Markov's inequality.

Scale g so that the lightest set of the family weighs 1. Then g covers the family, and its total on U is the
family's `cover`. The posterior divided by q is a fractional matching. So a family of probability q·V needs
a hypergraph of rank k whose fractional cover number is at least V, and no more than the cover.

When no family is found, that is final, and gives the relaxation one more true fact. A family that is found
only suggests a shape.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, combinations, pairwise
from math import ceil, comb, floor, isqrt

from pybridge.engines.fast.regions import Bound
from pybridge.solver.smt import Solution
from pybridge.solver.solving import Solver
from pybridge.solver.terms import (
    Truth,
    Unknown,
    Value,
    ascending,
    compare,
    either,
    equal,
    flag,
    iff,
    implies,
    real,
    total,
)

Edge = tuple[int, ...]
#: These questions are asked only when the answer would settle the claim, so they get more effort.
_IMPORTANCE = 4
_MOST_EDGES = 4000
_MOST_VERTICES_BOUNDED = 200


@dataclass(frozen=True)
class Family:
    """Classes of sets of facts: how many statements they take from each block."""

    blocks: tuple[int, ...]
    counts: tuple[tuple[int, ...], ...]
    cover: Fraction


class Undecided(Exception):
    """The search for a family was too large, or ran out of effort."""


_VALUE = real("value")


def _x(vertex: int) -> Unknown:
    return real(f"x{vertex}")


def _masses(edges: Sequence[Edge]) -> dict[Edge, Unknown]:
    return {edge: real(f"m{i}") for i, edge in enumerate(edges)}


def _weight(vertices: Iterable[int]) -> Value:
    return total(map(_x, vertices))


def _load(masses: Mapping[Edge, Unknown], vertex: int) -> Value:
    return total(mass for edge, mass in masses.items() if vertex in edge)


def _heavier(edge: Edge, vertices: int, k: int) -> Iterator[Edge]:
    """The next sets up in the shift order. The weights are sorted, so these weigh no less."""
    for i, v in enumerate(edge):
        if v and v - 1 not in edge:
            yield (*edge[:i], v - 1, *edge[i + 1 :])
    if len(edge) < k and edge[-1] < vertices - 1:
        yield (*edge, vertices - 1)


class _Hypergraph:
    """Sorted weights x on the vertices, and masses m on the sets of up to k of them that weigh 1 or more."""

    def __init__(self, vertices: int, k: int) -> None:
        sizes = range(1, min(k, vertices) + 1)
        if vertices > _MOST_EDGES or any(
            n > _MOST_EDGES for n in accumulate(comb(vertices, j) for j in sizes)
        ):
            raise Undecided
        self.vertices, self.k = vertices, k
        self.masses = _masses([edge for j in sizes for edge in combinations(range(vertices), j)])
        self.mass = total(self.masses.values())
        self.loads = [_load(self.masses, v) for v in range(vertices)]

    def formulas(self, limit: Bound) -> Iterator[Truth]:
        yield ascending(0, *map(_x, reversed(range(self.vertices))), 1)
        yield limit.above(_weight(range(self.vertices)))
        heavy = {edge: flag(f"heavy{i}") for i, edge in enumerate(self.masses)}
        for edge, mass in self.masses.items():
            yield from (mass >= 0, iff(heavy[edge], _weight(edge) >= 1), either(heavy[edge], mass <= 0))
            yield from (implies(heavy[edge], heavy[up]) for up in _heavier(edge, self.vertices, self.k))

    def used(self, solution: Solution) -> list[Edge]:
        return [edge for edge, mass in self.masses.items() if solution[mass]]


def _solved(formulas: list[Truth], solver: Solver) -> Solution | None:
    solution = solver.solve(formulas, _IMPORTANCE)
    if solution.status == "unknown":
        raise Undecided
    return solution if solution.status == "sat" else None


def _family(vertices: int, edges: Sequence[Edge], cover: Fraction) -> Family:
    used = [v for v in range(vertices) if any(v in edge for edge in edges)]
    return Family((1,) * len(used), tuple(tuple(int(v in edge) for v in used) for edge in edges), cover)


def most_vertices(k: int, limit: Bound) -> int:
    """An optimal matching saturates the support of an optimal cover, so that has at most k·τ* vertices."""
    return ceil(k * limit.value) - 1 if limit.strict else floor(k * limit.value)


def has_no_value(k: int, need: Bound, limit: Bound) -> bool:
    """Whether every number between the need and the limit has too large a denominator to be a cover number.

    For graphs that is at most 2. In general it divides a determinant with at most k ones in each row.
    """
    if need.value > limit.value or (need.value == limit.value and (need.strict or limit.strict)):
        return True
    if k > 2 and most_vertices(k, limit) > _MOST_VERTICES_BOUNDED:
        return False
    largest = k if k <= 2 else isqrt(k ** most_vertices(k, limit))
    nearest = ((need.value + limit.value) / 2).limit_denominator(largest)
    ends = (bound.value for bound in (need, limit) if not bound.strict)
    return not need.value < nearest < limit.value and all(end.denominator > largest for end in ends)


def find_hypergraph(k: int, need: Bound, limit: Bound, solver: Solver) -> Family | None:
    """A hypergraph of rank k whose fractional cover number is between the need and the limit."""
    graph = _Hypergraph(max(1, most_vertices(k, limit)), k)
    loads = (load <= 1 for load in graph.loads)
    solution = _solved([*graph.formulas(limit), need.below(graph.mass), *loads], solver)
    if solution is None:
        return None
    # Cut down to the support of an optimal cover, the edges can be matched with equal loads.
    edges = graph.used(solution)
    cover = _optimal_cover(graph.vertices, edges, solver)
    return _family(graph.vertices, [tuple(v for v in e if cover[_x(v)]) for e in edges], cover[_VALUE])


def _sets_with_chances(chances: Sequence[Fraction]) -> list[Edge]:
    """Sets that can be mixed to give these chances, none larger than their sum rounded up.

    This is systematic sampling: lay the chances end to end, and take those hit by a comb of spacing 1.
    """
    ends = [Fraction(0), *accumulate(chances)]
    return [
        tuple(v for v, (start, end) in enumerate(pairwise(ends)) if ceil(start - offset) < end - offset)
        for offset in sorted({end % 1 for end in ends})
    ]


def find_posterior(u: int, k: int, r: Fraction, need: Bound, limit: Bound, solver: Solver) -> Family | None:
    """A family on exactly u statements, with the needed probability under r-Regular Facts.

    The other sets of facts are described by their marginals alone: any numbers in [0, 1] with a sum of at
    most k are those of a mixture of sets of size at most k.
    """
    graph = _Hypergraph(u, k)
    others, mass, chance = [real(f"other{v}") for v in range(u)], real("mass"), real("chance")
    formulas = [*graph.formulas(limit), equal(mass, graph.mass), need.below(mass)]
    formulas += [total(others) <= k * (1 - mass), equal(u * chance, total([*others, *graph.loads]))]
    for other, load in zip(others, graph.loads, strict=True):
        formulas += [
            ascending(0, other, 1 - mass),
            compare(other + load, "=" if r == 1 else "<=", r * chance),
        ]
    solution = _solved(formulas, solver)
    if solution is None:
        return None
    edges, left = graph.used(solution), 1 - solution[mass]
    fillers = _sets_with_chances([solution[other] / left for other in others]) if left else []
    return _family(u, [*edges, *fillers], _optimal_cover(u, edges, solver)[_VALUE])


def _optimal_cover(vertices: int, edges: Sequence[Edge], solver: Solver) -> Solution:
    """By duality, a cover is optimal when some matching has the same value."""
    masses = _masses(edges)
    formulas = [equal(_VALUE, _weight(range(vertices))), equal(_VALUE, total(masses.values()))]
    formulas += [x for edge, mass in masses.items() for x in (mass >= 0, _weight(edge) >= 1)]
    formulas += [x for v in range(vertices) for x in (_x(v) >= 0, _load(masses, v) <= 1)]
    solution = _solved(formulas, solver)
    assert solution is not None
    return solution
