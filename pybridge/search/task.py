"""A claim, as the sweep sees it."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from pybridge.engines.obligations import show_obligations
from pybridge.engines.problem import UNDEFINED, Answer, Question, Verdict
from pybridge.language.evaluation import Undecided, Valuation
from pybridge.models.claim import Claim, Reading
from pybridge.models.sizes import Size


@dataclass(frozen=True)
class Task:
    """It is pickled, for `decide` and `polish` run in the worker process.

    `hint` is the refutation at one corpus that a brief search under the paper's reading follows up.
    """

    claim: Claim
    direct: bool = False
    hint: tuple[Size, Any] | None = None
    proved: bool = False
    """Then only vacuity is left to search."""

    def decide(self, size: Size, seconds: float) -> Answer[Any]:
        """`HOLDS` if there is no counterexample at this size, vacuously or not."""
        # z3 is loaded only in the worker process.
        from pybridge.engines import portfolio

        if self.proved:
            return Answer(Verdict.HOLDS)
        hint = self.hint[1] if self.hint and self.hint[0] == size else None
        deadline = time.monotonic() + seconds
        answer = portfolio.decide(
            Question(self.claim.where_defined, size, self.direct, hint, bool(self.hint)), seconds
        )
        if answer.verdict in (Verdict.REFUTED, Verdict.UNKNOWN):
            return answer

        def holds(obligation: Claim) -> bool | None:
            found = portfolio.decide(Question(obligation, size, self.direct), deadline - time.monotonic())
            return found.verdict in (Verdict.HOLDS, Verdict.VACUOUS) or None

        undefined = tuple(show_obligations(self.claim, holds).undefined)
        return Answer(Verdict.UNKNOWN, reason=UNDEFINED, undefined=undefined) if undefined else answer

    def objection(self, witness: Any) -> str | None:
        return self.claim.model.objection(witness, self.claim)

    def polish(self, witness: Any) -> Any:
        """A witness that is easier to check by hand."""
        return self.claim.model.simplify(witness, lambda candidate: self.objection(candidate) is None)

    def instance(self, size: Size, seconds: float) -> Answer[Any]:
        """`REFUTED`, with a case that meets the assumptions and the premise; or `HOLDS`, if none does."""
        from pybridge.engines import portfolio

        never, plain = self._vacuity, self.claim.model.plain_case(size)
        with suppress(Undecided):
            if plain and not self._vacuity_of_plain_case.objection(Valuation(plain)):
                return Answer(Verdict.REFUTED, never.model.witness(plain, never))
        answer = portfolio.decide(Question(never, size, self.direct), seconds)
        is_faulty = answer.witness is not None and never.model.objection(answer.witness, never)
        return Answer(Verdict.UNKNOWN) if is_faulty else answer

    def is_vacuous(self, size: Size, seconds: float) -> bool | None:
        """Whether nothing meets the assumptions and the premise; `None` if that is unknown."""
        verdict = self.instance(size, seconds).verdict
        return None if verdict is Verdict.UNKNOWN else verdict is not Verdict.REFUTED

    @cached_property
    def _vacuity(self) -> Claim:
        return self.claim.where_defined.vacuity()

    @cached_property
    def _vacuity_of_plain_case(self) -> Claim:
        """Kept, since a claim remembers its names from one size to the next."""
        never = self._vacuity
        return replace(never, assumptions=tuple(x for x in never.assumptions if not x.of_plain_case))

    @property
    def reading(self) -> Reading | None:
        """Where regularity is assumed, in a model that has such a choice."""
        return self.claim.reading if self.claim.model.has_readings else None

    def at_every_corpus(self, size: Size, witness: Any) -> "Task | None":
        """The task under the paper's reading; `None` if this witness refutes that too."""
        if self.claim.model.holds_everywhere(witness) or not self.claim.has_two_readings:
            return None
        return replace(self, claim=replace(self.claim, reading=Reading.EVERY_CORPUS), hint=(size, witness))

    def describe(self, sizes: Sequence[Size]) -> list[str]:
        return self.claim.model.describe(self.claim, sizes)

    def named(self, size: Size) -> dict[str, int]:
        """For JSON."""
        return {axis.flag: value for axis, value in zip(self.claim.model.axes, size, strict=True)}

    def certify(self, witness: Any, path: Path | None) -> Path:
        """The certificate's path, once Lean has accepted it. Otherwise raises `InnovationError`."""
        from pybridge.lean.certificate import Counterexample

        everywhere = self.claim.model.holds_everywhere(witness)
        claim = replace(self.claim, reading=Reading.EVERY_CORPUS) if everywhere else self.claim
        return Counterexample(claim, witness).certify(path)
