-- innovation-certificate: {"format": 2, "version": "0.1.0", "verdict": "proved", "theorem": "claim", "claim": "p(U) <= 2*g(U)", "assume": [], "regular": "at-corpus", "model": "corpus", "given": ["forall y in U: g(y) > 0 -> p(y)/g(y) <= 2"], "argument": ["In this model, forall y in U: g(y) != 0.", "Term by term, p(H) <= 0.", "Term by term, g(y) != 0 -> g(y)*(1/g(y)) = 1.", "By assumption, sum(y in {y in U & F : g(y) > 0}, p(y)*g(y)*(1/g(y))) <= 2*g({y in U & F : g(y) > 0}).", "The rest is algebra."]}
import Innovation.Prover.Sums

-- Written by `innovation prove`. Check it with `lake env lean` on this file.
-- In this model, forall y in U: g(y) != 0.
-- Term by term, p(H) <= 0.
-- Term by term, g(y) != 0 -> g(y)*(1/g(y)) = 1.
-- By assumption, sum(y in {y in U & F : g(y) > 0}, p(y)*g(y)*(1/g(y))) <= 2*g({y in U & F : g(y) > 0}).
-- The rest is algebra.

open Innovation Innovation.Arithmetic Lean.Grind Std Innovation.Prover
set_option linter.unusedVariables false

-- Assuming forall y in U: g(y) > 0 -> p(y)/g(y) <= 2: p(U) <= 2*g(U)
theorem claim (R : Type) [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] [Lean.Grind.OrderedRing R] :
    ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (A : LanguageModel R Ω)
      (X : Corpus Ω) (K : Nat),
      1 ≤ K →
      K < size Ω →
      Possible D X →
      Surely[p ~ D, ∀ y : Ω, U X y → A X y > 0 → p y / A X y ≤ 2 | X] →
      (∀ y : Ω, U X y → A X y ≠ 0) →
      Surely[p ~ D, p.mass (U X) ≤ 2 * (A X).mass (U X) | X] := by
  intro Ω _ D A X K K_pos K_lt possible given1 nonzero1
  let chance₀ := Prover.Corpus.chance possible
  let B₃ (p : Distribution R Ω) : Prop := 2 * (A X).mass (fun y₁ : Ω => ¬(O X y₁)) < p.mass (fun y₁ : Ω => ¬(O X y₁))
  let B₉ (p : Distribution R Ω) (z₁ : Ω) : Prop := 2 < p z₁ / A X z₁
  let B₁₀ (z₁ : Ω) : Prop := A X z₁ < 0
  let B₁₂ (p : Distribution R Ω) (z₁ : Ω) : Prop := p z₁ < 0
  let B₁₄ (z₁ : Ω) : Prop := A X z₁ * (1 / A X z₁) = 1
  let B₁₅ (z₁ : Ω) : Prop := 1 / A X z₁ = 0
  let B₁₆ (z₁ : Ω) : Prop := A X z₁ = 0
  let B₁₇ (z₁ : Ω) : Prop := 0 < A X z₁
  let B₁₈ (z₁ : Ω) : Prop := 1 / A X z₁ < 0
  let B₁₉ (p : Distribution R Ω) (z₁ : Ω) : Prop := 0 < p z₁
  let B₂₀ (z₁ : Ω) : Prop := O X z₁
  have given₅ : ∀ y₁ : Ω, ¬(O X y₁) → ¬(A X y₁ = 0) := nonzero1
  let Typical₀ (p : Distribution R Ω) : Prop := (∀ y₁ : Ω, ¬(O X y₁) → 0 < A X y₁ → p y₁ / A X y₁ ≤ 2) ∧ True
  have sure₀ : chance₀.Surely Typical₀ := chance₀.both (given1) (chance₀.always fun _ => trivial)
  have given₄ := fun (p : Distribution R Ω) (h : Typical₀ p) => h.1
  show (chance₀.Surely fun p => p.mass (fun y₁ : Ω => ¬(O X y₁)) ≤ 2 * (A X).mass (fun y₁ : Ω => ¬(O X y₁)))
  refine chance₀.mono sure₀ fun p typical₀ => Classical.byContradiction fun denial₀ => ?_
  have h₃ : (B₃ p) := Classical.byContradiction fun otherwise => (otherwise (Facts.not_le denial₀))
  have fact₂ : ∀ z₁ : Ω, 0 ≤ A X z₁ := fun z₁ => Distribution.nonneg _ _
  have fact₅ : ∀ (p : Distribution R Ω), ∀ z₁ : Ω, 0 ≤ p z₁ := fun p z₁ => Distribution.nonneg _ _
  have fact₈ : ∀ z₁ : Ω, ¬(A X z₁ = 0) → A X z₁ * (1 / A X z₁) = 1 := fun z₁ => Facts.inverse _
  have fact₉ : ∀ z₁ : Ω, A X z₁ = 0 → 1 / A X z₁ = 0 := fun z₁ => Facts.inverse_zero _
  have empty₁ : ∀ z₁ : Ω, (B₁₈ z₁) → False := by
    intro a₁ h₉
    have h₁₀ : (¬(B₁₀ a₁)) := fun otherwise => ((Facts.le (fact₂ a₁)) otherwise)
    by_cases h₁₄ : (B₁₇ a₁)
    · sums_to_zero [h₁₄]
        h₉ * h₁₄ +
        1
    · by_cases h₂₁ : (B₁₆ a₁)
      · have h₂₃ : (B₁₅ a₁) := Classical.byContradiction fun otherwise => (Or.elim (Facts.implies (fact₉ a₁)) (fun case₁ => (case₁ h₂₁)) fun case₁ => (otherwise case₁))
        sums_to_zero []
          h₉ +
          h₂₃ * (-(1))
      · exact (Or.elim (Facts.trichotomy (A X a₁ : R) (0 : R)) (fun case₀ => (h₂₁ case₀)) fun case₀ => (Or.elim case₀ (fun case₁ => (h₁₀ case₁)) fun case₁ => (h₁₄ case₁)))
  have f₁ := fun (z₁ : Ω) (isnt₃ : (¬(B₁₉ p z₁))) => Facts.not_lt isnt₃
  have f₂ := fun (z₁ : Ω) (isnt₆ : (¬(B₁₆ z₁))) => Classical.byContradiction fun isnt₁₅ : (¬(B₁₄ z₁)) => (Or.elim (Facts.implies (fact₈ z₁)) (fun case₁ => (isnt₆ (Facts.not_not case₁))) fun case₁ => (isnt₁₅ case₁))
  have f₃ := fun (z₁ : Ω) => Facts.not_lt fun is₁₂ : (B₁₂ p z₁) => ((Facts.le ((fact₅ p) z₁)) is₁₂)
  have f₄ := fun (z₁ : Ω) (isnt₄ : (¬(B₁₇ z₁))) => Facts.not_lt isnt₄
  have f₅ := fun (z₁ : Ω) => Facts.not_lt fun is₂₈ : (B₁₈ z₁) => (empty₁ z₁ is₂₈)
  have f₆ := fun (z₁ : Ω) (isnt₂ : (¬(B₂₀ z₁))) (is₄ : (B₁₇ z₁)) => Facts.not_lt fun is₅ : (B₉ p z₁) => (Or.elim (Facts.implies ((given₄ p typical₀) z₁)) (fun case₁ => (isnt₂ (Facts.not_not case₁))) fun case₁ => (Or.elim (Facts.implies case₁) (fun case₂ => (case₂ is₄)) fun case₂ => ((Facts.le case₂) is₅)))
  have f₇ := fun (z₁ : Ω) => Facts.not_lt fun is₉ : (B₁₀ z₁) => ((Facts.le (fact₂ z₁)) is₉)
  have f₈ := fun (z₁ : Ω) (isnt₂ : (¬(B₂₀ z₁))) (is₆ : (B₁₆ z₁)) => ((Or.elim (Facts.implies (given₅ z₁)) (fun case₁ => (isnt₂ (Facts.not_not case₁))) fun case₁ => (case₁ is₆)) : False)
  sums_to_zero []
    h₃ +
    (sum fun z₁ : Ω => (given fun if₀ : (¬(B₁₉ p z₁)) => (f₁ z₁ if₀)) * fails (B₂₀ z₁) * fails (B₁₆ z₁)) +
    (sum fun z₁ : Ω => (given fun if₀ : (¬(B₁₆ z₁)) => (f₂ z₁ if₀)) * (-(fails (B₂₀ z₁) * holds (B₁₉ p z₁) * (f₃ z₁)))) +
    (sum fun z₁ : Ω => (given fun if₀ : (¬(B₁₇ z₁)) => (f₄ z₁ if₀)) * fails (B₂₀ z₁) * holds (B₁₉ p z₁) * fails (B₁₆ z₁) * (f₃ z₁) * (f₅ z₁)) +
    (sum fun z₁ : Ω => (given fun if₀ : (¬(B₂₀ z₁)) => (given fun if₁ : (B₁₇ z₁) => (f₆ z₁ if₀ if₁))) * holds (B₁₉ p z₁) * fails (B₁₆ z₁) * (f₇ z₁)) +
    (sum fun z₁ : Ω => (given fun if₀ : (¬(B₂₀ z₁)) => (given fun if₁ : (B₁₆ z₁) => (f₈ z₁ if₀ if₁))) * ((-((f₃ z₁))) + 2 * (f₇ z₁))) +
    2 * (sum fun y₁ : Ω => fails (B₂₀ y₁) * fails (B₁₉ p y₁) * holds (B₁₇ y₁) * fails (B₁₆ y₁) * (f₇ y₁)) +
    2 * (sum fun y₁ : Ω => fails (B₂₀ y₁) * fails (B₁₇ y₁) * fails (B₁₆ y₁) * (f₇ y₁))
