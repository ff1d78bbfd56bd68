"""What `sharpen` found, as text."""

from collections.abc import Iterator, Sequence

from pybridge.digits import any_length
from pybridge.models.claim import Reading
from pybridge.models.explanation import Table
from pybridge.search.report import (
    certificate_line,
    claim_lines,
    render_explanation,
    render_table,
    undefined_lines,
)
from pybridge.sharpen.domain import Domain
from pybridge.sharpen.limit import at
from pybridge.sharpen.result import Bound, SharpenResult, Status

_TRUST = "the word of the solver or the prover: Lean has not checked it."


@any_length()
def render(result: SharpenResult) -> str:
    if not result.bounds:
        return f"vacuous: no size is in scope. {result.task.claim.model.prose.size_rule}"
    lines = list(_one(result, result.bounds[0]) if len(result.bounds) == 1 else _several(result))
    lines += undefined_lines(result.undefined) if result.undefined else ()
    if result.task.reading is Reading.AT_CORPUS and result.task.claim.has_two_readings:
        lines.append("The paper's reading of regularity may allow a better c: try `--regular every-corpus`.")
    return "\n".join(lines)


def _summary(bound: Bound) -> str:
    match bound.status:
        case Status.EXACT:
            safe, unsafe = (">", "<") if bound.sign > 0 else ("<", ">")
            safe, unsafe = (safe + "=", unsafe) if bound.holds_at_best else (safe, unsafe + "=")
            return f"holds for c {safe} {bound.best}, fails for c {unsafe} {bound.best}"
        case Status.VACUOUS:
            return "vacuous: nothing meets the assumptions and the premise"
        case Status.NEVER_FAILS:
            return f"no best value found: holds as far as c = {bound.holds_at}"
        case Status.NEVER_HOLDS:
            return f"no best value found: fails as far as c = {bound.refuted_at}"
    if bound.candidate is not None:
        unsafe = ("<" if bound.sign > 0 else ">") + "=" * (bound.candidate == bound.refuted_at)
        return f"unknown ({bound.reason}); fails for c {unsafe} {bound.candidate}, and may hold for the rest"
    return f"unknown ({bound.reason})" + f"; fails at c = {bound.refuted_at}" * (bound.refuted_at is not None)


def _within(bound: Bound) -> str:
    return f", among {bound.domain}" if bound.domain != Domain() else ""


def _one(result: SharpenResult, bound: Bound) -> Iterator[str]:
    yield f"best c = {bound.best}: " * (bound.best is not None) + _summary(bound) + _within(bound)
    yield from claim_lines(result.task.claim)
    yield f"  size:     {result.task.describe([bound.size])[0]}"
    if bound.witness and bound.refuted_at is not None:
        yield ""
        yield f"A counterexample at c = {bound.refuted_at}:"
        claim = at(result.task.claim, bound.refuted_at)
        yield from render_explanation(claim.model.explain(bound.witness, claim))
        yield ""
        yield _counterexamples([bound], result)
    if bound.proof:
        where = f"at c = {bound.best}" if bound.holds_at_best else f"for those c beyond {bound.best}"
        yield f"Lean checked that the claim holds {where}, at this size: {bound.proof}"
    elif bound.best is not None or bound.holds_at is not None:
        yield f"Not certified: that the claim holds is {_TRUST}"


def _counterexamples(bounds: Sequence[Bound], result: SharpenResult) -> str:
    paths = [bound.certificate for bound in bounds if bound.certificate]
    if len(paths) > 1:
        return f"Lean checked {len(paths)} counterexamples, in {paths[0].parent}"
    return (
        f"Lean checked the counterexample: {paths[0]}"
        if paths
        else certificate_line(None, result.certificate_error)
    )


def _several(result: SharpenResult) -> Iterator[str]:
    yield from claim_lines(result.task.claim)
    yield ""
    header = [*(axis.symbol for axis in result.task.claim.model.axes), "best c", "certified", ""]
    rows = [
        [
            *map(str, bound.size),
            *(("", "") if bound.best is None else (str(bound.best), "yes" if bound.certified else "no")),
            _summary(bound) + _within(bound),
        ]
        for bound in result.bounds
    ]
    yield from ("  " + line for line in render_table(Table(header, rows)))
    yield ""
    if any(bound.witness for bound in result.bounds):
        yield _counterexamples(result.bounds, result)
    if proofs := [bound.proof for bound in result.bounds if bound.proof]:
        yield f"Lean checked that the claim holds at {len(proofs)} of these sizes, in {proofs[0].parent}"
    if len(proofs) < len(result.bounds):
        yield f"{'Elsewhere, that' if proofs else 'That'} the claim holds is {_TRUST}"
