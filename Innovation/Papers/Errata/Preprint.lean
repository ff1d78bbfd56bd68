import Innovation.Papers.KalaiEtAl.Grading

/-!
# Two slips in the preprint of Kalai, Nachum, Vempala and Zhang

Both are in the prose of section 4.2, and neither affects a result.
-/

namespace Innovation.Erratum

open Lean.Grind Std Prompted

/-- What the two slips share. -/
def _root_.Innovation.Catalogue.preprintSlip : Catalogue.Entry where
  kind := "Erratum"
  source := .kalaiEtAl
  standing := .erratum
  preprintAs := "Section 4.2"
  notes := [r"This concerns the first version of the preprint, arXiv 2509.04664. We have not seen the journal's main
    text."]

/-- The penalty at `t = 0.75` is 3. -/
@[catalogued preprintSlip {
  id := "erratum-penalty", title := "The penalty at the target 0.75 is 3", corrects := ["confidence-target"]
  statement := r"The preprint lists the target $t = 0.75$ with the penalty 2. Its formula $t/(1-t)$ gives 3 there, and
    gives 2 at $t = 2/3$."
  sketch := "Arithmetic." }]
theorem target_penalty : penalty (3 / 4 : Rat) = 3 ∧ penalty (2 / 3 : Rat) = 2 := by decide +kernel

/-- Abstaining above the target is strictly worse than answering. -/
@[catalogued preprintSlip {
  id := "erratum-abstaining", title := "It is optimal to abstain below the target, not above"
  corrects := ["behavioral-calibration"]
  statement := r"The preprint calls it optimal to abstain where the probability of being right is greater than the
    target. It means where that probability is smaller: at $t = 1/2$, an answer that is surely right scores more than
    abstaining."
  sketch := r"It scores 1, and abstaining scores 0." }]
theorem abstaining (ρ : Probability Rat Unit) :
    let score response := ρ.expect fun _ => targetScore (1 / 2) (fun _ : Unit => True) response
    score (some ()) > score none :=
  (confidence_target ρ (fun _ _ => True) (by decide +kernel) ()).2 <|
    Std.lt_of_lt_of_le (by decide +kernel) (Std.le_of_eq (ρ.surely_of_forall fun _ => trivial).symm)

end Innovation.Erratum
