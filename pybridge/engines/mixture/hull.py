"""The faces of the convex hull of points with three whole coordinates, exactly."""

from collections.abc import Collection, Iterator
from itertools import combinations
from math import gcd

Vector = tuple[int, ...]

_AXES = [tuple(sign * (i == axis) for i in range(3)) for axis in range(3) for sign in (1, -1)]


def _dot(a: Vector, b: Vector) -> int:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _normals(points: Collection[Vector]) -> Iterator[Vector]:
    """Outward, for each plane through three of the points that has all the rest on one side."""
    for origin, b, c in combinations(points, 3):
        u, v = ([x - start for x, start in zip(end, origin, strict=True)] for end in (b, c))
        cross = tuple(u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3))
        if divisor := gcd(*cross):
            for normal in (tuple(sign * x // divisor for x in cross) for sign in (1, -1)):
                level = _dot(normal, origin)
                if all(_dot(normal, point) <= level for point in points):
                    yield normal


def faces(points: Collection[Vector]) -> dict[Vector, int]:
    """Each face's normal, and the most that its product with a point can be. A flat hull is only boxed in."""
    farthest: dict[Vector, Vector] = {}
    normals = set(_AXES)
    while new := normals - farthest.keys():
        for normal in new:
            farthest[normal] = max((_dot(normal, point), point) for point in points)[1]
        normals = {*_AXES, *_normals(set(farthest.values()))}
    return {normal: _dot(normal, farthest[normal]) for normal in sorted(normals)}
