import Innovation.Probability.GoodTuring.Confidence
import Innovation.Probability.GoodTuring.LowerTail

/-!
# The Good–Turing estimate, with the constants that Kalai and Vempala use

In an Archimedean field, McDiarmid's inequality has its classical constant, and the lower tail of the missing mass has
that of Berend and Kontorovich. So 2.42 falls to 2.14 on one side.

## Main statements

* `singletonRate_tails`: each tail of the singleton rate is at most `exp (-N ε²/2)`.
* `goodTuring_lower_sharp`: the one-sided bound with 2.14.
* `goodTuring_lower_simple`, `goodTuring_two_sided_simple`: the deviations, rounded up to a single term.
-/

namespace Innovation

open Lean.Grind Std Distribution

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]
variable {Ω C : Type} [FiniteType Ω] [FiniteType C] (p : Distribution R Ω) (label : Ω → Option C) {N : Nat} {ε γ : R}

/-- If `l ≤ ln(c/γ)`, then `l/N` is at most the square of the deviation. -/
theorem mul_step_le_sq_sqrt {c l : R} (γ₀ : 0 < γ) (l₀ : 0 ≤ l) (large : exp l * γ ≤ c) :
    0 ≤ sqrt (log (c / γ) / N) ∧ sqrt (log (c / γ) / N) ^ 2 = log (c / γ) / N ∧
      l * (1 / N) ≤ sqrt (log (c / γ) / N) ^ 2 := by
  have ratio := (le_div_iff γ₀).2 large
  have le_log := (le_log_iff (Std.lt_of_lt_of_le (exp_pos l) ratio)).2 ratio
  have nonneg := div_nonneg (Std.le_trans l₀ le_log) (natCast_nonneg (a := N))
  rw [sq_sqrt nonneg, Field.mul_div, Semiring.mul_one]
  exact ⟨sqrt_nonneg nonneg, rfl, div_le_div_of_nonneg_right le_log natCast_nonneg⟩

theorem goodTuring_two_sided_simple (hN : 1 ≤ N) (γ₀ : 0 < γ) (γ₁ : γ ≤ 1) :
    1 - γ ≤ (p.sample N).Pr fun X =>
      absOf (missingMass p label X - singletonRate label X) ≤ 3 * sqrt (log (4 / γ) / N) := by
  refine Std.le_trans (goodTuring_two_sided p label hN γ₀ γ₁) (Probability.Pr_mono _ fun X close => ?_)
  obtain ⟨a₀, -, step⟩ := mul_step_le_sq_sqrt (N := N) (c := 4) γ₀ OrderedRing.zero_le_one <| by
    have := mul_le_mul (Std.le_of_lt exp_one_lt_three) γ₁ (by grind_linarith) (Std.le_of_lt γ₀); grind_linarith
  generalize sqrt (log (4 / γ) / N) = a, (1 / N : R) = d at *
  rcases Std.le_total (a := a) (b := 1 / 3) with small | large
  · have := mul_le_mul_of_nonneg_left small a₀; grind_linarith
  · have := missingMass_nonneg p label X; have := missingMass_le_one p label X
    have := singletonRate_nonneg (R := R) label X; have := singletonRate_le_one (R := R) label X
    rcases absOf_cases (missingMass p label X - singletonRate label X) with ⟨-, e⟩ | ⟨-, e⟩ <;>
      rw [e] <;> grind_linarith

variable [Archimedean R]

theorem singletonRate_tails (hN : 1 ≤ N) (ε₀ : 0 ≤ ε) :
    (p.iid N).mass (fun s => meanSingletonRate p label N + ε ≤ singletonRate label (List.ofFn s)) ≤
        exp (-(N * ε ^ 2 / 2)) ∧
      (p.iid N).mass (fun s => singletonRate label (List.ofFn s) ≤ meanSingletonRate p label N - ε) ≤
        exp (-(N * ε ^ 2 / 2)) := by
  have N₀ : (0 : R) < N := natCast_pos hN
  have side (θ : R) (unit : θ = 1 ∨ θ = -1) {A : (Fin N → Ω) → Prop}
      (far : ∀ s, A s → θ * meanSingletonRate p label N + ε ≤ θ * singletonRate label (List.ofFn s)) :
      (p.iid N).mass A ≤ exp (-(N * ε ^ 2 / 2)) := by
    have tail := mcdiarmid (fun _ => p) ((singletons_boundedDifferences label hN).scale θ)
      (mul_nonneg (Std.le_of_lt N₀) ε₀)
    rw [expect_mul_left, expect_mul_left, sum_const, size_fin, show absOf θ = 1 by clear tail far; grind,
      show 2 * (N * ε) ^ 2 / (N * (1 * 2) ^ 2) = N * ε ^ 2 / 2 by
        have := Std.ne_of_lt N₀; clear tail far unit; generalize (N : R) = n at *; grind only] at tail
    refine Std.le_trans (mass_mono _ fun s mem => ?_) tail
    have := mul_le_mul_of_nonneg_left (far s mem) (Std.le_of_lt N₀)
    change θ * (N * meanSingletonRate p label N) + _ ≤ _
    clear tail far unit
    generalize (N : R) = n at this
    grind_linarith
  exact ⟨side 1 (.inl rfl) fun _ _ => by grind_linarith, side (-1) (.inr rfl) fun _ _ => by grind_linarith⟩

theorem goodTuring_lower_sharp (hN : 1 ≤ N) (γ₀ : 0 < γ) (γ₁ : γ ≤ 1) :
    1 - γ ≤ (p.sample N).Pr fun X =>
      singletonRate label X - 1 / N - 214 / 100 * sqrt (log (2 / γ) / N) ≤ missingMass p label X := by
  refine at_confidence p (A := fun ε X => singletonRate label X - 1 / N - 214 / 100 * ε ≤ missingMass p label X)
    hN γ₀ (by grind_linarith) fun ε ε₀ => ?_
  have scale := mul_nonneg (natCast_nonneg (a := N)) (sq_nonneg ε)
  have bias := (singletonRate_bias p label hN).2
  rw [show 2 * exp (-(N * ε ^ 2)) = exp (-(N * ε ^ 2)) + exp (-(N * ε ^ 2)) by grind_linarith]
  refine (p.iid N).one_sub_le_mass
    (Std.le_trans (missingMass_lower_tail_sharp p label N (ε := 725 / 1000 * ε) (by grind_linarith)) (exp_le_exp.2 ?_))
    (Std.le_trans (singletonRate_tails p label hN (ε := 1415 / 1000 * ε) (by grind_linarith)).1 (exp_le_exp.2 ?_))
    fun _ _ _ => ?_
  all_goals generalize (1 / N : R) = step at *; generalize (N : R) = n at scale; grind_linarith

theorem goodTuring_lower_simple (hN : 1 ≤ N) (γ₀ : 0 < γ) (γ₁ : γ ≤ 1 / 3) :
    1 - γ ≤ (p.sample N).Pr fun X => singletonRate label X - sqrt (6 * log (2 / γ) / N) ≤ missingMass p label X := by
  refine Std.le_trans (goodTuring_lower_sharp p label hN γ₀ (by grind_linarith)) (Probability.Pr_mono _ fun X close => ?_)
  have six : exp (3 / 2 : R) ≤ 6 := by
    have := mul_le_mul (Std.le_of_lt exp_one_lt_three) (c := exp (1 / 2 : R)) (d := 2)
      (by have := exp_mul_one_sub_le (1 / 2 : R); generalize exp (1 / 2 : R) = e at this; grind_linarith)
      (by grind_linarith) (exp_nonneg _)
    rw [← exp_add, show (1 + 1 / 2 : R) = 3 / 2 by grobner] at this
    grind_linarith
  obtain ⟨a₀, square, step⟩ := mul_step_le_sq_sqrt (N := N) (c := 2) (l := 3 / 2) γ₀ (by grind_linarith) <| by
    have := mul_le_mul six γ₁ (by grind_linarith) (Std.le_of_lt γ₀); grind_linarith
  rw [← Field.mul_div, ← square]
  clear square six
  generalize sqrt (log (2 / γ) / N) = a, (1 / N : R) = d at *
  have root : 244 / 100 * a ≤ sqrt (6 * a ^ 2) := le_sqrt_of_sq_le (by have := sq_nonneg a; grind_linarith)
  generalize sqrt (6 * a ^ 2) = b at root
  rcases Std.le_total (a := a) (b := 42 / 100) with small | large
  · have := mul_le_mul_of_nonneg_left small a₀; grind_linarith
  · have := missingMass_nonneg p label X; have := singletonRate_le_one (R := R) label X; grind_linarith

end Innovation
