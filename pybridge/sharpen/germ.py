"""Rational functions of a positive infinitesimal η.

They form an ordered field, so the exact evaluator runs on them unchanged. What it then finds true is true
for every small enough real η > 0, as it made only finitely many comparisons.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import total_ordering
from math import prod
from typing import Any

from pybridge.solver.clearing import Ratio
from pybridge.solver.polynomial import Polynomial


def _ratio(value: "Germ | Fraction | int") -> Ratio[int]:
    return value.ratio if isinstance(value, Germ) else Ratio(Polynomial.constant(Fraction(value)))


def _quotient(top: Ratio[int], bottom: Ratio[int]) -> Ratio[int]:
    if not bottom.numerator.terms:
        raise ZeroDivisionError
    return (top * bottom.inverse()).cancelled()


def _both_ways(operation: Callable[[Ratio[int], Ratio[int]], Ratio[int]]) -> tuple[Any, Any]:
    """The method for an operation on ratios, and the one with the germ on the right."""
    return (
        lambda germ, other: Germ(operation(germ.ratio, _ratio(other))),
        lambda germ, other: Germ(operation(_ratio(other), germ.ratio)),
    )


@total_ordering
@dataclass(eq=False)
class Germ:
    ratio: Ratio[int]

    __add__, __radd__ = _both_ways(operator.add)
    __sub__, __rsub__ = _both_ways(operator.sub)
    __mul__, __rmul__ = _both_ways(operator.mul)
    __truediv__, __rtruediv__ = _both_ways(_quotient)

    def _leading(self) -> Fraction:
        """The coefficient of the lowest power of η."""
        top, *factors = (x.terms for x in (self.ratio.numerator, *self.ratio.denominator.elements()))
        return Fraction(top[min(top)] if top else 0, prod(terms[min(terms)] for terms in factors))

    def __neg__(self) -> "Germ":
        return Germ(-self.ratio)

    def __pow__(self, exponent: int) -> Any:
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
