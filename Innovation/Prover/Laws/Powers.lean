import Innovation.Prover.Attribute
import Innovation.Prover.Logs.Curve

/-! # The laws of `a^b`, where the exponent is any number -/

namespace Innovation.Prover.Laws

open Lean.Grind Std Logs

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]

private theorem zero_or_pos {a : R} (h : a ≥ 0) : a = 0 ∨ 0 < a := (Std.le_iff_lt_or_eq.1 h).symm.imp_left Eq.symm

/-! ## One power -/

@[prover_fact says "a >= 0 -> 0 <= a^b" effort 0]
theorem power_sign (a b : R) : a ≥ 0 → 0 ≤ power a b := power_nonneg b

@[prover_fact says "a > 0 -> 0 < a^b" effort 0]
theorem power_positive (a b : R) : a > 0 → 0 < power a b := fun ha => (on_power a b ha).above.pos

@[prover_fact says "b = 0 -> a^b = 1"]
theorem power_at_zero (a b : R) : b = 0 → power a b = 1 := power_zero a

@[prover_fact says "b = 1 -> a^b = a"]
theorem power_at_one (a b : R) : b = 1 → power a b = a := fun h =>
  (power_natCast 1 (h.trans Semiring.natCast_one.symm)).trans (Semiring.pow_one a)

@[prover_fact says "b = 2 -> a^b = a^2" effort 2]
theorem power_at_two (a b : R) : b = 2 → power a b = a ^ 2 :=
  fun h => power_natCast 2 (h.trans (Semiring.ofNat_eq_natCast 2))

@[prover_fact says "a = 0 -> b != 0 -> a^b = 0"]
theorem power_of_zero (a b : R) : a = 0 → b ≠ 0 → power a b = 0 := zero_power

@[prover_fact says "a = 1 -> a^b = 1"]
theorem power_of_one (a b : R) : a = 1 → power a b = 1 := fun h => by
  rw [h, power_of_pos OrderedRing.zero_lt_one, ← exp_zero, log_exp, Semiring.mul_zero]

@[prover_fact says "a > 0 -> a^b = exp(b*ln(a))" called "the definition of a power" effort 2]
theorem power_as_exp (a b : R) : a > 0 → power a b = exp (b * log a) := (power_of_pos · b)

@[prover_fact says "a > 0 -> ln(a^b) = b*ln(a)" called "the definition of a power" effort 0]
theorem log_of_power (a b : R) : a > 0 → log (power a b) = b * log a := fun ha => by rw [power_of_pos ha, log_exp]

@[prover_fact says "exp(a)^b = exp(b*a)" called "the definition of a power" effort 0]
theorem power_of_exp (a b : R) : power (exp a) b = exp (b * a) := by rw [power_of_pos (exp_pos a), log_exp]

@[prover_fact says "a > 0 -> 1 + b*ln(a) <= a^b and a^b*(1 - b*ln(a)) <= 1" called "a tangent of the exponential"
  effort 2]
theorem power_lines (a b : R) : a > 0 → 1 + b * log a ≤ power a b ∧ power a b * (1 - b * log a) ≤ 1 :=
  fun ha => (on_power a b ha).lines

/-! ## Two powers -/

@[prover_fact says "a = d -> b = m -> a^b = d^m" effort 0]
theorem power_congr (a b d m : R) : a = d → b = m → power a b = power d m := fun h h' => h ▸ h' ▸ rfl

@[prover_fact says "a >= 0 -> b >= 0 -> a <= d -> a^b <= d^b" called "the monotonicity of a power"]
theorem base_mono (a b d : R) : a ≥ 0 → b ≥ 0 → a ≤ d → power a b ≤ power d b := fun ha hb h => by
  by_cases zero : b = 0
  · rw [power_zero a zero, power_zero d zero]; exact Std.le_refl _
  rcases zero_or_pos ha with ha' | pos
  · rw [zero_power ha' zero]; exact power_nonneg b (Std.le_trans ha h)
  · exact (on_power a b pos).mono (on_power d b (Std.lt_of_lt_of_le pos h)).above
      (mul_le_mul_of_nonneg_left (log_le_log pos h) hb)

@[prover_fact says "a >= 0 -> b > 0 -> a < d -> a^b < d^b" called "the monotonicity of a power" effort 2]
theorem base_strict (a b d : R) : a ≥ 0 → b > 0 → a < d → power a b < power d b := fun ha hb h => by
  have hd := Std.lt_of_le_of_lt ha h
  rcases zero_or_pos ha with zero | pos
  · rw [zero_power zero (Std.ne_of_lt hb).symm]; exact power_positive d b hd
  · exact (on_power a b pos).lt (on_power d b hd)
      (OrderedRing.mul_lt_mul_of_pos_left ((on_log a pos).lt_log (on_log d hd) h) hb)

@[prover_fact says "a > 0 -> b <= 0 -> a <= d -> d^b <= a^b" called "the monotonicity of a power" effort 2]
theorem base_anti (a b d : R) : a > 0 → b ≤ 0 → a ≤ d → power d b ≤ power a b := fun ha hb h =>
  (on_power d b (Std.lt_of_lt_of_le ha h)).mono (on_power a b ha).above
    (OrderedRing.mul_le_mul_of_nonpos_left (log_le_log ha h) hb)

@[prover_fact says "a >= 0 -> b >= 0 -> (a <= 1 -> a^b <= 1) and (1 <= a -> 1 <= a^b)" called "the monotonicity of a power"]
theorem power_against_one (a b : R) : a ≥ 0 → b ≥ 0 → (a ≤ 1 → power a b ≤ 1) ∧ (1 ≤ a → 1 ≤ power a b) :=
  fun ha hb => by
  simpa only [power_of_one 1 b rfl] using And.intro (base_mono a b 1 ha hb) (base_mono 1 b a OrderedRing.zero_le_one hb)

@[prover_fact says "1 <= a -> b <= m -> a^b <= a^m" called "the monotonicity of a power"]
theorem exponent_mono (a b m : R) : 1 ≤ a → b ≤ m → power a b ≤ power a m := fun ha h =>
  have pos := Std.lt_of_lt_of_le OrderedRing.zero_lt_one ha
  (on_power a b pos).mono (on_power a m pos).above (mul_le_mul_of_nonneg_right h (log_nonneg ha))

@[prover_fact says "1 <= a -> a <= d -> b >= 0 -> b <= m -> a^b <= d^m" called "the monotonicity of a power" effort 2]
theorem power_mono (a b d m : R) : 1 ≤ a → a ≤ d → b ≥ 0 → b ≤ m → power a b ≤ power d m := fun ha base hb exponent =>
  Std.le_trans (base_mono a b d (Std.le_trans OrderedRing.zero_le_one ha) hb base) (exponent_mono d b m (Std.le_trans ha base) exponent)

@[prover_fact says "1 < a -> b < m -> a^b < a^m" called "the monotonicity of a power" effort 2]
theorem exponent_strict (a b m : R) : 1 < a → b < m → power a b < power a m := fun ha h =>
  have pos := Std.lt_trans OrderedRing.zero_lt_one ha
  (on_power a b pos).lt (on_power a m pos) (OrderedRing.mul_lt_mul_of_pos_right h (on_zero.lt_log (on_log a pos) ha))

@[prover_fact says "a >= 0 -> b >= 0 -> m >= 0 -> d = b + m -> a^d = a^b*a^m" called "the law of products" effort 2]
theorem power_of_sum (a b d m : R) : a ≥ 0 → b ≥ 0 → m ≥ 0 → d = b + m → power a d = power a b * power a m :=
  fun ha hb hm h => by
  subst h
  rcases zero_or_pos ha with zero | pos
  · rcases zero_or_pos hb with hb | hb
    · rw [power_zero a hb, hb, AddCommMonoid.zero_add, Semiring.one_mul]
    · rw [zero_power zero (Std.ne_of_lt hb).symm, Semiring.zero_mul, zero_power zero (by grind only)]
  · simp only [power_of_pos pos, Semiring.right_distrib, exp_add]

@[prover_fact says "a >= 0 -> b >= 0 -> d = b + 1 -> a^d = a*a^b" called "the law of products"]
theorem power_of_successor (a b d : R) : a ≥ 0 → b ≥ 0 → d = b + 1 → power a d = a * power a b := fun ha hb h => by
  rw [power_of_sum a b d 1 ha hb OrderedRing.zero_le_one h, power_at_one a 1 rfl, CommSemiring.mul_comm]

@[prover_fact says "a > 0 -> d = b + 1 -> a^d = a*a^b" called "the law of products" effort 2]
theorem positive_power_of_successor (a b d : R) : a > 0 → d = b + 1 → power a d = a * power a b := fun ha h =>
  (on_power a d ha).same ((on_log a ha).add (on_power a b ha)) (by rw [h]; grobner)

@[prover_fact says "a > 0 -> b + m = 0 -> a^b*a^m = 1" called "the law of products"]
theorem power_opposite (a b m : R) : a > 0 → b + m = 0 → power a b * power a m = 1 := fun ha h =>
  ((on_power a b ha).add (on_power a m ha)).same on_zero (by rw [← Semiring.right_distrib, h, Semiring.zero_mul])

@[prover_fact says "a >= 0 -> b >= 0 -> d = 2*b -> a^d = (a^b)^2" called "the law of products" effort 2]
theorem power_of_double (a b d : R) : a ≥ 0 → b ≥ 0 → d = 2 * b → power a d = (power a b) ^ 2 := fun ha hb h =>
  (power_of_sum a b d b ha hb hb (by grind only)).trans (Semiring.pow_two _).symm

@[prover_fact says "a >= 0 -> a <= 1 -> b >= 0 -> b <= m -> a^m <= a^b" called "the monotonicity of a power"]
theorem exponent_anti (a b m : R) : a ≥ 0 → a ≤ 1 → b ≥ 0 → b ≤ m → power a m ≤ power a b := fun ha small hb h => by
  have rest := OrderedAdd.sub_nonneg_iff.2 h
  rw [power_of_sum a b m (m - b) ha hb rest (by grobner)]
  simpa only [Semiring.mul_one] using
    mul_le_mul_of_nonneg_left ((power_against_one a _ ha rest).1 small) (power_nonneg b ha)

@[prover_fact says "a >= 0 -> 1 <= b -> (a <= 1 -> a^b <= a) and (1 <= a -> a <= a^b)" called "the monotonicity of a power"]
theorem power_against_base (a b : R) : a ≥ 0 → 1 ≤ b → (a ≤ 1 → power a b ≤ a) ∧ (1 ≤ a → a ≤ power a b) :=
  fun ha hb => by
  simpa only [power_at_one a 1 rfl] using
    And.intro (exponent_anti a 1 b ha · OrderedRing.zero_le_one hb) (exponent_mono a 1 b · hb)

@[prover_fact says "a >= 0 -> b >= 0 -> b <= 1 -> (a <= 1 -> a <= a^b) and (1 <= a -> a^b <= a)"
  called "the monotonicity of a power" effort 2]
theorem root_against_base (a b : R) : a ≥ 0 → b ≥ 0 → b ≤ 1 → (a ≤ 1 → a ≤ power a b) ∧ (1 ≤ a → power a b ≤ a) :=
  fun ha hb small => by
  simpa only [power_at_one a 1 rfl] using And.intro (exponent_anti a b 1 ha · hb small) (exponent_mono a b 1 · small)

@[prover_fact says "a >= 0 -> x >= 0 -> d = a*x -> d^b = a^b*x^b" called "the law of products" effort 2]
theorem power_of_product (a b d x : R) : a ≥ 0 → x ≥ 0 → d = a * x → power d b = power a b * power x b :=
  fun ha hx h => by
  subst h
  by_cases hb : b = 0
  · simp only [power_zero _ hb, Semiring.mul_one]
  rcases zero_or_pos ha with rfl | ha
  · simp only [Semiring.zero_mul, zero_power rfl hb]
  rcases zero_or_pos hx with rfl | hx
  · simp only [Semiring.mul_zero, zero_power rfl hb]
  rw [power_of_pos (mul_pos ha hx), power_of_pos ha, power_of_pos hx, log_mul ha hx, Semiring.left_distrib, exp_add]

@[prover_fact says "a >= 0 -> a*x = 1 -> a^b*x^b = 1" called "the law of products" effort 2]
theorem power_of_inverse (a b x : R) : a ≥ 0 → a * x = 1 → power a b * power x b = 1 := fun ha h =>
  have hx : 0 ≤ x := Field.eq_inv_of_mul_eq_one (CommSemiring.mul_comm a x ▸ h) ▸ Field.IsOrdered.inv_nonneg_iff.2 ha
  (power_of_product a b _ x ha hx rfl).symm.trans (power_of_one _ b h)

/-! ## A power and an exponential -/

@[prover_fact says "a >= 0 -> b >= 0 -> a^b <= exp(b*(a - 1))" called "a tangent of the exponential" effort 2]
theorem power_le_exp (a b : R) : a ≥ 0 → b ≥ 0 → power a b ≤ exp (b * (a - 1)) := fun ha hb =>
  power_of_exp (a - 1) b ▸ base_mono a b _ ha hb (by have := one_add_le_exp (a - 1); grind_linarith)

@[prover_fact says "a >= 0 -> b >= 0 -> b*(a - 1) <= d -> a^b <= exp(d)" called "a tangent of the exponential"]
theorem power_below_exp (a b d : R) : a ≥ 0 → b ≥ 0 → b * (a - 1) ≤ d → power a b ≤ exp d :=
  fun ha hb h => Std.le_trans (power_le_exp a b ha hb) (exp_le_exp.2 h)

@[prover_fact says "a > 0 -> b >= 0 -> a*d <= b*(a - 1) -> exp(d) <= a^b" called "a tangent of the logarithm"]
theorem power_above_exp (a b d : R) : a > 0 → b ≥ 0 → a * d ≤ b * (a - 1) → exp d ≤ power a b := fun ha hb h =>
  (on_exp d).mono (on_power a b ha).above <| le_of_mul_le_mul_left (hc := ha) <| by
    have := mul_le_mul_of_nonneg_left (on_log a ha).line hb
    generalize log a = l at *; grind_linarith

@[prover_fact says "a > 0 -> (b*ln(a) <= d -> a^b <= exp(d)) and (d <= b*ln(a) -> exp(d) <= a^b)"
  called "the definition of a power" effort 2]
theorem power_against_exp (a b d : R) :
    a > 0 → (b * log a ≤ d → power a b ≤ exp d) ∧ (d ≤ b * log a → exp d ≤ power a b) :=
  fun ha => power_of_pos ha b ▸ ⟨exp_le_exp.2, exp_le_exp.2⟩

private theorem power_mul_le_one {a b e : R} (ha : a ≥ 0) (hb : b ≥ 0) (h : e ≤ exp (b * (1 - a))) :
    power a b * e ≤ 1 := by
  refine Std.le_trans (mul_le_mul_of_nonneg_left h (power_nonneg b ha)) ?_
  refine Std.le_trans (mul_le_mul_of_nonneg_right (power_le_exp a b ha hb) (exp_nonneg _)) (Std.le_of_eq ?_)
  exact ((on_exp _).add (on_exp _)).same on_zero (by grobner)

@[prover_fact says "a >= 0 -> b >= 0 -> a^b*(1 + b*(1 - a)) <= 1" called "a tangent of the exponential"]
theorem power_below (a b : R) : a ≥ 0 → b ≥ 0 → power a b * (1 + b * (1 - a)) ≤ 1 :=
  fun ha hb => power_mul_le_one ha hb (one_add_le_exp _)

@[prover_fact says "a >= 0 -> b >= 0 -> a^b*(exp(1)*(b*(1 - a))) <= 1" called "a tangent of the exponential" effort 2]
theorem power_peak (a b : R) : a ≥ 0 → b ≥ 0 → power a b * (exp 1 * (b * (1 - a))) ≤ 1 := fun ha hb =>
  power_mul_le_one ha hb (by have := exp_tangent_le 1 (b * (1 - a)); grind_linarith)

end Innovation.Prover.Laws
