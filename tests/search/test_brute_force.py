"""Random claims, against a grid of tiny worlds."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from random import Random

import pytest

from pybridge.search import search
from tests.generators.claims import random_problem
from tests.generators.witnesses import ASSUMPTIONS
from tests.search.by_hand import Listed, assert_refutes

SIZES = [(2, 0, 1), (2, 1, 1), (3, 0, 2), (3, 1, 2), (3, 1, 2), (3, 2, 2)]
PARTITIONS = {
    2: [[[0], [1]], [[0, 1]]],
    3: [[[0], [1], [2]], [[0, 1], [2]], [[0, 2], [1]], [[0], [1, 2]], [[0, 1, 2]]],
}


@cache
def grid(omega, seen, sparsity):
    """Cases, each with the assumptions that it meets at its corpus, and whether its prior is symmetric."""
    random, cases = Random(0), []
    points = [[Fraction(x, 6) for x in p] for p in product(range(7), repeat=omega) if sum(p) == 6]
    while len(cases) < 300:
        chosen = random.sample(points, random.randint(1, 3))
        kind = random.choice(["plain", "even on U", "symmetric"])
        fixed = {"plain": omega, "even on U": seen, "symmetric": 0}[kind]
        worlds = sorted({(*p[:fixed], *rest) for p in chosen for rest in permutations(p[fixed:])})
        corpus = [*range(seen), *[0] * (seen and random.randint(0, 2))]
        listed = Listed(
            {
                "K": sparsity,
                "corpus": corpus,
                "g": random.choice(points),
                "params": {"delta": Fraction(random.randint(-2, 6), 4), "r": random.randint(1, 2)},
                "worlds": [
                    {"prior": Fraction(1, len(worlds)), "p": p, "partition": random.choice(PARTITIONS[omega])}
                    for p in worlds
                ],
            }
        )
        if listed.posterior(corpus):
            met = {assumption for assumption in ASSUMPTIONS if listed.meets(assumption, corpus)}
            cases.append((listed.valuation(), met, kind == "symmetric"))
    return cases


@pytest.mark.parametrize(("regular", "direct"), [("at-corpus", True), (None, False), ("every-corpus", False)])
def test_the_search_agrees_with_brute_force(regular, direct):
    random, verdicts = Random(f"{regular}"), Counter()
    for _ in range(80):
        problem = random_problem(random, lambda random, *_: random.choice(SIZES))
        claim, sizes = (
            problem.claim,
            {"omega": problem.omega, "seen": problem.seen, "sparsity": problem.sparsity},
        )
        result = search(
            claim,
            assume=problem.assumptions,
            regular=regular,
            direct=direct,
            timeout=1,
            certify=False,
            **sizes,
        )
        verdicts[result.verdict] += 1
        assert "exact evaluation" not in result.reason
        cases = [
            values
            for values, met, symmetric in grid(*sizes.values())
            if problem.assumptions <= met and (symmetric or regular != "every-corpus")
        ]
        if result.verdict == "refuted":
            assert_refutes(result)
        elif result.verdict != "unknown":
            assert not any(values.failing_worlds(claim) for values in cases), problem
        if result.verdict == "vacuous":
            assert not any(values.meets_premise(claim) for values in cases), problem
    assert verdicts["refuted"] >= 30 and verdicts["holds-in-scope"] >= 5 and verdicts["unknown"] <= 12
