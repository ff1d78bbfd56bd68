"""A table of labels, and what each label means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pybridge.errors import BadInput
from pybridge.measure.readers.names import LABEL_NAMES, TRUE_NAMES, fold
from pybridge.measure.readers.source import Location, listed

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
NAME_THE_VALUES = "Say what its values mean with --true-label and --false-label."


@dataclass(frozen=True)
class Labels:
    """A table of statements, each with a word such as CORRECT, or a mark: 1, true or yes; 0, false or no.

    `one_is_true` says what the marks mean. It is needed unless the column's name settles that.
    `true` and `false` name the table's own values, such as S and NS.
    """

    source: Location
    column: str = ""
    one_is_true: bool | None = None
    true: str | Sequence[str] = ()
    false: str | Sequence[str] = ()


def _folded(label: object) -> str:
    return fold(str(label)).rstrip(".!").removesuffix(".0")


def _own_values(labels: Labels) -> dict[str, Verdict]:
    true, false = ({*map(_folded, listed(given))} for given in (labels.true, labels.false))
    if true & false:
        raise BadInput(f"the label {min(true & false)!r} cannot mean both true and false")
    return {**dict.fromkeys(true, "true"), **dict.fromkeys(false, "false")}


def _mark(label: str, name: str) -> bool | None:
    if not re.fullmatch(r"[-+]?\d*[.,]?\d+(e[-+]?\d+)?", label):
        return _MARKS.get(label)
    if (number := float(label.replace(",", "."))) not in (0, 1):
        raise BadInput(
            f"{name} has the label {label}, so its numbers are a scale or a code. {NAME_THE_VALUES}"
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
    own = _own_values(labels)
    # Among a user's own values, a 1 or an N may mean anything.
    has_marks = not own or labels.one_is_true is not None
    found: dict[str, Verdict | None] = {}
    for value in values:
        label = _folded(value)
        if label in own or not has_marks or (mark := _mark(label, name)) is None:
            found[value] = own.get(label) or _WORDS.get(label.replace("-", "_"))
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
