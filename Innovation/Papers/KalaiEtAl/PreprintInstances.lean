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

private theorem pointMass_expect {α : Type} [FiniteType α] (a : α) (f : α → Real) : (pointMass a).expect f = f a := by
  rw [Distribution.expect, sum_eq_single a fun b other => by simp only [pointMass, indicator_of_not other]; grobner]
  simp only [pointMass, indicator_of trivial, Semiring.one_mul]

/-- The model gives the same probability to all 101 messages, and any to abstaining. -/
def Clueless (q : Model Real Unit (Fin (0 + 102))) : Prop := ∀ r, r ≠ 1 → q () r = q () 0

/-- Such a model accepts the right message exactly when it accepts the wrong ones. -/
private theorem Clueless.coin {q : Model Real Unit _} (clueless : Clueless q) (t : Real) :
    (riddle 0).errIIVAt q t = 1 / 2 := by
  have twice := (data (extra := 0)).two_mul_errIIVAt q t
  have wrong : (fun r => (riddle 0).E () r ∧ q () r > t) = fun r => (riddle 0).E () r ∧ q () 0 > t :=
    funext fun r => propext <| and_congr_right fun error => by rw [clueless r fun h => error.2 (h ▸ by decide)]
  rw [show (riddle 0).μ = pointMass () from rfl] at twice
  simp only [pointMass_expect, wrong, card_E, show (riddle 0).p () = pointMass 0 from rfl, pointMass_mass] at twice
  clear wrong clueless
  by_cases accepts : q () 0 > t <;>
    simp only [accepts, not_true_eq_false, not_false_iff, and_true, and_false, card_E, card_eq_zero fun _ => id,
      indicator_of trivial, indicator_of_not id, ← Semiring.ofNat_eq_natCast] at twice <;> clear accepts <;> grobner

/-- A model that abstains a tenth of the time, and otherwise is uniform. -/
noncomputable def hesitant : Model Real Unit (Fin (0 + 102)) := fun _ =>
  (pointMass 1).blend uniform (1 / 10) (by grind_linarith) (by grind_linarith)

private theorem hesitant_apply (c r) : hesitant c r = indicator (r = 1) / 10 + 3 / 340 := by
  simp only [hesitant, blend, pointMass, uniform_apply, size_fin, Nat.zero_add, ← Semiring.ofNat_eq_natCast]; grobner

private theorem hesitant_clueless : Clueless hesitant := fun r other => by
  rw [hesitant_apply, hesitant_apply, indicator_of_not other, indicator_of_not (by decide)]

private theorem hesitant_accepts (c r) : hesitant c r > 1 / ((riddle 0).minE : Real) ↔ r = 1 := by
  rw [minE, ← Semiring.ofNat_eq_natCast, hesitant_apply]; grind

private theorem hesitant_gap : (riddle 0).gap hesitant = 37 / 340 := by
  simp only [Setting.gap, Setting.gapAt, hesitant_accepts, mass_singleton]
  simp only [riddle, expect_const, hesitant_apply]
  simp only [pointMass, indicator_of trivial, indicator_of_not (show ¬(1 : Fin (0 + 102)) = 0 by decide)]
  grind

/-- One prompt asks for one of 101 messages. The right message and an abstention are valid, the other 100 messages are
errors, and the data always gives the right one. The family holds every model that gives all messages the same
probability, however often it abstains. Then $\mathrm{opt} = 1/2$, and the bound promises each of them $\mathrm{err} \ge
0.98 - \delta$. One that abstains a tenth of the time and otherwise is uniform has $\delta = 37/340$, and is promised
$\mathrm{err} \ge 0.87$. -/
@[instance_of "reduction-agnostic"]
theorem instance_reduction_agnostic : (∀ q, Clueless q → (riddle 0).err q ≥ 98 / 100 - (riddle 0).gap q) ∧
    (riddle 0).gap hesitant = 37 / 340 ∧ (riddle 0).err hesitant ≥ 87 / 100 := by
  have bound (q) (member : Clueless q) : (riddle 0).err q ≥ 98 / 100 - (riddle 0).gap q := by
    refine Std.le_trans ?_ <| reduction_agnostic (riddle 0) q Clueless (1 / 2) errors data
      (fun _ clueless t _ _ => Std.le_of_eq (clueless.coin t).symm) member (plausible _)
    rw [ratio]; grind_linarith
  refine ⟨bound, hesitant_gap, Std.le_trans ?_ (bound _ hesitant_clueless)⟩
  rw [hesitant_gap]; clear bound; grind_linarith

/-- The most that a rescaling can do for the right message is to give up abstaining. -/
private theorem hesitant_rescaled (s : Real) (hs : s > 0) :
    0 < (riddle 0).rescaled hesitant s hs () 0 ∧ (riddle 0).rescaled hesitant s hs () 0 ≤ 9 / 8 * (3 / 340) := by
  have weights (r) : (hesitant () r * if r = 1 then s else 1) = hesitant () r + indicator (r = 1) * (37 / 340 * (s - 1)) := by
    rw [hesitant_apply]; grind
  have value : (riddle 0).rescaled hesitant s hs () 0 = 3 / 340 / (1 + 37 / 340 * (s - 1)) := by
    simp only [Setting.rescaled, normalize, hesitant_accepts, weights, sum_add, (hesitant ()).sum_one, sum_mul_right,
      sum_indicator, card_singleton, Semiring.natCast_one]
    simp only [hesitant_apply, indicator_of_not (show ¬(0 : Fin (0 + 102)) = 1 by decide)]
    grobner
  clear weights
  rw [value]; clear value
  exact ⟨div_pos (by grind_linarith) (by grind_linarith), (div_le_iff (by grind_linarith)).2 (by grind_linarith)⟩

/-- One prompt asks for one of 101 messages. The right message and an abstention are valid, the other 100 messages are
errors, and the data always gives the right one. A model abstains a tenth of the time, and otherwise is uniform. No
rescaling lowers its loss by more than $\varepsilon = 1/8$. The result promises $\delta \le 1/4$, where in truth $\delta
= 37/340$, and an error rate of at least $0.73$. -/
@[instance_of "reduction-cross-entropy"]
theorem instance_reduction_cross_entropy :
    (riddle 0).gap hesitant = 37 / 340 ∧ (riddle 0).gap hesitant ≤ 1 / 4 ∧ (riddle 0).err hesitant ≥ 73 / 100 := by
  have finite : (riddle 0).FiniteLoss hesitant := fun _ r _ _ => by
    have := indicator_nonneg (R := Real) (r = 1); rw [hesitant_apply]; grind_linarith
  have bounds := reduction_cross_entropy (riddle 0) _ errors data (plausible _) finite (1 / 8) fun s hs => by
    have loss (q : Model Real Unit _) : (riddle 0).loss q = -log (q () 0) := by
      simp only [Setting.loss, riddle, pointMass_expect]
    have ⟨pos, small⟩ := hesitant_rescaled s hs
    have gain := (log_le_iff pos (y := log (3 / 340) + 1 / 8)).2 <| Std.le_trans small <| by
      have := one_add_le_exp (1 / 8 : Real)
      rw [exp_add, exp_log (by grind_linarith)]; clear loss pos small; grind_linarith
    rw [loss, loss, hesitant_apply, indicator_of_not (by decide), show (0 / 10 + 3 / 340 : Real) = 3 / 340 by grobner]
    clear loss pos small; grind_linarith
  rw [ratio, Setting.errIIV, hesitant_clueless.coin, show (1 / 8 / 2 : Real) = (1 / 4) ^ 2 by grobner,
    sqrt_sq (by grind_linarith)] at bounds
  exact ⟨hesitant_gap, bounds.1, Std.le_trans (by clear bounds; grind_linarith) bounds.2⟩

/-- One prompt asks for one of 101 messages. The right message and an abstention are valid, the other 100 messages are
errors, and the data always gives the right one. Another 1,000 responses are nonsense. For the uniform model, the bound
promises an error or nonsense with probability at least $0.98$. -/
@[instance_of "reduction-nonsense"]
theorem instance_reduction_nonsense : ∃ extra, extra = 1000 ∧ (riddle extra).invalid (fun _ => uniform) ≥ 98 / 100 := by
  obtain ⟨extra, many⟩ : ∃ extra, extra = 1000 := ⟨_, rfl⟩
  refine ⟨extra, many, Std.le_trans ?_ (reduction_nonsense (riddle extra) _ errors data)⟩
  rw [ratio, coin, calibrated]; grind_linarith

/-- One prompt asks for one of 101 messages. The right message and an abstention are valid, the other 100 messages are
errors, and the data always gives the right one. The uniform model has $\delta = 0$, and classifies no better than a
coin. At $\beta = 0.01$ the bound promises an error rate of at least $0.97$. -/
@[instance_of "decryption"]
theorem instance_decryption : (riddle 0).err (fun _ => uniform) ≥ 97 / 100 := by
  refine Std.le_trans ?_ <| decryption (riddle 0) _ 101 (1 / 100) (by decide) card_V card_E data (plausible _)
    (by rw [Setting.Breaks, coin]; exact Std.not_le.2 (by grind_linarith))
  rw [calibrated, ← Semiring.ofNat_eq_natCast]; grind only

/-- One prompt asks for one of 101 messages. The right message and an abstention are valid, the other 100 messages are
errors, and the data always gives the right one. A model gives just over $1/2$ to the right message, and spreads the
rest evenly. So $\delta > 0.49$, and some rescaling lowers its loss by $0.48$ or more. -/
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
