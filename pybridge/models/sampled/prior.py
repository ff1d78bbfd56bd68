"""A listed prior: the corpora that it can give, and the posterior at each."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement
from math import comb, factorial, lcm, prod
from typing import NamedTuple

from pybridge.grouping import grouped
from pybridge.language.structure import Block, Column, Corpus, Part, Row, Structure, Values, WorldClass

#: The limit on `listing_size`. Lean may take 10 s and 2 GB for that many.
MAX_LISTING = 800
_MOST_STATEMENTS, _MOST_DRAWS = 64, 128


def listing_size(omega: int, n: int, facts: Sequence[int]) -> int:
    """The pairs of a world and a corpus of at most n draws from it, given each world's number of facts.

    A pair counts for more where the statements or the draws are many.
    """
    if omega > _MOST_STATEMENTS or n > _MOST_DRAWS:
        return MAX_LISTING + 1
    return sum(comb(n + count, count) for count in facts) * max(6, omega, n // 3) // 6


class World(NamedTuple):
    prior: Fraction
    p: Column


class Prior:
    """`own` has the user's fixed sets and functions at each statement.

    With `apart`, no two statements count as alike, since other names tell them apart at each corpus.
    """

    def __init__(self, worlds: Sequence[World], own: Sequence[Values], apart: bool = False) -> None:
        self.worlds, self.own, self.apart = worlds, own, apart
        self.uniform = Row((Fraction(1, len(own)),) * len(own))
        self._unit = lcm(*(x.denominator for each in worlds for x in (each.prior, *each.p)))
        self._weights = Counter[tuple[int, ...]]()
        for each in worlds:
            self._weights[tuple(int(x * self._unit) for x in each.p)] += int(each.prior * self._unit)

    @staticmethod
    def of(witness: Structure) -> "Prior":
        worlds = [World(c.weight, tuple(x.values["p"] for x in c.parts)) for c in witness.classes]
        return Prior(worlds, [x.values for x in witness.blocks], any(x.own for x in witness.corpora.values()))

    def witness(self, numbers: Values, corpora: Mapping[Corpus, Row]) -> Structure:
        """The inverse of `of`."""
        classes = (
            WorldClass(each.prior, tuple(Part(y, 1, {"p": x}) for y, x in enumerate(each.p)))
            for each in self.worlds
        )
        return Structure(numbers, tuple(Block(1, x) for x in self.own), tuple(classes), corpora=corpora)

    def _swaps(self, y: int, z: int) -> bool:
        """For y < z: whether the prior stays as it is when the two change places."""
        weights = self._weights
        return all(weights[*p[:y], p[z], *p[y + 1 : z], p[y], *p[z + 1 :]] == x for p, x in weights.items())

    @cached_property
    def is_symmetric(self) -> bool:
        return all(self._swaps(0, z) for z in range(1, len(self.own)))

    @cached_property
    def kinds(self) -> list[int]:
        """For each statement, the first that neither the prior nor the user's names tell apart from it."""
        kinds: list[int] = []
        for z, own in enumerate(self.own):
            kinds.append(next((y for y in set(kinds) if self.own[y] == own and self._swaps(y, z)), z))
        return list(range(len(kinds))) if self.apart else kinds

    def corpora(self, n: int) -> list[Corpus]:
        """Those of positive probability."""
        supports = {tuple(y for y, mass in enumerate(p) if mass) for p in self._weights}
        return sorted({corpus for facts in supports for corpus in combinations_with_replacement(facts, n)})

    def _joint(self, corpus: Corpus) -> dict[tuple[int, ...], int]:
        weights = ((p, weight * prod(p[y] for y in corpus)) for p, weight in self._weights.items())
        return {p: weight for p, weight in weights if weight}

    def chance(self, corpus: Corpus) -> Fraction:
        """Of these draws, in any order."""
        orders = factorial(len(corpus)) // prod(map(factorial, Counter(corpus).values()))
        return Fraction(orders * sum(self._joint(corpus).values()), self._unit ** (len(corpus) + 1))

    def posterior(self, corpus: Corpus) -> list[World]:
        joint = self._joint(corpus)
        total = sum(joint.values())
        return [
            World(Fraction(x, total), tuple(Fraction(m, self._unit) for m in p)) for p, x in joint.items()
        ]

    def structure(self, corpus: Corpus, row: Row, numbers: Values) -> Structure:
        """The posterior, with a block for the statements that nothing tells apart."""
        cells: Sequence[int | None] = row.cells or [None] * len(self.own)
        members = grouped(
            ((kind, corpus.count(y), row.g[y], cells[y]), y) for y, kind in enumerate(self.kinds)
        )
        groups, joint = list(members.values()), self._joint(corpus)
        # Where the user's names vary with the world, each keeps its number.
        weights = Counter[tuple[int, tuple[tuple[int, ...], ...]]]()
        for world, p in enumerate(self._weights):
            if p in joint:
                weights[world * self.apart, tuple(tuple(sorted(p[y] for y in x)) for x in groups)] += joint[p]

        def block(y: int, size: int) -> Block:
            seen = {"O": Fraction(y in corpus), "count": Fraction(corpus.count(y))}
            return Block(size, {"g": row.g[y], **seen, **self.own[y], **row.at(0, y)})

        def parts(world: int, shares: Sequence[Sequence[int]]) -> tuple[Part, ...]:
            return tuple(
                Part(index, count, {"p": Fraction(mass, self._unit), **row.at(world, y)}, cells[y])
                for index, (masses, (y, *_)) in enumerate(zip(shares, groups, strict=True))
                for mass, count in Counter(masses).items()
            )

        total = sum(joint.values())
        classes = tuple(
            WorldClass(Fraction(x, total), parts(*key), row.at(key[0], 0)) for key, x in weights.items()
        )
        return Structure(numbers, tuple(block(group[0], len(group)) for group in groups), classes)
