import Innovation.Probability.TotalVariation
import Innovation.Textbook.Basic

/-! # The triangle inequality -/

namespace Innovation.Textbook

open Lean.Grind Std Prover

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω : Type} [FiniteType Ω]

/-- The triangle inequality. -/
@[prover_fact "triangle" says "abs(a + b) <= abs(a) + abs(b)" called "the triangle inequality" effort 2,
  catalogued classical {
  id := "triangle", title := "The triangle inequality"
  meaning := "Errors add up to at most the sum of their sizes."
  statement := r"For any numbers $a$ and $b$, $$|a + b| \le |a| + |b|.$$"
  sketch := r"Both $a + b$ and $-a - b$ are at most the right side."
  params := ["a", "b"], claim := "abs(a + b) <= abs(a) + abs(b)" }]
theorem triangle (a b : R) : absOf (a + b) ≤ absOf a + absOf b := by grind

@[prover_fact "triangle" says "abs(sum(y in T, f(y))) <= sum(y in T, abs(f(y)))" called "the triangle inequality"
  effort 2]
theorem triangle_sum (T : Ω → Prop) (f : Ω → R) :
    absOf (∑ y, indicator (T y) * f y) ≤ (∑ y, indicator (T y) * absOf (f y)) := by
  have side (σ : R) (sign : σ = 1 ∨ σ = -1) : σ * ∑ y, indicator (T y) * f y ≤ ∑ y, indicator (T y) * absOf (f y) :=
    sum_mul_left (α := Ω) σ _ ▸ sum_mono fun y => by rcases sign with rfl | rfl <;> grind
  have := side 1 (.inl rfl); have := side (-1) (.inr rfl)
  clear side; generalize ∑ y, indicator (T y) * f y = x, ∑ y, indicator (T y) * absOf (f y) = z at *; grind

@[prover_fact "triangle" says "abs(E[Z]) <= E[abs(Z)]" called "the triangle inequality" effort 2]
theorem triangle_mean (chance : Chance R W) (Z : W → R) (boundedZ : Bounded Z) :
    absOf (chance.law.expect Z) ≤ (chance.law.expect fun ω => absOf (Z ω)) := by
  have side σ := mean_le₂ (f := Z) (g := fun w => absOf (Z w)) (anyhow chance.law) σ (-1) 0
  have := side 1 (by clear side; grind); have := side (-1) (by clear side this; grind)
  clear side; generalize chance.law.expect Z = x, (chance.law.expect fun w => absOf (Z w)) = z at *; grind

@[prover_fact "triangle" says "TV(a, d) <= TV(a, b) + TV(b, d)" called "the triangle inequality"]
theorem triangle_TV (a b d : Distribution R Ω) : TV a d ≤ TV a b + TV b d := by
  have ⟨T, attained⟩ := exists_mass_sub_eq_TV a d
  have := mass_sub_le_TV a b T; have := mass_sub_le_TV b d T
  grind_linarith

end Innovation.Textbook
