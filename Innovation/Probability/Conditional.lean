import Innovation.Probability.Expectation

/-!
# Bayes' rule, and the union bound

## Main definitions

* `P.given L`: the probability `P`, conditioned on an observation whose chance at `w` is `L w`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W : Type} (P : Probability R W) (L : W → R) (chance : ∀ w, 0 ≤ L w ∧ L w ≤ 1) (possible : 0 < P.expect L)

/-- Bayes' rule. Given an observation whose chance at $w$ is $L(w)$, the mean of $f$ is $\mathbb{E}[L
f]/\mathbb{E}[L]$. -/
def Probability.given : Probability R W where
  expect f := P.expect (fun w => L w * f w) / P.expect L
  additive f g hf hg := by
    have := Bounded.of_unit_interval chance
    simp only [Semiring.left_distrib]
    rw [P.expect_add _ _, Field.div_eq_mul_inv, Semiring.right_distrib, Field.div_eq_mul_inv, Field.div_eq_mul_inv]
  homogeneous c f hf := by
    have := Bounded.of_unit_interval chance
    rw [Field.mul_div, ← P.expect_mul_left _ _]
    exact congrArg (· / _) (P.expect_congr fun _ => by grobner)
  monotone f g hf hg h :=
    have := Bounded.of_unit_interval chance
    div_le_div_of_nonneg_right (P.expect_mono fun w => mul_le_mul_of_nonneg_left (h w) (chance w).1)
      (Std.le_of_lt possible)
  normalised := by
    simp only [Semiring.mul_one]
    rw [Field.div_eq_mul_inv]; exact Field.mul_inv_cancel (Std.ne_of_lt possible).symm

/-- What surely holds wherever the observation can occur holds surely given it. -/
theorem Probability.surely_given {A : W → Prop} (sure : P.Surely fun w => 0 < L w → A w) :
    (P.given L chance possible).Surely A := by
  have := Bounded.of_unit_interval chance
  refine Eq.trans (congrArg (· / _) (sure.expect_congr fun w h => ?_)) (P.given L chance possible).normalised
  rcases Std.le_iff_lt_or_eq.1 (chance w).1 with pos | zero
  · exact congrArg _ (indicator_of (h pos))
  · rw [← zero, Semiring.zero_mul, Semiring.zero_mul]

/-- The union bound: what follows from two likely events is likely. -/
theorem Probability.le_Pr_of_two {A B C : W → Prop} {a b : R} (hA : 1 - a ≤ P.Pr A) (hB : 1 - b ≤ P.Pr B)
    (h : ∀ w, A w → B w → C w) : 1 - a - b ≤ P.Pr C := by
  have := Std.le_trans (P.Pr_and A B) (P.Pr_mono fun w both => h w both.1 both.2)
  grind_linarith

end Innovation
