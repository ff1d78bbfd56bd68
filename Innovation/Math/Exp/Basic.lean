import Innovation.Math.OrderedField

/-!
# The exponential, from two laws

Concentration inequalities need an exponential, but no calculus: everything here follows from
`exp (x + y) = exp x * exp y` and `1 + x ≤ exp x`. `Innovation.Math.Real` builds a field that has one.

## Main definitions

* `Exponential R`: a function `exp` with the two laws.

## Main statements

* `exp_le_exp`: `exp` is strictly increasing.
* `exp_tangent_le`: it lies above each of its tangents.
* `one_sub_pow_le_exp`: `(1 - w) ^ n ≤ exp (-(n * w))`.
* `mul_exp_neg_le`: `x * exp (-x) ≤ 4 / 9`.
-/

namespace Innovation

open Lean.Grind Std

/-- An exponential function. On the reals, only the usual one meets the two laws. -/
class Exponential (R : Type) [Field R] [LE R] where
  /-- The exponential function. -/
  exp : R → R
  /-- It turns sums into products. -/
  exp_add (x y : R) : exp (x + y) = exp x * exp y
  /-- It lies above its tangent at 0. -/
  one_add_le_exp (x : R) : 1 + x ≤ exp x

export Exponential (exp exp_add one_add_le_exp)

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

variable [Exponential R] {x y : R}

theorem exp_zero : exp (0 : R) = 1 := by
  have := exp_add (0 : R) 0
  have : exp (0 : R) ≠ 0 := by have := one_add_le_exp (0 : R); grind only
  grind only

theorem exp_mul_exp_neg (x : R) : exp x * exp (-x) = 1 := by
  rw [← exp_add, AddCommGroup.add_neg_cancel, exp_zero]

theorem exp_eq_sq (x : R) : exp x = exp (x / 2) ^ 2 := by
  rw [Semiring.pow_two, ← exp_add]; exact congrArg exp (by grind only)

theorem exp_nonneg (x : R) : 0 ≤ exp x := exp_eq_sq x ▸ sq_nonneg _

theorem exp_pos (x : R) : 0 < exp x :=
  Std.lt_of_le_of_ne (exp_nonneg x) fun h =>
    Field.zero_ne_one (α := R) (by rw [← exp_mul_exp_neg x, ← h, Semiring.zero_mul])

theorem exp_tangent_le (x y : R) : exp x * (1 + (y - x)) ≤ exp y :=
  calc exp x * (1 + (y - x))
    _ ≤ exp x * exp (y - x) := mul_le_mul_of_nonneg_left (one_add_le_exp _) (exp_nonneg x)
    _ = exp y := by rw [← exp_add, Semiring.add_comm, AddCommGroup.sub_add_cancel]

theorem exp_lt_exp_of_lt (h : x < y) : exp x < exp y := by
  have := exp_tangent_le x y
  have := mul_pos (exp_pos x) (OrderedAdd.sub_pos_iff.2 h)
  grind only

theorem exp_le_exp : exp x ≤ exp y ↔ x ≤ y where
  mp h := Std.not_lt.1 fun h' => Std.not_lt.2 h (exp_lt_exp_of_lt h')
  mpr h := (Std.le_iff_lt_or_eq.1 h).elim (Std.le_of_lt <| exp_lt_exp_of_lt ·) (· ▸ Std.le_refl _)

theorem exp_natCast_mul (x : R) : ∀ n : Nat, exp ((n : R) * x) = exp x ^ n
  | 0 => by rw [Semiring.natCast_zero, Semiring.zero_mul, Semiring.pow_zero, exp_zero]
  | n + 1 => by
    rw [Semiring.natCast_succ, Semiring.right_distrib, Semiring.one_mul, exp_add,
      exp_natCast_mul x n, Semiring.pow_succ]

/-- The second law, read from the other side: `exp x ≤ 1 / (1 - x)` when `x < 1`. -/
theorem exp_mul_one_sub_le (x : R) : exp x * (1 - x) ≤ 1 := by
  have := exp_tangent_le x 0
  rwa [exp_zero, Ring.sub_eq_add_neg, AddCommMonoid.zero_add, ← Ring.sub_eq_add_neg] at this

theorem one_sub_pow_le_exp (h : x ≤ 1) (n : Nat) : (1 - x) ^ n ≤ exp (-((n : R) * x)) := by
  rw [← Ring.mul_neg, exp_natCast_mul]
  exact pow_le_pow_left (OrderedAdd.sub_nonneg_iff.2 h) (Ring.sub_eq_add_neg 1 x ▸ one_add_le_exp _) n

theorem sq_le_exp (h : -2 ≤ x) : (1 + x / 2) ^ 2 ≤ exp x :=
  exp_eq_sq x ▸ pow_le_pow_left (by grind only) (one_add_le_exp _) 2

/-- The true maximum is `1 / e`. -/
theorem mul_exp_neg_le (hx : 0 ≤ x) : x * exp (-x) ≤ 4 / 9 := by
  have above : 9 / 4 * x ≤ exp x := by
    have := mul_le_mul_of_nonneg_right (sq_le_exp (x := (1 : R)) (by grind only)) hx
    have := exp_tangent_le 1 x
    grind only
  have := mul_le_mul_of_nonneg_right above (exp_nonneg (-x))
  rw [exp_mul_exp_neg] at this
  grind only

end Innovation
