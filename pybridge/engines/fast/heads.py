"""Head and tail: the t heaviest unseen statements are modelled exactly, the rest loosely.

Only `unsat` is final. The worlds are grouped by their facts in the head and by the events that hold in them.
With all of U in the head, this is exact for a claim that has no `E` and looks only at g and the facts.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product
from math import comb
from typing import NamedTuple

from pybridge.engines.fast.goal import Goal
from pybridge.engines.fast.patterns import Pattern, patterns
from pybridge.engines.fast.regions import helpful_directions
from pybridge.engines.fast.relaxation import Relaxation
from pybridge.engines.fast.restriction import Shape
from pybridge.engines.fast.shapes import with_tail
from pybridge.engines.fast.unknowns import GS, GU, PEAK, PU, TOP, mean_of, value
from pybridge.engines.summaries import Assumed
from pybridge.solver.smt import Solution
from pybridge.solver.terms import Truth, Unknown, Value, ascending, compare, either, equal, iff, real, total

#: The mass of g on the tail, and its maximum there.
_REST, _NEXT = real("rest"), real("next")


class _Group(NamedTuple):
    """Its worlds have at most `room` facts in the tail. `tail` is its share of their expected number."""

    facts: tuple[int, ...]
    pattern: Pattern
    mass: Unknown
    room: int
    tail: Value


def count_groups(goal: Goal, size: int, symmetric: bool = False) -> int:
    k = goal.problem.most_unseen_facts
    kinds = sum(comb(size, j) * (k - j + 1 if symmetric else 1) for j in range(min(size, k) + 1))
    return kinds << len(goal.events)


class Head:
    """Under a `symmetric` prior, the worlds are also grouped by their number of facts in the tail."""

    def __init__(self, relaxation: Relaxation, size: int, symmetric: bool = False) -> None:
        self.relaxation, self.goal, self.symmetric = relaxation, relaxation.goal, symmetric
        self.weights = [real(f"head{y}") for y in range(size)]
        self.tail, k = self.goal.problem.unseen - size, self.goal.problem.most_unseen_facts
        self.patterns = patterns(self.goal)
        self.groups: list[_Group] = []
        for facts in (facts for j in range(min(size, k) + 1) for facts in combinations(range(size), j)):
            most = min(k - len(facts), self.tail)
            for room, pattern in product(range(0 if symmetric else most, most + 1), self.patterns):
                mass = real(f"group{len(self.groups)}")
                tail = room * mass if symmetric or not room else real(f"tail{len(self.groups)}")
                self.groups.append(_Group(facts, pattern, mass, room, tail))

    def _world_of(self, group: _Group, *more: Truth) -> Truth:
        # If the group has less than one fact in the tail on average, take a world that has none.
        reaches_tail = group.tail >= group.mass
        in_tail = GS - total(self.weights[y] for y in group.facts)
        properties = [
            ascending(0, in_tail, group.room * _NEXT),
            in_tail <= _REST,
            either(reaches_tail, equal(in_tail, 0)),
            equal(PEAK, self.weights[group.facts[0]]) if group.facts else PEAK <= _NEXT,
            not self.goal.uses_p or iff(PU > 0, bool(group.facts) or reaches_tail),
        ]
        return self.relaxation.some_world(group.mass > 0, group.pattern.truth, *properties, *more)

    def _group_facts(self, group: _Group) -> Iterator[Truth]:
        yield group.mass >= 0
        yield ascending(0, group.tail, group.room * group.mass)
        if not group.facts and not self.goal.problem.seen:
            yield group.tail >= group.mass
        # There is no point in describing worlds for which the goal has no use.
        useful = any(group.pattern.truths[x.event] == x.side for x in self.relaxation.regions)
        if useful or self.goal.surely is not True:
            yield self._world_of(group)

    def _regularity(self) -> Iterator[Truth]:
        goal, chance, share = self.goal, real("chance"), real("share")
        # Each entry is a number of statements, and the expected number of facts among them.
        expected = [(1, total(g.mass for g in self.groups if y in g.facts)) for y in range(len(self.weights))]
        expected += [(self.tail, total(group.tail for group in self.groups))] * (self.tail > 0)
        if goal.assumes(Assumed.REGULAR_FACTS):
            yield from (equal(facts, size * chance) for size, facts in expected)
        elif goal.irregularity is not None:
            yield equal(total(facts for _, facts in expected), goal.problem.unseen * chance)
            yield from (facts <= size * (value(goal.irregularity) * chance) for size, facts in expected)
        if goal.assumes(Assumed.REGULAR_PROBABILITIES):
            # E[p(y)] is the same for all y, is at most y's chance of being a fact, and is 0 only with it.
            for size, facts in expected:
                yield from (facts >= size * share, iff(facts > 0, share > 0))
            yield goal.problem.seen > 0 or equal(goal.problem.unseen * share, 1)

    def _symmetry(self) -> Iterator[Truth]:
        """The unseen facts are a mixture of uniform subsets."""
        masses: dict[tuple[tuple[int, ...], int], list[Value]] = {}
        for group in self.groups:
            masses.setdefault((group.facts, group.room), []).append(group.mass)
        for (facts, in_tail), parts in masses.items():
            count = len(facts) + in_tail
            share = Fraction(comb(self.tail, in_tail), comb(self.goal.problem.unseen, count))
            yield equal(total(parts), share * real(f"sized{count}"))
        # Each group has a world at or above its mean of a function, and one at or below it.
        for index, mean in enumerate(self.goal.means):
            within = [group for group in self.groups if group.pattern.lies_in(mean)]
            for upward in helpful_directions(self.goal, mean_of(index)):
                values = {group: real(f"f{index}_{upward}_{i}") for i, group in enumerate(within)}
                yield from (self._world_of(group, mean.defines(f)) for group, f in values.items())
                bound = total(group.mass * f for group, f in values.items())
                yield compare(mean_of(index), "<=" if upward else ">=", bound)

    def formulas(self) -> Iterator[Truth]:
        yield from (equal(TOP, self.weights[0]), ascending(0, _NEXT, *reversed(self.weights)))
        yield from (ascending(_NEXT, _REST, self.tail * _NEXT), equal(GU, total([*self.weights, _REST])))
        for pattern in self.patterns:
            yield equal(pattern.mass, total(g.mass for g in self.groups if g.pattern is pattern))
        for group in self.groups:
            yield from self._group_facts(group)
        yield from self._symmetry() if self.symmetric else self._regularity()

    def shape(self, solution: Solution) -> Shape:
        """The sets of facts that a solution uses, with a flat tail."""
        head = range(len(self.weights))
        used = dict.fromkeys(group.facts for group in self.groups if solution[group.mass])
        return with_tail(self.goal, [1] * len(head), [[int(y in facts) for y in head] for facts in used])
