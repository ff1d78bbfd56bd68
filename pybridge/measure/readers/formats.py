"""A file's format: as given, by its suffix, or by its content. Text that looks like a table is refused."""

import csv
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from pybridge.errors import BadInput
from pybridge.measure.readers.names import TEXT_NAMES, fold
from pybridge.measure.readers.source import COMPRESSIONS, File, Format
from pybridge.measure.reasoning import SPANS_LINES

_SUFFIXES: dict[str, Format] = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".parquet": "parquet",
    ".pq": "parquet",
    ".arrow": "arrow",
    ".feather": "arrow",
    ".xlsx": "xlsx",
    ".xls": "xlsx",
    ".ods": "xlsx",
}
_SIGNATURES: dict[bytes, Format] = {
    b"PAR1\x15": "parquet",
    b"ARROW1\0": "arrow",
    b"PK\x03\x04": "xlsx",
    b"\xff\xff\xff\xff": "arrow",
}
_JSON = re.compile(r'\s*(\[\s*)*\{\s*"(\\.|[^"\\])*"\s*:|\s*(\[\s*)+"(\\.|[^"\\])*"\s*(,|\]\s*(\n|\Z))')
_SCORED = re.compile(r".*\S\t-?[\d.]+|\d+\t.*")


def _table_like(lines: list[str], is_named_text: bool, headings: Collection[str]) -> Format | None:
    """A file called .txt is believed unless the signs are strong. A pipe has no name to speak for it."""
    if len(lines) > 3 and all(map(_SCORED.fullmatch, lines[1:])):
        return "tsv"
    for delimiter in ",\t;|":
        kind: Format = "tsv" if delimiter == "\t" else "csv"
        with suppress(csv.Error):
            rows = list(csv.reader(lines, delimiter=delimiter))
            for row in rows[: 1 if is_named_text else 5]:
                is_named = any(fold(cell) in headings for cell in row) and all(
                    len(c.split()) < 4 for c in row
                )
                if is_named and len(rows) > 1 and (len(row) > 1 or (row is rows[0] and not is_named_text)):
                    return kind
            # In prose, a space follows a comma. The sample may end inside its last row.
            is_tight = len(rows[0]) > 1 and not any(cell.startswith(" ") for cell in rows[0][1:])
            is_regular = all(len(row) == len(rows[0]) for row in rows[:-1][:50] + rows[1:2])
            if not is_named_text and len(rows) > 1 and is_tight and is_regular:
                return kind
    if not is_named_text and all(re.fullmatch(r'".*"', line) for line in lines):
        return "jsonl"
    return None


def format_of(file: File, columns: Iterable[str]) -> Format:
    path = Path(file.name.lower())
    suffix = Path(path.stem).suffix if path.suffix in COMPRESSIONS else path.suffix
    if _SUFFIXES.get(suffix) == "jsonl" and re.match(r"\s*\[(\s*\n|.*\s*\Z)", file.head()):
        return "json"
    if suffix in _SUFFIXES:
        return _SUFFIXES[suffix]
    if kinds := [kind for signature, kind in _SIGNATURES.items() if file.start().startswith(signature)]:
        return kinds[0]
    head = file.head()
    lines = [line.strip(" ") for line in head.split("\n", 100)[:100] if line.strip()]
    looks: Format | None = (
        "json"
        if _JSON.match(head)
        else _table_like(lines, suffix == ".txt", TEXT_NAMES.union(map(fold, columns)))
        if lines
        else None
    )
    if looks == "json" and suffix != ".txt":
        return looks
    if looks:
        raise BadInput(
            f"{'standard input' if file.name == '-' else file.name} looks like {looks.upper()}: pass "
            f"--format {looks}, or --format text to take each whole line as a statement "
            "(--corpus-format and --generations-format apply to one input)"
        )
    if SPANS_LINES.search(head):
        raise BadInput(
            f"{file.name} has reasoning that spans lines, so a line is not a generation: save it as JSONL, "
            "or pass --format text to take each line as a statement"
        )
    return "text"
