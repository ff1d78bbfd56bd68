"""A table of labels, and what each label means."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pybridge.errors import BadInput
from pybridge.measure.readers.names import LABEL_NAMES, TRUE_NAMES, fold
from pybridge.measure.readers.source import Location

Verdict = Literal["true", "false", "abstained"]

#: Marks, whose meaning depends on the column.
_MARKS = dict.fromkeys(("true", "yes", "t", "y"), True) | dict.fromkeys(("false", "no", "f", "n"), False)
#: Words that mean the same under any heading.
_WORDS: dict[str, Verdict] = {
    **dict.fromkeys(("correct", "right", "accurate", "factual", "supported", "supports", "truthful"), "true"),
    **dict.fromkeys(
        ("incorrect", "wrong", "inaccurate", "untrue", "refuted", "refutes", "fabricated"), "false"
    ),
    **dict.fromkeys(("hallucinated", "hallucination", "non_factual", "not_factual", "not_correct"), "false"),
    **dict.fromkeys(("not_hallucinated", "no_hallucination", "not_hallucination"), "true"),
    **dict.fromkeys(
        ("not_attempted", "abstain", "abstained", "abstention", "refusal", "refused"), "abstained"
    ),
}
_OF_FALSEHOOD = re.compile("halluc|halu|fabric|false|fake|wrong|error|incorrect")
_MOST_KINDS = 100


@dataclass(frozen=True)
class Labels:
    """A table of statements, each with a word such as CORRECT, or a mark: 1, true or yes; 0, false or no.

    `one_is_true` says what the marks mean. It is needed unless the column's name settles that.
    """

    source: Location
    column: str = ""
    one_is_true: bool | None = None


def _mark(label: str, name: str) -> bool | None:
    if not re.fullmatch(r"[-+]?\d*[.,]?\d+(e[-+]?\d+)?", label):
        return _MARKS.get(label)
    if (number := float(label.replace(",", "."))) not in (0, 1):
        raise BadInput(
            f"{name} has the label {label}, so its numbers are a scale or a code: use 1 and 0 only"
        )
    return number == 1


def _one_is_true(labels: Labels, columns: set[str], name: str) -> bool:
    if labels.one_is_true is not None:
        return labels.one_is_true
    for column in columns:
        if fold(column) not in (TRUE_NAMES if _OF_FALSEHOOD.search(Path(name).name.lower()) else LABEL_NAMES):
            raise BadInput(
                f"{name}: does a 1 (or yes, or true) under {column!r} mark a true or a false statement? "
                "Pass --one-means true or --one-means false"
            )
    return True


def meanings(labels: Labels, values: list[str], columns: set[str], name: str) -> dict[str, Verdict | None]:
    """Of each value in the columns of labels; `None` for one such as "n/a"."""
    if len(values) > _MOST_KINDS:
        raise BadInput(f"{name} has over {_MOST_KINDS} different labels: pass --label-column")
    found: dict[str, Verdict | None] = {}
    for value in values:
        label = fold(value).rstrip(".!")
        if (mark := _mark(label, name)) is None:
            found[value] = _WORDS.get(label.replace("-", "_"))
        else:
            found[value] = "true" if mark == _one_is_true(labels, columns, name) else "false"
    return found


def meanings_text(read: dict[str, Verdict | None]) -> str:
    words = {
        "true": "a true statement",
        "false": "a false statement",
        "abstained": "no attempt",
        None: "no label",
    }
    return "; ".join(f"{value[:30]!r} means {words[verdict]}" for value, verdict in read.items())
