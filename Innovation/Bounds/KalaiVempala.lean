import Innovation.Bounds.Markov

/-!
# The expectation bound of Kalai and Vempala

Fix the model and the partition. The missing mass escapes `g(H)` in two ways only: the model's mass falls on
unobserved facts, or coarsening moves mass from unobserved statements to observed ones. Both are small on
average.

## Main statements

* `expect_shortfall_le`: the bound, for any law on worlds and any set of observed statements.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {q m : R}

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

theorem expect_shortfall_le_mass (ν : MetaDistribution R Ω) (seen : Ω → Prop) (g : Distribution R Ω) (π : Partition Ω)
    (chance : ∀ y, ¬seen y → ν.Pr (F · y) ≤ q)
    (hm : 0 ≤ m) (mean : ∀ y, ¬seen y → ν.expect (fun p => p y) ≤ m) :
    ν.expect (fun p => maxOf (p.mass (¬seen ·) - TV g (coarsen p π) - g.mass (H p)) 0) ≤
      q * g.mass (¬seen ·) + card seen * m := by
  let share : Ω → R := π.average fun z => indicator (seen z)
  have share_nonneg (y : Ω) : 0 ≤ share y :=
    div_nonneg (sum_nonneg fun _ => mul_nonneg (indicator_nonneg _) (indicator_nonneg _)) natCast_nonneg
  let onFacts (p : Distribution R Ω) := g.mass fun y => ¬seen y ∧ F p y
  let moved (p : Distribution R Ω) := ∑ y, p y * (indicator (¬seen y) * share y)
  have onFacts_bounded : Bounded onFacts := by unfold onFacts; bounded
  have moved_bounded : Bounded moved := by unfold moved; bounded
  have pointwise (p : Distribution R Ω) :
      maxOf (p.mass (¬seen ·) - TV g (coarsen p π) - g.mass (H p)) 0 ≤ onFacts p + moved p := by
    have : _ ≤ moved p := missingMass_sub_coarsen_le p π seen
    have : 0 ≤ moved p := sum_nonneg fun y => mul_nonneg (p.nonneg y) (mul_nonneg (indicator_nonneg _) (share_nonneg y))
    have : 0 ≤ onFacts p := g.mass_nonneg _
    have := TV_comm g _ ▸ mass_sub_le_TV (coarsen p π) g (¬seen ·)
    have : _ = onFacts p + _ := g.mass_split (¬seen ·) (F p)
    have : g.mass (fun y => ¬seen y ∧ ¬F p y) ≤ g.mass (H p) := g.mass_mono fun _ => And.right
    clear chance mean share_nonneg onFacts_bounded moved_bounded
    generalize onFacts p = a, moved p = b at *
    clear onFacts moved share
    grind
  have moved_mean : ν.expect moved ≤ card seen * m :=
    calc ν.expect moved
      _ = ∑ y, ν.expect (fun p => p y) * (indicator (¬seen y) * share y) :=
        (ν.expect_sum _).trans (sum_congr fun _ => ν.expect_mul_right _ _)
      _ ≤ ∑ y, m * share y := sum_mono fun y => by
        by_cases h : seen y
        · rw [indicator_of_not (not_not_intro h), Semiring.zero_mul, Semiring.mul_zero]
          exact mul_nonneg hm (share_nonneg y)
        · rw [indicator_of h, Semiring.one_mul]
          exact mul_le_mul_of_nonneg_right (mean y h) (share_nonneg y)
      _ = card seen * m := by rw [sum_mul_left, π.sum_average, sum_indicator, CommSemiring.mul_comm]
  refine Std.le_trans (ν.expect_mono pointwise) ?_
  rw [ν.expect_add _ _]
  exact OrderedAdd.add_le_add (ν.expect_mass_inside_le chance g) moved_mean

theorem expect_shortfall_le (ν : MetaDistribution R Ω) (seen : Ω → Prop) (g : Distribution R Ω) (π : Partition Ω)
    (hq : 0 ≤ q) (chance : ∀ y, ¬seen y → ν.Pr (F · y) ≤ q)
    (hm : 0 ≤ m) (mean : ∀ y, ¬seen y → ν.expect (fun p => p y) ≤ m) :
    ν.expect (fun p => maxOf (p.mass (¬seen ·) - TV g (coarsen p π) - g.mass (H p)) 0) ≤ q + card seen * m :=
  Std.le_trans (expect_shortfall_le_mass ν seen g π chance hm mean) <| (OrderedAdd.add_le_left_iff _).1 <| by
    simpa only [Semiring.mul_one] using mul_le_mul_of_nonneg_left (g.mass_le_one (¬seen ·)) hq

end Innovation
