"""What is known at one point of a proof, and the contradictions that need no case split."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations, combinations_with_replacement, islice
from math import gcd, lcm, prod

from pybridge.engines.prove.arithmetic.clearing import (
    Clearing,
    Constraint,
    Variables,
    arithmetic,
    divisors,
    is_parameter,
    operands,
    unknowns,
)
from pybridge.engines.prove.arithmetic.formulas import alternatives, is_test, parts
from pybridge.engines.prove.arithmetic.products import Form, find_weights
from pybridge.engines.summaries import Summary
from pybridge.language.syntax import (
    ONE,
    ZERO,
    Binary,
    Comparison,
    Connective,
    Formula,
    Indicator,
    Not,
    Number,
    Power,
    Term,
)
from pybridge.proof import tree as t
from pybridge.proof.lowering import number
from pybridge.proof.tree import Fact, Logic, Rule, by_logic
from pybridge.solver.polynomial import Polynomial

#: Squares of higher degree swell the linear program, and seldom help.
_HIGHEST_BASE = 2
_MOST_TO_PAIR, _MOST_PAIRS = 9, 1500
_LESS_OFTEN_LINEAR: tuple[Term, ...] = (
    *(Summary.INNOVATION, Summary.CORPUS_SIZE, Summary.OMEGA, Summary.UNSEEN),
    *(Summary.DELTA, Summary.R, Summary.SPARSITY, Summary.SEEN),
)


@dataclass(frozen=True)
class Scope:
    """`comparisons` and `disjunctions` are the hypotheses in use, with their conjunctions taken apart.

    `pressing` are the disjunctions that come from the goal. `nonzero` holds the hypotheses `term != 0`,
    and `tests` those that are no comparisons.
    """

    clearing: Clearing = field(default_factory=lambda: Clearing(Variables()))
    comparisons: tuple[Fact, ...] = ()
    disjunctions: tuple[Fact, ...] = ()
    pressing: frozenset[Fact] = frozenset()
    nonzero: dict[Term, Fact] = field(default_factory=dict)
    extrema: frozenset[Term] = frozenset()
    assumed: frozenset[Formula] = frozenset()
    tests: dict[Formula, Fact] = field(default_factory=dict)

    def assume(
        self, hypotheses: Iterable[Fact], relevant: Callable[[Term], bool], pressing: bool = False
    ) -> Scope:
        """Add what the hypotheses say about the relevant unknowns alone."""
        comparisons: list[Fact] = []
        disjunctions: list[Fact] = []
        nonzero, extrema, tests = dict(self.nonzero), set(self.extrema), dict(self.tests)
        stack = list(hypotheses)[::-1]
        assumed = self.assumed.union(hypothesis.formula for hypothesis in stack)
        while stack:
            hypothesis = stack.pop()
            formula = hypothesis.formula
            if pieces := parts(formula):
                stack += [_part(piece, hypothesis) for piece in reversed(pieces)]
                continue
            if not all(map(relevant, unknowns(formula))):
                continue
            if is_test(formula):
                tests.setdefault(formula, hypothesis)
                continue
            if isinstance(formula, Comparison) and formula.operator == "!=" and formula.right == ZERO:
                nonzero.setdefault(formula.left, hypothesis)
                if factors := operands(formula.left):
                    stack += [_part(Comparison("!=", factor, ZERO), hypothesis) for factor in factors]
                    continue
                if isinstance(formula.left, Number) and formula.left.value:
                    continue
            (disjunctions if alternatives(formula) else comparisons).append(hypothesis)
            stack += _equations(hypothesis, self.comparisons)
            compared = (x for x in arithmetic(formula) if isinstance(x, Comparison))
            for term in (x for each in compared for x in arithmetic(each)):
                if isinstance(term, Term) and term not in extrema and (cases := _either_value(term)):
                    extrema.add(term)
                    stack.append(cases)
        return Scope(
            self.clearing,
            (*comparisons, *self.comparisons) if pressing else (*self.comparisons, *comparisons),
            (*disjunctions, *self.disjunctions) if pressing else (*self.disjunctions, *disjunctions),
            self.pressing.union(disjunctions) if pressing else self.pressing,
            nonzero,
            frozenset(extrema),
            assumed,
            tests,
        )

    def without(self, disjunction: Fact | None) -> Scope:
        return replace(
            self, disjunctions=tuple(other for other in self.disjunctions if other is not disjunction)
        )

    def with_sign(self, divisor: Term, sign: Fact) -> Scope:
        comparisons = self.comparisons if sign in self.comparisons else (*self.comparisons, sign)
        signed = replace(self, clearing=self.clearing.with_sign(divisor, sign), comparisons=comparisons)
        return signed.without(self.nonzero.get(divisor))

    @property
    def hypotheses(self) -> tuple[Fact, ...]:
        return self.units + self.disjunctions

    @property
    def units(self) -> tuple[Fact, ...]:
        return (*self.comparisons, *self.tests.values())

    @property
    def conflict(self) -> Fact | None:
        """The contradiction, if a test is known both to hold and to fail."""
        pairs = (
            (fact, self.tests[Not(test)]) for test, fact in self.tests.items() if Not(test) in self.tests
        )
        return next((by_logic(t.FALSE, *pair) for pair in pairs), None)

    def unsigned(self) -> list[Term]:
        """The divisors whose signs are wanted next."""
        found = dict.fromkeys(term for hypothesis in self.hypotheses for term in divisors(hypothesis.formula))
        return [term for term in found if term not in self.clearing.signs and self.clearing.can_clear(term)]

    def cases_for_signs(self) -> Iterator[Fact]:
        """The disjunctions that may settle one of those signs: the divisor is not 0, or has a maximum."""
        for divisor in self.unsigned():
            extrema = (_either_value(x) for x in arithmetic(divisor) if isinstance(x, Binary))
            said = {each.formula for each in (self.nonzero.get(divisor), *extrema) if each}
            yield from (each for each in self.disjunctions if each.formula in said)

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
        return all(t.is_whole(self.clearing.variables.terms[variable]) for variable in polynomial.variables)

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

    def contradiction(self, most_products: int, seconds: float, with_squares: bool = False) -> Fact | None:
        """If it is `with_squares`, the squares that the constraints suggest are factors too."""
        constraints = _useful(self.constraints)
        if with_squares:
            if not (completed := list(self._squares(constraints))):
                return None
            constraints += completed
        return self._weighted(constraints, self.linear_variables(constraints), most_products, seconds)

    def _weighted(
        self, constraints: list[Constraint], linear: set[int] | None, most: int, seconds: float
    ) -> Fact | None:
        weights = find_weights(constraints, linear, most, seconds)
        if weights is None:
            return None
        return self.summed(
            [(weight, [constraints[i] for i in product]) for product, weight in weights.items()]
        )

    def summed(self, summands: list[tuple[Fraction, list[Constraint]]]) -> Fact:
        """From weighted products of cleared polynomials to the hypotheses as they are written."""
        scaled = [weight * prod(factor.scale for factor in factors) for weight, factors in summands]
        unit = Fraction(gcd(*(w.numerator for w in scaled)), lcm(*(w.denominator for w in scaled)))
        total = t.add_up(
            t.multiply_out(
                [t.Signed(number(weight / unit))] * (weight != unit) + [y for x in factors for y in x.factors]
            )
            for weight, (_, factors) in zip(scaled, summands, strict=True)
        )
        compared = dict.fromkeys(x.fact for x in t.reasons_in(total) if isinstance(x, t.Slack))
        signs = dict.fromkeys(self.clearing.signs[term] for x in compared for term in divisors(x.formula))
        return Fact(t.FALSE, t.Vanishing(total, list(signs), False))

    @cached_property
    def solved(self) -> list[Constraint]:
        """The constraints, after the equations have removed what variables they can."""
        cleared = (x for x in self.comparisons if self.clearing.can_clear(x.formula))
        constraints = [y for x in cleared for y in self.clearing.constraints(x)]
        while pivot := next((x for each in constraints if each.is_equation for x in _pivots(each)), None):
            constraints = [each.without(*pivot, self.clearing.variables) for each in constraints]
        return [each for each in constraints if each.polynomial.terms or each.strict]

    def by_adding(self, seconds: float) -> Fact | None:
        """With short products alone, once the equations have removed variables. It copes with many facts."""
        return self._weighted(self.solved, None, _MOST_PAIRS, seconds)

    def by_equations(self, most_products: int, seconds: float) -> Fact | None:
        """Equations remove variables, and the others count times any small monomial, whatever its sign."""
        if not any(getattr(each.formula, "operator", "") == "=" for each in self.comparisons):
            return None
        constraints, terms = self.solved, self.clearing.variables.terms
        equations = [each for each in constraints if each.is_equation]
        variables = sorted(frozenset().union(*(each.polynomial.variables for each in constraints)))
        top = max((each.polynomial.degree for each in constraints), default=0) + 1
        multiples = (
            Constraint(
                prod(map(Polynomial.variable, chosen), start=each.polynomial.scaled(sign)),
                False,
                (*each.factors, *(t.Signed(x) for x in (number(sign), *(terms[y] for y in chosen)))),
                each.scale,
            )
            for length in range(1, top)
            for each in equations
            if length + each.polynomial.degree <= top
            for chosen in combinations_with_replacement(variables, length)
            for sign in (1, -1)
        )
        more = list(islice(multiples, most_products))
        return self._weighted([*constraints, *more], None, most_products, seconds)

    def only(self, is_kept: Callable[[Form], bool]) -> Scope:
        """With the comparisons whose polynomials pass the test, and no disjunction."""
        cleared = [known for known in self.comparisons if self.clearing.can_clear(known.formula)]
        kept = (x for x in cleared if is_kept(self.clearing.difference(x.formula).numerator))
        return replace(self, comparisons=tuple(kept), disjunctions=())

    def _squares(self, constraints: list[Constraint]) -> Iterator[Constraint]:
        bases = [x for each in constraints for x in _completed_squares(each.polynomial, 3)]
        bases += [x for each in constraints if each.strict for x in _binomials(each.polynomial)]
        nodes = (x for each in self.comparisons for x in arithmetic(each.formula))
        written = (x.base for x in nodes if isinstance(x, Power) and x.exponent > 1 and not divisors(x))
        bases += [self.clearing.difference(Comparison("<", ZERO, x)).numerator for x in written]
        return map(self.square, {x * x: x for x in bases if 0 < x.degree <= _HIGHEST_BASE}.values())

    def square(self, base: Form) -> Constraint:
        reason = t.Signed(Power(self.clearing.variables.term(base), 2))
        return Constraint(base * base, False, (reason,), Fraction(1))


def _pivots(equation: Constraint) -> Iterator[tuple[int, Constraint]]:
    """The variables for which it can be solved with no division."""
    for variable in sorted(equation.polynomial.variables, reverse=True):
        if len(powers := equation.polynomial.coefficients(variable)) == 2 and not powers[1].degree:
            yield variable, equation


def _equations(weak: Fact, known: Iterable[Fact]) -> list[Fact]:
    """By antisymmetry. Only an equation may be multiplied by a term of unknown sign."""
    match weak.formula:
        case Comparison("<=", a, b):
            opposite = (x for x in known if x.formula == Comparison("<=", b, a))
            return [Fact(Comparison("=", a, b), Rule("Std.le_antisymm", [weak, x])) for x in opposite]
    return []


def _part(formula: Formula, whole: Fact) -> Fact:
    is_part = isinstance(whole.reason, Logic) and len(whole.reason.facts) == 1 and not whole.reason.at
    return Fact(formula, whole.reason) if is_part else by_logic(formula, whole)


def _either_value(term: Term) -> Fact | None:
    """An indicator is 1 or 0, and a maximum or a minimum is one of its operands."""
    if isinstance(term, Indicator):
        holds = Connective("and", term.event, Comparison("=", term, ONE))
        fails = Connective("and", Not(term.event), Comparison("=", term, ZERO))
        return Fact(Connective("or", holds, fails), Rule("indicator_cases", ["_"]))
    if not (isinstance(term, Binary) and term.operator in ("min", "max")):
        return None
    a, b = term.left, term.right
    first, second = (b, a) if term.operator == "max" else (a, b)
    ascending = Connective("and", Comparison("<=", a, b), Comparison("=", term, first))
    descending = Connective("and", Comparison("<=", b, a), Comparison("=", term, second))
    return Fact(Connective("or", ascending, descending), Rule(f"{term.operator}Of_cases", ["_", "_"]))


def _completed_squares(polynomial: Form, depth: int) -> Iterator[Form]:
    """For each variable x in which it is ax² + bx + c, the base 2ax + b; then the same of b² - 4ac."""
    for variable in sorted(polynomial.variables):
        if len(coefficients := polynomial.coefficients(variable)) == 3:
            c, b, a = coefficients
            yield (a.scaled(2) * Polynomial.variable(variable) + b).primitive()[1]
            if depth > 1 and a.degree == 0:
                yield from _completed_squares(b * b - (a * c).scaled(4), depth - 1)


def _binomials(polynomial: Form) -> Iterator[Form]:
    """The bases of the squares that compare two of its negative terms with their geometric mean."""
    negative = [Counter(monomial) for monomial, value in polynomial.terms.items() if value < 0]
    for a, b in combinations(negative[:_MOST_TO_PAIR], 2):
        if 1 not in (*(a - b).values(), *(b - a).values()):
            halves = [[x for x, n in each.items() for _ in range(n // 2)] for each in (a - b, b - a)]
            for roots in (halves, map(set, halves)):
                first, second = (Polynomial.variable(*each) for each in roots)
                yield first - second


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
