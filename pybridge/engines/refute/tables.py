"""Shapes whose sets of facts are known, so that the chance of an event is linear in their weights.

A row of a table is a class of worlds: it says how many statements of each block are facts.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import count, product
from random import Random

from pybridge.engines.refute.shape import Layout, Piece, Place, Shape, Span
from pybridge.engines.refute.supports import Supports

Row = tuple[int, ...]

_MOST_ROWS = 30
_SHARES = (1, 1, 1, 2, 3, 10, 1000)


def table(
    spans: Sequence[Span], rows: Sequence[Row], supports: Supports, shares: Sequence[Row] = ()
) -> Shape | None:
    """`shares` has the relative mass of each block in each row. Without it, the solver chooses the masses."""
    slots, layouts = count(), list[Layout]()
    known: dict[Place, Fraction] = {}
    for index, row in enumerate(rows):
        pieces = []
        for block, (span, facts) in enumerate(zip(spans, row, strict=True)):
            inside, outside = Piece(block, facts, next(slots)), Piece(block, span.size - facts, next(slots))
            pieces += [piece for piece in (inside, outside) if piece.statements]
            known[supports.name, outside.slot] = Fraction(0)
            if shares and facts:
                known[supports.name, inside.slot] = Fraction(shares[index][block], sum(shares[index]) * facts)
        layouts.append(Layout(tuple(pieces), index))
    return Shape(tuple(spans), tuple(layouts), known, optional=True) if rows else None


def allowed(spans: Sequence[Span], rows: Iterable[Row], supports: Supports) -> list[Row]:
    """Each row once, without those that an assumption such as sparsity rules out."""

    def by_region(row: Row) -> Row:
        pairs = list(zip(row, spans, strict=True))
        return tuple(sum(n for n, span in pairs if span.region == i) for i in range(len(supports.sizes)))

    return [row for row in dict.fromkeys(rows) if supports.allow(by_region(row))]


def random_table(spans: Sequence[Span], wanted: set[int], supports: Supports, random: Random) -> Shape | None:
    """A row has a wanted number, all but one or all of a block; or a wanted number of the whole region."""
    *first, last = spans
    choices = [sorted({x.size - 1, x.size, *(each for each in wanted if each < x.size)}) for x in first]
    rows: list[Row] = []
    for head in product(*choices):
        taken = sum(each for each, span in zip(head, first, strict=True) if span.region == last.region)
        rests = {0, last.size, *(each - taken for each in wanted if 0 < each - taken < last.size)}
        rows += [(*head, rest) for rest in sorted(rests)]
    rows = allowed(spans, rows, supports)
    rows = sorted(random.sample(rows, min(len(rows), _MOST_ROWS)))
    uneven = random.choices(rows, k=min(3 * len(rows), _MOST_ROWS) * supports.masses_matter)
    shares = [tuple(n and random.choice(_SHARES) for n in row) for row in uneven]
    return table(spans, rows + uneven, supports, rows + shares)
