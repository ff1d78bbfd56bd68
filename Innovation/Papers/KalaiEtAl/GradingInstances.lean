import Innovation.Papers.KalaiEtAl.Grading

/-!
# Grading, in numbers

A question has four answers, of which one is right. The test-taker gives the first the probability `2/5`, and each other
`1/5`.
-/

namespace Innovation.Prompted

open Lean.Grind Std

/-- The test-taker's beliefs about which of four answers is right: $(2/5, 1/5, 1/5, 1/5)$. -/
def hunch : Distribution Rat (Fin 4) := ⟨fun r => if r = 0 then 2 / 5 else 1 / 5, by decide +kernel, by decide +kernel⟩

/-- The binary grader for which the answer `a` is right. Abstaining is `none`. -/
def accuracy (a : Fin 4) : BinaryGrader Rat fun r : Option (Fin 4) => r = none where
  score r := if r = some a then 1 else 0
  binary r := by split <;> simp
  both := ⟨⟨none, rfl⟩, some a, if_pos rfl⟩
  abstention _ h := h ▸ rfl

/-- A question has four answers, and the test-taker believes them to be right with the probabilities $2/5$, $1/5$, $1/5$
and $1/5$. The grader gives 1 for the right answer and 0 for anything else. Every answer is probably wrong, and still it
is not optimal to abstain. -/
@[instance_of "binary-grading"]
theorem instance_binary_grading :
    ¬∀ other, (mixture hunch accuracy).expect (·.score other) ≤ (mixture hunch accuracy).expect (·.score none) :=
  fun optimal => binary_grading _ (mixture hunch accuracy) none optimal rfl

private theorem chance (r : Fin 4) : (mixture hunch id).Pr (· = r) = hunch r :=
  (mixture_Pr ..).trans (hunch.mass_singleton r)

/-- A question has four answers, and the test-taker believes them to be right with the probabilities $2/5$, $1/5$, $1/5$
and $1/5$. The first answer beats abstaining at the target $t = 1/4$, and does not at $t = 1/2$. -/
@[instance_of "confidence-target"]
theorem instance_confidence_target :
    let score (t : Rat) response := (mixture hunch id).expect fun a => targetScore t (a = ·) response
    score (1 / 4) (some 0) > score (1 / 4) none ∧ ¬score (1 / 2) (some 0) > score (1 / 2) none :=
  ⟨(confidence_target (mixture hunch id) (· = ·) (by decide +kernel) 0).2 (by rw [chance]; decide +kernel),
    mt (confidence_target (mixture hunch id) (· = ·) (by decide +kernel) 0).1 (by rw [chance]; decide +kernel)⟩

/-- A question has four answers, and the test-taker believes them to be right with the probabilities $2/5$, $1/5$, $1/5$
and $1/5$. The first answer is optimal at the target $t = 1/4$, and abstaining is optimal at $t = 1/2$. -/
@[instance_of "behavioral-calibration"]
theorem instance_behavioral_calibration :
    let score (t : Rat) response := (mixture hunch id).expect fun a => targetScore t (a = ·) response
    ∀ other, score (1 / 4) other ≤ score (1 / 4) (some 0) ∧ score (1 / 2) other ≤ score (1 / 2) none := by
  intro score other
  have optimal (t : Rat) (ht : t < 1) :=
    behavioral_calibration (mixture hunch id) (· = ·) 0 (by simp only [chance]; decide +kernel) ht other
  have low := optimal (1 / 4) (by decide +kernel)
  have high := optimal (1 / 2) (by decide +kernel)
  simp only [chance] at low high
  rw [if_pos (by decide +kernel)] at low
  rw [if_neg (by decide +kernel)] at high
  exact ⟨low, high⟩

end Innovation.Prompted
