"""The prompted model: prompts, their valid and erroneous responses, the data, and a language model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar

from pybridge.language.analysis import asserted
from pybridge.language.evaluation import Valuation
from pybridge.language.structure import Structure, WorldClass
from pybridge.models.model import Axis, Model, only
from pybridge.models.prompted import definitions, explanation, sizes, stored
from pybridge.models.sizes import Size
from pybridge.models.witness import Stated, tidy


class PromptedModel(Model, definitions=definitions):
    name = "prompted"
    default_assumptions = frozenset({"valid-data", "plausible"})
    axes = (Axis("valid", "maxV"), Axis("errors", "minE"))
    typical_sizes: ClassVar = {"|V_c|": "maxV", "|E_c|": "minE"}
    has_finite_worlds = True
    to_json = staticmethod(stored.to_json)
    from_stored = staticmethod(stored.from_stored)
    explain = staticmethod(explanation.explain)
    sweep = staticmethod(sizes.sweep)

    def rank(self, size: Size) -> tuple[float, ...]:
        """A prompt with no valid response is the less telling example, so it comes after one with one."""
        return size[1] + (size[0] or 1.5), *size

    def regimes(self, claim: Stated) -> Sequence[str]:
        return f"maxV >= {int(claim.assumes('valid-data'))} and minE >= 1", "1 <= maxV < minE"

    def covers(self, claim: Stated) -> str:
        return f"every model, with {'one prompt' if claim.assumes('one-prompt') else 'any number of prompts'}"

    def witness(self, structure: Structure) -> Structure:
        """Where no prompt attains maxV or minE, one of probability 0 is added that does, if there is room."""
        prompts, (valid, errors) = (
            tidy(structure).classes,
            (int(structure.numbers[x]) for x in ("maxV", "minE")),
        )
        if stored.extremes(prompts) != {"maxV": valid, "minE": errors} and valid + errors <= structure.omega:
            # Each other name gets the values of the data, which suit a name of any sort.
            names, mass = prompts[0].parts[0].values, Fraction(1, valid or errors)
            runs = [
                (count, dict.fromkeys(names, p) | {"V_c": Fraction(x), "E_c": Fraction(1 - x)})
                for count, x, p in ((valid, 1, mass), (errors, 0, mass * (not valid)))
            ]
            prompts += (
                WorldClass(Fraction(0), stored.laid_over(structure.blocks, runs), prompts[0].numbers),
            )
        return replace(structure, numbers={**structure.numbers, **stored.extremes(prompts)}, classes=prompts)

    def faults(self, witness: Structure, claim: Stated) -> Iterator[str]:
        if not stored.extremes(witness.classes).items() <= witness.numbers.items():
            yield "maxV or minE is not attained"
        if claim.assumes("one-prompt") and [len(c.parts) for c in witness.classes] != [len(witness.blocks)]:
            yield "one-prompt fails"
        # The library's own assumptions are about the prompts of probability 0 too.
        unlikely = tuple(replace(c, weight=Fraction(1)) for c in witness.classes if not c.weight)
        values = Valuation(replace(witness, classes=unlikely))
        for each in self.assumptions:
            if each.body and claim.assumes(each.name) and not values.truth(asserted(self.formula(each.body))):
                yield f"{each.name} fails"


PROMPTED = only(PromptedModel)
