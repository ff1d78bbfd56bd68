"""Proportions with exact intervals, and the Good-Turing estimate."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Rate:
    """`ci` is the two-sided Clopper-Pearson interval."""

    count: int
    total: int
    rate: float
    ci: tuple[float, float]


def clopper_pearson(count: int, total: int, confidence: float) -> tuple[float, float]:
    from scipy.special import betaincinv

    tail = (1 - confidence) / 2
    low = betaincinv(count, total - count + 1, tail) if count else 0
    high = betaincinv(count + 1, total - count, 1 - tail) if count < total else 1
    return float(low), float(high)


def rate(count: int, total: int, confidence: float = 0.95) -> Rate:
    return Rate(count, total, count / total, clopper_pearson(count, total, confidence))


@dataclass(frozen=True)
class MissingMass:
    """With probability `confidence` over an i.i.d. corpus, p(U) is within `error` of `estimate`."""

    estimate: float
    error: float
    interval: tuple[float, float]
    confidence: float
    vacuous: bool
    result: str = "good-turing"


def looks_deduplicated(singletons: int, total: int) -> bool:
    """Removing duplicates leaves a few, such as those that differ in spacing, so this allows 1 in 1000."""
    return total > 0 and singletons >= 0.999 * total


def good_turing(singletons: int, total: int, confidence: float) -> MissingMass:
    estimate = singletons / total
    error = 1 / total + 2.42 * math.sqrt(math.log(4 / (1 - confidence)) / total)
    interval = max(0.0, estimate - error), min(1.0, estimate + error)
    return MissingMass(estimate, error, interval, confidence, vacuous=interval == (0, 1))
