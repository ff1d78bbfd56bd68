"""Claims whose verdicts follow from proofs on paper, at sizes that the direct encoding cannot reach."""

import pytest

from pybridge.claims.evaluate import objection
from pybridge.claims.parser import parse
from pybridge.engines import fast
from pybridge.engines.fast.symmetry import holds_under_symmetry
from pybridge.engines.problem import Verdict
from pybridge.engines.summaries import Assumed
from pybridge.engines.summary_problem import Problem
from pybridge.models.corpus.orbits import tidy

HOLDS, REFUTED = Verdict.HOLDS, Verdict.REFUTED
REGULAR = "sparse,regular-facts"
BOTH = f"{REGULAR},regular-probabilities"
R_REGULAR = "sparse,r-regular-facts"
Q = "(K-|O|)/|U|"


def assumed(names):
    return frozenset(Assumed(name) for name in names.split(",") if name != "none")


def verdict(claim, assume=REGULAR, omega=10**6, seen=1, sparsity=4, seconds=120, fall_back=False):
    problem = Problem(parse(claim), assumed(assume), omega, seen, sparsity)
    answer = fast.decide(problem, seconds, fall_back=fall_back)
    if answer.verdict is REFUTED:
        assert objection(tidy(answer.witness), problem.claim, problem.assumptions) is None
    return answer.verdict


def additive(error, distance="Mis"):
    return f"0 < delta <= 1 -> Pr[g(H) >= p(U) - {distance} - {error}/(delta*|U|)] >= 1 - delta"


@pytest.mark.parametrize("sparsity", [5, 22, 1000])
@pytest.mark.parametrize(
    ("true", "false", "assume"),
    [
        (f"g(U) > 0 -> Pr[g(H) = 0] <= {Q}", f"g(U) > 0 -> Pr[g(H) = 0] < {Q}", REGULAR),
        (f"Pr[g(H) < g(U)/(K-|O|+1)] <= {Q}", f"g(U) > 0 -> Pr[g(H) <= g(U)/(K-|O|+1)] <= {Q}", REGULAR),
        (f"Pr[g(H) < g(U)/(K+1)] <= r*{Q}", f"Pr[g(H) < g(U)/(K+1)] <= (r+1)/2*{Q}", R_REGULAR),
        (f"E[g(H)] >= g(U)*(1 - {Q})", f"g(U) > 0 -> E[g(H)] > g(U)*(1 - {Q})", REGULAR),
        (f"E[g(H)^2] >= (g(U)*(1 - {Q}))^2", "E[g(H)^2] >= g(U)^2*(1 - 1/|U|)", REGULAR),
        ("p(U) > 0 -> pPi(U) > p(U)/(|O|+1)", "pPi(U) >= p(U)/(|O|+0.999)", "sparse"),
        ("g(U) >= p(U)/(|O|+1) - TV", "g(U) >= p(U)/(|O|+1) - 0.999*TV", "sparse"),
        ("g(U) >= (p(U) - Mis)/(|O|+1)", "g(U) >= (p(U) - TV)/(|O|+1)", "none"),
        (f"Pr[g(H) < (p(U) - Mis)/(K+1)] <= {Q}", f"Pr[g(H) < (p(U) - Mis)/(K+0.999)] <= {Q}", REGULAR),
        ("Mis = 0 -> g(H) < 1 - 1/(|U|+1)", "Mis = 0 -> g(H) < 1 - 1/(|U|+0.999)", "sparse"),
        (additive("K*(n+1)"), additive("K"), REGULAR),
        (additive("K"), additive("K", "TV"), BOTH),
        (additive("K"), additive("K/2"), "sparse,regular-probabilities"),
        ("E[max(0, p(U) - Mis - g(H))] <= K/|U|", "E[max(0, p(U) - Mis - g(H))] <= (K-1)/|U|", BOTH),
        (
            f"g(U) > 0 -> Pr[g(H) = 0] + Pr[g(H) <= g(U)/2] <= 2*{Q}",
            f"g(U) > 0 -> Pr[g(H) = 0] + Pr[g(H) <= g(U)/2] < 2*{Q}",
            REGULAR,
        ),
    ],
)
def test_a_bound_holds_and_the_same_a_little_stronger_fails(true, false, assume, sparsity):
    verdicts = [verdict(claim, assume, seen=2, sparsity=sparsity) for claim in (true, false)]
    assert verdicts == [HOLDS, REFUTED]


@pytest.mark.parametrize(
    "claim",
    [
        "not not (1 - Pr[not (g(H)*(K+1) >= g(U))] >= (|U| - K)/|U|)",
        "|U|*Pr[(K+1)*g(H) - g(U) < 0] - K <= 0",
        "Pr[g(H)/g(U) < 1/(K+1)] <= K/(|Omega| - |O|)",
        "Pr[min(g(H), 1) < g(U)/(K+1) and g(U) > 0] > K/|U| -> 0 = 1",
        "Pr[-g(H)/(-1 - g(U)) >= g(U)/((K+1)*(1 + g(U)))] >= 1 - K/|U|",
    ],
)
def test_the_wording_of_a_claim_does_not_matter(claim):
    assert verdict(claim) is HOLDS


@pytest.mark.parametrize(
    ("k", "markov", "best"), [(1, 7, "6"), (2, 50, "99/2"), (3, 2, "9/5"), (3, 3, "44/15"), (4, 2, "35/18")]
)
def test_the_exact_worst_case_below_the_markov_bound(k, markov, best):
    claims = (f"Pr[g(H) < g(U)*(1 - 1/{markov})] {relation} {best}*{Q}" for relation in ("<=", "<"))
    assert [verdict(claim, sparsity=k + 1) for claim in claims] == [HOLDS, REFUTED]


@pytest.mark.parametrize(("k", "markov"), [(3, 5), (3, 10), (4, 5), (20, 3)])
def test_a_bound_just_under_markovs_is_refuted(k, markov):
    assert verdict(f"Pr[g(H) < g(U)*(1 - 1/{markov})] <= ({markov} - 1/60)*{Q}", sparsity=k + 1) is REFUTED


def test_a_gap_too_narrow_for_any_hypergraph_is_closed():
    assert verdict(f"Pr[g(H) < g(U)*4/5] <= (5 - 1/10^4)*{Q}") is HOLDS


@pytest.mark.parametrize(("unseen", "k", "best"), [(4, 2, "3/5"), (7, 3, "5/7")])
def test_few_statements_leave_no_room_for_the_worst_case(unseen, k, best):
    claims = (f"Pr[g(H) < g(U)/2] {relation} {best}" for relation in ("<=", "<"))
    assert [verdict(claim, omega=unseen + 1, sparsity=k + 1) for claim in claims] == [HOLDS, REFUTED]


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("1/g(H) < 0", REFUTED),
        ("g(H)/g(H) = 1", HOLDS),
        ("1/(K - 4) = 7", HOLDS),
        ("delta/delta > 0", HOLDS),
        ("1/delta > 0", REFUTED),
        ("1/(E[g(H)] - 1) > 0", REFUTED),
        ("n^2 < 30 or n > 7", REFUTED),
        ("2*n != 5", HOLDS),
        ("delta^2 != 4", REFUTED),
    ],
)
def test_denominators_and_parameters(claim, expected):
    assert verdict(claim) is expected


def test_an_irrational_solution_refutes_nothing():
    assert verdict("delta^2 != 2", seconds=0.5) is Verdict.UNKNOWN


def test_the_direct_encoding_takes_what_no_reduction_can():
    claim = " + ".join(f"max(g(H), 1/{i})" for i in range(2, 14)) + " <= 12"
    assert verdict(claim, omega=2, sparsity=1) is Verdict.UNKNOWN
    assert verdict(claim, omega=2, sparsity=1, fall_back=True) is HOLDS


def test_with_no_time_the_answer_is_unknown():
    assert verdict("Pr[g(H) < g(U)/2] <= 3/|U|", seconds=0, fall_back=True) is Verdict.UNKNOWN


@pytest.mark.parametrize("sparsity", [3, 20, 1000])
@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        (f"Pr[g(H) < g(U)/2] <= {Q}", True),
        (f"Pr[g(H) < g(U)*0.501] <= {Q}", False),
        (f"Pr[g(H) < g(U)*2/3] <= 2*{Q}", True),
        (f"Pr[g(H) < (p(U) - Mis)/(|O|+2)] <= {Q}", True),
    ],
)
def test_symmetry_gives_better_factors(claim, holds, sparsity):
    problem = Problem(parse(claim), assumed(REGULAR), 10**6, 1, sparsity)
    assert holds_under_symmetry(problem, 60) is holds
    assert verdict(claim, sparsity=sparsity) is REFUTED


def test_symmetry_needs_room_for_disjoint_sets():
    claim, regular = parse(f"Pr[g(H) < g(U)/2] <= {Q}"), assumed(REGULAR)
    assert [holds_under_symmetry(Problem(claim, regular, omega, 1, 4), 60) for omega in (6, 7)] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("g(U) = 0 -> E[1/max(g(U), p(U))] <= 2", REFUTED),
        ("g(U) = 0 -> E[1/max(g(U), p(U))] > 1", HOLDS),
        ("delta^2 <= 0 -> E[1/max(delta, g(H))] <= 1", REFUTED),
        ("delta^2 <= 0 -> E[1/min(delta, -g(H))] >= -1", REFUTED),
        ("Pr[g(H) > 1/2] = 0 -> E[1/max(Pr[g(H) > 1/2], g(H))] <= 1", REFUTED),
        ("g(U) = 0 -> 1/E[1/max(g(U), p(U))] >= 1/2", REFUTED),
    ],
)
def test_a_denominator_may_vanish_in_a_case_that_never_occurs(claim, expected):
    assert verdict(claim, omega=4, sparsity=2, seconds=20, fall_back=True) is expected
