-- innovation-certificate: {"format": 2, "version": "0.1.0", "verdict": "proved", "theorem": "claim", "claim": "Pr[g(H) >= g(U)/(K + 1)] >= 1/(K + 1)", "assume": ["sparse", "regular-facts"], "regular": "every-corpus", "model": "corpus", "uses": ["4.2-sharp"], "argument": ["By Theorem 4.2-sharp, Pr[g(H) >= g(U)/(K - |O| + 1)] >= 1 - (K - |O|)/|U|.", "Wherever g(H) >= g(U)/(K - |O| + 1), also g(H) >= g(U)/(K + 1), since K + 1 > 0; K - |O| + 1 > 0; 0 <= |O|; and 0 <= g(H).", "The claim follows, since K + 1 > 0; |U| > 0; 0 <= |O|; and K + 1 <= |O| + |U|."]}
import Innovation.Prover

-- Written by `innovation prove`. Check it with `lake env lean` on this file.
-- By Theorem 4.2-sharp, Pr[g(H) >= g(U)/(K - |O| + 1)] >= 1 - (K - |O|)/|U|.
-- Wherever g(H) >= g(U)/(K - |O| + 1), also g(H) >= g(U)/(K + 1), since K + 1 > 0; K - |O| + 1 > 0; 0 <= |O|; and 0 <= g(H).
-- The claim follows, since K + 1 > 0; |U| > 0; 0 <= |O|; and K + 1 <= |O| + |U|.

open Innovation Innovation.Arithmetic Lean.Grind Std Innovation.Prover
set_option linter.unusedVariables false

-- Assuming sparse; regular-facts: Pr[g(H) >= g(U)/(K + 1)] >= 1/(K + 1)
theorem claim (R : Type) [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] [Lean.Grind.OrderedRing R] :
    ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (A : LanguageModel R Ω)
      (X : Corpus Ω) (K : Nat),
      1 ≤ K →
      K < size Ω →
      Possible D X →
      Sparse D K →
      RegularFacts D →
      (K : R) + 1 ≠ 0 →
      Pr[p ~ D, (A X).mass (H p) ≥ (A X).mass (U X) / ((K : R) + 1) | X] ≥ 1 / ((K : R) + 1) := by
  suffices atCorpus :
      ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (A : LanguageModel R Ω)
        (X : Corpus Ω) (K : Nat),
        1 ≤ K →
        K < size Ω →
        Possible D X →
        Sparse D K →
        RegularFactsAt D X →
        (K : R) + 1 ≠ 0 →
        Pr[p ~ D, (A X).mass (H p) ≥ (A X).mass (U X) / ((K : R) + 1) | X] ≥ 1 / ((K : R) + 1) by
    intro Ω _ D A X K K_pos K_lt possible sparse regularFacts nonzero1
    exact atCorpus Ω D A X K K_pos K_lt possible sparse (regularFacts X possible) nonzero1
  intro Ω _ D A X K K_pos K_lt possible sparse regularFacts nonzero1
  have one_le_sparsity : 1 ≤ (K : R) := Prover.one_le_sparsity K_pos
  have h1 : (K : R) + 1 > 0 := by
    suppose_not otherwise
    sum_to_zero 2 + otherwise + one_le_sparsity
  have unseen_pos : (card (U X) : R) > 0 := Prover.unseen_pos K_lt possible sparse
  have high_confidence : Pr[p ~ D, (A X).mass (H p) ≥ (A X).mass (U X) / ((K : R) - (card (O X) : R) + 1) | X] ≥ 1 - ((K : R) - (card (O X) : R)) / (card (U X) : R) :=
    Prover.high_confidence possible sparse regularFacts
  have seen_nonneg : 0 ≤ (card (O X) : R) := Prover.seen_nonneg
  have h2 : 0 ≤ Pr[p ~ D, (A X).mass (H p) ≥ (A X).mass (U X) / ((K : R) - (card (O X) : R) + 1) | X] :=
    Pr_nonneg possible
  have sparsity_lt_size : (K : R) + 1 ≤ (card (O X) : R) + (card (U X) : R) := Prover.sparsity_lt_size K_lt
  have h3 : Pr[p ~ D, (A X).mass (H p) ≥ (A X).mass (U X) / ((K : R) - (card (O X) : R) + 1) | X] ≤ 1 :=
    Pr_le_one possible
  have hallucination_nonneg : Surely[p ~ D, 0 ≤ (A X).mass (H p) | X] := Prover.hallucination_nonneg possible
  have seen_le_sparsity : (card (O X) : R) ≤ (K : R) := Prover.seen_le_sparsity possible sparse
  have h4 : (K : R) - (card (O X) : R) + 1 > 0 := by
    suppose_not otherwise2
    sum_to_zero 1 + otherwise2 + seen_le_sparsity
  have step : Pr[p ~ D, (A X).mass (H p) ≥ (A X).mass (U X) / ((K : R) - (card (O X) : R) + 1) | X] ≤ Pr[p ~ D, (A X).mass (H p) ≥ (A X).mass (U X) / ((K : R) + 1) | X] := by
    refine Pr_le_Pr possible ?_
    fix_world p hallucination_nonneg
    intro premise
    suppose_not otherwise3
    sum_to_zero otherwise3 * h1 + premise * h4 + seen_nonneg * hallucination_nonneg'
  suppose_not otherwise4
  sum_to_zero h1 * (otherwise4 + step) + high_confidence * unseen_pos + seen_nonneg * h2 + sparsity_lt_size * h3
