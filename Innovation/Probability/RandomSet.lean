import Innovation.Probability.Expectation

/-!
# A small random set misses a fixed distribution

Let `T` be a random set, and `N` a fixed set of which no member lies in `T` with probability above `q`. Then a fixed
distribution `g` puts much of `g(N)` outside `T`. With the facts for `T` and the unobserved statements for `N`, these
are the bounds of Das and Srivastava; but nothing here ties `T` to a corpus.

## Main statements

* `expect_mass_outside`: `E g(Ω ∖ T) ≥ (1 − q)·g(N)`.
* `Pr_share_outside`: if `|N ∩ T| ≤ k`, then `g(Ω ∖ T) ≥ g(N)/(k + 1)` with probability `1 − q`.
* `chance_le_of_even`: if moreover all members of `N` are equally likely to lie in `T`, then `q = k/|N|` will do.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω : Type} [FiniteType Ω]

namespace Probability

variable (P : Probability R W) {T : W → Ω → Prop} {N : Ω → Prop} {q k : R}

/-- The mean weight of `N ∩ T`, point by point. -/
theorem expect_weight_inside (T : W → Ω → Prop) (N : Ω → Prop) (x : Ω → R) :
    P.expect (fun w => ∑ y, indicator (N y ∧ T w y) * x y) = ∑ y, P.Pr (T · y) * (indicator (N y) * x y) :=
  calc P.expect fun w => ∑ y, indicator (N y ∧ T w y) * x y
    _ = P.expect fun w => ∑ y, indicator (T w y) * (indicator (N y) * x y) :=
      P.expect_congr fun w => sum_congr fun y => by by_cases N y <;> simp [*, indicator] <;> grind only
    _ = _ := (P.expect_sum _).trans (sum_congr fun _ => P.expect_mul_right _ _)

theorem expect_weight_inside_le (chance : ∀ y, N y → P.Pr (T · y) ≤ q) {x : Ω → R} (nonneg : ∀ y, 0 ≤ x y) :
    P.expect (fun w => ∑ y, indicator (N y ∧ T w y) * x y) ≤ q * ∑ y, indicator (N y) * x y := by
  rw [expect_weight_inside, ← sum_mul_left]
  refine sum_mono fun y => ?_
  by_cases mem : N y
  · exact mul_le_mul_of_nonneg_right (chance y mem) (mul_nonneg (indicator_nonneg _) (nonneg y))
  · rw [indicator_of_not mem]; grind only

theorem expect_mass_inside_le (chance : ∀ y, N y → P.Pr (T · y) ≤ q) (g : Distribution R Ω) :
    P.expect (fun w => g.mass fun y => N y ∧ T w y) ≤ q * g.mass N :=
  P.expect_weight_inside_le chance g.nonneg

theorem expect_card_inside_le (chance : ∀ y, N y → P.Pr (T · y) ≤ q) :
    P.expect (fun w => (card fun y => N y ∧ T w y : R)) ≤ q * card N := by
  simpa only [Semiring.mul_one, sum_indicator] using
    P.expect_weight_inside_le chance (x := fun _ => 1) fun _ => OrderedRing.zero_le_one

/-- The union bound. -/
theorem Pr_meets_le (chance : ∀ y, N y → P.Pr (T · y) ≤ q) : P.Pr (fun w => ∃ y, N y ∧ T w y) ≤ q * card N := by
  refine Std.le_trans (P.expect_mono fun w => ?_) (P.expect_card_inside_le chance)
  by_cases meets : ∃ y, N y ∧ T w y
  · rw [indicator_of meets]; exact one_le_natCast (card_pos_iff.2 meets)
  · rw [indicator_of_not meets]; exact natCast_nonneg

theorem chance_le_of_even (few : P.Surely fun w => (card fun y => N y ∧ T w y : R) ≤ k)
    (even : ∀ y y', N y → N y' → P.Pr (T · y) = P.Pr (T · y')) (y : Ω) (mem : N y) : P.Pr (T · y) ≤ k / card N := by
  have mean := P.expect_weight_inside T N fun _ => 1
  simp only [Semiring.mul_one, sum_indicator] at mean
  rw [le_div_iff (natCast_pos (card_pos_iff.2 ⟨y, mem⟩))]
  calc P.Pr (T · y) * card N
    _ = P.expect fun w => (card fun y => N y ∧ T w y : R) := by
      rw [mean, ← sum_indicator, ← sum_mul_left]
      refine sum_congr fun z => ?_
      by_cases h : N z
      · rw [even y z mem h]
      · rw [indicator_of_not h, Semiring.mul_zero, Semiring.mul_zero]
    _ ≤ k := P.expect_const k ▸ few.expect_mono fun _ => id

end Probability

theorem Distribution.mass_le_inside_add_outside (g : Distribution R Ω) (N T : Ω → Prop) :
    g.mass N ≤ g.mass (fun y => N y ∧ T y) + g.mass (¬T ·) := by
  have : g.mass (fun y => N y ∧ ¬T y) ≤ g.mass (¬T ·) := g.mass_mono fun _ => And.right
  rw [g.mass_split N T]; grind_linarith

/-- If no member of `N` outweighs `Ω ∖ T`, and at most `k` lie in `T`, then `Ω ∖ T` holds a share `1/(k + 1)`. -/
theorem Distribution.share_outside (g : Distribution R Ω) {N T : Ω → Prop} {k : R}
    (few : (card fun y => N y ∧ T y : R) ≤ k) (light : ∀ y, N y → g y ≤ g.mass (¬T ·)) :
    g.mass N / (k + 1) ≤ g.mass (¬T ·) := by
  have inside := Std.le_trans (g.mass_le_card_mul (A := fun y => N y ∧ T y) fun y h => light y h.1)
    (mul_le_mul_of_nonneg_right few (g.mass_nonneg _))
  have := g.mass_le_inside_add_outside N T
  have := Std.le_trans natCast_nonneg few
  rw [div_le_iff (by grind_linarith)]; grind_linarith

namespace Probability

variable (P : Probability R W) {T : W → Ω → Prop} {N : Ω → Prop} {q k : R}
variable (chance : ∀ y, N y → P.Pr (T · y) ≤ q) (g : Distribution R Ω)
include chance

theorem expect_mass_outside : P.expect (fun w => g.mass (¬T w ·)) ≥ g.mass N * (1 - q) := by
  have split := P.expect_mono fun w => g.mass_le_inside_add_outside N (T w)
  rw [P.expect_const, P.expect_add _ _] at split
  have := P.expect_mass_inside_le chance g
  grind_linarith

/-- Except with probability `q`, the heaviest member of `N` lies outside `T`. -/
theorem Pr_heaviest_outside (hq : 0 ≤ q) : P.Pr (fun w => ∀ y, N y → g y ≤ g.mass (¬T w ·)) ≥ 1 - q := by
  by_cases nonempty : ∃ y, N y
  · obtain ⟨y, mem, heaviest⟩ := exists_largest nonempty fun y => g y
    refine Std.le_trans (b := P.Pr (¬T · y)) ?_
      (P.Pr_mono fun w outside z hz => Std.le_trans (heaviest z hz) (g.le_mass outside))
    have := chance y mem
    rw [P.Pr_not]; grind_linarith
  · rw [show P.Pr _ = 1 from P.surely_of_forall fun _ y mem => (nonempty ⟨y, mem⟩).elim]; grind_linarith

theorem Pr_share_outside (hq : 0 ≤ q) (few : P.Surely fun w => (card fun y => N y ∧ T w y : R) ≤ k) :
    P.Pr (fun w => g.mass (¬T w ·) ≥ g.mass N / (k + 1)) ≥ 1 - q :=
  Std.le_trans (P.Pr_heaviest_outside chance g hq) (few.Pr_mono fun _ => g.share_outside)

end Probability

end Innovation
