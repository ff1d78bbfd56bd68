"""Proofs about `ln`, `exp` and `sqrt`."""

import json

import pytest

from pybridge.engines.proof import Failure
from pybridge.models.reading import read_claim
from tests.prove.batch import assert_proved, outcome
from tests.prove.logarithms import FIRST, LAWS, NONE, needs_defined

PINSKER = "TV(p, g)^2 <= KL(p, g)/2"


def read(rows):
    return [
        read_claim(text, assume=assumed, given=["defined"] * needs_defined(text)) for assumed, text in rows
    ]


def test_only_pinskers_inequality_adds_an_assumption():
    proofs = assert_proved(read([*FIRST, (NONE, PINSKER)]))
    assert [x.conditions for x in proofs] == [("archimedean",) * ("pinsker" in x.uses) for x in proofs]
    assert proofs[-1].conditions and not proofs[0].conditions


def test_each_law():
    assert_proved(read(LAWS))


def test_a_given_a_reading_and_a_size_carry_over():
    claims = [
        read_claim("g(H) <= eps", assume=NONE, given=["KL(p, g) <= eps", "defined"]),
        read_claim("Pr[g(H) >= g(U)*exp(-K)] >= 1 - K/|U|", regular="every-corpus"),
        read_claim("ln(K) >= 1", assume=NONE),
    ]
    assert_proved(claims, [{}, {}, {"K": 3}])


def test_a_mean_that_may_be_unbounded_obeys_no_law():
    assert isinstance(outcome(read_claim("E[ln(g(F))] <= 0", assume=NONE), seconds=3), Failure)


def test_the_assumption_is_in_the_output_the_certificate_and_the_citation(innovation):
    proved = json.loads(innovation("prove", PINSKER, "--assume", "defined", "--json").stdout)
    assert (proved["verdict"], proved["assume"]) == ("proved", ["archimedean", "defined"])
    assert "an Archimedean field" in innovation("cite", proved["certificate"]).stdout
    assert "every Archimedean ordered field" in innovation("search", PINSKER, "--assume", "defined").stdout


@pytest.mark.parametrize("claim", ["KL(p, g) <= 2*TV(g, p)", "g(U) <= p(U)", "err <= 1/2"])
def test_a_claim_that_assumes_it_can_be_refuted(innovation, claim):
    found = json.loads(innovation("search", claim, "--assume", "archimedean", "--json").stdout)
    assert (found["verdict"], found["certified"]) == ("refuted", True)
