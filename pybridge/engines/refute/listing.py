"""Shapes that list every statement, and enough worlds to stand for every prior: see docs/architecture.md."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, combinations, count, pairwise, product
from math import comb, prod

from pybridge.engines.refute.conditions import Conditions, is_average
from pybridge.engines.refute.instance import Instance
from pybridge.engines.refute.shape import Layout, Piece, Place, Shape, Span
from pybridge.engines.refute.supports import Supports, reads_masses
from pybridge.language import syntax as s
from pybridge.language.analysis import rewrite, walk

#: A place is a statement in a world. Roughly how many are translated in a second, and the most in all.
_PLACES_A_SECOND, _MOST_PLACES = 20_000, 400_000
#: What each statement costs besides, in places; and the most of them whose supports are listed.
_PLACES_A_STATEMENT = 20
_MOST_STATEMENTS = 200


@dataclass(frozen=True)
class Listing:
    """Every counterexample has one with `each` worlds for each support, or `each` in all if there are none.

    `sizes` are those of the regions, and `counts` are how many of each a support may have.
    """

    sizes: Sequence[int]
    each: int
    supports: Supports | None = None
    counts: Sequence[tuple[int, ...]] = ()

    @staticmethod
    def of(instance: Instance, conditions: Conditions, omega: int, seconds: float) -> Listing | None:
        """`None` if it plainly cannot be written in that time."""
        places = _places_in(seconds)
        if omega > places / _PLACES_A_STATEMENT:
            return None
        sizes = [region.size or omega for region in instance.regions]
        averages = _averages(conditions.assumed, conditions.failing)
        if not (averages and (supports := Supports.of(instance, conditions, omega))):
            return Listing(sizes, _worlds(averages, omega))
        if omega > _MOST_STATEMENTS:
            return None
        counts = []
        for each in filter(supports.allow, product(*(range(size + 1) for size in sizes))):
            if prod(map(comb, sizes, each)) * omega > places:
                return None
            counts.append(each)
        return Listing(sizes, _worlds(filter(reads_masses, averages), omega), supports, counts)

    @property
    def places(self) -> int:
        sets = sum(prod(map(comb, self.sizes, each)) for each in self.counts) if self.supports else 1
        return sum(self.sizes) * self.each * sets

    def fits(self, seconds: float) -> bool:
        return self.places <= _places_in(seconds)

    def shape(self) -> Shape:
        spans = tuple(Span(1, region) for region, size in enumerate(self.sizes) for _ in range(size))
        slots = count()
        layouts: list[Layout] = []
        known: dict[Place, Fraction] = {}
        positive: set[Place] = set()
        for support, _ in product(self._sets() if self.supports else [frozenset[int]()], range(self.each)):
            pieces = tuple(Piece(y, 1, next(slots)) for y in range(len(spans)))
            layouts.append(Layout(pieces, len(layouts)))
            for piece in pieces if self.supports else ():
                assert self.supports
                if piece.block in support and self.supports.masses_matter:
                    positive.add((self.supports.name, piece.slot))
                else:
                    known[self.supports.name, piece.slot] = Fraction(piece.block in support, len(support))
        return Shape(
            spans, tuple(layouts), known, frozenset(positive), optional=bool(self.supports), ordered=True
        )

    def _sets(self) -> Iterator[frozenset[int]]:
        regions = [range(*ends) for ends in pairwise(accumulate(self.sizes, initial=0))]
        for counts in self.counts:
            for chosen in product(*map(combinations, regions, counts)):
                yield frozenset().union(*chosen)


def _places_in(seconds: float) -> float:
    return min(seconds * _PLACES_A_SECOND, _MOST_PLACES)


def relaxations(conditions: Conditions) -> list[Conditions]:
    """The conditions without the assumptions that call for more worlds than the claim does, weakest first."""

    def cost(averages: list[s.Node]) -> int:
        return bool(averages) + any(map(reads_masses, averages))

    costs = {each: cost(_averages([each])) for each in conditions.assumed}
    limits = range(cost(_averages([], conditions.failing)), max(costs.values(), default=0))
    kept = dict.fromkeys(tuple(each for each in costs if costs[each] <= limit) for limit in limits)
    return [replace(conditions, assumed=each) for each in kept]


def _averages(assumed: Iterable[s.Formula], failing: s.Formula | None = None) -> list[s.Node]:
    """Those that a smaller prior must keep. What is assumed surely stays true of any of its worlds."""

    def below(formula: s.Formula) -> Iterator[s.Node]:
        match formula:
            case s.Surely(event):
                yield from below(event)
            case s.Quantified("forall", _, domain, body):
                yield from (*walk(domain), *below(body))
            case _:
                yield from walk(formula)

    nodes = [node for each in assumed for node in below(each)]
    if failing:
        nodes += walk(failing.event if isinstance(failing, s.Surely) else failing)
    return list(dict.fromkeys(map(_with_plain_names, filter(is_average, nodes))))


def _with_plain_names(node: s.Node) -> s.Node:
    """`Pr[y in F]` and `Pr[z in F]` are the same averages. The renaming is one to one."""
    variables = dict.fromkeys(x for x in walk(node) if isinstance(x, s.Variable))
    plain = {x: s.Variable(str(index)) for index, x in enumerate(variables)}
    return rewrite(node, lambda x: plain[x] if isinstance(x, s.Variable) else x)


def _worlds(averages: Iterable[s.Node], omega: int) -> int:
    return 1 + sum(int(omega ** len(each.free)) for each in averages)
