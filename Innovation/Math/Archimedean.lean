import Innovation.Math.OrderedField

/-!
# Archimedean fields

An ordered field is Archimedean when no number exceeds every natural number, as in the reals.
This is all that the library needs in order to pass to a limit.

## Main statements

* `nonpos_of_forall_two_pow_mul_le`: a number that stays bounded under doubling is not positive.
-/

namespace Innovation

open Lean.Grind Std

/-- Every number is below some natural number. -/
class Archimedean (R : Type) [Field R] [LT R] : Prop where
  /-- Every number is below some natural number. -/
  exists_nat_gt (x : R) : ∃ n : Nat, x < n

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

theorem natCast_lt_two_pow (n : Nat) : (n : R) < 2 ^ n := by
  rw [Semiring.ofNat_eq_natCast 2, ← Semiring.natCast_pow]
  exact natCast_lt.2 Nat.lt_two_pow_self

variable [Archimedean R]

theorem exists_two_pow_gt (x : R) : ∃ k : Nat, x < 2 ^ k :=
  (Archimedean.exists_nat_gt x).imp fun n hn => Std.lt_trans hn (natCast_lt_two_pow n)

theorem nonpos_of_forall_two_pow_mul_le {a b : R} (h : ∀ k : Nat, 2 ^ k * a ≤ b) : a ≤ 0 :=
  Std.not_lt.1 fun ha =>
    have ⟨k, hk⟩ := exists_two_pow_gt (b / a)
    Std.not_lt.2 (h k) ((div_lt_iff ha).1 hk)

end Innovation
