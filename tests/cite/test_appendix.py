"""A file of claims as an appendix, and a claim in words."""

import re
from dataclasses import replace

import pytest

from pybridge.catalogue import find
from pybridge.catalogue.papers import named, referred_to
from pybridge.cite import check_paper, cite
from pybridge.errors import BadInput
from pybridge.language.signature import Names
from pybridge.models.reading import read_claim
from pybridge.proof.outline import Reported, Step
from pybridge.search import search
from pybridge.typeset.example import explained
from pybridge.typeset.formulas import Typesetter
from pybridge.typeset.proofs import proof_prose
from pybridge.typeset.wording import conditional, setting
from tests.cite.latex import compile_paper

FILE = r"""
[let]
share = "1/(K + 1/2)"

[assumptions]
roomy = "|Omega| >= 2*K + 17"

[[claims]]
name = "mean"
title = '100% $x_1 & \input{y}'
claim = "E[g(H)] >= g(U)*(1 - K/|U|)*share"
assume = ["sparse", "regular-facts", "roomy"]

[[claims]]
name = "at-a-size"
claim = "K <= 3"
assume = ["roomy"]
sparsity = 3

[[claims]]
name = "false"
claim = "Pr[g(H) >= g(U)/(K + 1)] >= 1 - K/|U|"
assume = ["sparse"]

[[claims]]
name = "prompted"
claim = "err >= 2*err_iiv"

[[claims]]
name = "empty"
claim = "K < 0 -> g(H) > 0"
expect = "vacuous"
"""


@pytest.fixture(scope="module")
def cited(tmp_path_factory):
    file = tmp_path_factory.mktemp("paper") / "claims.toml"
    file.write_text(FILE)
    return cite(str(file), sketch=True)


def test_the_appendix_compiles_and_says_each_thing_once(cited, tmp_path):
    compile_paper(tmp_path, cited.document)
    kinds = re.findall(r"\\begin\{(definition|proposition|example|proof)\}", cited.latex)
    assert kinds == ["definition"] * 2 + ["proposition", "proof"] * 2 + ["example"] * 2
    assert cited.left_out == ("empty",)
    assert [r"2\,K + 17" in each.statement for each in cited.citations] == [True, *[False] * 5]
    assert r"$\mathrm{share} = \frac{1}{K + 1/2}$" in cited.latex
    assert r"Assume $K = 3$ and \texttt{roomy}" in cited.latex
    assert r"100\% \$x\_1 \&" in cited.latex


@pytest.mark.parametrize(("style", "name"), [("latex", "paper.tex"), ("markdown", "paper.md")])
def test_check_covers_the_setting(cited, tmp_path, style, name):
    def statuses(text):
        (tmp_path / name).write_text(text, "utf-8")
        return [finding.status for finding in check_paper(tmp_path / name)]

    text = getattr(cited, style)
    assert statuses(text.replace("K + 17", "K + 1", 1)) == ["edited", *["ok"] * 5]
    without_first = text[text.index(cited.citations[0].fingerprint + "-") + 19 :]
    assert statuses(without_first) == ["ok", *["missing"] * 3, "ok"]


@pytest.mark.parametrize(("style", "name"), [("latex", "paper.tex"), ("markdown", "paper.md")])
def test_another_sketch_credit_or_wording_passes_with_a_note(cited, tmp_path, style, name):
    setting, other_setting, proof, *rest = cited.citations
    others = [
        replace(setting, credit="Folklore."),
        replace(proof, proof=("", "As $1 = 2$.")),
        replace(proof, proof=(), statement=f"{proof.statement} So $1 = 2$."),
        other_setting,
        *rest,
        *cite("4.2").citations,
    ]
    (tmp_path / name).write_text(getattr(replace(cited, citations=others), style), "utf-8")
    findings = check_paper(tmp_path / name)
    assert findings.ok
    notes = [re.findall(r"Note: .* another (.*);", finding.detail) for finding in findings]
    assert notes == [["credit"], ["sketch"], ["wording"], *[[]] * (len(others) - 3)]


def test_an_unsettled_claim_is_not_left_out_in_silence(tmp_path):
    (tmp_path / "claims.toml").write_text('[[claims]]\nname = "slow"\nclaim = "delta^2 != 2"\ntimeout = 0.2')
    with pytest.raises(BadInput, match="slow: unknown"):
        cite(tmp_path / "claims.toml")


def test_a_claim_is_worded_with_every_name_and_condition():
    names = Names(params=("a",), sets=("T",), functions=("w",), lets={"S": "F & T", "big": "|S| > k"})
    claim = read_claim("big -> w(S)/(K + 1) >= a/p(T)", assume="sparse", given="g(H) <= eps", names=names)
    said = f"{setting([claim])} {conditional(claim, {'K': 3})}"
    for part in [
        "$T$ be any fixed set of statements",
        "$w$ be any fixed function from statements to numbers",
        r"$a$ and $\varepsilon$ each be any number",
        "$k = K - |O|$",
        r"$S = F \cap T$",
        r"$\mathrm{big}$ for $|S| > k$",
        r"Assume $K = 3$, $K$-sparsity, and $g(H) \le \varepsilon$ with posterior probability 1.",
        r"with posterior probability 1, wherever $p(T) \ne 0$,",
    ]:
        assert part in said


def test_a_second_model_is_said_to_depend_on_a_random_corpus():
    claim = read_claim("Var_X[h(T)] = 0", names=Names(sets=("T",), distributions=("h",)))
    assert "$h$ be any distribution on statements that is a function of the corpus" in setting([claim])
    assert r"\operatorname{Var}_X" in conditional(claim)


def test_an_assumed_obligation_keeps_its_premise():
    """Without it, this false claim would be cited as a true one."""
    text = "(forall y in H: g(y) > 0) -> sum(y in H, 1/g(y)) >= 0 and Pr[g(H) > 0] = 1"
    claim = read_claim(text, assume="defined")
    assert claim.unsaid["defined"] == ["(forall y in H: g(y) > 0) -> (forall y in H: g(y) != 0)"]
    assert r"\implies" in conditional(claim).partition("Then")[0]


def test_a_name_has_one_meaning_in_a_setting(tmp_path):
    """The catalogued claim has a random Z of its own."""
    claims = (f'[[claims]]\nname = "{x}"\nclaim = "{x}"\n' for x in ("Var[Z] = 0", "markov"))
    (tmp_path / "claims.toml").write_text('params = ["Z"]\n' + "".join(claims))
    cited = cite(tmp_path / "claims.toml")
    fixed, random, *results = cited.citations
    assert "random" not in fixed.statement and "$Z$ be any bounded random number" in random.statement
    assert [each.setting for each in results] == [fixed.fingerprint, random.fingerprint]
    (tmp_path / "paper.tex").write_text(cited.latex, "utf-8")
    assert check_paper(tmp_path / "paper.tex").ok


def test_a_proof_defines_what_only_its_steps_use():
    claim = read_claim("n >= 1 and K > 2 -> E_X[g(H)] <= 1")
    steps = [Reported(Step(claim.model.formula("coarsen(p, g)(U) <= 2.42*K/u")))]
    opening, step = proof_prose(claim, steps, str)
    for part in ["(f, w)$ for $f$ averaged", "$u = |U|$", r"$n \ge 1$ and $K > 2$", "about the corpus $X$"]:
        assert part in opening
    assert "2.42" in step


def test_a_proof_calls_a_classical_inequality_by_its_name():
    names = [referred_to(find(x)) for x in ("markov", "union-bound", "4.2-sharp")]
    assert names == ["Markov's inequality", "the union bound", "Theorem 4.2-sharp of the library"]


def test_a_proof_calls_a_result_that_has_no_number_by_its_title():
    result, title = find("characterization"), "the theorem “Innovation characterizes hallucination”"
    assert (named(result), referred_to(result)) == (title, f"{title} of the library")
    assert named(find("4.2")) == "Theorem 4.2"


def test_only_formulas_are_typeset():
    typeset = Typesetter(read_claim("g(H) >= a", names=Names(params=("a",))))
    line = "Let y* be a statement in U (so g(y*) >= a/2 and |U| > 0), as in a 2-subset; it costs 5%."
    assert typeset(line) == (
        r"Let $y^*$ be a statement in $U$ (so $g(y^*) \ge \frac{a}{2}$ and $|U| > 0$), "
        "as in a 2-subset; it costs 5%."
    )
    assert typeset("So forall z in O: p(z) <= sum(y in F, p(y)).") == (
        r"So $\forall z \in O: p(z) \le \sum_{y \in F} p(y)$."
    )
    assert typeset("g(y) <= max(y in U, g(y))") == r"$g(y) \le \max_{y \in U} g(y)$"


def test_no_table_repeats_a_row():
    found = search("g(H) >= g(U)/2", omega=7, seen=1, sparsity=2, regular="every-corpus", certify=False)
    _, tables = explained(found.task.claim, found.witness)
    assert all(len({row[1:] for row in table}) == len(table) for table in tables)
    assert any(row[0].startswith("each of") for table in tables for row in table)
    assert "|---|" in found._repr_markdown_()
