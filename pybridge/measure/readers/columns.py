"""Which columns of a table hold the statement, the prompt and the label."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pybridge.errors import BadInput
from pybridge.measure.database import Database
from pybridge.measure.readers import names as usual
from pybridge.measure.readers.names import fold
from pybridge.measure.readers.nested import is_conversation

SAMPLE_ROWS = 1000
_PRINTED_TURNS = re.compile(r"""\[\s*\{\s*["'](role|from|content)["']\s*:.*\]""", re.DOTALL)
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)(e[-+]?\d+)?|true|false", re.IGNORECASE)


@dataclass(frozen=True)
class Request:
    """The columns that the user named. `label` is `None` if no label is read, and empty if it is unnamed."""

    columns: Sequence[str] = ()
    label: str | None = None
    prompt: str | None = None
    needs_prompt: bool = True

    @property
    def names(self) -> list[str]:
        """Those that only a header can supply."""
        return [name for name in (*self.columns, self.label) if name and name != "*" and not name.isdecimal()]


@dataclass(frozen=True)
class Choice:
    """Positions among `names`."""

    names: Sequence[str]
    text: Sequence[int]
    prompt: int | None = None
    label: int | None = None

    def __hash__(self) -> int:
        return hash((*self.names, *self.text, self.prompt, self.label))

    def describe(self) -> str:
        extras = {"prompts": self.prompt, "labels": self.label}
        return f"column {' + '.join(self.names[i] for i in self.text)}" + "".join(
            f", {what} in {self.names[i]}" for what, i in extras.items() if i is not None
        )


def _listed(names: Sequence[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:20]) + (", ..." if len(names) > 20 else "")


def _find(names: Sequence[str], wanted: str, file: str) -> int | None:
    for same in (lambda name: name == wanted, lambda name: fold(name) == fold(wanted)):
        matches = [i for i, name in enumerate(names) if same(name)]
        if len(matches) > 1:
            raise BadInput(f"{file} has {len(matches)} columns called {wanted!r}: choose one by its number")
        if matches:
            return matches[0]
    if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    return None


def _position(names: Sequence[str], wanted: str, file: str) -> int:
    if (found := _find(names, wanted, file)) is None:
        raise BadInput(f"{file} has no column {wanted!r}: its columns are {_listed(names)}")
    return found


def _label_column(names: Sequence[str], wanted: str, file: str) -> int:
    if wanted:
        return _position(names, wanted, file)
    known = [i for i, name in enumerate(names) if fold(name) in usual.LABEL_NAMES]
    if len(known) != 1:
        raise BadInput(f"{file}: which of {_listed(names)} holds the label? Pass --label-column")
    return known[0]


def _is_text(value: object) -> bool:
    """A list or an object may hold the statement too."""
    if isinstance(value, str):
        return bool(value.strip()) and not _NUMBER.fullmatch(value.strip())
    if isinstance(value, list):
        return any(map(_is_text, value))
    return isinstance(value, dict | bytes) and bool(value)


def _only_marks(cells: Sequence[object]) -> bool:
    """Whether they are labels, or number the rows."""
    texts = [str(cell).lower() for cell in cells]
    counts = ([str(first + i) for i in range(len(texts))] for first in (0, 1))
    return len(texts) > 1 and (set(texts) <= {"0", "1", "true", "false"} or texts in counts)


def _candidates(names: Sequence[str], sample: Sequence[Sequence[object]], among: list[int]) -> list[int]:
    """The columns that could be meant. A word, or text with no spaces, counts as much as a sentence."""
    cells = {i: [row[i] for row in sample if i < len(row)] for i in among}
    among = [
        i for i in among if not usual.is_metadata(names[i]) or (not names[i] and any(map(_is_text, cells[i])))
    ]
    textual = [i for i in among if any(map(_is_text, cells[i]))]
    if textual:
        among = [
            i for i in among if i in textual or usual.is_answer_like(names[i]) or not _only_marks(cells[i])
        ]
    # Only beside text under a usual name are numbers and tags ruled out.
    if any(fold(names[i]) in usual.TEXT_NAMES for i in textual):
        unknown = [
            i for i in among if len(sample) > SAMPLE_ROWS // 2 and all(c in (None, "") for c in cells[i])
        ]
        among = [i for i in among if i in textual + unknown or usual.is_answer_like(names[i])]
        among = [i for i in among if not usual.is_tag(names[i], cells[i])]
    if any(is_conversation(cell) for i in among for cell in cells[i]):
        among = [i for i in among if fold(names[i]) not in usual.PROMPT_NAMES]
    return among


def choose(
    database: Database, names: Sequence[str], sample: Sequence[Sequence[object]], request: Request, file: str
) -> Choice:
    """Unasked, a column is chosen only if no other could be meant."""
    choice = _choose(database, names, sample, request, file)
    for i in choice.text:
        cells = [row[i] for row in sample if i < len(row) and row[i]]
        if cells and all(isinstance(cell, str) and _PRINTED_TURNS.fullmatch(cell) for cell in cells):
            raise BadInput(
                f"{file}: {names[i]!r} holds conversations printed as text. Save them as JSON lists"
            )
    return choice


def _choose(
    database: Database, names: Sequence[str], sample: Sequence[Sequence[object]], request: Request, file: str
) -> Choice:
    label = None if request.label is None else _label_column(names, request.label, file)
    if label is not None and usual.AUDIT_ID in names:
        return Choice(names, [names.index(usual.AUDIT_ID)], label=label)
    locate = _position if request.needs_prompt else _find
    prompt = locate(names, request.prompt, file) if request.prompt else None
    is_chat = prompt is not None and any(is_conversation(row[prompt]) for row in sample if prompt < len(row))
    others = [i for i in range(len(names)) if i != label and (i != prompt or is_chat)]
    if not others:
        raise BadInput(f"{file} has no column of statements")
    if list(request.columns) == ["*"]:
        order = [fold(names[i]) for i in others]
        if database.row_orders.setdefault(frozenset(order), order) != order:
            raise BadInput(
                f"{file} has the columns of another input in a different order: name each with --column"
            )
        return Choice(names, others, prompt, label)
    if request.columns:
        return Choice(names, [_position(names, name, file) for name in request.columns], prompt, label)
    found = others if len(others) == 1 else _candidates(names, sample, others)
    if len(found) > 1 and prompt in found:
        found.remove(prompt)
    if len(found) == 1:
        return Choice(names, found, prompt, label)
    advice = "--column NAME, or --whole-row" if label is None else "--labels-statement-column NAME"
    listed = _listed([names[i] for i in found or others])
    raise BadInput(f"{file}: which of the columns {listed} holds the statement? Pass {advice}")
