import Innovation.Prover.Laws.Bounded
import Innovation.Prover.Logs.Divergence
import Innovation.Prover.Models.Corpus
import Innovation.Prover.Models.Prompted

/-!
# All that a proof about logarithms may use

An expectation obeys its laws only on bounded functions, so this also teaches `bounded` the new terms.
-/

namespace Innovation.Prover.Logs

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]
variable {Ω W : Type} [FiniteType Ω] {f : W → R}

theorem bounded_entropy (p : W → Distribution R Ω) : Bounded fun w => entropy (p w) := by unfold entropy; bounded

theorem bounded_divergence (p : W → Distribution R Ω) (g : Distribution R Ω) : Bounded fun w => divergence (p w) g := by
  unfold divergence; bounded

/-- A sure bound on a square holds of the means. -/
theorem mean_square (M : Chance R W) {d y : W → R} (h : M.Surely fun w => d w ^ 2 ≤ y w / 2) (hd : Bounded d)
    (hy : Bounded y) : M.law.expect d ^ 2 ≤ M.law.expect y / 2 := by
  have mean := ((M.surely_iff _).1 h).expect_mono (f := fun w => 4 * M.law.expect d * d w)
    (g := fun w => y w + 2 * M.law.expect d ^ 2)
    (fun w _ => by have := sq_nonneg (d w - M.law.expect d); clear h; grind only)
    ((Bounded.const _).mul hd) (hy.add (.const _))
  rw [M.law.expect_mul_left _ _ hd, M.law.expect_add _ _ hy (.const _), M.law.expect_const] at mean
  clear h; grind only

end Innovation.Prover.Logs

namespace Innovation

open Lean.Grind Prover.Logs in
macro_rules
  | `(tactic| bounded_step) => `(tactic| first | exact bounded_entropy _ | exact bounded_divergence _ _ | fail)

end Innovation

namespace Innovation.Prover.Risks

open Lean.Grind Std

variable {R W : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]

theorem bounded_log (f : W → R) (c : R) (h : ∀ w, 0 < c ∧ c ≤ f w) : Bounded f → Bounded fun w => log (f w)
  | ⟨most, bound⟩ => Logs.bounded_between (log c) (log most) fun w =>
    ⟨log_le_log (h w).1 (h w).2, log_le_log (Std.lt_of_lt_of_le (h w).1 (h w).2) (bound w).2⟩

theorem bounded_power (f : W → R) (c : R) (h : W → 0 ≤ c) (bounded : Bounded f) : Bounded fun w => power (f w) c := by
  by_cases nonneg : 0 ≤ c
  · exact Logs.bounded_power nonneg bounded
  · exact ⟨0, fun w => (nonneg (h w)).elim⟩

end Innovation.Prover.Risks
