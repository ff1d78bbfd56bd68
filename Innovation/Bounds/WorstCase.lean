import Innovation.Framework.Regularity
import Innovation.Math.Rounding
import Innovation.Probability.RandomSet

/-!
# The worst case with one or two unobserved facts

Call a set of unobserved facts bad if it holds more than `(1 − t)·g(U)`. Scaled, `g` is a fractional cover of the bad
sets, of total below `1/(1 − t)`. The chance of a bad set is at most `q` times the total of any cover, and for `k ≤ 2`
some cover with no larger total takes multiples of `1/k`. So the total can be rounded down.

## Main statements

* `Probability.Pr_heavy_le`: the bound, for any random set.
* `Unpredictable.worst_case`: the bound on `Pr[g(H) < t·g(U)]`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω : Type} [FiniteType Ω] {q t : R} {k m : Nat}

/-- Above any level there is a gap that holds the mass of no set. -/
private theorem exists_gap (g : Distribution R Ω) (c : R) : ∃ c', c < c' ∧ ∀ S, c < g.mass S → c' ≤ g.mass S := by
  classical
  by_cases some : ∃ S : Ω → Bool, c < g.mass (S ·)
  · obtain ⟨least, above, first⟩ := exists_largest some fun S => -g.mass (S ·)
    refine ⟨_, above, fun S h => ?_⟩
    have := first (fun y => S y) (by simpa only [decide_eq_true_eq] using h)
    simp only [decide_eq_true_eq] at this
    clear first above some; grind_linarith
  · exact ⟨c + 1, by grind_linarith, fun S h => (some ⟨fun y => S y, by simpa only [decide_eq_true_eq] using h⟩).elim⟩

/-- Let the random set `T` hold at most `k ≤ 2` members of `N`, and none with probability above `q`. If `c ≥ 0` and
`k·g(N) ≤ (m + 1)·c`, then `g(N ∩ T) > c` with probability at most `q·m/k`. -/
theorem Probability.Pr_heavy_le (P : Probability R W) {T : W → Ω → Prop} {N : Ω → Prop} (hq : 0 ≤ q)
    (chance : ∀ y, N y → P.Pr (T · y) ≤ q) (rank : k = 1 ∨ k = 2)
    (few : P.Surely fun w => card (fun y => N y ∧ T w y) ≤ k) (g : Distribution R Ω) {c : R} (hc : 0 ≤ c)
    (ceiling : k * g.mass N ≤ (m + 1) * c) : k * P.Pr (fun w => c < g.mass fun y => N y ∧ T w y) ≤ q * m := by
  obtain ⟨c', larger, gap⟩ := exists_gap g c
  have pos := Std.lt_of_le_of_lt hc larger
  obtain ⟨A, B, total, covers⟩ := exists_rounded_cover (x := fun y => indicator (N y) * g y / c') rank fun y =>
    div_nonneg (mul_nonneg (indicator_nonneg _) (g.nonneg y)) (Std.le_of_lt pos)
  have rounded : card A + card B ≤ m := Nat.le_of_lt_succ <| (natCast_lt (R := R)).1 <| by
    rw [Semiring.natCast_succ, Semiring.natCast_add]
    rw [sum_div, Field.mul_div] at total
    exact Std.lt_of_le_of_lt total <| (div_lt_iff pos).2 <|
      Std.lt_of_le_of_lt ceiling (OrderedRing.mul_lt_mul_of_pos_left larger (natCast_add_one_pos m))
  have mean (C : Ω → Prop) : P.expect (fun w => (card fun y => C y ∧ N y ∧ T w y : R)) ≤ q * card C :=
    P.expect_card_inside_le (T := fun w y => N y ∧ T w y) fun y _ => by
      by_cases mem : N y
      · simpa only [mem, true_and] using chance y mem
      · simpa only [mem, false_and, Pr, indicator_of_not id, P.expect_const] using hq
  have hit : P.expect (fun w => k * indicator (c < g.mass fun y => N y ∧ T w y)) ≤
      P.expect fun w => (card fun y => A y ∧ N y ∧ T w y : R) + card fun y => B y ∧ N y ∧ T w y :=
    few.expect_mono fun w small => by
      rw [← Semiring.natCast_add]
      by_cases bad : c < g.mass fun y => N y ∧ T w y
      · rw [indicator_of bad, Semiring.mul_one]
        refine natCast_le.2 (covers _ small ?_)
        simp only [Field.mul_div, sum_div]
        rw [le_div_iff pos, Semiring.one_mul]
        refine Std.le_trans (gap _ bad) (Std.le_of_eq (sum_congr fun y => ?_))
        by_cases mem : N y
        · rw [indicator_of mem, Semiring.one_mul]
        · simp only [mem, false_and, indicator_of_not id, Semiring.zero_mul]
      · rw [indicator_of_not bad, Semiring.mul_zero]; exact natCast_nonneg
  rw [P.expect_mul_left _ _, P.expect_add _ _] at hit
  refine Std.le_trans hit (Std.le_trans (OrderedAdd.add_le_add (mean A) (mean B)) ?_)
  rw [← Semiring.left_distrib, ← Semiring.natCast_add]
  exact mul_le_mul_of_nonneg_left (natCast_le.2 rounded) hq

variable {D : MetaDistribution R Ω} {X : Corpus Ω} {K : Nat}

/-- With `k = K − |O|` equal to 1 or 2, and `m ≥ ⌈k/(1 − t)⌉ − 1`: `Pr[g(H) < t·g(U)] ≤ q·m/k`. -/
theorem Unpredictable.worst_case (h : Unpredictable D X q) (sparse : Sparse D K) (g : Distribution R Ω)
    (unseen : K = card (O X) + k) (rank : k = 1 ∨ k = 2) (ceiling : k ≤ (m + 1) * (1 - t)) :
    Pr[p ~ D, g.mass (H p) < t * g.mass (U X) | X] ≤ q * m / k := by
  let ν := posterior D X h.possible
  have rest : 0 ≤ 1 - t := le_of_mul_le_mul_left
    ((Semiring.mul_zero ((m : R) + 1)).symm ▸ Std.le_trans natCast_nonneg ceiling) (natCast_add_one_pos m)
  have heavy := ν.Pr_heavy_le (T := F) (m := m) h.nonneg h.chance rank
    ((sparse.given h.possible).mono fun _ few => Nat.le_of_add_le_add_left (unseen ▸ few.2)) g
    (mul_nonneg rest (g.mass_nonneg (U X)))
    (Semiring.mul_assoc _ (1 - t) _ ▸ mul_le_mul_of_nonneg_right ceiling (g.mass_nonneg _))
  rw [le_div_iff (natCast_pos (by omega)), CommSemiring.mul_comm]
  refine Std.le_trans (mul_le_mul_of_nonneg_left (ν.Pr_mono fun p bad => ?_) natCast_nonneg) heavy
  have : _ ≤ _ + g.mass (H p) := g.mass_le_inside_add_outside (U X) (F p)
  grind_linarith

end Innovation
