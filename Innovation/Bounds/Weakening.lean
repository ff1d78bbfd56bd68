import Innovation.Framework.Regularity
import Innovation.Bounds.Pointwise

/-!
# From the sharper bounds to the printed ones

Each printed bound is a sharper one with `K` put for `k = K − |O|` or for `|O|`. These are the inequalities
that this takes.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {X : Corpus Ω} {K : Nat} {r δ : R}

theorem div_div_swap (a b c : R) : a / b / c = a / (c * b) := by
  rw [Field.div_div_left, CommSemiring.mul_comm]

theorem unseen_div_le (hr : 1 ≤ r) {d : R} (hd : 0 ≤ d) : r * (K - card (O X)) / d ≤ r * K / d := by
  have : (0 : R) ≤ card (O X) := natCast_nonneg
  exact div_le_div_of_nonneg_right (mul_le_mul_of_nonneg_left (by grind only) (by grind only)) hd

/-- `1 − rK/u ≤ 1 − rk/u`. -/
theorem confidence_le (hr : 1 ≤ r) : 1 - r * K / card (U X) ≤ 1 - r * (K - card (O X)) / card (U X) :=
  sub_le_sub_left (unseen_div_le hr natCast_nonneg) 1

theorem sub_seen_div_le {d : R} (hd : 0 ≤ d) : (K - card (O X)) / d ≤ K / d := by
  simpa only [Semiring.one_mul] using unseen_div_le (X := X) (K := K) (Std.le_refl 1) hd

theorem printed_confidence_le : (1 - K / card (U X) : R) ≤ 1 - (K - card (O X)) / card (U X) :=
  sub_le_sub_left (sub_seen_div_le natCast_nonneg) 1

theorem pos_of_threshold_lt (hr : 1 ≤ r) (h : r * K / card (U X) < δ) : 0 < δ :=
  Std.lt_of_le_of_lt (div_nonneg (mul_nonneg (Std.le_trans OrderedRing.zero_le_one hr) natCast_nonneg) natCast_nonneg) h

theorem scale_nonneg (hδ : 0 < δ) : 0 ≤ δ * card (U X) := mul_nonneg (Std.le_of_lt hδ) natCast_nonneg

theorem unseen_add_one_le : (K : R) - card (O X) + 1 ≤ K + 1 := by
  have : (0 : R) ≤ card (O X) := natCast_nonneg
  grind only

theorem div_le_twice {d : R} (hd : 0 ≤ d) : K / d ≤ 2 * K / d :=
  div_le_div_of_nonneg_right (by have : (0 : R) ≤ K := natCast_nonneg; grind only) hd

/-- `(|O| + 1)·k ≤ K(n + 1)`. -/
theorem seen_mul_unseen_le {d : R} (hd : 0 ≤ d) :
    (card (O X) + 1) * ((K - card (O X)) / d) ≤ K * (X.length + 1) / d := by
  have := mul_le_mul_of_nonneg_left (natCast_le.2 (card_O_le_length X)) (natCast_nonneg (R := R) (a := K))
  have := mul_nonneg (natCast_nonneg (R := R) (a := card (O X))) (Std.le_of_lt (natCast_add_one_pos (card (O X))))
  rw [Field.mul_div]; exact div_le_div_of_nonneg_right (by grind only) hd

/-- `k/u ≤ K/|Ω|`: a confidence that does not depend on the corpus. -/
theorem unseen_ratio_le (hK : K < size Ω) (seen : (card (O X) : R) ≤ K) :
    ((K : R) - card (O X)) / card (U X) ≤ K / size Ω := by
  have total : (size Ω : R) = card (O X) + card (U X) := by rw [← card_O_add_card_U X, Semiring.natCast_add]
  have sparse := (natCast_lt (R := R)).2 hK
  have := mul_nonneg (natCast_nonneg (R := R) (a := card (O X))) (b := (size Ω : R) - K) (by grind only)
  rw [le_div_iff (natCast_pos (by omega)), Field.div_mul, div_le_iff (by grind only)]
  rw [total] at this ⊢; grind only

variable (g p : Distribution R Ω) (π : Partition Ω)

theorem div_sparsity_le (seen : (card (O X) : R) ≤ K) :
    p.mass (U X) / (K + 1) ≤ p.mass (U X) / (card (O X) + 1) :=
  div_le_div_of_nonneg_left (p.mass_nonneg _) (natCast_add_one_pos _) (by grind only)

/-- The bound of Proposition 4.3, times `|O| + 1`, is at most `Δ`. -/
theorem printed_gap_le (seen : (card (O X) : R) ≤ K) :
    (p.mass (U X) / (K + 1) - TV g (coarsen p π)) * (card (O X) + 1) ≤ netMissingMass g p π X := by
  have := (le_div_iff (natCast_add_one_pos _)).1 (div_sparsity_le p seen)
  have := minOf_cases (Mis g p) ((card (O X) + 1) * TV g (coarsen p π))
  rw [netMissingMass]
  generalize p.mass (U X) / _ = x at *
  grind only

variable {g p π}

/-- The sharper Corollary 4.5 gives the printed one. -/
theorem printed_high_confidence (seen : (card (O X) : R) ≤ K)
    (sharp : netMissingMass g p π X / (K + 1) ≤ g.mass (H p)) :
    p.mass (U X) / (K + 1) ^ 2 - TV g (coarsen p π) / (K + 1) ≤ g.mass (H p) := by
  have positive := natCast_add_one_pos (R := R) K
  have gap := Std.le_trans (printed_gap_le g p π seen) ((div_le_iff positive).1 sharp)
  rw [Semiring.pow_two, ← Field.div_div_left]
  generalize p.mass (U X) / _ = x at gap ⊢
  rw [show x / (K + 1) - TV g (coarsen p π) / (K + 1) = (x - TV g (coarsen p π)) / (K + 1) by
    clear sharp gap; grind only, div_le_iff positive]
  have := mul_nonneg (mul_nonneg (g.mass_nonneg (H p)) (Std.le_of_lt positive)) (natCast_nonneg (a := card (O X)))
  exact le_of_mul_le_mul_left (by clear sharp; grind only) (natCast_add_one_pos (card (O X)))

/-- The sharper Corollary 4.4 gives the printed one. Here `η = k·e`, and `e` is the printed error term. -/
theorem printed_markov (seen : (card (O X) : R) ≤ K) {e η : R} (he : 0 ≤ e) (hη : η = (K - card (O X)) * e)
    (η_le : η ≤ 1) (sharp : netMissingMass g p π X * (1 - η) / (1 + card (O X) * η) ≤ g.mass (H p)) :
    p.mass (U X) / (K + 1) - e - TV g (coarsen p π) ≤ g.mass (H p) := by
  have o_nonneg : (0 : R) ≤ card (O X) := natCast_nonneg
  have η_nonneg : 0 ≤ η := hη ▸ mul_nonneg (by clear sharp; grind only) he
  rw [div_le_iff (by have := mul_nonneg o_nonneg η_nonneg; clear sharp; grind only)] at sharp
  have gap := printed_gap_le g p π seen
  have share_nonneg := div_nonneg (p.mass_nonneg (U X)) (Std.le_of_lt (natCast_add_one_pos K))
  have share_le : p.mass (U X) / (K + 1) * (K + 1) ≤ 1 := by
    rw [Field.div_mul_cancel (Std.ne_of_lt (natCast_add_one_pos K)).symm]; exact p.mass_le_one _
  generalize p.mass (U X) / _ = x, netMissingMass g p π X = Δ at *
  have rest : 0 ≤ 1 - η := by grind only
  have scaled : (x - TV g (coarsen p π)) * (1 - η) ≤ g.mass (H p) := by
    have := mul_le_mul_of_nonneg_right gap rest
    have := mul_nonneg (mul_nonneg (g.mass_nonneg (H p)) o_nonneg) rest
    exact le_of_mul_le_mul_left (by clear hη; grind only) (natCast_add_one_pos (card (O X)))
  have loss : x * η ≤ e := by
    have := mul_le_mul_of_nonneg_right share_le he
    have := mul_nonneg (mul_nonneg share_nonneg he) (Std.le_of_lt (natCast_add_one_pos (card (O X))))
    rw [hη]; clear hη sharp scaled; grind only
  have := mul_nonneg (TV_nonneg g (coarsen p π)) η_nonneg
  clear hη sharp gap; grind only

end Innovation
