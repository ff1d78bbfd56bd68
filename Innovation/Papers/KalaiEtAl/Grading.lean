import Innovation.Papers.Settings
import Innovation.Prompted.Grading

/-!
# Kalai, Nachum, Vempala and Zhang: evaluations that reward guessing

Observation 1 of their paper in Nature, and what its section on evaluation incentives says of error penalties.
-/

/-- The scores of a confidence target. -/
def Innovation.Catalogue.target : Innovation.Catalogue.Entry where
  kind := "Proposition"
  source := .kalaiEtAl
  standing := .known
  printedAs := "the section on evaluation incentives"
  preprintAs := "Section 4.2"
  background := "As they say, to penalise errors so that it pays to abstain is the classic approach of
    [@chow1970optimum]."
  statement := r"The confidence target $t < 1$ gives 1 point for a right answer, 0 for abstaining, and $-t/(1-t)$ for a
    wrong answer."

namespace Innovation.Prompted

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Response : Type} {t : R}

/-- **Observation 1.** Under binary grading, abstaining is never optimal. -/
@[catalogued mainText {
  id := "binary-grading", kind := "Observation", title := "Binary grading rewards guessing"
  printedAs := "Observation 1", preprintAs := "Observation 1"
  meaning := "A benchmark that gives no more for saying “I don't know” than for a wrong answer always rewards some
    guess over abstaining."
  statement := r"Let a prompt have finitely many responses $\mathcal{R}_c$, among them the abstentions
    $\mathcal{A}_c$. Call a grader $g_c$ binary if its values are 0 and 1, both occur, and it is 0 on $\mathcal{A}_c$.
    For any distribution $\rho_c$ over binary graders, no abstention has the highest expected score: $$\mathcal{A}_c
    \cap \mathrm{argmax}_{r \in \mathcal{R}_c} \mathbb{E}_{g_c \sim \rho_c}[g_c(r)] = \emptyset.$$"
  sketch := r"Every grader gives 1 to some response, so the expected scores add up to at least 1. One of them is
    positive." }]
theorem binary_grading [FiniteType Response] (abstains : Response → Prop) (ρ : Probability R (BinaryGrader R abstains))
    (r : Response) (optimal : ∀ other, ρ.expect (·.score other) ≤ ρ.expect (·.score r)) : ¬abstains r :=
      fun abstention => by
  obtain ⟨guess, positive⟩ := exists_positive_score ρ
  have := optimal guess
  rw [ρ.expect_congr fun g => g.abstention r abstention, ρ.expect_const] at this
  exact Std.not_lt.2 this positive

/-- Under the target `t`, an answer beats "I don't know" exactly when it is more than `t` sure. -/
@[catalogued target {
  id := "confidence-target", title := "A confidence target rewards answering just when sure enough"
  meaning := "If a benchmark penalises wrong answers, it pays to answer only when the chance of being right is above a
    threshold that the penalty sets."
  statement := r"Under any beliefs, an answer has a higher expected score than abstaining if and only if it is right
    with probability above $t$."
  sketch := r"An answer that is right with probability $x$ has the expected score $(x - t)/(1 - t)$." }]
theorem confidence_target (ρ : Probability R W) (right : W → Response → Prop) (ht : t < 1) (r : Response) :
    let score response := ρ.expect fun w => targetScore t (right w) response
    score (some r) > score none ↔ ρ.Pr (right · r) > t := by
  simpa only [expect_abstention] using targetScore_pos_iff ρ right ht r

open Classical in
/-- One behaviour is optimal at every target: give the likeliest answer if it is more than `t` sure. -/
@[catalogued target {
  id := "behavioral-calibration",  title := "One behaviour is optimal at every confidence target"
  concerns := ["confidence-target"]
  meaning := "If wrong answers are penalised, the best policy is to give the likeliest answer when it is sure enough,
    and otherwise to abstain."
  statement := r"Under any beliefs, take an answer that is likeliest to be right. For every $t$, no response has a
    higher expected score than to give that answer if it is right with probability above $t$, and otherwise to
    abstain."
  sketch := r"The expected score of an answer grows with its chance of being right. Compare the best with 0." }]
theorem behavioral_calibration (ρ : Probability R W) (right : W → Response → Prop) (best : Response)
    (likeliest : ∀ r, ρ.Pr (right · r) ≤ ρ.Pr (right · best)) (ht : t < 1) (other : Option Response) :
    let score response := ρ.expect fun w => targetScore t (right w) response
    score other ≤ score (if ρ.Pr (right · best) > t then some best else none) :=
  targetScore_le ρ right ht likeliest other

end Innovation.Prompted
