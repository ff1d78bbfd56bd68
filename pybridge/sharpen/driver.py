"""`innovation sharpen` as a function."""

from collections.abc import Callable
from dataclasses import replace
from typing import Unpack

from pybridge.digits import any_length
from pybridge.engines.catalogued.facts import in_summaries
from pybridge.engines.summaries import Summary
from pybridge.errors import BadInput, InnovationError
from pybridge.language.analysis import substitute
from pybridge.language.syntax import ONE
from pybridge.search.request import Asked, Destination, Request, read_destination, read_request, read_timeout
from pybridge.search.sizes import sweep_of
from pybridge.search.task import Task
from pybridge.sharpen import plot as plotting
from pybridge.sharpen.boundary import find_bounds
from pybridge.sharpen.limit import at
from pybridge.sharpen.result import Bound, SharpenResult
from pybridge.solver import worker

DEFAULT_TIMEOUT = 60.0


@any_length()
def sharpen(
    claim: Asked,
    *,
    timeout: float = DEFAULT_TIMEOUT,
    certify: bool = True,
    plot: Destination = None,
    on_step: Callable[[str], None] | None = None,
    **request: Unpack[Request],
) -> SharpenResult:
    """The best value of the unknown `c` at each size. The arguments are the flags of `innovation sharpen`."""
    worker.start()
    stated, sizes = read_request(claim, request, allow_unknown=True)
    if Summary.UNKNOWN not in stated.names:
        raise BadInput("the claim has no unknown: write c for the constant to sharpen")
    plain = substitute(stated.formula, {Summary.UNKNOWN: ONE})
    if in_summaries(plain) != plain or any(each.own for each in stated.assumptions):
        raise BadInput("sharpen takes claims in the first paper's own quantities and assumptions")
    task, sweep = Task(stated), sweep_of(stated, sizes)
    if picture := read_destination("--plot", plot):
        plotting.check_plot(picture)
    sweep, spent = sweep.complete(read_timeout(timeout))
    bounds = {size: Bound(size) for size in sweep.sizes if size not in sweep.probes}
    with worker.borrow() as process:
        try:
            for bound in process.run(find_bounds, task, list(bounds), seconds=timeout - spent):
                bounds[bound.size] = bound
                if on_step:
                    on_step(task.describe([bound.size])[0])
        except worker.StoppedError as error:
            for size, bound in bounds.items():
                if bound.reason == Bound.reason:
                    bounds[size] = replace(bound, reason=str(error))
        result = SharpenResult(task, list(bounds.values()), process.seconds + spent)
    exact = {size: bound.best for size, bound in bounds.items() if bound.best is not None}
    if len(exact) > 1:
        from pybridge.sharpen.guess import guess

        result = replace(result, guess=guess(exact))
    if picture:
        plotting.plot(result, picture)
    return _with_certificates(result) if certify else result


def _with_certificates(result: SharpenResult) -> SharpenResult:
    from pybridge.lean.certificate import Counterexample, certify_all

    task = result.task
    examples = {
        bound.size: Counterexample(
            task.claim.with_formula(at(task.claim.formula, bound.refuted_at)), bound.witness
        )
        for bound in result.bounds
        if bound.witness and bound.refuted_at is not None
    }
    try:
        paths = dict(zip(examples, certify_all(list(examples.values())), strict=True)) if examples else {}
    except InnovationError as error:
        return replace(result, certificate_error=str(error))
    return replace(
        result, bounds=[replace(bound, certificate=paths.get(bound.size)) for bound in result.bounds]
    )
