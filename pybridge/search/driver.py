"""A whole search: the sweep in a worker process, the paper's reading, and the certificate."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from pybridge.claims.analysis import is_prompted
from pybridge.claims.assumptions import DEFAULT_ASSUMPTIONS, Assumption, Reading, parse_name
from pybridge.claims.prompted import DEFAULT_PROMPTED_ASSUMPTIONS, PromptedAssumption
from pybridge.claims.syntax import Formula
from pybridge.digits import any_length
from pybridge.engines.problem import Verdict
from pybridge.errors import BadInput, InnovationError
from pybridge.search.corpus_task import CorpusTask
from pybridge.search.prompted.sizes import prompted_sweep
from pybridge.search.prompted.task import PromptedTask
from pybridge.search.request import (
    Destination,
    Names,
    read_assumptions,
    read_claim,
    read_destination,
    read_timeout,
)
from pybridge.search.result import SearchResult
from pybridge.search.sizes import SizeOption, Sweep, corpus_sweep
from pybridge.search.sweep import Findings, run_sweep
from pybridge.search.task import Task
from pybridge.solver import worker

W = TypeVar("W")

DEFAULT_TIMEOUT = 30.0
#: The most that the unasked-for verdict under the paper's reading may add to a search.
_EVERY_CORPUS_SECONDS = 3.0


@any_length()
def search(
    claim: str | Formula,
    *,
    assume: Names | None = None,
    drop: Names = (),
    omega: SizeOption = None,
    seen: SizeOption = None,
    sparsity: SizeOption = None,
    regular: str | None = None,
    valid: SizeOption = None,
    errors: SizeOption = None,
    timeout: float = DEFAULT_TIMEOUT,
    certify: bool = True,
    output: Destination = None,
    direct: bool = False,
    on_step: Callable[[str], None] | None = None,
) -> SearchResult[Any]:
    """Look for a counterexample to a claim, or to the catalogued result with this id.

    The arguments are the flags of `innovation search`. `on_step` hears of each size as it is searched.
    Raises `BadInput` for a claim or an option that cannot be used.
    """
    worker.start()
    formula, own = read_claim(claim)
    task: Task[Any]
    if is_prompted(formula):
        foreign = {
            "omega": omega,
            "seen": seen,
            "sparsity": sparsity,
            "regular": regular,
            "direct": direct or None,
        }
        _refuse(foreign, "second", "--valid and --errors")
        hypotheses = read_assumptions(PromptedAssumption, DEFAULT_PROMPTED_ASSUMPTIONS, own, assume, drop)
        task = PromptedTask(formula, hypotheses)
        sweep = prompted_sweep(formula, valid, errors, PromptedAssumption.VALID_DATA in hypotheses)
    else:
        _refuse({"valid": valid, "errors": errors}, "first", "--omega, --seen and --sparsity")
        assumptions = read_assumptions(Assumption, DEFAULT_ASSUMPTIONS, own, assume, drop)
        reading = parse_name(Reading, regular) if regular else Reading.AT_CORPUS
        task = CorpusTask(formula, assumptions, reading, direct_only=direct)
        sweep = corpus_sweep(omega, seen, sparsity, Assumption.SPARSE in assumptions, formula)
    if output and not certify:
        raise BadInput("--output names the certificate, and --no-certify writes none")
    output = read_destination("--output", output, formula)
    sweep, spent = sweep.complete(read_timeout(timeout))
    result: SearchResult[Any] = run(task, sweep, timeout - spent, on_step)
    result = replace(result, seconds=result.seconds + spent)
    if not regular:
        result = _with_every_corpus(result, min(timeout - result.seconds, _EVERY_CORPUS_SECONDS), on_step)
    if certify and on_step and result.witness is not None:
        on_step("Lean is checking the counterexample")
    return with_certificate(result, output) if certify else result


def _refuse(foreign: Mapping[str, object], paper: str, sizes: str) -> None:
    """The options of the other paper's model."""
    if given := [f"--{name}" for name, value in foreign.items() if value is not None]:
        raise BadInput(f"the {paper} paper's model has no {' or '.join(given)}; its sizes are {sizes}")


def run(
    task: Task[W], sweep: Sweep, seconds: float, on_step: Callable[[str], None] | None = None
) -> SearchResult[W]:
    """Search any model, under a hard time limit."""
    findings: Findings[W] = Findings(sweep)
    with worker.borrow() as process:
        try:
            for step in process.run(run_sweep, task, sweep, seconds=seconds):
                findings.record(step)
                if on_step:
                    on_step(task.describe([step.size])[0])
        except worker.StoppedError as error:
            findings.stopped = str(error)
        return SearchResult(task, findings, process.seconds)


def _with_every_corpus(
    result: SearchResult[W], seconds: float, on_step: Callable[[str], None] | None
) -> SearchResult[W]:
    findings = result.findings
    size, witness = findings.refuted_at, findings.witness
    if size is None or witness is None or result.task.reading is None:
        return result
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


def with_certificate(result: SearchResult[W], output: Path | None = None) -> SearchResult[W]:
    """Have Lean check the refutation, if there is one. A failure is recorded, and the witness is kept."""
    if result.witness is None:
        return result
    try:
        result = replace(result, certificate=result.task.certify(result.witness, output))
    except InnovationError as error:
        return replace(result, certificate_error=str(error))
    further = result.every_corpus_search
    return replace(result, every_corpus_search=further and with_certificate(further))
