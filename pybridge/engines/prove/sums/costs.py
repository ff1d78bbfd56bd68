"""Which moves the search tries first. It goes by shapes: the kinds of factor that a monomial has."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pybridge.engines.prove.sums.atoms import Shape, divides, weight
from pybridge.engines.prove.sums.caching import cached_method

_MOST_GROWTH = 4


class Change(NamedTuple):
    """What a fact does to the shape of a residual, when one of its monomials cancels it."""

    differences: frozenset[Shape]
    """From that monomial to each of the new residuals."""
    background: bool
    """See `Provenance.background`."""
    idle: bool
    """It would fit any residual, and just multiplies it."""


@dataclass
class Costs:
    steps: Mapping[Shape, Collection[Shape]]
    """For each difference that a fact can make, the shapes that it must find to make it."""

    @cached_method
    def of(self, shape: Shape, change: Change, targets: frozenset[Shape]) -> int | None:
        """Little if it leads to or near the `targets`, which can be cancelled. `None` if far too heavy."""
        strays = [shape + each for each in change.differences if each and shape + each not in targets]
        if not strays:
            return 1
        heaviest = max(map(weight, strays))
        growth, excess = heaviest - weight(shape), heaviest - max(map(weight, targets))
        if excess > _MOST_GROWTH:
            return None
        if all(any(self._is_near(stray, x) for x in targets) for stray in strays):
            return 2 + change.idle
        if change.idle:
            return 8 + max(0, excess)
        return 2 + change.background * (1 + max(0, growth)) + max(0, excess - 2)

    def _is_near(self, shape: Shape, target: Shape) -> bool:
        return divides(shape, target) or any(divides(x, shape) for x in self.steps.get(target - shape, ()))
