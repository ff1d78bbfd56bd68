"""Has sympy confirm each identity of a proof, from the terms as written and apart from the search."""

from collections import defaultdict
from collections.abc import Iterable
from math import prod
from typing import Any

import sympy

from pybridge.engines.inequality.proof import Contradiction, Multiplicand, Slack, oriented
from pybridge.language.syntax import Binary, Negative, Number, Power, Term


def confirmed(contradictions: Iterable[Contradiction]) -> bool:
    """Whether each sum has positive weights, has a product of positive factors, and is identically zero."""
    return all(map(_confirmed, contradictions))


def _confirmed(contradiction: Contradiction) -> bool:
    symbols: defaultdict[Term, Any] = defaultdict(sympy.Dummy)

    def value(term: Term) -> Any:
        match term:
            case Number(number):
                return sympy.Rational(number.numerator, number.denominator)
            case Negative(operand):
                return -value(operand)
            case Power(base, exponent):
                return value(base) ** exponent
            case Binary("+" | "-" as operator, left, right):
                return value(left) + value(right) * (1 if operator == "+" else -1)
            case Binary("*" | "/" as operator, left, right):
                return value(left) * value(right) ** (1 if operator == "*" else -1)
        return symbols[term]

    def multiplicand(factor: Multiplicand) -> Any:
        if not isinstance(factor, Slack):
            return value(factor.base) ** 2
        sides = oriented(factor.hypothesis.formula)
        return (value(sides.right) - value(sides.left)) * (-1 if factor.backwards else 1)

    products = contradiction.products
    positive = any(all(map(_is_positive, factors)) for _, factors in products)
    signed = all(weight > 0 and all(map(_is_nonnegative, factors)) for weight, factors in products)
    summands = [prod(map(multiplicand, factors), start=sympy.Integer(weight)) for weight, factors in products]
    field = sympy.QQ.frac_field(sympy.Dummy(), *symbols.values())
    return positive and signed and not sum(map(field.from_sympy, summands), field.zero)


def _is_positive(factor: Multiplicand) -> bool:
    return isinstance(factor, Slack) and oriented(factor.hypothesis.formula).operator == "<"


def _is_nonnegative(factor: Multiplicand) -> bool:
    return (
        not (isinstance(factor, Slack) and factor.backwards)
        or oriented(factor.hypothesis.formula).operator == "="
    )
