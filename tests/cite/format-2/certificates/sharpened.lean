-- innovation-certificate: {"format": 2, "version": "0.1.0", "verdict": "proved", "theorem": "claim", "claim": "E[1/|F & U| | |F & U| > 0]*E[|F & U|] >= 1", "assume": ["sparse", "regular-facts"], "regular": "at-corpus", "model": "corpus", "sizes": {"|Omega|": 4, "|O|": 1, "K": 2}, "argument": ["In every world where |F & U| <= 0, also |F & U| = 0.", "In this model, |F & U| != 0.", "In this model, forall y in O: y in F.", "By sparse, E[|F|] <= K.", "By the definition of the event, E[|F & U|] >= 1.", "The rest is algebra."]}
import Innovation.Prover.Sums

-- Written by `innovation prove`. Check it with `lake env lean` on this file.
-- In every world where |F & U| <= 0, also |F & U| = 0.
-- In this model, |F & U| != 0.
-- In this model, forall y in O: y in F.
-- By sparse, E[|F|] <= K.
-- By the definition of the event, E[|F & U|] >= 1.
-- The rest is algebra.

open Innovation Innovation.Arithmetic Lean.Grind Std Innovation.Prover
set_option linter.unusedVariables false

-- Assuming sparse; regular-facts; |Omega| = 4; |O| = 1; K = 2: E[1/|F & U| | |F & U| > 0]*E[|F & U|] >= 1
theorem claim (R : Type) [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] [Lean.Grind.OrderedRing R] :
    ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (X : Corpus Ω)
      (K : Nat),
      1 ≤ K →
      K < size Ω →
      Possible D X →
      Sparse D K →
      RegularFactsAt D X →
      Pr[p ~ D, (card (fun y : Ω => F p y ∧ U X y) : R) > 0 | X] ≠ 0 →
      Surely[p ~ D, (card (fun y : Ω => F p y ∧ U X y) : R) ≠ 0 | X] →
      (size Ω : R) = 4 →
      (card (O X) : R) = 1 →
      (K : R) = 2 →
      𝔼[p ~ D, indicator ((card (fun y : Ω => F p y ∧ U X y) : R) > 0) * (1 / (card (fun y : Ω => F p y ∧ U X y) : R)) | X] / Pr[p ~ D, (card (fun y : Ω => F p y ∧ U X y) : R) > 0 | X] * 𝔼[p ~ D, (card (fun y : Ω => F p y ∧ U X y) : R) | X] ≥ 1 := by
  intro Ω _ D X K K_pos K_lt possible sparse regularFacts nonzero1 nonzero2 size1 size2 size3
  let chance₀ := Prover.Corpus.chance possible
  let B₃ : Prop := (chance₀.Pr fun p => 0 < (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R)) = 0
  let B₅ : Prop := (card (fun y₁ : Ω => O X y₁) : R) = 1
  let B₆ : Prop := (K : R) = 2
  let B₇ : Prop := (chance₀.law.expect fun p => indicator (0 < (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R)) * (1 / (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R))) / (chance₀.Pr fun p => 0 < (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R)) * (chance₀.law.expect fun p => (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R)) < 1
  let B₈ : Prop := (K : R) < 0
  let B₉ (p : Distribution R Ω) : Prop := (K : R) < (card (fun y₁ : Ω => 0 < p y₁) : R)
  let B₁₄ (p : Distribution R Ω) : Prop := (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R) * (1 / (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R)) = 1
  let B₁₇ (p : Distribution R Ω) : Prop := (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R) = 0
  let B₁₈ (p : Distribution R Ω) : Prop := (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R) < 0
  let B₁₉ (p : Distribution R Ω) (z₁ : Ω) : Prop := 0 < p z₁
  let B₂₀ (z₁ : Ω) : Prop := O X z₁
  let B₂₁ (p : Distribution R Ω) : Prop := 0 < (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R)
  let B₂₂ (p : Distribution R Ω) : Prop := 1 / (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R) < 0
  let B₂₃ : Prop := (chance₀.Pr fun p => 0 < (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R)) < 0
  let B₂₄ : Prop := 0 < (chance₀.Pr fun p => 0 < (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R))
  have given₆ : ¬((chance₀.Pr fun p => 0 < (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R)) = 0) := nonzero1
  have given₉ : (card (fun y₁ : Ω => O X y₁) : R) = 1 := size2
  have given₁₀ : (K : R) = 2 := size3
  let Typical₀ (p : Distribution R Ω) : Prop := (∀ y₁ : Ω, O X y₁ → 0 < p y₁) ∧ ((card (fun y₁ : Ω => 0 < p y₁) : R) ≤ (K : R)) ∧ (¬((card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R) = 0)) ∧ True
  have sure₀ : chance₀.Surely Typical₀ := chance₀.both (surely_consistent possible) (chance₀.both (Prover.Corpus.sparse possible sparse) (chance₀.both (nonzero2) (chance₀.always fun _ => trivial)))
  have given₃ := fun (p : Distribution R Ω) (h : Typical₀ p) => h.1
  have given₄ := fun (p : Distribution R Ω) (h : Typical₀ p) => h.2.1
  have given₇ := fun (p : Distribution R Ω) (h : Typical₀ p) => h.2.2.1
  show 1 ≤ (chance₀.law.expect fun p => indicator (0 < (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R)) * (1 / (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R))) / (chance₀.Pr fun p => 0 < (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R)) * (chance₀.law.expect fun p => (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R))
  refine Classical.byContradiction fun denial₀ => ?_
  have h₃ : (¬B₃) := fun otherwise => (given₆ otherwise)
  have h₅ : B₅ := Classical.byContradiction fun otherwise => (otherwise given₉)
  have h₆ : B₆ := Classical.byContradiction fun otherwise => (otherwise given₁₀)
  have h₇ : B₇ := Classical.byContradiction fun otherwise => (otherwise (Facts.not_le denial₀))
  have fact₁ : 0 ≤ (K : R) := natCast_nonneg
  have fact₅ : ∀ (p : Distribution R Ω), ¬((card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R) = 0) → (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R) * (1 / (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R)) = 1 := fun p => Facts.inverse _
  have h₈ : (¬B₈) := fun otherwise => ((Facts.le fact₁) otherwise)
  by_cases h₉ : B₂₄
  · have empty₁ : ∀ p, Typical₀ p → (B₂₂ p) → False := by
      intro p typical₀ h₁₀
      have h₁₂ : (¬(B₁₇ p)) := fun otherwise => ((given₇ p typical₀) otherwise)
      by_cases h₁₆ : (B₂₁ p)
      · sums_to_zero [h₁₆]
          h₁₀ * h₁₆ +
          1
      · have h₁₇ : (B₁₈ p) := Classical.byContradiction fun otherwise => (Or.elim (Facts.trichotomy ((card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R) : R) (0 : R)) (fun case₀ => (h₁₂ case₀)) fun case₀ => (Or.elim case₀ (fun case₁ => (otherwise case₁)) fun case₁ => (h₁₆ case₁)))
        sums_to_zero []
          h₁₇ +
          (sum fun y₁ : Ω => holds (B₁₉ p y₁) * fails (B₂₀ y₁))
    have empty₂ : ∀ p, Typical₀ p → (¬(B₁₇ p)) → (¬(B₂₁ p)) → False := by
      intro p typical₀ h₇₀ h₇₁
      have h₇₇ : (B₁₈ p) := Classical.byContradiction fun otherwise => (Or.elim (Facts.trichotomy ((card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R) : R) (0 : R)) (fun case₀ => (h₇₀ case₀)) fun case₀ => (Or.elim case₀ (fun case₁ => (otherwise case₁)) fun case₁ => (h₇₁ case₁)))
      sums_to_zero []
        h₇₇ +
        (sum fun y₁ : Ω => holds (B₁₉ p y₁) * fails (B₂₀ y₁))
    have f₁ := fun (p : Distribution R Ω) (typical₀ : Typical₀ p) (isnt₈ : (¬(B₁₇ p))) => Classical.byContradiction fun isnt₂₀ : (¬(B₁₄ p)) => (Or.elim (Facts.implies (fact₅ p)) (fun case₀ => (isnt₈ (Facts.not_not case₀))) fun case₀ => (isnt₂₀ case₀))
    have f₂ := fun (p : Distribution R Ω) (typical₀ : Typical₀ p) => Facts.not_lt fun is₄ : (B₉ p) => ((Facts.le (given₄ p typical₀)) is₄)
    have f₃ := fun (p : Distribution R Ω) (typical₀ : Typical₀ p) => Facts.not_lt fun is₃₀ : (B₂₂ p) => (empty₁ p typical₀ is₃₀)
    have f₄ := fun (p : Distribution R Ω) (typical₀ : Typical₀ p) (is₁₅ : (B₂₁ p)) => Facts.whole_gap is₁₅ (Whole.numeral _) (Whole.cast _)
    have f₅ := fun (p : Distribution R Ω) (typical₀ : Typical₀ p) (is₈ : (B₁₇ p)) => (((given₇ p typical₀) is₈) : False)
    have f₆ := Facts.not_lt h₈
    have f₇ := fun (p : Distribution R Ω) (typical₀ : Typical₀ p) (isnt₈ : (¬(B₁₇ p))) (isnt₁₅ : (¬(B₂₁ p))) => ((empty₂ p typical₀ isnt₈ isnt₁₅) : False)
    have f₈ := fun (p : Distribution R Ω) (typical₀ : Typical₀ p) (z₁ : Ω) (is₂ : (B₂₀ z₁)) (isnt₃ : (¬(B₁₉ p z₁))) => ((Or.elim (Facts.implies ((given₃ p typical₀) z₁)) (fun case₁ => (case₁ is₂)) fun case₁ => (isnt₃ case₁)) : False)
    sums_to_zero [h₉]
      h₇ * h₉ * 2 +
      (mean sure₀ fun p typical₀ => (given fun if₀ : (¬(B₁₇ p)) => (f₁ p typical₀ if₀)) * (-(2 * holds (B₂₁ p)))) +
      (mean sure₀ fun p typical₀ => (f₂ p typical₀) * 2 * fails (B₁₇ p) * holds (B₂₁ p) * (f₃ p typical₀)) +
      h₆ * ((mean sure₀ fun p typical₀ => fails (B₁₇ p) * holds (B₂₁ p) * (f₃ p typical₀)) + (mean sure₀ fun p typical₀ => fails (B₁₇ p) * holds (B₂₁ p)) * (mean sure₀ fun p typical₀ => fails (B₁₇ p) * holds (B₂₁ p) * (f₃ p typical₀))) +
      h₅ * (-(2 * (mean sure₀ fun p typical₀ => fails (B₁₇ p) * holds (B₂₁ p) * (f₃ p typical₀)))) +
      (mean sure₀ fun p typical₀ => (given fun if₀ : (B₂₁ p) => (f₄ p typical₀ if₀)) * 2 * fails (B₁₇ p) * (mean sure₀ fun p typical₀ => fails (B₁₇ p) * holds (B₂₁ p) * (f₃ p typical₀))) +
      (mean sure₀ fun p typical₀ => (given fun if₀ : (B₁₇ p) => (f₅ p typical₀ if₀)) * ((-(2 * holds (B₂₁ p))) + 2 * holds (B₂₁ p) * (f₃ p typical₀) * (mean sure₀ fun p typical₀ => holds (B₁₇ p) * fails (B₂₁ p) * (sum fun y₁ : Ω => holds (B₁₉ p y₁) * fails (B₂₀ y₁))) + 2 * holds (B₂₁ p) * (f₃ p typical₀) * (mean sure₀ fun p typical₀ => holds (B₂₁ p) * (sum fun y₁ : Ω => holds (B₁₉ p y₁) * fails (B₂₀ y₁))) + 2 * (sum fun y₁ : Ω => holds (B₁₉ p y₁) * fails (B₂₀ y₁)) * (mean sure₀ fun p typical₀ => fails (B₁₇ p) * holds (B₂₁ p) * (f₃ p typical₀)) + (-(f₆ * (mean sure₀ fun p typical₀ => fails (B₁₇ p) * holds (B₂₁ p) * (f₃ p typical₀)))))) +
      (mean sure₀ fun p typical₀ => (given fun if₀ : (¬(B₁₇ p)) => (given fun if₁ : (¬(B₂₁ p)) => (f₇ p typical₀ if₀ if₁))) * ((-(f₆ * (mean sure₀ fun p typical₀ => fails (B₁₇ p) * holds (B₂₁ p) * (f₃ p typical₀)))) + 2 * (sum fun y₁ : Ω => holds (B₁₉ p y₁) * fails (B₂₀ y₁)) * (mean sure₀ fun p typical₀ => holds (B₂₁ p) * (f₃ p typical₀)))) +
      (mean sure₀ fun p typical₀ => (sum fun z₁ : Ω => (given fun if₀ : (B₂₀ z₁) => (given fun if₁ : (¬(B₁₉ p z₁)) => (f₈ p typical₀ z₁ if₀ if₁))) * (-(2 * fails (B₁₇ p) * holds (B₂₁ p) * (f₃ p typical₀)))))
  · have h₇₈ : B₂₃ := Classical.byContradiction fun otherwise => (Or.elim (Facts.trichotomy ((chance₀.Pr fun p => 0 < (card (fun y₁ : Ω => 0 < p y₁ ∧ ¬(O X y₁)) : R)) : R) (0 : R)) (fun case₀ => (h₃ case₀)) fun case₀ => (Or.elim case₀ (fun case₁ => (otherwise case₁)) fun case₁ => (h₉ case₁)))
    have f₉ := fun (p : Distribution R Ω) (typical₀ : Typical₀ p) (is₈ : (B₁₇ p)) => (((given₇ p typical₀) is₈) : False)
    sums_to_zero []
      h₇₈ +
      (mean sure₀ fun p typical₀ => (given fun if₀ : (B₁₇ p) => (f₉ p typical₀ if₀)) * holds (B₂₁ p)) +
      (mean sure₀ fun p typical₀ => fails (B₁₇ p) * holds (B₂₁ p))
