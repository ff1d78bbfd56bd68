"""Refutations of claims with `ln`, `exp` and `sqrt`: what Python decides, Lean decides the same way."""

from fractions import Fraction
from random import Random

import mpmath
import pytest

from pybridge.language.enclosure import Enclosure, Undecided, elementary
from pybridge.language.syntax import Comparison, Elementary, Number
from pybridge.lean.certificate import Counterexample, lean_objections
from pybridge.lean.library import library
from pybridge.lean.sources import inputs
from pybridge.models.corpus import CORPUS
from pybridge.models.reading import read_claim
from pybridge.search import search

WITNESS = CORPUS.plain_case((4, 1, 2))


def example(claim):
    return Counterexample(read_claim(claim, assume=()), WITNESS)


def arguments():
    random = Random(2)
    for function in ("ln", "exp", "sqrt"):
        scales = (-30, -3, 0, 2) if function == "exp" else (-200, -9, 0, 0, 9, 200)
        for scale in scales:
            x = Fraction(random.randint(1, 999), random.randint(100, 999)) * Fraction(10) ** scale
            yield from ((function, x * sign) for sign in ((1, -1) if function == "exp" else (1,)))
    yield "ln", 1 + Fraction(1, 10**25)


@pytest.mark.parametrize(("function", "x"), list(arguments()), ids=lambda each: str(each)[:12])
def test_the_enclosure_has_the_value_and_is_narrow(function, x):
    found = elementary(function, x)
    with mpmath.workdps(300):
        low, high, point = (mpmath.mpf(y.numerator) / y.denominator for y in (found.low, found.high, x))
        value = getattr(mpmath, function)(point)
        assert low < value < high and high - low < 1e-7 * abs(value)


def test_lean_settles_each_value_as_closely_as_python_does_and_never_wrongly():
    plain, true, false = read_claim("0 < 1", assume=()), [], []
    for function, x in arguments():
        term, found = Elementary(function, Number(x)), elementary(function, x)
        false += [Comparison("<", term, Number(found.low)), Comparison(">", term, Number(found.high))]
        true += [Comparison(">=", term, Number(found.low))]
    examples = [Counterexample(plain.with_formula(each), WITNESS) for each in false + true[::3]]
    said = lean_objections(examples, 600)
    assert [fault is None for fault in said] == [True] * len(false) + [False] * len(true[::3])


def test_rational_values_are_exact_and_a_tie_is_left_open():
    exact = ["ln(1) != 0", "exp(0) != 1", "sqrt(9/4) != 3/2", "sqrt(0) != 0", "exp(-10^6) > 1/10^40"]
    ties = ["ln(4) != 2*ln(2)", "ln(4) = 2*ln(2)", "sqrt(2)^2 != 2"]
    undefined = ["ln(K - 2) > 5", "sqrt(-K) > 5", "(-K)^(1/2) > 5"]
    examples = list(map(example, exact + ties + undefined))
    expected = [True] * len(exact) + [False] * (len(ties) + len(undefined))
    assert [each.objection() is None for each in examples] == expected
    assert [fault is None for fault in lean_objections(examples)] == expected
    with pytest.raises(Undecided):
        assert Enclosure(Fraction(1), Fraction(3)) < 2


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("Pr[g(H) >= g(U)/ln(K+2)] >= 1 - K/|U|", None),
        ("KL(p, g) <= 2*TV(g, p)", "none"),
        ("Pr[g(H) >= g(U)/sqrt(K)] >= 1 - K/|U|", None),
        ("E[entropy(phat)] <= ln(maxV)", None),
    ],
)
def test_a_false_claim_is_refuted_over_the_reals(claim, assume):
    result = search(claim, assume=assume)
    assert (result.verdict, result.certified) == ("refuted", True), result.certificate_error
    assert "refuted Innovation.Real" in result.certificate.read_text("utf-8")
    assert "Certified" in str(result)


def test_a_claim_with_no_logarithm_imports_none():
    assert not [x for x in inputs(library().root, example("K > 5").imports) if "Exp" in x.split(".")]
