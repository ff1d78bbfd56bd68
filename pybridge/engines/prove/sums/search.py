"""The search for a sum that must be positive and is identically zero.

This is column generation. It starts from the strict facts. A monomial that cannot just be dropped is a
*residual*, which some fact, multiplied and summed, must cancel; that fact leaves new residuals. The cheapest
such moves become the columns of a linear program.
"""

import heapq
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from pybridge.engines.prove.sums.atoms import (
    UNIT,
    Coefficient,
    Monomial,
    NoNormalForm,
    Polynomial,
    Shape,
    shifted,
)
from pybridge.engines.prove.sums.inequalities import SignedFact
from pybridge.engines.prove.sums.moves import Move, Moves, Residual, Use
from pybridge.solver.linear import Column, Simplex

_FIRST_LOOK = 40


class Exhausted(Exception):
    pass


@dataclass
class Effort:
    """What all the searches for one proof may still spend."""

    deadline: float
    columns: float
    turn_ends: float = math.inf
    """When the search in hand must give way to others."""

    def spend(self, columns: int = 1) -> None:
        self.columns -= columns
        if self.columns < 0 or time.monotonic() > self.deadline:
            raise Exhausted
        if time.monotonic() > self.turn_ends:
            raise NoNormalForm


class _Owed(NamedTuple):
    residual: Residual


class _Made(NamedTuple):
    move: Move
    polynomial: Polynomial
    cost: int
    residuals: list[Residual]
    is_seed: bool


class Search:
    """`seeds` are positive facts, with their costs."""

    def __init__(
        self, moves: Moves, seeds: Sequence[tuple[int, SignedFact]], simplex: Simplex, effort: Effort
    ) -> None:
        self.moves, self.generators, self.simplex, self.effort = moves, moves.generators, simplex, effort
        self.made: list[_Made] = []
        # With each: the shapes of its seed, and those that the moves since then can cancel. A seed has none.
        self._queue: list[tuple[int, int, Move | _Owed | SignedFact, frozenset[Shape]]] = []
        self._order = count()
        self._seen: set[Move | Residual | frozenset[tuple[Monomial, Coefficient]]] = set()
        for cost, fact in seeds:
            self._push(cost, fact, frozenset())

    def run(self, budget: int) -> list[tuple[Fraction, Move]] | None:
        """Goes on until there are this many columns."""
        while self._queue and len(self.made) < budget:
            look = max(_FIRST_LOOK, 2 * len(self.made))
            while self._queue and len(self.made) < (look if 1.5 * look < budget else budget):
                self._step()
            if found := self._solve():
                return found
        return None

    def _push(self, cost: int, item: Move | _Owed | SignedFact, targets: frozenset[Shape]) -> None:
        heapq.heappush(self._queue, (cost, next(self._order), item, targets))

    def _step(self) -> None:
        cost, _, item, targets = heapq.heappop(self._queue)
        if isinstance(item, SignedFact):
            for instance in self.generators.instances(item, ()):
                self._make(cost, Use((), instance, UNIT, 1), targets)
        elif isinstance(item, _Owed):
            # It waited for the cost of the cheapest move, since most residuals are never reached.
            for extra, move in self.moves.paying(item.residual, targets):
                self._push(cost - 1 + extra, move, targets)
        elif item not in self._seen:
            self._seen.add(item)
            self._make(cost, item, targets)

    def _make(self, cost: int, move: Move, targets: frozenset[Shape]) -> None:
        self.effort.spend()
        algebra = self.generators.algebra
        try:
            if isinstance(move, Use):
                value = algebra.under(move.binders, shifted(move.instance.polynomial, move.cofactor))
            else:
                value = move[0].value(algebra)
        except NoNormalForm:
            return
        polynomial = {m: x * move[-1] for m, x in value.items() if x}
        key = frozenset(polynomial.items())
        if targets and (not polynomial or key in self._seen):
            return
        self._seen.add(key)
        residuals = [
            (m, 1 if x > 0 else -1) for m, x in polynomial.items() if x * self.generators.sign(m) >= 0
        ]
        self.made.append(_Made(move, polynomial, cost, residuals, not targets))
        credits = polynomial.keys() - {m for m, _ in residuals} if targets else polynomial
        targets = targets.union(map(algebra.atoms.shape, credits))
        for residual in residuals:
            if residual not in self._seen:
                self._seen.add(residual)
                self._push(cost + 1, _Owed(residual), targets)

    def _payable(self) -> list[_Made]:
        """Without the columns that have a residual which no other can cancel."""
        made = self.made
        while True:
            offers = {(m, -1 if x > 0 else 1) for each in made for m, x in each.polynomial.items()}
            kept = [each for each in made if offers.issuperset(each.residuals)]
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
        columns += [Column({m: sign}, False, 0.2) for m in rows if (sign := self.generators.sign(m))]
        weights = self.simplex.weights(columns)
        return (
            [(weight, made[i].move) for i, weight in sorted(weights.items()) if i < len(made)]
            if weights
            else None
        )


def _reluctance(move: Move) -> int:
    """An argument that needs fewer assumptions is the better one."""
    return 5 * bool(isinstance(move, Use) and move.instance.fact.origin.is_assumed)
