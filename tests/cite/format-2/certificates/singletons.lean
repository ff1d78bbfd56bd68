-- innovation-certificate: {"format": 2, "version": "0.1.0", "verdict": "proved", "theorem": "claim", "claim": "E_X[p(U)/sr | sr > 0] >= E_X[p(U)]", "assume": ["sparse", "regular-facts"], "regular": "at-corpus", "model": "sampled", "sizes": {"n": 2}, "argument": ["Fix a corpus. 0 <= E[p(U)], as the same holds in every world, since 0 <= p(U).", "The bound E[p(U)] >= 0 follows. Average that over the corpus.", "Fix a corpus. Term by term, E[p(H)] <= 0.", "By assumption, sr <= 1.", "The rest is algebra. Average that over the corpus.", "The claim follows."]}
import Innovation.Prover
import Innovation.Prover.Joint
import Innovation.Prover.Sums
import Innovation.Framework.JointMean

-- Written by `innovation prove`. Check it with `lake env lean` on this file.
-- Fix a corpus. 0 <= E[p(U)], as the same holds in every world, since 0 <= p(U).
-- The bound E[p(U)] >= 0 follows. Average that over the corpus.
-- Fix a corpus. Term by term, E[p(H)] <= 0.
-- By assumption, sr <= 1.
-- The rest is algebra. Average that over the corpus.
-- The claim follows.

open Innovation Innovation.Arithmetic Lean.Grind Std Innovation.Prover
set_option linter.unusedVariables false

-- Assuming sparse; regular-facts; n = 2: E_X[p(U)/sr | sr > 0] >= E_X[p(U)]
theorem claim (R : Type) [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] [Lean.Grind.OrderedRing R] :
    ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (K : Nat)
      (n : Nat),
      1 ≤ K →
      K < size Ω →
      Sparse D K →
      (∀ X, X.length = n → Possible D X → RegularFactsAt D X) →
      Pr[p ~ D, X ~ p ^ n, (singletonRate some X : R) > 0] ≠ 0 →
      (n : R) ≠ 0 →
      Pr[p ~ D, X ~ p ^ n, (singletonRate some X : R) ≠ 0] = 1 →
      (n : R) = 2 →
      𝔼[p ~ D, X ~ p ^ n, indicator ((singletonRate some X : R) > 0) * (p.mass (U X) / (singletonRate some X : R))] / Pr[p ~ D, X ~ p ^ n, (singletonRate some X : R) > 0] ≥ 𝔼[p ~ D, X ~ p ^ n, p.mass (U X)] := by
  intro Ω _ D K n K_pos K_lt sparse regularFacts nonzero1 nonzero2 nonzero3 size1
  have fact_1 : (n : R) = 2 := by
    exact size1
  have fact_2 : 𝔼[p ~ D, X ~ p ^ n, p.mass (U X)] ≥ 0 := by
    have atCorpus :
        ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (X : Corpus Ω)
          (K : Nat) («hidden0» : R),
          1 ≤ K →
          K < size Ω →
          Possible D X →
          Sparse D K →
          RegularFactsAt D X →
          (X.length : R) = 2 →
          0 ≤ «hidden0» →
          «hidden0» ≤ 1 →
          «hidden0» * (X.length : R) ≤ (card (O X) : R) →
          2 * (card (O X) : R) ≤ (X.length : R) + «hidden0» * (X.length : R) →
          𝔼[p ~ D, p.mass (U X) | X] ≥ 0 := by
      intro Ω _ D X K «hidden0» K_pos K_lt possible sparse regularFacts given3 given4 given5 given6 given7
      have missing_mass_range : Surely[p ~ D, 0 ≤ p.mass (U X) ∧ p.mass (U X) ≤ 1 | X] :=
        Prover.missing_mass_range possible
      have step : 0 ≤ 𝔼[p ~ D, p.mass (U X) | X] := by
        refine Mean.le possible .const .expect ?_
        fix_world p missing_mass_range
        suppose_not otherwise
        have h1 : 0 ≤ p.mass (U X) := missing_mass_range'.1
        sum_to_zero otherwise + h1
      suppose_not otherwise2
      sum_to_zero otherwise2 + step
    have there := fun X : Corpus Ω => atCorpus Ω D X K (singletonRate some X : R)
    refine Average.le (D := D) (n := n) .const .expect ?_
    rintro X rfl possible
    exact there X K_pos K_lt possible sparse (regularFacts X rfl possible) fact_1 (Joint.singletonRate_range X).1 (Joint.singletonRate_range X).2 (Joint.singletons_seen X).1 (Joint.singletons_seen X).2
  have fact_3 : 𝔼[p ~ D, X ~ p ^ n, p.mass (U X)] ≥ 0 := by
    exact fact_2
  have fact_4 : 𝔼[p ~ D, X ~ p ^ n, indicator ((singletonRate some X : R) > 0) * (p.mass (U X) / (singletonRate some X : R))] ≥ 𝔼[p ~ D, X ~ p ^ n, p.mass (U X)] := by
    have atCorpus :
        ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (X : Corpus Ω)
          (K : Nat) («hidden0» : R),
          1 ≤ K →
          K < size Ω →
          Possible D X →
          Sparse D K →
          RegularFactsAt D X →
          (X.length : R) = 2 →
          0 ≤ «hidden0» →
          «hidden0» ≤ 1 →
          «hidden0» * (X.length : R) ≤ (card (O X) : R) →
          2 * (card (O X) : R) ≤ (X.length : R) + «hidden0» * (X.length : R) →
          «hidden0» ≠ 0 →
          𝔼[p ~ D, indicator («hidden0» > 0) * (p.mass (U X) / «hidden0») | X] ≥ 𝔼[p ~ D, p.mass (U X) | X] := by
      intro Ω _ D X K «hidden0» K_pos K_lt possible sparse regularFacts given3 given4 given5 given6 given7 nonzero1
      let chance₀ := Prover.Corpus.chance possible
      let B₅ : Prop := «hidden0» < 0
      let B₆ : Prop := 1 < «hidden0»
      let B₉ : Prop := «hidden0» = 0
      let B₁₀ : Prop := (chance₀.law.expect fun p => indicator (0 < «hidden0») * (p.mass (fun y₁ : Ω => ¬(O X y₁)) / «hidden0»)) < (chance₀.law.expect fun p => p.mass (fun y₁ : Ω => ¬(O X y₁)))
      let B₁₁ : Prop := 0 < «hidden0»
      let B₁₇ (p : Distribution R Ω) (z₁ : Ω) : Prop := p z₁ < 0
      let B₂₁ (p : Distribution R Ω) (z₁ : Ω) : Prop := 0 < p z₁
      let B₂₂ (z₁ : Ω) : Prop := O X z₁
      have given₉ : 0 ≤ «hidden0» := given4
      have given₁₀ : «hidden0» ≤ 1 := given5
      have given₁₃ : ¬(«hidden0» = 0) := nonzero1
      let Typical₀ (p : Distribution R Ω) : Prop := True
      have sure₀ : chance₀.Surely Typical₀ := chance₀.always fun _ => trivial
      show (chance₀.law.expect fun p => p.mass (fun y₁ : Ω => ¬(O X y₁))) ≤ (chance₀.law.expect fun p => indicator (0 < «hidden0») * (p.mass (fun y₁ : Ω => ¬(O X y₁)) / «hidden0»))
      refine Classical.byContradiction fun denial₀ => ?_
      have h₅ : (¬B₅) := fun otherwise => ((Facts.le given₉) otherwise)
      have h₆ : (¬B₆) := fun otherwise => ((Facts.le given₁₀) otherwise)
      have h₉ : (¬B₉) := fun otherwise => (given₁₃ otherwise)
      have h₁₀ : B₁₀ := Classical.byContradiction fun otherwise => (otherwise (Facts.not_le denial₀))
      have h₁₁ : B₁₁ := Classical.byContradiction fun otherwise => (Or.elim (Facts.trichotomy («hidden0» : R) (0 : R)) (fun case₀ => (h₉ case₀)) fun case₀ => (Or.elim case₀ (fun case₁ => (h₅ case₁)) fun case₁ => (otherwise case₁)))
      have fact₃ : ∀ (p : Distribution R Ω), ∀ z₁ : Ω, 0 ≤ p z₁ := fun p z₁ => Distribution.nonneg _ _
      have f₁ := fun (p : Distribution R Ω) (typical₀ : Typical₀ p) (z₁ : Ω) (isnt₃ : (¬(B₂₁ p z₁))) => Facts.not_lt isnt₃
      have f₂ := Facts.not_lt h₆
      have f₃ := fun (p : Distribution R Ω) (typical₀ : Typical₀ p) (z₁ : Ω) => Facts.not_lt fun is₂₀ : (B₁₇ p z₁) => ((Facts.le ((fact₃ p) z₁)) is₂₀)
      sums_to_zero [h₁₁]
        h₁₀ * h₁₁ +
        (mean sure₀ fun p typical₀ => (sum fun z₁ : Ω => (given fun if₀ : (¬(B₂₁ p z₁)) => (f₁ p typical₀ z₁ if₀)) * fails (B₂₂ z₁) * h₁₁)) +
        f₂ * (mean sure₀ fun p typical₀ => (sum fun y₁ : Ω => fails (B₂₂ y₁) * holds (B₂₁ p y₁) * (f₃ p typical₀ y₁))) +
        (mean sure₀ fun p typical₀ => (sum fun y₁ : Ω => fails (B₂₂ y₁) * fails (B₂₁ p y₁) * (f₃ p typical₀ y₁)))
    have there := fun X : Corpus Ω => atCorpus Ω D X K (singletonRate some X : R)
    refine Average.le (D := D) (n := n) .expect .expect ?_
    rintro X rfl possible
    exact there X K_pos K_lt possible sparse (regularFacts X rfl possible) fact_1 (Joint.singletonRate_range X).1 (Joint.singletonRate_range X).2 (Joint.singletons_seen X).1 (Joint.singletons_seen X).2 (holds_of_PrJoint nonzero3 X rfl possible)
  have fact_5 : 𝔼[p ~ D, X ~ p ^ n, indicator ((singletonRate some X : R) > 0) * (p.mass (U X) / (singletonRate some X : R))] ≥ 𝔼[p ~ D, X ~ p ^ n, p.mass (U X)] := by
    exact fact_4
  have fact_6 : Pr[p ~ D, X ~ p ^ n, (singletonRate some X : R) > 0] ≠ 0 := by
    exact nonzero1
  have fact_7 : 0 ≤ Pr[p ~ D, X ~ p ^ n, (singletonRate some X : R) > 0] ∧ Pr[p ~ D, X ~ p ^ n, (singletonRate some X : R) > 0] ≤ 1 := by
    exact Joint.chance_range
  show 𝔼[p ~ D, X ~ p ^ n, indicator ((singletonRate some X : R) > 0) * (p.mass (U X) / (singletonRate some X : R))] / Pr[p ~ D, X ~ p ^ n, (singletonRate some X : R) > 0] ≥ 𝔼[p ~ D, X ~ p ^ n, p.mass (U X)]
  have h1 : 0 ≤ Pr[p ~ D, X ~ p ^ n, (singletonRate some X : R) > 0] := fact_7.1
  have h2 : Pr[p ~ D, X ~ p ^ n, (singletonRate some X : R) > 0] ≤ 1 := fact_7.2
  suppose_not otherwise
  rcases lt_or_gt fact_6 with alternative | alternative
  · sum_to_zero alternative + h1
  · sum_to_zero otherwise * alternative + fact_5 + fact_3 * h2
