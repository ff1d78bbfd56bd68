"""Inequalities between the summaries of one world, true of every world that can produce the corpus.

With S the set of unseen facts and h the coarsening of p, the summaries are

    gS, m      the sum and the maximum of g over S
    top        the maximum of g over U, the same in all worlds
    pU, hU     p(U) and h(U)
    TV, Mis    the distance from g to h, for the world's partition and for the level sets of g

docs/fast-search.md proves each inequality. Leaving one out can only make a relaxation weaker.
"""

from enum import Enum, auto
from fractions import Fraction

from pybridge.engines.fast.goal import Goal
from pybridge.engines.fast.script import rational


class Detail(Enum):
    """Fewer facts make a weaker relaxation, and a quicker one."""

    BARE = auto()
    USUAL = auto()
    FULL = auto()


def model_facts(goal: Goal) -> list[str]:
    """What holds of the summaries that all worlds share."""
    seen, unseen = goal.problem.seen, goal.problem.unseen
    return [f"(<= 0 top gU {1 if unseen else 0})", f"(<= gU (* {unseen} top))", *["(= gU 1)"] * (not seen)]


def uses_p(goal: Goal) -> bool:
    return not goal.variables.isdisjoint(("pU@", "hU@", "TV@", "Mis@"))


def uses_partition(goal: Goal) -> bool:
    return not goal.variables.isdisjoint(("hU@", "TV@"))


def linear_facts(goal: Goal, one: str = "1", innovation: str = "gU") -> list[str]:
    """The facts that survive averaging: with `one` a probability, they hold of expectations on that set."""
    o, k = goal.problem.seen, goal.problem.most_unseen_facts
    facts = [f"(<= 0 m@ gS@ {innovation})", f"(<= gS@ (* {k} m@))"]
    if uses_p(goal):
        facts.append(f"(<= 0 pU@ {one if k else 0})" if o else f"(= pU@ {one})")
    reach = f"(+ {innovation} (* {o} m@))"
    if "Mis@" in goal.variables:
        facts += [f"(<= 0 Mis@ {one})", f"(<= (- pU@ Mis@) {reach})"]
    if uses_partition(goal):
        facts += [f"(<= 0 hU@ {one})", f"(<= pU@ (* {o + 1} hU@))"]
    if "TV@" in goal.variables:
        facts += [f"(<= (- TV@) (- hU@ {innovation}) TV@ {one})", f"(<= (- pU@ (* {o + 1} TV@)) {reach})"]
    return facts


def _coarse_missing_mass(goal: Goal, h: str) -> list[str]:
    """Averaging over cells can move only so much of p between O and U."""
    o, u = goal.problem.seen, goal.problem.unseen
    if not o or not u:
        return [f"(= {h}U@ {int(not o)})"]
    # Equality needs every seen statement in a cell of its own with that many unseen ones.
    beside_most, beside_all = (">" if o * size > u else ">=" for size in (u - 1, u))
    on_o = f"(- 1 {h}U@)"
    return [
        f"(< {h}U@ 1)",
        f"(or (>= (* {o} {h}U@) pU@) (>= (* {o + 1} {h}U@) 1))",
        f"(or ({beside_most} (* {u} {on_o}) (- 1 pU@)) ({beside_all} (* {u + 1} {on_o}) 1))",
    ]


def _coarsening(goal: Goal, h: str, distance: str) -> list[str]:
    """How h is shared between O, S and H, and its maximum on S, against the same for g."""
    o, u, k = goal.problem.seen, goal.problem.unseen, goal.problem.most_unseen_facts
    on_u, on_s, most = f"{h}U@", f"{h}S@", f"{h}m@"
    excess_s, excess_o = f"(- {on_s} gS@)", f"(- gU {on_u})"
    excess_h = f"(- {on_u} {on_s} (- gU gS@))"
    peak = f"(- {most} m@)"
    return [
        f"(or (< {distance} 1) (= (- gU gS@) 1))",
        f"(<= 0 {most} {on_s} {on_u})",
        f"(<= {on_s} (* {k} {most}))",
        f"(= (> pU@ 0) (> {on_s} 0))",
        f"(<= pU@ (+ {on_u} (* {o} {most})))",
        f"(<= pU@ (* {o + u} {on_s}))",
        f"(<= (- {on_u} {on_s}) (ite (> pU@ 0) {rational(Fraction(max(u - 1, 0), max(u, 1)))} "
        f"{rational(Fraction(u, u + 1))}))",
        *(f"(<= (- {distance}) {excess} {distance})" for excess in (excess_s, excess_o, excess_h, peak)),
        *(
            f"(<= (+ {peak} {excess}) {distance})"
            for excess in (excess_o, excess_h, f"{excess_o} {excess_h}")
        ),
    ]


def _level_sets(goal: Goal) -> list[str]:
    """Mass that g puts outside the level sets of the facts counts towards Mis, and so does the reverse."""
    u = goal.problem.unseen

    def shares_levels(size: int) -> str:
        """With at most so many hallucinations: all are level with a fact, or one fewer are."""
        peaks = ("m@", "(- 1 gU)")
        every = (f"(<= (- gU gS@) (* {size} {peak}))" for peak in peaks)
        fewer = (f"(<= (- gU gS@ Mis@) (* {max(size - 1, 0)} {peak}))" for peak in peaks)
        return f"(or {' '.join(every)} {' '.join(fewer)})"

    return [
        f"(ite (> pU@ 0) {shares_levels(max(u - 1, 0))} {shares_levels(u)})",
        f"(<= (- 1 pU@ Mis@) (* {u + 1} (- 1 gU)))",
    ]


def world_facts(goal: Goal, detail: Detail) -> list[str]:
    if detail is Detail.BARE:
        # They stay true with g(S) in place of its largest term.
        return [fact.replace("m@", "gS@") for fact in linear_facts(goal)]
    detailed = detail is Detail.FULL
    facts = [*linear_facts(goal), "(<= m@ top)", "(or (= m@ top) (<= (+ gS@ top) gU))"]
    if uses_p(goal):
        facts += ["(or (> pU@ 0) (= gS@ 0))", *["(< pU@ 1)"] * bool(goal.problem.seen)]
    if uses_partition(goal):
        facts += _coarse_missing_mass(goal, "h")
    if detailed and "TV@" in goal.variables:
        facts += _coarsening(goal, "h", "TV@")
    if detailed and "Mis@" in goal.variables:
        facts += _coarse_missing_mass(goal, "l") + _coarsening(goal, "l", "Mis@") + _level_sets(goal)
    return facts
