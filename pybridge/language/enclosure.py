"""`ln`, `exp`, `sqrt` and powers of exact numbers, as two fractions between which the value lies.

Lean's enclosures, in `Witness/Enclosures`, lie inside these. So what is decided here, Lean decides too.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from math import isqrt
from typing import Any, Literal, NamedTuple

#: Lean computes no digits beyond this exponent.
MAX_EXPONENT = 16_000
#: A whole power is multiplied out up to this exponent, as in Lean.
_LARGEST_EXACT = 128
_ERROR = Fraction(1, 10**15)
_DIGITS = Context(prec=40)


class Undecided(Exception):
    """The structure does not settle this value."""


@dataclass(frozen=True, eq=False)
class Enclosure:
    """A number from `low` to `high`. A comparison that this does not settle raises `Undecided`."""

    low: Fraction
    high: Fraction

    def __str__(self) -> str:
        return f"{_decimal((self.low + self.high) / 2):.7g}..."

    def __add__(self, other: Real) -> Real:
        low, high = ends(other)
        return between(self.low + low, self.high + high)

    def __neg__(self) -> Enclosure:
        return Enclosure(-self.high, -self.low)

    def __sub__(self, other: Real) -> Real:
        return self + -other

    def __rsub__(self, other: Real) -> Real:
        return -self + other

    def __mul__(self, other: Real) -> Real:
        corners = [a * b for a in (self.low, self.high) for b in ends(other)]
        return between(min(corners), max(corners))

    def __truediv__(self, other: Real) -> Real:
        return self * (Fraction(1) / other)

    def __rtruediv__(self, other: Real) -> Real:
        if self.low <= 0 <= self.high:
            raise Undecided("a denominator is too near 0 to tell")
        return Enclosure(1 / self.high, 1 / self.low) * other

    def __pow__(self, exponent: int) -> Real:
        return self * self ** (exponent - 1) if exponent else Fraction(1)

    def __le__(self, other: Real) -> bool:
        return _at_most(self, other)

    def __ge__(self, other: Real) -> bool:
        return _at_most(other, self)

    def __lt__(self, other: Real) -> bool:
        return not self >= other

    def __gt__(self, other: Real) -> bool:
        return not self <= other

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Enclosure | Fraction | int):
            return NotImplemented
        return self <= other and self >= other

    __radd__ = __add__
    __rmul__ = __mul__


Real = Fraction | int | Enclosure


def ends(x: Real) -> tuple[Fraction, Fraction]:
    return (x.low, x.high) if isinstance(x, Enclosure) else (Fraction(x), Fraction(x))


def between(low: Fraction, high: Fraction) -> Real:
    return low if low == high else Enclosure(low, high)


def _at_most(left: Real, right: Real) -> bool:
    (a, b), (c, d) = ends(left), ends(right)
    if b > c and a <= d:
        raise Undecided("two values with a logarithm or a root are too near each other to compare")
    return b <= c


def extreme(operator: Literal["min", "max"], values: Sequence[Real]) -> Any:
    """It need not be known which of them it is."""
    choose = min if operator == "min" else max
    if not any(isinstance(x, Enclosure) for x in values):
        return choose(values)
    lows, highs = zip(*map(ends, values), strict=True)
    return between(choose(lows), choose(highs))


def _power(base: Real, exponent: Real) -> Real:
    if isinstance(exponent, Fraction) and exponent.denominator == 1 and abs(exponent) <= _LARGEST_EXACT:
        whole = base ** abs(exponent.numerator)
        return whole if exponent >= 0 else Fraction(1) / whole
    if base < 0:
        raise Undecided(f"a negative base needs a whole exponent of at most {_LARGEST_EXACT}")
    return Fraction(0) if base <= 0 < exponent else elementary("exp", exponent * elementary("ln", base))


def elementary(function: str, x: Real, *exponent: Real) -> Real:
    """Outside the function's domain this raises `ZeroDivisionError`, as a zero denominator does."""
    if function == "power":
        return _power(x, *exponent)
    _, domain, bounds = FUNCTIONS[function]
    if (domain == ">" and x <= 0) or (domain == ">=" and x < 0):
        raise ZeroDivisionError
    low, high = ends(x)
    return between(bounds(low)[0], bounds(high)[1])


def _decimal(x: Fraction) -> Decimal:
    return _DIGITS.divide(Decimal(x.numerator), Decimal(x.denominator))


def _logarithm(x: Fraction) -> tuple[Fraction, Fraction]:
    value = Fraction(_DIGITS.ln(_decimal(x)))
    if abs(value) > MAX_EXPONENT:
        raise Undecided(f"a logarithm is beyond the limit of {MAX_EXPONENT:,}")
    error = _ERROR * (1 + value * value)
    return max(value - error, 1 - 1 / x), min(value + error, x - 1)


def _exponential(x: Fraction) -> tuple[Fraction, Fraction]:
    if x > MAX_EXPONENT:
        raise Undecided(f"an exponent is beyond the limit of {MAX_EXPONENT:,}")
    near = max(x, Fraction(-MAX_EXPONENT))
    value, error = Fraction(_DIGITS.exp(_decimal(near))), _ERROR * (1 + near * near) * bool(x)
    return value * (1 - error) * (x == near), value * (1 + error)


def _root(x: Fraction) -> tuple[Fraction, Fraction]:
    exact = Fraction(isqrt(x.numerator), isqrt(x.denominator))
    if exact * exact == x:
        return exact, exact
    value = Fraction(_DIGITS.sqrt(_decimal(x)))
    return value * (1 - _ERROR), value * (1 + _ERROR)


class Increasing(NamedTuple):
    """A function of the language that not every ordered field has. It must never decrease."""

    lean: str
    domain: Literal[">", ">=", ""]
    """How its argument must compare with 0."""
    bounds: Callable[[Fraction], tuple[Fraction, Fraction]]


#: To read, print and evaluate another such function, and to know where it is defined, add it here.
FUNCTIONS = {
    "ln": Increasing("log", ">", _logarithm),
    "exp": Increasing("exp", "", _exponential),
    "sqrt": Increasing("sqrt", ">=", _root),
}
