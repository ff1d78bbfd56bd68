"""Where a claim is said to be monotone in c, random witnesses must bear that out."""

from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest

from pybridge.models.corpus.prior import count_seen
from pybridge.models.reading import read_claim
from pybridge.sharpen.monotone import monotone_parts
from tests.generators.structures import having
from tests.generators.witnesses import random_witness

TERMS = [
    *("c", "c*g(H)", "g(U)/(c - 1/2)", "1/(c + g(H))", "abs(c - p(U))", "E[min(c, g(H))]", "Pr[g(H) < c]"),
    *("|{y in U : g(y) > c}|", "sum(y in F, c*p(y) - g(y))", "max(y in H, g(y) - c)", "c*delta", "c^2"),
    *(r"g(U \ {y in Omega : p(y) >= c})", "min(y in {z in Omega : g(z) > c}, g(y))", "sum(y in U, g(y)/c)"),
    *("indicator(exists y in H: g(y) > c)", "indicator(forall y in {z in U : g(z) < c}: y in F)"),
]
VALUES = [Fraction(n, 8) for n in range(-12, 17)]


def test_what_refutes_a_safer_value_refutes_the_others():
    random, changes = Random(0), 0
    for term in TERMS * 3:
        text = f"{term} {random.choice(['<', '<=', '>', '>='])} {random.choice(['1/4', 'g(U)', 'p(U)'])}"
        claim, witness = read_claim(text, assume="none", allow_unknown=True), random_witness(random)

        def refuted(c, claim=claim, witness=witness):
            return not claim.model.objection(having(witness, c=c), claim)

        for part in monotone_parts(claim, (witness.omega, count_seen(witness), int(witness.numbers["K"]))):
            outcomes = [refuted(c) for c in VALUES[:: part.sign] if c in part.domain]
            assert outcomes == sorted(outcomes, reverse=True), (text, part)
            changes += any(a != b for a, b in pairwise(outcomes))
    assert changes >= 10


@pytest.mark.parametrize(
    "text",
    [
        "|{y in Omega : |{z in Omega : c*(g(z) - g(y)) > 1}| > 0}| = 0",
        "g({y in Omega : g({z in Omega : c*(g(z) - g(y)) > 1}) > 0}) = 0",
        "forall y in Omega: forall y in {z in Omega : c*(g(z) - g(y)) > 1}: g(y) < 0",
        "forall y in Omega: sum(y in {z in Omega : c*(g(z) - g(y)) > 1}, 1) = 0",
    ],
)
def test_an_inner_statement_is_not_taken_for_an_outer_one(text):
    """Each holds just for -1 <= c <= 1."""
    for part in monotone_parts(read_claim(text, allow_unknown=True), (3, 1, 2)):
        assert not (-2 in part.domain and 2 in part.domain)
