import Innovation.Math.Real
import Innovation.Papers.KalaiEtAl.GoodTuring

/-!
# The Good–Turing bounds, in numbers

Over the constructed reals, with 10,000 samples and 95% confidence. The missing mass and the singleton rate
lie in `[0, 1]`, so any deviation below 1 says something.
-/

namespace Innovation

open Lean.Grind Std Distribution

/-- With `N = 10000` and `γ = 1/20`, the deviation `√(ln(c/γ)/N)` is at most $1/40$. -/
theorem deviation_le_fortieth {c : Real} {N : Nat} (hN : N = 10000) (hc : 1 ≤ c ∧ c ≤ 5) :
    sqrt (log (c / (1 / 20)) / N) ≤ 1 / 40 := by
  obtain ⟨_, _⟩ := hc
  rw [hN, ← Semiring.ofNat_eq_natCast, show c / (1 / 20) = 20 * c by grobner]
  have small : log (20 * c) ≤ 6 := (log_le_iff (by grind_linarith)).2 (Std.le_trans (by grind_linarith) le_exp_six)
  have nonneg : 0 ≤ log (20 * c) := log_nonneg (by grind_linarith)
  exact sqrt_le_of_le_sq (by grind_linarith) (by grind_linarith) (by grind only)

theorem twentieth_bounds : (0 : Real) < 1 / 20 ∧ (1 / 20 : Real) ≤ 1 := by constructor <;> grind_linarith

/-- Of 10,000 draws among 10,000 equally likely outcomes, the fraction seen once is within $1/16$ of the
missing mass, with probability at least 0.95. -/
@[instance_of "good-turing"]
theorem instance_good_turing :
    let ν : Distribution Real (Fin 10000) := uniform
    (ν.sample 10000).Pr (fun s => absOf (ν.mass (· ∉ s) - singletonRate some s) ≤ 1 / 16) ≥ 1 - 1 / 20 := by
  intro ν
  refine Std.le_trans (good_turing ν 10000 _ (by decide) twentieth_bounds.1 twentieth_bounds.2)
    (Probability.Pr_mono _ fun _ => (Std.le_trans · ?_))
  have := deviation_le_fortieth (c := 4) rfl (by grind only)
  generalize (sqrt _ : Real) = ε at this
  rw [← Semiring.ofNat_eq_natCast]
  grind_linarith

/-- There are 10,000 equally likely prompts. The data answers each half of the time, and otherwise says "I don't
know". After 10,000 examples the singleton rate is within $1/9$ of the missing mass, by Lemma 1 of the supplement, and
within $1/16$ by its sharper form, each with probability at least 0.95. -/
@[instance_of "singleton-rate" "singleton-rate-sharp"]
theorem instance_singleton_rate :
    let p : Distribution Real (Fin 10000 × Bool) := uniform
    let error X := absOf (missingMass p (answeredPrompt false) X - singletonRate (answeredPrompt false) X)
    (p.sample 10000).Pr (error · ≤ 1 / 9) ≥ 1 - 1 / 20 ∧ (p.sample 10000).Pr (error · ≤ 1 / 16) ≥ 1 - 1 / 20 := by
  intro p error
  have ⟨γ₀, γ₁⟩ := twentieth_bounds
  constructor
  · refine Std.le_trans (singleton_rate p false 10000 _ (by decide) γ₀ γ₁)
      (Probability.Pr_mono _ fun _ => (Std.le_trans · ?_))
    have := deviation_le_fortieth (c := 5) rfl (by grind only)
    generalize (sqrt _ : Real) = ε at this
    grind_linarith
  · refine Std.le_trans (singleton_rate_sharp p false 10000 _ (by decide) γ₀ γ₁)
      (Probability.Pr_mono _ fun _ => (Std.le_trans · ?_))
    have := deviation_le_fortieth (c := 4) rfl (by grind only)
    generalize (sqrt _ : Real) = ε at this
    rw [← Semiring.ofNat_eq_natCast]
    grind_linarith

/-- For 10,000 equally likely prompts, each answered half of the time, and 10,000 examples, the singleton rate is
within $1/11$ of the missing mass with probability at least 0.95. -/
@[instance_of "singleton-constant"]
theorem instance_singleton_constant :
    let p : Distribution Real (Fin 10000 × Bool) := uniform
    let error X := absOf (missingMass p (answeredPrompt false) X - singletonRate (answeredPrompt false) X)
    (p.sample 10000).Pr (error · ≤ 1 / 11) ≥ 1 - 1 / 20 := by
  intro p error
  refine Std.le_trans (singleton_constant p false 10000 _ (by decide) twentieth_bounds.1 twentieth_bounds.2)
    (Probability.Pr_mono _ fun _ => (Std.le_trans · ?_))
  have := deviation_le_fortieth (c := 5) rfl (by grind only)
  generalize (sqrt _ : Real) = ε at this
  grind_linarith

end Innovation
