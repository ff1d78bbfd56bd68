"""What gives every name a value: a finite structure, by symmetry classes, so its size is free of |Ω|.

Each model turns its witnesses into this and back. A structure that lists its worlds is the case where each
block is one statement.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

#: By name: a function's value at each of some statements, or 1 if they are in a set and else 0.
Values = Mapping[str, Fraction]


@dataclass(frozen=True)
class Block:
    """`size` consecutive statements that agree on every set and function that is free of the world."""

    size: int
    values: Values


@dataclass(frozen=True)
class Part:
    """`count` statements of one block that agree on the world's own sets and functions.

    Parts with the same `cell` form one cell of the partition; under `None` each statement is a cell alone.
    """

    block: int
    count: int
    values: Values
    cell: int | None = None


@dataclass(frozen=True)
class WorldClass:
    """The worlds that share out each block among these parts, in a uniformly random way.

    The counts of a block's parts add up to its size. `weight` is the probability of the whole class.
    """

    weight: Fraction
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Structure:
    """`numbers` has the model's own, such as K, and the parameters."""

    numbers: Values
    blocks: tuple[Block, ...]
    classes: tuple[WorldClass, ...]
