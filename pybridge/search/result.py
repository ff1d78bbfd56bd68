"""The outcome of a search."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pybridge.digits import any_length
from pybridge.engines.problem import Verdict
from pybridge.search.sweep import Findings
from pybridge.search.task import Task
from pybridge.shown import Shown

if TYPE_CHECKING:
    from pybridge.proving import Attempt


@dataclass(frozen=True)
class SearchResult(Shown):
    task: Task
    findings: Findings
    seconds: float
    """The search alone, without start-up or Lean."""
    every_corpus: Verdict | None = None
    """For a refutation, the verdict under the paper's reading of regularity, if that was asked for."""
    every_corpus_search: "SearchResult | None" = None
    """The further search behind that verdict, where this witness does not settle it."""
    refutation: Path | None = None
    """The witness's certificate, once Lean has accepted it."""
    proof: "Attempt | None" = None
    """Lean's confirmation that there is no counterexample."""
    proof_seconds: float = 0.0
    certificate_error: str = ""
    unproved: tuple[str, ...] = ()
    """The obligations that the prover could not show."""

    @property
    def undefined(self) -> list[str]:
        """The obligations on which an `unknown` hangs."""
        found = (*self.unproved, *(x for each in self.findings.answers.values() for x in each.undefined))
        return list(dict.fromkeys(found)) if self.verdict is Verdict.UNKNOWN else []

    @property
    def qualifier(self) -> str:
        """For a refutation that does not carry over to the paper's reading."""
        if self.every_corpus in (None, Verdict.REFUTED):
            return ""
        return f"with regularity at one corpus; under the paper's reading: {self.every_corpus}"

    @property
    def verdict(self) -> Verdict:
        return self.findings.verdict

    @property
    def witness(self) -> Any:
        return self.findings.witness

    @property
    def certificate(self) -> Path | None:
        """A file that Lean has accepted, and that says what the verdict does."""
        return (
            self.proof.certificate
            if self.proof and (self.proof.verdict is Verdict.VACUOUS) == (self.verdict is Verdict.VACUOUS)
            else self.refutation
        )

    @property
    def proved_everywhere(self) -> bool:
        theorem = self.proof and self.proof.theorem
        return bool(
            theorem and not theorem.sizes and theorem.claim == self.task.claim.assuming(*self.conditions)
        )

    @property
    def conditions(self) -> list[str]:
        """The named assumptions that the proof adds to the claim's."""
        assumptions = self.proof.theorem.claim.assumptions if self.proof else ()
        return [each.name for each in assumptions if not each.own and not self.task.claim.assumes(each.name)]

    @property
    def certified(self) -> bool:
        return self.certificate is not None

    def to_text(self) -> str:
        from pybridge.search.report import render

        return render(self)

    def to_markdown(self) -> str:
        from pybridge.typeset.notebook import verdict_markdown

        return verdict_markdown(self.to_text(), self.task.claim, witness=self.witness)

    @any_length()
    def to_json(self) -> dict[str, Any]:
        task, findings, witness = self.task, self.findings, self.witness
        named, further = task.named, self.every_corpus_search
        optional = {
            "reason": findings.reason,
            "undefined": self.undefined,
            "certificate_error": self.certificate_error,
            "proved_for": self.certified
            and self.proof
            and ("every size" if self.proved_everywhere else "these sizes"),
            "conditions": self.certified and self.conditions,
            "every_corpus": self.every_corpus,
            "every_corpus_certificate": further and further.certificate and str(further.certificate),
            "size": findings.refuted_at and named(findings.refuted_at),
            "witness": witness is not None and task.claim.model.to_json(witness),
            "every_corpus_search": further and further.to_json(),
        }
        return {
            "verdict": self.verdict,
            **task.claim.to_json(),
            **task.claim.unsaid,
            **task.claim.variation,
            "regular": task.reading,
            "covers": self.covers,
            "certified": self.certified,
            "certificate": self.certificate and str(self.certificate),
            "seconds": self.seconds,
            **{key: value for key, value in optional.items() if value},
            "settled": list(map(named, findings.settled)),
            "unsettled": list(map(named, findings.unsettled)),
        }

    @property
    def covers(self) -> str:
        """What was searched at a settled size."""
        return self.task.claim.model.covers(self.task.claim)
