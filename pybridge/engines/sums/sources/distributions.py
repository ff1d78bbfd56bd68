"""The model's numbers are natural, and its distributions are distributions."""

from collections.abc import Iterator

from pybridge.engines.sums.sources.lemma import Lemma
from pybridge.engines.sums.trees import at_most, equal
from pybridge.language import syntax as s


def about_atom(node: s.Term | s.Formula) -> Iterator[Lemma]:
    match node:
        case s.Scalar(own=False):
            yield Lemma(at_most(s.ZERO, node), "natCast_nonneg")
        case s.Value(f) if f.distribution:
            yield Lemma(at_most(s.ZERO, node), "Distribution.nonneg _ _")
            yield Lemma(equal(s.Mass(f, s.OMEGA), s.ONE), "Distribution.mass_true _")
            yield Lemma(at_most(node, s.ONE), "Distribution.le_one _ _", cost=1)
        case s.Comparison("<", s.ZERO, s.Value(f, y)) if f.distribution:
            support = s.Size(s.Filter(y, s.OMEGA, node))
            yield Lemma(at_most(s.ONE, support), "Facts.has_support _", cost=2)
        case s.Probability():
            yield Lemma(at_most(s.ZERO, node), "(Chance.Pr_range _ _).1")
            yield Lemma(at_most(node, s.ONE), "(Chance.Pr_range _ _).2")
