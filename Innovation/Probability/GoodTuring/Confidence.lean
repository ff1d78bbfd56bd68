import Innovation.Math.Exp.Log
import Innovation.Probability.GoodTuring
import Innovation.Probability.Sample

/-!
# The Good–Turing estimate, at a confidence level

The tail bounds, solved for the deviation at which they fail with probability `γ`.

## Main statements

* `goodTuring_two_sided`, `goodTuring_lower` and `goodTuring_upper`: confidence bounds on the missing mass.
-/

namespace Innovation

open Lean.Grind Std Distribution

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]
variable {Ω C : Type} [FiniteType Ω] [FiniteType C] (p : Distribution R Ω) (label : Ω → Option C) {N : Nat} {γ : R}

theorem at_confidence {c : R} {A : R → List Ω → Prop} (hN : 1 ≤ N) (γ₀ : 0 < γ) (hc : γ ≤ c)
    (tail : ∀ ε : R, 0 ≤ ε → 1 - c * exp (-(N * ε ^ 2)) ≤ (p.iid N).mass fun s => A ε (List.ofFn s)) :
    1 - γ ≤ (p.sample N).Pr (A (sqrt (log (c / γ) / N))) := by
  have := tail _ (sqrt_nonneg (log_div_div_nonneg γ₀ hc (natCast_nonneg (a := N))))
  rwa [mul_exp_neg_sqrt_log γ₀ hc (natCast_pos hN), ← sample_Pr] at this

theorem goodTuring_two_sided (hN : 1 ≤ N) (γ₀ : 0 < γ) (γ₁ : γ ≤ 1) :
    1 - γ ≤ (p.sample N).Pr fun X =>
      absOf (missingMass p label X - singletonRate label X) ≤ 1 / N + 242 / 100 * sqrt (log (4 / γ) / N) :=
  at_confidence p (A := fun ε X => absOf (missingMass p label X - singletonRate label X) ≤ 1 / N + 242 / 100 * ε)
    hN γ₀ (by grind_linarith) fun _ => singletonRate_near_missingMass p label hN

theorem goodTuring_lower (hN : 1 ≤ N) (γ₀ : 0 < γ) (γ₁ : γ ≤ 1) :
    1 - γ ≤ (p.sample N).Pr fun X =>
      singletonRate label X ≤ missingMass p label X + (1 / N + 242 / 100 * sqrt (log (2 / γ) / N)) :=
  at_confidence p (A := fun ε X => singletonRate label X ≤ missingMass p label X + (1 / N + 242 / 100 * ε))
    hN γ₀ (by grind_linarith) fun _ => singletonRate_le_missingMass p label hN

theorem goodTuring_upper (hN : 1 ≤ N) (γ₀ : 0 < γ) (γ₁ : γ ≤ 1) :
    1 - γ ≤ (p.sample N).Pr fun X =>
      missingMass p label X ≤ singletonRate label X + 242 / 100 * sqrt (log (2 / γ) / N) :=
  at_confidence p (A := fun ε X => missingMass p label X ≤ singletonRate label X + 242 / 100 * ε)
    hN γ₀ (by grind_linarith) fun _ => missingMass_le_singletonRate p label hN

/-- The deviation of `goodTuring_two_sided`, rounded up to a single term. -/
theorem goodTuring_deviation_le (hN : 1 ≤ N) (γ₀ : 0 < γ) (γ₁ : γ ≤ 1) :
    1 / N + 242 / 100 * sqrt (log (4 / γ) / N) ≤ 342 / 100 * sqrt (log (5 / γ) / N) := by
  have ⟨four, five⟩ : γ ≤ 4 ∧ (4 : R) ≤ 5 := by constructor <;> grind_linarith
  have main : sqrt (log (4 / γ) / N) ≤ sqrt (log (5 / γ) / N) :=
    sqrt_le_sqrt (log_div_div_nonneg γ₀ four natCast_nonneg) <| div_le_div_of_nonneg_right
      (log_le_log (div_pos (Std.lt_of_lt_of_le γ₀ four) γ₀) (div_le_div_of_nonneg_right five (Std.le_of_lt γ₀)))
      natCast_nonneg
  have one_le_log : 1 ≤ log (5 / γ) := (le_log_iff (div_pos (by grind_linarith) γ₀)).2 <|
    Std.le_trans (Std.le_of_lt exp_one_lt_three) ((le_div_iff γ₀).2 (by grind_linarith))
  have step : 1 / N ≤ sqrt (log (5 / γ) / N) := le_sqrt_of_sq_le <|
    calc (1 / N : R) ^ 2 = 1 / N * (1 / N) := Semiring.pow_two _
      _ ≤ 1 * (1 / N) := mul_le_mul_of_nonneg_right (div_le_one (one_le_natCast hN) (natCast_pos hN))
        (div_nonneg OrderedRing.zero_le_one natCast_nonneg)
      _ ≤ _ := (Semiring.one_mul (1 / N : R)).symm ▸ div_le_div_of_nonneg_right one_le_log natCast_nonneg
  generalize sqrt (log (4 / γ) / N) = a, sqrt (log (5 / γ) / N) = b, (1 / N : R) = d at main step
  clear one_le_log
  grind_linarith

end Innovation
