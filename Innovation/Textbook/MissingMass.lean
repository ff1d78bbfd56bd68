import Innovation.Prover.Joint
import Innovation.Prover.Logs.Curve

/-!
# The mean missing mass of a sparse world

These are the two bounds of Berend and Kontorovich, "The missing mass problem" (2012). Each sums a line that lies
above `x * exp (-n * x)` over the facts.
-/

namespace Innovation.Textbook

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {K n : Nat}

private theorem below_line (sparse : Sparse D K) {height slope : R} (nonneg : 0 ≤ height)
    (line : ∀ x : R, 0 < x → x * exp (-(n * x)) ≤ height + slope * x) :
    𝔼[p ~ D, X ~ p ^ n, p.mass (U X)] ≤ K * height + slope :=
  Prover.Joint.mean_le_of_worlds <| sparse.mono fun p few => by
    have mean := meanMissingMass_eq p some n
    simp only [meanMissingMass, missingMass_some, labelMass, Option.some.injEq, p.mass_singleton] at mean
    refine Std.le_trans (Std.le_of_eq mean) (Std.le_trans (b := ∑ y, (indicator (F p y) * height + slope * p y)) ?_ ?_)
    · refine sum_mono fun y => ?_
      by_cases fact : F p y
      · rw [indicator_of fact, Semiring.one_mul, CommSemiring.mul_comm _ (p y)]
        exact Std.le_trans (mul_le_mul_of_nonneg_left (one_sub_pow_le_exp (p.le_one y) n) (p.nonneg y)) (line _ fact)
      · rw [indicator_of_not fact, Std.le_antisymm (Std.not_lt.1 fact) (p.nonneg y)]
        simp only [Semiring.zero_mul, Semiring.mul_zero, Semiring.add_zero, Std.le_refl]
    · rw [sum_add, sum_mul_right, sum_indicator, sum_mul_left, p.sum_one, Semiring.mul_one]
      exact OrderedAdd.add_le_add (mul_le_mul_of_nonneg_right (natCast_le.2 few) nonneg) (Std.le_refl _)

@[prover_fact says "n > 0 -> E_X[p(U)] <= K/(exp(1)*n)" called "the bound of Berend and Kontorovich"]
theorem missing_mass_of_many (sparse : Sparse D K) :
    (n : R) > 0 → 𝔼[p ~ D, X ~ p ^ n, p.mass (U X)] ≤ (K : R) / (exp 1 * (n : R)) := fun drawn => by
  have pos := mul_pos (exp_pos (1 : R)) drawn
  have := below_line (n := n) sparse (slope := 0) (div_nonneg OrderedRing.zero_le_one (Std.le_of_lt pos)) fun x _ => by
    rw [Semiring.zero_mul, Semiring.add_zero, le_div_iff pos]
    have := mul_le_mul_of_nonneg_right (exp_tangent_le 1 (n * x)) (exp_nonneg (-(n * x)))
    rw [exp_mul_exp_neg] at this; generalize (n : R) = m at *; grind_linarith
  rwa [Semiring.add_zero, Field.mul_div, Semiring.mul_one] at this

@[prover_fact says "0 < K -> n <= K -> E_X[p(U)] <= exp(-n/K)" called "the bound of Berend and Kontorovich"]
theorem missing_mass_of_few (sparse : Sparse D K) :
    (0 : R) < (K : R) → (n : R) ≤ (K : R) → 𝔼[p ~ D, X ~ p ^ n, p.mass (U X)] ≤ exp (-(n : R) / (K : R)) := fun pos few => by
  have size : 0 ≤ (n : R) := natCast_nonneg
  have inverse := Field.mul_inv_cancel (Std.ne_of_lt pos).symm
  have sign : 0 ≤ (K : R)⁻¹ := Field.IsOrdered.inv_nonneg_iff.2 (Std.le_of_lt pos)
  have room := OrderedAdd.sub_nonneg_iff.2 (inverse ▸ mul_le_mul_of_nonneg_right few sign)
  rw [Field.div_eq_mul_inv]
  generalize (K : R)⁻¹ = u at *
  have corner := mul_nonneg (mul_nonneg size sign) sign
  -- The line is the tangent at the uniform mass.
  refine Std.le_trans (below_line sparse (slope := exp (-n * u) * (1 - n * u))
    (mul_nonneg (exp_nonneg (-n * u)) corner) fun x large => ?_) (Std.le_of_eq ?_)
  · have := mul_le_mul_of_nonneg_right (exp_tangent_le (-(n * x)) (-n * u))
      (OrderedAdd.add_le_add corner (mul_nonneg room (Std.le_of_lt large)) |> Std.le_trans (Std.le_of_eq (Semiring.add_zero 0).symm))
    have := mul_nonneg (exp_nonneg (-(n * x))) (mul_nonneg (mul_nonneg size room) (sq_nonneg (x - u)))
    clear inverse; generalize exp (-(n * x)) = e, exp (-n * u) = f at *; generalize (n : R) = m at *; grind_linarith
  · generalize exp (-n * u) = f; generalize (n : R) = m, (K : R) = k at *; grobner

end Innovation.Textbook
