"""Nonnegative weights under which some vectors add up to zero: a linear program.

HiGHS solves it in floating point, which only picks the vectors. Their weights are then computed exactly.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import highspy

from pybridge.solver import smt, terms
from pybridge.solver.polynomial import ONE, ZERO, Coefficient, Polynomial

_MOST_PIVOTS = 5000
_WIDEST_RATIO = 10**6
_MOST_IN_RATIONALS = 1500
_RATIONAL_EFFORT = 300_000


class Column(NamedTuple):
    """The weights of the columns that are `counted` must add up to 1."""

    entries: Mapping[Any, Coefficient]
    counted: bool
    cost: float

    @property
    def is_lopsided(self) -> bool:
        """Whether rounding may hide its smallest entry."""
        sizes = [max(value, -value) for value in self.entries.values()]
        return max(sizes, default=0) > _WIDEST_RATIO * min(sizes, default=0)


class Simplex:
    def __init__(self, seconds: float) -> None:
        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.silent()
        self._highs.setOptionValue("time_limit", seconds)
        self._highs.setOptionValue("simplex_iteration_limit", _MOST_PIVOTS)
        # Its pool of threads is shared, and a run fails if it asks for a size other than the one in use.
        self._highs.setOptionValue("parallel", "off")

    def weights(self, columns: Sequence[Column]) -> dict[int, Fraction] | None:
        """The positive weights of a cheap solution, by position. `None` does not show that there is none."""
        found = _exactly(columns, self._in_floating_point(columns))
        if found is None and len(columns) <= _MOST_IN_RATIONALS and any(x.is_lopsided for x in columns):
            return _exactly(columns, _in_rationals(columns))
        return found

    def _in_floating_point(self, columns: Sequence[Column]) -> list[int]:
        rows: dict[Hashable, int] = {}
        starts, indices, values = [0], [], []
        for entries, counted, _ in columns:
            largest = max(1, max(entries.values(), default=0), -min(entries.values(), default=0))
            # Row 0 adds up the counted weights. Only its sign matters, so it is not scaled with the rest.
            indices += [rows.setdefault(row, len(rows) + 1) for row in entries] + [0] * counted
            values += [float(value / largest) for value in entries.values()] + [1.0] * counted
            starts.append(len(indices))

        count, sums = len(columns), [1.0] + [0.0] * len(rows)
        costs, lower, upper = [float(x.cost) for x in columns], [0.0] * count, [highspy.kHighsInf] * count
        self._highs.clearModel()
        self._highs.addRows(len(sums), sums, sums, 0, [], [], [])
        self._highs.addCols(count, costs, lower, upper, len(values), starts, indices, values)
        self._highs.run()
        if self._highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return []
        found = [(weight, i) for i, weight in enumerate(self._highs.getSolution().col_value) if weight > 0]
        return [i for _, i in sorted(found, reverse=True)]


def _in_rationals(columns: Sequence[Column]) -> list[int]:
    """By z3's exact simplex, which is far slower."""
    script, rows = terms.Script(), defaultdict(list)
    weights = [script.real() for _ in columns]
    for column, weight in zip(columns, weights, strict=True):
        script.require(terms.compare(weight, ">=", 0))
        for row, value in column.entries.items():
            rows[row].append(terms.times(value, weight))
    counted = (weight for column, weight in zip(columns, weights, strict=True) if column.counted)
    script.require(terms.equal(terms.total(counted), 1))
    script.require(*(terms.equal(terms.total(row), 0) for row in rows.values()))
    solution = smt.solve(script.formula, effort=_RATIONAL_EFFORT)
    return [i for i, weight in enumerate(weights) if solution[weight]]


def _exactly(columns: Sequence[Column], chosen: list[int]) -> dict[int, Fraction] | None:
    """Gaussian elimination, on linear forms. A column that depends on earlier ones gets no weight."""
    rows: dict[Hashable, int] = {}
    # Each reduced column is kept with its pivot row, and the combination of columns that it is.
    basis: list[tuple[tuple[int, ...], Polynomial[int], Polynomial[int]]] = []

    def reduced(form: Polynomial[int], recipe: Polynomial[int]) -> tuple[Polynomial[int], Polynomial[int]]:
        for row, pivot, its_recipe in basis:
            if row in form.terms:
                factor = -Fraction(form.terms[row]) / pivot.terms[row]
                form, recipe = form + pivot.scaled(factor), recipe + its_recipe.scaled(factor)
        return form, recipe

    for i in chosen:
        entries, counted, _ = columns[i]
        form = Polynomial({(rows.setdefault(row, len(rows)),): value for row, value in entries.items()})
        form, recipe = reduced(form + ONE if counted else form, Polynomial.variable(i))
        if form.terms:
            basis.append((max(form.terms), form, recipe))
    remainder, weights = reduced(-ONE, ZERO)
    if remainder.terms or min(weights.terms.values()) < 0:
        return None
    return {i: Fraction(weight) for (i,), weight in weights.terms.items()}
