"""Finding where a claim stops holding, at one size. This runs in the worker process.

Below, x is c or -c, whichever makes larger values safer. The best value is exact in one of two ways:
- the claim holds at it, and one witness, or a family of them, refutes it at every x just below;
- a witness refutes it there, and the claim holds at every x just above.

A value at which the search gives up is presumed safe. That only steers: the result is then a `candidate`.
"""

import time
from collections.abc import Generator, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any

from pybridge.engines.problem import Verdict
from pybridge.language.signature import UNKNOWN
from pybridge.models.claim import Claim
from pybridge.search.task import Task
from pybridge.sharpen.domain import simplest_between
from pybridge.sharpen.family import NEARNESS, guess_family
from pybridge.sharpen.germ import ETA
from pybridge.sharpen.limit import at, in_the_limit, just_past, without_conditions_on_c
from pybridge.sharpen.result import Bound, Status

_MAX_ROUNDS = 60
_HALVINGS = 400
#: Before a value is tried as a limit, it must be the simplest one left for this many rounds.
_STEADY_ROUNDS = 3


class _UndecidedError(Exception):
    pass


def find_bounds(claim: Claim, known: list[Bound], turn: float, seconds: float) -> Iterator[Bound]:
    """What is known of each size, whenever that grows. One value of c gets at most a `turn` of seconds."""
    from pybridge.sharpen.monotone import monotone_parts

    deadline = time.monotonic() + seconds
    for index, before in enumerate(known):
        # A hard size must leave time for those after it.
        end = time.monotonic() + (deadline - time.monotonic()) / min(len(known) - index, 3)
        if time.monotonic() >= deadline:
            return
        size, found = before.size, list[Bound]()
        if holding := before.safe_side(claim):
            verdict = Task(holding).decide(size, end - time.monotonic()).verdict
            if verdict is not Verdict.REFUTED:
                yield before if verdict is Verdict.UNKNOWN else before.settled()
                continue
        for part in monotone_parts(claim.where_defined, size):
            search = _Search(claim, Bound(size, sign=part.sign, domain=part.domain), turn, end)
            try:
                found.append((yield from search.run()))
            except _UndecidedError as error:
                found.append(replace(search.bound, reason=search.doubt or str(error)))
            found[-1] = replace(found[-1], gave_up=bool(search.doubt))
            if found[-1].candidate is not None:
                break
        nothing = Bound(size, reason="the claim could not be shown to be monotone in c")
        yield min(found, key=lambda x: (x.candidate is None, x.status is not Status.UNKNOWN), default=nothing)


class _Search:
    def __init__(self, claim: Claim, bound: Bound, turn: float, deadline: float) -> None:
        self.claim, self.bound, self.sign, self.turn, self.deadline = claim, bound, bound.sign, turn, deadline
        #: The largest x that is refuted, and the smallest at which no counterexample was found.
        self.bad = self.good = Fraction(0)
        #: Why the search gave up on a value, if it has.
        self.doubt = ""

    def ask(self, claim: Claim, most: float | None = None) -> tuple[Verdict, Any]:
        if (left := self.deadline - time.monotonic()) <= 0:
            raise _UndecidedError("out of time")
        answer = Task(claim).decide(self.bound.size, min(most or self.turn, self.turn, left))
        if answer.witness and (objection := Task(claim).objection(answer.witness)):
            raise _UndecidedError(f"the solver's witness failed exact evaluation ({objection})")
        if answer.verdict is Verdict.UNKNOWN:
            self.doubt, self.bound = answer.reason, replace(self.bound, undefined=answer.undefined)
        return answer.verdict, answer.witness

    def holds(self, x: Fraction) -> bool:
        verdict, witness = self.ask(at(self.claim, self.sign * x))
        if witness:
            self.bad, self.bound = x, replace(self.bound, refuted_at=self.sign * x, witness=witness)
            return False
        if verdict is not Verdict.UNKNOWN:
            self.bound = replace(self.bound, holds_at=self.sign * x)
        self.good = x
        return True

    def refutes(self, witness: Any, x: Fraction) -> bool:
        with_c = replace(witness, params={**witness.params, UNKNOWN.name: self.sign * x})
        try:
            return self.claim.model.objection(with_c, self.claim) is None
        except TypeError:
            # An infinitesimal cannot be combined with a logarithm, so nothing is shown.
            if self.claim.has_logarithms:
                return False
            raise

    def run(self) -> Generator[Bound, None, Bound]:
        domain, sign = self.bound.domain, self.sign
        start_holds = self.holds(sign * domain.start)
        if all(self.holds(sign * c) == start_holds for c in domain.towards(-sign if start_holds else sign)):
            return self.without_boundary(start_holds)
        steady: list[Fraction] = []
        for _ in range(_MAX_ROUNDS):
            yield self.bound
            if result := self.try_witness_edge():
                return result
            third = (self.good - self.bad) / 3
            self.holds(simplest_between(self.bad + third, self.good - third))
            steady.append(simplest_between(self.bad, self.good))
            if steady.count(steady[-1]) == _STEADY_ROUNDS and (result := self.try_limit(steady[-1])):
                return result
        raise _UndecidedError("no fraction was confirmed as the best value, which may be irrational")

    def without_boundary(self, holds: bool) -> Bound:
        if not holds:
            return replace(self.bound, status=Status.NEVER_HOLDS)
        if self.bound.holds_at != self.sign * self.good:
            raise _UndecidedError
        task = Task(at(without_conditions_on_c(self.claim), self.sign * self.good))
        vacuous = task.is_vacuous(self.bound.size, self.deadline - time.monotonic())
        return replace(self.bound, status=Status.VACUOUS if vacuous else Status.NEVER_FAILS)

    def try_witness_edge(self) -> Bound | None:
        """Go as far as the witness in hand reaches, and see whether any other reaches farther."""
        low, high, witness = self.bad, self.good, self.bound.witness
        if self.refutes(witness, high):
            raise _UndecidedError
        for halving in range(_HALVINGS):
            if halving % 8 == 0:
                edge = simplest_between(low, high)
                if self.refutes(witness, edge - ETA) and not self.refutes(witness, edge + ETA):
                    break
            middle = (low + high) / 2
            low, high = (middle, high) if self.refutes(witness, middle) else (low, middle)
        else:
            return None
        if self.refutes(witness, edge):
            self.bad, self.bound = edge, replace(self.bound, refuted_at=self.sign * edge)
            verdict = self.above(edge)
            found = None if verdict is Verdict.REFUTED else self.found(edge, edge, witness)
            return found if found is None or verdict is Verdict.UNKNOWN else found.settled()
        return self.found(edge, edge - ETA, witness) if edge == self.good or self.holds(edge) else None

    def above(self, edge: Fraction) -> Verdict:
        """The verdict on all the values between the edge and the good one."""
        claims = list(just_past(self.claim, self.sign * edge, self.sign * self.good))
        for most, claim in product((self.turn / 16, self.turn / 4, self.turn), claims):
            verdict, witness = self.ask(claim, most)
            if witness:
                used = {name.name for name in self.claim.names}
                params = {name: x for name, x in witness.params.items() if name in used}
                self.bound = replace(self.bound, witness=replace(witness, params=params))
            if verdict is not Verdict.UNKNOWN:
                return verdict
        return Verdict.UNKNOWN

    def try_limit(self, x: Fraction) -> Bound | None:
        if not (x == self.good or (x > self.bad and self.holds(x))):
            return None
        # The solver's witnesses may fall short of a value that some witness does reach.
        limit = in_the_limit(self.claim, self.sign * x, self.sign * self.bad)
        if limit and (witness := self.ask(limit, self.turn / 4)[1]) and self.refutes(witness, x - ETA):
            return self.found(x, x - ETA, witness)
        if self.holds(x - NEARNESS):
            return None
        if not self.refutes(guess_family(self.bound.witness), x - ETA):
            raise _UndecidedError(
                "witnesses come very near a value that may hold, but no family was confirmed"
            )
        past = self.step_below(x)
        return self.found(x, past, self.ask(at(self.claim, self.sign * past))[1] or self.bound.witness)

    def step_below(self, x: Fraction) -> Fraction:
        """A value within about a hundredth of x."""
        step = Fraction(1, 100)
        while (x and step > abs(x) / 10) or self.sign * (x - step) not in self.bound.domain:
            step /= 10
        return simplest_between(x - step, x - step / 10)

    def found(self, edge: Fraction, reach: Fraction, witness: Any) -> Bound:
        """Every value below the edge is refuted. The witness does so up to `reach`, also once simplified."""
        witness = self.claim.model.simplify(witness, lambda candidate: self.refutes(candidate, reach))
        shown = self.sign * (edge if reach == edge else self.step_below(edge))
        bound = replace(self.bound, candidate=self.sign * edge, refuted_at=shown, witness=witness)
        reason = self.doubt or "nothing can be said of all the values past the last one refuted"
        return bound.settled() if bound.holds_at == bound.candidate else replace(bound, reason=reason)
