import Innovation.Probability.Bounded
import Innovation.Witness.Meaning

/-!
# Random names and second models, as a witness lists them

A witness lists only masses, which are not negative. A certificate makes each such name from one more function of
the world: a set is its support, a number or a function is `clamped`, and a distribution is `proportional` to it. Those
are bounded, or are distributions, whatever the function is. So the checker need test nothing more.
-/

namespace Innovation.Witness
open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω : Type} [FiniteType Ω]

/-- What the user's names are made from. -/
structure Own (R W Ω : Type) extends Fixed R Ω where
  /-- The functions of the world that come after the model's. -/
  varying : Nat → W → Ω → R

theorem bounded_clamped (c : R) (f : W → R) : Bounded fun w => maxOf (-c) (minOf c (f w)) :=
  ⟨absOf c, fun w => by grind⟩

/-- The distribution proportional to the positive part of `f`; or the uniform one, if that is 0. -/
noncomputable def proportional (some : Ω) (f : Ω → R) : Distribution R Ω :=
  have positive y : 0 ≤ maxOf (f y) 0 := by grind
  have nonneg y : 0 ≤ maxOf (f y) 0 + indicator (∑ z, maxOf (f z) 0 = 0) := by
    have := positive y; have := indicator_nonneg (R := R) (∑ z, maxOf (f z) 0 = 0); clear positive; grind only
  .normalize _ nonneg <| by
    by_cases none : ∑ z, maxOf (f z) 0 = 0
    · refine Std.lt_of_lt_of_le ?_ (le_sum nonneg some)
      have := positive some
      rw [indicator_of none]; clear nonneg positive none; grind only
    · simp only [indicator_of_not none, Semiring.add_zero]
      exact Std.lt_of_le_of_ne (sum_nonneg positive) (Ne.symm none)

end Innovation.Witness
