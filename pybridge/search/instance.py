"""An instance of a claim: a case that meets its assumptions and its premise, so that it is not vacuous."""

import time
from collections.abc import Mapping
from itertools import chain
from typing import Any

from pybridge.models.claim import Claim
from pybridge.search.cases import sizes_for_cases
from pybridge.search.sizes import sweep_of
from pybridge.search.task import Task

#: A size gets this share of the time at most.
_SHARE = 0.1


def find_instance(fixed: Mapping[str, int], claim: Claim, seconds: float) -> dict[str, Any] | None:
    """Its size and its witness, as JSON. `fixed` is by the axes' symbols. This runs in the worker process."""
    options = {axis.flag: fixed.get(axis.symbol) for axis in claim.model.axes}
    deadline, task, sweep = time.monotonic() + seconds, Task(claim), sweep_of(claim, options)
    first = sweep.plain[:10]
    cases = sizes_for_cases(*sweep.pending, first, seconds / 2) if sweep.pending else ()
    for size in chain(first, cases, (size for size in sweep.sizes if size not in first)):
        if (left := deadline - time.monotonic()) <= 0:
            break
        if (witness := task.instance(size, min(left, seconds * _SHARE)).witness) is not None:
            return {"size": task.named(size), "witness": claim.model.to_json(witness, claim.vacuity())}
    return None
