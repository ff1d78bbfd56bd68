"""A quick share of `python -m benchmarks.differential`, and checks that it can fail."""

from collections import Counter
from random import Random

import pytest

from pybridge.claims.parser import parse
from pybridge.engines.fast import goal, normal_form, relaxation
from pybridge.engines.fast.unknowns import GS, GU, value
from pybridge.engines.summaries import DEFAULT_ASSUMPTIONS
from pybridge.engines.summary_problem import Problem
from pybridge.solver.terms import equal
from tests.generators.claims import planted_problem
from tests.generators.differential import FAULT, compare, on_boundaries, outcomes, relax_every_way

SEEDS = range(30)


def test_the_reductions_agree_with_the_direct_encoding():
    results = [(result, problem) for seed in SEEDS for _, result, problem in outcomes(seed, seconds=0.4)]
    assert [problem for result, problem in results if result == FAULT] == []
    tally = Counter(result for result, _ in results)
    assert min(tally["both say refuted"], tally["both say holds-in-scope"]) > 40


@pytest.fixture
def with_a_false_fact(monkeypatch):
    """That some unseen statement is always a hallucination to which g gives mass."""
    true_facts = relaxation.world_facts
    monkeypatch.setattr(relaxation, "world_facts", lambda *given: [*true_facts(*given), GS < GU])


def test_a_false_fact_shows_as_a_disagreement(with_a_false_fact):
    assert compare(Problem(parse("g(U) > 0 -> g(H) > 0"), DEFAULT_ASSUMPTIONS, 4, 1, 2), 30) == FAULT


def test_a_false_fact_excludes_a_planted_counterexample(with_a_false_fact):
    assert any(relax_every_way(planted_problem(Random(seed)), 1) == FAULT for seed in range(30))


def _always_a_quotient(mean, quotient):
    return equal(quotient * value(mean.bottom), value(mean.top))


@pytest.mark.parametrize(
    "fault",
    [(goal.Mean, "defines", _always_a_quotient), (normal_form, "_may_occur", lambda event, bottom: True)],
    ids=["a quotient is asserted outside its case", "a denominator is cleared outside its case"],
)
def test_the_seeds_catch_a_constraint_outside_its_case(monkeypatch, fault):
    monkeypatch.setattr(*fault)
    assert any(relax_every_way(problem, 5) == FAULT for seed in SEEDS for problem in on_boundaries(seed))
