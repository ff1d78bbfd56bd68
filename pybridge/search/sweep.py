"""Going through the sizes, smallest first, and what that has shown so far."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile, zip_longest
from operator import ne
from typing import Any

from pybridge.engines.problem import Answer, Verdict
from pybridge.models.sizes import Size
from pybridge.search.sizes import Sweep
from pybridge.search.task import Task

#: Seconds for the first try at a size.
_FIRST_SECONDS = 0.2
_GROWTH = 6
#: Seconds for all the sizes just below a counterexample's.
_BELOW_SECONDS = 3.0
#: Once so many sizes are left open, those that are this large get a glance at so many shapes, and then take
#: turns with the next ones.
_SMALL_FIRST, _LARGE, _FEW_SHAPES = 10, 1000, 2

#: A size, its answer, and whether anything has met the premise yet. Until then, `HOLDS` may be vacuous.
SizeAnswer = tuple[Size, Answer, bool]


def run_sweep(task: Task, sweep: Sweep, premise_met: bool, seconds: float) -> Iterator[SizeAnswer]:
    """Each size gets a short turn first, so that a hard one does not hide a counterexample after it."""
    deadline = time.monotonic() + seconds
    waiting, turn = deque((size, task) for size in sweep.sizes), _FIRST_SECONDS
    while waiting:
        slow: list[tuple[Size, Task]] = []
        while waiting and (left := deadline - time.monotonic()) > 0:
            size, looker = waiting.popleft()
            is_last = not (waiting or slow)
            allowed = left if is_last else min(left, turn)
            if (answer := looker.decide(size, allowed)).witness is not None:
                yield from _refutation(task, size, answer)
                yield from _look_below(task, size, {x for x, _ in waiting}, deadline)
                return
            if answer.verdict is Verdict.HOLDS and not premise_met:
                case = looker.instance(size, min(allowed, deadline - time.monotonic()))
                premise_met = case.witness is not None
                answer = Answer(Verdict.VACUOUS) if case.verdict is Verdict.HOLDS else answer
            yield size, answer, premise_met
            is_open = answer.verdict is Verdict.UNKNOWN or (
                answer.verdict is Verdict.HOLDS and not premise_met
            )
            if is_open and not (is_last or looker.glance) and turn < left:
                slow.append((size, task))
                if len(slow) == _SMALL_FIRST and turn == _FIRST_SECONDS:
                    waiting = _with_large_early(task, [x for x, _ in waiting], sweep.called_for)
        waiting, turn = deque(slow), turn * _GROWTH


def _refutation(task: Task, size: Size, answer: Answer) -> Iterator[SizeAnswer]:
    """The witness is sent at once, in case there is no time to polish it."""
    yield size, Answer(Verdict.REFUTED, answer.witness), True
    yield size, Answer(Verdict.REFUTED, task.polish(answer.witness)), True


def _with_large_early(
    task: Task, every: Sequence[Size], called_for: frozenset[Size]
) -> deque[tuple[Size, Task]]:
    """But first those that the claim's conditions call for."""
    first, glance = [(size, task) for size in every if size in called_for], replace(task, glance=_FEW_SHAPES)
    sizes = [size for size in every if size not in called_for]
    large = [size for size in sizes if max(size) >= _LARGE]
    pairs = zip_longest(sorted(large, key=lambda x: sum(x) - max(x)), (x for x in sizes if max(x) < _LARGE))
    return deque([*first, *((x, glance) for x in large), *((x, task) for pair in pairs for x in pair if x)])


def _look_below(task: Task, refuted: Size, waiting: set[Size], deadline: float) -> Iterator[SizeAnswer]:
    """For a counterexample that is smaller along one axis."""
    sizes = sorted(x for x in waiting if x < refuted and sum(map(ne, x, refuted)) == 1)
    deadline = min(deadline, time.monotonic() + _BELOW_SECONDS)
    for size in takewhile(lambda _: deadline - time.monotonic() > _FIRST_SECONDS, sizes):
        if (answer := task.decide(size, _FIRST_SECONDS)).witness is not None:
            yield from _refutation(task, size, answer)
            return
        yield size, answer, False


@dataclass(frozen=True)
class Findings:
    """The latest answer at each size. `stopped` says why the sweep ended early, if it did."""

    sweep: Sweep
    answers: dict[Size, Answer] = field(default_factory=dict)
    premise_met: bool = False
    stopped: str = ""
    proved: bool = False
    """A proof shows that there is no counterexample, whether or not anything meets the premise."""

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
        if unsettled := self.unsettled:
            is_whole = all(size in self.answers for size in unsettled)
            reason = self.answers[unsettled[0]].reason if is_whole else "out of time"
            return self.stopped or reason or "the search is incomplete for this claim"
        if not (self.premise_met or self.proved) and self.having(Verdict.HOLDS):
            return "there is no counterexample, but nothing was found that meets the premise"
        return ""
