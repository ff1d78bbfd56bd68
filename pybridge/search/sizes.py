"""The sizes to search: reading them, the default sweep, and saying which were covered."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, islice
from typing import TypeVar

from pybridge.claims.syntax import Formula, Quantity
from pybridge.errors import BadInput
from pybridge.search.pointed import MAX_SIZE, Space, numbers_of, sizes_for_cases
from pybridge.search.pointed import Size as Size
from pybridge.solver import worker
from pybridge.solver.terms import Value, minus

T = TypeVar("T")

MAX_SWEEP = 10_000

#: A number, a range, or text such as `2..8` or `10^6`. `None` leaves the choice to the default sweep.
SizeOption = int | range | str | None

_SMALL_OMEGA = 6
_FULL_OMEGA = 8
_LARGE_OMEGAS = (12, 24, 100, 10**6)
_LARGE_SPARSITIES = (1, 2, 3, 4, 5, 11, 20, 1000)
_CASES_SECONDS = 3.0
_NUMBER = r"(\d{1,3}(?:[, ]\d{3})+|\d+(?:_\d+)*)(?:(e|\^|\*\*)(\d{1,2}))?"


@dataclass(frozen=True)
class Sweep:
    """Sizes, smallest first. The `probes` are the large default ones, which `sharpen` leaves out."""

    sizes: Sequence[Size]
    probes: frozenset[Size] = frozenset()
    #: The sizes that the claim's conditions call for are added by `complete`, which needs the solver.
    pending: tuple[Formula, Space, Callable[[Size], tuple[float, ...]]] | None = None

    def complete(self, seconds: float) -> tuple["Sweep", float]:
        """With a size for each way in which those conditions can turn out; and the time that this took."""
        if self.pending is None:
            return self, 0.0
        (claim, space, rank), found = self.pending, set()
        plain = [size for size in self.sizes if size not in self.probes]
        with worker.borrow() as process, suppress(worker.StoppedError):
            share = min(seconds / 2, _CASES_SECONDS)
            for size in process.run(sizes_for_cases, claim, space, plain, seconds=share):
                if all(given is None or x in given for x, given in zip(size, space.ranges, strict=True)):
                    found.add(size)
        return Sweep(sorted({*self.sizes, *found}, key=rank), self.probes - found), process.seconds


def with_pointed(
    sweep: Sweep, claim: Formula, space: Space, rank: Callable[[Size], tuple[float, ...]]
) -> Sweep:
    is_open = None in space.ranges and space.conditions(claim)
    return Sweep(sweep.sizes, sweep.probes, (claim, space, rank)) if is_open else sweep


def _number(flag: str, text: str) -> int:
    match = re.fullmatch(_NUMBER, text.strip().lower()) if len(text) < 40 else None
    if not match:
        raise BadInput(
            f"{flag} takes a whole number up to {MAX_SIZE:,}, or a range such as 2..8, not {text[:40]!r}"
        )
    base, exponent = int(re.sub(r"\D", "", match[1])), int(match[3] or 1)
    return int(base * 10**exponent if match[2] == "e" else base**exponent)


def parse_range(flag: str, option: SizeOption) -> range | None:
    if isinstance(option, str):
        ends = [_number(flag, end) for end in re.split(r"(?<=\S)\s*(?:\.\.\.?|…|[-–:])", option, maxsplit=1)]
        option = range(ends[0], ends[-1] + 1)
    elif isinstance(option, int):
        option = range(option, option + 1)
    if option is None:
        return None
    if not isinstance(option, range):
        raise BadInput(f"{flag} takes a whole number or a range, not {option!r}")
    if not option or option.step < 0:
        raise BadInput(f"the range of {flag} is empty: put the smaller end first")
    if option[0] < 0 or option[-1] > MAX_SIZE:
        raise BadInput(f"{flag} must be from 0 to the limit, {MAX_SIZE:,}")
    if len(option) > MAX_SWEEP:
        raise BadInput(f"{flag} has {len(option):,} values; the limit is {MAX_SWEEP:,} sizes in one search")
    return option


def limited(sizes: Iterable[T]) -> list[T]:
    """These sizes, unless there are too many for one search."""
    found = list(islice(sizes, MAX_SWEEP + 1))
    if len(found) > MAX_SWEEP:
        raise BadInput(f"these ranges give too many sizes; the limit is {MAX_SWEEP:,} in one search")
    return found


def corpus_sweep(
    omega: SizeOption, seen: SizeOption, sparsity: SizeOption, sparse: bool, claim: Formula | None = None
) -> Sweep:
    """The first paper's sizes (|Ω|, |O|, K). Those that the user names are never probes."""
    ranges = parse_range("--omega", omega), parse_range("--seen", seen), parse_range("--sparsity", sparsity)
    found = dict(limited(_corpus_sizes(*ranges, sparse)))
    if claim is None or None not in ranges:
        return Sweep(list(found), frozenset(size for size, is_probe in found.items() if is_probe))
    from pybridge.claims.parser import parse

    found = {size: True for m in numbers_of(claim) for size in _sizes_with(m, *ranges, sparse)} | found
    sweep = Sweep(sorted(found, key=_rank), frozenset(size for size, is_probe in found.items() if is_probe))
    rule = parse(f"1 <= K < |Omega| and |O| <= {'K' if sparse else '|Omega|'}")
    regimes = [parse("1 <= |O| < K"), parse("1 <= |O| < K - 1 and |U| >= 100*K")]
    return with_pointed(sweep, claim, Space(_values, ranges, rule, regimes), _rank)


def _rank(size: Size) -> tuple[float, ...]:
    omega, seen, sparsity = size
    return omega, sparsity, seen


def _values(omega: Value, seen: Value, sparsity: Value) -> dict[Quantity, Value]:
    """A condition on n is met by any smaller |O| too, but may be about the shortest corpus."""
    return {
        Quantity.OMEGA: omega,
        Quantity.SEEN: seen,
        Quantity.SPARSITY: sparsity,
        Quantity.UNSEEN: minus(omega, seen),
        Quantity.CORPUS_SIZE: seen,
    }


def _sizes_with(
    m: int, omegas: range | None, seens: range | None, sparsities: range | None, sparse: bool
) -> Iterator[Size]:
    """Sizes at which |Ω|, |O|, K, |U| or K - |O| is m, with the others small, and large."""

    def among(given: range | None, *choices: int) -> set[int]:
        return {given[0], given[-1], *filter(given.__contains__, choices)} if given else set(choices)

    for seen in among(seens, 0, 1, m, *(k - m for k in among(sparsities)), *(n - m for n in among(omegas))):
        for sparsity in among(sparsities, max(seen, 1), seen + 2, m, seen + m):
            large = min(max(_LARGE_OMEGAS[-1], 1000 * sparsity), MAX_SIZE)
            for omega in among(omegas, max(sparsity, seen) + 1, m, seen + m, large):
                exists = 1 <= sparsity < omega <= MAX_SIZE and 0 <= seen <= (sparsity if sparse else omega)
                if exists and m in (omega, seen, sparsity, omega - seen, sparsity - seen):
                    yield omega, seen, sparsity


def _between(values: Sequence[int], low: int, high: int) -> Sequence[int]:
    return values[bisect_left(values, low) : bisect_right(values, high)]


def _corpus_sizes(
    omegas: range | None, seens: range | None, sparsities: range | None, sparse: bool
) -> Iterator[tuple[Size, bool]]:
    least_sparsity = max(1, seens[0]) if seens and sparse else 1
    # The default sweep must reach every value that the user names for the other two sizes.
    least_omega = max(2, sparsities[-1] + 1 if sparsities else 0, seens[-1] + sparse if seens else 0)
    small_omega = max(_SMALL_OMEGA, least_omega + 1)
    if omegas is None:
        first = max(2, sparsities[0] + 1 if sparsities else 0, seens[0] if seens else 0)
        larger = (2 * least_omega, 6 * least_omega, *_LARGE_OMEGAS)
        chosen: Iterable[int] = sorted({*range(first, max(_FULL_OMEGA, small_omega) + 1), *larger})
    else:
        chosen = omegas
    sampled = sorted({*(seens or ()), *(least_sparsity - 1 + step for step in _LARGE_SPARSITIES)})
    for omega in chosen:
        listed = omega <= (_FULL_OMEGA if omegas is None else _LARGE_OMEGAS[0])
        defaults = range(omega) if listed else sampled
        for sparsity in _between(sparsities or defaults, least_sparsity, omega - 1):
            most = sparsity if sparse else omega
            few = range(most + 1) if listed else sorted({0, 1, sparsity - 1, sparsity, min(omega - 1, 1000)})
            for seen in _between(seens or few, 0, most):
                large_sparsity = sparsity >= (max(1, seen) if seens and sparse else 1) + _SMALL_OMEGA - 1
                is_probe = (omegas is None and omega > small_omega) or (sparsities is None and large_sparsity)
                yield (omega, seen, sparsity), is_probe


def _runs(values: Iterable[int]) -> str:
    runs = [
        [value for _, value in run] for _, run in groupby(enumerate(values), lambda pair: pair[1] - pair[0])
    ]
    return ",".join(str(run[0]) if len(run) == 1 else f"{run[0]}..{run[-1]}" for run in runs)


def describe(sizes: Iterable[Size], symbols: Sequence[str]) -> list[str]:
    """Lines that name exactly these sizes, each a product of sets, such as `|Ω| = 4..6; |O| = 0,3; K = 2`."""
    boxes: list[tuple[Size, ...]] = [tuple((value,) for value in size) for size in sorted(sizes)]
    for axis in (*range(1, len(symbols)), 0):
        merged: dict[tuple[tuple[int, ...], ...], list[int]] = {}
        for box in boxes:
            merged.setdefault(box[:axis] + box[axis + 1 :], []).extend(box[axis])
        boxes = [(*rest[:axis], tuple(sorted(values)), *rest[axis:]) for rest, values in merged.items()]
    return [
        "; ".join(f"{s} = {_runs(values)}" for s, values in zip(symbols, box, strict=True)) for box in boxes
    ]
