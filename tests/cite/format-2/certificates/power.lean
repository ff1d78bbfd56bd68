-- innovation-certificate: {"format": 2, "version": "0.1.0", "verdict": "proved", "theorem": "claim", "claim": "g(H)^K > 0", "assume": ["sparse", "regular-facts"], "regular": "at-corpus", "model": "corpus", "argument": ["By the sign of the exponential, 0 < g(H)^K.", "The claim holds in every world."]}
import Innovation.Prover
import Innovation.Prover.Logs
import Innovation.Prover.Sums
import Innovation.Math.Exp.Log

-- Written by `innovation prove`. Check it with `lake env lean` on this file.
-- By the sign of the exponential, 0 < g(H)^K.
-- The claim holds in every world.

open Innovation Innovation.Arithmetic Lean.Grind Std Innovation.Prover
set_option linter.unusedVariables false

-- Assuming sparse; regular-facts: g(H)^K > 0
theorem claim (R : Type) [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] [Lean.Grind.OrderedRing R] [ExpLog R] :
    ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (A : LanguageModel R Ω)
      (X : Corpus Ω) (K : Nat),
      1 ≤ K →
      K < size Ω →
      Possible D X →
      Sparse D K →
      RegularFactsAt D X →
      Surely[p ~ D, (A X).mass (H p) > 0 | X] →
      Surely[p ~ D, exp ((K : R) * log ((A X).mass (H p))) > 0 | X] := by
  intro Ω _ D A X K K_pos K_lt possible sparse regularFacts nonzero1'
  have given3 : Surely[p ~ D, 0 < (exp ((K : R) * (log ((A X).mass (H p)) : R)) : R) | X] := (Prover.Corpus.chance possible).mono ((Prover.Corpus.chance possible).always fun _ => trivial) fun p known₀ => (Logs.Above.pos (Logs.On.above (Logs.on_exp ((K : R) * (log ((A X).mass (H p)) : R) : R))))
  show Surely[p ~ D, (exp ((K : R) * (log ((A X).mass (H p)) : R)) : R) > 0 | X]
  fix_world p given3
  suppose_not otherwise
  sum_to_zero otherwise + given3'
