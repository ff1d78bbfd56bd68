"""Atoms, numbered once for a whole search, and the monomials and polynomials over them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from pybridge.engines.prove.sums.caching import cached_method
from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world
from pybridge.proof.lowering import Renaming, Z, both, has_mean, renamed, times, unused

#: Bit i stands for the test numbered i.
Tests = int
#: A test, and whether it holds.
Literal = tuple[int, bool]
#: The tests that hold, those that fail, and the other atoms in order. A plain tuple: searches make millions.
Monomial = tuple[Tests, Tests, tuple[int, ...]]
Coefficient = Fraction | int
Polynomial = dict[Monomial, Coefficient]

#: How often each kind of factor occurs in a monomial, at any depth, in a field of bits each. The lowest field
#: counts them all, and the next one the sums. Tests, means and the names of statements are left out.
Shape = int
SHAPE_BITS = 10

UNIT: Monomial = (0, 0, ())
_MOST_PRODUCTS = 20_000


class NoNormalForm(Exception):
    """The term has no normal form here: it is too large, or is the mean of what may be unbounded."""


class Total(NamedTuple):
    """The sum of `body` over `variable`; or, with none, its mean over the world."""

    variable: s.Variable | None
    body: Monomial


@dataclass(frozen=True)
class Factor:
    """A number that arithmetic does not take apart; or a test, whose value is 1 or 0."""

    form: s.Node | Total
    free: frozenset[s.Variable]
    in_world: bool
    shape: Shape


def bits(tests: Tests) -> Iterator[int]:
    while tests:
        yield (tests & -tests).bit_length() - 1
        tests &= tests - 1


def weight(shape: Shape) -> int:
    return shape & (1 << SHAPE_BITS) - 1


def divides(a: Shape, b: Shape) -> bool:
    return not a or (weight(a) <= weight(b) and divides(a >> SHAPE_BITS, b >> SHAPE_BITS))


def literals(m: Monomial) -> list[Literal]:
    return sorted([(test, True) for test in bits(m[0])] + [(test, False) for test in bits(m[1])])


def cube(chosen: Iterable[Literal], numbers: tuple[int, ...] = ()) -> Monomial:
    masks = [0, 0]
    for test, holds in chosen:
        masks[not holds] |= 1 << test
    return masks[0], masks[1], numbers


def merge(a: Monomial, b: Monomial) -> Monomial:
    return a[0] | b[0], a[1] | b[1], tuple(sorted(a[2] + b[2])) if a[2] and b[2] else a[2] or b[2]


def without(m: Monomial, numbers: Iterable[int]) -> Monomial | None:
    """`None` unless these are among its factors."""
    rest = list(m[2])
    for each in numbers:
        if each not in rest:
            return None
        rest.remove(each)
    return m[0], m[1], tuple(rest)


def add(into: Polynomial, more: Polynomial, factor: Coefficient = 1) -> Polynomial:
    for m, value in more.items():
        if total := into.get(m, 0) + value * factor:
            into[m] = total
        else:
            into.pop(m, None)
    return into


def shifted(p: Polynomial, by: Monomial) -> Polynomial:
    product: Polynomial = {}
    for m, value in p.items():
        if not (m[0] & by[1] or m[1] & by[0]):
            key = merge(m, by)
            product[key] = product.get(key, 0) + value
    return product


def multiply(p: Polynomial, q: Polynomial) -> Polynomial:
    if len(p) * len(q) > _MOST_PRODUCTS:
        raise NoNormalForm
    product: Polynomial = {}
    for m, value in q.items():
        add(product, shifted(p, m), value)
    return product


class Atoms:
    def __init__(self) -> None:
        self.numbers: list[Factor] = []
        self.tests: list[Factor] = []
        self._index: dict[s.Node | Total, int] = {}
        self._kinds: dict[s.Node, int] = {}
        self._renamed: dict[tuple[bool, int, tuple[s.Variable, ...]], int] = {}

    def test(self, formula: s.Formula) -> int:
        return self._leaf(renamed(formula, {}), self.tests)

    def number(self, term: s.Term) -> int:
        return self._leaf(renamed(term, {}), self.numbers)

    def formula(self, test: int) -> s.Formula:
        formula = self.tests[test].form
        assert isinstance(formula, s.Formula)
        return formula

    @cached_method
    def has_mean(self, test: int) -> bool:
        return has_mean(self.formula(test))

    def said(self, literal: Literal) -> s.Formula:
        return self.formula(literal[0]) if literal[1] else s.Not(self.formula(literal[0]))

    def term(self, number: int) -> s.Term:
        form = self.numbers[number].form
        if not isinstance(form, Total):
            assert isinstance(form, s.Term)
            return form
        tests, values = [self.said(x) for x in literals(form.body)], [self.term(x) for x in form.body[2]]
        if form.variable:
            domain = s.Filter(form.variable, s.OMEGA, both(*tests)) if tests else s.OMEGA
            return s.Aggregate("sum", form.variable, domain, times(*values)) if values else s.Size(domain)
        if tests and not values:
            return s.Probability(both(*tests))
        return s.Expectation(times(*([s.Indicator(both(*tests))] if tests else []), *values))

    def _leaf(self, node: s.Node, table: list[Factor]) -> int:
        index = self._index.setdefault(node, len(table))
        if index == len(table):
            kind = renamed(node, dict.fromkeys(node.free, Z)) if table is self.numbers else None
            field = self._kinds.setdefault(kind, len(self._kinds) + 2) if kind else 0
            table.append(Factor(node, node.free, depends_on_world(node), 1 + (1 << SHAPE_BITS * field)))
        return index

    def parts(self, m: Monomial) -> list[Factor]:
        return [self.tests[test] for test in bits(m[0] | m[1])] + [self.numbers[each] for each in m[2]]

    def shape(self, m: Monomial) -> Shape:
        return sum([self.numbers[each].shape for each in m[2]])

    @cached_method
    def total(self, variable: s.Variable | None, body: Monomial) -> int:
        """The atom for a sum or a mean, whose body has no factor that could stand outside."""
        return self._total(variable, body, {})

    def _total(self, variable: s.Variable | None, body: Monomial, renaming: Renaming) -> int:
        parts = self.parts(body)
        free = frozenset(renaming.get(y, y) for part in parts for y in part.free if y != variable)
        bound = variable and unused("y", free)
        form = Total(
            bound, self.rename(body, {**renaming, variable: bound} if variable and bound else renaming)
        )
        index = self._index.setdefault(form, len(self.numbers))
        if index == len(self.numbers):
            varies = bool(bound) and any(part.in_world for part in parts)
            self.numbers.append(
                Factor(form, free, varies, bool(bound) * (1 + (1 << SHAPE_BITS)) + self.shape(body))
            )
        return index

    @cached_method
    def opened(self, atom: int, y: s.Variable) -> Monomial:
        """The body of a sum, at `y`."""
        form = self.numbers[atom].form
        assert isinstance(form, Total) and form.variable
        return self.rename(form.body, {form.variable: y})

    def rename(self, m: Monomial, renaming: Renaming) -> Monomial:
        yes, no, _ = cube((self.at(test, renaming), holds) for test, holds in literals(m))
        return yes, no, tuple(sorted(self._rename(False, each, renaming) for each in m[2]))

    def at(self, test: int, renaming: Renaming) -> int:
        return self._rename(True, test, renaming)

    def _rename(self, is_test: bool, index: int, renaming: Renaming) -> int:
        table = self.tests if is_test else self.numbers
        atom = table[index]
        if not atom.free:
            return index
        key = is_test, index, tuple([renaming.get(y, y) for y in atom.free])
        if key not in self._renamed:
            form = atom.form
            self._renamed[key] = (
                self._total(form.variable, form.body, renaming)
                if isinstance(form, Total)
                else self._leaf(renamed(form, renaming), table)
            )
        return self._renamed[key]
