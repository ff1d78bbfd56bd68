"""A hypothesis in conjunctive normal form: clauses, each of tests that cannot have some values together."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice

from pybridge.engines.prove.sums.atoms import Atoms, Literal
from pybridge.language import syntax as s
from pybridge.proof import lowering as trees
from pybridge.proof.logic import split
from pybridge.proof.tree import Fact

_MOST_CLAUSES = 64


class Rank(IntEnum):
    """What a strict inequality is to the search, which starts from the later ones sooner."""

    OTHER = 0
    MULTIPLIER = 1
    PREMISE = 2
    GOAL = 3


@dataclass(frozen=True)
class Provenance:
    """Where a clause comes from."""

    cost: int = 0
    """How much less readily than others it is used."""
    is_lemma: bool = False
    """It follows from the rest."""
    background: bool = False
    """It is true whatever the claim, so it is seldom worth using where it does not fit at once."""
    rank: Rank = Rank.OTHER
    is_assumed: bool = False


@dataclass(frozen=True)
class Clause:
    """At no values of the `variables` do all the `literals` hold. That follows from `source` by logic."""

    variables: tuple[s.Variable, ...]
    literals: tuple[Literal, ...]
    source: Fact
    origin: Provenance


def clauses_of(fact: Fact, origin: Provenance, atoms: Atoms) -> list[Clause]:
    found = islice(_clauses(fact.formula, True, atoms, 0), _MOST_CLAUSES)
    return [Clause(*x, fact, origin) for x in found if len({test for test, _ in x[1]}) == len(x[1])]


_Bare = tuple[tuple[s.Variable, ...], tuple[Literal, ...]]


def _clauses(node: s.Formula, holds: bool, atoms: Atoms, bound: int) -> Iterator[_Bare]:
    """`bound` statements are in use already."""
    if (found := split(node, holds)) and found.is_all:
        yield from (x for part in found.parts for x in _clauses(*part, atoms, bound))
    elif found:
        for variables, literals in _clauses(*found.parts[0], atoms, bound):
            for more, others in _clauses(*found.parts[1], atoms, bound + len(variables)):
                yield variables + more, tuple(dict.fromkeys(literals + others))
    elif isinstance(node, s.Member) and node.members == s.OMEGA:
        yield from [] if holds else [((), ())]
    elif isinstance(node, s.Quantified) and holds == (node.quantifier == "forall"):
        z = trees.variable("z", bound + 1)
        for variables, literals in _clauses(
            trees.renamed(node.body, {node.variable: z}), holds, atoms, bound + 1
        ):
            yield (z, *variables), literals
    else:
        yield (), ((atoms.test(node), not holds),)
