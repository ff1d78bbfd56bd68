"""The facts of a scope at particular statements, with denominators cleared; and the signs of monomials."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from pybridge.engines.prove.sums.algebra import Algebra, Binders, power
from pybridge.engines.prove.sums.atoms import (
    UNIT,
    Monomial,
    NoNormalForm,
    Polynomial,
    Total,
    add,
    literals,
    shifted,
    without,
)
from pybridge.engines.prove.sums.caching import cached_method
from pybridge.engines.prove.sums.decomposition import Decomposition
from pybridge.engines.prove.sums.inequalities import SignedFact, facts_of
from pybridge.grouping import grouped
from pybridge.language import syntax as s
from pybridge.language.analysis import conclusion, walk
from pybridge.proof import lowering as trees
from pybridge.proof import tree as t
from pybridge.proof.lowering import Renaming, Z, is_bound


@dataclass(frozen=True)
class Denominator:
    """A term whose sign is known by the `proof`. The atom `inverse` is its inverse."""

    inverse: int
    term: s.Term
    sign: int
    proof: t.Fact

    def clear(self, algebra: Algebra, polynomial: Polynomial, exponent: int) -> Polynomial:
        """The polynomial times that power of the term's absolute value."""
        result: Polynomial = {}
        for m, value in polynomial.items():
            cancelled = min(exponent, m[2].count(self.inverse))
            factor = power(algebra.value(self.term, {}), exponent - cancelled)
            rest = without(m, [self.inverse] * cancelled) or UNIT
            add(result, shifted(factor, rest), value * self.sign**exponent)
        return result


@dataclass(frozen=True, eq=False)
class Generator:
    """A fact at some statements, times the powers of denominators that are `cleared`."""

    fact: SignedFact
    at: Renaming
    cleared: Sequence[tuple[Denominator, int]]
    polynomial: Polynomial

    def value(self, algebra: Algebra) -> Polynomial:
        """Its polynomial in another algebra."""
        polynomial = self.fact.value(algebra, self.at)
        for denominator, exponent in self.cleared:
            polynomial = denominator.clear(algebra, polynomial, exponent)
        return polynomial

    def certificate(self) -> list[t.Reason]:
        """The factors of its polynomial."""
        signs = (t.Slack(x.proof) for x, exponent in self.cleared for _ in range(exponent))
        return [self.fact.certificate(self.at), *signs]


class Generators:
    def __init__(self, decomposition: Decomposition) -> None:
        self.decomposition, self.scope, self.atoms = decomposition, decomposition.scope, decomposition.atoms
        self.algebra, self.facts = Algebra(decomposition), list(facts_of(decomposition))
        self.denominators = sorted(self._denominators(), key=lambda x: -len(list(walk(x.term))))
        ordered = sorted(self.facts, key=lambda x: not x.origin.background)
        self._sources = grouped(x for fact in ordered for x in self._signed_by(fact))

    def _signed_by(self, fact: SignedFact) -> Iterator[tuple[int, tuple[Monomial, int, Generator]]]:
        """The atom that the fact compares with 0; with the tests under which it does, and the sign."""
        match fact.says and conclusion(fact.says):
            case s.Comparison("<" | "<=", s.ZERO, term) | s.Comparison("<" | "<=", term, s.ZERO):
                for instance in self.instances(fact, (Z,)):
                    match list(instance.polynomial.items()):
                        case [((yes, no, (number,)), 1 | -1 as sign)] if not instance.cleared:
                            atom, own = self.atoms.numbers[number], trees.renamed(term, instance.at)
                            if atom.form == own and (Z in instance.at.values()) == (Z in atom.free):
                                yield number, ((yes, no, ()), int(sign), instance)

    def _denominators(self) -> Iterator[Denominator]:
        for number in self.decomposition.numbers:
            match self.atoms.numbers[number].form:
                case s.Binary("/", _, term):
                    for sign, formula in ((1, trees.less(s.ZERO, term)), (-1, trees.less(term, s.ZERO))):
                        if (known := self.scope.known.get(self.atoms.test(formula))) and known.holds:
                            yield Denominator(number, term, sign, known.fact)

    def instances(self, fact: SignedFact, bound: Sequence[s.Variable]) -> Iterator[Generator]:
        """At these statements and the named ones."""
        choices = product([*bound, *self.scope.named], repeat=len(fact.variables))
        return filter(None, (self._instance(fact, each) for each in choices))

    @cached_method
    def _instance(self, fact: SignedFact, chosen: tuple[s.Variable, ...]) -> Generator | None:
        at = dict(zip(fact.variables, chosen, strict=True))
        try:
            polynomial, cleared = fact.value(self.algebra, at), []
            for denominator in self.denominators:
                if exponent := max((m[2].count(denominator.inverse) for m in polynomial), default=0):
                    cleared.append((denominator, exponent))
                    polynomial = denominator.clear(self.algebra, polynomial, exponent)
        except NoNormalForm:
            return None
        return Generator(fact, at, cleared, polynomial) if polynomial or fact.relation == "<" else None

    def _source(self, number: int, m: Monomial) -> tuple[int, SignedFact, Renaming] | None:
        """A fact that gives the atom a sign, where the tests of `m` hold."""
        free = [y for y in self.atoms.numbers[number].free if is_bound(y)]
        if len(free) > 1:
            return None
        there, back = ({free[0]: Z}, {Z: free[0]}) if free else ({}, {})
        for guard, sign, instance in self._sources.get(self.atoms.rename((0, 0, (number,)), there)[2][0], ()):
            yes, no, _ = self.atoms.rename(guard, back) if guard[0] or guard[1] else guard
            if not (yes & ~m[0] or no & ~m[1]):
                return sign, instance.fact, {y: back.get(z, z) for y, z in instance.at.items()}
        return None

    @cached_method
    def _sign_everywhere(self, number: int) -> int:
        form = self.atoms.numbers[number].form
        return self.sign(form.body) if isinstance(form, Total) else self._sign_within(number, UNIT)

    def _sign_within(self, number: int, m: Monomial) -> int:
        source = self._source(number, m)
        return source[0] if source else 0

    def sign(self, m: Monomial) -> int:
        """1 if it is never negative, -1 if never positive, and else 0."""
        result = 1
        for x in m[2]:
            result *= self._sign_everywhere(x) or self._sign_within(x, m) or m[2].count(x) % 2 == 0
        return result

    def monomial(self, m: Monomial) -> list[t.Reason]:
        """Certificates whose product is `m`, and has the sign that `sign` gives it."""
        factors: list[t.Reason] = [t.Signed(s.Indicator(self.atoms.said(x))) for x in literals(m)]
        for number, count in Counter(m[2]).items():
            squares = 0 if self.sign((m[0], m[1], (number,))) else count // 2
            factors += [t.Signed(s.Power(self.atoms.term(number), 2))] * squares
            factors += [self._factor(number, m)] * (count - 2 * squares)
        return factors

    def _factor(self, number: int, m: Monomial) -> t.Reason:
        """A certificate for one atom of `m`. It shows the atom's sign, if that is known."""
        if isinstance(form := self.atoms.numbers[number].form, Total):
            return summed((form.variable,), self.monomial(form.body))
        if not (source := self._source(number, UNIT) or self._source(number, m)):
            return t.Signed(self.atoms.term(number))
        sign, fact, at = source
        factor = fact.certificate(at)
        return factor if sign > 0 else t.Combination("-", [factor])


def summed(binders: Binders, factors: Sequence[t.Reason]) -> t.Reason:
    """The product, under these sums and means."""
    total = t.multiply_out(factors)
    for y in reversed(binders):
        total = t.Summed([y or t.WORLD], total)
    return total
