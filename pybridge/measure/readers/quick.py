"""DuckDB scans for the two commonest shapes of JSON and Parquet: a column of text, and a conversation.

Each gives what `records` would, or fails at a row that it is not sure of, and `records` takes over. So it
must watch every field that `records` gives a meaning to.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pybridge.measure.database import identifier, literal
from pybridge.measure.readers.columns import Choice
from pybridge.measure.readers.endings import DETAIL_KEYS, ENDING_KEYS, TELLING
from pybridge.measure.readers.names import MODEL_ROLES, ROLES
from pybridge.measure.readers.nested import (
    NO_TURN,
    SPEAKER_KEYS,
    SPEECH_KEYS,
    TURN_ENDING_KEYS,
    is_conversation,
)
from pybridge.measure.readers.scan import Scan, selection
from pybridge.measure.reasoning import without_reasoning_sql

_GIVE_UP = "error('irregular')"
#: The fields to watch, each with a pattern for the values that put a row in doubt.
_ROW_DOUBTS = (
    dict.fromkeys(sorted(ENDING_KEYS), TELLING)
    | dict.fromkeys(
        sorted(DETAIL_KEYS),
        f"(?is)(reason|stop_type).*({TELLING})|block_?reason|truncated|incomplete|refusal",
    )
    | dict.fromkeys(["refusal", "block_reason", "blockReason", "error", "status_code", "filter"], "")
    | {"type": "errored|canceled|expired"}
)
_TURN_DOUBTS = dict.fromkeys([*TURN_ENDING_KEYS, "channel", "replies", "children", "role", "content"], "")


def _text(value: str) -> str:
    """DuckDB turns any JSON value into text, so what looks like a null, a list or an object is in doubt.

    So is a very large or small number, which it does not print as Python does.
    """
    return f"""CASE WHEN {value} ISNULL THEN {_GIVE_UP}
        WHEN {value} IN ('NaN', 'Infinity', '-Infinity') OR prefix({value}, '[') OR prefix({value}, '{{')
            OR ({value} < ':'
                AND regexp_full_match({value}, '-?([0-9.]+e[-+]?[0-9]+|0[.]0000[0-9]+|[0-9]{{17,}}[.]0)'))
        THEN {_GIVE_UP} ELSE {value} END"""


def _watched(
    doubts: Mapping[str, str], read: Collection[str], schema: Collection[str] | None
) -> dict[str, str]:
    """Any row of JSON may have any field, unless the file is held to a `schema`, as Parquet is."""
    return {key: doubts[key] for key in doubts if key not in read and (schema is None or key in schema)}


def _unless_in_doubt(value: str, doubts: Mapping[str, str], holder: str = "") -> str:
    fields = {holder + identifier(key): pattern for key, pattern in doubts.items()}
    tests = [
        f"regexp_matches({field}::VARCHAR, {literal(pattern)})" if pattern else f"{field} NOTNULL"
        for field, pattern in fields.items()
    ]
    return f"CASE WHEN {' OR '.join(tests) or 'false'} THEN {_GIVE_UP} ELSE {value} END"


def _turn_keys(cells: Sequence[Any]) -> tuple[str, str] | None:
    if all(map(is_conversation, cells)):
        turns = [turn for cell in cells for turn in cell]
        for keys in zip(SPEAKER_KEYS, SPEECH_KEYS, strict=False):
            if all(isinstance(turn, dict) and isinstance(turn.get(k), str) for turn in turns for k in keys):
                return keys
    return None


def _answers(column: str, speaker: str, speech: str, doubts: Mapping[str, str]) -> str:
    model, known = (", ".join(map(literal, roles)) for roles in (MODEL_ROLES, ROLES))
    who = f"turn.{identifier(speaker)}"
    is_model = f"""CASE WHEN {who} IN ('assistant', 'gpt') THEN true
        WHEN {who} IN ('user', 'human', 'system') THEN false
        WHEN {who} IN ({model}) THEN true WHEN {who} IN ({known}) THEN false ELSE {_GIVE_UP} END"""
    answers = (
        f"[turn.{identifier(speech)} FOR turn IN {column} IF {_unless_in_doubt(is_model, doubts, 'turn.')}]"
    )
    # A detected schema may take texts for dates or times, and rewrite them.
    is_text = f"typeof({column}[1].{identifier(speech)}) = 'VARCHAR'"
    return f"CASE WHEN {is_text} AND len({column}) > 0 THEN {answers} ELSE {_GIVE_UP} END"


def quick_scan(
    kind: str, is_array: bool, sample: Sequence[Any], choice: Choice | None, description: str
) -> Scan | None:
    if kind == "arrow" or not choice or len(choice.text) > 1 or (choice.prompt, choice.label) != (None, None):
        return None
    name, is_parquet = choice.names[choice.text[0]], kind == "parquet"
    cells: list[Any] = [row.get(name) if isinstance(row, dict) else None for row in sample]
    keys = _turn_keys(cells)
    fields = sorted({key for cell in cells for turn in cell for key in turn}) if keys else []
    # DuckDB would take names that differ only in case for one.
    is_ambiguous = any(len({name.lower() for name in names}) < len(names) for names in (choice.names, fields))
    if is_ambiguous or not (keys or all(isinstance(cell, str) for cell in cells)):
        return None
    # DuckDB holds JSON to a schema that it has detected, if all of it is read. Then no field needs watching.
    has_schema = is_parquet or (len(choice.names), len(fields)) == (1, 2)
    doubts = _ROW_DOUBTS | {choice.names[i]: "." for i in choice.blank}
    doubts, column = _watched(doubts, [name], choice.names if has_schema else None), identifier(name)
    if not keys:
        shape, between = "VARCHAR", []
        columns = selection(text=_unless_in_doubt(column if is_parquet else _text(column), doubts))
    else:
        # Any list of objects may be a branch of further turns.
        inner = _watched(
            dict.fromkeys(fields, r"(?s)^\[.*\{") | _TURN_DOUBTS, keys, fields if has_schema else None
        )
        shape = f"STRUCT({', '.join(f'{identifier(key)} VARCHAR' for key in (*keys, *inner))})[]"
        between = [
            _unless_in_doubt(_answers(column, *keys, inner), doubts) + " AS said",
            "len(said) = 0 AS silent, if(len(said) = 0, [''], said) AS answers",
            "silent, unnest(answers) AS answer, generate_subscripts(answers, 1) > 1 AS later, "
            "len(answers) AS size",
        ]
        # Whether a row counts as read is told by its first answer.
        is_blank = rf"NOT regexp_matches(coalesce({without_reasoning_sql('answer')}, answer), '[^\pZ\pC]')"
        text = f"if(if(size = 1 OR later, false, {is_blank}), {_GIVE_UP}, {_text('answer')})"
        columns = selection(text=text, skipped=f"if(silent, '{NO_TURN}', NULL)", extra="later")
    scan = Scan(
        "read_parquet", "", columns, description, choice, tuple(between), quick=True, is_plain=not between
    )
    listed = f"{column}: {literal(shape)}" + "".join(f", {identifier(key)}: 'VARCHAR'" for key in doubts)
    schema = f"sample_size = {len(sample) // 10}" if has_schema else f"columns = {{{listed}}}"
    options = f"format = '{'array' if is_array else 'newline_delimited'}', {schema}"
    return scan if is_parquet else replace(scan, function="read_json", options=options)
