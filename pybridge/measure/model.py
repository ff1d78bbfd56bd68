"""What a measurement is asked, and what it returns. `dataclasses.asdict` of the result is the JSON output."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pybridge.errors import BadInput
from pybridge.measure.amounts import as_count
from pybridge.measure.audit import Sample
from pybridge.measure.counts import Input
from pybridge.measure.hallucination import Hallucination, RegularityTest
from pybridge.measure.prompted import Prompted
from pybridge.measure.rates import MissingMass, Rate
from pybridge.shown import Shown

Status = Literal["informative", "withdrawn", "contradicted", "vacuous", "not-applicable"]


@dataclass(frozen=True)
class Setting:
    """What the theorems need and no sample can tell: at most `sparsity` facts among `omega` statements.

    `r` adds the bounds under r-Regular Facts. `miscalibration`, a ceiling on Mis(g, p) that the user vouches
    for, adds those from the missing mass.
    """

    omega: int
    sparsity: int
    delta: float = 0.05
    r: float | None = None
    miscalibration: float | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "omega", as_count(self.omega, "|Omega|"))
        object.__setattr__(self, "sparsity", as_count(self.sparsity, "K"))
        if not 1 <= self.sparsity < self.omega:
            raise BadInput("the bounds need 1 <= K < |Omega|")
        if not 0 < self.delta < 1:
            raise BadInput("delta must lie strictly between 0 and 1")
        if self.r is not None and not 1 <= self.r < math.inf:
            raise BadInput("r must be a number, at least 1")
        if self.miscalibration is not None and not 0 <= self.miscalibration <= 1:
            raise BadInput("the miscalibration must lie between 0 and 1")

    def check_sizes(self, seen: int, novel: int) -> None:
        if self.sparsity < seen:
            raise BadInput(
                f"K = {self.sparsity} is less than the {seen} distinct statements of the corpus, "
                "which the theorems take for facts"
            )
        if self.omega < seen + novel:
            raise BadInput(
                f"|Omega| = {self.omega} is less than the {seen + novel} distinct statements at hand"
            )


@dataclass(frozen=True)
class Guarantee:
    """Under `assumptions`, g(H) is at least `lower_bound` (above it, if `strict`) with this `confidence`.

    `uses` are the quantities that were estimated or vouched for. Where one of the `conditions` fails, the
    bound is not applicable and has no numbers; nor has one whose assumptions the labels reject, which is
    withdrawn. One above the measured rate's whole interval is contradicted.
    `best` marks the highest of its kind.
    """

    id: str
    lean: str
    claim: str
    assumptions: list[str]
    conditions: list[str]
    uses: list[str]
    status: Status
    lower_bound: float | None
    strict: bool
    confidence: float | None
    best: bool = False


@dataclass(frozen=True)
class SemanticRate(Rate):
    """A text that the model cuts or cannot read is similar to none. `unreadable` are among `count`."""

    model: str
    threshold: float
    unreadable: int
    unreadable_in_corpus: int


@dataclass(frozen=True)
class Measurement(Shown):
    """The parts that were not asked for are `None`. `novel` gives how often each was generated.

    `missing_mass` is also `None` if the corpus looks deduplicated, and `hallucination` if no label is usable.
    """

    corpus: Input
    generations: Input
    normalisation: list[str]
    prompts_left_out: bool
    confidence: float
    innovation: Rate
    singleton_rate: float
    missing_mass: MissingMass | None
    prompted: Prompted | None
    semantic: SemanticRate | None
    audit: Sample | None
    hallucination: Hallucination | None
    setting: Setting | None
    regularity: list[RegularityTest]
    bounds: list[Guarantee] | None
    notes: list[str]
    novel: dict[str, int] | None

    def to_text(self, all_bounds: bool = False) -> str:
        from pybridge.measure.report import render

        return render(self, all_bounds)


def status_of(floor: Fraction, chance: Fraction, strict: bool, result: Measurement) -> Status:
    if chance <= 0 or floor < 0 or (floor == 0 and not strict):
        return "vacuous"
    # Every hallucination is an innovation.
    return "contradicted" if floor > (result.hallucination or result.innovation).ci[1] else "informative"
