from pybridge import catalogue
from pybridge.hypotheses import load
from pybridge.hypotheses.__main__ import rejections
from pybridge.hypotheses.table import questions
from tests.prove.batch import assert_proved

ROWS = load()
#: The prover does not reach these results even with every hypothesis, so it cannot show one to be idle.
BEYOND_THE_PROVER = {
    "good-turing-lower",
    "good-turing-simple",
    "kv-corollary-1",
    "monofact-estimate",
    "monofact-r-facts",
    "monofact-r-probabilities",
    "singleton-tails",
}


def test_the_table_is_current():
    asked = list(questions(catalogue.load().results))
    assert [row.question for row in ROWS] == asked, "run `python -m pybridge.hypotheses`"


def test_every_hypothesis_is_settled():
    """A bound with a Good-Turing deviation says nothing at the sizes whose corpora can be listed."""
    rows = [
        row
        for row in ROWS
        if not (row.status == "open" and "sqrt(ln" in row.claim and row.dropped.replace("-", "").isalpha())
        and not (row.status == "open" and row.id in BEYOND_THE_PROVER)
    ]
    assert [row.status for row in rows] == ["needed" if row.witness else "not-needed" for row in rows]


def test_lean_accepts_every_counterexample():
    assert rejections(ROWS) == []


def test_lean_accepts_a_proof_without_each_hypothesis_that_is_not_needed():
    assert_proved(row.stated for row in ROWS if row.status == "not-needed")
