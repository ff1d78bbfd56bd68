import json
import math
from dataclasses import replace
from fractions import Fraction
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pybridge.catalogue import find
from pybridge.claims.parser import parse
from pybridge.engines.summaries import Summary
from pybridge.language.evaluation import Valuation
from pybridge.measure import Setting, bounds
from pybridge.measure.intervals import interval
from pybridge.measure.rates import good_turing, rate
from pybridge.measure.theorems import as_lower_bound

CORPUS = SimpleNamespace(total=10**6, distinct=900, abstentions=0)
INNOVATION = rate(60, 100)
LOW = INNOVATION.ci[0]
MISSING = good_turing(300_000, 10**6, 0.95)


def evaluated(omega=100_900, innovation=INNOVATION, hallucination=None, semantic=None, **options):
    result = SimpleNamespace(
        corpus=CORPUS,
        innovation=innovation,
        missing_mass=MISSING,
        hallucination=hallucination,
        confidence=0.95,
        regularity=[],
        semantic=semantic,
    )
    found = bounds.evaluate_bounds(Setting(omega, 1000, **options), result)
    return {bound.id: bound for bound in found}


@pytest.mark.parametrize(
    ("name", "floor", "confidence"),
    [
        ("4.1", LOW * (1 - 1000 / 5000), 0.95 - 0.025),
        ("4.1-sharp", LOW * (1 - 100 / 5000), 0.95 - 0.025),
        ("4.2", LOW / 1001, 0.99 - 0.025),
        ("4.2-sharp", LOW / 101, 0.999 - 0.025),
        ("A.3", LOW / 1001, 0.98 - 0.025),
        ("4.5-sharp", (MISSING.interval[0] - 0.1) / 1001, 1 - 999 / 99_900 - 0.05),
    ],
)
def test_a_bound_takes_the_worst_case_and_pays_for_the_estimate(name, floor, confidence):
    bound = evaluated(r=2, miscalibration=0.1)[name]
    assert (bound.lower_bound, bound.confidence) == pytest.approx((floor, confidence))
    assert (bound.status, bound.lean) == ("informative", find(name).lean)
    assert bound.assumptions == list(find(name).assumes)


def test_a_bound_is_left_out_unless_its_quantities_are_given():
    assert {"3.3", "4.1", "4.2-sharp"} <= evaluated().keys()
    assert not {"A.2", "4.5", "2.8"} & evaluated().keys()


def test_a_bound_that_says_nothing_is_called_so():
    crowded = evaluated(omega=1100)
    assert [crowded[name].status for name in ["4.1", "4.1-sharp", "4.2"]] == [
        "not-applicable",
        "vacuous",
        "vacuous",
    ]
    assert {bound.status for bound in evaluated(innovation=rate(0, 100)).values()} == {
        "vacuous",
        "not-applicable",
    }


def test_a_bound_above_the_measured_rate_is_contradicted():
    found = evaluated(hallucination=rate(10, 100))
    assert (found["4.1"].status, found["4.2"].status) == ("contradicted", "informative")


def test_the_numbers_come_from_the_claim(monkeypatch):
    result = replace(find("4.2"), claim="Pr[g(H) >= (1 - g(U))/2 + g(U)] >= 3/4")
    monkeypatch.setattr(bounds, "lower_bounds", lambda: {"4.2": as_lower_bound(result, parse(result.claim))})
    assert (evaluated()["4.2"].lower_bound, evaluated()["4.2"].confidence) == pytest.approx((LOW, 0.725))


@given(st.fractions(0, 1, max_denominator=20), st.fractions(-1, 2, max_denominator=20))
def test_an_interval_holds_every_value(x, y):
    term = parse("-min(g(U), 2*delta)*(g(U) - delta)^2/(delta + 2) + max(g(U), delta) >= 0").left
    box = {Summary.INNOVATION: (Fraction(0), Fraction(1)), Summary.DELTA: (Fraction(-1), Fraction(2))}
    value = Valuation.of({Summary.INNOVATION: x, Summary.DELTA: y}).value(term)
    low, high = interval(term, box)
    assert low <= value <= high
    assert interval(term, {Summary.INNOVATION: (x, x), Summary.DELTA: (y, y)}) == (value, value)


def test_the_good_turing_error_is_the_one_that_lean_proves():
    assert "1 / ↑N + 242 / 100 * sqrt (log (4 / γ) / ↑N)" in find(MISSING.result).signature


def test_the_command_prints_each_bound_with_its_lean_name(run, write):
    files = write("corpus.txt", "a\n"), write("generations.txt", "b\n" * 10)
    output = run(*files, "-K", "3", "--omega", "10^400", "--all-bounds").stdout
    assert f"4.2, from g(U): {find('4.2').lean}" in output
    assert (
        "If there are at most K facts and Regular Facts holds, then g(H) >= 0.1728 with confidence 0.975"
        in output
    )
    assert "vacuous" in run(*files, "-K", "3", "--omega", "4").stdout.partition("lower bounds")[2]
    assert json.loads(run(*files, "-K", "3", "--omega", "1e6", "--json").stdout)["bounds"][0]["lean"]


@pytest.mark.parametrize(
    ("id", "spare", "term"),
    [
        ("monofact", 1000, "↑K / (δ * ↑(card (U X)))"),
        ("monofact-facts", 901 * 100, "(↑(card (O X)) + 1) * ((↑K - ↑(card (O X))) / (δ * ↑(card (U X))))"),
    ],
)
def test_the_monofact_bounds_are_leans(id, spare, term):
    bound = evaluated(omega=10**8 + 900, miscalibration=0.1)[id]
    floor = 0.3 - 1e-6 - 2.42 * math.sqrt(math.log(2 / 0.05) / 10**6) - 0.1 - spare / (0.05 * 10**8)
    assert (bound.lower_bound, bound.confidence, bound.best) == (pytest.approx(floor), 0.9, id == "monofact")
    stated = f"- 1 / ↑n - 242 / 100 * sqrt (log (2 / γ) / ↑n) - Mis (A X) p - {term}] ≥ 1 - δ - γ"
    assert stated in " ".join(find(id).signature.split())


def test_the_semantic_bound_is_leans():
    far = rate(40, 100)
    bound = evaluated(semantic=far)["distance"]
    assert (bound.lower_bound, bound.confidence) == pytest.approx((far.ci[0] / 101, 0.925))
    assert bound.conditions == ["at least 2,000 statements are far from the corpus"]
    assert evaluated(omega=2899, semantic=far)["distance"].status == "not-applicable"
    assert r"\frac{g(N)}{k+1} \Bigm| X\Bigr] \ge 1 - \frac{k}{|N|}" in " ".join(
        find("distance").statement.split()
    )
