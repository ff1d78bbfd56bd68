"""CSV and TSV. The layout is read off the first rows; DuckDB then holds the whole file to it."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pybridge.errors import BadInput
from pybridge.measure.database import MEGABYTE, Database, literal
from pybridge.measure.readers.columns import SAMPLE_ROWS, Request, choose
from pybridge.measure.readers.names import AUDIT_ID, LABEL_NAMES, TEXT_NAMES, fold
from pybridge.measure.readers.scan import LINE_LIMITS, Scan, joined, selection
from pybridge.measure.readers.source import File, Source

_DELIMITERS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar"}
_MOST_TITLE_ROWS = 20


@dataclass(frozen=True)
class _Layout:
    """The table starts at `rows[start]`, which is its header if it has one."""

    delimiter: str
    rows: Sequence[Sequence[str]]
    start: int
    header: bool

    @property
    def width(self) -> int:
        return len(self.rows[self.start])

    @property
    def is_regular(self) -> bool:
        return all(len(row) == self.width for row in self.rows[self.start :] if row)


def _first_rows(head: str, delimiter: str, quotes: bool) -> list[list[str]]:
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE
    reader = csv.reader(io.StringIO(head), delimiter=delimiter, quoting=quoting, skipinitialspace=True)
    rows: list[list[str]] = []
    try:
        while len(rows) < SAMPLE_ROWS:
            rows.append([cell.strip() for cell in next(reader)])
    except (StopIteration, csv.Error):
        pass  # A short sample is enough, and DuckDB reports a malformed row with its line.
    return rows


def _layout(
    rows: Sequence[Sequence[str]], delimiter: str, source: Source, request: Request
) -> _Layout | None:
    filled = [i for i, row in enumerate(rows) if any(row)]
    if not filled:
        return None
    if source.header is False and not request.names:
        return _Layout(delimiter, rows, filled[0], header=False)
    named = set(map(fold, request.names))
    usual = TEXT_NAMES if request.label is None else TEXT_NAMES | LABEL_NAMES | {AUDIT_ID}
    for i in filled[:_MOST_TITLE_ROWS]:
        # Below a title, a lone cell that says "text" may as well be a statement.
        is_header = i == filled[0] or named or 1 < sum(map(bool, rows[i])) > sum(map(bool, rows[filled[0]]))
        if is_header and not (named or usual).isdisjoint(map(fold, rows[i])):
            return _Layout(delimiter, rows, i, header=True)
    return _Layout(delimiter, rows, filled[0], header=True) if source.header else None


def _choose_layout(file: File, head: str, source: Source, request: Request, quotes: bool) -> _Layout:
    usual = "\t" if source.format == "tsv" else ","
    delimiters = [source.delimiter] if source.delimiter else [usual, *_DELIMITERS]
    if usual == "\t" and source.header is False:
        del delimiters[1:]
    samples = {delimiter: _first_rows(head, delimiter, quotes) for delimiter in delimiters}
    layouts = [found for d, rows in samples.items() if (found := _layout(rows, d, source, request))]
    if not layouts:
        first = head.strip().partition("\n")[0][:100]
        if request.names:
            raise BadInput(f"{file.name} has no column {request.names[0]!r}: its first row is {first!r}")
        raise BadInput(
            f"{file.name}: cannot tell whether the first row, {first!r}, is a header. "
            "Pass --column NAME, --header or --no-header"
        )
    wide = [layout for layout in layouts if layout.width > 1]
    regular = [layout for layout in wide if layout.is_regular]
    if len(regular) > 1:
        options = " or ".join(repr(layout.delimiter) for layout in regular)
        raise BadInput(f"{file.name}: the delimiter could be {options}. Pass --delimiter")
    if regular:
        return regular[0]
    # With no header, a stray semicolon in the first row says nothing about the rest.
    return wide[0] if wide and wide[0].header else layouts[0]


@dataclass(frozen=True)
class _Table:
    layout: _Layout
    scan: Scan

    @property
    def values(self) -> list[str]:
        return [f"c{i}" for i in range(self.layout.width)]


def _table(layout: _Layout, kind: str, quotes: bool) -> _Table:
    values = [f"c{i}" for i in range(layout.width)]
    quote = literal('"' if quotes else "")
    columns = ", ".join(f"{value}: 'VARCHAR'" for value in values)
    notes = [
        kind.upper(),
        f"{_DELIMITERS.get(layout.delimiter, repr(layout.delimiter))}-separated",
        "quoted" if quotes else "quotes kept as text",
        f"header in row {layout.start + 1}" if layout.header else "no header",
    ]
    options = (
        f"columns = {{{columns}}}, delim = {literal(layout.delimiter)}, quote = {quote}, "
        f"escape = {quote}, skip = {layout.start + layout.header}, header = false, auto_detect = false, "
        f"strict_mode = true, {LINE_LIMITS}"
    )
    return _Table(layout, Scan("read_csv", options, "", ", ".join(notes)))


def _quote_census(database: Database, file: File, table: _Table) -> tuple[int, int, int] | None:
    """The rows, the fields that open with a quote, and those that also double one; `None` if malformed."""
    opened = " + ".join(f"count(*) FILTER (prefix({value}, '\"'))" for value in table.values)
    doubled = " + ".join(
        f"""count(*) FILTER (prefix({value}, '"') AND (contains({value}, '""')))""" for value in table.values
    )
    try:
        [(rows, opening, doubling)] = database.rows(
            f"SELECT count(*), {opened}, {doubled} FROM {table.scan.relation([file])}"
        )
    except BadInput:
        return None
    return rows, opening, doubling


def _tsv(database: Database, file: File, head: str, source: Source, request: Request) -> _Table:
    """Some programs quote TSV fields, and others write quotes as text. The whole file decides."""
    layout = _choose_layout(file, head, source, request, quotes=True)
    quoted = _table(layout, "tsv", quotes=True)
    if layout.delimiter != "\t" or (layout.header and head.split("\n")[layout.start].startswith('"')):
        return quoted
    plain = _table(_choose_layout(file, head, source, request, quotes=False), "tsv", quotes=False)
    as_plain = _quote_census(database, file, plain)
    if as_plain and not as_plain[1]:
        return plain
    as_quoted = _quote_census(database, file, quoted)
    if not as_quoted:
        return plain
    if not as_plain or (as_plain[0] == as_quoted[0] and as_plain[1] == as_plain[2]):
        return quoted
    raise BadInput(
        f"{file.name}: some fields open with a quote, which may be text or may enclose the field. "
        "Pass --no-quotes or --quotes"
    )


def _selected(database: Database, table: _Table, request: Request, name: str) -> Scan:
    layout, values = table.layout, table.values
    first = layout.rows[layout.start]
    names = first if layout.header else [str(i + 1) for i in range(layout.width)]
    choice = choose(database, names, layout.rows[layout.start + layout.header :], request, name)
    # Files that were joined end to end repeat their header.
    is_header = " AND ".join(
        f"coalesce({value}, '') = {literal(cell)}" for value, cell in zip(values, first, strict=True)
    )
    columns = selection(
        joined([values[i] for i in choice.text]),
        prompt="NULL" if choice.prompt is None else values[choice.prompt],
        label="NULL" if choice.label is None else values[choice.label],
        skipped=f"if({is_header}, 'repeated header', NULL)" if layout.header and layout.width > 1 else "NULL",
    )
    return replace(table.scan, columns=columns, choice=choice)


def delimited_scan(database: Database, file: File, source: Source, request: Request) -> Scan | None:
    if source.delimiter is not None and (len(source.delimiter) != 1 or source.delimiter in '"\r\n'):
        raise BadInput(f"{source.delimiter!r} cannot be a delimiter: give one character")
    head = file.head()
    if not head.strip():
        return None
    if file.has_long_line(2 * MEGABYTE):
        raise BadInput(f"{file.name} has a line longer than the limit of 2 MB for a table: save it as JSONL")
    if source.format == "tsv" and source.quotes is None:
        table = _tsv(database, file, head, source, request)
    else:
        quotes = source.quotes is not False
        table = _table(_choose_layout(file, head, source, request, quotes), str(source.format), quotes)
    return _selected(database, table, request, file.name)
