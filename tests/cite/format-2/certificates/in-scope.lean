-- innovation-certificate: {"format": 2, "version": "0.1.0", "verdict": "proved", "theorem": "claim", "claim": "E[g(H)] >= g(U)/2", "assume": ["sparse", "regular-facts"], "regular": "at-corpus", "model": "corpus", "sizes": {"|Omega|": 5, "|O|": 1, "K": 2}, "uses": ["eq-3-sharp"], "argument": ["By Proposition eq-3-sharp, E[g(H)] >= g(U)*(1 - (K - |O|)/|U|).", "0 <= E[g(H)], as the same holds in every world, since 0 <= g(H).", "The claim follows, since |U| > 0; |Omega| = |O| + |U|; |Omega| = 5; K = 2; and 0 <= |O|."]}
import Innovation.Prover

-- Written by `innovation prove`. Check it with `lake env lean` on this file.
-- By Proposition eq-3-sharp, E[g(H)] >= g(U)*(1 - (K - |O|)/|U|).
-- 0 <= E[g(H)], as the same holds in every world, since 0 <= g(H).
-- The claim follows, since |U| > 0; |Omega| = |O| + |U|; |Omega| = 5; K = 2; and 0 <= |O|.

open Innovation Innovation.Arithmetic Lean.Grind Std Innovation.Prover
set_option linter.unusedVariables false

-- Assuming sparse; regular-facts; |Omega| = 5; |O| = 1; K = 2: E[g(H)] >= g(U)/2
theorem claim (R : Type) [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] [Lean.Grind.OrderedRing R] :
    ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (A : LanguageModel R Ω)
      (X : Corpus Ω) (K : Nat),
      1 ≤ K →
      K < size Ω →
      Possible D X →
      Sparse D K →
      RegularFactsAt D X →
      (size Ω : R) = 5 →
      (card (O X) : R) = 1 →
      (K : R) = 2 →
      𝔼[p ~ D, (A X).mass (H p) | X] ≥ (A X).mass (U X) / 2 := by
  intro Ω _ D A X K K_pos K_lt possible sparse regularFacts size1 size2 size3
  have unseen_pos : (card (U X) : R) > 0 := Prover.unseen_pos K_lt possible sparse
  have hallucination_nonneg : Surely[p ~ D, 0 ≤ (A X).mass (H p) | X] := Prover.hallucination_nonneg possible
  have step : 0 ≤ 𝔼[p ~ D, (A X).mass (H p) | X] := by
    refine Mean.le possible .const .expect ?_
    fix_world p hallucination_nonneg
    suppose_not otherwise
    sum_to_zero otherwise + hallucination_nonneg'
  have mean_hallucination : 𝔼[p ~ D, (A X).mass (H p) | X] ≥ (A X).mass (U X) * (1 - ((K : R) - (card (O X) : R)) / (card (U X) : R)) :=
    Prover.mean_hallucination possible sparse regularFacts
  have size_eq : (size Ω : R) = (card (O X) : R) + (card (U X) : R) := Prover.size_eq
  have seen_nonneg : 0 ≤ (card (O X) : R) := Prover.seen_nonneg
  suppose_not otherwise2
  sum_to_zero step * (1 + seen_nonneg + size_eq + -size1 + 2 * size3) + otherwise2 * (6 + 2 * size_eq + 2 * -size1 + 2 * size3) + mean_hallucination * unseen_pos
