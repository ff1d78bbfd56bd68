"""Disjunctions that hold in every ordered field, or of all whole numbers."""

from collections import Counter
from collections.abc import Iterator
from math import floor

from pybridge.engines.prove.arithmetic.models import Point
from pybridge.engines.prove.arithmetic.products import Form
from pybridge.engines.prove.arithmetic.scope import Scope
from pybridge.language.syntax import ZERO, Binary, Comparison, Connective, Not, Term
from pybridge.proof.lowering import number
from pybridge.proof.tree import Fact, Reference, Rule, is_whole
from pybridge.solver.polynomial import Polynomial

#: Gaps are tried at a size below this even where no hypothesis is tight.
_SMALL = 6


def by_sign(term: Term) -> Fact:
    return Fact(
        Connective("or", Comparison("<=", term, ZERO), Comparison(">", term, ZERO)),
        Rule("le_or_gt", ["_", "_"]),
    )


def by_zero(term: Term) -> Fact:
    is_zero = Comparison("=", term, ZERO)
    return Fact(Connective("or", is_zero, Not(is_zero)), Rule("Classical.em", ["_"]))


def _gap(scope: Scope, whole: Form, below: int) -> Fact:
    term, bound = scope.clearing.variables.term(whole), number(below)
    above = Comparison("<=", Binary("+", bound, number(1)), term)
    reason = Rule(
        "Whole.gap",
        [*filter(None, map(is_whole, (term, bound)))],
        source=Reference("the integrality of sizes"),
    )
    return Fact(Connective("or", Comparison("<=", term, bound), above), reason)


def gaps(scope: Scope, point: Point) -> Iterator[Fact]:
    """Disjunctions that hold of whole numbers and rule the point out."""
    counts = [c.polynomial for c in scope.constraints if scope.is_whole(c.polynomial)]
    for count in counts:
        scale, whole = (count - Polynomial.constant(count.at({}))).primitive()
        value = whole.at(point.numbered)
        if value.denominator > 1 and count.at(point.numbered) * scale <= 1:
            yield _gap(scope, whole, floor(value))
    for variable, value in point.numbered.items():
        size = Polynomial.variable(variable)
        if value.denominator > 1 and value < _SMALL and scope.is_whole(size):
            yield _gap(scope, size, floor(value))


def boundaries(scope: Scope) -> Iterator[Fact]:
    """Splits that set apart the case where a count, and so a multiplier, is zero."""
    for constraint in scope.constraints:
        bound = constraint.polynomial
        if not constraint.strict and bound.degree == 1 and not bound.at({}) and scope.is_whole(bound):
            yield _gap(scope, bound, 0)


def multipliers(scope: Scope) -> list[Term]:
    """The unknowns that are nonnegative and might be zero. Those that occur in most products come first."""
    products = (x for each in scope.constraints for x in each.polynomial.terms if len(x) > 1)
    weak = {x.polynomial for x in scope.constraints if not x.strict}
    ranked = Counter(x for each in products for x in each).most_common()
    terms = (scope.clearing.variables.terms[x] for x, _ in ranked if Polynomial.variable(x) in weak)
    return [each for each in terms if Comparison("=", each, ZERO) not in scope.assumed]
