"""A glance for a counterexample. Most false claims fail at the smallest sizes, and need no prover."""

import contextlib
from collections.abc import Iterator, Mapping

from pybridge.models.sizes import SizeOption
from pybridge.search.sizes import Sweep, sweep_of
from pybridge.search.sweep import run_sweep
from pybridge.search.task import Task
from pybridge.solver import worker

_SECONDS = 0.08
_HARD_SECONDS = 2.0


def glance(task: Task, sizes: Mapping[str, SizeOption], seconds: float) -> tuple[bool, float]:
    """Whether a counterexample turned up at once, and how long that took."""
    found = False
    with worker.borrow() as process, contextlib.suppress(worker.StoppedError):
        sweep = sweep_of(task.claim, sizes)
        (found,) = process.run(_look, task, sweep, seconds=min(seconds, _HARD_SECONDS), aim=_SECONDS)
    return found, process.seconds


def _look(task: Task, sweep: Sweep, seconds: float) -> Iterator[bool]:
    steps = run_sweep(task, sweep, True, seconds)
    yield any(step.answer.witness is not None for step in steps)
