"""Squares are not negative: those of the claim, and those behind Jensen's inequality and Cauchy-Schwarz."""

from collections.abc import Iterator, Sequence

from pybridge.engines.sums.sources.lemma import Lemma
from pybridge.engines.sums.trees import at_most
from pybridge.language import syntax as s
from pybridge.language.analysis import walk


def about_claim(formulas: Sequence[s.Formula]) -> Iterator[Lemma]:
    for part in dict.fromkeys(part for formula in formulas for part in walk(formula)):
        match part:
            case s.Power(s.Binary("+" | "-"), 2):
                yield Lemma(at_most(s.ZERO, part), "sq_nonneg _")
