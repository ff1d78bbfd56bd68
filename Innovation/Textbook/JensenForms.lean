import Innovation.Textbook.Jensen

/-! # The forms of Jensen's inequality: for means, and for sums whose weights add up to 1 -/

namespace Innovation.Textbook

open Lean.Grind Std Prover
open Logs (bounded_finite)

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω : Type} [FiniteType Ω]

private theorem one_le_inverse_mul {a : R} (pos : a > 0) : 1 ≤ 1 / a * a :=
  Std.le_of_eq (Field.div_mul_cancel (Std.ne_of_lt pos).symm).symm

/-! ## Means -/

@[prover_fact "jensen" says "E[Z]^2 <= E[Z^2]" called "Jensen's inequality"]
theorem jensen_square (chance : Chance R W) (Z : W → R) (boundedZ : Bounded Z) :
    chance.law.expect Z ^ 2 ≤ (chance.law.expect fun ω => Z ω ^ 2) :=
  square_of_mean _ boundedZ

@[prover_fact "jensen" says "E[Z]^2 <= E[Y]" given "Z^2 <= Y" called "Jensen's inequality" effort 3]
theorem jensen_under_square (chance : Chance R W) (Z Y : W → R) (boundedZ : Bounded Z) (boundedY : Bounded Y)
    (given : chance.Surely fun ω => Z ω ^ 2 ≤ Y ω) : chance.law.expect Z ^ 2 ≤ chance.law.expect Y :=
  Std.le_trans (square_of_mean _ boundedZ) ((sure given).expect_mono fun _ => id)

@[prover_fact "jensen" says "E[Z]^3 <= E[Z^3]" given "Z >= 0" called "Jensen's inequality"]
theorem jensen_cube (chance : Chance R W) (Z : W → R) (boundedZ : Bounded Z) (given : chance.Surely fun ω => Z ω ≥ 0) :
    chance.law.expect Z ^ 3 ≤ (chance.law.expect fun ω => Z ω ^ 3) :=
  pow_of_mean boundedZ (sure given) 3

@[prover_fact "jensen" says "E[Z]^4 <= E[Z^4]" called "Jensen's inequality"]
theorem jensen_fourth (chance : Chance R W) (Z : W → R) (boundedZ : Bounded Z) :
    chance.law.expect Z ^ 4 ≤ (chance.law.expect fun ω => Z ω ^ 4) :=
  fourth_of_mean _ boundedZ

@[prover_fact "jensen" says "E[Z]^5 <= E[Z^5]" given "Z >= 0" called "Jensen's inequality"]
theorem jensen_fifth (chance : Chance R W) (Z : W → R) (boundedZ : Bounded Z) (given : chance.Surely fun ω => Z ω ≥ 0) :
    chance.law.expect Z ^ 5 ≤ (chance.law.expect fun ω => Z ω ^ 5) :=
  pow_of_mean boundedZ (sure given) 5

@[prover_fact "jensen" says "E[Z]^6 <= E[Z^6]" given "Z >= 0" called "Jensen's inequality"]
theorem jensen_sixth (chance : Chance R W) (Z : W → R) (boundedZ : Bounded Z) (given : chance.Surely fun ω => Z ω ≥ 0) :
    chance.law.expect Z ^ 6 ≤ (chance.law.expect fun ω => Z ω ^ 6) :=
  pow_of_mean boundedZ (sure given) 6

@[prover_fact "jensen" says "m >= 1 -> E[Z]^m <= E[Z^m]" given "Z >= 0" called "Jensen's inequality"]
theorem jensen_power [ExpLog R] (chance : Chance R W) (Z : W → R) (m : R) (boundedZ : Bounded Z)
    (given : chance.Surely fun ω => Z ω ≥ 0) :
    m ≥ 1 → power (chance.law.expect Z) m ≤ (chance.law.expect fun ω => power (Z ω) m) :=
  power_of_mean boundedZ (sure given)

@[prover_fact "jensen" says "m > 0 -> m <= 1 -> E[Z^m] <= E[Z]^m" given "Z >= 0" called "Jensen's inequality"]
theorem jensen_root [ExpLog R] (chance : Chance R W) (Z : W → R) (m : R) (boundedZ : Bounded Z)
    (given : chance.Surely fun ω => Z ω ≥ 0) :
    m > 0 → m ≤ 1 → (chance.law.expect fun ω => power (Z ω) m) ≤ power (chance.law.expect Z) m :=
  root_of_mean boundedZ (sure given)

@[prover_fact "jensen" says "exp(E[Z]) <= E[exp(Z)]" called "Jensen's inequality"]
theorem jensen_exp [ExpLog R] (chance : Chance R W) (Z : W → R) (boundedZ : Bounded Z) :
    exp (chance.law.expect Z) ≤ (chance.law.expect fun ω => exp (Z ω)) :=
  exp_of_mean _ boundedZ

@[prover_fact "jensen" says "exp(E[Z]) <= E[Y]" given "exp(Z) <= Y" called "Jensen's inequality" effort 2]
theorem jensen_over_exp [ExpLog R] (chance : Chance R W) (Z Y : W → R) (boundedZ : Bounded Z) (boundedY : Bounded Y)
    (given : chance.Surely fun ω => exp (Z ω) ≤ Y ω) : exp (chance.law.expect Z) ≤ chance.law.expect Y :=
  Std.le_trans (exp_of_mean _ boundedZ) ((sure given).expect_mono (fun _ => id) (Logs.bounded_exp boundedZ) boundedY)

@[prover_fact "jensen" says "E[sqrt(Z)] <= sqrt(E[Z])" given "Z >= 0" called "Jensen's inequality"]
theorem jensen_sqrt [ExpLog R] (chance : Chance R W) (Z : W → R) (boundedZ : Bounded Z)
    (boundedRoot : Bounded fun w => sqrt (Z w)) (given : chance.Surely fun ω => Z ω ≥ 0) :
    (chance.law.expect fun ω => sqrt (Z ω)) ≤ sqrt (chance.law.expect Z) :=
  sqrt_of_mean boundedZ boundedRoot (sure given)

@[prover_fact "jensen" says "E[Z] <= sqrt(E[Y])" given "Z^2 <= Y" called "Jensen's inequality" effort 2]
theorem jensen_under_sqrt [ExpLog R] (chance : Chance R W) (Z Y : W → R) (boundedZ : Bounded Z) (boundedY : Bounded Y)
    (given : chance.Surely fun ω => Z ω ^ 2 ≤ Y ω) : chance.law.expect Z ≤ sqrt (chance.law.expect Y) :=
  le_sqrt_of_sq_le (jensen_under_square chance Z Y boundedZ boundedY given)

@[prover_fact "jensen" says "abs(E[Z]) <= sqrt(E[Y])" given "Z^2 <= Y" called "Jensen's inequality"]
theorem jensen_abs [ExpLog R] (chance : Chance R W) (Z Y : W → R) (boundedZ : Bounded Z) (boundedY : Bounded Y)
    (given : chance.Surely fun ω => Z ω ^ 2 ≤ Y ω) : absOf (chance.law.expect Z) ≤ sqrt (chance.law.expect Y) :=
  le_sqrt_of_sq_le (Std.le_trans (Std.le_of_eq (Facts.abs_sq _)) (jensen_under_square chance Z Y boundedZ boundedY given))

@[prover_fact "jensen" says "0 < E[Z] and E[ln(Z)] <= ln(E[Z])" given "Z > 0" called "Jensen's inequality"]
theorem jensen_log [ExpLog R] (chance : Chance R W) (Z : W → R) (boundedZ : Bounded Z)
    (boundedLog : Bounded fun w => log (Z w)) (given : chance.Surely fun ω => Z ω > 0) :
    0 < chance.law.expect Z ∧ (chance.law.expect fun ω => log (Z ω)) ≤ log (chance.law.expect Z) :=
  log_of_mean boundedZ boundedLog ((sure given).mono fun _ pos => ⟨pos, Std.le_refl _⟩)

@[prover_fact "jensen" says "0 < E[Z] and E[Y] <= ln(E[Z])" given "Z > 0" given "Y <= ln(Z)"
  called "Jensen's inequality" effort 2]
theorem jensen_under_log [ExpLog R] (chance : Chance R W) (Z Y : W → R) (boundedZ : Bounded Z) (boundedY : Bounded Y)
    (given1 : chance.Surely fun ω => Z ω > 0) (given2 : chance.Surely fun ω => Y ω ≤ log (Z ω)) :
    0 < chance.law.expect Z ∧ chance.law.expect Y ≤ log (chance.law.expect Z) :=
  log_of_mean boundedZ boundedY ((sure given1).and (sure given2))

@[prover_fact "jensen" says "E[Z] > 0 -> E[Z]*ln(E[Z]) <= E[Z*ln(Z)]" given "Z >= 0"
  called "Jensen's inequality" effort 2]
theorem jensen_mul_log [ExpLog R] (chance : Chance R W) (Z : W → R) (boundedZ : Bounded Z)
    (boundedProduct : Bounded fun w => Z w * log (Z w)) (given : chance.Surely fun ω => Z ω ≥ 0) :
    chance.law.expect Z > 0 →
      chance.law.expect Z * log (chance.law.expect Z) ≤ (chance.law.expect fun ω => Z ω * log (Z ω)) :=
  mul_log_of_mean boundedZ boundedProduct (sure given)

@[prover_fact "jensen" says "1 <= E[Z]*E[1/Z]" given "Z > 0" called "Jensen's inequality"]
theorem jensen_inverse (chance : Chance R W) (Z : W → R) (boundedZ : Bounded Z)
    (boundedInverse : Bounded fun w => 1 / Z w) (given : chance.Surely fun ω => Z ω > 0) :
    1 ≤ chance.law.expect Z * (chance.law.expect fun ω => 1 / Z ω) :=
  inverse_of_mean boundedZ boundedInverse <| (sure given).mono fun _ pos => ⟨pos, one_le_inverse_mul pos⟩

@[prover_fact "jensen" says "1 <= E[Z]*E[Y]" given "Z > 0" given "1 <= Y*Z" called "Jensen's inequality" effort 2]
theorem jensen_over_inverse (chance : Chance R W) (Z Y : W → R) (boundedZ : Bounded Z) (boundedY : Bounded Y)
    (given1 : chance.Surely fun ω => Z ω > 0) (given2 : chance.Surely fun ω => 1 ≤ Y ω * Z ω) :
    1 ≤ chance.law.expect Z * chance.law.expect Y :=
  inverse_of_mean boundedZ boundedY ((sure given1).and (sure given2))

/-! ## Two points -/

section TwoPoints
variable [ExpLog R]

@[prover_fact "jensen" says "s >= 0 -> t >= 0 -> s + t = 1 -> exp(s*a + t*b) <= s*exp(a) + t*exp(b)"
  called "the convexity of the exponential"]
theorem exp_convex (a b s t : R) : s ≥ 0 → t ≥ 0 → s + t = 1 → exp (s * a + t * b) ≤ s * exp a + t * exp b :=
  fun hs ht total => by
  have first := mul_le_mul_of_nonneg_left (exp_tangent_le (s * a + t * b) a) hs
  have second := mul_le_mul_of_nonneg_left (exp_tangent_le (s * a + t * b) b) ht
  generalize exp (s * a + t * b) = e at *
  obtain rfl : t = 1 - s := by clear first second; grobner
  clear total; grind_linarith

@[prover_fact "jensen" says "s >= 0 -> t >= 0 -> s + t = 1 -> a > 0 -> b > 0 -> s*ln(a) + t*ln(b) <= ln(s*a + t*b)"
  called "the concavity of the logarithm"]
theorem log_concave (a b s t : R) :
    s ≥ 0 → t ≥ 0 → s + t = 1 → a > 0 → b > 0 → s * log a + t * log b ≤ log (s * a + t * b) := fun hs ht total ha hb => by
  have bound := exp_convex (log a) (log b) s t hs ht total
  rw [exp_log ha, exp_log hb] at bound
  exact (le_log_iff (Std.lt_of_lt_of_le (exp_pos _) bound)).2 bound

end TwoPoints

/-! ## Weighted sums -/

section Weighted
variable {T A : Ω → Prop} {w : Ω → R} (nonneg : ∀ y, T y → w y ≥ 0) (total : ∑ y, indicator (T y) * w y = 1)

/-- The probability whose mean is the sum over `T` with these weights. -/
private noncomputable def weighted : Probability R Ω where
  expect f := ∑ y, indicator (T y) * (w y * f y)
  additive _ _ _ _ := by simp only [Semiring.left_distrib, sum_add]
  homogeneous c _ _ := (sum_congr fun _ => by clear nonneg total; grobner).trans (sum_mul_left c _)
  monotone _ _ _ _ h := sum_mono fun y => by
    by_cases inside : T y
    · exact mul_le_mul_of_nonneg_left (mul_le_mul_of_nonneg_left (h y) (nonneg y inside)) (indicator_nonneg _)
    · simp only [indicator_of_not inside, Semiring.zero_mul, Std.le_refl]
  normalised := by simpa only [Semiring.mul_one] using total

private theorem on_set (h : ∀ y, T y → A y) : (weighted nonneg total).Surely A :=
  (sum_congr fun y => by have := h y; clear h; grind).trans total

end Weighted

@[prover_fact "jensen" says "(forall y in T: w(y) >= 0) -> sum(y in T, w(y)) = 1 ->
  sum(y in T, w(y)*f(y))^2 <= sum(y in T, w(y)*f(y)^2)" called "Jensen's inequality" effort 2]
theorem weighted_square (T : Ω → Prop) (w f : Ω → R) :
    (∀ y, T y → w y ≥ 0) → (∑ y, indicator (T y) * w y) = 1 →
      (∑ y, indicator (T y) * (w y * f y)) ^ 2 ≤ (∑ y, indicator (T y) * (w y * f y ^ 2)) :=
  fun nonneg total => square_of_mean (weighted nonneg total) bounded_finite

@[prover_fact "jensen" says "(forall y in T: w(y) >= 0) -> sum(y in T, w(y)) = 1 -> (forall y in T: f(y) >= 0) ->
  sum(y in T, w(y)*f(y))^3 <= sum(y in T, w(y)*f(y)^3)" called "Jensen's inequality" effort 2]
theorem weighted_cube (T : Ω → Prop) (w f : Ω → R) :
    (∀ y, T y → w y ≥ 0) → (∑ y, indicator (T y) * w y) = 1 → (∀ y, T y → f y ≥ 0) →
      (∑ y, indicator (T y) * (w y * f y)) ^ 3 ≤ (∑ y, indicator (T y) * (w y * f y ^ 3)) :=
  fun nonneg total h => pow_of_mean bounded_finite (on_set nonneg total h) 3

@[prover_fact "jensen" says "(forall y in T: w(y) >= 0) -> sum(y in T, w(y)) = 1 ->
  sum(y in T, w(y)*f(y))^4 <= sum(y in T, w(y)*f(y)^4)" called "Jensen's inequality" effort 2]
theorem weighted_fourth (T : Ω → Prop) (w f : Ω → R) :
    (∀ y, T y → w y ≥ 0) → (∑ y, indicator (T y) * w y) = 1 →
      (∑ y, indicator (T y) * (w y * f y)) ^ 4 ≤ (∑ y, indicator (T y) * (w y * f y ^ 4)) :=
  fun nonneg total => fourth_of_mean (weighted nonneg total) bounded_finite

@[prover_fact "jensen" says "(forall y in T: w(y) >= 0) -> sum(y in T, w(y)) = 1 -> (forall y in T: f(y) >= 0) ->
  m >= 1 -> sum(y in T, w(y)*f(y))^m <= sum(y in T, w(y)*f(y)^m)" called "Jensen's inequality" effort 2]
theorem weighted_power [ExpLog R] (T : Ω → Prop) (w f : Ω → R) (m : R) :
    (∀ y, T y → w y ≥ 0) → (∑ y, indicator (T y) * w y) = 1 → (∀ y, T y → f y ≥ 0) → m ≥ 1 →
      power (∑ y, indicator (T y) * (w y * f y)) m ≤ (∑ y, indicator (T y) * (w y * power (f y) m)) :=
  fun nonneg total h => power_of_mean bounded_finite (on_set nonneg total h)

@[prover_fact "jensen" says "(forall y in T: w(y) >= 0) -> sum(y in T, w(y)) = 1 -> (forall y in T: f(y) >= 0) ->
  m > 0 -> m <= 1 -> sum(y in T, w(y)*f(y)^m) <= sum(y in T, w(y)*f(y))^m" called "Jensen's inequality" effort 2]
theorem weighted_root [ExpLog R] (T : Ω → Prop) (w f : Ω → R) (m : R) :
    (∀ y, T y → w y ≥ 0) → (∑ y, indicator (T y) * w y) = 1 → (∀ y, T y → f y ≥ 0) → m > 0 → m ≤ 1 →
      (∑ y, indicator (T y) * (w y * power (f y) m)) ≤ power (∑ y, indicator (T y) * (w y * f y)) m :=
  fun nonneg total h => root_of_mean bounded_finite (on_set nonneg total h)

@[prover_fact "jensen" says "(forall y in T: w(y) >= 0) -> sum(y in T, w(y)) = 1 ->
  exp(sum(y in T, w(y)*f(y))) <= sum(y in T, w(y)*exp(f(y)))" called "Jensen's inequality" effort 2]
theorem weighted_exp [ExpLog R] (T : Ω → Prop) (w f : Ω → R) :
    (∀ y, T y → w y ≥ 0) → (∑ y, indicator (T y) * w y) = 1 →
      exp (∑ y, indicator (T y) * (w y * f y)) ≤ (∑ y, indicator (T y) * (w y * exp (f y))) :=
  fun nonneg total => exp_of_mean (weighted nonneg total) bounded_finite

@[prover_fact "jensen" says "(forall y in T: w(y) >= 0) -> sum(y in T, w(y)) = 1 -> (forall y in T: f(y) >= 0) ->
  sum(y in T, w(y)*sqrt(f(y))) <= sqrt(sum(y in T, w(y)*f(y)))" called "Jensen's inequality" effort 2]
theorem weighted_sqrt [ExpLog R] (T : Ω → Prop) (w f : Ω → R) :
    (∀ y, T y → w y ≥ 0) → (∑ y, indicator (T y) * w y) = 1 → (∀ y, T y → f y ≥ 0) →
      (∑ y, indicator (T y) * (w y * sqrt (f y))) ≤ sqrt (∑ y, indicator (T y) * (w y * f y)) :=
  fun nonneg total h => sqrt_of_mean bounded_finite bounded_finite (on_set nonneg total h)

@[prover_fact "jensen" says "(forall y in T: w(y) >= 0) -> sum(y in T, w(y)) = 1 -> (forall y in T: f(y) > 0) ->
  0 < sum(y in T, w(y)*f(y)) and sum(y in T, w(y)*ln(f(y))) <= ln(sum(y in T, w(y)*f(y)))"
  called "Jensen's inequality" effort 2]
theorem weighted_log [ExpLog R] (T : Ω → Prop) (w f : Ω → R) :
    (∀ y, T y → w y ≥ 0) → (∑ y, indicator (T y) * w y) = 1 → (∀ y, T y → f y > 0) →
      0 < (∑ y, indicator (T y) * (w y * f y)) ∧
      (∑ y, indicator (T y) * (w y * log (f y))) ≤ log (∑ y, indicator (T y) * (w y * f y)) :=
  fun nonneg total h =>
    log_of_mean bounded_finite bounded_finite (on_set nonneg total fun y inside => ⟨h y inside, Std.le_refl _⟩)

@[prover_fact "jensen" says "(forall y in T: w(y) >= 0) -> sum(y in T, w(y)) = 1 -> (forall y in T: f(y) > 0) ->
  1 <= sum(y in T, w(y)*f(y))*sum(y in T, w(y)*(1/f(y)))" called "Jensen's inequality" effort 2]
theorem weighted_inverse (T : Ω → Prop) (w f : Ω → R) :
    (∀ y, T y → w y ≥ 0) → (∑ y, indicator (T y) * w y) = 1 → (∀ y, T y → f y > 0) →
      1 ≤ (∑ y, indicator (T y) * (w y * f y)) * (∑ y, indicator (T y) * (w y * (1 / f y))) :=
  fun nonneg total h =>
    inverse_of_mean bounded_finite bounded_finite
      (on_set nonneg total fun y inside => ⟨h y inside, one_le_inverse_mul (h y inside)⟩)

end Innovation.Textbook
