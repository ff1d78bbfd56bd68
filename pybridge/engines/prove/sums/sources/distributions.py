"""The model's numbers are natural, and its distributions are distributions."""

from collections.abc import Iterator, Sequence

from pybridge.engines.prove.sums.sources.offer import Offer, law
from pybridge.language import syntax as s
from pybridge.language.analysis import walk
from pybridge.proof.lowering import at_most, both, equal, less, number


def about_atom(node: s.Term | s.Formula) -> Iterator[Offer]:
    match node:
        case s.Scalar(own=False):
            yield law(at_most(s.ZERO, node), "natCast_nonneg")
        case s.Value(f) if f.distribution:
            yield law(at_most(s.ZERO, node), "Distribution.nonneg _ _")
            yield law(equal(s.Mass(f, s.OMEGA), s.ONE), "Distribution.mass_true _")
            yield law(at_most(node, s.ONE), "Distribution.le_one _ _", cost=1)
        case s.Comparison("<", s.ZERO, s.Value(f, y)) if f.distribution:
            support = s.Size(s.Filter(y, s.OMEGA, node))
            yield law(at_most(s.ONE, support), "Facts.has_support _", cost=2)
        case s.Comparison("=", s.Value(f) as value, s.ZERO) if f.distribution:
            either = s.Connective("<->", node, s.Not(less(s.ZERO, value)))
            yield law(either, "Facts.zero_iff _ _")
        case s.Probability():
            yield law(at_most(s.ZERO, node), "(Chance.Pr_range _ _).1")
            yield law(at_most(node, s.ONE), "(Chance.Pr_range _ _).2")


def about_claim(formulas: Sequence[s.Formula]) -> Iterator[Offer]:
    """A total variation distance bounds the difference in the mass of each set."""
    parts = dict.fromkeys(part for formula in formulas for part in walk(formula) if not part.free)
    for part in parts:
        match part:
            case s.Binary(
                "/", s.Aggregate("sum", _, s.Everything(), s.Binary("max", gap, s.Negative(same))), two
            ):
                match gap:
                    case s.Binary("-", s.Value(f), s.Value(g)) if f.distribution and g.distribution:
                        if (same, two) == (gap, number(2)):
                            yield from (_within(part, f, g, x) for x in parts if isinstance(x, s.Filter))


def _within(distance: s.Term, f: s.Function, g: s.Function, members: s.Set) -> Offer:
    a, b = s.Mass(f, members), s.Mass(g, members)
    bounds = both(at_most(s.Binary("-", a, b), distance), at_most(s.Binary("-", b, a), distance))
    return law(bounds, "Facts.within_TV _ _ _", "the definition of total variation")
