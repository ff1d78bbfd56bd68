"""What `sharpen --formula` has established, as data, JSON, text and Markdown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pybridge.digits import any_length
from pybridge.engines.problem import Verdict
from pybridge.language.printing import to_text
from pybridge.language.signature import UNKNOWN
from pybridge.language.syntax import Formula, Term
from pybridge.models.claim import Claim
from pybridge.models.reading import as_stored
from pybridge.proving import Attempt
from pybridge.search.report import claim_lines, proof_lines, render_table, scope_of
from pybridge.search.task import Task
from pybridge.sharpen.domain import Domain
from pybridge.sharpen.limit import at
from pybridge.sharpen.piecewise import fits, holds
from pybridge.sharpen.points import ExactValue
from pybridge.shown import Shown

_ROWS_SHOWN = 6


@dataclass(frozen=True)
class FormulaResult(Shown):
    """The best value of `c` as a term. Unless there is a `formula`, `reason` says what failed."""

    claim: Claim
    """As it was asked, with `c` in it."""
    points: Sequence[ExactValue] = ()
    candidate: Term | None = None
    conditions: Sequence[Formula] = ()
    """They leave out the points at which the candidate is not the best value."""
    provisos: Sequence[Formula] = ()
    """That its divisors are not zero, where that does not follow."""
    held_out: Sequence[ExactValue] = ()
    """Points that were tried only after the candidate was chosen."""
    plotted: Sequence[ExactValue] = ()
    proof: Attempt | None = None
    tight: ExactValue | None = None
    """Its bound has Lean's check of a counterexample to a slightly better formula."""
    reason: str = "out of time"
    seconds: float = 0.0
    only: str = ""
    """The sizes that were given, in words."""

    @property
    def status(self) -> str:
        return "formula" if self.tight else "unknown"

    @property
    def formula(self) -> str | None:
        """Its text, if Lean has proved the claim with it, and it is attained at each point tried."""
        return to_text(self.candidate) if self.candidate and self.tight else None

    @property
    def where(self) -> str | None:
        """All that the answer is confined to, besides the claim's own assumptions."""
        return " and ".join(map(to_text, (*self.conditions, *self.provisos))) or None

    @property
    def equation(self) -> str:
        """The candidate and its conditions, in words."""
        return f"c = {to_text(self.candidate or UNKNOWN)}" + f", where {self.where}" * bool(self.where)

    @property
    def certificate(self) -> Path | None:
        return self.proof.certificate if self.proof else None

    def stated(self, term: Term | None) -> Claim:
        """The claim under the conditions, with the term for `c` if there is one."""
        return as_stored(at(self.claim.giving(*self.conditions), term)) if term else self.claim

    @property
    def attained(self) -> list[ExactValue]:
        """The points at which witnesses refute every value that is better than the candidate's."""
        return [
            x for x in self.points if self.candidate and fits(self.candidate, x) and holds(self.conditions, x)
        ]

    @property
    def among(self) -> str:
        """The values of `c` that were compared, if the claim is monotone only in those."""
        first, *others = {x.bound.domain for x in self.attained} or {Domain()}
        return "among nearby values of c" if others else f"among {first}" * (first != Domain())

    @property
    def exit_code(self) -> int:
        return 0 if self.formula else Verdict.UNKNOWN.exit_code

    def describe(self, point: ExactValue) -> str:
        """The sizes and the parameters of a point, in words."""
        (sizes,) = self.claim.model.describe(self.claim, [point.size])
        return "; ".join([sizes, *(f"{name} = {value}" for name, value in point.params.items())])

    @any_length()
    def to_json(self) -> dict[str, Any]:
        attained = [
            {
                "size": Task(self.claim).named(point.size),
                "params": {name: str(value) for name, value in point.params.items()},
                "best": str(point.bound.candidate),
                "held_out": point in self.held_out,
                "certificate": point.bound.certificate and str(point.bound.certificate),
            }
            for point in self.attained
        ]
        added = self.proof.proof.conditions if self.proof and self.proof.proof else ()
        # The provisos are under `provided`.
        best = f"best {replace(self, provisos=()).equation}"
        qualifiers = [best, *filter(None, [self.among, self.only]), *(f"assuming {name}" for name in added)]
        return {
            "status": self.status,
            "verdict": Verdict.PROVED if self.formula else Verdict.UNKNOWN,
            **self.claim.to_json(),
            **self.stated(self.candidate if self.formula else None).unsaid,
            **self.claim.variation,
            "formula": self.formula,
            "candidate": to_text(self.candidate) if self.candidate and not self.formula else None,
            "where": self.where,
            **({"qualifiers": qualifiers} if self.formula else {"reason": self.reason}),
            "certified": bool(self.formula),
            "certificate": self.certificate and str(self.certificate),
            "counterexample_certificate": self.tight and str(self.tight.bound.certificate),
            "attained": attained,
            "seconds": self.seconds,
        }

    @any_length()
    def to_text(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield f"best {self.equation}" if self.formula else f"unknown: {self.reason}"
        yield from claim_lines(self.claim)
        if self.candidate and not self.formula:
            yield f"\nA candidate, which is {'not ' * (not self.certificate)}proved: {self.equation}"
        if self.proof and self.certificate:
            yield f"  scope:    {scope_of(self.proof.theorem)}"
            yield from proof_lines(self.proof)
        known = self.attained or [x for x in self.points if x.bound.candidate is not None]
        if ordered := sorted(known, key=lambda x: x.size):
            held_out = f", {len(self.held_out)} of them not used to find it" * bool(self.held_out)
            better = f"every better value {self.among}".strip()
            yield f"\nPoints at which witnesses refute {better}: {len(known)}{held_out}."
            header = [*(axis.symbol for axis in self.claim.model.axes), *known[0].params, "c"]
            shown = [*ordered[:-1][: _ROWS_SHOWN - 1], ordered[-1]]
            rows = [list(map(str, (*x.size, *x.params.values(), x.bound.candidate))) for x in shown]
            yield from render_table([header, *rows])
        if tight := self.tight:
            yield from (
                f"\nAt {self.describe(tight)}, the formula is {tight.bound.candidate}, "
                f"and the claim fails at c = {tight.bound.refuted_at}.",
                f"Lean checked the counterexample: {tight.bound.certificate}",
                "That the formula is the best at every size is not proved.",
            )

    @any_length()
    def to_markdown(self) -> str:
        from pybridge.typeset.notebook import verdict_markdown

        return verdict_markdown(self.to_text(), self.stated(self.candidate if self.formula else None))
