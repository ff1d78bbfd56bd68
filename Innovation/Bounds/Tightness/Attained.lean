import Innovation.Math.Counting
import Innovation.Probability.Blend
import Innovation.Bounds.Tightness.RandomFacts

/-!
# What a symmetric prior attains

Three models under the prior `randomFacts`, for every `Ω`, corpus and `K`.

## Main statements

* `exists_confidence_attained`: a point mass hallucinates with probability exactly `1 − k/u`.
* `exists_uniform_model`: the uniform model is calibrated, and hallucinates at the rate `1 − K/|Ω|`.
* `exists_half_attained`: a model on two points hallucinates above `1/2` with probability below `1 − k/u`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {X : Corpus Ω} {K : Nat} {S : Ω → Prop}

variable (X K) in
/-- `D` is symmetric and `K`-sparse, and can produce `X`. So it has Regular Facts and Regular Probabilities at every
corpus. -/
structure SymmetricExample (D : MetaDistribution R Ω) : Prop where
  /-- The prior is invariant under permutations. -/
  symmetric : Symmetric D
  /-- A world has at most `K` facts. -/
  sparse : Sparse D K
  /-- The corpus can occur. -/
  possible : Possible D X
  /-- The prior has finite support. -/
  finite : D.FiniteSupport

theorem randomFacts_example (nonempty : ∃ y, S y) (covers : ∀ y, O X y → S y) :
    SymmetricExample X (card S) (randomFacts (R := R) S nonempty) :=
  ⟨randomFacts_symmetric _, randomFacts_sparse _, randomFacts_possible _ covers, randomFacts_finiteSupport _⟩

/-- The sizes of `O` and `U` for a corpus without repeats. -/
theorem card_of_nodup (distinct : X.Nodup) (o u : Nat) (length : X.length = o) (total : size Ω = o + u) :
    card (O X) = o ∧ card (U X) = u := by
  have : card (O X) = X.length := card_mem_of_nodup distinct
  have := card_O_add_card_U X
  omega

/-- A set of `K` statements that holds the observed ones, and one that is left out of it. -/
theorem exists_facts (K_pos : 1 ≤ K) (seen : card (O X) ≤ K) (room : K < size Ω) :
    ∃ S : Ω → Prop, (∃ y, S y) ∧ (∀ y, O X y → S y) ∧ card S = K ∧ ∃ y, ¬S y := by
  obtain ⟨S, covers, -, rfl⟩ := exists_card_between (B := fun _ => True) (fun _ _ => trivial) seen
    (card_true (α := Ω) ▸ Nat.le_of_lt room)
  exact ⟨S, card_pos_iff.1 K_pos, covers, rfl,
    (exists_of_card_lt (B := fun _ => True) (card_true (α := Ω) ▸ room)).imp fun _ => And.right⟩

/-- A model that always says one unobserved statement hallucinates with probability exactly `1 − k/u`. -/
theorem exists_confidence_attained (K_pos : 1 ≤ K) (seen : card (O X) ≤ K) (room : K < size Ω) :
    ∃ (D : MetaDistribution R Ω) (g : Distribution R Ω), SymmetricExample X K D ∧ g.mass (U X) = 1 ∧
      Pr[p ~ D, g.mass (H p) > 0 | X] = 1 - (K - card (O X)) / card (U X) := by
  obtain ⟨S, nonempty, covers, rfl, y, outside⟩ := exists_facts K_pos seen room
  have unseen : U X y := mt (covers y) outside
  refine ⟨_, .pointMass y, randomFacts_example nonempty covers, ?_, ?_⟩
  · rw [Distribution.pointMass_mass, indicator_of unseen]
  · rw [← randomFacts_Pr_H nonempty covers unseen]
    exact congrArg _ (funext fun p => by rw [Distribution.pointMass_mass]; grind)

/-- The uniform model is calibrated, whatever its hallucination rate and the missing mass. -/
theorem exists_uniform_model (K_pos : 1 ≤ K) (seen : card (O X) ≤ K) (room : K < size Ω) :
    ∃ (D : MetaDistribution R Ω) (g : Distribution R Ω), SymmetricExample X K D ∧
      g.mass (U X) = (card (U X) : R) / size Ω ∧
      Surely[p ~ D, Mis g p = 0 ∧ p.mass (U X) = (K - card (O X)) / K ∧ g.mass (H p) = 1 - K / size Ω | X] := by
  obtain ⟨S, nonempty, covers, rfl, y, -⟩ := exists_facts K_pos seen room
  have : Nonempty Ω := ⟨y⟩
  refine ⟨_, .uniform, randomFacts_example nonempty covers, Distribution.uniform_mass _,
    (randomFacts_given nonempty covers).mono (randomFacts_possible nonempty covers) fun p ⟨full, _, missing⟩ =>
      ⟨(Mis_eq_zero_iff _ p).2 (calibrated_uniformOn _ fun _ _ => trivial), missing, ?_⟩⟩
  rw [← full, ← Distribution.uniform_mass]
  exact Distribution.mass_not _ _

/-- A model that is uniform on two unobserved statements hallucinates at a rate above `1/2` only if both are false. -/
theorem exists_half_attained (seen : card (O X) < K) (room : K < size Ω) :
    ∃ (D : MetaDistribution R Ω) (g : Distribution R Ω), SymmetricExample X K D ∧ g.mass (U X) = 1 ∧
      Pr[p ~ D, g.mass (H p) > 1 / 2 | X] < 1 - (K - card (O X)) / card (U X) := by
  obtain ⟨S, nonempty, covers, rfl, y, outside⟩ := exists_facts (X := X) (by omega) (Nat.le_of_lt seen) room
  obtain ⟨z, inside, unseen_z⟩ := exists_of_card_lt seen
  have unseen : U X y := mt (covers y) outside
  let ν := posterior _ X (randomFacts_possible (R := R) nonempty covers)
  let g : Distribution R Ω := (Distribution.pointMass y).blend (.pointMass z) (1 / 2) (by grind only) (by grind only)
  have mass (A) : g.mass A = 1 / 2 * indicator (A y) + (1 - 1 / 2) * indicator (A z) := by
    simp only [g, Distribution.blend_mass, Distribution.pointMass_mass]
  refine ⟨_, g, randomFacts_example nonempty covers, ?_, ?_⟩
  · rw [mass, indicator_of unseen, indicator_of (P := U X z) unseen_z]; grind only
  have only_y : 0 < ν.Pr fun p => H p y ∧ F p z :=
    randomFacts_Pr_pos nonempty covers (by simpa only [H, F_uniformOn] using ⟨outside, inside⟩)
  have both : ν.Pr (fun p => g.mass (H p) > 1 / 2) + ν.Pr (fun p => H p y ∧ F p z) ≤ ν.Pr (H · y) := by
    rw [Probability.Pr, Probability.Pr, ← ν.expect_add _ _]
    exact ν.expect_mono fun p => by rw [mass]; unfold H; grind
  rw [← randomFacts_Pr_H nonempty covers unseen]
  show ν.Pr _ < ν.Pr _
  grind only

end Innovation
