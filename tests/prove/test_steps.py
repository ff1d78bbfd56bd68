"""A proof that the user writes: its verdicts, its certificate and its citation."""

import json
import os
import pickle
import re
from base64 import b64encode
from dataclasses import replace
from pathlib import Path

import pytest

from pybridge import proving
from pybridge.catalogue import load
from pybridge.check import check
from pybridge.cite import check_paper, cite
from pybridge.engines.proof import Goal
from pybridge.engines.prove.goals import GoalProver
from pybridge.engines.provers import find_proof
from pybridge.language.printing import to_text
from pybridge.language.signature import Names
from pybridge.lean.current import current
from pybridge.lean.header import read_header
from pybridge.lean.store import record
from pybridge.lean.theorem import Theorem
from pybridge.proof.reading import read_outline
from pybridge.prove import prove
from pybridge.search.request import read_request
from pybridge.version import VERSION
from tests.cite.latex import compile_paper
from tests.prove.batch import checked

MEAN = "E[g(H)] >= g(U)*(1 - K/|U|)"
FILE = f"""
[let]
Lucky = "F & U"

[[claims]]
name = "each $1"
claim = "forall y in U: Pr[y in F] <= K/|U|"

[[claims]]
name = "mean"
claim = "{MEAN}"
steps = [
  "forall y in U: Pr[y in F] <= K/|U| by each $1",
  "E[g(Lucky)] <= g(U)*K/|U|",
  "g(H) = g(U) - g(Lucky)",
]
"""


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("INNOVATION_CERTIFICATES", str(tmp_path / "certificates"))
    (tmp_path / "claims.toml").write_text(FILE)
    return tmp_path / "claims.toml"


def verdicts(result):
    return [result.verdict, *(each["verdict"] for each in result.to_json()["steps"])]


def test_a_proof_with_a_lemma_of_a_file(file, innovation):
    step = "forall y in U: Pr[y in F] <= K/|U|"
    run = innovation("prove", MEAN, "--define", file, "--step", f"{step} by each $1", "--json")
    report = json.loads(run.stdout)
    assert (run.exit_code, report["certified"]) == (0, True)
    assert [(x["step"], x["by"], x["verdict"]) for x in report["steps"]] == [(step, ["each $1"], "proved")]
    assert report["argument"][0].startswith(f"{step}, by the lemma each $1")


def test_every_gap_shows_at_once_and_a_false_step_has_a_certificate():
    steps = ["g(H) <= g(U)", "g(U) <= 1/2", "g(H) <= 1/2", "1/g(U) >= 2"]
    result = prove("g(H) <= 1", steps=steps, timeout=10)
    assert verdicts(result) == ["unknown", "proved", "refuted", "proved", "unknown"]
    _, false, _, undefined = result.to_json()["steps"]
    assert false["witness"]["omega"] >= 2 and undefined["undefined"] == ["g(U) != 0"]
    assert cite(false["certificate"]).citations[0].kind == "Example"
    assert result.certificate is None and result.reason.startswith("step 2 is false")


def test_a_false_claim_is_refuted_and_so_is_its_false_step():
    result = prove("g(H) >= g(U)", steps=["g(H) = g(U) - g(F & U)", "g(F & U) = 0"], timeout=10)
    assert verdicts(result) == ["refuted", "proved", "refuted"]
    assert "Step 2 is false" in result.to_text()


def test_an_impossible_case_is_proved():
    assert verdicts(prove("g(U) <= 1", steps=["g(U) > 2 -> g(H) = 5"])) == ["proved", "proved"]


def test_a_premise_about_the_world_does_not_reach_inside_a_mean():
    result = prove("g(H) = 0 -> g(F) = 1", steps=["g(H) <= 0", "E[g(H)] <= 0"], assume="none", timeout=10)
    assert verdicts(result) == ["unknown", "proved", "refuted"]


def test_a_step_is_not_proved_unless_lean_accepts_it(monkeypatch):
    written = Theorem.proved
    monkeypatch.setattr(Theorem, "proved", lambda *x, **y: written(*x, **y) + "example : 1 = 2 := rfl\n")
    result = prove("g(H) <= 1", steps=["g(H) <= g(U)", "g(U) <= 1/2"], timeout=4, refute=False)
    assert verdicts(result) == ["unknown"] * 3 and proving._REJECTED in result.steps[0]["reason"]


def test_check_redoes_what_an_edit_reaches_and_names_a_lemma_that_fails(file):
    assert [(x.verdict, x.reused) for x in check(file).claims] == [("proved", False)] * 2
    file.write_text(FILE.replace("g(H) = g(U)", "g(H) >= g(U)"))
    assert [(x.verdict, x.reused) for x in check(file).claims] == [("proved", True), ("proved", False)]
    file.write_text(FILE.replace("<= K/|U|", "<= 0"))
    result = check(file, timeout=6)
    assert [x.verdict for x in result.claims] == ["refuted", "unknown"]
    assert "its lemma each $1 is refuted; step 1 is false" in result.to_text()


def test_an_edit_redoes_only_the_steps_that_rest_on_it(tmp_path, monkeypatch):
    def searched(*steps):
        claim, _, names = read_request(MEAN, {})
        goals, show = [], GoalProver.show
        with monkeypatch.context() as patch:
            patch.setattr(GoalProver, "show", lambda self, x: goals.append(to_text(x)) or show(self, x))
            goal = Goal(claim, {}, load().facts, outline=read_outline(claim, names, {}, steps, (), ()))
            proof = find_proof(replace(goal, memory=tmp_path), 20)
        assert checked([(claim, {}, proof)]).ok
        return goals

    each, total = "forall y in U: Pr[y in F] <= K/|U|", "g(H) = g(U) - g(F & U)"
    assert {each, total, MEAN} <= set(searched(each, total))
    assert searched(each, total) == []
    assert searched(each, "g(H) <= 1", total) == ["g(H) <= 1"]
    for kept in tmp_path.iterdir():
        kept.write_bytes(b64encode(pickle.dumps(os.abort)))
    assert {each, total} <= set(searched(each, total))


@pytest.mark.parametrize(
    ("claim", "assume", "steps"),
    [
        ("g(F) <= sqrt(K)*sqrt(sum(y in Omega, g(y)^2))", "sparse", ["g(F)^2 <= K*sum(y in Omega, g(y)^2)"]),
        ("err <= E[KL(p, phat)]", "valid-data,plausible,defined", ["phat(E_c) <= KL(p, phat)"]),
        (
            "g(F) <= 1",
            ["finite-support", "g(F) > 0", "E[g(F)] > 0"],
            ["E[ln(g(F))] <= ln(E[g(F)]) by jensen"],
        ),
    ],
)
def test_a_step_bridges_a_gap(claim, assume, steps):
    assert verdicts(prove(claim, assume=assume, steps=steps)) == ["proved"] * 2


NAMES = Names(sets=("T", "V"), params=("a", "b", "Z"), functions=("w",), random=("V", "Z"))
NAMES |= Names(distributions=("h",), lets={"mix(y)": "(g(y) + h(y))/2"})
PAIRS = "forall y, z in T: y != z -> Pr[y in F and z in F] <= Pr[y in F]*Pr[z in F]"
ROUTINE = [
    ("n >= 1 -> E_X[abs(count(T)/n - p(T))]^2 <= E_X[(count(T)/n - p(T))^2]", [], ["jensen"]),
    (
        "sum(y in T, sqrt(p(y)*g(y)))^2 <= sum(y in T, min(p(y), g(y)))*sum(y in T, max(p(y), g(y)))",
        [],
        ["cauchy-schwarz"],
    ),
    ("0 <= b <= g(U) and b*g(U) <= a*g(U)^2 -> b <= a*g(U)", (), ()),
    ("1 + TV(p, g) = sum(y in Omega, max(p(y), g(y)))", (), ()),
    ("Var[Z + g(H)] + Var[Z - g(H)] = 2*Var[Z] + 2*Var[g(H)]", (), ()),
    ("forall y in U: g(U) = g(y) + g({z in U : z != y})", (), ()),
    ("forall y, z in U: g(y) = g(z)", ["forall y in U: g(y)*|U| = a"], ()),
    (
        "forall y in T: sum(z in T, Pr[y in F and z in F]) <= Pr[y in F]*(1 + sum(z in T, Pr[z in F]))",
        [PAIRS],
        (),
    ),
    ("Pr[max(p(U) - TV(g, coarsen(p, w)), 0) > 0] <= Pr[p(U) > 0]", (), ()),
    ("max(y in U, Pr[y in F]) = 0 -> Pr[p(U) > Mis] = 0", (), ()),
    ("E_X[p(U & T)] = E_X[sum(y in T, p(y)*(1 - p(y))^n)]", (), "occupancy"),
    ("E_X[sum(y in U, p(y)^2)] = E_X[sum(y in Omega, p(y)^2*(1 - p(y))^n)]", (), "occupancy"),
    ("KL(g, mix) <= ln(2)", (), ()),
    ("min(a, b)*max(a, b) = a*b", (), ()),
    ("E[Z^2]^2 <= E[abs(Z)]*E[abs(Z)^3]", (), "cauchy-schwarz"),
    ("E[Z*indicator(Z > a)]^2 <= E[Z^2]*Pr[Z > a]", (), "cauchy-schwarz"),
    ("n >= 1 -> E_X[(1 - p(T))^n] >= (1 - E_X[p(T)])^n", (), "jensen"),
    ("t > 0 -> E[1/p(U) | p(U) >= t] <= 1/t", (), ()),
    ("a > 0 -> exp(-(b*ln(2) + ln(1/a))) = a/2^b", (), ()),
    ("forall y: ln(indicator(y in T)*a + indicator(y not in T)) = indicator(y in T)*ln(a)", ["a > 0"], ()),
    ("forall y: coarsen(g, w)(y) <= g(y) + a", ["forall y, z: w(y) = w(z) -> g(z) <= g(y) + a"], ()),
    ("coarsen(p, w)(T) <= p(U)", ["forall y in T: forall z in O: w(y) != w(z)"], ()),
    ("indicator(exists y in T: y in F) >= |T & F|*(3 - |T & F|)/2", (), ()),
    ("E[|T & F|*(|T & F| - 1)] = sum(y in T, sum(z in T, Pr[y != z and y in F and z in F]))", (), ()),
    ("Pr_X[p(T) > a and |O & T| = 0] = E_X[indicator(p(T) > a)*(1 - p(T))^n]", (), ()),
    ("n >= 1 -> Pr_X[|{y in O & T : count(y) = 1}|/n <= sr] = 1", (), ()),
    ("Var[g(H)] <= g(U)^2/4", (), ()),
    ("E_X[|V & O|] <= n", (), ()),
    ("a > 0 -> Pr_X[g(V) >= a] <= E_X[g(V)]/a", (), "markov"),
    ("n >= 1 -> E_X[p(U)] <= E_X[g(V)]", ["Pr_X[g(V) >= sr] = 1"], ()),
]


@pytest.mark.parametrize(("claim", "assume", "uses"), ROUTINE)
def test_a_routine_step_needs_no_smaller_ones(claim, assume, uses):
    result = prove(claim, assume=assume or "none", uses=uses, names=NAMES, refute=False, timeout=60)
    assert result.verdict == "proved", result.to_text()


def test_a_lemma_is_averaged_over_the_prompts():
    assert (
        prove("err <= E[KL(p, phat)]", assume="valid-data,plausible,defined", timeout=60).verdict == "proved"
    )


def test_the_assumption_that_a_lemma_lacks_is_named():
    step = "g(U) > 0 -> Pr[g(H) > 0] >= 1 - K/|U| by 3.3"
    result = prove("g(U) <= 1", assume="sparse", steps=[step], refute=False, timeout=3)
    assert "3.3 needs regular-facts, which is not assumed here" in result.attempt.steps[0].missing


def test_a_mean_in_a_step_must_be_bounded():
    result = prove("g(F) >= 0", assume=["g(F) > 0"], steps=["E[ln(g(F))] <= 0"], timeout=3)
    assert result.to_json()["steps"][0]["undefined"] == ["ln(g(F)) is bounded"]


def test_a_bound_on_an_inner_mean_does_not_bound_the_outer_one():
    step = "E[E[1/p(U)]/p(O)] = E[E[1/p(U)]/p(O)]"
    result = prove(
        "E[1/p(U)] <= 2", assume=["p(U) >= 1/2", "p(O) > 0"], steps=[step], refute=False, timeout=5
    )
    assert result.to_json()["steps"][0]["undefined"] == ["E[1/p(U)]/p(O) is bounded"]


def test_a_kept_step_that_lean_rejects_is_forgotten(monkeypatch):
    asked = {"steps": ["g(H) <= g(U)/2 + 1/2"], "refute": False}
    with monkeypatch.context() as patch:
        patch.setattr(Theorem, "proved", lambda *_, **__: "example : 1 = 2 := rfl\n")
        assert prove("g(H) <= 1", **asked).verdict == "unknown"
    assert not record("steps", repr((VERSION, current("facts").facts))).exists()
    assert prove("g(H) <= 1", **asked).verdict == "proved"


def test_the_steps_that_are_found_prove_the_claim_when_given_back():
    claim = "forall y in U: Pr[y not in R] > 0 -> Pr[y in F | y not in R] <= K/|U|"
    options = {"sets": ["R"], "random": ["R"], "given": ["forall y in R: y in F"]}
    steps = [each["step"] for each in prove(claim, **options).to_json()["steps"]]
    assert "forall y in U: E[|U & F|] = |U|*Pr[y in F]" in steps
    assert verdicts(prove(claim, steps=steps, **options)) == ["proved"] * (len(steps) + 1)


@pytest.mark.parametrize("name", ["kalai-vempala", "frontier", "open-questions"])
def test_a_worked_paper_checks_and_its_appendix_compiles(name, tmp_path):
    paper = Path(__file__).parents[2] / "examples" / f"{name}.toml"
    result = check(paper, timeout=120, jobs=1)
    assert result.ok, result.to_text()
    compile_paper(tmp_path, cite(paper).document)


def test_the_appendix_prints_the_steps_and_refers_to_the_lemma(file, tmp_path):
    cited = cite(file)
    (label,) = re.findall(r"by Proposition~\\ref\{(.*?)\}", cited.latex)
    assert rf"\label{{{label}}}" in cited.latex and cited.latex.count(r"\item") == 4
    assert r"Write $\mathrm{Lucky} = F \cap U$" in cited.latex
    for name, text in {"own.tex": cited.latex, "own.md": cited.markdown}.items():
        (tmp_path / name).write_text(text, "utf-8")
        assert [(x.status, "Note" in x.detail) for x in check_paper(tmp_path / name)] == [("ok", False)] * 3
    compile_paper(tmp_path, cited.document)


def test_a_certificate_is_rebuilt_from_its_header_alone(file, tmp_path):
    source = check(file)["mean"].certificate.read_text("utf-8")
    assert [each["name"] for each in read_header(source).outline["lemmas"]] == ["each $1"]
    file.unlink()
    (tmp_path / "Theirs.lean").write_text(source.splitlines()[0], "utf-8")
    cited = cite(tmp_path / "Theirs.lean")
    assert "The certificate also proves the lemma" in cited.latex and cited.latex.count(r"\item") == 4
    compile_paper(tmp_path, cited.document)
