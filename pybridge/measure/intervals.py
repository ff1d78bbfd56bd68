"""The range of a term, when each of its quantities is known only to lie in a range."""

from collections.abc import Mapping
from fractions import Fraction
from functools import reduce

from pybridge.language.evaluation import ARITHMETIC, RELATIONS
from pybridge.language.syntax import Binary, Comparison, Formula, Negative, Number, Power, Quantity, Term

Interval = tuple[Fraction, Fraction]
Box = Mapping[Quantity, Interval]


def _combine(operator: str, left: Interval, right: Interval) -> Interval:
    if operator == "/" and right[0] <= 0 <= right[1]:
        raise ZeroDivisionError
    ends = [ARITHMETIC[operator](a, b) for a in left for b in right]
    return min(ends), max(ends)


def interval(term: Term, box: Box) -> Interval:
    """Never too narrow, and exact if no uncertain quantity occurs twice."""
    match term:
        case _ if isinstance(term, Quantity):
            return box[term]
        case Number(value):
            return value, value
        case Negative(operand):
            low, high = interval(operand, box)
            return -high, -low
        case Binary(operator, left, right):
            return _combine(operator, interval(left, box), interval(right, box))
        case Power(base, exponent):
            factors = [interval(base, box)] * exponent
            return reduce(lambda a, b: _combine("*", a, b), factors, (Fraction(1), Fraction(1)))
    raise TypeError("a probability or an expectation has no range here")


def surely(condition: Formula, box: Box) -> bool:
    """Whether this is a comparison that holds throughout the box."""
    if not isinstance(condition, Comparison):
        return False
    low, high = interval(Binary("-", condition.left, condition.right), box)
    if condition.operator == "!=":
        return not low <= 0 <= high
    return all(RELATIONS[condition.operator](end, 0) for end in (low, high))
