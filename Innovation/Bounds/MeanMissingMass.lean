import Innovation.Probability.GoodTuring.SingletonRate
import Innovation.Probability.Sample
import Innovation.Bounds.Pointwise

/-!
# The missing mass of a sparse world shrinks with the corpus

## Main statements

* `expect_missingMass_le`: after `n` draws the missing mass has mean at most `|F|/(n + 1)`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω]

theorem expect_missingMass_le (p : Distribution R Ω) (n : Nat) :
    (p.sample n).expect (fun X => p.mass (U X)) ≤ card (F p) / (n + 1) := by
  have mean := meanMissingMass_eq p some n
  simp only [meanMissingMass, missingMass_some, labelMass, Option.some.injEq, p.mass_singleton] at mean
  refine Std.le_trans (Std.le_of_eq mean) ?_
  rw [← sum_indicator, ← sum_div]
  refine sum_mono fun y => (le_div_iff (natCast_add_one_pos n)).2 ?_
  by_cases fact : F p y
  · have := one_sub_pow_mul_le (p.nonneg y) (p.le_one y) n
    have := mul_le_mul_of_nonneg_left (p.le_one y) (pow_nonneg (a := 1 - p y) (by have := p.le_one y; grind only) n)
    rw [indicator_of fact]
    generalize (1 - p y) ^ n = q at *
    grind only
  · rw [indicator_of_not fact, (H_iff p y).1 fact]; grind only

end Innovation
