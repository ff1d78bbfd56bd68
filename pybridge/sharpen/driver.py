"""`innovation sharpen` as a function."""

from collections.abc import Callable
from dataclasses import replace

from pybridge.claims.analysis import quantities
from pybridge.claims.assumptions import Assumption, Reading, parse_name
from pybridge.claims.syntax import Formula, Quantity
from pybridge.digits import any_length
from pybridge.errors import BadInput, InnovationError
from pybridge.search.corpus_task import CorpusTask
from pybridge.search.request import Destination, Names, read_destination, read_request, read_timeout
from pybridge.search.sizes import SizeOption, corpus_sweep
from pybridge.sharpen import plot as plotting
from pybridge.sharpen.boundary import find_bounds
from pybridge.sharpen.limit import at
from pybridge.sharpen.result import Bound, SharpenResult
from pybridge.solver import worker

DEFAULT_TIMEOUT = 60.0


@any_length()
def sharpen(
    claim: str | Formula,
    *,
    assume: Names | None = None,
    drop: Names = (),
    omega: SizeOption = None,
    seen: SizeOption = None,
    sparsity: SizeOption = None,
    regular: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    certify: bool = True,
    plot: Destination = None,
    on_step: Callable[[str], None] | None = None,
) -> SharpenResult:
    """The best value of the unknown `c` at each size. The arguments are the flags of `innovation sharpen`."""
    worker.start()
    formula, assumptions = read_request(claim, assume, drop, allow_unknown=True)
    if Quantity.UNKNOWN not in quantities(formula):
        raise BadInput("the claim has no unknown: write c for the constant to sharpen")
    task = CorpusTask(formula, assumptions, parse_name(Reading, regular or Reading.AT_CORPUS))
    sweep = corpus_sweep(omega, seen, sparsity, Assumption.SPARSE in assumptions, formula)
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
            at(task.claim, bound.refuted_at), task.assumptions, bound.witness, task.reading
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
