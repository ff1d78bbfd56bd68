"""Polynomials with exact coefficients.

sympy's would do, but importing it takes longer than most searches do.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import gcd, lcm, prod
from typing import Any, Generic, Protocol, TypeVar


class Ordered(Protocol):
    def __lt__(self, other: Any, /) -> bool: ...


#: A variable: anything that can be hashed and sorted.
V = TypeVar("V", bound=Ordered)
Coefficient = Fraction | int

_MOST_TERMS = 5000
_HIGHEST_DEGREE = 200


class TooLarge(Exception):
    def __str__(self) -> str:
        return f"multiplied out, the claim passes degree {_HIGHEST_DEGREE} or about {_MOST_TERMS} terms"


class Polynomial(Generic[V]):
    """A monomial is its variables in order, each as often as its exponent."""

    __slots__ = ("terms",)

    def __init__(self, terms: Mapping[tuple[V, ...], Coefficient]) -> None:
        self.terms = {monomial: value for monomial, value in terms.items() if value}

    @staticmethod
    def constant(value: Coefficient) -> Polynomial[Any]:
        return Polynomial({(): value if value.denominator > 1 else value.numerator})

    @staticmethod
    def variable(*variables: V) -> Polynomial[V]:
        """The product of these variables."""
        return Polynomial({tuple(sorted(variables)): 1})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __add__(self, other: Polynomial[V]) -> Polynomial[V]:
        total = dict(self.terms)
        for monomial, value in other.terms.items():
            total[monomial] = total[monomial] + value if monomial in total else value
        return Polynomial(total)

    def __neg__(self) -> Polynomial[V]:
        return Polynomial({monomial: -value for monomial, value in self.terms.items()})

    def __sub__(self, other: Polynomial[V]) -> Polynomial[V]:
        return self + -other

    def __mul__(self, other: Polynomial[V]) -> Polynomial[V]:
        if other is ONE or self is ONE:
            return self if other is ONE else other
        if len(self.terms) * len(other.terms) > 20 * _MOST_TERMS:
            raise TooLarge
        product: dict[tuple[V, ...], Coefficient] = {}
        for left, a in self.terms.items():
            for right, b in other.terms.items():
                monomial = tuple(sorted(left + right)) if left and right else left or right
                product[monomial] = product[monomial] + a * b if monomial in product else a * b
        return Polynomial(product)

    def __pow__(self, exponent: int) -> Polynomial[V]:
        if (value := self.value) is not None:
            return Polynomial.constant(value**exponent)
        if exponent * self.degree > _HIGHEST_DEGREE:
            raise TooLarge
        return product([self] * exponent)

    def scaled(self, factor: Coefficient) -> Polynomial[V]:
        return self if factor == 1 else Polynomial({m: value * factor for m, value in self.terms.items()})

    def primitive(self) -> tuple[Fraction, Polynomial[V]]:
        """A positive scale, and this polynomial times it, with coprime whole coefficients."""
        values = self.terms.values()
        up, down = lcm(*(v.denominator for v in values)), gcd(*(v.numerator for v in values)) or 1
        whole = {m: value.numerator * (up // value.denominator) // down for m, value in self.terms.items()}
        return Fraction(up, down), Polynomial(whole)

    def normalised(self) -> tuple[Fraction, Polynomial[V]]:
        """The same, with a scale of either sign: all nonzero multiples of a polynomial give one result."""
        scale, whole = self.primitive()
        return (-scale, -whole) if whole.terms and whole.terms[max(whole.terms)] < 0 else (scale, whole)

    @property
    def value(self) -> Coefficient | None:
        """That of a constant polynomial."""
        return None if any(self.terms) else self.terms.get((), 0)

    @property
    def monomials(self) -> list[Counter[V]]:
        """The exponents of each term, in the order of `terms`."""
        return list(map(Counter, self.terms))

    @property
    def variables(self) -> frozenset[V]:
        return frozenset().union(*self.terms)

    @property
    def degree(self) -> int:
        return max(map(len, self.terms), default=0)

    def coefficients(self, variable: V) -> list[Polynomial[V]]:
        """Those of 1, x, x², and so on, where x is `variable`."""
        groups: dict[int, dict[tuple[V, ...], Coefficient]] = defaultdict(dict)
        for monomial, value in self.terms.items():
            groups[monomial.count(variable)][tuple(x for x in monomial if x != variable)] = value
        return [Polynomial(groups[n]) for n in range(max(groups, default=0) + 1)]

    def over(self, variable: V) -> Polynomial[V] | None:
        """The quotient by a variable, if that divides every term."""
        if not all(variable in monomial for monomial in self.terms):
            return None
        places = ((m, m.index(variable), value) for m, value in self.terms.items())
        return Polynomial({m[:i] + m[i + 1 :]: value for m, i, value in places})

    def substituted(self, values: Mapping[V, Fraction]) -> Polynomial[V]:
        terms: dict[tuple[V, ...], Coefficient] = {}
        for monomial, value in self.terms.items():
            rest = tuple(x for x in monomial if x not in values)
            terms[rest] = terms.get(rest, 0) + value * prod(values[x] for x in monomial if x in values)
        return Polynomial({rest: x if x.denominator > 1 else x.numerator for rest, x in terms.items()})

    def at(self, point: Mapping[V, Fraction]) -> Coefficient:
        """The value, with 0 for a variable that `point` leaves out."""
        return sum(value * prod(point.get(x, 0) for x in monomial) for monomial, value in self.terms.items())


ZERO = Polynomial.constant(0)
ONE = Polynomial.constant(1)


def product(factors: Iterable[Polynomial[V]]) -> Polynomial[V]:
    return prod(factors, start=ONE)
