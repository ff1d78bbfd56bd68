"""The engines that prove, in the order in which they are asked. This runs in the worker process."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from pybridge.engines import everywhere
from pybridge.engines.proof import Failure, Goal, Proof, Review
from pybridge.language.analysis import premises

Prover = Callable[[Goal, float], Proof | Failure | None]

_VACUITY_SECONDS = 1.0


def _provers() -> Sequence[Prover]:
    """Each gives `None` for a claim that it does not understand. Only the worker loads them."""
    from pybridge.engines.catalogued import prover as catalogued
    from pybridge.engines.sums import prover as sums

    return (catalogued.find_proof, sums.attempt)


def find_proof(goal: Goal, seconds: float) -> Proof | Failure:
    if goal.claim.model.signature.corpus_averages:
        from pybridge.engines.sampled import prover as sampled

        return sampled.find_proof(find_proof, goal, seconds)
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


def attempt(goal: Goal, seconds: float, aim: float = math.inf) -> Iterator[Proof | Review | Failure]:
    """A `Failure`; or a `Proof`, and then its `Review`, so that Lean can run meanwhile."""
    deadline = time.monotonic() + seconds
    found = find_proof(goal, min(seconds, aim))
    if isinstance(found, Failure):
        yield found
        return
    yield replace(found, confirm=None)
    claim, vacuous = goal.claim.assuming(*found.conditions), None
    if premises(claim.formula) or claim.provisos or goal.sizes or any(x.own for x in claim.assumptions):
        contradiction = replace(goal, claim=claim.vacuity(), quick=True)
        vacuous = find_proof(contradiction, min(deadline - time.monotonic(), _VACUITY_SECONDS))
    proved = replace(vacuous, confirm=None) if isinstance(vacuous, Proof) else None
    yield Review(found.confirm() if found.confirm else 0, proved)
