"""Which generations are true, by the user's facts, labels or judge.

Each function fills the column `verdict` of the table `texts`, which has a row for each wording generated.
`weight` is how often that wording counts: as often as it was generated, or was drawn for an audit.
"""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from pybridge.errors import BadInput
from pybridge.measure.counts import Input, count, key
from pybridge.measure.database import Database, literal
from pybridge.measure.judge import Judge, judge_statements
from pybridge.measure.labels import NAME_THE_VALUES, Labels, Verdict, meanings
from pybridge.measure.readers import LogReader, LogReading
from pybridge.measure.readers.names import AUDIT_ID
from pybridge.measure.readers.source import Source, as_source

if TYPE_CHECKING:
    from pybridge.measure.model import Setting


@dataclass(frozen=True)
class Basis:
    """Where the verdicts came from. `meanings` says how each label was read, and `notes` what went amiss."""

    description: str
    source: Input | None = None
    meanings: dict[str, Verdict | None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def why_unusable(self) -> str:
        told = f"No hallucination rate: no novel generation has a usable verdict ({self.description})."
        if any(self.meanings.values()):
            return f"{told} A label counts only if its statement is worded as the generation is."
        return told


def keep_originals(database: Database, generations: LogReading) -> LogReading:
    """The same rows from the table `originals`, where they can be read again.

    An id starts with a letter, so that no spreadsheet takes it for a number. A question that the user did not
    ask to compare only lengthens it, so a sheet that was filled in without the questions still fits.
    """
    named, other = ("prompt", "NULL") if generations.prompts else ("NULL", "prompt")
    id = f"""'g' || left(sha256(concat({named}, chr(9)) || text), 20)
        || concat('q' || left(sha256({other}::VARCHAR), 12))"""
    rows = f"""SELECT {id} AS id, file, "row", part, extra, prompt, text, apart, statement, pair, cut_off
        FROM ({generations.sql})"""
    database.run(f"CREATE OR REPLACE TABLE originals AS {rows}", "Reading the generations")
    return replace(generations, sql="FROM originals")


def list_texts(database: Database) -> None:
    database.rows(
        """CREATE TABLE texts AS SELECT given.*, novel.statement NOTNULL AS is_novel,
            given.times AS weight, NULL::VARCHAR AS verdict
        FROM (SELECT id, statement, pair, prompt, text, count(*) AS times
            FROM originals WHERE statement NOTNULL GROUP BY ALL) AS given
        LEFT JOIN novel USING (statement)"""
    )


def _record(database: Database, verdicts: str, by: str) -> None:
    database.run(
        f"UPDATE texts SET verdict = given.verdict FROM ({verdicts}) AS given WHERE {by} = given.subject",
        "Matching the verdicts",
    )


def apply_facts(database: Database, facts: LogReading) -> Basis:
    source = count(database, facts, "Reading the facts")
    database.rows("UPDATE texts SET verdict = 'false'")
    by = "pair" if facts.prompts else "statement"
    listed = f"FROM ({facts.sql}) SEMI JOIN texts USING ({by})"
    _record(database, f"SELECT DISTINCT statement AS subject, 'true' AS verdict {listed}", by)
    is_apart = not database.rows("FROM texts WHERE verdict = 'true' LIMIT 1")
    doubt = [f"No generation at all is in {facts.name}: check that the two are worded alike."] * is_apart
    return Basis(f"facts in {facts.name}", source, notes=doubt)


def apply_labels(database: Database, reading: LogReading, labels: Labels) -> Basis:
    source, name = count(database, reading, "Reading the labels"), reading.name
    values = database.rows(
        f"SELECT DISTINCT label FROM ({reading.sql}) "
        "WHERE statement NOTNULL AND trim(label) <> '' ORDER BY 1 LIMIT 1000"
    )
    columns = {choice.names[choice.label] for choice in reading.choices if choice.label is not None}
    read = meanings(labels, [value for (value,) in values], columns, name)
    cases = " ".join(
        f"WHEN label = {literal(value)} THEN '{verdict}'" for value, verdict in read.items() if verdict
    )
    by = "texts.pair" if reading.prompts else "texts.statement"
    if all(choice.names[choice.text[0]] == AUDIT_ID for choice in reading.choices):
        by = f"left(id, {database.rows(f'SELECT max(length(statement)) FROM ({reading.sql})')[0][0]})"
    database.run(
        f"""CREATE OR REPLACE TABLE labelled AS SELECT statement AS subject,
            count(DISTINCT mark) > 1 AS is_disputed, if(is_disputed, NULL, max(mark)) AS verdict
        FROM (SELECT statement, CASE {cases} WHEN false THEN '' END AS mark FROM ({reading.sql})) AS marks
        SEMI JOIN texts ON {by} = marks.statement GROUP BY statement""",
        "Matching the labels",
    )
    _record(database, "FROM labelled", by)
    [(disputed,)] = database.rows("SELECT count(*) FROM labelled WHERE is_disputed")
    notes = [
        f"{name} gives {disputed:,} of the statements labels that disagree, so they count as unlabelled."
    ]
    unknown = ", ".join(repr(value[:30]) for value, verdict in read.items() if not verdict)
    advice = [f"{name} has values that count as no label: {unknown}. {NAME_THE_VALUES}"]
    return Basis(f"labels in {name}", source, read, notes * bool(disputed) + advice * bool(unknown))


def apply_judge(database: Database, judge: Judge) -> Basis:
    asked = "concat_ws(chr(10), prompt, text)"
    texts = dict(
        database.rows(f"SELECT id, {asked} FROM texts WHERE is_novel AND weight > 0 ORDER BY weight DESC, id")
    )
    judged = judge_statements(judge, dict.fromkeys(texts.values()))
    verdicts = (
        (id, str(v).lower()) for id, text in texts.items() if (v := judged.verdicts.get(text)) is not None
    )
    _record(
        database, "FROM " + database.relation(verdicts, {"subject": "VARCHAR", "verdict": "VARCHAR"}), "id"
    )
    return Basis(f"model-labelled by {judge.model}, majority of {judge.votes}", notes=judged.notes)


@dataclass(frozen=True)
class Tally:
    """The novel generations that count, by verdict. The paper's model takes the corpus for true, so false
    generations that are in it stand apart."""

    true: int
    false: int
    abstained: int
    unlabelled: int
    seen_but_false: int

    @property
    def size(self) -> int:
        return self.true + self.false + self.abstained + self.unlabelled


def tally(database: Database, among: str = "true") -> Tally:
    """Of the `texts` that meet the condition `among`."""
    tests = ["= 'true'", "= 'false'", "= 'abstained'", "ISNULL"]
    sums = [f"sum(weight) FILTER (is_novel AND verdict {test})" for test in tests]
    sums.append("sum(times) FILTER (NOT is_novel AND verdict = 'false')")
    return Tally(
        *(number or 0 for number in database.rows(f"SELECT {', '.join(sums)} FROM texts WHERE {among}")[0])
    )


def check_facts_fit(
    database: Database, facts: LogReading, corpus: LogReading, sparsity: int, omega: int
) -> None:
    """The theorems take the corpus for facts too."""
    both = " UNION ALL ".join(
        f"SELECT {key('statement')} AS key FROM ({each.sql})" for each in (facts, corpus)
    )
    [(known, false)] = database.run(
        f"""SELECT count(key),
            (SELECT count(DISTINCT statement) FROM texts WHERE is_novel AND verdict = 'false')
        FROM (SELECT DISTINCT key FROM ({both}))""",
        "Counting the facts",
    )
    if sparsity < known:
        raise BadInput(f"K = {sparsity}, but there are {known} facts in {facts.name} and the corpus")
    if omega < known + false:
        raise BadInput(f"|Omega| = {omega} is less than the {known + false} distinct statements at hand")


def apply_verdicts(
    reader: LogReader, corpus: LogReading, source: Source | Labels | Judge, setting: "Setting | None"
) -> Basis:
    """`reader` asks for prompts if the generations have them, and needs them if pairs are compared."""
    database = reader.database
    if isinstance(source, Judge):
        return apply_judge(database, source)
    if isinstance(source, Labels):
        request = replace(reader.request, columns=(), label=source.column)
        table = LogReader(database, as_source(source.source), replace(reader.rules, sentences=None), request)
        return table.run(lambda reading: apply_labels(database, reading.in_pairs(), source))
    facts, basis = replace(reader, source=source).run(
        lambda each: (each.in_pairs(), apply_facts(database, each.in_pairs()))
    )
    if setting:
        check_facts_fit(database, facts, corpus, setting.sparsity, setting.omega)
    return basis
