"""A claim, as the formulas that a counterexample makes true and the one that it makes false."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import filterfalse

from pybridge.language import syntax as s
from pybridge.language.analysis import (
    asserted,
    conclusion,
    conjuncts,
    depends_on_world,
    implication,
    premises,
    rewrite,
    unfold,
    walk,
)
from pybridge.language.evaluation import Undecided, Valuation
from pybridge.models.claim import Claim


@dataclass(frozen=True, eq=False)
class Conditions:
    """Formulas without definitions, none of which depends on the world.

    `assumed` are true, and `failing` is false. `read` are the names that the user's formulas depend on.
    """

    assumed: tuple[s.Formula, ...]
    failing: s.Formula
    read: tuple[s.Name, ...]

    @cached_property
    def nodes(self) -> list[s.Node]:
        """Each once."""
        return list({id(x): x for each in (self.failing, *self.assumed) for x in walk(each)}.values())

    @cached_property
    def mentioned(self) -> frozenset[s.Name]:
        return frozenset(node for node in self.nodes if isinstance(node, s.Name))

    @cached_property
    def is_approximate(self) -> bool:
        """Then a solver's `unsat` shows nothing."""
        return any(isinstance(node, s.Elementary) for node in self.nodes)


@lru_cache(maxsize=64)
def conditions_of(claim: Claim) -> Conditions:
    model = claim.model
    standing = [each.formula for each in claim.standing if each.formula]
    given = (*standing, *map(model.formula, model.facts), *claim.hypotheses, *claim.provisos)
    # Equal subtrees become one object, which is then translated once.
    seen: dict[s.Node, s.Node] = {}

    def plain(formula: s.Formula) -> s.Formula:
        return rewrite(unfold(formula), lambda node: seen.setdefault(node, node))

    formula = plain(claim.formula)
    assumed = [asserted(part) for each in given for part in conjuncts(plain(each))]
    assumed += filterfalse(depends_on_world, premises(formula))
    failing = implication(list(filter(depends_on_world, premises(formula))), conclusion(formula))
    return Conditions(tuple(dict.fromkeys(assumed)), asserted(failing), tuple(claim.names))


def meets(values: Valuation, conditions: Iterable[s.Formula]) -> bool:
    """Whether each has a truth value, and is true."""
    with suppress(ZeroDivisionError, Undecided):
        return all(map(values.truth, conditions))
    return False


def is_coarsened(name: s.Node) -> bool:
    return isinstance(name, s.Function) and bool(name.coarsens)


def is_average(node: s.Node) -> bool:
    return isinstance(node, s.Probability | s.Expectation | s.Surely | s.CorpusAverage)
