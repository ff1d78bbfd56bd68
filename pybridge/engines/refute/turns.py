"""The order of the attempts at one size. A later turn at that size goes on where the last one stopped."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random

from pybridge.engines.problem import Answer, Verdict
from pybridge.engines.refute.attempt import attempt
from pybridge.engines.refute.corpora import search as corpora
from pybridge.engines.refute.direct import APPROXIMATE, TOO_LARGE, UNBOUNDED, by_listing, decide_directly
from pybridge.engines.refute.guesses import Guesses
from pybridge.engines.refute.instance import Declined, Instance
from pybridge.engines.refute.listing import relaxations
from pybridge.engines.refute.shape import Shape
from pybridge.engines.refute.sources import Sources
from pybridge.language.analysis import corpus_averages
from pybridge.models.claim import Claim
from pybridge.models.sizes import Size
from pybridge.solver.solving import find, find_briefly
from pybridge.solver.worker import OUT_OF_TIME

#: Most sizes have no counterexample. So a turn ends after this many shapes for each of its seconds, or
#: fewer once the sweep has come to more than so many sizes; but no fewer than the last.
_SHAPES_A_SECOND, _FEW_SIZES, _FEWEST_SHAPES = 100, 20, 5
#: Shapes before the worlds are first listed; seconds for that; and the factor by which they grow.
_OPENING, _FIRST_SECONDS, _GROWTH = 2, 0.04, 5
#: What is left of a turn goes to the listing, if it is this many seconds and twice its last try.
_WORTH_LISTING = 2.0
#: As shares of a shape: one that is small and has guesses, and a draw that gives nothing new.
_GUESSED_COST, _REPEAT_COST = 1 / 3, 1 / 8
#: After so many repeats in a row, the shapes are taken to have run out.
_MOST_REPEATS = 100


def decide(
    claim: Claim,
    size: Size,
    seconds: float,
    *,
    direct: bool = False,
    glance: int = 0,
    shape: Shape | None = None,
) -> Answer:
    """`HOLDS` covers every prior, unless only one `shape` from an earlier answer is to be tried.

    Under `direct`, only the reference encoding is used. A `glance` tries so many shapes, and lists no worlds.
    """
    deadline = time.monotonic() + seconds
    if corpus_averages(claim.formula, *claim.hypotheses):
        return corpora.answer(claim, size, seconds)
    # What follows looks at one corpus. That may rule a size out, but is no witness over a random corpus.
    if claim.model.signature.corpus_averages and (found := corpora.answer(claim, size, seconds / 2)).witness:
        return found
    try:
        instance = Instance(claim, size)
        if instance.is_excluded():
            return Answer(Verdict.HOLDS)
        if shape:
            return attempt(instance, instance.wanted, shape, deadline, find)
        if direct:
            return decide_directly(instance, deadline)
        progress = _progress(claim)
        if not (search := progress.searches.get(instance.essence)):
            search = progress.searches[instance.essence] = _Search(instance, progress)
        if glance:
            return search.resume(instance, deadline, glance, may_list=False)
        progress.swept.add(search)
        shapes = seconds * _SHAPES_A_SECOND * min(1, _FEW_SIZES / len(progress.swept))
        return search.resume(instance, deadline, search.tried + max(progress.fewest, shapes))
    except Declined as reason:
        return Answer(Verdict.UNKNOWN, reason=str(reason))


@dataclass
class _Progress:
    searches: "dict[object, _Search]" = field(default_factory=dict)
    #: Those that have had more than a glance.
    swept: "set[_Search]" = field(default_factory=set)
    #: For `by_listing`.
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
        reason = OUT_OF_TIME if instance.omega else UNBOUNDED
        #: The answer unless a witness is found.
        self._answer = Answer(
            Verdict.UNKNOWN, reason=APPROXIMATE if instance.conditions.is_approximate else reason
        )

    def resume(self, instance: Instance, deadline: float, most: float, may_list: bool = True) -> Answer:
        """Until `most` shapes have been tried in all, and there is no time to list the worlds again."""
        while self._answer.verdict is Verdict.UNKNOWN and (left := deadline - time.monotonic()) > 0:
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
        return self._answer

    def _try(self, instance: Instance, deadline: float) -> Answer | None:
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

    def _list(self, instance: Instance, seconds: float, deadline: float) -> Answer | None:
        assert instance.omega is not None
        start = time.monotonic()
        for conditions in list(self._listed):
            left = min(seconds, deadline - time.monotonic())
            found = by_listing(instance, conditions, instance.omega, left, self._progress.timeouts)
            is_whole = conditions is self._listed[-1] and not instance.conditions.is_approximate
            if found.verdict is Verdict.HOLDS or (is_whole and found.verdict is Verdict.UNKNOWN):
                self._answer = found
            if found.verdict is not Verdict.UNKNOWN:
                return found
            if found.reason not in (OUT_OF_TIME, TOO_LARGE):
                self._listed.remove(conditions)
        self._seconds, self._credit = seconds, seconds + time.monotonic() - start
        return None
