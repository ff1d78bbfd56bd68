"""Which way a claim gets weaker in `c`. Without that, a best value means nothing.

The quantities are treated as unrelated numbers in their ranges, so what is shown holds of every witness.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from pybridge.engines.summaries import WORLD_QUANTITIES, Summary
from pybridge.language.analysis import denominators, depends_on_world, premises, quantities
from pybridge.language.syntax import Expectation, Formula, Probability, Quantity, Term
from pybridge.models.sizes import Size
from pybridge.sharpen.domain import Domain
from pybridge.solver.smt import Solution
from pybridge.solver.solving import find
from pybridge.solver.terms import Script, Truth, Value, all_of, choose, compare, negate
from pybridge.solver.translate import Translation

_SECONDS = 2
_MAX_POLES = 4


class _Side(Translation):
    """The claim in an arbitrary world, at one of two values of `c`."""

    def __init__(self, pair: "_Pair", index: int) -> None:
        super().__init__(pair.script, pair.values | {Summary.UNKNOWN: pair.c[index]})
        self._pair, self._index = pair, index

    def average(self, term: Probability | Expectation) -> Value:
        return self._pair.average(term)[self._index]

    def body(self, term: Probability | Expectation) -> Value:
        return (
            choose(self.truth(term.event), 1, 0) if isinstance(term, Probability) else self.value(term.term)
        )


class _Pair:
    """What is known of a claim at two values `c[0] < c[1]` of a domain."""

    def __init__(self, claim: Formula, size: Size, domain: Domain) -> None:
        omega, seen, sparsity = size
        self.claim = claim
        self.script = script = Script()
        self.values: dict[Quantity, Value] = {
            Summary.OMEGA: omega,
            Summary.SEEN: seen,
            Summary.UNSEEN: omega - seen,
            Summary.SPARSITY: sparsity,
        }
        for quantity in sorted(quantities(claim) - {*self.values, Summary.UNKNOWN}, key=str):
            self.values[quantity] = value = script.real()
            if quantity in WORLD_QUANTITIES or quantity == Summary.INNOVATION:
                script.require(compare(value, ">=", 0), compare(value, "<=", 1))
            elif quantity != Summary.DELTA:
                script.require(compare(value, ">=", 1 if quantity == Summary.R else seen))
        self.c = script.real("c"), script.real("c")
        script.require(compare(self.c[0], "<", self.c[1]))
        if domain.low is not None:
            script.require(compare(self.c[0], ">=" if domain.closed else ">", domain.low))
        if domain.high is not None:
            script.require(compare(self.c[1], "<", domain.high))
        self._averages: dict[Term, tuple[Value, Value]] = {}
        self.sides = _Side(self, 0), _Side(self, 1)
        for premise in premises(claim):
            if not depends_on_world(premise) and Summary.UNKNOWN not in quantities(premise):
                script.require(self.sides[0].truth(premise))

    def example(self, truth: Truth) -> Solution:
        script = self.script.copy()
        script.require(truth)
        return find(script, _SECONDS)

    def never(self, truth: Truth) -> bool:
        return self.example(truth).status == "unsat"

    def average(self, term: Probability | Expectation) -> tuple[Value, Value]:
        """Averaging keeps any inequality that holds in every world."""
        if term not in self._averages:
            bodies = [side.body(term) for side in self.sides]
            means = self._averages[term] = self.script.real(), self.script.real()
            pairs = [
                (bodies, means),
                *(((b, x), (m, x)) for b, m in zip(bodies, means, strict=True) for x in (0, 1)),
            ]
            for (a, b), (mean_a, mean_b) in pairs:
                for relation in ("<=", ">="):
                    if self.never(negate(compare(a, relation, b))):
                        self.script.require(compare(mean_a, relation, mean_b))
        return self._averages[term]

    def pole(self) -> Fraction | bool:
        """A value of c that makes a denominator zero, or whether there may be one."""
        # Inner denominators are shorter, and must come first.
        for term in sorted(denominators(self.claim), key=lambda term: len(repr(term))):
            nonzero = [compare(side.value(term), "!=", 0) for side in self.sides]
            for index in (0, 1):
                found = self.example(all_of([negate(nonzero[index]), nonzero[1 - index]]))
                if found.status != "unsat":
                    return found.status == "unknown" or found[self.c[index]]
            self.script.require(*nonzero)
        return False


def _domains(claim: Formula, size: Size) -> Iterator[Domain]:
    domain = Domain()
    for _ in range(_MAX_POLES):
        pole = _Pair(claim, size, domain).pole()
        if isinstance(pole, bool):
            break
        domain = Domain(pole)
    yield domain
    for high in (None, Fraction(1)):
        yield Domain(Fraction(0), high, closed=True)
        yield Domain(Fraction(0), high)


@dataclass(frozen=True)
class Monotonicity:
    """On this domain, what refutes the claim at one value of `sign * c` refutes it at every smaller one."""

    sign: int
    domain: Domain


def monotonicity(claim: Formula, size: Size) -> Monotonicity | None:
    for domain in _domains(claim, size):
        pair = _Pair(claim, size, domain)
        if pair.pole() is False:
            low, high = (side.truth(claim) for side in pair.sides)
            if pair.never(all_of([low, negate(high)])):
                return Monotonicity(1, domain)
            if pair.never(all_of([high, negate(low)])):
                return Monotonicity(-1, domain)
    return None
