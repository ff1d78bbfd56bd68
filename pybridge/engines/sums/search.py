"""The search for a sum that must be positive and is identically zero.

It starts from the strict facts. A monomial that cannot just be dropped is a *debt*, which some fact,
multiplied and summed, must cancel; that fact brings new debts. The cheapest such moves become the columns of
a linear program.
"""

import heapq
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from pybridge.engines.sums.algebra import Binders
from pybridge.engines.sums.atoms import (
    UNIT,
    Coefficient,
    Declined,
    Monomial,
    Polynomial,
    Shape,
    divides,
    shifted,
    weight,
    without,
)
from pybridge.engines.sums.facts import Fact, Sign
from pybridge.engines.sums.stock import Instance, Stock
from pybridge.engines.sums.views import Refinement, refinements, views
from pybridge.solver.linear import Column, Simplex

_FIRST_LOOK = 40
_MOST_GROWTH = 4


class OutOfTime(Exception):
    pass


class Use(NamedTuple):
    """`sign` times the instance times the cofactor, under the binders."""

    binders: Binders
    instance: Instance
    cofactor: Monomial
    sign: int


Move = Use | tuple[Refinement, int]
#: A monomial, and the sign of its coefficient.
Debt = tuple[Monomial, int]


class _Entry(NamedTuple):
    """A monomial of an instance. `changes` lead from its shape to those of the debts that it would bring."""

    monomial: Monomial
    coefficient: Coefficient
    instance: Instance
    changes: frozenset[Shape]


class _Made(NamedTuple):
    move: Move
    polynomial: Polynomial
    cost: int
    debts: list[Debt]
    is_seed: bool


class Search:
    def __init__(self, stock: Stock, simplex: Simplex, deadline: float) -> None:
        self.stock, self.algebra, self.simplex, self.deadline = stock, stock.algebra, simplex, deadline
        self.sums = max([1, *(len(fact.variables) for fact in stock.facts)])
        self.made: list[_Made] = []
        self._queue: list[tuple[int, int, Move, frozenset[Shape] | None]] = []
        self._order = count()
        self._moves: set[Move] = set()
        self._debts: set[Debt] = set()
        self._polynomials: set[frozenset[tuple[Monomial, Coefficient]]] = set()
        self._indexes: dict[Binders, dict[int | None, list[_Entry]]] = {}

    def run(self, seeds: Sequence[tuple[int, Fact]], budget: int) -> list[tuple[Fraction, Move]] | None:
        """`seeds` are positive facts with their costs, and `budget` is a number of columns."""
        for cost, fact in seeds:
            for instance in self.stock.instances(fact, ()):
                heapq.heappush(self._queue, (cost, next(self._order), Use((), instance, UNIT, 1), None))
        look = min(_FIRST_LOOK, budget)
        while True:
            while self._queue and len(self.made) < look:
                self._make(*heapq.heappop(self._queue))
            if time.monotonic() > self.deadline:
                raise OutOfTime
            if (found := self._solve()) or look == budget or not self._queue:
                return found
            look = budget if 4 * look > budget else 5 * look // 2

    def _make(self, cost: int, _: int, move: Move, targets: frozenset[Shape] | None) -> None:
        """`targets` are the shapes in the seed from which the move descends."""
        try:
            if isinstance(move, Use):
                polynomial = self.algebra.under(
                    move.binders, shifted(move.instance.polynomial, move.cofactor)
                )
            else:
                polynomial = move[0].value(self.algebra)
        except Declined:
            return
        polynomial = {m: value * move[-1] for m, value in polynomial.items() if value}
        key, is_seed = frozenset(polynomial.items()), targets is None
        if not is_seed and (not polynomial or key in self._polynomials):
            return
        self._polynomials.add(key)
        debts = [
            (m, 1 if value > 0 else -1) for m, value in polynomial.items() if value * self.stock.sign(m) >= 0
        ]
        self.made.append(_Made(move, polynomial, cost, debts, is_seed))
        targets = frozenset(map(self.algebra.atoms.shape, polynomial)) if targets is None else targets
        for debt in debts:
            if debt not in self._debts:
                self._debts.add(debt)
                for extra, each in self._payments(debt, targets):
                    if each not in self._moves:
                        self._moves.add(each)
                        heapq.heappush(self._queue, (cost + extra, next(self._order), each, targets))

    def _payments(self, debt: Debt, targets: frozenset[Shape]) -> list[tuple[int, Move]]:
        """The moves that cancel it, each with its cost."""
        (m, owed), found = debt, list[tuple[int, Move]]()
        shape = self.algebra.atoms.shape(m)
        for binders, inner in views(self.algebra, m, self.sums):
            index = self._index(binders)
            for key in (None, *dict.fromkeys(inner[2])):
                for (yes, no, numbers), coefficient, instance, changes in index.get(key, ()):
                    if yes & ~inner[0] or no & ~inner[1]:
                        continue
                    if (cofactor := without(inner, numbers)) is None:
                        continue
                    sign = -1 if coefficient * owed > 0 else 1
                    if instance.fact.sign is Sign.ZERO or self.stock.sign(cofactor) == sign:
                        use = Use(binders, instance, cofactor, sign)
                        if len(instance.polynomial) == 1:
                            return [(0, use)]
                        origin = instance.fact.origin
                        idle = not numbers and (origin.background or not binders)
                        if (cost := _cost(shape, changes, targets, origin.background, idle)) is not None:
                            found.append((cost + origin.cost, use))
        return found + [(1, (each, -owed * sign)) for each, sign in refinements(self.algebra, m)]

    def _index(self, binders: Binders) -> dict[int | None, list[_Entry]]:
        if binders not in self._indexes:
            index = self._indexes[binders] = defaultdict(list)
            for instance in self._instances(binders):
                terms = [(m, x, self.algebra.atoms.shape(m)) for m, x in instance.polynomial.items()]
                for m, coefficient, shape in terms:
                    changes = frozenset(other - shape for _, x, other in terms if x * coefficient < 0)
                    entry = _Entry(m, coefficient, instance, changes)
                    index[m[2][-1] if m[2] else None].append(entry)
        return self._indexes[binders]

    def _instances(self, binders: Binders) -> Iterator[Instance]:
        """Those that could not as well be applied further out."""
        bound = [y for y in binders if y]
        for fact in self.stock.facts:
            if not fact.superseded and (fact.in_world == (None in binders) or (not fact.in_world and binders[-1])):
                for instance in self.stock.instances(fact, bound):
                    if set(bound) <= set(instance.at.values()) or (
                        bound[-1] in instance.at.values() and self._nests
                    ):
                        yield instance

    @property
    def _nests(self) -> bool:
        return bool(self.stock.survey.pairs)

    def _payable(self) -> list[_Made]:
        """Without the columns that have a debt which no other can cancel."""
        made = self.made
        while True:
            offers = Counter(
                (m, -1 if value > 0 else 1) for each in made for m, value in each.polynomial.items()
            )
            kept = [each for each in made if all(debt in offers for debt in each.debts)]
            if len(kept) == len(made) or not any(each.is_seed for each in kept):
                return kept
            made = kept

    def _solve(self) -> list[tuple[Fraction, Move]] | None:
        made = self._payable()
        if not any(each.is_seed for each in made):
            return None
        rows = dict.fromkeys(m for each in made for m in each.polynomial)
        columns = [
            Column(each.polynomial, each.is_seed, 1 + each.cost + _reluctance(each.move)) for each in made
        ]
        columns += [Column({m: sign}, False, 0.2) for m in rows if (sign := self.stock.sign(m))]
        weights = self.simplex.weights(columns)
        return (
            [(weight, made[i].move) for i, weight in sorted(weights.items()) if i < len(made)]
            if weights
            else None
        )


@lru_cache(maxsize=1 << 16)
def _cost(shape: Shape, changes: frozenset[Shape], targets: frozenset[Shape], background: bool, idle: bool) -> int | None:
    """A move is cheap if it leads back to the shapes of the seed. An `idle` one just multiplies the debt."""
    strays = [shape + change for change in changes if change and shape + change not in targets]
    if not strays:
        return 1
    heaviest = max(map(weight, strays))
    excess = heaviest - max(map(weight, targets))
    if excess > _MOST_GROWTH:
        return None
    if all(any(divides(stray, target) for target in targets) for stray in strays):
        return 2 + idle
    return 8 + max(0, excess) if idle else 2 + background * (1 + max(0, heaviest - weight(shape))) + max(0, excess - 2)


def _reluctance(move: Move) -> int:
    """An argument that needs fewer assumptions is the better one."""
    return 5 * bool(isinstance(move, Use) and move.instance.fact.origin.reason)
