"""What a citation says, before it is set in LaTeX or Markdown."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from pybridge.catalogue import Result
from pybridge.catalogue.papers import Paper, credit, paper_of

REFERENCE = "\0"
"""Stands in a credit where the reference to the paper goes."""

UNPROVED = "in this copy of the library, its proof rests on `sorry` or on an axiom of its own"

Table = tuple[tuple[str, ...], ...]
"""Rows of prose, the headings first."""


@dataclass(frozen=True)
class Citation:
    """`title`, `statement`, `credit`, `departures` and the tables are prose; the rest is plain text."""

    what: Literal["result", "certificate"]
    name: str
    """A result's id, or the name of a certificate's file."""
    kind: str
    title: str
    statement: str
    credit: str
    lean: str
    fingerprint: str
    paper: Paper | None = None
    place: str = ""
    departures: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()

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
        credit=credit(result, REFERENCE),
        lean=result.lean,
        fingerprint=result.fingerprint,
        paper=paper_of(result),
        place=result.printed_as or result.preprint_as,
        departures=result.departures,
    )
