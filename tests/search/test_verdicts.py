"""A verdict says no more than was checked."""

from fractions import Fraction

import pytest

from pybridge.errors import BadInput
from pybridge.language.evaluation import Valuation
from pybridge.models.corpus import CORPUS
from pybridge.prove import prove
from pybridge.search import search
from pybridge.sharpen import sharpen

LARGE = {"omega": 1000, "seen": 1, "sparsity": 3, "certify": False}


@pytest.mark.parametrize(
    "claim",
    [
        "Pr[p(U) = 0] = 1/3 -> E[1/(p(U) + max(delta, 0))] < 1",
        "Pr[p(U) = 0] = 1/3 and g(U) = 0 -> E[1/max(1/10, g(U), p(U))] < 1",
        "Pr[g(H) = 0] = 1/1000 -> E[1/(g(H) + max(delta, 0))] < 1",
    ],
)
def test_a_case_that_cannot_occur_may_divide_by_zero(claim):
    assert search(claim, **LARGE, regular="at-corpus").verdict == "refuted"


def test_sharpen_sees_past_a_case_that_cannot_occur():
    claim = "E[1/(p(U) + max(delta, 0))] > 0 and Pr[p(U) = 0] <= 1/3 -> Pr[p(U) = 0] <= c"
    assert sharpen(claim, **LARGE, given="defined").best == Fraction(1, 3)


@pytest.mark.parametrize(
    ("claim", "options", "size"),
    [
        ("K = 9 -> g(H) >= g(U)/2", {}, {"sparsity": 9}),
        ("K = 50 -> g(H) >= g(U)/2", {}, {"sparsity": 50}),
        ("K = 50 -> g(H) >= g(U)/2", {"omega": 777, "seen": 7}, {"sparsity": 50}),
        ("K > 1000 -> g(H) >= g(U)/2", {}, {"sparsity": 1001}),
        ("K != 9 or g(H) >= g(U)/2", {}, {"sparsity": 9}),
        ("Pr[K = 3^3 and g(U) > 0] = 0", {}, {"sparsity": 27}),
        ("g(H)/max(K - 1000, 0) > 1", {}, {"sparsity": 1001}),
        ("pPi(U) < p(U)/2000 -> g(H) > 0", {}, {"seen": 2000}),
        ("pPi(U) >= p(U)/40/50", {}, {"seen": 2000}),
        ("|U| = 77 -> g(H) > 0", {"seen": 5}, {"omega": 82}),
        (
            "K - |O| = 17 and |O| = 40 and |U| = 61 -> g(H) > 0",
            {},
            {"omega": 101, "seen": 40, "sparsity": 57},
        ),
        ("K*|O| = 391 and |O| > 1 -> g(H) > 0", {}, {"seen": 17, "sparsity": 23}),
        ("K^2 = 3*|Omega| and |O| = 4*4 -> g(H) > 0", {}, {"omega": 108, "seen": 16, "sparsity": 18}),
        ("n = |O| and n = 300 -> g(H) > 0", {}, {"seen": 300}),
        ("delta = 1/50 and K*delta = 7 -> g(H) > 0", {}, {"sparsity": 350}),
        ("K/|U| = 0.37 -> g(H) > 0", {}, {"omega": 100, "sparsity": 37}),
        ("1 - K/|Omega| = 0.63 and |O| = 5 -> g(H) > 0", {}, {"omega": 100, "seen": 5, "sparsity": 37}),
        ("K = s and s = 3*t and t = 4 -> g(H) > 0", {}, {"sparsity": 12}),
        ("K = t*t -> g(H) > 0", {"given": "t = 4"}, {"sparsity": 16}),
        ("E[|F|] = 3*|O| + 4 and |O| = 4 -> g(H) > 0", {}, {"seen": 4, "sparsity": 16}),
        ("not (K = 4*t and t = 3 and g(H) = 0)", {}, {"sparsity": 12}),
        ("n = 4*K and K = 4*4 and |O| > n/5 -> g(H) >= g(U)/2", {}, {"seen": 13, "sparsity": 16}),
        ("|Omega \\ O| = K^2 and K = 4 -> g(H) > 0", {}, {"omega": 16, "sparsity": 4}),
        ("t != 1 and K = 3*|O| and |O| = 4 -> g(H) > 0 and K/(1 - t) > 0", {}, {"seen": 4, "sparsity": 12}),
        ("maxV != 9 or err > 0", {}, {"valid": 9}),
        ("minE - maxV = 37 and maxV = 5*5 -> err > 0", {}, {"valid": 25, "errors": 62}),
        ("minE = 20 and 30 + 40 + 50 + 60 > 0 -> err > 0", {}, {"errors": 20}),
    ],
)
def test_the_sweep_goes_where_the_claim_points(claim, options, size):
    reading = {} if "err" in claim else {"regular": "at-corpus"}
    report = search(claim, **options, **reading, certify=False, timeout=120).to_json()
    assert report["verdict"] == "refuted" and report["size"].items() >= size.items()


def test_sharpen_goes_there_too():
    result = sharpen("K = 9 and |O| = 8 and |U| = 10 -> Pr[g(H) < g(U)/2] <= c", certify=False)
    assert {bound.best for bound in result.bounds} == {None, Fraction(1, 10)}


@pytest.mark.parametrize("claim", ["g(H)/max(K - 1000, 0) > 1", "pPi(U) < p(U)/2000 -> g(H) > 0"])
def test_prove_refutes_what_is_vacuous_only_at_small_sizes(claim):
    result = prove(claim, timeout=120)
    assert (result.verdict, result.certified) == ("refuted", True)


def test_prove_does_not_take_the_searchs_word_for_vacuous():
    result = prove("g(H)/max(K - 10^12, 0) > 1", timeout=60)
    assert (result.verdict, result.search.verdict) == ("unknown", "vacuous")


@pytest.mark.parametrize("claim", ["1/(K - K) > 5", "g(H) > g(U) -> 1/(delta - 1) > 7"])
def test_prove_says_vacuous_once_lean_has_the_contradiction(claim):
    assert prove(claim).verdict == "vacuous"


def test_an_abbreviation_that_is_not_used_must_still_make_sense():
    with pytest.raises(BadInput, match="in the definition of S"):
        search("g(H) > 0", let="S = F &", certify=False)
    assert search("g(H) > 0", let="S = V_c", certify=False).verdict == "refuted"


@pytest.mark.parametrize("size", [(2, 0, 1), (2, 2, 1), (5, 1, 4), (5, 2, 2), (5, 4, 2), (10**6, 3, 50)])
def test_the_plain_case_meets_the_assumptions_of_regularity(size):
    regular = [CORPUS.assumption(x.name) for x in CORPUS.assumptions if x.everywhere]
    assert regular
    for each in regular:
        assert Valuation(CORPUS.plain_case(size)).truth(each.formula), each.name


@pytest.mark.parametrize(
    ("premise", "sparsity"), [("K = 3*r and 4 < r < 4.5", 13), ("K = 4*r and 3.6 < r < 3.9", 15)]
)
def test_the_sweep_reaches_a_size_that_is_a_multiple_of_a_bounded_parameter(premise, sparsity):
    result = search(f"{premise} -> g(H) <= 1/2", certify=False, regular="at-corpus")
    assert (result.verdict, result.witness.numbers["K"]) == ("refuted", sparsity)


FEW_FACTS = {"omega": 1000, "seen": 1, "sparsity": 4}
ALL_REGULAR = "sparse,r-regular-facts,regular-probabilities"
ONE_ANSWER = {"assume": "plausible", "valid": 1, "errors": 2}


@pytest.mark.parametrize(
    ("claim", "options"),
    [
        ("g(U) > 0 -> Pr[g(H) = 0] + Pr[g(H) <= g(U)/2] <= 2*(K-|O|)/|U|", {}),
        ("Pr[g(H) <= 3/5*g(U)] + Pr[g(H) < g(U)/3] <= 1", FEW_FACTS),
        ("Pr[g(H) <= -Mis] <= K/|U|", {"assume": ALL_REGULAR, "omega": 12, "seen": 0, "sparsity": 4}),
        ("Pr[g(H) < g(U)*4/5] < 5*(K-|O|)/|U|", FEW_FACTS),
        ("Pr[g(H)/2 <= g(H)/5] != 1/|U|", {"assume": ALL_REGULAR, **FEW_FACTS, "sparsity": 1}),
        ("err*err_iiv < 1", {"assume": "none"}),
        ("err + 1/4 >= err_iiv", ONE_ANSWER),
        ("2*err + gap >= err_iiv", ONE_ANSWER),
    ],
)
def test_a_true_claim_that_no_listing_reaches_is_proved(claim, options):
    result = search(claim, **options, timeout=60)
    assert (result.verdict, result.certified) == ("holds-in-scope", True)


def test_a_best_bound_on_two_chances_is_certified():
    result = sharpen("g(U) > 0 -> Pr[g(H) = 0] + Pr[g(H) < g(U)/2] <= c", omega=12, seen=1, sparsity=3)
    assert (result.best, result.certified) == (Fraction(4, 11), True)
