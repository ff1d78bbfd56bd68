"""From a `Source` to a query of its normalised statements. A file that could be read two ways is refused."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import TypeVar

from pybridge.errors import BadInput
from pybridge.measure.database import MEGABYTE, Database, literal
from pybridge.measure.normalise import ABSTENTION, CONTROLS, Normalisation
from pybridge.measure.readers import values
from pybridge.measure.readers.columns import SAMPLE_ROWS, Choice, Wanted
from pybridge.measure.readers.delimited import delimited_scan
from pybridge.measure.readers.endings import with_endings
from pybridge.measure.readers.formats import format_of
from pybridge.measure.readers.lines import LINES, line_entries
from pybridge.measure.readers.names import PROMPT_NAMES, fold
from pybridge.measure.readers.nested import is_conversation, is_turn
from pybridge.measure.readers.quick import quick_scan
from pybridge.measure.readers.records import choose_fields, record_entries
from pybridge.measure.readers.scan import Scan, Scanned, staged
from pybridge.measure.readers.sentences import sentence_entries
from pybridge.measure.readers.source import File, Source, listed, plain_file
from pybridge.measure.readers.workbooks import as_csv
from pybridge.measure.reasoning import answers_of

T = TypeVar("T")
_Part = tuple[File, Scan]

_TURNS = ", the assistant's turns"
_TITLES = {"jsonl": "JSONL", "json": "JSON", "parquet": "Parquet", "arrow": "Arrow", "python": "Python"}


@dataclass(frozen=True)
class LogReading:
    """`sql` selects `file`, the fields of `Scanned`, and the columns that `Normalisation.query` adds."""

    sql: str
    name: str
    files: int
    description: str
    choices: Sequence[Choice]
    prompts: bool
    #: Whether each row has one text, and says nothing of its ending.
    is_plain: bool
    quick: bool
    #: Whether a statement is a prompt with its answer.
    paired: bool = False

    def in_pairs(self) -> "LogReading":
        """With each prompt as part of its statement, if there are prompts."""
        apart = f"if(asked ISNULL AND coalesce(apart = '{ABSTENTION}', true), 'no prompt', apart)"
        sql = f"SELECT * REPLACE (pair AS statement, {apart} AS apart) FROM ({self.sql})"
        return replace(self, sql=sql, paired=True) if self.prompts else self

    @property
    def leaves_prompts_out(self) -> bool:
        columns = {
            fold(name)
            for choice in self.choices
            for i, name in enumerate(choice.names)
            if i not in choice.text
        }
        return not self.prompts and (_TURNS in self.description or not columns.isdisjoint(PROMPT_NAMES))


@dataclass(frozen=True)
class LogReader:
    """`placed` keeps each text's file and row."""

    database: Database
    source: Source
    rules: Normalisation
    request: Wanted
    placed: bool = False

    def run(self, job: Callable[[LogReading], T]) -> T:
        """The job must leave nothing behind if it fails, as it is then run on the slower, careful reading."""
        reading = self._read(careful=self.placed or bool(self.rules.sentences))
        try:
            return job(reading)
        except BadInput:
            if not reading.quick:
                raise
        return job(self._read(careful=True))

    @property
    def _request(self) -> Wanted:
        return replace(self.request, columns=listed(self.source.column) or self.request.columns)

    def _records(self, rows: values.Rows, kind: str, file: File | None, careful: bool) -> _Part | None:
        name = file.name if file else self.source.name
        first = list(islice(rows, SAMPLE_ROWS))
        if not (sample := [row for _, row in first]):
            return None
        choice = choose_fields(self.database, sample, self._request, name)
        column = choice.names[choice.text[0]] if choice else None
        cells = (row.get(column) if column and isinstance(row, dict) else row for row in sample)
        is_chat = any(is_conversation(cell) or is_turn(cell) for cell in cells)
        description = _TITLES[kind] + _TURNS * is_chat
        # A short file is read already.
        if file and not careful and len(first) == SAMPLE_ROWS and not (is_chat and self.request.questions):
            is_array = kind == "json" and file.start().lstrip().startswith(b"[")
            may_be_wrapped = kind == "json" and not is_array and "\n" not in file.head().strip()
            if not may_be_wrapped and (scan := quick_scan(kind, is_array, sample, choice, description)):
                return file, scan
        unit = "line" if kind == "jsonl" else "row"
        entries = record_entries(chain(first, rows), choice, name, unit, self.request.questions)
        return staged(self.database, name, entries, description, choice)

    def _open(self, file: File, careful: bool) -> _Part | None:
        kind = self.source.format or format_of(file, self._request.names)
        if kind in ("parquet", "arrow"):
            return self._records(values.columnar_rows(file, kind), kind, file, careful)
        source = replace(self.source, format=kind)
        if kind == "xlsx":
            file, source = as_csv(self.database, file), replace(source, delimiter=",", quotes=True)
        head = file.head()
        if kind in ("csv", "tsv", "xlsx"):
            file = file.tidied(self.database)
            scan = delimited_scan(self.database, file, source, self._request)
            return (file, scan) if scan else None
        if kind == "text":
            controls = file.controls(CONTROLS.replace("\n", ""))
            # DuckDB would count two lines at each CRLF.
            file = file.tidied(self.database) if "\r" in controls else file
            if self.placed or not head or file.has_long_line(MEGABYTE):
                return staged(self.database, file.name, line_entries(file), LINES.description)
            return file, replace(LINES, controls=controls.replace("\r", ""))
        if kind not in _TITLES:
            raise BadInput(f"{kind!r} is not a format")
        rows = values.jsonl_rows(file) if kind == "jsonl" else values.json_rows(file, self._request)
        return self._records(rows, kind, file, careful)

    def _parts(self, careful: bool) -> list[tuple[str, str, Scan]]:
        """The name, query and kind of each. Unless `placed`, one scan reads all the files of one layout."""
        if not (names := self.source.names()):
            part = self._records(values.python_rows(self.source.path), "python", None, careful)
            return [("", part[1].sql([part[0]], self.placed), part[1])] if part else []
        groups: dict[tuple[str, Scan], list[File]] = defaultdict(list)
        for name in names:
            try:
                part = self._open(plain_file(self.database, name), careful)
            except OSError as error:
                raise BadInput(f"cannot read {name}: {error.strerror}") from error
            if part:
                groups[name if self.placed else "", part[1]].append(part[0])
        return [(name, scan.sql(files, self.placed), scan) for (name, scan), files in groups.items()]

    def _has_prompts(self, choices: Sequence[Choice | None]) -> bool:
        name = self.source.name
        if not all(choices) and (listed(self.source.column) or self.request.label is not None):
            raise BadInput(
                f"{name} is read as plain text, which has no columns. If it is a table, pass --format"
            )
        having = [bool(self.request.prompt and choice and choice.prompt is not None) for choice in choices]
        is_needed = self.request.prompt and self.request.needs_prompt and self.request.label is None
        if not all(having) and (is_needed or any(having)):
            raise BadInput(f"{name} has no column {self.request.prompt!r} of prompts")
        return all(having)

    def _read(self, careful: bool) -> LogReading:
        if not (found := self._parts(careful)):
            raise BadInput(f"{self.source.name} holds no statements")
        parts = [part for _, _, part in found]
        prompts = self._has_prompts([part.choice for part in parts])
        rows = " UNION ALL ".join(
            f"SELECT {literal(name)} AS file, * FROM ({with_endings(self._split(answers_of(sql)))})"
            for name, sql, _ in found
        )
        controls = {control for part in parts for control in part.controls}
        described = (
            part.description + (f", {part.choice.describe()}" if part.choice else "") for part in parts
        )
        return LogReading(
            self.rules.query(rows, self.source.name, controls=controls, prompts=prompts),
            name=self.source.name,
            files=len(self.source.names()),
            description="; ".join(dict.fromkeys(described)),
            choices=[part.choice for part in parts if part.choice],
            prompts=prompts,
            is_plain=not self.rules.sentences and all(part.is_plain for part in parts),
            quick=any(part.quick for part in parts),
        )

    def _split(self, sql: str) -> str:
        if not self.rules.sentences:
            return sql
        rows = self.database.each(sql + ' ORDER BY "row", part' * self.placed)
        entries = sentence_entries(map(Scanned._make, rows), self.rules.sentences)
        file, scan = staged(self.database, self.source.name, entries, "sentences")
        return scan.sql([file], self.placed)
