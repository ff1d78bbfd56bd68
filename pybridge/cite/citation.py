"""What a citation says, before it is set in LaTeX or Markdown."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pybridge.catalogue import Result
from pybridge.catalogue.papers import credit

if TYPE_CHECKING:
    from pybridge.models.explanation import Table

UNPROVED = "in this copy of the library, its proof rests on `sorry` or on an axiom of its own"

SETTING = "\1"
"""Stands in a statement where the reference to its setting goes."""
_LEMMA = re.compile("\2([0-9a-f]+) (.*?)\2")


@dataclass(frozen=True)
class Citation:
    """`title`, `statement`, `credit`, `departures` and the tables are prose; the rest is plain text."""

    what: Literal["result", "certificate", "setting"]
    name: str
    """A result's id, or the name of a file."""
    kind: str
    title: str
    statement: str
    credit: str
    """As `pybridge.catalogue.papers.credit` writes it."""
    lean: str
    fingerprint: str
    departures: tuple[str, ...] = ()
    tables: tuple["Table", ...] = ()
    own_title: str = ""
    """The author's, which replaces `title`."""
    setting: str = ""
    """The fingerprint of the setting that the statement refers to."""
    proof: tuple[str, ...] = ()
    """An opening, and then the steps, in prose with references as in `credit`. Lean has not read it."""
    proof_title: str = "Proof"
    anchor: str = ""
    """By this a later proof refers to it as a lemma."""

    def written_proof(self, write: Callable[[str], str], link: Callable[[str, str], str]) -> list[str]:
        """In one format. `link` writes a reference to a lemma, from its anchor and its name."""
        parted = (_LEMMA.split(each) for each in self.proof)
        return [
            write(first)
            + "".join(link(*rest[i : i + 2]) + write(rest[i + 2]) for i in range(0, len(rest), 3))
            for first, *rest in parted
        ]

    @property
    def label(self) -> str:
        return self.name if self.what == "result" else self.fingerprint

    def key(self, body: str) -> str:
        """Identifies the Lean statement and the words that the paper gives for it."""
        return f"{self.fingerprint}-{wording_digest(body)}"


def lemma_reference(anchor: str, name: str) -> str:
    """Stands in a proof for the proposition with this anchor."""
    return f"\2{anchor} {name}\2"


def wording_digest(body: str) -> str:
    """Ignores spacing, since editors wrap and indent."""
    return hashlib.sha256("".join(body.split()).encode()).hexdigest()[:6]


def of_result(result: Result) -> Citation:
    return Citation(
        what="result",
        name=result.id,
        kind=result.kind,
        title=result.title,
        statement=result.statement,
        credit=credit(result),
        lean=result.lean,
        fingerprint=result.fingerprint,
        departures=result.departures,
    )
