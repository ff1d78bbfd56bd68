"""A whole run of `prove`: find a proof and have Lean check it, or else look for a counterexample."""

import math
import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack

from pybridge.digits import any_length
from pybridge.engines.problem import Verdict
from pybridge.lean.store import save_certificate
from pybridge.lean.theorem import DEFAULT_NAME
from pybridge.prove.glance import glance
from pybridge.prove.result import ProofResult
from pybridge.proving import Attempt, try_to_prove
from pybridge.search.driver import (
    DEFAULT_TIMEOUT,
    find_counterexample,
    with_certificate,
    with_every_corpus_proof,
)
from pybridge.search.instance import find_instance
from pybridge.search.request import Asked, Destination, Request, read_destination, read_request, read_timeout
from pybridge.search.sizes import theorem_at
from pybridge.search.task import Task
from pybridge.solver import worker

#: The part of the time limit that the search for a proof may use.
_PROOF_SHARE = 0.6
_FIRST_ROUND_SECONDS = 4.0
#: The most that the unasked-for proof under the paper's reading may add to a refutation.
_EVERY_CORPUS_SECONDS = 4.0


@any_length()
def prove(
    claim: Asked,
    *,
    timeout: float = DEFAULT_TIMEOUT,
    name: str = DEFAULT_NAME,
    output: Destination = None,
    starter: Destination = None,
    refute: bool = True,
    on_step: Callable[[str], None] | None = None,
    **request: Unpack[Request],
) -> ProofResult:
    """Prove a claim, or the catalogued result with this id, for every size or at those given.

    The arguments are the flags of `innovation prove`. Without `refute`, no counterexample is looked
    for. Raises `BadInput` for a claim or an option that cannot be used.
    """
    worker.start()
    stated, sizes = read_request(claim, request)
    theorem = theorem_at(stated, sizes, name)
    unproved = theorem.unproved()
    output = read_destination("--output", output, stated)
    again = starter is not None and _holds(Path(starter), unproved)
    start_file = Path(starter) if starter and again else read_destination("--starter", starter)
    left = read_timeout(timeout)
    false, spent = glance(Task(stated), sizes, left / 10) if refute else (False, 0.0)
    left -= spent
    look = partial(find_instance, theorem.sizes) if theorem.may_be_vacuous else None
    # A short round comes first, so that a long search for a proof does not hold up an easy counterexample.
    for patience in (_FIRST_ROUND_SECONDS, math.inf) if refute else (math.inf,):
        seconds = min(patience, left * (_PROOF_SHARE if refute else 1))
        attempt = Attempt(Verdict.UNKNOWN, theorem, 0)
        attempt = attempt if false else try_to_prove(theorem, seconds, output, on_step, find_instance=look)
        result, left = ProofResult(attempt), left - attempt.seconds
        last = patience == math.inf or not (attempt.failure and attempt.failure.timed_out)
        if result.verdict is Verdict.UNKNOWN and refute and left > 0:
            # The user has a condition to add, and should hear of it soon.
            is_brief = not last or (attempt.failure and attempt.failure.undefined)
            seconds = min(_FIRST_ROUND_SECONDS, left / 4) if is_brief else left
            found = find_counterexample(Task(stated), sizes, seconds, not request.get("regular"), on_step)
            result, left = ProofResult(attempt, with_certificate(found, output)), left - found.seconds
        if last or result.verdict is not Verdict.UNKNOWN or left <= 0:
            break
    if result.refutation and result.refutation.every_corpus:
        found = with_every_corpus_proof(result.refutation, [(theorem, _EVERY_CORPUS_SECONDS)], left, on_step)
        proof = found.every_corpus_search and found.every_corpus_search.proof
        found = replace(found, every_corpus=proof.verdict) if proof else found
        result, left = replace(result, search=found), left - found.proof_seconds
    if result.verdict is Verdict.UNKNOWN and start_file:
        result = replace(result, starter=save_certificate(unproved, "Starter", start_file))
    return replace(result, seconds=timeout - left)


def _holds(path: Path, text: str) -> bool:
    return os.path.isfile(path) and path.read_bytes() == text.encode()
