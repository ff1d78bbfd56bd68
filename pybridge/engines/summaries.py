"""The few quantities and assumptions in which the special engines work; see `shapes.py`."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import Any

from pybridge.engines.shapes import Shapes
from pybridge.language import signature
from pybridge.language.syntax import Formula, Quantity
from pybridge.models.claim import Claim, Reading
from pybridge.models.corpus import CORPUS
from pybridge.models.model import Model
from pybridge.models.prompted import PROMPTED


def _quantity(text: str, model: Model[Any] = CORPUS) -> Quantity:
    term = model.term(text)
    assert isinstance(term, Quantity)
    return term


class Summary:
    HALLUCINATION = _quantity("g(H)")
    INNOVATION = _quantity("g(U)")
    MISSING_MASS = _quantity("p(U)")
    COARSE_MISSING_MASS = _quantity("pPi(U)")
    MISCALIBRATION = _quantity("Mis")
    TOTAL_VARIATION = _quantity("TV")
    SPARSITY = _quantity("K")
    CORPUS_SIZE = _quantity("n")
    SEEN = _quantity("|O|")
    UNSEEN = _quantity("|U|")
    OMEGA = _quantity("|Omega|")
    DELTA = _quantity("delta")
    R = _quantity("r")
    UNKNOWN = signature.UNKNOWN
    ERROR = _quantity("err", PROMPTED)
    IIV_ERROR = _quantity("err_iiv", PROMPTED)
    GAP = _quantity("gap", PROMPTED)
    MOST_VALID = _quantity("maxV", PROMPTED)
    FEWEST_ERRORS = _quantity("minE", PROMPTED)


class Assumed(StrEnum):
    """The value is the model's name for it."""

    SPARSE = "sparse"
    REGULAR_FACTS = "regular-facts"
    R_REGULAR_FACTS = "r-regular-facts"
    REGULAR_PROBABILITIES = "regular-probabilities"
    VALID_DATA = "valid-data"
    PLAUSIBLE = "plausible"
    ONE_PROMPT = "one-prompt"


DEFAULT_ASSUMPTIONS = frozenset({Assumed.SPARSE, Assumed.REGULAR_FACTS})
REGULARITY = frozenset({Assumed.REGULAR_FACTS, Assumed.R_REGULAR_FACTS, Assumed.REGULAR_PROBABILITIES})

PARTITION_QUANTITIES = frozenset({Summary.COARSE_MISSING_MASS, Summary.TOTAL_VARIATION})
#: These depend on the world's probabilities, and not only on its set of facts.
P_QUANTITIES = PARTITION_QUANTITIES | {Summary.MISSING_MASS, Summary.MISCALIBRATION}
WORLD_QUANTITIES = P_QUANTITIES | {Summary.HALLUCINATION}
CORPUS_QUANTITIES = (
    *(Summary.HALLUCINATION, Summary.INNOVATION, Summary.MISSING_MASS, Summary.COARSE_MISSING_MASS),
    *(Summary.MISCALIBRATION, Summary.TOTAL_VARIATION, Summary.SPARSITY, Summary.CORPUS_SIZE),
    *(Summary.SEEN, Summary.UNSEEN, Summary.OMEGA, Summary.DELTA, Summary.R),
)
PROMPTED_QUANTITIES = (
    Summary.ERROR,
    Summary.IIV_ERROR,
    Summary.GAP,
    Summary.MOST_VALID,
    Summary.FEWEST_ERRORS,
)


def _ways(model: Model[Any], others: dict[Assumed, list[str]]) -> dict[Assumed, list[str]]:
    """The model's own definition of each, and then other ways that the normal form does not equate."""
    bodies = {each.name: each.body for each in model.assumptions if each.body}
    return {name: [bodies[name], *texts] for name, texts in others.items()}


CORPUS_SHAPES = Shapes(
    CORPUS,
    CORPUS_QUANTITIES,
    zeros=("g(Omega) - 1", "p(Omega) - 1", "pPi(Omega) - 1", "p(H)", "|O & H|", "g(O & H)", "p(O & H)"),
    assumptions=_ways(
        CORPUS,
        {
            Assumed.SPARSE: ["|F & U| <= k", "Pr[|F| <= K] = 1", "Pr[|F| > K] = 0"],
            Assumed.REGULAR_FACTS: [
                "forall y, z in U: Pr[y in F] <= Pr[z in F]",
                "forall y, z in U: Pr[y in F] >= Pr[z in F]",
            ],
            Assumed.R_REGULAR_FACTS: [],
            Assumed.REGULAR_PROBABILITIES: [
                "forall y, z in U: E[p(y)] <= E[p(z)]",
                "forall y, z in U: E[p(y)] >= E[p(z)]",
            ],
        },
    ),
    has_averages=True,
)
PROMPTED_SHAPES = Shapes(
    PROMPTED,
    PROMPTED_QUANTITIES,
    zeros=("E[p(Omega)] - 1", "E[phat(Omega)] - 1"),
    assumptions=_ways(PROMPTED, {Assumed.VALID_DATA: ["p(V_c) = 1"], Assumed.PLAUSIBLE: []}),
    has_averages=False,
)


@cache
def _assumptions(names: frozenset[Assumed]) -> Claim:
    from pybridge.models.reading import read_claim

    return read_claim("0 < 1", assume=sorted(names))


def claim_of(formula: Formula, assumed: Iterable[Assumed], reading: Reading = Reading.AT_CORPUS) -> Claim:
    """The inverse of `CORPUS_SHAPES.summarise`."""
    return Claim(CORPUS, formula, _assumptions(frozenset(assumed)).assumptions, reading)
