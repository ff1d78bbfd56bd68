"""The normal form: a term as a polynomial, with each sum and each mean split into cells.

The *cuts* are the tests that matter, and a *cell* gives each of them a value. So `g(U)` may be the sum over
the unseen facts plus that over the unseen hallucinations. A cell that is known to be empty is left out.
"""

from fractions import Fraction

from pybridge.engines.prove.sums.atoms import (
    UNIT,
    Monomial,
    NoNormalForm,
    Polynomial,
    Tests,
    Total,
    add,
    bits,
    merge,
    multiply,
    shifted,
)
from pybridge.engines.prove.sums.caching import cached_method
from pybridge.engines.prove.sums.decomposition import Decomposition
from pybridge.language import syntax as s
from pybridge.proof import lowering as trees
from pybridge.proof.lowering import Renaming, Z, is_bound

#: From the outside in: a sum over a statement, or `None` for the mean over the world.
Binders = tuple[s.Variable | None, ...]
#: The tests that hold, and those that fail.
Cell = tuple[Tests, Tests]

_HIGHEST_POWER = 12
_MOST_CELLS = 300


class Algebra:
    """If it is `exact` it keeps the empty cells, so that a polynomial is identically its term."""

    def __init__(self, cuts: Decomposition, exact: bool = False) -> None:
        self.cuts, self.exact = cuts, exact
        self.atoms, self.fixed_world = cuts.atoms, cuts.scope.fixed_world
        #: The known tests whose values were put in.
        self.consulted: set[int] = set()
        self._values: dict[object, tuple[s.Node, Polynomial]] = {}

    def value(self, node: s.Term | s.Formula, at: Renaming, holds: bool = True) -> Polynomial:
        """That of a formula is its indicator, or its negation's. The result must not be changed."""
        key = id(node), holds, *[at.get(y, y) for y in node.free]
        if key not in self._values:
            found = self._formula(node, at, holds) if isinstance(node, s.Formula) else self._term(node, at)
            self._values[key] = node, found
        return self._values[key][1]

    def difference(self, small: s.Term, large: s.Term, at: Renaming) -> Polynomial:
        return add(dict(self.value(large, at)), self.value(small, at), -1)

    def literal(self, test: int, holds: bool = True) -> Polynomial:
        if known := self.cuts.scope.known.get(test):
            self.consulted.add(test)
            return {UNIT: 1} if known.holds == holds else {}
        return {(1 << test, 0, ()) if holds else (0, 1 << test, ()): 1}

    def _formula(self, node: s.Formula, at: Renaming, holds: bool) -> Polynomial:
        match node:
            case s.Not(inner):
                return self.value(inner, at, not holds)
            case s.Member(_, s.Everything()):
                return {UNIT: 1} if holds else {}
            case s.Comparison("<=", small, large):
                return self._formula(trees.less(large, small), at, not holds)
            case s.Connective(operator, left, right):
                first, other = self.value(left, at), self.value(left, at, False)
                second = self.value(right, at, holds)
                if operator == "<->":
                    return add(multiply(first, second), multiply(other, self.value(right, at, not holds)))
                goes_on, settles = (other, first) if operator == "or" else (first, other)
                return add(multiply(goes_on, second), settles if holds != (operator == "and") else {})
        return self.literal(self.atoms.test(trees.renamed(node, at)), holds)

    def _term(self, node: s.Term, at: Renaming) -> Polynomial:
        value = self.value
        match node:
            case s.Number(number):
                return {UNIT: int(number) if number.denominator == 1 else number} if number else {}
            case s.Negative(operand):
                return add({}, value(operand, at), -1)
            case s.Binary("+" | "-" as sign, left, right):
                return add(dict(value(left, at)), value(right, at), 1 if sign == "+" else -1)
            case s.Binary("*", left, right):
                return multiply(value(left, at), value(right, at))
            case s.Binary("/", left, right):
                return multiply(value(left, at), self._inverse(right, at))
            case s.Power(base, exponent):
                return power(value(base, at), exponent)
            case s.Indicator(event):
                return value(event, at)
            case s.Mass() | s.Size() | s.Aggregate("sum"):
                y = trees.unused("x", {at.get(each, each) for each in node.free})
                members = node.domain if isinstance(node, s.Aggregate) else node.members
                body: Polynomial = (
                    value(members.body, {**at, members.variable: y})
                    if isinstance(members, s.Filter)
                    else {UNIT: 1}
                )
                if isinstance(node, s.Mass):
                    body = shifted(body, (0, 0, (self.atoms.number(s.Value(node.function, y)),)))
                elif isinstance(node, s.Aggregate):
                    body = multiply(body, value(node.body, {**at, node.variable: y}))
                return self.total(y, body)
            case s.Probability(inner) | s.Expectation(inner) if not self.fixed_world:
                return self.total(None, value(inner, at))
        return {(0, 0, (self.atoms.number(trees.renamed(node, at)),)): 1}

    def _inverse(self, node: s.Term, at: Renaming) -> Polynomial:
        match node:
            case s.Number(number) if number:
                return {UNIT: 1 / Fraction(number)}
            case s.Binary("*", left, right):
                return multiply(self._inverse(left, at), self._inverse(right, at))
            case s.Binary("/", left, right):
                return multiply(self._inverse(left, at), self.value(right, at))
            case s.Negative(operand):
                return add({}, self._inverse(operand, at), -1)
            case s.Power(base, exponent):
                return power(self._inverse(base, at), exponent)
        return {(0, 0, (self.atoms.number(s.Binary("/", s.ONE, trees.renamed(node, at))),)): 1}

    def under(self, binders: Binders, body: Polynomial) -> Polynomial:
        for binder in reversed(binders):
            body = self.total(binder, body)
        return body

    def total(self, y: s.Variable | None, body: Polynomial, finely: bool = False) -> Polynomial:
        """The sum over `y`, or the mean. `finely` uses the world's cuts even if the body is free of it."""
        result: Polynomial = {}
        for m, coefficient in body.items():
            add(result, self._sum(y, m, finely) if y else self._mean(m, finely), coefficient)
        return result

    def split(self, m: Monomial, y: s.Variable | None) -> tuple[Monomial, Monomial]:
        """The factors that depend on `y`, or on the world, and the others."""
        tests, numbers, mask = self.atoms.tests, self.atoms.numbers, 0
        for test in bits(m[0] | m[1]):
            mask |= (y in tests[test].free if y else tests[test].in_world) << test
        parts: tuple[list[int], list[int]] = [], []
        for each in m[2]:
            parts[y in numbers[each].free if y else numbers[each].in_world].append(each)
        return (m[0] & mask, m[1] & mask, tuple(parts[1])), (m[0] & ~mask, m[1] & ~mask, tuple(parts[0]))

    @cached_method
    def _sum(self, y: s.Variable, m: Monomial, finely: bool) -> Polynomial:
        (inner, outer), atoms = self.split(m, y), self.atoms
        varies = any(part.in_world for part in atoms.parts(inner))
        match [
            (x, form)
            for x in inner[2]
            if isinstance(form := atoms.numbers[x].form, Total) and not form.variable
        ]:
            case [(mean, form)] if not varies:
                rest = inner[0], inner[1], tuple(each for each in inner[2] if each != mean)
                return shifted(self.total(None, self.total(y, {merge(rest, form.body): 1})), outer)
        fine = finely or varies or self.fixed_world
        cuts = [atoms.at(x, {Z: y}) for x in self.cuts.statements if fine or not atoms.tests[x].in_world]
        cells = self.cells(inner[:2], tuple(cuts), (y,))
        return {merge(outer, (0, 0, (atoms.total(y, (*cell, inner[2])),))): 1 for cell in cells}

    @cached_method
    def _mean(self, m: Monomial, finely: bool) -> Polynomial:
        (inner, outer), atoms = self.split(m, None), self.atoms
        if inner == UNIT and not (finely and self.cuts.worlds):
            return {m: 1}
        if not all(map(self.is_bounded, inner[2])):
            raise NoNormalForm
        free = tuple(sorted({y for part in atoms.parts(inner) for y in part.free if is_bound(y)}, key=str))
        cuts = [atoms.at(x, {Z: y}) for y in free for x in self.cuts.statements if atoms.tests[x].in_world]
        cells = self.cells(inner[:2], (*self.cuts.worlds, *cuts), (None, *free))
        return {merge(outer, (0, 0, (atoms.total(None, (*cell, inner[2])),))): 1 for cell in cells}

    def is_bounded(self, number: int) -> bool:
        atom = self.atoms.numbers[number]
        if isinstance(atom.form, Total):
            return not atom.in_world or all(map(self.is_bounded, atom.form.body[2]))
        return not any(self.atoms.number(x) in self.cuts.unbounded for x in trees.risks(atom.form))

    @cached_method
    def cells(self, within: Cell, cuts: tuple[int, ...], of: Binders) -> list[Cell]:
        """The ways to settle the cuts that `within` leaves open."""
        empty = [self.atoms.rename(x, {Z: y}) for y in of if y for x in self.cuts.empty_statements]
        empty += self.cuts.empty_worlds if None in of else []
        found, pending = [], [(*within, 0)]
        while pending:
            yes, no, position = pending.pop()
            if any(not (x[0] & ~yes or x[1] & ~no) for x in empty):
                found += [(yes, no)] * self.exact
            elif position == len(cuts):
                found.append((yes, no))
            elif (yes | no) & (bit := 1 << cuts[position]):
                pending.append((yes, no, position + 1))
            else:
                pending += [(yes, no | bit, position + 1), (yes | bit, no, position + 1)]
            if len(found) > _MOST_CELLS * (1 + self.exact):
                raise NoNormalForm
        return found


def power(base: Polynomial, exponent: int) -> Polynomial:
    if exponent > _HIGHEST_POWER:
        raise NoNormalForm
    return multiply(power(base, exponent - 1), base) if exponent else {UNIT: 1}
