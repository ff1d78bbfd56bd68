"""Shapes with many known worlds, of which the solver need only choose the weights."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count, product
from random import Random

from pybridge.engines.refute.counts import Counts
from pybridge.engines.refute.shape import Layout, Piece, Place, Shape, Span
from pybridge.engines.refute.supports import Supports

_MOST_WORLDS = 30
_SHARES = (1, 1, 1, 2, 3, 10, 1000)


def table(
    spans: tuple[Span, ...], cuts: Sequence[int], supports: Supports, counts: Counts, random: Random
) -> Shape | None:
    """A support has none, one, a cut, a mark, all but one or all of a block, or so many of the region."""
    *first, last = spans
    wanted = {0, 1, *cuts, *counts.marks}
    choices = [sorted({x.size - 1, x.size, *(each for each in wanted if each < x.size)}) for x in first]
    rows = []
    for head in product(*choices):
        taken = sum(each for each, span in zip(head, first, strict=True) if span.region == last.region)
        for rest in sorted(
            {0, last.size, *(each - taken for each in wanted if 0 < each - taken < last.size)}
        ):
            row = (*head, rest)
            regions = [0] * len(supports.sizes)
            for each, span in zip(row, spans, strict=True):
                regions[span.region] += each
            if supports.allow(tuple(regions)):
                rows.append(row)
    if len(rows) > _MOST_WORLDS:
        rows = sorted(random.sample(rows, _MOST_WORLDS))
    even = len(rows)
    if supports.masses_matter and rows:
        rows += random.choices(rows, k=min(3 * len(rows), _MOST_WORLDS))
    slots = count()
    layouts: list[Layout] = []
    known: dict[Place, Fraction] = {}
    for index, row in enumerate(rows):
        pieces = []
        for block, (span, facts, mass) in enumerate(
            zip(spans, row, _masses(row, index < even, random), strict=True)
        ):
            for statements, value in ((facts, mass), (span.size - facts, Fraction(0))):
                if statements:
                    pieces.append(Piece(block, statements, next(slots)))
                    known[supports.name, pieces[-1].slot] = value
        layouts.append(Layout(tuple(pieces), index))
    return Shape(spans, tuple(layouts), known, optional=True) if rows else None


def _masses(row: Sequence[int], even: bool, random: Random) -> list[Fraction]:
    """For a statement of the support in each block."""
    shares = [x if even or not x else random.choice(_SHARES) for x in row]
    return [Fraction(share, sum(shares) * max(x, 1)) for share, x in zip(shares, row, strict=True)]
