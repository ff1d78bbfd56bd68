"""The basic model before the corpus is drawn: claims with `Pr_X` and `E_X`."""

from collections.abc import Sequence

from pybridge.models.corpus import CORPUS
from pybridge.models.model import Axis, Model, only
from pybridge.models.sampled import definitions, explanation, meaning, sizes, stored
from pybridge.models.sizes import Size
from pybridge.models.witness import Stated


class SampledModel(Model, definitions=definitions):
    name = "sampled"
    default_assumptions = CORPUS.default_assumptions
    axes = (Axis("omega", "|Omega|"), Axis("sparsity", "K"), Axis("draws", "n"))
    to_json = staticmethod(stored.to_json)
    from_stored = staticmethod(stored.from_stored)
    explain = staticmethod(explanation.explain)
    sweep = staticmethod(sizes.sweep)
    valuation = staticmethod(meaning.valuation)
    faults = staticmethod(meaning.faults)

    def rank(self, size: Size) -> tuple[float, ...]:
        """The empty corpus is the less telling example, so it comes after that of one draw."""
        omega, sparsity, n = size
        return omega + (n or 1.5), sparsity, omega

    def regimes(self, claim: Stated) -> Sequence[str]:
        return "1 <= K < |Omega|", "K >= 2 and n >= 1"

    def covers(self, claim: Stated) -> str:
        return "every prior"


SAMPLED = only(SampledModel)
