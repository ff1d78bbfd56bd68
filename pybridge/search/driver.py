"""A whole search: the sweep in a worker process, the paper's reading, and the certificate."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from pybridge.digits import any_length
from pybridge.engines.everywhere import FINITE_SUPPORT, is_symmetric
from pybridge.engines.problem import Answer, Verdict
from pybridge.errors import BadInput, InnovationError
from pybridge.lean.theorem import Theorem
from pybridge.models.claim import Claim, Reading
from pybridge.models.sizes import SizeOption
from pybridge.search.instance import find_instance
from pybridge.search.request import Asked, Destination, Request, read_destination, read_request, read_timeout
from pybridge.search.result import SearchResult
from pybridge.search.sizes import Sweep, sweep_of, theorem_at
from pybridge.search.sweep import Findings, run_sweep
from pybridge.search.task import Task
from pybridge.solver import worker

OnStep = Callable[[str], None] | None

DEFAULT_TIMEOUT = 30.0
_FIRST_LOOK_SECONDS, _VACUITY_SECONDS = 2.0, 2.0
#: Most false claims fail within the first, and most true ones are proved within the second.
_GLANCE_SECONDS, _QUICK_PROOF_SECONDS = 0.2, 0.5
#: For a proof that covers what was asked, and for one that would cover more than that.
_PROOF_SECONDS, _WIDER_PROOF_SECONDS = 3.0, 1.0
#: The most that the unasked-for verdict under the paper's reading may add to a search.
_EVERY_CORPUS_SECONDS = 3.0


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
    stated, sizes = read_request(claim, request)
    if output and not certify:
        raise BadInput("--output names the certificate, and --no-certify writes none")
    output = read_destination("--output", output, stated)
    task, both_readings, timeout = Task(stated, direct), not request.get("regular"), read_timeout(timeout)
    if not certify:
        return find_counterexample(task, sizes, timeout, both_readings, on_step)
    # A proof settles every size at once, so it is tried before the sizes that are slow.
    result = _first_look_or_proof(task, sizes, timeout, output, on_step)
    if result.verdict is not Verdict.REFUTED and not result.proof:
        left = timeout - result.seconds - result.proof_seconds
        result = _with_proof(result, _theorems(stated, sizes), left, output, on_step)
    if result.verdict is Verdict.UNKNOWN:
        result = _resumed(result, task, timeout - result.seconds - result.proof_seconds, on_step)
    if both_readings:
        result = _with_every_corpus(result, timeout, on_step)
    if on_step and result.witness is not None:
        on_step("Lean is checking the counterexample")
    return with_certificate(result, output)


def find_counterexample(
    task: Task, sizes: Mapping[str, SizeOption], timeout: float, both_readings: bool, on_step: OnStep = None
) -> SearchResult:
    """With no call of Lean. Under `both_readings` a refutation also gets the paper's own reading."""
    sweep, spent = sweep_of(task.claim, sizes).complete(timeout)
    result = run(task, sweep, timeout - spent, on_step)
    result = replace(result, seconds=result.seconds + spent)
    return _with_every_corpus(result, timeout, on_step) if both_readings else result


def _first_look_or_proof(
    task: Task, sizes: Mapping[str, SizeOption], timeout: float, output: Path | None, on_step: OnStep
) -> SearchResult:
    """A true claim would use up the whole look, so a glance at the sweep and a quick proof come first."""
    sweep, spent = sweep_of(task.claim, sizes).complete(timeout)
    seconds, proof_seconds = min(timeout / 2, _FIRST_LOOK_SECONDS, timeout - spent), 0.0
    if len(sweep.sizes) > 1 and timeout - spent > 2 * _FIRST_LOOK_SECONDS:
        result = run(task, sweep, seconds, on_step, aim=_GLANCE_SECONDS)
        result = replace(result, seconds=result.seconds + spent)
        if result.verdict is Verdict.UNKNOWN:
            every, left = [(theorem_at(task.claim, {}), _PROOF_SECONDS)], timeout - result.seconds
            result = _with_proof(result, every, left, output, on_step, _QUICK_PROOF_SECONDS)
        if result.proof or not (result.verdict is Verdict.UNKNOWN or result.findings.unsettled):
            return result
        spent, proof_seconds = result.seconds, result.proof_seconds
    result = run(task, sweep, min(seconds, timeout - spent - proof_seconds), on_step)
    return replace(result, seconds=result.seconds + spent, proof_seconds=proof_seconds)


def _resumed(result: SearchResult, task: Task, seconds: float, on_step: OnStep) -> SearchResult:
    """With more time for the sizes that are not settled, or where nothing has met the premise yet."""
    before = result.findings
    again = {*before.unsettled, *(() if before.premise_met else before.having(Verdict.HOLDS))}
    if seconds <= 0 or not again:
        return result
    rest = replace(before.sweep, sizes=[size for size in before.sweep.sizes if size in again])
    further = run(task, rest, seconds, on_step, before.premise_met)
    findings = replace(
        further.findings, sweep=before.sweep, answers=before.answers | further.findings.answers
    )
    return replace(result, findings=findings, seconds=result.seconds + further.seconds)


def _theorems(claim: Claim, sizes: Mapping[str, SizeOption]) -> list[tuple[Theorem, float]]:
    """At every size, and then at those given; each with the most time that its proof is worth."""
    every, given = theorem_at(claim, {}), theorem_at(claim, sizes)
    return [*[(every, _WIDER_PROOF_SECONDS)] * (every != given), (given, _PROOF_SECONDS)]


def _with_proof(
    result: SearchResult,
    theorems: Sequence[tuple[Theorem, float]],
    seconds: float,
    output: Path | None,
    on_step: OnStep,
    aim: float = math.inf,
) -> SearchResult:
    """Tries to have Lean confirm that there is no counterexample, by the first of these that it can prove."""
    from pybridge.proving import try_to_prove

    left = seconds
    for theorem, worth in theorems if result.findings.sweep.sizes and seconds > 0 else ():
        # The search gets the other half if it has sizes to settle.
        share = left / 2 if result.verdict is Verdict.UNKNOWN or theorem != theorems[-1][0] else left
        look = None if result.findings.premise_met else partial(find_instance, theorem.sizes)
        attempt = try_to_prove(theorem, min(share, worth), output, on_step, aim, look)
        result = replace(result, unproved=attempt.failure.undefined if attempt.failure else ())
        left -= attempt.seconds
        if attempt.certificate:
            break
    else:
        return replace(result, proof_seconds=result.proof_seconds + seconds - left)
    result = replace(result, proof=attempt, proof_seconds=result.proof_seconds + seconds - left)
    if attempt.verdict is Verdict.PROVED and result.verdict is Verdict.UNKNOWN:
        result = _resumed(result, replace(result.task, proved=True), min(left, _VACUITY_SECONDS), on_step)
    settled = Answer[Any](Verdict.VACUOUS if attempt.verdict is Verdict.VACUOUS else Verdict.HOLDS)
    findings = result.findings
    vacuous = set(findings.having(Verdict.VACUOUS))
    answers = {size: findings.answers[size] if size in vacuous else settled for size in findings.sweep.sizes}
    return replace(result, findings=replace(findings, answers=answers, stopped="", proved=True))


def run(
    task: Task,
    sweep: Sweep,
    seconds: float,
    on_step: OnStep = None,
    premise_met: bool = False,
    aim: float = math.inf,
) -> SearchResult:
    """Search any model, under a hard time limit."""
    findings: Findings = Findings(sweep, premise_met=premise_met)
    with worker.borrow() as process:
        try:
            for step in process.run(run_sweep, task, sweep, premise_met, seconds=seconds, aim=aim):
                findings.record(step)
                if on_step:
                    on_step(task.describe([step.size])[0])
        except worker.StoppedError as error:
            findings.stopped = str(error)
        return SearchResult(task, findings, process.seconds)


def _with_every_corpus(result: SearchResult, timeout: float, on_step: OnStep) -> SearchResult:
    findings = result.findings
    size, witness = findings.refuted_at, findings.witness
    if size is None or witness is None or result.task.reading is not Reading.AT_CORPUS:
        return result
    seconds = min(timeout - result.seconds - result.proof_seconds, _EVERY_CORPUS_SECONDS)
    task = result.task.at_every_corpus(size, witness)
    if task is None:
        return replace(result, every_corpus=Verdict.REFUTED)
    if seconds <= 0:
        return replace(result, every_corpus=Verdict.UNKNOWN)
    # What has no counterexample at one corpus has none at every corpus.
    settled = {size: findings.answers[size] for size in findings.settled}
    rest = [size, *(other for other in findings.sweep.sizes if other != size and other not in settled)]
    further = run(task, Sweep(rest), seconds, on_step)
    answers = further.findings.answers
    total = result.seconds + further.seconds
    if further.findings.refuted_at == size:
        findings = replace(findings, answers=findings.answers | {size: answers[size]})
        return replace(result, findings=findings, seconds=total, every_corpus=Verdict.REFUTED)
    whole = replace(further.findings, sweep=findings.sweep, answers=settled | answers)
    further = replace(further, findings=whole)
    return replace(result, seconds=total, every_corpus=further.verdict, every_corpus_search=further)


def with_every_corpus_proof(
    result: SearchResult, theorems: Sequence[tuple[Theorem, float]], seconds: float, on_step: OnStep
) -> SearchResult:
    """For a claim that is refuted at one corpus only, tries these theorems under the paper's reading."""
    further = result.every_corpus_search
    if further is None or result.every_corpus is Verdict.REFUTED:
        return result
    # Without symmetry the provers have only what holds at one corpus, where the claim is false.
    claims = [
        replace(each.claim.assuming(FINITE_SUPPORT), reading=Reading.EVERY_CORPUS) for each, _ in theorems
    ]
    tried = [
        (replace(each, claim=claim), worth) for (each, worth), claim in zip(theorems, claims, strict=True)
    ]
    if not is_symmetric(claims[0]):
        return result
    further = _with_proof(further, tried, seconds, None, on_step)
    spent = result.proof_seconds + further.proof_seconds
    return replace(result, every_corpus=further.verdict, every_corpus_search=further, proof_seconds=spent)


def with_certificate(result: SearchResult, output: Path | None = None) -> SearchResult:
    """Have Lean check the refutation, if there is one. A failure is recorded, and the witness is kept."""
    if result.witness is None:
        return result
    try:
        result = replace(result, refutation=result.task.certify(result.witness, output))
    except InnovationError as error:
        return replace(result, certificate_error=str(error))
    further = result.every_corpus_search
    return replace(result, every_corpus_search=further and with_certificate(further))
