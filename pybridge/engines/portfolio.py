"""The engines that search, in the order in which they are asked. This runs in the worker process."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from pybridge.engines import mixture, reductions
from pybridge.engines.problem import Answer, Question, Verdict

#: Each gives `None` for a claim that it does not understand.
ENGINES: Sequence[Callable[[Question, float], Answer[Any] | None]] = (reductions.decide, mixture.answer)


def decide(question: Question, seconds: float) -> Answer[Any]:
    """The answer of the first engine that takes the claim."""
    deadline = time.monotonic() + seconds
    for engine in ENGINES:
        if found := engine(question, deadline - time.monotonic()):
            return found
    return Answer(Verdict.UNKNOWN, reason="no engine can search this claim")
