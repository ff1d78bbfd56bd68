"""What is known at one point of a proof, and the contradictions that need no case split."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm, prod

from pybridge.engines.inequality.clearing import (
    WHOLE,
    ZERO,
    Clearing,
    Constraint,
    Variables,
    arithmetic,
    divisors,
    is_parameter,
    operands,
    unknowns,
)
from pybridge.engines.inequality.products import Form, find_weights
from pybridge.engines.inequality.proof import (
    Contradiction,
    Extremum,
    Factor,
    Hypothesis,
    Part,
    Square,
    alternatives,
    parts,
)
from pybridge.engines.summaries import Summary
from pybridge.language.syntax import Binary, Comparison, Connective, Formula, Number, Term
from pybridge.solver.polynomial import Polynomial

#: Squares of higher degree swell the linear program, and seldom help.
_HIGHEST_BASE = 2
_LESS_OFTEN_LINEAR: tuple[Term, ...] = (
    *(Summary.INNOVATION, Summary.CORPUS_SIZE, Summary.OMEGA, Summary.UNSEEN),
    *(Summary.DELTA, Summary.R, Summary.SPARSITY, Summary.SEEN),
)


@dataclass(frozen=True)
class Scope:
    """`comparisons` and `disjunctions` are the hypotheses in use, with their conjunctions taken apart.

    `pressing` are the disjunctions that come from the goal. `nonzero` holds the hypotheses `term != 0`.
    """

    clearing: Clearing = field(default_factory=lambda: Clearing(Variables()))
    comparisons: tuple[Hypothesis, ...] = ()
    disjunctions: tuple[Hypothesis, ...] = ()
    pressing: frozenset[Hypothesis] = frozenset()
    nonzero: dict[Term, Hypothesis] = field(default_factory=dict)
    extrema: frozenset[Binary] = frozenset()
    assumed: frozenset[Formula] = frozenset()

    def assume(
        self, hypotheses: Iterable[Hypothesis], relevant: Callable[[Term], bool], pressing: bool = False
    ) -> Scope:
        """Add what the hypotheses say about the relevant unknowns alone."""
        comparisons: list[Hypothesis] = []
        disjunctions: list[Hypothesis] = []
        nonzero, extrema = dict(self.nonzero), set(self.extrema)
        stack = list(hypotheses)[::-1]
        assumed = self.assumed.union(hypothesis.formula for hypothesis in stack)
        while stack:
            hypothesis = stack.pop()
            formula = hypothesis.formula
            if pieces := parts(formula):
                stack += [Hypothesis(piece, Part(hypothesis, i)) for i, piece in enumerate(pieces)][::-1]
                continue
            if not all(map(relevant, unknowns(formula))):
                continue
            if isinstance(formula, Comparison) and formula.operator == "!=" and formula.right == ZERO:
                nonzero.setdefault(formula.left, hypothesis)
                if factors := operands(formula.left):
                    for i, factor in enumerate(factors):
                        stack.append(Hypothesis(Comparison("!=", factor, ZERO), Factor(hypothesis, i)))
                    continue
                if isinstance(formula.left, Number) and formula.left.value:
                    continue
            (disjunctions if alternatives(formula) else comparisons).append(hypothesis)
            for term in arithmetic(formula):
                if isinstance(term, Binary) and term.operator in ("min", "max") and term not in extrema:
                    extrema.add(term)
                    stack.append(_either_operand(term))
        return Scope(
            self.clearing,
            (*comparisons, *self.comparisons) if pressing else (*self.comparisons, *comparisons),
            (*disjunctions, *self.disjunctions) if pressing else (*self.disjunctions, *disjunctions),
            self.pressing.union(disjunctions) if pressing else self.pressing,
            nonzero,
            frozenset(extrema),
            assumed,
        )

    def without(self, disjunction: Hypothesis | None) -> Scope:
        return replace(
            self, disjunctions=tuple(other for other in self.disjunctions if other is not disjunction)
        )

    def with_sign(self, divisor: Term, sign: Hypothesis) -> Scope:
        comparisons = self.comparisons if sign in self.comparisons else (*self.comparisons, sign)
        signed = replace(self, clearing=self.clearing.with_sign(divisor, sign), comparisons=comparisons)
        return signed.without(self.nonzero.get(divisor))

    @property
    def hypotheses(self) -> tuple[Hypothesis, ...]:
        return self.comparisons + self.disjunctions

    def unsigned(self) -> list[Term]:
        """The divisors whose signs are wanted next."""
        found = dict.fromkeys(term for hypothesis in self.hypotheses for term in divisors(hypothesis.formula))
        return [term for term in found if term not in self.clearing.signs and self.clearing.can_clear(term)]

    @cached_property
    def constraints(self) -> list[Constraint]:
        """One for each polynomial, strict if any is."""
        best: dict[Form, Constraint] = {}
        for hypothesis in self.comparisons:
            if self.clearing.can_clear(hypothesis.formula):
                for new in self.clearing.constraints(hypothesis):
                    if new.polynomial not in best or new.strict > best[new.polynomial].strict:
                        best[new.polynomial] = new
        return list(best.values())

    def is_whole(self, polynomial: Form) -> bool:
        return all(self.clearing.variables.terms[variable] in WHOLE for variable in polynomial.variables)

    def linear_variables(self, constraints: list[Constraint]) -> set[int]:
        """Variables in which the constraints are jointly affine: masses if there are any, else parameters."""
        terms = self.clearing.variables.terms
        monomials = [monomial for constraint in constraints for monomial in constraint.polynomial.monomials]
        ranks = {quantity: rank for rank, quantity in enumerate(_LESS_OFTEN_LINEAR, 1)}
        order = sorted(set().union(*monomials), key=lambda i: (ranks.get(terms[i], 0), i))
        linear: set[int] = set()
        for parameters in (False, True):
            for variable in (i for i in order if is_parameter(terms[i]) == parameters):
                if all(m[variable] == 1 and linear.isdisjoint(m) for m in monomials if variable in m):
                    linear.add(variable)
            if linear:
                break
        return linear

    def contradiction(
        self, most_products: int, seconds: float, squares: Iterable[Hypothesis] | None = None
    ) -> Contradiction | None:
        """With `squares`, those inequalities and the completed squares of quadratics are factors too."""
        constraints = _useful(self.constraints)
        if squares is not None:
            if not (completed := list(self._squares(constraints))):
                return None
            usable = [known for known in squares if self.clearing.can_clear(known.formula)]
            constraints += [new for known in usable for new in self.clearing.constraints(known)] + completed
        weights = find_weights(constraints, self.linear_variables(constraints), most_products, seconds)
        if weights is None:
            return None
        return self.summed(
            [(weight, [constraints[i] for i in product]) for product, weight in weights.items()]
        )

    def summed(self, summands: list[tuple[Fraction, list[Constraint]]]) -> Contradiction:
        """From weighted products of cleared polynomials to the hypotheses as they are written."""
        scaled = [weight * prod(factor.scale for factor in factors) for weight, factors in summands]
        unit = Fraction(gcd(*(w.numerator for w in scaled)), lcm(*(w.denominator for w in scaled)))
        products = tuple(
            (int(weight / unit), tuple(part for factor in factors for part in factor.factors))
            for weight, (_, factors) in zip(scaled, summands, strict=True)
        )
        wanted = [term for used in Contradiction(products, ()).compared for term in divisors(used.formula)]
        return Contradiction(products, tuple(self.clearing.signs[term] for term in dict.fromkeys(wanted)))

    def without_variables(self, variables: set[int]) -> Scope:
        """Only the comparisons that are free of these, and no disjunction."""
        cleared = [known for known in self.comparisons if self.clearing.can_clear(known.formula)]
        free = (
            k
            for k in cleared
            if variables.isdisjoint(self.clearing.difference(k.formula).numerator.variables)
        )
        return replace(self, comparisons=tuple(free), disjunctions=())

    def _squares(self, constraints: list[Constraint]) -> Iterator[Constraint]:
        bases = (base for constraint in constraints for base in _completed_squares(constraint.polynomial, 3))
        for square, base in {base * base: base for base in bases if base.degree <= _HIGHEST_BASE}.items():
            yield Constraint(square, False, (Square(self.clearing.variables.term(base)),), Fraction(1))


def _either_operand(term: Binary) -> Hypothesis:
    a, b = term.left, term.right
    first, second = (b, a) if term.operator == "max" else (a, b)
    ascending = Connective("and", Comparison("<=", a, b), Comparison("=", term, first))
    descending = Connective("and", Comparison("<=", b, a), Comparison("=", term, second))
    return Hypothesis(Connective("or", ascending, descending), Extremum(term))


def _completed_squares(polynomial: Form, depth: int) -> Iterator[Form]:
    """For each variable x in which it is ax² + bx + c, the base 2ax + b; then the same of b² - 4ac."""
    for variable in sorted(polynomial.variables):
        if len(coefficients := polynomial.coefficients(variable)) == 3:
            c, b, a = coefficients
            yield (a.scaled(2) * Polynomial.variable(variable) + b).primitive()[1]
            if depth > 1 and a.degree == 0:
                yield from _completed_squares(b * b - (a * c).scaled(4), depth - 1)


def _useful(constraints: list[Constraint]) -> list[Constraint]:
    """Without those that hold trivially, or can all be met by moving one variable far enough."""
    constraints = [c for c in constraints if c.polynomial.degree or c.polynomial.at({}) < c.strict]
    for variable in frozenset().union(*(constraint.polynomial.variables for constraint in constraints)):
        slopes = [
            c.polynomial.coefficients(variable)[1:] for c in constraints if variable in c.polynomial.variables
        ]
        constant = all(len(slope) == 1 and slope[0].degree == 0 for slope in slopes)
        if constant and len({slope[0].at({}) > 0 for slope in slopes}) == 1:
            return _useful([c for c in constraints if variable not in c.polynomial.variables])
    return constraints
