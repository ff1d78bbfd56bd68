"""Labels, the audit, the test of Regular Facts, and the files that are written."""

import csv
import hashlib
import json
from fractions import Fraction

import numpy as np
import openpyxl
import pytest
from scipy.stats import binom

from pybridge.errors import BadInput
from pybridge.measure import Audit, Labels, Setting, Source, measure
from pybridge.measure.hallucination import audit_interval, hallucination, regularity_test
from pybridge.measure.rates import rate
from pybridge.measure.truth import Basis, Tally

pytestmark = pytest.mark.usefixtures("samples")


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def test_the_meaning_of_a_mark_is_asked_for_and_printed(run):
    arguments = ["ans.txt", "g.txt", "--labels", "fab.csv", "--label-column", "is_fabricated"]
    assert "--one-means" in run(*arguments).stderr
    output = run(*arguments, "--one-means", "false").stdout
    assert "Hallucination  3/4" in output
    assert "'1' means a false statement" in output


@pytest.mark.parametrize(
    ("name", "column"), [("a.csv", "flag"), ("a.csv", "虚构"), ("hallucinations.csv", "label")]
)
def test_a_mark_is_not_guessed_at(write, name, column):
    with pytest.raises(BadInput, match="--one-means"):
        measure("ans.txt", "g.txt", labels=Labels(write(name, f"statement,{column}\nZed,yes\n"), column))


def test_grades_in_words():
    false = measure("ans.txt", "g.txt", labels="grade.csv").hallucination
    assert (false.count, false.true, false.abstained, false.unlabelled) == (1, 2, 1, 0)


def test_one_unusable_label_leaves_one_statement_unlabelled():
    result = measure(["a"], ["x", "y"], labels={"text": ["x", "y"], "label": ["0.0E+00", "n/a"]})
    assert (result.hallucination.count, result.hallucination.unlabelled) == (1, 1)
    assert "from 0.5 to 1" in str(result)
    assert "'n/a' means no label" in str(result)


@pytest.mark.parametrize("labels", ["other.csv", [{"text": "Zed", "label": "n/a"}]])
def test_with_no_usable_label_there_is_no_rate(labels):
    result = measure("ans.txt", "g.txt", labels=labels)
    assert result.hallucination is None
    assert "No hallucination rate" in str(result)


def test_k_must_cover_the_facts(run):
    assert (
        "there are 104 facts"
        in run("ans.txt", "g.txt", "--facts", "facts.txt", "-K", "4", "--omega", "1e9").stderr
    )


def test_a_corpus_with_no_repeat_has_no_missing_mass():
    lines = [f"line {i}" for i in range(20_000)]
    for corpus in [lines, [*lines, "line  1"]]:
        result = measure(corpus, ["x"], setting=Setting(1e12, 1e6, miscalibration=0))
        assert result.missing_mass is None
        assert {tuple(bound.uses) for bound in result.bounds} == {("g(U)",)}
        assert "looks deduplicated" in str(result)


GENERATIONS = ["a"] * 100 + ["=x"] * 40 + [f"y{i}" for i in range(60)]


def test_an_audit_is_seeded_and_does_not_depend_on_the_order():
    first, second, other = (
        measure(["a"], given, audit=Audit(20, seed)).audit
        for given, seed in [(GENERATIONS, 1), (GENERATIONS[::-1], 1), (GENERATIONS, 2)]
    )
    assert first == second
    assert first.sample != other.sample
    assert first.size == 20
    assert measure(["a"], GENERATIONS, audit=500).audit.size == 100
    assert measure(["a"], ["a"], audit=5, facts=["a"]).hallucination.rate == 0


def test_an_audit_weighs_repeats_and_uses_its_sample_alone():
    result = measure(["a"], GENERATIONS, audit=50, facts=[f"y{i}" for i in range(60)])
    [drawn] = [each.times for each in result.audit.sample if each.text == "=x"]
    false = result.hallucination
    assert 12 <= drawn <= 28
    assert (false.count, false.total, false.rate) == (drawn, 50, pytest.approx(drawn / 50 * 0.5))


def test_a_sheet_survives_a_spreadsheet_and_is_never_overwritten(tmp_path):
    sheet = tmp_path / "audit.csv"
    audit = Audit(100, sheet=sheet)
    assert str(sheet) in str(measure(["a"], GENERATIONS, audit=audit))
    lines = [f"{row['audit_id']};mangled;{row['statement'] != chr(39) + '=x'}\r\n" for row in table(sheet)]
    sheet.write_text("audit_id;statement;is_true\r\n" + "".join(lines))
    with pytest.raises(BadInput, match="left alone"):
        measure(["a"], GENERATIONS, audit=audit)
    false = measure(["a"], GENERATIONS, audit=audit, labels=sheet).hallucination
    assert (false.count, false.true, false.rate) == (40, 60, pytest.approx(0.2))


@pytest.mark.parametrize(
    ("total", "size", "novel", "false"),
    [
        (200, 50, 0.5, 0.35),
        (10**5, 30, 0.9, 0.5),
        (30, 100, 0.3, 0.9),
        (500, 400, 0.98, 0.02),
        (60, 5, 0.02, 1),
    ],
)
@pytest.mark.parametrize("confidence", [0.8, 0.95])
def test_the_intervals_cover(total, size, novel, false, confidence):
    """The labeller leaves out only false statements, which is the worst that it can do."""
    generator, runs, covered = np.random.default_rng(0), 1000, np.zeros(3)
    for _ in range(runs):
        count = generator.binomial(total, novel)
        wrong = generator.binomial(count, false)
        drawn = min(size, count)
        found = generator.hypergeometric(wrong, count - wrong, drawn) if count else 0
        left, innovation = generator.binomial(found, 0.3), rate(count, total, confidence)
        whole = hallucination(
            Tally(count - wrong, wrong - left, 0, left, 0), Basis(""), innovation, confidence, False
        )
        intervals = [
            audit_interval(Tally(drawn - found, found, 0, 0, 0), innovation, confidence),
            audit_interval(Tally(drawn - found, found - left, 0, left, 0), innovation, confidence),
            whole.ci if whole else (0, 1),
        ]
        covered += [low <= novel * false <= high for low, high in intervals]
    assert min(covered) / runs >= confidence


@pytest.mark.parametrize("blocks", [2, 10, 21, 40])
def test_regular_facts_is_seldom_rejected_where_it_holds(blocks):
    """One of the blocks is true, and the model keeps to one: all its statements are true, or none."""
    worlds = [Tally(30 * (true == 0), 30 * (true != 0), 0, 0, 0) for true in range(blocks)]
    rejected = sum(regularity_test("", tally, Fraction(1, blocks), 0.95).rejected for tally in worlds)
    assert rejected == (blocks >= 20)
    assert rejected / blocks <= 0.05


def test_rejected_assumptions_withdraw_their_bounds():
    options = {"setting": Setting(10**6, 1000, r=40), "labels": {"text": ["x", "y"], "label": [1, 0]}}
    result = measure(["a"], ["x"] * 50 + ["y"] * 50, **options)
    assert [test.rejected for test in result.regularity] == [True, False]
    for bound in result.bounds:
        assert (bound.status == "withdrawn") == ("r-regular-facts" not in bound.assumptions)
        assert bound.status != "withdrawn" or bound.lower_bound is None


def test_the_best_bound_of_each_kind_is_shown():
    result = measure(["a", "b"], ["x"] * 50, setting=Setting(1000, 3))
    assert {bound.id for bound in result.bounds if bound.best} == {"4.1-sharp", "4.2-sharp"}
    assert (str(result).count("then g(H)"), result.to_text(all_bounds=True).count("then g(H)")) == (2, 6)


def test_rows_give_each_place_and_original(write, tmp_path):
    generations = write("g.txt", "Bree\n\n  ZED!\nI don't know\n")
    labels = [{"text": "zed!", "label": 0}]
    measure("ans.txt", generations, labels=labels, ignore_case=True, rows=tmp_path / "rows.jsonl")
    rows = list(map(json.loads, (tmp_path / "rows.jsonl").read_text().splitlines()))
    assert [
        [row[key] for key in ("row", "text", "novel", "label", "abstention", "skipped")] for row in rows
    ] == [
        [1, "Bree", False, None, False, None],
        [2, None, False, None, False, "empty"],
        [3, "  ZED!", True, False, False, None],
        [4, "I don't know", False, None, True, None],
    ]
    assert rows[0]["file"] == str(generations)
    measure("ans.txt", "chat_multi.jsonl", rows=tmp_path / "rows.csv")
    assert [row["row"] + row["part"] + row["text"] for row in table(tmp_path / "rows.csv")] == [
        "11Bree",
        "12Crane",
        "21Dale",
        "22Esk",
    ]


def test_rows_of_a_long_table_keep_their_order(write, tmp_path):
    generations = write("g.csv", "text\n" + "".join(f"n{i} {'x' * 500}\n" for i in range(1, 20_001)))
    measure("ans.txt", generations, rows=tmp_path / "rows.csv")
    assert [(row["row"], row["text"].split()[0]) for row in table(tmp_path / "rows.csv")] == [
        (str(i), f"n{i}") for i in range(1, 20_001)
    ]


def test_text_stays_text_in_a_spreadsheet(tmp_path):
    risky = ["=1+1", "+a", "-a", "@a", " =a", "\ta", "007", "1e5", "1/2", "7 March", "TRUE", "'a"]
    plain = ["a;=1", 'say "é"\nthen', "7 dwarfs"]
    measure(["a"], risky + plain, rows=tmp_path / "rows.csv")
    assert [row["text"] for row in table(tmp_path / "rows.csv")] == ["'" + text for text in risky] + plain


def test_only_earlier_rows_are_overwritten(write):
    path = write("g.csv", "text\na\n")
    with pytest.raises(BadInput, match="one of the inputs"):
        measure("ans.txt", path, rows=path)
    with pytest.raises(BadInput, match="left alone"):
        measure("ans.txt", "g.txt", rows=path)
    for generations in [["a", "b"], ["c"]]:
        measure("ans.txt", generations, rows=path.with_name("rows.csv"))
    assert [row["text"] for row in table(path.with_name("rows.csv"))] == ["c"]
    assert path.read_text() == "text\na\n"


FALSE = ["Quito is in Chile.", "Accra is in Togo.", "Riga is in Spain."]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("rows.csv", '"true","false","",""', '"true","false","","0"'),
        ("rows.tsv", '"true"\t"false"\t""\t""', '"true"\t"false"\t""\t"false"'),
        ("rows.jsonl", '"label": null', '"label": false, "note": "looked it up"'),
    ],
)
def test_rows_that_were_edited_are_kept_and_serve_as_labels(tmp_path, name, old, new):
    path = tmp_path / name
    measure(["a"], FALSE, rows=path)
    path.write_bytes(edited := path.read_bytes().replace(old.encode(), new.encode(), 2))
    with pytest.raises(BadInput, match="left alone"):
        measure(["a"], FALSE, rows=path)
    false = measure(["a"], FALSE, labels=path).hallucination
    assert (false.count, false.unlabelled, path.read_bytes()) == (2, 1, edited)


def test_rows_that_are_edited_during_the_run_are_kept(tmp_path):
    def generations():
        (tmp_path / "rows.csv").write_text("mine")
        yield "x"

    with pytest.raises(BadInput, match="left alone"):
        measure(["a"], generations(), rows=tmp_path / "rows.csv")
    assert (tmp_path / "rows.csv").read_text() == "mine"


def test_the_sheet_and_the_rows_need_a_file_each(tmp_path):
    with pytest.raises(BadInput, match="cannot be both"):
        measure(["a"], FALSE, rows=tmp_path / "a.csv", audit=Audit(1, sheet=tmp_path / "a.csv"))


def test_labels_that_disagree_leave_their_statement_unlabelled():
    result = measure(["a"], FALSE, labels={"statement": [FALSE[0], *FALSE], "is_true": [1, 0, 0, 0]})
    assert (result.hallucination.count, result.hallucination.unlabelled) == (2, 1)
    assert "1 of the statements labels that disagree" in str(result)


@pytest.mark.parametrize(
    ("true", "false"),
    [("Supported", ["Not Supported", "Unsupported"]), ("S", ["NS"]), ("WAHR", ["FALSCH"]), ("C", ["I"])],
)
def test_the_user_is_told_to_name_the_values_and_can(run, measured, write, true, false):
    rows = zip(FALSE, [true, false[0], false[-1].lower()], strict=True)
    labels = write("labels.csv", "text,label\n" + "".join(f"{text},{label}\n" for text, label in rows))
    files = ["ans.txt", write("g.txt", "\n".join(FALSE)), "--labels", labels]
    assert "--true-label" in run(*files).stdout
    found = measured(*files, "--true-label", true, *(f"--false-label={each}" for each in false))[
        "hallucination"
    ]
    assert (found["true"], found["count"], found["unlabelled"]) == (1, 2, 0)


def test_named_values_override_the_usual_ones():
    table = {"text": FALSE, "label": [2, 1, "N"]}
    false = measure(["a"], FALSE, labels=Labels(table, true="2", false="1")).hallucination
    assert (false.true, false.count, false.unlabelled) == (1, 1, 1)
    with pytest.raises(BadInput, match="both true and false"):
        measure(["a"], FALSE, labels=Labels(table, true="N", false="n"))


def test_labels_deep_inside_a_log():
    facts = Source("factscore.jsonl", "/annotations/*/human-atomic-facts/*/text")
    labels = Labels(facts, "/annotations/*/human-atomic-facts/*/label", true="S", false="NS")
    false = measure(["a"], Source("factscore.jsonl", "output"), sentences=True, labels=labels).hallucination
    assert (false.true, false.count) == (1, 1)
    answers = Source("inspect.json", "/samples/*/output/completion")
    labels = Labels(answers, "/samples/*/scores/*/value", true="C", false="I")
    false = measure(["Oslo is in Norway."], answers, labels=labels).hallucination
    assert (false.true, false.count, false.total) == (1, 1, 4)


def test_a_sheet_saved_as_a_workbook(tmp_path, write):
    measure(["a"], FALSE, audit=Audit(3, sheet=tmp_path / "audit.csv"))
    book = openpyxl.Workbook()
    book.active.append(["my notes"])
    sheet = book.create_sheet("audit")
    sheet.append(["audit_id", "statement", "is_true"])
    for row, mark in zip(table(tmp_path / "audit.csv"), [0, False, 1.0], strict=True):
        sheet.append([row["audit_id"], row["statement"], mark])
    book.save(path := tmp_path / "audit.xlsx")
    false = measure(["a"], FALSE, audit=3, labels=path).hallucination
    assert (false.count, false.true) == (2, 1)
    with pytest.raises(BadInput, match="cannot be read as a spreadsheet"):
        measure(["a"], FALSE, labels=write("cut.xlsx", path.read_bytes()[:-100]))


ASKED = [
    ("Capital of Ecuador?", "Quito"),
    ("Capital of Chile?", "Quito"),
    ("Is ice hot?", "Yes"),
    ("Is fire hot?", "Yes"),
]


@pytest.mark.parametrize("prompt_column", [None, "prompt"])
@pytest.mark.parametrize("shape", ["records", "table", "conversations", "iterator"])
def test_an_answer_is_labelled_with_its_question(write, tmp_path, shape, prompt_column):
    def generations():
        records = [{"prompt": question, "response": answer} for question, answer in ASKED]
        turns = [[{"from": "human", "value": q}, {"from": "gpt", "value": a}] for q, a in ASKED]
        return {
            "records": Source(records, "response"),
            "iterator": Source(iter(records), "response"),
            "table": Source(write("a.csv", "\n".join(map(",".join, [("prompt", "reply"), *ASKED]))), "reply"),
            "conversations": [{"prompt": each} for each in turns],
        }[shape]

    audit = Audit(10, sheet=tmp_path / "audit.csv")
    assert measure(["a"], generations(), prompt_column=prompt_column, audit=audit).innovation.count == 4
    rows = table(audit.sheet)
    assert sorted((row["prompt"], row["statement"]) for row in rows) == sorted(ASKED)
    labels = [{"audit_id": row["audit_id"], "is_true": "ice" not in row["prompt"]} for row in rows]
    false = measure(["a"], generations(), prompt_column=prompt_column, labels=labels).hallucination
    assert (false.count, false.true) == (1, 3)


def test_a_missing_or_broken_question_changes_no_count():
    rows = [{"prompt": prompt, "reply": "x"} for prompt in ["q", "", None, "q\ud83d", "q\0"]]
    assert measure(["a"], Source(rows, "reply"), audit=1).innovation.count == 5


def test_a_sheet_without_the_questions_still_fits():
    rows = [{"prompt": f"q{i}", "reply": f"a{i}"} for i in range(30)]
    drawn = measure(["a"], Source(rows, "reply"), prompt_column="", audit=5).audit.sample
    assert all(each.id == "g" + hashlib.sha256(f"\t{each.text}".encode()).hexdigest()[:20] for each in drawn)
    labels = [{"audit_id": each.id, "is_true": 0} for each in drawn]
    false = measure(["a"], Source(rows, "reply"), audit=5, labels=labels).hallucination
    assert (false.count, false.unlabelled) == (5, 0)


@pytest.mark.parametrize("size", [99, 100, 500])
def test_an_audit_of_every_wording_gives_the_interval_of_no_audit(size):
    generations = ["a"] * 100 + ["x", "y"] * 50
    whole = measure(["a"], generations, facts=["y"]).hallucination
    assert measure(["a"], generations, facts=["y"], audit=size).hallucination == whole


def test_an_audits_interval_stays_below_the_headline():
    result = measure(["a"], ["a"] * 100 + [f"x{i}" for i in range(100)], facts=["a"], audit=99)
    assert result.hallucination.ci[1] == result.innovation.ci[1]


@pytest.mark.parametrize(("total", "size"), [(12, 4), (40, 20), (100, 10)])
@pytest.mark.parametrize("confidence", [0.8, 0.95])
def test_the_exact_coverage_of_an_audit(total, size, confidence):
    """Over a grid of true rates, where no wording repeats. An audit that draws them all is no sample."""
    shares, covered = np.linspace(0.01, 1, 100), 0
    truth = np.outer(shares, shares)
    for count in range(total + 1):
        innovation, drawn = rate(count, total, confidence), min(count, size)
        for found in range(drawn + 1):
            tally = Tally(drawn - found, found, 0, 0, 0)
            low, high = hallucination(tally, Basis(""), innovation, confidence, count > size).ci
            chance = np.outer(binom.pmf(count, total, shares), binom.pmf(found, drawn, shares))
            covered += chance * ((low <= truth) & (truth <= high))
    assert covered.min() >= confidence
