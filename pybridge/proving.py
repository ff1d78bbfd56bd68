"""Finding a proof and having Lean check it. `prove`, `search` and `sharpen` all certify a true claim so."""

import math
import re
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from pybridge.catalogue.papers import named
from pybridge.engines.problem import Verdict
from pybridge.engines.proof import Failure, Goal, Proof, Review
from pybridge.engines.provers import FindInstance, attempt, warm_up
from pybridge.errors import BadInput
from pybridge.language.analysis import conclusion
from pybridge.lean.check import Checked, check_source
from pybridge.lean.checkout import working_library
from pybridge.lean.current import current
from pybridge.lean.store import record, save_certificate
from pybridge.lean.theorem import DEFAULT_NAME, Theorem
from pybridge.proof.outline import Outline, Reported, Step
from pybridge.proof.reading import outline_to_json
from pybridge.solver import worker
from pybridge.version import VERSION

_REJECTED = "Lean did not accept the proof that was found:\n"
_GAP = re.compile(r"^declaration uses .sorry.|^\S+ depends on sorryAx$")


@dataclass(frozen=True)
class Attempt:
    """`PROVED` and `VACUOUS` come with a file that Lean has accepted, if it was asked."""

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
    outline: Outline = field(default_factory=Outline)
    steps: Sequence[Reported] = ()
    """The last is the claim's own conclusion. Lean has accepted each of which nothing is `missing`."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """What a printed proof calls each lemma."""

    @property
    def argument(self) -> tuple[str, ...]:
        """A sentence for each step."""
        return tuple(each.sentence(self.titles.__getitem__) for each in self.steps)


def try_to_prove(
    theorem: Theorem,
    seconds: float,
    output: Path | None = None,
    on_step: Callable[[str], None] | None = None,
    aim: float = math.inf,
    find_instance: FindInstance | None = None,
    outline: Outline | None = None,
    certify: bool = True,
) -> Attempt:
    """`seconds` is for each step, and their sum a hard limit.

    The provers give up at `aim`; the review goes on. Without `find_instance`, it is not asked whether the
    claim is vacuous. Without `certify`, Lean does not check the proof.
    """
    tell, catalogue, outline = on_step or (lambda _: None), current("facts"), outline or Outline()
    titles = {x.id: named(x) for x in catalogue.results} | {
        x.name: f"the lemma {x.name}" for x in outline.lemmas
    }
    memory = record("steps", repr((VERSION, catalogue.facts))) if outline.steps or outline.lemmas else None
    goal = Goal(
        theorem.claim, theorem.sizes, catalogue.facts, outline=outline, memory=memory, is_written=certify
    )
    limit = seconds * sum(
        len(x.steps) + 1 for x in (outline, *(each.outline for each in outline.every_lemma))
    )
    tell("looking for a proof")
    with worker.borrow() as process:
        list(process.run(warm_up, seconds=math.inf))
        job = partial(attempt, aim=aim, find_instance=find_instance)
        news, start = process.run(job, goal, seconds=limit, aim=seconds), time.perf_counter()
        try:
            found = next(news)
        except worker.StoppedError as error:
            found = Failure(str(error), timed_out=str(error) == worker.OUT_OF_TIME)
        assert isinstance(found, Proof | Failure)
        spent = min(time.perf_counter() - start, limit)
        tried = Attempt(Verdict.UNKNOWN, theorem, spent, outline=outline, steps=found.steps, titles=titles)
        if isinstance(found, Proof) and certify:
            tell("Lean is checking the proof")
            source, checked = _checked(proved := _by(found, tried))
        review = Review()
        with suppress(worker.StoppedError):
            for each in news:
                review = each if isinstance(each, Review) else review

    if isinstance(found, Failure):
        return _failed(tried, found)
    if not certify:
        return replace(_by(found, tried), verdict=Verdict.VACUOUS if review.vacuous else Verdict.PROVED)
    if not checked.ok:
        # Lean reports a fault of the whole theorem, such as a limit on its work, at the name too.
        alone = check_source(theorem.name_alone(found.imports), [theorem.name], against=working_library())
        if memory:
            # A step that was kept from an earlier run may be at fault.
            shutil.rmtree(memory, ignore_errors=True)
        if any(problem.line for problem in alone.problems):
            raise BadInput(f"Lean does not accept the name {theorem.name}; choose another --name")
        return _failed(tried, Failure(_REJECTED + checked.report))
    if review.vacuous:
        never, proof = review.vacuous
        denial = replace(tried, theorem=Theorem(DEFAULT_NAME, never, theorem.sizes), outline=Outline())
        contradiction, checked = _checked(_by(proof, denial))
        if checked.ok:
            kept, shown = save_certificate(contradiction, "Vacuous"), found if outline.steps else proof
            return replace(_by(proof, proved), verdict=Verdict.VACUOUS, certificate=kept, steps=shown.steps)
    kept = save_certificate(source, "Proof", output)
    return replace(
        proved,
        verdict=Verdict.PROVED,
        certificate=kept,
        identities=review.identities,
        instance=review.instance,
    )


def _by(proof: Proof, tried: Attempt) -> Attempt:
    theorem = replace(tried.theorem, claim=tried.theorem.claim.assuming(*proof.conditions))
    return replace(tried, theorem=theorem, proof=proof, steps=proof.steps)


def _checked(tried: Attempt) -> tuple[str, Checked]:
    """The text of the certificate, and what Lean says of it."""
    proof = tried.proof
    assert proof
    source = tried.theorem.proved(
        *(proof.imports, proof.tactics, tried.argument, proof.uses, proof.before),
        outline=outline_to_json(tried.outline),
        steps=[each.to_json() for each in tried.steps],
    )
    return source, check_source(source, [tried.theorem.name], against=working_library())


def _failed(tried: Attempt, failure: Failure) -> Attempt:
    """One of the user's steps counts as proved only if Lean has nothing against the file but its gaps."""
    steps, reason = failure.steps, failure.missing
    if failure.partial and tried.outline.steps:
        faults = [x for x in _checked(_by(failure.partial, tried))[1].problems if not _GAP.search(x.text)]
        reason = _REJECTED + "\n".join(map(str, faults)) if faults else ""
    if tried.outline.steps and not steps:
        steps = tuple(map(Reported, (*tried.outline.steps, Step(conclusion(tried.theorem.claim.formula)))))
    steps = tuple(replace(x, missing=x.missing or reason) for x in steps if tried.outline.steps)
    return replace(tried, failure=failure, steps=steps)
