-- innovation-certificate: {"format": 1, "verdict": "proved", "theorem": "my.mean", "claim": "E[g(H)] >= g(U)*(1 - r*K/|U|)", "assumes": ["sparse", "r-regular-facts"], "regular": "at-corpus", "witness": {}, "uses": ["eq-3-sharp-r"], "version": "0.1.0"}
import Innovation.Prover

-- Written by `innovation prove`. Check it with `lake env lean` on this file.
-- By Proposition eq-3-sharp-r, E[g(H)] >= g(U)*(1 - r*(K - |O|)/|U|).
-- The claim follows, since |U| > 0; 0 <= |O|; 0 <= g(U); and 1 <= r.

open Innovation Lean.Grind Std Innovation.Prover

-- Assuming sparse, r-regular-facts: E[g(H)] >= g(U)*(1 - r*K/|U|)
theorem my.mean (R : Type) [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] :
    ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (A : LanguageModel R Ω)
      (X : Corpus Ω) (K : Nat) (r : R),
      1 ≤ K →
      K < size Ω →
      Possible D X →
      1 ≤ r →
      Sparse D K →
      RRegularFactsAt D r X →
      (card (U X) : R) ≠ 0 →
      𝔼[p ~ D, (A X).mass (H p) | X] ≥ (A X).mass (U X) * (1 - r * (K : R) / (card (U X) : R)) := by
  intro Ω _ D A X K r K_pos K_lt possible r_ge sparse rRegularFacts nonzero1
  have unseen_pos : (card (U X) : R) > 0 := Prover.unseen_pos K_lt possible sparse
  have mean_hallucination_r : 𝔼[p ~ D, (A X).mass (H p) | X] ≥ (A X).mass (U X) * (1 - r * ((K : R) - (card (O X) : R)) / (card (U X) : R)) :=
    Prover.mean_hallucination_r possible sparse r_ge rRegularFacts
  have seen_nonneg : 0 ≤ (card (O X) : R) := Prover.seen_nonneg
  have innovation_range : 0 ≤ (A X).mass (U X) ∧ (A X).mass (U X) ≤ 1 := Prover.innovation_range
  have h1 : 0 ≤ (A X).mass (U X) := innovation_range.1
  suppose_not otherwise
  sum_to_zero unseen_pos * (mean_hallucination_r + otherwise) + seen_nonneg * h1 * (r_ge + 1)
