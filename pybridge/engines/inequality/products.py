"""The search for a sum of products of inequalities that must be positive and is identically zero.

Which weights make the sum vanish is a linear program. HiGHS solves it in floating point, which only picks
the products; their weights are then computed exactly.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb

import highspy

from pybridge.engines.inequality.polynomial import ONE, Coefficient, Inequality, Polynomial, TooLarge
from pybridge.solver import smt, terms

#: Positions in the list of inequalities, in order. The empty product is 1.
Product = tuple[int, ...]
Weights = dict[Product, Fraction]

_MOST_FACTORS = 6
_MOST_PIVOTS = 5000
_WIDEST_RATIO = 10**6
_MOST_IN_RATIONALS = 1500
_RATIONAL_EFFORT = 300_000


def find_weights(
    inequalities: Sequence[Inequality], linear: Set[int], most_products: int, seconds: float
) -> Weights | None:
    """Positive weights of a vanishing sum from which no product and no inequality can be left out.

    The inequalities are jointly affine in the `linear` variables.
    """
    table = _Table(inequalities, _solver(seconds))
    for products in _families(table, linear, most_products):
        try:
            weights = table.solve(products)
        except TooLarge:
            continue
        if weights is None:
            continue
        for position in sorted(_used(weights), reverse=True):
            if position in _used(weights):
                allowed = _used(weights) - {position}
                products_left = [product for product in products if allowed.issuperset(product)]
                weights = table.solve(products_left) or weights
        return weights
    return None


def widest_contradiction(inequalities: Sequence[Inequality], seconds: float) -> list[int]:
    """The positions of those linear inequalities whose weighted sum falls furthest below zero."""
    table = _Table(inequalities, _solver(seconds), cost=lambda product: 0 if product else -1)
    return sorted(_used(table.solve(_products(list(range(len(inequalities))), 1, [()])) or {}))


def _solver(seconds: float) -> highspy.Highs:
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.silent()
    solver.setOptionValue("time_limit", seconds)
    solver.setOptionValue("simplex_iteration_limit", _MOST_PIVOTS)
    # Its pool of threads is shared, and a run fails if it asks for a size other than the one in use.
    solver.setOptionValue("parallel", "off")
    return solver


def _used(weights: Weights) -> set[int]:
    return {position for product in weights for position in product}


def _families(table: _Table, linear: Set[int], most: int) -> Iterator[list[Product]]:
    """Sets of products to try, smallest first.

    By Farkas's lemma, multipliers need not involve the variables in which the system is linear. So besides
    all products of a few factors, there are longer ones in which one factor at most has such a variable.
    """
    inequalities = table.inequalities
    everything = list(range(len(inequalities)))
    yield _products(everything, 1, [()])
    if comb(len(everything) + 2, 2) <= most:
        yield _products(everything, 2, [()])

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


def _is_sum(inequality: Inequality, others: list[Inequality], solver: highspy.Highs) -> bool:
    """Whether it is a weighted sum of the others and 1: that is, whether its opposite contradicts them."""
    opposite = Inequality(inequality.polynomial.scaled(-1), not inequality.strict)
    table = _Table([opposite, *others], solver)
    return (0,) in (table.solve(_products(list(range(len(others) + 1)), 1, [()])) or {})


class _Table:
    def __init__(
        self,
        inequalities: Sequence[Inequality],
        solver: highspy.Highs,
        cost: Callable[[Product], float] = lambda product: 1 + len(product) ** 2,
    ) -> None:
        self.inequalities, self.solver, self.cost = inequalities, solver, cost
        self.expansions: dict[Product, Polynomial] = {(): ONE}

    def expand(self, product: Product) -> Polynomial:
        if product not in self.expansions:
            self.expansions[product] = self.expand(product[:-1]) * self.inequalities[product[-1]].polynomial
        return self.expansions[product]

    def column(self, product: Product) -> dict[int, Coefficient]:
        """Its coefficients. Row -1 adds up the weights of the positive products, which must come to 1."""
        strict = all(self.inequalities[position].strict for position in product)
        return self.expand(product).terms | ({-1: 1} if strict else {})

    def solve(self, products: list[Product]) -> Weights | None:
        weights = self.in_floating_point(products)
        if weights is None and len(products) <= _MOST_IN_RATIONALS and any(map(self.is_lopsided, products)):
            return self.in_rationals(products)
        return weights

    def is_lopsided(self, product: Product) -> bool:
        """Whether rounding may hide its smallest coefficient."""
        sizes = [max(value, -value) for value in self.expand(product).terms.values()]
        return max(sizes, default=0) > _WIDEST_RATIO * min(sizes, default=0)

    def in_rationals(self, products: list[Product]) -> Weights | None:
        """By z3's exact simplex, which is far slower."""
        script, rows = terms.Script(), defaultdict(list)
        names = {product: script.real() for product in products}
        for product, name in names.items():
            script.require(terms.compare(0, "<=", name))
            for row, value in self.column(product).items():
                rows[row].append(terms.times(value, name))
        script.require(*(terms.compare(terms.total(rows[row]), "=", int(row < 0)) for row in {-1, *rows}))
        solution = smt.solve(str(script), effort=_RATIONAL_EFFORT)
        return self.exactly([product for product, name in names.items() if solution[name]])

    def in_floating_point(self, products: list[Product]) -> Weights | None:
        rows = {-1: 0}
        starts, indices, values = [0], [], []
        for product in products:
            column = self.column(product)
            largest = max(1, *column.values(), -min(column.values(), default=0))
            indices += [rows.setdefault(monomial, len(rows)) for monomial in column]
            # Only the sign of the strict products' total matters, so it is not scaled with the rest.
            values += [1.0 if monomial < 0 else float(value / largest) for monomial, value in column.items()]
            starts.append(len(indices))

        program = highspy.HighsLp()
        program.num_col_, program.num_row_ = len(products), len(rows)
        program.col_cost_ = [float(self.cost(product)) for product in products]
        program.col_lower_, program.col_upper_ = [0.0] * len(products), [highspy.kHighsInf] * len(products)
        program.row_lower_ = program.row_upper_ = [1.0] + [0.0] * (len(rows) - 1)
        matrix = program.a_matrix_
        matrix.start_, matrix.index_, matrix.value_ = starts, indices, values
        self.solver.passModel(program)
        self.solver.run()
        if self.solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return None
        found = zip(self.solver.getSolution().col_value, products, strict=True)
        return self.exactly([product for weight, product in sorted(found, reverse=True) if weight > 0])

    def exactly(self, products: list[Product]) -> Weights | None:
        """Gaussian elimination. A product that depends on earlier ones gets no weight."""
        # Each reduced column is kept with its pivot row, and the combination of products that it is.
        basis: list[tuple[int, Polynomial, Polynomial]] = []

        def reduced(column: Polynomial, combination: Polynomial) -> tuple[Polynomial, Polynomial]:
            for row, pivot, recipe in basis:
                if row in column.terms:
                    factor = -Fraction(column.terms[row]) / pivot.terms[row]
                    column, combination = column + pivot.scaled(factor), combination + recipe.scaled(factor)
            return column, combination

        for index, product in enumerate(products):
            column, combination = reduced(Polynomial(self.column(product)), Polynomial({index: 1}))
            if column.terms:
                basis.append((max(column.terms), column, combination))
        remainder, weights = reduced(Polynomial({-1: -1}), Polynomial({}))
        if remainder.terms or min(weights.terms.values()) < 0:
            return None
        return {products[index]: Fraction(weight) for index, weight in sorted(weights.terms.items())}
