"""What `sharpen` found at all the sizes, as data, JSON, text and Markdown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pybridge.digits import any_length
from pybridge.engines.problem import Verdict
from pybridge.models.claim import Reading
from pybridge.search.report import (
    certificate_line,
    claim_lines,
    render_explanation,
    render_table,
    undefined_lines,
)
from pybridge.search.task import Task
from pybridge.sharpen.domain import Domain
from pybridge.sharpen.limit import at
from pybridge.sharpen.result import Bound, Status
from pybridge.shown import Shown

_TRUST = "the word of the solver or the prover: Lean has not checked it."
_READINGS = {
    Reading.AT_CORPUS: "The paper's reading of regularity may allow a better c: "
    "try `--regular every-corpus`.",
    Reading.EVERY_CORPUS: "Under this reading, the safe side covers the priors of finite support.",
}


@dataclass(frozen=True)
class SharpenResult(Shown):
    task: Task
    bounds: Sequence[Bound]
    seconds: float
    certificate_error: str = ""

    @property
    def best(self) -> Fraction | None:
        """For a single size."""
        return self.bounds[0].best if len(self.bounds) == 1 else None

    @property
    def holds_at_best(self) -> bool | None:
        return self.bounds[0].holds_at_best if len(self.bounds) == 1 else None

    @property
    def undefined(self) -> list[str]:
        """The obligations on which an `unknown` hangs."""
        open_ = (bound for bound in self.bounds if bound.status is Status.UNKNOWN)
        return list(dict.fromkeys(each for bound in open_ for each in bound.undefined))

    @property
    def certified(self) -> bool:
        """Whether there are best values, and Lean has checked both sides of each."""
        return {bound.certified for bound in self.bounds if bound.best is not None} == {True}

    @any_length()
    def to_text(self) -> str:
        if not self.bounds:
            return f"vacuous: no size is in scope. {self.task.claim.model.prose.size_rule}"
        lines = list(_one(self, self.bounds[0]) if len(self.bounds) == 1 else _several(self))
        lines += undefined_lines(self.undefined) if self.undefined else ()
        lines += [_READINGS[self.task.claim.reading]] * self.task.claim.has_two_readings
        return "\n".join(lines)

    @any_length()
    def to_markdown(self) -> str:
        from pybridge.typeset.notebook import sizes_markdown

        values = {
            each.size: each.status if each.best is None else f"$c = {each.best}$" for each in self.bounds
        }
        return sizes_markdown(self.to_text(), self.task.claim, "best value", values)

    @property
    def exit_code(self) -> int:
        statuses = {bound.status for bound in self.bounds}
        if statuses <= {Status.VACUOUS}:
            return Verdict.VACUOUS.exit_code
        return 0 if Status.EXACT in statuses and Status.UNKNOWN not in statuses else Verdict.UNKNOWN.exit_code

    @any_length()
    def to_json(self) -> dict[str, Any]:
        rows = [bound.to_json(self.task) for bound in self.bounds]
        several = {"best": None, "holds_at_best": None, "certified": self.certified}

        return {
            **self.task.claim.to_json(),
            **self.task.claim.unsaid,
            **self.task.claim.variation,
            **({"undefined": self.undefined} if self.undefined else {}),
            "covers": self.task.claim.model.covers(self.task.claim),
            "seconds": self.seconds,
            **({"certificate_error": self.certificate_error} if self.certificate_error else {}),
            **(rows[0] if len(rows) == 1 else {**several, "sizes": rows}),
        }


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
        claim = at(result.task.claim, bound.refuted_at)
        yield from ("", f"A counterexample at c = {bound.refuted_at}:")
        yield from render_explanation(claim.model.explain(bound.witness, claim))
        yield from ("", _counterexamples([bound], result))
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
    header = [*(axis.symbol for axis in result.task.claim.model.axes), "best c", "certified", ""]
    rows = [
        [
            *map(str, bound.size),
            *(("", "") if bound.best is None else (str(bound.best), "yes" if bound.certified else "no")),
            _summary(bound) + _within(bound),
        ]
        for bound in result.bounds
    ]
    yield from (*claim_lines(result.task.claim), "", *render_table([header, *rows]), "")
    if any(bound.witness for bound in result.bounds):
        yield _counterexamples(result.bounds, result)
    if proofs := [bound.proof for bound in result.bounds if bound.proof]:
        yield f"Lean checked that the claim holds at {len(proofs)} of these sizes, in {proofs[0].parent}"
    if len(proofs) < len(result.bounds):
        yield f"{'Elsewhere, that' if proofs else 'That'} the claim holds is {_TRUST}"
