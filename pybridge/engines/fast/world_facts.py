"""What is true of every world that can produce the corpus. Each fact is a part of a lemma that Lean proves.

Leaving one out can only make a relaxation weaker.
"""

from contextlib import suppress
from enum import Enum
from functools import cache, lru_cache

from pybridge.catalogue import load
from pybridge.engines.fast import lemmas
from pybridge.engines.fast.conditions import Atom, Condition, required, truth, variables
from pybridge.engines.fast.goal import Goal
from pybridge.engines.fast.unknowns import GS, GU, HU, MIS, PEAK, PU, TOP, TV, Form
from pybridge.engines.registered import FACTS, formula_of
from pybridge.solver.terms import Truth, Unknown, Value, compare, total
from pybridge.solver.translate import Untranslatable


class Detail(Enum):
    """The Lean modules whose facts are used. Fewer make a weaker relaxation, and a quicker one."""

    BARE = ("Basic",)
    USUAL = ("Basic", "Peak")
    FULL = ("Basic", "Peak", "Cells")


class _Fact:
    def __init__(self, condition: Condition) -> None:
        self.condition, self.unknowns = condition, variables(condition) - lemmas.SIZES
        self.sizes = sorted(variables(condition) & lemmas.SIZES)
        self.varies = any(unknown.varies for unknown in self.unknowns)

    def at(self, sizes: lemmas.Numbers) -> tuple[Truth, list[Form]]:
        """What it says at these sizes; and the linear forms that it then says are not negative."""
        return _instance(self, *map(sizes.__getitem__, self.sizes))


def model_facts(goal: Goal) -> list[Truth]:
    """What holds of the summaries that all worlds share."""
    sizes = lemmas.sizes_of(goal)
    return [fact.at(sizes)[0] for fact in _usable(goal, Detail.USUAL) if not fact.varies]


def linear_facts(goal: Goal, one: Value = 1, innovation: Value = GU) -> list[Truth]:
    """The facts that survive averaging: with `one` a probability, they hold of expectations on that set."""
    sizes = lemmas.sizes_of(goal)
    forms = (each for fact in _usable(goal, Detail.BARE) if fact.varies for each in fact.at(sizes)[1])
    return [_averaged(each, one, innovation) for each in dict.fromkeys(forms)]


def world_facts(goal: Goal, detail: Detail) -> list[Truth]:
    if detail is Detail.BARE:
        return linear_facts(goal)
    sizes = lemmas.sizes_of(goal)
    return list(dict.fromkeys(fact.at(sizes)[0] for fact in _usable(goal, detail) if fact.varies))


@lru_cache(maxsize=1024)
def _averaged(linear: Form, one: Value, innovation: Value) -> Truth:
    values = {(): one, (GU.symbol,): innovation}
    parts = (factor * (values[m] if m in values else Unknown(*m)) for m, factor in linear.terms.items())
    return compare(total(parts), ">=", 0)


@lru_cache(maxsize=4096)
def _instance(fact: _Fact, *sizes: int) -> tuple[Truth, list[Form]]:
    condition = lemmas.instance(fact.condition, dict(zip(fact.sizes, sizes, strict=True)))
    weak = (each for each in required(condition) if isinstance(each, Atom) and each.relation == ">=")
    return truth(condition), [each.polynomial for each in weak if each.polynomial.degree == 1]


def _usable(goal: Goal, detail: Detail) -> list[_Fact]:
    return _about(detail, goal.uses_p, goal.uses_partition, goal.uses(TV), goal.uses(MIS))


@cache
def _about(detail: Detail, p: bool, partition: bool, distance: bool, miscalibration: bool) -> list[_Fact]:
    """Those that speak of nothing but g and these."""
    unknowns = [GU, GS, PEAK, TOP, *[PU] * p, *[HU] * partition]
    unknowns += [TV, *lemmas.OF_PARTITION] * distance + [MIS, *lemmas.OF_LEVELS] * miscalibration
    known = {unknown.symbol for unknown in unknowns}
    names = detail.value if distance or miscalibration else detail.value[: len(Detail.USUAL.value)]
    return [fact for name in names for fact in _module(name) if fact.unknowns and fact.unknowns <= known]


@cache
def _module(name: str) -> list[_Fact]:
    facts: list[_Fact] = []
    for lemma in load().facts:
        if lemma["module"] == f"{FACTS}.{name}" and lemmas.GRANTED.issuperset(lemma["binds"]):
            with suppress(Untranslatable):
                facts += map(_Fact, required(lemmas.condition(formula_of(lemma["claim"]))))
    return facts


# The worker imports this while the claim is being read, so the first search does not wait for these.
for _fact in (fact for name in Detail.USUAL.value for fact in _module(name) if not fact.sizes):
    _fact.at({})
