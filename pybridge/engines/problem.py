"""The question that an engine answers at one size, and its answer.

An engine is a function `decide(problem, seconds) -> Answer`. It need not check its witness, which the
driver tidies and evaluates exactly; nor tell `HOLDS` from `VACUOUS`, which the driver does too.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

from pybridge.claims.assumptions import Assumption, Reading
from pybridge.claims.syntax import Formula
from pybridge.claims.witness import Witness

W = TypeVar("W", covariant=True)


class Verdict(StrEnum):
    PROVED = "proved"
    HOLDS = "holds-in-scope"
    REFUTED = "refuted"
    UNKNOWN = "unknown"
    VACUOUS = "vacuous"

    @property
    def exit_code(self) -> int:
        return {"refuted": 1, "unknown": 3, "vacuous": 4}.get(self, 0)


@dataclass(frozen=True)
class Problem:
    """Always 1 <= sparsity < omega and seen <= omega; under sparsity also seen <= sparsity."""

    claim: Formula
    assumptions: frozenset[Assumption]
    omega: int
    seen: int
    sparsity: int
    reading: Reading = Reading.AT_CORPUS

    @property
    def unseen(self) -> int:
        return self.omega - self.seen

    @property
    def most_unseen_facts(self) -> int:
        """The largest size of F ∩ U."""
        return self.sparsity - self.seen if Assumption.SPARSE in self.assumptions else self.unseen


@dataclass(frozen=True)
class Answer(Generic[W]):
    """`HOLDS` means that no prior at all gives a counterexample at this size. `UNKNOWN` gives its reason."""

    verdict: Verdict
    witness: W | None = None
    reason: str = ""


Engine = Callable[[Problem, float], Answer[Witness]]
