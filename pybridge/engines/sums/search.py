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
    Total,
    shifted,
    without,
)
from pybridge.engines.sums.costs import Change, Costs
from pybridge.engines.sums.facts import Fact, Sign
from pybridge.engines.sums.stock import Instance, Stock
from pybridge.engines.sums.trees import Z
from pybridge.engines.sums.views import Refinement, refinements, views
from pybridge.solver.linear import Column, Simplex

_FIRST_LOOK = 40
_EXTRA_MEAN = 5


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
    """A monomial of an instance. `means` is the most that one of the instance's other monomials has."""

    monomial: Monomial
    coefficient: Coefficient
    instance: Instance
    change: Change
    means: int


class _Made(NamedTuple):
    move: Move
    polynomial: Polynomial
    cost: int
    debts: list[Debt]
    is_seed: bool


class Search:
    """`seeds` are positive facts, with their costs."""

    def __init__(
        self, stock: Stock, seeds: Sequence[tuple[int, Fact]], simplex: Simplex, deadline: float
    ) -> None:
        self.stock, self.algebra, self.simplex, self.deadline = stock, stock.algebra, simplex, deadline
        self.sums = max([1, *(len(fact.variables) for fact in stock.facts)])
        self.made: list[_Made] = []
        self._queue: list[tuple[int, int, Move, frozenset[Shape] | None]] = []
        self._order = count()
        self._moves: set[Move] = set()
        self._debts: set[Debt] = set()
        self._polynomials: set[frozenset[tuple[Monomial, Coefficient]]] = set()
        self._indexes: dict[Binders, dict[int | None, list[_Entry]]] = stock.indexes
        inside = (None, Z) if not self.algebra.fixed_world else (Z,)
        entries = (x for i in range(len(inside) + 1) for each in self._index(inside[:i]).values() for x in each)
        self.costs = Costs(frozenset(y for x in entries if x.monomial[2] for y in x.change.differences))
        self.most_means = 1
        for cost, fact in seeds:
            for instance in self.stock.instances(fact, ()):
                self.most_means = max([self.most_means, *map(self._means, instance.polynomial if not cost else ())])
                heapq.heappush(self._queue, (cost, next(self._order), Use((), instance, UNIT, 1), None))

    def run(self, budget: int) -> list[tuple[Fraction, Move]] | None:
        """Goes on until there are this many columns."""
        while self._queue and len(self.made) < budget:
            look = max(_FIRST_LOOK, 2 * len(self.made))
            while self._queue and len(self.made) < (look if 1.5 * look < budget else budget):
                self._make(*heapq.heappop(self._queue))
                if time.monotonic() > self.deadline:
                    raise OutOfTime
            if found := self._solve():
                return found
        return None

    def _make(self, cost: int, _: int, move: Move, targets: frozenset[Shape] | None) -> None:
        """`targets` are the shapes in the seed, and those that the moves since then can cancel."""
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
        credits = polynomial.keys() - {m for m, _ in debts} if targets else polynomial
        targets = frozenset(map(self.algebra.atoms.shape, credits)) | (targets or frozenset())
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
                for (yes, no, numbers), coefficient, instance, change, means in index.get(key, ()):
                    if yes & ~inner[0] or no & ~inner[1]:
                        continue
                    if (cofactor := without(inner, numbers)) is None:
                        continue
                    sign = -1 if coefficient * owed > 0 else 1
                    if instance.fact.sign is Sign.ZERO or self.stock.sign(cofactor) == sign:
                        use = Use(binders, instance, cofactor, sign)
                        if len(instance.polynomial) == 1:
                            return [(0, use)]
                        if (cost := self.costs.of(shape, change, targets)) is not None:
                            extra = means and means + self._means(cofactor) + (None in binders) > self.most_means
                            found.append((cost + instance.fact.origin.cost + _EXTRA_MEAN * extra, use))
        cost = 1 if shape in targets else 2
        return found + [(cost, (each, -owed * sign)) for each, sign in refinements(self.algebra, m)]

    def _means(self, m: Monomial) -> int:
        return sum(not form.variable for x in m[2] if isinstance(form := self.algebra.atoms.numbers[x].form, Total))

    def _index(self, binders: Binders) -> dict[int | None, list[_Entry]]:
        if binders not in self._indexes:
            index = self._indexes[binders] = defaultdict(list)
            for instance in self._instances(binders):
                terms = [(m, x, self.algebra.atoms.shape(m)) for m, x in instance.polynomial.items()]
                for m, coefficient, shape in terms:
                    debts = [(other, its_shape) for other, x, its_shape in terms if x * coefficient < 0]
                    background = instance.fact.origin.background
                    idle = not m[2] and (background or not binders)
                    change = Change(frozenset(x - shape for _, x in debts), background, idle)
                    means = max((self._means(other) for other, _ in debts), default=0)
                    entry = _Entry(m, coefficient, instance, change, means)
                    index[m[2][-1] if m[2] else None].append(entry)
        return self._indexes[binders]

    def _instances(self, binders: Binders) -> Iterator[Instance]:
        """Those that could not as well be applied further out."""
        bound = [y for y in binders if y]
        for fact in self.stock.facts:
            if not fact.superseded and (
                fact.in_world == (None in binders) or (not fact.in_world and binders[-1])
            ):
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


def _reluctance(move: Move) -> int:
    """An argument that needs fewer assumptions is the better one."""
    return 5 * bool(isinstance(move, Use) and move.instance.fact.origin.reason)
