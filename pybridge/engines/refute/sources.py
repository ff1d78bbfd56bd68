"""Shapes to try, from small to large. They are only guesses, so nothing here can make an answer wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count, islice
from random import Random

from pybridge.engines.refute.counts import Counts, take
from pybridge.engines.refute.covers import Covers
from pybridge.engines.refute.instance import Instance
from pybridge.engines.refute.shape import Layout, Piece, Shape, Span
from pybridge.engines.refute.supports import Supports
from pybridge.engines.refute.symmetric import MOST_CLASSES, deals, skewed
from pybridge.engines.refute.tables import random_table
from pybridge.language import syntax as s

_SKEWS = (4, 100, 10**6)
_MOST_SHUFFLED = 3
#: After so many shapes, they get one more block and one more cut.
_LEVELS = (12, 100)


class PriorShape(Enum):
    ONE_WORLD = auto()
    """Each block is alike in the only world."""
    SHUFFLED = auto()
    """A family is one world under every renaming within the last region. Any regularity then holds."""
    BY_BLOCKS = auto()
    """A family is one world under every renaming within the blocks."""
    TABLE = auto()
    """The same, with many families whose worlds are known."""
    SKEWED = auto()
    """One world with two known masses on its facts, under every renaming."""


@dataclass(frozen=True)
class Recipe:
    prior: PriorShape
    heads: tuple[int, ...] = ()
    """The sizes of the last region's blocks, besides one for what is left."""
    cuts: tuple[tuple[int, ...], ...] = ((1,),)
    """For each family, numbers of statements that it can set apart in a block."""
    split: int = 0
    """The size of one more block in each other region."""
    spare: int = 0
    """If there may be any number of statements: how many there are besides those that the sizes call for."""
    flat: bool = False
    heavy: int = 0
    """If positive, a skewed world has the most facts, and so many of them have nearly all the mass."""


class Sources:
    def __init__(self, instance: Instance, random: Random) -> None:
        self._instance, self._random = instance, random
        conditions = instance.conditions
        self._counts = Counts(instance, random)
        self._supports = Supports.of(instance, conditions, instance.omega)
        averages = [x for x in conditions.nodes if isinstance(x, s.Probability | s.Expectation)]
        self._has_averages = bool(averages)
        fixed = (x for x in conditions.read if x in instance.unknowns and x.level is not s.Level.WORLD)
        #: Whether anything but the world can tell two statements of a region apart.
        self._has_blocks = any(x.free for x in averages) or not all(isinstance(x, s.Scalar) for x in fixed)
        self._may_skew = instance.is_plain and bool(self._supports and self._supports.masses_matter)

    def __iter__(self) -> Iterator[Shape | None]:
        """Endless, with repeats. `None` stands for a shape that is too large, or has no world."""
        supports, marks = self._supports, self._counts.marks
        yield from map(self._shape, self._simplest())
        irregular: Iterator[Shape | None] = iter(())
        if supports and self._has_averages and self._has_blocks:
            covers = Covers(self._instance, supports, max(marks, default=supports.sizes[-1]))
            yield from () if self._instance.is_plain else covers.concentrated()
            for j, size in covers.subsets():
                shuffled = Recipe(PriorShape.SHUFFLED, (j,), ((),), flat=True)
                yield from [self._shape(shuffled)] if self._instance.is_plain else covers.uniform(j, size)
            irregular = irregular if self._instance.is_plain else covers.irregular()
        yield from map(self._shape, self._opening())
        for index in count():
            yield self._shape(self._draw(1 + sum(index > each for each in _LEVELS)))
            yield from islice(irregular, 1)

    def _simplest(self) -> Iterator[Recipe]:
        if not self._has_averages:
            yield Recipe(PriorShape.ONE_WORLD)
        # A flat world makes the prior symmetric, which is the strongest refutation.
        even = self._instance.is_plain or bool(self._supports and not self._supports.masses_matter)
        yield from (Recipe(PriorShape.SHUFFLED, each, flat=even) for each in ((), (1,) * self._has_blocks))

    def _opening(self) -> Iterator[Recipe]:
        if self._instance.is_plain:
            yield Recipe(PriorShape.ONE_WORLD, split=int(not self._has_averages))
            seen = sum(self._instance.sets.values())
            for heavy in (seen, 1, 0) if self._may_skew else ():
                yield Recipe(PriorShape.SKEWED, (1,), heavy=heavy)
        elif self._has_averages:
            yield from [Recipe(PriorShape.SHUFFLED, (), ((), ()))] * (not self._supports)
            yield Recipe(PriorShape.BY_BLOCKS, (1,) * self._has_blocks, ((1,),) * 2)
            for mark in self._counts.marks or [1] if self._supports else ():
                yield from (
                    Recipe(PriorShape.TABLE, (head,), ((mark + 1,),)) for head in (mark, mark + 1, 2 * mark)
                )

    def _draw(self, level: int) -> Recipe:
        random, counts = self._random, self._counts
        chances = [1, 2, 3, 3 * bool(self._supports), 0]
        if self._instance.is_plain or not self._has_averages:
            chances = [1, 3 * self._instance.is_plain, 0, 0, 4 * self._may_skew]
        (prior,) = random.choices(list(PriorShape), chances)
        heads = (counts.one(), *counts.some(level - 1)) if self._has_blocks and random.random() < 0.85 else ()
        if prior is PriorShape.SHUFFLED and sum(heads) > _MOST_SHUFFLED:
            heads = (min(heads[0], 2), 1) if heads[1:] else (random.randint(2, _MOST_SHUFFLED),)
        families = 1
        if prior is PriorShape.BY_BLOCKS or (prior is PriorShape.SHUFFLED and self._has_averages):
            families = random.randint(1, 2) if prior is PriorShape.SHUFFLED else random.randint(2, 2 + level)
        near = (1, sum(heads)) if prior is PriorShape.BY_BLOCKS else (1,)
        more = level + (prior is PriorShape.TABLE)
        cuts = tuple(
            (*(x for x in near if random.random() < 0.75), *counts.some(more)) for _ in range(families)
        )
        split = counts.one() if random.random() < 0.3 else 0
        spare = sum(counts.some(2)) if self._instance.omega is None else 0
        return Recipe(
            prior, heads, cuts, split, spare, random.random() < (0.75 if self._instance.is_plain else 0.1)
        )

    def _shape(self, recipe: Recipe) -> Shape | None:
        *others, last = (region.size for region in self._instance.regions)
        counts = self._counts
        room = last or max(1, counts.room + recipe.spare)
        inner = [Span(x, i) for i, size in enumerate(others) for x in take(size or 1, [recipe.split])]
        sizes = take(room, recipe.heads)
        if recipe.prior is PriorShape.ONE_WORLD:
            sizes = [x for size in sizes for x in counts.slots(size, recipe.cuts[0])]
        spans = (*inner, *(Span(size, len(others)) for size in sizes))
        if self._supports and recipe.prior is PriorShape.TABLE:
            return random_table(spans, {0, 1, *recipe.cuts[0], *counts.marks}, self._supports, self._random)
        if self._supports and recipe.prior is PriorShape.SKEWED:
            seen, choose = sum(span.size for span in inner), self._random.choice
            if recipe.heavy:
                facts = seen + max(counts.marks, default=1)
                return skewed(spans, self._supports.name, facts, recipe.heavy, _SKEWS[-1])
            facts = seen + choose([*counts.marks * 3, 1, counts.one()])
            return skewed(
                spans, self._supports.name, facts, choose([1, seen or 1, facts - 1]), choose(_SKEWS)
            )
        slots = count()
        layouts: list[Layout] = []
        for family, cuts in enumerate(recipe.cuts):
            fixed = [Piece(i, span.size, next(slots)) for i, span in enumerate(inner)]
            if recipe.prior is PriorShape.SHUFFLED:
                piles = counts.slots(room, cuts)
                names = [next(slots) for _ in piles]
                for dealt, chance in deals(piles, sizes):
                    pieces = (Piece(len(inner) + block, n, names[pile]) for block, n, pile in dealt)
                    layouts.append(Layout((*fixed, *pieces), family, chance))
                continue
            for block, size in enumerate(sizes, len(inner)):
                cut = [size] if recipe.prior is PriorShape.ONE_WORLD else counts.slots(size, cuts)
                fixed += [Piece(block, x, next(slots)) for x in cut]
            layouts.append(Layout(tuple(fixed), family))
        return Shape(spans, tuple(layouts), flat=recipe.flat) if 0 < len(layouts) <= MOST_CLASSES else None
