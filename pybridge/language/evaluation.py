"""The exact value of a term, and the truth of a formula, in a structure. The cost is independent of |Ω|."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, assert_never, cast

from pybridge.language import syntax as s
from pybridge.language.analysis import names
from pybridge.language.enclosure import Undecided as Undecided
from pybridge.language.enclosure import elementary, extreme
from pybridge.language.placement import NOTHING, Placement
from pybridge.language.placement import Bound as Bound
from pybridge.language.placement import Placed as Placed
from pybridge.language.structure import Structure, WorldClass

ARITHMETIC: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "min": lambda *pair: extreme("min", pair),
    "max": lambda *pair: extreme("max", pair),
}
RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_ZERO, _ONE = Fraction(0), Fraction(1)


Values = Mapping[s.Quantity, Fraction]


def _weighted(terms: Iterable[tuple[int, Fraction]]) -> Fraction:
    """The sum of each value times its count. Fractions are added as integers, which is faster."""
    top, bottom, others = 0, 1, []
    for count, value in terms:
        if type(value) is Fraction:
            common = lcm(bottom, value.denominator)
            top, bottom = (
                top * (common // bottom) + count * value.numerator * (common // value.denominator),
                common,
            )
        else:
            others.append(count * value)
    return sum(others, Fraction(top, bottom))


class Valuation(Placement):
    """A world is named by the index of its class. A term with no value raises `ZeroDivisionError`.

    An irrational value is an `Enclosure`, which stands in for a fraction.
    `known` gives values to quantities that the structure does not define, and `means` those of `Pr_X`
    and `E_X`.
    """

    def __init__(
        self,
        structure: Structure,
        known: Values | None = None,
        means: Callable[[s.CorpusAverage], Fraction] | None = None,
    ) -> None:
        super().__init__(structure)
        self._known, self._means = known or {}, means

    @staticmethod
    def of(known: Values) -> "Valuation":
        """For a formula of these quantities alone."""
        return Valuation(Structure({}, (), (WorldClass(_ONE, ()),)), known)

    def value(self, term: s.Term, world: int = 0, bound: Bound = NOTHING) -> Fraction:
        if self._known and isinstance(term, s.Quantity) and term in self._known:
            return self._known[term]
        match term:
            case s.Number():
                return term.value
            case s.Binary():
                left = self.value(term.left, world, bound)
                # The other factor may have no value, as in 0*ln(0).
                if term.operator == "*" and type(left) is Fraction and not left:
                    return left
                return ARITHMETIC[term.operator](left, self.value(term.right, world, bound))
            case s.Value():
                return self.at(term.function, world, bound[term.statement])
            case s.Scalar():
                holder = self.structure.classes[world] if term.varies else self.structure
                return holder.numbers[term.name]
            case s.DefinedTerm():
                return self.value(term.body, world, bound)
            case s.Mass() | s.Size() | s.Aggregate() | s.Probability() | s.Expectation():
                return self._once(self._total, term, world, bound)
            case s.Negative():
                return -self.value(term.operand, world, bound)
            case s.Power():
                return self.value(term.base, world, bound) ** term.exponent
            case s.Indicator():
                return _ONE if self.truth(term.event, world, bound) else _ZERO
            case s.Elementary():
                arguments = (self.value(cast(s.Term, each), world, bound) for each in term.children)
                return cast(Fraction, elementary(term.function, *arguments))
            case s.CorpusAverage() if self._means:
                return self._means(term)
            case s.CorpusAverage():
                raise Undecided("a structure has one corpus")
            case _:
                assert_never(term)

    def truth(self, formula: s.Formula, world: int = 0, bound: Bound = NOTHING) -> bool:
        match formula:
            case s.Comparison():
                left, right = self.value(formula.left, world, bound), self.value(formula.right, world, bound)
                return RELATIONS[formula.operator](left, right)
            case s.Member():
                return self.contains(formula.members, world, bound, bound[formula.statement])
            case s.Not():
                return not self.truth(formula.operand, world, bound)
            case s.Connective():
                first = self.truth(formula.left, world, bound)
                if formula.operator == "<->":
                    return first == self.truth(formula.right, world, bound)
                if first == (formula.operator == "or"):
                    return formula.operator != "and"
                return self.truth(formula.right, world, bound)
            case s.Same():
                return bound[formula.left] == bound[formula.right]
            case s.DefinedFormula():
                return self.truth(formula.body, world, bound)
            case s.Quantified() | s.Surely():
                return self._once(self._everywhere, formula, world, bound)
            case _:
                assert_never(formula)

    def contains(self, members: s.Set, world: int, bound: Bound, y: Placed) -> bool:
        match members:
            case s.DefinedSet():
                key = id(members), members.level is s.Level.WORLD and (world, y.part), y.block
                if members.free:
                    return self.contains(members.body, world, bound, y)
                if key not in self._found:
                    self._found[key] = members, self.contains(members.body, world, bound, y)
                return cast(bool, self._found[key][1])
            case s.Everything():
                return True
            case s.SetName():
                return bool(self.at(members, world, y))
            case s.SetOperation():
                if self.contains(members.left, world, bound, y) == (members.operator == "union"):
                    return members.operator == "union"
                return self.contains(members.right, world, bound, y) != (members.operator == "\\")
            case s.Filter():
                inside = self.contains(members.domain, world, bound, y)
                return inside and self.truth(members.body, world, {**bound, members.variable: y})
            case _:
                assert_never(members)

    def at(self, name: s.Function | s.SetName, world: int, y: Placed) -> Fraction:
        if name.varies is not s.Level.WORLD:
            return self.structure.blocks[y.block].values[name.name]
        assert y.part is not None
        parts = self.structure.classes[world].parts
        part = parts[y.part]
        if not (isinstance(name, s.Function) and name.coarsens):
            return part.values[name.name]
        cell = [part] if part.cell is None else [other for other in parts if other.cell == part.cell]
        return sum((x.count * x.values[name.coarsens] for x in cell), _ZERO) / sum(x.count for x in cell)

    def _total(
        self, term: s.Mass | s.Size | s.Aggregate | s.Probability | s.Expectation, world: int, bound: Bound
    ) -> Fraction:
        match term:
            case s.Size():
                return Fraction(sum(count for _, count in self._members(term, term.members, world, bound)))
            case s.Mass():
                members = self._members(term, term.members, world, bound)
                return _weighted((count, self.at(term.function, world, y)) for y, count in members)
            case s.Aggregate():
                members = self._members(term, term.domain, world, bound)
                values = [(self.value(term.body, world, {**bound, term.variable: y}), n) for y, n in members]
                if term.operator == "sum":
                    return _weighted((count, value) for value, count in values)
                return cast(Fraction, extreme(term.operator, [x for x, _ in values] or [_ZERO]))
            case s.Probability():
                return sum(
                    (w for w, index, at in self._draws(term, bound) if self.truth(term.event, index, at)),
                    _ZERO,
                )
            case s.Expectation():
                draws = self._draws(term, bound)
                return sum((w * self.value(term.term, index, placed) for w, index, placed in draws), _ZERO)

    def _everywhere(self, formula: s.Quantified | s.Surely, world: int, bound: Bound) -> bool:
        if isinstance(formula, s.Surely):
            return all(self.truth(formula.event, index, at) for _, index, at in self._draws(formula, bound))
        return (self.settling(formula, world, bound) is None) == (formula.quantifier == "forall")

    def settling(self, formula: s.Quantified, world: int, bound: Bound) -> Bound | None:
        """`bound` with a statement at which a `forall` fails, or an `exists` holds."""
        wanted = formula.quantifier == "exists"
        tried = (
            {**bound, formula.variable: y} for y, _ in self._members(formula, formula.domain, world, bound)
        )
        return next((each for each in tried if self.truth(formula.body, world, each) == wanted), None)

    def _members(self, node: s.Node, members: s.Set, world: int, bound: Bound) -> list[tuple[Placed, int]]:
        """Statements of the set, each with how many it stands for."""
        found = self._candidates(node, world, bound)
        if isinstance(members, s.Filter) and isinstance(members.domain, s.Everything):
            body, variable = members.body, members.variable
            return [(y, count) for y, count in found if self.truth(body, world, {**bound, variable: y})]
        return [(y, count) for y, count in found if self.contains(members, world, bound, y)]

    def _draws(self, node: s.Node, bound: Bound) -> Iterator[tuple[Fraction, int, Bound]]:
        if bound and not self._cells_follow_masses and any(getattr(x, "coarsens", "") for x in names(node)):
            raise Undecided("the witness does not say in which cell a given statement lies")
        return self._placings(bound)

    @cached_property
    def _cells_follow_masses(self) -> bool:
        """A world has one partition, so it cannot shuffle parts that differ only in their cell."""
        return all(
            (a.block, a.values) != (b.block, b.values) or a.cell == b.cell
            for each in self.structure.classes
            for a in each.parts
            for b in each.parts
        )
