-- innovation-certificate: {"format": 2, "version": "0.1.0", "verdict": "proved", "theorem": "claim", "claim": "err <= 1 - err_iiv + 1", "assume": ["valid-data", "plausible"], "regular": "at-corpus", "model": "prompted", "argument": ["In this model, forall y in V_c: y not in E_c.", "The rest is algebra."]}
import Innovation.Prover.Sums

-- Written by `innovation prove`. Check it with `lake env lean` on this file.
-- In this model, forall y in V_c: y not in E_c.
-- The rest is algebra.

open Innovation Innovation.Arithmetic Lean.Grind Std Innovation.Prover
set_option linter.unusedVariables false

-- Assuming valid-data; plausible: err <= 1 - err_iiv + 1
theorem claim (R : Type) [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] [Lean.Grind.OrderedRing R] :
    ∀ (Prompt : Type) [FiniteType Prompt] (Response : Type) [FiniteType Response]
      (S : Prompted.Setting R Prompt Response) (q : Prompted.Model R Prompt Response),
      S.HasErrors →
      S.ValidData →
      S.Plausible q →
      S.err q ≤ 1 - S.errIIV q + 1 := by
  intro Prompt _ Response _ S q hasErrors validData plausible
  let chance₀ := Prompts.chance S
  let B₁ : Prop := (S.minE : R) < 1
  let B₂ : Prop := 1 - (chance₀.law.expect fun c => (∑ y₁ : Response, indicator (¬(1 / (S.minE : R) < q c y₁ ↔ S.V c y₁)) * ((S.p c y₁ + indicator (S.E c y₁) / (card (fun y₁ : Response => S.E c y₁) : R)) / 2))) + 1 < (chance₀.law.expect fun c => (q c).mass (fun y₁ : Response => S.E c y₁))
  let B₄ (c : Prompt) : Prop := (card (fun y₁ : Response => S.E c y₁) : R) < (S.minE : R)
  let B₇ (c : Prompt) (z₁ : Response) : Prop := S.p c z₁ < 0
  let B₈ (c : Prompt) : Prop := (S.p c).mass (fun _ : Response => True) = 1
  let B₁₀ (c : Prompt) : Prop := (card (fun y₁ : Response => S.E c y₁) : R) * (1 / (card (fun y₁ : Response => S.E c y₁) : R)) = 1
  let B₁₁ (c : Prompt) : Prop := 1 / (card (fun y₁ : Response => S.E c y₁) : R) = 0
  let B₁₂ (c : Prompt) (z₁ : Response) : Prop := q c z₁ < 0
  let B₁₃ (c : Prompt) : Prop := (q c).mass (fun _ : Response => True) = 1
  let B₁₅ (c : Prompt) : Prop := 0 < (card (fun y₁ : Response => S.E c y₁) : R)
  let B₁₆ (c : Prompt) : Prop := 1 / (card (fun y₁ : Response => S.E c y₁) : R) < 0
  let B₁₇ (c : Prompt) : Prop := (card (fun y₁ : Response => S.E c y₁) : R) = 0
  let B₁₈ (c : Prompt) (z₁ : Response) : Prop := S.E c z₁
  let B₁₉ (c : Prompt) (z₁ : Response) : Prop := 1 / (S.minE : R) < q c z₁
  let B₂₀ (c : Prompt) (z₁ : Response) : Prop := S.V c z₁
  let B₂₁ : Prop := 0 < (S.minE : R)
  have given₁ : 1 ≤ (S.minE : R) := one_le_natCast hasErrors.minE_pos
  let Typical₀ (c : Prompt) : Prop := (∀ y₁ : Response, S.V c y₁ → ¬(S.E c y₁)) ∧ ((S.minE : R) ≤ (card (fun y₁ : Response => S.E c y₁) : R)) ∧ True
  have sure₀ : chance₀.Surely Typical₀ := chance₀.both (fun c _ => S.disjoint c) (chance₀.both (fun c _ => Prompts.le_errors S c) (chance₀.always fun _ => trivial))
  have given₂ := fun (c : Prompt) (h : Typical₀ c) => h.1
  have given₃ := fun (c : Prompt) (h : Typical₀ c) => h.2.1
  show (chance₀.law.expect fun c => (q c).mass (fun y₁ : Response => S.E c y₁)) ≤ 1 - (chance₀.law.expect fun c => (∑ y₁ : Response, indicator (¬(1 / (S.minE : R) < q c y₁ ↔ S.V c y₁)) * ((S.p c y₁ + indicator (S.E c y₁) / (card (fun y₁ : Response => S.E c y₁) : R)) / 2))) + 1
  refine Classical.byContradiction fun denial₀ => ?_
  have h₁ : (¬B₁) := fun otherwise => ((Facts.le given₁) otherwise)
  have h₂ : B₂ := Classical.byContradiction fun otherwise => (otherwise (Facts.not_le denial₀))
  have fact₂ : ∀ (c : Prompt), ∀ z₁ : Response, 0 ≤ S.p c z₁ := fun c z₁ => Distribution.nonneg _ _
  have fact₃ : ∀ (c : Prompt), (S.p c).mass (fun _ : Response => True) = 1 := fun c => Distribution.mass_true _
  have fact₅ : ∀ (c : Prompt), ¬((card (fun y₁ : Response => S.E c y₁) : R) = 0) → (card (fun y₁ : Response => S.E c y₁) : R) * (1 / (card (fun y₁ : Response => S.E c y₁) : R)) = 1 := fun c => Facts.inverse _
  have fact₆ : ∀ (c : Prompt), (card (fun y₁ : Response => S.E c y₁) : R) = 0 → 1 / (card (fun y₁ : Response => S.E c y₁) : R) = 0 := fun c => Facts.inverse_zero _
  have fact₇ : ∀ (c : Prompt), ∀ z₁ : Response, 0 ≤ q c z₁ := fun c z₁ => Distribution.nonneg _ _
  have fact₈ : ∀ (c : Prompt), (q c).mass (fun _ : Response => True) = 1 := fun c => Distribution.mass_true _
  by_cases h₄ : B₂₁
  · have empty₁ : ∀ c, Typical₀ c → (B₁₆ c) → False := by
      intro c typical₀ h₅
      have h₆ : (¬(B₄ c)) := fun otherwise => ((Facts.le (given₃ c typical₀)) otherwise)
      by_cases h₉ : (B₁₅ c)
      · sums_to_zero [h₉]
          h₅ * h₉ +
          1
      · have f₁ := Facts.not_lt h₆
        have f₂ := Facts.not_lt h₉
        sums_to_zero []
          h₄ +
          f₁ +
          f₂
    have f₃ := fun (c : Prompt) (typical₀ : Typical₀ c) (is₁₂ : (B₁₇ c)) => Classical.byContradiction fun isnt₁₄ : (¬(B₁₁ c)) => (Or.elim (Facts.implies (fact₆ c)) (fun case₀ => (case₀ is₁₂)) fun case₀ => (isnt₁₄ case₀))
    have f₄ := fun (c : Prompt) (typical₀ : Typical₀ c) => Classical.byContradiction fun isnt₁₆ : (¬(B₁₃ c)) => (isnt₁₆ (fact₈ c))
    have f₅ := fun (c : Prompt) (typical₀ : Typical₀ c) => Classical.byContradiction fun isnt₁₀ : (¬(B₈ c)) => (isnt₁₀ (fact₃ c))
    have f₆ := fun (c : Prompt) (typical₀ : Typical₀ c) (isnt₁₂ : (¬(B₁₇ c))) => Classical.byContradiction fun isnt₁₃ : (¬(B₁₀ c)) => (Or.elim (Facts.implies (fact₅ c)) (fun case₀ => (isnt₁₂ (Facts.not_not case₀))) fun case₀ => (isnt₁₃ case₀))
    have f₇ := fun (c : Prompt) (typical₀ : Typical₀ c) (z₁ : Response) (is₁ : (B₂₀ c z₁)) (is₂ : (B₁₈ c z₁)) => ((Or.elim (Facts.implies ((given₂ c typical₀) z₁)) (fun case₁ => (case₁ is₁)) fun case₁ => (case₁ is₂)) : False)
    have f₈ := fun (c : Prompt) (typical₀ : Typical₀ c) => Facts.not_lt fun is₂₈ : (B₁₆ c) => (empty₁ c typical₀ is₂₈)
    have f₉ := fun (c : Prompt) (typical₀ : Typical₀ c) (z₁ : Response) => Facts.not_lt fun is₉ : (B₇ c z₁) => ((Facts.le ((fact₂ c) z₁)) is₉)
    have f₁₀ := fun (c : Prompt) (typical₀ : Typical₀ c) (z₁ : Response) => Facts.not_lt fun is₁₅ : (B₁₂ c z₁) => ((Facts.le ((fact₇ c) z₁)) is₁₅)
    sums_to_zero []
      h₂ * 2 +
      (mean sure₀ fun c typical₀ => (given fun if₀ : (B₁₇ c) => (f₃ c typical₀ if₀)) * (sum fun y₁ : Response => holds (B₁₈ c y₁) * holds (B₁₉ c y₁) * fails (B₂₀ c y₁))) +
      (mean sure₀ fun c typical₀ => (f₄ c typical₀) * 2) +
      (mean sure₀ fun c typical₀ => (f₅ c typical₀)) +
      (mean sure₀ fun c typical₀ => (given fun if₀ : (¬(B₁₇ c)) => (f₆ c typical₀ if₀))) +
      (mean sure₀ fun c typical₀ => (sum fun z₁ : Response => (given fun if₀ : (B₂₀ c z₁) => (given fun if₁ : (B₁₈ c z₁) => (f₇ c typical₀ z₁ if₀ if₁))) * ((-(fails (B₁₉ c z₁) * holds (B₁₇ c) * (f₈ c typical₀))) + holds (B₁₉ c z₁) * fails (B₁₇ c) * (f₈ c typical₀) + holds (B₁₉ c z₁) * (f₉ c typical₀ z₁)))) +
      (mean sure₀ fun c typical₀ => holds (B₁₇ c)) +
      (mean sure₀ fun c typical₀ => fails (B₁₇ c) * (f₈ c typical₀) * (sum fun y₁ : Response => holds (B₁₈ c y₁) * fails (B₁₉ c y₁) * fails (B₂₀ c y₁))) +
      (mean sure₀ fun c typical₀ => (sum fun y₁ : Response => fails (B₁₈ c y₁) * holds (B₁₉ c y₁) * holds (B₂₀ c y₁) * (f₉ c typical₀ y₁))) +
      (mean sure₀ fun c typical₀ => (sum fun y₁ : Response => fails (B₁₉ c y₁) * fails (B₂₀ c y₁) * (f₉ c typical₀ y₁))) +
      2 * (mean sure₀ fun c typical₀ => (sum fun y₁ : Response => fails (B₁₈ c y₁) * (f₁₀ c typical₀ y₁)))
  · have f₁₁ := Facts.not_lt h₁
    have f₁₂ := Facts.not_lt h₄
    sums_to_zero []
      1 +
      f₁₁ +
      f₁₂
