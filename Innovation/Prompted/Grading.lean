import Innovation.Probability.Expectation

/-!
# Grading an answer

A test-taker does not know which responses are right, and has beliefs about it: any probability.

## Main definitions

* `BinaryGrader R abstains`: a grader that gives 1 or 0, and 0 for abstaining.
* `targetScore t right response`: the score under the confidence target `t`.

## Main statements

* `exists_positive_score`: under binary grading some response has a positive expected score.
* `expect_targetScore`: under a target, an answer has the expected score `(Pr[right] − t)/(1 − t)`.
-/

namespace Innovation.Prompted

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Response : Type}

/-- A binary grader $g_c$ takes the values 0 and 1, both of them, and is 0 on the abstentions $\mathcal{A}_c$. -/
structure BinaryGrader (R : Type) [Field R] (abstains : Response → Prop) where
  /-- The score of each response. -/
  score : Response → R
  /-- Every score is 0 or 1. -/
  binary : ∀ r, score r = 0 ∨ score r = 1
  /-- Both occur. -/
  both : (∃ r, score r = 0) ∧ ∃ r, score r = 1
  /-- Abstaining scores 0. -/
  abstention : ∀ r, abstains r → score r = 0

theorem exists_positive_score [FiniteType Response] {abstains : Response → Prop} (ρ :
    Probability R (BinaryGrader R abstains)) :
    ∃ r, 0 < ρ.expect (·.score r) := by
  have range (g : BinaryGrader R abstains) (r : Response) : 0 ≤ g.score r ∧ g.score r ≤ 1 := by
    rcases g.binary r with h | h <;> rw [h] <;> constructor <;> grind_linarith
  have finite (r : Response) : Bounded fun g : BinaryGrader R abstains => g.score r := .of_unit_interval (range · r)
  refine exists_pos_of_sum_pos (Std.lt_of_lt_of_le OrderedRing.zero_lt_one ?_)
  rw [← ρ.expect_sum _ finite, ← ρ.normalised]
  exact ρ.expect_mono (fun g => g.both.2.elim fun r right => right ▸ le_sum (fun r => (range g r).1) r) (.const 1)
    (.sum finite)

/-- The penalty $t/(1-t)$ for a wrong answer, under the confidence target $t$. -/
def penalty (t : R) : R := t / (1 - t)

open Classical in
/-- The score under the confidence target $t$: 1 for a right answer, $-t/(1-t)$ for a wrong one, and 0 for "I don't
know", which is `none`. -/
noncomputable def targetScore (t : R) (right : Response → Prop) : Option Response → R
  | some r => if right r then 1 else -penalty t
  | none => 0

variable (ρ : Probability R W) (right : W → Response → Prop) {t : R}

theorem expect_abstention : ρ.expect (fun w => targetScore t (right w) none) = 0 := ρ.expect_const 0

theorem expect_targetScore (ht : t < 1) (r : Response) :
    ρ.expect (fun w => targetScore t (right w) (some r)) = (ρ.Pr (right · r) - t) / (1 - t) := by
  have := Std.ne_of_lt (OrderedAdd.sub_pos_iff.2 ht)
  rw [Field.div_eq_mul_inv, Probability.Pr, ← ρ.expect_const t, ← ρ.expect_sub _ _, ρ.expect_const,
    ← ρ.expect_mul_right _ _]
  refine ρ.expect_congr fun w => ?_
  by_cases h : right w r
  · rw [targetScore, if_pos h, indicator_of h]; grind only
  · rw [targetScore, if_neg h, indicator_of_not h, penalty]; grind only

theorem targetScore_pos_iff (ht : t < 1) (r : Response) :
    0 < ρ.expect (fun w => targetScore t (right w) (some r)) ↔ t < ρ.Pr (right · r) := by
  rw [expect_targetScore ρ right ht, lt_div_iff (OrderedAdd.sub_pos_iff.2 ht), Semiring.zero_mul,
    OrderedAdd.sub_pos_iff]

open Classical in
theorem targetScore_le (ht : t < 1) {best : Response} (likeliest : ∀ r, ρ.Pr (right · r) ≤ ρ.Pr (right · best))
    (other : Option Response) :
    ρ.expect (fun w => targetScore t (right w) other) ≤
      ρ.expect fun w => targetScore t (right w) (if ρ.Pr (right · best) > t then some best else none) := by
  have worse (r : Response) :
      ρ.expect (fun w => targetScore t (right w) (some r)) ≤ ρ.expect fun w => targetScore t (right w) (some best) := by
    rw [expect_targetScore ρ right ht, expect_targetScore ρ right ht]
    exact div_le_div_of_nonneg_right (by have := likeliest r; grind_linarith) (by grind_linarith)
  split
  next sure =>
    cases other with
    | none => rw [expect_abstention]; exact Std.le_of_lt ((targetScore_pos_iff ρ right ht best).2 sure)
    | some r => exact worse r
  next unsure =>
    cases other with
    | none => exact Std.le_refl _
    | some r =>
      rw [expect_abstention]
      exact Std.le_trans (worse r) (Std.not_lt.1 (mt (targetScore_pos_iff ρ right ht best).1 unsure))

end Innovation.Prompted
