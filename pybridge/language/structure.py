"""What gives every name a value: a finite structure, by symmetry classes, so its size is free of |Ω|.

It is the witness of every model. A structure that lists its worlds is the case where each
block is one statement.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

#: By name: a function's value at each of some statements, or 1 if they are in a set and else 0.
Values = Mapping[str, Fraction]
#: A value for each statement.
Column = tuple[Fraction, ...]
#: The draws in increasing order. It stands for all their orders.
Corpus = tuple[int, ...]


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
    numbers: Values = field(default_factory=dict)
    """Those that vary with the world."""


@dataclass(frozen=True)
class Row:
    """What depends on a random corpus: the model `g`, the partition, and the user's names."""

    g: Column
    cells: tuple[int, ...] = ()
    """A label for each statement, the same in every world. Without them each is a cell alone."""
    own: tuple[tuple[str, tuple[Column, ...]], ...] = ()
    """Each name with a column for each world, or one for all. A number is a constant column."""

    def at(self, world: int, y: int) -> Values:
        return {name: columns[world % len(columns)][y] for name, columns in self.own}


@dataclass(frozen=True)
class Structure:
    """`numbers` has the model's own, such as K, and the parameters."""

    numbers: Values
    blocks: tuple[Block, ...]
    classes: tuple[WorldClass, ...]
    symmetric: bool = False
    """The classes are the whole posterior of a prior that no renaming of the statements changes."""
    corpora: Mapping[Corpus, Row] = field(default_factory=dict)
    """If the corpus is random, each possible one. The classes are then the listed worlds of the prior."""

    @property
    def omega(self) -> int:
        """The number of statements."""
        return sum(block.size for block in self.blocks)

    @property
    def fewest_errors(self) -> int:
        """The number `minE`, by the name under which the first release showed it."""
        return int(self.numbers["minE"])
