"""Eliminates the variables in which the hypotheses are linear, leaving only signs of polynomials to prove.

With the other variables fixed at a sample, a linear program picks the few inequalities that contradict each
other. The multipliers that cancel their linear variables are then computed for all values at once. This
reaches degrees at which the products are too many to list.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any

from pybridge.engines.prove.arithmetic.clearing import Constraint
from pybridge.engines.prove.arithmetic.products import Form, Inequality, widest_contradiction
from pybridge.solver.polynomial import Polynomial


@dataclass(frozen=True)
class Multiple:
    """A positive `weight`, times `constraint` or 1, times `factors` that are nonnegative at the sample."""

    weight: Fraction
    constraint: Constraint | None
    factors: tuple[Form, ...]


def vanishing_sum(
    constraints: Sequence[Constraint], linear: set[int], sample: Mapping[int, Fraction], seconds: float
) -> list[Multiple] | None:
    """A sum that is identically zero, and is contradictory wherever its factors are positive."""
    fixed = {variable: value for variable, value in sample.items() if variable not in linear}
    at_sample = [Inequality(known.polynomial.substituted(fixed), known.strict) for known in constraints]
    chosen = [constraints[position] for position in widest_contradiction(at_sample, seconds)]
    if not chosen:
        return None

    from sympy import ZZ, ring
    from sympy.polys.matrices import DomainMatrix

    polynomials, *variables = ring([f"x{i}" for i in range(len(sample))], ZZ)
    rows = [polynomials(_dense(known.polynomial, len(sample))) for known in chosen]
    slopes = [[row.diff(variables[i]) for row in rows] for i in sorted(linear)]
    kernel = DomainMatrix(slopes, (len(slopes), len(rows)), polynomials.to_domain()).nullspace().to_list()
    if len(kernel) != 1:
        return None
    common = reduce(lambda a, b: a.gcd(b), kernel[0])
    multipliers = [multiplier.exquo(common) for multiplier in kernel[0]]
    remainder = -sum(multiplier * row for multiplier, row in zip(multipliers, rows, strict=True))
    pairs = zip([*multipliers, remainder], [*chosen, None], strict=True)
    summands = [_factored(multiplier, constraint, sample) for multiplier, constraint in pairs if multiplier]
    if len({summand.weight > 0 for summand in summands}) > 1:
        return None
    return [Multiple(abs(summand.weight), summand.constraint, summand.factors) for summand in summands]


def _dense(polynomial: Form, count: int) -> dict[tuple[int, ...], Fraction | int]:
    """As sympy has it: each term by the exponents of the first `count` variables."""
    return {tuple(map(monomial.count, range(count))): value for monomial, value in polynomial.terms.items()}


def _factored(multiplier: Any, constraint: Constraint | None, sample: Mapping[int, Fraction]) -> Multiple:
    content, powers = multiplier.factor_list()
    weight, factors = Fraction(int(content)), []
    for base, exponent in powers:
        factor = Polynomial(
            {(*Counter(dict(enumerate(m))).elements(),): int(value) for m, value in base.terms()}
        )
        sign = -1 if factor.at(sample) < 0 else 1
        weight *= sign**exponent
        factors += [factor.scaled(sign)] * exponent
    return Multiple(weight, constraint, tuple(factors))
