"""A certificate is cited only if Lean's kernel backs what its header says."""

import shutil
from pathlib import Path

import pytest

from pybridge.cite import check_paper, cite
from pybridge.cite.backing import backed, upgrade
from pybridge.engines.problem import Verdict
from pybridge.errors import BadInput
from pybridge.lean.check import check_source
from pybridge.prove import driver, prove
from pybridge.proving import Attempt
from pybridge.search import search

#: Written by release 0.1.0. Every later release must accept them as they are.
FORMAT_1 = Path(__file__).parent / "format-1"
TRUE, FALSE = "K^3/4", "K^3/400"
NOT_IT = "states something else"


def edited(source, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def forgeries(proof, refutation):
    """By name: a file, and why it is refused."""
    false = edited(proof, TRUE, FALSE)
    top, theorem = false.split("\ntheorem ")
    stated = "\ntheorem " + edited(theorem, "/ 4 :=", "/ 400 :=").split(":= by")[0]
    header = next(line for line in false.splitlines() if "innovation-certificate" in line)
    skipping = (
        "set_option debug.skipKernelTC true\n"
        'elab "close_it" : tactic => Lean.Elab.Tactic.closeMainGoal `close_it (Lean.mkConst ``trivial)'
    )
    return {
        "claim": (false, NOT_IT),
        "notation": (f"{top}\nmacro_rules | `($x / 400) => `($x / 4)\ntheorem {theorem}", NOT_IT),
        "instance": (
            f"{top}\ntheorem {edited(theorem, 'claim (R', 'honest (R')}\n"
            "instance (priority := high) {R : Type} [Lean.Grind.Field R] : OfNat R 400 := ⟨4⟩"
            f"{stated} := honest R",
            NOT_IT,
        ),
        "kernel": (f"{top}\n{skipping}{stated} := by close_it", "(kernel) declaration type mismatch"),
        "axiom": (f"{top}\naxiom all (p : Prop) : p{stated} := all _", "axiom all"),
        "silenced": (f"{top}\n#guard_msgs (drop all) in{stated} := sorry", "axiom sorryAx"),
        "shadow": (
            f"{header}\ndef Innovation.Sparse := False\ntheorem claim : ¬Innovation.Sparse := id",
            "Innovation.Sparse of its own",
        ),
        "inductive": (
            f"{header}\ninductive T : Prop | t\ntheorem claim : T := .t",
            "inductive type of its own",
        ),
        "exit": (f"{top}\n#exit{stated} := sorry", "no theorem claim"),
        "verdict": (edited(refutation, '"verdict": "refuted"', '"verdict": "proved"'), NOT_IT),
        "name": (edited(refutation, '"theorem": "', '"theorem": "Innovation.'), "name of a counterexample"),
        "no-witness": (edited(refutation, '"K": 3', '"K": 1'), "does not refute"),
        "damaged": (edited(refutation, '"blocks"', '"bricks"'), "damaged"),
        "no-header": (edited(refutation, "-- innovation-certificate", "--"), "expected one line"),
    }


def test_a_file_that_proves_something_else_is_refused(tmp_path):
    proof = prove(f"K >= 4 -> K^2 <= {TRUE}").certificate
    refutation = search("g(H) >= g(U)", omega=8, seen=1, sparsity=3).certificate
    forged = forgeries(proof.read_text("utf-8"), refutation.read_text("utf-8"))
    for name, (source, _) in forged.items():
        (tmp_path / f"{name}.lean").write_text(source, "utf-8")
    *refusals, one, other = backed(
        [*(tmp_path / f"{n}.lean" for n in forged), proof, refutation], run_lean=True
    )
    assert (one.citation().kind, other.citation().kind) == ("Proposition", "Example")
    for (name, (_, reason)), refusal in zip(forged.items(), refusals, strict=True):
        assert isinstance(refusal, BadInput), name
        assert reason in str(refusal), name


def test_a_starter_is_cited_once_it_is_finished(tmp_path, monkeypatch):
    monkeypatch.setattr(
        driver, "try_to_prove", lambda theorem, *_, **__: Attempt(Verdict.UNKNOWN, theorem, 0)
    )
    file = tmp_path / "Mine.lean"
    assert prove("K >= 1", starter=file, refute=False, name="asCited").starter == file
    with pytest.raises(BadInput, match="sorryAx"):
        cite(file)
    by_hand = "  have unused := 0\n  exact Prover.one_le_sparsity K_pos"
    file.write_text(edited(file.read_text("utf-8"), "  sorry", by_hand), "utf-8")
    assert "Proved in Lean" in cite(file, run_lean=True).latex


@pytest.mark.parametrize(("paper", "count"), [("paper.tex", 9), ("paper.md", 3)])
def test_a_paper_of_the_first_release_still_checks(paper, count):
    assert [finding.status for finding in check_paper(FORMAT_1 / paper)] == ["ok"] * count


def test_a_first_release_file_that_no_longer_compiles_is_certified_afresh_and_can_be_rewritten(tmp_path):
    files = [
        Path(shutil.copy(FORMAT_1 / f"certificates/{name}.lean", tmp_path)) for name in ("named", "million")
    ]
    for file in files:
        file.write_text(file.read_text("utf-8") + "#check Innovation.since_removed\n", "utf-8")
    (tmp_path / "paper.tex").write_text(cite(files).latex, "utf-8")
    assert upgrade(files) == files
    assert upgrade(files) == []
    assert [check_source(file.read_text("utf-8")).report for file in files] == ["", ""]
    assert [finding.status for finding in check_paper(tmp_path / "paper.tex")] == ["ok", "ok"]


def test_age_excuses_no_false_claim_and_no_other_witness(tmp_path):
    changes = {"named": ("r*K/|U|)", "K/|U|)"), "million": ('"n": 1', '"n": 0')}
    for name, change in changes.items():
        source = (FORMAT_1 / f"certificates/{name}.lean").read_text("utf-8")
        (tmp_path / f"{name}.lean").write_text(edited(source, *change), "utf-8")
    proof, refutation = backed([tmp_path / f"{name}.lean" for name in changes], run_lean=True)
    assert "No new proof was found" in str(proof)
    assert "the witness in its header" in str(refutation)
