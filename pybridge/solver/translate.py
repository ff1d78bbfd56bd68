"""A claim as SMT-LIB text: the symbolic twin of `pybridge.language.evaluation`."""

from collections.abc import Mapping, Sequence
from functools import reduce

from pybridge.language.analysis import denominators, depends_on_world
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
from pybridge.solver.terms import Script, Truth, Value

Values = Mapping[Quantity, Value]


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

    def value(self, term: Term, world: int = 0) -> Value:
        match term:
            case _ if isinstance(term, Quantity):
                return self.shared[term] if term in self.shared else self.worlds[world][1][term]
            case Number(number):
                return number
            case Negative(operand):
                return terms.times(-1, self.value(operand, world))
            case Binary(operator, left, right):
                return self._binary(operator, self.value(left, world), self.value(right, world))
            case Power(base, exponent):
                factors: list[Value] = [1, *[self.script.share(self.value(base, world))] * exponent]
                return reduce(terms.times, factors)
        if term not in self._averages:
            self._averages[term] = self.script.share(self.average(term))
        return self._averages[term]

    def _binary(self, operator: str, left: Value, right: Value) -> Value:
        match operator:
            case "+":
                return terms.total([left, right])
            case "-":
                return terms.minus(left, right)
            case "*":
                return terms.times(left, right)
            case "/":
                return terms.divide(left, right)
        left, right = self.script.share(left), self.script.share(right)
        return terms.choose(terms.compare(left, "<=" if operator == "min" else ">=", right), left, right)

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
            case Connective("and", first, second):
                return terms.all_of([self.truth(first, world), self.truth(second, world)])
            case Connective("or", first, second):
                return terms.any_of([self.truth(first, world), self.truth(second, world)])
            case Connective("->", first, second):
                return terms.implies(self.truth(first, world), self.truth(second, world))
        raise TypeError(f"not a formula of quantities: {formula}")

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
