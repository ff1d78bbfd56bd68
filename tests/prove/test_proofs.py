"""The search for proofs, on many claims. Lean checks each batch of proofs in one run."""

from functools import reduce
from itertools import islice
from random import Random

import pytest

from pybridge.catalogue import load
from pybridge.engines.proof import Proof
from pybridge.language.printing import to_text
from pybridge.models.reading import read_claim
from pybridge.search import search
from tests.generators.claims import random_problem
from tests.generators.true_variants import variants
from tests.prove.batch import assert_proved, outcome

RELAXED, BOTH = "sparse,r-regular-facts", "sparse,regular-facts,regular-probabilities"


def read_request(claim, assume=None):
    return read_claim(claim, assume=assume)


def test_every_catalogued_claim_is_proved_from_its_text():
    results = [result for result in load().results if result.claim]
    assert len(results) >= 35
    assert_proved(read_claim(x.claim, assume=x.assumes or "none", names=x.names) for x in results)


@pytest.mark.parametrize(
    "spelling",
    [
        {"g(H)": "sum(y in H, g(y))"},
        {"g(H)": "(1 - g(F))", "|U|": "(|Omega| - |O|)"},
        {"g(U)": "(1 - g(O))", "p(U)": "p(Omega \\ O)", "Mis": "TV(g, coarsen(p, g))"},
    ],
)
def test_a_catalogued_claim_is_proved_in_another_spelling(spelling):
    results = [load().get(name) for name in ("3.3", "4.1", "4.2", "4.5", "eq-3", "mean-shortfall")]
    texts = [reduce(lambda text, pair: text.replace(*pair), spelling.items(), x.claim) for x in results]
    assert sum(text != x.claim for text, x in zip(texts, results, strict=True)) >= 5
    assert_proved(read_claim(text, assume=x.assumes) for text, x in zip(texts, results, strict=True))


def test_each_kind_of_reasoning():
    claims = [
        ("Pr[g(H) < g(U)/(K+1)] <= K/|Omega|", None),
        ("delta > 0 -> Pr[g(H) >= g(U)*max(1 - K/(delta*|U|), 1/(K+1))] >= 1 - delta - K/|U|", None),
        ("g(U) > 0 -> Pr[g(H) > g(U)*(1 - 10*K/|U|)] >= 0.9", None),
        ("Pr[g(H) >= g(U)/(K+1)] > 1 - (K+1)/|U|", None),
        ("Pr[Mis <= 0.1] >= 0.9 -> Pr[g(H) >= (p(U) - 0.1)/(K+1)] >= 0.9 - K/|U|", None),
        ("Pr[g(H) >= p(U)/(K+1) - 4/(3*|U|) - Mis] >= 1/4", None),
        ("delta > 0 -> Pr[g(H) >= p(U) - Mis - (K+1)^2/(4*delta*|U|)] >= 1 - delta", None),
        ("|Omega| = 10^9 and K = 1000 -> Pr[g(H) >= p(U) - Mis - 0.0251] >= 0.99", None),
        ("Mis = 0 and p(U) > 0 -> Pr[g(H) > 0] >= 1 - K/|U|", None),
        ("g(U) = 0 or Pr[g(H) = 0] <= K/|U|", None),
        ("K < 3 -> Pr[g(H) >= g(U)/3] >= 1 - 2*r/|U|", RELAXED),
        ("E[max(0, p(U) - 2*Mis - g(H))] <= K/|U|", BOTH),
        ("E[-(g(H) - g(U))/2] <= K/(2*|U|)", None),
        ("E[g(H)^2] >= E[g(H)]^2", "none"),
        ("Pr[g(H) >= 1/2] <= 2*E[g(H)]", "none"),
        ("Pr[g(H) > 0] + Pr[g(H) = 0] = 1", "none"),
        ("Pr[g(U)/g(H) >= 1] = 1", "defined"),
        ("not (K = |O| and not not g(H) != g(U))", "sparse"),
        ("delta/(-(delta^3)/2) < 0 and g(U)*(1 - g(U)) <= 1/4", "none"),
    ]
    assert_proved(read_request(*request) for request in claims)


def test_seeded_true_variants():
    assert_proved(read_request(variant.claim, variant.assume) for variant in islice(variants(7), 5))


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("g(U) >= p(U)/100 - TV", "none"),
        ("Pr[g(H) >= g(U)/10] >= 1 - (K-|O|)/|U|", None),
        ("Pr[g(H) >= g(U)/(K-|O|)] >= 1 - (K-|O|)/|U|", None),
        ("g(U) > 0 -> Pr[g(H) > 0] > 1 - (K-|O|)/|U|", None),
        ("Pr[g(H) >= g(U)/(K+1)] >= 1 - K/|U|", "sparse"),
        ("Pr[g(H) >= g(U)/(K+1)] >= 1 - K/|U|", "regular-facts"),
        ("Pr[g(H) >= g(U)/(K+1)] >= 1 - K/|U|", RELAXED),
        ("Pr[g(H) >= g(U)*(1 - K/(delta*|U|))] >= 1 - delta", None),
        ("E[1/g(H)] >= 0", "none"),  # An expectation may be anything on an unbounded function.
    ],
)
def test_false_claims_get_no_proof(claim, assume):
    assert not isinstance(outcome(read_request(claim, assume), seconds=4), Proof)


def test_no_random_claim_is_both_proved_and_refuted():
    random, proved, refuted = Random(3), [], []
    for drawn in range(200):
        # Few random claims are true, and a slow machine settles fewer, so go on until both kinds are seen.
        if drawn >= 24 and len(proved) >= 2 and len(refuted) >= 8:
            break
        problem = random_problem(random)
        assume = list(problem.assumptions) or "none"
        found = search(problem.claim, assume=assume, regular="at-corpus", timeout=0.3, certify=False)
        drafted = isinstance(outcome(stated := found.task.claim, seconds=0.5), Proof)
        assert not (drafted and found.verdict == "refuted"), to_text(problem.claim)
        proved += [stated] * drafted
        refuted += [problem] * (found.verdict == "refuted")
    assert len(proved) >= 2 and len(refuted) >= 8
    assert_proved(proved)
