"""No side condition is assumed in silence, and every interface shows those that a verdict rests on."""

import json
from fractions import Fraction

import pytest

from pybridge.check import check
from pybridge.cite import cite
from pybridge.prove import prove
from pybridge.search.request import read_request
from pybridge.sharpen import sharpen

NONE = {"assume": "none"}
VERDICTS = [
    ("p(U) <= 2*g(U)", {**NONE, "given": "forall y in U: g(y) > 0 -> p(y)/g(y) <= 2"}, "refuted"),
    ("g(U) > 0", {"given": "g(U) > 0 -> p(U)/g(U) <= 2"}, "refuted"),
    ("E_X[p(U)/sr | sr > 0] >= E_X[p(U)]", {"draws": 2}, "refuted"),
    ("KL(g, p) > 1 -> g(H) = 0", {"given": "defined"}, "proved"),
    ("forall y in U: p(y) > 0 -> ln(p(y)) <= 0", {}, "proved"),
    ("g(H)^K > 0", {}, "refuted"),
    ("Pr[g(H)^(1/2) > 0] = 1", {}, "refuted"),
    ("(1 - delta)^n >= 0", {}, "refuted"),
    ("E[1/p(U)] <= 2", {**NONE, "given": "p(U) >= 1/2"}, "proved"),
    ("1/g(H) > 0 and p(U)/g(F) <= 1 and g(H) != 0 -> p(U)/g(F) <= 1", NONE, "proved"),
    ("Pr[g(H) > 0] >= 2", {"given": ["g(H) = 0", "g(U) > 0", "|U| > K"]}, "vacuous"),
    ("E[g(H)] >= g(U)", {"given": ["g(H) <= eps", "g(U) > 2*eps", "|U| >= 2*K"]}, "vacuous"),
]


@pytest.mark.parametrize(("claim", "options", "verdict"), VERDICTS)
def test_verdicts(claim, options, verdict):
    result = prove(claim, **options)
    assert (result.verdict, result.certified) == (verdict, True)


def test_an_obligation_that_does_not_follow_is_named():
    result = prove("KL(g, p) > 1 -> g(H) = 0", timeout=8)
    assert result.verdict == "unknown"
    assert any("p(y) != 0" in each for each in result.to_json()["undefined"])
    assert "--given defined" in str(result)
    assert "g(y) != 0" in str(prove("KL(p, g) >= 0", steps=["g(U) <= 1"], refute=False, timeout=2))


def test_a_premise_about_the_world_in_hand_bounds_no_mean():
    claim, *_ = read_request("t >= 0 -> E[1/(1 + t)] > 0", {"random": "t"})
    assert "1/(1 + t) is bounded" in [str(each.condition) for each in claim.obligations]


def test_a_cited_proof_supposes_a_proviso_about_the_world():
    latex = cite([prove("g(H)/g(F) >= 0", steps=["g(F) > 0"], **NONE).certificate]).latex
    assert r"Suppose that $g(F) \ne 0$." in latex and "in the worlds that meet this" in latex


def test_a_proviso_on_a_random_corpus_has_an_instance():
    assert prove("E_X[sr] <= 1", **NONE).to_json()["instance"]["size"]["draws"] > 0


def test_a_best_constant_counts_the_worlds_that_a_condition_leaves_out():
    claim = "E[1/|F & U| | |F & U| > 0]*E[|F & U|] >= c"
    assert sharpen(claim, omega=4, seen=1, sparsity=2, certify=False).best == Fraction(0)


def test_the_shared_claims(shared):
    rows = map(json.loads, (shared / "search/new-claims.jsonl").read_text("utf-8").splitlines())
    rows = [row for row in rows if row["group"] == "defined"]
    found = [
        prove(x["claim"], assume=x["assume"] or "none", given=x.get("given", []), timeout=8) for x in rows
    ]
    assert rows and [each.verdict for each in found] == [row["verdict"] for row in rows]


def test_every_interface_shows_the_same_provisos(tmp_path):
    claim, provisos = "g(H)/g(F) <= r/g(F)", ["1 <= r", "g(F) != 0"]
    (file := tmp_path / "claims.toml").write_text(f'[[claims]]\nname = "a"\nclaim = "{claim}"\nassume = []')
    result = prove(claim, **NONE)
    assert (result.verdict, result.to_json()["provided"]) == ("proved", provisos)
    assert all(each in text for each in provisos for text in (str(result), str(check(file))))
    for latex in (result.to_markdown(), cite([result.certificate]).latex):
        assert r"1 \le r" in latex and r"g(F) \ne 0" in latex


def test_the_table_of_a_check_has_each_qualifier(tmp_path):
    claim = "|U| >= 2*K -> Pr[g(H) >= g(U)/2] >= 1 - K/|U|"
    entries = [
        f'name = "here"\nclaim = "{claim}"',
        f'name = "all"\nclaim = "{claim}"\nregular = "every-corpus"',
    ]
    (file := tmp_path / "claims.toml").write_text("".join(f"[[claims]]\n{x}\n" for x in entries))
    table = " ".join(str(check(file)).split())
    assert "with regularity at one corpus" in table and "assuming finite-support" in table


@pytest.mark.parametrize("claim", ["g(H) <= 1", "g(H) <= 1/2"])
def test_a_check_whose_certificates_cannot_be_written_fails(claim, tmp_path, monkeypatch, innovation):
    (file := tmp_path / "claims.toml").write_text(f'[[claims]]\nname = "a"\nclaim = "{claim}"')
    monkeypatch.setenv("INNOVATION_CERTIFICATES", str(file / "certificates"))
    assert innovation("check", file).exit_code != 0
