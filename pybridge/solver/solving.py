"""Rational solutions, with whole unknowns whole: in all the time there is, or within a measured effort."""

import math
import time
from collections.abc import Callable, Iterable
from itertools import count, islice

from pybridge.solver.smt import Method, Solution, solve
from pybridge.solver.terms import Script, Truth, Unknown, all_of, equal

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
_COST_OF_GIVING_UP = 4
_MOST_BRANCHES, _MOST_PINS = 24, 4
_LONGEST_WAIT = 0.5


def find(script: Script, seconds: float) -> Solution:
    """A `sat` solution still has `irrational` values if no rational one was found nearby."""
    if script.is_linear():
        return solve(script.formula, seconds)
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

    return _whole(script.formula, lambda formula: _rational(formula, attempt))


class Solver:
    """Solves problems within an effort, and until a deadline. It remembers the answers that it has found."""

    def __init__(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds
        self._answers: dict[Truth, Solution] = {}
        #: A multiple of the first round's effort.
        self.patience = 1
        #: Whether more patience might have given another answer.
        self.gave_up = False
        #: A measure of the work done so far that is the same on every machine.
        self.work = 0

    @property
    def remaining(self) -> float:
        return self._deadline - time.monotonic()

    def solve(self, formulas: Iterable[Truth], importance: int = 1, rational: bool = False) -> Solution:
        """With `rational`, it makes a few tries to get rid of irrational values."""

        def attempt(formula: Truth) -> Solution:
            return self._attempt(formula, self.patience * importance)

        def exactly(formula: Truth) -> Solution:
            return _rational(formula, attempt, _MOST_PINS)

        return _whole(all_of(formulas), exactly if rational else attempt, _MOST_BRANCHES)

    def _attempt(self, formula: Truth, patience: int) -> Solution:
        if isinstance(formula, bool):
            return solve(formula)
        if formula in self._answers:
            return self._answers[formula]
        length = len(formula.text)
        for method, effort in _LINEAR_EFFORTS if formula.is_linear else _NONLINEAR_EFFORTS:
            # z3 does not count the steps of its big-number arithmetic, so the effort alone is no limit.
            seconds = min(self.remaining, _LONGEST_WAIT * patience)
            solution = solve(formula, seconds, (effort + _EFFORT_PER_CHARACTER * length) * patience, method)
            self.work += length * (_COST_OF_GIVING_UP * patience if solution.status == "unknown" else 1)
            if solution.status != "unknown":
                self._answers[formula] = solution
                return solution
        self.gave_up = True
        return solution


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
