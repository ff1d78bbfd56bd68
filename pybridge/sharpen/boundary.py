"""Climbing to the value of `c` at which a claim stops failing, at one size. This runs in the worker process.

Below, x is c or -c, whichever makes larger values safer. A counterexample has a shape. Bisection finds the
*edge* of that shape: the supremum of the values that its witnesses refute. The search is then asked for any
counterexample beyond the edge, and the climb goes on in the shape of that one. If there is none to be found,
the edge is a candidate, which a proof or a listing must confirm.

It cannot find an irrational edge.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from pybridge.engines.problem import Verdict
from pybridge.language.signature import UNKNOWN
from pybridge.models.claim import Claim
from pybridge.search.task import Task
from pybridge.sharpen.family import NEARNESS, guess_family
from pybridge.sharpen.germ import ETA
from pybridge.sharpen.limit import at, mentions_c, without_conditions_on_c
from pybridge.sharpen.result import Bound, Status
from pybridge.solver.bisection import simple_middle, simplest_between

_HALVINGS, _SURPRISE, _JUMPS = 100, Fraction(1, 4), 2
_ROUGH_HALVINGS, _FEW_SHAPES, _MARGIN = 8, 12, Fraction(1, 10**18)
#: For one question about one shape.
_SHAPE_SECONDS = 1.0


def find_bounds(
    task: Task, known: list[Bound], turn: float, expected: Sequence[Fraction], seconds: float
) -> Iterator[Bound]:
    """What is known of each size, whenever that grows.

    A search beyond an edge gets a `turn` of seconds. The `expected` values of c are tried before bisection.
    """
    from pybridge.sharpen.monotone import monotone_parts  # Only the worker loads z3.

    deadline = time.monotonic() + seconds
    for index, before in enumerate(known):
        # A hard size must leave time for those after it.
        end = time.monotonic() + (deadline - time.monotonic()) / min(len(known) - index, 3)
        found = []
        for start in [before] if before.witness else monotone_parts(task.claim.where_defined, before.size):
            climb = _Climb(task, start, turn, end, expected)
            with suppress(TimeoutError):
                yield from climb.run()
            found.append(climb.bound)
            if climb.bound.candidate is not None:
                break
        nothing = Bound(before.size, reason="the claim could not be shown to be monotone in c", is_final=True)
        yield min(found, key=lambda x: (x.candidate is None, x.status is not Status.UNKNOWN), default=nothing)


def _edge(refuted: Callable[[Any], bool], low: Fraction, high: Fraction, step: Any) -> Fraction | None:
    """A simple fraction such that a `step` below it is refuted, and a step above it is not."""
    for halving in range(_HALVINGS):
        edge = simplest_between(low, high)
        # A narrow interval seldom has so simple a fraction by chance.
        is_likely = not halving or (halving % 2 and (high - low) * edge.denominator**2 < _SURPRISE)
        if is_likely and not refuted(edge + step) and refuted(edge - step):
            return edge
        middle = simple_middle(low, high)
        low, high = (middle, high) if refuted(middle) else (low, middle)
    return None


class _Climb:
    """Its methods raise `TimeoutError` at the deadline."""

    def __init__(
        self, task: Task, bound: Bound, turn: float, deadline: float, expected: Sequence[Fraction]
    ) -> None:
        claim, self.glance, self.expected = task.claim, task.glance, sorted(bound.sign * c for c in expected)
        self.claim, self.bound, self.sign, self.turn, self.deadline = claim, bound, bound.sign, turn, deadline
        values = (*bound.domain.towards(-self.sign), bound.domain.start, *bound.domain.towards(self.sign))
        #: Values of x across the domain, in increasing order.
        self.ladder = sorted(self.sign * c for c in values)
        moved = (x for x in claim.assumptions if x.formula and mentions_c(x.formula))
        #: Without the assumptions that a witness meets at every c, if at any.
        self.about_c = replace(claim.where_defined, assumptions=tuple(moved))
        self.shape: Any = None
        #: The least x at which that shape has had no witness.
        self.beyond: Fraction | float = math.inf
        #: The witness that reaches farthest, and an x that it refutes.
        self.witness, self.low = bound.witness, self.sign * Fraction(bound.refuted_at or 0)

    def seconds(self, most: float) -> float:
        if (left := self.deadline - time.monotonic()) <= 0:
            raise TimeoutError
        return min(left, most)

    def run(self) -> Iterator[Bound]:
        if not self.witness:
            self.low = self.ladder[0]
            self.bound = replace(self.bound, to_show=at(self.claim, self.sign * self.low))
            if any(self.glimpses(x - _MARGIN) for x in reversed(self.expected) if x > self.low):
                self.bound = self.ascended()
                yield self.bound
        while self.bound.to_show:
            task = Task(self.bound.to_show, glance=self.glance)
            answer = task.decide(self.bound.size, self.seconds(self.turn))
            if answer.witness is None:
                self.bound = replace(self.bound, reason=answer.reason, undefined=answer.undefined)
                self.bound = self.bound.settled() if answer.verdict is Verdict.HOLDS else self.bound
                break
            self.shape, self.witness, self.beyond = answer.shape, answer.witness, math.inf
            # The exact edge of a shape is costly, and of no use if another shape goes well beyond it.
            while (high := self.bracketed(_ROUGH_HALVINGS)) is not None and self.glimpses(high):
                pass
            self.bound = self.ascended()
            while self.bound.is_final and self.glimpses(self.low + _MARGIN):
                self.bound = self.ascended()
            yield self.bound
        # Like the safe side, vacuity waits until the obligations are shown.
        if not (
            self.witness or self.glance or (self.bound.status is Status.UNKNOWN and self.claim.obligations)
        ):
            unconditional = Task(without_conditions_on_c(self.claim.where_defined))
            if unconditional.instance(self.bound.size, self.seconds(self.turn)).verdict is Verdict.HOLDS:
                self.bound = replace(self.bound, status=Status.VACUOUS)

    def glimpses(self, x: Fraction) -> bool:
        """Whether one of the first few shapes refutes x. That shape is then the one in hand."""
        task = Task(at(self.claim, self.sign * x), glance=self.glance or _FEW_SHAPES)
        if (answer := task.decide(self.bound.size, self.seconds(self.turn))).witness:
            self.shape, self.witness, self.low, self.beyond = answer.shape, answer.witness, x, math.inf
        return bool(answer.witness)

    def bracketed(self, halvings: int) -> Fraction | None:
        """A value that the shape in hand does not refute, if there is one on the ladder."""
        high = next((x for x in self.ladder if x > self.low and not self.is_refuted(x)), None)
        for _ in range(halvings):
            if high is not None and not self.is_refuted(middle := simple_middle(self.low, high)):
                high = middle
        return high

    def refutes(self, witness: Any, x: Any, claim: Claim | None = None) -> bool:
        with_c = replace(witness, numbers={**witness.numbers, UNKNOWN.name: self.sign * x})
        try:
            return self.claim.model.objection(with_c, claim or self.claim) is None
        except TypeError:
            # An infinitesimal cannot be combined with a logarithm, so nothing is shown.
            if self.claim.has_logarithms:
                return False
            raise

    def is_refuted(self, x: Fraction) -> bool:
        """By the witness in hand, or by another of its shape, which then takes its place."""
        if not self.refutes(self.witness, x):
            task = Task(at(self.claim, self.sign * x))
            if not (
                better := self.shape
                and x < self.beyond
                and task.witness_like(self.shape, self.bound.size, self.seconds(_SHAPE_SECONDS))
            ):
                self.beyond = min(self.beyond, x)
                return False
            self.witness = better
        self.low = max(self.low, x)
        return True

    def ascended(self) -> Bound:
        """As far as the shape in hand goes."""
        bare = Bound(self.bound.size, sign=self.sign, domain=self.bound.domain)
        if (high := self.bracketed(0)) is None:
            return replace(
                bare, status=Status.NEVER_HOLDS, witness=self.witness, refuted_at=self.sign * self.low
            )
        edge = self.edge(high)
        if edge is not None and self.is_refuted(edge):
            return self.reaching(bare, edge, edge)
        if edge is not None and self.refutes(self.witness, edge - ETA):
            return self.reaching(bare, edge, edge - ETA)
        if edge is not None and self.refutes(guess_family(self.witness), edge - ETA):
            return self.reaching(bare, edge, self.step_below(edge))
        reason = "no fraction was confirmed as the best value, which may be irrational"
        shown = self.step_below(self.low)
        return replace(bare, reason=reason, is_final=True, witness=self.witness, refuted_at=self.sign * shown)

    def edge(self, high: Fraction) -> Fraction | None:
        """That of the shape in hand, which does not refute `high`."""
        for x in self.expected:
            if self.low <= x <= high and self.is_refuted(x - NEARNESS) and not self.is_refuted(x + NEARNESS):
                return x
        # Evaluation is cheaper than the solver, and a witness often reaches the edge of its shape.
        for _ in range(_JUMPS):
            edge = _edge(partial(self.refutes, self.witness, claim=self.about_c), self.low, high, ETA)
            if edge is None or not self.is_refuted(edge + (high - edge) / 10**9):
                break
        is_beyond = edge is None or self.is_refuted(edge + NEARNESS)
        return _edge(self.is_refuted, self.low, high, NEARNESS) if is_beyond else edge

    def step_below(self, x: Fraction) -> Fraction:
        """A value within about a hundredth of x."""
        step = Fraction(1, 100)
        while step > NEARNESS and (
            (x and step > abs(x) / 10) or self.sign * (x - step) not in self.bound.domain
        ):
            step /= 10
        return simplest_between(x - step, x - step / 10)

    def reaching(self, bare: Bound, edge: Fraction, reach: Fraction) -> Bound:
        """Every value below the edge is refuted. The witness that is shown does so up to `reach`."""
        witness = self.claim.model.simplify(self.witness, lambda other: self.refutes(other, reach))
        shown = self.sign * (edge if reach == edge else self.step_below(edge))
        bound = replace(bare, candidate=self.sign * edge, refuted_at=shown, witness=witness)
        return replace(bound, to_show=bound.safe_side(self.claim, self.sign * edge))
