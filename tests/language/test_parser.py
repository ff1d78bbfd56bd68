from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pybridge.claims.parser import parse
from pybridge.engines.summaries import CORPUS_QUANTITIES
from pybridge.errors import BadInput
from pybridge.language.analysis import conclusion, denominators, premises
from pybridge.language.printing import to_latex, to_text
from pybridge.language.spelling import ClaimError
from pybridge.language.syntax import (
    Binary,
    Comparison,
    Connective,
    Expectation,
    Negative,
    Not,
    Number,
    Power,
    Probability,
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "Pr[g(H) ≥ g(U)·(1 − 2K/(δ|U|)) | X] ≥ 1 − δ",
            "Pr[g(H) >= g(U)*(1 - 2*K/(delta*|U|))] >= 1 - delta",
        ),
        ("p^Π(U) ≤ Mis(g,p) ⇒ |Ω| ≠ K²", "pPi(U) <= Mis -> |Omega| != K^2"),
        ("𝔼[g(H) ∣ X] > ½ ∧ ¬(rK = n) ∨ ℙ(TV<1)=1", "E[g(H)] > 1/2 and not (r*K = n) or Pr[TV < 1] = 1"),
        (r"$g(U)\;\geq\;\frac{p(U)}{K+1}-\|g-p^{\Pi}\|_{\mathrm{TV}}.$", "g(U) >= p(U)/(K + 1) - TV"),
        (
            r"\Pr_{p\sim D_{\mathrm{world}}{}}\bigl[\textup{Mis}(g,p) \le \min\{K, n\} \mid X\bigr] > 0",
            "Pr[Mis <= min(K, n)] > 0",
        ),
        (r"\mathbb{E}\left[g(H)\right] \ge K(n+1) \cdot \delta^{-2}", "E[g(H)] >= K*(n + 1)*(1/delta^2)"),
        ("g( H ) == .25 AND mis >= 1e-3 => K ** 2 <> 0.1", "g(H) = 1/4 and Mis >= 1/1000 -> K^2 != 1/10"),
        ("max(K, n, 1) > Kg(U)\n", "max(max(K, n), 1) > K*g(U)"),
        ("2K/3 > -K^2", "2*K/3 > -K^2"),
        ("err ≥ 2·err_iiv − maxV/minE − gap", "err >= 2*err_iiv - maxV/minE - gap"),
    ],
)
def test_spellings(typed, meant):
    assert to_text(parse(typed)) == meant


@pytest.mark.parametrize(
    ("bare", "bracketed"),
    [
        ("K > 1 -> K > 2 -> K > 3", "K > 1 -> (K > 2 -> K > 3)"),
        ("not K > 1 and K > 2 or K > 3", "((not (K > 1)) and K > 2) or K > 3"),
        ("K - n - 1 > K/n/2", "(K - n) - 1 > (K/n)/2"),
        ("-K^2 > 2K^2", "-(K^2) > 2*(K^2)"),
        ("0 < K <= n", "0 < K and K <= n"),
    ],
)
def test_grouping(bare, bracketed):
    assert parse(bare) == parse(bracketed)


@pytest.mark.parametrize(
    ("text", "position", "message"),
    [
        ("g(H) > 1/2K", 9, "ambiguous"),
        ("δ > K/δ|U|", 6, "ambiguous"),
        ("δ ≥ detla", 4, "did you mean delta"),
        ("g(h) > 0", 2, "did you mean H"),
        ("Prb[K > 0] > 0", 0, "did you mean Pr"),
        ("Pr[g(H)] > 0", 3, "this is a number"),
        ("E[g(H) > 0] > 0", 2, "true or false"),
        ("Pr[g(H) > 0 >= 1", 16, "expected ']'"),
        ("K > 1 000", 6, "operator is missing"),
        ("K > 1½", 5, "operator is missing"),
        ("K^2^3 > 1", 3, "ambiguous"),
        ("K > c", 4, "sharpen"),
        ("err > K", 6, "different papers"),
        ("K > 0; K", 5, "unexpected character"),
    ],
)
def test_errors_point_at_the_place(text, position, message):
    with pytest.raises(ClaimError, match=message) as error:
        parse(text)
    assert error.value.position == position


@pytest.mark.parametrize(
    "text",
    [
        "K > " + "1 + " * 10**6 + "1",
        "(" * 1500 + "K" + ")" * 1500 + " > 0",
        "K > " + "-" * 3000 + "1",
        "K" + " < K" * 500,
        "forall y: K" + "<K" * 1500,
        "abs(min(K" + ",K" * 1500 + ")) > 0",
        "E_X[min(K" + ",K" * 1500 + ")] > 0",
        "sum(y in union(U" + ",U" * 1500 + "), 1) > 0",
        "Pr[K > 0 | K>0" + ",K>0" * 900 + "] > 0",
        "K^1000000 > 0",
        "((K^8)^8)^8 > 0",
        "K > 1e999999999",
        "0 < Pr[" * 30 + "K > 0" + "] < 1" * 30,
    ],
    ids=lambda text: text[:12],
)
def test_limits_are_stated(text):
    with pytest.raises(BadInput, match="the limit is"):
        parse(text)


def test_premises_and_denominators():
    claim = parse("0 < delta < 1 -> K/n > 1/2 -> (g(U) > 0 -> n > 1) or 1/(K/n) > 0")
    assert list(map(to_text, premises(claim))) == ["0 < delta", "delta < 1", "K/n > 1/2"]
    assert to_text(conclusion(claim)) == "(g(U) > 0 -> n > 1) or 1/(K/n) > 0"
    assert list(map(to_text, denominators(claim))) == ["n", "K/n"]


names = st.sampled_from(CORPUS_QUANTITIES)
numbers = st.builds(Fraction, st.integers(0, 20), st.integers(1, 4)).map(Number)
relations = st.sampled_from(["<", "<=", "=", "!=", ">=", ">"])


def formulas_over(terms):
    return st.recursive(
        st.builds(Comparison, relations, terms, terms),
        lambda inner: (
            st.builds(Not, inner) | st.builds(Connective, st.sampled_from(["and", "or", "->"]), inner, inner)
        ),
        max_leaves=3,
    )


terms = st.recursive(
    names | numbers,
    lambda inner: st.one_of(
        st.builds(Negative, inner),
        st.builds(Binary, st.sampled_from(["+", "-", "*", "min", "max"]), inner, inner),
        # The parser folds a quotient of two literals.
        st.builds(Binary, st.just("/"), inner, inner).filter(
            lambda t: {type(t.left), type(t.right)} != {Number}
        ),
        st.builds(Power, inner, st.sampled_from([0, 2, 3])),
        st.builds(Expectation, inner),
        st.builds(Probability, st.builds(Comparison, relations, inner, inner)),
    ),
    max_leaves=5,
)


@given(formulas_over(terms))
def test_printed_claims_parse_back(claim):
    assert parse(to_text(claim)) == claim
    assert parse(to_latex(claim)) == claim


PIECES = (
    r"g(H) p(U) K n |U| | X Pr[ E[ ] ( ) { } min( , 1 0 .5 e ^ - + * / < >= = -> and not c err Mis "
    r"δ ≥ ² ⁻ ½ ⅟ \ \frac \left \mathrm{ _ $ ‖ ~ . １ ٣ ①"
)


@settings(max_examples=600)
@given(st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=12).map("".join) | st.text(max_size=20))
def test_any_text_is_a_claim_or_bad_input(text):
    try:
        claim = parse(text)
    except BadInput:
        return
    assert parse(to_text(claim)) == claim
