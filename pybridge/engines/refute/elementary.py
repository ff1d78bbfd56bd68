"""Stand-ins for `ln`, `exp` and `sqrt`. They are not exact, so they may only propose a witness."""

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from pybridge.engines.refute.amounts import Amount, Known, add, multiply, plain, power, where
from pybridge.language.enclosure import Enclosure, Real, Undecided, elementary
from pybridge.solver.terms import Script, all_of, any_of, compare, implies, negate, times

#: A value is rounded to a fraction with about this denominator, so that 2^K comes out whole.
_PRECISION = 10**6
_LARGEST_EXPONENT, _LARGEST_PRODUCT = 700, 8
_SCALES = tuple(map(Fraction, ("1/1000", "1/100", "1/10", "1/4", "1/2", "3/4", "9/10")))
#: What the solver may choose as an argument.
_KNOTS: dict[str, tuple[Known, ...]] = {
    "ln": (1, *_SCALES, *(1 / x for x in _SCALES)),
    "exp": (0, 1, -1, 2, -2, 4, -4, 10, -10, *_SCALES, *(-x for x in _SCALES)),
}


def approximate(script: Script, function: str, operand: Amount) -> Amount:
    """Any value will do where the function is not defined: the claim's provisos rule that out."""
    if isinstance(operand, Known):
        return _value(function, operand)
    value = script.named(plain(operand))
    if function == "sqrt":
        root = script.real()
        script.require(
            compare(root, ">=", 0), implies(compare(value, ">=", 0), compare(times(root, root), "=", value))
        )
        return root
    knots = {compare(value, "=", x): _value(function, x) for x in _KNOTS[function]}
    script.require(any_of([*knots, function == "ln" and compare(value, "<=", 0)]))
    return add(where(*each) for each in knots.items())


def raised(script: Script, base: Amount, exponent: Amount) -> Amount:
    """A small whole exponent is multiplied out. For any other, a negative base gets no sign."""
    if isinstance(exponent, Known) and exponent in range(-_LARGEST_PRODUCT, _LARGEST_PRODUCT + 1):
        return power(script, base, int(exponent))
    general = approximate(script, "exp", multiply(script, exponent, approximate(script, "ln", base)))
    is_zero = compare(plain(base), "=", 0)
    return add(
        [where(negate(is_zero), general), where(all_of([is_zero, compare(plain(exponent), "=", 0)]), 1)]
    )


@lru_cache(maxsize=1024)
def _value(function: str, x: Known) -> Fraction:
    near = max(-_LARGEST_EXPONENT, min(x, _LARGEST_EXPONENT)) if function == "exp" else x
    with suppress(ZeroDivisionError, Undecided):
        return rounded(elementary(function, Fraction(near)))
    return Fraction(0)


def rounded(value: Real) -> Fraction:
    """The value itself if it is known exactly, and else a simple fraction near it."""
    if not isinstance(value, Enclosure):
        return Fraction(value)
    x = (value.low + value.high) / 2
    return 1 / (1 / x).limit_denominator(_PRECISION) if 0 < abs(x) < 1 else x.limit_denominator(_PRECISION)
