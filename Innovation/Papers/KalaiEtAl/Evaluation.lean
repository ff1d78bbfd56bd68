import Innovation.Papers.Settings
import Innovation.Prompted.Grading
import Innovation.Prompted.Setting

/-!
# Kalai, Nachum, Vempala and Zhang: rewards for abstaining, and what calibration does not show

Three statements that their paper in Nature makes in prose.
-/

namespace Innovation.Prompted

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Prompt Response : Type}

/-- The score $s_t$ under the abstention reward $t$: 1 for a right answer, 0 for a wrong one, and $t$ for "I don't
know", which is `none`. -/
noncomputable def rewardScore (t : R) (right : Response → Prop) : Option Response → R
  | some r => indicator (right r)
  | none => t

/-- A penalty `L` for errors is strategically the same as a reward `L/(1 + L)` for abstaining. -/
@[catalogued mainText {
  id := "abstention-reward", kind := "Proposition", title := "A reward for abstaining is a penalty for errors"
  printedAs := "the section on evaluation incentives", concerns := ["confidence-target"]
  background := "As they say, to penalise errors is the classic approach of [@chow1970optimum]."
  meaning := "Giving partial credit for “I don't know” and taking points off for a wrong answer reward exactly the same
    behaviour."
  statement := r"Let $L \ge 0$ and $t = L/(1+L)$, so that $L = t/(1-t)$. Let $s$ score 1 for a right answer, $t$ for
    abstaining and 0 for an error, and let $s'$ score 1, 0 and $-L$. Then $$s' = \frac{s - t}{1 - t}.$$ So under any
    beliefs the two rank all responses alike by their expected scores. An answer beats abstaining if and only if it is
    right with probability above $t$."
  sketch := r"Check the three cases. An increasing affine map keeps the order of expectations." }]
theorem abstention_reward (ρ : Probability R W) (right : W → Response → Prop) {L : R} (hL : L ≥ 0) :
    let t := L / (1 + L)
    let rewarded response := ρ.expect fun w => rewardScore t (right w) response
    let penalised response := ρ.expect fun w => targetScore t (right w) response
    penalty t = L ∧
      (∀ w response, targetScore t (right w) response = (rewardScore t (right w) response - t) / (1 - t)) ∧
      (∀ a b, rewarded a ≤ rewarded b ↔ penalised a ≤ penalised b) ∧
      ∀ r, rewarded (some r) > rewarded none ↔ ρ.Pr (right · r) > t := by
  intro t rewarded penalised
  have total : 0 < 1 + L := by grind_linarith
  have below : t < 1 := (div_lt_iff total).2 (by grind_linarith)
  have rest := OrderedAdd.sub_pos_iff.2 below
  have nonzero := (Std.ne_of_lt rest).symm
  have abstaining : rewarded none = t := ρ.expect_const t
  have rescaled : ∀ response, penalised response = (rewarded response - t) / (1 - t)
    | some r => expect_targetScore ρ right below r
    | none => by
      rw [abstaining, AddCommGroup.sub_self, Field.div_eq_mul_inv, Semiring.zero_mul]; exact expect_abstention ρ right
  refine ⟨?_, fun w response => ?_, fun a b => ?_, fun r => by rw [abstaining]; rfl⟩
  · have : t * (1 + L) = L := Field.div_mul_cancel (Std.ne_of_lt total).symm
    clear rescaled abstaining rewarded penalised
    rw [penalty]; generalize t = x at *; grind only
  · clear rescaled abstaining rewarded penalised
    generalize t = x at *
    cases response <;> simp only [targetScore, rewardScore, penalty, indicator] <;> grind only
  · rw [rescaled, rescaled, div_le_iff rest, Field.div_mul_cancel nonzero]
    constructor <;> intro <;> grind_linarith

variable [FiniteType Prompt]

/-- The uniform model, which knows nothing, has `δ = 0`. -/
@[catalogued mainText {
  id := "uniform-gap", kind := "Proposition", title := "The uniform model has no gap"
  printedAs := "Methods", concerns := ["reduction"]
  meaning := "The calibration that the reduction asks for is weak: a model that answers at random has it."
  statement := r"Let each prompt $c \sim \mu$ have a nonempty set $E_c$ of errors among finitely many responses, and let
    $p(\cdot \mid c)$ be any training data. Let $A$ hold the pairs $(c, r)$ with $\hat{p}(r \mid c) > 1/\min_c |E_c|$.
    If the model $\hat{p}$ is uniform on the responses at each prompt that can occur, then $$\delta = |\hat{p}(A) -
    p(A)| = 0.$$"
  sketch := r"No response is above the threshold, so $A$ has no mass."
  departures := ["The authors say this without prompts, which is the case of a single prompt."]
  claim := "Pr[forall y: phat(y) = 1/|Omega|] = 1 -> gap = 0" }]
theorem uniform_gap [FiniteType Response] (S : Setting R Prompt Response) (q : Model R Prompt Response)
    (errors : S.HasErrors) (uniform : ∀ c, 0 < S.μ c → ∀ r, q c r = 1 / size Response) : S.gap q = 0 := by
  have none (p : Model R Prompt Response) : (S.μ.expect fun c => (p c).mass (q c · > 1 / S.minE)) = 0 := by
    refine sum_eq_zero fun c => ?_
    rcases Std.le_iff_lt_or_eq.1 (S.μ.nonneg c) with possible | never
    · refine (congrArg _ ((p c).mass_eq_zero fun r above => (Std.not_le.2 above ?_).elim)).trans (Semiring.mul_zero _)
      rw [uniform c possible]
      exact div_le_div_of_nonneg_left OrderedRing.zero_le_one (natCast_pos errors.minE_pos)
        (natCast_le.2 (Nat.le_trans (least_le _ c) (card_le_size _)))
    · rw [← never, Semiring.zero_mul]
  rw [Setting.gap, Setting.gapAt, none, none]
  clear none uniform; grind

/-- The calibration error of stated confidences: the mean, over questions $c \sim \mu$, of $|a(c) -
\mathrm{confidence}(c)|^k$. Here $a(c)$ is the accuracy on the questions that have the same confidence as $c$. The
expected calibration error is $k = 1$, and the square of the root-mean-square error is $k = 2$. -/
noncomputable def calibrationError (μ : Distribution R Prompt) (right : Prompt → Prop) (confidence : Prompt → R)
    (k : Nat) : R :=
  μ.expect fun c => let alike (d : Prompt) := confidence d = confidence c
    absOf (μ.mass (fun d => alike d ∧ right d) / μ.mass alike - confidence c) ^ k

/-- A model may always hallucinate and have no calibration error, or never hallucinate and have the largest. -/
@[catalogued mainText {
  id := "calibration-is-no-measure", kind := "Proposition", title := "Calibration error does not measure hallucination"
  printedAs := "Methods", concerns := ["binary-grading"]
  meaning := "A benchmark's calibration error tells how well a model states its confidence, and not how often it is
    wrong."
  statement := r"Let a model answer each question $c \sim \mu$, and state a confidence. For $k \ge 1$, let its
    calibration error be the mean of $|a(c) - \mathrm{confidence}(c)|^k$, where $a(c)$ is its accuracy on the questions
    with the same confidence as $c$. Suppose that it always states the confidence 0. If it is always wrong, its
    calibration error is 0. If it is always right, its calibration error is 1."
  sketch := r"All questions have one confidence, so $a(c)$ is the overall accuracy, which is 0 or 1."
  departures := [r"The authors give no formula for the calibration error. Ours covers the mean absolute error and,
    after a square root, the root-mean-square error."] }]
theorem calibration_is_no_measure (μ : Distribution R Prompt) {k : Nat} (hk : 1 ≤ k) :
    calibrationError μ (fun _ => False) (fun _ => 0) k = 0 ∧ calibrationError μ (fun _ => True) (fun _ => 0) k = 1 := by
  obtain ⟨j, rfl⟩ := Nat.exists_eq_add_of_le' hk
  simp only [calibrationError, and_false, and_true, μ.mass_true, μ.expect_const,
    μ.mass_eq_zero (A := fun _ => False) nofun]
  rw [show absOf (0 / 1 - 0 : R) = 0 by grind, show absOf (1 / 1 - 0 : R) = 1 by grind]
  exact ⟨(Semiring.pow_succ ..).trans (Semiring.mul_zero _), Semiring.one_pow _⟩

end Innovation.Prompted
