"""What the proved bounds say about a measured model.

A theorem speaks of the true g(U) and p(U), and a measurement gives only ranges for them. So each bound takes
its worst value over those ranges, and the chance that a range is wrong comes off its confidence.
"""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from pybridge.catalogue import find
from pybridge.engines.summaries import Summary
from pybridge.language.printing import to_text
from pybridge.language.syntax import Quantity
from pybridge.measure.corollaries import distance_bounds, monofact_bounds
from pybridge.measure.hallucination import REGULAR_FAR
from pybridge.measure.intervals import Box, interval, surely
from pybridge.measure.model import Guarantee, Measurement, Setting, Status, status_of
from pybridge.measure.theorems import LowerBound, lower_bounds


def sizes(omega: int, sparsity: int, seen: int, corpus_size: int) -> dict[Quantity, Fraction]:
    return {
        Summary.OMEGA: Fraction(omega),
        Summary.SPARSITY: Fraction(sparsity),
        Summary.SEEN: Fraction(seen),
        Summary.UNSEEN: Fraction(omega - seen),
        Summary.CORPUS_SIZE: Fraction(corpus_size),
    }


def _at_any_corpus(box: Box) -> Box:
    omega, most = box[Summary.OMEGA][0], min(box[Summary.SPARSITY][0], box[Summary.CORPUS_SIZE][0])
    return {**box, Summary.SEEN: (Fraction(1), most), Summary.UNSEEN: (omega - most, omega - 1)}


def _evaluate(
    bound: LowerBound, box: Box, risks: Mapping[Quantity, Fraction], result: Measurement
) -> Guarantee:
    used = [quantity for quantity in risks if quantity in bound.needs]
    status: Status = "not-applicable"
    value = confidence = None
    if all(surely(condition, box) for condition in bound.conditions):
        floor = interval(bound.floor, box)[0]
        # Good-Turing's guarantee is an average over corpora, so the theorem's must hold for each of them.
        chance = interval(bound.probability, _at_any_corpus(box) if Summary.MISSING_MASS in used else box)[0]
        chance -= sum(risks[quantity] for quantity in used)
        status = status_of(floor, chance, bound.strict, result)
        value, confidence = float(max(floor, Fraction(0))), float(max(chance, Fraction(0)))
    return Guarantee(
        id=bound.result.id,
        lean=bound.result.lean,
        claim=bound.result.claim,
        assumptions=list(bound.result.assumes),
        conditions=list(map(to_text, bound.conditions)),
        uses=[to_text(quantity) for quantity in used],
        status=status,
        lower_bound=value,
        strict=bound.strict,
        confidence=confidence,
    )


def _is_rejected(bound: Guarantee, result: Measurement) -> bool:
    """A bound under a weaker form of Regular Facts is withdrawn only by the test of that form."""
    tested = next(
        (name for name in bound.assumptions if name in ("r-regular-facts", REGULAR_FAR)), "regular-facts"
    )
    return any(test.rejected for test in result.regularity if test.assumption == tested)


def _strength(bound: Guarantee) -> tuple[float, float, bool]:
    """Where two round to the same numbers, the sharper form is the stronger."""
    return bound.lower_bound or 0, bound.confidence or 0, bool(find(bound.id).sharpens)


def _ranked(bounds: list[Guarantee], result: Measurement, markov: set[str]) -> list[Guarantee]:
    """Marks those that no bound of their kind beats on the same assumptions or fewer."""

    def kind(bound: Guarantee) -> tuple[bool, bool]:
        return to_text(Summary.INNOVATION) in bound.uses, bound.id in markov

    bounds = [
        replace(bound, status="withdrawn", lower_bound=None, confidence=None)
        if _is_rejected(bound, result)
        else bound
        for bound in bounds
    ]
    best: list[Guarantee] = []
    for bound in sorted(bounds, key=_strength, reverse=True):
        rivals = (other for other in best if kind(other) == kind(bound))
        if bound.status == "informative" and not any(
            {*other.assumptions} <= {*bound.assumptions} for other in rivals
        ):
            best.append(bound)
    return [replace(bound, best=bound in best) for bound in bounds]


def evaluate_bounds(setting: Setting, result: Measurement) -> list[Guarantee]:
    """Every lower bound of the catalogue for which the setting and the measurement supply the quantities."""
    corpus, innovation, missing = result.corpus, result.innovation, result.missing_mass
    # Abstaining is one more statement, a seen fact.
    extra = int(corpus.abstentions > 0)
    known = sizes(setting.omega + extra, setting.sparsity + extra, corpus.distinct + extra, corpus.total)
    known[Summary.DELTA] = Fraction(str(setting.delta))
    if setting.r is not None:
        known[Summary.R] = Fraction(str(setting.r))
    box = {quantity: (value, value) for quantity, value in known.items()}
    risk = 1 - Fraction(str(result.confidence))
    # Only the interval's lower end is relied on, and it fails half as often as the whole.
    box[Summary.INNOVATION] = Fraction(innovation.ci[0]), Fraction(1)
    risks = {Summary.INNOVATION: risk / 2}
    if setting.miscalibration is not None and missing:
        box[Summary.MISSING_MASS] = Fraction(missing.interval[0]), Fraction(missing.interval[1])
        risks[Summary.MISSING_MASS] = risk
        # With the level sets of g for the partition, TV is Mis.
        for distance in (Summary.MISCALIBRATION, Summary.TOTAL_VARIATION):
            box[distance], risks[distance] = (Fraction(0), Fraction(str(setting.miscalibration))), Fraction(0)
    usable = [bound for bound in lower_bounds().values() if bound.needs <= box.keys()]
    markov = {bound.result.id for bound in usable if Summary.DELTA in bound.needs}
    monofact = list(
        monofact_bounds(
            setting,
            result,
            setting.sparsity + extra,
            corpus.distinct + extra,
            setting.omega - corpus.distinct,
        )
    )
    markov |= {bound.id for bound in monofact}
    stated = [_evaluate(bound, box, risks, result) for bound in usable]
    return _ranked([*stated, *monofact, *distance_bounds(setting, result)], result, markov)
