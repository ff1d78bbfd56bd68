"""The facts of a scope at particular statements, with denominators cleared; and the signs of monomials."""

from __future__ import annotations

from collections import Counter, defaultdict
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
)
from pybridge.engines.prove.sums.decomposition import Decomposition
from pybridge.engines.prove.sums.inequalities import Sign, SignedFact
from pybridge.language import syntax as s
from pybridge.language.analysis import conclusion, walk
from pybridge.proof import lowering as trees
from pybridge.proof import tree as t
from pybridge.proof.lowering import Renaming, Z, is_bound


@dataclass(frozen=True)
class Denominator:
    term: s.Term
    sign: int
    proof: t.Fact


@dataclass(frozen=True, eq=False)
class Generator:
    """A fact at some statements, times powers of denominators: `cleared` has their inverses' atoms."""

    fact: SignedFact
    at: Renaming
    cleared: Sequence[tuple[int, int]]
    polynomial: Polynomial


class Generators:
    def __init__(self, decomposition: Decomposition, algebra: Algebra, facts: Sequence[SignedFact]) -> None:
        self.decomposition, self.scope, self.algebra, self.atoms = (
            decomposition,
            decomposition.scope,
            algebra,
            decomposition.atoms,
        )
        self.facts = list(facts)
        self.denominators = dict(sorted(self._denominators(), key=lambda x: -len(list(walk(x[1].term)))))
        self._instances: dict[tuple[SignedFact, tuple[s.Variable, ...]], Generator | None] = {}
        self._signs: dict[int, int] = {}
        self.used_for_signs: list[tuple[SignedFact, Renaming]] = []
        self._sources: dict[int, list[tuple[Monomial, int, Generator]]] = defaultdict(list)
        for fact in sorted(facts, key=lambda x: not x.origin.background):
            match fact.says and conclusion(fact.says):
                case s.Comparison("<" | "<=", s.ZERO, term) | s.Comparison("<" | "<=", term, s.ZERO):
                    self._note_sign(fact, term)

    def _note_sign(self, fact: SignedFact, term: s.Term) -> None:
        for instance in self.instances(fact, (Z,)):
            match list(instance.polynomial.items()):
                case [((yes, no, (number,)), 1 | -1 as sign)] if not instance.cleared:
                    atom = self.atoms.numbers[number]
                    if (Z in instance.at.values()) == (Z in atom.free) and atom.form == trees.renamed(
                        term, instance.at
                    ):
                        self._sources[number].append(((yes, no, ()), int(sign), instance))

    def _denominators(self) -> Iterator[tuple[int, Denominator]]:
        for number in self.decomposition.numbers:
            match self.atoms.numbers[number].form:
                case s.Binary("/", _, term):
                    for sign, formula in ((1, trees.less(s.ZERO, term)), (-1, trees.less(term, s.ZERO))):
                        if (known := self.scope.known.get(self.atoms.test(formula))) and known.holds:
                            yield number, Denominator(term, sign, known.fact)

    def instances(self, fact: SignedFact, bound: Sequence[s.Variable]) -> Iterator[Generator]:
        """At these statements and the named ones."""
        for chosen in product([*bound, *self.scope.named], repeat=len(fact.variables)):
            if (fact, chosen) not in self._instances:
                self._instances[fact, chosen] = self._instance(
                    fact, dict(zip(fact.variables, chosen, strict=True))
                )
            if instance := self._instances[fact, chosen]:
                yield instance

    def _instance(self, fact: SignedFact, at: Renaming) -> Generator | None:
        try:
            polynomial, cleared = fact.value(self.algebra, at), []
            for inverse in self.denominators:
                if exponent := max((m[2].count(inverse) for m in polynomial), default=0):
                    cleared.append((inverse, exponent))
                    polynomial = self._cleared(self.algebra, polynomial, inverse, exponent)
        except NoNormalForm:
            return None
        return Generator(fact, at, cleared, polynomial) if polynomial or fact.sign is Sign.POSITIVE else None

    def _cleared(self, algebra: Algebra, polynomial: Polynomial, inverse: int, exponent: int) -> Polynomial:
        denominator = self.denominators[inverse]
        result: Polynomial = {}
        for (yes, no, numbers), value in polynomial.items():
            rest, cancelled = list(numbers), min(exponent, numbers.count(inverse))
            for _ in range(cancelled):
                rest.remove(inverse)
            factor = power(algebra.value(denominator.term, {}), exponent - cancelled)
            add(result, shifted(factor, (yes, no, tuple(rest))), value * denominator.sign**exponent)
        return result

    def value(self, instance: Generator, algebra: Algebra) -> Polynomial:
        polynomial = instance.fact.value(algebra, instance.at)
        for inverse, exponent in instance.cleared:
            polynomial = self._cleared(algebra, polynomial, inverse, exponent)
        return polynomial

    def certificate(self, instance: Generator) -> list[t.Reason]:
        """The factors of its polynomial."""
        signs = (self.denominators[x].proof for x, exponent in instance.cleared for _ in range(exponent))
        return [instance.fact.certificate(instance.at), *map(t.Slack, signs)]

    def _source(self, number: int, m: Monomial) -> tuple[int, Generator, Renaming] | None:
        """A fact that gives the atom a sign, where the tests of `m` hold."""
        free = [y for y in self.atoms.numbers[number].free if is_bound(y)]
        if len(free) > 1:
            return None
        there, back = ({free[0]: Z}, {Z: free[0]}) if free else ({}, {})
        for guard, sign, instance in self._sources.get(self.atoms.rename((0, 0, (number,)), there)[2][0], ()):
            yes, no, _ = self.atoms.rename(guard, back) if guard[0] or guard[1] else guard
            if not (yes & ~m[0] or no & ~m[1]):
                return sign, instance, {y: back.get(z, z) for y, z in instance.at.items()}
        return None

    def _atom_sign(self, number: int, m: Monomial) -> int:
        if number not in self._signs:
            form = self.atoms.numbers[number].form
            source = None if isinstance(form, Total) else self._source(number, UNIT)
            self._signs[number] = (
                self.sign(form.body) if isinstance(form, Total) else source[0] if source else 0
            )
        if self._signs[number] or not (source := self._source(number, m)):
            return self._signs[number]
        return source[0]

    def sign(self, m: Monomial) -> int:
        """1 if it is never negative, -1 if never positive, and else 0."""
        result = 1
        for number in m[2]:
            sign = self._signs.get(number) or self._atom_sign(number, m)
            result *= sign or m[2].count(number) % 2 == 0
        return result

    def monomial(self, m: Monomial) -> list[t.Reason]:
        """Certificates whose product is `m`, and has the sign that `sign` gives it."""
        factors: list[t.Reason] = [t.Signed(s.Indicator(self.atoms.said(x))) for x in literals(m)]
        for number, count in Counter(m[2]).items():
            form, sign = self.atoms.numbers[number].form, self._atom_sign(number, m)
            source, term = None, self.atoms.term(number)
            if sign and not (isinstance(form, Total) and self._signs[number]):
                source = self._source(number, UNIT if self._signs[number] else m)
            if not sign and count > 1:
                factors += [t.Signed(s.Power(term, 2))] * (count // 2)
                count %= 2
            factor: t.Reason = t.Signed(term)
            if source:
                self.used_for_signs.append((source[1].fact, source[2]))
                factor = source[1].fact.certificate(source[2])
                factor = factor if source[0] > 0 else t.Combination("-", [factor])
            elif isinstance(form, Total):
                factor = summed((form.variable,), self.monomial(form.body))
            factors += [factor] * count
        return factors


def summed(binders: Binders, factors: Sequence[t.Reason]) -> t.Reason:
    """The product, under these sums and means."""
    total = t.multiply_out(factors)
    for y in reversed(binders):
        total = t.Summed([y or t.WORLD], total)
    return total
