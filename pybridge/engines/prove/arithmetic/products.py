"""The search for a sum of products of inequalities that must be positive and is identically zero.

Which weights make the sum vanish is a linear program.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb

from pybridge.solver.linear import Column, Simplex
from pybridge.solver.polynomial import ONE, Polynomial, TooLarge

#: A polynomial in numbered terms.
Form = Polynomial[int]
#: Positions in the list of inequalities, in order. The empty product is 1.
Product = tuple[int, ...]
Weights = dict[Product, Fraction]

_MOST_FACTORS = 6


@dataclass(frozen=True)
class Inequality:
    """`polynomial > 0` if `strict`, else `polynomial >= 0`."""

    polynomial: Form
    strict: bool


def find_weights(
    inequalities: Sequence[Inequality], linear: Set[int] | None, most_products: int, seconds: float
) -> Weights | None:
    """Positive weights of a vanishing sum from which no product and no inequality can be left out.

    The inequalities are jointly affine in the `linear` variables. With `None`, no product has three factors.
    """
    table = _Table(inequalities, Simplex(seconds))
    for products in _families(table, linear, most_products):
        try:
            weights = table.solve(products)
        except TooLarge:
            continue
        if weights is None:
            continue
        # A basic solution has no column to spare, so only products can hide a needless inequality.
        for position in sorted(_used(weights), reverse=True) if max(map(len, weights)) > 1 else ():
            if position in _used(weights):
                allowed = _used(weights) - {position}
                products_left = [product for product in products if allowed.issuperset(product)]
                weights = table.solve(products_left) or weights
        return weights
    return None


def widest_contradiction(inequalities: Sequence[Inequality], seconds: float) -> list[int]:
    """The positions of those linear inequalities whose weighted sum falls furthest below zero."""
    table = _Table(inequalities, Simplex(seconds), cost=lambda product: 0 if product else -1)
    return sorted(_used(table.solve(_products(list(range(len(inequalities))), 1, [()])) or {}))


def _used(weights: Weights) -> set[int]:
    return {position for product in weights for position in product}


def _families(table: _Table, linear: Set[int] | None, most: int) -> Iterator[list[Product]]:
    """Sets of products to try, smallest first.

    By Farkas's lemma, multipliers need not involve the variables in which the system is linear. So besides
    all products of a few factors, there are longer ones in which one factor at most has such a variable.
    """
    inequalities = table.inequalities
    everything = list(range(len(inequalities)))
    yield _products(everything, 1, [()])
    if comb(len(everything) + 2, 2) <= most:
        yield _products(everything, 2, [()])
    if linear is None or not most:
        return

    # An inequality that is a sum of others shortens a proof, but it multiplies the number of long products.
    multipliers = [i for i in everything if linear.isdisjoint(inequalities[i].polynomial.variables)]
    others: list[Product] = [(), *((i,) for i in everything if i not in multipliers)]
    for position in reversed(multipliers.copy()):
        rest = [inequalities[i] for i in multipliers if i != position]
        if _is_sum(inequalities[position], rest, table.solver):
            multipliers.remove(position)
            everything.remove(position)
    plans = [(length, everything, others[:1]) for length in range(3, _MOST_FACTORS + 1)]
    if multipliers and len(others) > 1:
        plans += [(length, multipliers, others) for length in range(2, _MOST_FACTORS + 1)]
    for size, length, pool, heads in sorted(
        (comb(len(pool) + length, length) * len(heads), length, pool, heads) for length, pool, heads in plans
    ):
        if size <= most:
            yield _products(pool, length, heads)


def _products(pool: list[int], length: int, heads: list[Product]) -> list[Product]:
    tails = [tail for n in range(length + 1) for tail in combinations_with_replacement(pool, n)]
    return [tuple(sorted(head + tail)) for head in heads for tail in tails]


def _is_sum(inequality: Inequality, others: list[Inequality], solver: Simplex) -> bool:
    """Whether it is a weighted sum of the others and 1: that is, whether its opposite contradicts them."""
    opposite = Inequality(inequality.polynomial.scaled(-1), not inequality.strict)
    table = _Table([opposite, *others], solver)
    return (0,) in (table.solve(_products(list(range(len(others) + 1)), 1, [()])) or {})


class _Table:
    def __init__(
        self,
        inequalities: Sequence[Inequality],
        solver: Simplex,
        cost: Callable[[Product], float] = lambda product: 1 + len(product) ** 2,
    ) -> None:
        self.inequalities, self.solver, self.cost = inequalities, solver, cost
        self.expansions: dict[Product, Form] = {(): ONE}

    def expand(self, product: Product) -> Form:
        if product not in self.expansions:
            self.expansions[product] = self.expand(product[:-1]) * self.inequalities[product[-1]].polynomial
        return self.expansions[product]

    def column(self, product: Product) -> Column:
        """Some product of strict inequalities must have weight, for the sum to be positive."""
        strict = all(self.inequalities[position].strict for position in product)
        return Column(self.expand(product).terms, strict, self.cost(product))

    def solve(self, products: list[Product]) -> Weights | None:
        weights = self.solver.weights(list(map(self.column, products)))
        return None if weights is None else {products[i]: weight for i, weight in sorted(weights.items())}
