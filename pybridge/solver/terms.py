"""Terms for z3, with constants folded so that a product with a size stays linear.

A term holds its SMT-LIB text, which is far quicker to build than z3's Python terms, and what is known of it:
its unknowns, and whether it is linear. No text of the user's reaches it: only numbers and generated names.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from itertools import count
from typing import NoReturn, TypeVar

from pybridge.language.evaluation import RELATIONS
from pybridge.solver.polynomial import Polynomial, V


@dataclass(slots=True, unsafe_hash=True)
class _Term:
    """Two are `==` if they are written alike. For an equation see `equal`."""

    text: str
    unknowns: dict[str, bool] = field(compare=False)
    """Their names in the order of first use, each with whether it is a whole number."""
    is_linear: bool = field(default=True, compare=False)


class Bool(_Term):
    __slots__ = ()

    def __bool__(self) -> NoReturn:
        raise TypeError("only the solver knows this truth value")


class Real(_Term):
    __slots__ = ()


#: A number, known or not.
Value = Fraction | int | Real
#: A truth value, known or not.
Truth = bool | Bool
T = TypeVar("T", bound=_Term)


def unknown(name: str, is_whole: bool = False) -> Real:
    return Real(name, {name: is_whole})


def _number(value: Fraction | int) -> str:
    top, bottom = value.as_integer_ratio()
    size = f"{abs(top)}.0" if bottom == 1 else f"(/ {abs(top)}.0 {bottom}.0)"
    return f"(- {size})" if top < 0 else size


def _apply(sort: type[T], name: str, operands: Iterable[_Term | Fraction | int], linear: bool = True) -> T:
    texts = [name]
    unknowns: dict[str, bool] = {}
    for operand in operands:
        if isinstance(operand, _Term):
            texts.append(operand.text)
            unknowns |= operand.unknowns
            linear &= operand.is_linear
        else:
            texts.append(_number(operand))
    return sort(f"({' '.join(texts)})", unknowns, linear)


def total(values: Iterable[Value]) -> Value:
    known: Fraction | int = 0
    addends: list[Value] = []
    for value in values:
        if isinstance(value, Real):
            addends.append(value)
        else:
            known += value
    if known or not addends:
        addends.append(known)
    return addends[0] if len(addends) == 1 else _apply(Real, "+", addends)


def times(left: Value, right: Value) -> Value:
    if not isinstance(right, Real):
        if not isinstance(left, Real):
            return left * right
        left, right = right, left
    if isinstance(left, Real):
        return _apply(Real, "*", (left, right), linear=False)
    return 0 if not left else right if left == 1 else _apply(Real, "*", (left, right))


def minus(left: Value, right: Value) -> Value:
    return _apply(Real, "-", (left, right)) if isinstance(right, Real) else total((left, -right))


def expanded(polynomial: Polynomial[V], term: Callable[[V], Value]) -> Value:
    """The polynomial, with these terms for its variables."""
    return total(
        times(value, reduce(times, map(term, monomial))) if monomial else value
        for monomial, value in polynomial.terms.items()
    )


def choose(condition: Truth, then: Value, otherwise: Value) -> Value:
    if isinstance(condition, bool):
        return then if condition else otherwise
    return _apply(Real, "ite", (condition, then, otherwise))


def compare(left: Value, relation: str, right: Value) -> Truth:
    if not isinstance(left, Real) and not isinstance(right, Real):
        return RELATIONS[relation](left, right)
    if isinstance(left, Real) and left == right:
        return RELATIONS[relation](0, 0)
    return _apply(Bool, "distinct" if relation == "!=" else relation, (left, right))


def equal(left: Value, right: Value) -> Truth:
    return compare(left, "=", right)


def negate(truth: Truth) -> Truth:
    return not truth if isinstance(truth, bool) else _apply(Bool, "not", (truth,))


def _connect(name: str, decisive: bool, truths: Iterable[Truth]) -> Truth:
    parts = []
    for truth in truths:
        if truth is decisive:
            return decisive
        if isinstance(truth, Bool):
            parts.append(truth)
    return _apply(Bool, name, parts) if len(parts) > 1 else parts[0] if parts else not decisive


def all_of(truths: Iterable[Truth]) -> Truth:
    return _connect("and", False, truths)


def any_of(truths: Iterable[Truth]) -> Truth:
    return _connect("or", True, truths)


def implies(condition: Truth, consequence: Truth) -> Truth:
    return any_of((negate(condition), consequence))


def iff(left: Truth, right: Truth) -> Truth:
    if isinstance(left, Bool) and isinstance(right, Bool):
        return _apply(Bool, "=", (left, right))
    return all_of((implies(left, right), implies(right, left)))


class Script:
    """Assertions, and a supply of new unknowns."""

    _SHORT = 400

    def __init__(self) -> None:
        self.truths: list[Truth] = []
        self._names = map("v{}".format, count())

    @property
    def formula(self) -> Truth:
        return all_of(self.truths)

    def real(self) -> Real:
        return unknown(next(self._names))

    def integer(self) -> Real:
        return unknown(next(self._names), is_whole=True)

    def named(self, value: Value) -> Value:
        """An unknown in place of a term."""
        if not isinstance(value, Real) or value.text in value.unknowns:
            return value
        # z3 never forgets a define-fun, and each one slows every later check.
        name = self.real()
        self.require(equal(name, value))
        return name

    def share(self, value: Value) -> Value:
        """A short name for a long term that will be used several times."""
        return self.named(value) if isinstance(value, Real) and len(value.text) >= self._SHORT else value

    def require(self, *truths: Truth) -> None:
        self.truths += truths
