"""Claims with logarithms and roots, as (assumptions, claim). All but `FIRST` are model-written."""

NONE, SPARSE, REGULAR, PROMPTED = "none", "sparse", "sparse,regular-facts", "valid-data,plausible"

#: The true claims that the feature was specified by.
FIRST = [
    (NONE, "g(H) <= KL(p, g)"),
    (NONE, "KL(p, g) <= eps -> g(U) >= p(U) - sqrt(eps/2)"),
    (REGULAR, "Pr[g(H) >= g(U)*(1 - sqrt(K/|U|))] >= 1 - sqrt(K/|U|)"),
    (REGULAR, "Pr[g(H) >= g(U)/2^K] >= 1 - K/|U|"),
    (SPARSE, "g(H) >= g(U) - sqrt(K*sum(y in U, g(y)^2))"),
]

#: With `FALSE`, what a paper on log-loss and entropy might need.
TRUE = [
    (NONE, "KL(p, g) >= -ln(1 - g(H))"),
    (NONE, "KL(p, g) <= 1/10 -> g(H) <= 0.096"),
    (NONE, "g(H) >= 1/2 -> KL(p, g) >= ln(2)"),
    (NONE, "KL(p, g) <= eps and p(U) > sqrt(eps/2) -> g(U) > 0"),
    (NONE, "KL(p, g) <= 0.02 -> abs(g(U) - p(U)) <= 0.1"),
    (NONE, "Mis <= sqrt(KL(p, g)/2)"),
    (NONE, "entropy(g) <= ln(|Omega|)"),
    (NONE, "entropy(g) >= -ln(max(y in Omega, g(y)))"),
    (NONE, "-sum(y in F, p(y)*ln(g(y))) >= entropy(p) + g(H)"),
    (NONE, "KL(p, g) <= sum(y in F, p(y)^2/g(y)) - 1"),
    (SPARSE, "entropy(g) <= g(H)*ln(|Omega|) + ln(K) + ln(2)"),
    (REGULAR, "E[KL(p, g)] >= g(U)*(1 - K/|U|)"),
    (REGULAR, "Pr[KL(p, g) >= g(U)/(K+1)] >= 1 - K/|U|"),
    (REGULAR, "Pr[g(H) >= (p(U) - sqrt(KL(p, g)/2))/(K+1)] >= 1 - K/|U|"),
    (REGULAR, "t > 0 -> Pr[g(H) >= g(U)*(1 - K*exp(t)/|U|)] >= 1 - exp(-t)"),
    (REGULAR, "|U| >= 2*K -> E[g(H)] >= g(U)*exp(-2*K/|U|)"),
    (REGULAR, "E[KL(p, g)] <= eps and t > 0 -> Pr[g(H) >= t] <= eps/t"),
    (PROMPTED, "err <= 1 - exp(-E[KL(p, phat)])"),
    (PROMPTED, "E[entropy(p)] <= ln(maxV)"),
    (PROMPTED, "gap <= sqrt(E[KL(p, phat)]/2)"),
]
FALSE = [
    (NONE, "KL(p, g) <= 1/10 -> g(H) <= 0.09"),
    (NONE, "KL(p, g) <= eps -> abs(g(U) - p(U)) <= sqrt(eps/3)"),
    (NONE, "entropy(g) >= entropy(p) - KL(p, g)"),
    (NONE, "KL(p, g) <= ln(|Omega|)"),
    (NONE, "-sum(y in F, p(y)*ln(g(y))) >= entropy(g)"),
    (SPARSE, "entropy(g) > ln(K) -> g(H) >= 1/10"),
    (REGULAR, "E[KL(p, g)] >= g(U)"),
    (REGULAR, "Pr[g(H) >= g(U)/(1 + ln(K))] >= 1 - K/|U|"),
    (REGULAR, "E[g(H)] >= g(U)*exp(-K/|U|)"),
    (PROMPTED, "E[KL(p, phat)] <= eps -> err <= eps^2"),
]

#: One for each law, and for each way of stating it.
LAWS = [
    (NONE, "0.69 < ln(2) < 0.7 and 2.7 < exp(1) < 2.72 and 1.41 < sqrt(2) < 1.42"),
    (NONE, "ln(2) < 0.69314719"),
    (NONE, "2^n >= n + 1"),
    (NONE, "0 <= t <= 1 -> (1 + K)^t <= 1 + t*K"),
    (NONE, "ln(K + 1) >= 0.69"),
    (NONE, "ln(K) <= K/2"),
    (NONE, "t >= 3 -> exp(-t) <= 0.05"),
    (NONE, "ln(s*t) = ln(s) + ln(t)"),
    (NONE, "exp(2*t) = exp(t)^2"),
    (NONE, "s < t -> ln(s) < ln(t)"),
    (NONE, "sqrt(s + t) <= sqrt(s) + sqrt(t)"),
    (NONE, "sqrt(K) <= K"),
    (NONE, "TV(g, p) <= sqrt(1 - exp(-KL(p, g)))"),
    (NONE, "KL(p, g) <= ln(sum(y in Omega, p(y)^2/g(y)))"),
    (NONE, "p(U)*ln(p(U)/g(U)) <= KL(p, g) + p(U) - g(U)"),
    (NONE, "sum(y in Omega, sqrt(p(y)*g(y))) <= 1"),
    (NONE, "KL(g, p) >= 0"),
    (NONE, "KL(p, g) <= 0.02 -> abs(g(U) - p(U)) <= 0.1"),
    (NONE, "E[KL(p, g)] <= eps -> g(U) >= E[p(U)] - sqrt(eps/2)"),
    (NONE, "-sum(y in F, p(y)*ln(g(y))) >= entropy(p) + g(H)"),
    (NONE, "sum(y in supp(p), p(y)*ln(1/g(y))) >= 0"),
    (NONE, "E[exp(-g(H))] >= exp(-E[g(H)])"),
    (NONE, "E[sqrt(g(H))] <= (1 + E[g(H)])/2"),
    (NONE, "E[ln(1 + g(H))] <= E[g(H)]"),
    (SPARSE, "E[entropy(p)] <= ln(K)"),
]


def needs_defined(claim):
    """A divergence or a cross-entropy is defined only if the second distribution covers the first."""
    return "KL(" in claim or "ln(g(y))" in claim or "/g(y)" in claim
