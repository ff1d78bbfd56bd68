"""What a citation says, before it is set in LaTeX or Markdown."""

import hashlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pybridge.catalogue import Result
from pybridge.catalogue.papers import credit

if TYPE_CHECKING:
    from pybridge.typeset.example import Table

UNPROVED = "in this copy of the library, its proof rests on `sorry` or on an axiom of its own"

SETTING = "\1"
"""Stands in a statement where the reference to its setting goes."""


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
    sketch: tuple[str, ...] = ()
    """The steps of the proof, in prose. Lean has not read them."""

    @property
    def label(self) -> str:
        return self.name if self.what == "result" else self.fingerprint

    def key(self, body: str) -> str:
        """Identifies the Lean statement and the words that the paper gives for it."""
        return f"{self.fingerprint}-{wording_digest(body)}"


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
