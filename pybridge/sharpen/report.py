"""What `sharpen` found, as text."""

from collections.abc import Iterator

from pybridge.digits import any_length
from pybridge.models.claim import Reading
from pybridge.models.explanation import Table
from pybridge.search.report import certificate_line, heading, render_explanation, render_table
from pybridge.sharpen.limit import at
from pybridge.sharpen.result import Bound, SharpenResult, Status

_TRUST = "That the claim holds is the solver's word at these sizes, and not a proof."


@any_length()
def render(result: SharpenResult) -> str:
    if not result.bounds:
        return f"vacuous: no size is in scope. {result.task.claim.model.size_rule}"
    lines = list(_one(result, result.bounds[0]) if len(result.bounds) == 1 else _several(result))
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
    known = (("holds", bound.holds_at), ("fails", bound.refuted_at))
    return f"unknown ({bound.reason})" + "".join(f"; {verb} at c = {c}" for verb, c in known if c is not None)


def _within(bound: Bound) -> str:
    return f", among {bound.domain}" if bound.domain.low is not None else ""


def _one(result: SharpenResult, bound: Bound) -> Iterator[str]:
    yield f"best c = {bound.best}: " * (bound.best is not None) + _summary(bound) + _within(bound)
    yield from heading(result.task)
    yield f"  size:     {result.task.describe([bound.size])[0]}"
    if bound.witness and bound.refuted_at is not None:
        yield ""
        yield f"A counterexample at c = {bound.refuted_at}:"
        claim = result.task.claim.with_formula(at(result.task.claim.formula, bound.refuted_at))
        yield from render_explanation(claim.model.explain(bound.witness, claim))
        yield ""
        yield certificate_line(bound.certificate, result.certificate_error)
    if bound.holds_at is not None:
        yield _TRUST


def _several(result: SharpenResult) -> Iterator[str]:
    yield from heading(result.task)
    yield ""
    rows = [
        [
            *map(str, bound.size),
            "" if bound.best is None else str(bound.best),
            _summary(bound) + _within(bound),
        ]
        for bound in result.bounds
    ]
    yield from (
        "  " + line
        for line in render_table(
            Table([*(axis.symbol for axis in result.task.claim.model.axes), "best c", ""], rows)
        )
    )
    yield ""
    if result.guess:
        yield f"A guess, fitted to these values and not proved: c = {result.guess}"
    if certificates := [bound.certificate for bound in result.bounds if bound.certificate]:
        yield f"Certified: Lean checked {len(certificates)} counterexamples, in {certificates[0].parent}"
    elif any(bound.witness for bound in result.bounds):
        yield certificate_line(None, result.certificate_error)
    yield _TRUST
