"""A ratio of polynomials in the sizes that fits a table of best values."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import reduce
from itertools import combinations_with_replacement
from math import prod
from typing import Any

import sympy

from pybridge.engines.prove.arithmetic.clearing import Variables
from pybridge.language.printing import to_text
from pybridge.language.syntax import ONE, Binary, Negative, Number, Power, Term
from pybridge.models.model import Model
from pybridge.models.sizes import Size
from pybridge.solver.clearing import cleared
from pybridge.solver.polynomial import Polynomial

_DEGREES = ((0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (2, 1), (1, 2), (2, 2))
#: A fit counts only if this many values are left over to test it.
_SPARE_VALUES = 1
_MAX_VALUES = 200


def guess(values: Mapping[Size, Fraction], model: Model) -> str | None:
    """A term of the claim language. Small sizes are often exceptions, so it may start later, and says so."""
    axis = max(range(len(model.axes)), key=lambda i: len({size[i] for size in values}))
    starts = sorted({size[axis] for size in values})
    symbols = sympy.symbols(f"x:{len(model.axes) + 1}")
    for least in starts[: min(len(starts) // 2, 8) + 1]:
        kept = {size: value for size, value in values.items() if size[axis] >= least}
        if (formula := _fit(kept, symbols, _SPARE_VALUES + (least > starts[0]))) is not None:
            shortest = min(map(to_text, _writings(formula, symbols, list(kept), model)), key=len)
            return shortest + f" for {model.axes[axis].symbol} >= {least}" * (least > starts[0])
    return None


def _varying(sizes: list[Size]) -> list[int]:
    return [axis for axis, values in enumerate(zip(*sizes, strict=True)) if len(set(values)) > 1]


def _fit(values: Mapping[Size, Fraction], symbols: Any, spare: int) -> Any:
    axes = _varying(list(values))
    for degrees in _DEGREES:
        top, bottom = (
            [m for d in range(n + 1) for m in combinations_with_replacement(axes, d)] for n in degrees
        )
        if len(values) < len(top) + len(bottom) - 1 + spare:
            continue
        rows = [
            [prod(size[i] for i in m) * value.denominator for m in top]
            + [-prod(size[i] for i in m) * value.numerator for m in bottom]
            for size, value in list(values.items())[:_MAX_VALUES]
        ]
        for fit in sympy.Matrix(rows).to_DM().to_field().nullspace().to_Matrix().tolist():
            terms = [a * prod(symbols[i] for i in m) for a, m in zip(fit, top + bottom, strict=True)]
            formula = sympy.cancel(sum(terms[: len(top)]) / sum(terms[len(top) :]))
            if all(formula.subs(zip(symbols, size, strict=False)) == x for size, x in values.items()):
                return formula
    return None


def _writings(formula: Any, symbols: Any, sizes: list[Size], model: Model) -> Iterator[Term]:
    """With |U| and the like in place of an axis, or without; as one fraction, or as 1 less a fraction."""
    axes, varying = [model.term(axis.symbol) for axis in model.axes], _varying(sizes)
    forms: list[tuple[Any, Variables, list[Any]]] = []
    for name, text in model.derived_sizes.items():
        variables = _numbered([*axes, model.term(name)])
        derived = cleared(model.term(text), variables.ratio).numerator
        known: dict[int, Any] = {i: symbols[i] if i in varying else x for i, x in enumerate(sizes[-1])}
        sample = [*sizes[-1], derived.at(dict(enumerate(map(Fraction, sizes[-1]))))]
        for axis in (i for i in varying if i in derived.variables and len(derived.terms) > 1):
            (solved,) = sympy.solve(derived.at(known) - symbols[-1], symbols[axis])
            forms.append((formula.subs(symbols[axis], solved), variables, sample))
    forms.append((formula, _numbered(axes), list(sizes[-1])))
    for form, variables, sample in forms:
        point = dict(enumerate(map(Fraction, sample)))
        yield _factored(form, symbols, variables, point)
        rest = _factored(1 - form, symbols, variables, point)
        yield Binary("+", ONE, rest.operand) if isinstance(rest, Negative) else Binary("-", ONE, rest)


def _numbered(terms: list[Term]) -> Variables:
    variables = Variables()
    for term in terms:
        variables.index(term)
    return variables


def _factored(formula: Any, symbols: Any, variables: Variables, point: Mapping[int, Fraction]) -> Term:
    """Each factor is written so as to be positive at the point."""
    weight, sides = Fraction(1), []
    for exponent, side in zip((1, -1), sympy.fraction(sympy.cancel(formula)), strict=True):
        content, powers = sympy.Poly(side, *symbols).factor_list()
        weight *= Fraction(int(content.p), int(content.q)) ** exponent
        factors: list[Term] = []
        for base, n in powers:
            factor = Polynomial({(*Counter(dict(enumerate(m))).elements(),): int(x) for m, x in base.terms()})
            sign = -1 if factor.at(point) < 0 else 1
            weight *= sign**n
            written = variables.term(factor.scaled(sign))
            factors.append(written if n == 1 else Power(written, n))
        sides.append(factors)
    if not any(sides):
        return Negative(Number(-weight)) if weight < 0 else Number(weight)
    top, bottom = (
        [Number(Fraction(whole)), *factors] if whole != 1 else factors
        for whole, factors in zip((abs(weight.numerator), weight.denominator), sides, strict=True)
    )
    quotient = _product(top) if not bottom else Binary("/", _product(top), _product(bottom))
    return Negative(quotient) if weight < 0 else quotient


def _product(factors: list[Term]) -> Term:
    return reduce(lambda left, right: Binary("*", left, right), factors or [ONE])
