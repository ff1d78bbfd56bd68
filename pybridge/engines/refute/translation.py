"""A formula as constraints on a frame: the symbolic twin of `pybridge.language.evaluation`."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import assert_never

from pybridge.engines.refute.amounts import (
    Amount,
    Known,
    add,
    compare_ratios,
    divide,
    extreme,
    multiply,
    power,
    scale,
    subtract,
    where,
)
from pybridge.engines.refute.elementary import approximate, raised
from pybridge.engines.refute.frame import Frame
from pybridge.engines.refute.instance import Declined
from pybridge.engines.refute.shape import WEIGHT
from pybridge.grouping import grouped
from pybridge.language import syntax as s
from pybridge.language.analysis import denominators
from pybridge.language.placement import NOTHING, Bound, Placed, Placement
from pybridge.solver.terms import Truth, Value, all_of, any_of, compare, iff, implies, negate

#: The second side is not translated if the first settles an `and` or an `or`.
_CONNECTIVES: dict[str, Callable[[Iterator[Truth]], Truth]] = {
    "and": all_of,
    "or": any_of,
    "->": lambda sides: implies(*sides),
    "<->": lambda sides: iff(*sides),
}


class Translation(Placement):
    """Raises `TimeoutError` once the deadline has passed."""

    def __init__(self, frame: Frame, deadline: float) -> None:
        super().__init__(frame.skeleton())
        self._frame, self._script, self._deadline = frame, frame.script, deadline

    def amount(self, term: s.Term, world: int = 0, bound: Bound = NOTHING) -> Amount:
        match term:
            case s.Value():
                return self._at(term.function, world, bound[term.statement])
            case s.Number():
                return term.value
            case s.Scalar():
                return self._frame.values[
                    term.name, self._frame.shape.layouts[world].family if term.varies else 0
                ]
            case s.Negative():
                return scale(-1, self.amount(term.operand, world, bound))
            case s.Indicator():
                return where(self.truth(term.event, world, bound), 1)
            case s.DefinedTerm():
                return self.amount(term.body, world, bound)
            case s.Binary() | s.Power():
                return self._once(self._arithmetic, term, world, bound)
            case s.Mass() | s.Size() | s.Aggregate() | s.Probability() | s.Expectation():
                return self._once(self._total, term, world, bound)
            case s.Elementary():
                return self._once(self._elementary, term, world, bound)
            case s.CorpusAverage():
                raise Declined("this search looks at one corpus")
            case _:
                assert_never(term)

    def truth(self, formula: s.Formula, world: int = 0, bound: Bound = NOTHING) -> Truth:
        match formula:
            case s.Comparison():
                left, right = (self._ratio(side, world, bound) for side in (formula.left, formula.right))
                return compare_ratios(self._script, left, formula.operator, right)
            case s.Member():
                return self._contains(formula.members, world, bound, bound[formula.statement])
            case s.Not():
                return negate(self.truth(formula.operand, world, bound))
            case s.Connective():
                return _CONNECTIVES[formula.operator](
                    self.truth(side, world, bound) for side in (formula.left, formula.right)
                )
            case s.Same():
                return bound[formula.left] == bound[formula.right]
            case s.DefinedFormula():
                return self.truth(formula.body, world, bound)
            case s.Quantified() | s.Surely():
                return self._once(self._everywhere, formula, world, bound)
            case _:
                assert_never(formula)

    def _ratio(self, term: s.Term, world: int, bound: Bound) -> tuple[Amount, Amount]:
        """A numerator and a denominator. One that is known is 1."""
        if isinstance(term, s.Binary) and term.operator == "/":
            below = self.amount(term.right, world, bound)
            if not isinstance(below, Known):
                return self.amount(term.left, world, bound), below
        if isinstance(term, s.Binary) and term.operator in "+-" and denominators(term):
            (a, b), (c, d) = (self._ratio(side, world, bound) for side in (term.left, term.right))
            ad, cb, bd = (multiply(self._script, *pair) for pair in ((a, d), (c, b), (b, d)))
            return add([ad, cb]) if term.operator == "+" else subtract(ad, cb), bd
        return self.amount(term, world, bound), 1

    def _contains(self, members: s.Set, world: int, bound: Bound, y: Placed) -> Truth:
        match members:
            case s.Everything():
                return True
            case s.SetName():
                return compare(0, "<", self._at(members, world, y))
            case s.Filter():
                if (inside := self._contains(members.domain, world, bound, y)) is False:
                    return False
                return all_of([inside, self.truth(members.body, world, {**bound, members.variable: y})])
            case s.SetOperation():
                left, right = (self._contains(x, world, bound, y) for x in (members.left, members.right))
                if members.operator == "union":
                    return any_of([left, right])
                return all_of([left, right if members.operator == "&" else negate(right)])
            case s.DefinedSet():
                return self._contains(members.body, world, bound, y)
            case _:
                assert_never(members)

    def _at(self, name: s.Function | s.SetName, world: int, y: Placed) -> Value:
        if name.varies is not s.Level.WORLD:
            return self._frame.values[name.name, y.block]
        assert y.part is not None
        return self._frame.values[name.name, self._frame.shape.layouts[world].pieces[y.part].slot]

    def _weight(self, world: int) -> Value:
        return self._frame.values[WEIGHT, self._frame.shape.layouts[world].family]

    def _arithmetic(self, term: s.Binary | s.Power, world: int, bound: Bound) -> Amount:
        if isinstance(term, s.Power):
            return power(self._script, self.amount(term.base, world, bound), term.exponent)
        left, right = self.amount(term.left, world, bound), self.amount(term.right, world, bound)
        match term.operator:
            case "+":
                return add([left, right])
            case "-":
                return subtract(left, right)
            case "*":
                return multiply(self._script, left, right)
            case "/":
                return divide(self._script, left, right)
            case "min" | "max":
                return extreme(self._script, term.operator, [(True, left), (True, right)])

    def _elementary(self, term: s.Elementary, world: int, bound: Bound) -> Amount:
        operand = self.amount(term.operand, world, bound)
        if isinstance(term, s.Raised):
            return raised(self._script, operand, self.amount(term.exponent, world, bound))
        return approximate(self._script, term.function, operand)

    def _total(
        self, term: s.Mass | s.Size | s.Aggregate | s.Probability | s.Expectation, world: int, bound: Bound
    ) -> Amount:
        match term:
            case s.Size():
                return add(
                    where(inside, n) for _, n, inside in self._members(term, term.members, world, bound)
                )
            case s.Mass():
                members = self._members(term, term.members, world, bound)
                return add(where(x, scale(n, self._at(term.function, world, y))) for y, n, x in members)
            case s.Aggregate():
                members = self._members(term, term.domain, world, bound)
                cases = [
                    (x, n, self.amount(term.body, world, {**bound, term.variable: y})) for y, n, x in members
                ]
                if term.operator == "sum":
                    return add(where(inside, scale(n, amount)) for inside, n, amount in cases)
                return extreme(self._script, term.operator, ((inside, amount) for inside, _, amount in cases))
            case s.Probability():
                draws = self._placings(bound)
                return self._mean(
                    (i, where(self.truth(term.event, i, at), chance)) for chance, i, at in draws
                )
            case s.Expectation():
                if term.term.level is not s.Level.WORLD:
                    return self.amount(term.term, world, bound)
                draws = self._placings(bound)
                return self._mean(
                    (i, scale(chance, self.amount(term.term, i, at))) for chance, i, at in draws
                )

    def _mean(self, shares: Iterable[tuple[int, Amount]]) -> Amount:
        """Each family's weight is a factor only once."""
        families = grouped((self._weight(world), share) for world, share in shares)
        return add(multiply(self._script, weight, add(each)) for weight, each in families.items())

    def _everywhere(self, formula: s.Quantified | s.Surely, world: int, bound: Bound) -> Truth:
        if isinstance(formula, s.Surely):
            optional = self._frame.shape.optional
            cases = (
                implies(not optional or compare(self._weight(i), ">", 0), self.truth(formula.event, i, at))
                for _, i, at in self._placings(bound)
            )
            return all_of(dict.fromkeys(cases))
        members = self._members(formula, formula.domain, world, bound)
        found = ((x, self.truth(formula.body, world, {**bound, formula.variable: y})) for y, _, x in members)
        if formula.quantifier == "forall":
            return all_of(implies(inside, holds) for inside, holds in found)
        return any_of(map(all_of, found))

    def _members(
        self, node: s.Node, members: s.Set, world: int, bound: Bound
    ) -> Iterator[tuple[Placed, int, Truth]]:
        """Statements that may be in the set, each with how many it stands for, and whether it is."""
        if time.monotonic() > self._deadline:
            raise TimeoutError
        for y, count in self._candidates(node, world, bound):
            if (inside := self._contains(members, world, bound, y)) is not False:
                yield y, count, inside
