"""Shapes of priors that no renaming of the statements changes, and that are so regular at every corpus.

Such a prior takes a multiset of masses and deals it out at random. A class of its posterior says how many of
each mass each block gets, and has a multivariate hypergeometric chance, times the likelihood.

>>> [str(chance) for _, chance in deals([2, 3], [1, 4])]
['3/5', '2/5']
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, islice
from math import comb, prod

from pybridge.engines.refute.shape import WEIGHT, Layout, Piece, Place, Shape, Span

MOST_CLASSES = 24
#: Past this many statements outside the last block, the chances have too many digits.
_MOST_DEALT = 2000


def _hands(piles: Sequence[int], size: int) -> Iterator[tuple[int, ...]]:
    """Each way to take `size` things from the piles."""
    for taken in range(max(0, size - sum(piles[1:])), min(size, piles[0]) + 1):
        yield from ((taken, *rest) for rest in (_hands(piles[1:], size - taken) if piles[1:] else [()]))


def deals(
    piles: Sequence[int], blocks: Sequence[int], odds: Sequence[Sequence[int]] = (), most: int = MOST_CLASSES
) -> list[tuple[list[Piece], Fraction]]:
    """The ways to deal the piles to the blocks, each with its chance; none if there are too many.

    A piece's slot is the index of its pile. For the first blocks, `odds` has how likely each pile is there.
    """

    def rest(left: Sequence[int], block: int) -> Iterator[tuple[list[Piece], int]]:
        bias = odds[block] if block < len(odds) else [1] * len(left)
        for hand in _hands([n * bool(x) for n, x in zip(left, bias, strict=True)], blocks[block]):
            pieces = [Piece(block, n, pile) for pile, n in enumerate(hand) if n]
            ways = prod(map(comb, left, hand)) * prod(map(pow, bias, hand))
            later = rest([a - b for a, b in zip(left, hand, strict=True)], block + 1)
            yield from ((pieces + x, ways * n) for x, n in (later if blocks[block + 1 :] else [([], 1)]))

    found = list(islice(rest(piles, 0), most + 1)) if sum(blocks[:-1]) <= _MOST_DEALT else []
    total = sum(ways for _, ways in found)
    return [(pieces, Fraction(ways, total)) for pieces, ways in found if len(found) <= most]


def skewed(spans: Sequence[Span], name: str, facts: int, heavy: int, skew: int) -> Shape | None:
    """So many facts, of which `heavy` are `skew` times as likely. The earlier regions are drawn once each."""
    sizes, weights = [span.size for span in spans], (skew, 1, 0)
    drawn = [weights for span in spans if span.region != spans[-1].region]
    piles = (heavy, facts - heavy, sum(sizes) - facts)
    slots, layouts = count(), list[Layout]()
    known: dict[Place, Fraction] = {}
    for family, (dealt, chance) in enumerate(deals(piles, sizes, drawn) if min(piles) >= 0 else ()):
        # Each class has slots of its own, and so its own partition.
        layouts.append(Layout(tuple(piece._replace(slot=next(slots)) for piece in dealt), family))
        masses = (Fraction(weights[piece.slot], heavy * skew + facts - heavy) for piece in dealt)
        known |= {(name, x.slot): mass for x, mass in zip(layouts[-1].pieces, masses, strict=True)}
        known[WEIGHT, family] = chance
    return Shape(tuple(spans), tuple(layouts), known) if layouts else None
