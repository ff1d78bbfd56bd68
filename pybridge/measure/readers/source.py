"""What the user says about an input, and the plain files that it stands for."""

import codecs
import glob
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Literal

from pybridge.errors import BadInput
from pybridge.measure.database import MEGABYTE, Database
from pybridge.progress import progress_bar

Format = Literal["text", "csv", "tsv", "jsonl", "json", "parquet", "arrow", "xlsx"]

COMPRESSIONS = {".gz", ".bz2", ".xz", ".zst", ".zstd"}
_COMPRESSED = re.compile(rb"\x1f\x8b|BZh\d1AY&SY|\xfd7zXZ|\x28\xb5\x2f\xfd")
_CHUNK = 1 << 20
_LINE_OF_SPACES = re.compile(rb"\n[ \t]+(?=\n|\Z)")


def listed(given: str | Sequence[str]) -> tuple[str, ...]:
    """An option that takes one value or several."""
    return tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (str(given),)


@dataclass(frozen=True)
class Source:
    """A file, a glob, `-` for standard input, or the data itself: a list or a data frame.

    What is left as `None` is read off the file, which is refused if that leaves a doubt. A column is a name,
    a number from 1 or a JSON pointer; several columns, or `*` for all, are read together as one statement.
    """

    path: str | os.PathLike[str] | Iterable[Any]
    column: str | Sequence[str] = ()
    format: Format | None = None
    header: bool | None = None
    delimiter: str | None = None
    quotes: bool | None = None

    @property
    def name(self) -> str:
        if isinstance(self.path, str | os.PathLike):
            return os.fspath(self.path)
        return f"the {type(self.path).__name__} given"

    def names(self) -> list[str]:
        """The files; none if the data is in memory."""
        if not isinstance(self.path, str | os.PathLike):
            return []
        pattern = os.path.expanduser(self.path)
        if os.path.isdir(pattern):
            raise BadInput(f"{pattern} is a folder: name its files with a glob, such as '{pattern}/*.txt'")
        if pattern == "-" or os.path.exists(pattern):
            return [pattern]
        matches = sorted(name for name in glob.glob(pattern, recursive=True) if not os.path.isdir(name))
        if not matches:
            raise BadInput(f"no such file: {pattern}")
        return matches


Location = Source | str | os.PathLike[str] | Iterable[Any]


def as_source(location: Location) -> Source:
    return location if isinstance(location, Source) else Source(location)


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

    def start(self) -> bytes:
        with self.path.open("rb") as stream:
            return stream.read(16)

    def controls(self, among: str) -> str:
        """Those of the characters that occur. One search of the file is quicker than one of each line."""
        found: set[int] = set()
        with self.path.open("rb", buffering=0) as stream:
            while chunk := stream.read(_CHUNK // 8):
                found.update(filter(chunk.__contains__, among.encode()))
        return "".join(map(chr, sorted(found)))

    def has_long_line(self, length: int) -> bool:
        """Finds any line a megabyte longer than `length`, cheaply. DuckDB may drop such a line unsaid."""
        with self.path.open("rb") as stream:
            for offset in range(0, self.path.stat().st_size, MEGABYTE):
                stream.seek(offset)
                if len(stream.readline(length)) == length:
                    return True
        return False

    def tidied(self, database: Database) -> "File":
        """Without byte-order mark, carriage return or line of spaces, which strict readers refuse."""
        with self.path.open("rb") as stream:
            if all(_tidy(chunk) == chunk for chunk in _chunks(stream)):
                return self
            stream.seek(0)
            copy = scratch_file(database, self.name)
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


def scratch_file(database: Database, name: str) -> File:
    path = database.new_file()
    database.names[str(path)] = name
    return File(name, path)


def _copy(database: Database, name: str, opened: Callable[[], AbstractContextManager[IO[bytes]]]) -> File:
    copy = scratch_file(database, name)
    with copy.path.open("wb") as out, progress_bar(f"Unpacking {name}", None):
        try:
            with opened() as stream:
                shutil.copyfileobj(stream, out, _CHUNK)
        # Each decompressor has an exception of its own.
        except Exception as error:
            raise BadInput(f"cannot unpack {name}: {error}") from error
    return copy


def plain_file(database: Database, name: str) -> File:
    """Pipes and compressed files are copied out, to be read in parallel and more than once.

    DuckDB's own decompression would also take a truncated file for a whole one.
    """
    path = Path(name).absolute()
    if re.search("[\ud800-\udfff]", str(path)):
        raise BadInput(f"the path {os.fsencode(path)!r} is not UTF-8: rename the file")
    if name not in database.copies:
        database.names[str(path)] = name
        file = File(name, path)
        if name == "-" or not path.is_file():
            file = _copy(
                database, name, lambda: nullcontext(sys.stdin.buffer) if name == "-" else path.open("rb")
            )
        if Path(name).suffix.lower() in COMPRESSIONS or _COMPRESSED.match(file.start()):
            from xopen import xopen

            file = _copy(database, name, lambda: xopen(file.path, "rb", threads=0))
        database.copies[name] = file.path
    return File(name, database.copies[name])
