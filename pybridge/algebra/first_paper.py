"""The algebra of Das and Srivastava, step by step, with the paper's equation numbers."""

from collections.abc import Iterator

from pybridge.algebra.steps import AlgebraStep, Implication
from pybridge.catalogue import Catalogue

_SIZES = ("K >= 1", "|U| > 0")
_RANGES = ("0 <= p(U) <= 1", "0 <= TV")
_MISSING_MASS = "g(U) >= p(U)/(K+1) - TV"


def markov_corollary(relaxed: bool = False) -> list[AlgebraStep]:
    """Corollary 4.4. Under r-Regular Facts, Theorem A.2 takes the place of Theorem 4.1."""
    r, one = ("r*", "r") if relaxed else ("", "1")
    given = (*_SIZES, *["r >= 1"] * relaxed, f"{r}K/|U| < delta < 1")
    factor = f"(1 - {r}K/(delta*|U|))"
    fourth = f"g(H) >= g(U)*{factor}"
    fifth = f"(p(U)/(K+1) - TV)*{factor}"
    sixth = f"p(U)/(K+1) - {r}K/((K+1)*delta*|U|) - TV"
    seventh = f"p(U)/(K+1) - {one}/(delta*|U|) - TV"
    return [
        AlgebraStep("The factor in (4) is positive", f"0 < {factor} < 1", given),
        AlgebraStep("(4) and Proposition 4.3 give (5)", f"g(H) >= {fifth}", (*given, fourth, _MISSING_MASS)),
        AlgebraStep("(5) to (6)", f"{fifth} >= {sixth}", (*given, *_RANGES)),
        AlgebraStep("(6) to (7)", f"{sixth} >= {seventh}", given),
    ]


def high_confidence_corollary(relaxed: bool = False) -> Iterator[AlgebraStep]:
    """Corollary 4.5. Under r-Regular Facts only the confidence changes."""
    given = (*_SIZES, "g(H) >= g(U)/(K+1)", _MISSING_MASS)
    yield AlgebraStep("(8) and Proposition 4.3", "g(H) >= (p(U)/(K+1) - TV)/(K+1)", given)
    yield AlgebraStep("Multiplied out", "(p(U)/(K+1) - TV)/(K+1) = p(U)/(K+1)^2 - TV/(K+1)", _SIZES)
    if relaxed:
        yield AlgebraStep("The confidence only falls", "1 - r*K/|U| <= 1 - K/|U|", (*_SIZES, "r >= 1"))


def from_catalogue(catalogue: Catalogue, conclusion: str, *premises: str) -> Iterator[Implication]:
    """The whole derivation at once, on the claims that are tied to the Lean theorems."""
    result, *given = map(catalogue.find, (conclusion, *premises))
    yield Implication(f"{' and '.join(x.name for x in given)} give {result.name}", given, result, catalogue)


def choice_of_t(relaxed: bool = False) -> Iterator[AlgebraStep]:
    """The proof of Theorem 4.1 or A.2, in which alpha is Pr[g(H) >= t g(U)]."""
    q = "r*K/|U|" if relaxed else "K/|U|"
    sizes = (*_SIZES, *["r >= 1"] * relaxed)
    level, chosen, bound = (*sizes, f"{q} < delta < 1"), f"t = 1 - {q}/delta", f"(1 - {q} - t)/(1 - t)"
    split = "g(U)*(t + (1 - t)*alpha)"
    means = ("g(U) > 0", "t < 1", f"E[g(H)] >= g(U)*(1 - {q})", f"E[g(H)] <= {split}")
    steps = [
        ("The mean, split at t*g(U)", f"alpha*g(U) + (1 - alpha)*t*g(U) = {split}", ()),
        ("With (3), solved for alpha", f"alpha >= {bound}", (*sizes, *means)),
        ("The chosen t is admissible", "0 < t < 1", (*level, chosen)),
        ("It gives the confidence 1 - delta", f"{bound} = 1 - delta", (*level, chosen)),
        ("No larger t does", f"{bound} < 1 - delta", (*level, f"1 - {q}/delta < t < 1")),
    ]
    return (AlgebraStep(*step, letters=("t", "alpha")) for step in steps)


def sparsity_conversion() -> Iterator[AlgebraStep]:
    """Here es stands for e^s, and facts for |F|, so that |H| = |Omega| - facts."""
    # K is whole in the claim language, and this one need not be.
    real = ("es > 0", "bound = |Omega|/(1 + es)")
    steps = [
        ("s-sparse is K-sparse", "facts <= (|Omega| - facts)/es <-> facts <= bound", real),
        (
            "K/|U| is at most e^-s",
            "bound/|U| <= 1/es",
            (*real, "|Omega| >= 1", "|O| <= bound", "|U| = |Omega| - |O|"),
        ),
    ]
    return (AlgebraStep(*step, letters=("es", "facts", "bound")) for step in steps)


def thresholds() -> list[AlgebraStep]:
    level = (*_SIZES, "delta > 0")
    relaxed, world = (*level, "r >= 1"), (*level, "p(U) <= 1", "Mis >= 0")
    kalai_vempala = "p(U) - Mis - K*(n+1)/(delta*|U|) <= 0"
    positive = "p(U)/(K+1) - 1/(delta*|U|) - TV > 0"
    return [
        AlgebraStep(
            "4.1 says something exactly above K/|U|", "1 - K/(delta*|U|) > 0 <-> delta > K/|U|", level
        ),
        AlgebraStep(
            "A.2 says something exactly above rK/|U|",
            "1 - r*K/(delta*|U|) > 0 <-> delta > r*K/|U|",
            relaxed,
        ),
        AlgebraStep("3.3, 4.2 and 4.5 need K < |U|", "1 - K/|U| > 0 <-> K < |U|", _SIZES),
        AlgebraStep("A.3 needs rK < |U|", "1 - r*K/|U| > 0 <-> r*K < |U|", _SIZES),
        AlgebraStep(
            "2.9 is vacuous up to 2K/|U|", "p(U) - Mis - 2*K/(delta*|U|) <= 0", (*world, "delta <= 2*K/|U|")
        ),
        AlgebraStep("So is 2.8, if n >= 1", kalai_vempala, (*world, "n >= 1", "delta <= 2*K/|U|")),
        AlgebraStep(
            "2.8 is vacuous from n = |U|/K - 1", kalai_vempala, (*world, "delta <= 1", "n >= |U|/K - 1")
        ),
        AlgebraStep("Where 4.4 says something", f"{positive} <-> p(U) > (K+1)*(1/(delta*|U|) + TV)", level),
        AlgebraStep("Where 4.5 says something", "p(U)/(K+1)^2 - TV/(K+1) > 0 <-> p(U) > (K+1)*TV", _SIZES),
    ]


def sharper_bounds(catalogue: Catalogue) -> Iterator[Implication]:
    """Each catalogued claim implies those that it says it sharpens."""
    claims = {
        result.id: result for result in catalogue.results if result.claim and result.source != "kalaiEtAl"
    }
    for sharper in claims.values():
        for printed in (claims[id] for id in sharper.sharpens if id in claims):
            # Where sparsity is stated by s and not by K, the two claims have different hypotheses.
            if "exp(-s)" not in printed.claim:
                yield Implication(f"{sharper.id} implies {printed.id}", [sharper], printed, catalogue)
