"""Runs z3 on SMT-LIB text, which is far cheaper to build than z3's Python terms."""

import re
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

import z3

#: `smt` is z3's simplex-based core, and `linear` is that core tuned for linear problems over the reals.
#: `nlsat` is complete for real polynomials, and takes no integers.
Method = Literal["smt", "linear", "nlsat"]
_TACTICS = {"linear": "qflra", "nlsat": "qfnra-nlsat"}

_LONGEST_LIMIT = 2**32 - 2
_APPROXIMATION_DIGITS = 12
_DEFINITION = re.compile(r"\(define-fun (\S+) \(\) \w+\s+([^\n]*(?:\n {3,}[^\n]*)*)")
_thread = threading.local()


@dataclass(frozen=True)
class Solution:
    """With `sat`, the value of each constant: 1 or 0 for a Boolean, and none where any value will do.

    The values of the constants in `irrational` are close approximations.
    """

    status: Literal["sat", "unsat", "unknown"]
    values: Mapping[str, Fraction] = field(default_factory=dict)
    irrational: frozenset[str] = frozenset()

    def __getitem__(self, name: str) -> Fraction:
        return self.values.get(name, Fraction(0))


def _context() -> z3.Context:
    """A context costs as much as dozens of small checks, and cannot be shared between threads."""
    if not hasattr(_thread, "context"):
        _thread.context = z3.Context()
    return _thread.context


def _rational(text: str) -> Fraction:
    if text.startswith(("true", "false")):
        return Fraction(text.startswith("true"))
    value = Fraction(*map(int, re.findall(r"\d+", text.replace(".0", ""))))
    return -value if "-" in text else value


def _read(model: z3.ModelRef) -> Solution:
    values, irrational = {}, set()
    for name, text in _DEFINITION.findall(model.sexpr()):
        if "root-obj" in text:
            irrational.add(name)
            root = model[z3.Real(name, model.ctx)]
            values[name] = root.approx(_APPROXIMATION_DIGITS).as_fraction()
        elif not re.search(r"[a-z]", text) or text.startswith(("true", "false")):
            values[name] = _rational(text)
    return Solution("sat", values, frozenset(irrational))


def solve(
    script: str, seconds: float | None = None, effort: int | None = None, method: Method = "smt"
) -> Solution:
    """Check the declarations and assertions of `script`.

    `effort` is z3's `rlimit`, a count of its own steps, so unlike `seconds` it does not depend on the
    machine or its load. Avoid `define-fun`: z3 keeps each definition, and it slows every later call.
    """
    if seconds is not None and seconds <= 0:
        return Solution("unknown")
    context = _context()
    solver = z3.SimpleSolver(context) if method == "smt" else z3.Tactic(_TACTICS[method], context).solver()
    # z3 would otherwise swallow an interrupt, and answer `unknown`.
    solver.set("ctrl_c", False)
    if seconds is not None:
        solver.set("timeout", int(min(1000 * seconds + 1, _LONGEST_LIMIT)))
    if effort is not None:
        solver.set("rlimit", min(effort, _LONGEST_LIMIT))
    solver.from_string(script)
    status = solver.check()
    if status == z3.sat:
        return _read(solver.model())
    return Solution("unsat" if status == z3.unsat else "unknown")


def warm_up() -> None:
    """Pay z3's costs of first use now. A process forked afterwards does not pay them again."""
    script = "(declare-const x Real) (declare-const y Real) (assert (or (< 0 x y 1) (< 2 (+ x y) x)))"
    solve(script, seconds=60)
    solve(script, method="linear")
    solve(script + "(assert (< (* x y) 1))", method="nlsat")
