import Innovation.Math.OrderedField

/-!
# Fractions for the kernel

The kernel computes with natural numbers directly, but must unfold every operation on `Int` and
`Rat`. A `Fraction` is three natural numbers, and its arithmetic calls `Nat.add` and `Nat.mul` by
name, so that there are no instances to unfold either.

## Main definitions

* `Fraction`, its arithmetic and its order.
* `Fraction.value`: the number that a fraction stands for, in any ordered field.

## Main statements

* `value_add`, `value_mul`, `value_inv`, `le_iff` and the like: `value` respects them all.
-/

namespace Innovation.Witness

open Lean.Grind Std

/-- The number `(plus - minus) / den`, not necessarily in lowest terms. -/
structure Fraction where
  /-- What the numerator adds. -/
  plus : Nat
  /-- What the numerator takes away. -/
  minus : Nat
  /-- The denominator. -/
  den : Nat
  /-- The denominator is not 0. -/
  den_pos : 0 < den

namespace Fraction

/-- A natural number. -/
def ofNat (n : Nat) : Fraction := ⟨n, nat_lit 0, nat_lit 1, Nat.one_pos⟩

/-- `(plus - minus) / den`, which is 0 if `den` is. -/
def make (plus minus den : Nat) : Fraction :=
  match den with
  | 0 => ofNat 0
  | d + 1 => ⟨plus, minus, d.succ, d.succ_pos⟩

/-- `m / n`. -/
def ratio (m n : Nat) : Fraction := make m (nat_lit 0) n

/-- `-a`. -/
def neg (a : Fraction) : Fraction := ⟨a.minus, a.plus, a.den, a.den_pos⟩

/-- `a + b`. -/
def add (a b : Fraction) : Fraction :=
  ⟨(a.plus.mul b.den).add (b.plus.mul a.den), (a.minus.mul b.den).add (b.minus.mul a.den),
    a.den.mul b.den, Nat.mul_pos a.den_pos b.den_pos⟩

/-- `a * b`. -/
def mul (a b : Fraction) : Fraction :=
  ⟨(a.plus.mul b.plus).add (a.minus.mul b.minus), (a.plus.mul b.minus).add (a.minus.mul b.plus),
    a.den.mul b.den, Nat.mul_pos a.den_pos b.den_pos⟩

/-- `1 / a`, which is 0 if `a` is. -/
def inv (a : Fraction) : Fraction :=
  bif a.minus.ble a.plus then ratio a.den (a.plus.sub a.minus)
  else (ratio a.den (a.minus.sub a.plus)).neg

/-- The same number in lowest terms. -/
def reduce (a : Fraction) : Fraction :=
  let d := ((a.plus.sub a.minus).gcd (a.minus.sub a.plus)).gcd a.den
  make ((a.plus.sub a.minus).div d) ((a.minus.sub a.plus).div d) (a.den.div d)

/-- `a ≤ b`. -/
def le (a b : Fraction) : Bool :=
  ((a.plus.mul b.den).add (b.minus.mul a.den)).ble ((b.plus.mul a.den).add (a.minus.mul b.den))

/-- `a = b`, as numbers. -/
def eq (a b : Fraction) : Bool := a.le b && b.le a

/-- The larger of two fractions. -/
def max (a b : Fraction) : Fraction := bif a.le b then b else a

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

/-- The number that a fraction stands for. -/
def value (a : Fraction) : R := ((a.plus : R) - (a.minus : R)) / (a.den : R)

attribute [local simp] Semiring.natCast_add Semiring.natCast_mul Semiring.natCast_zero
  Semiring.natCast_one

private theorem den_ne_zero (a : Fraction) : (a.den : R) ≠ 0 := by
  have := natCast_pos (R := R) a.den_pos; grind

theorem value_ofNat (n : Nat) : (ofNat n).value = (n : R) := by
  simp [value, ofNat]; grind

theorem value_make (plus minus den : Nat) :
    (make plus minus den).value = ((plus : R) - (minus : R)) / (den : R) := by
  cases den with
  | zero => simp [make, value_ofNat, Field.div_zero]
  | succ d => rfl

theorem value_ratio (m n : Nat) : (ratio m n).value = (m : R) / (n : R) := by
  simp [ratio, value_make]; grind

theorem value_neg (a : Fraction) : (a.neg.value : R) = -a.value := by
  simp only [value, neg]; grind

theorem value_add (a b : Fraction) : ((a.add b).value : R) = a.value + b.value := by
  have := den_ne_zero (R := R) a
  have := den_ne_zero (R := R) b
  simp [value, add]; grind

theorem value_mul (a b : Fraction) : ((a.mul b).value : R) = a.value * b.value := by
  simp [value, mul, Field.div_eq_mul_inv, Field.inv_mul]; grind

/-- A fraction is a ratio of natural numbers, or the negative of one. -/
private theorem value_cases (a : Fraction) : (a.value : R) =
    bif a.minus.ble a.plus then ((a.plus - a.minus : Nat) : R) * (a.den : R)⁻¹
    else -(((a.minus - a.plus : Nat) : R) * (a.den : R)⁻¹) := by
  rw [value, Field.div_eq_mul_inv]
  cases h : a.minus.ble a.plus
  · rw [cond_false, natCast_sub (Nat.le_of_not_le (Nat.not_le_of_not_ble_eq_true (by simp [h])))]; grind
  · rw [cond_true, natCast_sub (Nat.le_of_ble_eq_true h)]

theorem value_inv (a : Fraction) : (a.inv.value : R) = a.value⁻¹ := by
  rw [value_cases a, inv]
  cases a.minus.ble a.plus <;>
    simp [value_neg, value_ratio, Field.div_eq_mul_inv, Field.inv_mul, Field.inv_neg, Field.inv_inv,
      CommSemiring.mul_comm]

theorem value_reduce (a : Fraction) : (a.reduce.value : R) = a.value := by
  have cancel {m n k d : Nat} (hm : d ∣ m) (hn : d ∣ n) (hk : d ∣ k) (pos : 0 < d) :
      ((make (m / d) (n / d) (k / d)).value : R) = ((m : R) - (n : R)) / (k : R) := by
    obtain ⟨⟨m, rfl⟩, ⟨n, rfl⟩, ⟨k, rfl⟩⟩ := And.intro hm (And.intro hn hk)
    have : (d : R) * (d : R)⁻¹ = 1 := Field.mul_inv_cancel (by have := natCast_pos (R := R) pos; grind)
    simp [value_make, Nat.mul_div_cancel_left _ pos, Field.div_eq_mul_inv, Field.inv_mul]; grind
  refine (cancel (Nat.dvd_trans (Nat.gcd_dvd_left ..) (Nat.gcd_dvd_left ..))
    (Nat.dvd_trans (Nat.gcd_dvd_left ..) (Nat.gcd_dvd_right ..)) (Nat.gcd_dvd_right ..)
    (Nat.gcd_pos_of_pos_right _ a.den_pos)).trans ?_
  rcases Nat.le_total a.minus a.plus with h | h <;>
    simp [value, natCast_sub h, Nat.sub_eq_zero_of_le h] <;> grind

theorem le_iff {a b : Fraction} : a.le b ↔ (a.value : R) ≤ b.value := by
  rw [value, value, le_div_iff (natCast_pos b.den_pos), Field.div_mul,
    div_le_iff (natCast_pos a.den_pos), le, Nat.ble_eq, ← natCast_le (R := R)]
  simp; grind

theorem eq_iff {a b : Fraction} : a.eq b ↔ (a.value : R) = b.value := by
  rw [eq, Bool.and_eq_true, le_iff (R := R), le_iff (R := R)]; grind

theorem value_max (a b : Fraction) : ((a.max b).value : R) = maxOf a.value b.value := by
  rw [maxOf, ← le_iff, max]; cases a.le b <;> simp

end Fraction

end Innovation.Witness
