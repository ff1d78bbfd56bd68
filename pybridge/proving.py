"""Finding a proof and having Lean check it. `prove`, `search` and `sharpen` all certify a true claim so."""

import math
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from pybridge.catalogue.papers import named
from pybridge.engines.problem import Verdict
from pybridge.engines.proof import Failure, Goal, Proof, Review
from pybridge.engines.provers import FindInstance, attempt
from pybridge.errors import BadInput
from pybridge.lean.check import check_source
from pybridge.lean.checkout import working_library
from pybridge.lean.current import current
from pybridge.lean.store import save_certificate
from pybridge.lean.theorem import DEFAULT_NAME, Theorem
from pybridge.solver import worker


@dataclass(frozen=True)
class Attempt:
    """`PROVED` and `VACUOUS` come with a file that Lean has accepted. Otherwise it is `UNKNOWN`."""

    verdict: Verdict
    theorem: Theorem
    """With the proof's `conditions` among its assumptions."""
    seconds: float
    """The search for the proof, without Lean."""
    proof: Proof | None = None
    certificate: Path | None = None
    identities: int = 0
    """How many identities of the proof sympy has confirmed."""
    failure: Failure | None = None
    instance: Mapping[str, Any] | None = None


def try_to_prove(
    theorem: Theorem,
    seconds: float,
    output: Path | None = None,
    on_step: Callable[[str], None] | None = None,
    aim: float = math.inf,
    find_instance: FindInstance | None = None,
) -> Attempt:
    """Under a hard limit on the search's time. The provers give up at `aim`; the review goes on.

    Without `find_instance`, it is not asked whether the claim is vacuous.
    """
    tell, catalogue = on_step or (lambda _: None), current("facts")
    titles = {result.id: named(result) for result in catalogue.results}
    tell("looking for a proof")
    with worker.borrow() as process:
        goal = Goal(theorem.claim, theorem.sizes, catalogue.facts, titles)
        news = process.run(partial(attempt, aim=aim, find_instance=find_instance), goal, seconds=seconds)
        start = time.perf_counter()
        try:
            found = next(news)
        except worker.StoppedError as error:
            found = Failure(str(error))
        unknown = Attempt(Verdict.UNKNOWN, theorem, min(time.perf_counter() - start, seconds))
        if isinstance(found, Proof):
            tell("Lean is checking the proof")
            theorem = replace(theorem, claim=theorem.claim.assuming(*found.conditions))
            source = _source(theorem, found)
            checked = check_source(source, [theorem.name], against=working_library())
        review = Review()
        with suppress(worker.StoppedError):
            for each in news:
                review = each if isinstance(each, Review) else review

    if not isinstance(found, Proof):
        assert isinstance(found, Failure)
        return replace(unknown, failure=found)
    if not checked.ok:
        # Lean reports a fault of the whole theorem, such as a limit on its work, at the name too.
        alone = check_source(theorem.name_alone(found.imports), [theorem.name], against=working_library())
        if any(problem.line for problem in alone.problems):
            raise BadInput(f"Lean does not accept the name {theorem.name}; choose another --name")
        reason = f"Lean did not accept the proof that was found:\n{checked.report}"
        return replace(unknown, failure=Failure(reason))
    if review.vacuous:
        never, proof = review.vacuous
        contradiction = _source(Theorem(DEFAULT_NAME, never, theorem.sizes), proof)
        if check_source(contradiction, [DEFAULT_NAME], against=working_library()).ok:
            theorem = replace(theorem, claim=theorem.claim.assuming(*proof.conditions))
            kept = save_certificate(contradiction, "Vacuous")
            return Attempt(Verdict.VACUOUS, theorem, unknown.seconds, proof, kept)
    kept = save_certificate(source, "Proof", output)
    return Attempt(
        Verdict.PROVED, theorem, unknown.seconds, found, kept, review.identities, None, review.instance
    )


def _source(theorem: Theorem, proof: Proof) -> str:
    return theorem.proved(proof.imports, proof.tactics, proof.argument, proof.uses, proof.before)
