"""What the user says about an input, and the plain files that it stands for."""

import codecs
import glob
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal

from pybridge.errors import BadInput
from pybridge.measure.database import Database
from pybridge.progress import progress_bar

Format = Literal["text", "csv", "tsv", "jsonl", "json", "parquet"]

_FORMATS: dict[str, Format] = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".parquet": "parquet",
    ".pq": "parquet",
}
_COMPRESSIONS = {".gz", ".bz2", ".xz", ".zst", ".zstd"}
_CHUNK = 1 << 20
_LINE_OF_SPACES = re.compile(rb"\n[ \t]+(?=\n|\Z)")


@dataclass(frozen=True)
class Source:
    """A file, a glob, or `-` for standard input.

    What is left as `None` is read off the file, which is refused if that leaves a doubt. A column is a name,
    or a number from 1; several columns, or `*` for all, are read together as one statement.
    """

    path: str | os.PathLike[str]
    column: str | Sequence[str] = ()
    format: Format | None = None
    header: bool | None = None
    delimiter: str | None = None
    quotes: bool | None = None

    @property
    def columns(self) -> list[str]:
        return [self.column] if isinstance(self.column, str) else list(self.column)

    def names(self) -> list[str]:
        pattern = os.path.expanduser(self.path)
        if os.path.isdir(pattern):
            raise BadInput(f"{pattern} is a folder: name its files with a glob, such as '{pattern}/*.txt'")
        if pattern == "-" or os.path.exists(pattern):
            return [pattern]
        matches = sorted(name for name in glob.glob(pattern, recursive=True) if not os.path.isdir(name))
        if not matches:
            raise BadInput(f"no such file: {pattern}")
        return matches

    def format_of(self, name: str) -> Format:
        path = Path(name.lower())
        suffix = Path(path.stem).suffix if path.suffix in _COMPRESSIONS else path.suffix
        return self.format or _FORMATS.get(suffix, "text")

    def has_columns(self) -> bool:
        return any(self.format_of(name) != "text" for name in self.names())


@dataclass(frozen=True)
class File:
    """`path` holds the uncompressed bytes of the file that the user calls `name`."""

    name: str
    path: Path

    def head(self) -> str:
        """The first whole lines, with any line ending made a line feed."""
        try:
            with self.path.open(encoding="utf-8-sig") as stream:
                text = stream.read(_CHUNK // 8) + stream.readline(2 * _CHUNK)
        except UnicodeDecodeError as error:
            near = error.object[max(0, error.start - 20) : error.end + 20]
            raise BadInput(
                f"{self.name} is not UTF-8 text (byte 0x{error.object[error.start]:02X} in {near!r}): "
                "save it as UTF-8, or give it the suffix of its format and compression"
            ) from None
        if "\0" in text:
            raise BadInput(f"{self.name} has NUL bytes, so it is binary or UTF-16: save it as UTF-8 text")
        return text

    def tidied(self, database: Database) -> "File":
        """Without byte-order mark, carriage return or line of spaces, which strict readers refuse."""
        with self.path.open("rb") as stream:
            if all(_tidy(chunk) == chunk for chunk in _chunks(stream)):
                return self
            stream.seek(0)
            copy = _scratch_file(database, self.name)
            with copy.path.open("wb") as out:
                out.writelines(map(_tidy, _chunks(stream)))
        return copy


def _chunks(stream: IO[bytes]) -> Iterator[bytes]:
    """Each ends at the end of a line, unless that line is longer than a statement may be."""
    return iter(lambda: stream.read(_CHUNK) + stream.readline(2 * _CHUNK), b"")


def _tidy(chunk: bytes) -> bytes:
    if b"\r" in chunk:
        chunk = chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return _LINE_OF_SPACES.sub(b"\n", b"\n" + chunk.removeprefix(codecs.BOM_UTF8))[1:]


def _scratch_file(database: Database, name: str) -> File:
    handle, path = tempfile.mkstemp(dir=database.scratch)
    os.close(handle)
    database.names[path] = name
    return File(name, Path(path))


@contextmanager
def _opened(name: str) -> Iterator[IO[bytes]]:
    if name == "-":
        yield sys.stdin.buffer
    elif Path(name).suffix.lower() in _COMPRESSIONS:
        from xopen import xopen

        with xopen(name, "rb", threads=0) as stream:
            yield stream
    else:
        with open(name, "rb") as stream:
            yield stream


def plain_file(database: Database, name: str) -> File:
    """Pipes and compressed files are copied out, to be read in parallel and more than once.

    DuckDB's own decompression would also take a truncated file for a whole one.
    """
    path = Path(name).absolute()
    if re.search("[\ud800-\udfff]", str(path)):
        raise BadInput(f"the path {os.fsencode(path)!r} is not UTF-8: rename the file")
    if name != "-" and path.is_file() and path.suffix.lower() not in _COMPRESSIONS:
        database.names[str(path)] = name
        return File(name, path)
    copy = _scratch_file(database, name)
    with copy.path.open("wb") as out, progress_bar(f"Unpacking {name}", None):
        try:
            with _opened(name) as stream:
                shutil.copyfileobj(stream, out, _CHUNK)
        # Each decompressor has an exception of its own.
        except Exception as error:
            raise BadInput(f"cannot unpack {name}: {error}") from error
    return copy
