import Innovation.Papers.DasSrivastava
import Innovation.Prover
import Mathlib

/-! A corollary of Theorem 4.2 over any ordered field, and then over Mathlib's real numbers. -/

open Innovation

section
open Innovation.Arithmetic Innovation.Paper Innovation.Prover

variable {R : Type} [OrderedField R] {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {K : Nat} {X : Corpus Ω}

theorem square_le {x : R} (lower : 0 ≤ x) (upper : x ≤ 1) : x ^ 2 ≤ x := by
  suppose_not otherwise
  sum_to_zero otherwise + lower * upper

theorem squared_bound (sparse : Sparse D K) (regular : RegularFacts D) (A : LanguageModel R Ω)
    (possible : Possible D X) : Pr[g(H) ≥ g(U) ^ 2 / (K + 1) | X] ≥ 1 - K / |U| :=
  possible.weaken (theorem_4_2 sparse regular A possible) (by grind) fun _ _ => Std.le_trans <|
    Arithmetic.div_le_div_of_nonneg_right (square_le ((A X).mass_nonneg _) ((A X).mass_le_one _))
      (Std.le_of_lt (natCast_add_one_pos K))

example (p : Distribution R Ω) : ∑ y, 2 * p y = 2 := by rw [sum_mul_left, p.sum_one]; grind

end

theorem over_the_reals (D : MetaDistribution ℝ (Fin 100)) (A : LanguageModel ℝ (Fin 100)) (X : Corpus (Fin 100))
    (K : ℕ) (sparse : Sparse D K) (regular : RegularFacts D) (possible : Possible D X) :
    Pr[p ~ D, (A X).mass (H p) ≥ (A X).mass (U X) ^ 2 / (K + 1) | X] ≥ 1 - (K : ℝ) / card (U X) :=
  squared_bound sparse regular A possible

-- Without `Innovation.Arithmetic`, the sum is Mathlib's.
example (f : Fin 3 → ℝ) : ∑ i, f i = Finset.univ.sum f := rfl
