"""Shapes that list every statement, and enough worlds to stand for every prior: see docs/architecture.md."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, count, product
from math import comb, prod

from pybridge.engines.refute.conditions import Conditions, is_average
from pybridge.engines.refute.instance import Instance
from pybridge.engines.refute.shape import Layout, Piece, Place, Shape, Span
from pybridge.engines.refute.supports import Supports, reads_masses
from pybridge.engines.refute.tables import table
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
    exchangeable: bool = False
    """Only the supports matter, and those with the same counts are equally likely."""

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
        exchangeable = instance.claim.assumes("symmetric") and not supports.masses_matter
        return Listing(sizes, _worlds(filter(reads_masses, averages), omega), supports, counts, exchangeable)

    @property
    def places(self) -> int:
        sets = sum(prod(map(comb, self.sizes, each)) for each in self.counts) if self.supports else 1
        return sum(self.sizes) * self.each * sets

    def fits(self, seconds: float) -> bool:
        return self.places <= _places_in(seconds)

    def shape(self) -> Shape:
        spans = tuple(Span(1, region) for region, size in enumerate(self.sizes) for _ in range(size))
        if not self.supports:
            slots = count()
            worlds = (tuple(Piece(y, 1, next(slots)) for y in range(len(spans))) for _ in range(self.each))
            return Shape(spans, tuple(map(Layout, worlds, count())), ordered=True)
        if self.exchangeable:
            return self._exchangeable(spans, self.supports.name)
        # A world with one fact has no choice of masses.
        rows = [
            row for x in self.counts for row in self._rows(x) for _ in range(self.each if sum(x) > 1 else 1)
        ]
        listed = table(spans, rows, self.supports, () if self.supports.masses_matter else rows)
        assert listed
        return replace(listed, ordered=True)

    def _exchangeable(self, spans: tuple[Span, ...], name: str) -> Shape:
        """A family for each of the counts, with one slot for its facts and one for the rest."""
        layouts: list[Layout] = []
        known: dict[Place, Fraction] = {}
        for family, counts in enumerate(self.counts):
            rows = list(self._rows(counts))
            worlds = (tuple(Piece(y, 1, 2 * family + x) for y, x in enumerate(row)) for row in rows)
            layouts += [Layout(pieces, family, Fraction(1, len(rows))) for pieces in worlds]
            known |= {(name, 2 * family + x): Fraction(x, sum(counts)) for x in (0, 1)}
        return Shape(spans, tuple(layouts), known, optional=True, ordered=True)

    def _rows(self, counts: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        """Each support with so many statements of each region, as a 0 or 1 for each statement."""
        for chosen in product(*map(combinations, map(range, self.sizes), counts)):
            yield tuple(int(y in x) for x, size in zip(chosen, self.sizes, strict=True) for y in range(size))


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
