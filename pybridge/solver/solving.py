"""Find a rational solution of a script, linear or not."""

import math
import time
from fractions import Fraction

from pybridge.solver.smt import Method, Solution, solve
from pybridge.solver.terms import Script, Value, compare

OUT_OF_TIME = "out of time"
IRRATIONAL = "the solver found only irrational counterexamples"

_FIRST_SLICE = 0.05
_PIN_DENOMINATORS = (10, 1000, 10**6)
_METHODS: tuple[Method, ...] = ("smt", "nlsat")


def find(script: Script, seconds: float) -> Solution:
    """A `sat` solution still has `irrational` values if no rational one was found nearby."""
    if script.is_linear():
        return solve(str(script), seconds)
    deadline = time.monotonic() + seconds
    branches = [script.over_reals()]
    result = Solution("unsat")
    # nlsat takes no integers, so branch on them here.
    while branches:
        text = branches.pop(0)
        solution = _solve_nonlinear(text, deadline)
        if solution.status == "unknown":
            return solution
        if solution.status == "unsat":
            continue
        if solution.irrational:
            solution = _make_rational(text, solution, deadline)
        if broken := [name for name in script.integers if solution[name].denominator > 1]:
            below = math.floor(solution[broken[0]])
            branches += [_given(text, broken[0], "<=", below), _given(text, broken[0], ">=", below + 1)]
        elif solution.irrational:
            result = solution
        else:
            return solution
    return result


def value_in(solution: Solution, value: Value) -> Fraction:
    """The value of a number or a variable."""
    return solution[value] if isinstance(value, str) else Fraction(value)


def _given(text: str, name: str, relation: str, value: Value) -> str:
    return f"{text}\n(assert {compare(name, relation, value)})"


def _solve_nonlinear(text: str, deadline: float) -> Solution:
    """Each method stalls on problems that the other finds easy, so they take ever longer turns."""
    turn = _FIRST_SLICE
    while time.monotonic() < deadline:
        for method in _METHODS:
            solution = solve(text, min(turn, deadline - time.monotonic()), method=method)
            if solution.status != "unknown":
                return solution
        turn *= 3
    return Solution("unknown")


def _make_rational(text: str, solution: Solution, deadline: float) -> Solution:
    """Pin the irrational variables, one at a time, to nearby fractions."""
    while solution.irrational:
        pins = (
            _given(text, name, "=", solution[name].limit_denominator(denominator))
            for denominator in _PIN_DENOMINATORS
            for name in sorted(solution.irrational)
        )
        for pinned in pins:
            nearby = _solve_nonlinear(pinned, deadline)
            if nearby.status == "sat":
                text, solution = pinned, nearby
                break
        else:
            break
    return solution
