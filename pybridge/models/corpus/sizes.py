"""The sizes (|Ω|, |O|, K) that a search goes through."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pybridge.models.sizes import MAX_SIZE, Given, Size, describe, limited
from pybridge.models.witness import Stated

_SMALL_OMEGA = 6
_FULL_OMEGA = 8
_LARGE_OMEGAS = (12, 24, 100, 10**6)
_LARGE_SPARSITIES = (1, 2, 3, 4, 5, 11, 20, 1000)


def sweep(claim: Stated, given: Sequence[Given], numbers: Sequence[int]) -> dict[Size, bool]:
    omegas, seens, sparsities = given
    sparse = claim.assumes("sparse")
    found = dict(limited(_corpus_sizes(omegas, seens, sparsities, sparse)))
    return {size: True for m in numbers for size in _sizes_with(m, omegas, seens, sparsities, sparse)} | found


def describe_sizes(claim: Stated, searched: Sequence[Size]) -> list[str]:
    """The values of |Ω| at which nothing is left out share one line."""
    counts, sparse = Counter(size[0] for size in searched), claim.assumes("sparse")
    whole = [n for n, count in counts.items() if 2 * count == (n - 1) * (n + 2 if sparse else 2 * n + 2)]
    lines = [f"{line}; every |O| and K" for line in describe([(omega,) for omega in whole], ["|Omega|"])]
    return lines + describe([size for size in searched if size[0] not in whole], ["|Omega|", "|O|", "K"])


def _sizes_with(m: int, omegas: Given, seens: Given, sparsities: Given, sparse: bool) -> Iterator[Size]:
    """Sizes at which |Ω|, |O|, K, |U| or K - |O| is m, with the others small, and large."""

    def among(given: Given, *choices: int) -> set[int]:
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
    omegas: Given, seens: Given, sparsities: Given, sparse: bool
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


def rank(size: Size) -> tuple[float, ...]:
    omega, seen, sparsity = size
    return omega, sparsity, seen


def regimes(claim: Stated) -> Sequence[str]:
    exists = f"1 <= K < |Omega| and |O| <= {'K' if claim.assumes('sparse') else '|Omega|'}"
    return exists, "1 <= |O| < K", "1 <= |O| < K - 1 and |U| >= 100*K"


def covers(claim: Stated) -> str:
    finite = claim.is_at_every_corpus or any(map(claim.assumes, ("symmetric", "finite-support")))
    return "every prior" + " of finite support" * finite
