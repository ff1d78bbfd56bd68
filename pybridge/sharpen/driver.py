"""`innovation sharpen` as a function."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, Unpack, overload

from pybridge.digits import any_length
from pybridge.errors import BadInput, InnovationError
from pybridge.language.signature import UNKNOWN
from pybridge.models.claim import Claim
from pybridge.models.reading import as_stored
from pybridge.models.sizes import Size
from pybridge.search.request import Asked, Destination, Request, read_destination, read_request, read_timeout
from pybridge.search.sizes import sweep_of, theorem_at
from pybridge.search.task import Task
from pybridge.sharpen.boundary import find_bounds
from pybridge.sharpen.limit import at
from pybridge.sharpen.report import SharpenResult
from pybridge.sharpen.result import Bound, Status
from pybridge.solver import worker

if TYPE_CHECKING:
    from pybridge.sharpen.formula_result import FormulaResult

DEFAULT_TIMEOUT = 60.0
#: The search and the prover take turns. These are the most seconds for one search, and for one proof.
_TURNS = ((0.1, 1.0), (1.0, 6.0), (math.inf, 6.0))
#: Past this, Lean is no longer asked about what a listing has settled.
_ALL_PROOFS_SECONDS = 20.0


class Options(Request, total=False):
    """The keyword arguments of `sharpen`, but for `formula`."""

    timeout: float
    certify: bool
    plot: Destination
    on_step: Callable[[str], None] | None


@overload
def sharpen(
    claim: Asked, *, formula: Literal[False] = False, **options: Unpack[Options]
) -> SharpenResult: ...
@overload
def sharpen(claim: Asked, *, formula: Literal[True], **options: Unpack[Options]) -> "FormulaResult": ...


@any_length()
def sharpen(
    claim: Asked,
    *,
    formula: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
    certify: bool = True,
    plot: Destination = None,
    on_step: Callable[[str], None] | None = None,
    **request: Unpack[Request],
) -> "SharpenResult | FormulaResult":
    """The best value of the unknown `c` at each size; or, with `formula`, as one term for every size.

    The arguments are the flags of `innovation sharpen`.
    """
    worker.start()
    stated, sizes, _ = read_request(claim, request, allow_unknown=True)
    if UNKNOWN not in stated.names:
        raise BadInput("the claim has no unknown: write c for the constant to sharpen")
    if picture := read_destination("--plot", plot):
        # Like the synthesis, it loads numpy, which takes longer than many a climb.
        from pybridge.sharpen import plot as plotting

        plotting.check_plot(picture)
    timeout, tell = read_timeout(timeout), on_step or (lambda _: None)
    if formula:
        from pybridge.sharpen.formula import best_formula

        found = best_formula(
            theorem_at(stated, sizes), timeout, tell, certify=certify, is_plotted=bool(picture)
        )
        if picture:
            plotting.plot(stated, {x.size: x.bound.candidate for x in found.plotted}, picture, found)
        return found
    sweep, spent = sweep_of(stated, sizes).complete(timeout)
    bounds = {size: Bound(size) for size in sweep.plain}
    run = _Run(Task(stated), bounds, timeout - spent, tell)
    for turn, proof_seconds in _TURNS:
        run.search(turn)
        run.prove(proof_seconds, certify)
    result = SharpenResult(run.task, list(bounds.values()), timeout - run.left)
    if picture:
        plotting.plot(stated, {size: bound.best for size, bound in bounds.items()}, picture)
    return _with_certificates(result) if certify else result


@dataclass
class _Run:
    task: Task
    bounds: dict[Size, Bound]
    left: float
    tell: Callable[[str], None]
    tried: set[tuple[Size, Claim]] = field(default_factory=set)
    """What is proved, or is beyond the prover."""

    def search(self, turn: float) -> None:
        waiting = [x for x in self.bounds.values() if x.status is Status.UNKNOWN and not x.is_final]
        if not waiting or self.left <= 0:
            return
        found, spent, stopped = worker.collect(
            find_bounds,
            *(self.task, waiting, turn, ()),
            seconds=self.left,
            on_item=lambda bound: self.tell(self.task.describe([bound.size])[0]),
        )
        self.left -= spent
        self.bounds |= {bound.size: bound for bound in found}
        cut_short = (x for x in self.bounds.values() if stopped and x.reason == Bound.reason)
        self.bounds |= {bound.size: replace(bound, reason=stopped) for bound in cut_short}

    def prove(self, seconds: float, certify: bool) -> None:
        """A proof settles a candidate, and under `certify` confirms one that a listing has settled."""
        from pybridge.proving import try_to_prove

        enough = time.monotonic() + _ALL_PROOFS_SECONDS
        for size, bound in self.bounds.items():
            confirms = certify and bound.best is not None and time.monotonic() < enough
            claim = bound.to_show if confirms or bound.status is Status.UNKNOWN else None
            if claim and (size, claim) not in self.tried and self.left > 0:
                theorem = theorem_at(as_stored(claim), self.task.named(size))
                attempt = try_to_prove(theorem, self.left / 2, None, self.tell, seconds, certify=certify)
                self.left -= attempt.seconds
                if not (attempt.failure and attempt.failure.timed_out):
                    self.tried.add((size, claim))
                if not attempt.failure:
                    self.bounds[size] = replace(bound.settled(), proof=attempt.certificate)


def _with_certificates(result: SharpenResult) -> SharpenResult:
    from pybridge.lean.certificate import Counterexample, certify_all

    examples = {
        bound.size: Counterexample(as_stored(at(result.task.claim, bound.refuted_at)), bound.witness)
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
