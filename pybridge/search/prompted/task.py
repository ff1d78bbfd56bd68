"""The second paper's model, as the driver sees it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pybridge.claims import prompted
from pybridge.claims.prompted import PromptedAssumption, PromptedWitness
from pybridge.engines.problem import Answer
from pybridge.search.explanation import Explanation
from pybridge.search.prompted.explanation import explain
from pybridge.search.prompted.simplify import simplify
from pybridge.search.sizes import Size
from pybridge.search.task import Task


@dataclass(frozen=True)
class PromptedTask(Task[PromptedWitness]):
    assumptions: frozenset[PromptedAssumption]

    size_names = ("valid", "errors")
    size_symbols = ("maxV", "minE")
    size_rule = "A size needs minE >= 1, and under valid-data maxV >= 1."

    @property
    def covers(self) -> str:
        prompts = (
            "one prompt" if PromptedAssumption.ONE_PROMPT in self.assumptions else "any number of prompts"
        )
        return f"every model, with {prompts}"

    def decide(self, size: Size, seconds: float) -> Answer[PromptedWitness]:
        # z3 is loaded only in the worker process.
        from pybridge.engines.mixture.decide import decide
        from pybridge.engines.mixture.mixture import Question

        return decide(Question(self.claim, self.assumptions, *size), seconds)

    def objection(self, witness: PromptedWitness) -> str | None:
        return prompted.objection(witness, self.claim, self.assumptions)

    def polish(self, witness: PromptedWitness) -> PromptedWitness:
        return simplify(witness, lambda candidate: self.objection(candidate) is None)

    def explain(self, witness: PromptedWitness) -> Explanation:
        return explain(self.claim, witness)

    def witness_json(self, witness: PromptedWitness) -> dict[str, Any]:
        return prompted.to_json(witness)

    def certify(self, witness: PromptedWitness, path: Path | None) -> Path:
        from pybridge.lean.prompted import PromptedCounterexample

        return PromptedCounterexample(self.claim, self.assumptions, witness).certify(path)
