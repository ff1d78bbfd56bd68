"""The one way to clear denominators: a term as a polynomial over a product of polynomials.

Where no divisor is zero, the term has the sign of the numerator times those of the factors. A caller proves
those signs, splits into cases on them, or reads them off.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic

from pybridge.language.syntax import Binary, Negative, Number, Power, Term
from pybridge.solver.polynomial import Polynomial, V, product


@dataclass(frozen=True)
class Ratio(Generic[V]):
    numerator: Polynomial[V]
    denominator: Counter[Polynomial[V]] = field(default_factory=Counter)

    @property
    def bottom(self) -> Polynomial[V]:
        """The denominator, multiplied out."""
        return product(self.denominator.elements())

    def __add__(self, other: Ratio[V]) -> Ratio[V]:
        if self.denominator == other.denominator:
            return Ratio(self.numerator + other.numerator, self.denominator)
        common = self.denominator | other.denominator
        first, second = (x.numerator * product((common - x.denominator).elements()) for x in (self, other))
        return Ratio(first + second, common)

    def __neg__(self) -> Ratio[V]:
        return Ratio(-self.numerator, self.denominator)

    def __sub__(self, other: Ratio[V]) -> Ratio[V]:
        return self + -other

    def __mul__(self, other: Ratio[V]) -> Ratio[V]:
        factors = self.denominator + other.denominator if other.denominator else self.denominator
        return Ratio(self.numerator * other.numerator, factors)

    def __pow__(self, exponent: int) -> Ratio[V]:
        factors = Counter({factor: n * exponent for factor, n in self.denominator.items()})
        return Ratio(self.numerator**exponent, +factors)

    def inverse(self) -> Ratio[V]:
        """Its one factor is normalised, so that equal divisors are recognised. That factor may be 0."""
        scale, factor = self.numerator.normalised()
        return Ratio(self.bottom.scaled(scale), Counter(() if factor.value else [factor]))

    def cancelled(self) -> Ratio[V]:
        """Without the variables that divide both the numerator and a factor."""
        for factor in self.denominator:
            for variable in min(factor.terms, default=()):
                top, rest = self.numerator.over(variable), factor.over(variable)
                if top is not None and rest is not None:
                    others = Ratio(top, self.denominator - Counter([factor]))
                    return (others * Ratio(rest).inverse()).cancelled()
        return self


def cleared(term: Term, leaf: Callable[[Term], Ratio[V]]) -> Ratio[V]:
    """`leaf` gives the value of each part that is not a sum, product, quotient or power."""

    def value(term: Term) -> Ratio[V]:
        match term:
            case Number(number):
                return Ratio(Polynomial.constant(number))
            case Negative(operand):
                return -value(operand)
            case Power(base, exponent):
                return value(base) ** exponent
            case Binary("+", left, right):
                return value(left) + value(right)
            case Binary("-", left, right):
                return value(left) - value(right)
            case Binary("*", left, right):
                return value(left) * value(right)
            case Binary("/", left, right):
                return value(left) * inverse(right)
        return leaf(term)

    def inverse(term: Term) -> Ratio[V]:
        """A divisor that is written as a product is kept as one."""
        match term:
            case Binary("*", left, right):
                return inverse(left) * inverse(right)
            case Binary("/", left, right):
                return inverse(left) * value(right)
            case Negative(operand):
                return -inverse(operand)
            case Power(base, exponent) if exponent:
                return inverse(base) ** exponent
        return value(term).inverse()

    return value(term)
