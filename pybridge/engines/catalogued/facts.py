"""The lemmas that Lean has registered with `@[prover_fact]`, as the catalogue exports them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pybridge.engines.inequality.proof import Hypothesis, Reason
from pybridge.engines.registered import FACTS, formula_of
from pybridge.engines.summaries import CORPUS_QUANTITIES, Summary
from pybridge.language.analysis import quantities, substitute, unfold, walk
from pybridge.language.syntax import (
    Comparison,
    Connective,
    Expectation,
    Formula,
    Not,
    Probability,
    Scalar,
    Term,
)
from pybridge.lean.printing import Printer
from pybridge.lean.statement import Statement
from pybridge.models.corpus import CORPUS


@dataclass(frozen=True)
class Fact:
    """`binds` and `arguments` name variables and hypotheses as a claim's Lean statement does."""

    lean: str
    module: str
    claim: str
    binds: tuple[str, ...]
    arguments: tuple[str, ...]
    result: str
    title: str = ""
    """What to call one that restates no catalogued result."""

    @cached_property
    def formula(self) -> Formula:
        return CORPUS.formula(self.claim) if self.is_to_order else formula_of(self.claim)

    @property
    def has_level(self) -> bool:
        """Whether it holds for any term in place of `delta`."""
        return Summary.DELTA in quantities(self.formula)

    @property
    def averages(self) -> list[Probability | Expectation]:
        return [part for part in walk(self.formula) if isinstance(part, Probability | Expectation)]

    @property
    def is_to_order(self) -> bool:
        """Whether it is an instance that `thresholds.py` has made, and not a registered lemma."""
        return self.module == FACTS

    @property
    def is_fine(self) -> bool:
        """Whether it is one of those that few claims need, and that slow the others down."""
        return self.module in (f"{FACTS}.{name}" for name in ("Peak", "Cells", "Shortfall"))

    def applies_to(self, statement: Statement) -> bool:
        return {"δ", *statement.variables, *statement.hypotheses}.issuperset(self.binds)

    def cite(self, level: Term = Summary.DELTA) -> Hypothesis:
        return Hypothesis(substitute(self.formula, {Summary.DELTA: level}), Cited(self, level))


@dataclass(frozen=True)
class Cited(Reason):
    """If the fact is about the world, it holds surely."""

    fact: Fact
    level: Term


LEAN = Printer.of(CORPUS)


def in_summaries(formula: Formula) -> Formula | None:
    """With its abbreviations written out, as Lean has it; `None` if the facts cannot speak of it."""
    plain = unfold(formula, CORPUS_QUANTITIES.__contains__)
    simple = (
        isinstance(x, Comparison | Not | Connective) and getattr(x, "operator", "") != "<->"
        for x in walk(plain)
        if isinstance(x, Formula)
    )
    known = (x in CORPUS_QUANTITIES or is_own_number(x) for x in quantities(plain))
    return plain if all(known) and all(simple) else None


def is_own_number(term: Term) -> bool:
    """A parameter of which no fact speaks."""
    return isinstance(term, Scalar) and term.own and term not in CORPUS_QUANTITIES


def facts_of(exported: Sequence[Mapping[str, Any]]) -> list[Fact]:
    return [
        Fact(x["lean"], x["module"], x["claim"], tuple(x["binds"]), tuple(x["arguments"]), x["result"])
        for x in exported
        if not x["written"]
    ]
