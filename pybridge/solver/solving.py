"""Rational solutions, with whole unknowns whole: in all the time there is, or within a measured effort."""

import math
import time
from collections.abc import Callable
from itertools import count, islice

from pybridge.solver.smt import Method, Solution, solve
from pybridge.solver.terms import Truth, Unknown, all_of, equal

OUT_OF_TIME = "out of time"
IRRATIONAL = "the solver found only irrational counterexamples"

#: Solves a formula over the reals.
_Attempt = Callable[[Truth], Solution]

_FIRST_SLICE = 0.05
_PIN_DENOMINATORS = (10, 1000, 10**6)
#: In z3's own steps, of which it takes some millions a second.
_LINEAR_EFFORTS: tuple[tuple[Method, int], ...] = (("linear", 1_000_000),)
#: On a nonlinear problem either method may stall where the other answers at once.
_NONLINEAR_EFFORTS: tuple[tuple[Method, int], ...] = (("nlsat", 20_000), ("smt", 4_000))
_EFFORT_PER_CHARACTER = 6
_MOST_BRANCHES, _MOST_PINS = 24, 4
_LONGEST_WAIT = 0.5


def find(formula: Truth, seconds: float) -> Solution:
    """A `sat` solution still has `irrational` values if no rational one was found nearby."""
    if isinstance(formula, bool) or formula.is_linear:
        return solve(formula, seconds)
    deadline = time.monotonic() + seconds

    def attempt(formula: Truth) -> Solution:
        """The methods take ever longer turns."""
        turn = _FIRST_SLICE
        while time.monotonic() < deadline:
            for method, _ in reversed(_NONLINEAR_EFFORTS):
                solution = solve(formula, min(turn, deadline - time.monotonic()), method=method)
                if solution.status != "unknown":
                    return solution
            turn *= 3
        return Solution("unknown")

    return _whole(formula, lambda branch: _rational(branch, attempt))


def find_briefly(formula: Truth, seconds: float) -> Solution:
    """The same within an effort that is measured in z3's own steps, and so is alike on every machine."""
    deadline = time.monotonic() + seconds

    def attempt(branch: Truth) -> Solution:
        if isinstance(branch, bool):
            return solve(branch)
        for method, effort in _LINEAR_EFFORTS if branch.is_linear else _NONLINEAR_EFFORTS:
            # z3 does not count the steps of its big-number arithmetic, so the effort alone is no limit.
            wait = min(deadline - time.monotonic(), _LONGEST_WAIT)
            solution = solve(branch, wait, effort + _EFFORT_PER_CHARACTER * len(branch.text), method)
            if solution.status != "unknown":
                break
        return solution

    return _whole(formula, lambda branch: _rational(branch, attempt, _MOST_PINS), _MOST_BRANCHES)


def _whole(formula: Truth, attempt: _Attempt, most: int | None = None) -> Solution:
    """Branches on each whole unknown that comes out as a fraction."""
    branches, result = [formula], Solution("unsat")
    for _ in islice(count(), most):
        if not branches:
            return result
        branch = branches.pop(0)
        solution = attempt(branch)
        broken = (x for x, value in solution.values.items() if x.sort == "whole" and value.denominator > 1)
        if symbol := min(broken, default=None):
            unknown, below = Unknown(symbol), math.floor(solution.values[symbol])
            branches += [all_of([branch, unknown <= below]), all_of([branch, unknown >= below + 1])]
        elif solution.irrational:
            result = solution
        elif solution.status != "unsat":
            return solution
    return Solution("unknown")


def _rational(formula: Truth, attempt: _Attempt, most: int | None = None) -> Solution:
    """Pins irrational unknowns, one at a time, to nearby fractions. A step has at `most` so many tries."""
    solution = attempt(formula)
    while solution.irrational:
        pins = (
            all_of([formula, equal(Unknown(symbol), solution.values[symbol].limit_denominator(denominator))])
            for symbol in sorted(solution.irrational)
            for denominator in _PIN_DENOMINATORS
        )
        for pinned in islice(pins, most):
            if (nearby := attempt(pinned)).status == "sat":
                formula, solution = pinned, nearby
                break
        else:
            break
    return solution
