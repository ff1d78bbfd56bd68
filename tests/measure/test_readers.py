import bz2
import gzip
import lzma
import random
import unicodedata
from collections import Counter

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xopen import xopen

from pybridge.errors import BadInput
from pybridge.measure import Source
from pybridge.measure.database import open_database
from pybridge.measure.normalise import SETTLED_RANGES, Normalisation
from pybridge.measure.readers import LogReader, values
from pybridge.measure.readers.columns import Wanted
from pybridge.measure.readers.source import File

EXPECTED = Counter({"a b": 2, 'say "hi", é': 1})
TEXT = 'a b\nsay "hi", é\na b\n'
CSV = 'id,text\n1,a b\n2,"say ""hi"", é"\n3,a b\n'
JSONL = '{"id": 1, "text": "a b"}\n{"text": "say \\"hi\\", \\u00e9"}\n{"text": "a b"}\n'


@pytest.fixture(scope="module")
def statements():
    with open_database() as database:

        def statements(path, rules=None, **options):
            reader = LogReader(database, Source(path, **options), rules or Normalisation(), Wanted())
            rows = reader.run(lambda reading: database.rows(f"SELECT statement FROM ({reading.sql})"))
            return Counter(text for (text,) in rows if text is not None)

        yield statements


SAME = {
    "plain.txt": TEXT,
    "no-suffix": TEXT.rstrip(),
    "windows.txt": "\ufeff" + TEXT.replace("\n", "\r\n"),
    "mixed.txt": 'a b\r\nsay "hi", é\ra b\n',
    "spaced.txt": '\n  a\x85b \n \t\nsay\t"hi",\xa0e\u0301\n\ufeffa      b',
    "it's [1].txt": TEXT,
    "text=1/plain.csv": CSV,
    "windows.CSV": "\ufeff" + CSV.replace("\n", "\r\n", 2),
    "semicolons.csv": 'id;Text\n1;a b\n2;"say ""hi"", é"\n3;a b\n',
    "titled.csv": "Model outputs\n\n" + CSV + ",\n  \n",
    "joined.csv": CSV.replace("\n3", "\nid,text\n3"),
    "one-column.csv": 'text\na b\n\n"say ""hi"", é"\n"a\nb"\n',
    "literal.tsv": 'text\tid\na b\t1\nsay "hi", é\t2\na b\t3\n',
    "quoted.tsv": CSV.replace(",", "\t").replace('"\t é', '", é'),
    "all-quoted.tsv": '"text"\t"id"\n"a b"\t1\n"say ""hi"", é"\t2\n"a b"\t3\n',
    "multi-line.tsv": 'id\ttext\n1\t"a\nb"\n2\t"say ""hi"", é"\n3\ta b\n',
    "plain.jsonl": JSONL,
    "windows.jsonl": "\ufeff" + JSONL.replace("\n", "\r\n\r\n") + '{"text": null}',
    "array.jsonl": "[\n" + JSONL.strip().replace("\n", ",\n") + "\n]",
    "nul.jsonl": JSONL + '{"text": "a\\u0000"}',
    "strings.json": '["a b", "say \\"hi\\", é",\n "a\\nb"]',
    "a.txt.gz": gzip.compress(TEXT[:4].encode()) + gzip.compress(TEXT[4:].encode()),
    "a.csv.bz2": bz2.compress(CSV.encode()),
    "a.jsonl.xz": lzma.compress(JSONL.encode()),
}


@pytest.mark.parametrize("name", SAME)
def test_every_form_gives_the_same_statements(statements, write, name):
    assert statements(write(name, SAME[name])) == EXPECTED


def test_parquet_and_zstandard(statements, write, tmp_path):
    duckdb.read_csv(str(write("a.csv", CSV))).write_parquet(str(tmp_path / "a.parquet"))
    with xopen(tmp_path / "a.txt.zst", "wb", threads=0) as stream:
        stream.write(TEXT.encode())
    assert statements(tmp_path / "a.parquet") == statements(tmp_path / "a.txt.zst") == EXPECTED
    with pytest.raises(BadInput, match="cannot unpack"):
        statements(write("cut.txt.zst", (tmp_path / "a.txt.zst").read_bytes()[:-4]))


def test_a_glob_may_mix_formats(statements, write, tmp_path):
    for name in ["plain.txt", "titled.csv", "plain.jsonl", "mixed.txt"]:
        write(f"parts/{name}", SAME[name])
    write("parts/empty.csv", "")
    assert statements(tmp_path / "**" / "*.*") == {text: 4 * count for text, count in EXPECTED.items()}


def test_stray_quotes_join_no_lines(statements, write):
    lines = ['"an opening', "plain", 'a "closing" one']
    assert statements(write("a.txt", "\n".join(lines))) == Counter(lines)
    assert statements(write("a.tsv", "".join(f"{line}\t1\n" for line in lines)), header=False) == Counter(
        lines
    )


@pytest.mark.parametrize(
    ("name", "content", "options", "expected"),
    [
        ("a.csv", "x,y\na,b\n", {"column": "Y"}, ["b"]),
        ("a.csv", "x,y\na,b\n", {"column": "1", "header": False}, ["x", "a"]),
        ("a.csv", "x,y\na,b\n", {"column": "2", "header": True}, ["b"]),
        ("a.csv", "a b,c\na,b c\n,\n", {"column": "*", "header": False}, ["a b | c", "a | b c"]),
        ("a.csv", "x\n007\nNULL\n1.50\n", {"column": "x"}, ["007", "NULL", "1.50"]),
        ("a.dat", "a;b,c\n", {"format": "csv", "delimiter": ";", "column": "2", "header": False}, ["b,c"]),
        ("a.tsv", 'text\n"a"\n', {"quotes": False}, ['"a"']),
        ("a.jsonl", '{"a": {"b": ["x", "[y]"]}}', {"column": "/a/b/1"}, ["[y]"]),
        ("a.jsonl", '{"it\'s/a.b": "x", "z": "y"}', {"column": "it's/a.b"}, ["x"]),
        ("a.txt", '{"text": "a"}', {"format": "text"}, ['{"text": "a"}']),
    ],
)
def test_options_settle_the_reading(statements, write, name, content, options, expected):
    assert statements(write(name, content), **options) == Counter(expected)


LONG = "a b\n" * 100_000
REFUSED = [
    ("latin.txt", "café\n".encode("latin-1"), "not UTF-8"),
    ("late-latin.txt", LONG.encode() + b"caf\xe9\n", "late-latin.txt, line 100001: it is not UTF-8"),
    ("late-latin.csv", f"text,id\n{LONG.replace(' ', ',')}a,".encode() + b"\xe9\n", "not UTF-8"),
    ("wide.txt", TEXT.encode("utf-16"), "not UTF-8"),
    ("wide-unmarked.txt", "a b\n".encode("utf-16-le"), "NUL"),
    ("late-nul.txt", LONG + "a\0b\n", "NUL"),
    ("long.csv", "text\na\n" + "x" * 9_000_000 + "\nb\n", "longer than"),
    ("long-field.csv", 'text\na\n"' + "xxxxxxxx\n" * 1_000_000 + '"\nb\n', "long-field.csv"),
    ("table.txt", CSV, "looks like CSV"),
    ("array.txt", '[\n  {\n    "text": "a"\n  }\n]', "looks like JSON"),
    ("gold.csv", "answer,guess\n4,5\n", "which of the columns"),
    ("asked.jsonl", '{"question": "Where?", "label": "Bree"}', "which of the columns"),
    ("turns.csv", "type,text\nhuman,a\nai,b\nhuman,c\nai,d\n", "which of the columns"),
    ("one.json", '{"guesses": ["a"], "gold": "b"}', "which of the columns"),
    ("sums.jsonl", '{"question": "2 + 2?", "guess": 5}', "which of the columns"),
    ("born.csv", "name,date,text_id\nAnn,7 March,1\n", "is a header"),
    ("born.jsonl", '{"name": "Ann", "date": "7 March"}', "which of the columns"),
    ("model.jsonl", '{"answer": "a", "model": "b"}\n{"answer": "c", "model": "d"}', "which of the columns"),
    ("thai.csv", "text,คำตอบ\nเมืองหลวง,กรุงเทพ\n", "which of the columns"),
    ("late.jsonl", '{"text": "a", "mine": null}\n' * 1000 + '{"text": "a", "mine": "b"}', "which of the"),
    ("printed.csv", "messages\n\"[{'role': 'user', 'content': 'a'}]\"\n", "printed as text"),
    ("speakers.jsonl", '{"messages": [{"role": "Ann", "content": "a"}]}', "line 1: is the speaker 'Ann'"),
    ("splits.json", '{"train": [{"text": "a"}], "test": [{"text": "b"}]}', "which of the columns"),
    ("inner.jsonl", '{"doc": {"text": "a", "reply": "b"}}', "which of 'text', 'reply'"),
    ("late-bad.jsonl", '{"text": "a"}\n\n' * 1500 + '{"text": \n{"text": "a"}\n', "line 3001: malformed"),
    ("bad.json", '[\n"a",\n{"text" "b"},\n"c"]', "line 3: malformed"),
    ("cut.json", '["a", "b"', "line 1: malformed"),
    ("comma.json", '["a",\n]', "line 2: malformed"),
    ("open.json", '["a"]\n[', "line 2: malformed"),
    ("late-latin.json", b"[" + (b'"' + b"a" * 999 + b'",\n') * 3000 + b'"caf\xe9"]', "not UTF-8"),
    ("late-rival.csv", "text,mine\n" + "a,\n" * 1000 + "a,b\n", "which of the columns"),
    ("thoughts.txt", "<think>\nHm.\n</think>\nOslo\n", "reasoning that spans lines"),
    ("deep.jsonl", "[" * 100_000, "line 1: malformed"),
    ("fake.arrow", TEXT, "cannot be read as Arrow"),
    ("cut.txt.gz", gzip.compress(LONG.encode())[:-20], "cannot unpack"),
    ("records.txt", JSONL, "looks like JSON"),
    ("scores.txt", "a\t1\nb\t0\nc\t1\nd\t0\n", "looks like TSV"),
    ("no-header.csv", "a b\nc d\n", "is a header"),
    ("late-text.csv", "a b\ntext\nc d\n", "is a header"),
    ("two.csv", "prompt,text\na b,c d\n", "which of the columns"),
    ("numeric.csv", "answer,word\n1,a\n", "which of the columns"),
    ("twice.csv", "text,text\na,b\n", "which of the columns"),
    ("ragged.csv", "id,text\n1,a\n2,b,c\n", "ragged.csv, line 3: the table has 2 fields"),
    ("open.csv", 'id,text\n1,"a\n2,b\n', "quoted field"),
    ("joinable.tsv", 'text\tid\n"a\t1\nb"\t2\n', "--no-quotes or --quotes"),
    ("two.jsonl", '{"prompt": "a", "reply": "b"}\n', "which of the columns"),
    ("nested.jsonl", '{"text": {"a": 1}}\n', "which of 'a'"),
    ("cut.jsonl", JSONL[:-5], "line 3: malformed JSON"),
    ("fake.parquet", TEXT * 5, "fake.parquet"),
]


@pytest.mark.parametrize(("name", "content", "cause"), REFUSED, ids=[case[0] for case in REFUSED])
def test_a_doubtful_file_is_refused_with_its_cause(statements, write, name, content, cause):
    with pytest.raises(BadInput, match=cause):
        statements(write(name, content))


def test_a_doubtful_delimiter_is_refused(statements, write):
    with pytest.raises(BadInput, match="--delimiter"):
        statements(write("a.csv", "Ann;May 1, 1990\nBob;May 2, 1991\n"), header=False, column="1")


def reference(text):
    lines = text.replace("\r", "\n").replace("\ufeff", " ").split("\n")
    return Counter(filter(None, (" ".join(unicodedata.normalize("NFC", line).split()) for line in lines)))


@settings(max_examples=40)
@given(st.text(" \t\n\r\v\f\x85\xa0\u2003\u2028\u3000\ufeff\"',\\#aeé\u0301\u212b中😀", max_size=200))
def test_lines_are_read_as_python_splits_them(statements, tmp_path_factory, text):
    path = tmp_path_factory.mktemp("lines") / "a.txt"
    path.write_bytes(text.encode())
    assert statements(path, format="text") == reference(text)


@pytest.mark.parametrize("endings", [["\r\n"], ["\r"], ["\r\n", "\n", "\r", "\n\n"]])
def test_no_line_is_lost_between_parallel_buffers(statements, write, endings):
    generator = random.Random(0)
    lines = [f'"{i} ' + "x" * 700 + generator.choice(endings) for i in range(25_000)]
    assert statements(write("a.txt", "".join(lines))) == reference("".join(lines))


def test_the_characters_that_skip_normalisation_need_none():
    settled = [chr(code) for low, high in SETTLED_RANGES for code in range(low, high + 1)]
    assert all(unicodedata.is_normalized("NFC", c) and not c.isspace() for c in settled)
    assert not any(unicodedata.category(c) in ("Mn", "Mc") for c in settled)


def test_case_and_punctuation_can_be_ignored(statements, write):
    rules = Normalisation(ignore_case=True, ignore_punctuation=True)
    assert statements(write("a.txt", "It’s ÉTÉ - now!\nit's été now\n...\n"), rules) == {"its été now": 2}


def test_a_number_keeps_its_punctuation(statements):
    numbers = [
        "2.5",
        "25",
        "-4",
        "4",
        ".5",
        "5",
        "5%",
        "1/2",
        "12",
        "1-2",
        "1:2",
        "1,2",
        "1e-2",
        "1e2",
        "-$4",
    ]
    texts = [f'It was ("{number}").' for number in numbers]
    assert set(statements(texts, Normalisation(ignore_punctuation=True))) == {f"It was {n}" for n in numbers}


@pytest.mark.parametrize("chunk", [1, 2, 3, 5, 1000])
@pytest.mark.parametrize(
    "content",
    ['[ "a" ,\n12.5e1, {"text": "b"} ]\n', '\ufeff[] ["a"]\n[ ]\n[125.0,"b"] []', '"a"\n["125.0", "b"]'],
)
def test_json_is_read_whole_wherever_a_chunk_ends(write, monkeypatch, chunk, content):
    monkeypatch.setattr(values, "_CHUNK", chunk)
    rows = [row for _, row in values.json_rows(File("a", write("a.json", content)), Wanted())]
    assert [str(row["text"] if isinstance(row, dict) else row) for row in rows] == ["a", "125.0", "b"]
