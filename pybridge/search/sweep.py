"""Going through the sizes, smallest first, and what that has shown so far."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from pybridge.engines.problem import Answer, Verdict
from pybridge.models.sizes import Size
from pybridge.search.sizes import Sweep
from pybridge.search.task import Task

#: Seconds for the first try at a size.
_FIRST_SECONDS = 0.2
_GROWTH = 6
#: Seconds for the open sizes that come before a counterexample: for each, and for all.
_BELOW_SECONDS, _ALL_BELOW_SECONDS = 1.0, 3.0
#: After so many sizes of a search by guesses, those that are this large take turns with the next ones.
_SMALL_FIRST, _LARGE = 30, 1000
_BRIEF_SIZES = 12


@dataclass(frozen=True)
class Step:
    """Any witness has been evaluated exactly. `HOLDS` may still be vacuous, unless `premise_met`."""

    size: Size
    answer: Answer[Any]
    premise_met: bool = False


def run_sweep(task: Task, sweep: Sweep, premise_met: bool, seconds: float) -> Iterator[Step]:
    """Each size gets a short turn first, so that a hard one does not hide a counterexample after it."""
    deadline = time.monotonic() + seconds
    waiting, turn, guessed = deque(sweep.sizes), _FIRST_SECONDS, 0
    while waiting:
        slow: list[Size] = []
        hopeful: list[Size] = []
        while waiting:
            size, start = waiting.popleft(), time.monotonic()
            if start >= deadline:
                return
            last = not (waiting or slow)
            allowed = min(deadline - start, seconds if last else turn)
            answer = _checked(task, task.decide(size, allowed))
            if answer.witness is not None:
                yield Step(size, answer)
                yield Step(size, Answer(Verdict.REFUTED, task.polish(answer.witness)))
                # Only the smaller sizes still matter, and they get one more turn.
                skipped = sorted(x for x in waiting if answer.open_ended and _is_just_below(x, size))
                yield from _look_below(task, skipped, deadline, _FIRST_SECONDS)
                yield from _look_below(task, hopeful, deadline, _BELOW_SECONDS)
                return
            guessed += answer.open_ended
            if answer.open_ended and guessed == _SMALL_FIRST:
                waiting = _with_large_early(waiting, sweep.called_for)
            if answer.verdict is Verdict.HOLDS and not premise_met:
                vacuous = task.is_vacuous(size, min(allowed, deadline - time.monotonic()))
                premise_met = vacuous is False
                answer = Answer(Verdict.VACUOUS) if vacuous else answer
            yield Step(size, answer, premise_met)
            undecided = answer.verdict is Verdict.UNKNOWN or (
                answer.verdict is Verdict.HOLDS and not premise_met
            )
            if undecided and not last and turn < seconds:
                slow.append(size)
                hopeful += [size] * (not answer.open_ended)
            # A verdict that nobody asked for is not worth many guesses.
            if task.hint and len(slow) - len(hopeful) >= _BRIEF_SIZES:
                return
        waiting, turn = deque(slow), turn * _GROWTH


def _with_large_early(every: Sequence[Size], called_for: frozenset[Size]) -> deque[Size]:
    """But first those that the claim's conditions call for."""
    sizes = [size for size in every if size not in called_for]
    large = sorted((size for size in sizes if max(size) >= _LARGE), key=lambda size: sum(size) - max(size))
    pairs = zip_longest(large, (size for size in sizes if max(size) < _LARGE))
    return deque([*filter(called_for.__contains__, every), *(x for pair in pairs for x in pair if x)])


def _is_just_below(size: Size, other: Size) -> bool:
    return size < other and sum(a != b for a, b in zip(size, other, strict=True)) == 1


def _look_below(task: Task, sizes: list[Size], deadline: float, seconds: float) -> Iterator[Step]:
    deadline = min(deadline, time.monotonic() + _ALL_BELOW_SECONDS)
    for size in sizes:
        allowed = min(deadline - time.monotonic(), seconds)
        if allowed < _FIRST_SECONDS:
            return
        answer = _checked(task, task.decide(size, allowed))
        if answer.witness is not None:
            yield Step(size, Answer(Verdict.REFUTED, task.polish(answer.witness)))
            return
        yield Step(size, answer)


def _checked(task: Task, answer: Answer[Any]) -> Answer[Any]:
    if answer.witness is not None and (objection := task.objection(answer.witness)):
        return Answer(Verdict.UNKNOWN, reason=f"the solver's witness failed exact evaluation ({objection})")
    return answer


@dataclass
class Findings:
    """The latest answer at each size. `stopped` says why the sweep ended early, if it did."""

    sweep: Sweep
    answers: dict[Size, Answer[Any]] = field(default_factory=dict)
    premise_met: bool = False
    stopped: str = ""
    proved: bool = False
    """Lean has checked that there is no counterexample, whether or not anything meets the premise."""

    def record(self, step: Step) -> None:
        self.answers[step.size] = step.answer
        self.premise_met |= step.premise_met

    def having(self, *verdicts: Verdict) -> list[Size]:
        return [
            size
            for size in self.sweep.sizes
            if size in self.answers and self.answers[size].verdict in verdicts
        ]

    @property
    def refuted_at(self) -> Size | None:
        return next(iter(self.having(Verdict.REFUTED)), None)

    @property
    def witness(self) -> Any:
        size = self.refuted_at
        return None if size is None else self.answers[size].witness

    @property
    def settled(self) -> list[Size]:
        """The sizes that have no counterexample."""
        return self.having(Verdict.HOLDS, Verdict.VACUOUS)

    @property
    def unsettled(self) -> list[Size]:
        """The sizes left open: in a refutation, only those before the counterexample."""
        sizes, settled, refuted = self.sweep.sizes, set(self.settled), self.refuted_at
        before = sizes if refuted is None else sizes[: sizes.index(refuted)]
        return [size for size in before if size not in settled]

    @property
    def verdict(self) -> Verdict:
        if self.refuted_at is not None:
            return Verdict.REFUTED
        if self.reason:
            return Verdict.UNKNOWN
        return Verdict.HOLDS if self.having(Verdict.HOLDS) else Verdict.VACUOUS

    @property
    def reason(self) -> str:
        """Why the verdict is `unknown`; empty for any other."""
        if self.refuted_at is not None:
            return ""
        unsettled = self.unsettled
        if any(size not in self.answers for size in unsettled):
            return self.stopped or "out of time"
        if unsettled:
            return (
                self.stopped or self.answers[unsettled[0]].reason or "the search is incomplete for this claim"
            )
        if not (self.premise_met or self.proved) and self.having(Verdict.HOLDS):
            return "there is no counterexample, but nothing was found that meets the premise"
        return ""
