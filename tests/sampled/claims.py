"""Claims about a random corpus: each verdict, the claim, and its options."""

FIRST = [
    ("proved", "Pr_X[g(H) >= g(U)/(K+1)] >= 1 - K/|Omega|", {}),
    ("proved", "E_X[p(U)] <= K/(n+1)", {"assume": "sparse"}),
    (
        "proved",
        "n >= 1 and 0 < gamma <= 1 -> Pr_X[g(H) >= (sr - 1/n - 2.42*sqrt(ln(2/gamma)/n) - Mis)/(K+1)] >= "
        "1 - K/|Omega| - gamma",
        {},
    ),
    ("refuted", "n >= 1 -> Pr_X[g(H) >= sr - Mis] >= 1/2", {}),
    ("refuted", "n >= 1 -> E_X[sr] <= E_X[p(U)]", {}),
]
#: Each needs another kind of step or of witness.
KINDS = [
    (
        "proved",
        "n >= 1 and 0 < gamma <= 1 -> Pr_X[abs(p(U) - sr) <= 1/n + 2.42*sqrt(ln(4/gamma)/n)] >= 1 - gamma",
        {"assume": "none"},
    ),
    ("proved", "n >= 1 and eps > 0 -> Pr_X[p(U) > sr + 3*eps] <= 2*exp(-n*eps^2)", {"assume": "none"}),
    (
        "proved",
        "n >= 1 and 0 < delta <= 1 -> Pr_X[g(H) >= sr - 1/n - 3*sqrt(ln(4/delta)/n) - Mis - "
        "2*K/(delta*|U|)] >= 1 - delta",
        {"assume": "sparse,regular-probabilities"},
    ),
    (
        "proved",
        "0 < delta -> Pr_X[g(H) >= g(U)/(K+1) and p(U) <= K/(delta*(n+1))] >= 1 - K/|Omega| - delta",
        {},
    ),
    ("proved", "E_X[g(U)] > 0 -> E_X[g(H)] > 0", {}),
    ("proved", "Pr_X[forall y in O: count(y) <= n] = 1", {"assume": "none"}),
    ("refuted", "Pr_X[g(H) >= g(U)/(K+1)] >= 1 - K/|Omega|", {"assume": "sparse"}),
    ("refuted", "n >= 1 and 0 < gamma <= 1 -> Pr_X[sr <= p(U) + sqrt(ln(2/gamma)/n)/2] >= 1 - gamma", {}),
    ("refuted", "n >= 1 -> E_X[g(H)] >= E_X[p(U)] - E_X[TV]", {}),
    ("refuted", "n >= 1 -> E_X[g(H & T)] >= E_X[g(T & U)]*(1 - 1/(2*|Omega|))", {"sets": "T"}),
    ("refuted", "n >= 2 -> Var_X[sr] <= 1/(4*n)", {}),
    ("proved", "n >= 1 -> E_X[g(H)] >= (1 - K/|Omega|)*(E_X[sr] - 1/n)", {"given": "g(U) >= p(U)"}),
    ("proved", "Pr_X[g(H) >= g(U)/4] >= 0.97", {"omega": 100, "sparsity": 3}),
    ("proved", "Pr_X[g(H) >= g(U)/(K+1)] >= 1 - K/|Omega|", {"assume": "sparse,symmetric"}),
    (
        "proved",
        "n >= 1 and 0 < gamma < 1 -> Pr_X[g(H) >= (sr - 1/n - 2.42*sqrt(ln(2/gamma)/n))/(K+1)] >= 1 - "
        "K/|Omega| - gamma",
        {"given": "Mis = 0"},
    ),
    ("refuted", "n >= 2 -> E_X[sr] = E_X[p(U)]", {"assume": "sparse,symmetric"}),
    ("refuted", "n >= 2 -> Pr_X[g(H) > 0 | sr > 0] >= 1/2", {"given": "g(U) >= 1/3"}),
    ("refuted", "E_X[sum(y in O, w(y)*count(y))] <= n*E_X[max(y in U, w(y))]", {"functions": "w"}),
    ("refuted", "n >= 10 -> E_X[sr] <= E_X[p(U)]", {}),
    ("refuted", "K >= 2 and n >= 2 -> Pr_X[g(H) >= g(U)/(K+1)] >= 1 - 1/(2*|Omega|)", {}),
]
MORE = [
    ("proved", "Pr_X[g(H) < g(U)/(2*K)] <= K/|Omega|", {}),
    ("proved", "E_X[g(H)] >= (1 - K/|Omega|)*E_X[g(U)]", {}),
    ("proved", "n >= 1 -> abs(E_X[sr] - E_X[p(U)]) <= 1/n", {"assume": "none"}),
    ("proved", "n >= 1 -> E_X[sr] <= K/n", {"assume": "sparse"}),
    ("proved", "t > 0 -> Pr_X[p(U) >= t] <= K/((n+1)*t)", {"assume": "sparse"}),
    ("proved", "0 < delta < 1 -> Pr_X[g(H) >= g(U)*(1 - K/(delta*|Omega|))] >= 1 - delta", {}),
    (
        "proved",
        "n >= 1 -> E_X[g(H)] >= E_X[sr] - 1/n - E_X[Mis] - K/(|Omega| - K)",
        {"assume": "sparse,regular-probabilities"},
    ),
    ("proved", "Pr_X[g(H) >= eps/(K+1)] >= 1 - K/|Omega|", {"given": "g(U) >= eps"}),
    ("proved", "Pr_X[g(H) > 0] >= Pr_X[g(U) > 0] - K/|Omega|", {}),
    (
        "proved",
        "n >= 1 and 0 < gamma <= 1 -> Pr_X[g(H) >= (sr - 3.5*sqrt(ln(5/gamma)/n) - Mis)/(K+1)] >= 1 - "
        "r*K/|Omega| - gamma",
        {"assume": "sparse,r-regular-facts"},
    ),
    ("proved", "n >= 1 -> Pr_X[g(H) >= g(U)/K] >= 1 - K/|Omega|", {}),
    ("refuted", "n >= 2 -> E_X[p(U)] <= K/(4*(n+1))", {}),
    ("refuted", "n >= 3 -> E_X[sr] <= E_X[p(U)] + 1/(4*n)", {}),
    ("refuted", "n >= 1 and 0 < delta < 1 -> Pr_X[g(H) >= p(U) - Mis] >= 1 - delta", {}),
    ("proved", "n >= 1 -> E_X[sr - p(U)] >= 0", {"assume": "none"}),
    ("proved", "Pr_X[g(H) >= g(U)/(K+1) | g(U) > 0] >= 1 - K/|Omega|", {}),
    ("proved", "E_X[|O|] <= min(n, K)", {"assume": "sparse"}),
    ("proved", "E_X[E[g(H)]] = E_X[g(H)]", {"assume": "none"}),
    ("proved", "n >= 100*K -> Pr_X[p(U) <= 0.1] >= 0.9", {"assume": "sparse"}),
    ("proved", "E_X[g(S)] <= E_X[g(U)]*K/|Omega|", {"let": "S = F & U"}),
    (
        "proved",
        "n >= 1 -> Pr_X[g(H) >= (sr - 1/n - 2.42*sqrt(ln(40)/n) - Mis)/(K+1)] >= 0.95 - K/|Omega|",
        {},
    ),
    ("proved", "E_X[g(H)] <= E_X[KL(p, g)]", {"assume": "none"}),
    ("proved", "n >= 1 -> Var_X[sr] <= E_X[sr]", {"assume": "none"}),
    ("proved", "t > 0 -> Pr_X[g(H) >= t] <= E_X[g(U)]/t", {"assume": "none"}),
    ("proved", "n >= 2 -> E_X[p(U)] <= K/3", {"assume": "sparse"}),
    (
        "proved",
        "n >= 1 and 0 < gamma <= 1 -> Pr_X[p(U) <= sr + sqrt(6*ln(2/gamma)/n)] >= 1 - gamma",
        {"assume": "none"},
    ),
    ("proved", "n >= 1 -> E_X[g(H)] <= E_X[p(U)] + 1/n", {"assume": "none", "given": "g(U) <= sr"}),
    ("proved", "n >= 1 -> Pr_X[sr = 1] <= K/n", {"assume": "sparse"}),
    ("refuted", "n >= 1 -> E_X[p(U)] <= K/(n+1)", {"assume": "none"}),
    ("refuted", "n >= 1 and 0 < delta <= 1 -> Pr_X[g(H) >= g(U)*(1 - K/(4*delta*|Omega|))] >= 1 - delta", {}),
    (
        "refuted",
        "n >= 1 -> Pr_X[g(H) >= g(U)/(K+1)] >= 1 - K/(|Omega|*(n+1)^2)",
        {"assume": "sparse,r-regular-facts"},
    ),
    ("refuted", "n >= 1 -> E_X[KL(p, g)] <= E_X[p(U)]", {}),
    ("refuted", "E_X[g(H)] >= E_X[g(U)]*(1 - 1/(2*|Omega|))", {"omega": 6, "sparsity": 3, "draws": 3}),
]
