"""The second paper's model: prompts, their valid and erroneous responses, the data, and a language model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, ClassVar

from pybridge.language.analysis import asserted
from pybridge.language.evaluation import Valuation
from pybridge.language.structure import Structure
from pybridge.models.claim import Claim
from pybridge.models.explanation import Explanation
from pybridge.models.model import Axis, Model
from pybridge.models.prompted import definitions, explanation, meaning, simplify, sizes
from pybridge.models.prompted.witness import PromptedWitness, from_json, to_json
from pybridge.models.sizes import Given, Size


class PromptedModel(Model[PromptedWitness]):
    name = "prompted"
    title = "the second paper's model"
    signature = definitions.SIGNATURE
    assumptions = definitions.ASSUMPTIONS
    default_assumptions = frozenset({"valid-data", "plausible"})
    standing = definitions.STANDING
    facts = definitions.FACTS
    axes = (Axis("valid", "maxV"), Axis("errors", "minE"))
    typical_sizes: ClassVar = {"|V_c|": "maxV", "|E_c|": "minE"}
    has_finite_worlds = True
    size_rule = "A size needs minE >= 1, and under valid-data maxV >= 1."
    conditioned_on = ""
    lean = definitions.LEAN
    prose = definitions.PROSE

    def sweep(self, claim: Claim, given: Sequence[Given], numbers: Sequence[int]) -> dict[Size, bool]:
        return sizes.sweep(given, numbers, claim.assumes("valid-data"))

    def rank(self, size: Size) -> tuple[float, ...]:
        """A prompt with no valid response is the less telling example, so it comes after one with one."""
        return size[1] + (size[0] or 1.5), *size

    def regimes(self, claim: Claim) -> Sequence[str]:
        return f"maxV >= {int(claim.assumes('valid-data'))} and minE >= 1", "1 <= maxV < minE"

    def covers(self, claim: Claim) -> str:
        return f"every model, with {'one prompt' if claim.assumes('one-prompt') else 'any number of prompts'}"

    def structure(self, witness: PromptedWitness) -> Structure:
        return meaning.structure(witness)

    def witness(self, structure: Structure, claim: Claim) -> PromptedWitness:
        return meaning.from_structure(structure, claim)

    def fault(self, witness: PromptedWitness, claim: Claim) -> str | None:
        if malformation := next(meaning.malformations(witness), None):
            return malformation
        if claim.assumes("one-prompt") and not meaning.is_one_prompt(witness):
            return "one-prompt fails"
        # The library's own assumptions are about the prompts of probability 0 too.
        if unlikely := [replace(c, mu=Fraction(1)) for c in witness.prompts if not c.mu]:
            values = Valuation(meaning.structure(replace(witness, prompts=tuple(unlikely))))
            for each in claim.assumptions:
                if each.spelling.lean and each.formula and not values.truth(asserted(each.formula)):
                    return f"{each.name} fails"
        return None

    def to_json(self, witness: PromptedWitness) -> dict[str, Any]:
        return to_json(witness)

    def from_stored(self, data: Mapping[str, Any]) -> PromptedWitness:
        return from_json(data)

    def explain(self, witness: PromptedWitness, claim: Claim) -> Explanation:
        return explanation.explain(claim, witness)

    def simplify(
        self, witness: PromptedWitness, refutes: Callable[[PromptedWitness], bool]
    ) -> PromptedWitness:
        return simplify.simplify(witness, refutes)


PROMPTED = PromptedModel()
