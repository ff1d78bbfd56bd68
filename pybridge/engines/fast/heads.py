"""Head and tail: the t heaviest unseen statements are modelled exactly, the rest loosely.

Only `unsat` is final. The worlds are grouped by their facts in the head and by the events that hold in them.
With all of U in the head, this is exact for a claim that has no `E` and looks only at g and the facts.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import NamedTuple

from pybridge.engines.fast.goal import Goal
from pybridge.engines.fast.patterns import Pattern, patterns
from pybridge.engines.fast.polynomial import ONE
from pybridge.engines.fast.relaxation import Relaxation
from pybridge.engines.fast.restriction import Shape
from pybridge.engines.fast.script import total
from pybridge.engines.fast.shapes import with_tail
from pybridge.engines.fast.world_facts import uses_p
from pybridge.engines.summaries import Assumed
from pybridge.solver.smt import Solution


class _Group(NamedTuple):
    """`mass` is the group's probability, and `tail` its share of the expected number of facts in the tail."""

    facts: tuple[int, ...]
    pattern: Pattern
    mass: str
    tail: str


def count_groups(goal: Goal, size: int) -> int:
    subsets = sum(comb(size, j) for j in range(min(size, goal.problem.most_unseen_facts) + 1))
    return subsets << len(goal.events)


class Head:
    def __init__(self, relaxation: Relaxation, size: int) -> None:
        self.relaxation, self.goal, self.size = relaxation, relaxation.goal, size
        self.tail = self.goal.problem.unseen - size
        self.patterns = patterns(self.goal)
        self.k = self.goal.problem.most_unseen_facts
        subsets = [facts for j in range(min(size, self.k) + 1) for facts in combinations(range(size), j)]
        self.groups = [
            _Group(
                facts, pattern, f"group{i}{pattern.suffix}", f"tail{i}{pattern.suffix}" if self.tail else "0"
            )
            for i, facts in enumerate(subsets)
            for pattern in self.patterns
        ]

    def _is_harmless(self, pattern: Pattern) -> bool:
        """Whether the goal has no use for these worlds, so that there is no point in describing one."""
        regions = self.relaxation.regions
        useful = any(pattern.truths[region.event] == region.side for region in regions)
        return not useful and self.goal.surely is True

    def _group_facts(self, group: _Group) -> Iterator[str]:
        room = min(self.k - len(group.facts), self.tail)
        yield f"(and (>= {group.mass} 0) (<= 0 {group.tail} (* {room} {group.mass})))"
        # If the group has less than one fact in the tail on average, take a world that has none.
        reaches_tail = f"(>= {group.tail} {group.mass})"
        if not group.facts and not self.goal.problem.seen:
            yield reaches_tail
        if self._is_harmless(group.pattern):
            return
        in_tail = f"(- gS@ {total(f'head{y}' for y in group.facts)})"
        properties = [
            f"(<= 0 {in_tail} (* {room} next))",
            f"(<= {in_tail} rest)",
            f"(or {reaches_tail} (= {in_tail} 0))",
            f"(= m@ head{group.facts[0]})" if group.facts else "(<= m@ next)",
        ]
        if uses_p(self.goal):
            properties.append("(> pU@ 0)" if group.facts else f"(= (> pU@ 0) {reaches_tail})")
        yield self.relaxation.some_world(f"(> {group.mass} 0)", group.pattern.condition, *properties)

    def _regularity(self) -> Iterator[str]:
        goal = self.goal
        # Each entry is a number of statements, and the expected number of facts among them.
        expected = [(1, total(g.mass for g in self.groups if y in g.facts)) for y in range(self.size)]
        expected += [(self.tail, total(group.tail for group in self.groups))] * (self.tail > 0)
        if goal.irregularity is ONE:
            yield from (f"(= {facts} (* {size} chance))" for size, facts in expected)
        elif goal.irregularity is not None:
            limit = goal.largest_chance("chance")
            yield f"(= {total(facts for _, facts in expected)} (* {goal.problem.unseen} chance))"
            yield from (f"(<= {facts} (* {size} {limit}))" for size, facts in expected)
        if goal.assumes(Assumed.REGULAR_PROBABILITIES):
            # E[p(y)] is the same for all y, is at most y's chance of being a fact, and is 0 only with it.
            yield from (
                f"(and (>= {facts} (* {size} share)) (= (> {facts} 0) (> share 0)))"
                for size, facts in expected
            )
            if not goal.problem.seen:
                yield f"(= (* {goal.problem.unseen} share) 1)"

    def formulas(self) -> Iterator[str]:
        weights = [f"head{y}" for y in range(self.size)]
        yield f"(and (= top head0) (>= {' '.join(weights)} next 0) (<= next rest (* {self.tail} next)))"
        yield f"(= gU (+ {' '.join(weights)} rest))"
        for pattern in self.patterns:
            yield f"(= {pattern.mass} {total(g.mass for g in self.groups if g.pattern is pattern)})"
        for group in self.groups:
            yield from self._group_facts(group)
        yield from self._regularity()

    def shape(self, solution: Solution) -> Shape:
        """The sets of facts that a solution uses, with a flat tail."""
        used = dict.fromkeys(group.facts for group in self.groups if solution[group.mass])
        return with_tail(self.goal, [1] * self.size, [[int(y in s) for y in range(self.size)] for s in used])
