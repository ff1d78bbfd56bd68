"""The sizes (|Ω|, K, n) that a search goes through."""

from collections.abc import Sequence
from itertools import product

from pybridge.models.sizes import Given, Size, limited
from pybridge.models.witness import Stated

#: For each |Ω|, the largest K and the largest n.
_LARGEST = {2: (1, 4), 3: (2, 6), 4: (3, 4), 5: (4, 3), 6: (3, 3), 8: (3, 2), 12: (2, 1)}


def sweep(claim: Stated, given: Sequence[Given], numbers: Sequence[int]) -> dict[Size, bool]:
    omegas, sparsities, draws = given
    least = sparsities[-1] + 1 if sparsities else 0
    found: list[Size] = []
    for omega in omegas or sorted({*_LARGEST, least, least + 1, *numbers[:3]} - {0, 1}):
        sparsity, n = _LARGEST.get(omega, (2, 1))
        lengths = draws or [*range(n + 1), *(numbers[:3] if omega <= 4 else ())]
        found = limited([*found, *limited(product([omega], sparsities or range(1, sparsity + 1), lengths))])
    return {size: False for size in found if 1 <= size[1] < size[0]}


def rank(size: Size) -> tuple[float, ...]:
    """The empty corpus is the less telling example, so it comes after that of one draw."""
    omega, sparsity, n = size
    return omega + (n or 1.5), sparsity, omega


def regimes(claim: Stated) -> Sequence[str]:
    return "1 <= K < |Omega|", "K >= 2 and n >= 1"


def covers(claim: Stated) -> str:
    return "every prior"
