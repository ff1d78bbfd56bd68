"""A file means the same whichever reader takes it, and however long it is."""

import csv
import io
import json
from collections import Counter
from dataclasses import asdict, replace

import pyarrow
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from pybridge.errors import BadInput
from pybridge.measure import Source, measure
from pybridge.measure.abstentions import COMMON
from pybridge.measure.counts import count
from pybridge.measure.database import open_database
from pybridge.measure.normalise import Normalisation
from pybridge.measure.readers import LogReader
from pybridge.measure.readers.columns import SAMPLE_ROWS, Wanted

TEXTS = st.sampled_from(
    [
        *("a", "b  c", "é", "", " ", "\ufeff", "I don't know", "7", "NaN", "[1]", '{"a": 1}'),
        *("<think>x</think>a", "<think>x"),
    ]
)
ODD = st.sampled_from(
    [
        *(
            None,
            7,
            1.5,
            1e22,
            1e16,
            1e-7,
            2**70,
            True,
            float("nan"),
            "a\0",
            "\ud83d",
            [],
            ["a", "b"],
            {"text": "a"},
        ),
        [{"type": "text", "text": "a"}, {"type": "text", "text": "b"}],
    ]
)
#: Fields that change what a row or a turn means, or that seem to.
FIELD = st.sampled_from(
    [
        *({"finish_reason": reason} for reason in ("stop", "length", "content_filter", "refusal")),
        *({"status": "incomplete"}, {"truncated": True}, {"refusal": "No."}, {"error": "down"}),
        *({"status_code": 500}, {"type": "errored"}, {"meta": {"finishReason": "MAX_TOKENS"}}),
        *({"Answer": "z"}, {"ANSWER": "y"}, {"Content": "z"}, {"Role": "user"}, {"id": 1}, {"said": "z"}),
        *({"channel": "analysis"}, {"replies": [{"role": "assistant", "content": "r"}]}),
    ]
)
FIELDS = st.just({}) | FIELD
ROLES = st.sampled_from(["assistant", "assistant", "user", "system", "tool", "bot", "Assistant"])


def conversations(texts, fields=FIELDS):
    return st.lists(
        st.builds(lambda r, c, more: {"role": r, "content": c} | more, ROLES, texts, fields), max_size=3
    )


def rows(cells):
    return st.builds(lambda cell, more: more | {"answer": cell}, cells, FIELDS)


def save(folder, kind, records):
    path = folder / f"a.{kind}"
    if kind == "parquet":
        try:
            parquet.write_table(pyarrow.Table.from_struct_array(pyarrow.array(records)), path)
        except (pyarrow.ArrowException, UnicodeError, OverflowError):
            assume(False)
    elif kind == "csv":
        writer = csv.DictWriter(out := io.StringIO(), list({key: 0 for row in records for key in row}))
        writer.writeheader()
        writer.writerows(records)
        path.write_bytes(out.getvalue().encode())
    else:
        path.write_text(json.dumps(records) if kind == "json" else "\n".join(map(json.dumps, records)))
    return path


@pytest.fixture(scope="module")
def read():
    """The statements of a file and the account of its rows, or `None` if it is refused."""
    with open_database() as database:

        def job(reading):
            account = asdict(count(database, reading, ""))
            query = f"SELECT statement, count(*) FROM ({reading.sql}) GROUP BY statement"
            numbers = Counter(
                {key: account[key] for key in ("rows", "rows_read", "total", "abstentions", "cut_off")}
            )
            numbers.update(
                {(key, why): n for key in ("skipped", "skipped_parts") for why, n in account[key].items()}
            )
            return numbers + Counter({("statement", text): times for text, times in database.rows(query)})

        def read(path, column, slowly=False):
            reader = LogReader(
                database, Source(path, column), Normalisation(abstentions=COMMON[:20]), Wanted()
            )
            try:
                return replace(reader, placed=slowly).run(job)
            except BadInput:
                return None

        yield read


KINDS = st.sampled_from(["jsonl", "json", "parquet"])
COLUMNS = st.sampled_from(["answer", "answer", ()])
CHAT = [{"role": "user", "content": "q"}, {"role": "assistant", "content": "a"}]


def after(usual, cells, fields=None):
    """A usual row, and one that follows a sample of such rows."""
    late = st.builds(
        lambda cell, more: [more | {"answer": cell}], cells, st.just({}) if fields is None else fields
    )
    return st.tuples(st.sampled_from([{"answer": usual}, {"id": 1, "answer": usual}]), late)


# Each file is odd in one way, as a second might hide the first by sending it to the slow reader.
@settings(max_examples=80)
@given(
    st.one_of(
        after("a", TEXTS | ODD),
        after("a", TEXTS, FIELD),
        after(CHAT, conversations(TEXTS, st.just({}))),
        after(CHAT, ODD | ODD.map(lambda content: [CHAT[1] | {"content": content}])),
        after(CHAT, st.builds(lambda text, more: [CHAT[1] | {"content": text} | more], TEXTS, FIELD)),
        after(CHAT, st.just(CHAT), FIELD),
        st.tuples(rows(st.sampled_from(["a", CHAT])), st.just([])),
    ),
    KINDS,
    COLUMNS,
)
@example(({"Answer": "z", "answer": "a"}, []), "parquet", "answer")
@example(({"answer": [{"Content": "z"} | turn for turn in CHAT]}, []), "parquet", "answer")
@example(({"answer": "a"}, [{"Answer": "z", "answer": 1e22}]), "jsonl", ())
@example(({"answer": CHAT}, [{"answer": [CHAT[1] | {"content": " "}, CHAT[1]]}]), "jsonl", ())
@example(({"answer": [turn | {"content": "12:30"} for turn in CHAT]}, []), "jsonl", ())
@example(({"answer": CHAT}, [{"answer": CHAT, "finish_reason": "length"}]), "jsonl", ())
@example(({"answer": CHAT}, [{"answer": [CHAT[1] | {"others": [CHAT[1]]}]}]), "json", ())
def test_the_quick_reader_agrees_with_the_slow_one(read, tmp_path_factory, file, kind, column):
    usual, late = file
    path = save(tmp_path_factory.mktemp("agree"), kind, [usual] * SAMPLE_ROWS + late)
    assert read(path, column) == read(path, column, slowly=True)


@settings(max_examples=25)
@given(
    st.one_of(
        st.tuples(st.lists(rows(TEXTS), min_size=1, max_size=5), KINDS | st.just("csv")),
        st.tuples(st.lists(rows(conversations(TEXTS)), min_size=1, max_size=5), KINDS),
    ),
    COLUMNS,
)
@example(([{"n": i, "answer": "a", "model": f"m{i}"} for i in range(10)], "csv"), ())
@example(([{"Answer": "z", "answer": "a"}], "parquet"), "answer")
def test_ten_rows_count_as_they_do_repeated_to_ten_thousand(read, tmp_path_factory, file, column):
    records, kind = (file[0] * 10)[:10], file[1]
    short, long = (read(save(tmp_path_factory.mktemp("long"), kind, records * n), column) for n in (1, 1000))
    assert long == (short and {key: 1000 * number for key, number in short.items()})


@pytest.mark.parametrize("size", [10, 1000])
@pytest.mark.parametrize("kind", ["parquet", "jsonl", "csv"])
def test_columns_that_differ_only_in_case(tmp_path, kind, size):
    path = save(tmp_path, kind, [{"Answer": "seen", "answer": "new"}] * size)
    assert [measure(["seen"], Source(path, name)).innovation.count for name in ("answer", "Answer")] == [
        size,
        0,
    ]
