"""The first paper's model before the corpus is drawn: claims with `Pr_X` and `E_X`.

Every command loads this file and the definitions, so the rest is imported when it is needed.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pybridge.models.corpus import CORPUS
from pybridge.models.model import Axis, Model
from pybridge.models.sampled import definitions

if TYPE_CHECKING:
    from pybridge.language.evaluation import Valuation
    from pybridge.language.structure import Structure
    from pybridge.models.claim import Claim
    from pybridge.models.explanation import Explanation
    from pybridge.models.sampled.witness import SampledWitness
    from pybridge.models.sizes import Given, Size


class SampledModel(Model["SampledWitness"]):
    name = "sampled"
    title = "the model with a random corpus"
    signature = definitions.SIGNATURE
    assumptions = definitions.ASSUMPTIONS
    default_assumptions = CORPUS.default_assumptions
    standing = definitions.STANDING
    facts = CORPUS.facts
    axes = (Axis("omega", "|Omega|"), Axis("sparsity", "K"), Axis("draws", "n"))
    size_rule = "A size needs 1 <= K < |Omega|."
    conditioned_on = CORPUS.conditioned_on
    lean = definitions.LEAN
    prose = definitions.PROSE

    def sweep(self, claim: Claim, given: Sequence[Given], numbers: Sequence[int]) -> dict[Size, bool]:
        from pybridge.models.sampled.sizes import sweep

        return sweep(given, numbers)

    def rank(self, size: Size) -> tuple[float, ...]:
        """The empty corpus is the less telling example, so it comes after that of one draw."""
        omega, sparsity, n = size
        return omega + (n or 1.5), sparsity, omega

    def regimes(self, claim: Claim) -> Sequence[str]:
        return "1 <= K < |Omega|", "K >= 2 and n >= 1"

    def covers(self, claim: Claim) -> str:
        return "every prior"

    def structure(self, witness: SampledWitness) -> Structure:
        return self.valuation(witness).structure

    def valuation(self, witness: SampledWitness) -> Valuation:
        from pybridge.models.sampled.meaning import valuation

        return valuation(witness)

    def witness(self, structure: Structure, claim: Claim) -> SampledWitness:
        raise TypeError("a structure has one corpus, and a witness of this model has them all")

    def fault(self, witness: SampledWitness, claim: Claim) -> str | None:
        from pybridge.models.sampled.meaning import malformations
        from pybridge.models.sampled.prior import Prior

        if malformation := next(malformations(witness), None):
            return malformation
        if claim.assumes("symmetric") and not Prior(witness.worlds, witness.own).is_symmetric:
            return "the prior is not symmetric"
        return None

    def to_json(self, witness: SampledWitness) -> dict[str, Any]:
        from pybridge.models.sampled.witness import to_json

        return to_json(witness)

    def from_stored(self, data: Mapping[str, Any]) -> SampledWitness:
        from pybridge.models.sampled.witness import from_json

        return from_json(data)

    def lean_fields(self, witness: SampledWitness, claim: Claim) -> Mapping[str, object]:
        from pybridge.models.sampled.witness import lean_fields

        return lean_fields(witness, claim)

    def explain(self, witness: SampledWitness, claim: Claim) -> Explanation:
        from pybridge.models.sampled.explanation import explain

        return explain(claim, witness)

    def simplify(self, witness: SampledWitness, refutes: Callable[[SampledWitness], bool]) -> SampledWitness:
        """The search tries simple witnesses first."""
        return witness


SAMPLED = SampledModel()
