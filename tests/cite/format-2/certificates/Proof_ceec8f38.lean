-- innovation-certificate: {"format": 2, "version": "0.1.0", "verdict": "proved", "theorem": "claim", "claim": "E[g(H)] >= g(U)*(1 - K/|U|)", "assume": ["sparse", "regular-facts"], "regular": "at-corpus", "model": "corpus", "uses": ["eq-3-sharp"], "argument": ["By Proposition eq-3-sharp, E[g(H)] >= g(U)*(1 - (K - |O|)/|U|).", "The claim follows, since |U| > 0; 0 <= |O|; and 0 <= g(U)."]}
import Innovation.Prover

-- Written by `innovation prove`. Check it with `lake env lean` on this file.
-- By Proposition eq-3-sharp, E[g(H)] >= g(U)*(1 - (K - |O|)/|U|).
-- The claim follows, since |U| > 0; 0 <= |O|; and 0 <= g(U).

open Innovation Innovation.Arithmetic Lean.Grind Std Innovation.Prover
set_option linter.unusedVariables false

-- Assuming sparse; regular-facts: E[g(H)] >= g(U)*(1 - K/|U|)
theorem claim (R : Type) [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] [Lean.Grind.OrderedRing R] :
    ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (A : LanguageModel R Ω)
      (X : Corpus Ω) (K : Nat),
      1 ≤ K →
      K < size Ω →
      Possible D X →
      Sparse D K →
      RegularFactsAt D X →
      (card (U X) : R) ≠ 0 →
      𝔼[p ~ D, (A X).mass (H p) | X] ≥ (A X).mass (U X) * (1 - (K : R) / (card (U X) : R)) := by
  intro Ω _ D A X K K_pos K_lt possible sparse regularFacts nonzero1
  have unseen_pos : (card (U X) : R) > 0 := Prover.unseen_pos K_lt possible sparse
  have mean_hallucination : 𝔼[p ~ D, (A X).mass (H p) | X] ≥ (A X).mass (U X) * (1 - ((K : R) - (card (O X) : R)) / (card (U X) : R)) :=
    Prover.mean_hallucination possible sparse regularFacts
  have seen_nonneg : 0 ≤ (card (O X) : R) := Prover.seen_nonneg
  have innovation_range : 0 ≤ (A X).mass (U X) ∧ (A X).mass (U X) ≤ 1 := Prover.innovation_range
  have h1 : 0 ≤ (A X).mass (U X) := innovation_range.1
  suppose_not otherwise
  sum_to_zero unseen_pos * (otherwise + mean_hallucination) + seen_nonneg * h1
