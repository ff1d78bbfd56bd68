"""The rows of the hypothesis table, and the generated file that keeps them."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from pybridge.catalogue import Result, find
from pybridge.language.analysis import conclusion, implication, premises
from pybridge.language.printing import to_text
from pybridge.language.signature import Names
from pybridge.lean.certificate import Counterexample
from pybridge.models.claim import Claim, Reading
from pybridge.models.model import DEFINED
from pybridge.models.reading import read_claim

TABLE_FILE = Path(__file__).with_name("table.json")


@dataclass(frozen=True)
class HypothesisRow:
    """The result `id` without the hypothesis `dropped` is `claim`, under `assumes`.

    If the hypothesis is needed, `witness` refutes that under `reading`. If it is not, `prove` proves it.
    """

    id: str
    dropped: str
    claim: str
    assumes: tuple[str, ...]
    status: Literal["needed", "not-needed", "open"] = "open"
    reading: Reading = Reading.AT_CORPUS
    witness: Any = field(default=None, hash=False)

    @property
    def question(self) -> "HypothesisRow":
        return replace(self, status="open", reading=Reading.AT_CORPUS, witness=None)

    @property
    def names(self) -> Names:
        return find(self.id).names

    @property
    def stated(self) -> Claim:
        return read_claim(self.claim, assume=self.assumes, names=self.names, regular=self.reading)

    @property
    def refutation(self) -> Counterexample | None:
        return self.witness and Counterexample(self.stated, self.witness)


def questions(results: Iterable[Result]) -> Iterator[HypothesisRow]:
    """A row for each assumption and each conjunct of the premise, of each result outside the textbook."""
    for result in results:
        if not result.claim or result.is_textbook:
            continue
        stated = read_claim(result.claim, assume=result.assumes, names=result.names)
        claim, assumes = stated.formula, tuple(each.name for each in stated.assumptions)
        # A witness is rational, so none shows that a field must be Archimedean.
        # Without `defined`, a claim has no meaning.
        for assumption in (x.name for x in stated.assumptions if not x.of_field and x != DEFINED):
            yield HypothesisRow(
                result.id, assumption, to_text(claim), tuple(a for a in assumes if a != assumption)
            )
        for premise in premises(claim):
            weaker = implication([other for other in premises(claim) if other != premise], conclusion(claim))
            yield HypothesisRow(result.id, to_text(premise), to_text(weaker), assumes)


def _from_json(data: dict[str, Any]) -> HypothesisRow:
    row = HypothesisRow(**data)
    read = row.stated.model.from_stored
    return replace(
        row,
        assumes=tuple(row.assumes),
        reading=Reading(row.reading),
        witness=data["witness"] and read(data["witness"]),
    )


def load() -> list[HypothesisRow]:
    return list(map(_from_json, json.loads(TABLE_FILE.read_bytes())["rows"]))


def to_file_text(rows: Iterable[HypothesisRow]) -> str:
    """One row to a line, so that a change is easy to review."""
    lines = (
        json.dumps(
            vars(row) | {"witness": row.witness and row.stated.model.to_stored(row.witness, row.stated)}
        )
        for row in rows
    )
    mark = '"generated": "by `python -m pybridge.hypotheses`; do not edit"'
    return "{" + mark + ', "rows": [\n' + ",\n".join(lines) + "\n]}\n"
