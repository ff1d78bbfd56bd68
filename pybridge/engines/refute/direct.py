"""The reference encoding: every statement, and enough worlds to stand for every prior."""

import time
from dataclasses import replace
from typing import Any

from pybridge.engines.problem import Answer, Verdict
from pybridge.engines.refute.attempt import attempt
from pybridge.engines.refute.conditions import Conditions
from pybridge.engines.refute.instance import Instance
from pybridge.engines.refute.listing import Listing
from pybridge.solver.solving import find

TOO_LARGE = "no counterexample was found, and there are too many worlds to list"
UNBOUNDED = "no counterexample was found, and the search cannot cover every size of Omega"
APPROXIMATE = "no counterexample was found, and the search is not complete for ln, exp and sqrt"

#: Where the sizes leave |Ω| open: the most statements besides those that they call for.
_MOST_SPARE = 3


def decide_directly(instance: Instance, deadline: float) -> Answer[Any]:
    if instance.omega is not None:
        return _at(instance, instance.omega, deadline - time.monotonic())
    for spare in range(_MOST_SPARE + 1):
        share = (deadline - time.monotonic()) / (_MOST_SPARE + 1 - spare)
        if (answer := _at(instance, int(sum(instance.bounds.values())) + spare, share)).witness:
            return answer
    return Answer(Verdict.UNKNOWN, reason=UNBOUNDED)


def _at(instance: Instance, omega: int, seconds: float) -> Answer[Any]:
    if listing := Listing.of(instance, instance.conditions, omega, seconds):
        return by_listing(instance, instance.conditions, listing, seconds)
    return Answer(Verdict.UNKNOWN, reason=TOO_LARGE)


def by_listing(instance: Instance, conditions: Conditions, listing: Listing, seconds: float) -> Answer[Any]:
    """`HOLDS` if no prior over its statements meets the conditions."""
    deadline = time.monotonic() + seconds
    if not listing.places:
        return Answer(Verdict.HOLDS)
    # One world for each support finds most counterexamples, and simpler ones.
    few, is_relaxed = replace(listing, each=1), conditions.assumed != instance.conditions.assumed
    if listing.each > 1 and not is_relaxed and few.fits(seconds):
        answer = attempt(instance, conditions, few.shape(), deadline - seconds * 2 / 3, find)
        if answer.witness is not None:
            return answer
    if not listing.fits(seconds):
        return Answer(Verdict.UNKNOWN, reason=TOO_LARGE)
    answer = attempt(instance, conditions, listing.shape(), deadline, find)
    if answer.verdict is Verdict.HOLDS and conditions.is_approximate:
        return Answer(Verdict.UNKNOWN, reason=APPROXIMATE)
    return answer
