"""A claim, as the sweep sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from pybridge.engines.problem import Answer, Question, Verdict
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
        return portfolio.decide(Question(self.claim, size, self.direct, hint, bool(self.hint)), seconds)

    def objection(self, witness: Any) -> str | None:
        return self.claim.model.objection(witness, self.claim)

    def polish(self, witness: Any) -> Any:
        """A witness that is easier to check by hand."""
        return self.claim.model.simplify(witness, lambda candidate: self.objection(candidate) is None)

    def is_vacuous(self, size: Size, seconds: float) -> bool | None:
        """Whether nothing meets the assumptions and the premise; `None` if that is unknown."""
        if self._plain_case_meets_premise(size):
            return False
        contradiction = Task(self.claim.vacuity(), self.direct)
        answer = contradiction.decide(size, seconds)
        if answer.verdict is Verdict.REFUTED:
            return None if contradiction.objection(answer.witness) else False
        return None if answer.verdict is Verdict.UNKNOWN else True

    def _plain_case_meets_premise(self, size: Size) -> bool:
        plain = self.claim.model.plain_case(size)
        try:
            return plain is not None and self._asked_of_plain_case.meets_premise(Valuation(plain))
        except Undecided:
            return False

    @cached_property
    def _asked_of_plain_case(self) -> Claim:
        """Kept, since a claim remembers its names and provisos from one size to the next."""
        assumptions = tuple(x for x in self.claim.assumptions if not x.of_plain_case)
        return replace(self.claim, assumptions=assumptions)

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
