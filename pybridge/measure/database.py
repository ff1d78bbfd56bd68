"""A DuckDB session that keeps within a memory limit, and spills the rest to a scratch folder."""

import ctypes
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from pybridge.errors import BadInput, InnovationError
from pybridge.progress import progress_bar

MEGABYTE = 10**6
DEFAULT_MEMORY = 1000 * MEGABYTE
LEAST_MEMORY = 400 * MEGABYTE
_MEMORY_PER_THREAD = 120 * MEGABYTE
#: Marks the errors that our own SQL raises.
_REFUSAL = "refused: "
_CAUSES = {
    "Invalid unicode": "it is not UTF-8 text; save it as UTF-8",
    "unterminated quote": "a quoted field does not end at a delimiter (for literal quotes, pass --no-quotes)",
    "Maximum line size": "the line is longer than the limit of 2 MB",
}


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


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
        #: The order of each set of columns that has been read as a whole row.
        self.row_orders: dict[frozenset[str], list[str]] = {}

    def rows(self, sql: str) -> list[Any]:
        with self._explained():
            return self.connection.execute(sql).fetchall()

    def run(self, sql: str, description: str) -> None:
        """For a statement that may take long: shows progress, and stops at once on Ctrl-C."""
        with ThreadPoolExecutor(1) as pool, progress_bar(description, 100) as report:
            running = pool.submit(self.rows, sql)
            try:
                while wait([running], timeout=0.1).not_done:
                    report(max(0, self.connection.query_progress()))
            except KeyboardInterrupt:
                self.connection.interrupt()
                raise
            running.result()

    def batches(self, sql: str, size: int) -> Iterator[list[str]]:
        """The query's one column, without holding all of it."""
        with self._explained(), self.connection.cursor() as cursor:
            cursor.execute(sql)
            while batch := cursor.fetchmany(size):
                yield [text for (text,) in batch]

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
        # Its line numbers for JSON can be one too high.
        return re.sub(r"at byte \d+ in line", "at or just before line", summary)


def _address_space() -> int | None:
    """The limit set by `ulimit -v`, if any."""
    if sys.platform != "linux":
        return None
    import resource

    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    return None if limit == resource.RLIM_INFINITY else limit


def _budget(memory_limit: int) -> int:
    """DuckDB's share. It counts only its own buffers, so the rest is left for Python and the allocator."""
    if (space := _address_space()) is None:
        return memory_limit // 2
    # glibc reserves 64 MB of addresses for each thread, unless M_ARENA_MAX (-8) is lowered.
    with suppress(AttributeError):
        ctypes.CDLL(None).mallopt(-8, 1)
    return min(memory_limit // 2, space * 3 // 10)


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
                "SET enable_progress_bar = true; SET enable_progress_bar_print = false"
            )
            yield Database(connection, Path(scratch))
