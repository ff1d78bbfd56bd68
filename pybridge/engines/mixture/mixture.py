"""A mixture of kinds of prompt, as linear constraints.

Each variable is a sum over the prompts of one kind, weighted by their probabilities. So any number of prompts
of these kinds gives a solution, and a solution that uses only exact kinds gives one prompt for each.
"""

import math
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from pybridge.engines.mixture.kinds import Kind
from pybridge.engines.summaries import Assumed, Summary
from pybridge.language.syntax import Formula, Quantity
from pybridge.models.prompted.witness import Group, Label, Prompt
from pybridge.solver.smt import Solution
from pybridge.solver.solving import find
from pybridge.solver.terms import Script, Truth, Value, any_of, choose, compare, divide, minus, times, total
from pybridge.solver.translate import Translation, parameters


class Point(NamedTuple):
    err: Value
    err_iiv: Value
    signed_gap: Value


@dataclass(frozen=True)
class Question:
    """A claim at maxV = `valid` and minE = `errors`."""

    claim: Formula
    assumptions: Set[Assumed]
    valid: int
    errors: int

    def refutation(self, script: Script, point: Point) -> Truth:
        signed = point.signed_gap
        values: dict[Quantity, Value] = {
            Summary.ERROR: point.err,
            Summary.IIV_ERROR: point.err_iiv,
            Summary.GAP: script.named(choose(compare(signed, ">=", 0), signed, times(-1, signed))),
            Summary.MOST_VALID: self.valid,
            Summary.FEWEST_ERRORS: self.errors,
        }
        values.update(parameters(self.claim).items())
        return Translation(script, values).refutation(self.claim)


@dataclass(frozen=True)
class _Pool:
    """The accepted responses with one label, or the rejected ones, and their masses."""

    label: Label
    accepted: bool
    p: Value
    q: Value


class Component:
    """The prompts of one kind. With `alone` there is only one prompt in all, which then has minE errors."""

    def __init__(self, script: Script, question: Question, kind: Kind, alone: bool) -> None:
        self.script, self.question, self.kind = script, question, kind
        self.weight = self._mass()
        self.pools: list[_Pool] = []
        self.accepted_errors = self._count_accepted_errors(alone)
        self.accepted_share = self._share_of_errors(alone)
        if kind.accepts_valid:
            self._accept(Label.VALID, self.weight)
        if rejected := question.valid - kind.accepts_valid:
            room = times(Fraction(rejected, question.errors), self.weight)
            script.require(compare(self._pool(Label.VALID, False).q, "<=", room))
        if kind.most:
            self._accept(Label.ERROR, self.accepted_errors)
        self._pool(Label.ERROR, False)
        if kind.accepts_other:
            self._accept(Label.NEITHER, self.weight)
        if Assumed.PLAUSIBLE not in question.assumptions:
            self._pool(Label.NEITHER, False)
        script.require(
            compare(total(pool.p for pool in self.pools), "=", self.weight),
            compare(total(pool.q for pool in self.pools), "=", self.weight),
        )

    def _mass(self) -> Value:
        mass = self.script.real()
        self.script.require(compare(mass, ">=", 0))
        return mass

    def _exceeds(self, value: Value, bound: Value) -> None:
        strictly = any_of([compare(self.weight, "<=", 0), compare(value, ">", bound)])
        # The weak form follows, but without it the solver tries every set of kinds in turn.
        self.script.require(compare(value, ">=", bound), strictly)

    def _count_accepted_errors(self, alone: bool) -> Value:
        low, high = (times(bound, self.weight) for bound in (self.kind.fewest, self.kind.most))
        if low == high:
            return self.script.named(low)
        count = self.script.integer() if alone else self.script.real()
        self.script.require(compare(low, "<=", count), compare(count, "<=", high))
        return count

    def _share_of_errors(self, alone: bool) -> Value:
        largest = divide(self.accepted_errors, self.kind.errors or self.question.errors)
        if alone or self.kind.errors:
            return largest
        share = self._mass()
        self.script.require(compare(share, "<=", largest))
        self._exceeds(share, 0)
        return share

    def _pool(self, label: Label, accepted: bool) -> _Pool:
        in_data = label is Label.VALID or Assumed.VALID_DATA not in self.question.assumptions
        self.pools.append(_Pool(label, accepted, self._mass() if in_data else 0, self._mass()))
        return self.pools[-1]

    def _accept(self, label: Label, count: Value) -> None:
        self._exceeds(self._pool(label, True).q, divide(count, self.question.errors))

    def _mean(self, solution: Solution, value: Value) -> Fraction:
        return solution[value] / solution[self.weight]

    def nearby(self, solution: Solution) -> Iterator[Kind]:
        """Exact kinds of which this component, as solved, is a mixture."""
        kind, least = self.kind, self.question.errors
        if kind.errors:
            yield kind
            return
        accepted = self._mean(solution, self.accepted_errors)
        share = self._mean(solution, self.accepted_share)
        # Only the approximation of an irrational share can be 0.
        most = max(least, math.ceil(accepted / share)) if share > 0 else least
        for errors, count in product({least, most}, {math.floor(accepted), math.ceil(accepted)}):
            if kind.fewest <= count <= kind.most:
                yield replace(kind, fewest=count, most=count, errors=errors)

    def prompt(self, solution: Solution) -> Prompt:
        """For an exact kind, or one that is alone."""
        question, kind = self.question, self.kind
        accepted = int(self._mean(solution, self.accepted_errors))
        counts = {
            (Label.VALID, False): question.valid - kind.accepts_valid,
            (Label.ERROR, True): accepted,
            (Label.ERROR, False): (kind.errors or question.errors) - accepted,
        }
        groups = []
        for pool in self.pools:
            p, q = self._mean(solution, pool.p), self._mean(solution, pool.q)
            fewest = 1 if pool.accepted else max(1, math.ceil(q * question.errors))
            count = counts.get((pool.label, pool.accepted), fewest)
            if p or q or pool.label is not Label.NEITHER:
                groups.append(Group(count, pool.label, p / count, q / count))
        return Prompt(solution[self.weight], tuple(groups))


class Mixture:
    """Any mixture of these kinds, and the `point` that it reaches."""

    def __init__(self, question: Question, kinds: Iterable[Kind], alone: bool = False) -> None:
        self._script = script = Script()
        self.components = parts = [Component(script, question, kind, alone) for kind in kinds]
        script.require(compare(total(part.weight for part in parts), "=", 1))
        if alone:
            script.require(any_of(compare(part.weight, "=", 1) for part in parts))
        pools = [pool for part in parts for pool in part.pools]
        wrong = [pool.p for pool in pools if pool.accepted != (pool.label is Label.VALID)]
        sums = (
            total(pool.q for pool in pools if pool.label is Label.ERROR),
            divide(total([*wrong, *(part.accepted_share for part in parts)]), 2),
            total(minus(pool.q, pool.p) for pool in pools if pool.accepted),
        )
        # With an unknown in place of each sum, a product of quantities has few terms.
        self.point = Point(*(script.named(value) for value in sums))
        self._refuting = script.copy()
        self._refuting.require(question.refutation(self._refuting, self.point))

    def is_linear(self) -> bool:
        return self._refuting.is_linear()

    def refute(self, seconds: float) -> Solution:
        return find(self._refuting, seconds)

    def solve(self, seconds: float, condition: Truth) -> Solution:
        """With the condition in place of the claim."""
        script = self._script.copy()
        script.require(condition)
        return find(script, seconds)

    def used(self, solution: Solution) -> list[Component]:
        return [part for part in self.components if solution[part.weight] > 0]
