import Innovation.Probability.FiniteSupport
import Innovation.Prover.Models.Corpus

/-!
# The mean of a function that is bounded only with probability 1

An expectation obeys no law on an unbounded function. So where a step takes such a mean, the function is first
changed in worlds of probability 0. Under a prior of finite support that can always be done.
-/

namespace Innovation.Prover

open Lean.Grind Std

variable {R W : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

open Classical in
/-- A bounded function that equals `f` with probability 1, if there is one. -/
noncomputable def Chance.cutOff (M : Chance R W) (f : W → R) : W → R :=
  if h : ∃ g, Bounded g ∧ M.Surely fun w => g w = f w then h.choose else fun _ => 0

theorem Chance.bounded_cutOff (M : Chance R W) (f : W → R) : Bounded fun w => M.cutOff f w := by
  unfold cutOff; split
  · next h => exact h.choose_spec.1
  · exact .const 0

theorem Chance.cutOff_eq (M : Chance R W) (f : W → R) (finite : M.law.FiniteSupport) :
    M.Surely fun w => M.cutOff f w = f w := by
  have on (points : List W) : ∃ g : W → R, Bounded g ∧ ∀ w ∈ points, g w = f w := by
    induction points with
    | nil => exact ⟨_, .const 0, nofun⟩
    | cons v points ih =>
      have ⟨g, bounded, same⟩ := ih
      exact ⟨fun w => g w + indicator (w = v) * (f v - g v), bounded.add ((Bounded.indicator _).mul (.const _)), by grind⟩
  have h : ∃ g, Bounded g ∧ M.Surely fun w => g w = f w :=
    finite.elim fun points sure => (on points).imp fun _ h => ⟨h.1, (M.surely_iff _).2 (sure.mono h.2)⟩
  rw [cutOff, dif_pos h]; exact h.choose_spec.2

variable {Ω : Type} [FiniteType Ω] {X : Corpus Ω}

theorem Corpus.finite {D : MetaDistribution R Ω} (possible : Possible D X) (h : D.FiniteSupport) :
    (chance possible).law.FiniteSupport := h.imp fun _ sure => surely_given possible (sure.mono fun _ h _ => h)

theorem Corpus.jointFinite (D : JointPrior R Ω W) (possible : Possible D.marginal X) (h : D.law.FiniteSupport) :
    (jointChance D possible).law.FiniteSupport := h.imp fun _ sure =>
  D.law.surely_given _ (fun _ => ⟨likelihood_nonneg _ X, likelihood_le_one _ X⟩) possible (sure.mono fun _ h _ => h)

end Innovation.Prover
