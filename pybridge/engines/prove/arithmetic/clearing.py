"""From comparisons of terms to inequalities of polynomials, by multiplying out the denominators."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from math import prod

from pybridge.engines.prove.arithmetic.formulas import oriented
from pybridge.engines.prove.arithmetic.products import Form, Inequality
from pybridge.language.syntax import (
    ONE,
    Binary,
    Comparison,
    Connective,
    Expectation,
    Formula,
    Indicator,
    Level,
    Negative,
    Node,
    Not,
    Number,
    Power,
    Probability,
    Quantity,
    Scalar,
    Term,
)
from pybridge.proof.lowering import number, times, written
from pybridge.proof.tree import Combination, Fact, Reason, Signed, Slack, add_up, is_whole, multiply_out
from pybridge.solver.clearing import Ratio, cleared
from pybridge.solver.polynomial import Polynomial, TooLarge


@lru_cache(maxsize=4096)
def arithmetic(node: Node) -> tuple[Node, ...]:
    """Every node that is not inside an unknown or a test, children first. A test counts as its indicator."""
    if isinstance(node, Formula) and not isinstance(node, Comparison | Connective | Not):
        return (Indicator(node),)
    inside = () if isinstance(node, Quantity | Probability | Expectation) else node.children
    return (*(part for child in inside for part in arithmetic(child)), node)


def unknowns(node: Node) -> list[Term]:
    return [part for part in arithmetic(node) if isinstance(part, Quantity | Probability | Expectation)]


def is_parameter(node: Node) -> bool:
    """Whether it is about sizes and parameters alone."""
    return all(
        each.level < Level.WORLD and (is_whole(each) or isinstance(each, Scalar)) for each in unknowns(node)
    )


def operands(term: Term) -> list[Term]:
    """Terms that are nonzero exactly if this one is."""
    match term:
        case Binary("*" | "/", left, right):
            return [left, right]
        case Negative(operand):
            return [operand]
        case Power(base, exponent) if exponent:
            return [base]
    return []


def _factors(term: Term) -> Iterator[Term]:
    for operand in operands(term):
        yield from _factors(operand)
    if not operands(term) and not (isinstance(term, Number) and term.value):
        yield term


@lru_cache(maxsize=4096)
def divisors(node: Node) -> tuple[Term, ...]:
    """The terms whose signs are needed to clear the denominators, inner ones first."""
    quotients = (part for part in arithmetic(node) if isinstance(part, Binary) and part.operator == "/")
    return tuple(dict.fromkeys(factor for quotient in quotients for factor in _factors(quotient.right)))


class Variables:
    """Numbers the terms that arithmetic does not take apart."""

    def __init__(self) -> None:
        self.terms: list[Term] = []
        self._numbers: dict[Term, int] = {}

    def index(self, term: Term) -> int:
        if term not in self._numbers:
            self._numbers[term] = len(self.terms)
            self.terms.append(term)
        return self._numbers[term]

    def ratio(self, term: Term) -> Ratio[int]:
        return Ratio(Polynomial.variable(self.index(term)))

    def term(self, polynomial: Form) -> Term:
        """The polynomial written out, positive terms first."""
        products = (
            times(*[self.terms[x] if n == 1 else Power(self.terms[x], n) for x, n in each.items()] or [ONE])
            for each in polynomial.monomials
        )
        return written(dict(zip(products, map(Fraction, polynomial.terms.values()), strict=True)))


@lru_cache(maxsize=4096)
def cancelled(term: Term) -> Term:
    """As one fraction, without the unknowns that divide both parts. It is equal where both are defined."""
    variables = Variables()
    with suppress(ZeroDivisionError, TooLarge):
        ratio = cleared(term, variables.ratio).cancelled()
        parts = map(variables.term, (ratio.numerator, *ratio.denominator.elements()))
        return reduce(lambda a, b: Binary("/", a, b), parts)
    return term


@dataclass(frozen=True)
class Constraint(Inequality):
    """The polynomial is `scale` times the product of `factors`."""

    factors: tuple[Reason, ...]
    scale: Fraction
    is_equation: bool = False

    def without(self, variable: int, equation: Constraint, variables: Variables) -> Constraint:
        """Less the multiple of the equation that removes the variable, in which the equation is linear."""
        rest, quotient = self.polynomial, Polynomial[int]({})
        slope = Fraction(equation.polynomial.coefficients(variable)[1].at({}))
        while len(powers := rest.coefficients(variable)) > 1:
            top = powers[-1].scaled(1 / slope) * Polynomial.variable(variable) ** (len(powers) - 2)
            rest, quotient = rest - top * equation.polynomial, quotient + top
        if not quotient.terms:
            return self
        multiple = variables.term(quotient.scaled(-equation.scale * self.scale.denominator))
        parts = (*self.factors, Signed(number(self.scale.numerator))), (*equation.factors, Signed(multiple))
        total = add_up(map(multiply_out, parts))
        return Constraint(rest, self.strict, (total,), Fraction(1, self.scale.denominator), self.is_equation)


class Clearing:
    """Knows the signs of some divisors, and so can clear the comparisons that have no others."""

    def __init__(self, variables: Variables) -> None:
        self.variables = variables
        self.signs: dict[Term, Fact] = {}
        self._positive: dict[Form, Constraint] = {}
        self._differences: dict[Formula, Ratio[int]] = {}

    def with_sign(self, divisor: Term, sign: Fact) -> Clearing:
        """`sign` says `divisor > 0` or `divisor < 0`."""
        (constraint,) = self.constraints(sign)
        wider = Clearing(self.variables)
        wider.signs = self.signs | {divisor: sign}
        wider._positive = {constraint.polynomial: constraint} | self._positive
        wider._differences = dict(self._differences)
        return wider

    def can_clear(self, node: Node) -> bool:
        return all(divisor in self.signs for divisor in divisors(node))

    def difference(self, comparison: Formula) -> Ratio[int]:
        """The larger side less the smaller, over positive factors."""
        if comparison not in self._differences:
            sides = oriented(comparison)
            value = cleared(Binary("-", sides.right, sides.left), self.variables.ratio)
            factors = [x if x in self._positive else -x for x in value.denominator.elements()]
            flips = sum(x not in self._positive for x in value.denominator.elements())
            self._differences[comparison] = Ratio(value.numerator.scaled((-1) ** flips), Counter(factors))
        return self._differences[comparison]

    def constraints(self, hypothesis: Fact) -> list[Constraint]:
        """One for an inequality, and two for an equation."""
        difference, relation = self.difference(hypothesis.formula), oriented(hypothesis.formula).operator
        multipliers = [self._positive[factor] for factor in difference.denominator.elements()]
        scale, polynomial = difference.numerator.primitive()
        scale *= prod(multiplier.scale for multiplier in multipliers)
        factors = tuple(factor for multiplier in multipliers for factor in multiplier.factors)
        found = [
            Constraint(polynomial, relation == "<", (Slack(hypothesis), *factors), scale, relation == "=")
        ]
        if relation == "=":
            found.append(
                Constraint(
                    polynomial.scaled(-1), False, (Combination("-", [Slack(hypothesis)]), *factors), scale
                )
            )
        return found
