from dataclasses import replace
from fractions import Fraction

import pytest

from pybridge import proving
from pybridge.errors import BadInput
from pybridge.lean import certificate
from pybridge.lean.certificate import Counterexample, lean_objections
from pybridge.models.claim import Reading
from pybridge.models.corpus.prior import count_seen
from pybridge.models.reading import read_claim
from pybridge.models.sizes import describe, parse_sizes
from pybridge.search import driver, search
from pybridge.search.sizes import sweep_of
from tests.search import reference
from tests.search.by_hand import assert_refutes

THEOREM = "Pr[g(H) >= g(U)/(K+1)] >= 1 - K/|U|"
HALF = "Pr[g(H) >= g(U)/2] >= 1 - (K-|O|)/|U|"


def run(claim, omega=None, seen=None, sparsity=None, **options):
    return search(claim, omega=omega, seen=seen, sparsity=sparsity, certify=False, **options)


def test_the_reference_claims_get_their_verdicts_and_certificates():
    counterexamples = []
    for case in reference.SMALL:
        result = run(case.claim, **case.options)
        assert result.verdict == case.verdict, case
        if result.witness:
            assert_refutes(result)
            reading = Reading("every-corpus" if result.witness.symmetric else "at-corpus")
            counterexamples.append(
                Counterexample(replace(result.task.claim, reading=reading), result.witness)
            )
    assert lean_objections(counterexamples) == [None] * 15


@pytest.mark.parametrize("direct", [False, True])
@pytest.mark.parametrize(
    ("claim", "assume", "verdict"),
    [
        # Each of these needs several worlds with the same facts.
        (
            "min(Pr[p(U) = 1/2], Pr[p(U) = 1/3], Pr[p(U) = 1/4]) = 0",
            "sparse",
            "refuted",
        ),
        ("Pr[p(U) > 0] = 1 -> Pr[p(U) > 1/2] != 1/7", "sparse", "refuted"),
        ("Pr[p(U) > 0] = 1 -> p(U) = E[p(U)]", "sparse", "refuted"),
        # n is any whole number from |O| up.
        ("n < 1000", "none", "refuted"),
        ("n >= |O| and n != 3/2", "none", "holds-in-scope"),
        ("n^2 != 3 and n^2 != 9/4", "none", "holds-in-scope"),
        ("delta >= 0", "none", "refuted"),
        ("r >= 1", "none", "holds-in-scope"),
        # A zero denominator in any one world withdraws the claim.
        ("g(H)/g(H) = 1", "none", "holds-in-scope"),
        ("Pr[g(H) = 0] = 0 or 0/g(H) = 1", "none", "refuted"),
        ("1/(K - 2) > 5", "none", "vacuous"),
        ("g(H) > g(U) -> K > 7", "none", "vacuous"),
        ("delta^2 != 2", "none", "unknown"),
        ("0 < g(U) < 1 -> g(U) + 1 != delta^2", "none", "refuted"),
    ],
)
def test_meaning(claim, assume, verdict, direct):
    result = run(claim, 3, 1, 2, assume=assume, direct=direct, timeout=3 if verdict == "unknown" else 30)
    assert result.verdict == verdict
    if result.witness:
        assert_refutes(result)


@pytest.mark.parametrize("case", reference.LARGE, ids=str)
def test_the_reference_claims_at_a_million_statements(case):
    assert run(case.claim, **case.options, regular="at-corpus", timeout=120).verdict == case.verdict


def test_a_world_has_one_partition():
    # With one statement seen and K = 1 there is only one world.
    claim = "Pr[pPi(U) = 0] = 0 or Pr[pPi(U) = 0] = 1"
    assert run(claim, 2, 1, 1, direct=True).verdict == "holds-in-scope"
    assert run(claim, 2, 1, 1).verdict == "holds-in-scope"


def test_the_default_sweep_finds_the_smallest_counterexample_however_large():
    assert run(THEOREM, drop="regular-facts").refuted_at == (2, 0, 1)
    assert run("Pr[g(H) >= g(U)/10] >= 1 - (K-|O|)/|U|").witness.numbers["K"] >= 10
    assert count_seen(run("g(U) >= p(U)/100 - TV", assume="none").witness) >= 100


def test_the_default_sweep_prints_its_scope_and_says_that_it_is_no_proof():
    result = run(THEOREM)
    assert result.verdict == "holds-in-scope" and (10**6, 1, 20) in result.settled
    assert "every |O| and K" in str(result) and "Lean was not asked" in str(result)


@pytest.mark.parametrize("omega", [7, 10**6])
def test_the_two_readings_differ(omega):
    result = run(HALF, omega, 1, 3)
    assert result.verdict == "refuted" and result.every_corpus != "refuted"
    assert "with regularity at one corpus" in str(result)
    assert run(HALF, omega, 1, 3, regular="every-corpus").verdict == "holds-in-scope"
    assert "every_corpus" not in run(HALF, omega, 1, 3, regular="at-corpus").to_json()
    past = run(HALF.replace("g(U)/2", "0.501*g(U)"), omega, 1, 3, regular="every-corpus")
    assert past.verdict == "refuted" and past.witness.symmetric


def test_a_witness_for_both_readings_is_preferred():
    result = run("g(U) > 0 -> Pr[g(H) > 0] > 1 - (K-|O|)/|U|", 5, 1, 3)
    assert result.every_corpus == "refuted" and result.witness.symmetric
    assert_refutes(result)


def test_a_claim_about_each_world_fails_under_both_readings():
    assert run("pPi(U) >= p(U)/2", 10**6, 2, 3).every_corpus == "refuted"


def test_every_corpus_is_unknown_where_symmetry_does_not_follow():
    options = {"assume": "sparse,r-regular-facts", "regular": "every-corpus"}
    assert run(f"r = 3 -> {THEOREM}", 6, 1, 2, **options).verdict == "unknown"


@pytest.mark.parametrize(
    ("bound", "reading", "verdict"),
    [
        ("r/|U|", "at-corpus", "holds-in-scope"),
        ("1/|U|", "at-corpus", "refuted"),
        ("1/(2*|U|)", "every-corpus", "refuted"),
    ],
)
def test_r_regular_probabilities_bounds_each_mean_mass_by_r_times_the_average(bound, reading, verdict):
    claim, sizes = f"forall y in U: E[p(y)] <= {bound}", {"omega": 4, "seen": 1, "sparsity": 2}
    result = search(claim, assume="r-regular-probabilities", regular=reading, **sizes)
    assert (result.verdict, result.certified) == (verdict, True)


def test_a_large_witness_is_explained_in_words():
    text = str(run(HALF, 10**6, 1, 3, regular="at-corpus"))
    assert "a uniform 2-subset of the 3 statements 1..3" in text
    assert f"the right side {1 - Fraction(2, 999999)}" in text


def test_a_rejected_certificate_is_not_reported_as_certified(monkeypatch):
    monkeypatch.setattr(certificate, "lean_objections", lambda examples: ["type mismatch"] * len(examples))
    result = search("g(U) > 0", omega=2)
    report = result.to_json()
    assert (report["verdict"], report["certified"], report["certificate"]) == ("refuted", False, None)
    assert "Not certified" in str(result) and "type mismatch" in report["certificate_error"]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2..8", 2, 8),
        (" 2 - 8", 2, 8),
        ("1,000,000", 10**6, 10**6),
        ("10^6", 10**6, 10**6),
        ("1e3..1_001", 1000, 1001),
    ],
)
def test_sizes_as_people_write_them(text, first, last):
    assert parse_sizes("--omega", text) == list(range(first, last + 1))


@pytest.mark.parametrize("text", ["", "-3", "8..2", "2,", "10,100", "2.5", "1e99", "2..1000000", "9" * 5000])
def test_bad_sizes(text):
    with pytest.raises(BadInput, match="--omega"):
        parse_sizes("--omega", text)


@pytest.mark.parametrize(
    "given", ["10,100,1000", "1000, 10, 100", "[10; 100; 1,000]", [10, 100, 1000], (10, "100", "10^3", 10)]
)
def test_sizes_may_be_a_list(given):
    assert parse_sizes("--omega", given) == [10, 100, 1000]


def test_named_sizes_are_never_probes():
    claim = read_claim("g(H) >= 0")
    given = sweep_of(claim, {"omega": "2..40", "seen": "0..3", "sparsity": "1..9"})
    assert given.plain == given.sizes
    sweep = sweep_of(claim, {"sparsity": "20..22"})
    assert {size[2] for size in sweep.plain} == {20, 21, 22}


def test_a_scope_names_exactly_its_sizes():
    sizes = [(4, 0), (4, 1), (5, 0), (5, 1), (9, 0), (9, 1), (6, 3)]
    assert describe(sizes, "ab") == ["a = 4..5,9; b = 0..1", "a = 6; b = 3"]


def test_a_true_claim_is_proved_after_a_glance_at_the_sweep(monkeypatch):
    looks, run = [], driver.run

    def recorded(task, *rest):
        looks.extend([] if task.proved else rest[-1:])
        return run(task, *rest)

    monkeypatch.setattr(driver, "_QUICK_PROOF_SECONDS", driver._PROOF_SECONDS)
    monkeypatch.setattr(driver, "run", recorded)
    result = driver.search("g(H & T) <= g(U & T)", sets=["T"])
    assert (result.verdict, result.proved_everywhere) == ("holds-in-scope", True)
    assert looks == [driver._GLANCE_SECONDS]


def test_a_proof_that_lean_rejects_settles_nothing(monkeypatch):
    monkeypatch.setattr(proving.Theorem, "proved", lambda *_, **__: "theorem claim : False := trivial")
    assert search(THEOREM, omega=1000, seen=1, sparsity=3, timeout=3).verdict == "unknown"
