import Innovation.Prompted.Setting
import Innovation.Prover.Sums.Signs

/-!
# The second paper's model, for the prover

The prompt takes the place of the world. `pybridge/models/prompted/definitions.py` says how each hypothesis
becomes its definition in the claim language.
-/

namespace Innovation.Prover.Prompts

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Prompt Response : Type} [FiniteType Prompt] [FiniteType Response] (S : Prompted.Setting R Prompt Response)

/-- The distribution of prompts. -/
noncomputable def chance : Chance R Prompt :=
  ⟨mixture S.μ id, S.μ.mass, fun A => ∀ c, 0 < S.μ c → A c, fun A => (mixture_Pr S.μ id A).symm,
    fun A => (mixture_surely S.μ id A).symm⟩

theorem valid_le (c : Prompt) : (card (S.V c) : R) ≤ S.maxV := natCast_le.2 (le_greatest (fun c => card (S.V c)) c)

theorem le_errors (c : Prompt) : (S.minE : R) ≤ card (S.E c) := natCast_le.2 (least_le (fun c => card (S.E c)) c)

end Innovation.Prover.Prompts
