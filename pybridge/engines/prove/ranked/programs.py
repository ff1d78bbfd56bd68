"""The three linear programs of a case split: weights for a case, a proof that there are none, and prices.

Weights and prices fall with the rank, so the unknowns are their steps down, which are only nonnegative.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, combinations
from math import lcm

from pybridge.solver.linear import Column, Simplex

#: Statements by rank, in rising order. The heaviest has rank 0.
Ranks = tuple[int, ...]
_Row = tuple[Sequence[Fraction | int], Fraction | int]


def outweighs(heavier: Ranks, lighter: Ranks) -> bool:
    """Whatever the weights are."""
    return len(heavier) >= len(lighter) and all(map(int.__le__, heavier, lighter))


def undominated(sets: Iterable[Ranks], dominates: Callable[[Ranks, Ranks], bool]) -> list[Ranks]:
    """Those that no earlier one dominates. The relation is transitive."""
    kept: list[Ranks] = []
    for each in sets:
        kept += [] if any(dominates(other, each) for other in kept) else [each]
    return kept


def whole(numbers: Sequence[Fraction]) -> list[int]:
    """A positive multiple of them."""
    scale = lcm(*(number.denominator for number in numbers))
    return [int(number * scale) for number in numbers]


@dataclass(frozen=True)
class Tariff:
    """Every set costs at least `floor`, and a heavy one `extra` more. Each empty place costs `spare`."""

    prices: tuple[int, ...]
    spare: int
    floor: int
    extra: int


@dataclass(frozen=True)
class Program:
    """Of at most k facts, how often do they hold more than `share` of the weight?

    The `head` heaviest statements get prices. With an `irregularity`, the r of r-Regular Facts, they are all
    that there are, and a bound is a probability. Without, it is a multiple of one statement's chance.
    """

    k: int
    share: Fraction
    head: int
    irregularity: Fraction | None = None

    @cached_property
    def sets(self) -> list[Ranks]:
        """Heaviest first. Where there are other statements, the heaviest of those fill the empty places."""
        k, head = self.k, self.head
        heads = (each for size in range(min(k, head) + 1) for each in combinations(range(head), size))
        filled = (x if self.irregularity else (*x, *range(head, head + k - len(x))) for x in heads)
        return sorted(filled, key=lambda each: (-len(each), sum(each)))

    def is_dear(self, ranks: Ranks, tariff: Tariff) -> bool:
        members = sum(tariff.prices[rank] for rank in ranks if rank < self.head)
        return members + tariff.spare * (self.k - len(ranks)) >= tariff.floor + tariff.extra

    def bound(self, tariff: Tariff) -> Fraction:
        cost = tariff.spare * self.k - tariff.floor if self.irregularity else sum(tariff.prices)
        return Fraction(cost, tariff.extra)

    @property
    def _ranks(self) -> int:
        return self.head + (0 if self.irregularity else self.k)

    def heavy_sets(
        self, simplex: Simplex, heavy: Sequence[Ranks], light: Sequence[Ranks]
    ) -> list[Ranks] | None:
        """All that are heavy under some weights that give these answers. A heavy set weighs over 1."""
        count = self._ranks
        rows: list[_Row] = [([*_steps(each, count), -1], 1) for each in heavy]
        rows += [([*(-x for x in _steps(each, count)), 0], -1) for each in light]
        rows += [([*range(-1, -count - 1, -1), 0], -1 / self.share), ([0] * count + [-1], -1)]
        found = _minimise(simplex, [0] * count + [-1], rows)
        if not found or not found[-1]:
            return None
        weights = whole(_falling(found[:-1]))
        level = self.share * sum(weights)
        return [each for each in self.sets if sum(weights[rank] for rank in each) > level]

    def absurdity(self, simplex: Simplex, heavy: Sequence[Ranks], light: Sequence[Ranks]) -> list[int] | None:
        """Multipliers of the whole, of each heavy set and of each light one, by Farkas's lemma."""
        count, share = self._ranks, self.share
        columns = [[-share.denominator, 0, *(share.numerator * (j + 1) for j in range(count))]]
        columns += [[1, 1, *(-x for x in _steps(each, count))] for each in heavy]
        columns += [[-1, 0, *_steps(each, count)] for each in light]
        rows = [(row, int(i == 1)) for i, row in enumerate(zip(*columns, strict=True))]
        # Old answers are cheaper: a leaf that needs no recent one makes the questions since then needless.
        found = _minimise(simplex, [0, *range(1, len(heavy) + 1), *range(1, len(light) + 1)], rows)
        return whole(found) if found else None

    def tariff(self, simplex: Simplex, heavy: Sequence[Ranks]) -> Tariff | None:
        """The one with the least bound, of those under which these sets are dear."""
        k, head, r = self.k, self.head, self.irregularity
        # An empty place costs what a statement can cost on average.
        spare = [(r or Fraction(0)) * (j + 1) / head for j in range(head)]

        def row(ranks: Ranks, extra: int) -> _Row:
            steps = zip(_steps(ranks, head), spare, strict=True)
            return [*(step + each * (k - len(ranks)) for step, each in steps), -1], extra

        lightest = undominated(reversed(heavy), lambda a, b: len(a) == len(b) and outweighs(b, a))
        rows = [row(each, 1) for each in lightest]
        rows += [row(tuple(range(head - size, head)), 0) for size in range(min(k, head) + 1) if r]
        found = _minimise(simplex, [*(k * x for x in spare), -1] if r else [*range(1, head + 1), 0], rows)
        if found is None:
            return None
        *steps, floor = found
        place = sum((a * b for a, b in zip(steps, spare, strict=True)), Fraction(0))
        *prices, for_place, least, extra = whole([*_falling(steps), place, floor, Fraction(1)])
        return Tariff(tuple(prices), for_place, least, extra)


def _minimise(
    simplex: Simplex, costs: Sequence[Fraction | int], rows: Sequence[_Row]
) -> list[Fraction] | None:
    """Over nonnegative unknowns, with each row at least its bound."""

    def column(entries: Iterable[Fraction | int], cost: Fraction | int, counted: bool = False) -> Column:
        nonzero = {i: entry for i, entry in enumerate(entries) if entry}
        # A cost is that of the column scaled down to entries of at most 1.
        return Column(nonzero, counted, float(cost / max([1, *(max(x, -x) for x in nonzero.values())])))

    columns = [column((row[j] for row, _ in rows), cost) for j, cost in enumerate(costs)]
    columns += [Column({i: -1}, False, 0) for i in range(len(rows))]
    found = simplex.weights([*columns, column((-bound for _, bound in rows), 0, counted=True)])
    return None if found is None else [found.get(j, Fraction(0)) for j in range(len(costs))]


def _steps(ranks: Ranks, count: int) -> list[int]:
    """How many times each step down counts in the set's sum."""
    return list(accumulate(int(rank in ranks) for rank in range(count)))


def _falling(steps: Sequence[Fraction]) -> list[Fraction]:
    return list(accumulate(reversed(steps)))[::-1]
