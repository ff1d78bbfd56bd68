import json
from fractions import Fraction
from pathlib import Path

import pytest

from pybridge import proving
from pybridge.cite import cite
from pybridge.engines.problem import Verdict
from pybridge.engines.proof import Failure
from pybridge.errors import BadInput
from pybridge.lean.header import read_header
from pybridge.proving import Attempt
from pybridge.search import search
from pybridge.sharpen import sharpen
from pybridge.sharpen.germ import ETA
from pybridge.sharpen.limit import at

FACTOR = "Pr[g(H) >= c*g(U)] >= 1 - (K-|O|)/|U|"
WORST = "Pr[g(H) < g(U)/2] <= c"


def run(claim, omega, sparsity, seen=1, **options):
    return sharpen(claim, omega=omega, seen=seen, sparsity=sparsity, certify=False, **options)


@pytest.mark.parametrize(
    ("claim", "omega", "sparsity", "best", "holds"),
    [
        (WORST, 8, 3, "3/7", True),
        (WORST, 5, 3, "3/5", True),
        (WORST, 10**6, 3, "1/333333", True),
        (WORST.replace("<= c", "< c"), 8, 3, "3/7", False),
        (FACTOR, 7, 3, "1/3", True),
        (FACTOR.replace("c*g(U)", "g(U)/(K+c)"), 7, 3, "0", True),
        ("g(U) > 0 -> " + FACTOR.replace(">= c", "> c"), 7, 3, "1/3", False),
        ("0 < delta < 1 -> Pr[g(H) < g(U)/2] < c", 8, 3, "3/7", False),
        ("E[g(H)] >= c*g(U)", 6, 3, "3/5", True),
        # No witness attains these.
        ("pPi(U) >= c*p(U)", 5, 3, "1/2", True),
        ("p(U) < c", 4, 2, "1", True),
        ("Pr[g(H) >= c*(p(U) - Mis)] >= 1 - (K-|O|)/|U|", 5, 2, "1/3", True),
        # Near a simple value is not at it.
        ("p(U) < c + 1/10^6", 4, 2, str(1 - Fraction(1, 10**6)), True),
    ],
)
def test_best_values(claim, omega, sparsity, best, holds):
    result = run(claim, omega, sparsity)
    (bound,), task = result.bounds, result.task
    assert (result.best, result.holds_at_best) == (Fraction(best), holds)
    assert task.claim.model.objection(bound.witness, at(task.claim, bound.refuted_at)) is None
    assert abs(bound.refuted_at - result.best) <= Fraction(holds, 100)
    at_best = search(at(task.claim, result.best), omega=omega, seen=1, sparsity=sparsity, certify=False)
    assert at_best.verdict == ("holds-in-scope" if holds else "refuted")


@pytest.mark.parametrize(("k", "u", "best"), [(3, 5, "1/3"), (4, 6, "1/4"), (4, 7, "1/4")])
def test_the_factors_in_the_docs(k, u, best):
    assert run(FACTOR, u + 1, k + 1).best == Fraction(best)


def test_the_papers_reading_has_a_better_factor():
    assert run(FACTOR, 7, 3, regular="every-corpus").best == Fraction(1, 2)


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        ("c^3 >= 2", "unknown"),
        ("c != 1/2", "unknown"),
        ("g(H) >= p(U)/c", "never-holds"),
        ("c*0 <= g(H)", "never-fails"),
        ("K > 5 -> c > 0", "vacuous"),
        ("p(U) <= c -> g(H) <= 1", "never-fails"),
        ("K > 5 and p(U) <= c -> g(H) <= 1/2", "vacuous"),
        ("K > 5 -> 1/c > 0", "vacuous"),
        # A proviso that fails at some values of c does not make it vacuous, nor does an obligation.
        ("g(U) <= sqrt(c - 2)", "unknown"),
        ("sqrt(c + g(H)) >= 0", "never-fails"),
        ("sum(y in Omega, 1/p(y)) <= c", "unknown"),
    ],
)
def test_no_best_value_is_made_up(claim, status):
    result = run(claim, 4, 2, timeout=2)
    assert (result.best, result.bounds[0].status) == (None, status) and result.exit_code
    assert "best c" not in str(result)


def test_a_witness_of_whole_numbers_has_no_family():
    (bound,) = run("ln(c + g(U)) >= 0", 3, 2, timeout=2).bounds
    assert "may be irrational" in bound.reason


def test_the_reading_at_every_corpus_names_its_priors():
    result = run(WORST, 4, 2, regular="every-corpus")
    assert "finite support" in str(result) and "finite support" in result.to_json()["covers"]


def test_a_range_gives_a_table_and_a_plot(tmp_path):
    plot = tmp_path / "best.svg"
    result = run(WORST, "4..11", 3, plot=plot)
    assert [bound.best for bound in result.bounds[2:]] == [Fraction(3, u) for u in range(5, 11)]
    assert "<svg" in plot.read_text()
    with pytest.raises(BadInput, match="already exists"):
        run(WORST, 5, 3, plot=plot)


@pytest.mark.parametrize(
    ("claim", "best", "domain"),
    [
        ("g(U)/(1-c) <= 2", "1/2", "c < 1"),
        ("g(U)/(c-1) <= 2", "3/2", "c > 1"),
        ("g(U)/c <= 2", "1/2", "c > 0"),
    ],
)
def test_each_side_of_a_pole_is_searched(claim, best, domain):
    result = run(claim, 4, 2)
    assert result.best == Fraction(best) and f"among {domain}" in result.to_text().splitlines()[0]


@pytest.mark.parametrize(
    ("claim", "options", "best", "direction"),
    [
        ("E[g(H & T)] >= c*g(U & T)", {"sets": "T"}, "1/2", "largest"),
        ("sum(y in Omega, p(y)^2) >= c", {}, "1/3", "largest"),
        ("|{y in Omega : g(y) > c}| <= 2", {}, "1/3", "smallest"),
        ("forall y in Omega: c*g(y) <= 1", {}, "1", "largest"),
        ("slack >= 0", {"let": "slack = c - g(H)"}, "1", "smallest"),
        ("E[g(H)] >= g(U)/3", {"assume": "none", "given": "E[g(H)] >= c*g(U)"}, "1/3", "smallest"),
        ("0 < s < 1 and 0 < t < 1 -> s + t < c", {}, "2", "smallest"),
        (
            "E[sum(y in H, w(y)*g(y))] >= c*sum(y in U, w(y)*g(y))",
            {"functions": "w", "given": "forall y in Omega: w(y) >= 0"},
            "1/2",
            "largest",
        ),
    ],
)
def test_open_claims(claim, options, best, direction):
    report = run(claim, 5, 3, **options).to_json()
    assert (report["best"], report["direction"]) == (best, direction)


@pytest.mark.parametrize(
    ("claim", "options"),
    [
        ("(c - 1/2)^2*w(U) <= 1/100", {"functions": "w", "given": "0 <= w(U) <= 1"}),
        ("|{y in Omega : g(y) = c}| <= 2", {}),
        ("min(y in {z in Omega : g(z) > c}, g(y)) <= 1/2", {}),
    ],
)
def test_a_claim_that_is_not_monotone_has_no_best_value(claim, options):
    assert run(claim, 4, 2, timeout=5, **options).best is None


def test_the_climb_works_in_the_prompted_model():
    result = sharpen("err >= 2*err_iiv - c*maxV/minE - gap", valid=2, errors=7, certify=False)
    assert result.to_json().items() >= {"size": {"valid": 2, "errors": 7}, "best": "1"}.items()


def test_the_infinitesimal():
    assert 0 < ETA**2 < ETA / 10**100 < ETA < Fraction(1, 10**100) < 1 / ETA
    assert len({(1 - ETA**2) / (1 - ETA), 1 + ETA}) == 1


def test_the_command_says_what_lean_checked(innovation):
    sizes = ["--omega", "8", "--seen", "1", "--sparsity", "3"]
    outcome = innovation("sharpen", "E[g(H)] >= c*g(U)", *sizes, "--json")
    report = json.loads(outcome.stdout)
    assert (outcome.exit_code, report["best"], report["certified"]) == (0, "5/7", True)
    headers = [read_header(Path(report[key]).read_text("utf-8")) for key in ("proof", "certificate")]
    assert [header.verdict for header in headers] == ["proved", "refuted"] and "5/7" in headers[0].claim
    assert innovation("sharpen", "K > 0").exit_code == 2


def test_without_a_proof_a_best_value_needs_a_listing(monkeypatch):
    def unproved(theorem, *_, **__):
        return Attempt(Verdict.UNKNOWN, theorem, 0, failure=Failure("too hard"))

    monkeypatch.setattr(proving, "try_to_prove", unproved)
    result = sharpen(WORST, omega=6, seen=1, sparsity=3)
    assert (result.best, result.certified) == (Fraction(3, 5), False) and result.bounds[0].certificate
    assert "Lean has not checked it" in result.to_text()
    (bound,) = run(WORST, 1000, 3, timeout=6).bounds
    assert (bound.status, bound.best, bound.holds_at, bound.candidate) == (
        "unknown",
        None,
        None,
        Fraction(1, 333),
    )


def test_both_sides_of_a_best_value_can_be_cited():
    (bound,) = sharpen("Pr[g(H) < g(U)/2] <= c/2", omega=8, seen=1, sparsity=3).bounds
    proved, refuted = cite([bound.proof, bound.certificate]).citations
    assert bound.best == Fraction(6, 7) and r"\le \frac{3}{7}" in proved.statement
    assert refuted.kind == "Example"
