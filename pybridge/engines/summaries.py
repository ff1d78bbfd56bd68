"""The papers' own quantities, as terms."""

from pybridge.language import signature
from pybridge.language.syntax import Quantity
from pybridge.models.corpus import CORPUS
from pybridge.models.model import Model
from pybridge.models.prompted import PROMPTED


def _quantity(text: str, model: Model = CORPUS) -> Quantity:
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
