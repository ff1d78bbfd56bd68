import Innovation.Bounds.Tightness.Classes
import Innovation.Framework.Observation

/-!
# A learner that makes the most of its questions

The unobserved facts are one of `j` blocks. The learner asks about one statement from each of `m` blocks, and says the
one that was a fact, or else a statement of one more block.

## Main statements

* `exists_feedback_attained`: it always innovates, and never hallucinates with probability `(m + 1)/j`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {X : Corpus Ω} {j k m : Nat}

private theorem exists_blocks {A : Ω → Prop} (total : card A = j * k) :
    ∃ block : Ω → Nat, (∀ y, A y → block y < j) ∧ ∀ i < j, card (fun y => A y ∧ block y = i) = k := by
  classical
  induction j generalizing A with
  | zero => exact ⟨fun _ => 0, fun y mem => by have := card_pos_iff.2 ⟨y, mem⟩; omega, nofun⟩
  | succ j ih =>
    rw [Nat.succ_mul] at total
    obtain ⟨last, inside, size⟩ := exists_subset_card (B := A) (m := k) (by omega)
    obtain ⟨block, below, sizes⟩ := ih (A := fun y => A y ∧ ¬last y) (by have := card_sdiff inside; omega)
    clear ih total
    refine ⟨fun y => if last y then j else block y, by grind only, fun i hi => ?_⟩
    by_cases top : i = j
    · exact (card_congr (by grind only)).trans size
    · exact (card_congr (by grind only)).trans (sizes i (by omega))

/-- Ask about `probe 0`, `probe 1` and so on. Say the first that was a fact, or else the next. -/
private noncomputable def searcher (probe : Nat → Ω) : Questioner R Ω :=
  ⟨fun answers => probe answers.length, fun answers => .pointMass (probe (answers.idxOf true))⟩

private theorem searcher_model {probe : Nat → Ω} {facts : Ω → Prop} {i : Nat} (hit : ∀ n < m, facts (probe n) ↔ n = i) :
    (searcher probe).model facts m = (.pointMass (probe (min i m)) : Distribution R Ω) := by
  suffices ∀ n ≤ m, let said := (searcher (R := R) probe).answers facts n
      said.length = n ∧ (true ∈ said ↔ i < n) ∧ said.idxOf true = min i n from
    congrArg (fun n => Distribution.pointMass (probe n)) (this m (Nat.le_refl m)).2.2
  intro n
  induction n with
  | zero => simp [Questioner.answers]
  | succ n ih =>
    intro le
    obtain ⟨length, found, first⟩ := ih (by omega)
    simp only [Questioner.answers, show ∀ l, (searcher (R := R) probe).ask l = probe l.length from fun _ => rfl, length,
      hit n le, List.idxOf_append, found, first, List.length_append, List.mem_append]
    by_cases now : n = i <;> simp [now, List.idxOf_cons] <;> grind only [Nat.min_def]

theorem exists_feedback_attained (k_pos : 1 ≤ k) (total : card (U X) = j * k) (few : m < j) :
    ∃ (D : MetaDistribution R Ω) (L : Questioner R Ω), RegularExample D X (card (O X) + k) ∧
      (∀ answers, (L.output answers).mass (U X) = 1) ∧
      Pr[p ~ D, (L.model (F p) m).mass (H p) = 0 | X] = (m + 1) / (j : R) := by
  obtain ⟨block, below, sizes⟩ := exists_blocks total
  obtain ⟨probe, spec⟩ := Classical.axiomOfChoice fun n : Nat =>
    card_pos_iff.1 (Nat.lt_of_lt_of_eq k_pos (sizes (n % j) (Nat.mod_lt n (by omega))).symm)
  have : Nonempty (Fin j) := ⟨⟨m, few⟩⟩
  have chance (y) (unseen : U X y) : (.uniform : Distribution R (Fin j)).mass (fun i => U X y ∧ block y = i) =
      1 / size (Fin j) := by
    rw [← Distribution.uniform_apply ⟨block y, below y unseen⟩, ← Distribution.mass_singleton]
    exact Distribution.mass_congr _ fun i => by rw [Fin.ext_iff, and_iff_right unseen, eq_comm]
  obtain ⟨D, regular, law⟩ := exists_prior_of_facts (.uniform : Distribution R (Fin j)) (fun i y => U X y ∧ block y = i)
    (k := k) (fun _ _ => And.left) (fun i => by
      rw [sizes i i.2]; omega) fun y y' hy hy' => (chance y hy).trans (chance y' hy').symm
  refine ⟨D, searcher probe, regular, fun _ => (Distribution.pointMass_mass _ _).trans (indicator_of (spec _).1),
    (law fun facts => ((searcher (R := R) probe).model facts m).mass (¬facts ·) = 0).trans ?_⟩
  rw [Distribution.uniform_mass, size_fin, card_congr (B := fun i : Fin j => i.1 < m + 1) fun i => ?_, card_fin_lt few,
    Semiring.natCast_succ]
  have hit (n) (h : n < j) : O X (probe n) ∨ U X (probe n) ∧ block (probe n) = i ↔ n = i := by
    rw [or_iff_right (spec n).1, and_iff_right (spec n).1, (spec n).2, Nat.mod_eq_of_lt h]
  rw [searcher_model (i := i) fun n h => hit n (by omega), Distribution.pointMass_mass]
  simp only [hit (min i m) (by omega)]
  by_cases found : min i.1 m = i
  · exact iff_of_true (indicator_of_not (not_not_intro found)) (by omega)
  · exact iff_of_false (indicator_of (R := R) found ▸ Field.zero_ne_one.symm) (by omega)

end Innovation
