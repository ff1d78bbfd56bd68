"""What `sharpen` has established at one size."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import Any

from pybridge.digits import any_length
from pybridge.models.claim import Claim
from pybridge.models.sizes import Size
from pybridge.search.task import Task
from pybridge.sharpen.domain import Domain
from pybridge.sharpen.limit import at, between


class Status(StrEnum):
    EXACT = "exact"
    UNKNOWN = "unknown"
    VACUOUS = "vacuous"
    #: At every value tried, out to 2^64 or to within 2^-64 of the domain's end.
    NEVER_FAILS = "never-fails"
    NEVER_HOLDS = "never-holds"


@dataclass(frozen=True)
class Bound:
    """One size. `holds_at` and `refuted_at` are values on either side of the best, where they are known."""

    size: Size
    status: Status = Status.UNKNOWN
    reason: str = "out of time"
    sign: int = 0
    """1 if the claim gets weaker as c grows, so that the best c is the smallest; -1 if the largest."""
    domain: Domain = field(default_factory=Domain)
    candidate: Fraction | None = None
    """Every value on its unsafe side is refuted. It is the best value once the safe side is known to hold."""
    holds_at: Fraction | None = None
    refuted_at: Fraction | None = None
    witness: Any = None
    """It refutes the claim at `refuted_at`."""
    certificate: Path | None = None
    """Lean's check of that witness."""
    proof: Path | None = None
    """Lean's check of the claim's `safe_side`, at this size."""
    undefined: tuple[str, ...] = ()
    to_show: Claim | None = None
    """What would settle it: the `safe_side`, or the claim at the least safe value if none is refuted."""
    is_final: bool = False
    """More time would tell no more."""

    @property
    def best(self) -> Fraction | None:
        return self.candidate if self.status is Status.EXACT else None

    @property
    def certified(self) -> bool:
        return self.certificate is not None and self.proof is not None

    def safe_side(self, claim: Claim, best: Fraction) -> Claim | None:
        """The claim at the best value; or, if that is refuted, at every safer one."""
        ends = (best, self.domain.high) if self.sign > 0 else (self.domain.low, best)
        return between(claim, *ends) if best == self.refuted_at else at(claim, best)

    def settled(self) -> "Bound":
        """Once `to_show` is known to hold."""
        if self.candidate is None:
            *_, last = self.domain.towards(-self.sign)
            return replace(self, status=Status.NEVER_FAILS, holds_at=last)
        return replace(
            self, status=Status.EXACT, holds_at=None if self.candidate == self.refuted_at else self.candidate
        )

    @property
    def holds_at_best(self) -> bool | None:
        return None if self.best is None else self.holds_at == self.best

    @any_length()
    def to_json(self, task: Task) -> dict[str, Any]:
        def text(value: object) -> str | None:
            return None if value is None else str(value)

        return {
            "size": task.named(self.size),
            "status": self.status,
            **({"reason": self.reason} if self.status is Status.UNKNOWN else {}),
            "best": text(self.best),
            "holds_at_best": self.holds_at_best,
            "candidate": text(self.candidate),
            "direction": {1: "smallest", -1: "largest"}.get(self.sign),
            "domain": str(self.domain),
            "holds_at": text(self.holds_at),
            "refuted_at": text(self.refuted_at),
            "certified": self.certified,
            "proof": text(self.proof),
            "certificate": text(self.certificate),
            "witness": self.witness and task.claim.model.to_json(self.witness, task.claim),
        }
