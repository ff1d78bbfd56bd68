"""A whole run of `prove`: find a proof and have Lean check it, or else look for a counterexample."""

import math
import os
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from pybridge.catalogue import Catalogue
from pybridge.catalogue.current import current
from pybridge.claims.syntax import Formula
from pybridge.digits import any_length
from pybridge.errors import BadInput
from pybridge.lean.check import check_source
from pybridge.lean.checkout import working_library
from pybridge.lean.store import save_certificate
from pybridge.prove.certificate import DEFAULT_NAME, Theorem
from pybridge.prove.facts import facts_of
from pybridge.prove.job import OUT_OF_TIME, Draft, Failure, Review, attempt
from pybridge.prove.result import ProofResult
from pybridge.search import Verdict, search
from pybridge.search.driver import DEFAULT_TIMEOUT
from pybridge.search.request import Destination, Names, read_destination, read_request, read_timeout
from pybridge.search.task import vacuity
from pybridge.solver import worker

#: The part of the time limit that the search for a proof may use.
_PROOF_SHARE = 0.6
_FIRST_ROUND_SECONDS = 4.0


@any_length()
def prove(
    claim: str | Formula,
    *,
    assume: Names | None = None,
    drop: Names = (),
    timeout: float = DEFAULT_TIMEOUT,
    name: str = DEFAULT_NAME,
    output: Destination = None,
    starter: Destination = None,
    refute: bool = True,
    on_step: Callable[[str], None] | None = None,
) -> ProofResult:
    """Prove a claim, or the catalogued result with this id, for every size.

    The arguments are the flags of `innovation prove`. Without `refute`, no counterexample is looked
    for. Raises `BadInput` for a claim or an option that cannot be used.
    """
    worker.start()
    theorem = Theorem(name, *read_request(claim, assume, drop))
    unproved, catalogue = theorem.unproved(), current("facts")
    output = read_destination("--output", output, theorem.claim)
    again = starter is not None and _holds(Path(starter), unproved)
    start_file = Path(starter) if starter and again else read_destination("--starter", starter)
    left, tell = read_timeout(timeout), on_step or (lambda _: None)
    # A short round comes first, so that a long search for a proof does not hold up an easy counterexample.
    for patience in (_FIRST_ROUND_SECONDS, math.inf) if refute else (math.inf,):
        result = _by_proof(
            theorem, catalogue, min(patience, left * (_PROOF_SHARE if refute else 1)), output, tell
        )
        left -= result.seconds
        last = patience == math.inf or result.reason != OUT_OF_TIME
        if result.verdict is Verdict.UNKNOWN and refute and left > 0:
            seconds = left if last else min(patience, left / 4)
            result = _by_search(result, seconds, output, on_step)
            left -= result.search.seconds if result.search else 0
        if last or result.verdict is not Verdict.UNKNOWN or left <= 0:
            break
    if result.verdict is Verdict.UNKNOWN and start_file:
        result = replace(result, starter=save_certificate(unproved, "Starter", start_file))
    return replace(result, seconds=timeout - left)


def _holds(path: Path, text: str) -> bool:
    return os.path.isfile(path) and path.read_bytes() == text.encode()


def _by_search(
    unknown: ProofResult, seconds: float, output: Path | None, on_step: Callable[[str], None] | None
) -> ProofResult:
    claim, assumed = unknown.theorem.claim, list(unknown.theorem.assumptions) or "none"
    found = search(claim, assume=assumed, timeout=seconds, output=output, on_step=on_step)
    # What is vacuous at the sizes searched may not be at others.
    if found.verdict is Verdict.REFUTED:
        return ProofResult(found.verdict, unknown.theorem, unknown.seconds, found.certificate, search=found)
    return replace(unknown, search=found)


def _is_vacuous(theorem: Theorem, draft: Draft) -> bool:
    contradiction = Theorem(DEFAULT_NAME, vacuity(theorem.claim), theorem.assumptions)
    return check_source(contradiction.proved(draft), [DEFAULT_NAME], against=working_library()).ok


def _by_proof(
    theorem: Theorem, catalogue: Catalogue, seconds: float, output: Path | None, tell: Callable[[str], None]
) -> ProofResult:
    titles = {result.id: result.name for result in catalogue.results}
    tell("looking for a proof")
    with worker.borrow() as process:
        news = process.run(
            attempt, theorem.claim, theorem.assumptions, facts_of(catalogue), titles, seconds=seconds
        )
        start = time.perf_counter()
        try:
            draft = next(news)
        except worker.StoppedError as error:
            draft = Failure(str(error))
        unknown = ProofResult(Verdict.UNKNOWN, theorem, min(time.perf_counter() - start, seconds))
        if isinstance(draft, Draft):
            tell("Lean is checking the proof")
            source = theorem.proved(draft)
            checked = check_source(source, [theorem.name], against=working_library())
        try:
            reviews = [review for review in news if isinstance(review, Review)]
        except worker.StoppedError:
            reviews = []

    if not isinstance(draft, Draft):
        assert isinstance(draft, Failure)
        return replace(unknown, reason=draft.missing, argument=draft.established)
    if not checked.ok:
        # Lean reports a fault of the whole theorem, such as a limit on its work, at the name too.
        if not check_source(theorem.name_alone(draft), [theorem.name], against=working_library()).ok:
            raise BadInput(f"Lean does not accept the name {theorem.name}; choose another --name")
        return replace(unknown, reason=f"Lean did not accept the proof that was found:\n{checked.report}")
    if any(review.vacuous and _is_vacuous(theorem, review.vacuous) for review in reviews):
        reason = "Lean checked that no size meets the assumptions and the premise, with no denominator zero"
        return replace(unknown, verdict=Verdict.VACUOUS, reason=reason)
    return replace(
        unknown,
        verdict=Verdict.PROVED,
        certificate=save_certificate(source, "Proof", output),
        argument=draft.argument,
        lemmas=tuple(fact.lean for fact in draft.facts),
        identities=sum(review.identities for review in reviews if review.confirmed),
    )
