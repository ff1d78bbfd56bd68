"""Two relaxations for symmetric priors, under which S is a mixture of uniform subsets. Only `unsat` is final.

For u >= k(s+1), sets of size at most k of which no s + 1 are disjoint have probability at most s·k/u; with
s = 1 this is the Erdős-Ko-Rado theorem. Of s + 1 disjoint sets, one holds at most 1/(s+1) of g(U).
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor

from pybridge.engines.fast.heads import Head, count_groups
from pybridge.engines.fast.normal_form import normalise
from pybridge.engines.fast.patterns import MOST_EVENTS, first_formulas
from pybridge.engines.fast.relaxation import Relaxation
from pybridge.engines.fast.unknowns import GS, GU, value
from pybridge.engines.summaries import Assumed
from pybridge.engines.summary_problem import Problem
from pybridge.solver.polynomial import TooLarge
from pybridge.solver.solving import Solver, find
from pybridge.solver.terms import Script, Truth

_GROUPS_A_SECOND = 3000


def _relaxation(problem: Problem) -> Relaxation:
    regular = problem.assumptions | {Assumed.REGULAR_FACTS, Assumed.REGULAR_PROBABILITIES}
    return Relaxation(normalise(replace(problem, assumptions=regular)))


def _disjoint_worlds(relaxation: Relaxation) -> Iterator[Truth]:
    u, k = relaxation.goal.problem.unseen, relaxation.goal.problem.most_unseen_facts
    for region in relaxation.regions if k else ():
        needs = [Fraction(chance * u, k) for level in region.levels if (chance := level.value)]
        for s in sorted({1, *map(floor, needs), *(ceil(need) - 1 for need in needs)}):
            if s >= 1 and k * (s + 1) <= u:
                likely = value(region.mass) > Fraction(s * k, u)
                yield relaxation.some_world(likely, region.truth, (s + 1) * GS <= GU)


def holds_under_symmetry(problem: Problem, seconds: float) -> bool:
    """Whether a likely region's disjoint worlds show that no symmetric prior refutes the claim."""
    try:
        relaxation = _relaxation(problem)
        formulas = [*first_formulas(relaxation), *_disjoint_worlds(relaxation)]
    except TooLarge:
        return False
    return Solver(seconds).solve(formulas).status == "unsat"


def holds_by_heads(problem: Problem, seconds: Callable[[], float], most: int | None = None) -> bool:
    """Whether a head of some size, up to `most`, shows it. `seconds` gives the time for the next one."""
    try:
        relaxation = _relaxation(problem)
    except TooLarge:
        return False
    goal = relaxation.goal
    for size in range(1, (most or problem.unseen) + 1):
        if len(goal.events) > MOST_EVENTS or count_groups(goal, size, True) > _GROUPS_A_SECOND * seconds():
            break
        script = Script()
        script.require(*relaxation.basis, *Head(relaxation, size, symmetric=True).formulas())
        if find(script, seconds()).status == "unsat":
            return True
    return False
