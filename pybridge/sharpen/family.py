"""From one witness very near a bound that is not attained, to a family of witnesses that tends to it."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from pybridge.models.corpus.witness import Witness
from pybridge.sharpen.germ import ETA

#: How near to the bound the witness should be: far nearer than any two fractions that count as simple.
NEARNESS = Fraction(1, 10**80)
_SIMPLE = 10**24
_SCALES = 4


def _numbers(witness: Witness) -> list[Fraction]:
    parameters = witness.params.values()
    masses = [x for c in witness.classes for x in (c.posterior, *(part.p for part in c.parts))]
    return [*(block.g for block in witness.blocks), *masses, *parameters]


def _with_numbers(witness: Witness, numbers: Iterator[Any]) -> Witness:
    return replace(
        witness,
        blocks=tuple(replace(block, g=next(numbers)) for block in witness.blocks),
        classes=tuple(
            replace(c, posterior=next(numbers), parts=tuple(replace(x, p=next(numbers)) for x in c.parts))
            for c in witness.classes
        ),
        params={name: next(numbers) for name in witness.params},
    )


def guess_family(witness: Witness) -> Witness:
    """Split the witness into simple vectors of ever smaller scale, and make those scales 1, η², η⁴, ...

    It is only a guess: the caller evaluates it.
    """
    rest = _numbers(witness)
    family: list[Any] = [0] * len(rest)
    scale = Fraction(1)
    for level in range(_SCALES):
        simple = [(x / scale).limit_denominator(_SIMPLE) for x in rest]
        family = [x + a * ETA ** (2 * level) for x, a in zip(family, simple, strict=True)]
        rest = [x - a * scale for x, a in zip(rest, simple, strict=True)]
        if not (scale := max(map(abs, rest))):
            break
    return _with_numbers(witness, iter(family))
