"""Rational functions of a positive infinitesimal η.

They form an ordered field, so the exact evaluator runs on them unchanged. What it then finds true is true
for every small enough real η > 0, as it made only finitely many comparisons.
"""

from fractions import Fraction
from functools import total_ordering
from math import prod
from typing import Any

from pybridge.solver.clearing import Ratio
from pybridge.solver.polynomial import Polynomial


def _ratio(value: "Germ | Fraction | int") -> Ratio[int]:
    return value.ratio if isinstance(value, Germ) else Ratio(Polynomial.constant(Fraction(value)))


@total_ordering
class Germ:
    def __init__(self, ratio: Ratio[int]) -> None:
        self.ratio = ratio

    def _leading(self) -> Fraction:
        """The coefficient of the lowest power of η."""
        top, *factors = (x.terms for x in (self.ratio.numerator, *self.ratio.denominator.elements()))
        return Fraction(top[min(top)] if top else 0, prod(terms[min(terms)] for terms in factors))

    def __add__(self, other: Any) -> "Germ":
        return Germ(self.ratio + _ratio(other))

    def __mul__(self, other: Any) -> "Germ":
        return Germ(self.ratio * _ratio(other))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Germ":
        return Germ(-self.ratio)

    def __sub__(self, other: Any) -> "Germ":
        return Germ(self.ratio - _ratio(other))

    def __rsub__(self, other: Any) -> "Germ":
        return Germ(_ratio(other) - self.ratio)

    def __truediv__(self, other: Any) -> "Germ":
        if not other:
            raise ZeroDivisionError
        return Germ((self.ratio * _ratio(other).inverse()).cancelled())

    def __rtruediv__(self, other: Any) -> "Germ":
        return Germ(_ratio(other)).__truediv__(self)

    def __pow__(self, exponent: int) -> "Germ":
        return (
            (self * self) ** (exponent // 2) * (self if exponent % 2 else 1) if exponent else Germ(_ratio(1))
        )

    def __bool__(self) -> bool:
        return bool(self.ratio.numerator.terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Germ | Fraction | int) and not self - other

    def __lt__(self, other: Any) -> bool:
        return Germ(self.ratio - _ratio(other))._leading() < 0

    def __hash__(self) -> int:
        return hash(self._leading())


#: Typed as `Any`, for it stands wherever a `Fraction` does.
ETA: Any = Germ(Ratio(Polynomial.variable(0)))
