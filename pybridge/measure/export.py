"""The files that a measurement writes: a line for each generation, and an audit's sheet."""

import csv
import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import IO

from pybridge.cache import cache_folder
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
    "cut_off",
    AUDIT_ID,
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


def _receipt(path: Path) -> Path:
    """An empty file in the cache, named after the content, says that a measurement wrote just that."""
    with path.open("rb") as stream:
        return cache_folder() / "written" / hashlib.file_digest(stream, "sha256").hexdigest()


def check_untouched(path: Path | None) -> None:
    """Only a file that is still as a measurement wrote it is replaced: any other may hold someone's work."""
    if path and path.is_file() and path.stat().st_size and not _receipt(path).exists():
        raise BadInput(
            f"{path} exists and may hold your work, so it is left alone. To use labels in it, pass it as "
            "--labels; to write a new file, give another name"
        )


@contextmanager
def _replacing(database: Database, path: Path) -> Iterator[IO[str]]:
    """The file is checked last thing, as it may have been edited during a long run."""
    draft = database.new_file()
    with draft.open("w", encoding="utf-8", newline="") as out:
        yield out
    with suppress(OSError):
        (receipt := _receipt(draft)).parent.mkdir(parents=True, exist_ok=True)
        receipt.touch()
    check_untouched(path)
    try:
        shutil.copyfile(draft, path)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from error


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
    for *before, verdict, closest, cosine, cut_off, id in database.each(
        f"""SELECT nullif(file, ''), "row", row_number() OVER (PARTITION BY file, "row" ORDER BY part),
            originals.prompt, originals.text, coalesce(is_novel, false),
            apart IS NOT DISTINCT FROM '{ABSTENTION}', nullif(apart, '{ABSTENTION}'), verdict,
            coalesce(closest.nearest, {own}), if({own} NOTNULL, 1, cosine), cut_off, originals.id
        FROM originals LEFT JOIN texts ON texts.id = originals.id
        LEFT JOIN {nearest} AS closest ON closest.statement = originals.statement
        ORDER BY file, "row", part"""
    ):
        yield [*before, {"true": True, "false": False}.get(verdict, verdict), closest, cosine, cut_off, id]


def write_rows(database: Database, path: Path, semantic: bool) -> None:
    """Rows that were skipped are there too, with the reason."""
    rows = _rows(database, semantic)
    with _replacing(database, path) as out:
        if path.suffix.lower() == ".jsonl":
            out.writelines(json.dumps(dict(zip(_FIELDS, row, strict=True))) + "\n" for row in rows)
        else:
            _write_table(out, chain([_FIELDS], rows), "\t" if path.suffix.lower() == ".tsv" else ",")


def write_sheet(database: Database, sample: Sample, path: Path) -> None:
    prompts = any(each.prompt for each in sample.sample)
    rows = ([each.id, *[each.prompt] * prompts, each.text, ""] for each in sample.sample)
    with _replacing(database, path) as out:
        _write_table(out, [[AUDIT_ID, *["prompt"] * prompts, "statement", "is_true"], *rows])
