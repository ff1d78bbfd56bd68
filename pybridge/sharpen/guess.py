"""A ratio of polynomials in the sizes that fits a table of best values."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations_with_replacement
from math import prod

import sympy

from pybridge.models.sizes import Size

_DEGREES = ((0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (2, 1), (1, 2), (2, 2))
#: A fit counts only if this many values are left over to test it.
_SPARE_VALUES = 1
_MAX_VALUES = 200


def guess(values: Mapping[Size, Fraction]) -> str | None:
    """Small sizes are often exceptions, so the fit may start from a later |Ω|, and then says so."""
    omegas = sorted({size[0] for size in values})
    for least in omegas[: min(len(omegas) // 2, 8) + 1]:
        kept = {size: value for size, value in values.items() if size[0] >= least}
        if formula := _fit(kept, _SPARE_VALUES + (least > omegas[0])):
            return formula + f" for |Omega| >= {least}" * (least > omegas[0])
    return None


def _fit(values: Mapping[Size, Fraction], spare: int) -> str | None:
    axes = [axis for axis in range(3) if len({size[axis] for size in values}) > 1]
    symbols = [sympy.Symbol(("|U|", "|O|", "K")[axis]) for axis in axes]
    points = [
        ([(omega - seen, seen, k)[axis] for axis in axes], value)
        for (omega, seen, k), value in values.items()
    ]
    for top_degree, bottom_degree in _DEGREES:
        top, bottom = (
            [m for d in range(degree + 1) for m in combinations_with_replacement(range(len(axes)), d)]
            for degree in (top_degree, bottom_degree)
        )
        if len(points) < len(top) + len(bottom) - 1 + spare:
            continue
        rows = [
            [prod(point[i] for i in m) * value.denominator for m in top]
            + [-prod(point[i] for i in m) * value.numerator for m in bottom]
            for point, value in points[:_MAX_VALUES]
        ]
        for fit in sympy.Matrix(rows).to_DM().to_field().nullspace().to_Matrix().tolist():
            terms = [a * prod(symbols[i] for i in m) for a, m in zip(fit, top + bottom, strict=True)]
            formula = sympy.factor(sum(terms[: len(top)]) / sum(terms[len(top) :]))
            if all(formula.subs(zip(symbols, point, strict=True)) == value for point, value in points):
                return str(formula).replace("**", "^")
    return None
