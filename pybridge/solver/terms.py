"""SMT-LIB text, with constants folded so that a product with a size stays linear.

Text is far quicker to build than z3's Python terms. No text of the user's reaches it: only numbers and
generated names.
"""

import re
from collections.abc import Iterable
from fractions import Fraction

from pybridge.language.evaluation import RELATIONS

#: A known number, or the text of a term of sort Real.
Value = Fraction | int | str
#: A known truth value, or the text of a term of sort Bool.
Truth = bool | str

_SHORT = 400
_NONLINEAR = re.compile(r"\(\* (?!\d|\(- |\(/ \S+ \d)|\(/ (?!\d+\.0 \d)")


def text(value: Value) -> str:
    if isinstance(value, str):
        return value
    size = f"{abs(value.numerator)}.0"
    if value.denominator > 1:
        size = f"(/ {size} {value.denominator}.0)"
    return f"(- {size})" if value < 0 else size


def _apply(operator: str, operands: list[str]) -> str:
    return operands[0] if len(operands) == 1 else f"({operator} {' '.join(operands)})"


def total(values: Iterable[Value]) -> Value:
    known: Fraction | int = 0
    unknown = []
    for value in values:
        if isinstance(value, str):
            unknown.append(value)
        else:
            known += value
    return _apply("+", [*unknown, text(known)] if known else unknown) if unknown else known


def times(left: Value, right: Value) -> Value:
    if not isinstance(left, str) and not isinstance(right, str):
        return left * right
    if left == 0 or right == 0:
        return 0
    if not isinstance(right, str):
        left, right = right, left
    return right if left == 1 else f"(* {text(left)} {text(right)})"


def minus(left: Value, right: Value) -> Value:
    return total([left, times(-1, right)])


def divide(left: Value, right: Value) -> Value:
    """Any value will do where `right` is zero: the caller rules that out."""
    if isinstance(right, str):
        return f"(/ {text(left)} {right})" if left else 0
    return times(left, 1 / Fraction(right)) if right else 0


def choose(condition: Truth, then: Value, otherwise: Value) -> Value:
    if isinstance(condition, bool):
        return then if condition else otherwise
    return f"(ite {condition} {text(then)} {text(otherwise)})"


def compare(left: Value, relation: str, right: Value) -> Truth:
    if not isinstance(left, str) and not isinstance(right, str):
        return RELATIONS[relation](left, right)
    if left == right:
        return RELATIONS[relation](0, 0)
    return f"({'distinct' if relation == '!=' else relation} {text(left)} {text(right)})"


def negate(truth: Truth) -> Truth:
    return not truth if isinstance(truth, bool) else f"(not {truth})"


def _connect(operator: str, decisive: bool, truths: Iterable[Truth]) -> Truth:
    unknown = []
    for truth in truths:
        if truth is decisive:
            return decisive
        if isinstance(truth, str):
            unknown.append(truth)
    return _apply(operator, unknown) if unknown else not decisive


def all_of(truths: Iterable[Truth]) -> Truth:
    return _connect("and", False, truths)


def any_of(truths: Iterable[Truth]) -> Truth:
    return _connect("or", True, truths)


def implies(condition: Truth, consequence: Truth) -> Truth:
    return any_of([negate(condition), consequence])


class Script:
    """Declarations and assertions. `str(script)` is its text."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self.integers: list[str] = []

    def __str__(self) -> str:
        return self.over_reals() + "".join(f"\n(assert (is_int {name}))" for name in self.integers)

    def over_reals(self) -> str:
        """The text, without the demand that the integers be whole."""
        return "\n".join(self._lines)

    def is_linear(self) -> bool:
        return not _NONLINEAR.search(self.over_reals())

    def real(self, stem: str = "x") -> str:
        name = f"{stem}_{len(self._lines)}"
        self._lines.append(f"(declare-const {name} Real)")
        return name

    def integer(self, stem: str = "i") -> str:
        """A variable of sort Real that takes whole values."""
        name = self.real(stem)
        self.integers.append(name)
        return name

    def share(self, value: Value) -> Value:
        """A short name for a term that will be used several times."""
        if not isinstance(value, str) or len(value) < _SHORT:
            return value
        # z3 never forgets a define-fun, and each one slows every later check.
        name = self.real("shared")
        self.require(compare(name, "=", value))
        return name

    def copy(self) -> "Script":
        other = Script()
        other._lines, other.integers = self._lines.copy(), self.integers.copy()
        return other

    def require(self, *truths: Truth) -> None:
        self._lines += [f"(assert {truth or 'false'})" for truth in truths if truth is not True]
