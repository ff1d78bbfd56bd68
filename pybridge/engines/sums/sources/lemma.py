"""A fact that a source offers."""

from dataclasses import dataclass
from enum import Flag, auto

from pybridge.language import syntax as s


class Reach(Flag):
    """A lemma that brings a new test can double the size of a search, so such lemmas are tried by kinds."""

    PLAIN = 0
    WITNESSES = auto()
    """They name a statement."""
    MAXIMA = auto()
    """They bring a maximum, and with it a statement."""
    SPLITS = auto()
    """They bring a test or two, which the argument is likely to need."""
    CASES = auto()
    """They bring many."""
    PRODUCTS = auto()
    """They are of high degree."""


@dataclass(frozen=True)
class Lemma:
    """A lowered formula that holds in every world, and for all values of its free statements.

    `proof` is a Lean term of that type, in which `_` will do for whatever the type shows. `{0}`, `{1}` and
    so on stand for the `arguments`.
    """

    formula: s.Formula
    proof: str
    reason: str = ""
    """What follows "by" in the argument; empty for what goes without saying."""
    reach: Reach = Reach.PLAIN
    cost: int = 0
    arguments: tuple[s.Node, ...] = ()
    imports: tuple[str, ...] = ()
    result: str = ""
    """The id of the catalogued result that it restates."""
