"""One more fact for symmetric priors: a likely region has worlds whose unseen facts are disjoint.

Under such a prior S is a mixture of uniform subsets. For u >= k(s+1), sets of size at most k of which no
s + 1 are disjoint then have probability at most s·k/u; with s = 1 this is the Erdős-Ko-Rado theorem. Of s + 1
disjoint sets, one holds at most 1/(s+1) of g(U). Only `unsat` is final.
"""

from dataclasses import replace
from fractions import Fraction
from math import ceil, floor

from pybridge.engines.fast.goal import normalise
from pybridge.engines.fast.patterns import first_formulas
from pybridge.engines.fast.polynomial import TooLarge
from pybridge.engines.fast.relaxation import Relaxation
from pybridge.engines.fast.script import Solver, rational
from pybridge.engines.problem import Problem
from pybridge.engines.summaries import Assumed


def holds_under_symmetry(problem: Problem, seconds: float) -> bool:
    """Whether a quick relaxation shows that no symmetric prior refutes the claim."""
    regular = problem.assumptions | {Assumed.REGULAR_FACTS, Assumed.REGULAR_PROBABILITIES}
    try:
        relaxation = Relaxation(normalise(replace(problem, assumptions=regular)))
        formulas = first_formulas(relaxation)
    except TooLarge:
        return False
    u, k = problem.unseen, problem.most_unseen_facts
    for region in relaxation.regions if k else ():
        needs = [value * u / k for level in region.levels if (value := level.value)]
        for s in sorted({1, *map(floor, needs), *(ceil(need) - 1 for need in needs)}):
            if s >= 1 and k * (s + 1) <= u:
                likely = f"(> {region.mass} {rational(Fraction(s * k, u))})"
                formulas.append(relaxation.some_world(likely, region.condition, f"(<= (* {s + 1} gS@) gU)"))
    return Solver(seconds).solve(formulas).status == "unsat"
