import Innovation.Prover.Laws.Powers
import Innovation.Textbook.Basic

/-! # Bernoulli's inequality: a power against its tangents -/

namespace Innovation.Textbook

open Lean.Grind Std Prover

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable [ExpLog R]

@[prover_fact "bernoulli" says "a >= 0 -> b = 0 or b >= 1 -> 1 + b*(a - 1) <= a^b" called "Bernoulli's inequality"]
theorem power_above_line (a b : R) : a ≥ 0 → b = 0 ∨ b ≥ 1 → 1 + b * (a - 1) ≤ power a b := by
  rintro ha (zero | large)
  · rw [power_zero a zero, zero]; grind_linarith
  rcases Std.le_iff_lt_or_eq.1 ha with pos | rfl
  · exact Logs.bernoulli (Logs.on_power a b pos) pos large
  · have := power_nonneg b ha; grind_linarith

@[prover_fact "bernoulli" says "a > 0 -> b <= 0 -> 1 + b*(a - 1) <= a^b" called "Bernoulli's inequality" effort 2]
theorem inverse_power_above_line (a b : R) : a > 0 → b ≤ 0 → 1 + b * (a - 1) ≤ power a b :=
  fun pos => Logs.bernoulli_nonpos (Logs.on_power a b pos) pos

@[prover_fact "bernoulli" says "a >= 0 -> b >= 0 -> b <= 1 -> a^b <= 1 + b*(a - 1)" called "Bernoulli's inequality"]
theorem root_below_line (a b : R) : a ≥ 0 → b ≥ 0 → b ≤ 1 → power a b ≤ 1 + b * (a - 1) := fun ha low high => by
  rcases Std.le_iff_lt_or_eq.1 ha with pos | rfl
  · exact Logs.bernoulli_root (Logs.on_power a b pos) pos low high
  by_cases zero : b = 0
  · rw [power_zero _ zero, zero]; grind_linarith
  · rw [zero_power rfl zero]; grind_linarith

/-- Bernoulli's inequality. -/
@[catalogued classical {
  id := "bernoulli", title := "Bernoulli's inequality"
  meaning := "Compound growth is at least simple growth."
  statement := r"Let $a \ge -1$ and $m \ge 1$, where $m$ need not be whole. Then $$(1+a)^m \ge 1 + ma.$$"
  sketch := r"Write the power as $e^{m \ln(1+a)}$, and take the tangent of the exponential at $\ln(1+a)$."
  params := ["a", "m"], claim := "a >= -1 and m >= 1 -> (1 + a)^m >= 1 + m*a" }]
theorem bernoulli (a m : R) (base : a ≥ -1) (exponent : m ≥ 1) : power (1 + a) m ≥ 1 + m * a := by
  have := power_above_line (1 + a) m (by grind_linarith) (.inr exponent)
  grind_linarith

private theorem scaled {a d : R} (b : R) (ha : a > 0) (hd : d ≥ 0) :
    a * power d b = a * power a b * power (d / a) b ∧
      power a b * (a + b * (d - a)) = a * power a b * (1 + b * (d / a - 1)) := by
  have cancel := Field.div_mul_cancel (x := d) (Std.ne_of_lt ha).symm
  rw [Laws.power_of_product _ b d a (div_nonneg hd (Std.le_of_lt ha)) (Std.le_of_lt ha) cancel.symm]
  generalize d / a = x at *
  exact ⟨by grobner, by grobner⟩

@[prover_fact "bernoulli" says "a > 0 -> d >= 0 -> b >= 1 -> a^b*(a + b*(d - a)) <= a*d^b" called "a tangent of the power"
  effort 2]
theorem power_above_tangent (a b d : R) : a > 0 → d ≥ 0 → b ≥ 1 → power a b * (a + b * (d - a)) ≤ a * power d b :=
  fun ha hd hb => by
  rw [(scaled b ha hd).1, (scaled b ha hd).2]
  exact mul_le_mul_of_nonneg_left (power_above_line _ b (div_nonneg hd (Std.le_of_lt ha)) (.inr hb))
    (Std.le_of_lt (mul_pos ha (Laws.power_positive a b ha)))

@[prover_fact "bernoulli" says "a > 0 -> d >= 0 -> b >= 0 -> b <= 1 -> a*d^b <= a^b*(a + b*(d - a))"
  called "a tangent of the power" effort 2]
theorem root_below_tangent (a b d : R) :
    a > 0 → d ≥ 0 → b ≥ 0 → b ≤ 1 → a * power d b ≤ power a b * (a + b * (d - a)) := fun ha hd low high => by
  rw [(scaled b ha hd).1, (scaled b ha hd).2]
  exact mul_le_mul_of_nonneg_left (root_below_line _ b (div_nonneg hd (Std.le_of_lt ha)) low high)
    (Std.le_of_lt (mul_pos ha (Laws.power_positive a b ha)))

end Innovation.Textbook
