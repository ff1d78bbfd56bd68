"""Shapes to try, from small to large. They are only guesses, so nothing here can make an answer wrong."""

from collections.abc import Iterator, Sequence
from itertools import chain, count, islice, starmap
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


#: Numbers of statements that a world can set apart in a block.
Cuts = Sequence[int]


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
        supports, is_plain = self._supports, self._instance.is_plain
        yield from self._simplest()
        irregular: Iterator[Shape | None] = iter(())
        if supports and self._has_averages and self._has_blocks:
            covers = Covers(self._instance, supports, max(self._counts.marks, default=supports.sizes[-1]))
            if is_plain:
                yield from (self._shuffled(self._spans([j]), [()], flat=True) for j, _ in covers.subsets())
            else:
                yield from chain(covers.concentrated(), *starmap(covers.uniform, covers.subsets()))
                irregular = covers.irregular()
        yield from self._opening()
        for index in count():
            yield self._drawn(1 + sum(index > each for each in _LEVELS))
            yield from islice(irregular, 1)

    def _simplest(self) -> Iterator[Shape | None]:
        if not self._has_averages:
            yield self._one_world(self._spans(), [1])
        # A flat world makes the prior symmetric, which is the strongest refutation.
        even = self._instance.is_plain or bool(self._supports and not self._supports.masses_matter)
        yield from (self._shuffled(self._spans(x), [[1]], even) for x in ([], [1] * self._has_blocks))

    def _opening(self) -> Iterator[Shape | None]:
        if self._instance.is_plain or not self._has_averages:
            yield self._one_world(self._spans(split=int(not self._has_averages)), [1])
            for heavy in (sum(self._instance.sets.values()), 1, 0) if self._may_skew else ():
                yield self._skewed(self._spans([1]), heavy)
        else:
            yield from [] if self._supports else [self._shuffled(self._spans(), [(), ()])]
            yield self._by_blocks(self._spans([1] * self._has_blocks), [[1], [1]])
            for mark in self._counts.marks or [1]:
                yield from (self._table(self._spans([x]), [mark + 1]) for x in (mark, mark + 1, 2 * mark))

    def _drawn(self, level: int) -> Shape | None:
        random, counts, is_plain = self._random, self._counts, self._instance.is_plain
        chances = {"one world": 1, "shuffled": 2, "by blocks": 3, "table": 3 * bool(self._supports)}
        if is_plain or not self._has_averages:
            chances = {"one world": 1, "shuffled": 3 * is_plain, "skewed": 4 * self._may_skew}
        (prior,) = random.choices(list(chances), list(chances.values()))
        heads = (counts.one(), *counts.some(level - 1)) if self._has_blocks and random.random() < 0.85 else ()
        if prior == "shuffled" and sum(heads) > _MOST_SHUFFLED:
            heads = (min(heads[0], 2), 1) if heads[1:] else (random.randint(2, _MOST_SHUFFLED),)
        split = counts.one() if random.random() < 0.3 else 0
        spare = sum(counts.some(2)) if self._instance.omega is None else 0
        spans, flat = self._spans(heads, split, spare), random.random() < (0.75 if is_plain else 0.1)

        def cuts(*likely: int, more: int = level) -> Cuts:
            return *(x for x in likely if random.random() < 0.75), *counts.some(more)

        match prior:
            case "one world":
                return self._one_world(spans, cuts(1), flat)
            case "shuffled":
                return self._shuffled(
                    spans, [cuts(1) for _ in range(random.randint(1, 1 + self._has_averages))], flat
                )
            case "by blocks":
                return self._by_blocks(
                    spans, [cuts(1, sum(heads)) for _ in range(random.randint(2, 2 + level))], flat
                )
            case "table":
                return self._table(spans, cuts(1, more=level + 1))
        return self._skewed(spans)

    def _spans(self, heads: Sequence[int] = (), split: int = 0, spare: int = 0) -> tuple[Span, ...]:
        """The last region begins with blocks of the sizes `heads`, and any other with one of size `split`.

        If there may be any number of statements, there are `spare` more than the sizes call for.
        """
        *others, last = (region.size for region in self._instance.regions)
        sizes = [take(size or 1, [split]) for size in others]
        sizes.append(take(last or max(1, self._counts.room + spare), heads))
        return tuple(Span(size, region) for region, each in enumerate(sizes) for size in each)

    def _cut(self, spans: Sequence[Span], cuts: Cuts) -> Iterator[tuple[int, int]]:
        """Each block's index, with the size of each of its pieces. Only those of the last region are cut."""
        for block, (size, region) in enumerate(spans):
            yield from (
                (block, n) for n in (self._counts.slots(size, cuts) if region == spans[-1].region else [size])
            )

    def _one_world(self, spans: Sequence[Span], cuts: Cuts, flat: bool = False) -> Shape:
        """Each piece is a block of its own, so that no renaming gives another world."""
        blocks = tuple(Span(n, spans[block].region) for block, n in self._cut(spans, cuts))
        return Shape(
            blocks, (Layout(tuple(Piece(i, x.size, i) for i, x in enumerate(blocks)), 0),), flat=flat
        )

    def _by_blocks(self, spans: tuple[Span, ...], families: Sequence[Cuts], flat: bool = False) -> Shape:
        """A family is one world under every renaming within the blocks."""
        slots = count()
        worlds = (tuple(Piece(*each, next(slots)) for each in self._cut(spans, cuts)) for cuts in families)
        return Shape(spans, tuple(map(Layout, worlds, count())), flat=flat)

    def _shuffled(
        self, spans: tuple[Span, ...], families: Sequence[Cuts], flat: bool = False
    ) -> Shape | None:
        """A family is one world under every renaming within the last region. Any regularity then holds."""
        sizes = [span.size for span in spans if span.region == spans[-1].region]
        inner, slots, layouts = spans[: -len(sizes)], count(), list[Layout]()
        for family, cuts in enumerate(families):
            fixed = [Piece(i, span.size, next(slots)) for i, span in enumerate(inner)]
            piles = self._counts.slots(sum(sizes), cuts)
            names = [next(slots) for _ in piles]
            for dealt, chance in deals(piles, sizes):
                pieces = (Piece(len(inner) + block, n, names[pile]) for block, n, pile in dealt)
                layouts.append(Layout((*fixed, *pieces), family, chance))
        return Shape(spans, tuple(layouts), flat=flat) if 0 < len(layouts) <= MOST_CLASSES else None

    def _table(self, spans: Sequence[Span], cuts: Cuts) -> Shape | None:
        """Many families, whose sets of facts are known."""
        wanted = {0, 1, *cuts, *self._counts.marks}
        return random_table(spans, wanted, self._supports, self._random) if self._supports else None

    def _skewed(self, spans: Sequence[Span], heavy: int = 0) -> Shape | None:
        """One world with two known masses on its facts, under every renaming.

        If `heavy` is given, it has the most facts, and so many of them have nearly all the mass.
        """
        assert self._supports
        counts, choose, name = self._counts, self._random.choice, self._supports.name
        seen = sum(span.size for span in spans if span.region != spans[-1].region)
        if heavy:
            return skewed(spans, name, seen + max(counts.marks, default=1), heavy, _SKEWS[-1])
        facts = seen + choose([*counts.marks * 3, 1, counts.one()])
        return skewed(spans, name, facts, choose([1, seen or 1, facts - 1]), choose(_SKEWS))
