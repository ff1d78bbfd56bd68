import Innovation.Math.Exp.Taylor
import Innovation.Prover.Attribute
import Innovation.Prover.Logs.Curve

/-!
# Bounds of the second order on `exp` and `ln`

Each is read off the Taylor bound near 0, and carried further by `exp (2 * x) = exp x ^ 2`. Those with the exact
coefficient of the square need an Archimedean field.
-/

namespace Innovation.Prover.Laws

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]

private theorem powers {z : R} (low : 0 ≤ z) (high : z ≤ 1) (n : Nat) : 0 ≤ z ^ (n + 1) ∧ z ^ (n + 1) ≤ z ^ n :=
  ⟨pow_nonneg low _, by simpa only [Semiring.pow_succ, Semiring.mul_one] using mul_le_mul_of_nonneg_left high (pow_nonneg low n)⟩

@[prover_fact says "a <= 1 -> exp(a) <= 1 + a + a^2" called "Taylor's theorem" effort 2]
theorem exp_below_parabola (a : R) : a ≤ 1 → exp a ≤ 1 + a + a ^ 2 := fun high => by
  rcases Std.le_total (a := 0) (b := a) with low | low
  · have := exp_le_taylor a (by grind_linarith) high
    have := (powers low high 2).2; have := (powers low high 3).2; have := sq_nonneg a
    unfold taylor at *; generalize exp a = e at *; grind only
  · have := exp_mul_one_sub_le a
    have := mul_le_mul_of_nonneg_left low (sq_nonneg a)
    exact le_of_mul_le_mul_left (c := 1 - a) (by grind_linarith) (by grind_linarith)

variable [Archimedean R]

@[prover_fact says "a >= 0 -> 2 + 2*a + a^2 <= 2*exp(a)" called "Taylor's theorem" effort 2]
theorem exp_above_taylor (a : R) : a ≥ 0 → 2 + 2 * a + a ^ 2 ≤ 2 * exp a := by
  obtain ⟨k, high⟩ := exists_two_pow_gt a
  induction k generalizing a with intro low
  | zero =>
    have high : a ≤ 1 := Std.le_of_lt (Semiring.pow_zero (2 : R) ▸ high)
    have sign : 0 ≤ 2 + 2 * a + a ^ 2 := by have := sq_nonneg a; grind_linarith
    have bound := mul_le_mul_of_nonneg_left (exp_le_taylor_zero (-a) (by grind_linarith) (by grind_linarith)) sign
    have small : (2 + 2 * a + a ^ 2) * taylor 0 (-a) ≤ 2 := by
      have := powers low high 3; have := (powers low high 5).2; clear bound sign; unfold taylor; grind only
    have := mul_le_mul_of_nonneg_right (Std.le_trans bound small) (exp_nonneg a)
    rwa [Semiring.mul_assoc, CommSemiring.mul_comm (exp _), exp_mul_exp_neg, Semiring.mul_one] at this
  | succ k ih =>
    obtain ⟨z, rfl⟩ : ∃ z, a = z + z := ⟨a / 2, by clear ih; grind only⟩
    rw [Semiring.pow_succ] at high
    have half : 0 ≤ z := by clear ih; grind only
    have bound := ih z (by clear ih; generalize (2 : R) ^ k = m at *; grind only) half
    clear ih high
    have := pow_le_pow_left (by have := sq_nonneg z; grind_linarith) bound 2
    have := pow_nonneg half 3; have := pow_nonneg half 4
    rw [exp_add]; generalize exp z = e at *; grind only

@[prover_fact says "a <= 0 -> 2*exp(a) <= 2 + 2*a + a^2" called "Taylor's theorem" effort 2]
theorem exp_below_taylor (a : R) : a ≤ 0 → 2 * exp a ≤ 2 + 2 * a + a ^ 2 := fun high => by
  have := mul_le_mul_of_nonneg_left (exp_above_taylor (-a) (by grind_linarith)) (exp_nonneg a)
  rw [show exp a * (2 * exp (-a)) = 2 by have inverse := exp_mul_exp_neg a; clear this; grobner] at this
  have := sq_nonneg a; have := sq_nonneg (a ^ 2)
  exact le_of_mul_le_mul_left (c := 2 - 2 * a + a ^ 2) (by generalize exp a = e at *; grind only) (by grind_linarith)

private theorem exp_below_pade {x : R} (low : 0 ≤ x) : exp x * (2 - x) ≤ 2 + x := by
  rcases Std.le_total (a := 2) (b := x) with high | high
  · have := mul_le_mul_of_nonneg_left high (exp_nonneg x); grind_linarith
  obtain ⟨z, rfl⟩ : ∃ z, x = z + z := ⟨x / 2, by grind only⟩
  have ⟨low, high⟩ : 0 ≤ z ∧ z ≤ 1 := by grind only
  have room : 0 < 2 - z := by grind_linarith
  have cube := pow_nonneg low 3
  have half : exp z * (2 - z) ≤ 2 + z := by
    have := mul_le_mul_of_nonneg_right (exp_le_taylor_zero z (by grind_linarith) high) (Std.le_of_lt room)
    have := pow_nonneg low 4; have := pow_nonneg low 5
    unfold taylor at *; generalize exp z = e at *; grind only
  have := mul_le_mul_of_nonneg_right (pow_le_pow_left (mul_nonneg (exp_nonneg z) (Std.le_of_lt room)) half 2)
    (OrderedAdd.sub_nonneg_iff.2 high)
  rw [exp_add]
  exact le_of_mul_le_mul_left (c := (2 - z) ^ 2) (by generalize exp z = e at *; grind only) (pow_pos room 2)

/-- The logarithmic mean of `a` and 1 lies between their harmonic and arithmetic means. -/
@[prover_fact says "1 <= a -> 2*(a - 1) <= (a + 1)*ln(a) and 2*a*ln(a) <= a^2 - 1"
  called "the bounds on the logarithmic mean" effort 2]
theorem log_between_large (a : R) : 1 ≤ a → 2 * (a - 1) ≤ (a + 1) * log a ∧ 2 * a * log a ≤ a ^ 2 - 1 := fun large => by
  have pos : 0 < a := by grind_linarith
  have sign := log_nonneg large
  have pade := exp_below_pade sign
  have up := mul_le_mul_of_nonneg_left (exp_above_taylor _ sign) (Std.le_of_lt pos)
  have down := mul_le_mul_of_nonneg_left (exp_below_taylor (-log a) (by grind_linarith)) (exp_nonneg (log a))
  rw [show exp (log a) * (2 * exp (-log a)) = 2 by have := exp_mul_exp_neg (log a); clear pade up down; grobner] at down
  rw [exp_log pos] at pade up down
  generalize log a = x at *; grind only

@[prover_fact says "a > 0 -> a <= 1 -> (a + 1)*ln(a) <= 2*(a - 1) and a^2 - 1 <= 2*a*ln(a)"
  called "the bounds on the logarithmic mean" effort 2]
theorem log_between_small (a : R) : a > 0 → a ≤ 1 → (a + 1) * log a ≤ 2 * (a - 1) ∧ a ^ 2 - 1 ≤ 2 * a * log a :=
  fun pos small => by
  have inverse := exp_log pos ▸ exp_mul_exp_neg (log a)
  have ⟨below, above⟩ := log_between_large (exp (-log a))
    (le_of_mul_le_mul_left (by rwa [inverse, Semiring.mul_one]) pos)
  rw [log_exp] at below above
  generalize exp (-log a) = b at *
  generalize log a = x at *
  have below := mul_le_mul_of_nonneg_left below (Std.le_of_lt pos)
  have above := mul_le_mul_of_nonneg_left above (sq_nonneg a)
  rw [show a * (2 * (b - 1)) = 2 - 2 * a by grobner, show a * ((b + 1) * -x) = -((a + 1) * x) by grobner] at below
  rw [show a ^ 2 * (2 * b * -x) = -(2 * a * x) by grobner, show a ^ 2 * (b ^ 2 - 1) = 1 - a ^ 2 by grobner] at above
  clear inverse; constructor <;> grind_linarith

end Innovation.Prover.Laws
