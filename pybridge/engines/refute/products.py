"""Which unknowns a claim multiplies, and so which to guess for the rest to be linear."""

from collections.abc import Iterator, Set
from functools import cache, lru_cache
from itertools import combinations, product

from pybridge.engines.refute.instance import Instance
from pybridge.engines.refute.shape import WEIGHT
from pybridge.language import syntax as s

#: Sorts of unknown, each a name or `WEIGHT`.
Sorts = frozenset[str]

_MOST_SORTS = 8


class Products:
    def __init__(self, instance: Instance) -> None:
        self._instance = instance
        self._varies_with = cache(self._sorts_of)
        self.pairs = {frozenset(pair) for node in instance.conditions.nodes for pair in self._pairs(node)}

    def covers(self, known: Set[str], free: Set[str]) -> list[Sorts]:
        """The smallest choices of sorts that give each product a known factor, without those left `free`."""
        return _covers(frozenset(pair - free for pair in self.pairs if pair - free and not pair & known))

    def _sorts_of(self, node: s.Node) -> Sorts:
        """The unknowns of which the value is more than a step function."""
        if isinstance(node, s.Formula | s.Set):
            return frozenset()
        if isinstance(node, s.Function | s.Scalar) and node.name not in self._instance.numbers:
            return frozenset({node.name})
        weights = {WEIGHT} if isinstance(node, s.Probability | s.Expectation) else set()
        return frozenset(weights).union(*map(self._varies_with, node.children))

    def _pairs(self, node: s.Node) -> Iterator[tuple[str, str]]:
        match node:
            case s.Binary("*", left, right):
                yield from product(self._varies_with(left), self._varies_with(right))
            case s.Binary("/", _, term) | s.Power(term, _) | (s.Elementary() as term):
                yield from ((each, each) for each in self._varies_with(term))
            case s.Expectation(term):
                yield from product([WEIGHT], self._varies_with(term))


@lru_cache(maxsize=64)
def _covers(pairs: frozenset[Sorts]) -> list[Sorts]:
    sorts = sorted(frozenset().union(*pairs))
    if len(sorts) > _MOST_SORTS:
        return [frozenset(sorts)]
    covers: list[Sorts] = []
    for size in range(len(sorts) + 1):
        for chosen in map(frozenset, combinations(sorts, size)):
            if all(chosen & pair for pair in pairs) and not any(cover <= chosen for cover in covers):
                covers.append(chosen)
    return covers
