"""The basic model before the corpus is drawn: claims with `Pr_X` and `E_X`."""

from pybridge.models.corpus import CORPUS
from pybridge.models.model import Axis, Model
from pybridge.models.sampled import definitions, explanation, meaning, sizes, stored
from pybridge.models.sizes import describe

SAMPLED = Model(
    name="sampled",
    signature=definitions.SIGNATURE,
    assumptions=definitions.ASSUMPTIONS,
    default_assumptions=CORPUS.default_assumptions,
    standing=definitions.STANDING,
    facts=CORPUS.facts,
    lean=definitions.LEAN,
    prose=definitions.PROSE,
    axes=(Axis("omega", "|Omega|"), Axis("sparsity", "K"), Axis("draws", "n")),
    sweep=sizes.sweep,
    rank=sizes.rank,
    regimes=sizes.regimes,
    covers=sizes.covers,
    describe=lambda claim, searched: describe(searched, ["|Omega|", "K", "n"]),
    faults=meaning.faults,
    valuation=meaning.valuation,
    explain=explanation.explain,
    to_json=stored.to_json,
    to_stored=stored.to_json,
    from_stored=stored.from_stored,
)
