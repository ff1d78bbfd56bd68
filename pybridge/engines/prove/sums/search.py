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

from pybridge.engines.prove.sums.atoms import (
    UNIT,
    Coefficient,
    Monomial,
    NoNormalForm,
    Shape,
)
from pybridge.engines.prove.sums.inequalities import SignedFact
from pybridge.engines.prove.sums.moves import Move, Moves, Residual, Use
from pybridge.solver.linear import Column, Simplex

_FIRST_LOOK = 40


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
            raise TimeoutError
        if time.monotonic() > self.turn_ends:
            raise NoNormalForm


#: The shapes of a move's seed, and those that the moves since then can cancel. A seed itself has none.
_Targets = frozenset[Shape]


class Search:
    """`seeds` are positive facts, with their costs."""

    def __init__(
        self, moves: Moves, seeds: Sequence[tuple[int, SignedFact]], simplex: Simplex, effort: Effort
    ) -> None:
        self.moves, self.generators, self.simplex, self.effort = moves, moves.generators, simplex, effort
        self.made: dict[Move, Column] = {}
        self._queue: list[tuple[int, int, SignedFact | Move | Residual, _Targets]] = []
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

    def _push(self, cost: int, item: SignedFact | Move | Residual, targets: _Targets) -> None:
        heapq.heappush(self._queue, (cost, next(self._order), item, targets))

    def _step(self) -> None:
        cost, _, item, targets = heapq.heappop(self._queue)
        if isinstance(item, SignedFact):
            for instance in self.generators.instances(item, ()):
                self._make(cost, Use((), instance, UNIT, 1), targets)
        elif not isinstance(item, Move):
            # It waited for the cost of the cheapest move, since most residuals are never reached.
            for extra, move in self.moves.paying(item, targets):
                self._push(cost - 1 + extra, move, targets)
        elif self._is_new(item):
            self._make(cost, item, targets)

    def _is_new(self, item: Move | Residual | frozenset[tuple[Monomial, Coefficient]]) -> bool:
        is_new = item not in self._seen
        self._seen.add(item)
        return is_new

    def _make(self, cost: int, move: Move, targets: _Targets) -> None:
        algebra, is_seed = self.generators.algebra, not targets
        self.effort.spend()
        try:
            polynomial = {m: x * move.sign for m, x in move.value(algebra).items() if x}
        except NoNormalForm:
            return
        if not ((self._is_new(frozenset(polynomial.items())) and polynomial) or is_seed):
            return
        self.made[move] = Column(polynomial, is_seed, 1 + cost + _reluctance(move))
        residuals = {m: 1 if x > 0 else -1 for m, x in polynomial.items() if x * self.generators.sign(m) >= 0}
        targets = targets.union(algebra.atoms.shape(m) for m in polynomial if is_seed or m not in residuals)
        for residual in filter(self._is_new, residuals.items()):
            self._push(cost + 1, residual, targets)

    def _solve(self) -> list[tuple[Fraction, Move]]:
        rows = dict.fromkeys(m for each in self.made.values() for m in each.entries)
        dropped = (Column({m: sign}, False, 0.2) for m in rows if (sign := self.generators.sign(m)))
        weights = self.simplex.weights([*self.made.values(), *dropped]) or {}
        return [(weights[i], move) for i, move in enumerate(self.made) if i in weights]


def _reluctance(move: Move) -> int:
    """An argument that needs fewer assumptions is the better one."""
    return 5 * bool(isinstance(move, Use) and move.instance.fact.origin.is_assumed)
