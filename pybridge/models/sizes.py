"""Sizes: reading those that the user gives, and saying which were covered."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from operator import index
from typing import SupportsIndex, TypeVar

from pybridge.errors import BadInput
from pybridge.grouping import grouped

T = TypeVar("T")

MAX_SIZE = 10**9
MAX_SWEEP = 10_000

#: One value for each of a model's axes.
Size = tuple[int, ...]
#: A number, a range, a list, or text such as `2..8`, `10^6` or `10,100,1000`. `None` leaves it to the sweep.
SizeOption = int | str | Iterable[int | str] | None
#: The values that the user gives for one axis, in increasing order.
Given = Sequence[int] | None

_NUMBER = r"([1-9]\d{0,2}(?:[, ]\d{3})+|\d+(?:_\d+)*)(?:(e|\^|\*\*)(\d{1,2}))?"
_RANGE = r"(?<=\S)\s*(?:\.\.\.?|…|[-–:])"
#: No item of a list starts with 0, so commas in such a run separate thousands.
_THOUSANDS = r"(?<![\d,])\d{1,3}(?:,\d{3})*,0\d\d(?:,\d{3})*(?![\d,])"


def _number(flag: str, text: str) -> int:
    match = re.fullmatch(_NUMBER, text.strip().lower()) if len(text) < 40 else None
    if not match:
        raise BadInput(
            f"{flag} takes a whole number up to {MAX_SIZE:,}, a range such as 2..8, or a list such as "
            f"10,100,1000; not {text[:40]!r}"
        )
    base, exponent = int(re.sub(r"\D", "", match[1])), int(match[3] or 1)
    return int(base * 10**exponent if match[2] == "e" else base**exponent)


def _ranges(flag: str, option: object) -> list[range]:
    if isinstance(option, SupportsIndex) and not isinstance(option, bool | Iterable):
        return [range(index(option), index(option) + 1)]
    if isinstance(option, range):
        return [option]
    if isinstance(option, str):
        text = re.sub(_THOUSANDS, lambda match: match[0].replace(",", ""), option.strip().strip("[]"))
        if unclear := re.search(r"(?<![\d,^e])\d{1,3}(,\d{3})+(?![\d,])", text):
            raise BadInput(
                f"{flag} {unclear[0]} could be one number or a list: "
                f"write {unclear[0].replace(',', '')}, or '{unclear[0].replace(',', ', ')}'"
            )
        items = (
            [_number(flag, x) for x in re.split(_RANGE, item, maxsplit=1)] for item in re.split("[,;]", text)
        )
        return [range(ends[0], ends[-1] + 1) for ends in items]
    if not isinstance(option, Iterable):
        raise BadInput(f"{flag} takes a whole number, a range or a list, not {option!r}")
    return [each for item in islice(option, MAX_SWEEP + 1) for each in _ranges(flag, item)]


def parse_sizes(flag: str, option: SizeOption) -> Given:
    if option is None:
        return None
    ranges = _ranges(flag, option)
    if not ranges or any(not each or each.step < 0 for each in ranges):
        raise BadInput(f"the range of {flag} is empty: put the smaller end first")
    if any(each[0] < 0 or each[-1] > MAX_SIZE for each in ranges):
        raise BadInput(f"{flag} must be from 0 to the limit, {MAX_SIZE:,}")
    if (count := sum(map(len, ranges))) > MAX_SWEEP:
        raise BadInput(f"{flag} has {count:,} values; the limit is {MAX_SWEEP:,} sizes in one search")
    return sorted({value for each in ranges for value in each})


def limited(sizes: Iterable[T]) -> list[T]:
    """These sizes, unless there are too many for one search."""
    found = list(islice(sizes, MAX_SWEEP + 1))
    if len(found) > MAX_SWEEP:
        raise BadInput(f"these ranges give too many sizes; the limit is {MAX_SWEEP:,} in one search")
    return found


def _runs(values: Iterable[int]) -> str:
    """Increasing values, with each run of consecutive ones as a range."""
    runs = grouped((value - place, value) for place, value in enumerate(values)).values()
    return ",".join(str(run[0]) if len(run) == 1 else f"{run[0]}..{run[-1]}" for run in runs)


def describe(sizes: Iterable[Size], symbols: Sequence[str]) -> list[str]:
    """Lines that name exactly these sizes, each a product of sets, such as `|Ω| = 4..6; |O| = 0,3; K = 2`."""
    boxes: list[tuple[Size, ...]] = [tuple((value,) for value in size) for size in sorted(sizes)]
    for axis in (*range(1, len(symbols)), 0):
        merged = grouped((box[:axis] + box[axis + 1 :], value) for box in boxes for value in box[axis])
        boxes = [(*rest[:axis], tuple(sorted(values)), *rest[axis:]) for rest, values in merged.items()]
    return [
        "; ".join(f"{s} = {_runs(values)}" for s, values in zip(symbols, box, strict=True)) for box in boxes
    ]
