"""The search for open claims: its verdicts, and where it must not say that a claim holds."""

import time
from collections import Counter

import pytest

from pybridge.engines.problem import Verdict
from pybridge.engines.refute import turns
from pybridge.models.reading import claim_from_json, read_claim
from pybridge.search import search
from tests.search.refute.reference import decide, decide_directly, rows

MILLION = 10**6
FEW_CLASSES = 8
PATIENT = 60


def each(group, true):
    return pytest.mark.parametrize("row", rows(group, true), ids=lambda row: row["claim"])


@pytest.fixture(autouse=True)
def afresh():
    turns._progress.cache_clear()


@each("core", False)
def test_the_sweep_refutes_a_false_claim(row):
    assert search(claim_from_json(row), certify=False, timeout=PATIENT).verdict == "refuted"


@each("core", False)
def test_a_false_claim_is_certified_at_a_million_with_few_classes(row):
    claim = claim_from_json(row)
    large = {"omega": MILLION} if claim.model.name == "corpus" else {"errors": MILLION}
    result = search(claim, timeout=PATIENT, **large)
    assert (result.verdict, result.certified) == ("refuted", True)
    assert len(result.witness.classes) <= FEW_CLASSES


@each("follow-up", False)
def test_a_false_claim_is_refuted_at_its_size(row):
    claim = claim_from_json(row)
    witness = decide(claim, tuple(row["size"]), PATIENT).witness
    assert witness and claim.model.objection(witness, claim) is None


@each("logarithms", False)
def test_a_false_claim_with_logarithms_is_refuted_at_its_size(row):
    assert decide(claim_from_json(row), tuple(row["size"]), PATIENT).verdict is Verdict.REFUTED


def test_no_true_claim_is_refuted_and_small_sizes_are_settled():
    tally = Counter()
    for row in (*rows("core", True), *rows("follow-up", True)):
        claim = claim_from_json(row)
        sizes = [(3, 1, 2), (MILLION, 1, 4)] if claim.model.name == "corpus" else [(1, 3)]
        for size in sizes:
            tally[size, decide(claim, size, 1 if size == (3, 1, 2) else 0.1).verdict] += 1
    assert not any(verdict is Verdict.REFUTED for _, verdict in tally)
    assert tally[(3, 1, 2), Verdict.HOLDS] >= 18


@pytest.mark.parametrize(
    ("text", "size", "reason"),
    [
        ("g(H) <= TV(g, p)", (MILLION, 1, 3), "too many worlds"),
        ("phat(E_c) <= 1", (1, 2), "every size of Omega"),
        ("ln(1 + g(H)) <= g(H)", (2, 0, 1), "not complete for ln"),
    ],
)
@pytest.mark.parametrize("engine", [decide, decide_directly])
def test_a_true_claim_is_unknown_where_some_prior_is_not_covered(engine, text, size, reason):
    answer = engine(read_claim(text), size, 1)
    assert answer.verdict is Verdict.UNKNOWN and reason in answer.reason


def test_a_size_that_breaks_a_premise_holds_however_large():
    claim = read_claim("K > 3 and |U| > 5 -> max(y in H, g(y)) > 0")
    verdicts = [decide(claim, (MILLION, 1, sparsity), PATIENT).verdict for sparsity in (3, 4)]
    assert verdicts == [Verdict.HOLDS, Verdict.REFUTED]


def test_what_holds_at_one_sparsity_carries_over_only_if_nothing_reads_it():
    text = "sum(y in Omega, p(y)^2) >= 1/2"
    verdicts = [decide(read_claim(text, assume="sparse"), (4, 0, k), PATIENT).verdict for k in (2, 3)]
    assert verdicts == [Verdict.HOLDS, Verdict.REFUTED]
    witnesses = [decide(read_claim(text, assume="none"), (4, 0, k), PATIENT).witness for k in (2, 3)]
    assert [witness.numbers["K"] for witness in witnesses] == [2, 3]


@pytest.mark.parametrize("options", [{"assume": "sparse,symmetric"}, {"regular": "every-corpus"}])
def test_an_assumption_about_the_whole_prior_gets_a_symmetric_witness(options):
    false = read_claim("E[max(y in F & U, g(y))] <= g(U)/|U|", **options)
    assert decide(false, (MILLION, 2, 5), PATIENT).witness.symmetric
    # Only a prior that is not symmetric refutes this.
    text = "forall y, z in U: y != z -> Pr[y in F and z in F] <= (K/|U|)^2"
    assert decide(read_claim(text), (4, 0, 2), PATIENT).verdict is Verdict.REFUTED
    assert decide(read_claim(text, **options), (4, 0, 2), 0.5).verdict is not Verdict.REFUTED


def test_one_prompt_gets_a_witness_with_one():
    claim = read_claim("max(y in E_c, phat(y)) <= err/2", assume="valid-data,one-prompt")
    assert len(decide(claim, (2, 1000), PATIENT).witness.classes) == 1


def test_the_direct_encoding_searches_the_prompted_model():
    assert search("Pr[phat(E_c) >= err/2] >= 1/2", direct=True, certify=False).verdict == "refuted"


def test_a_listing_that_is_slow_to_write_stops_in_time():
    claim = read_claim("forall x, y, z in Omega: g(x)*g(y) <= 1 + p(z)", assume="none")
    start = time.process_time()
    assert decide_directly(claim, (190, 0, 1), 0.2).verdict is Verdict.UNKNOWN
    assert time.process_time() - start < 5


def test_a_conditional_probability_does_not_disturb_the_choice_of_sizes():
    claim = "forall y, z in U: y != z -> Pr[z in F | y in F] <= K/|U|"
    assert search(claim, certify=False, timeout=PATIENT).verdict == "refuted"
