import Innovation.Prover.Sign

/-!
# Identities of polynomials in numbers and indicators

An indicator is its own square, so the kernel compares polynomials after lowering its exponent to 1.

## Main statements

* `eq_of_lowered`: two expressions with the same lowered polynomial are equal.
* `absurd_of_lowered`: what is identically zero, once denominators are cleared, is not positive.
-/

namespace Innovation.Prover

open Lean.Grind Lean.Grind.CommRing Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

/-- The variables below `count` are their own squares. -/
def Idempotent (values : Context R) (count : Nat) : Prop :=
  ∀ x : Var, x < count → x.denote values * x.denote values = x.denote values

/-- The monomial with exponent 1 on the variables below `count`. -/
def lowerMonomial (count : Nat) : Mon → Mon
  | .unit => .unit
  | .mult ⟨x, k⟩ m => .mult ⟨x, cond (Nat.blt x count && Nat.blt 1 k) 1 k⟩ (lowerMonomial count m)

/-- The polynomial with exponent 1 on the variables below `count`. -/
def lower (count : Nat) : Poly → Poly
  | .num k => .num k
  | .add k m p => (lower count p).insert k (lowerMonomial count m)

variable (values : Context R) (count : Nat)

theorem Idempotent.zero : Idempotent values 0 := nofun

theorem Idempotent.succ (P : Prop) (value : Var.denote values count = indicator P) (h : Idempotent values count) :
    Idempotent values (count + 1) := fun x below =>
  (Nat.lt_succ_iff_lt_or_eq.1 below).elim (h x) fun same => by rw [same, value]; clear h value; grind

private theorem denote_lowerMonomial (h : Idempotent values count) (m : Mon) :
    (lowerMonomial count m).denote values = m.denote values := by
  fun_induction lowerMonomial count m with
  | case1 => rfl
  | case2 x k m ih =>
    simp only [Mon.denote, Power.denote_eq, ih, Bool.cond_eq_ite, Bool.and_eq_true, Nat.blt_eq]
    split
    next both =>
      have power (n : Nat) : Var.denote values x ^ (n + 1) = Var.denote values x := by
        induction n with
        | zero => exact Semiring.pow_one _
        | succ n ih => rw [Semiring.pow_succ, ih, h x both.1]
      rw [power 0, ← Nat.sub_add_cancel (Nat.le_of_lt both.2), power]
    next => rfl

private theorem denote_lower (h : Idempotent values count) (p : Poly) :
    (lower count p).denote values = p.denote values := by
  fun_induction lower count p with
  | case1 => rfl
  | case2 k m p ih => simp only [Poly.denote_insert, denote_lowerMonomial values count h, ih, Poly.denote,
      Ring.zsmul_eq_intCast_mul]

theorem eq_of_lowered (h : Idempotent values count) (a b : Expr)
    (same : vanishes [] (lower count (a.sub b).toPoly_k) = true) : a.denote values = b.denote values := by
  have : a.denote values - b.denote values = 0 := by
    rw [← eq_zero_of_vanishes values (.nil values) same, denote_lower values count h, Expr.toPoly_k_eq_toPoly,
      Expr.denote_toPoly]
    rfl
  grind only

theorem absurd_of_lowered (h : Idempotent values count) (quotients : List (Var × Expr × Expr))
    (defined : Quotients values quotients) (x : R) (e : Expr) (positive : 0 < x) (value : x = e.denote values)
    (zero : vanishes quotients (lower count e.toPoly_k) = true) : False := by
  have := eq_zero_of_vanishes values defined zero
  rw [denote_lower values count h, Expr.toPoly_k_eq_toPoly, Expr.denote_toPoly, ← value] at this
  exact Std.ne_of_lt positive this.symm

theorem Quotients.inverse (x : Var) (e : Expr) (rest : List (Var × Expr × Expr)) (b : R) (nonzero : b ≠ 0)
    (value : b = e.denote values) (inverse : x.denote values = b⁻¹) (h : Quotients values rest) :
    Quotients values ((x, .num 1, e) :: rest) :=
  .cons values x _ e rest (value ▸ nonzero)
    (by rw [inverse, ← value, Field.div_eq_mul_inv]; exact (Semiring.one_mul _).symm) h

theorem numeral_ne_zero (n : Nat) (h : n.blt 1 = false) : (OfNat.ofNat n : R) ≠ 0 :=
  Semiring.ofNat_eq_natCast (α := R) n ▸ ne_zero_of_pos (natCast_pos (by cases n <;> simp_all [Nat.blt]))

end Innovation.Prover
