-- innovation-certificate: {"format": 2, "version": "0.1.0", "verdict": "proved", "theorem": "claim", "claim": "g(U) > 0", "assume": ["sparse", "regular-facts"], "regular": "at-corpus", "model": "corpus", "given": ["g(U) > 0 -> p(U)/g(U) <= 2"], "argument": ["The claim holds, since g(U) != 0 and 0 <= g(U)."]}
import Innovation.Prover

-- Written by `innovation prove`. Check it with `lake env lean` on this file.
-- The claim holds, since g(U) != 0 and 0 <= g(U).

open Innovation Innovation.Arithmetic Lean.Grind Std Innovation.Prover
set_option linter.unusedVariables false

-- Assuming sparse; regular-facts; g(U) > 0 -> p(U)/g(U) <= 2: g(U) > 0
theorem claim (R : Type) [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] [Lean.Grind.OrderedRing R] :
    ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (A : LanguageModel R Ω)
      (X : Corpus Ω) (K : Nat),
      1 ≤ K →
      K < size Ω →
      Possible D X →
      Sparse D K →
      RegularFactsAt D X →
      Surely[p ~ D, (A X).mass (U X) > 0 → p.mass (U X) / (A X).mass (U X) ≤ 2 | X] →
      (A X).mass (U X) ≠ 0 →
      (A X).mass (U X) > 0 := by
  intro Ω _ D A X K K_pos K_lt possible sparse regularFacts given3 nonzero1
  have innovation_range : 0 ≤ (A X).mass (U X) ∧ (A X).mass (U X) ≤ 1 := Prover.innovation_range
  have h1 : 0 ≤ (A X).mass (U X) := innovation_range.1
  suppose_not otherwise
  rcases lt_or_gt nonzero1 with alternative | alternative
  · sum_to_zero alternative + h1
  · sum_to_zero alternative + otherwise
