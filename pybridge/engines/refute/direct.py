"""The reference encoding: every statement, and enough worlds to stand for every prior."""

import time
from dataclasses import replace

from pybridge.engines.problem import Answer, Verdict
from pybridge.engines.refute.attempt import attempt
from pybridge.engines.refute.conditions import Conditions
from pybridge.engines.refute.instance import Instance
from pybridge.engines.refute.listing import Listing
from pybridge.solver.solving import find
from pybridge.solver.worker import OUT_OF_TIME

TOO_LARGE = "no counterexample was found, and there are too many worlds to list"
UNBOUNDED = "no counterexample was found, and the search cannot cover every size of Omega"
APPROXIMATE = "no counterexample was found, and the search is not complete for ln, exp and sqrt"

#: Where the sizes leave |Ω| open: the most statements besides those that they call for.
_MOST_SPARE = 3
#: A listing is put off once so many that were no larger have run out of as much time.
_TIMEOUTS = 3


def decide_directly(instance: Instance, deadline: float) -> Answer:
    if instance.omega is not None:
        return by_listing(instance, instance.conditions, instance.omega, deadline - time.monotonic(), [])
    for spare in range(_MOST_SPARE + 1):
        omega = int(sum(instance.bounds.values())) + spare
        share = (deadline - time.monotonic()) / (_MOST_SPARE + 1 - spare)
        if (answer := by_listing(instance, instance.conditions, omega, share, [])).witness:
            return answer
    return Answer(Verdict.UNKNOWN, reason=UNBOUNDED)


def by_listing(
    instance: Instance, conditions: Conditions, omega: int, seconds: float, timeouts: list[tuple[float, int]]
) -> Answer:
    """`HOLDS` if no prior over so many statements meets the conditions.

    `timeouts` has the seconds and the places of each listing that ran out of time, and this one may join it.
    """
    if not (listing := Listing.of(instance, conditions, omega, seconds)):
        return Answer(Verdict.UNKNOWN, reason=TOO_LARGE)
    if not listing.places:
        return Answer(Verdict.HOLDS)
    if sum(had >= seconds and places <= listing.places for had, places in timeouts) >= _TIMEOUTS:
        return Answer(Verdict.UNKNOWN, reason=OUT_OF_TIME)
    deadline = time.monotonic() + seconds
    # One world for each support finds most counterexamples, and simpler ones.
    few, is_relaxed = replace(listing, each=1), conditions.assumed != instance.conditions.assumed
    if listing.each > 1 and not is_relaxed and few.fits(seconds):
        answer = attempt(instance, conditions, few.shape(), deadline - seconds * 2 / 3, find)
        if answer.witness is not None:
            return answer
    if not listing.fits(seconds):
        return Answer(Verdict.UNKNOWN, reason=TOO_LARGE)
    answer = attempt(instance, conditions, listing.shape(), deadline, find)
    if answer.reason == OUT_OF_TIME:
        timeouts.append((seconds, listing.places))
    if answer.verdict is Verdict.HOLDS and conditions.is_approximate:
        return Answer(Verdict.UNKNOWN, reason=APPROXIMATE)
    return answer
