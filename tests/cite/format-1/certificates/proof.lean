-- innovation-certificate: {"format": 1, "verdict": "proved", "theorem": "claim", "claim": "Pr[g(H) >= g(U)^2/(K + 1)] >= 1 - K/|U|", "assumes": ["sparse", "regular-facts"], "regular": "at-corpus", "witness": {}, "uses": ["4.2-sharp"], "version": "0.1.0"}
import Innovation.Prover

-- Written by `innovation prove`. Check it with `lake env lean` on this file.
-- By Theorem 4.2-sharp, Pr[g(H) >= g(U)/(K - |O| + 1)] >= 1 - (K - |O|)/|U|.
-- Wherever g(H) >= g(U)/(K - |O| + 1), also g(H) >= g(U)^2/(K + 1), since 0 <= g(U); g(U) <= 1; 0 <= |O|; 0 <= g(H); K - |O| + 1 > 0; and K + 1 > 0.
-- The claim follows, since |U| > 0 and 0 <= |O|.

open Innovation Lean.Grind Std Innovation.Prover

-- Assuming sparse, regular-facts: Pr[g(H) >= g(U)^2/(K + 1)] >= 1 - K/|U|
theorem claim (R : Type) [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] :
    ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (A : LanguageModel R Ω)
      (X : Corpus Ω) (K : Nat),
      1 ≤ K →
      K < size Ω →
      Possible D X →
      Sparse D K →
      RegularFactsAt D X →
      (K : R) + 1 ≠ 0 →
      (card (U X) : R) ≠ 0 →
      Pr[p ~ D, (A X).mass (H p) ≥ ((A X).mass (U X)) ^ 2 / ((K : R) + 1) | X] ≥ 1 - (K : R) / (card (U X) : R) := by
  intro Ω _ D A X K K_pos K_lt possible sparse regularFacts nonzero1 nonzero2
  have unseen_pos : (card (U X) : R) > 0 := Prover.unseen_pos K_lt possible sparse
  have high_confidence : Pr[p ~ D, (A X).mass (H p) ≥ (A X).mass (U X) / ((K : R) - (card (O X) : R) + 1) | X] ≥ 1 - ((K : R) - (card (O X) : R)) / (card (U X) : R) :=
    Prover.high_confidence possible sparse regularFacts
  have hallucination_nonneg : Surely[p ~ D, 0 ≤ (A X).mass (H p) | X] := Prover.hallucination_nonneg possible
  have seen_le_sparsity : (card (O X) : R) ≤ (K : R) := Prover.seen_le_sparsity possible sparse
  have h1 : (K : R) - (card (O X) : R) + 1 > 0 := by
    suppose_not otherwise
    sum_to_zero seen_le_sparsity + otherwise + 1
  have one_le_sparsity : 1 ≤ (K : R) := Prover.one_le_sparsity K_pos
  have h2 : (K : R) + 1 > 0 := by
    suppose_not otherwise2
    sum_to_zero 2 + one_le_sparsity + otherwise2
  have innovation_range : 0 ≤ (A X).mass (U X) ∧ (A X).mass (U X) ≤ 1 := Prover.innovation_range
  have h3 : 0 ≤ (A X).mass (U X) := innovation_range.1
  have h4 : (A X).mass (U X) ≤ 1 := innovation_range.2
  have seen_nonneg : 0 ≤ (card (O X) : R) := Prover.seen_nonneg
  have step : Pr[p ~ D, (A X).mass (H p) ≥ (A X).mass (U X) / ((K : R) - (card (O X) : R) + 1) | X] ≤ Pr[p ~ D, (A X).mass (H p) ≥ ((A X).mass (U X)) ^ 2 / ((K : R) + 1) | X] := by
    refine Pr_le_Pr possible ?_
    fix_world p hallucination_nonneg
    intro premise
    suppose_not otherwise3
    sum_to_zero h3 * h4 + seen_nonneg * hallucination_nonneg' + premise * h1 + otherwise3 * h2
  suppose_not otherwise4
  sum_to_zero unseen_pos * (high_confidence + step + otherwise4) + seen_nonneg
