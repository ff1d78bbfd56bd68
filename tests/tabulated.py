"""Formulas of the papers' own quantities, given a table of their values. An oracle for tests."""

from contextlib import suppress
from fractions import Fraction

from pybridge.engines.summaries import CORPUS_QUANTITIES
from pybridge.language.analysis import premises
from pybridge.language.evaluation import ARITHMETIC, RELATIONS
from pybridge.language.printing import to_text
from pybridge.language.syntax import (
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
from pybridge.models.prompted import PROMPTED

#: Each quantity, by its text.
NAMED = {to_text(each): each for each in CORPUS_QUANTITIES}
NAMED |= {name: PROMPTED.term(name) for name in ("err", "err_iiv", "gap", "maxV", "minE")}


class Tabulated:
    """The quantities that all worlds share, and each world's positive posterior and own quantities.

    A world is named by its index. A model with no prior has the one default world.
    """

    def __init__(self, shared, worlds=((Fraction(1), {}),)) -> None:
        self.shared = shared
        self.worlds = worlds
        self._averages: dict[Term, Fraction] = {}

    def value(self, term: Term, world: int = 0) -> Fraction:
        """Raises `ZeroDivisionError` where a denominator is zero."""
        match term:
            case _ if isinstance(term, Quantity):
                return self.shared[term] if term in self.shared else self.worlds[world][1][term]
            case Number(value):
                return value
            case Negative(operand):
                return -self.value(operand, world)
            case Binary(name, left, right):
                return ARITHMETIC[name](self.value(left, world), self.value(right, world))
            case Power(base, exponent):
                return self.value(base, world) ** exponent
        if term not in self._averages:
            self._averages[term] = self._average(term)
        return self._averages[term]

    def _average(self, term: Probability | Expectation) -> Fraction:
        weights = enumerate(weight for weight, _ in self.worlds)
        if isinstance(term, Probability):
            return sum((weight for i, weight in weights if self.truth(term.event, i)), Fraction(0))
        return sum((weight * self.value(term.term, i) for i, weight in weights), Fraction(0))

    def truth(self, formula: Formula, world: int = 0) -> bool:
        match formula:
            case Comparison(relation, left, right):
                return RELATIONS[relation](self.value(left, world), self.value(right, world))
            case Not(operand):
                return not self.truth(operand, world)
            case Connective("and", first, second):
                return self.truth(first, world) and self.truth(second, world)
            case Connective("or", first, second):
                return self.truth(first, world) or self.truth(second, world)
        return not self.truth(formula.left, world) or self.truth(formula.right, world)

    def _truths(self, formula: Formula) -> list[bool | None]:
        """`None` in a world where a zero denominator is reached."""
        found = []
        for world in range(len(self.worlds)):
            found.append(None)
            with suppress(ZeroDivisionError):
                found[-1] = self.truth(formula, world)
        return found

    def failing_worlds(self, claim: Formula) -> list[int]:
        """The worlds where the claim is defined and false."""
        return [world for world, truth in enumerate(self._truths(claim)) if truth is False]

    def meets_premise(self, claim: Formula) -> bool:
        """Whether in some world the claim is defined, and its premise true."""
        defined = (world for world, truth in enumerate(self._truths(claim)) if truth is not None)
        return any(all(self.truth(premise, world) for premise in premises(claim)) for world in defined)
