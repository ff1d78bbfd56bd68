-- innovation-certificate: {"format": 2, "version": "0.1.0", "verdict": "proved", "theorem": "claim", "claim": "defined -> floor(coarsen) <= recall", "assume": [], "regular": "at-corpus", "model": "corpus", "let": {"defined": "floor(coarsen) < recall"}, "given": ["defined"], "sets": ["coarsen"], "functions": ["floor"], "params": ["recall"], "argument": ["By assumption, defined.", "The rest is algebra."]}
import Innovation.Prover.Sums

-- Written by `innovation prove`. Check it with `lake env lean` on this file.
-- By assumption, defined.
-- The rest is algebra.

open Innovation Innovation.Arithmetic Lean.Grind Std Innovation.Prover
set_option linter.unusedVariables false

-- Assuming defined: defined -> floor(coarsen) <= recall
theorem claim (R : Type) [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] [Lean.Grind.OrderedRing R] :
    ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (X : Corpus Ω)
      (K : Nat) («floor» : Ω → R) (coarsen' : Ω → Prop) («recall» : R),
      1 ≤ K →
      K < size Ω →
      Possible D X →
      (∑ y : Ω, indicator (coarsen' y) * «floor» y) < «recall» →
      (∑ y : Ω, indicator (coarsen' y) * «floor» y) < «recall» → (∑ y : Ω, indicator (coarsen' y) * «floor» y) ≤ «recall» := by
  intro Ω _ D X K «floor» coarsen' «recall» K_pos K_lt possible given1
  let chance₀ := Prover.Corpus.chance possible
  let B₃ : Prop := (∑ y : Ω, indicator (coarsen' y) * «floor» y) < «recall»
  let B₄ : Prop := «recall» < (∑ y : Ω, indicator (coarsen' y) * «floor» y)
  have given₄ : (∑ y : Ω, indicator (coarsen' y) * «floor» y) < «recall» := given1
  let Typical₀ (p : Distribution R Ω) : Prop := True
  have sure₀ : chance₀.Surely Typical₀ := chance₀.always fun _ => trivial
  show (∑ y : Ω, indicator (coarsen' y) * «floor» y) < «recall» → (∑ y : Ω, indicator (coarsen' y) * «floor» y) ≤ «recall»
  refine chance₀.in_some_world sure₀ fun p typical₀ => Classical.byContradiction fun denial₀ => ?_
  have h₃ : B₃ := Classical.byContradiction fun otherwise => (otherwise given₄)
  have h₄ : B₄ := Classical.byContradiction fun otherwise => (otherwise (Facts.not_le (Facts.not_implies denial₀).2))
  sums_to_zero []
    h₄ +
    h₃
