import Innovation.Prover.Quotients

/-!
# Identities of polynomials in numbers and indicators

An indicator is its own square, so the kernel compares polynomials after lowering its exponent to 1.

## Main statements

* `eq_of_expand`: two expressions with the same polynomial are equal.
* `absurd_of_expand`: what is identically zero, once denominators are cleared, is not positive.
-/

namespace Innovation.Prover

open Lean.Grind Lean.Grind.CommRing Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

variable (values : Context R) (count : Nat)

theorem Idempotent.succ (P : Prop) (value : Var.denote values count = indicator P) (h : Idempotent values count) :
    Idempotent values (count + 1) := fun x below =>
  (Nat.lt_succ_iff_lt_or_eq.1 below).elim (h x) fun same => by rw [same, value]; clear h value; grind

theorem eq_of_expand (h : Idempotent values count) (a b : Expr)
    (same : (expand count (a.sub b)).vanish [] = true) : a.denote values = b.denote values :=
  AddCommGroup.sub_eq_zero_iff.1
    ((value_expand values h (a.sub b)).symm.trans (Terms.value_of_vanish values (.nil values) same))

theorem absurd_of_expand (h : Idempotent values count) (quotients : List (Var × Expr × Expr))
    (defined : Quotients values quotients) (x : R) (e : Expr) (positive : 0 < x) (value : x = e.denote values)
    (zero : (expand count e).vanish quotients = true) : False := by
  have := Terms.value_of_vanish values defined zero
  rw [value_expand values h, ← value] at this
  exact Std.ne_of_lt positive this.symm

theorem Quotients.inverse (x : Var) (e : Expr) (rest : List (Var × Expr × Expr)) (b : R) (nonzero : b ≠ 0)
    (value : b = e.denote values) (inverse : x.denote values = b⁻¹) (h : Quotients values rest) :
    Quotients values ((x, .num 1, e) :: rest) :=
  .cons values x _ e rest (value ▸ nonzero)
    (by rw [inverse, ← value, Field.div_eq_mul_inv]; exact (Semiring.one_mul _).symm) h

theorem numeral_ne_zero (n : Nat) (h : n.blt 1 = false) : (OfNat.ofNat n : R) ≠ 0 :=
  Semiring.ofNat_eq_natCast (α := R) n ▸ ne_zero_of_pos (natCast_pos (by cases n <;> simp_all [Nat.blt]))

end Innovation.Prover
