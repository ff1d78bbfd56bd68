"""Training data as people have it: conversations, replies of APIs, pipes and Python values."""

import gzip
import json
from pathlib import Path

import pandas
import pyarrow
import pytest
from pyarrow import feather, parquet

from pybridge.errors import BadInput
from pybridge.measure import Source, measure
from pybridge.measure.readers import LogReader

pytestmark = pytest.mark.usefixtures("samples")


def turns(*said):
    return [{"role": role, "content": content} for role, content in said]


def jsonl(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def statements(generations, **options):
    return measure(["nothing"], generations, list_novel=True, **options).novel


@pytest.mark.parametrize(
    ("name", "total", "rows", "skipped"),
    [
        ("chat_multi.jsonl", 4, 2, {}),
        ("chat.parquet", 4, 4, {}),
        ("sharegpt.json", 4, 2, {}),
        ("turns.jsonl", 4, 2, {}),
        ("batch_err.jsonl", 4, 5, {"failed request": 1}),
        ("wrapped.json", 4, 4, {}),
        ("dataset.arrow", 4, 4, {}),
        ("nan_text.jsonl", 1, 2, {"empty": 1}),
        ("surr.jsonl", 1, 2, {"broken Unicode": 1}),
    ],
)
def test_ordinary_files_need_no_flags_and_pipe_the_same(measured, name, total, rows, skipped):
    content = Path(name).read_bytes()
    for given, piped in [(name, None), ("-", content), ("-", gzip.compress(content))]:
        result = measured("ans.txt", given, input=piped)
        read = result["generations"]
        assert (result["innovation"]["count"], read["total"], read["rows"]) == (0, total, rows)
        assert (read["skipped"], read["rows_read"]) == (skipped, rows - sum(skipped.values()))


@pytest.mark.parametrize(
    "files", [("ans.txt", "gold_pred.jsonl"), ("zh_c.jsonl", "zh_g.jsonl"), ("ans.txt", "lmeval.jsonl")]
)
def test_a_column_with_a_rival_is_not_chosen(run, files):
    assert "which of the columns" in run(*files).stderr


def test_a_named_column_settles_it(measured):
    assert measured("ans.txt", "gold_pred.jsonl", "--column", "prediction")["innovation"]["count"] == 3
    assert measured("zh_c.jsonl", "zh_g.jsonl", "--column", "reply")["innovation"]["count"] == 2
    piped = measured("-", "ans.txt", "--column", "output", input=Path("alpaca.json").read_text())
    assert (piped["innovation"]["count"], piped["corpus"]["total"]) == (0, 4)


@pytest.mark.parametrize(
    "content",
    ["id,text\n1,Bree\n", "text\nBree\n", "1,Bree\n2,Crane\n", "a;b\nc;d\n", "q\ta\nwhy\tso\n", '"Bree"\n'],
)
def test_a_piped_table_is_not_read_as_lines(run, content):
    assert "standard input looks like" in run("ans.txt", "-", input=content).stderr


def test_a_pipe_that_opens_with_the_named_column_is_not_read_as_lines(run):
    assert "looks like" in run("gold_pred.jsonl", "-", "--column", "id", input="id\n1\n").stderr


def test_piped_prose_is_read_as_lines(measured):
    assert (
        measured("ans.txt", "-", input='Yes, Bree\n"No," he said\n[1] A note\n')["innovation"]["count"] == 3
    )


def test_skipped_rows_are_told(run):
    assert "1 of 10 rows read; 9 skipped: empty" in run("ans.txt", "empty.jsonl").stdout


@pytest.mark.parametrize(
    ("name", "content", "skipped"),
    [
        ("a.txt", "a\r\n\r\n b\r\n", {"empty": 1}),
        ("a.csv", "id,text\n1,a\n2,\nid,text\n3,b\n", {"empty": 1, "repeated header": 1}),
        ("a.jsonl", '{"text": "a"}\n{"id": 1}\n{"text": "b"}\n', {"no text": 1}),
    ],
)
def test_every_row_is_read_or_skipped(write, name, content, skipped):
    for given in vars(measure(path := write(name, content), path)).values():
        if hasattr(given, "rows"):
            assert (given.rows_read, given.skipped, given.rows) == (2, skipped, 2 + sum(skipped.values()))


@pytest.mark.parametrize("size", [1_500_000, 2_500_000, 9_000_000])
def test_a_long_line_counts(write, size):
    path = write("long.txt", "a\n" + "x" * size + "\nb\n")
    assert measure(path, path).corpus.total == 3


def test_a_large_wrapped_array(write):
    rows = [{"text": f"{i} " + "x" * 9000} for i in range(2000)]
    assert measure(write("a.json", json.dumps({"version": "1", "data": rows})), ["a"]).corpus.distinct == 2000


PARTS = [{"type": "text", "text": "a"}, {"type": "image_url", "image_url": {}}, {"type": "text", "text": "b"}]
MESSAGE = {"role": "assistant", "type": "message", "content": PARTS}


@pytest.mark.parametrize(
    "row",
    [
        {"id": "x", "prompt": "Say it", "messages": turns(("user", "q"), ("assistant", PARTS))},
        {
            "messages": [
                {"role": "assistant", "tool_calls": [{}]},
                *turns(("tool", "t"), ("Assistant", "a b")),
            ]
        },
        turns(("system", "s"), ("assistant", "a b")),
        {
            "contents": [
                {"role": "user", "parts": [{"text": "q"}]},
                {"role": "model", "parts": [{"text": "a b"}]},
            ]
        },
        {
            "id": "c",
            "object": "chat.completion",
            "model": "m",
            "choices": [{"message": MESSAGE}],
            "usage": {},
        },
        {"choices": [{"text": "a b", "index": 0, "logprobs": None, "finish_reason": "stop"}]},
        {"custom_id": "r", "result": {"type": "succeeded", "message": MESSAGE}},
        {"response": {"status_code": 200, "body": {"text": {}, "output": [{"type": "reasoning"}, MESSAGE]}}},
        {"response": {"candidates": [{"content": {"role": "model", "parts": [{"text": "a b"}]}}]}},
        {
            "text": "a b",
            "url": "https://a.example",
            "timestamp": "2020-01-01",
            "meta": {"set": "x"},
            "stars": 2,
        },
        {"messages": [{"type": "human", "content": "q"}, {"type": "ai", "content": "a b"}]},
        {"messages": {"role": ["user", "assistant"], "content": ["q", "a b"]}},
        {"doc": {"id": 1, "text": "a b"}},
    ],
)
def test_the_models_text_is_found(write, row):
    assert statements(write("a.jsonl", jsonl([row]))) == statements([row]) == {"a b": 1}


@pytest.mark.parametrize(
    "failure",
    [
        {"response": {"status_code": 429, "body": {"error": {"message": "slow down"}}}, "error": None},
        {"response": {"type": "errored", "error": {"message": "overloaded"}}},
    ],
)
def test_an_error_message_is_not_a_generation(failure):
    given = measure(["a"], [{"response": {"message": MESSAGE}}, failure]).generations
    assert (given.total, given.skipped) == (1, {"failed request": 1})


def test_pointers_take_a_star(write):
    assert statements(Source("lmeval.jsonl", "/resps/*/*")) == {
        "Zed": 4,
        "Bree": 1,
        "Crane": 1,
        "Dale": 1,
        "Esk": 1,
    }
    assert len(statements("sharegpt.json", column="/conversations/*/value")) == 8
    splits = write("a.json", '{"train": [{"q": "a"}], "test": [{"q": "b"}, {"q": "c"}]}')
    assert statements(splits, column="/*/*/q") == {"a": 1, "b": 1, "c": 1}
    with pytest.raises(BadInput, match="no column '/train/q'"):
        statements(splits, column="/train/q")


def test_nested_parquet_and_arrow(tmp_path):
    table = pyarrow.Table.from_pylist([{"doc": {"answers": ["a", "b"], "title": "t"}}])
    parquet.write_table(table, tmp_path / "a.parquet")
    feather.write_feather(table, tmp_path / "a.arrow")
    for given in [tmp_path / "a.parquet", tmp_path / "a.arrow", table, table.to_pandas()]:
        assert statements(given, column="/doc/answers") == {"a": 1, "b": 1}


@pytest.mark.parametrize("cell", ["a", turns(("user", "q"), ("assistant", "a"))])
@pytest.mark.parametrize("beside", [{}, {"finish_reason": "stop", "meta": {"length": 1}}])
def test_regular_files_take_the_quick_scan(write, tmp_path, monkeypatch, cell, beside):
    rows, read, carefully = [{"text": cell} | beside] * 1001, LogReader._read, []
    monkeypatch.setattr(LogReader, "_read", lambda *a, **k: carefully.append(r := read(*a, **k)) or r)
    parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / "a.parquet")
    for path in [write("a.jsonl", jsonl(rows)), write("a.json", json.dumps(rows)), tmp_path / "a.parquet"]:
        assert statements(path) == {"a": 1001}
    assert [reading.quick for reading in carefully] == [True, False] * 3


def test_lists_and_data_frames():
    frame = pandas.DataFrame({"id": [1, 2, 3], "text": ["a", None, "b"]})
    for given in [
        ["a", "b"],
        ("a", "b"),
        iter("ab"),
        frame,
        frame.convert_dtypes(),
        frame["text"],
        {"text": ["a", "b"]},
    ]:
        assert statements(given) == {"a": 1, "b": 1}
    for given in [5, None, [object()], {"text": "a"}]:
        with pytest.raises(BadInput):
            statements(given)


def test_a_result_prints_as_the_command_does(run):
    assert str(measure("ans.txt", "g.txt")) + "\n" == run("ans.txt", "g.txt").stdout
    assert measure(["a"], ["b"])._repr_markdown_().startswith("```text\n1 of 1 generations")


def test_sentences(measured):
    result = measured("docs.txt", "sents.txt", "--sentences")
    assert (result["innovation"]["count"], result["corpus"]["total"], result["corpus"]["rows_read"]) == (
        0,
        4,
        2,
    )
    assert list(statements(["Dr. Ann got 3.5 points. 猫喜欢吃鱼。飞机晚点了！"], sentences=True)) == [
        "Dr. Ann got 3.5 points.",
        "猫喜欢吃鱼。",
        "飞机晚点了！",
    ]


@pytest.mark.parametrize(
    "layout",
    [
        *("1. {}\n\n2. {}", "1. {}\n2. {}", "1. {} 2. {}", "1) {}\n2) {}", "(a) {}\n(b) {}", "i. {}\nii. {}"),
        *(
            "- {}\n  - {}",
            "* {}\n\n---\n\n• {}",
            "**1.** {}\n**2.** {}",
            "1.1. {}\n1.2. {}",
            "9.\n{}\n10.\n{}",
        ),
    ],
)
@pytest.mark.parametrize("language", ["en", "de"])
def test_the_marks_of_a_list_are_no_statements(layout, language):
    items = ["Oslo is in Norway.", "Lima is in Peru."]
    assert statements([layout.format(*items)], sentences=language) == dict.fromkeys(items, 1)


def test_a_number_that_answers_is_a_statement():
    assert statements(["4.", "How many? 12."], sentences=True) == {"4.": 1, "How many?": 1, "12.": 1}


@pytest.mark.parametrize("language", ["de", "de-DE", "DE", "de_AT", "deu"])
def test_a_language_may_be_named_by_any_of_its_tags(language):
    sentences = ["Die Stadt wuchs am 3. Oktober stark.", "Sie ist alt."]
    assert list(statements([" ".join(sentences)], sentences=language)) == sentences


@pytest.mark.parametrize("language", ["xx", "German", "und", "d e", "x-mine"])
def test_an_unknown_language_is_refused(language):
    with pytest.raises(BadInput, match="not the code of a language"):
        statements(["a"], sentences=language)
