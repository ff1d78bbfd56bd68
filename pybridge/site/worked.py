"""The worked papers of `examples/`, in prose. The site reads their files, and does not check them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from pybridge.claims_file import Entry, read_claims_file
from pybridge.proof.outline import Hint
from pybridge.prove.questions import AskedClaim, read_questions
from pybridge.search.driver import DEFAULT_TIMEOUT
from pybridge.site.glossary import data
from pybridge.typeset.wording import conditional, formula, further_notation, setting

#: How a long formula is set on two lines of a paper. The site breaks it to fit the screen.
_PAPER_LAYOUT = re.compile(r"\\(?:begin|end)\{gathered\}|\\\\ \{\}")


@dataclass(frozen=True)
class WorkedClaim:
    entry: Entry
    setting: str
    """The notation of its model, if it is the paper's first claim in that model."""
    statement: str
    notation: str
    """For the abbreviations that only its steps have."""
    steps: Sequence[tuple[str, Sequence[Hint]]]
    uses: Sequence[Hint]


@dataclass(frozen=True)
class WorkedPaper:
    name: str
    title: str
    opening: Sequence[str]
    """The paragraphs of the comment with which its file begins."""
    claims: Sequence[WorkedClaim]


def worked_papers(root: Path) -> Iterator[WorkedPaper]:
    """An installed package has no examples, and so none of these pages."""
    for name, title in data("front.toml")["worked"].items():
        if (file := root / "examples" / f"{name}.toml").is_file():
            comment = takewhile(lambda line: line.startswith("#"), file.read_text("utf-8").splitlines())
            opening = re.split(r"\n{2,}", "\n".join(line.removeprefix("#").strip() for line in comment))
            questions = read_questions(read_claims_file(file), DEFAULT_TIMEOUT)
            yield WorkedPaper(name, title, opening, [_in_prose(each, questions) for each in questions])


def _in_prose(question: AskedClaim, questions: Sequence[AskedClaim]) -> WorkedClaim:
    claim, outline = question.claim, question.lemma.outline
    alike = [each.claim for each in questions if each.claim.model == claim.model]
    return WorkedClaim(
        question.entry,
        setting(alike) if claim is alike[0] else "",
        _PAPER_LAYOUT.sub("", conditional(claim, question.lemma.sizes)),
        " ".join(further_notation(claim, outline.written)),
        [(f"${formula(claim, step.formula)}$", step.by) for step in outline.steps],
        outline.uses,
    )
