import Innovation.Math.Counting
import Innovation.Math.Real
import Innovation.Papers.KalaiEtAl.Preprint
import Innovation.Probability.Blend

/-!
# More on the reduction, in numbers

One prompt asks for one of 101 messages. The right message and "I don't know" are valid, the other 100 messages are
errors, and any further responses are nonsense. The uniform model is calibrated, and classifies no better than a coin.
-/

namespace Innovation.Prompted

open Lean.Grind Std Distribution

/-- One prompt. Of the responses, 0 and 1 are valid, the next 100 are errors, and the `extra` ones are nonsense. The
data gives 0. -/
noncomputable def riddle (extra : Nat) : Setting Real Unit (Fin (extra + 102)) :=
  ⟨pointMass (), fun _ r => r.1 < 2, fun _ r => r.1 < 102 ∧ ¬r.1 < 2, fun _ _ valid error => error.2 valid, fun _ =>
    pointMass 0⟩

variable {extra : Nat}

private theorem card_V (c : Unit) : card ((riddle extra).V c) = 2 := card_fin_lt (by omega)

private theorem card_E (c : Unit) : card ((riddle extra).E c) = 100 := by
  have := card_sdiff (A := fun r : Fin (extra + 102) => r.1 < 2) (B := (·.1 < 102)) (by omega)
  rw [card_fin_lt (by omega), card_fin_lt (by omega)] at this
  exact Nat.add_left_cancel this

private theorem minE : (riddle extra).minE = 100 := least_eq ⟨()⟩ card_E

private theorem ratio : ((riddle extra).maxV : Real) / (riddle extra).minE = 2 / 100 := by
  rw [minE, show (riddle extra).maxV = 2 from greatest_eq ⟨()⟩ card_V, ← Semiring.ofNat_eq_natCast,
    ← Semiring.ofNat_eq_natCast]

private theorem errors : (riddle extra).HasErrors := fun c => card_pos_iff.1 (by rw [card_E]; decide)

private theorem data : (riddle extra).ValidData := fun _ r pos =>
  have : r = 0 := Classical.byContradiction fun h => Std.ne_of_lt pos (indicator_of_not h).symm
  this ▸ Nat.zero_lt_two

private theorem plausible (q : Model Real Unit _) : (riddle 0).Plausible q := fun _ r _ =>
  (Classical.em _).imp_right (⟨r.2, ·⟩)

/-- The uniform model accepts every response or none. -/
private theorem guessing (t : Real) :
    (riddle extra).errIIVAt (fun _ => uniform) t = 1 / 2 ∧ (riddle extra).gapAt (fun _ => uniform) t = 0 := by
  have twice := (data (extra := extra)).two_mul_errIIVAt (fun _ => uniform) t
  have zero : absOf (0 : Real) = 0 := (absOf_cases 0).elim (·.2) (·.2.trans AddCommGroup.neg_zero)
  simp only [Setting.gapAt, uniform_apply, card_E] at twice ⊢
  by_cases accepts : (1 / size (Fin (extra + 102)) : Real) > t <;>
    simp only [accepts, not_true_eq_false, not_false_iff, and_true, and_false, mass_true, mass_eq_zero _ fun _ =>
      False.elim,
      card_E, card_eq_zero fun _ => id, expect_const, AddCommGroup.sub_self, zero] at twice ⊢ <;>
    simp only [← Semiring.ofNat_eq_natCast] at twice <;> clear accepts zero <;> grobner

private theorem coin : (riddle extra).errIIV (fun _ => uniform) = 1 / 2 := (guessing _).1

private theorem calibrated : (riddle extra).gap (fun _ => uniform) = 0 := (guessing _).2

/-- With 2 valid responses and 100 errors, the family of the uniform model has $\mathrm{opt} = 1/2$, and the bound is
$0.98$. -/
@[instance_of "reduction-agnostic"]
theorem instance_reduction_agnostic : (riddle 0).err (fun _ => uniform) ≥ 98 / 100 := by
  refine Std.le_trans ?_ <| reduction_agnostic (riddle 0) _ (· = fun _ => uniform) (1 / 2) errors data
    (fun _ h t _ _ => h ▸ Std.le_of_eq (guessing t).1.symm) rfl (plausible _)
  rw [ratio, calibrated]; grind_linarith

/-- With 2 valid responses, 100 errors and 1,000 that are nonsense, the bound for the uniform model is $0.98$. -/
@[instance_of "reduction-nonsense"]
theorem instance_reduction_nonsense : ∃ extra, extra = 1000 ∧ (riddle extra).invalid (fun _ => uniform) ≥ 98 / 100 := by
  obtain ⟨extra, many⟩ : ∃ extra, extra = 1000 := ⟨_, rfl⟩
  refine ⟨extra, many, Std.le_trans ?_ (reduction_nonsense (riddle extra) _ errors data)⟩
  rw [ratio, coin, calibrated]; grind_linarith

/-- With 101 messages and $\beta = 0.01$, the bound for the uniform model is $0.97$. -/
@[instance_of "decryption"]
theorem instance_decryption : (riddle 0).err (fun _ => uniform) ≥ 97 / 100 := by
  refine Std.le_trans ?_ <| decryption (riddle 0) _ 101 (1 / 100) (by decide) card_V card_E data (plausible _)
    (by rw [Setting.Breaks, coin]; exact Std.not_le.2 (by grind_linarith))
  rw [calibrated, ← Semiring.ofNat_eq_natCast]; grind only

/-- With 2 valid responses and 100 errors, no rescaling improves the uniform model. At $\varepsilon = 0.02$ the bound is
$0.88$. -/
@[instance_of "reduction-cross-entropy"]
theorem instance_reduction_cross_entropy : (riddle 0).err (fun _ => uniform) ≥ 88 / 100 := by
  have finite : (riddle 0).FiniteLoss fun _ => uniform := fun _ r _ _ => (uniformOn_pos_iff _ r).2 trivial
  obtain ⟨d, size, bounds⟩ := cross_entropy_gap (riddle 0) _ finite
  obtain rfl : d = 0 := by rw [calibrated] at size; clear bounds; grind
  refine Std.le_trans ?_ (reduction_cross_entropy (riddle 0) _ errors data (plausible _) finite (2 / 100) fun s hs =>
    ?_).2
  · rw [ratio, coin, show (2 / 100 / 2 : Real) = (1 / 10) ^ 2 by grobner, sqrt_sq (by grind_linarith)]; grind_linarith
  · have := (bounds s hs).1; grind_linarith

/-- A model gives just over $1/2$ to the response that the data always gives, and spreads the rest over 101 others. So
$\delta > 0.49$, and some rescaling lowers its loss by $0.48$ or more. -/
@[instance_of "cross-entropy-gap"]
theorem instance_cross_entropy_gap : ∃ (q : Model Real Unit _) (s : Real) (hs : s > 0),
    (riddle 0).gap q = 101 / 204 ∧ (riddle 0).loss ((riddle 0).rescaled q s hs) ≤ (riddle 0).loss q - 48 / 100 := by
  obtain ⟨g, values⟩ : ∃ g : Distribution Real (Fin (0 + 102)), ∀ r, g r = indicator (r = 0) / 2 + 1 / 204 :=
    ⟨(pointMass 0).blend uniform (1 / 2) (by grind_linarith) (by grind_linarith), fun r => by
      simp only [blend, pointMass, uniform_apply, size_fin, Nat.zero_add, ← Semiring.ofNat_eq_natCast]; grobner⟩
  have accepted (r) : g r > 1 / ((riddle 0).minE : Real) ↔ r = 0 := by
    rw [minE, ← Semiring.ofNat_eq_natCast, values]; clear values; grind
  have gap : (riddle 0).gap (fun _ => g) = 101 / 204 := by
    simp only [Setting.gap, Setting.gapAt, accepted, mass_singleton]
    simp only [riddle, expect_const, values]
    simp only [pointMass, indicator_of trivial]
    clear accepted values; grind
  obtain ⟨d, size, bounds⟩ := cross_entropy_gap (riddle 0) (fun _ => g) fun _ r _ _ => by
    have := indicator_nonneg (R := Real) (r = 0); rw [values]; grind_linarith
  refine ⟨_, _, exp_pos (-4 * d), gap, ?_⟩
  have := (bounds _ (exp_pos (-4 * d))).2
  have square : d ^ 2 = 10201 / 41616 := by
    rw [show (10201 / 41616 : Real) = (101 / 204) ^ 2 by grobner, ← gap, ← size]; rcases absOf_cases d with ⟨-, h⟩ | ⟨-,
      h⟩ <;> rw [h] <;> grobner
  rw [log_exp] at this
  clear bounds size gap accepted values
  grind_linarith

end Innovation.Prompted
