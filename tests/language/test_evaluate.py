import json
from dataclasses import replace
from fractions import Fraction as F
from pathlib import Path

import pytest

from pybridge.claims.assumptions import DEFAULT_ASSUMPTIONS
from pybridge.claims.evaluate import objection
from pybridge.claims.parser import parse
from pybridge.language.structure import WorldClass
from pybridge.models.claim import Reading
from pybridge.models.corpus import CORPUS
from pybridge.models.reading import read_claim
from pybridge.models.witness import tidy
from tests.generators.structures import block_of, having, part_of, witness_of
from tests.generators.witnesses import valuation

STORED = json.loads(Path(__file__).with_name("class_witness_format_1.json").read_text())
LARGE = CORPUS.from_stored(STORED)
FALSE = parse("0 > 1")


def to_json(witness):
    return CORPUS.to_json(witness, read_claim("delta > 1"))


def small(heavy_posterior):
    """The shape (2/3, 1/3, 0), after seeing statement 0."""
    classes = (
        WorldClass(share, (part_of(0, 1, p), part_of(1, 1, 1 - p), part_of(1, 1, F(0))))
        for share, p in ((heavy_posterior, F(2, 3)), (1 - heavy_posterior, F(1, 3)))
    )
    return tidy(
        witness_of(
            2, 1, (block_of(1, True, F(0)), block_of(2, False, F(1, 2))), tuple(classes), symmetric=True
        )
    )


def test_a_stored_witness_opens_whole():
    assert to_json(LARGE) == STORED


def test_quantities_of_a_class():
    assert valuation(LARGE).truth(
        parse("g(H) = 1/3 and p(U) = 1/2 and pPi(U) = 3/4 and TV = 1/4 and Mis = 1/2 and |U| = 999999")
    )
    assert valuation(LARGE).truth(parse("Pr[g(H) < E[g(H)]] = 3/|U| and E[g(H)] = 1 - 2/|U|"))


@pytest.mark.parametrize(
    ("claim", "why"),
    [
        ("g(H) = 1", None),
        ("g(H) >= 1/3", "the claim is true of it"),
        ("g(H) = 1/3 -> 1/(g(H) - 1) = 7", None),
        ("Pr[1/(g(H) - 1) = 7] = 1", "it is not defined there: Pr[g(H) - 1 != 0] = 1 fails"),
        ("1/(delta - 1/2) = 7", "it is not defined there: delta - 1/2 != 0 fails"),
        ("r = 0", "no value for r"),
    ],
)
def test_a_claim_must_hold_in_every_world_and_needs_its_denominators(claim, why):
    assert objection(LARGE, parse(claim), DEFAULT_ASSUMPTIONS) == why


def test_each_assumption_is_checked():
    lopsided = replace(LARGE, classes=(replace(LARGE.classes[0], weight=F(1)),))
    assert objection(having(LARGE, K=2), FALSE, {"sparse"}) == "sparse fails"
    assert objection(lopsided, FALSE, {"regular-facts"}) == "regular-facts fails"
    assert objection(LARGE, FALSE, {"regular-probabilities"}) == "regular-probabilities fails"
    assert objection(having(lopsided, r=F(333333)), FALSE, {"r-regular-facts"}) is None
    assert objection(having(lopsided, r=F(333332)), FALSE, {"r-regular-facts"})
    assert "every corpus" in objection(LARGE, FALSE, DEFAULT_ASSUMPTIONS, Reading.EVERY_CORPUS)


def test_one_world_cannot_have_two_partitions():
    first = replace(LARGE.classes[0], weight=F(1, 2))
    second = replace(first, parts=tuple(replace(part, cell=None) for part in first.parts))
    assert (
        objection(replace(LARGE, classes=(first, second)), FALSE, set())
        == "two classes have the same worlds, or one has posterior 0"
    )


def test_a_symmetric_posterior_follows_the_likelihood():
    assert objection(small(F(2, 3)), FALSE, DEFAULT_ASSUMPTIONS, Reading.EVERY_CORPUS) is None
    assert objection(having(small(F(4, 5)), n=2), FALSE, set()) is None
    for wrong in (small(F(1, 2)), small(F(1)), replace(LARGE, symmetric=True)):
        assert "symmetric" in objection(wrong, FALSE, set())


def test_the_listed_prior_is_the_posterior_over_the_likelihood():
    assert [world["prior"] for world in to_json(small(F(2, 3)))["worlds"]] == ["1/6"] * 6
    listed = to_json(having(replace(small(F(1, 2)), symmetric=False), n=2))
    assert listed["corpus"] == [0, 0]
    assert {world["p"][0]: world["prior"] for world in listed["worlds"]} == {"2/3": "1/10", "1/3": "2/5"}
