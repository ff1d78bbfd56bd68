"""Values of terms, by which laws and their numbers are chosen. Lean checks each choice."""

import random
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from itertools import islice, product

from pybridge.engines.elementary.hiding import Hidden, parts, shown
from pybridge.engines.inequality.models import Point
from pybridge.language import syntax as s
from pybridge.language.analysis import walk
from pybridge.language.enclosure import Enclosure, Real, Undecided, elementary

#: What evaluation raises where a term has no value.
NO_VALUE = (KeyError, ZeroDivisionError, Undecided)

_WHOLE_GRID = tuple(map(Fraction, (*range(1, 13), 16, 20, 30, 50, 100)))
_GRID = (*(Fraction(k, 10) for k in range(-10, 20) if k % 10), *_WHOLE_GRID)
_MOST_PLACES = 3
_Unknown = s.Quantity | s.Probability | s.Expectation


def unknowns(node: s.Term | s.Formula) -> list[s.Term]:
    """The outermost terms that are not arithmetic."""
    found = walk(node, lambda x: () if isinstance(x, _Unknown) else x.children)
    return [x for x in found if isinstance(x, _Unknown)]


def ends(x: Real) -> tuple[Fraction, Fraction]:
    return (x.low, x.high) if isinstance(x, Enclosure) else (Fraction(x), Fraction(x))


def rounded(x: Real, digits: int, up: bool) -> Fraction:
    """A short fraction is kept as it is."""
    end = ends(x)[up]
    if max(abs(end.numerator), end.denominator) < 10**digits:
        return end
    context = Context(prec=digits, rounding=ROUND_CEILING if up else ROUND_FLOOR)
    return Fraction(context.divide(Decimal(end.numerator), Decimal(end.denominator)))


def estimate(term: s.Term, values: Mapping[s.Term, Fraction]) -> Fraction:
    def of_unknown(x: s.Term) -> Fraction:
        if x not in values and isinstance(inner := shown(x), s.Elementary):
            return ends(elementary(inner.function, estimate(inner.operand, values)))[0]
        return values[x]

    return Point({x: of_unknown(x) for x in unknowns(term)}).value(term)


def _variables(node: s.Term | s.Formula, deep: bool) -> set[s.Term]:
    """If `deep`, a function of something is not itself a variable."""
    found: set[s.Term] = set()
    for x in unknowns(node):
        inside = _variables(inner.operand, True) if isinstance(inner := shown(x), s.Elementary) else {x}
        found |= inside if deep or not inside else {x}
    return found


def is_constant(term: s.Term) -> bool:
    return not _variables(term, deep=True)


def are_identical(a: s.Term, b: s.Term) -> bool:
    """As rational functions. One random point tells."""
    draw = random.Random(0)
    point = Point({x: Fraction(draw.getrandbits(40) + 1) for x in (*unknowns(a), *unknowns(b))})
    with suppress(ZeroDivisionError):
        return point.value(a) == point.value(b)
    return False


def holds_outright(formula: s.Formula) -> bool | None:
    """`None` unless it compares two numerals, or a term with itself."""
    if not isinstance(formula, s.Comparison):
        return None
    if formula.left == formula.right:
        return formula.operator in ("<=", "=", ">=")
    with suppress(ZeroDivisionError):
        return None if unknowns(formula) else Point({}).satisfies(formula)
    return None


class Landmarks:
    """For each variable, the values at which a comparison that is about it alone comes nearest to a tie."""

    def __init__(self, formulas: Iterable[s.Formula]) -> None:
        self.values: dict[s.Term, dict[Fraction, None]] = {}
        for comparison in dict.fromkeys(x for x in parts(formulas) if isinstance(x, s.Comparison)):
            for deep in (False, True):
                if len(variables := _variables(comparison, deep)) == 1:
                    (x,) = variables
                    for tie in _ties(s.Binary("-", comparison.left, comparison.right), x):
                        self.values.setdefault(x, {})[tie] = None

    def of(self, term: s.Term) -> Iterator[Fraction]:
        yield from self.values.get(term, ())
        variables = sorted(_variables(term, deep=True), key=repr)
        choices = (self.values.get(x) or [Fraction(1), Fraction(2)] * _is_whole(x) for x in variables)
        for chosen in islice(product(*choices), _MOST_PLACES):
            with suppress(*NO_VALUE):
                yield estimate(term, dict(zip(variables, chosen, strict=True)))


def _is_whole(x: s.Term) -> bool:
    return isinstance(x, s.Size) or (isinstance(x, s.Scalar) and not x.own and not isinstance(x, Hidden))


def _ties(slack: s.Term, x: s.Term) -> Iterator[Fraction]:
    def at(value: Fraction | int) -> Fraction:
        return estimate(slack, {x: Fraction(value)})

    with suppress(*NO_VALUE):
        root = 1 - at(1) / (at(2) - at(1))
        if at(root) == 0 and at(3) - at(2) == at(2) - at(1):
            yield root
            return
    sizes = {}
    for value in _WHOLE_GRID if _is_whole(x) else _GRID:
        with suppress(*NO_VALUE):
            sizes[value] = abs(at(value))
    yield from sorted(sizes, key=sizes.__getitem__)[:1]
