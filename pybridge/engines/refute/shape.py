"""The outline of a witness: how many statements go together. The solver fills in the rest."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple


class Span(NamedTuple):
    """A block of `size` statements, in one of the instance's regions."""

    size: int
    region: int


class Piece(NamedTuple):
    """`statements` of a block. Pieces with the same `slot` agree on the world's sets and functions."""

    block: int
    statements: int
    slot: int


class Layout(NamedTuple):
    """A class of worlds. Its probability is this `share` of the weight of its `family`."""

    pieces: tuple[Piece, ...]
    family: int
    share: Fraction = Fraction(1)


#: A name, and the block or the slot at which it has a value. For a number that is 0, or if
#: it is random, a family.
Place = tuple[str, int]
#: For a family's weight, and for the label of a slot's cell. No name of the language can be these.
WEIGHT, CELL = "#weight", "#cell"


@dataclass(frozen=True)
class Shape:
    spans: tuple[Span, ...]
    layouts: tuple[Layout, ...]
    known: Mapping[Place, Fraction] = field(default_factory=dict)
    flat: bool = False
    """In each family, a distribution that varies with the world is uniform on its support."""
    optional: bool = False
    """A family may have weight 0. Its support is known, so a mass that is left open is positive."""
    ordered: bool = False
    """Any two blocks of one region can be exchanged, so the solver may sort them."""

    @cached_property
    def families(self) -> dict[int, tuple[Piece, ...]]:
        """The pieces of one class of each. Its other classes have as many statements in each slot."""
        return {layout.family: layout.pieces for layout in self.layouts}
