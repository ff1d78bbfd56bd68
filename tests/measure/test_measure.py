import json
import math
import os
import subprocess
import sys

import pytest
from scipy.stats import binomtest

from pybridge.errors import BadInput
from pybridge.measure import Labels, Source, measure
from pybridge.measure.amounts import parse_bytes, parse_count
from pybridge.measure.rates import clopper_pearson, good_turing


@pytest.fixture
def files(write):
    return write("corpus.txt", "a\na\nb\n\nc  d\n"), write("generations.txt", "a\nc d\nx\nx\n\ny\n")


def test_the_json_of_the_contract(run, files):
    result = json.loads(run(*files, "--json", "--list-novel").stdout)
    interval = binomtest(3, 5).proportion_ci()
    assert result["innovation"] == {"count": 3, "total": 5, "rate": 0.6, "ci": pytest.approx(list(interval))}
    assert result["singleton_rate"] == 0.5
    assert result["missing_mass"]["vacuous"]
    assert list(result["novel"].items()) == [("x", 2), ("y", 1)]


def test_the_text_says_what_was_normalised(run, files):
    output = run(*files, "--ignore-case", "--list-novel").stdout
    for part in ["3/5 = 0.6", "lower-cased", "5 of 6 rows read; 1 skipped: empty", "vacuous", "2  x"]:
        assert part in output


@pytest.mark.parametrize(("count", "total"), [(0, 1), (1, 1), (0, 200), (105, 200), (200, 200), (3, 10**7)])
def test_clopper_pearson_agrees_with_the_binomial_test(count, total):
    expected = binomtest(count, total).proportion_ci(0.99)
    assert clopper_pearson(count, total, 0.99) == pytest.approx(tuple(expected), abs=1e-10)


def test_good_turing():
    missing = good_turing(9_900, 10_000, confidence=1 - 4 / math.e**4)
    assert missing.error == pytest.approx(0.0001 + 2.42 * 2 / 100)
    assert missing.interval == pytest.approx((0.99 - 0.0485, 1))


def test_facts(files, write):
    false = measure(*files, facts=write("facts.jsonl", '"c d"\n"y"\n"y"\n"z"\n')).hallucination
    assert (false.count, false.total, false.unlabelled, false.seen_but_false) == (2, 5, 0, 1)


def test_an_unlabelled_statement_widens_the_interval(files, write):
    false = measure(*files, labels=write("labels.csv", "statement,label\nx,No\n x ,0.0\ny,\n")).hallucination
    assert (false.count, false.unlabelled) == (2, 1)
    assert false.ci == (clopper_pearson(2, 5, 0.95)[0], clopper_pearson(3, 5, 0.95)[1])


def test_labels_that_mark_hallucinations_are_not_guessed_at(files, write):
    path = write(
        "labels.jsonl", '{"text": "x", "hallucinated": false}\n{"text": "y", "hallucinated": true}\n'
    )
    with pytest.raises(BadInput, match="--one-means"):
        measure(*files, labels=Labels(path, "hallucinated"))
    assert measure(*files, labels=Labels(path, "hallucinated", one_is_true=False)).hallucination.count == 1


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("x,1\ny,3\n", "a scale"), ("", "holds no statements")],
)
def test_bad_labels(files, write, rows, cause):
    with pytest.raises(BadInput, match=cause):
        measure(*files, labels=write("labels.csv", "statement,label\n" + rows))


def test_a_column_is_for_the_inputs_that_have_columns(run, files, write):
    table = write("generations.csv", "prompt,reply\nsay a,a\nsay z,z\n")
    assert "1/2 = 0.5" in run(files[0], table, "--column", "reply").stdout
    assert "has no columns" in run(*files, "--column", "reply").stderr


def test_whole_rows_in_another_order_are_not_taken_for_novel(run, write):
    files = write("corpus.csv", "a,b\nx,y\n"), write("generations.jsonl", '{"b": "y", "a": "x"}')
    assert "different order" in run(*files, "--whole-row", "--header").stderr
    assert "0/1 = 0" in run(*files, "--column", "a", "--column", "b").stdout


def test_long_documents_are_compared_in_full(write):
    a, b, c = ("word " * 1000 + last + "\n" for last in "abc")
    result = measure(write("corpus.txt", a + b + b), write("generations.txt", b + c), list_novel=True)
    assert (result.singleton_rate, result.novel) == (1 / 3, {c.strip(): 1})


def test_standard_input(run, files):
    assert "1/3 = 0.3333" in run(files[0], "-", input="a\nb\nz\n").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--confidence", "95"], "between 0 and 1"),
        (["--confidence", "nan"], "between 0 and 1"),
        (["--omega", "100"], "--omega needs --sparsity"),
        (["--omega", "100", "-K", "2"], "less than the 3 distinct"),
        (["--omega", "4", "-K", "3"], "less than the 5 distinct"),
        (["--omega", "5", "-K", "5"], "K < |Omega|"),
        (["--omega", "1.5", "-K", "1"], "whole number"),
        (["--judge-model", "m"], "needs --judge"),
        (["--memory-limit", "1MB"], "at least"),
        (["--facts", "absent.txt"], "no such file"),
        (["third.txt"], "glob in quotes"),
    ],
)
def test_bad_options(run, files, arguments, cause):
    result = run(*files, *arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_empty_inputs_and_folders(files, write, tmp_path):
    with pytest.raises(BadInput, match=r"empty\.txt holds no statements"):
        measure(write("empty.txt", "\n \n"), files[1])
    with pytest.raises(BadInput, match="is a folder"):
        measure(tmp_path, files[1])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf8(files, write):
    with pytest.raises(BadInput, match="rename"):
        measure(write(os.fsdecode(b"caf\xe9.txt"), "x\n"), files[1])


def test_amounts_as_people_type_them():
    assert {parse_count(text, "K") for text in ["1000000", "1,000,000", "1E6", "0.1e7", "10^6", "10**6"]} == {
        10**6
    }
    assert parse_count("1e30", "K") == 10**30
    assert [parse_bytes(text) for text in ["800MB", "1.5 g", "1GiB"]] == [8 * 10**8, 15 * 10**8, 2**30]


def test_listing_the_commands_loads_no_machinery():
    code = (
        "import sys, pybridge.cli.measure, pybridge.cli.replicate;"
        "print({'duckdb', 'numpy', 'scipy', 'httpx'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_papers_reviews(shared):
    folder = shared / "data" / "reviews"
    results = [measure(folder / "corpus.txt", folder / "generations" / f"n{n}.txt") for n in range(2, 8)]
    assert [result.innovation.count for result in results] == [200, 192, 160, 133, 120, 105]
    assert results[0].singleton_rate == 2325 / 2377


def test_the_papers_tuples(shared):
    corpus, generations, facts = (
        Source(shared / "data" / "tuples" / name, column="*", header=False)
        for name in ["corpus.csv", "generations/n2.csv", "facts.csv"]
    )
    result = measure(corpus, generations, facts=facts)
    assert result.innovation.count == result.hallucination.count == 489
