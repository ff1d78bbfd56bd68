"""CSV and TSV. The layout is read off the first rows; DuckDB then holds the whole file to it."""

import csv
import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from pybridge.errors import BadInput
from pybridge.measure.database import MEGABYTE, Database, literal, refusal
from pybridge.measure.readers.columns import SAMPLE_ROWS, Wanted, choose
from pybridge.measure.readers.endings import ENDING_KEYS
from pybridge.measure.readers.names import AUDIT_ID, LABEL_NAMES, TEXT_NAMES, fold
from pybridge.measure.readers.scan import LINE_LIMITS, Scan, joined, selection
from pybridge.measure.readers.source import File, Source

_DELIMITERS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar"}
_MOST_TITLE_ROWS = 20


@dataclass(frozen=True)
class _Layout:
    """The table starts at `rows[start]`, which is its header if it has one."""

    delimiter: str
    quotes: bool
    rows: Sequence[Sequence[str]]
    start: int
    header: bool

    @property
    def values(self) -> list[str]:
        """The names of its columns in SQL."""
        return [f"c{i}" for i in range(len(self.rows[self.start]))]

    @property
    def is_regular(self) -> bool:
        return len({len(row) for row in self.rows[self.start :] if row}) == 1

    def scan(self, kind: str) -> Scan:
        quote = literal('"' if self.quotes else "")
        columns = ", ".join(f"{value}: 'VARCHAR'" for value in self.values)
        notes = [
            kind.upper(),
            f"{_DELIMITERS.get(self.delimiter, repr(self.delimiter))}-separated",
            "quoted" if self.quotes else "quotes kept as text",
            f"header in row {self.start + 1}" if self.header else "no header",
        ]
        options = (
            f"columns = {{{columns}}}, delim = {literal(self.delimiter)}, quote = {quote}, "
            f"escape = {quote}, skip = {self.start + self.header}, header = false, auto_detect = false, "
            f"strict_mode = true, {LINE_LIMITS}"
        )
        # A workbook's delimiter and quotes are only those of our own copy.
        return Scan("read_csv", options, "", ", ".join(notes[::3] if kind == "xlsx" else notes))


def _layout(head: str, delimiter: str, quotes: bool, source: Source, request: Wanted) -> _Layout | None:
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE
    reader = csv.reader(io.StringIO(head), delimiter=delimiter, quoting=quoting, skipinitialspace=True)
    rows: list[list[str]] = []
    # A short sample is enough, and DuckDB reports a malformed row with its line.
    with suppress(csv.Error):
        rows.extend([cell.strip() for cell in row] for row in islice(reader, SAMPLE_ROWS))
    if not (filled := [i for i, row in enumerate(rows) if any(row)]):
        return None
    if source.header is False and not request.names:
        return _Layout(delimiter, quotes, rows, filled[0], header=False)
    named = set(map(fold, request.names))
    usual = TEXT_NAMES if request.label is None else TEXT_NAMES | LABEL_NAMES | {AUDIT_ID}
    for i in filled[:_MOST_TITLE_ROWS]:
        # Below a title, a lone cell that says "text" may as well be a statement.
        is_header = i == filled[0] or named or 1 < sum(map(bool, rows[i])) > sum(map(bool, rows[filled[0]]))
        if is_header and not (named or usual).isdisjoint(map(fold, rows[i])):
            return _Layout(delimiter, quotes, rows, i, header=True)
    return _Layout(delimiter, quotes, rows, filled[0], header=True) if source.header else None


def _choose_layout(file: File, head: str, source: Source, request: Wanted, quotes: bool) -> _Layout:
    usual = "\t" if source.format == "tsv" else ","
    delimiters = [source.delimiter] if source.delimiter else [usual, *_DELIMITERS]
    if usual == "\t" and source.header is False:
        del delimiters[1:]
    layouts = [
        found for d in dict.fromkeys(delimiters) if (found := _layout(head, d, quotes, source, request))
    ]
    if not layouts:
        first = head.strip().partition("\n")[0][:100]
        if request.names:
            raise BadInput(f"{file.name} has no column {request.names[0]!r}: its first row is {first!r}")
        raise BadInput(
            f"{file.name}: cannot tell whether the first row, {first!r}, is a header. "
            "Pass --column NAME, --header or --no-header"
        )
    wide = [layout for layout in layouts if len(layout.values) > 1]
    regular = [layout for layout in wide if layout.is_regular]
    if len(regular) > 1:
        options = " or ".join(repr(layout.delimiter) for layout in regular)
        raise BadInput(f"{file.name}: the delimiter could be {options}. Pass --delimiter")
    # With no header, a stray semicolon in the first row says nothing about the rest.
    return (regular or [layout for layout in wide[:1] if layout.header] or layouts)[0]


def _quote_census(database: Database, file: File, layout: _Layout) -> Sequence[int]:
    """The rows, the fields that open with a quote, and those that also double one; none if malformed."""
    opened = " + ".join(f"count(*) FILTER (prefix({value}, '\"'))" for value in layout.values)
    doubled = " + ".join(
        f"""count(*) FILTER (prefix({value}, '"') AND (contains({value}, '""')))""" for value in layout.values
    )
    with suppress(BadInput):
        return tuple(
            database.rows(f"SELECT count(*), {opened}, {doubled} FROM {layout.scan('tsv').relation([file])}")[
                0
            ]
        )
    return ()


def _tsv(database: Database, file: File, head: str, source: Source, request: Wanted) -> _Layout:
    """Some programs quote TSV fields, and others write quotes as text. The whole file decides."""
    quoted = _choose_layout(file, head, source, request, quotes=True)
    if quoted.delimiter != "\t" or (quoted.header and head.split("\n")[quoted.start].startswith('"')):
        return quoted
    plain = _choose_layout(file, head, source, request, quotes=False)
    as_plain = _quote_census(database, file, plain)
    if (as_plain and not as_plain[1]) or not (as_quoted := _quote_census(database, file, quoted)):
        return plain
    if not as_plain or (as_plain[0] == as_quoted[0] and as_plain[1] == as_plain[2]):
        return quoted
    raise BadInput(
        f"{file.name}: some fields open with a quote, which may be text or may enclose the field. "
        "Pass --no-quotes or --quotes"
    )


def _selected(database: Database, layout: _Layout, kind: str, request: Wanted, name: str) -> Scan:
    values, first = layout.values, layout.rows[layout.start]
    names = first if layout.header else [str(i + 1) for i in range(len(values))]
    choice = choose(database, names, layout.rows[layout.start + layout.header :], request, name)
    # Files that were joined end to end repeat their header.
    is_header = " AND ".join(
        f"coalesce({value}, '') = {literal(cell)}" for value, cell in zip(values, first, strict=True)
    )
    rivals = " ".join(
        rf"WHEN regexp_matches({values[i]}, '\pL') THEN {refusal(f'{name}: {choice.late_rival(i)}')}"
        for i in choice.blank
    )
    endings = [
        f"if(lower({value}) IN ('false', '0'), NULL, ';{key}=' || {value})"
        for key, value in zip(map(fold, names), values, strict=True)
        if key in map(fold, ENDING_KEYS)
    ]
    columns = selection(
        text=joined([values[i] for i in choice.text]),
        prompt="NULL" if choice.prompt is None else values[choice.prompt],
        label="NULL" if choice.label is None else values[choice.label],
        skipped=f"""CASE WHEN {layout.header and len(values) > 1} AND {is_header} THEN 'repeated header'
            {rivals} END""",
        ending=f"concat({', '.join(endings)})" if endings else "NULL",
    )
    return replace(layout.scan(kind), columns=columns, choice=choice, is_plain=not endings)


def delimited_scan(database: Database, file: File, source: Source, request: Wanted) -> Scan | None:
    if source.delimiter is not None and (len(source.delimiter) != 1 or source.delimiter in '"\r\n'):
        raise BadInput(f"{source.delimiter!r} cannot be a delimiter: give one character")
    if not (head := file.head()).strip():
        return None
    if file.has_long_line(2 * MEGABYTE):
        raise BadInput(f"{file.name} has a line longer than the limit of 2 MB for a table: save it as JSONL")
    layout = (
        _tsv(database, file, head, source, request)
        if source.format == "tsv" and source.quotes is None
        else _choose_layout(file, head, source, request, quotes=source.quotes is not False)
    )
    return _selected(database, layout, str(source.format), request, file.name)
