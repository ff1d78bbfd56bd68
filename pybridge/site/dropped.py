"""What the site says of each hypothesis of a result."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field

from pybridge import hypotheses
from pybridge.catalogue import Result, find
from pybridge.hypotheses.table import questions
from pybridge.language.printing import to_latex
from pybridge.models.claim import Reading
from pybridge.models.reading import parse
from pybridge.site.picture import Picture, picture_of, rounded
from pybridge.typeset.example import Table, explained


@dataclass(frozen=True)
class Dropped:
    """All but `status` and `command` is prose."""

    hypothesis: str
    status: str
    verdict: str
    command: str
    picture: Picture | None = None
    explanation: str = ""
    numbers: dict[str, dict[str, str]] = field(default_factory=dict)
    """For the model and each world, its quantities."""
    sizes: str = ""


def dropped_hypotheses(results: Iterable[Result]) -> dict[str, list[Dropped]]:
    """By result. An answer in the table counts only if it is to the question that the result poses now."""
    answers = {row.question: row for row in hypotheses.load()}
    found: dict[str, list[Dropped]] = {}
    for question in questions(results):
        found.setdefault(question.id, []).append(_dropped(answers.get(question, question)))
    return found


def _dropped(row: hypotheses.Row) -> Dropped:
    stated = row.stated
    words = {each.name: each.spelling.words for each in stated.model.assumptions}
    name = words.get(row.dropped) or f"${to_latex(parse(row.dropped, row.names))}$"
    arguments = f"{shlex.quote(row.claim)} --assume {','.join(row.assumes) or 'none'}{find(row.id).flags}"
    if row.status == "not-needed":
        return Dropped(name, row.status, "The bound holds without it.", f"innovation prove {arguments}")
    command = f"innovation search {arguments}"
    if row.witness is None or (row.refutation and row.refutation.objection()):
        return Dropped(name, "open", "Whether it is needed is not settled.", command)
    picture = picture_of(row.witness)
    sizes = picture.sizes
    if stated.has_two_readings:
        sizes += f"; regular at {'every' if row.reading is Reading.EVERY_CORPUS else 'its'} corpus"
        command += f" --regular {row.reading}"
    explanation, tables = explained(stated, row.witness)
    verdict = f"The bound fails at {sizes}."
    return Dropped(name, row.status, verdict, command, picture, rounded(explanation), _numbers(tables), sizes)


def _numbers(tables: Iterable[Table]) -> dict[str, dict[str, str]]:
    """A table would not fit a phone, so each of its rows becomes a list."""
    found: dict[str, dict[str, str]] = {}
    for (kind, *headings), *rows in tables:
        names = [f"statement {name}" if name.isdigit() else name for name in headings]
        for label, *cells in rows:
            filled = {name: rounded(cell) for name, cell in zip(names, cells, strict=True) if cell}
            found.setdefault(f"{kind} {label}".strip(), {}).update(filled)
    return found
