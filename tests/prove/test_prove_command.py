import json
import re
import time
from fractions import Fraction
from pathlib import Path

import pytest

from pybridge.lean.check import check_source
from pybridge.lean.header import read_header
from pybridge.lean.theorem import Theorem
from pybridge.prove import prove

CLAIM = "Pr[g(H) ≥ g(U)^2/(K+1)] ≥ 1 − K/|U|"
UNPROVED = "TV = 0 -> Mis = 0"


def test_a_proof_is_kept_under_the_name_and_path_given(innovation, tmp_path):
    path = tmp_path / "Mine.lean"
    run = innovation("prove", CLAIM, "--name", "My.corollary", "--output", path, "--json")
    result, source = json.loads(run.stdout), path.read_text("utf-8")
    assert (run.exit_code, result["verdict"], result["certified"]) == (0, "proved", True)
    assert result["certificate"] == str(path) and result["identities"] > 0
    assert ", by Theorem 4.2-sharp and the assumptions sparse and regular-facts" in result["argument"][0]
    assert "Innovation.Prover.high_confidence" in result["lemmas"]
    assert read_header(source).uses == ("4.2-sharp",)
    assert check_source(path.read_text("utf-8"), ["My.corollary"]).ok
    for name in re.findall(r"have (\S+) :", source):
        assert len(re.findall(rf"(?<![\w.]){name}(?![\w])", source)) > 1, f"{name} is never used"


def test_a_stored_proof_still_checks():
    assert check_source(Path(__file__).with_name("format-1.lean").read_text("utf-8"), ["claim"]).ok


def test_a_file_is_never_overwritten(innovation, tmp_path):
    (path := tmp_path / "Mine.lean").write_text("my work")
    run = innovation("prove", "3.2", "--output", path)
    assert (run.exit_code, path.read_text()) == (2, "my work")


def test_a_false_claim_is_refuted_and_certified(innovation):
    run = innovation("prove", "4.2", "--drop", "regular-facts", "--json")
    result = json.loads(run.stdout)
    assert (run.exit_code, result["verdict"], result["certified"]) == (1, "refuted", True)
    assert result["witness"]["worlds"]


def test_a_premise_that_never_holds_is_vacuous(innovation):
    run = innovation("prove", "K >= |Omega| -> g(H) > 1", "--expect", "vacuous", "--json")
    assert (run.exit_code, json.loads(run.stdout)["certified"]) == (0, True)


def test_an_instance_is_found_though_a_function_stands_in_no_hypothesis():
    result = prove("t > 0 -> Pr[abs(w(F)) >= t] <= E[w(F)^2]/t^2", functions=["w"], assume="none")
    assert result.verdict == "proved" and Fraction(result.attempt.instance["witness"]["params"]["t"]) > 0


def test_a_premise_that_holds_only_at_huge_sizes_is_not():
    assert prove("K > 10^12 -> K/|Omega| < 1").verdict == "proved"
    assert prove("K = 777 -> g(H) >= 1/2", timeout=1).verdict in ("unknown", "refuted")


def test_unknown_says_what_was_tried_and_writes_a_starter(innovation, tmp_path):
    path = tmp_path / "Start.lean"
    run = innovation("prove", UNPROVED, "--timeout", 3, "--starter", path)
    assert run.exit_code == 3
    assert "No proof: " in run.stdout and "No counterexample was found" in run.stdout
    (warning,) = check_source(path.read_text("utf-8")).problems
    assert warning.severity == "warning" and "sorry" in warning.text


def test_a_proof_that_lean_rejects_is_not_reported(monkeypatch):
    written = Theorem.proved
    monkeypatch.setattr(
        Theorem, "proved", lambda *x, **y: written(*x, **y).replace("]\n      h", "]\n      1 + h")
    )
    result = prove("3.2", refute=False)
    assert (result.verdict, result.certificate) == ("unknown", None)
    assert "not identically zero" in result.reason


def test_the_time_limit_fires():
    start = time.monotonic()
    result = prove("4.4-sharp-r", timeout=0.01)
    assert (result.verdict, result.reason) == ("unknown", "out of time")
    assert time.monotonic() - start < 60


@pytest.mark.parametrize(
    "arguments",
    [
        ["g(H) >="],
        ["g(H) >= c"],
        ["err >= K"],
        ["3.2", "--timeout", "0"],
        ["3.2", "--assume", "spars"],
        ["3.2", "--name", "x : True := trivial --"],
        ["3.2", "--name", "H"],
        ["3.2", "--name", "theorem"],
    ],
)
def test_bad_input(innovation, arguments):
    run = innovation("prove", *arguments)
    assert run.exit_code == 2 and run.stderr.startswith("error: ")
