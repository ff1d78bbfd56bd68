import time
from dataclasses import replace
from fractions import Fraction

import pytest

from pybridge.claims.parser import parse
from pybridge.engines.prove.arithmetic.confirm import confirmed
from pybridge.engines.prove.arithmetic.engine import Engine, Stuck
from pybridge.engines.prove.arithmetic.products import Inequality, find_weights
from pybridge.proof import tree
from pybridge.solver.polynomial import ONE, Polynomial, TooLarge


def prove(goal, *given):
    hypotheses = [tree.Fact(parse(text), tree.Given(text)) for text in given]
    return Engine(time.monotonic() + 60).prove(parse(goal), hypotheses)


def test_weights_are_exact():
    x, tiny = Polynomial.variable(0), Polynomial.constant(Fraction(1, 3000))
    inequalities = [Inequality(x.scaled(7) - ONE, False), Inequality(tiny - x.scaled(3), True)]
    weights = find_weights(inequalities, set(), 100, 10)
    factors = {(): ONE, (0,): inequalities[0].polynomial, (1,): inequalities[1].polynomial}
    assert min(weights.values()) > 0
    assert sum((factors[product].scaled(w) for product, w in weights.items()), Polynomial({})).terms == {}


def test_a_proof_rests_only_on_what_it_needs():
    proof = prove("g(U)^2 <= g(U)", "0 <= g(U)", "g(U) <= 1", "0 <= Mis", "Mis <= g(U) + 1", "K >= 1")
    given = {used.reason.label for used in tree.facts_in(proof) if isinstance(used.reason, tree.Given)}
    assert given == {"0 <= g(U)", "g(U) <= 1"}


@pytest.mark.parametrize(
    "goal",
    [
        "delta^2 + 1 >= 2*delta",
        "K > 2 -> K >= 3",
        "delta != 0 -> delta/delta^3 > 0",
        "max(delta, -delta) >= 0",
        "delta < -1 -> 1/(1 + 1/delta) > 1",
        "delta <= 1 -> delta <= 1 + 1/10^12",
    ],
)
def test_true_statements_are_proved_and_confirmed(goal):
    assert confirmed(prove(goal))


@pytest.mark.parametrize(
    "goal",
    [
        "delta^2 + 1 > 2*delta",
        "r > 2 -> r >= 3",
        "delta != 0 -> 1/delta > 0",
        "delta <= 1 + 1/10^12 -> delta <= 1",
    ],
)
def test_false_statements_are_not(goal):
    with pytest.raises(Stuck):
        prove(goal)


def test_sympy_rejects_a_sum_that_was_tampered_with():
    (found,) = (x for x in tree.facts_in(prove("r < r^2", "1 < r")) if isinstance(x.reason, tree.Vanishing))
    summands = found.reason.total.operands
    assert confirmed(found)
    for wrong in ([*summands, summands[0]], summands[1:]):
        assert not confirmed(replace(found, reason=replace(found.reason, total=tree.add_up(wrong))))


def test_limits_stop_the_search():
    with pytest.raises(TimeoutError):
        Engine(time.monotonic()).prove(parse("r < r + 1"), [])
    with pytest.raises(TooLarge):
        prove("(K + n + r + delta + Mis + TV)^30 >= 0")
