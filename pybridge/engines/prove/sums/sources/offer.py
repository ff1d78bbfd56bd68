"""A fact that is offered to the search, with how readily it is to be used."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Flag, auto

from pybridge.language import syntax as s
from pybridge.proof.tree import Fact, Part, Reference, Rule


class Kind(Flag):
    """A lemma that brings a new test can double the size of a search, so lemmas are admitted by kinds."""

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
    MATCHED = auto()
    """They are instances of registered lemmas that nobody asked for."""


@dataclass(frozen=True)
class Offer:
    """The fact holds for all values of its free statements."""

    fact: Fact
    kind: Kind = Kind.PLAIN
    cost: int = 0


def law(
    formula: s.Formula,
    rule: str,
    title: str = "",
    kind: Kind = Kind.PLAIN,
    cost: int = 0,
    arguments: Sequence[Part] = (),
) -> Offer:
    """A law of one of the language's own forms. Lean infers what the `rule` leaves as `_`."""
    return Offer(Fact(formula, Rule(rule, arguments, source=Reference(title))), kind, cost)
