"""Inequalities between the summaries of one world, true of every world that can produce the corpus.

docs/fast-search.md proves each inequality. Leaving one out can only make a relaxation weaker.
"""

from enum import Enum, auto
from fractions import Fraction

from pybridge.engines.fast.goal import Goal
from pybridge.engines.fast.unknowns import GS, GU, HU, MIS, PEAK, PU, TOP, TV
from pybridge.solver.terms import (
    Truth,
    Value,
    any_of,
    ascending,
    choose,
    compare,
    either,
    equal,
    iff,
    implies,
    real,
)


class Detail(Enum):
    """Fewer facts make a weaker relaxation, and a quicker one."""

    BARE = auto()
    USUAL = auto()
    FULL = auto()


def model_facts(goal: Goal) -> list[Truth]:
    """What holds of the summaries that all worlds share."""
    seen, unseen = goal.problem.seen, goal.problem.unseen
    return [ascending(0, TOP, GU, min(unseen, 1)), unseen * TOP >= GU, seen > 0 or equal(GU, 1)]


def linear_facts(goal: Goal, one: Value = 1, innovation: Value = GU, peak: Value = PEAK) -> list[Truth]:
    """The facts that survive averaging: with `one` a probability, they hold of expectations on that set."""
    o, k = goal.problem.seen, goal.problem.most_unseen_facts
    facts = [ascending(0, peak, GS, innovation), k * peak >= GS]
    if goal.uses_p:
        facts.append(ascending(0, PU, one if k else 0) if o else equal(PU, one))
    if goal.uses(MIS):
        facts += [ascending(0, MIS, one), innovation + o * peak >= PU - MIS]
    if goal.uses_partition:
        facts += [ascending(0, HU, one), (o + 1) * HU >= PU]
    if goal.uses(TV):
        facts += [ascending(-TV, HU - innovation, TV, one), PU - (o + 1) * TV <= innovation + o * peak]
    return facts


def _coarse_missing_mass(goal: Goal, on_u: Value) -> list[Truth]:
    """Averaging over cells can move only so much of p between O and U."""
    o, u = goal.problem.seen, goal.problem.unseen
    if not o or not u:
        return [equal(on_u, int(not o))]
    # Equality needs every seen statement in a cell of its own with that many unseen ones.
    beside_most, beside_all = (">" if o * size > u else ">=" for size in (u - 1, u))
    on_o = 1 - on_u
    return [
        on_u < 1,
        either(o * on_u >= PU, (o + 1) * on_u >= 1),
        either(compare(u * on_o, beside_most, 1 - PU), compare((u + 1) * on_o, beside_all, 1)),
    ]


def _coarsening(goal: Goal, name: str, on_u: Value, distance: Value) -> list[Truth]:
    """How h is shared between O, S and H, and its maximum on S, against the same for g."""
    o, u, k = goal.problem.seen, goal.problem.unseen, goal.problem.most_unseen_facts
    on_s, most = real(f"{name}S", varies=True), real(f"{name}m", varies=True)
    excess_o, excess_h, peak = GU - on_u, on_u - on_s - (GU - GS), most - PEAK
    return [
        either(distance < 1, equal(GU - GS, 1)),
        ascending(0, most, on_s, on_u),
        on_s <= k * most,
        iff(PU > 0, on_s > 0),
        on_u + o * most >= PU,
        (o + u) * on_s >= PU,
        on_u - on_s <= choose(PU > 0, Fraction(max(u - 1, 0), max(u, 1)), Fraction(u, u + 1)),
        *(ascending(-distance, excess, distance) for excess in (on_s - GS, excess_o, excess_h, peak)),
        *(peak + excess <= distance for excess in (excess_o, excess_h, excess_o + excess_h)),
    ]


def _level_sets(goal: Goal) -> list[Truth]:
    """Mass that g puts outside the level sets of the facts counts towards Mis, and so does the reverse."""
    u = goal.problem.unseen

    def shares_levels(size: int) -> Truth:
        """With at most so many hallucinations: all are level with a fact, or one fewer are."""
        ways = ((GU - GS, size), (GU - GS - MIS, max(size - 1, 0)))
        return any_of(mass <= count * peak for mass, count in ways for peak in (PEAK, 1 - GU))

    return [
        implies(PU > 0, shares_levels(max(u - 1, 0))),
        shares_levels(u),
        (u + 1) * (1 - GU) >= 1 - PU - MIS,
    ]


def world_facts(goal: Goal, detail: Detail) -> list[Truth]:
    if detail is Detail.BARE:
        # They stay true with g(S) in place of its largest term.
        return linear_facts(goal, peak=GS)
    facts = [*linear_facts(goal), PEAK <= TOP, either(equal(PEAK, TOP), GS + TOP <= GU)]
    if goal.uses_p:
        facts += [either(PU > 0, equal(GS, 0)), not goal.problem.seen or PU < 1]
    if goal.uses_partition:
        facts += _coarse_missing_mass(goal, HU)
    if detail is Detail.FULL and goal.uses(TV):
        facts += _coarsening(goal, "h", HU, TV)
    if detail is Detail.FULL and goal.uses(MIS):
        on_u = real("lU", varies=True)
        facts += _coarse_missing_mass(goal, on_u) + _coarsening(goal, "l", on_u, MIS) + _level_sets(goal)
    return facts
