"""What the site says of each hypothesis of a result."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass

from pybridge import hypotheses
from pybridge.catalogue import Result
from pybridge.hypotheses.table import questions
from pybridge.language.printing import to_latex
from pybridge.models.claim import Reading
from pybridge.models.prompted.witness import PromptedWitness
from pybridge.models.reading import parse
from pybridge.site.picture import Picture, picture_of, picture_of_prompted
from pybridge.typeset.example import Table, explained


@dataclass(frozen=True)
class Dropped:
    """All but `command` is prose."""

    hypothesis: str
    verdict: str
    command: str
    picture: Picture | None = None
    explanation: str = ""
    tables: tuple[Table, ...] = ()


def dropped_hypotheses(results: Iterable[Result]) -> dict[str, list[Dropped]]:
    """By result. An answer in the table counts only if it is to the question that the result poses now."""
    answers = {row.question: row for row in hypotheses.load()}
    found: dict[str, list[Dropped]] = {}
    for question in questions(results):
        found.setdefault(question.id, []).append(_dropped(answers.get(question, question)))
    return found


def _dropped(row: hypotheses.Row) -> Dropped:
    words = {each.name: each.spelling.words for each in row.stated.model.assumptions}
    name = words.get(row.dropped) or f"${to_latex(parse(row.dropped))}$"
    arguments = f"{shlex.quote(row.claim)} --assume {','.join(row.assumes) or 'none'}"
    if row.status == "not-needed":
        return Dropped(name, "The bound holds without it.", f"innovation prove {arguments}")
    stated = row.stated
    if row.witness is None or (row.refutation and row.refutation.objection()):
        return Dropped(name, "Whether it is needed is not settled.", f"innovation search {arguments}")
    if isinstance(row.witness, PromptedWitness):
        example = explained(stated, row.witness)
        return Dropped(
            name,
            "The bound fails.",
            f"innovation search {arguments}",
            picture_of_prompted(row.witness),
            *example,
        )
    everywhere = row.reading is Reading.EVERY_CORPUS
    reading = f" The example is regular at {'every' if everywhere else 'this'} corpus."
    return Dropped(
        name,
        f"The bound fails at $K = {row.witness.sparsity}$." + reading * stated.has_two_readings,
        f"innovation search {arguments} --regular {row.reading}",
        picture_of(row.witness),
        *explained(stated, row.witness),
    )
