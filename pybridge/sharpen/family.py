"""From one witness very near a bound that is not attained, to a family of witnesses that tends to it."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from fractions import Fraction
from typing import Any

from pybridge.sharpen.germ import ETA

#: How near to the bound the witness should be: far nearer than any two fractions that count as simple.
NEARNESS = Fraction(1, 10**80)
_SIMPLE = 10**24
_SCALES = 4


def _with_numbers(part: Any, change: Callable[[Fraction], Any]) -> Any:
    """Each fraction of the witness is changed. Whole numbers, among them its sizes and sets, stay."""
    if isinstance(part, Fraction):
        return change(part) if part.denominator > 1 else part
    if isinstance(part, tuple):
        return tuple(_with_numbers(item, change) for item in part)
    if isinstance(part, Mapping):
        return {key: _with_numbers(item, change) for key, item in part.items()}
    if is_dataclass(part) and not isinstance(part, type):
        return replace(part, **{x.name: _with_numbers(getattr(part, x.name), change) for x in fields(part)})
    return part


def guess_family(witness: Any) -> Any:
    """Split the witness into simple vectors of ever smaller scale, and make those scales 1, η², η⁴, ...

    It is only a guess: the caller evaluates it.
    """
    rest: dict[Fraction, Fraction] = {}
    _with_numbers(witness, lambda x: rest.setdefault(x, x))
    family: dict[Fraction, Any] = dict.fromkeys(rest, 0)
    scale = Fraction(1)
    for level in range(_SCALES):
        for x, left in rest.items():
            simple = (left / scale).limit_denominator(_SIMPLE)
            family[x] += simple * ETA ** (2 * level)
            rest[x] = left - simple * scale
        if not (scale := max(map(abs, rest.values()), default=Fraction(0))):
            break
    return _with_numbers(witness, family.__getitem__)
