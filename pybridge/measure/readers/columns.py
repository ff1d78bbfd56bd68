"""Which columns of a table hold the statement, the prompt and the label."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pybridge.errors import BadInput
from pybridge.measure.database import Database
from pybridge.measure.readers import names as usual
from pybridge.measure.readers.names import fold
from pybridge.measure.readers.nested import is_conversation, is_reply

#: The first rows of a table, column by column.
Cells = Sequence[Sequence[object]]

SAMPLE_ROWS = 1000
_PRINTED_TURNS = re.compile(r"""\[\s*\{\s*["'](role|from|content)["']\s*:.*\]""", re.DOTALL)
#: A list of log-probabilities, perhaps with truth values, as a harness logs for a multiple-choice task.
_SCORES = re.compile(
    r"""(?=\[.*-)(?:[][()'", ]|-[\d.]+e-\d+|-\d+\.\d+|-?0\.0|-inf|true|false)++""", re.IGNORECASE
)
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)(e[-+]?\d+)?|true|false", re.IGNORECASE)


@dataclass(frozen=True)
class Wanted:
    """The columns that the user named. `label` is `None` if no label is read, and empty if it is unnamed.

    With `questions`, no prompt is named, and a text is read with any question that it answers.
    """

    columns: Sequence[str] = ()
    label: str | None = None
    prompt: str | None = None
    needs_prompt: bool = True
    questions: bool = False

    @property
    def names(self) -> list[str]:
        """Those that only a header can supply."""
        return [name for name in (*self.columns, self.label) if name and name != "*" and not name.isdecimal()]


@dataclass(frozen=True)
class Choice:
    """Positions among `names`. The `blank` columns were ruled out only for being empty in the first rows."""

    names: tuple[str, ...]
    text: tuple[int, ...]
    prompt: int | None = None
    label: int | None = None
    blank: tuple[int, ...] = ()

    def late_rival(self, blank: int) -> str:
        """The refusal for text further down a `blank` column."""
        return _which([self.names[i] for i in (*self.text, blank)], "--column NAME")

    def describe(self) -> str:
        extras = {"prompts": self.prompt, "labels": self.label}
        return f"column {' + '.join(self.names[i] for i in self.text)}" + "".join(
            f", {what} in {self.names[i]}" for what, i in extras.items() if i is not None
        )


def _listed(names: Sequence[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:20]) + (", ..." if len(names) > 20 else "")


def _which(names: Sequence[str], advice: str) -> str:
    return f"which of the columns {_listed(names)} holds the statement? Pass {advice}"


def _find(names: Sequence[str], wanted: str, file: str) -> int | None:
    """By its exact name, else by that in any case, else by its number."""
    matches = [i for i, name in enumerate(names) if name == wanted]
    matches = matches or [i for i, name in enumerate(names) if fold(name) == fold(wanted)]
    if len(matches) > 1:
        raise BadInput(f"{file} has {len(matches)} columns called {wanted!r}: choose one by its number")
    return next(iter(matches or (i for i in range(len(names)) if wanted == str(i + 1))), None)


def _position(names: Sequence[str], wanted: str, file: str) -> int:
    if (found := _find(names, wanted, file)) is None:
        raise BadInput(f"{file} has no column {wanted!r}: its columns are {_listed(names)}")
    return found


def _label_column(names: Sequence[str], wanted: str, file: str) -> int:
    known = [name for name in names if fold(name) in usual.LABEL_NAMES]
    if not wanted and len(known) != 1:
        raise BadInput(f"{file}: which of {_listed(names)} holds the label? Pass --label-column")
    return _position(names, wanted or known[0], file)


def is_text(value: object) -> bool:
    """A list or an object may hold the statement too."""
    if isinstance(value, str):
        return bool(value.strip()) and not _NUMBER.fullmatch(value.strip())
    if isinstance(value, list):
        return any(map(is_text, value))
    return isinstance(value, dict | bytes) and bool(value)


def _only_marks(cells: Sequence[object]) -> bool:
    """Whether they are labels, or number the rows."""
    texts = [str(cell).lower() for cell in cells]
    counts = ([str(first + i) for i in range(len(texts))] for first in (0, 1))
    return len(texts) > 1 and (set(texts) <= {"0", "1", "true", "false"} or texts in counts)


def _candidates(names: Sequence[str], cells: Cells, among: list[int]) -> list[int]:
    """The columns that could be meant. A word, or text with no spaces, counts as much as a sentence."""
    textual = {i for i in among if any(map(is_text, cells[i]))}
    answers = {i for i in among if usual.is_answer_like(names[i])}
    among = [i for i in among if not usual.is_metadata(names[i]) or (not names[i] and i in textual)]
    if replies := [i for i in among if fold(names[i]) in usual.REPLY_NAMES and any(map(is_reply, cells[i]))]:
        return sorted({*replies, *(i for i in answers if any(isinstance(cell, str) for cell in cells[i]))})
    if not textual.isdisjoint(among):
        among = [i for i in among if i in textual | answers or not _only_marks(cells[i])]
    # Only beside text under a usual name are numbers and tags ruled out.
    if any(fold(names[i]) in usual.TEXT_NAMES for i in textual):
        among = [i for i in among if i in textual | answers and not usual.is_tag(names[i], cells[i])]
    if any(is_conversation(cell) for i in among for cell in cells[i]):
        among = [i for i in among if fold(names[i]) not in usual.PROMPT_NAMES]
    return among


def _is_question(name: str, cells: Sequence[object]) -> bool:
    is_readable = all(isinstance(cell, str) or is_conversation(cell) for cell in cells)
    return fold(name) in usual.QUESTION_NAMES and bool(cells) and is_readable


def choose(
    database: Database, names: Sequence[str], sample: Sequence[Sequence[object]], request: Wanted, file: str
) -> Choice:
    """Unasked, a column is chosen only if no other could be meant."""
    # How often a row is repeated says nothing about its columns.
    sample = list({repr(row): row for row in sample}.values())
    columns = [[row[i] for row in sample if i < len(row)] for i in range(len(names))]
    choice = _choose(database, tuple(names), columns, request, file)
    cells = [[cell for cell in column if cell not in (None, "")] for column in columns]
    for i in filter(cells.__getitem__, choice.text):
        if all(isinstance(cell, str) and _PRINTED_TURNS.fullmatch(cell) for cell in cells[i]):
            raise BadInput(
                f"{file}: {names[i]!r} holds conversations printed as text. Save them as JSON lists"
            )
        if all(_SCORES.fullmatch(str(cell)) for cell in cells[i]):
            raise BadInput(f"{file}: {names[i]!r} holds log-probabilities, not generated text")
    others = [i for i in range(len(names)) if i not in (*choice.text, choice.prompt, choice.label)]
    if request.questions:
        choice = replace(choice, prompt=next((i for i in others if _is_question(names[i], cells[i])), None))
    if request.columns or request.label is not None or any(map(is_reply, cells[choice.text[0]])):
        return choice
    blank = (i for i in others if not (cells[i] or usual.is_metadata(names[i]) or usual.is_tag(names[i])))
    return replace(choice, blank=tuple(blank))


def _choose(database: Database, names: tuple[str, ...], cells: Cells, request: Wanted, file: str) -> Choice:
    label = None if request.label is None else _label_column(names, request.label, file)
    if label is not None and usual.AUDIT_ID in names:
        return Choice(names, (names.index(usual.AUDIT_ID),), label=label)
    locate = _position if request.needs_prompt else _find
    prompt = locate(names, request.prompt, file) if request.prompt else None
    others = [
        i for i in range(len(names)) if i != label and (i != prompt or any(map(is_conversation, cells[i])))
    ]
    if not others:
        raise BadInput(f"{file} has no column of statements")
    if list(request.columns) == ["*"]:
        order = [fold(names[i]) for i in others]
        if database.row_orders.setdefault(frozenset(order), order) != order:
            raise BadInput(
                f"{file} has the columns of another input in a different order: name each with --column"
            )
        return Choice(names, tuple(others), prompt, label)
    if request.columns:
        return Choice(names, tuple(_position(names, name, file) for name in request.columns), prompt, label)
    found = others if len(others) == 1 else _candidates(names, cells, others)
    found = [i for i in found if i != prompt] or found
    if len(found) == 1:
        return Choice(names, tuple(found), prompt, label)
    advice = "--column NAME, or --whole-row" if label is None else "--labels-statement-column NAME"
    raise BadInput(f"{file}: {_which([names[i] for i in found or others], advice)}")
