import Innovation.Bounds.FlatExample
import Innovation.Math.Real
import Innovation.Papers.SingletonBound

/-!
# The singleton bound, in numbers

A world is uniform on a random 100,000 of ten million statements, and the corpus has 10,000 draws. So the missing
mass is at least 0.9, and the singleton rate is likely to be nearly that. The uniform model is calibrated in every
world. Hence, over the constructed reals, the bound is likely to be positive.
-/

namespace Innovation

open Lean.Grind Std Distribution

/-- A world is uniform on a random $K = 10^5$ of $10^7$ statements, the corpus has $10^4$ draws, and the model is
uniform. With probability at least 0.89 the bound both holds and exceeds $0.75/(K+1)$. -/
@[instance_of "singleton-bound"]
theorem instance_singleton_bound : OfFlatPrior (R := Real) 10000000 fun _ _ _ D K n =>
    let margin p X : Real :=
      singletonRate some X - 1 / n - 242 / 100 * sqrt (log (2 / (1 / 20 : Real)) / n) - Mis uniform p
    Pr[p ~ D, X ~ p ^ n, uniform.mass (H p) ≥ margin p X / (K + 1) ∧ margin p X > 3 / 4] ≥ 89 / 100 := by
  refine of_flatPrior (by decide) fun Ω _ _ D K n hΩ hK hn it => Std.le_trans ?_ <| it.together hK hn
    (singleton_bound D (fun _ => uniform) K n (1 / 20) (by omega) (by grind_linarith) (by grind_linarith) it.sparse
      fun X _ => it.symmetric.regularFacts X) fun p X _ large => ?_
  · simp only [hΩ, hK, ← Semiring.ofNat_eq_natCast]; grind_linarith
  · have := deviation_le (R := Real) (c := 2) hn (by constructor <;> grind_linarith)
    simp only [Mis_uniform]
    generalize (sqrt _ : Real) = ε, (1 / n : Real) = step at this
    grind_linarith

end Innovation
