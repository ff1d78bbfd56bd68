"""The search for a proof, and its review for vacuity. This runs in the worker process."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from importlib import import_module
from typing import Any

from pybridge.engines.proof import Failure, Goal, Proof, Review
from pybridge.language.analysis import depends_on_world, implication
from pybridge.language.syntax import ONE, Comparison, Probability
from pybridge.models.claim import Claim
from pybridge.models.reading import as_stored
from pybridge.proof.outline import Outline

FindInstance = Callable[[Claim, float], Mapping[str, Any] | None]

#: Seconds for each of two tries: to find an instance of a proved claim, or else to prove it vacuous.
_VACUITY_TURNS = (0.5, 4.0)


def warm_up(seconds: float) -> Iterator[None]:
    """Loads the prover, which is start-up and no part of a search's time."""
    import_module("pybridge.engines.prove.theorems")
    yield None


def find_proof(goal: Goal, seconds: float) -> Proof | Failure:
    """`seconds` is for each step."""
    from pybridge.engines.prove.theorems import TheoremProver  # Only the worker loads the prover.

    return TheoremProver(goal, seconds).run()


def attempt(
    goal: Goal,
    seconds: float,
    aim: float = math.inf,
    find_instance: FindInstance | None = None,
) -> Iterator[Proof | Review | Failure]:
    """A `Failure`; or a `Proof`, and then its `Review`, so that Lean can run meanwhile."""
    deadline = time.monotonic() + seconds
    found = find_proof(goal, min(seconds, aim))
    if isinstance(found, Failure):
        yield found
        return
    yield replace(found, confirm=None)
    review = Review(found.confirm() if goal.is_written and found.confirm else 0)
    yield review
    if not find_instance:
        return
    if goal.outline.steps or goal.outline.lemmas:
        # The time is for each step, and together they may have used more.
        deadline = time.monotonic() + seconds
    claim = goal.claim.assuming(*found.conditions)
    for turn, quick in zip(_VACUITY_TURNS, (True, False), strict=True):
        if instance := find_instance(claim, min((deadline - time.monotonic()) / 2, turn)):
            yield replace(review, instance=instance)
            return
        never = as_stored(claim.vacuity() if quick else _with_premises(claim.vacuity()))
        found = find_proof(
            replace(goal, claim=never, quick=quick, outline=Outline(), memory=None),
            min(deadline - time.monotonic(), turn),
        )
        if isinstance(found, Proof):
            yield replace(review, vacuous=(never.assuming(*found.conditions), replace(found, confirm=None)))
            return


def _with_premises(claim: Claim) -> Claim:
    """With the user's assumptions repeated as premises, which guide the provers as assumptions do not."""
    own = (each.formula for each in claim.assumptions if each.own and each.formula)
    kept = (x for x in own if not (x.level and claim.model.signature.corpus_averages))
    said = [Comparison("=", Probability(x), ONE) if depends_on_world(x) else x for x in kept]
    return claim.with_formula(implication(said, claim.formula))
