"""A whole run of `prove`: find a proof and have Lean check it, or else look for a counterexample."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Unpack

from pybridge.digits import any_length
from pybridge.engines.problem import Verdict
from pybridge.errors import BadInput
from pybridge.language.signature import Names
from pybridge.lean.store import save_certificate
from pybridge.lean.theorem import DEFAULT_NAME
from pybridge.models.claim import Claim
from pybridge.proof.outline import Outline, OwnLemma
from pybridge.proof.reading import Texts, lemma_names, read_outline
from pybridge.prove.questions import read_questions
from pybridge.prove.result import ProofResult
from pybridge.proving import Attempt, try_to_prove
from pybridge.search.driver import (
    DEFAULT_TIMEOUT,
    find_counterexample,
    glance,
    with_certificate,
    with_every_corpus_proof,
)
from pybridge.search.instance import find_instance
from pybridge.search.request import (
    Asked,
    Destination,
    Request,
    defining_files,
    read_destination,
    read_output,
    read_request,
    read_timeout,
)
from pybridge.search.result import SearchResult
from pybridge.search.sizes import theorem_at
from pybridge.search.task import Task
from pybridge.solver import worker

#: The part of the time limit that the search for a proof may use.
_PROOF_SHARE = 0.75
_FIRST_ROUND_SECONDS = 4.0
#: The most that the unasked-for proof under the paper's reading may add to a refutation.
_EVERY_CORPUS_SECONDS = 4.0


@any_length()
def prove(
    claim: Asked,
    *,
    steps: Texts | Outline = (),
    uses: Texts = (),
    without: Texts = (),
    timeout: float = DEFAULT_TIMEOUT,
    name: str = DEFAULT_NAME,
    output: Destination = None,
    starter: Destination = None,
    refute: bool = True,
    on_step: Callable[[str], None] | None = None,
    **request: Unpack[Request],
) -> ProofResult:
    """Prove a claim, or the catalogued result with this id, for every size or at those given.

    The arguments are the flags of `innovation prove`, and `timeout` is for each step. Without `refute`, no
    counterexample is looked for. Raises `BadInput` for a claim, a step or an option that cannot be used.
    """
    worker.start()
    stated, sizes, names = read_request(claim, request)
    theorem, outline = theorem_at(stated, sizes, name), _outline(stated, names, request, steps, uses, without)
    unproved = theorem.unproved()
    output, start_file = (
        read_output(output, stated),
        read_destination("--starter", starter, lambda text: text == unproved),
    )
    left = read_timeout(timeout)
    seen = glance(stated, sizes, left / 10) if refute else None
    false, spent = (seen.verdict is Verdict.REFUTED, seen.seconds) if seen else (False, 0.0)
    look = partial(find_instance, theorem.sizes) if theorem.may_be_vacuous else None
    result, left = ProofResult(Attempt(Verdict.UNKNOWN, theorem, 0)), left - spent

    def search(asked: Claim, seconds: float) -> SearchResult:
        """For a counterexample to the claim, or to one of its steps."""
        nonlocal spent
        is_claim = asked is stated
        found = find_counterexample(
            Task(asked), sizes, seconds, is_claim and not request.get("regular"), on_step
        )
        spent += found.seconds
        return with_certificate(found, output if is_claim else None)

    # A short round comes first, so that a long search for a proof does not hold up an easy counterexample.
    for patience in (_FIRST_ROUND_SECONDS, math.inf) if refute else (math.inf,):
        seconds = min(patience, left * (_PROOF_SHARE if refute else 1))
        # Of a false claim, the user still wants to know which step is wrong.
        if outline.steps or not false:
            marked = outline.refuted_at(result.false_steps)
            attempt = try_to_prove(theorem, seconds, output, on_step, find_instance=look, outline=marked)
            result, left = replace(result, attempt=attempt), left - min(attempt.seconds, seconds)
            spent += attempt.seconds
        failure = result.attempt.failure
        last = false or patience == math.inf or not (failure and failure.timed_out)
        if result.verdict is not Verdict.UNKNOWN or not refute or left <= 0:
            break
        # The user has a condition to add or a step to mend, and should hear of it soon.
        brief, is_brief = min(_FIRST_ROUND_SECONDS, left / 4), not last or bool(result.undefined)
        proved = {place for place, each in enumerate(result.attempt.steps) if not each.missing}
        asked = {place: outline.claim_of(place, stated, proved) for place in result.gaps}
        searched = {place: search(each, brief if is_brief else left) for place, each in asked.items()}
        result = replace(result, step_searches={**result.step_searches, **searched})
        found = search(stated, brief if is_brief or (result.false_steps and not false) else left)
        result, left = (
            replace(result, search=found),
            left - max(x.seconds for x in (found, *searched.values())),
        )
        if last or result.refutation or left <= 0:
            break
    if result.refutation and result.refutation.every_corpus:
        found = with_every_corpus_proof(result.refutation, theorem, _EVERY_CORPUS_SECONDS, left, on_step)
        proof = found.every_corpus_search and found.every_corpus_search.proof
        found = replace(found, every_corpus=proof.verdict) if proof else found
        result, spent = replace(result, search=found), spent + found.proof_seconds
    if result.verdict is Verdict.UNKNOWN and start_file:
        result = replace(result, starter=save_certificate(unproved, "Starter", start_file))
    return replace(result, seconds=spent)


def _outline(claim: Claim, names: Names, request: Request, steps: Texts | Outline, *hints: Texts) -> Outline:
    """Its lemmas may be claims of the files that define its names."""
    if isinstance(steps, Outline):
        return steps
    typed = [each if isinstance(each, str) else list(each) for each in (steps, *hints)]
    wanted, lemmas = lemma_names(*typed[:2]), dict[str, OwnLemma]()
    for file in defining_files(request) if wanted else ():
        for each in (
            x.lemma for x in read_questions(file, DEFAULT_TIMEOUT, wanted) if x.entry.name in wanted
        ):
            if lemmas.setdefault(each.name, each) != each:
                raise BadInput(f"two files have a claim named {each.name}")
    return read_outline(claim, names, lemmas, *typed)
