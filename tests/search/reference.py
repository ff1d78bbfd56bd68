"""Claims whose verdicts are known apart from the search: from the papers, or from an example on paper."""

from typing import NamedTuple

HOLDS, REFUTED = "holds-in-scope", "refuted"
REGULAR, R_REGULAR = "sparse,regular-facts", "sparse,r-regular-facts"


class Case(NamedTuple):
    claim: str
    assume: str
    omega: int
    seen: int
    sparsity: int
    verdict: str

    @property
    def options(self):
        return {"assume": self.assume, "omega": self.omega, "seen": self.seen, "sparsity": self.sparsity}


SMALL = [
    Case("g(H) > 0 -> g(U) > 0", "none", 5, 1, 3, HOLDS),
    Case("g(U) > 0 -> Pr[g(H) > 0] >= 1 - K/|U|", REGULAR, 7, 1, 3, HOLDS),
    Case("g(U) > 0 -> Pr[g(H) > 0] >= 1 - (K-|O|)/|U|", REGULAR, 7, 1, 3, HOLDS),
    Case("Mis = 0 and p(U) > 0 -> g(U) > 0", "none", 4, 1, 3, HOLDS),
    Case("K/|U| < delta < 1 -> Pr[g(H) >= g(U)*(1 - K/(delta*|U|))] >= 1 - delta", REGULAR, 4, 1, 2, HOLDS),
    Case("Pr[g(H) >= g(U)*(1 - 2*K/|U|)] >= 1/2", REGULAR, 9, 1, 3, HOLDS),
    Case("Pr[g(H) >= g(U)/(K+1)] >= 1 - K/|U|", REGULAR, 8, 1, 3, HOLDS),
    Case("Pr[g(H) >= g(U)/(K-|O|+1)] >= 1 - (K-|O|)/|U|", REGULAR, 8, 1, 3, HOLDS),
    Case("Pr[g(H) >= g(U)/(K-|O|)] >= 1 - (K-|O|)/|U|", REGULAR, 6, 1, 4, HOLDS),
    Case("r = 3/2 -> Pr[g(H) >= g(U)/(K+1)] >= 1 - r*K/|U|", R_REGULAR, 6, 1, 2, HOLDS),
    Case("pPi(U) >= p(U)/(K+1)", "sparse", 5, 1, 3, HOLDS),
    Case("pPi(U) >= p(U)/K", "sparse", 5, 2, 3, HOLDS),
    Case("pPi(U) >= p(U)/(|O|+1)", "none", 5, 2, 3, HOLDS),
    Case("g(U) >= p(U)/(K+1) - TV", "sparse", 5, 1, 3, HOLDS),
    Case("g(U) >= (p(U) - Mis)/(|O|+1)", "sparse", 5, 2, 4, HOLDS),
    Case("Pr[g(H) >= p(U)/(K+1) - 4/(3*|U|) - Mis] >= 1/4", REGULAR, 6, 1, 2, HOLDS),
    Case("Pr[g(H) >= p(U)/(K+1)^2 - Mis/(K+1)] >= 1 - K/|U|", REGULAR, 5, 1, 2, HOLDS),
    Case("Pr[g(H) >= (p(U) - Mis)/(K+1)] >= 1 - (K-|O|)/|U|", REGULAR, 5, 1, 2, HOLDS),
    Case("E[g(H)] >= g(U)*(1 - K/|U|)", REGULAR, 4, 1, 2, HOLDS),
    Case("Pr[g(H) < g(U)/2] <= 3/|U|", REGULAR, 8, 1, 3, HOLDS),
    Case("Pr[g(H) < g(U)/2] <= 27/(5*|U|)", REGULAR, 9, 1, 4, HOLDS),
    Case("g(U) > 0 -> g(H) > 0", REGULAR, 5, 1, 3, REFUTED),
    Case("g(U) > 0 -> Pr[g(H) > 0] >= 1 - K/|U|", "sparse", 5, 1, 2, REFUTED),
    Case("g(U) > 0 -> Pr[g(H) > 0] >= 1 - K/|U|", "regular-facts", 5, 1, 2, REFUTED),
    Case("Pr[g(H) > 0] >= 1 - K/|U|", REGULAR, 5, 1, 2, REFUTED),
    Case("g(U) > 0 -> Pr[g(H) > 0] > 1 - (K-|O|)/|U|", REGULAR, 7, 1, 3, REFUTED),
    Case("p(U) > 0 -> g(U) > 0", "none", 4, 1, 3, REFUTED),
    Case("Pr[g(H) >= g(U)*(1 - K/(2*|U|))] >= 1/2", REGULAR, 9, 1, 3, REFUTED),
    Case("Pr[g(H) >= g(U)/(K-|O|)] >= 1 - (K-|O|)/|U|", REGULAR, 7, 1, 3, REFUTED),
    Case("Pr[g(H) >= g(U)/(K+1)] >= 1 - K/|U|", "sparse", 6, 1, 3, REFUTED),
    Case("r = 3 -> Pr[g(H) >= g(U)/(K+1)] >= 1 - K/|U|", R_REGULAR, 6, 1, 2, REFUTED),
    Case("pPi(U) >= p(U)/(K-1)", "sparse", 5, 2, 3, REFUTED),
    Case("g(U) >= p(U)/(K+1)", "sparse", 5, 1, 3, REFUTED),
    Case("Pr[g(H) >= (p(U) - Mis)/K] >= 1 - (K-|O|)/|U|", REGULAR, 5, 1, 2, REFUTED),
    Case("Mis = 0 -> g(H) <= p(U) + 1/2", "sparse", 6, 1, 2, REFUTED),
    Case("Pr[g(H) < g(U)/2] < 3/|U|", REGULAR, 8, 1, 3, REFUTED),
]

LARGE = [
    Case("g(U) > 0 -> Pr[g(H) > 0] >= 1 - K/|U|", REGULAR, 10**6, 1, 3, HOLDS),
    Case(
        "K/|U| < delta < 1 -> Pr[g(H) >= g(U)*(1 - K/(delta*|U|))] >= 1 - delta", REGULAR, 10**6, 1, 3, HOLDS
    ),
    Case("Pr[g(H) >= g(U)/(K+1)] >= 1 - K/|U|", REGULAR, 10**6, 1, 3, HOLDS),
    Case("Pr[g(H) >= g(U)/(K-|O|+1)] >= 1 - (K-|O|)/|U|", REGULAR, 10**6, 1, 20, HOLDS),
    Case("pPi(U) >= p(U)/(K+1)", "sparse", 10**6, 1, 20, HOLDS),
    Case("g(U) >= p(U)/(K+1) - TV", "sparse", 10**6, 1, 5, HOLDS),
    Case("Pr[g(H) >= p(U)/(K+1)^2 - Mis/(K+1)] >= 1 - K/|U|", REGULAR, 10**6, 1, 5, HOLDS),
    Case("Pr[g(H) >= (p(U) - Mis)/(K+1)] >= 1 - (K-|O|)/|U|", REGULAR, 10**6, 1, 5, HOLDS),
    Case("Pr[g(H) < g(U)/2] <= 3/|U|", REGULAR, 10**6, 1, 3, HOLDS),
    Case("Pr[g(H) < g(U)/2] <= 27/(5*|U|)", REGULAR, 10**6, 1, 4, HOLDS),
    Case("r = 3/2 -> Pr[g(H) >= g(U)/(K+1)] >= 1 - r*K/|U|", R_REGULAR, 10**6, 1, 4, HOLDS),
    Case("E[g(H)] >= g(U)*(1 - K/|U|)", REGULAR, 10**6, 1, 4, HOLDS),
    Case("Pr[g(H) >= g(U)/(K-|O|)] >= 1 - (K-|O|)/|U|", REGULAR, 10**6, 1, 20, REFUTED),
    Case("Pr[g(H) >= g(U)/(K+1)] >= 1 - K/|U|", "sparse", 10**6, 1, 3, REFUTED),
    Case("Pr[g(H) >= (p(U) - Mis)/K] >= 1 - (K-|O|)/|U|", REGULAR, 10**6, 1, 3, REFUTED),
    Case("Pr[g(H) < g(U)/2] < 3/|U|", REGULAR, 10**6, 1, 3, REFUTED),
]
