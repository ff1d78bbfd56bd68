"""One formula from pieces that each fit some of the points, and the conditions that leave out the rest.

The pieces are joined by `min` and `max`. Where an inner optimum meets the end of its range, no such join
fits, and a part of one piece is clamped in its place, as in `min(k/u, 1/2)*(1 - min(k/u, 1/2))`.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from pybridge.language import syntax as s
from pybridge.language.analysis import rewrite, walk
from pybridge.language.evaluation import Valuation
from pybridge.language.printing import to_text
from pybridge.sharpen.points import ExactValue, Space
from pybridge.sharpen.synthesis import complexity, tidied, value_at

#: The ways to write one function.
Piece = Sequence[s.Term]

_EXTREMES = {"max": max, "min": min}
_MOST_JOINS, _FORMS_CLAMPED = 3, 3
_TWO, _WHOLES = s.Number(Fraction(2)), [s.Number(Fraction(n)) for n in range(13)]


def fits(term: s.Term, point: ExactValue) -> bool:
    """Whether the term has the best value that is known at the point."""
    return point.bound.candidate is not None and value_at(term, point.values) == point.bound.candidate


def joined(pieces: Sequence[Piece], points: Sequence[ExactValue], leaves: Sequence[s.Term]) -> s.Term:
    """The simplest formula among those that fit the most points, generic ones first."""

    def column(term: s.Term) -> tuple[Fraction | None, ...]:
        return tuple(value_at(term, point.values) for point in points)

    def misses(values: Sequence[Fraction | None]) -> tuple[int, int]:
        missed = [x for x, value in zip(points, values, strict=True) if x.bound.candidate != value]
        return sum(x.is_generic for x in missed), len(missed)

    forms = sorted((min(piece, key=lambda x: column(x).count(None)) for piece in pieces), key=complexity)
    single = {column(term): term for term in forms}
    terms = dict(single)
    for _ in range(min(len(pieces) - 1, _MOST_JOINS)):
        for (a, left), (b, right), operator in product(single.items(), list(terms.items()), _EXTREMES):
            both = (None if None in pair else _EXTREMES[operator](pair) for pair in zip(a, b, strict=True))  # type: ignore[type-var]
            terms.setdefault(tuple(both), s.Binary(operator, left, right))  # type: ignore[arg-type]
    best = terms[min(terms, key=misses)]
    if missed := [x for x in points if x.is_generic and any(fits(y, x) for y in forms) and not fits(best, x)]:
        tried = (x for piece in pieces for term in piece[:_FORMS_CLAMPED] for x in _clamped(term, leaves))
        clamped = sorted((x for x in tried if fits(x, missed[0])), key=complexity)
        best = min([best, *clamped], key=lambda x: misses(column(x)))
    return tidied(best)  # type: ignore[no-any-return]


def _clamped(term: s.Term, leaves: Sequence[s.Term]) -> Iterator[s.Term]:
    ends = [y for x in leaves for y in (x, s.Binary("*", _TWO, x), s.Binary("/", x, _TWO))]
    for part, end, operator in product([x for x in leaves if x in walk(term)], ends, _EXTREMES):
        clamp = s.Binary(operator, part, end)  # type: ignore[arg-type]
        yield rewrite(term, lambda x, part=part, clamp=clamp: clamp if x == part else x)  # type: ignore[misc]


def holds(conditions: Sequence[s.Formula], point: ExactValue) -> bool:
    """Whether the point meets each of these conditions on the sizes and the parameters."""
    return all(map(Valuation.of(point.values).truth, conditions))


def separating(space: Space, kept: Sequence[ExactValue], missed: Sequence[ExactValue]) -> list[s.Formula]:
    """Simple conditions that the first of the points `kept` meets, and as few of the `missed` as can be.

    It is a greedy set cover. Each condition admits sizes without bound, and an interval of each parameter.
    """
    small, large, *_ = sizes = list(space.sizes)
    multiples = (s.Binary("*", n, small) for n in _WHOLES[2:5])
    above_small = [small, s.Binary("+", small, s.ONE), *multiples, s.Power(small, 2)]
    levels: list[s.Term] = [s.ZERO, s.ONE, s.Number(Fraction(1, 2)), _TWO, *space.parameters]
    atoms = [
        *(s.Comparison(">=", x, n) for n in _WHOLES[:3] for x in sizes),
        *(s.Comparison(relation, large, end) for end in above_small for relation in (">=", ">")),
        *(s.Comparison(">=", x, n) for n in _WHOLES[3:] for x in sizes),
        *(s.Comparison(y, x, n) for n in levels for x in space.parameters for y in (">=", "<=", ">", "<")),
    ]
    atoms, chosen = [x for x in atoms if holds([x], kept[0])], []
    while useful := [x for x in atoms if not all(holds([x], point) for point in missed)]:
        lost = {x: [sum(not holds([x], p) for p in group) for group in (kept, missed)] for x in useful}
        chosen.append(min(useful, key=lambda x: (lost[x][0] / lost[x][1], -lost[x][1])))
        missed = [point for point in missed if holds(chosen, point)]
    return sorted(chosen, key=to_text)
