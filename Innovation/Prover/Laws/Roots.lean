import Innovation.Prover.Attribute
import Innovation.Prover.Logs.Curve

/-! # The laws of `sqrt` -/

namespace Innovation.Prover.Laws

open Lean.Grind Std Logs

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]

@[prover_fact says "a >= 0 -> 0 <= sqrt(a)" effort 0]
theorem sqrt_sign (a : R) : a ≥ 0 → 0 ≤ sqrt a := sqrt_nonneg

@[prover_fact says "a >= 0 -> sqrt(a)^2 = a" effort 0]
theorem sqrt_squared (a : R) : a ≥ 0 → (sqrt a) ^ 2 = a := sq_sqrt

@[prover_fact says "a > 0 -> 0 < sqrt(a)"]
theorem sqrt_positive (a : R) : a > 0 → 0 < sqrt a := sqrt_pos

@[prover_fact says "a = 0 -> sqrt(a) = 0"]
theorem sqrt_at_zero (a : R) : a = 0 → sqrt a = 0 := fun h => by
  simpa only [h, Semiring.pow_two, Semiring.mul_zero] using sqrt_sq (Std.le_refl (0 : R))

@[prover_fact says "a >= 0 -> 2*sqrt(a) <= a + 1" called "the inequality of the means"]
theorem sqrt_below (a : R) : a ≥ 0 → 2 * sqrt a ≤ a + 1 := fun ha => by
  simpa only [Semiring.mul_one, Semiring.one_pow] using root_tangent a 1 ha

@[prover_fact says "a >= 0 -> a <= 1 -> a <= sqrt(a) <= 1" called "the monotonicity of the root"]
theorem sqrt_small (a : R) : a ≥ 0 → a ≤ 1 → a ≤ sqrt a ∧ sqrt a ≤ 1 := fun ha h =>
  ⟨self_le_root a ha h, by have := sqrt_below a ha; grind_linarith⟩

@[prover_fact says "1 <= a -> 1 <= sqrt(a) <= a" called "the monotonicity of the root"]
theorem sqrt_large (a : R) : 1 ≤ a → 1 ≤ sqrt a ∧ sqrt a ≤ a := fun h =>
  ⟨le_sqrt_of_sq_le (by rwa [Semiring.one_pow]), by
    have := sqrt_below a (Std.le_trans OrderedRing.zero_le_one h); grind_linarith⟩

@[prover_fact says "b^2 <= a -> b <= sqrt(a)" called "taking roots" effort 2]
theorem le_sqrt (a b : R) : b ^ 2 ≤ a → b ≤ sqrt a := le_sqrt_of_sq_le

@[prover_fact says "a >= 0 -> 0 <= b -> a <= b^2 -> sqrt(a) <= b" called "taking roots" effort 2]
theorem sqrt_le (a b : R) : a ≥ 0 → 0 ≤ b → a ≤ b ^ 2 → sqrt a ≤ b := sqrt_le_of_le_sq

@[prover_fact says "a = b -> sqrt(a) = sqrt(b)" effort 0]
theorem sqrt_congr (a b : R) : a = b → sqrt a = sqrt b := congrArg sqrt

@[prover_fact says "a >= 0 -> a <= b -> sqrt(a) <= sqrt(b)" called "the monotonicity of the root"]
theorem sqrt_mono (a b : R) : a ≥ 0 → a ≤ b → sqrt a ≤ sqrt b := sqrt_le_sqrt

@[prover_fact says "a >= 0 -> b >= 0 -> sqrt(a) <= sqrt(b) -> a <= b" called "squaring"]
theorem le_of_sqrt (a b : R) : a ≥ 0 → b ≥ 0 → sqrt a ≤ sqrt b → a ≤ b := fun ha hb h => by
  simpa only [sq_sqrt ha, sq_sqrt hb] using pow_le_pow_left (sqrt_nonneg ha) h 2

@[prover_fact says "a >= 0 -> a < b -> sqrt(a) < sqrt(b)" called "the monotonicity of the root" effort 2]
theorem sqrt_strict (a b : R) : a ≥ 0 → a < b → sqrt a < sqrt b := fun ha h =>
  Std.not_le.1 (Std.not_le.2 h ∘ le_of_sqrt b a (Std.le_trans ha (Std.le_of_lt h)) ha)

@[prover_fact says "a >= 0 -> b >= 0 -> 2*sqrt(b)*sqrt(a) <= a + b" called "the inequality of the means"]
theorem tangent_sqrt (a b : R) : a ≥ 0 → b ≥ 0 → 2 * sqrt b * sqrt a ≤ a + b :=
  fun ha hb => by simpa only [sq_sqrt hb] using root_tangent a (sqrt b) ha

@[prover_fact says "a >= 0 -> b >= 0 -> 2*sqrt(b)*sqrt(a) <= a*b + 1" called "the inequality of the means" effort 2]
theorem tangent_sqrt_inverse (a b : R) : a ≥ 0 → b ≥ 0 → 2 * sqrt b * sqrt a ≤ a * b + 1 := fun ha hb => by
  simpa only [sq_sqrt hb] using root_tangent_inverse a (sqrt b) ha

@[prover_fact says "a >= 0 -> b >= 0 -> 2*sqrt(a*b) <= a + b" called "the inequality of the means"]
theorem geometric_mean (a b : R) : a ≥ 0 → b ≥ 0 → 2 * sqrt (a * b) ≤ a + b := mean_of_root a b

@[prover_fact says "a >= 0 -> b >= 0 -> d = a*b -> sqrt(d) = sqrt(a)*sqrt(b)" called "the law of products"]
theorem sqrt_of_product (a b d : R) : a ≥ 0 → b ≥ 0 → d = a * b → sqrt d = sqrt a * sqrt b := fun ha hb h => by
  rw [← sqrt_sq (mul_nonneg (sqrt_nonneg ha) (sqrt_nonneg hb)), CommSemiring.mul_pow, sq_sqrt ha, sq_sqrt hb, h]

@[prover_fact says "a >= 0 -> b > 0 -> sqrt(a/b)*sqrt(b) = sqrt(a)" called "the law of products" effort 2]
theorem sqrt_of_quotient (a b : R) : a ≥ 0 → b > 0 → sqrt (a / b) * sqrt b = sqrt a := fun ha hb =>
  (sqrt_of_product _ b a (div_nonneg ha (Std.le_of_lt hb)) (Std.le_of_lt hb)
    (Field.div_mul_cancel (Std.ne_of_lt hb).symm).symm).symm

@[prover_fact says "a >= 0 -> sqrt(a^2) = a"]
theorem sqrt_of_square (a : R) : a ≥ 0 → sqrt (a ^ 2) = a := sqrt_sq

@[prover_fact says "a >= 0 -> b >= 0 -> d >= 0 -> d <= a + b -> sqrt(d) <= sqrt(a) + sqrt(b)"
  called "the subadditivity of the root" effort 2]
theorem sqrt_of_sum (a b d : R) : a ≥ 0 → b ≥ 0 → d ≥ 0 → d ≤ a + b → sqrt d ≤ sqrt a + sqrt b := fun ha hb hd h => by
  have cross := mul_nonneg (sqrt_nonneg ha) (sqrt_nonneg hb)
  rw [← sq_sqrt ha, ← sq_sqrt hb] at h
  exact sqrt_le_of_le_sq hd (by have := sqrt_nonneg ha; have := sqrt_nonneg hb; grind_linarith)
    (by clear ha hb hd; generalize sqrt a = x, sqrt b = z at *; grind only)

@[prover_fact says "a > 0 -> 2*ln(sqrt(a)) = ln(a)" called "the law of products"]
theorem log_of_sqrt (a : R) : a > 0 → 2 * log (sqrt a) = log a := fun ha => by
  rw [← log_exp (2 * _), ((on_log _ (sqrt_pos ha)).multiple 2).eq, sq_sqrt (Std.le_of_lt ha)]

end Innovation.Prover.Laws
