"""One call of z3."""

import re
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import Literal

import z3

from pybridge.solver.terms import Bool, Real, Truth, Value, all_of, any_of, compare, times, total, unknown

#: `smt` is z3's simplex-based core, and `linear` is that core tuned for linear problems over the reals.
#: `nlsat` is complete for real polynomials. Only `smt` keeps whole unknowns whole, and only if all is linear.
Method = Literal["smt", "linear", "nlsat"]
_TACTICS = {"linear": "qflra", "nlsat": "qfnra-nlsat"}

_LONGEST_LIMIT = 2**32 - 2
_APPROXIMATION_DIGITS = 12
_DEFINITION = re.compile(r"\(define-fun (\S+) \(\) \w+\s+([^\n]*(?:\n {3,}[^\n]*)*)")


@dataclass(frozen=True)
class Solution:
    """With `sat`, the value of each unknown, or none where any value will do.

    The values of those in `irrational` are close approximations.
    """

    status: Literal["sat", "unsat", "unknown"]
    values: Mapping[str, Fraction] = field(default_factory=dict)
    irrational: frozenset[str] = frozenset()

    def __getitem__(self, term: Value) -> Fraction:
        """The value of a number or an unknown."""
        if not isinstance(term, Real):
            return Fraction(term)
        assert term.text in term.unknowns, "a compound term has no value of its own"
        return self.values.get(term.text, Fraction(0))


@cache
def _context(thread: int) -> z3.Context:
    """A context costs as much as dozens of small checks, and cannot be shared between threads."""
    return z3.Context()


@cache
def _tactic(method: Method, context: z3.Context) -> z3.Tactic:
    return z3.Tactic(_TACTICS[method], context)


def _rational(text: str) -> Fraction:
    value = Fraction(*map(int, re.findall(r"\d+", text.replace(".0", ""))))
    return -value if "-" in text else value


def _read(model: z3.ModelRef, formula: Bool) -> Solution:
    """From its text, which is far quicker than to ask for each value."""
    texts = {name: text for name, text in _DEFINITION.findall(model.sexpr()) if name in formula.unknowns}
    values = {name: _rational(text) for name, text in texts.items() if not re.search(r"[a-z]", text)}
    roots = {name: model[z3.Real(name, model.ctx)] for name, text in texts.items() if "root-obj" in text}
    values |= {name: root.approx(_APPROXIMATION_DIGITS).as_fraction() for name, root in roots.items()}
    return Solution("sat", values, frozenset(roots))


def _script(formula: Bool, with_wholes: bool) -> str:
    lines = [f"(declare-const {name} Real)" for name in formula.unknowns]
    lines += [
        f"(assert (is_int {name}))" for name, whole in formula.unknowns.items() if with_wholes and whole
    ]
    return f"{''.join(lines)}(assert {formula.text})"


def solve(
    formula: Truth, seconds: float | None = None, effort: int | None = None, method: Method = "smt"
) -> Solution:
    """`effort` is z3's `rlimit`, a count of its own steps. Unlike `seconds`, load does not eat it."""
    if isinstance(formula, bool):
        return Solution("sat" if formula else "unsat")
    if seconds is not None and seconds <= 0:
        return Solution("unknown")
    context = _context(threading.get_ident())
    solver = z3.SimpleSolver(context) if method == "smt" else _tactic(method, context).solver()
    limits = {"timeout": seconds and int(min(1000 * seconds + 1, _LONGEST_LIMIT)), "rlimit": effort}
    # z3 would otherwise swallow an interrupt, and answer `unknown`.
    solver.set(ctrl_c=False, **{name: min(x, _LONGEST_LIMIT) for name, x in limits.items() if x is not None})
    solver.from_string(_script(formula, method == "smt" and formula.is_linear))
    status = solver.check()
    if status == z3.sat:
        return _read(solver.model(), formula)
    return Solution("unsat" if status == z3.unsat else "unknown")


def warm_up() -> None:
    """Pay z3's costs of first use now. A process forked afterwards does not pay them again."""
    x, y = unknown("x"), unknown("y")
    formula = any_of([all_of([compare(0, "<=", x), compare(x, "<=", y)]), compare(total([x, y]), ">=", 2)])
    solve(formula, seconds=60)
    solve(formula, method="linear")
    solve(all_of([formula, compare(times(x, y), "<", 1)]), method="nlsat")
