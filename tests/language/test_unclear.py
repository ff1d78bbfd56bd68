"""No text is read as another claim: the ambiguous is refused with its cause, and the clear is read."""

import pytest

from pybridge.claims.parser import Names, parse
from pybridge.claims.printing import to_text
from pybridge.errors import BadInput
from pybridge.lean.header import Header
from pybridge.models.reading import read_claim

REFUSED = {
    r"E\(a\)\^b is ambiguous": [
        "E(g(H) - E[g(H)])^2 = 0",
        "𝔼(g(H))² = 0",
        r"\mathbb{E}\left(g(H)\right)^{1/2} = 0",
        r"\mathbb{E}\{g(H)\}^2 = 0",
        "E_X(sr)^2 = 0",
    ],
    r"E\(a\)b is ambiguous": ["E(g(H) - 1)(p(U) - 1) = 0", "2E(g(H))p(U) = 0", "Pr_X[E_X(sr)g(U) = 0] = 1"],
    r"a\^bc is ambiguous": [
        "e^-2n >= n/8",
        "2^2K > 1",
        "(1 - delta)^2n > 0",
        "e^2(n + 1) > 0",
        "delta^-2K > 0",
        "e^-g(U)n > 0",
        "2^|U|K > 0",
        "e^-(K + 1)n > 0",
        "K^2δ > 0",
    ],
    "where this exponent ends": ["e^-n/8 > 0", "e^-2*n > 0", "2^-n/2 > 0"],
    r"write a\^\(1/b\)": ["g(U)^1/2 > 0", "K^1/n > 0", "K**1/2 > 0"],
    "may be an index": ["delta^{(1)} <= delta", "K^{(n)} > 0"],
    "a star or a prime": ["g^*(H) <= g(H)", "g^{*}(H) > 0", r"t^\ast > t", "t' > t", "δ′ > δ"],
    "star may be part of a name": ["t* - t = 0", "δ* + 1 > 0"],
    "is a function": ["g*(H) <= g(H)"],
    "typed in two ways": [
        "p^*(U) <= p(U)",
        r"g(\mathcal{F}) <= g(F)",
        "g(ℱ) <= g(F)",
        r"\mathbf{K} = K",
        "𝐠(H) = g(H)",
        r"\epsilon <= \varepsilon",
        "ϵ <= ε",
        "ϑ <= θ",
        "epsilon <= eps",
        "|omega| = |Omega|",
        "Err <= err",
        r"forall y in U: g(\mathbf{y}) = g(y)",
    ],
    "unknown name": [
        "Delta <= delta",
        "Epsilon > 0",
        "|v_c| <= maxV",
        r"\hat{P}(E_c) > 0",
        "VaR[g(H)] > 0",
        r"\operatorname{tr}(K) > 0",
        "Ksr > 0",
        "ln_2(K) > 0",
    ],
    "unexpected character": ["|Ⅴ| > 0", "⒦ > 0", "㎏(U) > 0"],
    "over the prior": [
        "forall y in O: Pr_{p~D}[y in F] = 1",
        r"\mathbb{E}_{p \sim D_{\mathrm{world}}}[g(H)] > 0",
        "Pr_D[g(H) > 0 | Mis = 0] = 1",
        "E_p[g(H)] > 0",
    ],
    "subscript": ["Pr_{p~Q, X}[g(H) > 0] = 1"],
    "not a function": ["eps(n) <= eps(K)", "δ(n) > 0"],
    r"ln\(x\)\^2 or": ["ln^2 K > 0", r"\log^{2}(K) > 0"],
    r"ln\(a\^b\) or": [r"\ln{K}^2 > 0"],
    r"Exp\[x\] is ambiguous": ["Exp[g(H)] >= 1"],
    "where the argument ends": ["log_2 1/delta > 0", "log_2 K^2 > 0"],
    "takes one number": ["ln(8, 2) = 3"],
    "part of a number": ["log(1,000) > 0"],
    "unknown of|extremes over the prompts": ["E(phat(E_c) | c) = err"],
}
READ = {
    "ln(K)/ln(2) >= 0": [
        r"\log_2 K >= 0",
        r"\log_{2}(K) \ge 0",
        "log2(K) >= 0",
        "log₂ K ≥ 0",
        "log(K, 2) >= 0",
    ],
    "ln(8)/ln(2) = 3": ["log(8, 2) = 3", "log_2 8 = 3"],
    "1/(ln(n)/ln(10)) > ln(n)/ln(K)": ["1/log10(n) > log_K(n)"],
    "ln(K) > 0": ["log_e K > 0", r"\log_{e}(K) > 0", r"\log K > 0"],
    "E[g(H)]^2 = E[g(H)]*K": ["E[g(H)]² = E(g(H))K"],
    "E[g(H)]*E[p(U)] > Var[g(H)]^2": ["E(g(H))E(p(U)) > Var(g(H))^2"],
    "K^2*n > K^2*|U|": ["K^2 n > K^2|U|", r"K^2\,n > K^2\left|U\right|", "K²n > K^{2}|U|"],
    "K^2*delta > K^2*(n + 1)": [r"K^2\delta > K^2(n + 1)"],
    "exp(-(2*n)) > 1/10^3/K": ["e^{-2n} > 10^-3/K", "e^(-2n) > 10^-3/K"],
    "Pr[g(H) > 0] = 1": ["Pr_{p~D}[g(H) > 0 | X] = 1", "Pr_{p~nu}[g(H) > 0] = 1", "Pr_{p|X}[g(H) > 0] = 1"],
    "p(U) >= p(U)^2": ["p^*(U) >= p*(U)^2"],
    "E[|V_c|] > eps": [r"\mathbb{E}[|\mathcal{V}_c|] > \epsilon", "E[|V_c|] > epsilon"],
    "K*delta > delta": ["𝐾δ > delta"],
}


@pytest.mark.parametrize(("cause", "text"), [(cause, x) for cause, texts in REFUSED.items() for x in texts])
def test_an_unclear_text_is_refused_with_its_cause(cause, text):
    with pytest.raises(BadInput, match=cause):
        parse(text)


@pytest.mark.parametrize(("meant", "text"), [(meant, x) for meant, texts in READ.items() for x in texts])
def test_a_clear_text_is_read(meant, text):
    assert to_text(parse(text)) == meant


def test_a_declared_name_is_never_an_alias():
    text = "Delta + log_2 + log2 + mis + p_pi(U) <= delta + Mis + pPi(U)"
    assert to_text(parse(text, Names(("Delta", "log_2", "log2", "mis"), functions=("p_pi",)))) == text


@pytest.mark.parametrize("format", [1, 2])
def test_a_stored_claim_keeps_its_meaning(format):
    """A header has the claim as it was printed. Of all that is printed, only `a^1/b` may not be typed."""
    stored = "E[g(H)]^2*n >= ln(K)^2*exp(-2)*n*-t + g(U)^1/2"
    claim = Header("proved", "t", stored, (), format=format).read_claim()
    assert claim.formula == parse(stored.replace("g(U)^1", "(g(U)^1)")) and to_text(claim.formula) == stored


def test_r_cannot_be_declared_where_it_is_at_least_one(innovation):
    run = innovation("prove", "E[g(H)] >= g(U)*(1 - r*K/|U|)", "--param", "r", "--given", "0 <= r <= 1")
    assert run.exit_code == 2 and "r already has a meaning" in run.stderr
    assert innovation("prove", "r >= 1", "--param", "r").exit_code == 2
    assert read_claim("err >= r", names=Names(("r",))).model.name == "prompted"
