"""Claims true only for few unseen facts or at one size, and those under the paper's reading."""

import time
from fractions import Fraction
from math import ceil

import pytest

from pybridge.engines.prove.ranked.programs import Program
from pybridge.engines.prove.ranked.tree import NoTree, find_tree
from pybridge.lean.check import check_source
from pybridge.lean.header import read_header
from pybridge.models.reading import read_claim
from pybridge.prove import prove
from pybridge.search import search
from tests.prove.batch import assert_proved
from tests.search.reference import HOLDS, LARGE, R_REGULAR, REGULAR, SMALL, Case

HALF = "|U| >= 2*K -> Pr[g(H) >= g(U)/2] >= 1 - K/|U|"
AT_THEIR_SIZES = [
    Case("Pr[g(H) < g(U)/2] <= 3/5", REGULAR, 5, 1, 3, HOLDS),
    Case("Pr[g(H) < g(U)/2] <= 5/7", REGULAR, 8, 1, 4, HOLDS),
    Case("Pr[g(H) < 0.7*g(U)] <= 1/4", REGULAR, 12, 0, 1, HOLDS),
    Case("Pr[g(H) >= 3/5*g(U)] > 0.55", REGULAR, 10, 1, 3, HOLDS),
    Case("g(U) > 0 -> Pr[g(H) > g(U)/3] >= 1 - 9/(2*|U|)", REGULAR, 30, 2, 5, HOLDS),
    Case("r = 3/2 -> Pr[g(H) < g(U)/2] <= 9/22", R_REGULAR, 12, 1, 3, HOLDS),
    Case("r = 11/10 -> Pr[g(H) < g(U)/2] <= 3/4", R_REGULAR, 5, 1, 3, HOLDS),
    Case("p(U) <= 1/2 -> pPi(U) >= p(U)/2", "sparse", 8, 2, 4, HOLDS),
    Case("Mis = 0 -> g(H) <= 5/6", "sparse", 6, 1, 3, HOLDS),
    Case("Mis < 1/6 -> g(H) < 16/19", "sparse", 6, 1, 5, HOLDS),
    Case("p(U) - 3*TV <= 3*g(U) and (TV = 0 -> g(H) <= 4/5)", "sparse", 6, 2, 4, HOLDS),
    Case("Pr[g(H)/g(U) < 3/4] <= 3/5", REGULAR, 6, 1, 2, HOLDS),
    Case("E[max(0, 3/4*g(U) - g(H))] <= 3/40", REGULAR, 21, 1, 3, HOLDS),
    Case("E[max(p(U) - Mis - g(H), 0)] <= 1/5", REGULAR, 21, 1, 3, HOLDS),
]


def sizes_of(case):
    return {"|Omega|": case.omega, "|O|": case.seen, "K": case.sparsity}


def test_every_true_reference_claim_is_proved_at_its_size():
    cases = [case for case in (*SMALL, *LARGE, *AT_THEIR_SIZES) if case.verdict == HOLDS]
    assert_proved([read_claim(case.claim, assume=case.assume) for case in cases], map(sizes_of, cases))


def test_a_worst_case_is_proved_for_every_size_that_the_premise_allows():
    claims = [
        "K = 3 and |O| = 1 and |Omega| >= 6 -> Pr[g(H) < g(U)/2] <= 3/|U|",
        "K <= 3 -> Pr[g(H) < g(U)/2] <= 9/5*(K - |O|)/|U|",
        "K = 3 and |O| = 1 and |U| >= 4 -> Pr[g(H) < g(U)/2] <= 3/5",
    ]
    first, *_ = assert_proved(map(read_claim, claims))
    assert first.uses == ("worst-case",)


@pytest.mark.parametrize(
    ("k", "share", "unseen", "worst"),
    [(3, "1/2", None, "9/5"), (2, "1/2", 4, "3/5"), (3, "2/3", 5, "3/5"), (3, "1/2", 7, "5/7")],
)
def test_a_tree_gives_the_exact_worst_case_and_no_less(k, share, unseen, worst):
    share, worst, deadline = Fraction(share), Fraction(worst), time.monotonic() + 120
    question = Program(k, share, unseen or ceil(k / share) - 1, unseen and Fraction(1))
    assert find_tree(question, Fraction(100), deadline)[1] == worst
    with pytest.raises(NoTree):
        find_tree(question, worst, deadline)


def test_lean_refuses_a_tree_for_a_smaller_bound_or_another_question():
    tree, _ = find_tree(Program(3, Fraction(1, 2), 5), Fraction(2), time.monotonic() + 120)
    questions = ["⟨3, 1, 2, none⟩ (Tariff.covers 9 5)", "⟨3, 1, 2, none⟩ (Tariff.covers 7 4)"]
    questions += ["⟨4, 1, 2, none⟩ (Tariff.covers 9 5)", "⟨3, 2, 5, none⟩ (Tariff.covers 9 5)"]
    lines = [
        "import Innovation.Prover",
        "open Innovation.Prover.Ranked",
        f"def tree : Tree := {' '.join(tree)}",
        *(
            f"example : tree.check {x} [] [] = {str(not i).lower()} := by decide +kernel"
            for i, x in enumerate(questions)
        ),
    ]
    checked = check_source("\n".join(lines))
    assert checked.ok, checked.report


def test_finite_support_is_added_only_where_symmetry_is_needed():
    everywhere = {"regular": "every-corpus"}
    additive = "0 < delta -> Pr[g(H) >= p(U) - Mis - K/(delta*|U|)] >= 1 - delta"
    conditions = {
        read_claim("Pr[g(H) >= g(U)/(K+1)] >= 1 - r*K/|U|", assume=R_REGULAR, **everywhere): (),
        read_claim("E[g(H)] >= g(U)*(1 - K/|U|)", given="K >= 2", **everywhere): (),
        read_claim("forall y, z in U: E[p(y)] = E[p(z)]", assume="symmetric"): (),
        read_claim(HALF, assume="sparse,symmetric"): (),
        read_claim(HALF, assume=f"{REGULAR},finite-support", **everywhere): (),
        read_claim("|U| >= 4*K -> Pr[g(H) < 3/4*g(U)] <= 3*K/|U|", assume="sparse,symmetric"): (),
        read_claim(additive, assume="sparse,regular-probabilities", **everywhere): (),
    }
    proofs = assert_proved(conditions)
    assert [proof.conditions for proof in proofs] == list(conditions.values())
    assert proofs[3].unused == proofs[4].unused == ()

    result = prove(HALF, **everywhere)
    assert result.verdict == "proved" and "finite support" in result.to_text()
    source = result.certificate.read_text("utf-8")
    assert "D.FiniteSupport →" in source and "RegularFacts D →" in source
    assert read_header(source).read_claim() == result.theorem.claim
    assert result.to_json()["assume"] == ["sparse", "regular-facts", "finite-support"]


def test_a_claim_refuted_at_one_corpus_is_proved_under_the_papers_reading():
    report = prove(HALF, timeout=120).to_json()
    assert (report["verdict"], report["certified"], report["every_corpus"]) == ("refuted", True, "proved")
    assert report["every_corpus_certificate"] != report["certificate"]
    assert report["every_corpus_search"]["conditions"] == ["finite-support"]


def test_search_says_for_which_sizes_lean_has_confirmed_it():
    case = AT_THEIR_SIZES[0]
    result = search(case.claim, **case.options)
    assert (result.verdict, result.to_json()["proved_for"]) == (HOLDS, "these sizes")
    assert read_header(result.certificate.read_text("utf-8")).sizes == sizes_of(case)
    unchecked = search(case.claim, certify=False, **case.options)
    assert not unchecked.certified and "Lean was not asked to check it" in unchecked.to_text()


def test_a_counterexample_may_assume_finite_support():
    result = search("g(H) > 0", assume="finite-support")
    assert result.verdict == "refuted" and "D.FiniteSupport" in result.certificate.read_text("utf-8")
