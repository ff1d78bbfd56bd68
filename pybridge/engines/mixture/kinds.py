"""The few kinds of prompt that matter, at given values of maxV and minE.

The quantities are linear in the masses, once it is known which responses the classifier accepts. Any prompt
can be brought to one of these kinds with no change in any quantity or hypothesis:

- It gets exactly maxV valid responses, by adding some that have no mass.
- Its accepted valid responses pool their mass in one of them, which stays accepted. So do the accepted
  responses that are neither valid nor errors.
- Fewer than minE responses are accepted, since each has more than 1/minE. The rejected errors then have room
  for whatever mass is left, so their number matters only to the share of errors that are accepted.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product


@dataclass(frozen=True)
class Kind:
    """Prompts with from `fewest` to `most` accepted errors.

    `errors` is |E_c|, or `None` for any number from minE up. A kind that fixes it also has `fewest == most`,
    and is called exact.
    """

    accepts_valid: bool
    accepts_other: bool
    fewest: int
    most: int
    errors: int | None


def all_kinds(valid: int, errors: int, plausible: bool) -> Iterator[Kind]:
    for accepts_other, accepts_valid in product([False, True][: 2 - plausible], [False, True][: 1 + valid]):
        most = errors - 1 - accepts_valid - accepts_other
        if most < 0:
            continue
        yield Kind(accepts_valid, accepts_other, 0, 0, errors)
        # Past this number, too little mass is left to fill the rejected valid responses. A mean of numbers on
        # both sides of it would allow what no mixture of prompts achieves.
        full = max(0, most - (valid - accepts_valid))
        for low, high in ((1, full), (full + 1, most)):
            if low <= high:
                yield Kind(accepts_valid, accepts_other, low, high, None)
