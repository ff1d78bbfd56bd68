"""A witness with its worlds listed one by one, and a witness as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, combinations, product
from math import prod
from typing import Any

from pybridge.models.corpus.orbits import count_worlds, multinomial, orbit, shape_of
from pybridge.models.corpus.witness import Block, Part, Witness, WorldClass
from pybridge.models.own import Own, listed_json, own_from_json, own_to_json

FORMAT = 1
MAX_LISTED_STATEMENTS = 12
MAX_LISTED_WORLDS = 100_000
MAX_LISTED_CORPUS = 100_000
#: A prior has about n digits, and Python prints no integer of more than 4300.
_MAX_PRIOR_BITS = 12_000


@dataclass(frozen=True)
class World:
    """A world that cannot produce the corpus has posterior 0 and no class."""

    prior: Fraction
    posterior: Fraction
    p: tuple[Fraction, ...]
    partition: tuple[tuple[int, ...], ...]
    class_index: int | None


def corpus(witness: Witness) -> list[int]:
    return [*range(witness.seen), *[0] * (witness.n - witness.seen)]


def model(witness: Witness) -> list[Fraction]:
    return [block.g for block in witness.blocks for _ in range(block.size)]


def own_values(witness: Witness) -> list[Own]:
    return [block.own for block in witness.blocks for _ in range(block.size)]


def _arrangements(tally: Sequence[tuple[Fraction, int]]) -> Iterator[tuple[Fraction, ...]]:
    """Each distinct order of a multiset."""
    if not tally:
        yield ()
        return
    mass, count = tally[-1]
    size = sum(count for _, count in tally)
    for places in combinations(range(size), count):
        for others in _arrangements(tally[:-1]):
            rest = iter(others)
            yield tuple(mass if place in places else next(rest) for place in range(size))


def _partition(witness: Witness, parts: Sequence[Part], p: Sequence[Fraction]) -> tuple[tuple[int, ...], ...]:
    """Where several parts of a block have the same mass, the first takes the first such statements."""
    blocks = [i for i, block in enumerate(witness.blocks) for _ in range(block.size)]
    left = [part.count for part in parts]
    cells: dict[tuple[int | None, int], list[int]] = {}
    for y, place in enumerate(zip(blocks, p, strict=True)):
        i = next(i for i, part in enumerate(parts) if left[i] and (part.block, part.p) == place)
        left[i] -= 1
        cells.setdefault((parts[i].cell, y if parts[i].cell is None else 0), []).append(y)
    return tuple(map(tuple, cells.values()))


def count_listed(witness: Witness) -> int:
    """How many worlds the prior has."""
    if witness.symmetric:
        return sum(multinomial(count for _, count in shape) for shape in set(map(shape_of, witness.classes)))
    return sum(count_worlds(witness, world_class) for world_class in witness.classes)


def can_list(witness: Witness) -> bool:
    if witness.omega > MAX_LISTED_STATEMENTS or witness.n > MAX_LISTED_CORPUS:
        return False
    repeated = {part.p for c in witness.classes for part in c.parts if part.block == 0}
    bits = sum(p.denominator.bit_length() for p in repeated) * (witness.n - witness.seen)
    return (len(repeated) == 1 or bits <= _MAX_PRIOR_BITS) and count_listed(witness) <= MAX_LISTED_WORLDS


def list_worlds(witness: Witness) -> list[World]:
    """Every world of the prior, those that can produce the corpus first. See `can_list`."""
    found = []
    for index, world_class in enumerate(witness.classes):
        posterior = world_class.posterior / count_worlds(witness, world_class)
        for pieces in product(*map(_arrangements, orbit(witness, world_class))):
            p = tuple(chain(*pieces))
            found.append((posterior, p, _partition(witness, world_class.parts, p), index))
    weights = {}
    for posterior, p, _, _ in found:
        repeats = (p[0] / found[0][1][0]) ** (witness.n - witness.seen) if witness.seen else 1
        weights[p] = posterior / prod(p[: witness.seen]) / repeats
    ruled_out = {}
    if witness.symmetric:
        by_shape = {shape_of(witness.classes[index]): weights[p] for _, p, _, index in found}
        ruled_out = {p: w for shape, w in by_shape.items() for p in _arrangements(shape) if p not in weights}
    total = sum(weights.values()) + sum(ruled_out.values())
    singletons = tuple((y,) for y in range(witness.omega))
    return [World(weights[p] / total, posterior, p, cells, index) for posterior, p, cells, index in found] + [
        World(weight / total, Fraction(0), p, singletons, None) for p, weight in ruled_out.items()
    ]


def _params(witness: Witness) -> dict[str, str]:
    return {name: str(x) for name, x in witness.params.items()}


def to_json(witness: Witness) -> dict[str, Any]:
    """In full where that is possible, and else by classes."""
    if not can_list(witness):
        return classes_to_json(witness)
    return {
        "format": FORMAT,
        "omega": witness.omega,
        "K": witness.sparsity,
        "corpus": corpus(witness),
        "g": list(map(str, model(witness))),
        "params": _params(witness),
        **listed_json(own_values(witness)),
        "worlds": [
            {"prior": str(w.prior), "p": list(map(str, w.p)), "partition": list(map(list, w.partition))}
            for w in list_worlds(witness)
        ],
    }


def classes_to_json(witness: Witness) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "omega": witness.omega,
        "K": witness.sparsity,
        "n": witness.n,
        "params": _params(witness),
        "symmetric": witness.symmetric,
        "blocks": [
            {"size": b.size, "seen": b.seen, "g": str(b.g), **own_to_json(b.own)} for b in witness.blocks
        ],
        "classes": [
            {
                "posterior": str(c.posterior),
                "parts": [
                    {"block": x.block, "count": x.count, "p": str(x.p), "cell": x.cell} for x in c.parts
                ],
            }
            for c in witness.classes
        ],
    }


def classes_from_json(data: Mapping[str, Any]) -> Witness:
    """The inverse of `classes_to_json`."""
    params = {name: Fraction(value) for name, value in data["params"].items()}
    blocks = tuple(Block(b["size"], b["seen"], Fraction(b["g"]), own_from_json(b)) for b in data["blocks"])
    classes = tuple(
        WorldClass(
            Fraction(c["posterior"]),
            tuple(Part(x["block"], x["count"], Fraction(x["p"]), x["cell"]) for x in c["parts"]),
        )
        for c in data["classes"]
    )
    return Witness(data["K"], data["n"], blocks, classes, params, data["symmetric"])
