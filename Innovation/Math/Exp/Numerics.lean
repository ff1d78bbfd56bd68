import Innovation.Math.Exp.Taylor

/-!
# Some values of the exponential

Rational bounds at the few points where the library needs them, all from the Taylor bound.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
  [Exponential R]

/-- `exp (-t) ≤ 1 / b` if `b ≤ exp t`. -/
theorem mul_exp_neg_le_one {b t : R} (h : b ≤ exp t) : b * exp (-t) ≤ 1 :=
  exp_mul_exp_neg t ▸ mul_le_mul_of_nonneg_right h (exp_nonneg _)

/-- An upper bound on `exp (-x)` is a lower bound on `exp x`. -/
private theorem le_exp_of_taylor {a x : R} (ha : 0 ≤ a)
    (h : -1 ≤ -x ∧ -x ≤ 1 ∧ a * taylor (4 / 1000) (-x) ≤ 1) : a ≤ exp x :=
  le_of_mul_le_mul_left (c := exp (-x)) (by
    rw [CommSemiring.mul_comm, CommSemiring.mul_comm _ (exp x), exp_mul_exp_neg]
    exact Std.le_trans (mul_le_mul_of_nonneg_left (exp_le_taylor _ h.1 h.2.1) ha) h.2.2) (exp_pos _)

private theorem le_exp_of_pow {a b x y : R} (n : Nat) (hb : b ≤ exp x)
    (h : 0 ≤ b ∧ a ≤ b ^ n ∧ y = OfNat.ofNat n * x) : a ≤ exp y := by
  rw [h.2.2, Semiring.ofNat_eq_natCast, exp_natCast_mul]
  exact Std.le_trans h.2.1 (pow_le_pow_left h.1 hb n)

theorem exp_one_lt_three : exp (1 : R) < 3 :=
  Std.lt_of_le_of_lt (exp_le_taylor 1 (by grind only) (Std.le_refl _)) (by unfold taylor; grind only)

theorem le_exp_three_halves : 44 / 10 ≤ exp (3 / 2 : R) :=
  le_exp_of_pow 3 (b := 164 / 100) (x := 1 / 2)
    (le_exp_of_taylor (by grind only) (by unfold taylor; grind only)) (by grind only)

theorem le_exp_six : 374 ≤ exp (6 : R) := le_exp_of_pow 4 le_exp_three_halves (by grind only)

end Innovation
