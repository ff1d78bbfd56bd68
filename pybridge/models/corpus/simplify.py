"""Trade a solver's numbers for simple ones, wherever the witness still refutes the claim."""

from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from itertools import product

from pybridge.models.corpus.orbits import join_blocks, shape_of, tidy
from pybridge.models.corpus.witness import Witness
from pybridge.models.rounding import SIMPLE_DENOMINATOR, UNITS, denominator, round_shares, rounder_parameters

_FEW_CLASSES = 8


def simplify(witness: Witness, refutes: Callable[[Witness], bool]) -> Witness:
    def first(candidates: Iterator[Witness]) -> Witness:
        previous = witness
        for candidate in candidates:
            if candidate not in (witness, previous) and refutes(tidied := tidy(candidate)):
                return tidied
            previous = candidate
        return witness

    steps = _one_shape, _without_cells, _rounder_model, _fewer_classes, _rounder_posterior
    for step in (*steps, _rounder_parameters):
        witness = first(step(witness))
    if not witness.symmetric:
        count = len(witness.classes)
        witness = first(_rounder_worlds(witness, range(count)))
        for index in range(count if 1 < count <= _FEW_CLASSES else 0):
            witness = first(_rounder_worlds(witness, [index]))
    return witness


def _without_cells(witness: Witness) -> Iterator[Witness]:
    classes = (replace(c, parts=tuple(replace(x, cell=None) for x in c.parts)) for c in witness.classes)
    if any(part.cell is not None for c in witness.classes for part in c.parts):
        yield replace(witness, classes=tuple(classes))


def _one_shape(witness: Witness) -> Iterator[Witness]:
    shapes = list(map(shape_of, witness.classes)) if witness.symmetric else []
    for shape in dict.fromkeys(shapes):
        kept = [c for c, other in zip(witness.classes, shapes, strict=True) if other == shape]
        total = sum(c.posterior for c in kept)
        yield replace(witness, classes=tuple(replace(c, posterior=c.posterior / total) for c in kept))


def _rounder_model(witness: Witness) -> Iterator[Witness]:
    shares = [block.size * block.g for block in witness.blocks]
    if denominator(shares) <= SIMPLE_DENOMINATOR:
        return
    # Many claims see only the proportions of g on U.
    unseen = [share * (not block.seen) for block, share in zip(witness.blocks, shares, strict=True)]
    starts = [[share / sum(unseen) for share in unseen], shares] if 0 < sum(unseen) < 1 else [shares]
    for units, start in product(UNITS, starts):
        if denominator(rounded := round_shares(start, units, 0)) < denominator(shares):
            pairs = zip(witness.blocks, rounded, strict=True)
            yield replace(witness, blocks=tuple(replace(b, g=share / b.size) for b, share in pairs))


def _fewer_classes(witness: Witness) -> Iterator[Witness]:
    if len(witness.classes) > _FEW_CLASSES:
        yield join_blocks(witness)


def _rounder_posterior(witness: Witness) -> Iterator[Witness]:
    shares = [world_class.posterior for world_class in witness.classes]
    for units in () if witness.symmetric else UNITS:
        if (rounded := round_shares(shares, units, 0)) is not shares:
            pairs = zip(witness.classes, rounded, strict=True)
            yield replace(witness, classes=tuple(replace(c, posterior=share) for c, share in pairs))


def _rounder_parameters(witness: Witness) -> Iterator[Witness]:
    return (replace(witness, params=params) for params in rounder_parameters(witness.params))


def _rounder_worlds(witness: Witness, chosen: Container[int]) -> Iterator[Witness]:
    shares = {i: [x.count * x.p for x in c.parts] for i, c in enumerate(witness.classes) if i in chosen}
    shares = {i: row for i, row in shares.items() if denominator(row) > SIMPLE_DENOMINATOR}
    for units in UNITS if shares else ():
        classes = list(witness.classes)
        for i, row in shares.items():
            if (rounded := round_shares(row, units, 1)) is not row:
                pairs = zip(classes[i].parts, rounded, strict=True)
                classes[i] = replace(classes[i], parts=tuple(replace(x, p=p / x.count) for x, p in pairs))
        yield replace(witness, classes=tuple(classes))
