"""The files that a measurement writes: a line for each generation, and an audit's sheet."""

import csv
import io
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import IO

from pybridge.errors import BadInput
from pybridge.measure.audit import Sample
from pybridge.measure.database import Database
from pybridge.measure.normalise import ABSTENTION
from pybridge.measure.readers.names import AUDIT_ID
from pybridge.measure.readers.source import Source

_FIELDS = (
    "file",
    "row",
    "part",
    "prompt",
    "text",
    "novel",
    "abstention",
    "skipped",
    "label",
    "nearest",
    "cosine",
)
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
#: What a spreadsheet would run or convert: formulas, numbers, dates, times and truth values.
_NOT_TEXT = re.compile(
    rf"\s*[=+\-@＝＋－＠'].*|[\t\r\n].*|\s*(true|false|#[\w/]+[!?]?)\s*|(?=.*\d)(?:[\d\s.,:/%$€£()+\-etz]|[ap]m|{_MONTH})*+",
    re.IGNORECASE | re.DOTALL,
)


def check_target(
    path: str | os.PathLike[str] | None, suffixes: Sequence[str], inputs: Iterable[Source]
) -> Path | None:
    """Before any work is done or paid for."""
    if not path:
        return None
    target = Path(path).expanduser()
    if target.suffix.lower() not in suffixes:
        raise BadInput(f"the name of {target} must end in {' or '.join(suffixes)}")
    if not target.parent.is_dir() or target.is_dir():
        raise BadInput(f"cannot write {target}: it is a folder, or its folder does not exist")
    if target.exists() and any(
        name != "-" and target.samefile(name) for each in inputs for name in each.names()
    ):
        raise BadInput(f"{target} is one of the inputs, so it is not overwritten")
    return target


def check_rows_target(path: str | os.PathLike[str] | None, inputs: Iterable[Source]) -> Path | None:
    """Only an earlier file of rows is replaced: another may hold labels, or a judge's paid answers."""
    target = check_target(path, (".csv", ".tsv", ".jsonl"), inputs)
    if target and target.is_file():
        with target.open(encoding="utf-8-sig", errors="replace") as stream:
            start = stream.readline(10_000)
        if start and not re.match(r'\{?"file".*"row".*"part"', start):
            raise BadInput(f"{target} exists and was not written by --rows, so it is left alone")
    return target


def _cell(value: object) -> object:
    if isinstance(value, str) and _NOT_TEXT.fullmatch(value):
        return "'" + value
    return str(value).lower() if isinstance(value, bool) else value


def _write_table(out: IO[str], rows: Iterable[Iterable[object]], delimiter: str = ",") -> None:
    # Without the byte-order mark, Excel takes UTF-8 for a local encoding.
    # Unquoted, a semicolon may open a cell.
    out.write("\ufeff")
    csv.writer(out, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(map(_cell, row) for row in rows)


def _rows(database: Database, semantic: bool) -> Iterator[list[object]]:
    nearest = "nearest" if semantic else "(SELECT '' AS statement, NULL AS nearest, NULL AS cosine)"
    own = f"if(NOT is_novel AND {semantic}, originals.statement, NULL)"
    place, part = None, 0
    for file, row, *rest, verdict, closest, cosine in database.each(
        f"""SELECT file, "row", originals.prompt, originals.text, coalesce(is_novel, false),
            apart IS NOT DISTINCT FROM '{ABSTENTION}', nullif(apart, '{ABSTENTION}'), verdict,
            coalesce(closest.nearest, {own}), if({own} NOTNULL, 1, cosine)
        FROM originals LEFT JOIN texts ON texts.id = originals.id
        LEFT JOIN {nearest} AS closest ON closest.statement = originals.statement
        ORDER BY file, "row", part"""
    ):
        place, part = (file, row), part + 1 if place == (file, row) else 1
        yield [
            file or None,
            row,
            part,
            *rest,
            {"true": True, "false": False}.get(verdict, verdict),
            closest,
            cosine,
        ]


def write_rows(database: Database, path: Path, semantic: bool) -> None:
    """Rows that were skipped are there too, with the reason."""
    rows = _rows(database, semantic)
    with path.open("w", encoding="utf-8", newline="") as out:
        if path.suffix.lower() == ".jsonl":
            out.writelines(json.dumps(dict(zip(_FIELDS, row, strict=True))) + "\n" for row in rows)
        else:
            _write_table(out, chain([_FIELDS], rows), "\t" if path.suffix.lower() == ".tsv" else ",")


def write_sheet(sample: Sample, path: Path) -> None:
    prompts = any(each.prompt for each in sample.sample)
    sheet = io.StringIO()
    rows = ([each.id, *[each.prompt] * prompts, each.text, ""] for each in sample.sample)
    _write_table(sheet, [[AUDIT_ID, *["prompt"] * prompts, "statement", "is_true"], *rows])
    content = sheet.getvalue().encode()
    if path.exists() and path.read_bytes() != content:
        raise BadInput(
            f"{path} exists and may hold labels, so it is left alone. To use them, pass it as --labels"
        )
    path.write_bytes(content)
