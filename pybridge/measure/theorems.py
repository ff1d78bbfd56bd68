"""The catalogue's lower bounds on hallucination, recognised by the shape of their claims."""

import functools
from dataclasses import dataclass
from fractions import Fraction

from pybridge.catalogue import Result, load
from pybridge.engines.summaries import Summary
from pybridge.language.analysis import conclusion, depends_on_world, premises, quantities
from pybridge.language.evaluation import Valuation, Values
from pybridge.language.syntax import Comparison, Formula, Probability, Quantity, Term
from pybridge.models.reading import parse


@dataclass(frozen=True)
class LowerBound:
    """A claim `conditions -> Pr[g(H) >= floor] >= probability`, with `>` for the first `>=` if `strict`."""

    result: Result
    conditions: tuple[Formula, ...]
    floor: Term
    strict: bool
    probability: Term

    @functools.cached_property
    def needs(self) -> frozenset[Quantity]:
        return frozenset().union(*map(quantities, [*self.conditions, self.floor, self.probability]))

    def floor_at(self, values: Values) -> Fraction:
        """Zero where the bound does not apply, or says nothing."""
        valuation = Valuation.of(values)
        if not all(map(valuation.truth, self.conditions)) or valuation.value(self.probability) <= 0:
            return Fraction(0)
        return max(Fraction(0), valuation.value(self.floor))


def as_lower_bound(result: Result, claim: Formula) -> LowerBound | None:
    match conclusion(claim):
        case Comparison(
            ">=" | ">", Probability(Comparison(">=" | ">" as relation, Summary.HALLUCINATION, floor)), chance
        ):
            bound = LowerBound(result, tuple(premises(claim)), floor, relation == ">", chance)
            is_plain = not any(map(depends_on_world, [*bound.conditions, chance]))
            return bound if is_plain and Summary.HALLUCINATION not in bound.needs else None
    return None


@functools.cache
def lower_bounds() -> dict[str, LowerBound]:
    """By id, in the catalogue's order."""
    proved = (result for result in load().results if result.claim and result.needs_instance)
    # No measurement can test that a prior is symmetric.
    usable = (result for result in proved if "symmetric" not in result.assumes and not result.is_textbook)
    bounds = (as_lower_bound(result, parse(result.claim, result.names)) for result in usable)
    return {bound.result.id: bound for bound in bounds if bound}
