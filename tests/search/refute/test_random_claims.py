"""Random open claims, against their meaning on listed worlds and against the direct encoding.

Set INNOVATION_SEEDS to a range such as 100:2000 for a longer run.
"""

import os
from collections import Counter
from contextlib import suppress
from functools import reduce
from operator import and_, eq, not_
from random import Random

import pytest

from pybridge.engines.problem import Verdict
from pybridge.engines.refute.listing import Listing
from pybridge.language.evaluation import Valuation
from tests.generators.open_claims import (
    CORPUS,
    PROMPTED,
    SUPPORTS,
    Sample,
    Writer,
    apply,
    listed,
    number,
    random_sample,
    random_structure,
)
from tests.search.refute.reference import decide, decide_directly

SEEDS = range(*map(int, os.environ.get("INNOVATION_SEEDS", "0:60").split(":")))
SIZES = [(2, 0, 1), (2, 1, 1), (3, 0, 1), (3, 0, 2), (3, 1, 2), (3, 3, 2), (4, 1, 2), (4, 2, 3)]
SECONDS = 0.3
LISTABLE = 6


def check_witness(sample, claim, answer):
    if answer.witness is not None:
        structure = answer.witness
        if sum(block.size for block in structure.blocks) <= LISTABLE:
            assert sample.is_refuted_by(listed(structure, sample.words)), claim.to_json()


def test_exact_evaluation_agrees_with_the_listed_worlds():
    compared = 0
    for seed in SEEDS:
        random = Random(seed)
        for _ in range(5):
            sample = random_sample(random, CORPUS)
            claim, structure = sample.claim(), random_structure(random, (5, random.randint(0, 2), 4))
            refutes = claim.objection(Valuation(structure)) is None
            truths = sample.truths(listed(structure, CORPUS))
            # Where a world gives no value an obligation may fail, and then it is no counterexample.
            assert refutes == (False in truths) or (None in truths and not refutes), (seed, claim.to_json())
            term = Writer(random, CORPUS).average(3, ())
            with suppress(ZeroDivisionError):
                value = term.meaning(listed(structure, CORPUS))
                read = Sample(CORPUS, apply("{} = {}", eq, term, number(value))).claim()
                assert Valuation(structure).truth(read.formula), (seed, term.text)
                compared += 1
    assert compared > 3 * len(SEEDS)


@pytest.mark.parametrize("words", [CORPUS, SUPPORTS], ids=["masses", "supports"])
def test_verdicts_agree_with_brute_force_and_with_the_direct_encoding(words):
    tally = Counter()
    for seed in SEEDS:
        random = Random(seed)
        sample, size = random_sample(random, words), random.choice(SIZES)
        claim = sample.claim()
        answers = [engine(claim, size, SECONDS) for engine in (decide, decide_directly)]
        verdicts = {answer.verdict for answer in answers}
        assert not verdicts >= {Verdict.HOLDS, Verdict.REFUTED}, (seed, size, claim.to_json())
        for answer in answers:
            check_witness(sample, claim, answer)
        if Verdict.HOLDS in verdicts:
            scenes = (listed(random_structure(random, size), words) for _ in range(40))
            assert not any(map(sample.is_refuted_by, scenes)), (seed, size, claim.to_json())
        tally[answers[0].verdict] += 1
    print(tally)
    assert min(tally[Verdict.HOLDS], tally[Verdict.REFUTED]) > len(SEEDS) / 5


def test_prompted_witnesses_are_counterexamples():
    tally = Counter()
    for seed in SEEDS[: len(SEEDS) // 2]:
        random = Random(seed)
        sample = random_sample(random, PROMPTED)
        answer = decide(claim := sample.claim(), (random.randint(1, 2), random.randint(1, 2)), SECONDS / 2)
        check_witness(sample, claim, answer)
        tally[answer.verdict] += 1
    assert tally[Verdict.REFUTED] > len(SEEDS) / 6


def planted(seed):
    """A claim that some averages do not have the values that they have under one prior, and its size."""
    random = Random(seed)
    words, size = random.choice([CORPUS, SUPPORTS]), random.choice(SIZES[:5])
    scene = listed(random_structure(random, size, worlds=5, alone=True), words)
    equations = []
    while len(equations) < 3:
        term = Writer(random, words).average(2, ())
        with suppress(ZeroDivisionError):
            equations.append(apply("{} = {}", eq, term, number(term.meaning(scene))))
    sample = Sample(
        words, apply("not ({})", not_, reduce(lambda a, b: apply("{} and {}", and_, a, b), equations))
    )
    assert sample.is_refuted_by(scene)
    return sample.claim(), size


def test_no_listing_misses_a_planted_counterexample():
    verdicts = {seed: decide_directly(*planted(seed), SECONDS).verdict for seed in SEEDS}
    print(Counter(verdicts.values()))
    assert [seed for seed in SEEDS if verdicts[seed] is Verdict.HOLDS] == []
    assert Counter(verdicts.values())[Verdict.REFUTED] > len(SEEDS) / 3


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("not (Pr[p(U) = 1/2] = 1/3 and Pr[p(U) = 1/3] = 1/3 and Pr[p(U) = 1/4] = 1/4)", (3, 2, 2)),
        ("Pr[p(U) = 1/2] = 1/3 and Pr[p(U) = 1/3] = 1/3 -> p(U) != 1/4", (3, 2, 2)),
        ("not (Pr[exists y in O: p(y) > 1/2] < 1 and forall y in O: Pr[p(y) > 1/2] > 0)", (3, 3, 1)),
    ],
)
def test_the_listing_has_enough_worlds_where_two_would_miss_the_counterexample(text, size, monkeypatch):
    claim = Sample(CORPUS, number(0)._replace(text=text), given=(number(0)._replace(text="|F| = 3"),)).claim()
    assert decide_directly(claim, size, 30).verdict is Verdict.REFUTED
    shape = Listing.shape
    monkeypatch.setattr(Listing, "shape", lambda x: shape(Listing(x.sizes, 2, x.supports, x.counts)))
    assert decide_directly(claim, size, 30).verdict is Verdict.HOLDS
