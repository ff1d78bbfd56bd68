"""Rational solutions, with whole unknowns whole: in all the time there is, or within a measured effort."""

import math
import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from pybridge.solver.smt import Method, Solution, solve
from pybridge.solver.terms import Bool, Truth, all_of, compare, equal, unknown

#: What z3 says of a formula over the reals, by one method after another.
_Tries = Callable[[Any], Iterator[Solution]]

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

    def tries(branch: Bool) -> Iterator[Solution]:
        """The methods take ever longer turns."""
        turn = _FIRST_SLICE
        while time.monotonic() < deadline:
            for method, _ in reversed(_NONLINEAR_EFFORTS):
                yield solve(branch, min(turn, deadline - time.monotonic()), method=method)
            turn *= 3

    return _whole(formula, tries)


def find_briefly(formula: Truth, seconds: float) -> Solution:
    """The same within an effort that is measured in z3's own steps, and so is alike on every machine."""
    deadline = time.monotonic() + seconds

    def tries(branch: Bool) -> Iterator[Solution]:
        for method, effort in _LINEAR_EFFORTS if branch.is_linear else _NONLINEAR_EFFORTS:
            # z3 does not count the steps of its big-number arithmetic, so the effort alone is no limit.
            wait = min(deadline - time.monotonic(), _LONGEST_WAIT)
            yield solve(branch, wait, effort + _EFFORT_PER_CHARACTER * len(branch.text), method)

    return solve(formula) if isinstance(formula, bool) else _whole(formula, tries, _MOST_BRANCHES, _MOST_PINS)


def _whole(formula: Bool, tries: _Tries, most: int | None = None, most_pins: int | None = None) -> Solution:
    """Branches on each whole unknown that comes out as a fraction."""
    branches, result = list[Truth]([formula]), Solution("unsat")
    # The list is a queue: it grows as it is read.
    for branch in islice(branches, most):
        solution = _rational(branch, tries, most_pins)
        broken = (x for x, value in solution.values.items() if formula.unknowns[x] and value.denominator > 1)
        if name := min(broken, default=None):
            whole, below = unknown(name, is_whole=True), math.floor(solution.values[name])
            branches += [
                all_of([branch, compare(whole, *side)]) for side in (("<=", below), (">=", below + 1))
            ]
        elif solution.irrational:
            result = solution
        elif solution.status != "unsat":
            return solution
    return result if most is None or len(branches) <= most else Solution("unknown")


def _rational(formula: Truth, tries: _Tries, most: int | None) -> Solution:
    """Pins irrational unknowns, one at a time, to nearby fractions. A step has at `most` so many tries."""
    solution = next((each for each in tries(formula) if each.status != "unknown"), Solution("unknown"))
    pins = (
        all_of([formula, equal(unknown(name), solution.values[name].limit_denominator(denominator))])
        for name in sorted(solution.irrational)
        for denominator in _PIN_DENOMINATORS
    )
    nearby = (_rational(pinned, tries, most) for pinned in islice(pins, most))
    return next((each for each in nearby if each.status == "sat"), solution)
