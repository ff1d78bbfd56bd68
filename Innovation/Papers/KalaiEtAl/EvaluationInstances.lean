import Innovation.Papers.KalaiEtAl.Evaluation
import Innovation.Papers.KalaiEtAl.GradingInstances

/-!
# Rewards for abstaining, and calibration, in numbers
-/

namespace Innovation.Prompted

open Lean.Grind Std Distribution

/-- An answer is right with probability $2/5$. It beats abstaining at the penalty $1/3$, which is the reward $1/4$, and
does not at the penalty 3, which is the reward $3/4$. -/
@[instance_of "abstention-reward"]
theorem instance_abstention_reward :
    let score (L : Rat) response := (mixture hunch id).expect fun a => rewardScore (L / (1 + L)) (a = ·) response
    score (1 / 3) (some 0) > score (1 / 3) none ∧ ¬score 3 (some 0) > score 3 none := by
  have chance : (mixture hunch id).Pr (· = 0) = hunch 0 := (mixture_Pr ..).trans (hunch.mass_singleton 0)
  have beats (L : Rat) (hL : L ≥ 0) := (abstention_reward (mixture hunch id) (· = ·) hL).2.2.2 0
  exact ⟨(beats _ (by decide +kernel)).2 (by rw [chance]; decide +kernel),
    mt (beats _ (by decide +kernel)).1 (by rw [chance]; decide +kernel)⟩

/-- One of 365 dates is valid, and the training data always gives it. The uniform model has $\delta = 0$, though it errs
with probability $364/365$. -/
@[instance_of "uniform-gap"]
theorem instance_uniform_gap :
    let S : Setting Rat Unit (Fin 365) :=
      ⟨uniform, fun _ r => r = 0, fun _ r => ¬r = 0, fun _ _ valid error => error valid, fun _ => pointMass 0⟩
    S.gap (fun _ => uniform) = 0 ∧ S.err (fun _ => uniform) = 364 / 365 := by
  intro S
  refine ⟨uniform_gap S _ (fun _ => ⟨1, show ¬(1 : Fin 365) = 0 by decide⟩) fun _ _ => uniform_apply,
    (S.μ.expect_const ((uniform : Distribution Rat (Fin 365)).mass (¬· = 0))).trans ?_⟩
  rw [mass_not, mass_singleton, uniform_apply, size_fin]
  decide +kernel

/-- On 2,500 equally likely questions, at confidence 0, the mean square calibration error is 0 for a model that is always
wrong, and 1 for one that is always right. -/
@[instance_of "calibration-is-no-measure"]
theorem instance_calibration_is_no_measure :
    let μ : Distribution Rat (Fin 2500) := uniform
    calibrationError μ (fun _ => False) (fun _ => 0) 2 = 0 ∧ calibrationError μ (fun _ => True) (fun _ => 0) 2 = 1 :=
  calibration_is_no_measure _ (by decide)

end Innovation.Prompted
