"""Polynomials with rational coefficients, in the variables of a claim at one size.

A variable whose name ends in `@` varies with the world. SMT-LIB text keeps the `@`, so replacing it by a
suffix gives the same text about one named world.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import prod

from pybridge.engines.fast.script import product, rational, total

#: Sorted names, each as often as its exponent.
Monomial = tuple[str, ...]

_MOST_TERMS = 2000


class TooLarge(Exception):
    """The normal form of a claim would be too large to be of use."""


def of_world(name: str) -> bool:
    return name.endswith("@")


class Polynomial:
    __slots__ = ("terms",)

    def __init__(self, terms: dict[Monomial, Fraction]) -> None:
        """No coefficient may be zero."""
        self.terms = terms

    @staticmethod
    def constant(value: Fraction | int) -> Polynomial:
        return Polynomial({(): Fraction(value)} if value else {})

    @staticmethod
    def variable(*names: str) -> Polynomial:
        """The product of these variables."""
        return Polynomial({tuple(sorted(names)): Fraction(1)})

    @staticmethod
    def collect(terms: Iterable[tuple[Monomial, Fraction]]) -> Polynomial:
        collected: dict[Monomial, Fraction] = {}
        for monomial, coefficient in terms:
            collected[monomial] = collected[monomial] + coefficient if monomial in collected else coefficient
        return Polynomial({monomial: value for monomial, value in collected.items() if value})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms))

    def __add__(self, other: Polynomial) -> Polynomial:
        return Polynomial.collect([*self.terms.items(), *other.terms.items()])

    def __neg__(self) -> Polynomial:
        return Polynomial({monomial: -value for monomial, value in self.terms.items()})

    def __sub__(self, other: Polynomial) -> Polynomial:
        return self + -other

    def __mul__(self, other: Polynomial) -> Polynomial:
        if other is ONE or self is ONE:
            return self if other is ONE else other
        if len(self.terms) * len(other.terms) > _MOST_TERMS:
            raise TooLarge
        return Polynomial.collect(
            (tuple(sorted(left + right)), a * b)
            for left, a in self.terms.items()
            for right, b in other.terms.items()
        )

    def scaled(self, factor: Fraction | int) -> Polynomial:
        if factor == 1:
            return self
        return Polynomial({m: value * factor for m, value in self.terms.items()} if factor else {})

    @property
    def value(self) -> Fraction | None:
        """That of a constant polynomial."""
        return None if any(self.terms) else self.terms.get((), Fraction(0))

    @property
    def leading(self) -> Fraction:
        return self.terms[max(self.terms)]

    @property
    def variables(self) -> set[str]:
        return {name for monomial in self.terms for name in monomial}

    def at(self, values: Callable[[str], Fraction]) -> Fraction:
        return sum((c * prod(map(values, m)) for m, c in self.terms.items()), Fraction(0))

    def without(self, name: str) -> Polynomial:
        """The quotient by a variable that divides every term."""
        places = ((m, m.index(name), value) for m, value in self.terms.items())
        return Polynomial({m[:i] + m[i + 1 :]: value for m, i, value in places})

    def split(self, chosen: Callable[[str], bool]) -> dict[Monomial, Polynomial]:
        """As a polynomial in the chosen variables, whose coefficients are polynomials in the others."""
        groups: dict[Monomial, dict[Monomial, Fraction]] = {}
        for monomial, coefficient in self.terms.items():
            key = tuple(name for name in monomial if chosen(name))
            groups.setdefault(key, {})[tuple(name for name in monomial if not chosen(name))] = coefficient
        return {key: Polynomial(terms) for key, terms in groups.items()}

    def __str__(self) -> str:
        return total(
            rational(c) if not m else product(*m) if c == 1 else f"(* {rational(c)} {product(*m)})"
            for m, c in self.terms.items()
        )


ZERO = Polynomial.constant(0)
ONE = Polynomial.constant(1)
