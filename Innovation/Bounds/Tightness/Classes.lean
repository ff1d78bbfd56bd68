import Innovation.Bounds.Tightness.MissingMass
import Innovation.Probability.FiniteSupport

/-!
# Priors made from a law of the unobserved facts

Any law on small sets of unobserved statements that holds them all equally often is the posterior law of the
unobserved facts, under some sparse prior with Regular Facts at the corpus.

## Main statements

* `exists_prior_of_facts`: that prior.
* `exists_prior_of_classes`: one whose unobserved facts all lie in one class of a partition.
* `exists_worst_case`: the use of it against a model that is uniform on one class.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω ι : Type} [FiniteType Ω] [FiniteType ι] {X : Corpus Ω} {k : Nat}

/-- `D` has finite support, is `K`-sparse, can produce the corpus `X`, and has Regular Facts at `X`. -/
structure RegularExample (D : MetaDistribution R Ω) (X : Corpus Ω) (K : Nat) : Prop where
  /-- Finitely many worlds carry all the probability. -/
  finite : D.FiniteSupport
  /-- A world has at most `K` facts. -/
  sparse : Sparse D K
  /-- The corpus can occur. -/
  possible : Possible D X
  /-- Given the corpus, all unobserved statements are equally likely to be facts. -/
  regular : RegularFactsAt D X

theorem exists_prior_of_facts (weights : Distribution R ι) (S : ι → Ω → Prop) (unseen : ∀ i y, S i y → U X y)
    (small : ∀ i, 1 ≤ card (S i) ∧ card (S i) ≤ k)
    (even : ∀ y y', U X y → U X y' → weights.mass (S · y) = weights.mass (S · y')) :
    ∃ D : MetaDistribution R Ω, RegularExample D X (card (O X) + k) ∧
      ∀ A : (Ω → Prop) → Prop, Pr[p ~ D, A (F p) | X] = weights.mass fun i => A fun y => O X y ∨ S i y := by
  obtain ⟨worlds, spec⟩ := Classical.axiomOfChoice fun i =>
    exists_world_missing (R := R) (unseen i) (card_pos_iff.1 (small i).1) OrderedRing.zero_lt_one
  have facts (i) := (spec i).1
  have consistent (i) : Consistent (worlds i) X := by rw [Consistent, facts]; exact fun _ => .inl
  refine ⟨realize weights worlds X consistent, ⟨mixture_finiteSupport _ _, realize_sparse _ _ _ _ fun i => ?_,
    realize_possible _ _ _ _, fun y y' hy hy' => ?_⟩, fun A => by simp only [realize_PrGiven, mixture_Pr, facts]⟩
  · rw [facts, card_O_or (unseen i)]; exact Nat.add_le_add_left (small i).2 _
  · simp only [realize_PrGiven, mixture_Pr, facts, show ¬O X y from hy, show ¬O X y' from hy', false_or]
    exact even y y' hy hy'

/-- Split `U` into classes of at least `k` statements. Under some prior the unobserved facts are `k` statements of one
class: that of a uniformly random unobserved statement. -/
theorem exists_prior_of_classes {α : Type} (label : Ω → α) (k_pos : 1 ≤ k) (nonempty : ∃ y, U X y)
    (large : ∀ y, U X y → k ≤ card fun z => U X z ∧ label z = label y) :
    ∃ D : MetaDistribution R Ω, RegularExample D X (card (O X) + k) ∧
      ∀ (A : (Ω → Prop) → Prop) (C : Ω → Prop),
        (∀ y (S : Ω → Prop), U X y → (∀ z, S z → U X z ∧ label z = label y) → card S = k →
          (A (fun z => O X z ∨ S z) ↔ C y)) →
        Pr[p ~ D, A (F p) | X] = (card fun y => U X y ∧ C y : R) / card (U X) := by
  let cell (y z : Ω) := U X z ∧ label z = label y
  obtain ⟨seed, spec⟩ := Classical.axiomOfChoice (r := fun (C S : Ω → Prop) => k ≤ card C → (∀ z, S z → C z) ∧ card S =
      k)
    fun C => (Classical.em (k ≤ card C)).elim (fun h => (exists_subset_card h).imp fun _ s _ => s) fun h =>
      ⟨C, (absurd · h)⟩
  have : Nonempty {y // U X y} := nonempty.elim fun y h => ⟨y, h⟩
  let shuffles : Distribution R (Shuffle fun z => (U X z, label z)) := .uniform
  let centre : Distribution R {y // U X y} := .uniform
  let S (i : {y // U X y} × Shuffle fun z => (U X z, label z)) (z : Ω) : Prop := seed (cell i.1) (i.2.1 z)
  have chosen (y : {y // U X y}) := spec (cell y) (large y y.2)
  have inside (i z) (h : S i z) : cell i.1 z :=
    have ⟨unseen, same⟩ := Prod.mk.inj (i.2.2 z)
    ⟨unseen ▸ ((chosen i.1).1 _ h).1, same ▸ ((chosen i.1).1 _ h).2⟩
  have size_S (i) : card (S i) = k := (i.2.1.card_comp _).trans (chosen i.1).2
  have centre_mass (C : Ω → Prop) : centre.mass (C ·) = (card fun y => U X y ∧ C y : R) / card (U X) := by
    rw [Distribution.uniform_mass, card_subtype, size_subtype]
  have chance (z) (hz : U X z) : (centre.pair shuffles).mass (S · z) = (k : R) / card (U X) := by
    have given (y : {y // U X y}) :
        shuffles.mass (fun σ => S (y, σ) z) = (k : R) / card (cell z) * indicator (label y = label z) := by
      by_cases same : label y = label z
      · rw [← Distribution.expect_indicator, mean_shuffle _ fun z => indicator (seed (cell y) z), indicator_of same,
          Semiring.mul_one, ← (chosen y).2, ← sum_indicator (seed _)]
        simp only [Prod.mk.injEq, eq_iff_iff, hz, iff_true]
        refine congrArg (· / _) (sum_congr fun x => ?_)
        by_cases mem : seed (cell y) x
        · rw [indicator_of (P := U X x ∧ _) (same ▸ (chosen y).1 x mem), Semiring.one_mul]
        · rw [indicator_of_not mem, Semiring.mul_zero]
      · rw [indicator_of_not same, Semiring.mul_zero]
        exact shuffles.mass_eq_zero fun σ h => (same (inside _ z h).2.symm).elim
    rw [Distribution.pair, Distribution.joint_mass]
    simp only [given]
    rw [centre.expect_mul_left, centre.expect_indicator, centre_mass (label · = label z), Field.mul_div]
    exact congrArg (· / _) (Field.div_mul_cancel (Std.ne_of_lt (natCast_pos (Nat.le_trans k_pos (large z hz)))).symm)
  obtain ⟨D, regular, law⟩ := exists_prior_of_facts (centre.pair shuffles) S (fun i z h => (inside i z h).1)
    (k := k) (fun i => by rw [size_S]; omega) fun y y' hy hy' => (chance y hy).trans (chance y' hy').symm
  refine ⟨D, regular, fun A C decides => ?_⟩
  rw [law, Distribution.mass_congr _ fun i => decides i.1 (S i) i.1.2 (inside i) (size_S i), ← centre_mass,
    ← Distribution.expect_indicator, Distribution.pair_expect]
  simp only [Distribution.expect_const]
  exact centre.expect_indicator _

/-- The model is uniform on `m` unobserved statements, which hold all `k` unobserved facts with probability `m/u`, and
otherwise none. -/
theorem exists_worst_case {m : Nat} {t : R} (k_pos : 1 ≤ k) (many : k ≤ m) (room : m + k ≤ card (U X))
    (below : m * (1 - t) < k) (t₁ : t ≤ 1) :
    ∃ (D : MetaDistribution R Ω) (g : Distribution R Ω), RegularExample D X (card (O X) + k) ∧ g.mass (U X) = 1 ∧
      Pr[p ~ D, g.mass (H p) < t | X] = (m : R) / card (U X) := by
  obtain ⟨T, block, rfl⟩ := exists_subset_card (B := U X) (m := m) (by omega)
  have nonempty : ∃ y, T y := card_pos_iff.1 (by omega)
  have pos := natCast_pos (R := R) (card_pos_iff.2 nonempty)
  have whole : card (fun y => U X y ∧ T y) = card T := card_congr fun y => and_iff_right_of_imp (block y)
  obtain ⟨D, regular, law⟩ := exists_prior_of_classes (R := R) T k_pos (nonempty.imp block) fun y _ => by
    have := card_sdiff block
    by_cases h : T y <;> simp only [h, eq_iff_iff, iff_true, iff_false] <;> omega
  refine ⟨D, .uniformOn T nonempty, regular, ?_, whole ▸
    law (fun facts => (Distribution.uniformOn T nonempty).mass (¬facts ·) < t) T fun y S _ inside full => ?_⟩
  · rw [Distribution.uniformOn_mass, card_congr fun y => and_iff_left_of_imp (block y)]
    have := Std.ne_of_lt pos; clear law below; grind only
  · rw [Distribution.mass_not, Distribution.uniformOn_mass]
    by_cases h : T y
    · rw [card_congr (B := S) (by grind only [U]), full]
      have := (lt_div_iff pos).2 (CommSemiring.mul_comm _ (1 - t) ▸ below)
      exact iff_of_true (by generalize (k : R) / card T = x at this; grind_linarith) h
    · rw [card_eq_zero (by grind only [U]), Semiring.natCast_zero, Field.div_eq_mul_inv, Semiring.zero_mul]
      exact iff_of_false (by grind_linarith) h

end Innovation
