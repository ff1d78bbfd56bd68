"""The search for a tree of cases, and the tree as Lean reads it."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from pybridge.engines.prove.ranked.programs import Program, Ranks, Tariff, outweighs, undominated
from pybridge.solver.linear import Simplex

#: Past this, Lean's check would take many seconds.
MOST_CASES = 1500

#: A set, and whether it is heavy.
_Answer = tuple[Ranks, bool]


class NoTree(Exception):
    """The bound is false, or its tree is too large."""


@dataclass(frozen=True)
class CaseTree:
    """`needs` are the answers above it on which it rests, and `bound` is the largest that a leaf gives.

    `lean` has a line for each leaf, given the heavy and the light sets so far. The latest come first.
    """

    needs: frozenset[_Answer]
    bound: Fraction
    lean: Callable[[Sequence[Ranks], Sequence[Ranks]], list[str]]


def _asking(ranks: Ranks, yes: CaseTree, no: CaseTree) -> CaseTree:
    def lean(heavy: Sequence[Ranks], light: Sequence[Ranks]) -> list[str]:
        first, *middle, last = *yes.lean([ranks, *heavy], light), *no.lean(heavy, [ranks, *light])
        return [f"(.ask {list(ranks)} {first}", *middle, f"{last})"]

    return CaseTree((yes.needs | no.needs) - {(ranks, True), (ranks, False)}, max(yes.bound, no.bound), lean)


def _impossible(whole: int, multiples: Mapping[_Answer, int]) -> CaseTree:
    def lean(heavy: Sequence[Ranks], light: Sequence[Ranks]) -> list[str]:
        ups = [(times, heavy.index(ranks)) for (ranks, answer), times in multiples.items() if answer]
        downs = [(times, light.index(ranks)) for (ranks, answer), times in multiples.items() if not answer]
        return [f"(.absurd {whole} {ups} {downs})"]

    return CaseTree(frozenset(multiples), Fraction(0), lean)


def _priced(tariff: Tariff, bound: Fraction, uses: set[Ranks]) -> CaseTree:
    def lean(heavy: Sequence[Ranks], light: Sequence[Ranks]) -> list[str]:
        fields = f"{list(tariff.prices)}, {tariff.spare}, {tariff.floor}, {tariff.extra}"
        return [f"(.price ⟨{fields}⟩ {sorted(map(light.index, uses))})"]

    return CaseTree(frozenset((ranks, False) for ranks in uses), bound, lean)


def find_tree(question: Program, limit: Fraction, deadline: float) -> tuple[list[str], Fraction]:
    """The lines of a tree whose bounds are all below the limit, and the largest bound. Raises `NoTree`."""
    tree = _Search(question, limit, deadline).settle([], [])
    return tree.lean([], []), tree.bound


class _Search:
    """It prices the heavy sets of some weights, and asks of each set left cheap whether it is heavy."""

    def __init__(self, question: Program, limit: Fraction, deadline: float) -> None:
        self.question, self.limit, self.deadline = question, limit, deadline
        self.simplex, self.cases = Simplex(max(deadline - time.monotonic(), 1)), 0
        #: The heaviest sets that each tariff leaves cheap.
        self.cheap: dict[Tariff, list[Ranks]] = {}

    def settle(self, heavy: list[Ranks], light: list[Ranks]) -> CaseTree:
        self.cases += 1
        if self.cases > MOST_CASES or time.monotonic() > self.deadline:
            raise NoTree
        family = self.question.heavy_sets(self.simplex, heavy, light)
        if family is None:
            return self._absurd(heavy, light)
        self._learn(family)
        known = set(family)
        fitting = (tariff for tariff, cheap in self.cheap.items() if known.isdisjoint(cheap))
        tariff = min(fitting, key=lambda each: sum(not _above(x, light) for x in self.cheap[each]))
        return self._confirm(tariff, heavy, light)

    def _learn(self, family: list[Ranks]) -> None:
        question, tariff = self.question, self.question.tariff(self.simplex, family)
        if tariff is None or question.bound(tariff) >= self.limit:
            raise NoTree
        if tariff not in self.cheap:
            self.cheap[tariff] = undominated(
                (x for x in question.sets if not question.is_dear(x, tariff)), outweighs
            )

    def _confirm(self, tariff: Tariff, heavy: list[Ranks], light: list[Ranks]) -> CaseTree:
        above = {each: _above(each, light) for each in self.cheap[tariff]}
        asked = next((each for each, known in above.items() if not known), None)
        if asked is None:
            return _priced(tariff, self.question.bound(tariff), {known[0] for known in above.values()})
        yes = self.settle([*heavy, asked], light)
        if (asked, True) not in yes.needs:
            return yes
        no = self._confirm(tariff, heavy, [*light, asked])
        if (asked, False) not in no.needs:
            return no
        return _asking(asked, yes, no)

    def _absurd(self, heavy: list[Ranks], light: list[Ranks]) -> CaseTree:
        if not (found := self.question.absurdity(self.simplex, heavy, light)):
            raise NoTree
        answers = [*((each, True) for each in heavy), *((each, False) for each in light)]
        return _impossible(found[0], {x: times for times, x in zip(found[1:], answers, strict=True) if times})


def _above(ranks: Ranks, light: Iterable[Ranks]) -> list[Ranks]:
    return [each for each in light if outweighs(each, ranks)]
