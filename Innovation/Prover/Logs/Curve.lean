import Innovation.Math.Exp.Power
import Innovation.Witness.Enclosures.Bounds

/-!
# The laws of `ln`, `exp` and `sqrt`, for the prover

A logarithm and an exponential each name a point on the curve of `exp`, so one law serves both. Jensen's inequality
gives points above that curve, and most laws need no more of their second point.

## Main definitions

* `On x e`: `exp x = e`.
* `Above x e`: `exp x ≤ e`.
-/

namespace Innovation.Prover.Logs

open Lean.Grind Std Witness

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]

/-- The point lies on or above the curve of `exp`. -/
structure Above (x e : R) : Prop where
  /-- What that means. -/
  le : exp x ≤ e

/-- The point lies on the curve of `exp`. -/
structure On (x e : R) : Prop where
  /-- What that means. -/
  eq : exp x = e

variable {x y e f a b c v : R}

theorem on_exp (x : R) : On x (exp x) := ⟨rfl⟩

theorem on_log (a : R) (h : a > 0) : On (log a) a := ⟨exp_log h⟩

theorem on_power (a b : R) (h : a > 0) : On (b * log a) (power a b) := ⟨(power_of_pos h b).symm⟩

theorem on_zero : On (0 : R) 1 := ⟨exp_zero⟩

theorem On.above (P : On x e) : Above x e := ⟨Std.le_of_eq P.eq⟩

theorem On.add (P : On x e) (Q : On y f) : On (x + y) (e * f) := ⟨by rw [exp_add, P.eq, Q.eq]⟩

theorem Above.add (P : Above x e) (Q : Above y f) : Above (x + y) (e * f) :=
  ⟨exp_add x y ▸ mul_le_mul P.le Q.le (Std.le_trans (exp_nonneg x) P.le) (exp_nonneg y)⟩

theorem Above.pos (P : Above x e) : 0 < e := Std.lt_of_lt_of_le (exp_pos x) P.le

theorem Above.line (P : Above x e) : 1 + x ≤ e := Std.le_trans (one_add_le_exp x) P.le

theorem Above.line_neg (P : Above (-x) (1 - y)) : y ≤ x := by have := P.line; grind_linarith

theorem On.line (P : On x e) : e * (1 - x) ≤ 1 := P.eq ▸ exp_mul_one_sub_le x

theorem On.tangent (P : On x e) (Q : Above y f) : e * (1 + (y - x)) ≤ f :=
  Std.le_trans (P.eq ▸ exp_tangent_le x y) Q.le

theorem On.mono (P : On x e) (Q : Above y f) (h : x ≤ y) : e ≤ f := Std.le_trans (P.eq ▸ exp_le_exp.2 h) Q.le

theorem On.mono_log (P : On x e) (Q : Above y f) (h : f ≤ e) : y ≤ x := exp_le_exp.1 (P.eq ▸ Std.le_trans Q.le h)

theorem On.lt (P : On x e) (Q : On y f) (h : x < y) : e < f := Std.not_le.1 (Std.not_le.2 h ∘ P.mono_log Q.above)

theorem On.lt_log (P : On x e) (Q : On y f) (h : e < f) : x < y := Std.not_le.1 (Std.not_le.2 h ∘ Q.mono P.above)

theorem On.lines (P : On x e) : 1 + x ≤ e ∧ e * (1 - x) ≤ 1 := ⟨P.above.line, P.line⟩

theorem On.multiple (P : On x e) (n : Nat) : On (OfNat.ofNat n * x) (e ^ n) :=
  ⟨by rw [Semiring.ofNat_eq_natCast, exp_natCast_mul, P.eq]⟩

theorem On.same (P : On x e) (Q : On y f) (h : x = y) : e = f := by rw [← P.eq, h, Q.eq]

theorem On.same_log (P : On x e) (Q : On y f) (h : 0 < e → 0 < f → e = f) : x = y :=
  have h := h P.above.pos Q.above.pos
  Std.le_antisymm (Q.mono_log P.above (Std.le_of_eq h)) (P.mono_log Q.above (Std.le_of_eq h.symm))

/-- The two numerals are `m / n` and `(plus - minus) / den`, and the kernel compares them. -/
theorem numerals (v c : R) (m n plus minus den : Nat)
    (test : (Fraction.ratio m n).le (Fraction.make plus minus den).expBelow = true)
    (read : 0 ≤ v ∧ v = OfNat.ofNat m / OfNat.ofNat n ∧ c = (OfNat.ofNat plus - OfNat.ofNat minus) / OfNat.ofNat den) :
    0 ≤ v ∧ v ≤ exp c := by
  have bound := Std.le_trans ((Fraction.le_iff (R := R)).1 test) (Fraction.expBelow_le _)
  rw [Fraction.value_ratio, Fraction.value_make] at bound
  simp only [← Semiring.ofNat_eq_natCast] at bound
  exact ⟨read.1, read.2.1 ▸ read.2.2 ▸ bound⟩

/-- A tangent of the curve, lowered to rational coefficients. -/
theorem Above.line_at (P : Above x e) (h : 0 ≤ v ∧ v ≤ exp c) : v * (1 + (x - c)) ≤ e := by
  rcases Std.le_total (a := 0) (b := 1 + (x - c)) with sign | sign
  · exact Std.le_trans (mul_le_mul_of_nonneg_right h.2 sign) ((on_exp c).tangent P)
  · exact Std.le_trans (Semiring.mul_zero v ▸ mul_le_mul_of_nonneg_left sign h.1) (Std.le_of_lt P.pos)

theorem On.line_at (P : On x e) (h : 0 ≤ v ∧ v ≤ exp c) : e * (v * (1 + (-x - c))) ≤ 1 := by
  have := mul_le_mul_of_nonneg_left ((on_exp (-x)).above.line_at h) (exp_nonneg x)
  rwa [exp_mul_exp_neg, P.eq] at this

theorem On.le_at (P : On x e) (h : 0 ≤ v ∧ v ≤ exp c) (small : x ≤ -c) : v * e ≤ 1 := by
  rw [← exp_mul_exp_neg c]
  exact mul_le_mul h.2 (P.mono (on_exp _).above small) (exp_nonneg c) (Std.le_of_lt P.above.pos)

theorem On.ge_at (P : On x e) (h : 0 ≤ v ∧ v ≤ exp c) (large : 1 ≤ v * e) : -c ≤ x := by
  have := ((on_exp c).add P).mono_log on_zero.above
    (Std.le_trans large (mul_le_mul_of_nonneg_right h.2 (Std.le_of_lt P.above.pos)))
  grind_linarith

/-- Bernoulli's inequality. -/
theorem bernoulli (P : On (b * log a) e) (pos : a > 0) (h : 1 ≤ b) : 1 + b * (a - 1) ≤ e := by
  have tangent := (on_log a pos).tangent P.above
  have := mul_le_mul_of_nonneg_left (on_log a pos).line (OrderedAdd.sub_nonneg_iff.2 h)
  clear P; generalize log a = l at *
  grind_linarith

theorem bernoulli_nonpos (P : On (b * log a) e) (pos : a > 0) (h : b ≤ 0) : 1 + b * (a - 1) ≤ e := by
  have tangent := P.above.line
  have := OrderedRing.mul_le_mul_of_nonpos_left (on_log a pos).above.line h
  clear P; generalize log a = l at *
  grind_linarith

theorem bernoulli_root (P : On (b * log a) e) (pos : a > 0) (low : 0 ≤ b) (high : b ≤ 1) : e ≤ 1 + b * (a - 1) := by
  have := mul_le_mul_of_nonneg_left (P.tangent (on_log a pos).above) low
  have := mul_le_mul_of_nonneg_left P.line (OrderedAdd.sub_nonneg_iff.2 high)
  clear P; generalize log a = l at *
  grind_linarith

theorem root_nonneg (a : R) (h : a ≥ 0) : 0 ≤ sqrt a := sqrt_nonneg h

theorem root_mul_self (a : R) (h : a ≥ 0) : sqrt a * sqrt a = a := Semiring.pow_two (sqrt a) ▸ sq_sqrt h

theorem root_tangent (a c : R) (h : a ≥ 0) : 2 * c * sqrt a ≤ a + c ^ 2 := by
  have := sq_nonneg (sqrt a - c)
  have := root_mul_self a h
  generalize sqrt a = s at *
  grind only

theorem root_tangent_inverse (a c : R) (h : a ≥ 0) : 2 * c * sqrt a ≤ a * c ^ 2 + 1 := by
  have := sq_nonneg (sqrt a * c - 1)
  rw [show (sqrt a * c - 1) ^ 2 = sqrt a * sqrt a * c ^ 2 + 1 - 2 * c * sqrt a by grobner, root_mul_self a h] at this
  exact OrderedAdd.sub_nonneg_iff.1 this

theorem self_le_root (a : R) (h : a ≥ 0) (small : a ≤ 1) : a ≤ sqrt a :=
  le_sqrt_of_sq_le (by simpa only [Semiring.pow_two, Semiring.mul_one] using mul_le_mul_of_nonneg_left small h)

theorem root_mono (a b : R) (ha : a ≥ 0) (h : a ≤ b) : sqrt a ≤ sqrt b := sqrt_le_sqrt ha h

theorem root_le (a c : R) (ha : a ≥ 0) (hc : 0 ≤ c) (h : a ≤ c ^ 2) : sqrt a ≤ c := sqrt_le_of_le_sq ha hc h

theorem le_root (a c : R) (h : c ^ 2 ≤ a) : c ≤ sqrt a := le_sqrt_of_sq_le h

theorem mean_of_root (a b : R) (ha : 0 ≤ a) (hb : 0 ≤ b) : 2 * sqrt (a * b) ≤ a + b := by
  have := sq_nonneg (a - b)
  have := sqrt_le_of_le_sq (y := (a + b) / 2) (mul_nonneg ha hb) (by grind only) (by grind only)
  grind_linarith

/-- A bound on a square is a bound on the number, with either sign. -/
theorem within (square : x ^ 2 ≤ y) (nonneg : 0 ≤ c) (h : y ≤ c ^ 2) : x ≤ c ∧ -x ≤ c :=
  ⟨le_of_sq_le_sq nonneg (Std.le_trans square h),
    le_of_sq_le_sq nonneg (Std.le_trans (Std.le_trans (Std.le_of_eq (by grobner)) square) h)⟩

theorem within_root (a : R) (square : x ^ 2 ≤ y) (h : y ≤ a) : x ≤ sqrt a ∧ -x ≤ sqrt a :=
  have nonneg := Std.le_trans (sq_nonneg x) (Std.le_trans square h)
  within square (sqrt_nonneg nonneg) ((sq_sqrt nonneg).symm ▸ h)

end Innovation.Prover.Logs
