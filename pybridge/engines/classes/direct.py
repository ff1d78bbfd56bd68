"""The reference encoding: every statement, and enough worlds to stand for every prior."""

import time
from dataclasses import replace
from typing import Any

from pybridge.engines.classes.attempt import attempt
from pybridge.engines.classes.instance import Conditions, Declined, Instance
from pybridge.engines.classes.listing import Listing
from pybridge.engines.problem import Answer, Verdict
from pybridge.models.claim import Claim
from pybridge.models.sizes import Size
from pybridge.solver.solving import find

TOO_LARGE = "no counterexample was found, and there are too many worlds to list"
UNBOUNDED = "no counterexample was found, and the search cannot cover every size of Omega"
APPROXIMATE = "no counterexample was found, and the search is not complete for ln, exp and sqrt"

#: Roughly how many statements of listed worlds are translated in a second.
_PLACES_A_SECOND = 20_000
#: Where the sizes leave |Ω| open: the most statements besides those that they call for.
_MOST_SPARE = 3


def decide_directly(claim: Claim, size: Size, seconds: float) -> Answer[Any]:
    deadline = time.monotonic() + seconds
    try:
        instance = Instance(claim, size)
        if instance.omega is not None:
            return by_listing(instance, instance.conditions, instance.omega, seconds)
        for spare in range(_MOST_SPARE + 1):
            share = (deadline - time.monotonic()) / (_MOST_SPARE + 1 - spare)
            answer = by_listing(
                instance, instance.conditions, int(sum(instance.numbers.values())) + spare, share
            )
            if answer.witness is not None:
                return answer
        return Answer(Verdict.UNKNOWN, reason=UNBOUNDED)
    except Declined as reason:
        return Answer(Verdict.UNKNOWN, reason=str(reason))


def by_listing(instance: Instance, conditions: Conditions, omega: int, seconds: float) -> Answer[Any]:
    """`HOLDS` if no prior over so many statements meets the conditions."""
    deadline, places = time.monotonic() + seconds, seconds * _PLACES_A_SECOND
    if not (whole := Listing.of(instance, conditions, omega, places)):
        return Answer(Verdict.UNKNOWN, reason=TOO_LARGE)
    if whole.supports and not whole.counts:
        return Answer(Verdict.HOLDS)
    # One world for each support finds most counterexamples, and simpler ones.
    if (
        whole.each > 1
        and conditions.assumed == instance.conditions.assumed
        and (few := replace(whole, each=1)).fits(places)
    ):
        answer = attempt(instance, conditions, few.shape(), deadline - seconds * 2 / 3, find)
        if answer.witness is not None:
            return answer
    if not whole.fits(places):
        return Answer(Verdict.UNKNOWN, reason=TOO_LARGE)
    answer = attempt(instance, conditions, whole.shape(), deadline, find)
    if answer.verdict is Verdict.HOLDS and conditions.is_approximate:
        return Answer(Verdict.UNKNOWN, reason=APPROXIMATE)
    return answer
