"""The moves that cancel a residual monomial: a fact, multiplied and summed so that it has that monomial."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pybridge.engines.prove.sums.algebra import Algebra, Binders
from pybridge.engines.prove.sums.atoms import (
    Coefficient,
    Monomial,
    Polynomial,
    Shape,
    Total,
    shifted,
    without,
)
from pybridge.engines.prove.sums.caching import cached_method
from pybridge.engines.prove.sums.costs import Change, Costs
from pybridge.engines.prove.sums.generators import Generator, Generators
from pybridge.engines.prove.sums.views import CellSplit, refinements, views
from pybridge.grouping import grouped
from pybridge.proof.lowering import Z

_EXTRA_MEAN = 5


class Use(NamedTuple):
    """`sign` times the instance times the cofactor, under the binders."""

    binders: Binders
    instance: Generator
    cofactor: Monomial
    sign: int

    def value(self, algebra: Algebra) -> Polynomial:
        """Without the sign."""
        polynomial = self.instance.value(algebra) if algebra.exact else self.instance.polynomial
        return algebra.under(self.binders, shifted(polynomial, self.cofactor))


Move = Use | CellSplit
#: A monomial, and the sign of its coefficient.
Residual = tuple[Monomial, int]


class _Entry(NamedTuple):
    """A monomial of an instance. `means` is the most that one of the residuals which it would bring has."""

    monomial: Monomial
    coefficient: Coefficient
    instance: Generator
    change: Change
    means: int


class Moves:
    def __init__(self, generators: Generators) -> None:
        self.generators, self.algebra, self.atoms = generators, generators.algebra, generators.atoms
        self._sums = max([1, *(len(fact.variables) for fact in generators.facts)])
        inside = (Z,) if self.algebra.fixed_world else (None, Z)
        steps = defaultdict(set)
        for depth in range(len(inside) + 1):
            for entry in (x for entries in self._index(inside[:depth]).values() for x in entries):
                shape = self.atoms.shape(entry.monomial)
                for difference in entry.change.differences if shape else ():
                    steps[difference].update([shape] if shape + difference else [])
        plain = (x for fact in generators.facts if not fact.parts for x in generators.instances(fact, ()))
        self.most_means = max([1, *(self.means(m) + x.fact.in_world for x in plain for m in x.polynomial)])
        self._costs = Costs(steps)

    def means(self, m: Monomial) -> int:
        return sum(not form.variable for x in m[2] if isinstance(form := self.atoms.numbers[x].form, Total))

    def paying(self, residual: Residual, targets: frozenset[Shape]) -> list[tuple[int, Move]]:
        """Each with its cost. `targets` are the shapes that can be cancelled already."""
        (m, owed), found = residual, list[tuple[int, Move]]()
        shape = self.atoms.shape(m)
        for binders, inner in views(self.algebra, m, self._sums):
            index = self._index(binders)
            for key in (None, *dict.fromkeys(inner[2])):
                for (yes, no, numbers), coefficient, instance, change, means in index.get(key, ()):
                    if yes & ~inner[0] or no & ~inner[1] or (cofactor := without(inner, numbers)) is None:
                        continue
                    use = Use(binders, instance, cofactor, -1 if coefficient * owed > 0 else 1)
                    if instance.fact.relation != "=" and self.generators.sign(cofactor) != use.sign:
                        continue
                    if len(instance.polynomial) == 1:
                        return [(0, use)]
                    if (cost := self._costs.of(shape, change, targets)) is not None:
                        extra = means and means + self.means(cofactor) + (None in binders) > self.most_means
                        found.append((cost + instance.fact.origin.cost + _EXTRA_MEAN * extra, use))
        cost = 1 if shape in targets else 2
        return found + [(cost, each) for each in refinements(self.algebra, m, -owed, self.most_means)]

    @cached_method
    def _index(self, binders: Binders) -> dict[int | None, list[_Entry]]:
        """By the last atom of the monomial."""
        entries = (x for each in self._instances(binders) for x in self._entries(each, bool(binders)))
        return grouped((x.monomial[2][-1] if x.monomial[2] else None, x) for x in entries)

    def _entries(self, instance: Generator, is_inside: bool) -> Iterator[_Entry]:
        fact, sides = instance.fact, defaultdict(list)
        for m, coefficient in instance.polynomial.items():
            sides[coefficient * (self.generators.sign(m) or 1) > 0].append(m)
        for positive, side in list(sides.items()):
            shapes = {self.atoms.shape(m) for m in sides[not positive]}
            means = max(map(self.means, sides[not positive]), default=0)
            for m in side:
                if not positive or fact.relation == "=" or not self.generators.sign(m):
                    own, background = self.atoms.shape(m), fact.origin.background
                    idle = not m[2] and (background or not is_inside)
                    change = Change(frozenset(x - own for x in shapes), background, idle)
                    yield _Entry(m, instance.polynomial[m], instance, change, means)

    def _instances(self, binders: Binders) -> Iterator[Generator]:
        """Those that could not as well be applied further out."""
        bound = [y for y in binders if y]
        needed = set(bound[-1:] if self.generators.decomposition.pairs else bound)
        for fact in self.generators.facts:
            fits = fact.in_world == (None in binders) or (not fact.in_world and binders[-1])
            if fits and not fact.superseded and len(fact.variables) >= len(needed):
                yield from (
                    x for x in self.generators.instances(fact, bound) if needed.issubset(x.at.values())
                )
