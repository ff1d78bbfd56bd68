import Innovation.Prover.Expansion

/-!
# Clearing denominators

A quotient is a variable `q` with `b * q = a`, and is eliminated from a polynomial that is to vanish.

## Main definitions

* `vanishes quotients p`: `Terms.vanish` as compiled code, by which a tactic knows beforehand what the kernel will say.
-/

namespace Innovation.Prover

open Lean.Grind Lean.Grind.CommRing Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

/-- The monomial divided by the variable `x`, if it has that factor. -/
def divideMonomial (x : Var) : Mon → Option Mon
  | .unit => none
  | .mult ⟨y, k⟩ m =>
    match Nat.beq y x, k with
    | true, 1 => some m
    | true, k + 1 => some (.mult ⟨y, k⟩ m)
    | _, _ => (divideMonomial x m).map (.mult ⟨y, k⟩)

/-- Writes a polynomial as `p₀ + x * p₁`. -/
def divide (x : Var) : Poly → Poly × Poly
  | .num k => (.num k, .num 0)
  | .add k m p =>
    match divideMonomial x m, divide x p with
    | none, (p₀, p₁) => (.add k m p₀, p₁)
    | some .unit, (p₀, p₁) => (p₀, p₁.addConst k)
    | some m, (p₀, p₁) => (p₀, .add k m p₁)

/-- Multiplies by `b` and puts `a` for `b * x`, until `x` is gone or `fuel` runs out. -/
def eliminate (x : Var) (a b : Poly) : (fuel : Nat) → Poly → Poly
  | 0, p => p
  | fuel + 1, p =>
    match divide x p with
    | (_, .num 0) => p
    | (p₀, p₁) => eliminate x a b fuel ((b.mul p₀).combine (a.mul p₁))

/-- Whether `p` is zero after each `(x, a, b)`, in turn, has put `a / b` for `x`. -/
def vanishes : List (Var × Expr × Expr) → Poly → Bool
  | _, .num k => k == 0
  | [], _ => false
  | (x, a, b) :: rest, p => vanishes rest (eliminate x a.toPoly b.toPoly 1000 p)

variable (values : Context R)

theorem Quotients.nil : Quotients values [] := nofun

theorem Quotients.cons (x : Var) (a b : Expr) (rest : List (Var × Expr × Expr))
    (nonzero : b.denote values ≠ 0) (value : x.denote values = a.denote values / b.denote values)
    (h : Quotients values rest) : Quotients values ((x, a, b) :: rest) :=
  List.forall_mem_cons.2 ⟨⟨nonzero, value⟩, h⟩

variable {a b : R}

theorem ne_zero_of_pos (h : 0 < a) : a ≠ 0 := (Std.ne_of_lt h).symm

theorem ne_zero_of_mul (h : a * b ≠ 0) : a ≠ 0 ∧ b ≠ 0 := by grind only

theorem ne_zero_of_div (h : a / b ≠ 0) : a ≠ 0 ∧ b ≠ 0 :=
  (ne_zero_of_mul (Field.div_eq_mul_inv a b ▸ h)).imp_right (mt Field.inv_eq_zero_iff.2)

theorem ne_zero_of_neg (h : -a ≠ 0) : a ≠ 0 := by grind only

theorem ne_zero_of_pow {n : Nat} (h : a ^ (n + 1) ≠ 0) : a ≠ 0 :=
  (ne_zero_of_mul (Semiring.pow_succ a n ▸ h)).2

end Innovation.Prover
