-- innovation-certificate: {"format": 2, "version": "0.1.0", "verdict": "proved", "theorem": "claim", "claim": "g(H) <= 1 - exp(-KL(p, g))", "assume": [], "regular": "at-corpus", "model": "corpus", "argument": ["By Gibbs' inequality, exp(-KL(p, g))*(1 + (-KL(p, g) - -KL(p, g))) <= 1 - g(H).", "The claim holds in every world."]}
import Innovation.Prover
import Innovation.Prover.Logs
import Innovation.Prover.Sums
import Innovation.Math.Exp.Log

-- Written by `innovation prove`. Check it with `lake env lean` on this file.
-- By Gibbs' inequality, exp(-KL(p, g))*(1 + (-KL(p, g) - -KL(p, g))) <= 1 - g(H).
-- The claim holds in every world.

open Innovation Innovation.Arithmetic Lean.Grind Std Innovation.Prover
set_option linter.unusedVariables false

-- Assuming nothing: g(H) <= 1 - exp(-KL(p, g))
theorem claim (R : Type) [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] [Lean.Grind.OrderedRing R] [ExpLog R] :
    ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (A : LanguageModel R Ω)
      (X : Corpus Ω) (K : Nat),
      1 ≤ K →
      K < size Ω →
      Possible D X →
      Surely[p ~ D, ∀ y : Ω, p y ≠ 0 → p y / A X y > 0 | X] →
      Surely[p ~ D, ∀ y : Ω, p y ≠ 0 → A X y ≠ 0 | X] →
      Surely[p ~ D, (A X).mass (H p) ≤ 1 - exp (-(∑ y : Ω, indicator (p y ≠ 0) * (p y * log (p y / A X y)))) | X] := by
  intro Ω _ D A X K K_pos K_lt possible nonzero1' nonzero2'
  have given6 : Surely[p ~ D, (exp (-Logs.divergence p (A X)) : R) * (1 + (-Logs.divergence p (A X) - -Logs.divergence p (A X))) ≤ 1 - (A X).mass (H p) | X] := (Prover.Corpus.chance possible).mono ((Prover.Corpus.chance possible).both nonzero1' ((Prover.Corpus.chance possible).always fun _ => trivial)) fun p known₀ => (Logs.On.tangent (Logs.on_exp (-Logs.divergence p (A X) : R)) (Logs.gibbs_support p (A X) known₀.1))
  show Surely[p ~ D, (A X).mass (H p) ≤ 1 - (exp (-Logs.divergence p (A X)) : R) | X]
  fix_world p given6
  suppose_not otherwise
  sum_to_zero otherwise + given6'
