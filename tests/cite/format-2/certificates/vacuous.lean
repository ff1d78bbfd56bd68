-- innovation-certificate: {"format": 2, "version": "0.1.0", "verdict": "proved", "theorem": "claim", "claim": "0 > 0", "assume": ["sparse", "regular-facts"], "regular": "at-corpus", "model": "corpus", "given": ["Pr[forall y in U: p(y) > 0] = 1"], "argument": ["In this model, forall y in O: y in F.", "By assumption, forall y in U: p(y) > 0.", "By sparse, |F| <= K.", "The rest is algebra."]}
import Innovation.Prover.Sums

-- Written by `innovation prove`. Check it with `lake env lean` on this file.
-- In this model, forall y in O: y in F.
-- By assumption, forall y in U: p(y) > 0.
-- By sparse, |F| <= K.
-- The rest is algebra.

open Innovation Innovation.Arithmetic Lean.Grind Std Innovation.Prover
set_option linter.unusedVariables false

-- Assuming sparse; regular-facts; Pr[forall y in U: p(y) > 0] = 1: 0 > 0
theorem claim (R : Type) [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] [Lean.Grind.OrderedRing R] :
    ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (X : Corpus Ω)
      (K : Nat),
      1 ≤ K →
      K < size Ω →
      Possible D X →
      Sparse D K →
      RegularFactsAt D X →
      Surely[p ~ D, ∀ y : Ω, U X y → p y > 0 | X] →
      (0 : R) > 0 := by
  intro Ω _ D X K K_pos K_lt possible sparse regularFacts given3
  let chance₀ := Prover.Corpus.chance possible
  let B₂ : Prop := (K : R) < (size Ω : R)
  let B₃ (p : Distribution R Ω) : Prop := (K : R) < (card (fun y₁ : Ω => 0 < p y₁) : R)
  let B₁₀ (z₁ : Ω) : Prop := O X z₁
  let B₁₁ (p : Distribution R Ω) (z₁ : Ω) : Prop := 0 < p z₁
  have given₂ : (K : R) < (size Ω : R) := natCast_lt.2 K_lt
  let Typical₀ (p : Distribution R Ω) : Prop := (∀ y₁ : Ω, O X y₁ → 0 < p y₁) ∧ ((card (fun y₁ : Ω => 0 < p y₁) : R) ≤ (K : R)) ∧ (∀ y₁ : Ω, ¬(O X y₁) → 0 < p y₁) ∧ True
  have sure₀ : chance₀.Surely Typical₀ := chance₀.both (surely_consistent possible) (chance₀.both (Prover.Corpus.sparse possible sparse) (chance₀.both (given3) (chance₀.always fun _ => trivial)))
  have given₃ := fun (p : Distribution R Ω) (h : Typical₀ p) => h.1
  have given₄ := fun (p : Distribution R Ω) (h : Typical₀ p) => h.2.1
  have given₆ := fun (p : Distribution R Ω) (h : Typical₀ p) => h.2.2.1
  show (0 : R) < 0
  refine chance₀.in_some_world sure₀ fun p typical₀ => Classical.byContradiction fun denial₀ => ?_
  have h₂ : B₂ := Classical.byContradiction fun otherwise => (otherwise given₂)
  have h₃ : (¬(B₃ p)) := fun otherwise => ((Facts.le (given₄ p typical₀)) otherwise)
  have f₁ := Facts.not_lt h₃
  have f₂ := fun (z₁ : Ω) (is₂ : (B₁₀ z₁)) (isnt₃ : (¬(B₁₁ p z₁))) => ((Or.elim (Facts.implies ((given₃ p typical₀) z₁)) (fun case₁ => (case₁ is₂)) fun case₁ => (isnt₃ case₁)) : False)
  have f₃ := fun (z₁ : Ω) (isnt₂ : (¬(B₁₀ z₁))) (isnt₃ : (¬(B₁₁ p z₁))) => ((Or.elim (Facts.implies ((given₆ p typical₀) z₁)) (fun case₁ => (isnt₂ (Facts.not_not case₁))) fun case₁ => (isnt₃ case₁)) : False)
  sums_to_zero []
    h₂ +
    f₁ +
    (sum fun z₁ : Ω => (given fun if₀ : (B₁₀ z₁) => (given fun if₁ : (¬(B₁₁ p z₁)) => (f₂ z₁ if₀ if₁))) * (-(1))) +
    (sum fun z₁ : Ω => (given fun if₀ : (¬(B₁₀ z₁)) => (given fun if₁ : (¬(B₁₁ p z₁)) => (f₃ z₁ if₀ if₁))) * (-(1)))
