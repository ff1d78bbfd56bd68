import Innovation.Math.Real
import Innovation.Papers.Extensions.Loss

/-!
# The bounds by the loss, in numbers

Of two statements one is a fact, and the model is uniform. Over the constructed reals, its excess loss is `ln 2`.
-/

namespace Innovation

open Lean.Grind Std Distribution

private theorem coin_apply (y : Bool) : (uniform : Distribution Real Bool) y = 1 / 2 := by
  rw [uniform_apply, show size Bool = 2 from rfl, ← Semiring.ofNat_eq_natCast]

private theorem coin_pos (y : Bool) : (uniform : Distribution Real Bool) y > 0 := by rw [coin_apply]; grind_linarith

private theorem coin_loss : KL (pointMass true) uniform = log (2 : Real) := by
  simp only [KL, sum_bool, coin_apply, pointMass, indicator_of trivial, indicator_of_not Bool.false_ne_true,
    indicator_of (OrderedRing.zero_lt_one (R := Real)), show (1 : Real) / (1 / 2) = 2 by grobner, Semiring.zero_mul,
    Semiring.mul_zero, Semiring.one_mul, AddCommMonoid.zero_add]

/-- One of two statements is a fact, and the model is uniform. Its excess loss is $\ln 2$, and the bound is $1/2$, which
is its hallucination rate. -/
@[instance_of "gibbs"]
theorem instance_gibbs : (uniform : Distribution Real Bool).mass (H (pointMass true : Distribution Real _)) ≤ 1 / 2 :=
  by
  have bound := gibbs (pointMass true) uniform fun y _ => coin_pos y
  have inverse := exp_mul_exp_neg (log (2 : Real))
  rw [exp_log (by grind_linarith)] at inverse
  rw [coin_loss] at bound
  generalize exp (-log (2 : Real)) = x at *
  grind_linarith

/-- One of two statements is a fact, and the model is uniform. The squared distance is $1/4$, and the bound is
$(\ln 2)/2 \le 1/2$. -/
@[instance_of "pinsker"]
theorem instance_pinsker : TV uniform (pointMass true) ^ 2 ≤ log (2 : Real) / 2 ∧ log (2 : Real) ≤ 1 :=
  ⟨coin_loss ▸ pinsker (pointMass true) uniform fun y _ => coin_pos y,
    (log_le_iff (by grind_linarith)).2 (Std.le_trans (by grind_linarith) (one_add_le_exp 1))⟩

end Innovation
