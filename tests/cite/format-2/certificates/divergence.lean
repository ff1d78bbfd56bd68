-- innovation-certificate: {"format": 2, "version": "0.1.0", "verdict": "proved", "theorem": "claim", "claim": "KL(g, p) > 1 -> g(H) = 0", "assume": ["sparse", "regular-facts"], "regular": "at-corpus", "model": "corpus", "argument": ["By the definition of the support, forall y in Omega: 0 < g(y) <-> g(y) != 0.", "In this model, forall y in O: y in F.", "In this model, forall y in supp(g): p(y) != 0.", "In this model, forall y in supp(g): g(y)/p(y) > 0.", "Term by term, g({y in Omega : p(y) = 0}) = 0.", "The rest is algebra."]}
import Innovation.Prover
import Innovation.Prover.Logs
import Innovation.Prover.Sums
import Innovation.Math.Exp.Log

-- Written by `innovation prove`. Check it with `lake env lean` on this file.
-- By the definition of the support, forall y in Omega: 0 < g(y) <-> g(y) != 0.
-- In this model, forall y in O: y in F.
-- In this model, forall y in supp(g): p(y) != 0.
-- In this model, forall y in supp(g): g(y)/p(y) > 0.
-- Term by term, g({y in Omega : p(y) = 0}) = 0.
-- The rest is algebra.

open Innovation Innovation.Arithmetic Lean.Grind Std Innovation.Prover
set_option linter.unusedVariables false

-- Assuming sparse; regular-facts: KL(g, p) > 1 -> g(H) = 0
theorem claim (R : Type) [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] [Lean.Grind.OrderedRing R] [ExpLog R] :
    ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (A : LanguageModel R Ω)
      (X : Corpus Ω) (K : Nat),
      1 ≤ K →
      K < size Ω →
      Possible D X →
      Sparse D K →
      RegularFactsAt D X →
      Surely[p ~ D, ∀ y : Ω, A X y ≠ 0 → A X y / p y > 0 | X] →
      Surely[p ~ D, ∀ y : Ω, A X y ≠ 0 → p y ≠ 0 | X] →
      Surely[p ~ D, (∑ y : Ω, indicator (A X y ≠ 0) * (A X y * log (A X y / p y))) > 1 → (A X).mass (H p) = 0 | X] := by
  intro Ω _ D A X K K_pos K_lt possible sparse regularFacts nonzero1' nonzero2'
  have nonzero1 : Surely[p ~ D, ∀ y : Ω, A X y ≠ 0 → A X y / p y > 0 | X] := nonzero1'
  have nonzero2 : Surely[p ~ D, ∀ y : Ω, A X y ≠ 0 → p y ≠ 0 | X] := nonzero2'
  have given3 : (∀ y : Ω, 0 < A X y ↔ A X y ≠ 0) := fun y => (Logs.pos_iff (A X) y)
  show Surely[p ~ D, (∑ y : Ω, indicator (A X y ≠ 0) * (A X y * log (A X y / p y))) > 1 → (A X).mass (H p) = 0 | X]
  let chance₀ := Prover.Corpus.chance possible
  let B₅ (p : Distribution R Ω) : Prop := (A X).mass (fun y₁ : Ω => ¬(0 < p y₁)) = 0
  let B₁₁ (p : Distribution R Ω) : Prop := 0 < (A X).mass (fun y₁ : Ω => ¬(0 < p y₁))
  let B₁₄ (p : Distribution R Ω) (z₁ : Ω) : Prop := p z₁ < 0
  let B₁₆ (z₁ : Ω) : Prop := A X z₁ < 0
  let B₁₉ (p : Distribution R Ω) (z₁ : Ω) : Prop := 1 / p z₁ = 0
  let B₂₀ (z₁ : Ω) : Prop := 0 < A X z₁
  let B₂₁ (p : Distribution R Ω) (z₁ : Ω) : Prop := 0 < A X z₁ / p z₁
  let B₂₂ (p : Distribution R Ω) (z₁ : Ω) : Prop := p z₁ = 0
  let B₂₃ (z₁ : Ω) : Prop := O X z₁
  let B₂₄ (p : Distribution R Ω) (z₁ : Ω) : Prop := 0 < p z₁
  let B₂₅ (p : Distribution R Ω) (z₁ : Ω) : Prop := 1 / p z₁ < 0
  let B₂₇ (z₁ : Ω) : Prop := A X z₁ = 0
  let B₂₈ (p : Distribution R Ω) : Prop := (A X).mass (fun y₁ : Ω => ¬(0 < p y₁)) < 0
  have given₆ : ∀ y₁ : Ω, 0 < A X y₁ ↔ ¬(A X y₁ = 0) := given3
  let Typical₀ (p : Distribution R Ω) : Prop := (∀ y₁ : Ω, O X y₁ → 0 < p y₁) ∧ (∀ y₁ : Ω, ¬(A X y₁ = 0) → 0 < A X y₁ / p y₁) ∧ (∀ y₁ : Ω, ¬(A X y₁ = 0) → ¬(p y₁ = 0)) ∧ True
  have sure₀ : chance₀.Surely Typical₀ := chance₀.both (surely_consistent possible) (chance₀.both (nonzero1) (chance₀.both (nonzero2) (chance₀.always fun _ => trivial)))
  have given₃ := fun (p : Distribution R Ω) (h : Typical₀ p) => h.1
  have given₉ := fun (p : Distribution R Ω) (h : Typical₀ p) => h.2.1
  have given₁₀ := fun (p : Distribution R Ω) (h : Typical₀ p) => h.2.2.1
  show (chance₀.Surely fun p => 1 < (∑ y₁ : Ω, indicator (¬(A X y₁ = 0)) * (A X y₁ * log (A X y₁ / p y₁))) → (A X).mass (fun y₁ : Ω => ¬(0 < p y₁)) = 0)
  refine chance₀.mono sure₀ fun p typical₀ => Classical.byContradiction fun denial₀ => ?_
  have h₅ : (¬(B₅ p)) := fun otherwise => ((Facts.not_implies denial₀).2 otherwise)
  have fact₂ : ∀ (p : Distribution R Ω), ∀ z₁ : Ω, 0 ≤ p z₁ := fun p z₁ => Distribution.nonneg _ _
  have fact₅ : ∀ z₁ : Ω, 0 ≤ A X z₁ := fun z₁ => Distribution.nonneg _ _
  have fact₉ : ∀ (p : Distribution R Ω), ∀ z₁ : Ω, p z₁ = 0 → 1 / p z₁ = 0 := fun p z₁ => Facts.inverse_zero _
  by_cases h₁₁ : (B₂₈ p)
  · have f₁₅ := fun (z₁ : Ω) (is₇ : (B₂₀ z₁)) (is₈ : (B₂₇ z₁)) => ((Or.elim (Facts.implies (Facts.iff (given₆ z₁)).1) (fun case₃ => (case₃ is₇)) fun case₃ => (case₃ is₈)) : False)
    have f₁₆ := fun (z₁ : Ω) => Facts.not_lt fun is₂₁ : (B₁₆ z₁) => ((Facts.le (fact₅ z₁)) is₂₁)
    have f₁₇ := fun (z₁ : Ω) (is₂ : (B₂₃ z₁)) (isnt₃ : (¬(B₂₄ p z₁))) => ((Or.elim (Facts.implies ((given₃ p typical₀) z₁)) (fun case₁ => (case₁ is₂)) fun case₁ => (isnt₃ case₁)) : False)
    have f₁₈ := fun (z₁ : Ω) (isnt₈ : (¬(B₂₇ z₁))) (is₁₂ : (B₂₂ p z₁)) => ((Or.elim (Facts.implies ((given₁₀ p typical₀) z₁)) (fun case₁ => (isnt₈ (Facts.not_not case₁))) fun case₁ => (case₁ is₁₂)) : False)
    have f₁₉ := fun (z₁ : Ω) (isnt₈ : (¬(B₂₇ z₁))) (isnt₉ : (¬(B₂₁ p z₁))) => ((Or.elim (Facts.implies ((given₉ p typical₀) z₁)) (fun case₁ => (isnt₈ (Facts.not_not case₁))) fun case₁ => (isnt₉ case₁)) : False)
    have f₂₀ := fun (z₁ : Ω) (isnt₈ : (¬(B₂₇ z₁))) (isnt₇ : (¬(B₂₀ z₁))) => ((Or.elim (Facts.implies (Facts.iff (given₆ z₁)).2) (fun case₃ => (isnt₈ (Facts.not_not case₃))) fun case₃ => (isnt₇ case₃)) : False)
    sums_to_zero []
      h₁₁ +
      (sum fun z₁ : Ω => (given fun if₀ : (B₂₀ z₁) => (given fun if₁ : (B₂₇ z₁) => (f₁₅ z₁ if₀ if₁))) * fails (B₂₄ p z₁) * (f₁₆ z₁)) +
      (sum fun z₁ : Ω => (given fun if₀ : (B₂₃ z₁) => (given fun if₁ : (¬(B₂₄ p z₁)) => (f₁₇ z₁ if₀ if₁))) * (fails (B₂₀ z₁) * holds (B₂₇ z₁) * (f₁₆ z₁) + holds (B₂₀ z₁) * fails (B₂₇ z₁) * (f₁₆ z₁))) +
      (sum fun z₁ : Ω => (given fun if₀ : (¬(B₂₇ z₁)) => (given fun if₁ : (B₂₂ p z₁) => (f₁₈ z₁ if₀ if₁))) * fails (B₂₃ z₁) * fails (B₂₄ p z₁) * holds (B₂₀ z₁) * holds (B₂₁ p z₁) * (f₁₆ z₁)) +
      (sum fun z₁ : Ω => (given fun if₀ : (¬(B₂₇ z₁)) => (given fun if₁ : (¬(B₂₁ p z₁)) => (f₁₉ z₁ if₀ if₁))) * fails (B₂₃ z₁) * fails (B₂₄ p z₁) * holds (B₂₀ z₁) * (f₁₆ z₁)) +
      (sum fun z₁ : Ω => (given fun if₀ : (¬(B₂₇ z₁)) => (given fun if₁ : (¬(B₂₀ z₁)) => (f₂₀ z₁ if₀ if₁))) * fails (B₂₄ p z₁) * (f₁₆ z₁)) +
      (sum fun y₁ : Ω => fails (B₂₄ p y₁) * fails (B₂₇ y₁) * holds (B₂₀ y₁) * fails (B₂₃ y₁) * holds (B₂₁ p y₁) * fails (B₂₂ p y₁) * (f₁₆ y₁)) +
      (sum fun y₁ : Ω => fails (B₂₄ p y₁) * holds (B₂₇ y₁) * fails (B₂₀ y₁) * fails (B₂₃ y₁) * (f₁₆ y₁))
  · have h₁₂ : (B₁₁ p) := Classical.byContradiction fun otherwise => (Or.elim (Facts.trichotomy ((A X).mass (fun y₁ : Ω => ¬(0 < p y₁)) : R) (0 : R)) (fun case₀ => (h₅ case₀)) fun case₀ => (Or.elim case₀ (fun case₁ => (h₁₁ case₁)) fun case₁ => (otherwise case₁)))
    have empty₁ : ∀ z₁ : Ω, (B₂₅ p z₁) → False := by
      intro a₁ h₁₃
      have h₁₄ : (¬(B₁₄ p a₁)) := fun otherwise => ((Facts.le ((fact₂ p) a₁)) otherwise)
      by_cases h₁₈ : (B₂₄ p a₁)
      · sums_to_zero [h₁₈]
          h₁₃ * h₁₈ +
          1
      · by_cases h₄₂ : (B₂₂ p a₁)
        · have h₄₄ : (B₁₉ p a₁) := Classical.byContradiction fun otherwise => (Or.elim (Facts.implies ((fact₉ p) a₁)) (fun case₁ => (case₁ h₄₂)) fun case₁ => (otherwise case₁))
          sums_to_zero []
            h₁₃ +
            h₄₄ * (-(1))
        · exact (Or.elim (Facts.trichotomy (p a₁ : R) (0 : R)) (fun case₀ => (h₄₂ case₀)) fun case₀ => (Or.elim case₀ (fun case₁ => (h₁₄ case₁)) fun case₁ => (h₁₈ case₁)))
    have empty₆ : ∀ z₁ : Ω, (¬(B₂₀ z₁)) → (B₂₁ p z₁) → False := by
      intro a₁ h₁₂₉ h₁₃₁
      have h₁₄₁ : (¬(B₂₅ p a₁)) := fun otherwise => (empty₁ a₁ otherwise)
      have f₄ := Facts.not_lt h₁₂₉
      have f₅ := Facts.not_lt h₁₄₁
      sums_to_zero []
        h₁₃₁ +
        f₄ * f₅
    have empty₇ : ∀ z₁ : Ω, (¬(B₂₄ p z₁)) → (¬(B₂₂ p z₁)) → False := by
      intro a₁ h₁₅₆ h₁₆₀
      have h₁₆₂ : (¬(B₁₄ p a₁)) := fun otherwise => ((Facts.le ((fact₂ p) a₁)) otherwise)
      exact (Or.elim (Facts.trichotomy (p a₁ : R) (0 : R)) (fun case₀ => (h₁₆₀ case₀)) fun case₀ => (Or.elim case₀ (fun case₁ => (h₁₆₂ case₁)) fun case₁ => (h₁₅₆ case₁)))
    have f₆ := fun (z₁ : Ω) (is₈ : (B₂₇ z₁)) => is₈
    have f₇ := fun (z₁ : Ω) (is₇ : (B₂₀ z₁)) (is₈ : (B₂₇ z₁)) => ((Or.elim (Facts.implies (Facts.iff (given₆ z₁)).1) (fun case₃ => (case₃ is₇)) fun case₃ => (case₃ is₈)) : False)
    have f₈ := fun (z₁ : Ω) => Facts.not_lt fun is₂₁ : (B₁₆ z₁) => ((Facts.le (fact₅ z₁)) is₂₁)
    have f₉ := fun (z₁ : Ω) (is₂ : (B₂₃ z₁)) (isnt₃ : (¬(B₂₄ p z₁))) => ((Or.elim (Facts.implies ((given₃ p typical₀) z₁)) (fun case₁ => (case₁ is₂)) fun case₁ => (isnt₃ case₁)) : False)
    have f₁₀ := fun (z₁ : Ω) (isnt₇ : (¬(B₂₀ z₁))) (is₉ : (B₂₁ p z₁)) => ((empty₆ z₁ isnt₇ is₉) : False)
    have f₁₁ := fun (z₁ : Ω) (isnt₃ : (¬(B₂₄ p z₁))) (isnt₁₂ : (¬(B₂₂ p z₁))) => ((empty₇ z₁ isnt₃ isnt₁₂) : False)
    have f₁₂ := fun (z₁ : Ω) (isnt₈ : (¬(B₂₇ z₁))) (is₁₂ : (B₂₂ p z₁)) => ((Or.elim (Facts.implies ((given₁₀ p typical₀) z₁)) (fun case₁ => (isnt₈ (Facts.not_not case₁))) fun case₁ => (case₁ is₁₂)) : False)
    have f₁₃ := fun (z₁ : Ω) (isnt₈ : (¬(B₂₇ z₁))) (isnt₉ : (¬(B₂₁ p z₁))) => ((Or.elim (Facts.implies ((given₉ p typical₀) z₁)) (fun case₁ => (isnt₈ (Facts.not_not case₁))) fun case₁ => (isnt₉ case₁)) : False)
    have f₁₄ := fun (z₁ : Ω) (isnt₈ : (¬(B₂₇ z₁))) (isnt₇ : (¬(B₂₀ z₁))) => ((Or.elim (Facts.implies (Facts.iff (given₆ z₁)).2) (fun case₃ => (isnt₈ (Facts.not_not case₃))) fun case₃ => (isnt₇ case₃)) : False)
    sums_to_zero []
      h₁₂ +
      (sum fun z₁ : Ω => (given fun if₀ : (B₂₇ z₁) => (f₆ z₁ if₀)) * fails (B₂₃ z₁) * fails (B₂₄ p z₁) * fails (B₂₀ z₁) * fails (B₂₁ p z₁) * holds (B₂₂ p z₁)) +
      (sum fun z₁ : Ω => (given fun if₀ : (B₂₀ z₁) => (given fun if₁ : (B₂₇ z₁) => (f₇ z₁ if₀ if₁))) * (-(fails (B₂₄ p z₁) * (f₈ z₁)))) +
      (sum fun z₁ : Ω => (given fun if₀ : (B₂₃ z₁) => (given fun if₁ : (¬(B₂₄ p z₁)) => (f₉ z₁ if₀ if₁))) * ((-(fails (B₂₀ z₁) * holds (B₂₇ z₁) * (f₈ z₁))) + (-(holds (B₂₀ z₁) * fails (B₂₇ z₁) * (f₈ z₁))))) +
      (sum fun z₁ : Ω => (given fun if₀ : (¬(B₂₀ z₁)) => (given fun if₁ : (B₂₁ p z₁) => (f₁₀ z₁ if₀ if₁))) * (-(fails (B₂₃ z₁) * fails (B₂₄ p z₁) * holds (B₂₇ z₁) * (f₈ z₁)))) +
      (sum fun z₁ : Ω => (given fun if₀ : (¬(B₂₄ p z₁)) => (given fun if₁ : (¬(B₂₂ p z₁)) => (f₁₁ z₁ if₀ if₁))) * ((-(fails (B₂₃ z₁) * fails (B₂₀ z₁) * holds (B₂₇ z₁) * fails (B₂₁ p z₁) * (f₈ z₁))) + (-(fails (B₂₃ z₁) * holds (B₂₀ z₁) * fails (B₂₇ z₁) * holds (B₂₁ p z₁) * (f₈ z₁))))) +
      (sum fun z₁ : Ω => (given fun if₀ : (¬(B₂₇ z₁)) => (given fun if₁ : (B₂₂ p z₁) => (f₁₂ z₁ if₀ if₁))) * (-(fails (B₂₃ z₁) * fails (B₂₄ p z₁) * holds (B₂₀ z₁) * holds (B₂₁ p z₁) * (f₈ z₁)))) +
      (sum fun z₁ : Ω => (given fun if₀ : (¬(B₂₇ z₁)) => (given fun if₁ : (¬(B₂₁ p z₁)) => (f₁₃ z₁ if₀ if₁))) * (-(fails (B₂₃ z₁) * fails (B₂₄ p z₁) * holds (B₂₀ z₁) * (f₈ z₁)))) +
      (sum fun z₁ : Ω => (given fun if₀ : (¬(B₂₇ z₁)) => (given fun if₁ : (¬(B₂₀ z₁)) => (f₁₄ z₁ if₀ if₁))) * (-(fails (B₂₄ p z₁) * (f₈ z₁))))
