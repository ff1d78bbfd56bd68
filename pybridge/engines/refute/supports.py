"""Worlds by their supports, where a world is one distribution and nothing else."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from pybridge.engines.refute.conditions import Conditions, is_coarsened
from pybridge.engines.refute.instance import Instance
from pybridge.language import syntax as s
from pybridge.language.evaluation import Valuation
from pybridge.language.structure import Block, Part, Structure, WorldClass


def reads_masses(node: s.Node) -> bool:
    """Whether it looks at more of the world than where its distribution is 0."""
    match node:
        case s.Comparison(_, s.Value(f), s.ZERO) | s.Comparison(_, s.ZERO, s.Value(f)) if not f.coarsens:
            return False
        case s.Function():
            return node.varies is s.Level.WORLD
    return any(map(reads_masses, node.children))


class Supports:
    """`sizes` are those of the regions."""

    def __init__(self, instance: Instance, conditions: Conditions, name: str, sizes: Sequence[int]) -> None:
        self.name, self.sizes, self._instance = name, sizes, instance
        self.masses_matter = any(map(reads_masses, (conditions.failing, *conditions.assumed)))
        self._tests = [x.event for x in instance.about_one_world(conditions) if not reads_masses(x)]
        self.allow = cache(self._allow)

    @staticmethod
    def of(instance: Instance, conditions: Conditions, omega: int | None) -> Supports | None:
        match [x for x in instance.unknowns if x.level is s.Level.WORLD and not is_coarsened(x)]:
            case [s.Function(name, distribution=True)] if omega:
                return Supports(instance, conditions, name, [x.size or omega for x in instance.regions])
        return None

    def _allow(self, counts: tuple[int, ...]) -> bool:
        """Whether a support may have so many statements of each region.

        It may not if that breaks an assumption about nothing but the support and the sizes.
        """
        if not any(counts):
            return False
        instance = self._instance
        blocks = tuple(Block(size, x.values) for size, x in zip(self.sizes, instance.regions, strict=True))
        parts = (
            Part(block, count, {self.name: Fraction(inside, sum(counts))})
            for block, (size, chosen) in enumerate(zip(self.sizes, counts, strict=True))
            for inside, count in ((1, chosen), (0, size - chosen))
            if count
        )
        values = Valuation(Structure(instance.numbers, blocks, (WorldClass(Fraction(1), tuple(parts)),)))
        try:
            return all(map(values.truth, self._tests))
        except ZeroDivisionError:
            return True
