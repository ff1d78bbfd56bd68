import Innovation.Witness.Prompted.Check

/-!
# Examples in the prompted model, by computation

## Main definitions

* `listed`: a witness that gives each prompt's responses block by block.
* `err`, `errIIV`, `gap` and `bound`: the quantities of the reduction, as trees.

## Main statements

* `exists_setting`: there are a setting and a model that have whatever the checker finds true of such a witness.
-/

namespace Innovation.Witness.Prompted

open Lean.Grind Std Innovation.Prompted

/-- `sizes` are those of the blocks. Each prompt has a weight, and on each block its sets and its masses `p` and `q`. -/
def listed (maxV minE denominator : Nat) (sizes : List Nat) (prompts : List (Nat × List (List Nat × Nat × Nat))) : Witness where
  counts := [maxV, minE]
  parameters := []
  denominator
  blocks := sizes.mapIdx fun i size => ⟨i, size, [], []⟩
  classes := prompts.map fun (weight, row) =>
    ⟨weight, 0, (sizes.zip row).mapIdx fun i (size, sets, p, q) => ⟨i, 1, size, sets, [p, q], none⟩⟩

/-- `m / n` -/
def fraction (m n : Nat) : Term := .binary .div (.num m) (.num n)

private def accepts : Formula := .compare .lt (.binary .div (.num 1) (.count 1)) (.value (.varying 1) 0)

private def isError : Formula := .member (.varying 1) 0

/-- `err` -/
def err : Term := .expectation (.sumIn isError (.value (.varying 1) 0))

/-- `err_iiv` -/
def errIIV : Term := .expectation <| .sumIn (.not (.connect .iff accepts (.member (.varying 0) 0))) <|
  .binary .div (.binary .add (.value (.varying 0) 0) (.binary .div (.indicator isError) (.size isError))) (.num 2)

/-- `p̂(A) - p(A)` -/
def signedGap : Term :=
  .binary .sub (.expectation (.sumIn accepts (.value (.varying 1) 0))) (.expectation (.sumIn accepts (.value (.varying 0) 0)))

/-- `δ` -/
def gap : Term := .binary .max signedGap (.neg signedGap)

/-- `2 err_iiv - maxV / minE - δ` -/
def bound (δ : Term) : Term :=
  .binary .sub (.binary .sub (.binary .mul (.num 2) errIIV) (.binary .div (.count 0) (.count 1))) δ

variable (R : Type) [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

theorem exists_setting (w : Witness) (prompts responses : Nat)
    (checked : (w.isValid && isSetting w && isRigid w && w.classes.length.beq prompts && w.omega.beq responses) = true) :
    ∃ (S : Setting R (Fin prompts) (Fin responses)) (q : Model R _ _) (cell own c rs : _),
      (∀ h : Hypothesis, h.meets w → h.Holds S q) ∧
      ∀ relation a b, (Formula.compare relation a b).passes w fractions (w.listedParameter fractions) →
        (Formula.compare relation a b).Holds (meaning S q cell own) (fractions.sound R).meaning c rs := by
  simp only [Bool.and_eq_true, Nat.beq_eq] at checked
  obtain ⟨⟨⟨⟨valid, setting⟩, rigid⟩, rfl⟩, rfl⟩ := checked
  obtain ⟨L⟩ := exists_layout R (valid_of_isValid valid)
  obtain ⟨S, q, cell, varying, described, met⟩ := realised_of_rigid L setting rigid
  exact S.nonempty_prompt.elim fun c => ⟨S, q, cell, ⟨L.fixed, varying⟩, c, fun _ => ⟨0, L.valid.omega_pos⟩, met,
    fun _ _ _ passes => described.holds _ (fun _ => rfl) passes _ _⟩

end Innovation.Witness.Prompted
