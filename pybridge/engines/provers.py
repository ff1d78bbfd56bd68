"""The engines that prove, in the order in which they are asked. This runs in the worker process."""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pybridge.engines import defined, everywhere
from pybridge.engines.proof import Failure, Goal, Proof, Review
from pybridge.language.analysis import asserted, implication
from pybridge.models.claim import Claim
from pybridge.models.reading import as_stored

Prover = Callable[[Goal, float], Proof | Failure | None]
FindInstance = Callable[[Claim, float], Mapping[str, Any] | None]

#: Seconds for each of two tries: to find an instance of a proved claim, or else to prove it vacuous.
_VACUITY_TURNS = (0.5, 4.0)


def _provers() -> Sequence[Prover]:
    """Each gives `None` for a claim that it does not understand. Only the worker loads them."""
    from pybridge.engines.catalogued import prover as catalogued
    from pybridge.engines.sums import prover as sums

    return (catalogued.find_proof, sums.attempt)


def warm_up(seconds: float) -> Iterator[None]:
    """Loads the provers, which is start-up and no part of a search's time."""
    _provers()
    yield None


def find_proof(goal: Goal, seconds: float) -> Proof | Failure:
    return defined.find_proof(_where_defined, goal, seconds)


def _where_defined(goal: Goal, seconds: float) -> Proof | Failure:
    if goal.claim.model.signature.corpus_averages:
        from pybridge.engines.sampled import prover as sampled

        return sampled.find_proof(_where_defined, goal, seconds)
    if not goal.claim.has_logarithms:
        return everywhere.find_proof(_at_corpus, goal, seconds)
    from pybridge.engines import elementary

    return everywhere.find_proof(partial(elementary.find_proof, _at_corpus), goal, seconds)


def _at_corpus(goal: Goal, seconds: float) -> Proof | Failure:
    """Each prover but the last may use a share of the time that is left."""
    # At fixed sizes the first may have a tree of cases to find.
    share = 0.75 if goal.sizes else 0.5
    deadline, provers = time.monotonic() + seconds, _provers()
    failures = []
    for prover in provers:
        found = prover(goal, (deadline - time.monotonic()) * (1 if prover is provers[-1] else share))
        if isinstance(found, Proof):
            return found
        failures += [found] if found else []
    first = failures[0] if failures else Failure("no prover found an argument")
    return replace(first, cut_short=any(failure.timed_out for failure in failures))


def attempt(
    goal: Goal,
    seconds: float,
    aim: float = math.inf,
    find_instance: FindInstance | None = None,
    confirm: bool = True,
) -> Iterator[Proof | Review | Failure]:
    """A `Failure`; or a `Proof`, and then its `Review`, so that Lean can run meanwhile."""
    deadline = time.monotonic() + seconds
    found = find_proof(goal, min(seconds, aim))
    if isinstance(found, Failure):
        yield found
        return
    yield replace(found, confirm=None)
    review = Review(found.confirm() if confirm and found.confirm else 0)
    yield review
    if not find_instance:
        return
    claim = goal.claim.assuming(*found.conditions)
    for turn in _VACUITY_TURNS:
        if instance := find_instance(claim, min(deadline - time.monotonic(), turn)):
            yield replace(review, instance=instance)
            return
        never = as_stored(claim.vacuity() if turn == _VACUITY_TURNS[0] else _with_premises(claim.vacuity()))
        quick = turn == _VACUITY_TURNS[0]
        found = find_proof(replace(goal, claim=never, quick=quick), min(deadline - time.monotonic(), turn))
        if isinstance(found, Proof):
            yield replace(review, vacuous=(never.assuming(*found.conditions), replace(found, confirm=None)))
            return


def _with_premises(claim: Claim) -> Claim:
    """With the user's assumptions repeated as premises, which guide the provers as assumptions do not."""
    own = (each.formula for each in claim.assumptions if each.own and each.formula)
    said = [asserted(x) for x in own if not (x.level and claim.model.signature.corpus_averages)]
    return claim.with_formula(implication(said, claim.formula))
