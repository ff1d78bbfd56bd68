"""Polynomials with exact coefficients.

sympy's would do, but importing it takes longer than most searches for a proof.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm, prod

Coefficient = Fraction | int
#: A monomial is its exponents packed into one integer, so that monomials multiply by addition.
_BITS = 16
_MOST_TERMS = 5000
_HIGHEST_DEGREE = 200


class TooLarge(Exception):
    def __str__(self) -> str:
        return f"multiplied out, the claim passes degree {_HIGHEST_DEGREE} or about {_MOST_TERMS} terms"


def powers(monomial: int) -> Iterator[tuple[int, int]]:
    """Each variable of the monomial, with its exponent."""
    variable = 0
    while monomial:
        monomial, exponent = divmod(monomial, 1 << _BITS)
        if exponent:
            yield variable, exponent
        variable += 1


class Polynomial:
    """Variables are numbered from 0."""

    def __init__(self, terms: Mapping[int, Coefficient]) -> None:
        self.terms = {monomial: value for monomial, value in terms.items() if value}

    @staticmethod
    def constant(value: Coefficient) -> Polynomial:
        return Polynomial({0: value})

    @staticmethod
    def variable(index: int) -> Polynomial:
        return Polynomial({1 << _BITS * index: 1})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __add__(self, other: Polynomial) -> Polynomial:
        total = dict(self.terms)
        for monomial, value in other.terms.items():
            total[monomial] = total.get(monomial, 0) + value
        return Polynomial(total)

    def __sub__(self, other: Polynomial) -> Polynomial:
        return self + other.scaled(-1)

    def __mul__(self, other: Polynomial) -> Polynomial:
        if len(self.terms) * len(other.terms) > 20 * _MOST_TERMS:
            raise TooLarge
        product: dict[int, Coefficient] = {}
        for left, a in self.terms.items():
            for right, b in other.terms.items():
                product[left + right] = product.get(left + right, 0) + a * b
        return Polynomial(product)

    def __pow__(self, exponent: int) -> Polynomial:
        if exponent * max(self.degree, 1) > _HIGHEST_DEGREE:
            raise TooLarge
        return prod([self] * exponent, start=ONE)

    def scaled(self, factor: Coefficient) -> Polynomial:
        return Polynomial({monomial: value * factor for monomial, value in self.terms.items()})

    def primitive(self) -> tuple[Fraction, Polynomial]:
        """A positive scale, and this polynomial times it, with coprime whole coefficients."""
        values = self.terms.values()
        scale = Fraction(lcm(*(v.denominator for v in values)), gcd(*(v.numerator for v in values)) or 1)
        return scale, Polynomial({monomial: int(value * scale) for monomial, value in self.terms.items()})

    @cached_property
    def monomials(self) -> list[dict[int, int]]:
        """The exponents of each term, in the order of `terms`."""
        return [dict(powers(monomial)) for monomial in self.terms]

    @cached_property
    def variables(self) -> frozenset[int]:
        return frozenset().union(*self.monomials)

    @cached_property
    def degree(self) -> int:
        return max((sum(exponents.values()) for exponents in self.monomials), default=0)

    def coefficients(self, variable: int) -> list[Polynomial]:
        """Those of 1, x, x², and so on, where x is `variable`."""
        degrees = [exponents.get(variable, 0) for exponents in self.monomials]
        parts: list[dict[int, Coefficient]] = [{} for _ in range(max(degrees, default=0) + 1)]
        for degree, (monomial, value) in zip(degrees, self.terms.items(), strict=True):
            parts[degree][monomial - (degree << _BITS * variable)] = value
        return list(map(Polynomial, parts))

    def dense(self, count: int) -> Iterator[tuple[tuple[int, ...], Coefficient]]:
        """Each term, with the exponents of the first `count` variables."""
        for exponents, value in zip(self.monomials, self.terms.values(), strict=True):
            yield tuple(exponents.get(variable, 0) for variable in range(count)), value

    @staticmethod
    def from_dense(terms: Iterable[tuple[Sequence[int], Coefficient]]) -> Polynomial:
        return Polynomial(
            {sum(n << _BITS * i for i, n in enumerate(exponents)): value for exponents, value in terms}
        )

    def substituted(self, values: Mapping[int, Fraction]) -> Polynomial:
        result = self
        for variable in self.variables & values.keys():
            parts = enumerate(result.coefficients(variable))
            result = sum((part.scaled(values[variable] ** n) for n, part in parts), Polynomial({}))
        return result

    def at(self, point: Mapping[int, Fraction]) -> Coefficient:
        """The value, with 0 for a variable that `point` leaves out."""
        return sum(
            value * prod(point.get(variable, 0) ** exponent for variable, exponent in exponents.items())
            for exponents, value in zip(self.monomials, self.terms.values(), strict=True)
        )


ONE = Polynomial.constant(1)


@dataclass(frozen=True)
class Inequality:
    """`polynomial > 0` if `strict`, else `polynomial >= 0`."""

    polynomial: Polynomial
    strict: bool
