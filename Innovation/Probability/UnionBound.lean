import Innovation.Probability.Expectation

/-!
# The union bound, for finitely many events

## Main statements

* `Probability.le_Pr_forall`: `k` events that each fail with probability `δ/k` all hold with probability `1 − δ`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] {W : Type}

theorem Probability.le_Pr_forall (P : Probability R W) {k : Nat} {A : W → Fin k → Prop} {δ : R} (δ₀ : 0 ≤ δ)
    (each : ∀ i, 1 - δ / k ≤ P.Pr (A · i)) : 1 - δ ≤ P.Pr fun w => ∀ i, A w i := by
  have fails : P.Pr (fun w => ¬∀ i, A w i) ≤ δ :=
    calc P.Pr fun w => ¬∀ i, A w i
      _ ≤ P.expect fun w => ∑ i, indicator (¬A w i) := P.expect_mono fun w => by
        by_cases all : ∀ i, A w i
        · rw [indicator_of_not (not_not_intro all)]; exact sum_nonneg fun _ => indicator_nonneg _
        · obtain ⟨i, failed⟩ := Classical.not_forall.1 all
          exact Std.le_trans (indicator_mono fun _ => failed) (le_sum (fun j => indicator_nonneg (¬A w j)) i)
      _ = ∑ i, P.Pr (¬A · i) := P.expect_sum _
      _ ≤ ∑ _i : Fin k, δ / k := sum_mono fun i => by have := each i; rw [P.Pr_not]; grind_linarith
      _ ≤ δ := by
        rw [sum_const, size_fin]
        by_cases none : (k : R) = 0
        · rwa [none, Semiring.zero_mul]
        · rw [CommSemiring.mul_comm, Field.div_mul_cancel none]; exact Std.le_refl _
  rw [P.Pr_not] at fails
  grind_linarith

end Innovation
