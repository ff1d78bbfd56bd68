"""Finding where a claim stops holding, at one size. This runs in the worker process.

Below, x is c or -c, whichever makes larger values safer. The best value is exact in one of two ways:
- the claim holds at it, and one witness, or a family of them, refutes it at every x just below;
- a witness refutes it there, and the claim holds at every x just above.
"""

import time
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from pybridge.engines.problem import Verdict
from pybridge.engines.summaries import Summary
from pybridge.language.analysis import conclusion, implication, premises, quantities
from pybridge.language.syntax import Formula
from pybridge.models.corpus.simplify import simplify
from pybridge.models.corpus.witness import Witness
from pybridge.models.sizes import Size
from pybridge.search.task import Task
from pybridge.sharpen.domain import simplest_between
from pybridge.sharpen.family import NEARNESS, guess_family
from pybridge.sharpen.germ import ETA
from pybridge.sharpen.limit import at, just_past
from pybridge.sharpen.result import Bound, Status

_MAX_ROUNDS = 60
_HALVINGS = 400
#: Before a value is tried as an unattained bound, it must be the simplest one left for this many rounds.
_STEADY_ROUNDS = 3


class _UndecidedError(Exception):
    pass


def find_bounds(task: Task, sizes: list[Size], seconds: float) -> Iterator[Bound]:
    """What is known of each size, whenever that grows."""
    from pybridge.sharpen.monotone import monotonicity

    deadline = time.monotonic() + seconds
    for index, size in enumerate(sizes):
        # A hard size must leave time for those after it.
        share = (deadline - time.monotonic()) / min(len(sizes) - index, 3)
        if share <= 0:
            return
        if not (found := monotonicity(task.claim.formula, size)):
            yield Bound(size, reason="the claim could not be shown to be monotone in c")
            continue
        search = _Search(task, Bound(size, sign=found.sign, domain=found.domain), time.monotonic() + share)
        try:
            yield from search.run()
        except _UndecidedError as error:
            yield replace(search.bound, reason=str(error))


class _Search:
    def __init__(self, task: Task, bound: Bound, deadline: float) -> None:
        self.task, self.bound, self.deadline = task, bound, deadline
        self.sign = bound.sign

    def task_at(self, x: Fraction) -> Task:
        return self.task_of(at(self.task.claim.formula, self.sign * x))

    def task_of(self, formula: Formula) -> Task:
        return replace(self.task, claim=self.task.claim.with_formula(formula))

    def refute(self, task: Task, most: float = float("inf")) -> Witness | None:
        answer = task.decide(self.bound.size, min(most, self.deadline - time.monotonic()))
        if answer.verdict is Verdict.UNKNOWN:
            raise _UndecidedError(answer.reason)
        if answer.witness and (objection := task.objection(answer.witness)):
            raise _UndecidedError(f"the solver's witness failed exact evaluation ({objection})")
        witness: Witness | None = answer.witness
        return witness

    def holds(self, x: Fraction) -> bool:
        witness = self.refute(self.task_at(x))
        if witness:
            self.bound = replace(self.bound, refuted_at=self.sign * x, witness=witness)
        else:
            self.bound = replace(self.bound, holds_at=self.sign * x)
        return not witness

    def run(self) -> Iterator[Bound]:
        domain, sign = self.bound.domain, self.sign
        start_holds = self.holds(sign * domain.start)
        if all(self.holds(sign * c) == start_holds for c in domain.towards(-sign if start_holds else sign)):
            yield self.without_boundary(start_holds)
            return
        steady: list[Fraction] = []
        for _ in range(_MAX_ROUNDS):
            yield self.bound
            if result := self.try_witness_edge():
                yield result
                return
            bad, good, _ = self.bracket()
            self.holds(simplest_between(bad + (good - bad) / 3, good - (good - bad) / 3))
            steady.append(simplest_between(*self.bracket()[:2]))
            if steady.count(steady[-1]) == _STEADY_ROUNDS and (result := self.try_unattained(steady[-1])):
                yield result
                return
        raise _UndecidedError("no fraction was confirmed as the best value, which may be irrational")

    def bracket(self) -> tuple[Fraction, Fraction, Witness]:
        bound = self.bound
        assert bound.refuted_at is not None and bound.holds_at is not None and bound.witness
        return self.sign * bound.refuted_at, self.sign * bound.holds_at, bound.witness

    def without_boundary(self, holds: bool) -> Bound:
        if not holds:
            return replace(self.bound, status=Status.NEVER_HOLDS)
        assert self.bound.holds_at is not None
        # A premise that mentions c may be met at some other value.
        claim = self.task.claim.formula
        fixed = [premise for premise in premises(claim) if Summary.UNKNOWN not in quantities(premise)]
        task = self.task_of(at(implication(fixed, conclusion(claim)), self.bound.holds_at))
        vacuous = task.is_vacuous(self.bound.size, self.deadline - time.monotonic())
        return replace(self.bound, status=Status.VACUOUS if vacuous else Status.NEVER_FAILS)

    def try_witness_edge(self) -> Bound | None:
        """Go as far as the witness in hand reaches, and see whether any other reaches farther."""
        bad, good, witness = self.bracket()

        def fails(x: Fraction) -> bool:
            return not self.task_at(x).objection(witness)

        low, high = bad, good
        for halving in range(_HALVINGS):
            if halving % 8 == 0:
                edge = simplest_between(low, high)
                if fails(edge - ETA) and not fails(edge + ETA):
                    break
            middle = (low + high) / 2
            low, high = (middle, high) if fails(middle) else (low, middle)
        else:
            return None
        if fails(edge):
            self.bound = replace(self.bound, refuted_at=self.sign * edge)
            return self.exact(edge, edge, witness) if self.holds_above(edge, good) else None
        return self.exact(edge, edge - ETA, witness) if edge == good or self.holds(edge) else None

    def holds_above(self, edge: Fraction, good: Fraction) -> bool:
        claims = list(just_past(self.task.claim.formula, self.sign * edge, self.sign * good))
        turn, reason = 0.5, "nothing can be said of all the values past the last one refuted"
        while claims and time.monotonic() < self.deadline:
            for claim in claims:
                try:
                    witness = self.refute(self.task_of(claim), turn)
                except _UndecidedError as error:
                    reason = str(error)
                    continue
                if witness and Summary.DELTA not in quantities(self.task.claim.formula):
                    witness = replace(
                        witness, params={k: x for k, x in witness.params.items() if k != "delta"}
                    )
                self.bound = replace(self.bound, witness=witness or self.bound.witness)
                return not witness
            turn *= 4
        raise _UndecidedError(reason)

    def try_unattained(self, x: Fraction) -> Bound | None:
        bad, good, _ = self.bracket()
        if not (x == good or (x > bad and self.holds(x))) or self.holds(x - NEARNESS):
            return None
        if self.task_at(x - ETA).objection(guess_family(self.bracket()[2])):
            raise _UndecidedError(
                "witnesses come very near the value that holds, but no family was confirmed"
            )
        past = self.step_below(x)
        witness = self.refute(self.task_at(past))
        assert witness, "a monotone claim that fails just below x fails further below"
        return self.exact(x, past, witness)

    def step_below(self, x: Fraction) -> Fraction:
        """A value within about a hundredth of x."""
        step = Fraction(1, 100)
        while (x and step > abs(x) / 10) or self.sign * (x - step) not in self.bound.domain:
            step /= 10
        return simplest_between(x - step, x - step / 10)

    def exact(self, best: Fraction, reach: Fraction, witness: Witness) -> Bound:
        """The witness refutes the claim up to `reach`, and is kept so as it is simplified."""
        task = self.task_at(reach)
        witness = simplify(witness, lambda candidate: task.objection(candidate) is None)
        holds = reach != best
        return replace(
            self.bound,
            status=Status.EXACT,
            best=self.sign * best,
            holds_at=self.sign * best if holds else self.bound.holds_at,
            refuted_at=self.sign * (self.step_below(best) if holds else best),
            witness=witness,
        )
