"""The outcome of a search."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from pybridge.claims.assumptions import in_order
from pybridge.claims.printing import to_text
from pybridge.digits import any_length
from pybridge.engines.problem import Verdict
from pybridge.search.sizes import Size
from pybridge.search.sweep import Findings
from pybridge.search.task import Task

W = TypeVar("W")


@dataclass(frozen=True)
class SearchResult(Generic[W]):
    task: Task[W]
    findings: Findings[W]
    seconds: float
    """The search alone, without start-up or Lean."""
    every_corpus: Verdict | None = None
    """For a refutation, the verdict under the paper's reading of regularity, if that was asked for."""
    every_corpus_search: "SearchResult[W] | None" = None
    """The further search behind that verdict, where this witness does not settle it."""
    certificate: Path | None = None
    """Set only once Lean has accepted the file."""
    certificate_error: str = ""

    @property
    def verdict(self) -> Verdict:
        return self.findings.verdict

    @property
    def witness(self) -> W | None:
        return self.findings.witness

    @property
    def certified(self) -> bool:
        return self.certificate is not None

    @any_length()
    def to_json(self) -> dict[str, Any]:
        task, findings, witness = self.task, self.findings, self.witness

        def named(size: Size) -> dict[str, int]:
            return dict(zip(task.size_names, size, strict=True))

        optional = {
            "reason": findings.reason,
            "certificate_error": self.certificate_error,
            "every_corpus": self.every_corpus,
            "size": findings.refuted_at and named(findings.refuted_at),
            "witness": witness is not None and task.witness_json(witness),
            "every_corpus_search": self.every_corpus_search and self.every_corpus_search.to_json(),
        }
        return {
            "verdict": self.verdict,
            "claim": to_text(task.claim),
            "assume": in_order(task.assumptions),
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
        return self.task.covers
