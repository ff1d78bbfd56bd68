"""A denominator under a sum or a mean cannot be cleared, so its inverse is an atom."""

from collections.abc import Iterator

from pybridge.engines.sums.sources.lemma import Lemma
from pybridge.engines.sums.trees import equal, implies, in_world, times
from pybridge.language import syntax as s


def about_atom(node: s.Term | s.Formula) -> Iterator[Lemma]:
    match node:
        case s.Binary("/", _, divisor) if node.free or in_world(node):
            zero = equal(divisor, s.ZERO)
            yield Lemma(implies(s.Not(zero), equal(times(divisor, node), s.ONE)), "Facts.inverse _")
            yield Lemma(implies(zero, equal(node, s.ZERO)), "Facts.inverse_zero _")
