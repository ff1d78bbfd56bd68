"""The SQL that reads files of one layout, in the columns that every reader gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pybridge.measure.database import Database, path_literal
from pybridge.measure.normalise import CONTROLS
from pybridge.measure.readers.columns import Choice
from pybridge.measure.readers.source import File

#: Each thread holds a few buffers, so these are a quarter of DuckDB's default size.
LINE_LIMITS = "buffer_size = 8000000, max_line_size = 2000000"


class Scanned(NamedTuple):
    """A text of a row, or the reason why it is `skipped`. All but one of a row's entries are `extra`."""

    row: int
    part: int
    extra: bool
    text: str | None
    prompt: str | None = None
    label: str | None = None
    skipped: str | None = None
    ending: str | None = None


_TYPES = dict.fromkeys(Scanned._fields, "VARCHAR") | {"row": "BIGINT", "part": "BIGINT", "extra": "BOOLEAN"}


def selection(extra: str = "false", **texts: str) -> str:
    """The fields of an `Scanned` after its place. Those that are not given are NULL."""
    listed = ", ".join(f"({texts.get(name, 'NULL')})::VARCHAR AS {name}" for name in Scanned._fields[3:])
    return f"{extra} AS extra, {listed}"


def joined(values: Sequence[str]) -> str:
    """Several fields as one statement, with a token between them so that their boundaries count."""
    if len(values) == 1:
        return values[0]
    fields = ", ".join(f"coalesce({value}, '')" for value in values)
    return f"CASE WHEN trim(concat({fields})) <> '' THEN concat_ws(' | ', {fields}) END"


@dataclass(frozen=True)
class Scan:
    """`SELECT columns FROM function(files, options)`, after the selections `between`, in turn.

    A scan that is `quick` fails on an irregular row, which the Python reader then reads or explains.
    """

    function: str
    options: str
    columns: str
    description: str
    choice: Choice | None = None
    between: tuple[str, ...] = ()
    quick: bool = False
    #: The control characters that its texts may hold.
    controls: str = CONTROLS
    #: Whether the files are ours, and hold whole entries.
    is_staged: bool = False
    #: Whether each row has one text, and says nothing of its ending.
    is_plain: bool = True

    def relation(self, files: Sequence[File]) -> str:
        # DuckDB would take a folder called `text=1` for a column.
        options = ", ".join(filter(None, ["hive_partitioning = false", self.options]))
        return f"{self.function}([{', '.join(path_literal(file.path) for file in files)}], {options})"

    def sql(self, files: Sequence[File], placed: bool) -> str:
        place = f'{"row_number() OVER ()" if placed else 0} AS "row", 1 AS part, '
        rows = self.relation(files)
        for columns in self.between:
            rows = f"(SELECT {columns} FROM {rows})"
        return f"SELECT {'' if self.is_staged else place}{self.columns} FROM {rows}"


def staged(
    database: Database, name: str, entries: Iterable[Scanned], description: str, choice: Choice | None = None
) -> tuple[File, Scan]:
    """Hands what Python has read to DuckDB."""
    path, options = database.stage(entries, _TYPES)
    columns = "* REPLACE (extra NOTNULL AS extra)"
    return File(name, path), Scan(
        "read_json", options, columns, description, choice, is_staged=True, is_plain=False
    )
