"""A counterexample in the first paper's model, given by symmetry classes.

Its size does not depend on |Ω|. A witness that lists every world is the case where each block is one
statement.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from pybridge.models.own import Own


@dataclass(frozen=True)
class Block:
    """`size` consecutive statements, all seen or all unseen, to each of which the model gives mass `g`."""

    size: int
    seen: bool
    g: Fraction
    own: Own = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Part:
    """`count` statements of one block, to each of which the world gives mass `p`.

    Parts with the same `cell` form one cell of the partition; under `None` each statement is a cell alone.
    """

    block: int
    count: int
    p: Fraction
    cell: int | None = None


@dataclass(frozen=True)
class WorldClass:
    """The worlds that share out each block among these parts, in a uniformly random way.

    The counts of a block's parts add up to its size. The partition is a function of the world, so no two
    classes have the same worlds; where parts of a block differ only in their cell, any fixed choice will do.
    """

    posterior: Fraction
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Witness:
    """The corpus is each seen statement once, then the first of them again until it has length `n`.

    Seen blocks come first. The prior is the posterior divided by the likelihood, unless `symmetric` is set:
    then the prior is invariant under all permutations of Ω, and the classes are its whole posterior.
    """

    sparsity: int
    n: int
    blocks: tuple[Block, ...]
    classes: tuple[WorldClass, ...]
    params: Mapping[str, Fraction] = field(default_factory=dict, hash=False)
    symmetric: bool = False

    @property
    def omega(self) -> int:
        return sum(block.size for block in self.blocks)

    @property
    def seen(self) -> int:
        return sum(block.size for block in self.blocks if block.seen)
