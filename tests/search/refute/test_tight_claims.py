"""Claims that only just fail, at sizes that no listing reaches. Each needs a source of shapes of its own."""

from fractions import Fraction
from itertools import islice
from random import Random

import pytest

from pybridge.engines import refute
from pybridge.engines.refute.hypergraphs import approaching
from pybridge.models.reading import read_claim
from pybridge.search import search
from tests.generators.claims import boundary_problem, planted_problem
from tests.search.refute.reference import decide

REGULAR = "sparse,regular-facts"
BOTH = f"{REGULAR},regular-probabilities"
Q = "k/|U|"
PATIENT = 30


def is_refuted(text, assume=REGULAR, omega=10**6, seen=1, sparsity=4, **options):
    claim = read_claim(text, assume=assume, **options)
    witness = decide(claim.where_defined, (omega, seen, sparsity), PATIENT).witness
    return witness is not None and claim.model.objection(witness, claim) is None


def additive(error, distance="Mis"):
    return f"0 < delta <= 1 -> Pr[g(H) >= p(U) - {distance} - {error}/(delta*|U|)] >= 1 - delta"


@pytest.mark.parametrize("sparsity", [5, 1000])
@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        (f"g(U) > 0 -> Pr[g(H) = 0] < {Q}", REGULAR),
        (f"g(U) > 0 -> Pr[g(H) <= g(U)/(k+1)] <= {Q}", REGULAR),
        (f"Pr[g(H) < g(U)/(K+1)] <= (r+1)/2*{Q}", "sparse,r-regular-facts"),
        (f"g(U) > 0 -> E[g(H)] > g(U)*(1 - {Q})", REGULAR),
        ("E[g(H)^2] >= g(U)^2*(1 - 1/|U|)", REGULAR),
        ("pPi(U) >= p(U)/(|O|+0.999)", "sparse"),
        ("g(U) >= p(U)/(|O|+1) - 0.999*TV", "sparse"),
        (f"Pr[g(H) < (p(U) - Mis)/(K+0.999)] <= {Q}", REGULAR),
        (additive("K"), REGULAR),
        (additive("K", "TV"), BOTH),
        (additive("K/2"), "sparse,regular-probabilities"),
        ("E[max(0, p(U) - Mis - g(H))] <= (K-1)/|U|", BOTH),
        (f"g(U) > 0 -> Pr[g(H) = 0] + Pr[g(H) <= g(U)/2] < 2*{Q}", REGULAR),
    ],
)
def test_a_bound_that_is_a_little_too_strong_fails(claim, assume, sparsity):
    assert is_refuted(claim, assume, seen=2, sparsity=sparsity)


@pytest.mark.parametrize(
    ("k", "markov", "best"), [(1, 7, "6"), (2, 50, "99/2"), (3, 2, "9/5"), (3, 3, "44/15"), (4, 2, "35/18")]
)
def test_the_exact_worst_case_below_the_markov_bound_is_attained(k, markov, best):
    assert is_refuted(f"Pr[g(H) < g(U)*(1 - 1/{markov})] < {best}*{Q}", sparsity=k + 1)


@pytest.mark.parametrize(("k", "markov"), [(3, 5), (3, 10), (4, 5), (20, 3)])
def test_a_bound_just_under_markovs_is_refuted(k, markov):
    assert is_refuted(f"Pr[g(H) < g(U)*(1 - 1/{markov})] <= ({markov} - 1/60)*{Q}", sparsity=k + 1)


def test_a_hypergraph_keeps_to_its_rank_and_room():
    records = list(filter(None, islice(approaching(Fraction(2), 3, 5), 20)))
    assert records and all(sum(blocks) <= 5 and max(map(sum, edges)) <= 3 for blocks, edges in records)


@pytest.mark.parametrize(
    ("claim", "seen"), [(f"Pr[g(H) < g(U)*0.501] <= {Q}", 1), ("pPi(U) >= p(U)/2", 2), ("p(U) < 0.99", 3)]
)
def test_a_symmetric_prior_refutes_it_under_the_papers_reading(claim, seen):
    assert is_refuted(claim, seen=seen, regular="every-corpus")


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (f"Pr[g(H) < g(U)/2] <= {Q}", "holds-in-scope"),
        (f"Pr[g(H) < g(U)/2] < {Q}", "refuted"),
        ("Pr[g(H) < g(U)/2] != 1/5", "refuted"),
        ("E[max(0, g(U)/2 - g(H))] <= 1/|U|", "holds-in-scope"),
        ("E[max(0, g(U)/2 - g(H))] < 1/|U|", "refuted"),
    ],
)
def test_the_symmetric_priors_are_listed(claim, verdict):
    options = {"omega": 7, "seen": 1, "sparsity": 3, "regular": "every-corpus", "timeout": PATIENT}
    assert search(claim, **options, direct=True, certify=False).verdict == verdict


@pytest.mark.parametrize("generator", [planted_problem, boundary_problem])
def test_no_planted_counterexample_is_ruled_out_by_a_listing_or_an_unchecked_proof(generator):
    verdicts = []
    for seed in range(10):
        claim, assume, omega, seen, sparsity = generator(Random(seed))
        sizes = {"omega": omega, "seen": seen, "sparsity": sparsity, "regular": "at-corpus"}
        verdicts.append(search(claim, assume=assume or "none", **sizes, certify=False, timeout=1).verdict)
    assert "refuted" in verdicts and set(verdicts) <= {"refuted", "unknown"}


@pytest.mark.parametrize(
    ("text", "size"),
    [
        # Only a level of confidence just below 1 refutes it.
        ("0 < delta < 1 -> Pr[g(H) <= p(U) - TV - 20/11*k/u/delta] < delta", (12, 1, 4)),
        # The worst case has the least mass that the premise allows.
        ("g(U) >= 1/2 -> Pr[g(H) < 1/4] < 3/5", (10, 1, 4)),
    ],
)
def test_the_end_of_a_premise_is_among_the_first_guesses(text, size):
    assert refute.decide(read_claim(text).where_defined, size, 60, glance=100).witness
