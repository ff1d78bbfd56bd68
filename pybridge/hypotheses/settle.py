"""Settling one row: a counterexample, as convincing as can be found, or else a proof."""

from dataclasses import replace
from typing import Any

from pybridge.hypotheses.table import HypothesisRow
from pybridge.models.claim import Reading
from pybridge.prove import prove
from pybridge.search import Verdict
from pybridge.search.driver import find_counterexample
from pybridge.search.task import Task

_SECONDS = 10
#: Sizes to search, the most convincing first: something in the corpus; the default; and sizes at which the
#: bounds with an error term in K/|U| say something. A model takes those whose flags it has.
_SIZES: list[dict[str, Any]] = [{"seen": "1..2"}, {}, {"omega": 10**6, "seen": "1..6", "sparsity": "1..12"}]


def settle(row: HypothesisRow) -> HypothesisRow:
    """Lean has checked a proof, but not yet a witness."""
    claim = row.stated
    if prove(claim, timeout=_SECONDS, refute=False).verdict is Verdict.PROVED:
        return replace(row, status="not-needed")
    sizes = [each for each in _SIZES if each.keys() <= {axis.flag for axis in claim.model.axes}]

    def refute(reading: Reading) -> Any:
        task = Task(replace(claim, reading=reading))
        found = (find_counterexample(task, each, _SECONDS, both_readings=False).witness for each in sizes)
        return next(filter(None, found), None)

    if not (witness := refute(Reading.AT_CORPUS)):
        return row
    # A counterexample under the paper's reading is the stronger.
    stronger = (
        refute(Reading.EVERY_CORPUS) if claim.has_two_readings else claim.model.has_readings and witness
    )
    reading = Reading.EVERY_CORPUS if stronger else Reading.AT_CORPUS
    return replace(row, status="needed", reading=reading, witness=stronger or witness)
