"""The basic model's own quantities, as terms."""

from pybridge.language.syntax import Quantity
from pybridge.models.corpus import CORPUS


def _quantity(text: str) -> Quantity:
    term = CORPUS.term(text)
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


#: These depend on the world's probabilities, and not only on its set of facts.
P_QUANTITIES = frozenset(
    {Summary.COARSE_MISSING_MASS, Summary.TOTAL_VARIATION, Summary.MISSING_MASS, Summary.MISCALIBRATION}
)
CORPUS_QUANTITIES = (
    *(Summary.HALLUCINATION, Summary.INNOVATION, Summary.MISSING_MASS, Summary.COARSE_MISSING_MASS),
    *(Summary.MISCALIBRATION, Summary.TOTAL_VARIATION, Summary.SPARSITY, Summary.CORPUS_SIZE),
    *(Summary.SEEN, Summary.UNSEEN, Summary.OMEGA, Summary.DELTA, Summary.R),
)
