/-!
# Ordered fields

Every result is stated over a type `R` with the six classes below, all from Lean's core. `Rat` has
them, and so do the real numbers. `grind` does their ring and linear arithmetic; this file holds the
nonlinear steps that it needs to be handed.

## Main definitions

* `OrderedField R`: the six classes in one, for use outside the library.
* `maxOf`, `minOf`, `absOf`: the larger and the smaller of two numbers, and the absolute value.
* `indicator P`: 1 where `P` holds and 0 elsewhere.

## Beside Mathlib

`open Innovation` takes no lemma name, numeral or notation away from Mathlib. What would is in the namespace
`Innovation.Arithmetic`: open that too to work over the library's ordered fields.
-/

namespace Innovation

open Lean.Grind Std

attribute [scoped instance 100] Semiring.natCast Ring.intCast

export Lean.Grind.OrderedRing (natCast_nonneg)

/-- An ordered field, as the six classes of Lean's core that the library's results ask for. -/
class OrderedField (R : Type) where
  /-- The arithmetic. -/
  [field : Field R]
  /-- The order. -/
  [le : LE R]
  /-- The strict order. -/
  [lt : LT R]
  /-- The order is linear. -/
  [linear : IsLinearOrder R]
  /-- The two orders agree. -/
  [lawful : LawfulOrderLT R]
  /-- Sums and products respect the order. -/
  [ordered : OrderedRing R]

attribute [instance] OrderedField.mk
attribute [implicit_reducible] OrderedField.field OrderedField.le OrderedField.lt
attribute [scoped instance 10] OrderedField.field OrderedField.le OrderedField.lt OrderedField.linear
  OrderedField.lawful OrderedField.ordered

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

open Classical in
/-- The larger of two numbers. -/
noncomputable def maxOf (a b : R) : R := if a ≤ b then b else a

open Classical in
/-- The smaller of two numbers. -/
noncomputable def minOf (a b : R) : R := if a ≤ b then a else b

/-- The absolute value. -/
noncomputable def absOf (a : R) : R := maxOf a (-a)

open Classical in
/-- 1 if `P` holds, and 0 if not. -/
noncomputable def indicator (P : Prop) : R := if P then 1 else 0

theorem maxOf_cases (a b : R) : a ≤ b ∧ maxOf a b = b ∨ b ≤ a ∧ maxOf a b = a := by
  unfold maxOf; split <;> grind

theorem minOf_cases (a b : R) : a ≤ b ∧ minOf a b = a ∨ b ≤ a ∧ minOf a b = b := by
  unfold minOf; split <;> grind

theorem absOf_cases (a : R) : 0 ≤ a ∧ absOf a = a ∨ a ≤ 0 ∧ absOf a = -a := by
  have := maxOf_cases a (-a); unfold absOf; grind

theorem indicator_of {P : Prop} (h : P) : (indicator P : R) = 1 := if_pos h

theorem indicator_of_not {P : Prop} (h : ¬P) : (indicator P : R) = 0 := if_neg h

theorem indicator_cases (P : Prop) : P ∧ (indicator P : R) = 1 ∨ ¬P ∧ (indicator P : R) = 0 :=
  (Classical.em P).imp (fun h => ⟨h, indicator_of h⟩) fun h => ⟨h, indicator_of_not h⟩

theorem indicator_mul_cases (P : Prop) (a : R) : P ∧ indicator P * a = a ∨ ¬P ∧ indicator P * a = 0 := by
  have := indicator_cases (R := R) P; grind

theorem mul_indicator_cases (P : Prop) (a : R) : P ∧ a * indicator P = a ∨ ¬P ∧ a * indicator P = 0 := by
  have := indicator_cases (R := R) P; grind

scoped grind_pattern indicator_mul_cases => indicator P * a
scoped grind_pattern mul_indicator_cases => a * indicator P
scoped grind_pattern maxOf_cases => maxOf a b
scoped grind_pattern minOf_cases => minOf a b
scoped grind_pattern absOf_cases => absOf a
scoped grind_pattern indicator_cases => (indicator P : R)

theorem indicator_nonneg (P : Prop) : (0 : R) ≤ indicator P := by grind

theorem indicator_le_one (P : Prop) : (indicator P : R) ≤ 1 := by grind

theorem indicator_mono {P Q : Prop} (h : P → Q) : (indicator P : R) ≤ indicator Q := by grind

theorem natCast_le {m n : Nat} : (m : R) ≤ (n : R) ↔ m ≤ n :=
  ⟨OrderedRing.le_of_natCast_le_natCast m n, OrderedRing.natCast_le_natCast_of_le m n⟩

theorem natCast_lt {m n : Nat} : (m : R) < (n : R) ↔ m < n :=
  ⟨OrderedRing.lt_of_natCast_lt_natCast m n, OrderedRing.natCast_lt_natCast_of_lt m n⟩

theorem natCast_inj {m n : Nat} : (m : R) = (n : R) ↔ m = n := by
  have := natCast_le (R := R) (m := m) (n := n)
  have := natCast_le (R := R) (m := n) (n := m)
  grind

theorem natCast_sub {m n : Nat} (h : n ≤ m) : ((m - n : Nat) : R) = m - n := by
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le h
  rw [Nat.add_sub_cancel_left, Semiring.natCast_add]; grobner

theorem natCast_add_one_pos (n : Nat) : (0 : R) < n + 1 := by
  have : (0 : R) ≤ n := natCast_nonneg
  grind only

theorem natCast_pos {n : Nat} (h : 0 < n) : (0 : R) < (n : R) := OrderedRing.pos_natCast_of_pos n h

theorem one_le_natCast {n : Nat} (h : 1 ≤ n) : (1 : R) ≤ (n : R) := by
  simpa only [Semiring.natCast_one] using (natCast_le (R := R)).2 h

namespace Arithmetic

-- Mathlib would read a numeral as a cast, which is not the same term in an abstract field.
attribute [scoped instance 101] Semiring.ofNat

export Lean.Grind.OrderedRing (mul_nonneg mul_pos mul_le_mul_of_nonneg_left mul_le_mul_of_nonneg_right)

variable {a b c d x y : R}

theorem mul_le_mul (hab : a ≤ b) (hcd : c ≤ d) (hb : 0 ≤ b) (hc : 0 ≤ c) : a * c ≤ b * d :=
  Std.le_trans (mul_le_mul_of_nonneg_right hab hc) (mul_le_mul_of_nonneg_left hcd hb)

theorem le_of_mul_le_mul_left (h : c * a ≤ c * b) (hc : 0 < c) : a ≤ b :=
  (Field.IsOrdered.mul_le_mul_iff_of_pos_left hc).1 h

theorem le_div_iff (hc : 0 < c) : a ≤ b / c ↔ a * c ≤ b := by
  rw [Field.div_eq_mul_inv]; exact Field.IsOrdered.le_mul_inv_iff_mul_le a b hc

theorem lt_div_iff (hc : 0 < c) : a < b / c ↔ a * c < b := by
  rw [Field.div_eq_mul_inv]; exact Field.IsOrdered.lt_mul_inv_iff_mul_lt a b hc

theorem div_le_iff (hc : 0 < c) : a / c ≤ b ↔ a ≤ b * c := by
  have := lt_div_iff (a := b) (b := a) hc; grind

theorem div_lt_iff (hc : 0 < c) : a / c < b ↔ a < b * c := by
  rw [Field.div_eq_mul_inv]; exact Field.IsOrdered.mul_inv_lt_iff_lt_mul a b hc

theorem div_nonneg (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a / b := by
  rw [Field.div_eq_mul_inv]; exact mul_nonneg ha (Field.IsOrdered.inv_nonneg_iff.2 hb)

theorem div_pos (ha : 0 < a) (hb : 0 < b) : 0 < a / b := (lt_div_iff hb).2 (by grind)

theorem div_le_div_of_nonneg_right (h : a ≤ b) (hc : 0 ≤ c) : a / c ≤ b / c := by
  rw [Field.div_eq_mul_inv, Field.div_eq_mul_inv]
  exact mul_le_mul_of_nonneg_right h (Field.IsOrdered.inv_nonneg_iff.2 hc)

theorem div_le_div_of_nonneg_left (ha : 0 ≤ a) (hb : 0 < b) (h : b ≤ c) : a / c ≤ a / b := by
  rw [div_le_iff (by grind)]
  calc a = a / b * b := (Field.div_mul_cancel (by grind)).symm
    _ ≤ a / b * c := mul_le_mul_of_nonneg_left h (div_nonneg ha (by grind))

theorem div_le_one (h : a ≤ b) (hb : 0 < b) : a / b ≤ 1 := (div_le_iff hb).2 (by grind)

theorem pow_nonneg (h : 0 ≤ a) (n : Nat) : 0 ≤ a ^ n := by
  induction n with
  | zero => grind
  | succ n ih => rw [Semiring.pow_succ]; exact mul_nonneg ih h

theorem pow_pos (h : 0 < a) (n : Nat) : 0 < a ^ n := by
  induction n with
  | zero => grind
  | succ n ih => rw [Semiring.pow_succ]; exact mul_pos ih h

theorem sq_nonneg (x : R) : 0 ≤ x ^ 2 := OrderedRing.sq_nonneg

theorem pow_le_pow_left {x y : R} (hx : 0 ≤ x) (h : x ≤ y) : ∀ n : Nat, x ^ n ≤ y ^ n
  | 0 => by rw [Semiring.pow_zero, Semiring.pow_zero]; exact Std.le_refl _
  | n + 1 => by
    rw [Semiring.pow_succ, Semiring.pow_succ]
    exact mul_le_mul (pow_le_pow_left hx h n) h (pow_nonneg (Std.le_trans hx h) n) hx

theorem le_of_sq_le_sq (hy : 0 ≤ y) (h : x ^ 2 ≤ y ^ 2) : x ≤ y :=
  Std.not_lt.1 fun hyx => by
    have := mul_pos (OrderedAdd.sub_pos_iff.2 hyx) (show 0 < x + y by grind only)
    grind only

theorem sub_le_sub_right {a b : R} (h : a ≤ b) (c : R) : a - c ≤ b - c := by grind only

theorem sub_le_sub_left {a b : R} (h : a ≤ b) (c : R) : c - b ≤ c - a := by grind only

end Arithmetic

end Innovation

-- A file that opens `Lean.Grind` works over its classes, and so gets these lemmas too.
namespace Lean.Grind

export Innovation.Arithmetic (mul_nonneg mul_pos mul_le_mul_of_nonneg_left mul_le_mul_of_nonneg_right mul_le_mul
  le_of_mul_le_mul_left le_div_iff lt_div_iff div_le_iff div_lt_iff div_nonneg div_pos div_le_div_of_nonneg_right
  div_le_div_of_nonneg_left div_le_one pow_nonneg pow_pos sq_nonneg pow_le_pow_left le_of_sq_le_sq sub_le_sub_right
  sub_le_sub_left)

end Lean.Grind
