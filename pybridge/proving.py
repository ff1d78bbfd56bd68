"""Finding a proof and having Lean check it. `prove`, `search` and `sharpen` all certify a true claim so."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from pybridge.catalogue.papers import named
from pybridge.engines.problem import Verdict
from pybridge.engines.proof import Failure, Goal, Proof, Review
from pybridge.engines.provers import attempt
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


def try_to_prove(
    theorem: Theorem,
    seconds: float,
    output: Path | None = None,
    on_step: Callable[[str], None] | None = None,
    aim: float = math.inf,
    even_if_vacuous: bool = False,
) -> Attempt:
    """Under a hard limit on the search's time. The provers give up at `aim`; the review goes on."""
    tell, catalogue = on_step or (lambda _: None), current("facts")
    titles = {result.id: named(result) for result in catalogue.results}
    tell("looking for a proof")
    with worker.borrow() as process:
        goal = Goal(theorem.claim, theorem.sizes, catalogue.facts, titles)
        news = process.run(partial(attempt, aim=aim), goal, seconds=seconds)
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
        try:
            reviews = [review for review in news if isinstance(review, Review)]
        except worker.StoppedError:
            reviews = []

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
    review = reviews[0] if reviews else Review(0, None)
    if review.vacuous and not even_if_vacuous:
        contradiction = _source(Theorem(DEFAULT_NAME, theorem.claim.vacuity(), theorem.sizes), review.vacuous)
        if check_source(contradiction, [DEFAULT_NAME], against=working_library()).ok:
            kept = save_certificate(contradiction, "Vacuous")
            vacuous = replace(review.vacuous, conditions=found.conditions)
            return Attempt(Verdict.VACUOUS, theorem, unknown.seconds, vacuous, kept)
    kept = save_certificate(source, "Proof", output)
    return Attempt(Verdict.PROVED, theorem, unknown.seconds, found, kept, review.identities)


def _source(theorem: Theorem, proof: Proof) -> str:
    return theorem.proved(proof.imports, proof.tactics, proof.argument, proof.uses)
