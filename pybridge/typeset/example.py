"""A counterexample as a paragraph and tables that fit a page."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from pybridge.grouping import grouped
from pybridge.models.claim import Claim
from pybridge.models.explanation import Table
from pybridge.typeset.formulas import Typesetter

#: A table is cut into pieces of so many characters and rows.
_WIDTH, _ROWS = 66, 30


def explained(claim: Claim, witness: Any) -> tuple[str, tuple[Table, ...]]:
    """The explanation that `search` prints, with its formulas typeset."""
    explanation, typeset = claim.model.explain(witness, claim), Typesetter(claim)
    tables = _pieces(*explanation.table)
    return (
        " ".join(map(typeset, [*explanation.setting, *explanation.failure])),
        tuple(tuple(tuple(map(typeset, row)) for row in table) for table in tables),
    )


def _pieces(heading: Sequence[str], *body: Sequence[str]) -> Iterator[Table]:
    """Each piece repeats the headings and the first column."""
    # A formula is narrower in type than in ASCII.
    widths = [
        3 + max(min(len(top), 4 + len(top) // 2), *map(len, rest))
        for top, *rest in zip(heading, *body, strict=True)
    ]
    groups = [[0]]
    for column in range(1, len(heading)):
        if len(groups[-1]) > 1 and sum(widths[i] for i in [*groups[-1], column]) > _WIDTH:
            groups.append([0])
        groups[-1].append(column)
    for group in groups:
        rows = _merged([[row[i] for i in group] for row in body])
        for top in range(0, len(rows), _ROWS):
            yield (tuple(heading[i] for i in group), *rows[top : top + _ROWS])


def _merged(rows: Sequence[Sequence[str]]) -> list[tuple[str, ...]]:
    """Rows that differ only in their labels become one, and empty ones go."""
    labels = grouped((tuple(cells), label) for label, *cells in rows if any(cells))
    return [(_each_of(named), *cells) for cells, named in labels.items()]


def _each_of(labels: Sequence[str]) -> str:
    def run_of(item: tuple[int, str]) -> object:
        numbered = re.fullmatch(r"(\D*)(\d+)", item[1])
        return (numbered[1], int(numbered[2]) - item[0]) if numbered else item

    runs = [[label for _, label in run] for _, run in groupby(enumerate(labels), run_of)]
    listed = ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)
    return f"each of {listed}" if len(labels) > 1 else listed
