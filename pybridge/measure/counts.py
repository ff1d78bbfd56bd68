"""Counting the corpus, and finding the generations that it lacks."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module

from pybridge.errors import BadInput
from pybridge.measure.database import Database
from pybridge.measure.normalise import ABSTENTION
from pybridge.measure.readers import LogReading


def key(text: str) -> str:
    """What is counted. DuckDB's own hash collides within ten million lines, and whole documents would fill
    its memory. No statement starts with a space, so none equals a digest."""
    return f"if(strlen({text}) > 1000, ' ' || sha256({text}), {text})"


@dataclass(frozen=True)
class Input:
    """Each of the `rows` is among `rows_read`, or among `skipped` under its reason.

    `skipped_parts` are further texts of a row, such as an empty turn. `total` includes the `abstentions`,
    and `distinct` and `singletons` leave them out. `cut_off` are the texts that the log marks so.
    """

    path: str
    files: int
    read_as: str
    rows: int
    rows_read: int
    skipped: dict[str, int]
    skipped_parts: dict[str, int]
    total: int
    abstentions: int
    distinct: int
    singletons: int
    cut_off: int


def account(reading: LogReading, groups: Sequence[tuple[str | None, int, int, int, int, int]]) -> Input:
    """From each reason to stand apart (or `None`), with the `_SUMS` of its texts."""
    by_reason = {reason: numbers for reason, *numbers, _ in groups}
    rows = sum(texts - extra for texts, extra, _, _ in by_reason.values())
    statements, _, distinct, singletons = by_reason.pop(None, [0, 0, 0, 0])
    abstentions = by_reason.pop(ABSTENTION, [0])[0]
    left = sorted((str(reason), texts - extra, extra) for reason, (texts, extra, _, _) in by_reason.items())
    skipped = {reason: whole for reason, whole, _ in left if whole}
    if not statements + abstentions:
        reasons = "".join(f"; {count:,} skipped: {reason}" for reason, count in skipped.items())
        raise BadInput(f"{reading.name} holds no statements{reasons}")
    return Input(
        path=reading.name,
        files=reading.files,
        read_as=reading.description,
        rows=rows,
        rows_read=rows - sum(skipped.values()),
        skipped=skipped,
        skipped_parts={reason: extra for reason, _, extra in left if extra},
        total=statements + abstentions,
        abstentions=abstentions,
        distinct=distinct,
        singletons=singletons,
        cut_off=sum(group[-1] for group in groups),
    )


def _grouped(reading: LogReading, counted: str) -> str:
    """Selects `key`, `apart`, `times`, `extras` and `cuts`, with as little as can be in each group.

    A reason is a key too, marked by a tab. A WHERE clause would make DuckDB normalise every row twice.
    """
    extras, cuts = ("0" if reading.is_plain else f"count_if({flag})::BIGINT" for flag in ("extra", "cut_off"))
    return f"""SELECT *, if(prefix(key, chr(9)), key[2:], NULL) AS apart FROM (
        SELECT coalesce({counted}, chr(9) || apart) AS key, count(*) AS times,
            {extras} AS extras, {cuts} AS cuts
        FROM ({reading.sql}) GROUP BY key)"""


_SUMS = """sum(times) AS total, sum(extras) AS extras, count(*) AS kinds, count_if(times = 1) AS singletons,
    sum(cuts) AS cuts"""


def count(database: Database, reading: LogReading, description: str) -> Input:
    sql = f"SELECT apart, {_SUMS} FROM ({_grouped(reading, key('statement'))}) GROUP BY apart"
    return account(reading, database.run(sql, description))


def load_generations(database: Database, generations: LogReading) -> Input:
    """Makes the view `generated(statement, times)`."""
    database.run(
        f"CREATE OR REPLACE TABLE generations AS {_grouped(generations, 'statement')}",
        "Reading the generations",
    )
    database.rows(
        "CREATE OR REPLACE VIEW generated AS "
        "SELECT key AS statement, times FROM generations WHERE apart ISNULL"
    )
    return account(generations, database.rows(f"SELECT apart, {_SUMS} FROM generations GROUP BY apart"))


def count_corpus(database: Database, corpus: LogReading) -> Input:
    """In one pass, which also makes the view `novel(statement, times)` of the generations not seen."""
    database.run(
        f"""CREATE OR REPLACE TABLE tally AS SELECT statement, apart, {_SUMS}
        FROM ({_grouped(corpus, key("statement"))})
        LEFT JOIN (SELECT statement, {key("statement")} AS key FROM generated) USING (key)
        GROUP BY statement, apart""",
        "Counting the corpus",
        # The intervals will need it, and it takes as long to load as a million lines do to count.
        meanwhile=lambda: import_module("scipy.special"),
    )
    database.rows("CREATE OR REPLACE VIEW novel AS FROM generated ANTI JOIN tally USING (statement)")
    sums = "sum(total), sum(extras), sum(kinds), sum(singletons), sum(cuts)"
    return account(corpus, database.rows(f"SELECT apart, {sums} FROM tally GROUP BY apart"))


def novel_statements(database: Database) -> dict[str, int]:
    """How often each was generated, commonest first."""
    return dict(database.rows("SELECT statement, times FROM novel ORDER BY times DESC, statement"))
