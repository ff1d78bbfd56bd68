"""Bounds on `ln` and `exp` in numerals, which are nearly tight at one place on the curve."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

from pybridge.engines.elementary.curve import TANGENT, Point, minus, plus
from pybridge.engines.elementary.estimates import (
    NO_VALUE,
    Landmarks,
    ends,
    estimate,
    is_constant,
    rounded,
    unknowns,
)
from pybridge.engines.elementary.hiding import shown
from pybridge.engines.elementary.law import Law, Step, by, rearranged
from pybridge.engines.sums.trees import at_most, both, number, times
from pybridge.language import syntax as s
from pybridge.language.enclosure import elementary

_NUMERIC = "a numerical bound"
#: Beyond this a point's coordinates have too many digits to be of use.
_FARTHEST = 100


def first_laws(points: Iterable[Point]) -> Iterator[Law]:
    return (law for point in points if is_constant(point.x) for law in _of_constant(point, 4))


def further_laws(points: Iterable[Point], landmarks: Landmarks) -> Iterator[Law]:
    for point in points:
        yield from _of_constant(point, 9) if is_constant(point.x) else _near_landmarks(point, landmarks)


def _below(x: Fraction, e: Fraction | None, digits: int) -> tuple[s.Term, s.Term, Step]:
    """Numerals with `v <= exp c`, near the point. It keeps `e`, if there is one, and else `x`."""
    if e:
        v = rounded(e, 2 * digits, up=False)
        c = rounded(ends(elementary("ln", v))[1], digits, up=True)
    else:
        c = rounded(x, 2 * digits, up=True)
        v = rounded(ends(elementary("exp", c))[0], digits, up=False)
    data = f"{v.numerator} {v.denominator} {max(c.numerator, 0)} {max(-c.numerator, 0)} {c.denominator}"
    return (
        number(v),
        number(c),
        by("numerals", number(v), number(c), Step(f"{data} (by decide +kernel) (by grind only)")),
    )


def _at(point: Point, x: Fraction, e: Fraction | None, digits: int, guarded: bool) -> Iterator[Law]:
    """Bounds from both sides that are nearly tight at that place."""
    if not 0 < abs(x) < _FARTHEST:
        return
    v, c, fact = _below(x, e, digits)
    line = times(v, plus(s.ONE, minus(point.x, c)))
    yield Law(point.reason or TANGENT, at_most(line, point.e), by("Above.line_at", point.above, fact))
    v, c, fact = _below(-x, e and 1 / e, digits)
    if point.reason:
        return
    if not guarded:
        line = times(v, plus(s.ONE, minus(s.Negative(point.x), c)))
        yield Law(TANGENT, at_most(times(point.e, line), s.ONE), by("On.line_at", point.proof, fact))
    elif e:
        large = at_most(s.ONE, times(v, point.e))
        yield Law(_NUMERIC, at_most(s.Negative(c), point.x), by("On.ge_at", point.proof, fact, large))
    else:
        small = at_most(point.x, s.Negative(c))
        yield Law(_NUMERIC, at_most(times(v, point.e), s.ONE), by("On.le_at", point.proof, fact, small))


def _is_logarithm(point: Point) -> bool:
    return isinstance(inner := shown(point.x), s.Elementary) and inner.operand == point.e


def _of_constant(point: Point, digits: int) -> Iterator[Law]:
    with suppress(*NO_VALUE):
        x, is_logarithm = estimate(point.x, {}), _is_logarithm(point)
        atom, operand = (point.x, point.e) if is_logarithm else (point.e, point.x)
        laws = list(_at(point, x, estimate(point.e, {}) if is_logarithm else None, digits + 2, guarded=False))
        if unknowns(operand) or not laws:
            yield from laws or point.lines()
            return
        value = estimate(atom, {})
        error = abs(value) / 10 ** (digits + 1) * 2
        low, high = (
            number(rounded(value - error, digits, False)),
            number(rounded(value + error, digits, True)),
        )
        yield Law(
            _NUMERIC, both(at_most(low, atom), at_most(atom, high)), rearranged(*(x.proof for x in laws))
        )


def _near_landmarks(point: Point, landmarks: Landmarks) -> Iterator[Law]:
    places: dict[tuple[Fraction, Fraction | None], None] = {}
    for e in landmarks.of(point.e):
        with suppress(*NO_VALUE):
            if _is_logarithm(point) or e in landmarks.values.get(point.e, ()):
                places[ends(elementary("ln", e))[0], e] = None
    if not _is_logarithm(point) or point.x in landmarks.values:
        values = landmarks.values[point.x] if _is_logarithm(point) else landmarks.of(point.x)
        places |= dict.fromkeys((x, None) for x in values)
    for place in places:
        yield from _at(point, *place, 5, guarded=not point.x.free)
