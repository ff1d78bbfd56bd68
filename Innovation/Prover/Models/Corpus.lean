import Innovation.Framework.JointMean
import Innovation.Framework.Regularity
import Innovation.Prover.Sums.Signs

/-!
# The first paper's model, for the prover

Its probability is the posterior. Each lemma turns a hypothesis of the library into its definition in the claim
language; `pybridge/models/corpus/definitions.py` says which is which.
-/

namespace Innovation.Prover.Corpus

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {X : Corpus Ω} {K : Nat} {r : R}

/-- The posterior, with `Pr[· | X]` and `Surely[· | X]`. -/
noncomputable def chance (possible : Possible D X) : Chance R (Distribution R Ω) :=
  ⟨posterior D X possible, PrGiven D X, SurelyGiven D X, fun _ => rfl, fun _ => .rfl⟩

/-- The same, where the worlds hold more than `p`. -/
noncomputable def jointChance {W : Type} (D : JointPrior R Ω W) (possible : Possible D.marginal X) : Chance R W :=
  ⟨D.posterior X possible, D.Pr X, D.Surely X, fun _ => rfl, fun _ => .rfl⟩

theorem sparse (possible : Possible D X) (h : Sparse D K) : Surely[p ~ D, (card (F p) : R) ≤ K | X] :=
  surely_given possible (h.mono fun _ few _ => natCast_le.2 few)

theorem regular {f : Ω → R} (h : ∀ y z, U X y → U X z → f y = f z) : ∀ y, U X y → ∀ z, U X z → f y = f z :=
  fun y hy z hz => h y z hy hz

theorem rRegular (h : RRegularFactsAt D r X) : ∀ y, U X y →
    Pr[p ~ D, F p y | X] * card (U X) ≤ r * 𝔼[p ~ D, (card (fun y => F p y ∧ U X y) : R) | X] := fun y hy => by
  simp only [card_congr fun y => and_comm (a := F _ y)]
  exact (le_div_iff (card_U_pos hy)).1 (Field.mul_div (α := R) .. ▸ h y hy)

theorem rRegularProbabilities (h : RRegularProbabilitiesAt D r X) : ∀ y, U X y →
    𝔼[p ~ D, p y | X] * card (U X) ≤ r * 𝔼[p ~ D, p.mass (U X) | X] := fun y hy =>
  (le_div_iff (card_U_pos hy)).1 (Field.mul_div (α := R) .. ▸ h y hy)

theorem length_of_none_seen (h : (card (O X) : R) = 0) : (X.length : R) = 0 := by
  cases X with
  | nil => exact Semiring.natCast_zero
  | cons y X => exact (Std.ne_of_lt (natCast_pos (card_pos_iff.2 ⟨y, List.mem_cons_self⟩)) h.symm).elim

end Innovation.Prover.Corpus
