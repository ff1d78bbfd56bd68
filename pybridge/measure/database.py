"""A DuckDB session that keeps within a memory limit, and spills the rest to a scratch folder."""

import ctypes
import glob
import json
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import duckdb

from pybridge.errors import BadInput, InnovationError
from pybridge.progress import progress_bar

MEGABYTE = 10**6
DEFAULT_MEMORY = 1000 * MEGABYTE
LEAST_MEMORY = 400 * MEGABYTE
_MEMORY_PER_THREAD = 120 * MEGABYTE
#: The longest row that Python hands over, in bytes of JSON.
LONGEST_ROW = 50 * MEGABYTE
#: Marks the errors that our own SQL raises.
_REFUSAL = "refused: "
_CAUSES = {
    "Invalid unicode": "it is not UTF-8 text; save it as UTF-8",
    "unterminated quote": "a quoted field does not end at a delimiter (for literal quotes, pass --no-quotes)",
    "Maximum line size": "the line is longer than the limit of 2 MB",
}


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def path_literal(path: Path) -> str:
    """Escaped, as DuckDB takes every path for a glob."""
    return literal(glob.escape(str(path)))


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def refusal(message: str, detail: str = "''") -> str:
    """SQL that stops the query with `BadInput`: the message, then the start of the expression `detail`."""
    return f"error({literal(_REFUSAL + message)} || left({detail}, 80))"


class Database:
    def __init__(self, connection: duckdb.DuckDBPyConnection, scratch: Path) -> None:
        self.connection = connection
        self.scratch = scratch
        #: The user's name for each file that is read.
        self.names: dict[str, str] = {}
        #: The plain copy of each pipe and compressed file, so that none is unpacked twice.
        self.copies: dict[str, Path] = {}
        #: The order of each set of columns that has been read as a whole row.
        self.row_orders: dict[frozenset[str], list[str]] = {}

    def rows(self, sql: str) -> list[Any]:
        with self._explained():
            return self.connection.execute(sql).fetchall()

    def run(self, sql: str, description: str, meanwhile: Callable[[], object] = lambda: None) -> list[Any]:
        """For a statement that may take long: shows progress, and stops at once on Ctrl-C."""
        with ThreadPoolExecutor(1) as pool, progress_bar(description, 100) as report:
            running = pool.submit(self.rows, sql)
            try:
                meanwhile()
                while wait([running], timeout=0.1).not_done:
                    report(max(0, self.connection.query_progress()))
            except KeyboardInterrupt:
                self.connection.interrupt()
                raise
            return running.result()

    def batches(self, sql: str, size: int) -> Iterator[list[Any]]:
        """The query's rows, without holding all of them."""
        with self._explained(), self.connection.cursor() as cursor:
            cursor.execute(sql)
            while batch := cursor.fetchmany(size):
                yield batch

    def each(self, sql: str) -> Iterator[Any]:
        return (row for batch in self.batches(sql, 1024) for row in batch)

    def new_file(self) -> Path:
        return self.scratch / uuid4().hex

    def stage(self, rows: Iterable[Sequence[object]], columns: Mapping[str, str]) -> tuple[Path, str]:
        """A scratch file of the rows, and `read_json`'s options. Empty text, zero and false become NULL."""
        path, longest, encode = self.new_file(), MEGABYTE, json.JSONEncoder(ensure_ascii=False).encode
        with path.open("wb") as out:
            for row in rows:
                line = encode({name: cell for name, cell in zip(columns, row, strict=True) if cell})
                longest = max(longest, out.write(line.encode(errors="replace") + b"\n"))
                if longest > LONGEST_ROW:
                    raise BadInput(f"a text is longer than the limit of 50 MB: {line[:80]}...")
        types = ", ".join(f"{identifier(name)}: '{kind}'" for name, kind in columns.items())
        size = (longest // MEGABYTE + 1) * MEGABYTE
        return path, f"format = 'newline_delimited', columns = {{{types}}}, maximum_object_size = {size}"

    def relation(self, rows: Iterable[Sequence[object]], columns: Mapping[str, str]) -> str:
        path, options = self.stage(rows, columns)
        return f"read_json({path_literal(path)}, {options}, hive_partitioning = false)"

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except duckdb.OutOfMemoryException as error:
            raise InnovationError(
                "out of memory or scratch space: raise --memory-limit, or point TMPDIR at a larger disk"
            ) from error
        except duckdb.Error as error:
            raise BadInput(self._cause(str(error))) from error

    def _cause(self, message: str) -> str:
        """DuckDB's own advice names options that our users do not have."""
        if _REFUSAL in message:
            return message.split(_REFUSAL, 1)[1]
        file = re.search(r"^\s*file = (.*)$", message, re.MULTILINE)
        line = re.search(r"CSV Error on Line: (\d+)", message)
        if file and line:
            cause = next((text for sign, text in _CAUSES.items() if sign in message), "it is malformed")
            if widths := re.search(r"Expected Number of Columns: (\d+) Found: (\d+)", message):
                cause = f"the table has {widths[1]} fields to a row, but this row has {widths[2]}"
            return f"{self.names.get(file[1], file[1])}, line {line[1]}: {cause}"
        summary = re.split(r"\n| Try ", message)[0].split("Error: ", 1)[-1]
        for path, name in self.names.items():
            summary = summary.replace(path, name)
        return summary


def _budget(memory_limit: int) -> int:
    """DuckDB's share. It counts only its own buffers, so the rest is left for Python and the allocator."""
    if sys.platform == "linux":
        from resource import RLIM_INFINITY, RLIMIT_AS, getrlimit

        # The limit set by `ulimit -v`.
        if (space := getrlimit(RLIMIT_AS)[0]) != RLIM_INFINITY:
            # glibc reserves 64 MB of addresses for each thread, unless M_ARENA_MAX (-8) is lowered.
            with suppress(AttributeError):
                ctypes.CDLL(None).mallopt(-8, 1)
            return min(memory_limit // 2, space * 3 // 10)
    return max(memory_limit // 2, memory_limit * 9 // 10 - 200 * MEGABYTE)


@contextmanager
def open_database(memory_limit: int = DEFAULT_MEMORY) -> Iterator[Database]:
    if memory_limit < LEAST_MEMORY:
        raise BadInput(f"the memory limit must be at least {LEAST_MEMORY // MEGABYTE} MB")
    budget = _budget(memory_limit)
    with tempfile.TemporaryDirectory(prefix="innovation-") as scratch:
        settings: dict[str, Any] = {
            "memory_limit": f"{budget}B",
            "threads": max(1, min(os.cpu_count() or 1, budget // _MEMORY_PER_THREAD)),
            "temp_directory": os.path.join(scratch, "spill"),
            "preserve_insertion_order": False,
            "autoinstall_known_extensions": False,
        }
        with duckdb.connect(config=settings) as connection:
            # DuckDB cannot know a text file's length in rows, so each join names its small side last.
            connection.execute(
                "SET disabled_optimizers = 'join_order,build_side_probe_side';"
                "SET max_expression_depth = 100000;"
                "SET enable_progress_bar = true; SET enable_progress_bar_print = false"
            )
            yield Database(connection, Path(scratch))
