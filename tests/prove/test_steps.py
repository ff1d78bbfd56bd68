"""A proof that the user writes: its verdicts, its certificate and its citation."""

import json
import re

import pytest

from pybridge import proving
from pybridge.check import check
from pybridge.cite import check_paper, cite
from pybridge.lean.header import read_header
from pybridge.lean.theorem import Theorem
from pybridge.prove import prove
from tests.cite.latex import compile_paper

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
