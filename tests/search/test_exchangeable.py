import pytest

from pybridge.claims.parser import parse
from pybridge.engines import direct
from pybridge.engines.fast.symmetry import holds_by_heads
from pybridge.engines.summaries import DEFAULT_ASSUMPTIONS
from pybridge.engines.summary_problem import Problem


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ("Pr[g(H) < g(U)/2] <= 2/|U|", True),
        ("Pr[g(H) < g(U)/2] < 2/|U|", False),
        ("Pr[g(H) < 0.501*g(U)] <= 2/|U|", False),
        ("Pr[g(H) < g(U)/2] != 1/5", False),
        ("g(U) > 0 -> E[g(H)^2] > g(U)^2*(1 - 2/|U|)", False),
        ("E[max(0, g(U)/2 - g(H))] <= 1/|U|", True),
        ("E[max(0, g(U)/2 - g(H))] < 1/|U|", False),
        # Its counterexamples give the tail two different masses.
        ("min(Pr[g(H) = 17/20], Pr[g(H) = 18/20], Pr[g(H) = 19/20], Pr[g(H) = 1/20]) = 0", False),
    ],
)
def test_the_relaxation_never_contradicts_the_listed_encoding(claim, holds):
    problem = Problem(parse(claim), DEFAULT_ASSUMPTIONS, omega=7, seen=1, sparsity=3)
    assert direct.decide(problem, 60, exchangeable=True).verdict == ("holds-in-scope" if holds else "refuted")
    assert holds_by_heads(problem, lambda: 60, most=4 if holds else 2) == holds
