"""Short ways to write down a witness."""

from dataclasses import replace
from fractions import Fraction

from pybridge.language.structure import Block, Part, Structure
from pybridge.models.prompted import PROMPTED


def block_of(size, seen, g):
    return Block(size, {"O": Fraction(seen), "g": g})


def part_of(block, count, p, cell=None):
    return Part(block, count, {"p": p}, cell)


def witness_of(sparsity, n, blocks, classes, params=(), symmetric=False):
    return Structure({"K": Fraction(sparsity), "n": Fraction(n), **dict(params)}, blocks, classes, symmetric)


def having(witness, **numbers):
    return replace(witness, numbers={**witness.numbers, **{name: Fraction(x) for name, x in numbers.items()}})


def with_values(piece, **values):
    """A block or a part, with other values."""
    return replace(piece, values={**piece.values, **{name: Fraction(x) for name, x in values.items()}})


def prompts_of(*prompts, **more):
    """From the stored form. A prompt is its chance, then groups: count, label, p, q and perhaps block."""
    keys = ("count", "label", "p", "q", "block")
    listed = [
        {"mu": mu, "responses": [dict(zip(keys, x, strict=False)) for x in rest]} for mu, *rest in prompts
    ]
    return PROMPTED.from_stored({"format": 1, "prompts": listed, **more})
