"""A random walk among hypergraphs, towards a fractional cover number just at or below a limit.

Such numbers have large denominators, which an SMT solver is slow to reach. The walk keeps n edges on n
vertices with a cover that is tight on every edge and a matching that saturates every vertex; the two then
have the same value. A step is a simplex pivot. It works in floating point, and so only suggests a shape.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]
#: The sizes of some blocks of vertices, and how many of each an edge has.
Hypergraph = tuple[list[int], list[tuple[int, ...]]]

_TOLERANCE = 1e-9
_WALKS, _STEPS, _CANDIDATES = 400, 100, 300
_NOISE, _GREED = 0.5, 0.35
_ENOUGH_VERTICES, _MOST_VERTICES = 10, 16
#: The walk is left this much of the value. Edges of one vertex make up the rest.
_LARGEST_VALUE = 6


def _pivots(basis: Matrix, edges: Matrix) -> tuple[NDArray[np.intp], Matrix, Matrix]:
    """For each edge: the row it would replace, the pivot, and the new value (infinite if there is none)."""
    inverse = np.linalg.inv(basis)
    cover, matching, directions = inverse.sum(axis=1), inverse.sum(axis=0), edges @ inverse
    ratios = np.where(directions > _TOLERANCE, matching / np.maximum(directions, _TOLERANCE), np.inf)
    rows = ratios.argmin(axis=1)
    pivots = np.maximum(directions[np.arange(len(edges)), rows], _TOLERANCE)
    covers = cover - inverse.T[rows] * ((edges @ cover - 1) / pivots)[:, None]
    valid = (pivots > _TOLERANCE) & (covers.min(axis=1) > -_TOLERANCE)
    return rows, pivots, np.where(valid, covers.sum(axis=1), np.inf)


def _walk(random: np.random.Generator, vertices: int, k: int, limit: float) -> tuple[float, Matrix]:
    """The largest value below the limit that it meets, and those edges."""
    largest = min(k, ceil(1.5 * vertices / limit))
    sizes = np.maximum(*random.integers(1, largest + 1, (2, _CANDIDATES, 1)))
    edges = np.asarray(random.random((_CANDIDATES, vertices)).argsort(axis=1) < sizes, dtype=np.float64)
    basis, value, best = np.eye(vertices), float(vertices), (0.0, np.eye(vertices))
    for _ in range(_STEPS):
        rows, pivots, values = _pivots(basis, edges)
        gains = np.where((best[0] + _TOLERANCE < values) & (values < limit), values, 0)
        # Stay near the limit, keep moving, and prefer a large determinant: it is the value's denominator.
        costs = abs(values - limit) + _NOISE * (abs(values - value) < _TOLERANCE) - _GREED * np.log(pivots)
        chosen = gains.argmax() if gains.any() else (costs + random.exponential(_NOISE, len(edges))).argmin()
        if np.isinf(value := values[chosen]):
            break
        basis[rows[chosen]] = edges[chosen]
        best = (value, basis.copy()) if gains.any() else best
    return best


def approaching(limit: Fraction, k: int, room: int) -> Iterator[Hypergraph | None]:
    """For each walk, `None` or a new record: a hypergraph of rank k on at most `room` vertices."""
    random, records = np.random.default_rng(0), [0.0, 0.0]
    for walk in range(_WALKS):
        singles = max(0, floor(limit) - _LARGEST_VALUE + walk % 2)
        # One walk in five may reach the limit itself, unless subsets of one size do.
        inclusive = walk % 5 == 4 and limit.denominator > k
        left = float(limit - singles) + (_TOLERANCE if inclusive else -_TOLERANCE)
        if (most := min(_MOST_VERTICES, ceil(k * left) - 1, room - singles)) < left:
            return
        vertices = int(random.integers(max(ceil(left), min(3 * most // 4, _ENOUGH_VERTICES)), most + 1))
        value, basis = _walk(random, vertices, k, left)
        if is_record := value and value + singles > max(records[: 1 + inclusive]) + _TOLERANCE:
            records[inclusive] = value + singles
        edges = [(0, *map(int, edge)) for edge in basis] + [(1,) + (0,) * vertices] * bool(singles)
        start = not singles
        yield ([singles, *[1] * vertices][start:], [edge[start:] for edge in edges]) if is_record else None
