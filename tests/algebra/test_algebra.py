import json
import subprocess
import sys
from dataclasses import replace

import pytest

from pybridge.algebra import AlgebraStep, algebra, first_paper
from pybridge.algebra.steps import Implication
from pybridge.catalogue import load


@pytest.fixture(scope="module")
def report():
    return algebra()


def test_every_step_is_confirmed(report):
    assert [step for step in report.steps if not step.holds] == []
    assert all(report.topics.values())
    assert report.to_json()["ok"] is True


def test_every_sharper_claim_is_compared_with_its_printed_form(report):
    catalogue, titles = load(), {step.title for step in report.steps}
    pairs = [(result.id, id) for result in catalogue.results if result.claim for id in result.sharpens]
    assert len(pairs) >= 15
    pairs.remove(("monofact-binned", "kv-corollary-1"))  # One bounds the facts by K, and the other by s.
    assert all(f"{sharper} implies {id}" in titles for sharper, id in pairs if catalogue.get(id).claim)


def step(steps, title):
    (found,) = [one for one in steps if one.title == title]
    return found


@pytest.mark.parametrize(
    ("steps", "title", "right", "wrong"),
    [
        (first_paper.markov_corollary, "(4) and Proposition 4.3 give (5)", "- TV", "+ TV"),
        (first_paper.markov_corollary, "(5) to (6)", ">=", "<="),
        (first_paper.markov_corollary, "(6) to (7)", "- 1/(delta", "- 0.999/(delta"),
        (first_paper.high_confidence_corollary, "Multiplied out", "^2", "^3"),
        (first_paper.choice_of_t, "It gives the confidence 1 - delta", "1 - delta", "1 + delta"),
        (first_paper.sparsity_conversion, "K/|U| is at most e^-s", "1/es", "1/(1 + es)"),
        (first_paper.thresholds, "2.9 is vacuous up to 2K/|U|", "2*K", "1.999*K"),
    ],
)
def test_a_wrong_sign_or_constant_is_rejected(steps, title, right, wrong):
    good = step(steps(), title)
    assert right in good.claim
    checked = replace(good, claim=good.claim.replace(right, wrong)).check()
    assert not checked.holds
    assert checked.evidence.startswith("it fails at")


@pytest.mark.parametrize("dropped", ["0 <= p(U) <= 1", "0 <= TV", "K/|U| < delta < 1"])
def test_nothing_is_assumed_but_what_is_given(dropped):
    good = step(first_paper.markov_corollary(), "(5) to (6)")
    assert dropped in good.given
    assert not replace(good, given=tuple(text for text in good.given if text != dropped)).check().holds


def test_the_sign_of_a_denominator_must_follow():
    checked = AlgebraStep("", "t/t = 1", letters=("t",)).check()
    assert (checked.holds, checked.evidence) == (False, "the sign of the denominator t does not follow")
    assert AlgebraStep("", "t/t = 1", ("t < 0",), ("t",)).check().holds


@pytest.mark.parametrize(
    ("premise", "conclusion"), [("4.2", "4.2-sharp"), ("4.3", "4.5"), ("2.9-sharp", "2.8")]
)
def test_an_implication_that_needs_more_is_rejected(premise, conclusion):
    catalogue = load()
    assert not Implication("", [catalogue.get(premise)], catalogue.get(conclusion), catalogue).check().holds


@pytest.mark.parametrize(
    ("value", "below", "above"),
    [
        ("1 + sqrt(2)", "2.414213562", "2.414213563"),
        ("6*ln(300)", "34.22", "34.23"),
        ("5*sqrt(ln(500))", "12.46", "12.47"),
    ],
)
def test_intervals_separate_close_constants(value, below, above):
    assert AlgebraStep("", f"{value} <= {above}").check().holds
    assert AlgebraStep("", f"{value} <= {below}").check().holds is False


@pytest.mark.parametrize("claim", ["ln(0) < ln(2)", "sqrt(-1) < ln(2)", "ln(2)/0 < 1", "ln(4) < 2*ln(2)"])
def test_intervals_confirm_no_tie_and_no_undefined_term(claim):
    assert not AlgebraStep("", claim).check().holds


def test_the_command_checks_a_step_of_ones_own(innovation):
    assert innovation("algebra", "--step", "0 < delta < 1 -> delta^2 < delta").exit_code == 0
    rejected = innovation("algebra", "--json", "--step", "0 < delta -> delta^2 < delta")
    assert rejected.exit_code == 1
    assert json.loads(rejected.stdout)["steps"][0]["evidence"].startswith("it fails at delta = ")
    assert innovation("algebra", "--step", "delta <").exit_code == 2


def test_running_out_of_time_is_not_a_rejection(innovation, monkeypatch):
    monkeypatch.setattr("pybridge.algebra.steps._SECONDS", 0)
    run = innovation("algebra", "--step", "K >= 4 -> K^2 <= K^3/4")
    assert run.exit_code == 3 and "out of time" in run.stdout and "REJECTED" not in run.stdout


@pytest.mark.parametrize(
    "claim",
    ["K^2 != 200", "1/(delta^4 - delta + 1) > 0", "exp(t) > 0", "ln(4) = 2*ln(2)", "|F| > 2 -> |F| >= 3"],
)
def test_a_true_step_is_never_rejected(claim):
    assert AlgebraStep("", claim).check().holds is not False


def test_forms_are_written_out_and_statements_refused(innovation):
    assert AlgebraStep("", "abs(t) >= 0 and k + |O| = K and (t > 0 <-> 2*t > 0)").check().holds
    assert innovation("algebra", "--step", "forall y in U: g(y) >= 0").exit_code == 2


def test_another_user_of_highs_changes_nothing():
    program = """
import highspy
from pybridge.algebra import algebra
theirs = highspy.Highs()
theirs.silent()
theirs.setOptionValue("threads", 2)
theirs.addVar(0, 1)
theirs.run()
print(algebra("K >= 4 -> K^2 <= K^3/4").ok)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True\n"
