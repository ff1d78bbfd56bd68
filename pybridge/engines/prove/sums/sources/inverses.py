"""A denominator under a sum or a mean cannot be cleared, so its inverse is an atom."""

from collections.abc import Iterator

from pybridge.engines.prove.sums.sources.offer import Offer, law
from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world
from pybridge.proof.lowering import equal, implies, times


def about_atom(node: s.Term | s.Formula) -> Iterator[Offer]:
    match node:
        case s.Binary("/", _, divisor) if node.free or depends_on_world(node):
            zero = equal(divisor, s.ZERO)
            yield law(implies(s.Not(zero), equal(times(divisor, node), s.ONE)), "Facts.inverse _")
            yield law(implies(zero, equal(node, s.ZERO)), "Facts.inverse_zero _")
