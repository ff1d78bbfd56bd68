import Innovation.Framework.Bins

/-!
# The calibration error on logarithmic bins

`GCE` is the distance between the coarsenings of `p` and of `g`. Coarsening brings two distributions no further apart,
and within a bin it changes `g` by a factor of at most `1 − ε`.

## Main statements

* `GCE_le_TV`, `TV_le_GCE`: the two halves of Kalai and Vempala's Lemma 7.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Y : Type} [FiniteType Y] (g p : Distribution R Y) {ε : R}

theorem GCE_eq_TV (ε : R) : GCE ε g p = TV (coarsen p (logBins g ε)) (coarsen g (logBins g ε)) := by
  refine congrArg (· / 2) (sum_congr fun y => ?_)
  simp only [coarsen_apply, Field.div_eq_mul_inv]
  have share := Field.IsOrdered.inv_nonneg_iff.2 (natCast_nonneg (R := R) (a := card ((logBins g ε).cell y)))
  generalize (logBins g ε).cell y = B at share
  generalize (card B : R)⁻¹ = x, p.mass B = a, g.mass B = b at share
  have := mul_le_mul_of_nonneg_right (a := a) (b := b) (c := x)
  have := mul_le_mul_of_nonneg_right (a := b) (b := a) (c := x)
  rcases absOf_cases (a - b) with ⟨_, e⟩ | ⟨_, e⟩ <;> rw [e] <;> clear e <;> grind

/-- The distance between two coarsenings is attained on a union of cells, whose mass coarsening keeps. -/
theorem GCE_le_TV (ε : R) : GCE ε g p ≤ TV g (coarsen p (logBins g ε)) := by
  rw [GCE_eq_TV, TV_comm]
  generalize logBins g ε = π
  let A (y : Y) := coarsen p π y ≤ coarsen g π y
  refine Std.le_trans (Std.le_of_eq ?_) (mass_sub_le_TV g (coarsen p π) A)
  rw [← coarsen_mass g π A fun y z same => by simp only [A, coarsen_eq_of_cell _ π same, imp_self],
    TV_eq_sum_excess, Distribution.mass, Distribution.mass, ← sum_sub]
  exact sum_congr fun y => by grind

variable [Archimedean R]

/-- Each positive probability lies in one of the intervals. -/
private theorem exists_interval {x : R} (ε₀ : 0 < ε) (x₀ : 0 < x) (x₁ : x ≤ 1) :
    ∃ i : Nat, (1 - ε) ^ (i + 1) < x ∧ x ≤ (1 - ε) ^ i := Classical.byContradiction fun none => by
  have always (i : Nat) : x ≤ (1 - ε) ^ i := by
    induction i with
    | zero => rwa [Semiring.pow_zero]
    | succ i ih => exact Std.not_lt.1 fun below => none ⟨i, below, ih⟩
  -- Each step would take at least `ε·x` from the power.
  have falls (i : Nat) : (1 - ε) ^ i ≤ 1 - i * (ε * x) := by
    induction i with
    | zero => rw [Semiring.pow_zero, Semiring.natCast_zero]; grind_linarith
    | succ i ih =>
      have := mul_le_mul_of_nonneg_left (always i) (Std.le_of_lt ε₀)
      rw [Semiring.pow_succ, Semiring.natCast_succ]
      generalize (1 - ε) ^ i = power, (i : R) = m at *
      grind_linarith
  obtain ⟨i, large⟩ := Archimedean.exists_nat_gt (1 / (ε * x))
  rw [div_lt_iff (mul_pos ε₀ x₀)] at large
  have := Std.le_trans (always i) (falls i)
  generalize (i : R) = m at *
  grind_linarith

theorem logBins_narrow (ε₀ : 0 ≤ ε) (ε₁ : ε ≤ 1) {y z : Y} (same : (logBins g ε).cell y z) : (1 - ε) * g z ≤ g y := by
  unfold logBins at same
  split at same
  next zero => rw [zero, show g z = g y from same]; grind_linarith
  next pos =>
    split at same
    next one => have := g.nonneg y; rw [one]; clear one pos same; grind_linarith
    next =>
      rcases Std.le_iff_lt_or_eq.1 (g.nonneg z) with given | never
      · obtain ⟨i, inside⟩ := exists_interval (Std.lt_of_le_of_ne ε₀ (Ne.symm pos)) given (g.le_one z)
        refine Std.le_trans ?_ (Std.le_of_lt ((congrFun same i).mp inside).1)
        rw [Semiring.pow_succ, CommSemiring.mul_comm]
        exact mul_le_mul_of_nonneg_right inside.2 (OrderedAdd.sub_nonneg_iff.2 ε₁)
      · rw [← never, Semiring.mul_zero]; exact g.nonneg y

theorem TV_le_GCE (ε₀ : 0 ≤ ε) (ε₁ : ε ≤ 1) : TV g (coarsen p (logBins g ε)) - ε ≤ GCE ε g p := by
  have narrow {y z : Y} := logBins_narrow g ε₀ ε₁ (y := y) (z := z)
  rw [GCE_eq_TV]
  generalize logBins g ε = π at narrow
  have close : TV (coarsen g π) g ≤ ε := by
    rw [TV_eq_sum_excess, ← Semiring.mul_one ε, ← (coarsen g π).sum_one, ← sum_mul_left]
    refine sum_mono fun y => ?_
    have kept : (1 - ε) * coarsen g π y ≤ g y := by
      rw [coarsen_apply, Field.mul_div, div_le_iff (π.card_cell_pos y), Distribution.mass, ← sum_indicator,
        ← sum_mul_left, ← sum_mul_left]
      refine sum_mono fun z => ?_
      by_cases same : π.cell y z
      · rw [indicator_of same, Semiring.one_mul, Semiring.mul_one]; exact narrow same
      · simp only [indicator_of_not same, Semiring.zero_mul, Semiring.mul_zero, Std.le_refl]
    have := mul_nonneg ε₀ ((coarsen g π).nonneg y)
    rcases maxOf_cases (coarsen g π y - g y) 0 with ⟨-, e⟩ | ⟨-, e⟩ <;> rw [e] <;> grind_linarith
  obtain ⟨A, attained⟩ := exists_mass_sub_eq_TV (coarsen p π) g
  have := mass_sub_le_TV (coarsen p π) (coarsen g π) A
  have := mass_sub_le_TV (coarsen g π) g A
  rw [TV_comm, ← attained]
  clear attained
  grind_linarith

end Innovation
