"""The sizes that one search goes through."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pybridge.errors import BadInput
from pybridge.grouping import in_a_phrase
from pybridge.lean.theorem import DEFAULT_NAME, Theorem
from pybridge.models.claim import Claim
from pybridge.models.sizes import Given, Size, SizeOption, parse_sizes
from pybridge.search.cases import sizes_for_cases
from pybridge.search.pointed import conditions, numbers_of
from pybridge.solver import worker

_CASES_SECONDS = 3.0


@dataclass(frozen=True)
class Sweep:
    """Sizes, smallest first. The `plain` ones are all but the large probes, which `sharpen` leaves out."""

    sizes: Sequence[Size]
    plain: Sequence[Size] = ()
    #: The sizes that the claim's conditions call for are added by `complete`, which needs the solver.
    pending: tuple[Claim, Sequence[Given]] | None = None
    called_for: frozenset[Size] = frozenset()

    def complete(self, seconds: float) -> tuple["Sweep", float]:
        """With a size for each way in which those conditions can turn out; and the time that this took."""
        if self.pending is None:
            return self, 0.0
        (claim, given), share = self.pending, min(seconds / 2, _CASES_SECONDS)
        cases, spent, _ = worker.collect(sizes_for_cases, claim, given, self.plain, seconds=share)
        sizes, plain = (sorted({*each, *cases}, key=claim.model.rank) for each in (self.sizes, self.plain))
        return Sweep(sizes, plain, called_for=frozenset(cases)), spent


def read_sizes(claim: Claim, options: Mapping[str, SizeOption]) -> list[Given]:
    """The values for each of the model's axes. `options` is by flag, and may not name another model's."""
    flags = [axis.flag for axis in claim.model.axes]
    if foreign := [f"--{flag}" for flag, value in options.items() if value is not None and flag not in flags]:
        own = in_a_phrase(f"--{flag}" for flag in flags)
        raise BadInput(f"{claim.model.prose.title} has no {' or '.join(foreign)}; its sizes are {own}")
    return [parse_sizes(f"--{flag}", options.get(flag)) for flag in flags]


def sweep_of(claim: Claim, options: Mapping[str, SizeOption]) -> Sweep:
    """Those that the user gives; for the other axes, the model's own, and those that the claim points at."""
    given = read_sizes(claim, options)
    is_open = None in given
    found = claim.model.sweep(claim, given, numbers_of(claim) if is_open else [])
    sizes = sorted(found, key=claim.model.rank)
    pending = (claim, given) if is_open and conditions(claim) else None
    return Sweep(sizes, [size for size in sizes if not found[size]], pending)


def theorem_at(claim: Claim, options: Mapping[str, SizeOption], name: str = DEFAULT_NAME) -> Theorem:
    """The claim at the sizes that are given. A range or a list becomes an assumption."""
    fixed = {}
    for axis, values in zip(claim.model.axes, read_sizes(claim, options), strict=True):
        if values and len(values) == 1:
            fixed[axis.symbol] = values[0]
        elif values and len(values) == values[-1] - values[0] + 1:
            claim = claim.giving(claim.model.formula(f"{values[0]} <= {axis.symbol} <= {values[-1]}"))
        elif values:
            claim = claim.giving(claim.model.formula(" or ".join(f"{axis.symbol} = {x}" for x in values)))
    return Theorem(name, claim, fixed)
