import Innovation.Framework.JointMean
import Innovation.Math.Exp.Log
import Innovation.Math.Exp.RareEvent
import Innovation.Probability.Concentration.McDiarmid
import Innovation.Prover.Laws.Bounded
import Innovation.Textbook.Basic

/-! # Hoeffding's inequality, for the mean of a bounded function over a random corpus -/

namespace Innovation.Textbook

open Lean.Grind Std Prover

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable [ExpLog R] [Archimedean R] {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {n : Nat}

section Tails
variable {A : Distribution R Ω → Corpus Ω → Prop} {f : Ω → R} {a b t : R}

/-- By how much the mean of `f` over the corpus exceeds its true mean. -/
private noncomputable def excess (n : Nat) (f : Ω → R) (p : Distribution R Ω) (X : Corpus Ω) : R :=
  (∑ y, timesDrawn R X y * f y) / n - ∑ y, p y * f y

private theorem over_draws (s : Fin n → Ω) : ∑ y, timesDrawn R (List.ofFn s) y * f y = ∑ i, f (s i) := by
  simp only [timesDrawn, timesSeen_ofFn, ← sum_indicator, ← sum_mul_right, Option.some_inj]
  rw [sum_comm]
  exact sum_congr fun i => by simpa only [eq_comm] using sum_indicator_eq (s i) f

private theorem upper (drawn : (n : R) > 0) (range : ∀ y, a ≤ f y ∧ f y ≤ b) (nonneg : t ≥ 0)
    (far : ∀ p X, A p X → t ≤ excess n f p X) : PrJoint D n A ≤ exp (-(2 * n * t ^ 2 / (b - a) ^ 2)) := by
  rw [PrJoint_eq_expect, ← D.expect_const (exp _)]
  refine D.expect_mono (fun p => ?_) (.of_unit_interval fun _ => ⟨Probability.Pr_nonneg .., Probability.Pr_le_one ..⟩)
  have tail := hoeffding_inequality (fun _ : Fin n => p) (Z := fun _ => f) (fun _ => range)
    (mul_nonneg (Std.le_of_lt drawn) nonneg)
  simp only [sum_const, size_fin] at tail
  have cancel := Field.mul_inv_cancel (Std.ne_of_lt drawn).symm
  rw [p.sample_Pr]
  refine Std.le_trans (Distribution.mass_mono _ fun s holds => ?_) (Std.le_trans tail (Std.le_of_eq (congrArg _ ?_)))
  · have := mul_le_mul_of_nonneg_left (far _ _ holds) (Std.le_of_lt drawn)
    rw [excess, over_draws, Ring.sub_eq_add_neg, Semiring.left_distrib, CommSemiring.mul_comm _ (_ / _),
      Field.div_mul_cancel (Std.ne_of_lt drawn).symm] at this
    unfold Distribution.expect; clear tail far range cancel; generalize (n : R) = x at *; grind_linarith
  · simp only [Field.div_eq_mul_inv, Field.inv_mul]
    clear tail far range; generalize (n : R)⁻¹ = i, ((b - a) ^ 2)⁻¹ = j at *; generalize (n : R) = x at *; grobner

private theorem lower (drawn : (n : R) > 0) (range : ∀ y, a ≤ f y ∧ f y ≤ b) (nonneg : t ≥ 0)
    (far : ∀ p X, A p X → excess n f p X ≤ -t) : PrJoint D n A ≤ exp (-(2 * n * t ^ 2 / (b - a) ^ 2)) := by
  rw [show b - a = a * -1 - b * -1 by clear far range; grobner]
  refine upper (f := (f · * -1)) drawn (fun y => by have := range y; clear far range; grind only) nonneg
    fun p X holds => ?_
  have := far p X holds
  simp only [excess, ← Semiring.mul_assoc, sum_mul_right, Field.div_eq_mul_inv] at this ⊢
  clear far range; generalize (n : R)⁻¹ = i at *; grind_linarith

private theorem either (drawn : (n : R) > 0) (range : ∀ y, a ≤ f y ∧ f y ≤ b) (nonneg : t ≥ 0)
    (far : ∀ p X, A p X → t ≤ absOf (excess n f p X)) : PrJoint D n A ≤ 2 * exp (-(2 * n * t ^ 2 / (b - a) ^ 2)) := by
  have high := upper (D := D) drawn range nonneg fun _ _ => id
  have low := lower (D := D) drawn range nonneg fun _ _ => id
  have := mean_le₃ (f := fun w => indicator (A w.1 w.2)) (g := fun w => indicator (t ≤ excess n f w.1 w.2))
    (h := fun w => indicator (excess n f w.1 w.2 ≤ -t)) (anyhow (withCorpus D n)) 1 (-1) (-1) 0 fun w _ => by
      have := far w.1 w.2; clear far range high low drawn; generalize excess n f w.1 w.2 = x at *; grind
  unfold PrJoint Probability.Pr at *
  clear far range; generalize exp (_ : R) = e at *; grind_linarith

private theorem unit_range : exp (-(2 * n * t ^ 2 / (1 - 0) ^ 2)) = exp (-(2 * n * t ^ 2)) :=
  congrArg exp (by generalize (n : R) = x; grind only)

end Tails

/-- Hoeffding's inequality. -/
@[catalogued classical {
  id := "hoeffding", title := "Hoeffding's inequality"
  meaning := "The average of a bounded score over a large corpus is very unlikely to be far above its true mean."
  statement := r"Draw a distribution $p$ on a finite set from any prior, and then $n \ge 1$ independent samples
    $x_1, \dots, x_n$ from $p$. Let $a \le f \le b$ with $a < b$, and let $t \ge 0$. Then $$\Pr\Bigl[\frac{1}{n}
    \sum_i f(x_i) - \sum_y p(y) f(y) \ge t\Bigr] \le e^{-2nt^2/(b-a)^2}.$$"
  sketch := "Bound the mean of the exponential of each draw by Hoeffding's lemma, multiply, and apply Markov's
    inequality."
  assumes := ["archimedean"], functions := ["f"], params := ["a", "b"]
  claim := "Pr_X[forall y in Omega: a <= f(y) <= b] = 1 -> n > 0 and t >= 0 ->
    Pr_X[sum(y in Omega, count(y)*f(y))/n - sum(y in Omega, p(y)*f(y)) >= t] <= exp(-(2*n*t^2/(b - a)^2))" }]
theorem hoeffding (D : MetaDistribution R Ω) (n : Nat) (f : Ω → R) (a b t : R) (drawn : (n : R) > 0) (nonneg : t ≥ 0)
    (range : ∀ y, a ≤ f y ∧ f y ≤ b) :
    Pr[p ~ D, X ~ p ^ n, (∑ y, timesDrawn R X y * f y) / n - ∑ y, p y * f y ≥ t] ≤ exp (-(2 * n * t ^ 2 / (b - a) ^ 2)) :=
  upper drawn range nonneg fun _ _ => id

@[prover_fact "hoeffding" says "n > 0 -> (forall y in Omega: a <= f(y) <= b) -> t >= 0 ->
  Pr_X[sum(y in Omega, count(y)*f(y))/n - sum(y in Omega, p(y)*f(y)) >= t] <= exp(-(2*n*t^2/(b - a)^2))"
  called "Hoeffding's inequality" effort 3]
theorem hoeffding_above (f : Ω → R) (a b t : R) :
    (n : R) > 0 → (∀ y, a ≤ f y ∧ f y ≤ b) → t ≥ 0 →
      Pr[p ~ D, X ~ p ^ n, (∑ y, timesDrawn R X y * f y) / (n : R) - (∑ y, p y * f y) ≥ t] ≤
      exp (-(2 * (n : R) * t ^ 2 / (b - a) ^ 2)) :=
  (upper · · · fun _ _ => id)

@[prover_fact "hoeffding" says "n > 0 -> (forall y in Omega: a <= f(y) <= b) -> t >= 0 ->
  Pr_X[sum(y in Omega, count(y)*f(y))/n - sum(y in Omega, p(y)*f(y)) <= -t] <= exp(-(2*n*t^2/(b - a)^2))"
  called "Hoeffding's inequality" effort 3]
theorem hoeffding_below (f : Ω → R) (a b t : R) :
    (n : R) > 0 → (∀ y, a ≤ f y ∧ f y ≤ b) → t ≥ 0 →
      Pr[p ~ D, X ~ p ^ n, (∑ y, timesDrawn R X y * f y) / (n : R) - (∑ y, p y * f y) ≤ -t] ≤
      exp (-(2 * (n : R) * t ^ 2 / (b - a) ^ 2)) :=
  (lower · · · fun _ _ => id)

@[prover_fact "hoeffding" says "n > 0 -> (forall y in Omega: a <= f(y) <= b) -> t >= 0 ->
  Pr_X[abs(sum(y in Omega, count(y)*f(y))/n - sum(y in Omega, p(y)*f(y))) >= t] <= 2*exp(-(2*n*t^2/(b - a)^2))"
  called "Hoeffding's inequality" effort 3]
theorem hoeffding_either (f : Ω → R) (a b t : R) :
    (n : R) > 0 → (∀ y, a ≤ f y ∧ f y ≤ b) → t ≥ 0 →
      Pr[p ~ D, X ~ p ^ n, absOf ((∑ y, timesDrawn R X y * f y) / (n : R) - (∑ y, p y * f y)) ≥ t] ≤
      2 * exp (-(2 * (n : R) * t ^ 2 / (b - a) ^ 2)) :=
  (either · · · fun _ _ => id)

@[prover_fact "hoeffding" says "n > 0 -> (forall y in Omega: 0 <= f(y) <= 1) -> t >= 0 ->
  Pr_X[sum(y in Omega, count(y)*f(y))/n - sum(y in Omega, p(y)*f(y)) >= t] <= exp(-(2*n*t^2))"
  called "Hoeffding's inequality"]
theorem score_above (f : Ω → R) (t : R) :
    (n : R) > 0 → (∀ y, 0 ≤ f y ∧ f y ≤ 1) → t ≥ 0 →
      Pr[p ~ D, X ~ p ^ n, (∑ y, timesDrawn R X y * f y) / (n : R) - (∑ y, p y * f y) ≥ t] ≤
      exp (-(2 * (n : R) * t ^ 2)) :=
  unit_range (R := R) ▸ hoeffding_above f 0 1 t

@[prover_fact "hoeffding" says "n > 0 -> (forall y in Omega: 0 <= f(y) <= 1) -> t >= 0 ->
  Pr_X[sum(y in Omega, count(y)*f(y))/n - sum(y in Omega, p(y)*f(y)) <= -t] <= exp(-(2*n*t^2))"
  called "Hoeffding's inequality"]
theorem score_below (f : Ω → R) (t : R) :
    (n : R) > 0 → (∀ y, 0 ≤ f y ∧ f y ≤ 1) → t ≥ 0 →
      Pr[p ~ D, X ~ p ^ n, (∑ y, timesDrawn R X y * f y) / (n : R) - (∑ y, p y * f y) ≤ -t] ≤
      exp (-(2 * (n : R) * t ^ 2)) :=
  unit_range (R := R) ▸ hoeffding_below f 0 1 t

@[prover_fact "hoeffding" says "n > 0 -> (forall y in Omega: 0 <= f(y) <= 1) -> t >= 0 ->
  Pr_X[abs(sum(y in Omega, count(y)*f(y))/n - sum(y in Omega, p(y)*f(y))) >= t] <= 2*exp(-(2*n*t^2))"
  called "Hoeffding's inequality"]
theorem score_either (f : Ω → R) (t : R) :
    (n : R) > 0 → (∀ y, 0 ≤ f y ∧ f y ≤ 1) → t ≥ 0 →
      Pr[p ~ D, X ~ p ^ n, absOf ((∑ y, timesDrawn R X y * f y) / (n : R) - (∑ y, p y * f y)) ≥ t] ≤
      2 * exp (-(2 * (n : R) * t ^ 2)) :=
  unit_range (R := R) ▸ hoeffding_either f 0 1 t

private theorem indicator_range (T : Ω → Prop) (y : Ω) : (0 : R) ≤ indicator (T y) ∧ (indicator (T y) : R) ≤ 1 :=
  ⟨indicator_nonneg _, indicator_le_one _⟩

@[prover_fact "hoeffding" says "n > 0 -> t >= 0 -> Pr_X[count(T)/n - p(T) >= t] <= exp(-(2*n*t^2))"
  called "Hoeffding's inequality"]
theorem share_above (T : Ω → Prop) (t : R) :
    (n : R) > 0 → t ≥ 0 → Pr[p ~ D, X ~ p ^ n, (∑ y, indicator (T y) * timesDrawn R X y) / (n : R) - p.mass T ≥ t] ≤
      exp (-(2 * (n : R) * t ^ 2)) := fun drawn => by
  simpa only [Distribution.mass, CommSemiring.mul_comm (indicator _)] using score_above _ t drawn (indicator_range T)

@[prover_fact "hoeffding" says "n > 0 -> t >= 0 -> Pr_X[count(T)/n - p(T) <= -t] <= exp(-(2*n*t^2))"
  called "Hoeffding's inequality"]
theorem share_below (T : Ω → Prop) (t : R) :
    (n : R) > 0 → t ≥ 0 → Pr[p ~ D, X ~ p ^ n, (∑ y, indicator (T y) * timesDrawn R X y) / (n : R) - p.mass T ≤ -t] ≤
      exp (-(2 * (n : R) * t ^ 2)) := fun drawn => by
  simpa only [Distribution.mass, CommSemiring.mul_comm (indicator _)] using score_below _ t drawn (indicator_range T)

@[prover_fact "hoeffding" says "n > 0 -> t >= 0 -> Pr_X[abs(count(T)/n - p(T)) >= t] <= 2*exp(-(2*n*t^2))"
  called "Hoeffding's inequality"]
theorem share_either (T : Ω → Prop) (t : R) :
    (n : R) > 0 → t ≥ 0 →
      Pr[p ~ D, X ~ p ^ n, absOf ((∑ y, indicator (T y) * timesDrawn R X y) / (n : R) - p.mass T) ≥ t] ≤
      2 * exp (-(2 * (n : R) * t ^ 2)) := fun drawn => by
  simpa only [Distribution.mass, CommSemiring.mul_comm (indicator _)] using score_either _ t drawn (indicator_range T)

/-! ## The mean of an exponential -/

@[prover_fact "hoeffding" says "0 <= q <= 1 -> 1 - q + q*exp(t) <= exp(q*t + t^2/8)" called "Hoeffding's lemma" effort 2]
theorem coin_moment (q t : R) : 0 ≤ q ∧ q ≤ 1 → 1 - q + q * exp t ≤ exp (q * t + t ^ 2 / 8) := fun range => by
  let coin : Distribution R Bool := ⟨(cond · q (1 - q)), fun y => by cases y <;> simp only [cond] <;> grind_linarith,
    by simp only [sum_bool, cond]; grobner⟩
  have bound := hoeffding_lemma (absOf t) coin (cond · t 0) fun x y => by
    cases x <;> cases y <;> simp only [cond] <;> grind
  rw [show absOf t ^ 2 = t ^ 2 by rcases absOf_cases t with h | h <;> rw [h.2] <;> clear bound <;> grobner] at bound
  simpa only [coin, Distribution.expect, sum_bool, cond, exp_zero, Semiring.mul_one, Semiring.mul_zero,
    AddCommMonoid.zero_add] using bound

@[prover_fact "hoeffding" says "E[exp(t*Z)] <= exp(t*E[Z] + t^2/8)" given "0 <= Z" given "Z <= 1"
  called "Hoeffding's lemma" effort 2]
theorem unit_moment {W : Type} (chance : Chance R W) (Z : W → R) (t : R) (boundedZ : Bounded Z)
    (given1 : chance.Surely fun ω => 0 ≤ Z ω) (given2 : chance.Surely fun ω => Z ω ≤ 1) :
    (chance.law.expect fun ω => exp (t * Z ω)) ≤ exp (t * chance.law.expect Z + t ^ 2 / 8) := by
  have coin := coin_moment (chance.law.expect Z) t
    ⟨mean_nonneg (sure given1), chance.law.expect_const 1 ▸ (sure given2).expect_mono fun _ => id⟩
  -- The exponential lies below its chord.
  have chord := mean_le₂ (f := fun w => exp (t * Z w)) (g := Z) ((sure given1).and (sure given2)) 1 (1 - exp t) 1
    (hf := Logs.bounded_exp (by bounded)) fun w ⟨low, high⟩ => by
      have := mul_le_mul_of_nonneg_left (exp_tangent_le (t * Z w) t) low
      have := mul_le_mul_of_nonneg_left (exp_mul_one_sub_le (t * Z w)) (OrderedAdd.sub_nonneg_iff.2 high)
      clear coin given1 given2; grind_linarith
  rw [CommSemiring.mul_comm t (chance.law.expect Z)]; clear given1 given2; grind_linarith

@[prover_fact "hoeffding" says "a < b -> E[exp(t*(Z - E[Z]))] <= exp(t^2*(b - a)^2/8)" given "a <= Z" given "Z <= b"
  called "Hoeffding's lemma"]
theorem centred_moment {W : Type} (chance : Chance R W) (Z : W → R) (a b t : R) (boundedZ : Bounded Z)
    (given1 : chance.Surely fun ω => a ≤ Z ω) (given2 : chance.Surely fun ω => Z ω ≤ b) : a < b →
    (chance.law.expect fun ω => exp (t * (Z ω - chance.law.expect Z))) ≤ exp (t ^ 2 * (b - a) ^ 2 / 8) := fun less => by
  have pos := OrderedAdd.sub_pos_iff.2 less
  have inverse := Field.mul_inv_cancel (Std.ne_of_lt pos).symm
  have sign := Field.IsOrdered.inv_nonneg_iff.2 (Std.le_of_lt pos)
  generalize (b - a)⁻¹ = u at inverse sign
  have unit := unit_moment chance (fun w => (Z w - a) * u) (t * (b - a)) (by bounded)
    ((chance.surely_iff _).2 ((sure given1).mono fun _ h => mul_nonneg (OrderedAdd.sub_nonneg_iff.2 h) sign))
    ((chance.surely_iff _).2 ((sure given2).mono fun _ h =>
      inverse ▸ mul_le_mul_of_nonneg_right (sub_le_sub_right h a) sign))
  clear given1 given2
  rw [chance.law.expect_mul_right u _, chance.law.expect_sub _ _, chance.law.expect_const] at unit
  generalize chance.law.expect Z = m at *
  have := mul_le_mul_of_nonneg_left unit (exp_nonneg (t * (a - m)))
  rw [← chance.law.expect_mul_left _ _ (Logs.bounded_exp (by bounded))] at this
  simp only [← exp_add] at this
  clear unit
  exact Std.le_trans (Std.le_of_eq (chance.law.expect_congr fun _ => congrArg exp (by clear this; grobner)))
    (Std.le_trans this (Std.le_of_eq (congrArg exp (by clear this; grind only))))

@[prover_fact "hoeffding" says "E[exp(t*(Z - E[Z]))] <= exp(t^2/8)" given "0 <= Z" given "Z <= 1" called "Hoeffding's lemma"]
theorem centred_unit_moment {W : Type} (chance : Chance R W) (Z : W → R) (t : R) (boundedZ : Bounded Z)
    (given1 : chance.Surely fun ω => 0 ≤ Z ω) (given2 : chance.Surely fun ω => Z ω ≤ 1) :
    (chance.law.expect fun ω => exp (t * (Z ω - chance.law.expect Z))) ≤ exp (t ^ 2 / 8) := by
  rw [show t ^ 2 = t ^ 2 * (1 - 0) ^ 2 by clear given1 given2; grobner]
  exact centred_moment chance Z 0 1 t boundedZ given1 given2 OrderedRing.zero_lt_one

omit [Archimedean R] in
/-- For a rare event this is better than Hoeffding's lemma. It is Lemma 13 of McAllester and Ortiz, for one coin. -/
@[prover_fact says "0 < q < 1 -> t >= 0 -> ln(1 - q + q*exp(t)) <= q*t + t^2/(4*ln(1/q))"
  called "the bound of McAllester and Ortiz for a rare event" effort 2]
theorem rare_coin_moment (q t : R) :
    0 < q ∧ q < 1 → t ≥ 0 → log (1 - q + q * exp t) ≤ q * t + t ^ 2 / (4 * log (1 / q)) := fun ⟨pos, small⟩ _ => by
  have inverse : 0 < 1 / q := div_pos OrderedRing.zero_lt_one pos
  have rare : q = exp (-log (1 / q)) := by
    have := exp_mul_exp_neg (log (1 / q)); rw [exp_log inverse] at this; generalize exp (_ : R) = e at *; grind only
  have large : 0 < log (1 / q) := Std.not_le.1 fun h =>
    Std.not_le.2 ((lt_div_iff pos).2 (by rwa [Semiring.one_mul])) (exp_zero (R := R) ▸ (log_le_iff inverse).1 h)
  generalize log (1 / q) = x at *
  have moment θ := rare_event_moment_le (θ := θ) (Std.le_of_lt large) (Std.le_of_lt pos) (Std.le_of_eq rare)
  obtain ⟨θ, rfl⟩ : ∃ θ, t = θ * x := ⟨t / x, (Field.div_mul_cancel (Std.ne_of_lt large).symm).symm⟩
  clear rare inverse
  rw [log_le_iff (by have := mul_pos pos (exp_pos (θ * x)); clear moment; grind_linarith),
    show (θ * x) ^ 2 / (4 * x) = θ ^ 2 / 4 * x by have := Std.ne_of_lt large; clear moment; grind only]
  rcases Std.le_total (a := θ) (b := 2) with h | h
  · have := moment θ h; rw [CommSemiring.mul_comm q (θ * x)]; clear moment; grind_linarith
  -- Beyond 2 the logarithm of the left side grows with slope at most 1, and the bound with slope at least 1.
  have rest := mul_nonneg (OrderedAdd.sub_nonneg_iff.2 h) (Std.le_of_lt large)
  have grown := mul_le_mul_of_nonneg_left (moment 2 (Std.le_refl 2)) (exp_nonneg ((θ - 2) * x))
  rw [← exp_add] at grown
  clear moment
  refine Std.le_trans (Std.le_trans ?_ grown) (exp_le_exp.2 ?_) <;> clear grown
  · have := mul_le_mul_of_nonneg_left (exp_le_exp.2 rest) (OrderedAdd.sub_nonneg_iff.2 (Std.le_of_lt small))
    rw [exp_zero] at this
    rw [show θ * x = (θ - 2) * x + 2 * x by clear this; grobner, exp_add]
    generalize exp ((θ - 2) * x) = a, exp (2 * x) = b at *; grind_linarith
  · have := mul_nonneg rest (Std.le_of_lt pos)
    have := mul_nonneg rest (OrderedAdd.sub_nonneg_iff.2 h)
    grind only

end Innovation.Textbook
