"""The engines that search, in the order in which they are asked. This runs in the worker process."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from pybridge.engines import mixture, reductions, refute
from pybridge.engines.problem import Answer, Question, Verdict

#: Each gives `None` for a claim that it does not understand.
ENGINES: Sequence[Callable[[Question, float], Answer[Any] | None]] = (reductions.decide, mixture.answer)

#: Of a turn longer than `_LONG` seconds, what is kept for the general search: a share, and seconds at most.
_LONG, _KEPT_SHARE, _MOST_KEPT = 1.0, 0.1, 1.0


def decide(question: Question, seconds: float) -> Answer[Any]:
    """The answer of the first engine that takes the claim. The general search takes what they leave."""
    if any(x.own and x.varies and not x.spelling.lean for x in question.claim.names):
        return Answer(Verdict.UNKNOWN, reason="the search has no random names and no second model")
    if question.claim.model.signature.corpus_averages:
        # The others all search at one corpus.
        from pybridge.engines.refute.corpora import search

        return search.answer(question, seconds)
    deadline = time.monotonic() + seconds
    is_long = seconds > _LONG and not (question.direct or question.brief)
    kept = min(seconds * _KEPT_SHARE, _MOST_KEPT) if is_long else 0
    for engine in ENGINES:
        if found := engine(question, deadline - kept - time.monotonic()):
            if found.verdict is not Verdict.UNKNOWN or not kept:
                return found
            further = refute.answer(question, min(kept, deadline - time.monotonic()))
            return found if further.verdict is Verdict.UNKNOWN else further
    return refute.answer(question, deadline - time.monotonic())
