"""The question that an engine answers at one size, and its answer.

An engine need not check its witness, which the driver evaluates exactly; nor tell `HOLDS` from `VACUOUS`,
which the driver does too.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, TypeVar

from pybridge.models.claim import Claim
from pybridge.models.sizes import Size

W = TypeVar("W", covariant=True)

UNDEFINED = "a term is not known to be defined"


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
class Answer(Generic[W]):
    """`HOLDS` means that no prior at all gives a counterexample at this size. `UNKNOWN` gives its reason."""

    verdict: Verdict
    witness: W | None = None
    reason: str = ""
    open_ended: bool = False
    """It comes from a search by guesses: a large size costs no more, and more time rarely settles one."""
    undefined: tuple[str, ...] = ()
    """The obligations that could not be shown."""
