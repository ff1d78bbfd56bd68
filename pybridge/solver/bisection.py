"""Bisection at simple fractions, among which a threshold mostly lies."""

from fractions import Fraction
from math import ceil, floor


def simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """The fraction of least denominator in the closed interval."""
    if low <= 0 <= high:
        return Fraction(0)
    if high < 0:
        return -simplest_between(-high, -low)
    if ceil(low) <= high:
        return Fraction(ceil(low))
    # The two ends share the first term of their continued fractions.
    whole = floor(low)
    return whole + 1 / simplest_between(1 / (high - whole), 1 / (low - whole))


def simple_middle(low: Fraction, high: Fraction) -> Fraction:
    """The simplest fraction in the middle third.

    >>> simple_middle(Fraction(0), Fraction(1, 2))
    Fraction(1, 3)
    """
    return simplest_between((2 * low + high) / 3, (low + 2 * high) / 3)
