"""The shortest terms that take given exact values, by bottom-up enumeration that meets in the middle.

Terms are grown from the leaves, and only one is kept for each pair of values at the first two points
(observational equivalence: Udupa and others, 2013). The target is likewise taken apart, one operation at a
time. A value that both sides reach gives a term. The tables are computed modulo a prime, and each term is
then checked exactly at every point.

It finds only rational functions, of about eight leaves at most.

>>> from pybridge.language.signature import parameter
>>> s, t = parameter("s"), parameter("t")
>>> points = [{ONE: 1, s: Fraction(a), t: Fraction(b)} for a, b in [(23, 211), (29, 223), (31, 197)]]
>>> data = [(each, 1 - 2 * each[s] / (each[t] + 1)) for each in points]
>>> to_text(tidied(terms_through(data, [ONE, s, t], 10**5)[0]))
'1 - 2*s/(t + 1)'
"""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial, reduce
from itertools import accumulate, count, islice
from typing import Any

import numpy as np

from pybridge.language.analysis import map_children, walk
from pybridge.language.evaluation import Valuation
from pybridge.language.printing import to_text
from pybridge.language.syntax import ONE, Binary, Negative, Number, Power, Term
from pybridge.sharpen.limit import constant

#: The value of each size and parameter at one point.
Values = Mapping[Any, Fraction]

#: Its square fits in 64 bits.
_PRIME = 2**31 - 1
_INVERSE = {"+": "-", "-": "+", "*": "/", "/": "*"}
#: Once a term is found, the tables that may give another way to write it have at most so many rows.
_ROWS_FOR_VARIANTS = 400_000
_BRIEF_ROWS, _FEW_ROWS, _MANY_ROWS, _MOST_MATCHES = 2_000, 1_000_000, 5_000_000, 60


def value_at(term: Term, point: Values) -> Fraction | None:
    """The exact value of the term, or `None` where it divides by zero."""
    with suppress(ZeroDivisionError):
        return Valuation.of(point).value(term)
    return None


@dataclass
class _Table:
    """The nonzero values, at two points, of the terms with one number of leaves."""

    rows: Any
    terms: Sequence[Any] = ()
    """If it is not built from other tables, what each row stands for."""
    blocks: Sequence[tuple[str, "_Table", "_Table"]] = ()
    """Otherwise it has each of these operations, on each pair of rows of its two tables."""

    def __post_init__(self) -> None:
        self.keys, self.origins = np.unique(self.rows @ (_PRIME, 1) * self.rows.all(1), return_index=True)
        self.keys, self.origins = self.keys[self.keys > 0], self.origins[self.keys > 0]
        self.rows = self.rows[self.origins]

    @staticmethod
    def of(terms: Sequence[Any], values: Sequence[Sequence[Any]]) -> "_Table":
        rows = [
            [x.numerator * pow(x.denominator, _PRIME - 2, _PRIME) % _PRIME for x in y[:2]] for y in values
        ]
        return _Table(np.array(rows, np.int64), terms)

    @staticmethod
    def combining(blocks: Sequence[tuple[str, "_Table", "_Table"]], most_rows: int) -> "_Table":
        """It is empty if it would be too large."""
        fits = sum(len(left.rows) * len(right.rows) for _, left, right in blocks) <= most_rows
        rows = [np.empty((0, 2), np.int64), *(_applied(*each).reshape(-1, 2) for each in blocks if fits)]
        return _Table(np.concatenate(rows) % _PRIME, blocks=blocks)

    @cached_property
    def reciprocals(self) -> Any:
        """By Fermat's little theorem."""
        power = self.rows
        for bit in f"{_PRIME - 2:b}"[1:]:
            power = power * power % _PRIME * (self.rows if bit == "1" else 1) % _PRIME
        return power

    def parts(self, row: int) -> tuple[Any, tuple["_Table", int], tuple["_Table", int]]:
        """The operation that gave a row, and its two operands."""
        starts = [0, *accumulate(len(left.rows) * len(right.rows) for _, left, right in self.blocks)]
        operator, left, right = self.blocks[block := bisect(starts, self.origins[row]) - 1]
        i, j = divmod(int(self.origins[row]) - starts[block], len(right.rows))
        return operator, (left, i), (right, j)

    def term(self, row: int) -> Any:
        if not self.blocks:
            return self.terms[self.origins[row]]
        operator, *operands = self.parts(row)
        left, right = (table.term(index) for table, index in operands)
        return Power(left, 2) if operator == "^" else Binary(operator, left, right)

    def target(self, row: int, term: Term, residuals: Sequence["_Table"]) -> Any:
        """A term for the target, from one for this row of what was left of it."""
        if not self.blocks:
            return self.term(row)(term)
        operator, (left, i), (right, j) = self.parts(row)
        if any(left is each for each in residuals):
            return left.target(i, Binary(_INVERSE[operator], term, right.term(j)), residuals)  # type: ignore[arg-type]
        return right.target(j, Binary(operator, left.term(i), term), residuals)


def _applied(operator: str, left: _Table, right: _Table) -> Any:
    apply = {"+": np.add, "-": np.subtract, "^": np.power}.get(operator, np.multiply)
    return apply(left.rows[:, None], right.reciprocals if operator == "/" else right.rows)


def _targets(values: Sequence[Fraction]) -> _Table:
    """The values; their negatives, if they are negative; and their roots, if they are powers."""
    found: dict[Callable[[Term], Term], Sequence[Fraction]] = {lambda term: term: values}
    found |= {Negative: [-x for x in values]} if values[0] < 0 else {}
    for n in (2, 3):
        roots = [Fraction(*(round(abs(part) ** (1 / n)) for part in x.as_integer_ratio())) for x in values]
        found |= {partial(Power, exponent=n): roots} if [x**n for x in roots] == list(values) else {}
    return _Table.of(list(found), list(found.values()))


def shortest_terms(
    data: Sequence[tuple[Values, Fraction]], few: Sequence[Term], every: Sequence[Term], seconds: float
) -> Iterator[list[Term]]:
    """In a `few` of the leaves if that is enough, and else in `every` one. It is a job for the worker.

    A long term in the few may fit by chance, so a brief look among all the leaves may replace it.
    """
    tries = ((few, _FEW_ROWS), (every, _FEW_ROWS), (few, _MANY_ROWS))
    for found in islice(filter(None, (terms_through(data, *each) for each in tries)), 1):
        brief = terms_through(data, every, _BRIEF_ROWS) or found
        yield min(found, brief, key=lambda terms: complexity(terms[0])[0])


def terms_through(
    data: Sequence[tuple[Values, Fraction]], leaves: Sequence[Term], most_rows: int
) -> list[Term]:
    """Ways to write one function of the leaves that has each value at its point, the simplest first; or none.

    No table gets more than `most_rows`. Of two leaves that agree at the points, the first is used.
    """
    (points, values), two = zip(*data, strict=True), _Table.of([2], [(2, 2)])
    if len(set(values)) == 1:
        return [constant(values[0])]
    known = [x for x in leaves if all(value_at(x, point) for point in points)]
    terms = {1: _Table.of(known, [[value_at(x, point) for point in points] for x in known])}
    residuals, found = [_targets(values)], list[Term]()
    for size in count(1):
        rows, has_found = min(most_rows, _ROWS_FOR_VARIANTS) if found else most_rows, bool(found)
        if (n := size // 2 + 1) not in terms:
            pairs = [(x, i) for x in "+*-/" for i in range(n - 1, 0, -1) if x in "-/" or 2 * i >= n]
            blocks = [("^", terms[n - 1], two), *((x, terms[i], terms[n - i]) for x, i in pairs)]
            terms[n] = _Table.combining(blocks, rows)
        if size > 1 and size % 2:
            rests = [(rest, terms[len(residuals) - i]) for i, rest in enumerate(residuals)]
            blocks = [(x, *each) for each in rests for x in "+-*/"]
            residuals.append(_Table.combining([*blocks, *((x, b, a) for a, b in rests for x in "-/")], rows))
        for inner, outer in ((terms[i], residuals[size - i]) for i in terms if size - i < len(residuals)):
            _, *matches = np.intersect1d(inner.keys, outer.keys, assume_unique=True, return_indices=True)
            for i, j in islice(zip(*matches, strict=True), _MOST_MATCHES):
                term = outer.target(j, inner.term(i), residuals)
                found += [term] * ([value_at(term, point) for point in points] == list(values))
        if (
            has_found
            or not (len(terms[n].rows) or len(residuals[-1].rows))
            or not len(terms[n - 1 or 1].rows)
        ):
            break
    return sorted(dict.fromkeys(found), key=partial(complexity, points=points[:1]))


def complexity(term: Term, points: Sequence[Values] = ()) -> tuple[int, int]:
    """The number of its nodes when it is tidied, and then the length of its text.

    A fraction in a divisor counts for more, and so does a factor that is negative at one of the points.
    """
    nodes = list(walk(tidy := tidied(term)))
    products = [x for x in nodes if isinstance(x, Binary) and x.operator in "*/"]
    nested = sum(x.operator == "/" and "/" in to_text(x.right) for x in products)
    negative = sum((value_at(y, at) or 0) < 0 for x in products for y in (x.left, x.right) for at in points)
    return len(nodes) + 4 * nested + negative + sum(isinstance(x, Power) for x in nodes), len(to_text(tidy))


def tidied(term: Any) -> Any:
    """The term as a person would write it: like parts are collected, and a product has one divisor."""
    term = map_children(term, tidied)
    if not isinstance(term, Binary) or term.operator not in _INVERSE:
        return term
    join, part = "+-" if term.operator in "+-" else "*/"
    times: Counter[Term] = Counter()
    for operand, sign in _operands(term, join + part, 1):
        times[operand] += sign
    sides = [[_repeated(x, sign * n, join) for x, n in times.items() if sign * n > 0] for sign in (1, -1)]
    if join == "+":
        added = sorted(sides[0], key=lambda x: isinstance(x, Number)) or [Number(Fraction(0))]
        return reduce(partial(Binary, "-"), sides[1], reduce(partial(Binary, "+"), added))
    ordered = (sorted((x for x in side if x != ONE), key=_rank) or [ONE] for side in sides)
    top, bottom = (reduce(partial(Binary, "*"), side) for side in ordered)
    return top if bottom == ONE else Binary("/", top, bottom)


def _operands(term: Term, operators: str, sign: int) -> Iterator[tuple[Term, int]]:
    """Those of a chain of sums or of products, each with -1 if it is subtracted or divides."""
    if isinstance(term, Binary) and term.operator in operators:
        yield from _operands(term.left, operators, sign)
        yield from _operands(term.right, operators, sign if term.operator == operators[0] else -sign)
    else:
        yield term, sign


def _repeated(term: Term, times: int, join: str) -> Any:
    if isinstance(term, Number):
        return Number(term.value * times if join == "+" else term.value**times)
    if times == 1:
        return term
    return tidied(Binary("*", Number(Fraction(times)), term)) if join == "+" else Power(term, times)


def _rank(factor: Term) -> tuple[bool, bool, bool]:
    """Numbers come first, then parameters, then sizes, and then brackets."""
    return not isinstance(factor, Number), not getattr(factor, "own", False), isinstance(factor, Binary)
