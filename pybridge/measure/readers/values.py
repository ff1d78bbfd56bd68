"""The rows of JSON, Parquet, Arrow and Python data, as Python values, each with its number."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, time
from decimal import Decimal
from itertools import chain, islice
from typing import IO, Any

from pybridge.errors import BadInput
from pybridge.measure.readers.columns import Wanted
from pybridge.measure.readers.lines import numbered_lines
from pybridge.measure.readers.names import TEXT_NAMES, fold
from pybridge.measure.readers.nested import is_conversation, is_null, is_reply, steps_of
from pybridge.measure.readers.source import File

Rows = Iterator[tuple[int, Any]]

_DECODER = json.JSONDecoder()
#: What stands before a value that is in no array: empty arrays, and perhaps the start of one.
_OPENING = re.compile(r"[\s\ufeff]*(?:\[\s*\]\s*)*(?P<array>\[\s*)?")
_AFTER_MEMBER = re.compile(r"\s*(?:(?P<comma>,)\s*(?=\S)|\])")
_LARGEST_VALUE = 1 << 29
_CHUNK = 1 << 20


def _malformed(file: File, line: int, error: Exception) -> BadInput:
    cause = (
        error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else "too deep or too long"
    )
    return BadInput(f"{file.name}, line {line}: malformed JSON ({cause})")


def jsonl_rows(file: File) -> Rows:
    for number, line in numbered_lines(file):
        if text := line.lstrip("\ufeff").strip():
            try:
                yield number, _DECODER.decode(text)
            except (ValueError, RecursionError) as error:
                raise _malformed(file, number, error) from None


def _next_value(text: str, at: int, in_array: bool) -> tuple[Any, int, bool]:
    """The value, the place of the one after it, and whether that is a member of the same array."""
    if not in_array and (opening := _OPENING.match(text, at)):
        at, in_array = opening.end(), bool(opening["array"])
    value, end = _DECODER.raw_decode(text, at)
    if not in_array:
        return value, end, False
    if not (after := _AFTER_MEMBER.match(text, end)):
        raise json.JSONDecodeError("Expecting ',' or ']'", text, end)
    return value, after.end(), bool(after["comma"])


def _values(file: File, stream: IO[str]) -> Iterator[Any]:
    """The members of each array, and each value outside one. A long array is never held whole."""
    text, at, line, in_array = "", 0, 1, False
    while True:
        try:
            value, at, in_array = _next_value(text, at, in_array)
        except json.JSONDecodeError as error:
            if len(text) - at > _LARGEST_VALUE:
                raise BadInput(
                    f"{file.name}: a JSON value is malformed or over 500 MB. Save it as JSONL"
                ) from None
            # Up to the end of a line, so as to cut no number in two.
            if more := stream.read(max(_CHUNK, 3 * (len(text) - at))) + stream.readline(_CHUNK):
                text, at, line = text[at:] + more, 0, line + text.count("\n", 0, at)
            elif not in_array and (rest := _OPENING.fullmatch(text, at)) and not rest["array"]:
                return
            else:
                raise _malformed(file, line + error.lineno - 1, error) from None
        except (ValueError, RecursionError) as error:
            raise _malformed(file, line + text.count("\n", 0, at), error) from None
        else:
            yield value


def _unwrapped(document: Any, request: Wanted) -> list[Any]:
    """The rows of `{"data": [...]}`, unless the user's columns are the object's own."""
    if not isinstance(document, dict):
        return [document]
    wanted = [steps_of(name)[0] if name.startswith("/") else name for name in request.names]
    lists = [key for key, value in document.items() if isinstance(value, list)]
    is_a_row = any(fold(key) in TEXT_NAMES for key in document if key not in lists)
    if len(lists) != 1 or is_a_row or any(name in document or name == "*" for name in wanted):
        return [document]
    rows = list(document[lists[0]])
    has_rivals = len(document) > 1 and any(isinstance(row, str) for row in rows)
    return [document] if has_rivals or is_conversation(rows) or is_reply(document) else rows


def json_rows(file: File, request: Wanted) -> Rows:
    with file.path.open(encoding="utf-8") as stream:
        values = _values(file, stream)
        try:
            first = list(islice(values, 2))
            is_lone = len(first) == 1 and not re.match(r"\s*\[", file.head())
            yield from enumerate(_unwrapped(first[0], request) if is_lone else chain(first, values), 1)
        except UnicodeDecodeError:
            raise BadInput(f"{file.name} is not UTF-8 text: save it as UTF-8") from None


def _batches(file: File, kind: str) -> Iterator[Any]:
    import pyarrow
    from pyarrow import ipc, parquet

    try:
        with pyarrow.OSFile(str(file.path)) as stream:
            if kind == "parquet":
                yield from parquet.ParquetFile(stream).iter_batches(1000)
            elif file.start().startswith(b"ARROW1"):
                reader = ipc.open_file(stream)
                yield from map(reader.get_batch, range(reader.num_record_batches))
            else:
                yield from ipc.open_stream(stream)
    except (pyarrow.ArrowException, OSError) as error:
        raise BadInput(f"{file.name} cannot be read as {kind.title()}: {error}") from None


def columnar_rows(file: File, kind: str) -> Rows:
    slices = (batch.slice(i, 1000) for batch in _batches(file, kind) for i in range(0, len(batch), 1000))
    return enumerate((row for part in slices for row in _table_rows(part, file.name)), 1)


def _table_rows(table: Any, name: str) -> list[Any]:
    """Of an Arrow table, which would keep only the last of two columns with one name."""
    if len(set(table.column_names)) < len(table.column_names):
        raise BadInput(f"{name} has two columns of one name")
    return list(table.to_pylist(maps_as_pydicts="lossy"))


def _plain(value: Any) -> Any:
    """Without the arrays and scalars of numpy, or tuples."""
    if isinstance(value, str):
        return value
    if isinstance(value, Mapping):
        return {str(key): _plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if not isinstance(value, int | float | bytes | Decimal | date | time | None) and not is_null(value):
        raise BadInput(f"a statement must be text, but one is a {type(value).__name__}")
    return value


def python_rows(data: Any) -> Rows:
    """From a list, a dictionary of columns, or a table of pandas, Polars, Arrow or `datasets`."""
    if isinstance(data, Mapping):
        columns = list(data.values())
        if any(
            isinstance(c, str | Mapping) or not hasattr(c, "__len__") or len(c) != len(columns[0])
            for c in columns
        ):
            raise BadInput("a dictionary must hold columns: lists of one length")
        data = [dict(zip(data, row, strict=True)) for row in zip(*columns, strict=True)]
    elif hasattr(data, "to_pylist"):
        data = _table_rows(data, "the table") if hasattr(data, "column_names") else data.to_pylist()
    elif hasattr(data, "iter_rows"):
        data = data.iter_rows(named=True)
    elif hasattr(data, "itertuples"):
        if not data.columns.is_unique:
            raise BadInput("the data frame has two columns of one name")
        data = data.to_dict("records")
    if isinstance(data, bytes) or not isinstance(data, Iterable) or hasattr(data, "read"):
        raise BadInput(f"an input is a path, a list or a data frame, not {type(data).__name__}")
    return enumerate(map(_plain, data), 1)
