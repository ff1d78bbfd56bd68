"""The search for a tree of cases, and the tree as Lean reads it."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from pybridge.engines.prove.ranked.programs import Program, Programs, Ranks, Tariff, heaviest, outweighs
from pybridge.solver.linear import Simplex

#: Past this, Lean's check would take many seconds.
MOST_CASES = 1500

#: A set, and whether it is heavy.
_Answer = tuple[Ranks, bool]


class NoTree(Exception):
    """The bound is false, or its tree is too large."""


@dataclass(frozen=True)
class CaseTree:
    """`needs` are the answers above it on which it rests."""

    needs: frozenset[_Answer]

    def leaves(self) -> Iterator[CaseTree]:
        yield self

    def lean(self, heavy: Sequence[Ranks] = (), light: Sequence[Ranks] = ()) -> Iterator[str]:
        """A line for each leaf. The answers so far come latest first."""
        raise NotImplementedError


@dataclass(frozen=True)
class Ask(CaseTree):
    ranks: Ranks
    yes: CaseTree
    no: CaseTree

    def leaves(self) -> Iterator[CaseTree]:
        yield from self.yes.leaves()
        yield from self.no.leaves()

    def lean(self, heavy: Sequence[Ranks] = (), light: Sequence[Ranks] = ()) -> Iterator[str]:
        first, *middle, last = (
            *self.yes.lean([self.ranks, *heavy], light),
            *self.no.lean(heavy, [self.ranks, *light]),
        )
        yield from (f"(.ask {list(self.ranks)} {first}", *middle, f"{last})")


@dataclass(frozen=True)
class Impossible(CaseTree):
    whole: int
    multiples: tuple[tuple[int, _Answer], ...]

    def lean(self, heavy: Sequence[Ranks] = (), light: Sequence[Ranks] = ()) -> Iterator[str]:
        ups = [(times, heavy.index(ranks)) for times, (ranks, answer) in self.multiples if answer]
        downs = [(times, light.index(ranks)) for times, (ranks, answer) in self.multiples if not answer]
        yield f"(.absurd {self.whole} {ups} {downs})"


@dataclass(frozen=True)
class Priced(CaseTree):
    tariff: Tariff

    def lean(self, heavy: Sequence[Ranks] = (), light: Sequence[Ranks] = ()) -> Iterator[str]:
        t, uses = self.tariff, sorted(light.index(ranks) for ranks, _ in self.needs)
        yield f"(.price ⟨{list(t.prices)}, {t.spare}, {t.floor}, {t.extra}⟩ {uses})"


def find_tree(question: Program, limit: Fraction, deadline: float) -> tuple[CaseTree, Fraction]:
    """A tree whose bounds are all below the limit, and the largest of them. Raises `NoTree`."""
    search = _Search(Programs(question, Simplex(max(deadline - time.monotonic(), 1))), limit, deadline)
    tree = search.settle([], [])
    bounds = (question.bound(leaf.tariff) for leaf in tree.leaves() if isinstance(leaf, Priced))
    return tree, max(bounds)


class _Search:
    """It prices the heavy sets of some weights, and asks of each set left cheap whether it is heavy."""

    def __init__(self, programs: Programs, limit: Fraction, deadline: float) -> None:
        self.programs, self.limit, self.deadline = programs, limit, deadline
        self.cases = 0
        #: The heaviest sets that each tariff leaves cheap.
        self.cheap: dict[Tariff, list[Ranks]] = {}

    def settle(self, heavy: list[Ranks], light: list[Ranks]) -> CaseTree:
        self.cases += 1
        if self.cases > MOST_CASES or time.monotonic() > self.deadline:
            raise NoTree
        family = self.programs.heavy_sets(heavy, light)
        if family is None:
            return self._absurd(heavy, light)
        self._learn(family)
        known = set(family)
        fitting = (tariff for tariff, cheap in self.cheap.items() if known.isdisjoint(cheap))
        tariff = min(fitting, key=lambda each: sum(not _above(x, light) for x in self.cheap[each]))
        return self._confirm(tariff, heavy, light)

    def _learn(self, family: list[Ranks]) -> None:
        question, tariff = self.programs.question, self.programs.tariff(family)
        if tariff is None or question.bound(tariff) >= self.limit:
            raise NoTree
        if tariff not in self.cheap:
            self.cheap[tariff] = heaviest(x for x in question.sets if not question.is_dear(x, tariff))

    def _confirm(self, tariff: Tariff, heavy: list[Ranks], light: list[Ranks]) -> CaseTree:
        above = {each: _above(each, light) for each in self.cheap[tariff]}
        asked = next((each for each, known in above.items() if not known), None)
        if asked is None:
            return Priced(frozenset((known[0], False) for known in above.values()), tariff)
        yes = self.settle([*heavy, asked], light)
        if (asked, True) not in yes.needs:
            return yes
        no = self._confirm(tariff, heavy, [*light, asked])
        if (asked, False) not in no.needs:
            return no
        return Ask((yes.needs | no.needs) - {(asked, True), (asked, False)}, asked, yes, no)

    def _absurd(self, heavy: list[Ranks], light: list[Ranks]) -> CaseTree:
        if not (found := self.programs.absurdity(heavy, light)):
            raise NoTree
        answers = [*((each, True) for each in heavy), *((each, False) for each in light)]
        used = tuple((times, answer) for times, answer in zip(found[1:], answers, strict=True) if times)
        return Impossible(frozenset(answer for _, answer in used), found[0], used)


def _above(ranks: Ranks, light: Iterable[Ranks]) -> list[Ranks]:
    return [each for each in light if outweighs(each, ranks)]
