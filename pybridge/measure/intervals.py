"""The range of a term, when each of its quantities is known only to lie in a range."""

from collections.abc import Mapping
from fractions import Fraction
from typing import cast

from pybridge.language.enclosure import between, ends
from pybridge.language.evaluation import RELATIONS, Undecided, Valuation
from pybridge.language.syntax import Binary, Comparison, Formula, Quantity, Term

Interval = tuple[Fraction, Fraction]
Box = Mapping[Quantity, Interval]


def interval(term: Term, box: Box) -> Interval:
    """Never too narrow, and exact if no uncertain quantity occurs twice."""
    try:
        return ends(Valuation.of({name: cast(Fraction, between(*x)) for name, x in box.items()}).value(term))
    except Undecided as error:
        raise ZeroDivisionError from error


def surely(condition: Formula, box: Box) -> bool:
    """Whether this is a comparison that holds throughout the box."""
    if not isinstance(condition, Comparison):
        return False
    low, high = interval(Binary("-", condition.left, condition.right), box)
    if condition.operator == "!=":
        return not low <= 0 <= high
    return all(RELATIONS[condition.operator](end, 0) for end in (low, high))
