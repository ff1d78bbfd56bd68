import Innovation.Papers.KalaiEtAl.GoodTuring
import Mathlib

/-! Mathlib's exponential, logarithm and square root have the laws that the library's bounds ask for. -/

open Innovation

noncomputable instance : ExpLog ℝ where
  exp := Real.exp
  exp_add := Real.exp_add
  one_add_le_exp x := (add_comm 1 x).trans_le (Real.add_one_le_exp x)
  log := Real.log
  sqrt := Real.sqrt
  exp_log := Real.exp_log
  sqrt_nonneg _ := Real.sqrt_nonneg _
  sq_sqrt := Real.sq_sqrt

example (ν : Innovation.Distribution ℝ (Fin 100)) (N : ℕ) (γ : ℝ) (hN : 1 ≤ N) (γ₀ : 0 < γ) (γ₁ : γ ≤ 1) :
    (ν.sample N).Pr (fun s =>
      absOf (ν.mass (· ∉ s) - singletonRate some s) ≤ 1 / N + 242 / 100 * Real.sqrt (Real.log (4 / γ) / N)) ≥ 1 - γ :=
  good_turing ν N γ hN γ₀ γ₁
