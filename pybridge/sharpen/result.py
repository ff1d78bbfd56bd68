"""What `sharpen` has established."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import Any

from pybridge.digits import any_length
from pybridge.engines.problem import Verdict
from pybridge.models.corpus import CORPUS
from pybridge.models.corpus.listing import to_json
from pybridge.models.corpus.witness import Witness
from pybridge.models.sizes import Size
from pybridge.search.task import Task
from pybridge.sharpen.domain import Domain


class Status(StrEnum):
    EXACT = "exact"
    UNKNOWN = "unknown"
    VACUOUS = "vacuous"
    #: At every value tried, out to 2^64 or to within 2^-64 of the domain's end.
    NEVER_FAILS = "never-fails"
    NEVER_HOLDS = "never-holds"


@dataclass(frozen=True)
class Bound:
    """One size. `best` is set only when it is exact; `holds_at` and `refuted_at` bracket it in any case."""

    size: Size
    status: Status = Status.UNKNOWN
    reason: str = "out of time"
    sign: int = 0
    """1 if the claim gets weaker as c grows, so that the best c is the smallest; -1 if the largest."""
    domain: Domain = field(default_factory=Domain)
    best: Fraction | None = None
    holds_at: Fraction | None = None
    refuted_at: Fraction | None = None
    witness: Witness | None = None
    """It refutes the claim at `refuted_at`."""
    certificate: Path | None = None

    @property
    def holds_at_best(self) -> bool | None:
        return None if self.best is None else self.holds_at == self.best

    @any_length()
    def to_json(self) -> dict[str, Any]:
        def text(value: object) -> str | None:
            return None if value is None else str(value)

        return {
            "size": dict(zip((axis.flag for axis in CORPUS.axes), self.size, strict=True)),
            "status": self.status,
            **({"reason": self.reason} if self.status is Status.UNKNOWN else {}),
            "best": text(self.best),
            "holds_at_best": self.holds_at_best,
            "direction": {1: "smallest", -1: "largest"}.get(self.sign),
            "domain": str(self.domain),
            "holds_at": text(self.holds_at),
            "refuted_at": text(self.refuted_at),
            "certified": self.certificate is not None,
            "certificate": text(self.certificate),
            "witness": self.witness and to_json(self.witness),
        }


@dataclass(frozen=True)
class SharpenResult:
    task: Task
    bounds: Sequence[Bound]
    seconds: float
    guess: str | None = None
    """A formula that fits the exact values. It is a guess, and nothing more."""
    certificate_error: str = ""

    @property
    def best(self) -> Fraction | None:
        """For a single size."""
        return self.bounds[0].best if len(self.bounds) == 1 else None

    @property
    def holds_at_best(self) -> bool | None:
        return self.bounds[0].holds_at_best if len(self.bounds) == 1 else None

    @property
    def exit_code(self) -> int:
        statuses = {bound.status for bound in self.bounds}
        if Status.UNKNOWN in statuses:
            return Verdict.UNKNOWN.exit_code
        if statuses <= {Status.VACUOUS}:
            return Verdict.VACUOUS.exit_code
        return 0 if Status.EXACT in statuses else Verdict.UNKNOWN.exit_code

    @any_length()
    def to_json(self) -> dict[str, Any]:
        rows = [bound.to_json() for bound in self.bounds]
        several = {"best": None, "holds_at_best": None, "guess": self.guess, "sizes": rows}
        return {
            **self.task.claim.to_json(),
            "seconds": self.seconds,
            **({"certificate_error": self.certificate_error} if self.certificate_error else {}),
            **(rows[0] if len(rows) == 1 else several),
        }
