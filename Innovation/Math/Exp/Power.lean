import Innovation.Math.Exp.Log

/-!
# Powers with any exponent

`power a b` is what `a^b` means in a claim. A whole exponent is repeated multiplication, so the base may then be
negative, and `0^0 = 1`.

## Main statements

* `power_natCast`, `power_of_pos` and `zero_power`: the three cases in which a power is defined.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R] {a b : R}

open Classical in
/-- `a ^ b`. It is 0 where a mathematician leaves it undefined. -/
noncomputable def power (a b : R) : R :=
  if whole : ∃ n : Nat, b = n then a ^ whole.choose
  else if whole : ∃ n : Nat, -b = n then (a ^ whole.choose)⁻¹
  else if 0 < a then exp (b * log a) else 0

private theorem choose_eq {n : Nat} (whole : ∃ m : Nat, b = m) (h : b = n) : whole.choose = n :=
  have same := whole.choose_spec.symm.trans h
  Nat.le_antisymm (natCast_le.1 (Std.le_of_eq same)) (natCast_le.1 (Std.le_of_eq same.symm))

theorem power_natCast (n : Nat) (h : b = n) : power a b = a ^ n := by
  rw [power, dif_pos ⟨n, h⟩, choose_eq _ h]

theorem power_zero (a : R) (h : b = 0) : power a b = 1 := by
  rw [power_natCast 0 (h.trans Semiring.natCast_zero.symm), Semiring.pow_zero]

theorem power_neg_natCast (n : Nat) (h : -b = n) : power a b = (a ^ n)⁻¹ := by
  by_cases whole : ∃ m : Nat, b = m
  · have zero : b = 0 := by
      have : 0 ≤ b := whole.choose_spec ▸ natCast_nonneg
      have : 0 ≤ -b := h ▸ natCast_nonneg
      grind only
    have none : n = 0 := Nat.le_zero.1 ((natCast_le (R := R)).1 (by rw [Semiring.natCast_zero]; grind only))
    rw [power_zero a zero, none, Semiring.pow_zero, Field.inv_one]
  · rw [power, dif_neg whole, dif_pos ⟨n, h⟩, choose_eq _ h]

theorem power_of_pos (pos : 0 < a) (b : R) : power a b = exp (b * log a) := by
  have whole {c : R} (h : ∃ n : Nat, c = n) : a ^ h.choose = exp (c * log a) := by
    rw [congrArg (· * log a) h.choose_spec, exp_natCast_mul, exp_log pos]
  unfold power
  split
  · exact whole _
  split
  · rw [whole, Ring.neg_mul]; exact (Field.eq_inv_of_mul_eq_one (exp_mul_exp_neg _)).symm
  · rfl

theorem zero_power (zero : a = 0) (h : b ≠ 0) : power a b = 0 := by
  have whole {c : R} (hc : c ≠ 0) : ∀ n : Nat, c = n → a ^ n = 0
    | 0, same => (hc (same.trans Semiring.natCast_zero)).elim
    | n + 1, _ => by rw [Semiring.pow_succ, zero, Semiring.mul_zero]
  unfold power
  split
  next found => exact whole h _ found.choose_spec
  split
  next found => rw [whole (c := -b) (by grind only) _ found.choose_spec, Field.inv_zero]
  exact if_neg (zero ▸ Std.lt_irrefl)

theorem power_nonneg (b : R) (h : 0 ≤ a) : 0 ≤ power a b := by
  rcases Std.le_iff_lt_or_eq.1 h with pos | zero
  · exact power_of_pos pos b ▸ exp_nonneg _
  by_cases none : b = 0
  · exact power_zero a none ▸ OrderedRing.zero_le_one
  · exact Std.le_of_eq (zero_power zero.symm none).symm

end Innovation
