"""A whole run of `check`: read every claim, then settle those that have changed, on every core."""

import contextvars
import json
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from graphlib import TopologicalSorter
from multiprocessing.pool import ThreadPool
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from pybridge.check.memory import Memory
from pybridge.check.result import CheckResult, Outcome
from pybridge.claims_file import read_claims_file
from pybridge.digits import any_length
from pybridge.errors import BadInput, InnovationError
from pybridge.lean.checkout import own_library_only, working_library
from pybridge.lean.theorem import DEFAULT_NAME, Theorem
from pybridge.progress import progress
from pybridge.prove import prove
from pybridge.prove.questions import AskedClaim, read_questions
from pybridge.search.request import read_timeout

if TYPE_CHECKING:
    from pybridge.prove.result import ProofResult
    from pybridge.sharpen.formula_result import FormulaResult


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with what was done by then."""

    def __init__(self, result: CheckResult) -> None:
        self.result = result


@any_length()
@own_library_only()
def check(file: str | Path, *, timeout: float = 30, jobs: int | None = None) -> CheckResult:
    """Settles each claim of a TOML file as `prove` does.

    `timeout` is for each step, unless its claim has its own. `jobs` is by default the number of cores.
    Raises `BadInput`, before any work, if an entry cannot be used.
    """
    if jobs is not None and jobs < 1:
        raise BadInput(f"--jobs must be at least 1, not {jobs}")
    if not (questions := read_questions(read_claims_file(file), read_timeout(timeout))):
        raise BadInput(f"{file} has no claim; each starts with a line [[claims]]")
    memory = Memory(working_library())
    done = {
        each.entry.name: Outcome(each, *recalled, reused=True)
        for each in questions
        if (recalled := memory.recall(each.key))
    }

    def result() -> CheckResult:
        names = [each.entry.name for each in questions]
        return CheckResult(
            tuple(done[n] for n in names if n in done), tuple(n for n in names if n not in done)
        )

    if waiting := [each for each in questions if each.entry.name not in done]:
        try:
            with progress(f"Checking {len(waiting)} of {len(questions)} claims") as report:
                for count, outcome in enumerate(_settle_all(waiting, memory, jobs or _cores()), 1):
                    done[outcome.name] = outcome = outcome.after(done)
                    report(f"{count} done; {outcome.name}: {outcome.summary}")
        except KeyboardInterrupt:
            raise Interrupted(result()) from None
    return result()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _settle_all(questions: Sequence[AskedClaim], memory: Memory, jobs: int) -> Iterator[Outcome]:
    """Each after its lemmas, whose steps it can then reuse.

    The threads only wait: the solver and Lean run in processes of their own.
    """
    finished: SimpleQueue[Outcome] = SimpleQueue()
    stopped, named = threading.Event(), {each.entry.name: each for each in questions}
    lemmas = {
        name: named.keys() & (x.name for x in each.lemma.outline.lemmas) for name, each in named.items()
    }
    order = TopologicalSorter(lemmas)
    order.prepare()

    def go_on(_: str) -> None:
        if stopped.is_set():
            raise InnovationError("interrupted")

    # An executor's threads would keep the program alive after Ctrl-C, until their claims ran out of time.
    with ThreadPool(min(jobs, len(questions))) as pool:
        try:
            while order.is_active():
                for name in order.get_ready():
                    job = partial(_settle, named[name], memory, go_on)
                    pool.apply_async(contextvars.copy_context().run, [job], callback=finished.put)
                yield (outcome := finished.get())
                order.done(outcome.name)
        finally:
            stopped.set()


def _answer(question: AskedClaim, on_step: Callable[[str], None]) -> "ProofResult | FormulaResult":
    if not question.entry.sharpen:
        return prove(question.claim, on_step=on_step, **question.options)
    from pybridge.sharpen.formula import best_formula

    theorem = Theorem(DEFAULT_NAME, question.lemma.claim, question.lemma.sizes)
    seconds, outline = question.options["timeout"], question.lemma.outline
    best = best_formula(theorem, seconds, on_step, outline)
    if outline.steps and best.candidate and not best.certificate:
        # `prove` tells which step is to blame, and refutes it if it can.
        tried = prove(best.stated(best.candidate), steps=outline, timeout=seconds / 2, on_step=on_step)
        return tried if (tried.false_steps or tried.gaps) and not tried.refutation else best
    return best


def _settle(question: AskedClaim, memory: Memory, on_step: Callable[[str], None]) -> Outcome:
    try:
        result = _answer(question, on_step)
        report, text = json.loads(json.dumps(result.to_json())), result.to_text()
    except Exception as error:
        said = str(error) if isinstance(error, InnovationError) else f"{type(error).__name__}: {error}"
        report = {"verdict": "unknown", "certified": False, "certificate": None, "seconds": 0, "error": said}
        return Outcome(question, question.claim.to_json() | report, f"error: {said}")
    if report["certified"]:
        memory.keep(question.key, report, text)
    return Outcome(question, report, text)
