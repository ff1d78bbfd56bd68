"""From rows that are Python values to their texts. This reader defines what such files mean."""

from collections.abc import Iterator, Sequence
from typing import Any

from pybridge.errors import BadInput
from pybridge.measure.database import Database
from pybridge.measure.readers import nested
from pybridge.measure.readers.columns import Choice, Request, choose
from pybridge.measure.readers.lines import is_unicode
from pybridge.measure.readers.nested import Found, Unreadable, matches, steps_of
from pybridge.measure.readers.scan import Entry
from pybridge.measure.readers.values import Rows


def choose_fields(database: Database, sample: Sequence[Any], request: Request, name: str) -> Choice | None:
    """`None` if the rows have no columns: each is a text, a list of texts, a turn or a conversation."""
    objects = [row for row in sample if isinstance(row, dict)]
    if not objects or (all(map(nested.is_turn, objects)) and not request.columns and request.label is None):
        return None
    keys = list(dict.fromkeys(key for row in objects for key in row))
    wanted = [column for column in (*request.columns, request.label, request.prompt) if column]
    pointers = [
        column
        for column in dict.fromkeys(wanted)
        if column.startswith("/")
        and column not in keys
        and any(matches(row, steps_of(column)) for row in objects)
    ]
    cells = [[row.get(key) for key in keys] for row in objects]
    return choose(database, keys + pointers, cells, request, name)


def _reach(row: Any, column: str) -> list[Any]:
    if isinstance(row, dict) and column in row:
        return [row[column]]
    return matches(row, steps_of(column)) if column.startswith("/") else []


def _single(row: Any, column: str) -> str:
    values = _reach(row, column)
    return (nested.scalar(values[0] if len(values) == 1 else values or None)) or ""


def _found(row: Any, choice: Choice | None) -> list[Found]:
    if choice is None:
        return list(nested.texts(row))
    if len(choice.text) > 1:
        fields = [_single(row, choice.names[i]) for i in choice.text]
        return [Found(" | ".join(fields) if "".join(fields).strip() else None)]
    column, context = choice.names[choice.text[0]], choice.prompt == choice.text[0]
    found = [each for value in _reach(row, column) for each in nested.texts(value, context)]
    if not any(each.text for each in found) and isinstance(row, dict) and nested.has_failed(row):
        return [Found(None, nested.FAILED)]
    return found or [Found(None, f"no {column}")]


def _as_prompt(value: Any) -> str | None:
    if nested.is_conversation(value):
        return "\n".join(map(nested.speech, value))
    return nested.scalar(value)


def _beside(row: Any, choice: Choice | None, found: list[Found]) -> tuple[list[Any], list[Any]]:
    """The prompt and the label of each text. A row's texts may share a prompt, but not a label."""
    prompts: list[Any] = [None] * len(found)
    labels = list(prompts)
    if choice and choice.prompt in choice.text:
        prompts = [each.before for each in found]
    elif choice and choice.prompt is not None:
        given = list(map(_as_prompt, _reach(row, choice.names[choice.prompt]))) or [None]
        prompts = given * len(found) if len(given) == 1 else given
    if choice and choice.label is not None:
        labels = list(map(nested.scalar, _reach(row, choice.names[choice.label]))) or labels
    if not len(found) == len(prompts) == len(labels):
        raise Unreadable(f"its {len(found)} statements do not each have one label or prompt")
    return prompts, labels


def _entries_of(number: int, row: Any, choice: Choice | None) -> Iterator[Entry]:
    found = _found(row, choice)
    prompts, labels = _beside(row, choice, found)
    for i, (each, prompt, label) in enumerate(zip(found, prompts, labels, strict=True)):
        if not is_unicode(whole := f"{each.text}{prompt}{label}") or "\0" in whole:
            found[i], prompts[i], labels[i] = (
                Found(None, "NUL character" if "\0" in whole else "broken Unicode"),
                None,
                None,
            )
    # The row counts as read if any of its texts does.
    main = next((i for i, each in enumerate(found) if each.text and not each.text.isspace()), 0)
    for i, each in enumerate(found):
        yield Entry(number, i + 1, i != main, each.text, prompts[i], labels[i], each.skipped)


def record_entries(rows: Rows, choice: Choice | None, name: str, unit: str) -> Iterator[Entry]:
    for number, row in rows:
        try:
            yield from _entries_of(number, row, choice)
        except (Unreadable, RecursionError) as error:
            raise BadInput(f"{name}, {unit} {number}: {error}") from None
