"""The sizes (maxV, minE) to search."""

from itertools import product

from pybridge.claims.parser import parse
from pybridge.claims.syntax import Formula, Quantity
from pybridge.search.pointed import Size, Space, numbers_of
from pybridge.search.sizes import SizeOption, Sweep, limited, parse_range, with_pointed
from pybridge.solver.terms import Value

_SMALL_VALID, _SMALL_ERRORS = range(5), range(1, 13)
_LARGE_VALID, _LARGE_ERRORS = (100,), (100, 1000, 10**6)


def _values(valid: Value, errors: Value) -> dict[Quantity, Value]:
    return {Quantity.MOST_VALID: valid, Quantity.FEWEST_ERRORS: errors}


def _rank(size: Size) -> tuple[float, ...]:
    """A prompt with no valid response is the less telling example, so it comes after one with one."""
    return size[1] + (size[0] or 1.5), *size


def prompted_sweep(claim: Formula, valid: SizeOption, errors: SizeOption, valid_data: bool) -> Sweep:
    """Smallest first."""
    ranges = given_valid, given_errors = parse_range("--valid", valid), parse_range("--errors", errors)
    valids = given_valid or [*_SMALL_VALID, *_LARGE_VALID]
    counts = given_errors or [*_SMALL_ERRORS, *_LARGE_ERRORS]
    numbers = numbers_of(claim)
    pairs = limited(product(valids, counts))
    pointed = [
        *product(given_valid or numbers, given_errors or (1, 2, _LARGE_ERRORS[-1])),
        *(() if given_valid or given_errors else ((m, m + step) for m in numbers for step in (0, 1))),
        *product(given_valid or (0, 1, 2), given_errors or numbers),
    ]
    sizes = {(v, m) for v, m in (*pairs, *pointed) if v >= valid_data and m >= 1}
    rule = parse(f"maxV >= {int(valid_data)} and minE >= 1")
    space = Space(_values, ranges, rule, [parse("1 <= maxV < minE")])
    return with_pointed(Sweep(sorted(sizes, key=_rank)), claim, space, _rank)
