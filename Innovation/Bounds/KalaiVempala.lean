import Innovation.Bounds.Markov

/-!
# The expectation bound of Kalai and Vempala

Fix the model and the partition. The missing mass escapes `g(H)` in two ways only: the model's mass falls on
unobserved facts, or coarsening moves mass from unobserved statements to observed ones. Both are small on
average.

## Main statements

* `expect_coarsening_loss_le`: the second way, which is their Lemma 2.
* `expect_shortfall_le_of_facts`: the bound, for any random distribution and any random set of facts.
* `expect_shortfall_le`: the same where the facts are the support.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω : Type} [FiniteType Ω] {q m : R}

/-- Coarsening takes from each unobserved statement at most the observed share of its cell. -/
theorem missingMass_sub_coarsen_le (p : Distribution R Ω) (π : Partition Ω) (seen : Ω → Prop) :
    p.mass (¬seen ·) - (coarsen p π).mass (¬seen ·) ≤
      ∑ y, p y * (indicator (¬seen y) * π.average (fun z => indicator (seen z)) y) := by
  have moved : (coarsen p π).mass seen = ∑ y, p y * π.average (fun z => indicator (seen z)) y :=
    ((coarsen p π).expect_indicator seen).symm.trans (π.sum_average_mul p _)
  have : (coarsen p π).mass seen - p.mass seen ≤
      ∑ y, p y * (indicator (¬seen y) * π.average (fun z => indicator (seen z)) y) := by
    rw [moved, Distribution.mass, ← sum_sub]
    refine sum_mono fun y => ?_
    have share := π.average_mono (fun z => indicator_le_one (R := R) (seen z)) y
    rw [π.average_of_constant (f := fun _ => 1) fun _ _ => rfl] at share
    have := mul_le_mul_of_nonneg_left share (p.nonneg y)
    by_cases h : seen y
    · rw [indicator_of h, indicator_of_not (not_not_intro h)]; grind only
    · rw [indicator_of_not h, indicator_of h]; grind only
  rw [Distribution.mass_not, Distribution.mass_not]; grind only

private theorem share_nonneg (π : Partition Ω) (seen : Ω → Prop) (y : Ω) :
    (0 : R) ≤ π.average (fun z => indicator (seen z)) y :=
  div_nonneg (sum_nonneg fun _ => mul_nonneg (indicator_nonneg _) (indicator_nonneg _)) natCast_nonneg

/-- In the mean, coarsening takes at most `m` times the observed shares of the unobserved statements' cells. -/
theorem expect_coarsening_loss_le_shares (ν : Probability R W) (p : W → Distribution R Ω) (seen : Ω → Prop)
    (π : Partition Ω) (mean : ∀ y, ¬seen y → ν.expect (fun w => p w y) ≤ m) :
    ν.expect (fun w => maxOf ((p w).mass (¬seen ·) - (coarsen (p w) π).mass (¬seen ·)) 0) ≤
      (∑ y, indicator (¬seen y) * π.average (fun z => indicator (seen z)) y) * m := by
  let share : Ω → R := π.average fun z => indicator (seen z)
  calc ν.expect fun w => maxOf ((p w).mass (¬seen ·) - (coarsen (p w) π).mass (¬seen ·)) 0
    _ ≤ ν.expect fun w => ∑ y, p w y * (indicator (¬seen y) * share y) := ν.expect_mono fun w => by
      rcases maxOf_cases ((p w).mass (¬seen ·) - (coarsen (p w) π).mass (¬seen ·)) 0 with ⟨-, e⟩ | ⟨-, e⟩ <;> rw [e]
      · exact sum_nonneg fun y => mul_nonneg ((p w).nonneg y) (mul_nonneg (indicator_nonneg _) (share_nonneg π seen y))
      · exact missingMass_sub_coarsen_le (p w) π seen
    _ = ∑ y, ν.expect (fun w => p w y) * (indicator (¬seen y) * share y) :=
      (ν.expect_sum _).trans (sum_congr fun _ => ν.expect_mul_right _ _)
    _ ≤ ∑ y, m * (indicator (¬seen y) * share y) := sum_mono fun y => by
      by_cases h : seen y
      · simp only [indicator_of_not (not_not_intro h), Semiring.zero_mul, Semiring.mul_zero, Std.le_refl]
      · exact mul_le_mul_of_nonneg_right (mean y h) (mul_nonneg (indicator_nonneg _) (share_nonneg π seen y))
    _ = _ := by rw [sum_mul_left, CommSemiring.mul_comm]

/-- Coarsening takes little from the unobserved statements, if few are observed and none of the others is heavy. -/
theorem expect_coarsening_loss_le (ν : Probability R W) (p : W → Distribution R Ω) (seen : Ω → Prop) (π : Partition Ω)
    (hm : 0 ≤ m) (mean : ∀ y, ¬seen y → ν.expect (fun w => p w y) ≤ m) :
    ν.expect (fun w => maxOf ((p w).mass (¬seen ·) - (coarsen (p w) π).mass (¬seen ·)) 0) ≤ card seen * m := by
  refine Std.le_trans (expect_coarsening_loss_le_shares ν p seen π mean) (mul_le_mul_of_nonneg_right ?_ hm)
  rw [← sum_indicator, ← π.sum_average fun z => indicator (seen z)]
  exact sum_mono fun y => by
    simpa only [Semiring.one_mul] using mul_le_mul_of_nonneg_right (indicator_le_one _) (share_nonneg (R := R) π seen y)

theorem expect_shortfall_le_of_facts (ν : Probability R W) (p : W → Distribution R Ω) (facts : W → Ω → Prop)
    (seen : Ω → Prop) (g : Distribution R Ω) (π : Partition Ω) (chance : ∀ y, ¬seen y → ν.Pr (facts · y) ≤ q)
    (hm : 0 ≤ m) (mean : ∀ y, ¬seen y → ν.expect (fun w => p w y) ≤ m) :
    ν.expect (fun w => maxOf ((p w).mass (¬seen ·) - TV g (coarsen (p w) π) - g.mass (¬facts w ·)) 0) ≤
      q * g.mass (¬seen ·) + card seen * m := by
  refine Std.le_trans ?_
    (OrderedAdd.add_le_add (ν.expect_mass_inside_le chance g) (expect_coarsening_loss_le ν p seen π hm mean))
  rw [← ν.expect_add _ _]
  refine ν.expect_mono fun w => ?_
  have := g.mass_nonneg fun y => ¬seen y ∧ facts w y
  have := TV_comm g _ ▸ mass_sub_le_TV (coarsen (p w) π) g (¬seen ·)
  have := g.mass_split (¬seen ·) (facts w)
  have : g.mass (fun y => ¬seen y ∧ ¬facts w y) ≤ g.mass (¬facts w ·) := g.mass_mono fun _ => And.right
  clear chance mean
  grind

theorem expect_shortfall_le_mass (ν : MetaDistribution R Ω) (seen : Ω → Prop) (g : Distribution R Ω) (π : Partition Ω)
    (chance : ∀ y, ¬seen y → ν.Pr (F · y) ≤ q)
    (hm : 0 ≤ m) (mean : ∀ y, ¬seen y → ν.expect (fun p => p y) ≤ m) :
    ν.expect (fun p => maxOf (p.mass (¬seen ·) - TV g (coarsen p π) - g.mass (H p)) 0) ≤
      q * g.mass (¬seen ·) + card seen * m :=
  expect_shortfall_le_of_facts ν id F seen g π chance hm mean

theorem expect_shortfall_le (ν : MetaDistribution R Ω) (seen : Ω → Prop) (g : Distribution R Ω) (π : Partition Ω)
    (hq : 0 ≤ q) (chance : ∀ y, ¬seen y → ν.Pr (F · y) ≤ q)
    (hm : 0 ≤ m) (mean : ∀ y, ¬seen y → ν.expect (fun p => p y) ≤ m) :
    ν.expect (fun p => maxOf (p.mass (¬seen ·) - TV g (coarsen p π) - g.mass (H p)) 0) ≤ q + card seen * m :=
  Std.le_trans (expect_shortfall_le_mass ν seen g π chance hm mean) <| (OrderedAdd.add_le_left_iff _).1 <| by
    simpa only [Semiring.mul_one] using mul_le_mul_of_nonneg_left (g.mass_le_one (¬seen ·)) hq

end Innovation
