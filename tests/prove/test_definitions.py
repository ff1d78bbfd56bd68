"""Proofs from the definitions. The prover is given no lemma, so no catalogued theorem can help it."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

from pybridge.engines.proof import Proof
from pybridge.lean.sources import inputs
from pybridge.models.reading import claim_from_json, read_claim
from pybridge.search.request import read_request
from tests.generators.open_claims import CORPUS, PROMPTED, Phrase, Sample, Writer
from tests.prove.batch import checked, outcome
from tests.prove.true_claims import GROUPS
from tests.search.refute.reference import rows

MODULE = "Innovation.Prover.Sums"
THEOREMS = ["3.2", "eq-3", "3.3", "4.1", "4.2", "A.2", "A.3", "reduction"]
BEYOND_THE_CATALOGUE = [
    "g(H) = 1 -> Mis = 1",
    "g(H) <= 1 - (1 - Mis)/|Omega|",
    "n >= 1 -> pPi(U) < 1",
    "Pr[g(H) = g(U)] >= Pr[p(U) = 0]",
    "E[1/(1 + g(H))] >= 1/(1 + g(U))",
    "E[(g(H) - E[g(H)])^2] = E[g(H)^2] - E[g(H)]^2",
]


@cache
def proof_of(claim, seconds=120, **sizes):
    found = outcome(claim, seconds, sizes, facts=())
    return found if isinstance(found, Proof) else None


def assert_proved(claims, step=1):
    """All are found, and Lean checks every `step`th."""
    assert [claim.to_json() for claim in claims if not proof_of(claim)] == []
    result = checked([(claim, {}, proof_of(claim)) for claim in claims[::step]])
    assert result.ok, result.report


def test_it_derives_the_papers_theorems_with_every_bound_withheld():
    claims = [read_request(each, {})[0] for each in THEOREMS]
    assert_proved(claims)
    assert {(proof_of(claim).imports, proof_of(claim).uses) for claim in claims} == {((MODULE,), ())}
    modules = inputs(Path(__file__).parents[2], [MODULE])
    assert "Innovation.Framework.Posterior" in modules
    assert [
        x for x in modules if any(word in x for word in ("Bounds", "Papers", "Reduction", "Prover.Facts"))
    ] == []


def test_claims_that_no_catalogued_theorem_gives():
    assert_proved([read_claim(text) for text in BEYOND_THE_CATALOGUE])


@pytest.mark.parametrize(("group", "step"), [("core", 1), ("follow-up", 10), ("further", 9)])
def test_true_claims_of_the_open_language(group, step):
    assert_proved([claim_from_json(row) for row in GROUPS[group]], step)


def test_lean_has_the_same_normal_form_of_random_terms():
    random, claims = Random(0), []
    for words in (CORPUS, PROMPTED) * 10:
        writer = Writer(random, words)
        a, b = writer.term(1, ("y",)).text, writer.formula(1).text
        text = f"E[sum(y in T, {a}) + indicator({b})] = sum(y in T, E[{a}]) + Pr[{b}]"
        if "/" not in text:
            claims.append(Sample(words, Phrase(text, None)).claim())
    assert len(claims) >= 8
    assert_proved(claims[:8])


def test_no_proof_is_offered_for_a_false_claim():
    assert not any(proof_of(claim_from_json(row), 0.5) for row in rows("core", true=False))


def test_the_mean_of_what_may_be_unbounded_obeys_no_law():
    assert proof_of(read_claim("E[1/(1 + p(U))] >= 1/2"))
    assert not proof_of(read_claim("E[1/p(U)] >= 1"))


def test_each_conjunct_is_proved_alone():
    claim = read_claim(
        "t > 0 -> Pr[g(H) >= t] <= g(U)/t and (t < 1 -> Var[g(H)] >= 0 and E[1/(1 + TV)] <= 1)"
    )
    assert_proved([claim])


def test_sizes_are_hypotheses():
    claim, sizes = read_claim("E[g(H)] >= 3*g(U)/4"), {"|Omega|": 9, "|O|": 1, "K": 3}
    assert not proof_of(claim, 2)
    assert checked([(claim, sizes, proof_of(claim, **sizes))]).ok
    assert not proof_of(claim, 1, **{**sizes, "K": 4})


def test_lean_rejects_a_wrong_weight_and_a_wrong_sign():
    claim = read_claim("g(H) <= TV(g, p)")
    proof = proof_of(claim)
    first = next(i for i, line in enumerate(proof.tactics) if "sums_to_zero" in line) + 1
    for factor, complaint in (("2", "not identically zero"), ("square (1 : R)", "kernel")):
        tactics = list(proof.tactics)
        tactics[first] = tactics[first].replace(" +", f" * {factor} +")
        assert complaint in checked([(claim, {}, replace(proof, tactics=tactics))]).report


def test_it_names_the_assumptions_that_it_did_not_use():
    claim = read_claim("E[g(H)] >= g(U)*(1 - K/|U|)", assume="regular-facts", given=["E[|F|] <= K", "n >= 5"])
    assert proof_of(claim).unused == ("n >= 5",)
    assert proof_of(read_claim("p(U) = 0 -> g(H) = g(U)")).unused == ("sparse", "regular-facts")
