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
    squared: tuple[Form, ...] = ()
    """Further factors, each of which stands twice."""


def vanishing_sum(
    constraints: Sequence[Constraint], linear: set[int], sample: Mapping[int, Fraction], seconds: float
) -> list[Multiple] | None:
    """A sum that is identically zero, and is contradictory wherever its factors are positive."""
    fixed = {variable: value for variable, value in sample.items() if variable not in linear}
    at_sample = [Inequality(known.polynomial.substituted(fixed), known.strict) for known in constraints]
    chosen = [constraints[position] for position in widest_contradiction(at_sample, seconds)]
    if not chosen:
        return None

    from sympy.polys.matrices import DomainMatrix

    rows = [_in_sympy(known.polynomial, len(sample)) for known in chosen]
    polynomials = rows[0].ring
    slopes = [[row.diff(polynomials.gens[i]) for row in rows] for i in sorted(linear)]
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


def factorised(constraint: Constraint, sample: Mapping[int, Fraction]) -> list[Multiple] | None:
    """A vanishing sum of the constraint and its opposite, if that factors and is positive at the sample."""
    scale, whole = constraint.polynomial.primitive()
    opposite = _factored(-_in_sympy(whole, len(sample)), None, sample)
    if opposite.weight <= 0 or len(opposite.factors) < 2:
        return None
    counts = Counter(opposite.factors).items()
    single = tuple(factor for factor, count in counts if count % 2)
    squared = tuple(factor for factor, count in counts for _ in range(count // 2))
    return [Multiple(scale, constraint, ()), Multiple(opposite.weight, None, single, squared)]


def _in_sympy(polynomial: Form, count: int) -> Any:
    """In sympy's ring of whole polynomials in the first `count` variables."""
    from sympy import ZZ, ring

    polynomials = ring([f"x{i}" for i in range(count)], ZZ)[0]
    return polynomials({tuple(map(x.count, range(count))): value for x, value in polynomial.terms.items()})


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
