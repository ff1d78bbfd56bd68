"""Sets, sums, quantifiers and the user's names, as people type and paste them."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pybridge.claims.parser import ClaimError, Names, parse
from pybridge.claims.printing import to_latex, to_text
from pybridge.errors import BadInput
from pybridge.models.reading import claim_from_json, read_claim

NAMES = Names(("m", "eps_1"), ("T",), ("w",), {"S": "F & U", "heavy": "max(y in U, g(y))", "ok": "|F| <= K"})


def read(text):
    return parse(text, NAMES)


SPELLINGS = {
    "g(H & T) >= g(U \\ T)": [r"g(H∩T) ≥ g(U∖T)", r"g(H&T)>=g(U\T)", r"g(H \cap T) \ge g(U \setminus T)"],
    "|union(O, T & U)| > 0": ["|O ∪ T ∩ U| > 0", r"\lvert O \cup (T \cap U) \rvert > 0"],
    "g(U \\ (T & F)) > 0": [r"g(U\(T & F)) > 0", r"\(g(U \ (T&F)) > 0\)"],
    "g(U \\ {y in U : g(y) > 0}) = 0": [
        r"g(U\{y in U: g(y) > 0}) = 0",
        r"g(U \setminus \{y \in U \mid g(y) > 0\}) = 0",
    ],
    "K > 1 and n > 1": [
        "K > 1 & n > 1",
        r"K\ > 1\ &\ n > 1",
        r"K > 1 \quad\text{and}\quad n > 1",
        r"K > 1 /\ n > 1",
    ],
    "K > 1 or |U| > 1": ["K > 1 || |U| > 1", "K>1|||U|>1"],
    "forall y in U: y in F and y in T & O": [
        "∀y∈U: y∈F & y∈T&O",
        r"\forall y \in U,\ y \in F \wedge y \in T \cap O",
    ],
    "forall y, z in U: y != z -> z not in F": [
        "∀ y,z ∈ U. y ≠ z ⇒ z ∉ F",
        r"\forall y, z \in U: y \ne z \to z \not\in F",
    ],
    "(exists y in Omega: g(y) = 1) <-> K = 1": [
        "(∃y: g(y) = 1) ⇔ K = 1",
        r"(\exists y : g(y) = 1) \iff K = 1",
    ],
    "sum(y in H, w(y)*g(y)) + 1 > 0": [r"\sum_{y \in H} w(y) g(y) + 1 > 0", r"∑_{y∈H} w(y)·g(y) + 1 > 0"],
    "K*max(y in Omega, g(y)) >= 1": [r"K \max_y g(y) \ge 1", "K max_{y} g(y) >= 1", "K*max(y, g(y)) >= 1"],
    "sum(y in {y in U : g(y) > t}, p(y)) <= 1": [r"\sum\limits_{y \in U : g(y) > t} p(y) \le 1"],
    "abs(g(U) - p(U)) - 2*|U| < abs(eps)": [
        "|g(U) - p(U)| - 2|U| < |ε|",
        r"\left|g(U)-p(U)\right| - 2|U| < \lvert\epsilon\rvert",
    ],
    "Pr[g(H) <= sqrt(K/n) | K > 1] > 0": [r"\Pr\left[~g(H) \le \sqrt\frac{K}{n}~\middle|~ K > 1~\right] > 0"],
    "abs(|U| - |O|) > 0": ["||U| - |O|| > 0"],
    "Pr[g(H) > K*|U| | |F| > 2] = 0": [
        "Pr[g(H) > K|U| | |F| > 2] = 0",
        r"\Pr[g(H) > K|U| \mid X, |F| > 2] = 0",
    ],
    "E[abs(Mis - 1) | Mis <= eps] > 0": ["E[|Mis - 1| | Mis ≤ ε] > 0"],
    "Var[g(H)] <= TV(g, p)": [
        "Var(g(H) | X) ≤ ‖g − p‖_TV",
        r"\operatorname{Var}[g(H)] \le \|g - p\|_{\mathrm{TV}}",
    ],
    "TV = Mis": ["TV(g, p^Π) = Mis(g, p^*)", r"\|g-p^\Pi\|_{TV} = \mathrm{Mis}(g,p)"],
    "r*k/u < delta*u*eps_1": ["rk/u < δu ε_1", r"\frac{rk}{u} < \delta u \varepsilon_{1}"],
    "1/2 + 1/K > K/2": [r"\frac12 + \frac1K > \frac K2", r"\tfrac{1}2 + \frac 1{K} > \frac{K}{2}"],
    "KL(p, g) >= ln(2/gamma)*sqrt(K)": [
        r"D_{KL}(p \| g) \ge \log(2/\gamma)\sqrt{K}",
        r"KL(p||g) ≥ ln(2/γ)·√K",
    ],
    "2^K > exp(-n)": [r"2^{K} > e^{-n}", r"2^K > \exp(-n)"],
    "ok -> g(S) <= k*heavy*m": ["ok ⇒ g(S) ≤ k heavy m"],
    "forall K in U: g(K) >= 0": ["∀K∈U: g(K) ≥ 0"],
    "E[phat(E_c)] <= E[|V_c|]/minE + maxV": [
        r"\mathbb{E}_{c}[\hat p(E_c \mid c)] \le \mathbb{E}[|V_c|]/\min_c|E_c| + |V|",
        "E[p̂(E_c)] ≤ E[|V_c|]/|E| + max_c |V_c|",
    ],
    "TV*(K + 1)^2 > 0": ["TV(K+1)^2 > 0"],
}


@pytest.mark.parametrize("meant", SPELLINGS)
def test_spellings(meant):
    assert [to_text(read(typed)) for typed in SPELLINGS[meant]] == [meant] * len(SPELLINGS[meant])
    assert to_text(read(meant)) == meant
    model = read_claim(meant, names=NAMES).model
    assert read(to_latex(read(meant), model.prose.conditioned_on)) == read(meant)


@pytest.mark.parametrize(
    ("bare", "bracketed"),
    [
        ("K > 1 and forall y in U: g(y) = 0 or K > 2", "K > 1 and (forall y in U: (g(y) = 0 or K > 2))"),
        ("K > 1 -> K > 2 <-> K > 3", "(K > 1 -> K > 2) <-> K > 3"),
        ("|U \\ T & F| > 0", "|(U \\ T) & F| > 0"),
        (r"\sum_y g(y)/K - 1 > 0", "sum(y in Omega, g(y)/K) - 1 > 0"),
    ],
)
def test_grouping(bare, bracketed):
    assert read(bare) == read(bracketed)


@pytest.mark.parametrize(
    ("text", "at", "message"),
    [
        (r"Pr[g(H) ≥ g(U)/2] ≥ 1 − \frac{K}{|U|} \qquad (3)", "(3)", "equation's number"),
        (r"g(H) \ge \frac{K}{|U|} (3)", "(3)", "equation's number"),
        ("g(H) >= 1 - K/|U|    (2.4)", "(2.4)", "equation's number"),
        ("g(H) >= delta [12]", "[12]", "equation's number"),
        ("g(H) >= delta (4s)", "(4s)", "equation's number"),
        ("(7) g(H) >= 0", "(7)", "equation's number"),
        ("7. g(H) >= 0", "7.", "equation's number"),
        (r"g(H) \ge \delta \quad n", "n", "stands apart"),
        (r"g(H) \ge 0 \tag{3}", r"\tag", "unknown command"),
        (r"g(H) \ge 0 \text{ almost surely}", r"\text", "almost"),
        (r"g(H) \ge \delta \text{ st } K", r"\text", "unknown name 'st'"),
        ("~(K > 1)", "~", "unexpected character"),
        (r"err \ge \max_c |V_c|/|E_c|", "c |V", "maxV and minE"),
        ("g(H) >= delta at K", "at", "unknown name"),
        ("g(H) >= delta nuts", "nuts", "unknown name"),
        (r"\Pr_{p : g(H) > 0}[g(H) > 0] \ge 1", "_", "subscript"),
        (r"\mathbb{E}_{p \sim D, Mis = 0}[g(H)] \ge 1", "_", "subscript"),
        (r"\Pr_{y}[g(H) > 0] \ge 1", "_", "subscript"),
        ("K_1 > 0", "K_1", "unknown name"),
        ("K₁ > 0", "₁", "unexpected character"),
        ("Kⁿ > 0", "ⁿ", "unexpected character"),
        ("g_1(U) > 0", "g_1", "unknown name"),
        ("min(1,000, K) > 0", "000", "comma"),
        ("g(H) >= 0\ng(U) >= 0", "g(U)", "stands apart"),
        ("g(H) >= delta (4-2)", "(4-2)", "equation's number"),
        (r"\sqrt[3]{K} > 1", "[3]", "square root"),
        (r"\ln K/2 > 1", r"\ln", "where the argument"),
        ("2^rK > 1", "K", "ambiguous"),
        (r"1/\sum_y g(y)*K > 1", "g(y)", "ambiguous"),
        ("K > 1 <-> n > 1 <-> K > 2", "n >", "ambiguous"),
        ("|eps|t|q| > 0", "|t", "two ways"),
        ("Pr[g(H) > |eps] > 0", "|eps", "do not pair"),
        ("g(y) > 0", "y", "unknown name 'y'"),
        ("max(x, 1) > 0", "x,", "unknown name 'x'"),
        ("(forall y in U: g(y) > 0) and g(y) = 0", "y) = 0", "unknown name 'y'"),
        ("F > 0", "F", "this is a set, where a number"),
        ("|U - T| > 0", "U", "this is a set, where a number"),
        ("g > 0", "g", "this is a function"),
        ("g(K) > 0", "K", "takes a set or a bound statement"),
        ("forall y in K: g(y) > 0", "K", "where a set is needed"),
        ("forall y, z in U: y < z", "<", "= or !="),
        ("forall y in U: y + 1 > 0", "y +", "this is a statement"),
        ("TV(g, U) > 0", "TV", "takes functions"),
        ("abs(F) > 0", "abs", "does not fit"),
        ("forall a, b, x, y, z in U: a = z", "z in", "too deep to search"),
        ("err > g(H)", "g(", "different papers"),
    ],
)
def test_nothing_is_dropped_or_guessed(text, at, message):
    with pytest.raises(ClaimError, match=message) as error:
        read(text)
    assert text[error.value.position :].startswith(at)


@pytest.mark.parametrize("word", ["noise", "zeta", "nu", "eps2", "maxE", "minV", "Gamma", "Eps_2"])
def test_another_quantity_is_never_suggested(word):
    with pytest.raises(BadInput) as error:
        parse(f"{word} > 0")
    assert "did you mean" not in str(error.value)


@pytest.mark.parametrize(
    ("word", "meant"), [("detla", "delta"), ("gama", "gamma"), ("Omgea", "Omega"), ("lamda", "lambda")]
)
def test_a_slip_of_spelling_is(word, meant):
    with pytest.raises(BadInput, match=f"did you mean {meant}"):
        parse(f"{word} > 0")


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (Names(sets=("U",)), "already has a meaning"),
        (Names(params=("sum",)), "word of the language"),
        (Names(sets=("T",), params=("T",)), "declared twice"),
        (Names(sets=("T) -- x",)), "not a name"),
        (Names(lets={"a": "b + 1", "b": "a"}), "defined by itself"),
        (Names(lets={"a": "g(T)"}), "in the definition of a: unknown name 'T'"),
        (
            Names(
                lets={"a": "a1 + a1", **{f"a{i}": f"a{i + 1} + a{i + 1}" for i in range(1, 18)}, "a18": "K"}
            ),
            "limit",
        ),
    ],
)
def test_bad_declarations(names, message):
    with pytest.raises(BadInput, match=message):
        parse("a > 0" if names.lets else "K > 0", names)


@pytest.mark.parametrize("word", ["big", "left", "right", "middle"])
def test_a_set_does_not_vanish_as_a_latex_command(word):
    names = Names(sets=(word,))
    assert to_text(parse(f"g(U\\ {word}) > 0", names)) == f"g(U \\ {word}) > 0"
    with pytest.raises(ClaimError, match="LaTeX command"):
        parse(f"g(U\\{word}) > 0", names)


@pytest.mark.parametrize(
    ("text", "names"),
    [("K >= 1", Names(params=("K",))), ("p(F) = 1", Names(sets=("F",))), ("k > 0", Names(lets={"k": "3"}))],
)
def test_a_declaration_does_not_choose_the_model(text, names):
    with pytest.raises(BadInput, match="already has a meaning"):
        read_claim(text, names=names)
    assert read_claim(f"err > 0 -> {text}", names=names).model.name == "prompted"
    assert read_claim(text, assume="valid-data", names=names).model.name == "prompted"


def test_a_named_assumption_may_be_given():
    assert read_claim("K > 0", given="sparse") == read_claim("K > 0", given="|F| <= K")


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("K > 1 -> n > 1 -> K > 2", r"K > 1 \implies (n > 1 \implies K > 2)"),
        ("K > 1 -> n > 1 <-> K > 2", r"(K > 1 \implies n > 1) \iff K > 2"),
        (r"|U \ T & F| > |union(O, U & T & F)|", r"|(U \setminus T) \cap F| > |O \cup (U \cap T \cap F)|"),
    ],
)
def test_latex_relies_on_no_grouping_that_a_reader_lacks(text, latex):
    assert to_latex(read(text)) == latex


def test_a_users_name_beats_a_product_and_does_not_reach_into_a_definition():
    assert to_text(parse("rK > q", Names(params=("rK",), lets={"q": "K/|U|"}))) == "rK > q"
    assert parse("Var[Mis] > Mis", Names(params=("x", "y"))) == parse("Var[Mis] > Mis")


def test_a_claim_is_stored_with_all_that_it_needs():
    names = Names(NAMES.params, NAMES.sets, NAMES.functions, NAMES.lets, {"Near Regular": "w(T) <= eps_1"})
    claim = read_claim("g(S) <= m", assume=["sparse, near_regular", "heavy < 1"], given="ok", names=names)
    stored = claim.to_json()
    assert (stored["assume"], stored["given"]) == (["sparse", "near-regular"], ["heavy < 1", "ok"])
    assert claim_from_json(stored) == claim


PIECES = (
    r"g p w T S U F y z ( ) [ ] { } | || & \ \{ \} \( , : in forall exists sum max _ ^ - + * / < = -> <-> "
    r"not Pr[ E[ Var[ 1 K eps ln sqrt abs supp TV KL ∩ ∪ ∈ ‖ \frac \left| \right| \sum_ \quad ok heavy X E_c"
)
SEEDS = [text for texts in SPELLINGS.values() for text in texts]


def assert_read_or_refused(text):
    try:
        claim = read_claim(text, names=NAMES)
    except BadInput:
        return False
    assert read(to_text(claim.formula)) == claim.formula, text
    assert read(to_latex(claim.formula, claim.model.prose.conditioned_on)) == claim.formula, text
    return True


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=14).map(" ".join))
def test_any_run_of_pieces_is_a_claim_or_bad_input(text):
    assert_read_or_refused(text)


def mutated(random):
    text, other = random.choice(SEEDS), random.choice([*SEEDS, *PIECES.split() * 3])
    start, end = sorted(random.choices(range(len(other) + 1), k=2)) if len(other) > 8 else (0, len(other))
    place = random.randrange(len(text))
    return text[:place] + other[start:end] + text[place + random.choice([0, 0, 1, 3]) :]


def test_a_damaged_claim_is_a_claim_or_bad_input():
    random = Random(0)
    assert 20 < sum(assert_read_or_refused(mutated(random)) for _ in range(1500)) < 1000
