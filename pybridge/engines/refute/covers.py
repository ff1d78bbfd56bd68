"""Shapes in which the facts hold much of the model's mass as often as regularity allows.

Let the sets of unseen facts that fail a claim be the edges of a hypergraph of rank k. If each holds 1/V of
g(U), then g is a fractional cover of value V. If each statement is a fact with chance q, their chances are q
times a fractional matching. So the worst case is a hypergraph whose fractional cover number is as near to V
as can be. The s-subsets of j statements have j/s, and `hypergraphs.py` looks between those fractions.

>>> _nearest(Fraction(2), 3, -1)
[(2, 1), (5, 3)]
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product
from math import floor

from pybridge.engines.refute.instance import Instance
from pybridge.engines.refute.shape import WEIGHT, Shape, Span
from pybridge.engines.refute.supports import Supports
from pybridge.engines.refute.tables import Row, allowed, table
from pybridge.language import syntax as s
from pybridge.language.evaluation import Undecided, Valuation
from pybridge.language.structure import Block, Part, Structure, WorldClass

#: The largest denominators that are tried. They have multiples of all the small numbers among them.
_DENOMINATORS = 300
_MOST_MODELS = 3


def _nearest(value: Fraction, k: int, side: int) -> list[tuple[int, int]]:
    """The nearest fractions j/s with s <= k on one side of the value: with it included, and without."""
    denominators = range(max(1, k - _DENOMINATORS), k + 1)
    top, bottom = (-side * value).as_integer_ratio()
    ends = (max(Fraction((top * n - strict) // bottom, n) for n in denominators) for strict in (0, 1))
    return [(-side * end).as_integer_ratio() for end in ends]


class Covers:
    """For worlds with at most `k` facts among the `u` statements of the last region."""

    def __init__(self, instance: Instance, supports: Supports, k: int) -> None:
        self._instance, self._supports, self.u = instance, supports, supports.sizes[-1]
        self._inner = [Span(size, region) for region, size in enumerate(supports.sizes[:-1])]
        self.k = min(k, self.u)
        self._comparisons = [x for x in instance.conditions.nodes if isinstance(x, s.Comparison)]
        # The worst case is often at the end of what a premise allows of a mass, as under g(U) >= 1/2.
        totals = (
            (Fraction(1), *self._compared_with(s.Mass, instance.conditions.assumed)) if self.u > 2 else ()
        )
        self._limits = sorted({limit for total in totals for limit in self._stated_limits(total)})

    def _compared_with(self, kind: type, formulas: Iterable[s.Formula]) -> Iterator[Fraction]:
        """The numbers between 0 and 1 with which these compare a term of that kind."""
        sides = (
            pair for x in formulas if isinstance(x, s.Comparison) for pair in permutations((x.left, x.right))
        )
        for one, other in sides:
            with suppress(ZeroDivisionError):
                is_stated = isinstance(one, kind) and self._instance.is_settled_by_size(other)
                if is_stated and 0 < (number := self._instance.sizes.value(other)) < 1:
                    yield number

    def _stated_limits(self, total: Fraction) -> Iterator[Fraction]:
        """Each V such that a linear comparison turns where the facts hold 1/V of the unseen `total`."""
        ends = self._one_fact(Fraction(0), total), self._one_fact(total, Fraction(0))
        for each in (x for x in self._comparisons if x.level is s.Level.WORLD and not x.free):
            with suppress(ZeroDivisionError, Undecided):
                none, whole = (end.value(each.left) - end.value(each.right) for end in ends)
                if isinstance(limit := (none - whole) / none, Fraction) and 1 < limit < self.u:
                    yield limit

    def _one_fact(self, on: Fraction, off: Fraction) -> Valuation:
        """One world with one unseen fact. Each fixed function has so much unseen mass on it, and off it."""
        instance, inner = self._instance, len(self._inner)
        spans = [*self._inner, *(Span(size, inner) for size in (1, 1, self.u - 2))]
        levels, masses = [*[Fraction(0)] * inner, on, off, Fraction(0)], [*[0] * inner, 1, 0, 0]
        names = [each.name for each in instance.unknowns]
        blocks = (
            Block(span.size, dict.fromkeys(names, x) | dict(instance.regions[span.region].values))
            for span, x in zip(spans, levels, strict=True)
        )
        parts = (Part(i, x.size, dict.fromkeys(names, Fraction(masses[i]))) for i, x in enumerate(spans))
        numbers = dict.fromkeys(names, Fraction(1, 2)) | instance.numbers
        return Valuation(Structure(numbers, tuple(blocks), (WorldClass(Fraction(1), tuple(parts)),)))

    def _needs(self) -> Iterator[Fraction]:
        """The values of a matching that give the chances which the claim states, or their complements."""
        for chance in self._compared_with(s.Probability, self._comparisons):
            yield from (x * self.u / self.k for x in sorted({chance, 1 - chance}))

    def subsets(self) -> list[tuple[int, int]]:
        """Pairs (j, s) that are worth a try, the likeliest first."""
        u, k = self.u, self.k
        pairs = [x for limit in self._limits for x in _nearest(limit, k, -1)]
        pairs += [(1, 1), (k + 1, k), *(x for need in self._needs() for x in _nearest(need, k, 1))]
        pairs += [(k, k), (u // k, 1), (u // k + 1, 1), (10, 1), (u, 1)]
        return [(j, size) for j, size in dict.fromkeys(pairs) if 0 < size <= j <= u]

    def concentrated(self) -> Iterator[Shape | None]:
        """Each fixed distribution is known: it is on a statement of its own, or uniform on k of them."""
        fixed = (x for x in self._instance.conditions.read if x.level is not s.Level.WORLD)
        names = [x.name for x in fixed if isinstance(x, s.Function) and x.distribution]
        inner, totals = len(self._inner), [0, self.k, self.u]
        for size in dict.fromkeys((1, self.k)) if 0 < len(names) <= _MOST_MODELS else ():
            head, edges = [size] * len(names), list(product((size, 0), repeat=len(names)))
            if 0 < sum(head) <= self.u and (shape := self._with_tail(head, edges, totals)):
                places = product(enumerate(names, inner), range(len(shape.spans)))
                known = {(name, block): Fraction(block == own, size) for (own, name), block in places}
                yield replace(shape, known={**shape.known, **known})

    def uniform(self, j: int, size: int) -> Iterator[Shape | None]:
        """As often as can be, the facts include a random subset of this size of j statements."""
        k, chance = self.k, Fraction(self.k * j, size * self.u)
        if self._supports.masses_matter and chance < 1 and (full := self._with_tail([j], [(size,)], [k])):
            # With known weights, an expected mass is linear too.
            yield replace(full, known={**full.known, (WEIGHT, 0): chance, (WEIGHT, 1): 1 - chance})
        others = (floor(j / limit) + 1 for limit in self._limits[1:] and self._limits)
        edges = [(n,) for n in (size, *others, k - (self.u - j)) if 0 < n <= j]
        yield self._with_tail([j], edges, [0, k, self.u])

    def irregular(self) -> Iterator[Shape | None]:
        """Hypergraphs that come ever nearer to the largest limit. `None` is a try that came no nearer."""
        if self.k > 2 and self._limits:
            # numpy takes longer to load than most searches take.
            from pybridge.engines.refute.hypergraphs import approaching

            for found in approaching(self._limits[-1], self.k, self.u - self.k):
                yield found and self._with_tail(*found, [0, self.k])

    def _with_tail(self, head: Sequence[int], edges: Sequence[Row], totals: Sequence[int]) -> Shape | None:
        """Each edge, and the empty one, is filled up to each total with facts from the other statements."""
        tail = self.u - sum(head)
        spans = [*self._inner, *(Span(size, len(self._inner)) for size in (*head, tail) if size)]
        rows = (
            (*self._supports.sizes[:-1], *edge, min(max(total - sum(edge), 0), tail))[: len(spans)]
            for edge in (*edges, (0,) * len(head))
            for total in totals
        )
        kept = allowed(spans, rows, self._supports)
        return table(spans, kept, self._supports, () if self._supports.masses_matter else kept)
