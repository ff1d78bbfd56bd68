import Innovation.Math.Exp.Basic

/-!
# Logarithm and square root

They serve only to name the deviation `√(log (c / γ) / N)` at which a tail bound
`c * exp (-N ε²)` equals `γ`. Each is given by the law that characterises it, so any construction of
the reals can supply them.

## Main definitions

* `ExpLog R`: an exponential, with `log` and `sqrt`.

## Main statements

* `mul_exp_neg_sqrt_log`: at that deviation the tail bound is `γ`.
-/

namespace Innovation

open Lean.Grind Std

/-- An exponential, with a logarithm and a square root. Nothing is asked of them elsewhere than on
the positive and the nonnegative numbers. -/
class ExpLog (R : Type) [Field R] [LE R] [LT R] extends Exponential R where
  /-- The natural logarithm. -/
  log : R → R
  /-- The square root. -/
  sqrt : R → R
  /-- The logarithm inverts the exponential. -/
  exp_log {x : R} : 0 < x → exp (log x) = x
  /-- The square root is the root that is not negative. -/
  sqrt_nonneg {x : R} : 0 ≤ x → 0 ≤ sqrt x
  /-- The square root inverts squaring. -/
  sq_sqrt {x : R} : 0 ≤ x → sqrt x ^ 2 = x

export ExpLog (log sqrt exp_log sqrt_nonneg sq_sqrt)

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
  {x y : R}

variable [ExpLog R]

theorem le_log_iff (hy : 0 < y) : x ≤ log y ↔ exp x ≤ y := by rw [← exp_le_exp, exp_log hy]

theorem log_le_iff (hx : 0 < x) : log x ≤ y ↔ x ≤ exp y := by rw [← exp_le_exp, exp_log hx]

theorem log_le_log (hx : 0 < x) (h : x ≤ y) : log x ≤ log y := by
  rwa [log_le_iff hx, exp_log (Std.lt_of_lt_of_le hx h)]

theorem log_exp (x : R) : log (exp x) = x :=
  Std.le_antisymm ((log_le_iff (exp_pos x)).2 (Std.le_refl _))
    ((le_log_iff (exp_pos x)).2 (Std.le_refl _))

theorem log_mul (hx : 0 < x) (hy : 0 < y) : log (x * y) = log x + log y := by
  rw [← log_exp (log x + log y), exp_add, exp_log hx, exp_log hy]

theorem log_nonneg (h : 1 ≤ x) : 0 ≤ log x := by
  rwa [le_log_iff (Std.lt_of_lt_of_le OrderedRing.zero_lt_one h), exp_zero]

theorem le_sqrt_of_sq_le (h : x ^ 2 ≤ y) : x ≤ sqrt y :=
  have hy := Std.le_trans (sq_nonneg x) h
  le_of_sq_le_sq (sqrt_nonneg hy) (by rwa [sq_sqrt hy])

theorem sqrt_le_of_le_sq (hx : 0 ≤ x) (hy : 0 ≤ y) (h : x ≤ y ^ 2) : sqrt x ≤ y :=
  le_of_sq_le_sq hy (by rwa [sq_sqrt hx])

theorem sqrt_le_sqrt (hx : 0 ≤ x) (h : x ≤ y) : sqrt x ≤ sqrt y :=
  le_sqrt_of_sq_le (by rwa [sq_sqrt hx])

theorem sqrt_sq (hx : 0 ≤ x) : sqrt (x ^ 2) = x :=
  Std.le_antisymm (sqrt_le_of_le_sq (sq_nonneg x) hx (Std.le_refl _))
    (le_sqrt_of_sq_le (Std.le_refl _))

theorem sqrt_pos (hx : 0 < x) : 0 < sqrt x :=
  Std.lt_of_le_of_ne (sqrt_nonneg (Std.le_of_lt hx)) fun h => by
    rw [← sq_sqrt (Std.le_of_lt hx), ← h, Semiring.pow_two, Semiring.zero_mul] at hx
    exact Std.lt_irrefl hx

theorem sqrt_div (hx : 0 ≤ x) (hy : 0 ≤ y) : sqrt (x / y) = sqrt x / sqrt y := by
  rw [← sqrt_sq (div_nonneg (sqrt_nonneg hx) (sqrt_nonneg hy)), Field.div_eq_mul_inv (sqrt x),
    CommSemiring.mul_pow, Semiring.pow_two _⁻¹, ← Field.inv_mul, ← Semiring.pow_two, sq_sqrt hx,
    sq_sqrt hy, Field.div_eq_mul_inv]

variable {c γ n : R}

theorem log_div_div_nonneg (hγ : 0 < γ) (hc : γ ≤ c) (hn : 0 ≤ n) : 0 ≤ log (c / γ) / n :=
  div_nonneg (log_nonneg ((le_div_iff hγ).2 (by rwa [Semiring.one_mul]))) hn

/-- The tail bound `c * exp (-n ε²)` is `γ` at `ε = √(log (c / γ) / n)`. -/
theorem mul_exp_neg_sqrt_log (hγ : 0 < γ) (hc : γ ≤ c) (hn : 0 < n) :
    c * exp (-(n * sqrt (log (c / γ) / n) ^ 2)) = γ := by
  rw [sq_sqrt (log_div_div_nonneg hγ hc (Std.le_of_lt hn)), CommSemiring.mul_comm n,
    Field.div_mul_cancel (Std.ne_of_lt hn).symm]
  have inverse := exp_mul_exp_neg (log (c / γ))
  rw [exp_log (div_pos (Std.lt_of_lt_of_le hγ hc) hγ)] at inverse
  have := Std.ne_of_lt hγ
  grind only

end Innovation
