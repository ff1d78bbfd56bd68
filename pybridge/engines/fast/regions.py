"""The sets of worlds to which a counterexample may need to give a large probability.

Nothing here bears on soundness: it only chooses which true facts to state and which witnesses to try.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from pybridge.engines.fast.conditions import Condition, atoms, holds, negation, truth
from pybridge.engines.fast.goal import Goal, probability
from pybridge.engines.fast.unknowns import GS, GU, Form, chance_of
from pybridge.solver.polynomial import ONE
from pybridge.solver.smt import Solution
from pybridge.solver.terms import Truth, Unknown, Value


class Bound(NamedTuple):
    value: Fraction
    strict: bool

    def below(self, term: Value) -> Truth:
        return term > self.value if self.strict else term >= self.value

    def above(self, term: Value) -> Truth:
        return term < self.value if self.strict else term <= self.value


class Region(NamedTuple):
    """One side of an event. `levels` are the values with which the goal compares its probability."""

    event: int
    side: bool
    condition: Condition
    truth: Truth
    mass: Form
    levels: tuple[Form, ...]


def _pressures(goal: Goal, unknown: Unknown) -> Iterator[tuple[bool, Form | None]]:
    """For each use of an unknown: whether a larger value helps, and the value at which it starts to."""
    if unknown.symbol in goal.nested:
        yield from ((True, None), (False, None))
    for part in atoms(goal.condition):
        rest, *factors = part.polynomial.coefficients(unknown.symbol)
        slope = factors[0].value if len(factors) == 1 else None
        alone = slope and goal.averages.isdisjoint(rest.variables)
        level = rest.scaled(-1 / Fraction(slope)) if slope and alone else None
        signs = {value > 0 for factor in factors for value in factor.terms.values()}
        for upward in (True, False) if factors else ():
            if upward in signs or part.relation in ("=", "!="):
                yield upward, level


def helpful_directions(goal: Goal, unknown: Unknown) -> list[bool]:
    """`True` is among them if a larger value of the unknown may help, and `False` if a smaller one may."""
    return sorted({upward for upward, _ in _pressures(goal, unknown)})


def regions(goal: Goal) -> list[Region]:
    found = []
    for index, event in enumerate(goal.events):
        pressures = list(_pressures(goal, chance_of(index)))
        for side in (True, False):
            if levels := [level for upward, level in pressures if upward == side]:
                mass, condition = probability(index, side), event if side else negation(event)
                sided = (mass if level is None else level if side else ONE - level for level in levels)
                found.append(Region(index, side, condition, truth(condition), mass, (*dict.fromkeys(sided),)))
    return found


def stated_covers(goal: Goal, *conditions: Condition) -> list[Fraction]:
    """The values of g(U)/g(S) at which some inequality changes sides, if its other terms are ignored."""
    found = set()
    for part in (part for condition in conditions for part in atoms(condition)):
        terms = part.polynomial.terms
        whole = terms.get((GU.symbol,) if goal.problem.seen else ())
        if whole and (cover := Fraction(-terms.get((GS.symbol,), 0), whole)) >= 1:
            found.add(cover)
    return sorted(found)


def least_mass(goal: Goal, region: Region, solution: Solution) -> Bound:
    """The level that the region's probability meets in this solution, and whether it has to exceed it."""
    mass = region.mass.at(solution.values)
    levels = [level.at(solution.values) for level in region.levels]
    level = Fraction(max((level for level in levels if level <= mass), default=0))
    lowered = {chance_of(region.event).symbol: level if region.side else 1 - level}
    return Bound(level, not holds(goal.condition, {**solution.values, **lowered}))
