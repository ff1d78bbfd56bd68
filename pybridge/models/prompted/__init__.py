"""The prompted model: prompts, their valid and erroneous responses, the data, and a language model."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from pybridge.language.analysis import asserted
from pybridge.language.evaluation import Valuation
from pybridge.language.structure import Structure, WorldClass
from pybridge.models.model import Axis, Model
from pybridge.models.prompted import definitions, explanation, sizes, stored
from pybridge.models.sizes import describe
from pybridge.models.witness import Stated, tidy


def _usual(structure: Structure) -> Structure:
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
        prompts += (WorldClass(Fraction(0), stored.laid_over(structure.blocks, runs), prompts[0].numbers),)
    return replace(structure, numbers={**structure.numbers, **stored.extremes(prompts)}, classes=prompts)


def _faults(witness: Structure, claim: Stated) -> Iterator[str]:
    if not stored.extremes(witness.classes).items() <= witness.numbers.items():
        yield "maxV or minE is not attained"
    if claim.assumes("one-prompt") and [len(c.parts) for c in witness.classes] != [len(witness.blocks)]:
        yield "one-prompt fails"
    # The library's own assumptions are about the prompts of probability 0 too.
    unlikely = tuple(replace(c, weight=Fraction(1)) for c in witness.classes if not c.weight)
    values = Valuation(replace(witness, classes=unlikely))
    for each in PROMPTED.assumptions:
        if each.body and claim.assumes(each.name) and not values.truth(asserted(PROMPTED.formula(each.body))):
            yield f"{each.name} fails"


PROMPTED = Model(
    name="prompted",
    signature=definitions.SIGNATURE,
    assumptions=definitions.ASSUMPTIONS,
    default_assumptions=frozenset({"valid-data", "plausible"}),
    standing=definitions.STANDING,
    facts=definitions.FACTS,
    has_finite_worlds=True,
    lean=definitions.LEAN,
    prose=definitions.PROSE,
    axes=(Axis("valid", "maxV"), Axis("errors", "minE")),
    typical_sizes={"|V_c|": "maxV", "|E_c|": "minE"},
    sweep=sizes.sweep,
    rank=sizes.rank,
    regimes=sizes.regimes,
    covers=sizes.covers,
    describe=lambda claim, searched: describe(searched, ["maxV", "minE"]),
    faults=_faults,
    witness=_usual,
    explain=explanation.explain,
    to_json=stored.to_json,
    to_stored=stored.to_json,
    from_stored=stored.from_stored,
)
