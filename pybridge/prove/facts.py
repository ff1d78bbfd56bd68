"""The lemmas that Lean has registered with `@[prover_fact]`, as the catalogue exports them."""

from dataclasses import dataclass
from functools import cache, cached_property

from pybridge.catalogue import Catalogue
from pybridge.claims.analysis import quantities, substitute, walk
from pybridge.claims.parser import parse
from pybridge.claims.syntax import Expectation, Formula, Probability, Quantity, Term
from pybridge.engines.inequality.proof import Hypothesis, Reason
from pybridge.lean.statement import Statement


@dataclass(frozen=True)
class Fact:
    """`binds` and `arguments` name variables and hypotheses as a claim's Lean statement does."""

    lean: str
    module: str
    claim: str
    binds: tuple[str, ...]
    arguments: tuple[str, ...]
    result: str

    @cached_property
    def formula(self) -> Formula:
        return _parsed(self.claim)

    @property
    def has_level(self) -> bool:
        """Whether it holds for any term in place of `delta`."""
        return Quantity.DELTA in quantities(self.formula)

    @property
    def averages(self) -> list[Probability | Expectation]:
        return [part for part in walk(self.formula) if isinstance(part, Probability | Expectation)]

    def applies_to(self, statement: Statement) -> bool:
        return {"δ", *statement.variables, *statement.hypotheses}.issuperset(self.binds)

    def cite(self, level: Term = Quantity.DELTA) -> Hypothesis:
        return Hypothesis(substitute(self.formula, {Quantity.DELTA: level}), Cited(self, level))


@dataclass(frozen=True)
class Cited(Reason):
    """If the fact is about the world, it holds surely."""

    fact: Fact
    level: Term


_parsed = cache(parse)


def facts_of(catalogue: Catalogue) -> list[Fact]:
    return [
        Fact(**item | {"binds": tuple(item["binds"]), "arguments": tuple(item["arguments"])})
        for item in catalogue.facts
    ]
