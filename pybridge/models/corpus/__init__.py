"""The first paper's model: a prior over worlds, a corpus drawn from one, and a language model."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from pybridge.language.structure import Structure
from pybridge.models.claim import Claim, Reading
from pybridge.models.corpus import definitions, explanation, listing, meaning, simplify, sizes
from pybridge.models.corpus.witness import Witness
from pybridge.models.explanation import Explanation
from pybridge.models.model import Axis, Model
from pybridge.models.sizes import Given, Size


class CorpusModel(Model[Witness]):
    name = "corpus"
    title = "the first paper's model"
    signature = definitions.SIGNATURE
    assumptions = definitions.ASSUMPTIONS
    default_assumptions = frozenset({"sparse", "regular-facts"})
    standing = definitions.STANDING
    facts = definitions.FACTS
    axes = (Axis("omega", "|Omega|"), Axis("seen", "|O|"), Axis("sparsity", "K"))
    # A condition on n is met by any smaller |O| too, but may be about the shortest corpus.
    derived_sizes: ClassVar = {"|U|": "|Omega| - |O|", "n": "|O|"}
    typical_sizes: ClassVar = {
        "|F|": "K",
        "|F & U|": "K - |O|",
        "|H|": "|Omega| - K",
        "|H & U|": "|Omega| - K",
    }
    size_rule = "A size needs 1 <= K < |Omega| and |O| <= |Omega|, and under sparsity |O| <= K."
    conditioned_on = "X"
    lean = definitions.LEAN
    prose = definitions.PROSE

    def sweep(self, claim: Claim, given: Sequence[Given], numbers: Sequence[int]) -> dict[Size, bool]:
        return sizes.sweep(given, numbers, claim.assumes("sparse"))

    def rank(self, size: Size) -> tuple[float, ...]:
        omega, seen, sparsity = size
        return omega, sparsity, seen

    def regimes(self, claim: Claim) -> Sequence[str]:
        exists = f"1 <= K < |Omega| and |O| <= {'K' if claim.assumes('sparse') else '|Omega|'}"
        return exists, "1 <= |O| < K", "1 <= |O| < K - 1 and |U| >= 100*K"

    def describe(self, claim: Claim, searched: Sequence[Size]) -> list[str]:
        return sizes.describe_sizes(searched, claim.assumes("sparse"))

    def covers(self, claim: Claim) -> str:
        finite = claim.reading is Reading.EVERY_CORPUS or any(
            map(claim.assumes, ("symmetric", "finite-support"))
        )
        return "every prior" + " of finite support" * finite

    def plain_case(self, size: Size) -> Structure:
        return meaning.structure(meaning.plain_case(*size))

    def holds_everywhere(self, witness: Witness) -> bool:
        return witness.symmetric

    def structure(self, witness: Witness) -> Structure:
        return meaning.structure(witness)

    def witness(self, structure: Structure, claim: Claim) -> Witness:
        return meaning.from_structure(structure, claim)

    def fault(self, witness: Witness, claim: Claim) -> str | None:
        if malformation := next(meaning.malformations(witness), None):
            return malformation
        if claim.assumes("symmetric") and not witness.symmetric:
            return "the prior is not known to be symmetric"
        if claim.reading is Reading.EVERY_CORPUS and claim.has_two_readings and not witness.symmetric:
            return "the prior is not known to be regular at every corpus"
        return None

    def to_json(self, witness: Witness) -> dict[str, Any]:
        return listing.to_json(witness)

    def to_stored(self, witness: Witness) -> dict[str, Any]:
        return listing.classes_to_json(witness)

    def from_stored(self, data: Mapping[str, Any]) -> Witness:
        return listing.classes_from_json(data)

    def explain(self, witness: Witness, claim: Claim) -> Explanation:
        return explanation.explain(claim, witness)

    def simplify(self, witness: Witness, refutes: Callable[[Witness], bool]) -> Witness:
        return simplify.simplify(witness, refutes)


CORPUS = CorpusModel()
