import Innovation.Math.Exp.Log
import Innovation.Prompted.ArbitraryFacts.LowerBound
import Innovation.Prompted.ArbitraryFacts.Memorizer

/-!
# The bounds for arbitrary facts, at a confidence level

The tail bounds at `ε = t / √N`, where they fail with probability at most `2 exp (-t²)`. For 99%, take `t = 2.45`.

## Main statements

* `sr_le_errIIV_confident`, `sr_le_errIIV_likely`: the lower bound, at any confidence and at 99%.
* `memorizer_err_confident`, `memorizer_err_likely`: the upper bound, at any confidence and at 99% with `6 / √N`.
-/

namespace Innovation.Prompted.ArbitraryFacts

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]
variable {Prompt Response : Type} [FiniteType Prompt] [FiniteType Response] {M : ArbitraryFacts R Prompt Response}
variable {N : Nat}

/-- All that the bounds need of `u = 1 / √N`. -/
private theorem exists_inv_sqrt (hN : 1 ≤ N) : ∃ u : R, 0 ≤ u ∧ u ≤ 1 ∧ 1 / N = u ^ 2 ∧
    (∀ t : R, N * (t * u) ^ 2 = t ^ 2) ∧ ∀ t : R, t / sqrt (N : R) = t * u := by
  have pos := sqrt_pos (natCast_pos (R := R) hN)
  have square := sq_sqrt (natCast_nonneg (R := R) (a := N))
  have large : 1 ≤ sqrt (N : R) := le_sqrt_of_sq_le ((Semiring.one_pow (α := R) 2).symm ▸ one_le_natCast hN)
  generalize sqrt (N : R) = s at *
  refine ⟨1 / s, div_nonneg OrderedRing.zero_le_one (Std.le_of_lt pos), div_le_one large pos, ?_⟩
  replace pos := Std.ne_of_lt pos
  rw [← square]; clear square large
  refine ⟨?_, fun t => ?_, fun t => ?_⟩ <;> grind only

private theorem ninety_nine : 99 / 100 ≤ 1 - 2 * exp (-((245 / 100 : R) ^ 2)) := by
  have := mul_exp_neg_le_one (Std.le_trans le_exp_six (exp_le_exp.2 (show 6 ≤ (245 / 100 : R) ^ 2 by grind only)))
  generalize (exp _ : R) = tail at this
  grind_linarith

theorem sr_le_errIIV_confident (two : M.TwoOptions) (learner : Learner R Prompt Response) {γ : R} (hN : 1 ≤ N)
    (γ₀ : 0 < γ) (γ₁ : γ ≤ 1) :
    1 - γ ≤ M.Pr N fun a X => M.sr X - 6 * log (3 * N / γ) / sqrt (N : R) ≤ 2 * (M.setting a).errIIV (learner X) := by
  obtain ⟨u, u₀, u₁, step, scale, over⟩ := exists_inv_sqrt (R := R) hN
  have ratio : 3 / γ ≤ 3 * N / γ :=
    div_le_div_of_nonneg_right (by have := one_le_natCast (R := R) hN; grind_linarith) (Std.le_of_lt γ₀)
  have three : 3 ≤ 3 * N / γ := Std.le_trans ((le_div_iff γ₀).2 (by grind_linarith)) ratio
  have pos : 0 < 3 * N / γ := Std.lt_of_lt_of_le (exp_pos 1) (Std.le_trans (Std.le_of_lt exp_one_lt_three) three)
  have t₁ := (le_log_iff pos).2 (Std.le_trans (Std.le_of_lt exp_one_lt_three) three)
  rw [← exp_log pos] at ratio
  clear three pos
  generalize log (3 * N / γ) = t at *
  have t₀ := Std.le_trans OrderedRing.zero_le_one t₁
  have tail := sr_le_errIIV two learner hN (mul_nonneg t₀ u₀)
  rw [scale, step] at tail
  rw [over]
  refine Std.le_trans ?_ (Std.le_trans tail (Pr_mono fun a X _ _ bound => ?_)) <;> clear tail step scale over
  · have grows : t ≤ t ^ 2 := by have := mul_le_mul_of_nonneg_left t₁ t₀; clear ratio; grind_linarith
    have rare := mul_le_mul_of_nonneg_left (mul_exp_neg_le_one (Std.le_trans ratio (exp_le_exp.2 grows)))
      (Std.le_of_lt γ₀)
    rw [← Semiring.mul_assoc, CommSemiring.mul_comm γ, Field.div_mul_cancel (Std.ne_of_lt γ₀).symm] at rare
    clear ratio; grind_linarith
  · have := mul_le_mul_of_nonneg_right (Std.le_trans u₁ t₁) u₀
    have := mul_nonneg t₀ u₀
    clear ratio; grind_linarith

theorem sr_le_errIIV_likely (two : M.TwoOptions) (learner : Learner R Prompt Response) (hN : 1 ≤ N) :
    99 / 100 ≤ M.Pr N fun a X => M.sr X - 7 / sqrt (N : R) ≤ 2 * (M.setting a).errIIV (learner X) := by
  obtain ⟨u, u₀, -, step, scale, over⟩ := exists_inv_sqrt (R := R) hN
  have tail := sr_le_errIIV two learner (ε := 245 / 100 * u) hN (by clear step; grind_linarith)
  rw [scale, step] at tail
  rw [over]
  refine Std.le_trans ninety_nine (Std.le_trans tail (Pr_mono fun a X _ _ bound => ?_))
  clear tail step scale over
  rcases Std.le_total (a := u) (b := 1 / 7) with many | few
  · have := mul_le_mul_of_nonneg_right many u₀; grind_linarith
  · -- With at most 49 examples the bound is not positive.
    have : M.sr X ≤ 1 := singletonRate_le_one ..
    have : 0 ≤ (M.setting a).errIIV (learner X) := Distribution.expect_nonneg _ fun _ =>
      sum_nonneg fun _ => mul_nonneg (indicator_nonneg _) (Setting.iivWeight_nonneg ..)
    grind_linarith

theorem memorizer_err_likely {b : R} (hN : 1 ≤ N) (six : 6 ≤ b) :
    99 / 100 ≤ M.Pr N fun a X =>
      (M.setting a).err (M.memorizer X) ≤ M.sr X - M.sr X / ((M.setting a).maxE + 1) + b / sqrt (N : R) := by
  obtain ⟨u, u₀, -, -, scale, over⟩ := exists_inv_sqrt (R := R) hN
  have tail := memorizer_err_le_sr (M := M) (ε := 245 / 100 * u) hN (by grind_linarith)
  rw [scale] at tail
  rw [over]
  refine Std.le_trans ninety_nine (Std.le_trans tail (Pr_mono fun a X _ _ bound =>
    Std.le_trans bound (OrderedAdd.add_le_right _ ?_)))
  have := mul_le_mul_of_nonneg_right six u₀
  clear tail bound; grind_linarith

theorem memorizer_err_confident {γ : R} (hN : 1 ≤ N) (γ₀ : 0 < γ) (γ₁ : γ ≤ 1) :
    1 - γ ≤ M.Pr N fun a X =>
      (M.setting a).err (M.memorizer X) ≤ M.sr X - M.sr X / ((M.setting a).maxE + 1) + 5 * sqrt (log (5 / γ) / N) := by
  have five : γ ≤ 5 := by grind_linarith
  have ε₀ := sqrt_nonneg (log_div_div_nonneg γ₀ five (natCast_nonneg (a := N)))
  have tail := memorizer_err_le_sr (M := M) hN ε₀
  have rare := mul_exp_neg_sqrt_log γ₀ five (natCast_pos hN)
  generalize sqrt (log (5 / γ) / N) = ε at *
  generalize exp (-(N * ε ^ 2)) = x at *
  exact Std.le_trans (by clear tail; grind_linarith) <| Std.le_trans tail <| Pr_mono fun _ _ _ _ bound =>
    Std.le_trans bound (OrderedAdd.add_le_right _ (by clear tail bound; grind_linarith))

end Innovation.Prompted.ArbitraryFacts
