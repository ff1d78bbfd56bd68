"""The unknowns of a claim at one size. S is the set of unseen facts, and h is p averaged over cells."""

from functools import lru_cache

from pybridge.engines.summaries import Summary
from pybridge.language.syntax import Formula, Scalar
from pybridge.solver.polynomial import Polynomial
from pybridge.solver.terms import Symbol, Unknown, Value, expanded, real
from pybridge.solver.translate import parameters

#: g(U), and the maximum of g on U.
GU, TOP = (real(name, nonnegative=True) for name in ("gU", "top"))
#: g(S), the maximum of g on S, p(U), h(U), and the distances from g to h.
GS, PEAK, PU, HU, TV, MIS = (
    real(name, varies=True, nonnegative=True) for name in ("gS", "m", "pU", "hU", "TV", "Mis")
)
R = real("r", nonnegative=True)
N = Unknown(Symbol("n", "whole", nonnegative=True))

#: Each quantity that is one unknown. g(H) is g(U) - g(S), and the sizes are numbers.
OF_QUANTITY = {
    Summary.INNOVATION: GU,
    Summary.MISSING_MASS: PU,
    Summary.COARSE_MISSING_MASS: HU,
    Summary.MISCALIBRATION: MIS,
    Summary.TOTAL_VARIATION: TV,
    Summary.CORPUS_SIZE: N,
    Summary.R: R,
}

Form = Polynomial[Symbol]


@lru_cache(maxsize=64)
def free_parameters(claim: Formula) -> dict[Scalar, Unknown]:
    """Those that may be any number."""
    return {scalar: unknown for scalar, unknown in parameters(claim).items() if scalar != Summary.R}


def chance_of(*events: int) -> Unknown:
    """The probability that all these events of the goal hold."""
    return real("P" + "_".join(map(str, events)), nonnegative=True)


def mean_of(index: int) -> Unknown:
    return real(f"E{index}")


def form(unknown: Unknown) -> Form:
    return Polynomial.variable(unknown.symbol)


def value(polynomial: Form) -> Value:
    return expanded(polynomial, Unknown)


def of_world(symbol: Symbol) -> bool:
    return symbol.varies
