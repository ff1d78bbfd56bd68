"""The worlds grouped by which events hold in them, with expectations on each group. Only `unsat` is final.

This relates the events to each other, and bounds `E[...]`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product as choices

from pybridge.engines.fast.conditions import Atom, Condition, all_of, negation, required
from pybridge.engines.fast.goal import Goal, Mean
from pybridge.engines.fast.polynomial import ONE, ZERO, Polynomial, of_world
from pybridge.engines.fast.regions import helpful_directions, stated_covers
from pybridge.engines.fast.relaxation import Relaxation
from pybridge.engines.fast.script import product, rational, total
from pybridge.engines.fast.world_facts import linear_facts, uses_p
from pybridge.engines.summaries import Assumed

MOST_EVENTS = 5


@dataclass(frozen=True)
class Pattern:
    """The worlds in which each event has this truth value. `gS{suffix}` is E[g(S)] on them, and so on."""

    truths: tuple[bool, ...]
    condition: Condition
    mass: Polynomial
    suffix: str

    def lies_in(self, mean: Mean) -> bool:
        return mean.event is None or self.truths[mean.event] == mean.side


def _intersection(truths: tuple[bool, ...]) -> Polynomial:
    """The probability that all the chosen events hold."""
    chosen = [str(i) for i, truth in enumerate(truths) if truth]
    return Polynomial.variable("P" + "_".join(chosen)) if chosen else ONE


def patterns(goal: Goal) -> list[Pattern]:
    """Masses are written by inclusion and exclusion, so that they share their variables with the goal."""
    found = []
    for number, truths in enumerate(choices((True, False), repeat=len(goal.events))):
        mass = ZERO
        for larger in choices(*((True,) if truth else (True, False) for truth in truths)):
            mass += _intersection(larger).scaled((-1) ** (sum(larger) - sum(truths)))
        sides = (
            event if truth else negation(event) for event, truth in zip(goal.events, truths, strict=True)
        )
        found.append(Pattern(truths, all_of(*sides), mass, f"_on{number}"))
    return found


def _averaged(pattern: Pattern) -> Iterator[str]:
    """An inequality that is linear in the world's summaries holds of their expectations too."""
    for part in required(pattern.condition):
        if isinstance(part, Atom) and part.relation != "distinct":
            powers = part.polynomial.split(of_world)
            if all(len(monomial) <= 1 for monomial in powers):
                shared = powers.get((), ZERO)
                averaged = part.polynomial - shared
                for power, factor in shared.split("gU".__eq__).items():
                    averaged += factor * (Polynomial.variable("gU@", *power[1:]) if power else pattern.mass)
                yield f"(or (= {pattern.mass} 0) ({part.relation} {averaged} 0))"


def _overall(groups: list[Pattern], name: str) -> str:
    return total(name.rstrip("@") + pattern.suffix for pattern in groups)


def _spreads_facts(goal: Goal) -> bool:
    """Whether each unseen statement is a fact with probability at least E[p(U)]/|U|."""
    return goal.assumes(Assumed.REGULAR_FACTS) or goal.assumes(Assumed.REGULAR_PROBABILITIES)


def _two_worlds(relaxation: Relaxation, pattern: Pattern, index: int, upward: bool) -> Iterator[str]:
    """Two worlds can have the pattern's mass and mean of g(S), with no worse a mean of any one function."""
    mean, names = relaxation.goal.means[index], [f"{pattern.suffix}_{index}_{upward}_{i}" for i in range(2)]
    for name in names:
        value = mean.defines(f"f{name}")
        yield relaxation.some_world(f"(> {pattern.mass} 0)", pattern.condition, f"(= x{name} gS@)", value)
    yield from (f"(>= w{name} 0)" for name in names)
    yield f"(= {pattern.mass} {total(f'w{name}' for name in names)})"
    yield f"(= gS{pattern.suffix} {total(product(f'w{name}', f'x{name}') for name in names)})"
    value = total(product(f"w{name}", f"f{name}") for name in names)
    yield f"({'<=' if upward else '>='} E{index}{pattern.suffix} {value})"


def expectation_facts(relaxation: Relaxation) -> Iterator[str]:
    """Linear facts about expectations: those of every world, the first moment, and Kalai and Vempala's."""
    goal, groups = relaxation.goal, patterns(relaxation.goal)
    for pattern in groups:
        facts = [
            *linear_facts(goal, str(pattern.mass), "gU@"),
            f"(<= gU@ {pattern.mass})",
            *_averaged(pattern),
        ]
        if "Mis@" in goal.variables:
            facts += ["(>= shortfall@ 0)", "(>= shortfall@ (- (+ pU@ gS@) Mis@ gU@))"]
        if "pU@" in goal.variables:
            facts.append(f"(or (= {pattern.mass} 0) (< pU@ {pattern.mass}))")
        yield from (fact.replace("@", pattern.suffix) for fact in facts)
    yield f"(= gU {_overall(groups, 'gU')})"
    for term, bound in relaxation.first_moments:
        yield f"(<= {_overall(groups, 'shortfall' if 'Mis@' in term.variables else 'gS')} {bound})"
    if _spreads_facts(goal) and not goal.problem.seen:
        yield f"(>= (* {goal.problem.unseen} {_overall(groups, 'gS')}) 1)"
    for index, mean in enumerate(goal.means):
        within = [pattern for pattern in groups if pattern.lies_in(mean)]
        yield f"(= E{index} {_overall(within, mean.summary or f'E{index}')})"


def pattern_facts(relaxation: Relaxation) -> Iterator[str]:
    """Each pattern of positive probability has a world whose g(S)/g(U) is at most the pattern's mean.

    Those means average at most q. To stay linear, this is used only at the ratios that the events state.
    """
    goal, groups = relaxation.goal, patterns(relaxation.goal)
    covers = stated_covers(goal, *goal.events)
    for pattern in groups:
        below_mean = (
            f"(=> (and (> gU 0) ({relation} (* {rational(cover)} gS@) gU)) "
            f"({relation} (* {rational(cover)} ratio{pattern.suffix}) {pattern.mass}))"
            for cover in covers
            for relation in (">", ">=")
        )
        yield f"(<= 0 ratio{pattern.suffix} {pattern.mass})"
        yield relaxation.some_world(f"(> {pattern.mass} 0)", pattern.condition, *below_mean)
    yield f"(<= {_overall(groups, 'ratio')} {goal.chance})"


def first_formulas(relaxation: Relaxation) -> list[str]:
    """The relaxation, with the facts that the goal is likely to need."""
    goal, formulas = relaxation.goal, relaxation.formulas
    if goal.means and len(goal.events) <= MOST_EVENTS:
        formulas += expectation_facts(relaxation)
    if 1 < len(goal.events) <= MOST_EVENTS:
        formulas += pattern_facts(relaxation)
    return formulas


def extreme_facts(relaxation: Relaxation) -> Iterator[str]:
    """Each pattern has a world that is no larger than its mean, and one that is no smaller. Nonlinear."""
    goal, groups = relaxation.goal, patterns(relaxation.goal)
    summaries = {"gS@", *(mean.summary for mean in goal.means if mean.summary)} - {"gU"}
    for pattern in groups:
        yield f"(= gU{pattern.suffix} {pattern.mass * Polynomial.variable('gU')})"
        for name, relation in choices(sorted(summaries), ("<=", ">=")):
            scaled, mean = pattern.mass * Polynomial.variable(name), name.replace("@", pattern.suffix)
            yield relaxation.some_world(
                f"(> {pattern.mass} 0)", pattern.condition, f"({relation} {scaled} {mean})"
            )
        for index, general in enumerate(goal.means):
            if not general.summary and pattern.lies_in(general):
                for upward in sorted(helpful_directions(goal, f"E{index}")):
                    yield from _two_worlds(relaxation, pattern, index, upward)
    if uses_p(goal) and _spreads_facts(goal):
        least = product("gU", _overall(groups, "pU"))
        yield f"(>= (* {goal.problem.unseen} {_overall(groups, 'gS')}) {least})"
    if goal.irregularity is ONE:
        # E[g(S)] = g(U)·E|S|/|U|. Where |S| is less than 1 on average, it is 0 in some world.
        spread = product("gU", _overall(groups, "facts"))
        yield f"(= (* {goal.problem.unseen} {_overall(groups, 'gS')}) {spread})"
        for pattern in groups:
            yield f"(>= facts{pattern.suffix} 0)"
            few = f"(< facts{pattern.suffix} {pattern.mass})"
            yield relaxation.some_world(few, pattern.condition, "(= gS@ pU@ 0)")
