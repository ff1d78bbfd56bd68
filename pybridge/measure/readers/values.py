"""The rows of JSON, Parquet, Arrow and Python data, as Python values, each with its number."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, time
from decimal import Decimal
from itertools import chain, islice
from typing import IO, Any

from pybridge.errors import BadInput
from pybridge.measure.readers.columns import Request
from pybridge.measure.readers.lines import numbered_lines
from pybridge.measure.readers.names import TEXT_NAMES, fold
from pybridge.measure.readers.nested import is_conversation, is_null, steps_of
from pybridge.measure.readers.source import File

Rows = Iterator[tuple[int, Any]]

_DECODER = json.JSONDecoder()
_SPACE = re.compile(r"[\s\ufeff]*")
_LARGEST_VALUE = 1 << 29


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


class _Document:
    """Decodes one value at a time, so that a long array is never held whole."""

    def __init__(self, file: File, stream: IO[str]) -> None:
        self._file, self._stream = file, stream
        self._text, self._at, self._line = "", 0, 1

    def _read_on(self) -> bool:
        if len(self._text) - self._at > _LARGEST_VALUE:
            raise BadInput(f"{self._file.name}: a JSON value is malformed or over 500 MB. Save it as JSONL")
        try:
            more = self._stream.read(max(1 << 20, 3 * (len(self._text) - self._at)))
        except UnicodeDecodeError:
            raise BadInput(f"{self._file.name} is not UTF-8 text: save it as UTF-8") from None
        if more:
            self._line += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def next_character(self) -> str:
        while True:
            space = _SPACE.match(self._text, self._at)
            self._at = space.end() if space else self._at
            if self._at < len(self._text) or not self._read_on():
                return self._text[self._at : self._at + 1]

    def take(self, character: str) -> bool:
        found = self.next_character() == character
        self._at += found
        return found

    def value(self) -> Any:
        self.next_character()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except (ValueError, RecursionError) as error:
                if isinstance(error, json.JSONDecodeError) and self._read_on():
                    continue
                raise _malformed(self._file, self._line + getattr(error, "lineno", 1) - 1, error) from None
            # A number at the end of the text may go on.
            if end + 2 < len(self._text) or not self._read_on():
                self._at = end
                return value

    def values(self) -> Iterator[Any]:
        """The members of each array, and each value outside one."""
        while self.next_character():
            if not self.take("["):
                yield self.value()
                continue
            is_first = True
            while not self.take("]"):
                if not is_first and not self.take(","):
                    line = self._line + self._text.count("\n", 0, self._at)
                    raise BadInput(f"{self._file.name}, line {line}: malformed JSON (Expecting ',' or ']')")
                is_first = False
                yield self.value()


def _unwrapped(document: Any, request: Request) -> list[Any]:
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
    return [document] if has_rivals or is_conversation(rows) else rows


def json_rows(file: File, request: Request) -> Rows:
    with file.path.open(encoding="utf-8") as stream:
        document = _Document(file, stream)
        is_array, values = document.next_character() == "[", document.values()
        first = list(islice(values, 2))
        is_lone = len(first) == 1 and not is_array
        yield from enumerate(_unwrapped(first[0], request) if is_lone else chain(first, values), 1)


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
    return enumerate((row for part in slices for row in part.to_pylist(maps_as_pydicts="lossy")), 1)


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
        data = data.to_pylist()
    elif hasattr(data, "iter_rows"):
        data = data.iter_rows(named=True)
    elif hasattr(data, "itertuples"):
        if not data.columns.is_unique:
            raise BadInput("the data frame has two columns of one name")
        data = data.to_dict("records")
    if isinstance(data, bytes) or not isinstance(data, Iterable) or hasattr(data, "read"):
        raise BadInput(f"an input is a path, a list or a data frame, not {type(data).__name__}")
    return enumerate(map(_plain, data), 1)
