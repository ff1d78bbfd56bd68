import Innovation.Prover.Attribute
import Innovation.Prover.Logs.Curve

/-!
# The laws of `exp` and `ln`

Each is a law of points on the curve of `exp`, written out for the terms that name those points.
-/

namespace Innovation.Prover.Laws

open Lean.Grind Std Logs

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]

/-! ## One term -/

@[prover_fact says "0 < exp(a)" effort 0]
theorem exp_sign (a : R) : 0 < exp a := exp_pos a

@[prover_fact says "1 + a <= exp(a)" called "a tangent of the exponential" effort 0]
theorem exp_above (a : R) : 1 + a ≤ exp a := one_add_le_exp a

@[prover_fact says "exp(a)*(1 - a) <= 1" called "a tangent of the exponential" effort 0]
theorem exp_below (a : R) : exp a * (1 - a) ≤ 1 := exp_mul_one_sub_le a

@[prover_fact says "a > 0 -> 1 + ln(a) <= a" called "a tangent of the logarithm" effort 0]
theorem log_below (a : R) : a > 0 → 1 + log a ≤ a := fun ha => (on_log a ha).above.line

@[prover_fact says "a > 0 -> a*(1 - ln(a)) <= 1" called "a tangent of the logarithm" effort 0]
theorem log_above (a : R) : a > 0 → a * (1 - log a) ≤ 1 := fun ha => (on_log a ha).line

@[prover_fact says "(a <= 0 -> exp(a) <= 1) and (a < 0 -> exp(a) < 1)" called "the monotonicity of the exponential"]
theorem exp_small (a : R) : (a ≤ 0 → exp a ≤ 1) ∧ (a < 0 → exp a < 1) :=
    ⟨(on_exp a).mono on_zero.above, (on_exp a).lt on_zero⟩

@[prover_fact says "a > 0 -> (1 <= a -> 0 <= ln(a)) and (1 < a -> 0 < ln(a))" called "the monotonicity of the logarithm"]
theorem log_large (a : R) : a > 0 → (1 ≤ a → 0 ≤ log a) ∧ (1 < a → 0 < log a) :=
  fun ha => ⟨log_nonneg, on_zero.lt_log (on_log a ha)⟩

@[prover_fact says "a != 0 -> 1 + a < exp(a)" called "a tangent of the exponential" effort 2]
theorem exp_strictly_above (a : R) : a ≠ 0 → 1 + a < exp a := fun ha => by
  have square := OrderedRing.sq_pos ha
  rcases Std.le_total (a := -2) (b := a) with large | small
  · have := sq_le_exp large; generalize exp a = e at *; grind only
  · have := exp_pos a; grind_linarith

@[prover_fact says "a > 0 -> a != 1 -> 1 + ln(a) < a" called "a tangent of the logarithm" effort 2]
theorem log_strictly_below (a : R) : a > 0 → a ≠ 1 → 1 + log a < a := fun ha ne => by
  simpa only [exp_log ha] using exp_strictly_above (log a) fun zero => ne ((on_log a ha).same on_zero zero)

@[prover_fact says "-2 <= a -> (1 + a/2)^2 <= exp(a)" called "a tangent of the exponential" effort 2]
theorem exp_above_square (a : R) : -2 ≤ a → (1 + a / 2) ^ 2 ≤ exp a := sq_le_exp

@[prover_fact says "exp(1)*(-a*exp(a)) <= 1" called "a tangent of the exponential" effort 2]
theorem exp_peak (a : R) : exp 1 * (-a * exp a) ≤ 1 := by
  have := ((on_exp 1).add (on_exp a)).line; grind_linarith

/-! ## Tangents between terms -/

@[prover_fact says "exp(a)*(1 + (b - a)) <= exp(b)" called "a tangent of the exponential"]
theorem tangent_exp_exp (a b : R) : exp a * (1 + (b - a)) ≤ exp b := exp_tangent_le a b

@[prover_fact says "b > 0 -> exp(a)*(1 + (ln(b) - a)) <= b" called "a tangent of the logarithm"]
theorem tangent_exp_log (a b : R) : b > 0 → exp a * (1 + (log b - a)) ≤ b :=
  fun hb => (on_exp a).tangent (on_log b hb).above

@[prover_fact says "a > 0 -> a*(1 + (b - ln(a))) <= exp(b)" called "a tangent of the exponential"]
theorem tangent_log_exp (a b : R) : a > 0 → a * (1 + (b - log a)) ≤ exp b :=
  fun ha => (on_log a ha).tangent (on_exp b).above

@[prover_fact says "a > 0 -> b > 0 -> a*(1 + (ln(b) - ln(a))) <= b" called "a tangent of the logarithm"]
theorem tangent_log_log (a b : R) : a > 0 → b > 0 → a * (1 + (log b - log a)) ≤ b :=
  fun ha hb => (on_log a ha).tangent (on_log b hb).above

@[prover_fact says "1 + (a + b) <= exp(a)*exp(b) and exp(a)*exp(b)*(1 - (a + b)) <= 1"
  called "a tangent of the exponential" effort 2]
theorem lines_exp_exp (a b : R) : 1 + (a + b) ≤ exp a * exp b ∧ exp a * exp b * (1 - (a + b)) ≤ 1 :=
    ((on_exp a).add (on_exp b)).lines

@[prover_fact says "b > 0 -> 1 + (a + ln(b)) <= exp(a)*b and exp(a)*b*(1 - (a + ln(b))) <= 1"
  called "a tangent of the exponential" effort 2]
theorem lines_exp_log (a b : R) : b > 0 → 1 + (a + log b) ≤ exp a * b ∧ exp a * b * (1 - (a + log b)) ≤ 1 :=
  fun hb => ((on_exp a).add (on_log b hb)).lines

@[prover_fact says "a > 0 -> b > 0 -> 1 + (ln(a) + ln(b)) <= a*b and a*b*(1 - (ln(a) + ln(b))) <= 1"
  called "a tangent of the logarithm" effort 2]
theorem lines_log_log (a b : R) : a > 0 → b > 0 → 1 + (log a + log b) ≤ a * b ∧ a * b * (1 - (log a + log b)) ≤ 1 :=
  fun ha hb => ((on_log a ha).add (on_log b hb)).lines

@[prover_fact says "a > 0 -> b > 0 -> d > 0 -> d*(1 + (ln(a) + ln(b) - ln(d))) <= a*b
  and a*b*(1 + (ln(d) - (ln(a) + ln(b)))) <= d" called "a tangent of the logarithm" effort 2]
theorem tangent_log_product (a b d : R) : a > 0 → b > 0 → d > 0 → d * (1 + (log a + log b - log d)) ≤ a * b ∧
    a * b * (1 + (log d - (log a + log b))) ≤ d := fun ha hb hd =>
  have product := (on_log a ha).add (on_log b hb)
  ⟨(on_log d hd).tangent product.above, product.tangent (on_log d hd).above⟩

/-! ## Monotony -/

@[prover_fact says "a <= b -> exp(a) <= exp(b)" called "the monotonicity of the exponential"]
theorem exp_mono (a b : R) : a ≤ b → exp a ≤ exp b := exp_le_exp.2

@[prover_fact says "exp(a) <= exp(b) -> a <= b" called "the monotonicity of the exponential"]
theorem le_of_exp (a b : R) : exp a ≤ exp b → a ≤ b := exp_le_exp.1

@[prover_fact says "a < b -> exp(a) < exp(b)" called "the monotonicity of the exponential" effort 2]
theorem exp_strict (a b : R) : a < b → exp a < exp b := exp_lt_exp_of_lt

@[prover_fact says "a > 0 -> a <= b -> ln(a) <= ln(b)" called "the monotonicity of the logarithm"]
theorem log_mono (a b : R) : a > 0 → a ≤ b → log a ≤ log b := log_le_log

@[prover_fact says "a > 0 -> b > 0 -> ln(a) <= ln(b) -> a <= b" called "the monotonicity of the logarithm"]
theorem le_of_log (a b : R) : a > 0 → b > 0 → log a ≤ log b → a ≤ b :=
  fun ha hb => (on_log a ha).mono (on_log b hb).above

@[prover_fact says "a > 0 -> a < b -> ln(a) < ln(b)" called "the monotonicity of the logarithm" effort 2]
theorem log_strict (a b : R) : a > 0 → a < b → log a < log b :=
  fun ha h => (on_log a ha).lt_log (on_log b (Std.lt_trans ha h)) h

@[prover_fact says "b > 0 -> a <= ln(b) -> exp(a) <= b" called "taking exponentials"]
theorem exp_le_of_log (a b : R) : b > 0 → a ≤ log b → exp a ≤ b := fun hb => (le_log_iff hb).1

@[prover_fact says "b > 0 -> ln(b) <= a -> b <= exp(a)" called "taking exponentials"]
theorem le_exp_of_log (a b : R) : b > 0 → log b ≤ a → b ≤ exp a := fun hb => (log_le_iff hb).1

@[prover_fact says "exp(a) <= b -> a <= ln(b)" called "taking logarithms"]
theorem le_log_of_exp (a b : R) : exp a ≤ b → a ≤ log b := fun h => (le_log_iff (Std.lt_of_lt_of_le (exp_pos a) h)).2 h

@[prover_fact says "b > 0 -> b <= exp(a) -> ln(b) <= a" called "taking logarithms"]
theorem log_le_of_exp (a b : R) : b > 0 → b ≤ exp a → log b ≤ a := fun hb => (log_le_iff hb).2

@[prover_fact says "b > 0 -> (a < ln(b) -> exp(a) < b) and (ln(b) < a -> b < exp(a))" called "taking exponentials"
  effort 2]
theorem exp_log_strict (a b : R) : b > 0 → (a < log b → exp a < b) ∧ (log b < a → b < exp a) :=
  fun hb => ⟨(on_exp a).lt (on_log b hb), (on_log b hb).lt (on_exp a)⟩

@[prover_fact says "b > 0 -> a + ln(b) <= 0 -> exp(a)*b <= 1" called "taking exponentials"]
theorem exp_mul_le_one (a b : R) : b > 0 → a + log b ≤ 0 → exp a * b ≤ 1 :=
  fun hb => ((on_exp a).add (on_log b hb)).mono on_zero.above

@[prover_fact says "b > 0 -> exp(a)*b <= 1 -> a + ln(b) <= 0" called "taking logarithms" effort 2]
theorem add_log_nonpos (a b : R) : b > 0 → exp a * b ≤ 1 → a + log b ≤ 0 :=
  fun hb => on_zero.mono_log ((on_exp a).add (on_log b hb)).above

@[prover_fact says "a > 0 -> b > 0 -> d > 0 -> (d <= a*b -> ln(d) <= ln(a) + ln(b))
  and (a*b <= d -> ln(a) + ln(b) <= ln(d))" called "the monotonicity of the logarithm" effort 2]
theorem log_product_mono (a b d : R) :
    a > 0 → b > 0 → d > 0 → (d ≤ a * b → log d ≤ log a + log b) ∧ (a * b ≤ d → log a + log b ≤ log d) := fun ha hb hd =>
  log_mul ha hb ▸ ⟨log_le_log hd, log_le_log (mul_pos ha hb)⟩

/-! ## Identities -/

@[prover_fact says "a = b -> exp(a) = exp(b)" effort 0]
theorem exp_congr (a b : R) : a = b → exp a = exp b := congrArg exp

@[prover_fact says "a = b -> ln(a) = ln(b)" effort 0]
theorem log_congr (a b : R) : a = b → log a = log b := congrArg log

@[prover_fact says "a = 0 -> exp(a) = 1" effort 0]
theorem exp_at_zero (a : R) : a = 0 → exp a = 1 := (on_exp a).same on_zero

@[prover_fact says "a = 1 -> ln(a) = 0" effort 0]
theorem log_at_one (a : R) : a = 1 → log a = 0 := fun h => by rw [h, ← exp_zero, log_exp]

@[prover_fact says "b = exp(a) -> ln(b) = a" effort 0]
theorem log_of_exp (a b : R) : b = exp a → log b = a := fun h => h ▸ log_exp a

@[prover_fact says "b > 0 -> a = ln(b) -> exp(a) = b" effort 0]
theorem exp_of_log (a b : R) : b > 0 → a = log b → exp a = b := fun hb => (on_exp a).same (on_log b hb)

@[prover_fact says "b > 0 -> a + ln(b) = 0 -> exp(a)*b = 1" called "the law of products"]
theorem exp_of_neg_log (a b : R) : b > 0 → a + log b = 0 → exp a * b = 1 :=
  fun hb => ((on_exp a).add (on_log b hb)).same on_zero

@[prover_fact says "a + b = 0 -> exp(a)*exp(b) = 1" called "the law of products"]
theorem exp_opposite (a b : R) : a + b = 0 → exp a * exp b = 1 := ((on_exp a).add (on_exp b)).same on_zero

@[prover_fact says "d = a + b -> exp(d) = exp(a)*exp(b)" called "the law of products"]
theorem exp_of_sum (a b d : R) : d = a + b → exp d = exp a * exp b := fun h => h ▸ exp_add a b

@[prover_fact says "b > 0 -> d = a + ln(b) -> exp(d) = exp(a)*b" called "the law of products" effort 2]
theorem exp_of_add_log (a b d : R) : b > 0 → d = a + log b → exp d = exp a * b :=
  fun hb => (on_exp d).same ((on_exp a).add (on_log b hb))

@[prover_fact says "d = 2*a -> exp(d) = exp(a)^2" called "the law of products"]
theorem exp_of_double (a d : R) : d = 2 * a → exp d = (exp a) ^ 2 := fun h => (on_exp d).same ((on_exp a).multiple 2) h

@[prover_fact says "d = 3*a -> exp(d) = exp(a)^3" called "the law of products" effort 2]
theorem exp_of_triple (a d : R) : d = 3 * a → exp d = (exp a) ^ 3 := fun h => (on_exp d).same ((on_exp a).multiple 3) h

@[prover_fact says "a > 0 -> a*b = 1 -> ln(a) + ln(b) = 0" called "the law of products"]
theorem log_inverse (a b : R) : a > 0 → a * b = 1 → log a + log b = 0 := fun ha h => by
  have hb : 0 < b := Field.eq_inv_of_mul_eq_one (CommSemiring.mul_comm a b ▸ h) ▸ Field.IsOrdered.inv_pos_iff.2 ha
  rw [← log_mul ha hb, log_at_one _ h]

@[prover_fact says "a > 0 -> b > 0 -> d = a*b -> ln(d) = ln(a) + ln(b)" called "the law of products"]
theorem log_of_product (a b d : R) : a > 0 → b > 0 → d = a * b → log d = log a + log b :=
  fun ha hb h => h ▸ log_mul ha hb

@[prover_fact says "a > 0 -> b > 0 -> ln(a*b) = ln(a) + ln(b)" called "the law of products" effort 0]
theorem log_of_factors (a b : R) : a > 0 → b > 0 → log (a * b) = log a + log b := log_mul

@[prover_fact says "a > 0 -> b > 0 -> ln(a/b) = ln(a) - ln(b)" called "the law of products" effort 0]
theorem log_of_quotient (a b : R) : a > 0 → b > 0 → log (a / b) = log a - log b := fun ha hb => by
  have := log_of_product _ b a (div_pos ha hb) hb (Field.div_mul_cancel (Std.ne_of_lt hb).symm).symm
  grind_linarith

@[prover_fact says "a > 0 -> d = a^2 -> ln(d) = 2*ln(a)" called "the law of products"]
theorem log_of_square (a d : R) : a > 0 → d = a ^ 2 → log d = 2 * log a :=
  fun ha h => log_of_exp _ _ (h.trans ((on_log a ha).multiple 2).eq.symm)

@[prover_fact says "a > 0 -> d = a^3 -> ln(d) = 3*ln(a)" called "the law of products" effort 2]
theorem log_of_cube (a d : R) : a > 0 → d = a ^ 3 → log d = 3 * log a :=
  fun ha h => log_of_exp _ _ (h.trans ((on_log a ha).multiple 3).eq.symm)

@[prover_fact says "a > 0 -> b > 0 -> d = a + b -> a*ln(a) + b*ln(b) <= d*ln(d)"
  called "the monotonicity of the logarithm"]
theorem grouping (a b d : R) : a > 0 → b > 0 → d = a + b → a * log a + b * log b ≤ d * log d := fun ha hb total => by
  subst total
  have := mul_le_mul_of_nonneg_left (log_le_log ha (show a ≤ a + b by grind_linarith)) (Std.le_of_lt ha)
  have := mul_le_mul_of_nonneg_left (log_le_log hb (show b ≤ a + b by clear this; grind_linarith)) (Std.le_of_lt hb)
  generalize log (a + b) = x at *; grind_linarith

end Innovation.Prover.Laws
