"""Has sympy confirm each identity of a proof, from the terms as written and apart from the search."""

from collections import defaultdict
from itertools import product
from math import prod
from typing import Any

from pybridge.engines.prove.arithmetic.formulas import oriented
from pybridge.language.syntax import Binary, Negative, Number, Power, Term
from pybridge.proof import tree as t


def confirmed(proof: t.Fact) -> int | None:
    """How many identities of plain algebra it has; `None` unless each is positive and identically zero."""
    reasons = (each.reason for each in t.facts_in(proof))
    sums = [each.total for each in reasons if isinstance(each, t.Vanishing) and not each.opens]
    return len(sums) if all(_signs(each) == {1} and _is_zero(each) for each in sums) else None


def _signs(part: t.Reason) -> set[int]:
    """By the rule of signs."""
    match part:
        case t.Slack(fact):
            return {"<": {1}, "<=": {0, 1}, "=": {0}}[oriented(fact.formula).operator]
        case t.Signed(Number(value)) if value > 0:
            return {1}
        case t.Signed(Power(_, 2)):
            return {0, 1}
        case t.Combination("*" | "-" as operator, operands):
            return {prod(each) * (-1 if operator == "-" else 1) for each in product(*map(_signs, operands))}
        case t.Combination(_, operands) if -1 not in set().union(*(signs := [*map(_signs, operands)])):
            return {max(map(min, signs)), max(map(max, signs))}
    return {-1, 0, 1}


def _is_zero(total: t.Reason) -> bool:
    import sympy  # It takes longer to load than most proofs take to find.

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

    def summands(part: t.Reason) -> list[Any]:
        match part:
            case t.Slack(fact):
                return [value(oriented(fact.formula).right) - value(oriented(fact.formula).left)]
            case t.Combination("+", operands):
                return [x for each in operands for x in summands(each)]
            case t.Combination(operator, operands):
                return [prod(sum(summands(each)) for each in operands) * (-1 if operator == "-" else 1)]
        assert isinstance(part, t.Signed)
        return [value(part.term)]

    terms = summands(total)
    field = sympy.QQ.frac_field(sympy.Dummy(), *symbols.values())
    return not sum(map(field.from_sympy, terms), field.zero)
