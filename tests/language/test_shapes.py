"""The special engines recognise their quantities and assumptions however these are written."""

from random import Random

import pytest

from pybridge.engines.summaries import CORPUS_SHAPES, PROMPTED_SHAPES
from pybridge.language.analysis import quantities
from pybridge.language.printing import to_text
from pybridge.models.corpus import CORPUS
from pybridge.models.glossary import look_up
from pybridge.models.reading import read_claim
from pybridge.search import search
from tests.generators.witnesses import random_witness, valuation

SPELLED = {
    "sum(y in H, g(y))": "g(H)",
    "g({z in Omega : p(z) = 0})": "g(H)",
    r"1 - g(supp(p))": "g(H)",
    "sum(y in U, g(y)*indicator(y not in F))": "g(H)",
    "p(F & U)": "p(U)",
    "sum(y in U, 1)": "|U|",
    "TV(pPi, g)": "TV",
    look_up("Mis").definition: "Mis",
}
COMBINED = ["g(O)", "g(F & U)", "g(union(O, H))", "pPi(O)", "p(O) + p(H)", "sum(y in H, K*g(y) + p(y))", "k"]


def summarised(claim, shapes=CORPUS_SHAPES, **options):
    return shapes.summarise(read_claim(claim, **{"assume": ()} | options))


@pytest.mark.parametrize("text", [*SPELLED, *COMBINED])
def test_a_quantity_is_recognised_and_keeps_its_value(text):
    found, random = summarised(f"{text} > 0").formula.left, Random(5)
    for values in (valuation(random_witness(random)) for _ in range(20)):
        assert all(values.value(found, i) == values.value(CORPUS.term(text), i) for i in values.worlds)
    if text in SPELLED:
        assert list(map(to_text, quantities(found))) == [SPELLED[text]]


@pytest.mark.parametrize(
    "text",
    ["|F|", "TV(g, p)", "pPi(H)", "max(y in U, g(y))", "sum(y in H, g(y) + 0/delta)", "g(supp(g) & H)"],
)
def test_anything_else_is_declined(text):
    assert summarised(f"{text} > 0") is None


@pytest.mark.parametrize(
    ("given", "names"),
    [
        ("K >= |supp(p)|", {"sparse"}),
        ("forall a, b in U: Pr[p(b) > 0] - Pr[a in F] = 0", {"regular-facts"}),
        ("|F| <= K and forall y, z in U: E[p(y)] = E[p(z)]", {"sparse", "regular-probabilities"}),
        ("forall y in U: u*Pr[y in F] <= r*E[|U & F|]", {"r-regular-facts"}),
        ("|F| < K", set()),
        ("forall y, z in Omega: Pr[y in F] = Pr[z in F]", set()),
        ("forall y, z in U: Pr[y in F] <= Pr[z in F] + eps", set()),
    ],
)
def test_an_assumption_is_recognised_only_if_it_is_the_same(given, names):
    found = summarised("g(H) > 0", given=given)
    assert (found.assumptions, found.exact) == (names, bool(names))


def test_the_prompted_quantities():
    for name in ("err", "err_iiv", "gap"):
        assert (
            to_text(summarised(f"{look_up(name).definition} > maxV", PROMPTED_SHAPES).formula)
            == f"{name} > maxV"
        )


def test_a_spelled_out_theorem_is_settled_at_a_million_statements():
    claim = "Pr[sum(y in H, g(y)) >= (1 - g(O))/{}] >= 1 - k/u"
    given = ["|F| <= K", "forall y, z in U: Pr[y in F] = Pr[z in F]"]
    options = {"assume": "none", "given": given, "omega": 10**6, "seen": 1, "sparsity": 3, "certify": False}
    assert search(claim.format("(k + 1)"), **options).verdict == "holds-in-scope"
    assert search(claim.format("k"), **options).verdict == "refuted"


def test_a_given_is_about_one_corpus_whatever_the_reading():
    claim, size = "Pr[g(H) >= g(U)/2] >= 1 - K/|U|", {"omega": 20, "seen": 1, "sparsity": 4, "certify": False}
    given = {"assume": "sparse", "given": look_up("regular-facts").definition, **size}
    assert search(claim, regular="every-corpus", **size).verdict == "holds-in-scope"
    assert search(claim, regular="every-corpus", **given).verdict == "refuted"
