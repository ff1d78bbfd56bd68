"""The prior behind a witness, whose classes are its posterior.

The corpus is each seen statement once, and then the first of them again until it has length n. The prior is
the posterior divided by the likelihood; or, if the witness is `symmetric`, the symmetric one that gives it.
"""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import perm, prod

from pybridge.language.structure import Part, Structure, WorldClass
from pybridge.models.witness import (
    MAX_LISTED_STATEMENTS,
    Tally,
    arrangements,
    count_arrangements,
    orbit,
    tally,
)

_MAX_LISTED_WORLDS = _MAX_LISTED_CORPUS = 100_000
#: A prior has about n digits, and Python prints no integer of more than 4300.
_MAX_PRIOR_BITS = 12_000


def count_seen(witness: Structure) -> int:
    return sum(block.size for block in witness.blocks if block.values["O"])


def corpus(witness: Structure) -> list[int]:
    return [*range(count_seen(witness)), *[0] * _repeats(witness)]


def _repeats(witness: Structure) -> int:
    return int(witness.numbers["n"]) - count_seen(witness)


def _likelihood(witness: Structure, world: WorldClass, unit: Fraction) -> Fraction:
    """Only ratios of likelihoods matter, and to measure masses in a `unit` keeps them small."""
    seen = [part for part in world.parts if witness.blocks[part.block].values["O"]]
    repeated = next((part.values["p"] for part in seen if part.block == 0), unit)
    return prod(
        ((x.values["p"] / unit) ** x.count for x in seen), start=(repeated / unit) ** _repeats(witness)
    )


def is_symmetric(witness: Structure) -> bool:
    """Whether the classes are the whole posterior of a prior that no permutation of Ω changes.

    Such a prior gives one weight to all the worlds with the same multiset of masses. So each of those that
    can produce the corpus must be in just one class, with a posterior in proportion to its likelihood.
    """
    orbits = [orbit(each, "p") for each in witness.classes]
    found, priors, seen = Counter[Tally](), dict[Tally, Fraction](), count_seen(witness)
    for each, tallies in zip(witness.classes, orbits, strict=True):
        if _repeats(witness) and len(tallies[0]) > 1:
            return False
        shape, worlds = tally(each.parts, "p"), count_arrangements(*tallies)
        found[shape] += worlds
        prior = each.weight / worlds / _likelihood(witness, each, max(x.values["p"] for x in each.parts))
        if priors.setdefault(shape, prior) != prior:
            return False
    return len(set(orbits)) == len(orbits) and all(
        worlds * perm(witness.omega, seen)
        == count_arrangements(shape) * perm(sum(count for kind, count in shape if dict(kind)["p"]), seen)
        for shape, worlds in found.items()
    )


def count_worlds(witness: Structure) -> int:
    """Those that can produce the corpus."""
    return sum(count_arrangements(*orbit(each)) for each in witness.classes)


def can_list(witness: Structure) -> bool:
    if witness.omega > MAX_LISTED_STATEMENTS or witness.numbers["n"] > _MAX_LISTED_CORPUS:
        return False
    repeated = {part.values["p"] for c in witness.classes for part in c.parts if part.block == 0}
    bits = sum(p.denominator.bit_length() for p in repeated) * _repeats(witness)
    shapes = {tally(each.parts, "p") for each in witness.classes if witness.symmetric}
    worlds = max(count_worlds(witness), sum(map(count_arrangements, shapes)))
    return (len(repeated) == 1 or bits <= _MAX_PRIOR_BITS) and worlds <= _MAX_LISTED_WORLDS


def prior_of(witness: Structure) -> list[WorldClass]:
    """The worlds of a witness that is listed, weighed by the prior; then any that cannot produce the corpus.

    What those others give to a random name cannot matter, so each has the values of `p`.
    """
    first = witness.classes[0]
    unit = first.parts[0].values["p"] or Fraction(1)
    worlds = [
        replace(each, weight=each.weight / _likelihood(witness, each, unit)) for each in witness.classes
    ]
    by_p, shapes = Counter[tuple[Fraction, ...]](), {}
    for each in worlds if witness.symmetric else ():
        by_p[p := tuple(part.values["p"] for part in each.parts)] += each.weight  # type: ignore[assignment]
        shapes[tuple(sorted(Counter(p).items()))] = p
    for shape, example in shapes.items():
        for p in (each for each in arrangements(shape) if each not in by_p):
            parts = (Part(y, 1, dict.fromkeys(first.parts[0].values, mass)) for y, mass in enumerate(p))
            worlds.append(WorldClass(Fraction(by_p[example]), tuple(parts), first.numbers))
    total = sum(each.weight for each in worlds)
    return [replace(each, weight=each.weight / total) for each in worlds]
