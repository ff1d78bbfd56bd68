"""Settling one row: a counterexample, as convincing as can be found, or else a proof."""

from dataclasses import replace
from typing import Any

from pybridge.hypotheses.table import Row
from pybridge.models.claim import Reading
from pybridge.models.corpus.witness import Witness
from pybridge.prove import prove
from pybridge.search import Verdict, search

_SECONDS = 10
#: Sizes where the bounds with an error term in K/|U| say something, and that the default sweep only samples.
_WIDE: dict[str, Any] = {"omega": 10**6, "seen": "1..6", "sparsity": "1..12"}


def settle(row: Row) -> Row:
    """Lean has checked a proof, but not yet a witness."""
    if not row.stated.model.has_readings:
        if prove(row.stated, timeout=_SECONDS, refute=False).verdict is Verdict.PROVED:
            return replace(row, status="not-needed")
        found = search(row.stated, timeout=_SECONDS, certify=False).witness
        return replace(row, status="needed", witness=found) if found else row

    def refute(reading: Reading, **sizes: Any) -> Witness | None:
        result = search(
            row.claim,
            assume=row.assumes,
            names=row.names,
            regular=reading,
            timeout=_SECONDS,
            certify=False,
            **sizes,
        )
        witness: Witness | None = result.witness
        return witness

    witness = refute(Reading.AT_CORPUS, seen="1..2")
    if (
        not witness
        and prove(row.claim, assume=row.assumes, names=row.names, refute=False).verdict is Verdict.PROVED
    ):
        return replace(row, status="not-needed")
    witness = witness or refute(Reading.AT_CORPUS) or refute(Reading.AT_CORPUS, **_WIDE)
    if not witness:
        return row
    if not row.stated.has_two_readings:
        return replace(row, status="needed", reading=Reading.EVERY_CORPUS, witness=witness)
    # A counterexample with something in the corpus is the more convincing.
    if symmetric := refute(Reading.EVERY_CORPUS, seen="1..2") or refute(Reading.EVERY_CORPUS):
        return replace(row, status="needed", reading=Reading.EVERY_CORPUS, witness=symmetric)
    return replace(row, status="needed", witness=witness)
