"""A whole search: the sweep in a worker process, the paper's reading, and the certificate."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack

from pybridge.digits import any_length
from pybridge.engines.everywhere import FINITE_SUPPORT, is_symmetric
from pybridge.engines.problem import Answer, Verdict
from pybridge.errors import BadInput, InnovationError
from pybridge.lean.theorem import Theorem
from pybridge.models.claim import Claim, Reading
from pybridge.models.sizes import SizeOption
from pybridge.search.instance import find_instance
from pybridge.search.request import Asked, Destination, Request, read_output, read_request, read_timeout
from pybridge.search.result import SearchResult
from pybridge.search.sizes import Sweep, sweep_of, theorem_at
from pybridge.search.sweep import run_sweep
from pybridge.search.task import Task
from pybridge.solver import worker

OnStep = Callable[[str], None] | None

DEFAULT_TIMEOUT = 30.0
#: Most false claims fail within a glance: so many seconds of a sweep, or so many shapes at a single size.
_GLANCE_SECONDS, _GLANCE_SHAPES = 0.15, 8
_LOOK_SECONDS, _VACUITY_SECONDS = 2.0, 2.0
#: For a first try at a proof; for one that covers what was asked; and for one that would cover more.
_QUICK_PROOF_SECONDS, _PROOF_SECONDS, _WIDER_PROOF_SECONDS = 0.6, 6.0, 1.0
#: The unasked-for verdict under the paper's reading gets so many seconds, sizes, and shapes at each.
_EVERY_CORPUS_SECONDS, _EVERY_CORPUS_SIZES, _EVERY_CORPUS_SHAPES = 3.0, 4, 12


@any_length()
def search(
    claim: Asked,
    *,
    timeout: float = DEFAULT_TIMEOUT,
    certify: bool = True,
    output: Destination = None,
    direct: bool = False,
    on_step: OnStep = None,
    **request: Unpack[Request],
) -> SearchResult:
    """Look for a counterexample to a claim, or to the catalogued result with this id.

    The arguments are the flags of `innovation search`. `on_step` hears of each size as it is searched.
    Raises `BadInput` for a claim or an option that cannot be used.
    """
    worker.start()
    stated, sizes, _ = read_request(claim, request)
    if output and not certify:
        raise BadInput("--output names the certificate, and --no-certify writes none")
    output = read_output(output, stated)
    task, timeout = Task(stated, direct), read_timeout(timeout)
    result = _unsearched(task, sizes, timeout)
    every, given = theorem_at(stated, {}), theorem_at(stated, sizes)
    theorems = [*[(every, _WIDER_PROOF_SECONDS)] * (certify and every != given), (given, _PROOF_SECONDS)]
    brief = replace(task, glance=_GLANCE_SHAPES) if len(result.sweep.sizes) == 1 else task
    # The search and the prover take ever longer turns, as each would waste its time on the other's claims.
    for looker, look, aim in (
        (brief, _GLANCE_SECONDS, _QUICK_PROOF_SECONDS),
        (task, _LOOK_SECONDS, math.inf),
    ):
        result = _resumed(result, looker, timeout - result.spent, on_step, min(look, timeout / 4))
        if result.verdict is Verdict.UNKNOWN if not certify else result.verdict is not Verdict.REFUTED:
            tried = theorems if certify or not direct else []
            result = _with_proof(result, tried, timeout - result.spent, output, on_step, aim, certify)
    result = _resumed(result, task, timeout - result.spent, on_step)
    if not request.get("regular"):
        result = _with_every_corpus(result, timeout, on_step)
    if not certify:
        return result
    result = with_every_corpus_proof(result, given, _WIDER_PROOF_SECONDS, timeout - result.spent, on_step)
    if on_step and result.witness is not None:
        on_step("Lean is checking the counterexample")
    return with_certificate(result, output)


def find_counterexample(
    task: Task, sizes: Mapping[str, SizeOption], timeout: float, both_readings: bool, on_step: OnStep = None
) -> SearchResult:
    """With no prover. Under `both_readings` a refutation also gets the paper's own reading."""
    result = _unsearched(task, sizes, timeout)
    result = _resumed(result, task, timeout - result.spent, on_step)
    return _with_every_corpus(result, timeout, on_step) if both_readings else result


def _unsearched(task: Task, sizes: Mapping[str, SizeOption], timeout: float) -> SearchResult:
    sweep, spent = sweep_of(task.claim, sizes).complete(timeout)
    return SearchResult(sweep, task=task, seconds=spent)


def _resumed(
    result: SearchResult, task: Task, seconds: float, on_step: OnStep, aim: float = math.inf
) -> SearchResult:
    """An `unknown`, with more time for the open sizes, or for those where nothing has met the premise yet."""
    if seconds <= 0 or result.verdict is not Verdict.UNKNOWN:
        return result
    again = {*result.unsettled, *(() if result.premise_met else result.having(Verdict.HOLDS))}
    rest = replace(result.sweep, sizes=[size for size in result.sweep.sizes if size in again])
    further = run(task, rest, seconds, on_step, result.premise_met, aim)
    return replace(
        result,
        answers=result.answers | further.answers,
        premise_met=further.premise_met,
        stopped=further.stopped,
        seconds=result.seconds + further.seconds,
    )


def _with_proof(
    result: SearchResult,
    theorems: Sequence[tuple[Theorem, float]],
    seconds: float,
    output: Path | None,
    on_step: OnStep,
    aim: float = math.inf,
    certify: bool = True,
) -> SearchResult:
    """Settles every size by the first of these that is proved. Each has the most time that it is worth."""
    from pybridge.proving import try_to_prove

    deadline = result.spent + seconds
    for theorem, worth in theorems:
        # The search keeps the other half, as it may have sizes to settle.
        share = min((deadline - result.spent) / 2, worth)
        if share <= 0 or result.proof or theorem in result.beyond_prover or not result.sweep.sizes:
            continue
        look = None if result.premise_met else partial(find_instance, theorem.sizes)
        attempt = try_to_prove(theorem, share, output, on_step, aim, look, certify=certify)
        result = replace(result, proof_seconds=result.proof_seconds + attempt.seconds)
        if failure := attempt.failure:
            beyond = (*result.beyond_prover, *[theorem] * (not failure.timed_out))
            result = replace(result, unproved=failure.undefined, beyond_prover=beyond)
        else:
            result = _settled(replace(result, proof=attempt), deadline - result.spent, on_step)
    return result


def _settled(result: SearchResult, seconds: float, on_step: OnStep) -> SearchResult:
    """By its proof, which leaves open only whether anything meets the premise."""
    assert result.proof
    is_vacuous = result.proof.verdict is Verdict.VACUOUS
    if not is_vacuous:
        result = _resumed(result, replace(result.task, proved=True), seconds, on_step, _VACUITY_SECONDS)
    vacuous = result.sweep.sizes if is_vacuous else result.having(Verdict.VACUOUS)
    answers = dict.fromkeys(result.sweep.sizes, Answer(Verdict.HOLDS))
    answers |= dict.fromkeys(vacuous, Answer(Verdict.VACUOUS))
    return replace(result, answers=answers, stopped="", proved=True)


def run(
    task: Task,
    sweep: Sweep,
    seconds: float,
    on_step: OnStep = None,
    premise_met: bool = False,
    aim: float = math.inf,
) -> SearchResult:
    """Search any model, under a hard time limit."""
    steps, spent, stopped = worker.collect(
        run_sweep,
        *(task, sweep, premise_met),
        seconds=seconds,
        aim=aim,
        on_item=lambda step: on_step and on_step(task.describe([step[0]])[0]),
    )
    answers, is_met = {size: x for size, x, _ in steps}, premise_met or any(met for *_, met in steps)
    return SearchResult(sweep, answers, is_met, stopped, task=task, seconds=spent)


def glance(claim: Claim, sizes: Mapping[str, SizeOption], seconds: float) -> SearchResult:
    """Most false claims fail at the smallest sizes, and need no prover."""
    return run(
        Task(claim), sweep_of(claim, sizes), min(seconds, _LOOK_SECONDS), None, True, _GLANCE_SECONDS / 2
    )


def _with_every_corpus(result: SearchResult, timeout: float, on_step: OnStep) -> SearchResult:
    """A glance for a counterexample under the paper's reading, which is stronger than the one in hand."""
    claim = result.task.claim
    if (size := result.refuted_at) is None or result.task.reading is not Reading.AT_CORPUS:
        return result
    if result.witness.symmetric or not claim.has_two_readings:
        return replace(result, every_corpus=Verdict.REFUTED)
    if (seconds := min(timeout - result.spent, _EVERY_CORPUS_SECONDS)) <= 0:
        return replace(result, every_corpus=Verdict.UNKNOWN)
    # What has no counterexample at one corpus has none at every corpus.
    settled = {size: result.answers[size] for size in result.settled}
    rest = [size, *(other for other in result.sweep.sizes if other != size and other not in settled)]
    task = Task(replace(claim, reading=Reading.EVERY_CORPUS), glance=_EVERY_CORPUS_SHAPES)
    further = run(task, Sweep(rest[:_EVERY_CORPUS_SIZES]), seconds, on_step)
    result = replace(result, seconds=result.seconds + further.seconds)
    if further.refuted_at == size:
        answers = result.answers | {size: further.answers[size]}
        return replace(result, answers=answers, every_corpus=Verdict.REFUTED)
    further = replace(further, sweep=result.sweep, answers=settled | further.answers)
    return replace(result, every_corpus=further.verdict, every_corpus_search=further)


def with_every_corpus_proof(
    result: SearchResult, theorem: Theorem, worth: float, seconds: float, on_step: OnStep
) -> SearchResult:
    """For a claim that is refuted at one corpus only, tries the theorem under the paper's reading."""
    further = result.every_corpus_search
    claim = replace(theorem.claim.assuming(FINITE_SUPPORT), reading=Reading.EVERY_CORPUS)
    # Without symmetry the provers have only what holds at one corpus, where the claim is false.
    if further is None or result.every_corpus is Verdict.REFUTED or not is_symmetric(claim):
        return result
    further = _with_proof(further, [(replace(theorem, claim=claim), worth)], seconds, None, on_step)
    spent = result.proof_seconds + further.proof_seconds
    return replace(result, every_corpus=further.verdict, every_corpus_search=further, proof_seconds=spent)


def with_certificate(result: SearchResult, output: Path | None = None) -> SearchResult:
    """Have Lean check the refutation, if there is one. A failure is recorded, and the witness is kept."""
    if result.witness is None:
        return result
    from pybridge.lean.certificate import Counterexample

    claim = result.task.claim
    claim = replace(claim, reading=Reading.EVERY_CORPUS) if result.witness.symmetric else claim
    try:
        result = replace(result, refutation=Counterexample(claim, result.witness).certify(output))
    except InnovationError as error:
        return replace(result, certificate_error=str(error))
    further = result.every_corpus_search
    return replace(result, every_corpus_search=further and with_certificate(further))
