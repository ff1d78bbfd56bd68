"""A claim as a term for z3: the symbolic twin of `pybridge.language.evaluation`."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, reduce
from typing import assert_never

from pybridge.language import syntax as s
from pybridge.language.analysis import denominators, depends_on_world, names
from pybridge.language.syntax import (
    ZERO,
    Binary,
    Comparison,
    Connective,
    Expectation,
    Formula,
    Negative,
    Not,
    Number,
    Power,
    Probability,
    Quantity,
    Term,
)
from pybridge.solver import terms
from pybridge.solver.clearing import Ratio, cleared
from pybridge.solver.polynomial import Polynomial
from pybridge.solver.terms import Script, Truth, Unknown, Value

Values = Mapping[Quantity, Value]
Statement = s.Member | s.Same | s.Quantified | s.Surely | s.DefinedFormula

_CONNECTIVES: dict[str, Callable[[Truth, Truth], Truth]] = {
    "and": lambda left, right: terms.all_of((left, right)),
    "or": terms.either,
    "->": terms.implies,
    "<->": terms.iff,
}


class Untranslatable(Exception):
    """The formula speaks of something other than the quantities that an engine knows."""


@lru_cache(maxsize=64)
def parameters(formula: Formula) -> Mapping[s.Scalar, Unknown]:
    """An unknown for each of the user's numbers."""
    own = (name for name in names(formula) if isinstance(name, s.Scalar) and name.own)
    return {scalar: terms.real(f"param{i}") for i, scalar in enumerate(own)}


class Translation:
    """The quantities that all worlds share, and each world's posterior and own quantities.

    A world is named by its index. Its posterior may be 0; the caller makes them sum to 1. A model with no
    prior has the one default world.
    """

    def __init__(
        self, script: Script, shared: Values, worlds: Sequence[tuple[Value, Values]] = ((1, {}),)
    ) -> None:
        self.script = script
        self.shared = shared
        self.worlds = worlds
        self._averages: dict[Term, Value] = {}

    def quantity(self, term: Quantity, world: int) -> Value:
        known = self.shared if term in self.shared else self.worlds[world][1]
        if term not in known:
            raise Untranslatable(term)
        return known[term]

    def statement(self, formula: Statement, world: int) -> Truth:
        """The truth of a formula that is not built from comparisons."""
        raise Untranslatable(formula)

    def value(self, term: Term, world: int = 0) -> Value:
        match term:
            case Number(number):
                return number
            case Negative(operand):
                return -self.value(operand, world)
            case Binary():
                return self._binary(term, self.value(term.left, world), self.value(term.right, world))
            case Power(base, exponent):
                factors: list[Value] = [1, *[self.script.share(self.value(base, world))] * exponent]
                return reduce(terms.times, factors)
            case Probability() | Expectation():
                if term not in self._averages:
                    self._averages[term] = self.script.share(self.average(term))
                return self._averages[term]
        return self.quantity(term, world)

    def _binary(self, term: Binary, left: Value, right: Value) -> Value:
        match term.operator:
            case "+":
                return left + right
            case "-":
                return left - right
            case "*":
                return left * right
            case "/":
                return terms.divide(left, right)
            case "min" | "max":
                left, right = self.script.share(left), self.script.share(right)
                return terms.choose(left <= right if term.operator == "min" else left >= right, left, right)
        assert_never(term.operator)

    def average(self, term: Probability | Expectation) -> Value:
        """Called once for each distinct `Pr` and `E`. An encoding that does not list worlds overrides it."""
        weights = enumerate(weight for weight, _ in self.worlds)
        if isinstance(term, Probability):
            return terms.total(terms.choose(self.truth(term.event, i), weight, 0) for i, weight in weights)
        if not depends_on_world(term.term):
            return self.value(term.term)
        return terms.total(terms.times(weight, self.value(term.term, i)) for i, weight in weights)

    def truth(self, formula: Formula, world: int = 0) -> Truth:
        match formula:
            case Comparison(relation, left, right):
                return terms.compare(self.value(left, world), relation, self.value(right, world))
            case Not(operand):
                return terms.negate(self.truth(operand, world))
            case Connective(operator, left_side, right_side):
                return _CONNECTIVES[operator](self.truth(left_side, world), self.truth(right_side, world))
        return self.statement(formula, world)

    def surely(self, formula: Formula) -> Truth:
        """That the formula is true in every world of positive posterior."""
        if not depends_on_world(formula):
            return self.truth(formula)
        return terms.all_of(
            terms.implies(terms.compare(weight, ">", 0), self.truth(formula, i))
            for i, (weight, _) in enumerate(self.worlds)
        )

    def refutation(self, claim: Formula) -> Truth:
        """That the claim is asserted, and fails with positive posterior probability."""
        defined = [self.surely(Comparison("!=", term, ZERO)) for term in denominators(claim)]
        return terms.all_of([*defined, terms.negate(self.surely(claim))])


class Cleared(Translation):
    """Comparisons are multiplied out, which keeps a ratio of unknowns linear. No denominator may be 0."""

    def truth(self, formula: Formula, world: int = 0) -> Truth:
        if not (isinstance(formula, Comparison) and denominators(formula)):
            return super().truth(formula, world)
        leaves: dict[Term, int] = {}
        ratio = cleared(
            Binary("-", formula.left, formula.right),
            lambda leaf: Ratio(Polynomial.variable(leaves.setdefault(leaf, len(leaves)))),
        )
        values = [self.value(leaf, world) for leaf in leaves]

        def number(polynomial: Polynomial[int]) -> Value:
            products = ([factor, *(values[i] for i in x)] for x, factor in polynomial.terms.items())
            return terms.total(reduce(terms.times, each) for each in products)

        top, bottom = number(ratio.numerator), number(ratio.bottom)
        upright, flipped = (terms.compare(a, formula.operator, b) for a, b in ((top, 0), (0, top)))
        positive = terms.compare(bottom, ">", 0)
        return terms.all_of([terms.implies(positive, upright), terms.either(positive, flipped)])
