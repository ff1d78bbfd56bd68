"""What the driver needs to know of a model. Each paper's model is a subclass of `Task`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from pybridge.claims.analysis import denominators, implication, premises
from pybridge.claims.assumptions import Reading
from pybridge.claims.syntax import ZERO, Binary, Comparison, Formula, Term
from pybridge.engines.problem import Answer, Verdict
from pybridge.search.explanation import Explanation
from pybridge.search.sizes import Size, describe

W = TypeVar("W")


def vacuity(claim: Formula) -> Formula:
    """The claim that this one is vacuous: its conclusion is never true, and has the same denominators."""
    zeros: list[Term] = [Binary("/", ZERO, term) for term in denominators(claim)]
    absurd = Comparison(">", reduce(lambda a, b: Binary("+", a, b), zeros or [ZERO]), ZERO)
    return implication(premises(claim), absurd)


@dataclass(frozen=True)
class Task(ABC, Generic[W]):
    """A claim with its assumptions. It is pickled, for `decide` and `polish` run in the worker process."""

    claim: Formula
    assumptions: frozenset[StrEnum]

    #: For each coordinate of a `Size`: its name in JSON, and its symbol in text.
    size_names: ClassVar[Sequence[str]]
    size_symbols: ClassVar[Sequence[str]]
    #: A sentence that says which sizes are skipped.
    size_rule: ClassVar[str]

    @property
    @abstractmethod
    def covers(self) -> str:
        """What is searched at each size."""

    @abstractmethod
    def decide(self, size: Size, seconds: float) -> Answer[W]:
        """`HOLDS` if there is no counterexample at this size, vacuously or not."""

    @abstractmethod
    def objection(self, witness: W) -> str | None:
        """Why the witness does not refute the claim, by exact evaluation; `None` if it does."""

    @abstractmethod
    def explain(self, witness: W) -> Explanation: ...

    @abstractmethod
    def witness_json(self, witness: W) -> dict[str, Any]: ...

    @abstractmethod
    def certify(self, witness: W, path: Path | None) -> Path:
        """The certificate's path, once Lean has accepted it. Otherwise raises `InnovationError`."""

    def polish(self, witness: W) -> W:
        """A witness that is easier to check by hand."""
        return witness

    def describe(self, sizes: Sequence[Size]) -> list[str]:
        return describe(sizes, self.size_symbols)

    @property
    def reading(self) -> Reading | None:
        """Where regularity is assumed, in a model that has such a choice."""
        return None

    def at_every_corpus(self, size: Size, witness: W) -> Self | None:
        """The task under the paper's reading; `None` if this witness refutes that too."""
        return None

    def is_vacuous(self, size: Size, seconds: float) -> bool | None:
        """Whether nothing meets the assumptions and the premise; `None` if that is unknown."""
        answer = replace(self, claim=vacuity(self.claim)).decide(size, seconds)
        return None if answer.verdict is Verdict.UNKNOWN else answer.verdict is not Verdict.REFUTED
