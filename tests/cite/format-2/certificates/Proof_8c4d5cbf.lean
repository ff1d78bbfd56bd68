-- innovation-certificate: {"format": 2, "version": "0.1.0", "verdict": "proved", "theorem": "claim", "claim": "floor <= 0 -> recall + coarsen(random) >= floor", "assume": ["defined"], "regular": "at-corpus", "model": "corpus", "let": {"recall": "g(F & U)"}, "assumptions": {"defined": "forall y in random: coarsen(y) >= 0"}, "sets": ["random"], "functions": ["coarsen"], "params": ["floor"], "argument": ["By defined, forall y in random: coarsen(y) >= 0.", "In this model, forall y in O: y in F.", "By the premise, floor <= 0.", "The rest is algebra."]}
import Innovation.Prover.Sums

-- Written by `innovation prove`. Check it with `lake env lean` on this file.
-- By defined, forall y in random: coarsen(y) >= 0.
-- In this model, forall y in O: y in F.
-- By the premise, floor <= 0.
-- The rest is algebra.

open Innovation Innovation.Arithmetic Lean.Grind Std Innovation.Prover
set_option linter.unusedVariables false

-- Assuming defined: floor <= 0 -> recall + coarsen(random) >= floor
theorem claim (R : Type) [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] [Lean.Grind.OrderedRing R] :
    ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (A : LanguageModel R Ω)
      (X : Corpus Ω) (K : Nat) («floor» : R) (coarsen' : Ω → R) («random» : Ω → Prop),
      1 ≤ K →
      K < size Ω →
      Possible D X →
      (∀ y : Ω, «random» y → coarsen' y ≥ 0) →
      Surely[p ~ D, «floor» ≤ 0 → (A X).mass (fun y : Ω => F p y ∧ U X y) + (∑ y : Ω, indicator («random» y) * coarsen' y) ≥ «floor» | X] := by
  intro Ω _ D A X K «floor» coarsen' «random» K_pos K_lt possible given1
  let chance₀ := Prover.Corpus.chance possible
  let B₃ : Prop := 0 < «floor»
  let B₄ (p : Distribution R Ω) : Prop := (A X).mass (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) + (∑ y : Ω, indicator («random» y) * coarsen' y) < «floor»
  let B₉ (z₁ : Ω) : Prop := coarsen' z₁ < 0
  let B₁₀ (z₁ : Ω) : Prop := A X z₁ < 0
  let B₁₄ (z₁ : Ω) : Prop := «random» z₁
  let B₁₅ (z₁ : Ω) : Prop := O X z₁
  let B₁₆ (p : Distribution R Ω) (z₁ : Ω) : Prop := 0 < p z₁
  have given₄ : ∀ y₁ : Ω, «random» y₁ → 0 ≤ coarsen' y₁ := given1
  let Typical₀ (p : Distribution R Ω) : Prop := (∀ y₁ : Ω, O X y₁ → 0 < p y₁) ∧ True
  have sure₀ : chance₀.Surely Typical₀ := chance₀.both (surely_consistent possible) (chance₀.always fun _ => trivial)
  have given₃ := fun (p : Distribution R Ω) (h : Typical₀ p) => h.1
  show (chance₀.Surely fun p => «floor» ≤ 0 → «floor» ≤ (A X).mass (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) + (∑ y : Ω, indicator («random» y) * coarsen' y))
  refine chance₀.mono sure₀ fun p typical₀ => Classical.byContradiction fun denial₀ => ?_
  have h₃ : (¬B₃) := fun otherwise => ((Facts.le (Facts.not_implies denial₀).1) otherwise)
  have h₄ : (B₄ p) := Classical.byContradiction fun otherwise => (otherwise (Facts.not_le (Facts.not_implies denial₀).2))
  have fact₂ : ∀ z₁ : Ω, 0 ≤ A X z₁ := fun z₁ => Distribution.nonneg _ _
  have f₁ := Facts.not_lt h₃
  have f₂ := fun (z₁ : Ω) (is₄ : (B₁₄ z₁)) (is₅ : (B₉ z₁)) => ((Or.elim (Facts.implies (given₄ z₁)) (fun case₁ => (case₁ is₄)) fun case₁ => ((Facts.le case₁) is₅)) : False)
  have f₃ := fun (z₁ : Ω) => Facts.not_lt fun is₉ : (B₁₀ z₁) => ((Facts.le (fact₂ z₁)) is₉)
  have f₄ := fun (z₁ : Ω) (is₂ : (B₁₅ z₁)) (isnt₃ : (¬(B₁₆ p z₁))) => ((Or.elim (Facts.implies ((given₃ p typical₀) z₁)) (fun case₁ => (case₁ is₂)) fun case₁ => (isnt₃ case₁)) : False)
  have f₅ := fun (z₁ : Ω) (isnt₅ : (¬(B₉ z₁))) => Facts.not_lt isnt₅
  sums_to_zero []
    h₄ +
    f₁ +
    (sum fun z₁ : Ω => (given fun if₀ : (B₁₄ z₁) => (given fun if₁ : (B₉ z₁) => (f₂ z₁ if₀ if₁))) * (fails (B₁₅ z₁) * holds (B₁₆ p z₁) * (f₃ z₁) + fails (B₁₅ z₁) * fails (B₁₆ p z₁) * number (coarsen' z₁ : R) + holds (B₁₆ p z₁) * number (coarsen' z₁ : R))) +
    (sum fun z₁ : Ω => (given fun if₀ : (B₁₅ z₁) => (given fun if₁ : (¬(B₁₆ p z₁)) => (f₄ z₁ if₀ if₁))) * holds (B₁₄ z₁) * number (coarsen' z₁ : R)) +
    (sum fun y₁ : Ω => holds (B₁₆ p y₁) * fails (B₁₅ y₁) * fails (B₁₄ y₁) * holds (B₉ y₁) * (f₃ y₁)) +
    (sum fun y₁ : Ω => fails (B₁₆ p y₁) * fails (B₁₅ y₁) * holds (B₁₄ y₁) * fails (B₉ y₁) * (given fun if₀ : (¬(B₉ y₁)) => (f₅ y₁ if₀))) +
    (sum fun y₁ : Ω => holds (B₁₆ p y₁) * fails (B₁₅ y₁) * fails (B₉ y₁) * (f₃ y₁)) +
    (sum fun y₁ : Ω => holds (B₁₆ p y₁) * holds (B₁₄ y₁) * fails (B₉ y₁) * (given fun if₀ : (¬(B₉ y₁)) => (f₅ y₁ if₀)))
