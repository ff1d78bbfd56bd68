"""Random names, second models, definitions with arguments and `coarsen`, as they are read and stated."""

from dataclasses import replace

import pytest

from pybridge.claims.parser import Names, parse
from pybridge.claims.printing import to_latex, to_text
from pybridge.claims_file import read_claims_file
from pybridge.errors import BadInput
from pybridge.language.normal import normal
from pybridge.lean.check import check_source
from pybridge.lean.statement import OPEN, statement_of
from pybridge.models.reading import claim_from_json, read_claim
from pybridge.search.request import read_request
from pybridge.typeset.wording import setting

LETS = {
    "mix(y)": "(1 - eps)*g(y) + eps/|Omega|",
    "bkl(a, b)": "a*ln(a/b) + (1 - a)*ln((1 - a)/(1 - b))",
    "cell(y)": "{x in Omega : w(x) = w(y)}",
    "above(y, t)": "g(y) > t",
    "rank(y)": "|{z in Omega : g(z) > g(y)}|",
    "miss(A)": "1 - g(A)",
    "spread(a)": "E[a^2] - E[a]^2",
    "pairs(x, t)": "sum(y_1 in U, sum(y in U, t*g(x)*g(y_1)*p(y)))",
    "pg": "coarsen(p, g)",
}
NAMES = Names(("Z",), ("T", "V"), ("w", "v"), LETS, distributions=("h", "m"), random=("V", "Z", "v", "m"))


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("mix(U)", "sum(x in U, (1 - eps)*g(x) + eps/|Omega|)"),
        ("bkl(q, 1/2)", "q*ln(q/(1/2)) + (1 - q)*ln((1 - q)/(1 - 1/2))"),
        ("sum(x in U, g(cell(x)))", "sum(y in U, g({z in Omega : w(z) = w(y)}))"),
        ("|{z in U : above(z, 2*t)}|", "|{y in U : g(y) > 2*t}|"),
        ("sum(z in U, rank(z))", "sum(y in U, |{x in Omega : g(x) > g(y)}|)"),
        ("2coarsen(p, w)(U)^2", "2*sum(y in U, p(cell(y))/|cell(y)|)^2"),
        ("miss(F & T)", "1 - g(F & T)"),
        ("spread(g(H))", "E[g(H)^2] - E[g(H)]^2"),
        ("sum(y in U, pairs(y, 2))", "sum(x in U, sum(y in U, sum(z in U, 2*g(x)*g(y)*p(z))))"),
        ("TV(g, pg)", "Mis"),
        ("TV(coarsen(v, mix), h)", "sum(z in Omega, abs(coarsen(v, mix)(z) - h(z)))/2"),
        ("|supp(mix) & T|", "|{y in T : mix(y) != 0}|"),
        (
            "KL(m, mix) + entropy(w)",
            "sum(y in supp(m), m(y)*ln(m(y)/mix(y))) - sum(y in supp(w), w(y)*ln(w(y)))",
        ),
    ],
)
def test_a_definition_means_its_body_and_is_stored_whole(short, long):
    claim = read_claim(f"{short} >= 0", names=NAMES)
    assert normal(claim.formula.left) == normal(parse(f"{long} >= 0", NAMES).left)
    assert claim_from_json(claim.to_json()) == claim == read_claim(claim.formula)
    assert parse(to_latex(claim.formula), NAMES) == claim.formula


@pytest.mark.parametrize(
    ("let", "short", "long"),
    [
        ("m(p) = p*(1 - p)", "m(q)", "q*(1 - q)"),
        ("m(epsilon) = 2*epsilon", "m(q)", "2*q"),
        ("m(V) = |V|", "m(E_c)", "|E_c|"),
    ],
)
def test_an_argument_hides_a_papers_spelling(let, short, long):
    claim, *_ = read_request(f"{short} >= 0", {"let": let})
    assert claim.formula.left.body == parse(f"{long} >= 0").left
    assert claim_from_json(claim.to_json()) == claim


def test_a_random_number_stays_inside_a_mean():
    assert normal(parse("E[Z*g(H)] = 0", NAMES)) != normal(parse("Z*E[g(H)] = 0", NAMES))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("g(V) > 0", {"random": "V"}, "unless it is declared"),
        ("g(H) > 0", {"random": "S", "let": "S = F & U"}, "varies just as its definition"),
        ("g(H) > delta", {"params": "delta", "random": "delta"}, "already has a meaning"),
        ("h(U) > 0", {"functions": "h", "distributions": "h"}, "declared twice"),
        ("forall y in U: Pr[y in V | y in H] <= q", {"sets": "V"}, "V is fixed.*--random V"),
        ("g(H) > 0", {"functions": "w", "given": "Pr[w(U) > 0] <= q"}, "w is fixed"),
        ("a(U) > 0", {"sets": "V", "let": "a(y) = Pr[y in V]"}, "V is fixed"),
        ("f(1) > 0", {"functions": "w", "let": "f(a) = Pr[w(U) > a]"}, "w is fixed"),
        ("tail(g(H)) = 1", {"let": "tail(a) = Pr[g(H) >= a]"}, "not clear whether tail averages"),
        ("E_X[tail(sr)] = 1", {"let": "tail(a) = Pr_X[sr >= a]"}, "not clear whether tail averages"),
        ("|F & U| <= k", {"params": "k"}, "k already has a meaning"),
        ("Pr_X[|V| > 1] > 0", {"sets": "V"}, "V is fixed"),
        ("Z <= E_X[Z]", {"params": "Z", "random": "Z"}, "must stand inside"),
        ("f > 0", {"let": "f(a) = a + 1"}, "needs its arguments"),
        ("f(1, 2) > 0", {"let": "f(a) = a + 1"}, "takes 1 argument"),
        ("f(U) > 0", {"let": "f(a) = a + 1"}, "a set, where a number"),
        ("f(1) > 0", {"let": "f(a) = f(a) + 1"}, "defined by itself"),
        ("f(1, 1) > 0", {"let": "f(a, a) = a"}, "different names"),
        ("f(1) > 0", {"let": "f(a) = a + nothing"}, "unknown name 'nothing'"),
        ("f(1) > 0", {"let": "f(a) = a + c"}, "the unknown of"),
        ("coarsen(p, U)(U) > 0", {}, "takes functions"),
        ("coarsen(p, g) > 0", {}, "a function, where a number"),
    ],
)
def test_bad_input_names_its_cause(text, options, message):
    with pytest.raises(BadInput, match=message):
        read_request(text, options)


def test_only_the_event_has_to_vary():
    for text in ("forall y in U: Pr[y in F | y in T] <= q", "Pr[g(T & H) > 0] > 0", "Pr_X[g(T) > 0] > 0"):
        assert read_request(text, {"sets": "T"})[0].variation == {"fixed": ["T"]}


def test_a_users_own_coarsen_hides_ours():
    assert to_text(parse("coarsen(U) >= Mis", Names(functions=("coarsen",)))) == "coarsen(U) >= Mis"


def test_a_file_declares_what_the_flags_do(tmp_path):
    file = tmp_path / "claims.toml"
    file.write_text('distributions = ["h"]\nrandom = "h"\n[let]\n"half(y)" = "h(y)/2"\n')
    flags = {"distributions": "h", "random": "h", "let": "half(y) = h(y)/2"}
    claim, *_ = read_request("half(U) <= 1", {"names": read_claims_file(file).names})
    assert claim == read_request("half(U) <= 1", flags)[0]
    assert claim.variation == {"random": ["h"]}


def test_a_citation_says_what_is_random():
    text = setting([read_claim("E[Z*pg(V & T)] <= bkl(q, t)", names=NAMES)])
    assert "$V$ be any random set of statements, under any joint law with the world." in text
    assert "any fixed set of statements" in text
    assert r"$\mathrm{bkl}(a, b) = a" in text
    assert "averaged over each set on which" in text and "its sum over that set" in text


def test_lean_reads_the_statement_in_every_model():
    body = "Z*v(V & T) + TV(h, m) + coarsen(m, v)(V)"
    prompted = replace(NAMES, sets=("T", "Q"), random=("Q", "Z", "v", "m"))
    claims = [
        read_claim(f"E[{body} + TV + Mis] >= p(V)", names=NAMES, assume="sparse,symmetric,finite-support"),
        read_claim(f"E[{body.replace('(V', '(Q')}] >= err", names=prompted),
        read_claim(f"E_X[{body} + TV + sr] >= Pr_X[Pr[Z > 0] > 0]", names=NAMES, given="Z <= h(U)"),
    ]
    stated = list(map(statement_of, claims))
    assert "(D : JointPrior R Ω World)" in stated[0].text and "(V : World → Ω → Prop)" in stated[0].text
    assert "(Z : Corpus Ω → World → R)" in stated[2].text
    lines = [f"example {each.field_binders} : Prop :=\n{each.text}" for each in stated]
    checked = check_source(
        "\n".join(["import Innovation.Prover", "import Innovation.Prover.Sums", OPEN, *lines])
    )
    assert not [each.text for each in checked.messages if each.severity == "error"]
