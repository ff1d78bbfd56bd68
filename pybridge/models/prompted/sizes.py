"""The sizes (maxV, minE) that a search goes through."""

from collections.abc import Sequence
from itertools import product

from pybridge.models.sizes import Given, Size, limited
from pybridge.models.witness import Stated

_SMALL_VALID, _SMALL_ERRORS = range(5), range(1, 13)
_LARGE_VALID, _LARGE_ERRORS = (100,), (100, 1000, 10**6)


def sweep(claim: Stated, given: Sequence[Given], numbers: Sequence[int]) -> dict[Size, bool]:
    valids, counts = given
    plain = limited(product(valids or _SMALL_VALID, counts or _SMALL_ERRORS))
    probes = [
        *limited(
            product(valids or [*_SMALL_VALID, *_LARGE_VALID], counts or [*_SMALL_ERRORS, *_LARGE_ERRORS])
        ),
        *product(valids or numbers, counts or (1, 2, _LARGE_ERRORS[-1])),
        *(() if valids or counts else ((m, m + step) for m in numbers for step in (0, 1))),
        *product(valids or (0, 1, 2), counts or numbers),
    ]
    found = dict.fromkeys(probes, True) | dict.fromkeys(plain, False)
    return {
        (v, m): is_probe for (v, m), is_probe in found.items() if v >= claim.assumes("valid-data") and m >= 1
    }


def rank(size: Size) -> tuple[float, ...]:
    """A prompt with no valid response is the less telling example, so it comes after one with one."""
    return size[1] + (size[0] or 1.5), *size


def regimes(claim: Stated) -> Sequence[str]:
    return f"maxV >= {int(claim.assumes('valid-data'))} and minE >= 1", "1 <= maxV < minE"


def covers(claim: Stated) -> str:
    return f"every model, with {'one prompt' if claim.assumes('one-prompt') else 'any number of prompts'}"
