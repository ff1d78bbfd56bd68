"""The question that an engine answers at one size, and its answer.

An engine need not check its witness, which the driver evaluates exactly; nor tell `HOLDS` from `VACUOUS`,
which the driver does too.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, Generic, TypeVar

from pybridge.engines.summaries import Assumed, Summary, claim_of
from pybridge.language.syntax import Formula, Quantity
from pybridge.models.claim import Claim, Reading
from pybridge.models.corpus.witness import Witness
from pybridge.models.sizes import Size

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
class Question:
    claim: Claim
    size: Size
    direct: bool = False
    """Only the reference encoding may be used."""
    hint: Any = None
    """Under the reading `every-corpus`, a refutation at one corpus of this size."""
    brief: bool = False
    """The answer was not asked for, so steps that may well settle nothing get only a moment."""


@dataclass(frozen=True)
class Problem:
    """A question in the first paper's summaries.

    Always 1 <= sparsity < omega and seen <= omega; under sparsity also seen <= sparsity.
    """

    claim: Formula
    assumptions: frozenset[Assumed]
    omega: int
    seen: int
    sparsity: int
    reading: Reading = Reading.AT_CORPUS

    @cached_property
    def stated(self) -> Claim:
        return claim_of(self.claim, self.assumptions, self.reading)

    def objection(self, witness: Witness) -> str | None:
        return self.stated.model.objection(witness, self.stated)

    @property
    def sizes(self) -> dict[Quantity, int]:
        return {
            Summary.OMEGA: self.omega,
            Summary.SEEN: self.seen,
            Summary.UNSEEN: self.unseen,
            Summary.SPARSITY: self.sparsity,
        }

    @property
    def unseen(self) -> int:
        return self.omega - self.seen

    @property
    def most_unseen_facts(self) -> int:
        """The largest size of F ∩ U."""
        return self.sparsity - self.seen if Assumed.SPARSE in self.assumptions else self.unseen


@dataclass(frozen=True)
class Answer(Generic[W]):
    """`HOLDS` means that no prior at all gives a counterexample at this size. `UNKNOWN` gives its reason."""

    verdict: Verdict
    witness: W | None = None
    reason: str = ""
    open_ended: bool = False
    """It comes from a search by guesses: a large size costs no more, and more time rarely settles one."""


Engine = Callable[[Problem, float], Answer[Witness]]
