"""What Lean's checker accepts and rejects, with no help from Python's evaluator."""

from dataclasses import replace
from fractions import Fraction as Q
from random import Random

import pytest

from pybridge.claims.assumptions import DEFAULT_ASSUMPTIONS
from pybridge.claims.parser import parse
from pybridge.language.structure import WorldClass
from pybridge.language.syntax import Not
from pybridge.lean.certificate import lean_objections
from pybridge.models.claim import Reading
from tests.generators.claims import random_problem
from tests.generators.counterexamples import example, listed, past_best_factor, symmetric
from tests.generators.structures import block_of, having, part_of, witness_of
from tests.generators.witnesses import denial_of_values, random_symmetric_witness, random_witness

ALL = SPARSE, FACTS, R_FACTS, PROBABILITIES = [
    "sparse",
    "regular-facts",
    "r-regular-facts",
    "regular-probabilities",
]
EVERY = Reading.EVERY_CORPUS
BLOCKS = block_of(1, True, Q(0)), block_of(1, False, Q(1)), block_of(2, False, Q(0))


def world(posterior, seen, block, cell=None):
    """The facts are the seen statement, with mass `seen`, and one statement of `block`."""
    return WorldClass(Q(posterior), (part_of(0, 1, Q(seen), cell), part_of(block, 1, 1 - Q(seen), cell)))


def witness(*classes, n=1):
    return witness_of(2, n, BLOCKS, classes, symmetric=True)


def case(witness, *assumptions, claim="1 < 0", reading=Reading.AT_CORPUS):
    """Nothing makes the default claim true, so only the witness and the assumptions are on trial."""
    return example(parse(claim), frozenset(assumptions), witness, reading)


EVEN = witness(world("1/3", "1/2", 1), world("2/3", "1/2", 2))
UNEVEN_FACTS = witness(world("1/2", "3/4", 1), world("1/2", "1/2", 2))
UNEVEN_MASSES = witness(world("1/3", "1/4", 1), world("2/3", "1/2", 2))
SKEWED = world("1/4", "3/4", 1), world("1/2", "3/4", 2), world("1/12", "1/4", 1), world("1/6", "1/4", 2)
SKEWED_TWICE = (
    world("3/10", "3/4", 1),
    world("3/5", "3/4", 2),
    world("1/30", "1/4", 1),
    world("1/15", "1/4", 2),
)
TWO_SEEN = witness_of(
    2,
    2,
    (block_of(2, True, Q(1, 2)), block_of(1, False, Q(0))),
    (WorldClass(Q(1), (part_of(0, 1, Q(1, 4)), part_of(0, 1, Q(3, 4)))),),
    symmetric=True,
)

ACCEPTED = {
    "every assumption": case(having(EVEN, r=Q(1)), *ALL),
    "every assumption at every corpus": case(having(EVEN, r=Q(1)), *ALL, reading=EVERY),
    "uneven facts within r": case(having(UNEVEN_FACTS, r=Q(3, 2)), R_FACTS, PROBABILITIES),
    "uneven masses with regular facts": case(UNEVEN_MASSES, FACTS),
    "sparsity needs no symmetry": case(UNEVEN_MASSES, SPARSE, reading=EVERY),
    "a world in two classes": case(witness(world("1/2", "1/2", 1, 0), world("1/2", "1/2", 1, 7))),
    "two masses": case(witness(*SKEWED), FACTS, reading=EVERY),
    "two masses and a repeat": case(witness(*SKEWED_TWICE, n=2), FACTS, reading=EVERY),
    "two masses in one seen block": case(TWO_SEEN, FACTS, reading=EVERY),
    "a huge corpus": case(having(EVEN, n=10**12), FACTS, reading=EVERY),
    "a claim that fails in one world": case(EVEN, claim="g(H) > 0"),
    "nested probability": case(EVEN, claim="Pr[g(H) > E[g(H)*Pr[g(H) = 0]]] != 2/3"),
    "signs and powers": case(having(EVEN, delta=Q(-2)), claim="1/-K + delta^3*(-1/2) - K^-2 != 13/4"),
    "a deep claim": case(EVEN, claim="E[" * 40 + "g(H)" + "]" * 40 + " > 2/3"),
    "a long claim": case(EVEN, claim=" + ".join(["g(H)^64"] * 60) + " > 0"),
    "a huge world": past_best_factor(10**12, 10**9, 10**12),
    "a huge symmetric world": symmetric(10**9, 1000, 2),
    "a symmetric world with a partition": symmetric(10**6, 5, 2, heavy=2),
    "listed worlds": listed(6),
}
REJECTED = {
    "Theorem 4.2": case(EVEN, *DEFAULT_ASSUMPTIONS, claim="Pr[g(H) >= g(U)/(K+1)] >= 1 - K/|U|"),
    "a claim that is just true": case(EVEN, claim="Pr[g(H) > 0] >= 2/3"),
    "a denominator that is 0": case(EVEN, claim="1/(K - 2) > 1"),
    "a denominator that is 0 in one world": case(EVEN, claim="E[1/g(H)] < 0"),
    "not sparse": case(having(EVEN, K=1), SPARSE),
    "irregular facts": case(UNEVEN_FACTS, FACTS),
    "uneven facts just beyond r": case(having(UNEVEN_FACTS, r=Q(1499, 1000)), R_FACTS),
    "irregular probabilities": case(UNEVEN_MASSES, PROBABILITIES),
    "r below 1": case(having(EVEN, r=Q(1, 2)), claim="r < 0"),
    "K = 0": case(having(EVEN, K=0)),
    "K = |Omega|": case(having(EVEN, K=4)),
    "too short a corpus": case(having(EVEN, n=0)),
    "a corpus of nothing": case(replace(EVEN, blocks=(block_of(1, False, Q(0)), *BLOCKS[1:]))),
    "g adds up to 2": case(replace(EVEN, blocks=(block_of(1, True, Q(1)), *BLOCKS[1:]))),
    "a posterior that is too small": case(witness(world("1/2", "1/2", 1))),
    "p adds up to 1/2": case(witness(WorldClass(Q(1), (part_of(0, 1, Q(1, 2)),)))),
    "a part larger than its block": case(witness(WorldClass(Q(1), (part_of(0, 2, Q(1, 2)),)))),
    "a seen statement that is no fact": case(witness(world(1, 0, 1))),
    "a world with two partitions": case(
        witness(world("1/2", "1/4", 1), world("1/2", "1/4", 1, 0)), claim="TV < 0"
    ),
    "regular at one corpus only": case(UNEVEN_MASSES, FACTS, reading=EVERY),
    "placements left out": case(
        witness(world("1/3", "3/4", 1), world("2/3", "3/4", 2)), FACTS, reading=EVERY
    ),
    "a placement listed twice": case(
        witness(*[world("1/6", "1/2", 1), world("1/3", "1/2", 2)] * 2), FACTS, reading=EVERY
    ),
    "the likelihood of another corpus": case(witness(*SKEWED, n=2), FACTS, reading=EVERY),
    "a repeat in a block of two masses": case(having(TWO_SEEN, n=3), FACTS, reading=EVERY),
}


@pytest.fixture(scope="module")
def said():
    cases = ACCEPTED | REJECTED
    return dict(zip(cases, lean_objections(list(cases.values()), timeout=600), strict=True))


@pytest.mark.parametrize("name", ACCEPTED)
def test_accepted(said, name):
    assert said[name] is None


@pytest.mark.parametrize("name", REJECTED)
def test_rejected_by_the_check_itself(said, name):
    assert "`decide` proved" in said[name]


def test_lean_and_python_agree_on_random_witnesses():
    random, cases = Random(1), []
    for _ in range(5):
        for each in random_witness(random), random_witness(random, 10**9), random_symmetric_witness(random):
            reading = EVERY if each.symmetric else Reading.AT_CORPUS
            claim = random.choice([lambda claim: claim, Not])(random_problem(random).claim)
            assumption = random.choice([*ALL, None])
            cases += [
                example(denial_of_values(each), frozenset({FACTS} if each.symmetric else ()), each, reading),
                example(claim, frozenset({assumption} - {None}), each, reading),
            ]
    refutes = [c.objection() is None for c in cases]
    assert [fault is None for fault in lean_objections(cases, timeout=600)] == refutes
    assert all(refutes[::2]) and set(refutes[1::2]) == {True, False}
