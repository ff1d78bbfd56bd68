"""The order of the attempts at one size. A later turn at that size goes on where the last one stopped."""

import time
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from random import Random
from typing import Any

from pybridge.engines.classes.attempt import attempt
from pybridge.engines.classes.direct import APPROXIMATE, TOO_LARGE, UNBOUNDED, by_listing, decide_directly
from pybridge.engines.classes.guesses import Guesses
from pybridge.engines.classes.instance import Declined, Instance
from pybridge.engines.classes.listing import relaxations
from pybridge.engines.classes.shape import Shape
from pybridge.engines.classes.shapes import Shapes
from pybridge.engines.problem import Answer, Question, Verdict
from pybridge.models.claim import Claim
from pybridge.models.sizes import Size
from pybridge.solver.smt import Solution
from pybridge.solver.solving import OUT_OF_TIME, Solver
from pybridge.solver.terms import Script

#: A turn may end after this many shapes for each of its seconds. Most sizes have no counterexample.
_SHAPES_A_SECOND = 80
#: Shapes before the worlds are first listed; seconds for that; and the factor by which they grow.
_OPENING, _FIRST_SECONDS, _GROWTH = 2, 0.04, 5
#: For a verdict that nobody asked for: shapes at the size of the hint, and at all sizes together.
_BRIEF, _BRIEF_IN_ALL = 12, 60
#: After so many repeats in a row, the shapes are taken to have run out.
_MOST_REPEATS = 200


def answer(question: Question, seconds: float) -> Answer[Any]:
    claim, size = question.claim, question.size
    if question.direct:
        return decide_directly(claim, size, seconds)
    return decide(claim, size, seconds, (_BRIEF if question.hint else _OPENING) if question.brief else None)


def decide(claim: Claim, size: Size, seconds: float, brief: int | None = None) -> Answer[Any]:
    """`HOLDS` covers every prior. With `brief`, it only tries that many shapes, however often it is asked."""
    deadline, searches = time.monotonic() + seconds, _searches(claim)
    try:
        instance = Instance(claim, size)
        if instance.is_excluded():
            return Answer(Verdict.HOLDS)
        search = searches.get(instance.essence) or searches.setdefault(instance.essence, _Search(instance))
        if brief is None:
            return search.resume(instance, deadline, search.tried + max(_OPENING, seconds * _SHAPES_A_SECOND))
        spare = _BRIEF_IN_ALL - sum(each.tried for each in searches.values() if each is not search)
        return search.resume(instance, deadline, min(brief, spare), may_list=False)
    except Declined as reason:
        return Answer(Verdict.UNKNOWN, reason=str(reason), open_ended=True)


def forget() -> None:
    """Drop the progress of every search, as a benchmark must."""
    _searches.cache_clear()


@lru_cache(maxsize=4)
def _searches(claim: Claim) -> "dict[object, _Search]":
    return {}


def _briefly(script: Script, seconds: float) -> Solution:
    return Solver(seconds).solve(script.truths, rational=True)


def _shapes(instance: Instance) -> Iterator[Shape]:
    """Each once. Where the claim multiplies unknowns, a shape comes with guesses and without."""
    random = Random(0)
    guesses = Guesses(instance, random)
    tried: set[object] = set()
    repeats = 0
    for shape in Shapes(instance, random):
        repeats += 1
        if repeats > _MOST_REPEATS:
            return
        for each in guesses.variants(shape) if shape else ():
            if (key := hash((each.spans, each.layouts, each.flat, *each.known.items()))) not in tried:
                tried.add(key)
                repeats = 0
                yield each


class _Search:
    """It serves every size with the essence of the first."""

    def __init__(self, instance: Instance) -> None:
        self.tried = 0
        self._shapes = _shapes(instance)
        #: The conditions whose listing may yet settle the size, the weakest first.
        listed = [*relaxations(instance.conditions), instance.conditions] if instance.omega else []
        self._listed = [each for each in listed if not each.is_approximate]
        self._seconds = _FIRST_SECONDS
        #: Seconds that the shapes may use before the worlds are listed again.
        self._credit = 0.0
        self._verdict, self._reason = Verdict.UNKNOWN, OUT_OF_TIME if instance.omega else UNBOUNDED
        if instance.conditions.is_approximate:
            self._reason = APPROXIMATE

    def resume(self, instance: Instance, deadline: float, most: float, may_list: bool = True) -> Answer[Any]:
        """Until `most` shapes have been tried in all, and there is no time to list the worlds again."""
        while self._verdict is Verdict.UNKNOWN and (left := deadline - time.monotonic()) > 0:
            can_list = may_list and self._listed and self._seconds <= left
            is_due = can_list and self.tried >= _OPENING and self._credit <= 0
            if not is_due and self.tried < most and (shape := next(self._shapes, None)):
                witness = self._try(instance, shape, deadline)
            elif can_list:
                witness = self._list(instance, deadline)
            else:
                break
            if witness is not None:
                return Answer(Verdict.REFUTED, witness)
        if self._verdict is Verdict.HOLDS:
            return Answer(Verdict.HOLDS)
        return Answer(Verdict.UNKNOWN, reason=self._reason, open_ended=True)

    def _try(self, instance: Instance, shape: Shape, deadline: float) -> Any:
        start = time.monotonic()
        found = attempt(instance, instance.conditions, shape, deadline, _briefly)
        self._credit -= time.monotonic() - start
        if found.witness is not None or (found.reason == OUT_OF_TIME and time.monotonic() >= deadline):
            self._shapes = chain([shape], self._shapes)
        else:
            self.tried += 1
        return found.witness

    def _list(self, instance: Instance, deadline: float) -> Any:
        assert instance.omega is not None
        start = time.monotonic()
        for conditions in list(self._listed):
            found = by_listing(
                instance, conditions, instance.omega, min(self._seconds, deadline - time.monotonic())
            )
            if found.witness is not None:
                return found.witness
            if found.verdict is Verdict.HOLDS:
                self._verdict = Verdict.HOLDS
                break
            if conditions.assumed == instance.conditions.assumed:
                self._reason = found.reason
            if found.reason not in (OUT_OF_TIME, TOO_LARGE):
                self._listed.remove(conditions)
        self._credit = self._seconds + time.monotonic() - start
        self._seconds *= _GROWTH
        return None
