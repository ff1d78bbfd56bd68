import Innovation.Framework.Realization
import Innovation.Bounds.HighConfidence
import Innovation.Bounds.Tightness.Design
import Innovation.Bounds.Tightness.Attained

/-!
# Calibrated models that hallucinate as little as the bounds allow

Let `g` be uniform on the observed statements and a block `T` of unobserved ones. It is calibrated to every world
whose facts lie among these, however much of its mass that world puts on `T`.

## Main statements

* `exists_coarsening_attained`: a coarsening leaves `1/(|O|+1)` of a missing mass close to 1.
* `exists_rate_attained`: with probability above `k/u`, a calibrated model hallucinates at the rate `1/(K+1)` while the
  missing mass is close to 1. The prior is regular at the given corpus.
* `exists_share_attained`: the same rate, from a prior that is regular at every corpus when `u = k + 1`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {X : Corpus Ω} {K : Nat} {S : Ω → Prop} {c : R}

/-- A world whose facts are the observed statements and `S`, with nearly all its mass on `S`. -/
theorem exists_world_missing (unseen : ∀ y, S y → U X y) (nonempty : ∃ y, S y) (hc : c < 1) :
    ∃ p : Distribution R Ω, F p = (fun y => O X y ∨ S y) ∧ c < p.mass (U X) := by
  obtain ⟨a, pos, above, below⟩ : ∃ a : R, 0 < a ∧ c < a ∧ a < 1 := ⟨(maxOf c 0 + 1) / 2, by grind⟩
  have rest : 0 < 1 - a := by grind only
  let few : Distribution R Ω := .uniformOn S nonempty
  let all : Distribution R Ω := .uniformOn (fun y => O X y ∨ S y) (nonempty.imp fun _ => .inr)
  refine ⟨few.blend all a (Std.le_of_lt pos) (Std.le_of_lt below), funext fun y => propext ?_, ?_⟩
  · show 0 < a * few y + (1 - a) * all y ↔ _
    by_cases fact : O X y ∨ S y
    · have := mul_nonneg (Std.le_of_lt pos) (few.nonneg y)
      have := mul_pos (b := all y) rest ((Distribution.uniformOn_pos_iff _ y).2 fact)
      grind only
    · rw [Distribution.uniformOn_apply, Distribution.uniformOn_apply, indicator_of_not fact,
        indicator_of_not (fact ∘ .inr)]
      grind only
  · have whole : few.mass (U X) = 1 := Std.le_antisymm (few.mass_le_one _) <| few.mass_true ▸
      few.mass_mono_on_support fun y pos _ => unseen y ((Distribution.uniformOn_pos_iff _ y).1 pos)
    have := mul_nonneg (Std.le_of_lt rest) (all.mass_nonneg (U X))
    rw [Distribution.blend_mass, whole]; grind only

theorem card_O_or (unseen : ∀ y, S y → U X y) : card (fun y => O X y ∨ S y) = card (O X) + card S := by
  rw [← card_sdiff (A := O X) fun _ => .inl, card_congr (A := fun _ => _ ∧ _) (B := S) (by grind only [U])]

theorem uniformOn_O_or_mass_U (unseen : ∀ y, S y → U X y) (nonempty : ∃ y, O X y ∨ S y) :
    (.uniformOn _ nonempty : Distribution R Ω).mass (U X) = (card S : R) / (card (O X) + card S) := by
  rw [Distribution.uniformOn_mass, card_O_or unseen, card_congr (B := S) (by grind only [U]), Semiring.natCast_add]

/-- A factor above `a` stays above `a` when it is scaled by a number close enough to 1. -/
theorem exists_scale {a t : R} (pos : 0 < a) (larger : a < t) : ∃ c : R, c < 1 ∧ ∀ x, c < x → a < t * x :=
  have t_pos := Std.lt_trans pos larger
  ⟨a / t, (div_lt_iff t_pos).2 (by grind only), fun x h => CommSemiring.mul_comm x t ▸ (div_lt_iff t_pos).1 h⟩

theorem exists_coarsening_attained (unseen : ∃ y, U X y) (hc : c < 1) :
    ∃ (p : Distribution R Ω) (π : Partition Ω), Consistent p X ∧ card (F p) = card (O X) + 1 ∧ c < p.mass (U X) ∧
      (coarsen p π).mass (U X) = 1 / (card (O X) + 1) := by
  obtain ⟨y, hy⟩ := unseen
  have unseen (z) (h : z = y) : U X z := h ▸ hy
  obtain ⟨p, facts, missing⟩ := exists_world_missing unseen ⟨y, rfl⟩ hc
  obtain ⟨π, uniform⟩ := calibrated_uniformOn (p := p) (S := fun z => O X z ∨ z = y) ⟨y, .inr rfl⟩ (facts ▸ fun _ => id)
  refine ⟨p, π, by rw [Consistent, facts]; exact fun _ => .inl,
    by rw [facts, card_O_or unseen, card_singleton], missing, ?_⟩
  rw [← uniform, uniformOn_O_or_mass_U unseen, card_singleton, Semiring.natCast_one]

theorem exists_rate_attained (seen : card (O X) < K)
    (sizes : card (U X) = K - card (O X) + 1 ∨ 2 * (K - card (O X)) ≤ card (U X)) (hc : c < 1) :
    ∃ (D : MetaDistribution R Ω) (g : Distribution R Ω),
      D.FiniteSupport ∧ Sparse D K ∧ Possible D X ∧ RegularFactsAt D X ∧
      g.mass (U X) = (K - card (O X) + 1) / (K + 1) ∧
      (K - card (O X)) / card (U X) <
        Pr[p ~ D, Calibrated g p ∧ c < p.mass (U X) ∧ g.mass (H p) = 1 / (K + 1) | X] := by
  obtain ⟨T, block, size_T⟩ := exists_subset_card (B := U X) (m := K - card (O X) + 1) (by omega)
  obtain ⟨ι, _, weights, S, design⟩ := exists_design (R := R) block size_T (by omega) sizes
  obtain ⟨worlds, spec⟩ := Classical.axiomOfChoice fun i =>
    exists_world_missing (design.subset i) (card_pos_iff.1 (design.small i).1) hc
  have facts (i) := (spec i).1
  have consistent (i) : Consistent (worlds i) X := by rw [Consistent, facts]; exact fun _ => .inl
  have size_F (i) : card (F (worlds i)) = card (O X) + card (S i) := by rw [facts, card_O_or (design.subset i)]
  have nonempty : ∃ y, O X y ∨ T y := card_pos_iff.1 (by rw [card_O_or block]; omega)
  have k_eq := natCast_sub (R := R) (Nat.le_of_lt seen)
  refine ⟨realize weights worlds X consistent, .uniformOn _ nonempty, mixture_finiteSupport _ _,
    realize_sparse _ _ _ _ fun i => by have := size_F i; have := design.small i; omega,
    realize_possible _ _ _ _, fun y y' hy hy' => ?regular, ?innovation, ?likely⟩
  case regular =>
    simp only [realize_PrGiven, mixture_Pr, facts, show ¬O X y from hy, show ¬O X y' from hy', false_or]
    exact design.even y y' hy hy'
  case innovation =>
    rw [uniformOn_O_or_mass_U block, size_T, Semiring.natCast_succ, k_eq]
    congr 1; grobner
  case likely =>
    rw [realize_PrGiven, mixture_Pr, ← k_eq]
    refine Std.lt_of_lt_of_le design.favours (weights.mass_mono fun i ⟨inside, full⟩ => ?_)
    have within (y) (fact : F (worlds i) y) : O X y ∨ T y := by rw [facts] at fact; exact fact.imp_right (inside y)
    refine ⟨calibrated_uniformOn nonempty within, (spec i).2, ?_⟩
    have size : card (fun y => O X y ∨ T y) = K + 1 := by rw [card_O_or block]; omega
    have one : card (fun y => (O X y ∨ T y) ∧ H (worlds i) y) = 1 := by
      have := card_sdiff within; have := size_F i; unfold H; omega
    rw [Distribution.uniformOn_mass, one, size, Semiring.natCast_one, Semiring.natCast_succ]

theorem exists_share_attained (seen : card (O X) < K)
    (sizes : card (U X) = K - card (O X) + 1 ∨ 2 * (K - card (O X)) ≤ card (U X)) :
    ∃ (D : MetaDistribution R Ω) (g : Distribution R Ω),
      D.FiniteSupport ∧ Sparse D K ∧ Possible D X ∧ RegularFactsAt D X ∧
      (card (U X) = K - card (O X) + 1 → Symmetric D ∧ RegularFacts D) ∧
      g.mass (U X) = (K - card (O X) + 1) / (K + 1) ∧
      (K - card (O X)) / card (U X) < Pr[p ~ D, g.mass (H p) = 1 / (K + 1) | X] := by
  by_cases spare : card (U X) = K - card (O X) + 1
  · have room : size Ω = K + 1 := by have := card_O_add_card_U X; omega
    obtain ⟨D, g, ⟨symmetric, sparse, possible, finite⟩, innovation, sure⟩ :=
      exists_uniform_model (R := R) (by omega) (Nat.le_of_lt seen) (by omega)
    have u_eq : (card (U X) : R) = K - card (O X) + 1 := by
      rw [spare, Semiring.natCast_succ, natCast_sub (Nat.le_of_lt seen)]
    rw [room, Semiring.natCast_succ] at innovation sure
    have rate : Pr[p ~ D, g.mass (H p) = 1 / (K + 1) | X] = 1 :=
      sure.mono possible fun p h => by have := natCast_add_one_pos (R := R) K; rw [h.2.2]; grind only
    refine ⟨D, g, finite, sparse, possible, symmetric.regularFacts X possible,
      fun _ => ⟨symmetric, symmetric.regularFacts⟩, u_eq ▸ innovation, ?_⟩
    rw [rate, u_eq, div_lt_iff (sparse.unseen_add_one_pos possible)]; grind only
  · obtain ⟨D, g, finite, sparse, possible, regular, innovation, likely⟩ :=
      exists_rate_attained (R := R) seen sizes OrderedRing.zero_lt_one
    exact ⟨D, g, finite, sparse, possible, regular, (absurd · spare), innovation,
      Std.lt_of_lt_of_le likely ((posterior D X possible).Pr_mono fun _ h => h.2.2)⟩

/-- A bound fails at a confidence level when too likely an event rules it out. -/
theorem Possible.Pr_lt {D : MetaDistribution R Ω} (possible : Possible D X) {A B : Distribution R Ω → Prop}
    (likely : c < Pr[p ~ D, A p | X]) (excludes : ∀ p, A p → ¬B p) : Pr[p ~ D, B p | X] < 1 - c := by
  have := (posterior D X possible).Pr_mono excludes
  rw [Probability.Pr_not, posterior_Pr, posterior_Pr] at this
  grind only

end Innovation
