"""Which unknowns a claim multiplies, and so which to guess for the rest to be linear."""

from collections.abc import Iterator, Set
from functools import cache
from itertools import product
from random import Random

from pybridge.engines.refute.instance import Instance
from pybridge.engines.refute.shape import WEIGHT
from pybridge.language import syntax as s

#: Sorts of unknown, each a name or `WEIGHT`.
Sorts = frozenset[str]


class Products:
    def __init__(self, instance: Instance) -> None:
        self._instance = instance
        self._varies_with = cache(self._sorts_of)
        self.pairs = {frozenset(pair) for node in instance.conditions.nodes for pair in self._pairs(node)}
        self.factors = set[str]().union(*self.pairs)

    def cover(self, known: Set[str], free: Set[str], random: Random) -> set[str]:
        """Just enough sorts to give each product a known factor, without those that are left `free`."""
        pairs = [pair - free for pair in self.pairs if pair - free and not pair & known]
        chosen = set[str]().union(*pairs)
        for sort in random.sample(sorted(chosen), len(chosen)):
            if all(pair & (chosen - {sort}) for pair in pairs):
                chosen.remove(sort)
        return chosen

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
