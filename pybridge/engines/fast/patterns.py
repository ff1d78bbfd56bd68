"""The worlds grouped by which events hold in them, with expectations on each group. Only `unsat` is final.

This relates the events to each other, and bounds `E[...]`.
"""

from collections.abc import Iterator
from itertools import product as choices
from typing import NamedTuple

from pybridge.engines.fast.conditions import Atom, Condition, every, negation, required, truth
from pybridge.engines.fast.goal import Goal, Mean
from pybridge.engines.fast.moments import SHORTFALL
from pybridge.engines.fast.regions import helpful_directions, stated_covers
from pybridge.engines.fast.relaxation import Relaxation
from pybridge.engines.fast.unknowns import GS, GU, MIS, PU, Form, chance_of, form, mean_of, of_world, value
from pybridge.engines.fast.world_facts import linear_facts
from pybridge.engines.summaries import Assumed
from pybridge.solver.polynomial import ONE, ZERO, Polynomial
from pybridge.solver.terms import (
    Truth,
    Unknown,
    Value,
    all_of,
    ascending,
    compare,
    either,
    equal,
    implies,
    in_world,
    real,
    total,
)

MOST_EVENTS = 5

#: g(U), the positive part of the shortfall, g(S)/g(U) and |S|, as functions of the world to be averaged.
_GU, _EXCESS, _RATIO, _FACTS = (
    real(name, varies=True, nonnegative=True) for name in ("gU", "shortfall", "ratio", "facts")
)


class Pattern(NamedTuple):
    """The worlds in which each event has this truth value. `GS.of(name)` is E[g(S)] on them, and so on."""

    truths: tuple[bool, ...]
    condition: Condition
    truth: Truth
    form: Form
    mass: Value
    name: str

    def lies_in(self, mean: Mean) -> bool:
        return mean.event is None or self.truths[mean.event] == mean.side


def patterns(goal: Goal) -> list[Pattern]:
    """Masses are written by inclusion and exclusion, so that they share their unknowns with the goal."""
    found = []
    for number, truths in enumerate(choices((True, False), repeat=len(goal.events))):
        mass = ZERO
        for larger in choices(*((True,) if holds else (True, False) for holds in truths)):
            chosen = [i for i, holds in enumerate(larger) if holds]
            mass += (form(chance_of(*chosen)) if chosen else ONE).scaled((-1) ** (len(chosen) - sum(truths)))
        sides = zip(goal.events, truths, strict=True)
        condition = every(*(event if holds else negation(event) for event, holds in sides))
        found.append(Pattern(truths, condition, truth(condition), mass, value(mass), f"_on{number}"))
    return found


def _averaged(pattern: Pattern) -> Iterator[Truth]:
    """An inequality that is linear in the world's summaries holds of their expectations too."""
    for part in required(pattern.condition):
        if isinstance(part, Atom) and part.relation != "!=":
            powers = part.polynomial.split(of_world)
            if all(len(monomial) <= 1 for monomial in powers):
                shared = powers.get((), ZERO)
                averaged = part.polynomial - shared
                for power, factor in shared.split(GU.symbol.__eq__).items():
                    averaged += factor * (
                        Polynomial.variable(_GU.symbol, *power[1:]) if power else pattern.form
                    )
                yield either(equal(pattern.mass, 0), compare(value(averaged), part.relation, 0))


def _overall(groups: list[Pattern], unknown: Unknown) -> Value:
    return total(unknown.of(pattern.name) for pattern in groups)


def _spreads_facts(goal: Goal) -> bool:
    """Whether each unseen statement is a fact with probability at least E[p(U)]/|U|."""
    return goal.assumes(Assumed.REGULAR_FACTS) or goal.assumes(Assumed.REGULAR_PROBABILITIES)


def _two_worlds(relaxation: Relaxation, pattern: Pattern, index: int, upward: bool) -> Iterator[Truth]:
    """Two worlds can have the pattern's mass and mean of g(S), with no worse a mean of any one function."""
    mean, name = relaxation.goal.means[index], f"{pattern.name}_{index}_{upward}"
    worlds = [[real(f"{stem}{name}_{i}") for stem in "wxf"] for i in range(2)]
    for w, x, f in worlds:
        yield relaxation.some_world(pattern.mass > 0, pattern.truth, equal(x, GS), mean.defines(f))
        yield w >= 0
    yield equal(pattern.mass, total(w for w, _, _ in worlds))
    yield equal(GS.of(pattern.name), total(w * x for w, x, _ in worlds))
    yield compare(
        mean_of(index).of(pattern.name), "<=" if upward else ">=", total(w * f for w, _, f in worlds)
    )


def expectation_facts(relaxation: Relaxation) -> Iterator[Truth]:
    """Linear facts about expectations: those of every world, the first moment, and Kalai and Vempala's."""
    goal, groups = relaxation.goal, patterns(relaxation.goal)
    for pattern in groups:
        facts = [*linear_facts(goal, pattern.mass, _GU), pattern.mass >= _GU, *_averaged(pattern)]
        if goal.uses(MIS):
            facts += [_EXCESS >= 0, _EXCESS >= PU + GS - MIS - _GU]
        if goal.uses(PU):
            facts.append(either(equal(pattern.mass, 0), pattern.mass > PU))
        yield in_world(all_of(facts), pattern.name)
    yield equal(GU, _overall(groups, GU))
    for term, bound in relaxation.first_moments:
        yield _overall(groups, _EXCESS if term == SHORTFALL else GS) <= value(bound)
    if _spreads_facts(goal) and not goal.problem.seen:
        yield goal.problem.unseen * _overall(groups, GS) >= 1
    for index, mean in enumerate(goal.means):
        within = [pattern for pattern in groups if pattern.lies_in(mean)]
        yield equal(mean_of(index), _overall(within, mean.summary or mean_of(index)))


def pattern_facts(relaxation: Relaxation) -> Iterator[Truth]:
    """Each pattern of positive probability has a world whose g(S)/g(U) is at most the pattern's mean.

    Those means average at most q. To stay linear, this is used only at the ratios that the events state.
    """
    goal, groups = relaxation.goal, patterns(relaxation.goal)
    covers = stated_covers(goal, *goal.events)
    for pattern in groups:
        ratio = _RATIO.of(pattern.name)
        below_mean = (
            implies(all_of([GU > 0, compare(cover * GS, is_, GU)]), compare(cover * ratio, is_, pattern.mass))
            for cover, is_ in choices(covers, (">", ">="))
        )
        yield ascending(0, ratio, pattern.mass)
        yield relaxation.some_world(pattern.mass > 0, pattern.truth, *below_mean)
    yield _overall(groups, _RATIO) <= value(goal.chance)


def first_formulas(relaxation: Relaxation) -> list[Truth]:
    """The relaxation, with the facts that the goal is likely to need."""
    goal, formulas = relaxation.goal, relaxation.formulas
    if goal.means and len(goal.events) <= MOST_EVENTS:
        formulas += expectation_facts(relaxation)
    if 1 < len(goal.events) <= MOST_EVENTS:
        formulas += pattern_facts(relaxation)
    return formulas


def extreme_facts(relaxation: Relaxation) -> Iterator[Truth]:
    """Each pattern has a world that is no larger than its mean, and one that is no smaller. Nonlinear."""
    goal, groups = relaxation.goal, patterns(relaxation.goal)
    summaries = dict.fromkeys([GS, *(mean.summary for mean in goal.means)])
    for pattern in groups:
        yield equal(_GU.of(pattern.name), value(pattern.form * form(GU)))
        for summary, relation in choices(filter(None, summaries), ("<=", ">=")):
            if summary.symbol.varies:
                beside = compare(value(pattern.form * form(summary)), relation, summary.of(pattern.name))
                yield relaxation.some_world(pattern.mass > 0, pattern.truth, beside)
        for index, general in enumerate(goal.means):
            if not general.summary and pattern.lies_in(general):
                for upward in helpful_directions(goal, mean_of(index)):
                    yield from _two_worlds(relaxation, pattern, index, upward)
    spread = goal.problem.unseen * _overall(groups, GS)
    if goal.uses_p and _spreads_facts(goal):
        yield spread >= GU * _overall(groups, PU)
    if goal.assumes(Assumed.REGULAR_FACTS):
        # E[g(S)] = g(U)·E|S|/|U|. Where |S| is less than 1 on average, it is 0 in some world.
        yield equal(spread, GU * _overall(groups, _FACTS))
        for pattern in groups:
            yield (facts := _FACTS.of(pattern.name)) >= 0
            yield relaxation.some_world(facts < pattern.mass, pattern.truth, equal(GS, 0), equal(PU, 0))
