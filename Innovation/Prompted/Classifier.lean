import Innovation.Math.Counting
import Innovation.Prompted.Reduction

/-!
# How often the classifier can err, whatever the training data

The reduction needs valid data. Without it the data's half of the IIV error may be anything up to 1, but the model's
mass still limits how many errors are accepted.

## Main statements

* `HasErrors.errIIV_le_err`: `2 err_iiv ≤ 1 + err`.
* `HasErrors.errIIV_lt_one`: the classifier is never always wrong.
* `HasErrors.errIIV_le_of_one_answer`: with one valid response at most, `2 err_iiv ≤ (minE + 1) err`.
-/

namespace Innovation.Prompted.Setting

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Prompt Response : Type} [FiniteType Prompt] [FiniteType Response]
variable {S : Setting R Prompt Response} {q : Model R Prompt Response}

/-- The IIV error has two halves: the data that the classifier gets wrong, and the errors that it accepts. -/
theorem two_mul_errIIVAt (S : Setting R Prompt Response) (q : Model R Prompt Response) (t : R) :
    2 * S.errIIVAt q t = S.μ.expect fun c =>
      (S.p c).mass (S.Misclassified q t c) + (card (fun r => S.E c r ∧ q c r > t) : R) / card (S.E c) := by
  rw [errIIVAt, ← Distribution.expect_mul_left]
  refine S.μ.expect_congr fun c => ?_
  rw [← sum_indicator, ← sum_div, Distribution.mass, ← sum_add, ← sum_mul_left]
  refine sum_congr fun r => ?_
  have := S.disjoint c r
  simp only [iivWeight, Misclassified, Field.div_eq_mul_inv _ (card _ : R)]
  generalize (card (S.E c) : R)⁻¹ = share
  grind

variable (errors : S.HasErrors)
include errors

/-- The accepted errors add no more to twice the IIV error than the model's own rate of errors. -/
private theorem errIIV_le {bound : Prompt → R}
    (h : ∀ c, (S.p c).mass (S.Misclassified q (1 / S.minE) c) ≤ bound c) :
    2 * S.errIIV q ≤ S.μ.expect bound + S.err q := by
  rw [errIIV, two_mul_errIIVAt, err, ← S.μ.expect_add]
  exact S.μ.expect_mono fun c => OrderedAdd.add_le_add (h c)
    (Std.le_trans (errors.accepted_le q c) ((q c).mass_mono fun _ => And.left))

theorem HasErrors.errIIV_le_err : 2 * S.errIIV q ≤ 1 + S.err q :=
  S.μ.expect_const 1 ▸ errIIV_le errors fun c => (S.p c).mass_le_one _

/-- The model cannot give more than `1 / minE` to each error of a prompt. -/
private theorem exists_rejected (q : Model R Prompt Response) (c : Prompt) : ∃ r, S.E c r ∧ ¬q c r > 1 / S.minE := by
  refine Classical.byContradiction fun none => ?_
  have ⟨r, error⟩ := errors c
  have excess : indicator (S.E c r) * (q c r - 1 / S.minE) ≤ ∑ r, indicator (S.E c r) * (q c r - 1 / S.minE) :=
    le_sum (f := fun r => indicator (S.E c r) * (q c r - 1 / S.minE)) (fun r => by
      generalize (1 / S.minE : R) = t at none
      grind) r
  have total : ∑ r, indicator (S.E c r) * (q c r - 1 / S.minE) = (q c).mass (S.E c) - card (S.E c) * (1 / S.minE) := by
    rw [← sum_indicator, ← sum_mul_right, Distribution.mass, ← sum_sub]
    exact sum_congr fun _ => by generalize (1 / S.minE : R) = t; clear none excess; grind only
  have many : (1 : R) ≤ card (S.E c) * (1 / S.minE) := by
    rw [Field.mul_div, Semiring.mul_one, le_div_iff (natCast_pos errors.minE_pos), Semiring.one_mul]
    exact natCast_le.2 (least_le _ c)
  have accepted : q c r > 1 / S.minE := Classical.byContradiction fun rejected => none ⟨r, error, rejected⟩
  rw [total, indicator_of error, Semiring.one_mul] at excess
  have := (q c).mass_le_one (S.E c)
  clear none total; grind_linarith

theorem HasErrors.errIIV_lt_one : S.errIIV q < 1 := by
  have ⟨c, likely⟩ := S.μ.exists_pos
  have ⟨r, error, rejected⟩ := exists_rejected errors q c
  have right : 0 < (S.iivDistribution errors).mass fun x => ¬S.Misclassified q (1 / S.minE) x.1 x.2 := by
    refine (Distribution.mass_pos_iff _).2 ⟨(c, r), fun wrong => wrong ?_, OrderedRing.mul_pos likely ?_⟩
    · exact ⟨fun accepted => (rejected accepted).elim, fun valid => (S.disjoint c r valid error).elim⟩
    · have := (S.p c).nonneg r
      have : (0 : R) < 1 / card (S.E c) := div_pos OrderedRing.zero_lt_one (natCast_pos (card_pos_iff.2 (errors c)))
      show 0 < S.iivWeight c r
      rw [iivWeight, indicator_of error]; clear rejected; grind_linarith
  rw [Distribution.mass_not, ← S.errIIVAt_eq_mass q errors] at right
  rw [errIIV]; clear rejected; grind_linarith

/-- If the only valid response is rejected, or an error is accepted, then errors have at least `1 / minE`. -/
theorem HasErrors.errIIV_le_of_one_answer (plausible : S.Plausible q) (one : S.maxV ≤ 1) (two : 2 ≤ S.minE) :
    2 * S.errIIV q ≤ S.minE * S.err q + S.err q := by
  have positive : (0 : R) < S.minE := natCast_pos errors.minE_pos
  refine S.μ.expect_mul_left (S.minE : R) _ ▸ errIIV_le errors fun c => ?_
  by_cases wrong : ∃ r, S.Misclassified q (1 / S.minE) c r
  · refine Std.le_trans ((S.p c).mass_le_one _) ?_
    rw [CommSemiring.mul_comm, ← div_le_iff positive]
    have ⟨r, wrong⟩ := wrong
    by_cases valid : S.V c r
    · have only := subset_of_card_le (A := (· = r)) (B := S.V c) (fun _ same => same ▸ valid)
        (card_singleton r ▸ Nat.le_trans (le_greatest (fun c => card (S.V c)) c) one)
      have rest : (q c).mass (fun y => ¬y = r) ≤ (q c).mass (S.E c) :=
        (q c).mass_mono_on_support fun y likely other => (plausible c y likely).resolve_left (other ∘ only y)
      have rejected : q c r ≤ 1 / S.minE := Std.not_lt.1 fun accepted => wrong ⟨fun _ => valid, fun _ => accepted⟩
      have half : (1 : R) / S.minE ≤ 1 / 2 := div_le_div_of_nonneg_left OrderedRing.zero_le_one (by grind only)
        (Semiring.ofNat_eq_natCast (α := R) 2 ▸ natCast_le.2 two)
      rw [Distribution.mass_not, Distribution.mass_singleton] at rest
      generalize (1 / S.minE : R) = t at rejected half
      clear only; grind_linarith
    · have accepted : q c r > 1 / S.minE := Classical.byContradiction fun no => wrong ⟨(no · |>.elim), (valid · |>.elim)⟩
      have likely := Std.lt_trans (div_pos OrderedRing.zero_lt_one positive) accepted
      exact Std.le_trans (Std.le_of_lt accepted) ((q c).le_mass ((plausible c r likely).resolve_left valid))
  · rw [(S.p c).mass_eq_zero fun r h => (wrong ⟨r, h⟩).elim]
    exact mul_nonneg natCast_nonneg ((q c).mass_nonneg _)

end Innovation.Prompted.Setting
