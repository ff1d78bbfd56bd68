import Innovation.Math.Exp.Log
import Innovation.Probability.Concentration.Hoeffding
import Innovation.Probability.GoodTuring.MissingMass

/-!
# The lower tail of the missing mass, with the constant of Berend and Kontorovich

Downwards, an event of probability `q ≤ 1/2` is sub-Gaussian with its true variance `q(1 − q)`. If `q ≤ exp (-x)`, then
`x·q(1 − q) ≤ 0.26035`, and 1.92 is just below `1/(2 · 0.26035)`. Likelier events are left to Hoeffding's lemma.

## Main statements

* `missingMass_lower_tail_sharp`: the tail is at most `exp (-1.92 N ε²)`.
-/

namespace Innovation

open Lean.Grind Std Distribution

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [Archimedean R]
variable {q t x : R}

/-- A function that rises by at most the square of each step does not rise. This stands in for the sign of a
derivative: two half steps cost half as much as a whole one. -/
theorem le_of_steps_le_sq {f : R → R} (step : ∀ u h, 0 ≤ u → 0 ≤ h → f (u + h) - f u ≤ h ^ 2) (t₀ : 0 ≤ t) :
    f t ≤ f 0 := by
  have finer (k : Nat) : ∀ u h, 0 ≤ u → 0 ≤ h → 2 ^ k * (f (u + h) - f u) ≤ h ^ 2 := by
    induction k with
    | zero => simpa only [Semiring.pow_zero, Semiring.one_mul] using step
    | succ k ih =>
      intro u h u₀ h₀
      have first := ih u (h / 2) u₀ (by grind_linarith)
      have second := ih (u + h / 2) (h / 2) (by grind_linarith) (by grind_linarith)
      rw [show u + h / 2 + h / 2 = u + h by grobner] at second
      rw [Semiring.pow_succ]
      generalize (2 : R) ^ k = parts at first second
      grind_linarith
  have := nonpos_of_forall_two_pow_mul_le fun k => finer k 0 t (Std.le_refl _) t₀
  rw [AddCommMonoid.zero_add] at this
  grind_linarith

variable [ExpLog R]

/-- Tilting by `exp (-t)` lowers a probability `q ≤ 1/2` by at most `q(1 − q)·t`. -/
private theorem tilted_ge (q₀ : 0 ≤ q) (half : q ≤ 1 / 2) (t₀ : 0 ≤ t) :
    (q - q * (1 - q) * t) * (1 + (exp (-t) - 1) * q) ≤ q * exp (-t) := by
  have pade := exp_le_taylor_zero.pade (m := t / 2) (Std.le_refl 0) (by grind_linarith) (by grind_linarith)
  rw [show t / 2 + t / 2 = t by grobner] at pade
  have decay := mul_le_mul_of_nonneg_right pade (exp_nonneg (-t))
  rw [Semiring.mul_assoc, exp_mul_exp_neg] at decay
  have below : exp (-t) ≤ 1 := exp_zero (R := R) ▸ exp_le_exp.2 (by grind_linarith)
  have variance : 0 ≤ q * (1 - q) := mul_nonneg q₀ (by grind_linarith)
  have := mul_le_mul_of_nonneg_left decay variance
  have := mul_nonneg variance
    (mul_nonneg t₀ (mul_nonneg (OrderedAdd.sub_nonneg_iff.2 half) (OrderedAdd.sub_nonneg_iff.2 below)))
  grind_linarith

/-- Downwards, an event of probability `q ≤ 1/2` is sub-Gaussian with its true variance. -/
theorem unlikely_event_moment_le (q₀ : 0 ≤ q) (half : q ≤ 1 / 2) (t₀ : 0 ≤ t) :
    1 + (exp (-t) - 1) * q ≤ exp (-t * q + q * (1 - q) * t ^ 2 / 2) := by
  have pos (u : R) : 0 < 1 + (exp (-u) - 1) * q := by have := mul_nonneg (exp_nonneg (-u)) q₀; grind_linarith
  have falls := le_of_steps_le_sq (f := fun u => log (1 + (exp (-u) - 1) * q) + u * q - q * (1 - q) * u ^ 2 / 2)
    (fun u h u₀ h₀ => ?_) t₀
  · rw [AddCommGroup.neg_zero, show 1 + (exp (0 : R) - 1) * q = exp 0 by rw [exp_zero]; grobner, log_exp] at falls
    exact (log_le_iff (pos t)).1 (by grind_linarith)
  obtain ⟨σ, tilted, σ₀, σ₁, large⟩ : ∃ σ, σ * (1 + (exp (-u) - 1) * q) = q * exp (-u) ∧ 0 ≤ σ ∧ σ ≤ 1 ∧
      q - q * (1 - q) * u ≤ σ :=
    ⟨_, Field.div_mul_cancel (Std.ne_of_lt (pos u)).symm,
      div_nonneg (mul_nonneg q₀ (exp_nonneg _)) (Std.le_of_lt (pos u)), div_le_one (by grind_linarith) (pos u),
      (le_div_iff (pos u)).2 (tilted_ge q₀ half u₀)⟩
  have ratio : log (1 + (exp (-(u + h)) - 1) * q) ≤ σ * (exp (-h) - 1) + log (1 + (exp (-u) - 1) * q) := by
    rw [log_le_iff (pos _), exp_add, exp_log (pos u), AddCommGroup.neg_add, exp_add]
    refine Std.le_trans (Std.le_of_eq ?_) (mul_le_mul_of_nonneg_right (one_add_le_exp _) (Std.le_of_lt (pos u)))
    generalize exp (-u) = a, exp (-h) = b at tilted
    grobner
  clear tilted
  have := mul_le_mul_of_nonneg_left (exp_neg_le h₀) σ₀
  have := mul_le_mul_of_nonneg_right large h₀
  have := mul_le_mul_of_nonneg_right σ₁ (sq_nonneg h)
  have := mul_nonneg (mul_nonneg q₀ (b := 1 - q) (by grind_linarith)) (sq_nonneg h)
  have := sq_nonneg h
  grind_linarith

/-- The largest value of `q(1 − q)·ln(1/q)` is near `ln(1/q) = 1.44`, so the tangent there bounds it well. -/
private theorem weighted_variance_le (q₀ : 0 ≤ q) (q₁ : q ≤ 1) (hq : q ≤ exp (-x)) : x * (q * (1 - q)) ≤ 25 / 96 := by
  have value : exp (-(144 / 100) : R) ≤ 237 / 1000 := by
    have eighth : exp (-(18 / 100) : R) ≤ 83529 / 100000 :=
      Std.le_trans (exp_le_taylor_zero _ (by grind_linarith) (by grind_linarith)) (by unfold taylor; grind only)
    rw [show (-(144 / 100) : R) = (8 : Nat) * -(18 / 100) by rw [← Semiring.ofNat_eq_natCast]; grobner,
      exp_natCast_mul]
    exact Std.le_trans (pow_le_pow_left (exp_nonneg _) eighth 8) (by clear eighth; grind only)
  have tangent : q * (1 + (x - 144 / 100)) ≤ 237 / 1000 :=
    calc q * (1 + (x - 144 / 100))
      _ ≤ q * exp (x - 144 / 100) := mul_le_mul_of_nonneg_left (one_add_le_exp _) q₀
      _ ≤ exp (-x) * exp (x - 144 / 100) := mul_le_mul_of_nonneg_right hq (exp_nonneg _)
      _ = exp (-(144 / 100)) := (exp_add _ _).symm.trans (congrArg exp (by grobner))
      _ ≤ _ := value
  have := mul_le_mul_of_nonneg_right tangent (OrderedAdd.sub_nonneg_iff.2 q₁)
  have := sq_nonneg (q - 203 / 880)
  grind_linarith

/-- An event of probability `q ≤ exp (-x)`, weighted by `x`, is sub-Gaussian downwards with variance proxy `x / 3.84`. -/
theorem rare_event_lower_moment_le {θ : R} (hx : 0 ≤ x) (q₀ : 0 ≤ q) (hq : q ≤ exp (-x)) (θ₀ : 0 ≤ θ) :
    1 + (exp (-θ * x) - 1) * q ≤ exp (-θ * x * q + 25 / 192 * θ ^ 2 * x) := by
  have rare := Std.le_trans (mul_le_mul (one_add_le_exp x) hq (exp_nonneg x) q₀) (Std.le_of_eq (exp_mul_exp_neg x))
  have q₁ : q ≤ 1 := by have := mul_nonneg hx q₀; grind_linarith
  have ⟨t₀, scale⟩ := And.intro (mul_nonneg θ₀ hx) (mul_nonneg (sq_nonneg θ) hx)
  rw [Ring.neg_mul]
  rcases Std.le_total (a := q) (b := 1 / 2) with half | half
  · refine Std.le_trans (unlikely_event_moment_le q₀ half t₀) (exp_le_exp.2 ?_)
    have := mul_le_mul_of_nonneg_left (weighted_variance_le q₀ q₁ hq) scale
    grind_linarith
  · let coin : Distribution R Bool :=
      ⟨fun | true => q | false => 1 - q, fun | true => q₀ | false => OrderedAdd.sub_nonneg_iff.2 q₁,
        (sum_bool _).trans (AddCommGroup.sub_add_cancel ..)⟩
    have hoeffding := hoeffding_lemma (θ * x) coin (fun | true => -(θ * x) | false => 0)
      fun a b => by cases a <;> cases b <;> dsimp only <;> grind_linarith
    simp only [expect, sum_bool, coin, exp_zero] at hoeffding
    clear coin
    refine Std.le_trans (Std.le_of_eq (by grobner)) (Std.le_trans hoeffding (exp_le_exp.2 ?_))
    have := mul_le_mul_of_nonneg_left (a := x) (b := 1)
      (by have := mul_le_mul_of_nonneg_left half (c := 1 + x) (by grind_linarith); grind_linarith) scale
    grind_linarith

/-- The lower tail of the missing mass, by Berend and Kontorovich. -/
theorem missingMass_lower_tail_sharp {Ω C : Type} [FiniteType Ω] [FiniteType C] (p : Distribution R Ω)
    (label : Ω → Option C) (N : Nat) {ε : R} (ε₀ : 0 ≤ ε) :
    (p.iid N).mass (fun s => missingMass p label (List.ofFn s) ≤ meanMissingMass p label N - ε) ≤
      exp (-(192 / 100 * N * ε ^ 2)) := by
  have moment := missingMass_moment p label N (θ := -(384 / 100 * ε)) (mul_nonneg (by grind_linarith) (sq_nonneg _))
    fun _ _ hx q₀ hq => rare_event_lower_moment_le hx q₀ hq (by grind_linarith)
  refine (p.iid N).chernoff moment fun s small => ?_
  have := mul_le_mul_of_nonneg_left small (mul_nonneg ε₀ (natCast_nonneg (a := N)))
  clear moment
  generalize (N : R) = n at this
  grind_linarith

end Innovation
