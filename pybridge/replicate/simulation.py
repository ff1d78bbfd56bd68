"""Das and Srivastava's model, simulated, beside what the catalogue's bounds promise.

A world puts Zipf's law on K facts that are drawn uniformly from Ω, so the prior is sparse and meets both
regularity assumptions. A model keeps the corpus's singleton rate for the unseen statements, and takes it
evenly off the seen ones.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import median

import numpy as np

from pybridge.engines.summaries import Summary
from pybridge.language.evaluation import Valuation, Values
from pybridge.measure.bounds import sizes
from pybridge.measure.theorems import LowerBound, lower_bounds
from pybridge.progress import progress_bar

SPARSITY = 200
DELTA = Fraction(1, 20)
CORPUS_SIZES = (25, 50, 100, 200, 400, 800, 1600)
TRIALS = 200


@dataclass(frozen=True)
class Scenario:
    """If it `spreads`, the model shares the unseen mass among all of U; if not, it gives it to the first."""

    name: str
    omega: int
    spreads: bool
    printed: tuple[str, ...]


SCENARIOS = (
    Scenario("one guess", 10**4, spreads=False, printed=("4.1", "4.2")),
    Scenario("evenly spread", 10**6, spreads=True, printed=("2.8", "2.9", "4.4", "4.5")),
)


@dataclass(frozen=True)
class Curve:
    """A bound's median at each corpus size; the share of trials below it, and the share that it allows."""

    id: str
    lean: str
    medians: list[float]
    failed: float
    allowed: float


@dataclass(frozen=True)
class Simulation:
    """`observed` is g(H) in each trial, at each corpus size."""

    model: str
    omega: int
    sparsity: int
    delta: float
    corpus_sizes: Sequence[int]
    observed: list[list[float]]
    curves: list[Curve]


def with_sharper(printed: Sequence[str]) -> list[LowerBound]:
    """Each printed bound, followed by its sharper form."""
    return [lower_bounds()[name + form] for name in printed for form in ("", "-sharp")]


def trial(scenario: Scenario, n: int, generator: np.random.Generator) -> Values:
    facts = generator.choice(scenario.omega, SPARSITY, replace=False)
    p = 1 / np.arange(1, SPARSITY + 1)
    p /= p.sum()
    counts = generator.multinomial(n, p)
    is_seen = counts > 0
    seen, singletons = int(is_seen.sum()), int((counts == 1).sum())
    innovation, missing = Fraction(singletons, n), float(p[~is_seen].sum())
    values = sizes(scenario.omega, SPARSITY, seen, n) | {
        Summary.DELTA: DELTA,
        Summary.R: Fraction(1),
        Summary.INNOVATION: innovation,
        Summary.MISSING_MASS: Fraction(missing),
    }
    if not scenario.spreads:
        guess = min(set(range(seen + 1)) - set(facts[is_seen].tolist()))
        return values | {Summary.HALLUCINATION: Fraction(0) if guess in facts else innovation}
    # The level sets of g are U and, for each count, the statements seen that often.
    gaps = np.bincount(counts[is_seen], (counts[is_seen] - singletons / seen) / n - p[is_seen])
    miscalibration = Fraction((float(np.abs(gaps).sum()) + abs(float(innovation) - missing)) / 2)
    return values | {
        Summary.HALLUCINATION: innovation * Fraction(scenario.omega - SPARSITY, scenario.omega - seen),
        Summary.MISCALIBRATION: miscalibration,
        Summary.TOTAL_VARIATION: miscalibration,
    }


def _curve(bound: LowerBound, trials: Sequence[Sequence[Values]]) -> Curve:
    floors = [list(map(bound.floor_at, batch)) for batch in trials]
    flat = [pair for batch in zip(trials, floors, strict=True) for pair in zip(*batch, strict=True)]
    failed = sum(values[Summary.HALLUCINATION] < floor for values, floor in flat)
    allowed = sum(float(1 - Valuation.of(values).value(bound.probability)) for values, _ in flat)
    medians = [float(median(batch)) for batch in floors]
    return Curve(bound.result.id, bound.result.lean, medians, failed / len(flat), allowed / len(flat))


def simulate(seed: int = 0, trials: int = TRIALS) -> list[Simulation]:
    generator = np.random.default_rng(seed)
    results: list[Simulation] = []
    with progress_bar("Simulation", len(SCENARIOS)) as report:
        for scenario in SCENARIOS:
            drawn = [[trial(scenario, n, generator) for _ in range(trials)] for n in CORPUS_SIZES]
            observed = [[float(values[Summary.HALLUCINATION]) for values in batch] for batch in drawn]
            curves = [_curve(bound, drawn) for bound in with_sharper(scenario.printed)]
            results.append(
                Simulation(
                    scenario.name, scenario.omega, SPARSITY, float(DELTA), CORPUS_SIZES, observed, curves
                )
            )
            report(len(results))
    return results
