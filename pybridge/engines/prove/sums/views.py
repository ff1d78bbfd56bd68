"""The ways to see a monomial as a sum or a mean of something, to which a fact may then be applied."""

from collections.abc import Iterator
from typing import NamedTuple

from pybridge.engines.prove.sums.algebra import Algebra, Binders
from pybridge.engines.prove.sums.atoms import UNIT, Monomial, Polynomial, Total, add, merge, shifted, without
from pybridge.proof import lowering as trees


def totals(algebra: Algebra, m: Monomial) -> Iterator[tuple[int, Total, Monomial]]:
    """Each sum or mean among the factors, with the other factors."""
    for number in dict.fromkeys(m[2]):
        if isinstance(form := algebra.atoms.numbers[number].form, Total):
            yield number, form, without(m, [number]) or UNIT


def views(
    algebra: Algebra, m: Monomial, sums: int, binders: Binders = ()
) -> Iterator[tuple[Binders, Monomial]]:
    """In each, `m` is `algebra.under(binders, inner)`. It opens up to `sums`, and any nested ones."""
    yield binders, m
    atoms, bound = algebra.atoms, [y for y in binders if y]
    z = trees.variable("z", len(bound) + 1)
    if not (binders or algebra.cuts.worlds or algebra.fixed_world):
        yield (None,), m
    for number, form, rest in totals(algebra, m):
        nested = not atoms.numbers[number].free.isdisjoint(bound)
        if form.variable:
            if nested or len(bound) < sums:
                yield from views(algebra, merge(rest, atoms.opened(number, z)), sums, (*binders, z))
        elif None not in binders:
            if nested or not binders:
                yield from views(algebra, merge(rest, form.body), sums, (*binders, None))
            for inner, _, others in totals(algebra, form.body) if len(bound) < sums else ():
                varying, steady = algebra.split(merge(others, atoms.opened(inner, z)), None)
                mean = (0, 0, (atoms.total(None, varying),))
                yield from _sums_only(algebra, merge(merge(rest, steady), mean), sums, (*binders, z))


def _sums_only(
    algebra: Algebra, m: Monomial, sums: int, binders: Binders
) -> Iterator[tuple[Binders, Monomial]]:
    return (view for view in views(algebra, m, sums, binders) if None not in view[0])


class CellSplit(NamedTuple):
    """The identity that splits a factor of `rest` by the world's cuts: the sum `coarse`, or else 1."""

    rest: Monomial
    coarse: int | None
    sign: int

    def value(self, algebra: Algebra) -> Polynomial:
        """The whole, less its parts."""
        if self.coarse is None:
            return add({self.rest: 1}, shifted(algebra.total(None, {UNIT: 1}, finely=True), self.rest), -1)
        y = trees.unused("x", algebra.atoms.numbers[self.coarse].free)
        parts = algebra.total(y, {algebra.atoms.opened(self.coarse, y): 1}, finely=True)
        return algebra.total(None, shifted(add({(0, 0, (self.coarse,)): 1}, parts, -1), self.rest))


def refinements(algebra: Algebra, m: Monomial, sign: int, most_means: int) -> Iterator[CellSplit]:
    """The identities that have `m`, each with the sign that gives `m` this one."""
    if algebra.fixed_world:
        return
    atoms = algebra.atoms
    means = [(form.body, rest) for _, form, rest in totals(algebra, m) if not form.variable]
    if algebra.cuts.worlds and len(means) < most_means:
        yield CellSplit(m, None, sign)
    for body, rest in means + [(UNIT, m)] * (len(means) < most_means):
        if body != UNIT and not body[2]:
            yield CellSplit(rest, None, -sign)
        for number, form, others in totals(algebra, merge(rest, body)):
            if not form.variable or any(isinstance(atoms.numbers[x].form, Total) for x in form.body[2]):
                continue
            varying, steady = algebra.split(form.body, None)
            if not atoms.numbers[number].in_world:
                yield CellSplit(others, number, sign)
            elif not varying[2]:
                yield CellSplit(others, atoms.total(form.variable, steady), -sign)
