import json
from fractions import Fraction

import pytest
from click.testing import CliRunner

from pybridge.claims.evaluate import objection
from pybridge.cli import main
from pybridge.errors import BadInput
from pybridge.search import search
from pybridge.sharpen import sharpen
from pybridge.sharpen.germ import ETA
from pybridge.sharpen.guess import guess
from pybridge.sharpen.limit import at
from pybridge.sharpen.report import render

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
    assert (
        objection(
            bound.witness,
            at(task.claim.formula, bound.refuted_at),
            [each.name for each in task.claim.assumptions],
        )
        is None
    )
    assert abs(bound.refuted_at - result.best) <= Fraction(holds, 100)
    at_best = search(
        at(task.claim.formula, result.best), omega=omega, seen=1, sparsity=sparsity, certify=False
    )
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
    ],
)
def test_no_best_value_is_made_up(claim, status):
    result = run(claim, 4, 2, timeout=2)
    assert (result.best, result.bounds[0].status) == (None, status) and result.exit_code
    assert "best c" not in render(result)


def test_a_range_gives_a_table_a_guess_and_a_plot(tmp_path):
    plot = tmp_path / "best.svg"
    result = run(WORST, "4..11", 3, plot=plot)
    assert result.guess == "3/|U| for |Omega| >= 6" and "not proved" in render(result)
    assert "<svg" in plot.read_text()
    with pytest.raises(BadInput, match="already exists"):
        run(WORST, 5, 3, plot=plot)


def test_a_guess_needs_more_values_than_it_has_coefficients():
    assert guess({(4, 1, 2): Fraction(1, 2), (5, 1, 2): Fraction(1, 7)}) is None
    assert guess({(u + 1, 1, k): Fraction(k - 1, u) for u in (7, 8, 9) for k in (2, 3, 4)}) == "(K - 1)/|U|"


def test_the_infinitesimal():
    assert 0 < ETA**2 < ETA / 10**100 < ETA < Fraction(1, 10**100) < 1 / ETA
    assert len({(1 - ETA**2) / (1 - ETA), 1 + ETA}) == 1


def test_the_command_certifies_its_witness():
    arguments = ["sharpen", WORST, "--omega", "8", "--seen", "1", "--sparsity", "3", "--json"]
    outcome = CliRunner().invoke(main, arguments)
    report = json.loads(outcome.stdout)
    assert (outcome.exit_code, report["best"], report["holds_at_best"], report["certified"]) == (
        0,
        "3/7",
        True,
        True,
    )
    assert CliRunner().invoke(main, ["sharpen", "K > 0"]).exit_code == 2
