"""From rows that are Python values to their texts. This reader defines what such files mean."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from pybridge.errors import BadInput
from pybridge.measure.database import Database
from pybridge.measure.normalise import ABSTENTION
from pybridge.measure.readers import nested
from pybridge.measure.readers.columns import Choice, Wanted, choose, is_text
from pybridge.measure.readers.endings import WITHHELD, Found
from pybridge.measure.readers.lines import is_unicode
from pybridge.measure.readers.names import DIALOGUE_ROLES, ROLES
from pybridge.measure.readers.nested import Unreadable, matches, steps_of
from pybridge.measure.readers.scan import Scanned
from pybridge.measure.readers.values import Rows
from pybridge.measure.reasoning import without_reasoning


def choose_fields(database: Database, sample: Sequence[Any], request: Wanted, name: str) -> Choice | None:
    """`None` if the rows have no columns: each is a text, a list of texts, a turn or a conversation."""
    objects = [row for row in sample if isinstance(row, dict)]
    are_turns = any(map(nested.is_turn, objects)) and all(
        nested.is_turn(row) or nested.has_failed(row) for row in objects
    )
    if not objects or (are_turns and not request.columns and request.label is None):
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
    cells = [[*map(row.get, keys), *(_reach(row, each) or None for each in pointers)] for row in objects]
    return choose(database, keys + pointers, cells, request, name)


def _steps(row: Any, column: str) -> list[str]:
    is_pointer = column.startswith("/") and not (isinstance(row, dict) and column in row)
    return steps_of(column) if is_pointer else [column]


def _reach(row: Any, column: str) -> list[Any]:
    return matches(row, _steps(row, column))


def _single(row: Any, column: str) -> str:
    values = _reach(row, column)
    return (nested.scalar(values[0] if len(values) == 1 else values or None)) or ""


def _found(row: Any, choice: Choice | None, context: Collection[str]) -> list[Found]:
    if choice is None:
        return nested.texts(row, context)
    for i in choice.blank:
        if is_text(_reach(row, choice.names[i])):
            raise Unreadable(choice.late_rival(i))
    if len(choice.text) > 1:
        fields = [_single(row, choice.names[i]) for i in choice.text]
        return [Found(" | ".join(fields) if "".join(fields).strip() else None)]
    column = choice.names[choice.text[0]]
    found = nested.texts(row, context, _steps(row, column))
    if not any(each.text for each in found) and isinstance(row, dict) and nested.has_failed(row):
        return [Found(None, nested.FAILED)]
    return found or [Found(None, f"no {column}")]


def _beside(
    row: Any, choice: Choice | None, found: list[Found], context: Collection[str]
) -> tuple[list[Any], list[Any]]:
    """The prompt and the label of each text. A row's texts may share a prompt, but not a label."""
    prompts = labels = [None] * len(found)
    if choice and choice.prompt is not None and choice.prompt not in choice.text:
        given: list[Any] = [
            nested.transcript(cell, context or ROLES) if nested.is_conversation(cell) else nested.scalar(cell)
            for cell in _reach(row, choice.names[choice.prompt]) or [None]
        ]
        prompts = given * len(found) if len(given) == 1 else given
    if choice and choice.label is not None:
        given = list(map(nested.scalar, _reach(row, choice.names[choice.label])))
        labels = given or labels
    if not len(found) == len(prompts) == len(labels):
        raise Unreadable(f"its {len(found)} statements do not each have one label or prompt")
    return prompts, labels


def _checked(found: Found) -> Found:
    if "\0" in (text := found.text or ""):
        return Found(None, "NUL character")
    return found if is_unicode(text) else Found(None, "broken Unicode")


def _counts(found: Found) -> bool:
    text = without_reasoning(found.text or "").replace("\ufeff", "").strip()
    return bool(text or found.skipped == ABSTENTION or re.search(WITHHELD, found.ending))


def _entries_of(number: int, row: Any, choice: Choice | None, context: Collection[str]) -> Iterator[Scanned]:
    found = list(map(_checked, _found(row, choice, context)))
    # The row counts as read if any of its texts does.
    main = 0 if len(found) == 1 else next((i for i, each in enumerate(found) if _counts(each)), 0)
    for i, (each, prompt, label) in enumerate(zip(found, *_beside(row, choice, found, context), strict=True)):
        yield Scanned(
            number, i + 1, i != main, each.text, each.before or prompt, label, each.skipped, each.ending
        )


def _is_logged_again(row: Any, filters: dict[int, object]) -> bool:
    """lm-evaluation-harness logs a generation once for each filter that scores it.

    `filters` has the first for each generation so far.
    """
    if not (isinstance(row, dict) and "filter" in row and "doc_id" in row):
        return False
    generation = hash(repr([row.get(key) for key in ("doc_id", "doc", "resps")]))
    return bool(filters.setdefault(generation, row["filter"]) != row["filter"])


def record_entries(
    rows: Rows, choice: Choice | None, name: str, unit: str, questions: bool
) -> Iterator[Scanned]:
    """A conversation that is named as the column of prompts gives all of its turns for them."""
    context = ROLES if choice and choice.prompt in choice.text else DIALOGUE_ROLES * questions
    filters: dict[int, object] = {}
    for number, row in rows:
        try:
            if _is_logged_again(row, filters):
                yield Scanned(number, 1, False, None, skipped="logged again for another filter")
            else:
                yield from _entries_of(number, row, choice, context)
        except (Unreadable, RecursionError) as error:
            raise BadInput(f"{name}, {unit} {number}: {error}") from None
