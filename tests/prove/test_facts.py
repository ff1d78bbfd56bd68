"""The Lean side: the attribute that registers facts, and the tactic that checks sums."""

import os
import re
import shutil
from pathlib import Path

from pybridge.catalogue import load
from pybridge.catalogue.reader import CATALOGUE_FILE
from pybridge.lean.check import check_source
from pybridge.lean.statement import ORDERED_FIELD
from pybridge.prove import prove

PAGE = Path(__file__).parents[2] / "docs/contributing.md"
OPENING = f"""import Innovation.Prover
open Innovation Innovation.Prover Lean.Grind Std
variable {ORDERED_FIELD.replace("(R : Type)", "{R : Type}")}
"""


def test_a_lemma_added_in_lean_makes_the_prover_stronger(make_checkout, monkeypatch):
    claim = "TV = 0 -> Mis = 0"
    assert prove(claim, refute=False, timeout=4).verdict == "unknown"

    root = make_checkout("Innovation.Prover", "Innovation.Prover.Export").root
    os.utime(shutil.copy(CATALOGUE_FILE, root / "pybridge/catalogue"), (0, 0))
    (lemma,) = re.findall(r"```lean\n(import Innovation.Prover\n.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    (root / "Innovation/MyFacts.lean").write_text(lemma, "utf-8")
    monkeypatch.chdir(root)
    result = prove(claim, refute=False)
    assert result.verdict == "proved"
    assert "Innovation.calibrated_of_coarse" in result.lemmas


def test_each_fact_credits_a_result_that_exists():
    catalogue = load()
    credited = {fact["result"] for fact in catalogue.facts} - {""}
    assert credited and all(map(catalogue.get, credited))


def test_lean_refuses_what_the_prover_cannot_use():
    refused = {
        "@[prover_fact] theorem a {x : R} : x ≤ x := Std.le_refl x": "no word for",
        "@[prover_fact] theorem c (x : R) : x ≤ x := Std.le_refl x": "must be implicit",
        "@[prover_fact] theorem b (K L : Nat) : (K : R) + L ≤ K + L := Std.le_refl _": "only one `K`",
        "example (x : R) (h : 1 < x) : False := by sum_to_zero h": "not identically zero",
        "example (x : R) (h : x ≤ x) : False := by sum_to_zero h": "kernel",
        "example (x : R) (h : 1 < x) : False := by sum_to_zero h + -h": "kernel",
        "example (x : R) (h : x / x < 1) : False := by sum_to_zero h": "not identically zero",
    }
    messages = check_source(OPENING + "\n".join(refused)).messages
    for line, expected in enumerate(refused.values(), OPENING.count("\n") + 1):
        assert any(message.line == line and expected in message.text for message in messages), expected
