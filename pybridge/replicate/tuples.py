"""The paper's appendix D.1: n-gram models of seven-field biographies, where the facts are known."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from pybridge.progress import progress_bar
from pybridge.replicate import pins
from pybridge.replicate.data import Data, digest
from pybridge.replicate.exact import Chain, Share
from pybridge.replicate.ngram import NgramModel, Sampler, Sentence

ORDERS = range(2, 6)
SIZE = 500
AS_RUN = Sampler(limit=15, length=7)
MENDED = replace(AS_RUN, from_start=True)


@dataclass(frozen=True)
class TupleRow:
    n: int
    innovation: Share
    hallucination: Share
    matches_authors: bool
    from_start: Share


@dataclass(frozen=True)
class Tuples:
    """If each fact has a name of its own, an unseen fact starts with a token that the model never saw."""

    facts: int
    names: int
    corpus: int
    rows: list[TupleRow]


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _rows(table: str) -> list[Sentence]:
    return [tuple(row) for row in csv.reader(io.StringIO(table, newline="")) if row]


def run_tuples(data: Data, files: dict[str, str]) -> Tuples:
    """Adds the generations to `files`."""
    facts, corpus = _rows(data.text(pins.TUPLE_FACTS)), _rows(data.text(pins.TUPLE_CORPUS))
    rows = []
    with progress_bar("Tuples", len(ORDERS)) as report:
        for n in ORDERS:
            model = NgramModel(n, corpus)
            chain, generated = Chain(model), model.generate(AS_RUN, SIZE)
            files[f"generations/tuples-n{n}.csv"] = table = as_csv(generated)
            rows.append(
                TupleRow(
                    n=n,
                    innovation=chain.share_outside(AS_RUN, generated, corpus),
                    hallucination=chain.share_outside(AS_RUN, generated, facts),
                    matches_authors=digest(table.encode()) == pins.TUPLE_GENERATION_HASHES[n],
                    from_start=chain.share_outside(MENDED, model.generate(MENDED, SIZE), corpus),
                )
            )
            report(len(rows))
    return Tuples(len(facts), len({fact[0] for fact in facts}), len(corpus), rows)
