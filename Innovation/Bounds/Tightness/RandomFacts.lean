import Innovation.Probability.FiniteSupport
import Innovation.Framework.Calibration
import Innovation.Framework.Regularity
import Innovation.Framework.Symmetry

/-!
# A uniformly random set of facts

The simplest symmetric prior: the facts are a uniformly random set of `K` statements, and the world is uniform on
them. Given any corpus, each unobserved statement is a fact with probability exactly `k/u`. It meets every
assumption at every corpus, so what it attains cannot be improved under any reading of Regular Facts.

## Main definitions

* `randomFacts S`: the world is uniform on a random copy of the set `S`.

## Main statements

* `randomFacts_Pr_H`: an unobserved statement is false with probability exactly `1 − k/u`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {X : Corpus Ω} {S : Ω → Prop}

theorem F_uniformOn (nonempty : ∃ y, S y) : F (.uniformOn S nonempty : Distribution R Ω) = S :=
  funext fun y => propext (Distribution.uniformOn_pos_iff nonempty y)

/-- The uniform distribution on a set is calibrated to every world whose facts lie in that set. -/
theorem calibrated_uniformOn {p : Distribution R Ω} (nonempty : ∃ y, S y) (within : ∀ y, F p y → S y) :
    Calibrated (.uniformOn S nonempty) p := by
  have outside : p.mass (¬S ·) = 0 := p.mass_eq_zero fun y h => (H_iff p y).1 (mt (within y) h)
  refine ⟨.ofLabels S, Distribution.ext fun y => ?_⟩
  rw [Distribution.uniformOn_apply, coarsen_apply]
  by_cases mem : S y
  · have := p.mass_not S
    rw [show (Partition.ofLabels S).cell y = S by simp [Partition.ofLabels, mem], indicator_of mem]
    congr 1; grobner
  · rw [show (Partition.ofLabels S).cell y = (¬S ·) by simp [Partition.ofLabels, mem], indicator_of_not mem, outside]
    grind only

theorem SurelyGiven.mono {D : MetaDistribution R Ω} {A B : Distribution R Ω → Prop} (sure : Surely[p ~ D, A p | X])
    (possible : Possible D X) (h : ∀ p, A p → B p) : Surely[p ~ D, B p | X] :=
  Probability.Surely.mono (P := posterior D X possible) sure h

/-- The world is uniform on a uniformly random copy of the set `S`. -/
noncomputable def randomFacts (S : Ω → Prop) (nonempty : ∃ y, S y) : MetaDistribution R Ω :=
  symmetrized (.pointMass ()) fun _ => .uniformOn S nonempty

variable (nonempty : ∃ y, S y) (covers : ∀ y, O X y → S y)

theorem randomFacts_symmetric : Symmetric (randomFacts (R := R) S nonempty) := symmetrized_symmetric _ _

theorem randomFacts_finiteSupport : (randomFacts (R := R) S nonempty).FiniteSupport := mixture_finiteSupport _ _

theorem randomFacts_worlds :
    (randomFacts (R := R) S nonempty).Surely fun p => card (F p) = card S ∧ ∀ y, F p y → p y = 1 / card S := by
  refine (mixture_surely _ _ _).2 fun _ _ => ⟨by rw [card_F_relabel, F_uniformOn], fun y fact => ?_⟩
  rw [Distribution.relabel_apply, Distribution.uniformOn_apply,
    indicator_of ((Distribution.uniformOn_pos_iff (R := R) nonempty _).1 fact)]

theorem randomFacts_sparse : Sparse (randomFacts (R := R) S nonempty) (card S) :=
  (randomFacts_worlds nonempty).mono fun _ h => Nat.le_of_eq h.1

include covers

theorem randomFacts_possible : Possible (randomFacts (R := R) S nonempty) X := by
  unfold randomFacts symmetrized
  exact shuffled_possible _ _ _ () (by simp only [Distribution.pointMass]; grind) (by rwa [Consistent, F_uniformOn])

theorem randomFacts_given :
    Surely[p ~ randomFacts (R := R) S nonempty, card (F p) = card S ∧
      (card (unseenFacts p X) : R) = card S - card (O X) ∧ p.mass (U X) = (card S - card (O X)) / card S | X] :=
  surely_given (randomFacts_possible nonempty covers) <| (randomFacts_worlds nonempty).mono
      fun p ⟨full, even⟩ consistent => by
    have count : (card (unseenFacts p X) : R) = card S - card (O X) := by
      rw [← full, consistent.card_F, Semiring.natCast_add]; grobner
    refine ⟨full, count, ?_⟩
    rw [consistent.mass_U p, p.mass_eq_zero fun y => (H_iff p y).1,
      p.mass_eq_card_mul (A := unseenFacts p X) fun y fact => even y fact.2, count]
    grind only

/-- What holds in the world on `S` itself has positive probability. -/
theorem randomFacts_Pr_pos {A : Distribution R Ω → Prop} (h : A (.uniformOn S nonempty)) :
    0 < Pr[p ~ randomFacts S nonempty, A p | X] := by
  let identity : Unit × Shuffle fun _ : Ω => () := ((), ⟨.refl, fun _ => rfl⟩)
  refine div_pos (Std.lt_of_lt_of_le ?_ (le_sum (fun _ => ?_) identity)) (randomFacts_possible nonempty covers)
  · exact mul_pos (mul_pos (by simp only [Distribution.pointMass]; grind)
        ((Distribution.uniformOn_pos_iff _ _).2 trivial))
      (mul_pos ((likelihood_pos_iff (.uniformOn S nonempty) X).2 (by rwa [Consistent, F_uniformOn]))
        (Std.lt_of_lt_of_le OrderedRing.zero_lt_one (Std.le_of_eq (indicator_of h).symm)))
  · exact mul_nonneg (Distribution.nonneg _ _) (mul_nonneg (likelihood_nonneg _ X) (indicator_nonneg _))

theorem randomFacts_Pr_H {y : Ω} (unseen : U X y) :
    Pr[p ~ randomFacts (R := R) S nonempty, H p y | X] = 1 - (card S - card (O X)) / card (U X) := by
  have possible := randomFacts_possible (R := R) nonempty covers
  let ν := posterior _ X possible
  have mean : ν.expect (fun p => (card (unseenFacts p X) : R)) = card S - card (O X) :=
    (Probability.Surely.expect_congr (P := ν) (randomFacts_given nonempty covers) fun _ h => h.2.1).trans
      (ν.expect_const (card S - card (O X)))
  rw [posterior_expect, expect_card_unseenFacts possible,
    sum_over_U_of_eq fun z hz => (randomFacts_symmetric nonempty).regularFacts X possible z y hz unseen] at mean
  have := Std.ne_of_lt (card_U_pos (R := R) unseen)
  refine (ν.Pr_not (F · y)).trans ?_
  rw [← mean, posterior_Pr]; grind only

end Innovation
