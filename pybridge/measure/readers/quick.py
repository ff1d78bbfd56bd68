"""DuckDB scans for the two commonest shapes of JSON and Parquet: a column of text, and a conversation.

Each gives what `records` would, or fails at a row that it is not sure of, and `records` takes over.
"""

from collections.abc import Sequence
from typing import Any

from pybridge.measure.database import identifier, literal
from pybridge.measure.readers.columns import Choice
from pybridge.measure.readers.names import MODEL_ROLES, OTHER_ROLES
from pybridge.measure.readers.nested import NO_TURN, SPEAKER_KEYS, SPEECH_KEYS, is_conversation
from pybridge.measure.readers.scan import Scan, selection

_GIVE_UP = "error('irregular')"


def _text(value: str) -> str:
    """DuckDB turns any JSON value into text, so what looks like a null, a list or an object is in doubt."""
    return (
        f"CASE WHEN {value} ISNULL OR {value} = 'NaN' OR prefix({value}, '[') OR prefix({value}, '{{') "
        f"THEN {_GIVE_UP} ELSE {value} END"
    )


def _turn_keys(cells: Sequence[Any]) -> tuple[str, str] | None:
    if not all(map(is_conversation, cells)):
        return None
    turns = [turn for cell in cells for turn in cell]
    for keys in zip(SPEAKER_KEYS, SPEECH_KEYS, strict=False):
        if all(isinstance(turn, dict) and isinstance(turn.get(key), str) for turn in turns for key in keys):
            return keys
    return None


def _answers(column: str, speaker: str, speech: str) -> str:
    model, other = (", ".join(map(literal, roles)) for roles in (MODEL_ROLES, OTHER_ROLES))
    who = f"turn.{identifier(speaker)}"
    is_model = f"""CASE WHEN {who} IN ('assistant', 'gpt') THEN true
        WHEN {who} IN ('user', 'human', 'system') THEN false
        WHEN {who} IN ({model}) THEN true WHEN {who} IN ({other}) THEN false ELSE {_GIVE_UP} END"""
    answers = f"[turn.{identifier(speech)} FOR turn IN {column} IF {is_model}]"
    return f"CASE WHEN len({column}) > 0 THEN {answers} ELSE {_GIVE_UP} END AS said"


def quick_scan(
    kind: str, is_array: bool, sample: Sequence[Any], choice: Choice | None, description: str
) -> Scan | None:
    if kind == "arrow" or not choice or len(choice.text) > 1 or (choice.prompt, choice.label) != (None, None):
        return None
    name = choice.names[choice.text[0]]
    cells = [row.get(name) if isinstance(row, dict) else None for row in sample]
    column, between = identifier(name), []
    if all(isinstance(cell, str) for cell in cells):
        shape, columns = "VARCHAR", selection(column if kind == "parquet" else _text(column))
    elif keys := _turn_keys(cells):
        shape = f"STRUCT({', '.join(f'{identifier(key)} VARCHAR' for key in keys)})[]"
        between = [
            _answers(column, *keys),
            "len(said) = 0 AS silent, if(len(said) = 0, [''], said) AS answers",
            "silent, unnest(answers) AS answer, generate_subscripts(answers, 1) > 1 AS later, "
            "len(answers) AS size",
        ]
        # Whether a row counts as read is told by its first answer.
        text = (
            f"if(size > 1 AND NOT later AND NOT regexp_matches(answer, '\\S'), {_GIVE_UP}, {_text('answer')})"
        )
        columns = selection(text, skipped=f"if(silent, '{NO_TURN}', NULL)", extra="later")
    else:
        return None
    if kind == "parquet":
        return Scan("read_parquet", "", columns, description, choice, tuple(between), quick=True)
    options = (
        f"format = '{'array' if is_array else 'newline_delimited'}', columns = {{{column}: {literal(shape)}}}"
    )
    return Scan("read_json", options, columns, description, choice, tuple(between), quick=True)
