import Innovation.Prover.Expansion

/-!
# Refuting inequalities by a sum of products

Sums and products of nonnegative numbers are nonnegative. So hypotheses are contradictory if some sum of
their products must be positive and yet is identically zero. The kernel checks that identity by
multiplying out; a quotient is a variable `q` with `b * q = a`, and is eliminated.

## Main definitions

* `Sign values strict e`: the expression `e` is positive, or if not `strict`, nonnegative.
* `vanishes quotients p`: `Terms.vanish` as compiled code, by which a tactic knows beforehand what the kernel will say.

## Main statements

* `Sign.absurd`: what vanishes is not positive.
-/

namespace Innovation.Prover

open Lean.Grind Lean.Grind.CommRing Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

/-- At these values of its variables `e` is nonnegative, and positive if `strict`. -/
def Sign (values : Context R) (strict : Bool) (e : Expr) : Prop :=
  0 ≤ e.denote values ∧ (strict → 0 < e.denote values)

namespace Sign

variable (values : Context R) (a b : Expr)

private theorem of_sub (s : Bool) (h : a.denote values ≤ b.denote values)
    (strict : s → a.denote values < b.denote values) : Sign values s (b.sub a) := by
  show 0 ≤ b.denote values - a.denote values ∧ (s → 0 < b.denote values - a.denote values)
  grind only

theorem of_le (h : a.denote values ≤ b.denote values) : Sign values false (b.sub a) :=
  of_sub values a b _ h nofun

theorem of_lt (h : a.denote values < b.denote values) : Sign values true (b.sub a) :=
  of_sub values a b _ (Std.le_of_lt h) fun _ => h

theorem of_not_lt (h : ¬b.denote values < a.denote values) : Sign values false (b.sub a) :=
  of_le values a b (Std.not_lt.1 h)

theorem of_not_le (h : ¬b.denote values ≤ a.denote values) : Sign values true (b.sub a) :=
  of_lt values a b (Std.not_le.1 h)

theorem of_eq (h : a.denote values = b.denote values) : Sign values false (b.sub a) :=
  of_le values a b (Std.le_of_eq h)

theorem of_eq_symm (h : b.denote values = a.denote values) : Sign values false (b.sub a) :=
  of_eq values a b h.symm

theorem numeral (n : Nat) : Sign values true (.natCast (n + 1)) :=
  have positive : (0 : R) < ((n + 1 : Nat) : R) := natCast_pos n.succ_pos
  ⟨Std.le_of_lt positive, fun _ => positive⟩

theorem square : Sign values false (a.mul a) :=
  ⟨show 0 ≤ a.denote values * a.denote values from Semiring.pow_two (a.denote values) ▸ OrderedRing.sq_nonneg,
    nofun⟩

theorem add (s t : Bool) (ha : Sign values s a) (hb : Sign values t b) :
    Sign values (s || t) (a.add b) := by
  show 0 ≤ a.denote values + b.denote values ∧ (_ → 0 < a.denote values + b.denote values)
  unfold Sign at ha hb
  grind only

theorem mul (s t : Bool) (ha : Sign values s a) (hb : Sign values t b) :
    Sign values (s && t) (a.mul b) :=
  ⟨mul_nonneg ha.1 hb.1, fun both => mul_pos (ha.2 (by simp_all)) (hb.2 (by simp_all))⟩

end Sign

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

theorem Sign.absurd (quotients : List (Var × Expr × Expr)) (e : Expr) (defined : Quotients values quotients)
    (positive : Sign values true e) (zero : (expand 0 e).vanish quotients = true) : False := by
  have := Terms.value_of_vanish values defined zero
  rw [value_expand values (.zero values)] at this
  exact Std.ne_of_lt (positive.2 rfl) this.symm

/-! ## Denominators -/

theorem constant_ne_zero (e : Expr) (h : (e.toPoly matches .num (.ofNat (_ + 1)) | .num (.negSucc _)) = true) :
    e.denote values ≠ 0 := by
  rw [← Expr.denote_toPoly]
  split at h <;> simp_all only [Poly.denote, reduceCtorEq] <;>
    exact fun zero => by have := (IsCharP.intCast_eq_zero_iff (α := R) 0 _).1 zero; simp at this; try omega

variable {a b : R}

theorem ne_zero_of_pos (h : 0 < a) : a ≠ 0 := (Std.ne_of_lt h).symm

theorem mul_ne_zero (ha : a ≠ 0) (hb : b ≠ 0) : a * b ≠ 0 := fun zero => (Field.of_mul_eq_zero zero).elim ha hb

theorem div_ne_zero (ha : a ≠ 0) (hb : b ≠ 0) : a / b ≠ 0 :=
  Field.div_eq_mul_inv a b ▸ mul_ne_zero ha (mt Field.inv_eq_zero_iff.1 hb)

theorem neg_ne_zero (h : a ≠ 0) : -a ≠ 0 := by grind only

theorem pow_ne_zero (n : Nat) (h : a ≠ 0) : a ^ n ≠ 0 := fun zero => h (Field.of_pow_eq_zero a n zero)

theorem ne_zero_of_mul (h : a * b ≠ 0) : a ≠ 0 ∧ b ≠ 0 := by grind only

theorem ne_zero_of_div (h : a / b ≠ 0) : a ≠ 0 ∧ b ≠ 0 :=
  (ne_zero_of_mul (Field.div_eq_mul_inv a b ▸ h)).imp_right (mt Field.inv_eq_zero_iff.2)

theorem ne_zero_of_neg (h : -a ≠ 0) : a ≠ 0 := by grind only

theorem ne_zero_of_pow {n : Nat} (h : a ^ (n + 1) ≠ 0) : a ≠ 0 :=
  (ne_zero_of_mul (Semiring.pow_succ a n ▸ h)).2

end Innovation.Prover
