"""The bounds that the language of claims cannot state. A test holds each formula to its Lean statement."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from pybridge.catalogue import find
from pybridge.measure.hallucination import REGULAR_FAR
from pybridge.measure.model import Guarantee, Measurement, Setting, status_of

SINGLETON_RATE = "the singleton rate"
SEMANTIC_RATE = "the semantic rate"


def _bound(id: str, uses: list[str], floor: Fraction, chance: Fraction, result: Measurement) -> Guarantee:
    entry = find(id)
    return Guarantee(
        id=id,
        lean=entry.lean,
        claim=entry.statement,
        assumptions=list(entry.assumes),
        conditions=[],
        uses=uses,
        status=status_of(floor, chance, False, result),
        lower_bound=float(max(floor, Fraction(0))),
        strict=False,
        confidence=float(max(chance, Fraction(0))),
    )


def monofact_bounds(
    setting: Setting, result: Measurement, sparsity: int, seen: int, unseen: int
) -> Iterator[Guarantee]:
    if setting.miscalibration is None or result.missing_mass is None:
        return
    size, gamma, delta = (
        result.corpus.total,
        1 - Fraction(str(result.confidence)),
        Fraction(str(setting.delta)),
    )
    sampling = 1 / size + 2.42 * math.sqrt(math.log(2 / gamma) / size)
    start = Fraction(result.missing_mass.estimate - sampling - setting.miscalibration)
    for id, spare in {"monofact": sparsity, "monofact-facts": (seen + 1) * (sparsity - seen)}.items():
        yield _bound(id, [SINGLETON_RATE, "Mis"], start - spare / (delta * unseen), 1 - delta - gamma, result)


def distance_bounds(setting: Setting, result: Measurement) -> Iterator[Guarantee]:
    """The distance is 1 less the cosine, or 2 to a text that the model cannot read.

    The theorem fails with probability k/|N|, and nobody knows |N|, the number of far statements. So the
    bound says how many it needs for that to be delta.
    """
    if result.semantic is None:
        return
    spare, delta = setting.sparsity - result.corpus.distinct, Fraction(str(setting.delta))
    needed, risk = max(1, math.ceil(spare / delta)), (1 - Fraction(str(result.confidence))) / 2
    floor = Fraction(result.semantic.ci[0]) / (spare + 1)
    bound = replace(
        _bound("distance", [SEMANTIC_RATE], floor, 1 - delta - risk, result),
        assumptions=["sparse", REGULAR_FAR],
        conditions=[f"at least {needed:,} statements are far from the corpus"],
    )
    is_possible = needed <= setting.omega - result.corpus.distinct
    yield bound if is_possible else replace(bound, status="not-applicable", lower_bound=None, confidence=None)
