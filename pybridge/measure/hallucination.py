"""The hallucination rate from the verdicts, and what they say of Regular Facts."""

import math
from dataclasses import dataclass
from fractions import Fraction

from pybridge.measure.counts import Input
from pybridge.measure.labels import Verdict
from pybridge.measure.rates import Rate, clopper_pearson
from pybridge.measure.truth import Basis, Tally

#: The hypothesis of `distance`: Regular Facts, but only among the statements far from the corpus.
REGULAR_FAR = "regular-far-facts"


@dataclass(frozen=True)
class Hallucination(Rate):
    """`count` of `total` are novel and false. If `audited`, these are of the sample of novel generations,
    and `rate` is their share times the innovation rate.

    `rate` takes none of the `unlabelled` for false, `rate_at_most` takes all, and `ci` covers both.
    """

    basis: str
    source: Input | None
    meanings: dict[str, Verdict | None]
    audited: bool
    true: int
    abstained: int
    unlabelled: int
    rate_at_most: float
    seen_but_false: int


def _share(tally: Tally, total: int, confidence: float) -> tuple[float, float]:
    most = tally.false + tally.unlabelled
    return clopper_pearson(tally.false, total, confidence)[0], clopper_pearson(most, total, confidence)[1]


def audit_interval(tally: Tally, innovation: Rate, confidence: float) -> tuple[float, float]:
    """g(H) is g(U) times the false share of U, and the sample is i.i.d. from U however many are novel.

    So two exact intervals, each at the square root of the confidence, hold together at the confidence.
    As g(H) <= g(U), the product is cut at the innovation rate's upper end. A test computes the coverage.
    """
    each = math.sqrt(confidence)
    novel, false = clopper_pearson(innovation.count, innovation.total, each), _share(tally, tally.size, each)
    return novel[0] * false[0], min(novel[1] * false[1], innovation.ci[1])


def hallucination(
    tally: Tally, basis: Basis, innovation: Rate, confidence: float, audited: bool
) -> Hallucination | None:
    """`None` if there is something to label and no usable label."""
    if tally.unlabelled == tally.size > 0:
        return None
    total = tally.size if audited else innovation.total
    scale = (innovation.rate if audited else 1) / max(total, 1)
    return Hallucination(
        count=tally.false,
        total=total,
        rate=tally.false * scale if audited else tally.false / total,
        ci=audit_interval(tally, innovation, confidence) if audited else _share(tally, total, confidence),
        basis=basis.description,
        source=basis.source,
        meanings=basis.meanings,
        audited=audited,
        true=tally.true,
        abstained=tally.abstained,
        unlabelled=tally.unlabelled,
        rate_at_most=(tally.false + tally.unlabelled) * scale,
        seen_but_false=tally.seen_but_false,
    )


@dataclass(frozen=True)
class RegularityTest:
    """`true` of `size` novel generations are true, where the assumptions expect the share `allowed`."""

    assumption: str
    true: int
    size: int
    allowed: float
    p_value: float
    rejected: bool


def regularity_test(assumption: str, tally: Tally, chance: Fraction, confidence: float) -> RegularityTest:
    """`chance` bounds the probability that any one unseen statement is a fact: (K - |O|)/|U|, times r.

    The true share has at most that mean, so Markov's inequality gives a p-value. A binomial test would not
    do: the assumption lets the statements be true or false all together.
    """
    p_value = min(Fraction(1), chance * tally.size / tally.true) if tally.true else Fraction(1)
    rejected = p_value <= 1 - Fraction(str(confidence))
    return RegularityTest(
        assumption, tally.true, tally.size, min(float(chance), 1.0), float(p_value), rejected
    )


def regularity_tests(
    tally: Tally, far: Tally | None, chance: Fraction, r: float | None, confidence: float
) -> list[RegularityTest]:
    """`far` tallies the statements that are far from the corpus. Nobody knows how many of those there could
    be, so their test takes them for at least half of the unseen ones."""
    tested = [("regular-facts", tally, chance)]
    tested += [("r-regular-facts", tally, chance * Fraction(str(r)))] if r else []
    tested += [(REGULAR_FAR, far, chance * 2)] if far else []
    return [regularity_test(*each, confidence) for each in tested if each[1].size]
