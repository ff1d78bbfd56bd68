"""Where bound statements lie in a structure. Only its counts and weights matter here.

The statements of a part are alike, so a binder visits one for all, and besides it those already bound.
Under `Pr` and `E` a bound statement keeps its block, and falls into each part of it by chance.
"""

from collections.abc import Callable, Container, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

from pybridge.language import syntax as s
from pybridge.language.structure import Structure

T = TypeVar("T")


class Placed(NamedTuple):
    """Some statement of a block, and of a part of it in the current world. `tag` tells two of them apart."""

    block: int
    part: int | None
    tag: int = 0


Bound = Mapping[s.Variable, Placed]
NOTHING: Bound = {}


class Placement:
    """What exact evaluation and the translation for a solver share. A world is the index of its class."""

    def __init__(self, structure: Structure) -> None:
        self.structure = structure
        # Hashing a tree takes as long as walking it. Each entry keeps its node, and so its id, alive.
        self._found: dict[tuple[object, ...], tuple[s.Node, Any]] = {}

    @cached_property
    def worlds(self) -> list[int]:
        """The classes of positive probability."""
        return [index for index, each in enumerate(self.structure.classes) if each.weight]

    def forget(self, nodes: Container[int]) -> None:
        """Drops what was found of the nodes with these ids, after a change to the numbers."""
        self._found = {key: found for key, found in self._found.items() if key[0] not in nodes}

    def _once(self, find: Callable[[Any, int, Bound], T], node: s.Node, world: int, bound: Bound) -> T:
        """A value depends only on where the node's own free statements are, and on which are equal."""
        varies = node.level is s.Level.WORLD
        own: dict[s.Variable, Placed] = {}
        tags: dict[Placed, int] = {}
        for variable in node.free:
            y = bound[variable]
            own[variable] = Placed(y.block, y.part if varies else None, tags.setdefault(y, len(tags)))
        key = id(node), varies and world, *own.values()
        if key not in self._found:
            self._found[key] = node, find(node, world, own)
        return cast(T, self._found[key][1])

    def _candidates(self, node: s.Node, world: int, bound: Bound) -> list[tuple[Placed, int]]:
        """The statements that a binder visits, each with how many it stands for."""
        named = set(bound.values())
        if not named:
            return self._all_candidates(world if node.level is s.Level.WORLD else None)
        in_world = node.level is s.Level.WORLD or any(y.part is not None for y in named)
        found = [(y, 1) for y in named]
        for (block, part, _), count in self._all_candidates(world if in_world else None):
            if others := count - sum(y[:2] == (block, part) for y in named):
                found.append((Placed(block, part, len(named)), others))
        return found

    def _all_candidates(self, world: int | None) -> list[tuple[Placed, int]]:
        if world is None:
            return [(Placed(i, None), block.size) for i, block in enumerate(self.structure.blocks)]
        return [
            (Placed(x.block, i), x.count)
            for i, x in enumerate(self.structure.classes[world].parts)
            if x.count
        ]

    def _placings(self, bound: Bound) -> Iterator[tuple[Fraction, int, Bound]]:
        """Each class and each way for the bound statements to fall into its parts, with its chance."""
        named = list(dict.fromkeys(bound.values()))
        for index in self.worlds:
            parts = self.structure.classes[index].parts
            ways: list[tuple[Fraction, dict[Placed, int]]] = [(self.structure.classes[index].weight, {})]
            for y in named:
                pool = self.structure.blocks[y.block].size - sum(z.block == y.block for z in ways[0][1])
                ways = [
                    (chance * Fraction(left, pool), {**placed, y: i})
                    for chance, placed in ways
                    for i, part in enumerate(parts)
                    if part.block == y.block and (left := part.count - list(placed.values()).count(i))
                ]
            for chance, placed in ways:
                yield chance, index, {x: Placed(y.block, placed[y], y.tag) for x, y in bound.items()}
