"""The order of the attempts at one size. A later turn at that size goes on where the last one stopped."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Any

from pybridge.engines.problem import Answer, Question, Verdict
from pybridge.engines.refute.attempt import attempt
from pybridge.engines.refute.conditions import Conditions
from pybridge.engines.refute.corpora import search as corpora
from pybridge.engines.refute.direct import APPROXIMATE, TOO_LARGE, UNBOUNDED, by_listing, decide_directly
from pybridge.engines.refute.guesses import Guesses
from pybridge.engines.refute.instance import Declined, Instance
from pybridge.engines.refute.listing import Listing, relaxations
from pybridge.engines.refute.shape import Shape
from pybridge.engines.refute.sources import Sources
from pybridge.language.analysis import corpus_averages
from pybridge.models.claim import Claim
from pybridge.solver.solving import OUT_OF_TIME, find, find_briefly

#: Most sizes have no counterexample. So a turn ends after this many shapes for each of its seconds, or
#: fewer once the sweep has come to more than so many sizes; but no fewer than the last.
_SHAPES_A_SECOND, _FEW_SIZES, _FEWEST_SHAPES = 100, 20, 5
#: Shapes before the worlds are first listed; seconds for that; and the factor by which they grow.
_OPENING, _FIRST_SECONDS, _GROWTH = 2, 0.04, 5
#: What is left of a turn goes to the listing, if it is this many seconds and twice its last try.
_WORTH_LISTING = 2.0
#: A listing is put off once so many that were no larger have run out of as much time.
_TIMEOUTS = 3
#: As shares of a shape: one that is small and has guesses, and a draw that gives nothing new.
_GUESSED_COST, _REPEAT_COST = 1 / 3, 1 / 8
#: After so many repeats in a row, the shapes are taken to have run out.
_MOST_REPEATS = 100


def decide(question: Question, seconds: float) -> Answer[Any]:
    """`HOLDS` covers every prior."""
    claim, deadline = question.claim, time.monotonic() + seconds
    if corpus_averages(claim.formula, *claim.hypotheses):
        return corpora.answer(question, seconds)
    # What follows looks at one corpus. That may rule a size out, but is no witness over a random corpus.
    if claim.model.signature.corpus_averages and (found := corpora.answer(question, seconds / 2)).witness:
        return found
    try:
        instance = Instance(claim, question.size)
        if instance.is_excluded():
            return Answer(Verdict.HOLDS)
        if question.shape:
            return attempt(instance, instance.wanted, question.shape, deadline, find)
        if question.direct:
            return decide_directly(instance, deadline)
        progress = _progress(claim)
        if not (search := progress.searches.get(instance.essence)):
            search = progress.searches[instance.essence] = _Search(instance, progress)
        if question.glance:
            return search.resume(instance, deadline, question.glance, may_list=False)
        shapes = seconds * _SHAPES_A_SECOND * min(1, _FEW_SIZES / len(progress.searches))
        return search.resume(instance, deadline, search.tried + max(progress.fewest, shapes))
    except Declined as reason:
        return Answer(Verdict.UNKNOWN, reason=str(reason))


def forget() -> None:
    """Drop the progress of every search, as a benchmark must."""
    _progress.cache_clear()


@dataclass
class _Progress:
    searches: "dict[object, _Search]" = field(default_factory=dict)
    #: The seconds and the places of each listing that ran out of time.
    timeouts: list[tuple[float, int]] = field(default_factory=list)
    #: Shapes for each turn. What refuted one size deserves a try at the others.
    fewest: float = _FEWEST_SHAPES


@lru_cache(maxsize=4)
def _progress(claim: Claim) -> _Progress:
    return _Progress()


def _batches(instance: Instance) -> Iterator[list[Shape]]:
    """Each shape once, so a batch may be empty. The seed differs with all sizes but the first."""
    random = Random(str(instance.size[1:]))
    guesses = Guesses(instance, random)
    tried: set[int] = set()
    repeats = 0
    for shape in Sources(instance, random):
        variants = guesses.variants(shape) if shape else ()
        batch = {hash((x.spans, x.layouts, x.flat, *x.known.items())): x for x in variants}
        yield [each for key, each in batch.items() if key not in tried]
        repeats = repeats + 1 if batch.keys() <= tried else 0
        tried |= batch.keys()
        if repeats > _MOST_REPEATS:
            return


class _Search:
    """It serves every size with the essence of the first."""

    def __init__(self, instance: Instance, progress: _Progress) -> None:
        self.tried = 0.0
        self._batches, self._progress = _batches(instance), progress
        #: The shapes to try next, or `None` when there are no more.
        self._batch: list[Shape] | None = []
        listed = [*relaxations(instance.conditions), instance.conditions] if instance.omega else []
        #: The conditions whose listing may yet settle the size, the weakest first.
        self._listed = [each for each in listed if not each.is_approximate]
        #: Seconds that the last listing had, and that the shapes may use before the next.
        self._seconds, self._credit = _FIRST_SECONDS / _GROWTH, 0.0
        self._holds, self._reason = False, OUT_OF_TIME if instance.omega else UNBOUNDED
        if instance.conditions.is_approximate:
            self._reason = APPROXIMATE

    def resume(self, instance: Instance, deadline: float, most: float, may_list: bool = True) -> Answer[Any]:
        """Until `most` shapes have been tried in all, and there is no time to list the worlds again."""
        while not self._holds and (left := deadline - time.monotonic()) > 0:
            wanted = self._seconds * _GROWTH
            is_due = may_list and self._listed and wanted <= left
            lists_first = is_due and self.tried >= _OPENING and self._credit <= 0
            if self._batch is not None and self.tried < most and not lists_first:
                found = self._try(instance, deadline)
            elif is_due or (may_list and self._listed and left >= max(_WORTH_LISTING, 2 * self._seconds)):
                found = self._list(instance, min(wanted, left), deadline)
            else:
                break
            if found and found.witness is not None:
                self._progress.fewest = max(self._progress.fewest, 2 * self.tried)
                return found
        if self._holds:
            return Answer(Verdict.HOLDS)
        return Answer(Verdict.UNKNOWN, reason=self._reason)

    def _try(self, instance: Instance, deadline: float) -> Answer[Any] | None:
        """A shape stays next if it refutes the claim, or if the turn ends first."""
        start = time.monotonic()
        self._batch = self._batch or next(self._batches, None)
        if not self._batch:
            self.tried += _REPEAT_COST
            return None
        shape = self._batch[0]
        found = attempt(instance, instance.wanted, shape, deadline, find_briefly)
        self._credit -= time.monotonic() - start
        if found.witness is None and (found.reason != OUT_OF_TIME or time.monotonic() < deadline):
            del self._batch[0]
            self.tried += _GUESSED_COST if shape.known and not shape.optional else 1
        return found

    def _list(self, instance: Instance, seconds: float, deadline: float) -> Answer[Any] | None:
        start = time.monotonic()
        for conditions in list(self._listed):
            found = self._list_one(instance, conditions, min(seconds, deadline - time.monotonic()))
            if found.verdict is not Verdict.UNKNOWN:
                self._holds = found.verdict is Verdict.HOLDS
                return found
            if conditions is self._listed[-1] and not instance.conditions.is_approximate:
                self._reason = found.reason
            if found.reason not in (OUT_OF_TIME, TOO_LARGE):
                self._listed.remove(conditions)
        self._seconds, self._credit = seconds, seconds + time.monotonic() - start
        return None

    def _list_one(self, instance: Instance, conditions: Conditions, seconds: float) -> Answer[Any]:
        assert instance.omega is not None
        if not (listing := Listing.of(instance, conditions, instance.omega, seconds)):
            return Answer(Verdict.UNKNOWN, reason=TOO_LARGE)
        if (
            sum(had >= seconds and places <= listing.places for had, places in self._progress.timeouts)
            >= _TIMEOUTS
        ):
            return Answer(Verdict.UNKNOWN, reason=OUT_OF_TIME)
        found = by_listing(instance, conditions, listing, seconds)
        if found.reason == OUT_OF_TIME:
            self._progress.timeouts.append((seconds, listing.places))
        return found
