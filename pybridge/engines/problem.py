"""What an engine answers at one size.

An engine need not check its witness, which the driver evaluates exactly; nor tell `HOLDS` from `VACUOUS`,
which the driver does too.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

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
class Answer:
    """`HOLDS` means that no prior at all gives a counterexample at this size. `UNKNOWN` gives its reason."""

    verdict: Verdict
    witness: Any = None
    reason: str = ""
    shape: Any = field(default=None, compare=False, repr=False)
    """The shape of the witness, in which a better one may be found."""
    undefined: tuple[str, ...] = ()
    """The obligations that could not be shown."""
