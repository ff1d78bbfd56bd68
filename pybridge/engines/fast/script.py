"""SMT-LIB text whose unknowns need no declaration, and the time and effort that may be spent on it."""

import re
import time
from collections.abc import Iterable
from functools import reduce
from math import floor

from pybridge.solver import terms
from pybridge.solver.smt import Method, Solution, solve

_NAME = re.compile(r"[A-Za-z]\w*")
_KEYWORDS = frozenset({"and", "or", "not", "ite", "true", "false", "distinct"})
#: A product of unknowns is written with two spaces, so that the text shows whether a problem is linear.
_TIMES = "(*  "
#: In z3's own steps, of which it takes some millions a second.
_LINEAR_EFFORT = 1_000_000
_NONLINEAR_EFFORTS: tuple[tuple[Method, int], ...] = (("nlsat", 20_000), ("smt", 4_000))
_EFFORT_PER_CHARACTER = 6
_COST_OF_GIVING_UP = 4
_MOST_CUTS = 12
_LONGEST_WAIT = 0.5

rational = terms.text


def total(addends: Iterable[str]) -> str:
    return terms.text(terms.total(addends))


def conjunction(formulas: Iterable[str]) -> str:
    return f"(and true {' '.join(formulas)})"


def product(*unknowns: str) -> str:
    return reduce(lambda left, right: f"{_TIMES}{left} {right})", unknowns)


class Solver:
    """Solves problems within an effort, and until a deadline. It remembers the answers that it has found."""

    def __init__(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds
        self._answers: dict[str, Solution] = {}
        #: A multiple of the first round's effort.
        self.patience = 1
        #: Whether more patience might have given another answer.
        self.gave_up = False
        #: A measure of the work done so far that is the same on every machine.
        self.work = 0

    @property
    def remaining(self) -> float:
        return self._deadline - time.monotonic()

    def solve(self, formulas: Iterable[str], importance: int = 1) -> Solution:
        """Every name in the formulas is a real unknown, but `n` is whole and `is_...` is a Boolean."""
        body = conjunction(formulas)
        for _ in range(_MOST_CUTS):
            solution = self._solve_over_reals(body, importance)
            if (n := solution["n"]).denominator == 1:
                return solution
            body = conjunction([body, f"(or (<= n {floor(n)}) (>= n {floor(n) + 1}))"])
        return Solution("unknown")

    def _solve_over_reals(self, body: str, importance: int) -> Solution:
        if body in self._answers:
            return self._answers[body]
        declarations = "".join(
            f"(declare-const {name} {'Bool' if name.startswith('is_') else 'Real'})"
            for name in dict.fromkeys(_NAME.findall(body))
            if name not in _KEYWORDS
        )
        patience = self.patience * importance
        linear: tuple[tuple[Method, int], ...] = (("linear", _LINEAR_EFFORT),)
        # On a nonlinear problem either method may stall where the other answers at once.
        for method, effort in _NONLINEAR_EFFORTS if _TIMES in body else linear:
            # z3 does not count the steps of its big-number arithmetic, so the effort alone is no limit.
            seconds = min(self.remaining, _LONGEST_WAIT * patience)
            allowed = (effort + _EFFORT_PER_CHARACTER * len(body)) * patience
            solution = solve(f"{declarations}(assert {body})", seconds, allowed, method)
            self.work += len(body) * (_COST_OF_GIVING_UP * patience if solution.status == "unknown" else 1)
            if solution.status != "unknown":
                self._answers[body] = solution
                return solution
        self.gave_up = True
        return solution
