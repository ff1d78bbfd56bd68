"""The sets of worlds to which a counterexample may need to give a large probability.

Nothing here bears on soundness: it only chooses which true facts to state and which witnesses to try.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from pybridge.engines.fast.conditions import Condition, atoms, holds, negation, variables
from pybridge.engines.fast.goal import Goal, probability
from pybridge.engines.fast.polynomial import ONE, ZERO, Polynomial
from pybridge.solver.smt import Solution


class Bound(NamedTuple):
    value: Fraction
    strict: bool


@dataclass(frozen=True)
class Region:
    """One side of an event. `levels` are the values with which the goal compares its probability."""

    event: int
    side: bool
    condition: Condition
    mass: Polynomial
    levels: tuple[Polynomial, ...]


def _pressures(goal: Goal, name: str) -> Iterator[tuple[bool, Polynomial | None]]:
    """For each use of a variable: whether a larger value helps, and the value at which it starts to."""
    nested = set().union(*map(variables, (goal.surely, *goal.events)))
    if name in nested.union(*(mean.top.variables | mean.bottom.variables for mean in goal.means)):
        yield from ((True, None), (False, None))
    for part in atoms(goal.condition):
        powers = part.polynomial.split(name.__eq__)
        rest = powers.pop((), ZERO)
        if not powers:
            continue
        slope = powers[(name,)].value if powers.keys() == {(name,)} else None
        alone = not any(other[0] in "PE" for other in rest.variables)
        level = rest.scaled(-1 / slope) if slope and alone else None
        signs = {value > 0 for factor in powers.values() for value in factor.terms.values()}
        for upward in (True, False):
            if upward in signs or part.relation in ("=", "distinct"):
                yield upward, level


def helpful_directions(goal: Goal, name: str) -> set[bool]:
    """`True` is among them if a larger value of the variable may help, and `False` if a smaller one may."""
    return {upward for upward, _ in _pressures(goal, name)}


def regions(goal: Goal) -> list[Region]:
    found = []
    for index, event in enumerate(goal.events):
        pressures = list(_pressures(goal, f"P{index}"))
        for side in (True, False):
            mass = probability(index, side)
            levels = [
                mass if level is None else level if side else ONE - level
                for upward, level in pressures
                if upward == side
            ]
            if levels:
                condition = event if side else negation(event)
                found.append(Region(index, side, condition, mass, tuple(dict.fromkeys(levels))))
    return found


def stated_covers(goal: Goal, *conditions: Condition) -> list[Fraction]:
    """The values of g(U)/g(S) at which some inequality changes sides, if its other terms are ignored."""
    found = set()
    for part in (part for condition in conditions for part in atoms(condition)):
        terms = part.polynomial.terms
        whole = terms.get(("gU",) if goal.problem.seen else ())
        if whole and (cover := -terms.get(("gS@",), 0) / whole) >= 1:
            found.add(cover)
    return sorted(found)


def least_mass(goal: Goal, region: Region, solution: Solution) -> Bound:
    """The level that the region's probability meets in this solution, and whether it has to exceed it."""
    mass = region.mass.at(solution.__getitem__)
    levels = [level.at(solution.__getitem__) for level in region.levels]
    level = max((level for level in levels if level <= mass), default=Fraction(0))
    lowered = {f"P{region.event}": level if region.side else 1 - level}
    return Bound(level, not holds(goal.condition, lambda name: lowered.get(name, solution[name])))
