"""Counting the worlds of a class without listing them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from math import comb, perm, prod

from pybridge.models.corpus.witness import Part, Witness, WorldClass

#: Masses in increasing order, each with the number of statements that have it.
Shape = tuple[tuple[Fraction, int], ...]
#: The shape on each block. It names a class's set of worlds.
Orbit = tuple[Shape, ...]


def shape_of(world_class: WorldClass) -> Shape:
    masses: Counter[Fraction] = Counter()
    for part in world_class.parts:
        masses[part.p] += part.count
    return tuple(sorted(masses.items()))


def orbit(witness: Witness, world_class: WorldClass) -> Orbit:
    tallies: list[Counter[Fraction]] = [Counter() for _ in witness.blocks]
    for part in world_class.parts:
        tallies[part.block][part.p] += part.count
    return tuple(tuple(sorted((+tally).items())) for tally in tallies)


def multinomial(counts: Iterable[int]) -> int:
    total, result = 0, 1
    for count in counts:
        total += count
        result *= comb(total, count)
    return result


def count_worlds(witness: Witness, world_class: WorldClass) -> int:
    return prod(multinomial(count for _, count in tally) for tally in orbit(witness, world_class))


def tidy(witness: Witness) -> Witness:
    """Drop empty parts and classes of posterior 0, and join classes that have the same worlds.

    A world has one partition, so a joined class keeps that of its first member.
    """
    joined: dict[Orbit, WorldClass] = {}
    for world_class in witness.classes:
        if world_class.posterior:
            key = orbit(witness, world_class)
            first = joined.get(key) or WorldClass(Fraction(0), tuple(p for p in world_class.parts if p.count))
            joined[key] = replace(first, posterior=first.posterior + world_class.posterior)
    return replace(witness, classes=tuple(joined.values()))


def join_blocks(witness: Witness) -> Witness:
    """Join the blocks that are alike. That averages the posterior over their permutations."""
    alike = [replace(block, size=0) for block in witness.blocks]
    kinds = list(dict.fromkeys(alike))
    target = list(map(kinds.index, alike))
    pairs = list(zip(witness.blocks, alike, strict=True))
    blocks = (replace(kind, size=sum(block.size for block, x in pairs if x == kind)) for kind in kinds)
    classes = []
    for world_class in witness.classes:
        counts: dict[tuple[int, Fraction, int | None], int] = {}
        for part in world_class.parts:
            key = target[part.block], part.p, part.cell
            counts[key] = counts.get(key, 0) + part.count
        parts = (Part(block, count, p, cell) for (block, p, cell), count in counts.items())
        classes.append(replace(world_class, parts=tuple(parts)))
    return replace(witness, blocks=tuple(blocks), classes=tuple(classes))


def has_symmetric_prior(witness: Witness) -> bool:
    """Whether the classes are the whole posterior of a prior that no permutation of Ω changes.

    Such a prior gives one weight to all the worlds with the same multiset of masses. So each of those that
    can produce the corpus must be in a class, with a posterior in proportion to its likelihood.
    """
    seen = witness.seen
    found: Counter[Shape] = Counter()
    priors: dict[Shape, Fraction] = {}
    for world_class in witness.classes:
        shape, worlds = shape_of(world_class), count_worlds(witness, world_class)
        # Only ratios of likelihoods matter, and scaling by the largest mass keeps them small.
        top = shape[-1][0]
        likelihood = prod((x.p / top) ** x.count for x in world_class.parts if witness.blocks[x.block].seen)
        if witness.n > seen:
            repeated = {part.p for part in world_class.parts if part.block == 0}
            if len(repeated) > 1:
                return False
            likelihood *= (repeated.pop() / top) ** (witness.n - seen)
        found[shape] += worlds
        prior = world_class.posterior / worlds / likelihood
        if priors.setdefault(shape, prior) != prior:
            return False
    return all(
        worlds * perm(witness.omega, seen)
        == multinomial(count for _, count in shape) * perm(sum(count for p, count in shape if p), seen)
        for shape, worlds in found.items()
    )
