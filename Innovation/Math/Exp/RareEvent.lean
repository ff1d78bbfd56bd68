import Innovation.Math.Exp.Numerics

/-!
# The moment bound for a rare event

An event of probability `q ≤ exp (-x)` has `1 + q (exp t - 1)` as its moment-generating function. This
file bounds it at `t = θ x` by `exp (q t + θ² x / 4)`. McAllester and Ortiz get that from the
Kearns–Saul inequality, for every `θ`. A deviation of the missing mass is at most 1, so `θ ≤ 2` is all that is needed,
and there the Taylor bound is enough.

## Main statements

* `rare_event_moment_le`: that bound.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
  [Exponential R] {x : R}

/-- With `h = 0` this is Padé's bound `exp (2m) ≤ (1 + m)/(1 − m)`. -/
theorem TaylorBound.pade {h m : R} (bound : TaylorBound h) (h₀ : 0 ≤ h) (h₁ : h ≤ 1 / 100) (m₀ : 0 ≤ m) :
    (1 - m) * exp (m + m) ≤ 1 + m + 2 * h * m ^ 2 := by
  have := mul_nonneg h₀ (sq_nonneg m)
  rcases Std.le_total (a := 1) (b := m) with large | m₁
  · have := mul_nonneg (OrderedAdd.sub_nonneg_iff.2 large) (exp_nonneg (m + m))
    grind_linarith
  have rest := OrderedAdd.sub_nonneg_iff.2 m₁
  have cubic : exp m ≤ 1 + m + m ^ 2 / 2 + m ^ 3 / 4 + h * m ^ 2 := by
    have := bound m (by grind_linarith) m₁
    have := mul_nonneg rest (pow_nonneg m₀ 3)
    have := pow_nonneg m₀ 3
    unfold taylor at *; grind_linarith
  have square := mul_le_mul_of_nonneg_left (mul_le_mul cubic cubic (Std.le_trans (exp_nonneg m) cubic) (exp_nonneg m))
    rest
  rw [exp_add]
  refine Std.le_trans square ?_
  clear square cubic bound
  have plain (k : Nat) := pow_nonneg m₀ k
  have small (k : Nat) := mul_nonneg h₀ (plain k)
  have := plain 3; have := plain 4; have := plain 5; have := plain 6; have := plain 7
  have := small 4; have := small 5; have := small 6
  have := mul_nonneg h₀ (small 5)
  have := mul_le_mul_of_nonneg_right h₁ (small 4)
  grind_linarith

/-- The substitute for the Kearns–Saul inequality. It is used at `a = s²x`, `b = (1 − s)²x` and `m = s(1 − s)x`. -/
private theorem exp_product_le {a b m : R} (a₀ : 0 ≤ a) (b₀ : 0 ≤ b) (m₀ : 0 ≤ m) (mean : m ^ 2 = a * b) :
    exp (m + m) * (1 - (exp a - 1) * (exp b - 1)) ≤ 1 + a + 2 * m := by
  have quadratic : b + b ^ 2 / 3 ≤ exp b - 1 := by
    have cube := pow_le_pow_left (x := 1 + b / 3) (by grind_linarith) (one_add_le_exp (b / 3)) 3
    rw [← exp_natCast_mul, ← Semiring.ofNat_eq_natCast, show 3 * (b / 3) = b by grobner] at cube
    have := pow_nonneg b₀ 3
    grind_linarith
  have linear : a ≤ exp a - 1 := by have := one_add_le_exp a; grind_linarith
  have product := mul_le_mul_of_nonneg_left
    (mul_le_mul linear quadratic (Std.le_trans a₀ linear) (by have := sq_nonneg b; grind_linarith)) (exp_nonneg (m + m))
  have pade : (1 - m ^ 2) * exp (m + m) ≤ 1 + 2 * m + 102 / 100 * m ^ 2 := by
    have := sq_nonneg m
    rcases Std.le_total (a := 1) (b := m) with large | m₁
    · have := mul_nonneg (mul_nonneg (OrderedAdd.sub_nonneg_iff.2 large) (b := 1 + m) (by grind_linarith))
        (exp_nonneg (m + m))
      grind_linarith
    · have := mul_le_mul_of_nonneg_left (exp_le_taylor.pade (by grind_linarith) (by grind_linarith) m₀)
        (c := 1 + m) (by grind_linarith)
      have := mul_le_mul_of_nonneg_right m₁ (sq_nonneg m)
      grind_linarith
  have := mul_le_mul_of_nonneg_right (a := 1) (b := exp (m + m)) (by have := one_add_le_exp (m + m); grind_linarith)
    (mul_nonneg a₀ (sq_nonneg b))
  have := mul_nonneg a₀ (sq_nonneg (b - 153 / 100))
  rw [mean] at pade
  clear mean
  grind_linarith

/-- An event of probability `q ≤ exp (-x)`, weighted by `x`, is sub-Gaussian with variance proxy
`x / 2`, on the range `θ ≤ 2`. -/
theorem rare_event_moment_le {q θ : R} (hx : 0 ≤ x) (q₀ : 0 ≤ q) (hq : q ≤ exp (-x)) (hθ : θ ≤ 2) :
    1 + (exp (θ * x) - 1) * q ≤ exp (θ * x * q + θ ^ 2 / 4 * x) := by
  have variance : 0 ≤ θ ^ 2 * x := mul_nonneg (sq_nonneg θ) hx
  rcases Std.le_total (a := 0) (b := θ) with θ₀ | θ₀
  · obtain ⟨a, b, m, a₀, b₀, m₀, mean, tilt, whole, proxy⟩ : ∃ a b m : R, 0 ≤ a ∧ 0 ≤ b ∧ 0 ≤ m ∧ m ^ 2 = a * b ∧
        θ * x = a + a + (m + m) ∧ x = a + b + (m + m) ∧ θ ^ 2 / 4 * x = a :=
      ⟨(θ / 2) ^ 2 * x, (1 - θ / 2) ^ 2 * x, θ / 2 * (1 - θ / 2) * x, mul_nonneg (sq_nonneg _) hx,
        mul_nonneg (sq_nonneg _) hx, mul_nonneg (mul_nonneg (by grind_linarith) (by grind_linarith)) hx,
        by grobner, by grobner, by grobner, by grobner⟩
    have rare := Std.le_trans (mul_le_mul_of_nonneg_left hq (exp_nonneg x)) (Std.le_of_eq (exp_mul_exp_neg x))
    rw [whole, exp_add, exp_add a] at rare
    rw [proxy, tilt, exp_add _ a, exp_add, exp_add a]
    refine Std.le_trans ?_ (mul_le_mul_of_nonneg_right (one_add_le_exp _) (exp_nonneg a))
    have main := mul_le_mul_of_nonneg_left (exp_product_le a₀ b₀ m₀ mean) (mul_nonneg q₀ (exp_nonneg a))
    clear mean tilt whole proxy variance hq
    have := mul_le_mul_of_nonneg_left rare (c := exp a - 1) (by have := one_add_le_exp a; grind_linarith)
    have := mul_le_mul_of_nonneg_left (exp_mul_one_sub_le a) q₀
    grind_linarith
  · have rare : x * q ≤ 4 / 9 := Std.le_trans (mul_le_mul_of_nonneg_left hq hx) (mul_exp_neg_le hx)
    have quadratic := mul_le_mul_of_nonneg_right (exp_neg_le (y := -(θ * x))
      (OrderedAdd.neg_nonneg_iff.2 (OrderedRing.mul_nonpos_of_nonpos_of_nonneg θ₀ hx))) q₀
    rw [AddCommGroup.neg_neg] at quadratic
    have := mul_le_mul_of_nonneg_left rare variance
    exact Std.le_trans (by grind only) (one_add_le_exp _)

end Innovation
