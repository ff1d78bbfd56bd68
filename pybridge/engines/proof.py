"""What an engine returns when it finds a proof. Nothing here is trusted: Lean has yet to check it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pybridge.models.claim import Claim
from pybridge.proof.outline import Outline, Reported
from pybridge.solver.worker import OUT_OF_TIME as OUT_OF_TIME


class Unproved(Exception):
    """No proof of a goal was found. The text says what is missing, in the user's terms."""


@dataclass(frozen=True)
class Goal:
    claim: Claim
    sizes: Mapping[str, int] = field(default_factory=dict)
    """Those that are fixed, by the symbols of their axes."""
    facts: Sequence[Mapping[str, Any]] = ()
    """The registered lemmas, as the catalogue exports them."""
    quick: bool = False
    """Only an easy proof is of interest."""
    outline: Outline = field(default_factory=Outline)
    memory: Path | None = None
    """The folder that keeps the proofs of steps."""
    is_written: bool = True
    """If not, it is only asked whether there is a proof, which then has no script and no argument."""


@dataclass(frozen=True)
class Proof:
    imports: tuple[str, ...]
    """The Lean modules that the script needs."""
    tactics: tuple[str, ...]
    """The lines, `intro` first, that close `statement_of(claim, sizes).text`. The file indents them alike."""
    uses: tuple[str, ...] = ()
    """The ids of the catalogued results that it rests on."""
    unused: tuple[str, ...] = ()
    """The claim's assumptions that it does not need: each by its name, or a `--given` by its text."""
    lemmas: tuple[str, ...] = ()
    """The Lean names of the registered facts that it cites."""
    conditions: tuple[str, ...] = ()
    """Named assumptions of the model that it adds to the claim's. The script is for the claim with them."""
    before: tuple[str, ...] = ()
    """The lines of further theorems, which the script applies."""
    confirm: Callable[[], int] | None = field(default=None, compare=False)
    """Has sympy confirm its identities, and says how many there are; 0 if one fails."""
    steps: tuple[Reported, ...] = ()
    """The user's, or else those that were found. The last is the claim's own conclusion."""


@dataclass(frozen=True)
class Failure:
    missing: str
    timed_out: bool = False
    """A strategy ran out of time, and with more might yet succeed."""
    undefined: tuple[str, ...] = ()
    """The obligations that could not be shown."""
    steps: tuple[Reported, ...] = ()
    partial: Proof | None = None
    """A script in which each open step is `sorry`."""


@dataclass(frozen=True)
class Review:
    """How many of a proof's identities sympy confirms, and whether the claim is vacuous."""

    identities: int = 0
    vacuous: tuple[Claim, Proof] | None = None
    """The claim that nothing meets the hypotheses, with its proof."""
    instance: Mapping[str, Any] | None = None
    """A case that meets the hypotheses."""
