"""Bounds on `ln` and `exp` in numerals: tangents of their curve, at places where a point strays from it.

This is incremental linearisation (Cimatti, Griggio, Irfan, Roveri and Sebastiani, 2018). It cannot prove a
bound that is tight at an irrational place.
"""

from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction

from pybridge.language import syntax as s
from pybridge.language.enclosure import Enclosure, Real, elementary
from pybridge.proof import tree as t
from pybridge.proof.lowering import at_most, number, times

#: Beyond this a point's coordinates have too many digits to be of use.
_FARTHEST = 100
_SOURCE = t.Reference("a numerical bound", module="Innovation.Prover.Logs")


def tangents(atom: s.Elementary, operand: Fraction, digits: int) -> Iterator[t.Fact]:
    """One from each side, nearly tight where the atom's operand has this value."""
    guards = [t.suppose(s.Comparison(">", atom.operand, s.ZERO))] * (atom.function == "ln")
    if atom.function not in ("ln", "exp") or (guards and operand <= 0):
        return
    # Both functions put a point (x, e) on the curve of exp.
    x, e = (atom, atom.operand) if guards else (atom.operand, atom)
    point = t.Rule("Logs.on_log" if guards else "Logs.on_exp", [atom.operand, *guards])
    if abs(_end(elementary("ln", operand), True) if guards else operand) > _FARTHEST:
        return
    for is_below in (True, False):
        v, c, bound = _below(
            operand ** (1 if is_below else -1) if guards else operand * (1 if is_below else -1),
            bool(guards),
            digits,
        )
        line = times(v, s.Binary("+", s.ONE, s.Binary("-", x if is_below else s.Negative(x), c)))
        formula = at_most(line, e) if is_below else at_most(times(e, line), s.ONE)
        arguments = [t.Rule("Logs.On.above", [point]) if is_below else point, bound]
        reason = t.Rule("Logs.Above.line_at" if is_below else "Logs.On.line_at", arguments, source=_SOURCE)
        yield t.generalised(t.Fact(formula, reason), *guards)


def _below(place: Fraction, is_height: bool, digits: int) -> tuple[s.Term, s.Term, t.Rule]:
    """Numerals with `v <= exp(c)`, of which the place is about `v` if it `is_height`, and else `c`."""
    if is_height:
        v = _rounded(place, 2 * digits, up=False)
        c = _rounded(elementary("ln", v), digits, up=True)
    else:
        c = _rounded(place, 2 * digits, up=True)
        v = _rounded(elementary("exp", c), digits, up=False)
    data = v.numerator, v.denominator, max(c.numerator, 0), max(-c.numerator, 0), c.denominator
    checks = t.Automatic("decide +kernel"), t.Automatic("grind only")
    return number(v), number(c), t.Rule("Logs.numerals", [number(v), number(c), *data, *checks])


def _end(x: Real, up: bool) -> Fraction:
    return (x.high if up else x.low) if isinstance(x, Enclosure) else Fraction(x)


def _rounded(x: Real, digits: int, up: bool) -> Fraction:
    """A short fraction is kept as it is."""
    end = _end(x, up)
    if max(abs(end.numerator), end.denominator) < 10**digits:
        return end
    context = Context(prec=digits, rounding=ROUND_CEILING if up else ROUND_FLOOR)
    return Fraction(context.divide(Decimal(end.numerator), Decimal(end.denominator)))
