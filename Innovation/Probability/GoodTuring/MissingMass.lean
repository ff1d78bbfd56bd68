import Innovation.Math.Exp.RareEvent
import Innovation.Probability.Concentration.Chernoff
import Innovation.Probability.GoodTuring.NegativeCorrelation

/-!
# The missing mass is concentrated

Negative correlation reduces its moment-generating function to one label at a time, where the bound for a
rare event applies. The tails are those of McAllester and Ortiz.

## Main statements

* `missingMass_moment`: `𝔼 exp (θ N M) ≤ exp (θ N 𝔼 M + N v)`, from a bound with `v` for one rare event.
* `missingMass_upper_tail`, `missingMass_lower_tail`: each tail is at most `exp (-N ε²)`.
-/

namespace Innovation

open Lean.Grind Std Distribution

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [Exponential R]
variable {Ω C : Type} [FiniteType Ω] [FiniteType C] (p : Distribution R Ω) (label : Ω → Option C) (N : Nat)

theorem missingMass_moment {θ v : R} (hv : 0 ≤ v)
    (rare : ∀ x q, 0 ≤ x → 0 ≤ q → q ≤ exp (-x) → 1 + (exp (θ * x) - 1) * q ≤ exp (θ * x * q + v * x)) :
    (p.iid N).expect (fun s => exp (θ * N * missingMass p label (List.ofFn s))) ≤
      exp (θ * N * meanMissingMass p label N + v * N) := by
  let x (c : C) := N * labelMass p label c
  let q (c : C) := (1 - labelMass p label c) ^ N
  have x₀ (c : C) : 0 ≤ x c := mul_nonneg natCast_nonneg (labelMass_nonneg ..)
  have signs : OneSigned fun c => exp (θ * x c) - 1 := by
    rcases Std.le_total (a := 0) (b := θ) with sign | sign
    · exact .of_nonneg fun c => OrderedAdd.sub_nonneg_iff.2 (exp_zero (R := R) ▸ exp_le_exp.2 (mul_nonneg sign (x₀ c)))
    · refine .of_nonpos (fun c => by have := exp_pos (θ * x c); grind_linarith) fun c => ?_
      have := exp_le_exp.2 (OrderedRing.mul_nonpos_of_nonpos_of_nonneg sign (x₀ c))
      rw [exp_zero] at this
      grind_linarith
  calc (p.iid N).expect fun s => exp (θ * N * missingMass p label (List.ofFn s))
    _ = (p.iid N).expect fun s => ∏ c, (1 + (exp (θ * x c) - 1) * indicator (timesSeen label (List.ofFn s) c = 0)) := by
      simp only [missingMass_eq_sum, ← sum_mul_left, exp_sum]
      refine expect_congr _ fun s => prod_congr fun c => ?_
      by_cases h : timesSeen label (List.ofFn s) c = 0
      · rw [indicator_of h, Semiring.one_mul, Semiring.mul_one, Semiring.mul_assoc, Semiring.add_comm,
          AddCommGroup.sub_add_cancel]
      · simp only [indicator_of_not h, Semiring.zero_mul, Semiring.mul_zero, exp_zero, Semiring.add_zero]
    _ ≤ ∏ c, (1 + (exp (θ * x c) - 1) * q c) := expect_prod_unseen_le p label signs N
    _ ≤ ∏ c, exp (θ * x c * q c + v * x c) :=
      prod_mono (fun c => Std.le_of_lt ((signs.unseen p label N).pos c)) fun c =>
        rare _ _ (x₀ c) (pow_nonneg (OrderedAdd.sub_nonneg_iff.2 (labelMass_le_one ..)) N)
          (one_sub_pow_le_exp (labelMass_le_one ..) N)
    _ = exp (θ * N * meanMissingMass p label N + v * N * ∑ c, labelMass p label c) := by
      simp only [← exp_sum, sum_add, meanMissingMass_eq, x, q, Semiring.mul_assoc, sum_mul_left,
        CommSemiring.mul_comm (_ ^ N : R)]
    _ ≤ _ := exp_le_exp.2 <| OrderedAdd.add_le_right _ <| by
      simpa only [Semiring.mul_one] using mul_le_mul_of_nonneg_left (sum_labelMass_le_one p label)
        (mul_nonneg hv natCast_nonneg)

private theorem quarter_moment {θ : R} (hθ : θ ≤ 2) :
    (p.iid N).expect (fun s => exp (θ * N * missingMass p label (List.ofFn s))) ≤
      exp (θ * N * meanMissingMass p label N + θ ^ 2 / 4 * N) :=
  missingMass_moment p label N (div_nonneg (sq_nonneg θ) (OrderedRing.ofNat_nonneg 4))
    fun _ _ hx q₀ hq => rare_event_moment_le hx q₀ hq hθ

variable {ε : R}

/-- The upper tail of the missing mass. -/
theorem missingMass_upper_tail (ε₀ : 0 ≤ ε) :
    (p.iid N).mass (fun s => meanMissingMass p label N + ε ≤ missingMass p label (List.ofFn s)) ≤
      exp (-(N * ε ^ 2)) := by
  by_cases ε₁ : ε ≤ 1
  · refine (p.iid N).chernoff (quarter_moment p label N (θ := 2 * ε) (by grind_linarith)) fun s large => ?_
    have := mul_le_mul_of_nonneg_left large (mul_nonneg ε₀ (natCast_nonneg (a := N)))
    generalize (N : R) = n at this
    grind_linarith
  · refine Std.le_trans (Std.le_of_eq ((p.iid N).mass_eq_zero fun s large => (ε₁ ?_).elim)) (exp_nonneg _)
    have : 0 ≤ meanMissingMass p label N := (p.iid N).expect_nonneg fun _ => missingMass_nonneg ..
    have := missingMass_le_one p label (List.ofFn s)
    grind_linarith

/-- The lower tail of the missing mass. -/
theorem missingMass_lower_tail (ε₀ : 0 ≤ ε) :
    (p.iid N).mass (fun s => missingMass p label (List.ofFn s) ≤ meanMissingMass p label N - ε) ≤
      exp (-(N * ε ^ 2)) :=
  (p.iid N).chernoff (quarter_moment p label N (θ := -2 * ε) (by grind_linarith)) fun s small => by
    have := mul_le_mul_of_nonneg_left small (mul_nonneg ε₀ (natCast_nonneg (a := N)))
    generalize (N : R) = n at this
    grind_linarith

end Innovation
