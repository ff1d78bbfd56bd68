"""A random walk in search of a hypergraph whose fractional cover number lies in a narrow interval.

Such numbers have large denominators, which an SMT solver is slow to reach. The walk keeps n edges on n
vertices with a cover that is tight on every edge and a matching that saturates every vertex; the two then
have the same value. A step is a simplex pivot. It works in floating point, and so only suggests a shape.
"""

from fractions import Fraction
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from pybridge.engines.fast.covers import Family, Undecided
from pybridge.engines.fast.regions import Bound
from pybridge.solver.solving import Solver

Matrix = NDArray[np.float64]

_TOLERANCE = 1e-9
_WALKS, _STEPS, _CANDIDATES = 20, 150, 400
_NOISE, _GREED = 0.5, 0.35
_ENOUGH_VERTICES, _MOST_VERTICES = 10, 16
#: The walk is left this much of the value. Edges of one vertex make up the rest.
_LARGEST_VALUE = 6


def _random_edges(random: np.random.Generator, vertices: int, largest: int) -> Matrix:
    sizes = np.maximum(*random.integers(1, largest + 1, (2, _CANDIDATES, 1)))
    return np.asarray(random.random((_CANDIDATES, vertices)).argsort(axis=1) < sizes, dtype=np.float64)


def _pivots(basis: Matrix, edges: Matrix) -> tuple[NDArray[np.intp], Matrix, Matrix]:
    """For each edge: the row it would replace, the pivot, and the new value (infinite if there is none)."""
    inverse = np.linalg.inv(basis)
    cover, matching = inverse.sum(axis=1), inverse.sum(axis=0)
    directions = edges @ inverse
    ratios = np.where(directions > _TOLERANCE, matching / np.maximum(directions, _TOLERANCE), np.inf)
    rows = ratios.argmin(axis=1)
    pivots = np.maximum(directions[np.arange(len(edges)), rows], _TOLERANCE)
    covers = cover - inverse.T[rows] * ((edges @ cover - 1) / pivots)[:, None]
    valid = (pivots > _TOLERANCE) & (covers.min(axis=1) > -_TOLERANCE)
    return rows, pivots, np.where(valid, covers.sum(axis=1), np.inf)


def _walk(random: np.random.Generator, vertices: int, k: int, low: float, high: float) -> Matrix | None:
    basis, value = np.eye(vertices), float(vertices)
    edges = _random_edges(random, vertices, min(k, ceil(1.5 * vertices / high)))
    for _ in range(_STEPS):
        rows, pivots, values = _pivots(basis, edges)
        hits = (low < values) & (values < high)
        # Stay near the target, keep moving, and prefer a large determinant: it is the value's denominator.
        costs = (
            np.abs(values - high) + _NOISE * (np.abs(values - value) < _TOLERANCE) - _GREED * np.log(pivots)
        )
        chosen = hits.argmax() if hits.any() else (costs + random.exponential(_NOISE, len(edges))).argmin()
        if np.isinf(values[chosen]):
            return None
        basis[rows[chosen]], value = edges[chosen], values[chosen]
        if hits.any():
            return basis
    return None


def walk_to_hypergraph(k: int, room: int, need: Bound, limit: Bound, solver: Solver) -> Family:
    """One with rank k and at most `room` vertices, between the need and the limit. Else `Undecided`."""
    random = np.random.default_rng(solver.patience)
    for walk in range(_WALKS * solver.patience):
        singles = max(0, floor(limit.value) - _LARGEST_VALUE + walk % 2)
        low = float(max(Fraction(0), need.value - singles)) + (_TOLERANCE if need.strict else -_TOLERANCE)
        high = float(limit.value - singles) - (_TOLERANCE if limit.strict else -_TOLERANCE)
        most = min(_MOST_VERTICES, ceil(k * high) - 1, room - singles)
        if most < high or solver.remaining <= 0:
            raise Undecided
        vertices = int(random.integers(max(ceil(high), min(3 * most // 4, _ENOUGH_VERTICES)), most + 1))
        if (basis := _walk(random, vertices, k, low, high)) is not None:
            value, determinant = float(np.linalg.inv(basis).sum()), round(abs(float(np.linalg.det(basis))))
            cover = singles + Fraction(value).limit_denominator(determinant)
            counts = tuple(tuple(map(int, edge)) for edge in basis)
            if not singles:
                return Family((1,) * vertices, counts, cover)
            counts = ((1,) + (0,) * vertices, *((0, *edge) for edge in counts))
            return Family((singles,) + (1,) * vertices, counts, cover)
    solver.gave_up = True
    raise Undecided
