import Innovation.Bounds.RegularIsSymmetric
import Innovation.Bounds.Symmetric
import Innovation.Prover.Attribute

/-! # What the prover knows of symmetric priors -/

namespace Innovation.Prover

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {A : LanguageModel R Ω} {X : Corpus Ω} {K : Nat}

@[prover_fact "4.2-symmetric"]
theorem half_of_symmetric (possible : Possible D X) (sparse : Sparse D K) (symmetric : Symmetric D) :
    2 * ((K : R) - card (O X)) ≤ card (U X) →
    Pr[p ~ D, (A X).mass (H p) ≥ (A X).mass (U X) / 2 | X] ≥ 1 - (K - card (O X)) / card (U X) := fun wide =>
  symmetric.innovation_half sparse possible (g := A X) <| (natCast_le (R := R)).1 <| by
    rwa [Semiring.natCast_mul, natCast_sub (natCast_le.1 (sparse.card_O_le possible)), ← Semiring.ofNat_eq_natCast 2]

/-- The prover chooses `s` from the claim. -/
theorem share_of_symmetric (possible : Possible D X) (sparse : Sparse D K) (symmetric : Symmetric D) (s : Nat) :
    ((OfNat.ofNat s : R) + 1) * (K - card (O X)) ≤ card (U X) →
    Pr[p ~ D, (OfNat.ofNat s + 1) * ((A X).mass (U X) - (A X).mass (H p)) ≤ (A X).mass (U X) | X]
      ≥ 1 - OfNat.ofNat s * ((K - card (O X)) / card (U X)) := by
  rw [Semiring.ofNat_eq_natCast s]
  refine fun wide => symmetric.innovation_share sparse possible (A X) ((natCast_le (R := R)).1 ?_)
  rwa [Semiring.natCast_mul, natCast_sub (natCast_le.1 (sparse.card_O_le possible)), Semiring.natCast_succ]

end Innovation.Prover
