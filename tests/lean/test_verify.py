"""`verify` and the lock, on a small clone with the real definitions."""

import json
import os
import shutil

import pytest

from pybridge.cite import check_paper, cite
from pybridge.lean.checkout import working_library, write_lock
from pybridge.lean.current import current
from pybridge.lean.library import Library
from pybridge.lean.verify import verify
from pybridge.site import build_site

TOY = """\
import Innovation.Catalogue.Attribute
import Innovation.Framework.Assumptions
namespace Innovation
open Lean.Grind Std
variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

/-- A definition with a proof and a matcher inside it. -/
def small (n : Nat) : Fin 3 := match n with | 0 => ⟨0, by omega⟩ | _ => 1

@[catalogued { id := "toy", title := "A toy", statement := r"Regular at $X$." }]
theorem toy {Ω : Type} [FiniteType Ω] (D : MetaDistribution R Ω) (X : Corpus Ω)
    (possible : Possible D X) : (RegularFacts D → RegularFactsAt D X) ∧ small 0 = 0 :=
  ⟨fun regular => regular X possible, rfl⟩

/-- The one world on one statement. -/
noncomputable def certain : MetaDistribution Rat Unit := mixture (.pointMass ()) fun _ => .pointMass ()

@[instance_of "toy"] theorem instance_toy : small 0 = 0 :=
  (toy (R := Rat) certain [] (possible_nil _)).2
end Innovation
"""


@pytest.fixture(scope="module")
def locked(make_checkout):
    clone = make_checkout("Innovation.Framework.Assumptions")
    (clone.root / "Innovation/Toy.lean").write_text(TOY, "utf-8")
    write_lock(clone)
    return clone


@pytest.fixture
def clone(locked, tmp_path, monkeypatch):
    root = shutil.copytree(locked.root, tmp_path / "clone")
    monkeypatch.chdir(root)
    # Lake's shared cache, where it is on, hands over a module without its warnings.
    monkeypatch.setenv("LAKE_ARTIFACT_CACHE", "false")
    monkeypatch.setenv("LAKE_CACHE_DIR", str(tmp_path / "no-cache"))
    # `cite` passes over a clone until another command has worked in it.
    return working_library()


def edit(clone, file, old, new):
    path = clone.root / "Innovation" / file
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def plant(clone, text):
    """In a module that nothing imports."""
    (clone.root / "Innovation/Planted.lean").write_text(text, "utf-8")


def problems(clone):
    return {check.name: "\n".join(check.problems) for check in verify(clone).checks if check.problems}


def test_new_proofs_comments_and_bound_names_pass(clone, innovation):
    edit(clone, "Toy.lean", "by omega", "by decide")
    edit(
        clone,
        "Toy.lean",
        "⟨fun regular => regular X possible, rfl⟩",
        "by exact ⟨(· _ ‹_›), by decide⟩ -- new",
    )
    edit(clone, "Toy.lean", "A definition with", "Now a definition with")
    edit(clone, "Toy.lean", "(n : Nat) : Fin 3 := match n", "(m : Nat) : Fin 3 := match m")
    assert innovation("catalogue").exit_code == 0
    run = innovation("verify", "--json")
    assert [check for check in json.loads(run.stdout)["checks"] if not check["ok"]] == []
    assert run.exit_code == 0


def test_weakening_regular_facts_fails_with_a_diff(clone, innovation):
    paper = clone.root / "paper.tex"
    paper.write_text(cite("toy").document, "utf-8")
    assert [finding.status for finding in check_paper(paper)] == ["ok"]
    edit(clone, "Framework/Assumptions.lean", "= Pr[p ~ D, F p y' | X]", "≤ 2 * Pr[p ~ D, F p y' | X]")
    edit(clone, "Toy.lean", "| _ => 1", "| _ => 2")
    run = innovation("verify")
    assert run.exit_code == 1
    assert "definition Innovation.small changed" in run.stdout
    assert "definition Innovation.RegularFactsAt changed, and with it the meaning of toy" in run.stdout
    assert any(line.strip().startswith("+") and "≤" in line for line in run.stdout.splitlines())
    assert [finding.status for finding in check_paper(paper)] == ["changed"]


def test_a_sorry_fails_the_build_and_a_definition_that_breaks_proofs_is_still_named(clone):
    plant(clone, "theorem Innovation.planted : False := sorry")
    edit(
        clone,
        "Framework/Assumptions.lean",
        "Possible D X → RegularFactsAt D X",
        "X = [] → RegularFactsAt D X",
    )
    found = problems(clone)
    assert "declaration uses `sorry`" in found["build"]
    assert "- Innovation.Toy" in found["build"]
    assert found["lock"].startswith("definition Innovation.RegularFacts changed\n--- locked")


PLANTED = """\
import Innovation.Catalogue.Attribute
import Lean.AddDecl
/-- . -/
axiom Innovation.planted : False
theorem Innovation.native : 2 ^ 10 = 1024 := by native_decide
set_option warn.sorry false in
private theorem Innovation.silenced : False := sorry
theorem List.stray : True := trivial

open Lean in
set_option debug.skipKernelTC true in
#eval addDecl (.thmDecl
  { name := `Innovation.forged, levelParams := [], type := mkConst ``False, value := mkConst ``True.intro })

@[catalogued { id := "fresh", title := "New", statement := "False.", sharpens := ["absent"] }]
theorem Innovation.fresh : False := Innovation.planted
"""


def test_each_fault_that_the_build_passes_is_caught_by_its_own_check(clone):
    plant(clone, PLANTED)
    found = problems(clone)
    assert "build" not in found
    assert "Innovation.planted (Innovation.Planted) depends on Innovation.planted" in found["axioms"]
    assert "Innovation.native (Innovation.Planted) depends on" in found["axioms"]
    assert "silenced (Innovation.Planted) depends on sorryAx" in found["axioms"]
    assert found["namespace"] == "List.stray (Innovation.Planted) is outside `namespace Innovation`"
    assert "Innovation.forged" in found["replay"]
    assert found["instances"] == "fresh has no instance"
    assert "refers to absent" in found["catalogue"]
    assert "out of date" in found["catalogue"]
    assert found["lock"] == "result fresh is new"


IDLE = """\
import Innovation.Toy
namespace Innovation
private theorem helper : small 0 = 0 := (toy (R := Rat) certain [] (possible_nil _)).2
@[instance_of "toy"] theorem through_a_lemma : small 0 = 0 := helper
@[instance_of "toy"] theorem unrelated : small 0 = 0 := rfl
@[instance_of "toy"] theorem unused : small 0 = 0 :=
  have _ := toy (R := Rat) certain [] (possible_nil _)
  rfl
@[instance_of "toy"] theorem half_applied :
    Nonempty (Possible certain [] → (RegularFacts certain → RegularFactsAt certain []) ∧ small 0 = 0) :=
  ⟨toy certain []⟩
@[instance_of "toy"] theorem assuming (never : False) : small 0 = 0 :=
  (toy (R := Rat) certain [] never.elim).2
end Innovation
"""


def test_an_instance_must_apply_its_theorem_and_assume_nothing(clone):
    plant(clone, IDLE)
    assert problems(clone)["instances"].splitlines() == [
        "Innovation.assuming assumes `False`",
        "Innovation.half_applied does not apply Innovation.toy to all its hypotheses",
        "Innovation.unrelated does not apply Innovation.toy to all its hypotheses",
        "Innovation.unused does not apply Innovation.toy to all its hypotheses",
    ]


def test_a_new_result_appears_at_once_with_the_status_that_the_audit_finds(clone, tmp_path):
    plant(clone, PLANTED)
    assert current().find("fresh").lean == "Innovation.fresh"
    assert build_site(tmp_path / "site").unproved == ("fresh",)
    assert "not proved" in (tmp_path / "site/result/fresh.html").read_text("utf-8")
    assert "not proved" not in (tmp_path / "site/result/toy.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(possible : Possible", "(_extra : False) (possible : Possible"),
        ("⟨fun regular => regular X possible, rfl⟩", "sorry"),
    ],
)
def test_a_citation_is_checked_against_contents_and_not_file_times(clone, tmp_path, old, new):
    (tmp_path / "paper.tex").write_text(cite("toy").latex, "utf-8")
    toy = clone.root / "Innovation/Toy.lean"
    toy.write_text(TOY.replace(old, new).split("@[instance_of")[0], "utf-8")
    os.utime(toy, (0, 0))
    assert [finding.status for finding in check_paper(tmp_path / "paper.tex")] == ["changed"]


def test_lean_is_not_run_for_a_file_that_the_catalogue_does_not_depend_on(clone, monkeypatch):
    (clone.root / "Innovation/Notes.lean").write_text("not Lean")
    (clone.root / "Innovation/Toy.lean").touch()
    monkeypatch.setattr(Library, "build", lambda *_: pytest.fail("Lean was started"))
    assert current().find("toy")
