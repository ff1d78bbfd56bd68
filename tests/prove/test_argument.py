"""A proof that the prover finds is a list of true steps, which prove the claim when they are given back."""

import pytest

from pybridge.engines.proof import Failure, Proof
from pybridge.language.analysis import premises
from pybridge.language.printing import to_text
from pybridge.language.signature import Names
from pybridge.models.reading import read_claim
from pybridge.proof.outline import Outline, Step
from pybridge.prove import prove
from pybridge.search import search
from tests.prove.batch import checked, outcome

CLAIMS = [
    ("Pr[g(H) >= g(U)/2] >= 1 - 2*K/|U|", "sparse,symmetric", []),
    ("Pr[g(H) > 0] >= g(U)*(1 - K/|U|)", None, []),
    ("g(U) = 0 or Pr[g(H) = 0] <= K/|U|", None, []),
    ("Pr[g(H) > 0 | p(U) = 0] = 1 or g(U) = 0", "none", []),
    ("Pr[g(H) >= g(U)*(1 - K/(delta*|U|))] >= 1 - delta or delta <= 0", None, []),
    ("max(y in U, g(y)) <= t or g(O) <= eps", "none", ["max(y in U, g(y)) > t -> g(U) >= 1 - eps"]),
    ("E[sum(x in F & U, g(x)^2)] <= t*K/|U|*sum(x in U, g(x)^2)", None, ["t >= 1"]),
    ("E[min(g(H), 1/2)] >= g(U)*(1 - k/u)/2", None, []),
    ("E_X[g(H)] >= E_X[g(U)]*(1 - K/|Omega|)", None, []),
]
#: True, by an induction that the prover does not know.
TOO_HARD = "|F|*sum(y in Omega, p(y)^7) >= sum(y in Omega, p(y)^3)*sum(y in Omega, p(y)^4)"


def test_lean_accepts_the_steps_when_they_are_given_back():
    proved = []
    for text, assume, given in CLAIMS:
        claim = read_claim(text, assume=assume, given=given)
        steps = tuple(each.step for each in outcome(claim).steps[:-1])
        proved.append((claim, {}, outcome(claim, outline=Outline(steps))))
        assert isinstance(proved[-1][2], Proof), text
    assert sum(len(proof.steps) for *_, proof in proved) > 2 * len(CLAIMS)
    result = checked(proved)
    assert result.ok, result.report


def test_a_step_names_its_case():
    claim = read_claim("Pr[g(H) > 0] >= g(U)*(1 - K/|U|)")
    (step, *_) = (x.step.formula for x in outcome(claim).steps if str(x.step).startswith("g(U) > 0 -> "))
    bare = Outline((Step(step.right),)).claim_of(0, claim)
    assert search(bare, certify=False).verdict == "refuted"


def test_no_step_hides_a_name_or_repeats_the_claim():
    text = "forall x in U: Pr[x in F] <= y*K/|U|"
    steps = outcome(read_claim(text, given="y >= 1", names=Names(params=("y",)))).steps
    assert str(steps[0].step).startswith("forall z")
    assert (
        len(outcome(read_claim("E[g(H)/p(U)] <= 2*E[g(H)]", assume="none", given="p(U) >= 1/2")).steps) == 1
    )


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("t >= 1 -> E[sum(x in F & U, g(x)^2)] <= t*K/|U|*sum(x in U, g(x)^2)", "E[|F|] <= K"),
        ("E[g(F & U)] <= K*max(y in U, g(y))", "E[|F|] <= K"),
        ("E[abs(g(H) - g(U))] <= k/u", "E[abs(g(H) - g(U))] <= g(U) - E[g(H)]"),
        ("ln(1 + g(H)) <= g(U)", "ln(1 + g(H)) <= g(H)"),
    ],
)
def test_no_step_is_an_absurdity_or_has_idle_terms(text, last):
    assert to_text(outcome(read_claim(text)).steps[-2].step.formula) == last


def test_a_failure_speaks_only_of_the_claim():
    failure = outcome(read_claim("E[g(H)^2] >= E[p(U)]", assume="none"), seconds=60)
    assert isinstance(failure, Failure)
    assert failure.missing == "what is known of E[g(H)^2], E[p(U)] was not enough"


@pytest.mark.parametrize("text", [TOO_HARD, f"Pr_X[{TOO_HARD}] = 1"])
def test_an_unknown_takes_a_few_lines(text):
    result = prove(text, timeout=2)
    assert result.verdict == "unknown"
    assert len(result.to_text().splitlines()) <= 14 and "none" not in result.to_text().partition("\n\n")[2]


def test_no_step_repeats_a_premise():
    *steps, _ = outcome(read_claim("delta <= 0 or Pr[g(F & U) >= K/(delta*|U|)] <= delta")).steps
    supposed = [premises(each.step.formula) for each in steps]
    assert any(supposed) and all(len(set(each)) == len(each) for each in supposed)
