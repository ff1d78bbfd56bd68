"""The posterior of a symmetric prior, class by class.

A shape is a multiset of masses. A symmetric prior is a mixture of shapes, each placed on Ω at random.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from math import prod

from pybridge.engines.direct.encoding import OpenPart
from pybridge.models.corpus.orbits import Shape, multinomial

#: Each class's share of a shape's posterior, and its parts.
Placements = list[tuple[Fraction, list[OpenPart]]]


def make_shape(omega: int, *groups: tuple[int, Fraction]) -> Shape:
    """So many facts of each relative weight."""
    scale = sum(count * weight for count, weight in groups)
    masses = Counter({Fraction(0): omega - sum(count for count, _ in groups)})
    for count, weight in groups:
        masses[weight / scale] += count
    return tuple(sorted((+masses).items()))


def _draws(available: Sequence[int], size: int) -> Iterator[tuple[int, ...]]:
    """Each way to take `size` things from these piles."""
    if not available:
        yield ()
        return
    for taken in range(max(0, size - sum(available[1:])), min(size, available[0]) + 1):
        for rest in _draws(available[1:], size - taken):
            yield taken, *rest


def _tables(shape: Shape, sizes: Sequence[int], seen_blocks: int) -> Iterator[list[tuple[int, ...]]]:
    """How many statements of each block get each mass. A seen statement never gets 0."""
    if not sizes:
        yield []
        return
    available = [0 if seen_blocks > 0 and not mass else count for mass, count in shape]
    for row in _draws(available, sizes[0]):
        left = tuple((mass, count - taken) for (mass, count), taken in zip(shape, row, strict=True))
        for rest in _tables(left, sizes[1:], seen_blocks - 1):
            yield [row, *rest]


def placements(shape: Shape, seen: Sequence[int], unseen: Sequence[int], limit: int) -> Placements:
    """The posterior after a corpus with each seen statement once. Empty if it has over `limit` classes."""
    tables = list(islice(_tables(shape, [*seen, *unseen], len(seen)), limit + 1))
    if len(tables) > limit:
        return []
    masses = [mass for mass, _ in shape]
    weights = [
        prod(map(multinomial, table), start=Fraction(1))
        * prod(
            (mass / masses[-1]) ** count
            for row in table[: len(seen)]
            for mass, count in zip(masses, row, strict=True)
        )
        for table in tables
    ]
    total = sum(weights)
    return [
        (
            Fraction(weight / total),
            [
                OpenPart(block, count, masses[i])
                for block, row in enumerate(table)
                for i, count in enumerate(row)
                if count
            ],
        )
        for weight, table in zip(weights, tables, strict=True)
    ]
