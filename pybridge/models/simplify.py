"""Trading a solver's numbers for simple ones, wherever the witness still refutes the claim.

Each step proposes candidates, the simplest first, and the first that still refutes is kept. So no step has to
be right, and none knows the model.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product
from math import lcm
from typing import TypeVar

from pybridge.grouping import grouped
from pybridge.language.structure import Block, Part, Structure, Values
from pybridge.models.witness import counted, is_distribution, tally, with_blocks

Piece = TypeVar("Piece", Block, Part)

#: The largest mass is rounded to this many units, and the others in proportion.
_UNITS = (1, 2, 3, 5, 10, 100, 1000, 10**6)
_SIMPLE_DENOMINATOR, _FEW_CLASSES = 8, 8


def simplify(witness: Structure, accept: Callable[[Structure], Structure | None]) -> Structure:
    """`accept` gives a candidate in its model's usual form, if it refutes the claim."""
    each_class = range(len(witness.classes) if 1 < len(witness.classes) <= _FEW_CLASSES else 0)
    steps: list[Callable[[Structure], Iterator[Structure]]]
    steps = [_one_shape, _without_cells, _rounder_blocks, _fewer_blocks, _rounder_weights, _rounder_numbers]
    steps += [partial(_rounder_worlds, only=index) for index in (None, *each_class)]
    for step in steps:
        tried = [witness]
        for candidate in (each for each in step(witness) if each not in tried):
            if accepted := accept(candidate):
                witness = accepted
                break
            tried.append(candidate)
    return witness


def _denominator(shares: Sequence[Fraction]) -> int:
    return lcm(*(share.denominator for share in shares))


def round_shares(shares: Sequence[Fraction], units: int, least: int = 0) -> Sequence[Fraction]:
    """A distribution near `shares`, if it is simpler. Equal shares stay equal, and zeros stay zero.

    >>> [str(x) for x in round_shares([Fraction(49, 100), Fraction(51, 100)], 2)]
    ['1/2', '1/2']
    """
    if _denominator(shares) <= _SIMPLE_DENOMINATOR:
        return shares
    weights = [max(least, round(share * units / max(shares))) if share else 0 for share in shares]
    rounded = [Fraction(weight, sum(weights)) for weight in weights]
    return rounded if _denominator(rounded) < _denominator(shares) else shares


def _rounded(values: Values, units: int) -> Values:
    return {
        k: x.limit_denominator(units) if x.denominator > _SIMPLE_DENOMINATOR else x for k, x in values.items()
    }


def _rounder(pieces: Sequence[Piece], units: int, least: int = 0, outside: str = "") -> tuple[Piece, ...]:
    """With each function rounded. A distribution stays one, and may be moved `outside` a set."""
    table = counted(pieces)
    rows = [dict(_rounded(values, units)) for _, values in table]
    for name in (each for each in rows[0] if is_distribution(table, each)):
        shares = [count * values[name] for count, values in table]
        kept = [share * (not values.get(outside)) for share, (_, values) in zip(shares, table, strict=True)]
        if sum(kept) and _denominator(shares) > _SIMPLE_DENOMINATOR:
            rounded = round_shares([share / sum(kept) for share in kept], units, least)
            shares = list(min(shares, rounded, key=_denominator))
        for row, share, (count, _) in zip(rows, shares, table, strict=True):
            row[name] = share / count
    return tuple(replace(piece, values=row) for piece, row in zip(pieces, rows, strict=True))


def _one_shape(witness: Structure) -> Iterator[Structure]:
    """A symmetric prior is a mixture of simpler ones."""
    shapes = grouped((tally(c.parts), c) for c in witness.classes if witness.symmetric)
    for kept in shapes.values():
        total = sum(c.weight for c in kept)
        yield replace(witness, classes=tuple(replace(c, weight=c.weight / total) for c in kept))


def _without_cells(witness: Structure) -> Iterator[Structure]:
    classes = (replace(c, parts=tuple(replace(x, cell=None) for x in c.parts)) for c in witness.classes)
    yield replace(witness, classes=tuple(classes))


def _rounder_blocks(witness: Structure) -> Iterator[Structure]:
    """Many claims see only the model's proportions outside a set, such as that of the seen statements."""
    sets = [x for x in witness.blocks[0].values if all(block.values[x] in (0, 1) for block in witness.blocks)]
    for units, outside in product(_UNITS, [*sets[:1], ""]):
        yield replace(witness, blocks=_rounder(witness.blocks, units, outside=outside))


def _fewer_blocks(witness: Structure) -> Iterator[Structure]:
    """To join the blocks that are alike averages the worlds over their permutations."""
    alike = [block.values for block in witness.blocks]
    kinds = [x for index, x in enumerate(alike) if x not in alike[:index]]
    blocks = (Block(sum(x.size for x in witness.blocks if x.values == kind), kind) for kind in kinds)
    if len(witness.classes) > _FEW_CLASSES:
        yield with_blocks(witness, blocks, list(map(kinds.index, alike)))


def _rounder_weights(witness: Structure) -> Iterator[Structure]:
    for units in () if witness.symmetric else _UNITS:
        pairs = zip(witness.classes, round_shares([c.weight for c in witness.classes], units), strict=True)
        yield replace(witness, classes=tuple(replace(c, weight=weight) for c, weight in pairs))


def _rounder_numbers(witness: Structure) -> Iterator[Structure]:
    for units in _UNITS:
        classes = (replace(c, numbers=_rounded(c.numbers, units)) for c in witness.classes)
        yield replace(witness, numbers=_rounded(witness.numbers, units), classes=tuple(classes))


def _rounder_worlds(witness: Structure, only: int | None = None) -> Iterator[Structure]:
    """In all classes, or in `only` one."""
    for units in _UNITS:
        classes = (
            replace(c, parts=_rounder(c.parts, units, least=1)) if only in (None, index) else c
            for index, c in enumerate(witness.classes)
        )
        yield replace(witness, classes=tuple(classes))
