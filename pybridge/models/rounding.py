"""Simple numbers near a solver's."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm

#: The largest mass is rounded to this many units, and the others in proportion.
UNITS = (1, 2, 3, 5, 10, 100, 1000, 10**6)
SIMPLE_DENOMINATOR = 8


def denominator(shares: Sequence[Fraction]) -> int:
    return lcm(*(share.denominator for share in shares))


def round_shares(shares: Sequence[Fraction], units: int, least: int) -> Sequence[Fraction]:
    """A distribution near `shares`, if it is simpler. Equal shares stay equal, and zeros stay zero."""
    if denominator(shares) <= SIMPLE_DENOMINATOR:
        return shares
    scale = units / max(shares)
    weights = [max(least, round(share * scale)) if share else 0 for share in shares]
    rounded = [Fraction(weight, sum(weights)) for weight in weights]
    return rounded if denominator(rounded) < denominator(shares) else shares


def rounder_parameters(params: Mapping[str, Fraction]) -> Iterator[dict[str, Fraction]]:
    if any(value.denominator > SIMPLE_DENOMINATOR for value in params.values()):
        for units in UNITS:
            yield {name: value.limit_denominator(units) for name, value in params.items()}
