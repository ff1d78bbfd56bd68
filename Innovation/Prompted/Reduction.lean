import Innovation.Prompted.Setting

/-!
# Generating is harder than classifying

Call a response likely when the model gives it more than `1 / minE`. A likely error costs the generator more than
it costs the classifier. The unlikely responses hold the same mass under the data and under the model, up to the
gap, and all but `maxV / minE` of the model's share is on errors.

## Main statements

* `Setting.reduction_signed`: the bound with the signed gap, which is all that the proof needs.
* `Setting.reduction`: `err ≥ 2 err_iiv - maxV / minE - δ`.
-/

namespace Innovation.Prompted.Setting

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Prompt Response : Type} [FiniteType Prompt] [FiniteType Response]
variable {S : Setting R Prompt Response} {q : Model R Prompt Response}

/-- An error that the classifier accepts weighs more under the model than under the uniform choice of an error. -/
theorem HasErrors.accepted_le (errors : S.HasErrors) (q : Model R Prompt Response) (c : Prompt) :
    (card (fun r => S.E c r ∧ q c r > 1 / S.minE) : R) / card (S.E c) ≤
      (q c).mass fun r => S.E c r ∧ q c r > 1 / S.minE := by
  have share : (1 : R) / card (S.E c) ≤ 1 / S.minE :=
    div_le_div_of_nonneg_left OrderedRing.zero_le_one (natCast_pos errors.minE_pos) (natCast_le.2 (least_le _ c))
  rw [← sum_indicator, ← sum_div]
  refine sum_mono fun r => ?_
  by_cases accepted : S.E c r ∧ q c r > 1 / S.minE
  · rw [indicator_of accepted, Semiring.one_mul]; exact Std.le_trans share (Std.le_of_lt accepted.2)
  · rw [indicator_of_not accepted, Field.div_eq_mul_inv]; simp only [Semiring.zero_mul, Std.le_refl]

/-- Of the model's mass on the responses that it rejects, at most `maxV · t` is on valid ones. -/
theorem rejected_le (S : Setting R Prompt Response) (q : Model R Prompt Response) {t : R} (nonneg : 0 ≤ t) (c :
    Prompt) :
    (q c).mass (fun r => ¬q c r > t) ≤ (q c).mass (fun r => ¬S.V c r ∧ ¬q c r > t) + S.maxV * t := by
  have few : (q c).mass (fun r => S.V c r ∧ ¬q c r > t) ≤ S.maxV * t :=
    Std.le_trans ((q c).mass_le_card_mul fun _ h => Std.not_lt.1 h.2) <| mul_le_mul_of_nonneg_right
      (natCast_le.2 (Nat.le_trans (card_mono fun _ => And.left) (le_greatest (fun c => card (S.V c)) c))) nonneg
  rw [(q c).mass_split _ (S.V c)]
  simp only [and_comm (a := ¬q c _ > t)]
  grind_linarith

/-- The probability that the model's response is not valid: an error, or nonsense. It is $\hat{p}(\mathcal{N} \cup
E)$. -/
noncomputable def invalid (S : Setting R Prompt Response) (q : Model R Prompt Response) : R :=
  S.μ.expect fun c => (q c).mass (¬S.V c ·)

theorem Plausible.invalid_le (plausible : S.Plausible q) : S.invalid q ≤ S.err q :=
  S.μ.expect_mono fun c => (q c).mass_mono_on_support fun r pos => (plausible c r pos).resolve_left

/-- The reduction with the signed gap `p̂(A) - p(A)`, for a model that may also say nonsense. -/
theorem reduction_invalid_signed (errors : S.HasErrors) (data : S.ValidData) (q : Model R Prompt Response) :
    2 * S.errIIV q ≤ S.invalid q + (S.maxV : R) / S.minE +
      ((S.μ.expect fun c => (q c).mass (q c · > 1 / S.minE)) -
        S.μ.expect fun c => (S.p c).mass (q c · > 1 / S.minE)) := by
  rw [errIIV, data.two_mul_errIIVAt, invalid, ← S.μ.expect_const ((S.maxV : R) / S.minE), ← S.μ.expect_sub,
    ← S.μ.expect_add, ← S.μ.expect_add]
  refine S.μ.expect_mono fun c => ?_
  have accepted := Std.le_trans (errors.accepted_le q c) <|
    (q c).mass_mono (B := fun r => ¬S.V c r ∧ q c r > 1 / S.minE) fun r => And.imp_left fun error valid =>
      S.disjoint c r valid error
  have rejected := S.rejected_le q (div_nonneg OrderedRing.zero_le_one (natCast_nonneg (a := S.minE))) c
  rw [Distribution.mass_not, Field.mul_div, Semiring.mul_one] at rejected
  rw [Distribution.mass_not, (q c).mass_split (¬S.V c ·) (q c · > 1 / S.minE)]
  grind_linarith

theorem reduction_signed (errors : S.HasErrors) (data : S.ValidData) (plausible : S.Plausible q) :
    2 * S.errIIV q ≤ S.err q + (S.maxV : R) / S.minE +
      ((S.μ.expect fun c => (q c).mass (q c · > 1 / S.minE)) -
        S.μ.expect fun c => (S.p c).mass (q c · > 1 / S.minE)) :=
  Std.le_trans (reduction_invalid_signed errors data q)
    (OrderedAdd.add_le_left (OrderedAdd.add_le_left plausible.invalid_le _) _)

theorem reduction_invalid (errors : S.HasErrors) (data : S.ValidData) (q : Model R Prompt Response) :
    S.invalid q ≥ 2 * S.errIIV q - (S.maxV : R) / S.minE - S.gap q := by
  have signed := reduction_invalid_signed errors data q
  rw [gap, gapAt]
  generalize S.μ.expect _ - S.μ.expect _ = difference at *
  have : difference ≤ absOf difference := by grind
  grind_linarith

/-- A model generates errors about twice as often as it misclassifies. -/
theorem reduction (errors : S.HasErrors) (data : S.ValidData) (plausible : S.Plausible q) :
    S.err q ≥ 2 * S.errIIV q - (S.maxV : R) / S.minE - S.gap q :=
  Std.le_trans (reduction_invalid errors data q) plausible.invalid_le

end Innovation.Prompted.Setting
