"""Each printed bound beside its sharper form, as one size moves away from a realistic setting."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from pybridge.engines.summaries import Summary
from pybridge.language.evaluation import Values
from pybridge.measure.bounds import sizes
from pybridge.replicate.simulation import DELTA, with_sharper

SETTING = (
    "Unless varied: K = 10⁶ facts among |Ω| = 10¹⁵ statements, |O| = 0.9·K, n = 3·K, "
    "g(U) = p(U) = 0.1, Mis = TV = 0, δ = 0.05"
)


@dataclass(frozen=True)
class Agreement:
    """The floor on g(H) of each result, by id, at each value of `axis`."""

    axis: str
    values: list[float]
    floors: dict[str, list[float]]


def setting(omega: float = 1e15, sparsity: float = 1e6, unseen_facts: float | None = None) -> Values:
    seen = round(sparsity - (sparsity / 10 if unseen_facts is None else unseen_facts))
    return sizes(round(omega), round(sparsity), seen, round(3 * sparsity)) | {
        Summary.DELTA: DELTA,
        Summary.R: Fraction(1),
        Summary.INNOVATION: Fraction(1, 10),
        Summary.MISSING_MASS: Fraction(1, 10),
        Summary.MISCALIBRATION: Fraction(0),
        Summary.TOTAL_VARIATION: Fraction(0),
    }


_OMEGA = "statements, |Ω|"
#: The printed result, what is varied, between which powers of ten, and the setting there.
_PANELS: list[tuple[str, str, tuple[float, float], Callable[[float], Values]]] = [
    ("4.1", _OMEGA, (6.1, 10), lambda x: setting(omega=x)),
    ("2.8", _OMEGA, (12, 18), lambda x: setting(omega=x)),
    ("2.9", _OMEGA, (7.5, 11), lambda x: setting(omega=x)),
    ("4.2", "unseen facts, K − |O|", (0, 5.7), lambda x: setting(unseen_facts=x)),
    ("4.4", _OMEGA, (6.1, 18), lambda x: setting(omega=x)),
    ("4.5", "facts, K", (2, 7), lambda x: setting(sparsity=x)),
]


def compare() -> list[Agreement]:
    comparisons = []
    for printed, axis, powers, at in _PANELS:
        values = np.logspace(*powers, 160).round().tolist()
        floors = {b.result.id: [float(b.floor_at(at(x))) for x in values] for b in with_sharper([printed])}
        comparisons.append(Agreement(axis, values, floors))
    return comparisons
