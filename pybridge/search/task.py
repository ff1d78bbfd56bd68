"""A claim, as the sweep sees it."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pybridge.engines.everywhere import FINITE_SUPPORT, is_symmetric
from pybridge.engines.obligations import show_obligations
from pybridge.engines.problem import UNDEFINED, Answer, Verdict
from pybridge.language.evaluation import Undecided, Valuation
from pybridge.models.claim import Claim, Reading
from pybridge.models.sizes import Size


@dataclass(frozen=True)
class Task:
    """It is pickled, for `decide` and `polish` run in the worker process."""

    claim: Claim
    direct: bool = False
    glance: int = 0
    """If positive, only so many shapes are tried, and the worlds are not listed."""
    proved: bool = False
    """Then only vacuity is left to search."""

    def _ask(self, claim: Claim, size: Size, seconds: float, shape: Any = None) -> Answer:
        # z3 is loaded only in the worker process.
        from pybridge.engines.refute import decide

        claim = claim.assuming("symmetric") if is_symmetric(claim.assuming(FINITE_SUPPORT)) else claim
        return decide(claim, size, seconds, direct=self.direct, glance=self.glance, shape=shape)

    def witness_like(self, shape: Any, size: Size, seconds: float) -> Any:
        """A counterexample with the shape of an earlier one, if one is found."""
        return self._ask(self.claim.where_defined, size, seconds, shape).witness

    def decide(self, size: Size, seconds: float) -> Answer:
        """`HOLDS` if there is no counterexample at this size, vacuously or not."""
        deadline = time.monotonic() + seconds
        answer = Answer(Verdict.HOLDS) if self.proved else self._ask(self.claim.where_defined, size, seconds)
        if self.proved or answer.verdict is not Verdict.HOLDS:
            return answer

        def holds(obligation: Claim) -> bool | None:
            return self._ask(obligation, size, deadline - time.monotonic()).verdict is Verdict.HOLDS or None

        undefined = tuple(show_obligations(self.claim, holds).undefined)
        return Answer(Verdict.UNKNOWN, reason=UNDEFINED, undefined=undefined) if undefined else answer

    def polish(self, witness: Any) -> Any:
        """A witness that is easier to check by hand."""
        return self.claim.model.simplify(
            witness, lambda other: not self.claim.model.objection(other, self.claim)
        )

    def instance(self, size: Size, seconds: float) -> Answer:
        """`REFUTED`, with a case that meets the assumptions and the premise; or `HOLDS`, if none does."""
        never, plain = self._vacuity, self.claim.model.plain_case(size)
        with suppress(Undecided):
            is_whole = plain and all(each.name in plain.numbers for each in never.names if each.own)
            if plain and is_whole and not never.objection(Valuation(plain)):
                return Answer(Verdict.REFUTED, never.model.witness(plain))
        return self._ask(never, size, seconds)

    @cached_property
    def _vacuity(self) -> Claim:
        """Kept, since a claim remembers its names from one size to the next."""
        return self.claim.where_defined.vacuity()

    @property
    def reading(self) -> Reading | None:
        """Where regularity is assumed, in a model that has such a choice."""
        return self.claim.reading if self.claim.model.has_readings else None

    def describe(self, sizes: Sequence[Size]) -> list[str]:
        return self.claim.model.describe(self.claim, sizes)

    def named(self, size: Size) -> dict[str, int]:
        """For JSON."""
        return {axis.flag: value for axis, value in zip(self.claim.model.axes, size, strict=True)}
