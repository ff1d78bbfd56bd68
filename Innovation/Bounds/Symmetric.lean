import Innovation.Math.ErdosKoRado
import Innovation.Math.Transposition
import Innovation.Probability.FiniteSupport
import Innovation.Framework.Symmetry
import Innovation.Bounds.Pointwise
import Innovation.Framework.Regularity

/-!
# The high-confidence bound under a symmetric prior

Two sets that each hold more than half of `g(U)` must meet. Under a symmetric prior the unobserved facts are a
uniformly random copy of a set of at most `k` statements, so by Erdős-Ko-Rado they hold more than half with
probability at most `k/u`.

## Main statements

* `Symmetric.innovation_share`: likewise they hold more than `1/(s + 1)` of it with probability at most `sk/u`.
* `Symmetric.innovation_half` and `Symmetric.missingMass_share`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {X : Corpus Ω} {K : Nat}
variable (symmetric : Symmetric D) (sparse : Sparse D K) (possible : Possible D X)
  (wide : 2 * (K - card (O X)) ≤ card (U X))

include symmetric possible in
/-- Permuting the unobserved statements at random leaves the posterior as it is. -/
theorem Symmetric.expect_card_relabel (A : Distribution R Ω → Prop) :
    𝔼[p ~ D, (card fun σ : Permutation {y // U X y} => A (p.relabel σ.extend) : R) | X] =
      size (Permutation {y // U X y}) * Pr[p ~ D, A p | X] := by
  simp only [← sum_indicator, ← sum_const]
  exact ((posterior D X possible).expect_sum _).trans <| sum_congr fun σ =>
    (symmetric σ.extend).given (fun _ seen => σ.extend_of_not (· seen)) fun p => indicator (A p)

include symmetric sparse possible

theorem Symmetric.innovation_share (g : Distribution R Ω) {s : Nat} (room : (s + 1) * (K - card (O X)) ≤ card (U X)) :
    Pr[p ~ D, (s + 1) * (g.mass (U X) - g.mass (H p)) ≤ g.mass (U X) | X] ≥
      1 - s * ((K - card (O X)) / card (U X)) := by
  let ν := posterior D X possible
  let heavy (p : Distribution R Ω) := g.mass (U X) < (s + 1) * g.mass (unseenFacts p X)
  suffices rare : ν.Pr heavy ≤ s * ((K - card (O X)) / card (U X)) by
    refine possible.weaken (Std.le_of_eq (ν.Pr_not heavy).symm) (sub_le_sub_left rare 1) fun p consistent light => ?_
    rw [show g.mass (U X) - g.mass (H p) = g.mass (unseenFacts p X) by have := consistent.mass_U g; grobner]
    exact Std.not_lt.1 light
  rw [← natCast_sub (natCast_le.1 (sparse.card_O_le possible))]
  by_cases unseen : ∃ y, U X y
  case neg =>
    refine Std.le_trans (Std.le_of_eq ((surely_consistent possible).Pr_eq_zero fun p h _ => ?_))
      (mul_nonneg natCast_nonneg (div_nonneg natCast_nonneg natCast_nonneg))
    simp only [heavy, g.mass_eq_zero fun y h => (unseen ⟨y, h⟩).elim,
      g.mass_eq_zero (A := unseenFacts p X) fun y h => (unseen ⟨y, h.1⟩).elim, Semiring.mul_zero, Std.lt_irrefl] at h
  have weights (p : Distribution R Ω) : heavy p ↔
      ∑ y : {y // U X y}, g y.1 < (s + 1) * ∑ y : {y // U X y}, indicator (F p y.1) * g y.1 := by
    rw [sum_subtype (U X) (g ·), sum_subtype (U X) fun y => indicator (F p y) * g y,
      sum_congr (f := fun y => indicator (U X y) * (indicator (F p y) * g y))
        (g := fun y => indicator (U X y ∧ F p y) * g y) fun y => by
      by_cases h : U X y <;> simp only [h, true_and, false_and, indicator_of trivial, indicator_of_not id,
        Semiring.one_mul, Semiring.zero_mul]]
    rfl
  have each_world : ν.Surely fun p =>
      (card (U X) : R) * card (fun σ : Permutation {y // U X y} => heavy (p.relabel σ.extend)) ≤
        size (Permutation {y // U X y}) * (s * (K - card (O X)) : Nat) :=
    (sparse.given possible).mono fun p ⟨_, few⟩ => by
      have bound := erdos_ko_rado (R := R) (crowded_of_heavy (fun y : {y // U X y} => g.nonneg y.1) s)
        (S := fun y => F p y.1) (k := K - card (O X))
        (card_subtype (U X) (F p) ▸ Nat.le_sub_of_add_le' few) (size_subtype (U X) ▸ room)
      simpa only [size_subtype, weights, F, Distribution.relabel_apply, Permutation.extend_val] using bound
  have averaged := each_world.expect_mono fun _ => id
  rw [ν.expect_const, ν.expect_mul_left _ _, posterior_expect, symmetric.expect_card_relabel possible,
    Semiring.natCast_mul] at averaged
  rw [Field.mul_div, le_div_iff (natCast_pos (card_pos_iff.2 unseen)), posterior_Pr]
  refine le_of_mul_le_mul_left ?_ (natCast_pos (size_pos (α := Permutation {y // U X y}) .refl))
  generalize ((K - card (O X) : Nat) : R) = k at averaged ⊢
  clear weights each_world unseen room; grind only

include wide

theorem Symmetric.innovation_half (g : Distribution R Ω) :
    Pr[p ~ D, g.mass (H p) ≥ g.mass (U X) / 2 | X] ≥ 1 - (K - card (O X)) / card (U X) := by
  have bound := symmetric.innovation_share sparse possible g (s := 1) wide
  simp only [Semiring.natCast_one, Semiring.one_mul] at bound
  exact possible.weaken bound (Std.le_refl _) fun p _ light => by clear bound; grind only

theorem Symmetric.missingMass_share (g : Distribution R Ω) (π : Distribution R Ω → Partition Ω) :
    Pr[p ~ D, g.mass (H p) ≥ netMissingMass g p (π p) X / (card (O X) + 2) | X] ≥
      1 - (K - card (O X)) / card (U X) :=
  possible.weaken (symmetric.innovation_half sparse possible wide g) (Std.le_refl _) fun p consistent half => by
    have seen : (0 : R) ≤ card (O X) := natCast_nonneg
    have := consistent.mass_U g
    have := peak_le_mass g p X
    have := mul_le_mul_of_nonneg_left (show peak g p X ≤ g.mass (H p) by grind only) seen
    have := netMissingMass_le g p (π p) X
    generalize netMissingMass g p (π p) X = Δ at *
    exact (div_le_iff (by grind only)).2 (by grind only)

end Innovation
