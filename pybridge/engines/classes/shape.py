"""The outline of a witness: how many statements go together. The solver fills in the rest."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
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


#: A name, and the block or the slot at which it has a value. For a number that is 0.
Place = tuple[str, int]
#: The name of the families' weights, which no name of the language can be.
WEIGHT = "#"


@dataclass(frozen=True)
class Shape:
    spans: tuple[Span, ...]
    layouts: tuple[Layout, ...]
    known: Mapping[Place, Fraction] = field(default_factory=dict)
    positive: frozenset[Place] = frozenset()
    flat: bool = False
    """In each family, a distribution that varies with the world is uniform on its support."""
    optional: bool = False
    """A family may have weight 0."""
    ordered: bool = False
    """Any two blocks of one region can be exchanged, so the solver may sort them."""
