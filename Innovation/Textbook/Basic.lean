import Innovation.Prover.Attribute
import Innovation.Prover.Sums.Signs

/-!
# The textbook: what its proofs share

The textbook holds classical inequalities. Each is catalogued once, and is then registered with the prover in several
*forms*, under the same id. Nearly every proof takes the mean of an inequality that holds in each world.
-/

namespace Innovation.Catalogue

/-- What every entry of the textbook has. -/
def classical : Entry where
  source := .library
  standing := .known

end Innovation.Catalogue

namespace Innovation.Textbook

open Lean.Grind Std Prover

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W : Type} {P : Probability R W} {A : W → Prop} {f g h : W → R}

/-- A linear inequality that surely holds is true of the means. -/
theorem mean_le₃ (sure : P.Surely A) (a b c d : R) (each : ∀ w, A w → a * f w + b * g w + c * h w ≤ d)
    (hf : Bounded f := by bounded) (hg : Bounded g := by bounded) (hh : Bounded h := by bounded) :
    a * P.expect f + b * P.expect g + c * P.expect h ≤ d := by
  rw [← P.expect_mul_left a f, ← P.expect_mul_left b g, ← P.expect_mul_left c h, ← P.expect_add _ _,
    ← P.expect_add _ _, ← P.expect_const d]
  exact sure.expect_mono each

theorem mean_le₂ (sure : P.Surely A) (a b d : R) (each : ∀ w, A w → a * f w + b * g w ≤ d)
    (hf : Bounded f := by bounded) (hg : Bounded g := by bounded) : a * P.expect f + b * P.expect g ≤ d := by
  simpa only [Semiring.zero_mul, Semiring.add_zero] using
    mean_le₃ (h := f) sure a b 0 d (by simpa only [Semiring.zero_mul, Semiring.add_zero] using each) hf hg hf

theorem anyhow (P : Probability R W) : P.Surely fun _ => True := P.surely_of_forall fun _ => trivial

theorem mean_nonneg (sure : P.Surely fun w => f w ≥ 0) (hf : Bounded f := by bounded) : 0 ≤ P.expect f :=
  P.expect_const 0 ▸ sure.expect_mono fun _ => id

/-- A quadratic form that is never negative has no positive discriminant. -/
theorem discriminant {a b c : R} (nonneg : ∀ s t : R, 0 ≤ s ^ 2 * a + t ^ 2 * b - 2 * s * t * c) : c ^ 2 ≤ a * b := by
  by_cases positive : 0 < a
  · exact le_of_mul_le_mul_left (by have := nonneg c a; clear nonneg; grind only) positive
  · have zero : a = 0 := by have := nonneg 1 0; clear nonneg; grind only
    by_cases h : c = 0
    · exact Std.le_of_eq (by rw [zero, h]; clear nonneg; grobner)
    · have := nonneg ((b + 1) / (2 * c)) 1
      rw [zero, show ((b + 1) / (2 * c)) ^ 2 * 0 + 1 ^ 2 * b - 2 * ((b + 1) / (2 * c)) * 1 * c = -1 by
        clear this nonneg; grind only] at this
      clear nonneg; grind only

/-- Conversely, a quadratic form with no positive discriminant is never negative. -/
theorem form_nonneg {a b c : R} (ha : 0 ≤ a) (hb : 0 ≤ b) (below : c ^ 2 ≤ a * b) (s t : R) :
    0 ≤ s ^ 2 * a + t ^ 2 * b - 2 * s * t * c := OrderedAdd.sub_nonneg_iff.2 <| by
  have := mul_nonneg (sq_nonneg s) ha; have := mul_nonneg (sq_nonneg t) hb
  have := mul_le_mul_of_nonneg_left below (sq_nonneg (s * t)); have := sq_nonneg (s ^ 2 * a - t ^ 2 * b)
  exact le_of_sq_le_sq (by grind_linarith) (by grind_linarith)

/-! ## From a model's own `Pr` and `Surely` to those of its law -/

theorem Pr_law (chance : Chance R W) (A : W → Prop) : chance.Pr A = chance.law.Pr A := chance.Pr_eq A

theorem sure {chance : Chance R W} (given : chance.Surely A) : chance.law.Surely A := (chance.surely_iff A).1 given

end Innovation.Textbook
