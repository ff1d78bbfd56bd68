"""Values to try for some unknowns, so that what is left is linear."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product
from random import Random

from pybridge.engines.classes.instance import Instance
from pybridge.engines.classes.shape import WEIGHT, Place, Shape
from pybridge.language import syntax as s
from pybridge.language.analysis import walk

#: The sorts of unknown, each a name or `WEIGHT`.
Sorts = frozenset[str]

_MOST_SORTS = 8
_SHARES = (0, 0, 0, 1, 1, 1, 1, 2, 3, 10, 100)
_WEIGHTS = (1, 1, 1, 2, 3, 9, 99)
_NUMBERS = tuple(
    map(Fraction, ["0", "1", "1", "1/2", "1/2", "1/4", "3/4", "1/10", "9/10", "1/100", "2", "10", "-1"])
)


class Guesses:
    def __init__(self, instance: Instance) -> None:
        self._instance = instance
        self._numbers = sorted(set(instance.literals()))
        self._sorts: dict[int, Sorts] = {}
        conditions = instance.conditions
        self._pairs = {frozenset(pair) for node in conditions.nodes for pair in self._products(node)}
        # A guess at a function of the world would also fix its support, which the solver does better.
        self._free = {x.name for x in instance.unknowns if x.level is s.Level.WORLD or _is_whole(x)}
        assumed = (node for each in conditions.assumed for node in walk(each))
        self._ties_weights = any(isinstance(node, s.Probability | s.Expectation) for node in assumed)

    def _varies_with(self, node: s.Node) -> Sorts:
        """The unknowns of which the value is more than a step function."""
        if id(node) not in self._sorts:
            found = frozenset().union(*map(self._varies_with, node.children))
            if isinstance(node, s.Formula | s.Set):
                found = frozenset()
            elif isinstance(node, s.Function | s.Scalar) and node.name not in self._instance.numbers:
                found = frozenset({node.name})
            elif isinstance(node, s.Probability | s.Expectation):
                found |= {WEIGHT}
            self._sorts[id(node)] = found
        return self._sorts[id(node)]

    def _products(self, node: s.Node) -> Iterator[tuple[str, str]]:
        match node:
            case s.Binary("*", left, right):
                yield from product(self._varies_with(left), self._varies_with(right))
            case s.Binary("/", _, term) | s.Power(term, _) | s.Elementary(_, term):
                yield from ((each, each) for each in self._varies_with(term))
            case s.Expectation(term):
                yield from product([WEIGHT], self._varies_with(term))

    def variants(self, shape: Shape, random: Random) -> Iterator[Shape]:
        """With guesses, and without unless it has many worlds: the solver is slow on many products."""
        yield self._fill(shape, random)
        if not shape.optional:
            yield shape

    def _fill(self, shape: Shape, random: Random) -> Shape:
        """The shape, with guesses at a factor of each product if that can be done."""
        known, families = dict(shape.known), range(shape.layouts[-1].family + 1)
        given = {name for name, _ in known} | ({WEIGHT} if len(families) == 1 else set())
        # An assumption such as regularity would hold of guessed weights only by luck.
        is_tied = shape.optional or (self._ties_weights and len(families) == len(shape.layouts))
        free = self._free | ({WEIGHT} if is_tied else set())
        sorts = random.choice(_covers(frozenset(x - free for x in self._pairs if x - free and not x & given)))
        if WEIGHT in sorts:
            known |= _distribution(WEIGHT, [random.choice(_WEIGHTS) for _ in families], [1] * len(families))
        sizes = [span.size for span in shape.spans]
        for name in self._instance.unknowns:
            if name.name not in sorts:
                continue
            if isinstance(name, s.Function) and name.distribution:
                known |= _distribution(name.name, _shares(sizes, random), sizes)
            else:
                places = range(1 if isinstance(name, s.Scalar) else len(sizes))
                known |= {(name.name, index): self._number(random) for index in places}
        return replace(shape, known=known)

    def _number(self, random: Random) -> Fraction:
        return random.choice(self._numbers if self._numbers and random.random() < 1 / 4 else _NUMBERS)


def _is_whole(name: s.Name) -> bool:
    return isinstance(name, s.Scalar) and not name.own


@lru_cache(maxsize=64)
def _covers(products: frozenset[Sorts]) -> list[Sorts]:
    """The smallest choices of sorts that include a factor of every product."""
    sorts = sorted(frozenset().union(*products))
    if len(sorts) > _MOST_SORTS:
        return [frozenset(sorts)]
    covers: list[Sorts] = []
    for size in range(len(sorts) + 1):
        for chosen in map(frozenset, combinations(sorts, size)):
            if all(chosen & pair for pair in products) and not any(cover <= chosen for cover in covers):
                covers.append(chosen)
    return covers


def _shares(sizes: Sequence[int], random: Random) -> list[int]:
    """Simple ratios, either between the blocks or between their statements."""
    shares = [random.choice(_SHARES) for _ in sizes]
    if not any(shares):
        shares[random.randrange(len(sizes))] = 1
    return shares if random.random() < 1 / 2 else [x * size for x, size in zip(shares, sizes, strict=True)]


def _distribution(name: str, shares: Sequence[int], sizes: Sequence[int]) -> dict[Place, Fraction]:
    pairs = enumerate(zip(shares, sizes, strict=True))
    return {(name, index): Fraction(share, size * sum(shares)) for index, (share, size) in pairs}
