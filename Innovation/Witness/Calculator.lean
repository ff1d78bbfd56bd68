import Innovation.Witness.Fraction
import Innovation.Witness.Meaning

/-!
# Arithmetic that may not know

The checker computes with any `Calculator`, whose values enclose the numbers that they stand for. So a comparison has
three outcomes. Exact fractions are one calculator.

## Main definitions

* `Truth`, and `Truth.Tells`: what an outcome says of a proposition.
* `Calculator`, and `Calculator.Sound`: that it computes in a given ordered field.
* `fractions` and `fractions.sound`.
-/

namespace Innovation.Witness

open Lean.Grind Std

/-- The outcome of a test. -/
inductive Truth
  /-- It holds. -/ | yes
  /-- It fails. -/ | no
  /-- The test cannot tell. -/ | unknown

noncomputable section

namespace Truth

/-- The outcome is right about `P`. -/
def Tells (P : Prop) : Truth → Prop
  | yes => P | no => ¬P | unknown => True

/-- A test that can always tell. -/
def ofBool (test : Bool) : Truth := test.rec no yes

/-- Whether the outcome is `yes`. -/
def isYes (t : Truth) : Bool := t.rec true false false

/-- Negation. -/
def not (t : Truth) : Truth := t.rec no yes unknown

/-- Conjunction. -/
def and (s t : Truth) : Truth := s.rec t no (t.rec unknown no unknown)

/-- Any connective. The second outcome is not computed if the first settles it. -/
def connect (connective : Connective) (s t : Truth) : Truth :=
  connective.rec (s.and t) (s.rec yes t (t.rec yes unknown unknown)) (s.rec t yes (t.rec yes unknown unknown))
    (s.rec t t.not unknown)

variable {P Q : Prop} {s t : Truth}

theorem tells_ofBool {test : Bool} (h : P ↔ test) : (ofBool test).Tells P := by cases test <;> simp_all [ofBool, Tells]

theorem Tells.congr (h : t.Tells P) (same : Q ↔ P) : t.Tells Q := propext same ▸ h

theorem Tells.of_isYes (h : t.Tells P) (yes : t.isYes) : P := by cases t <;> first | exact h | cases yes

theorem Tells.not (h : t.Tells P) : t.not.Tells ¬P := by cases t <;> simp_all [Truth.not, Tells]

theorem Tells.connect (hP : s.Tells P) (hQ : t.Tells Q) (connective : Connective) :
    (connect connective s t).Tells (connective.Holds P Q) := by
  cases connective <;> cases s <;> cases t <;> simp_all [Truth.connect, and, Truth.not, Tells, Connective.Holds]

theorem Tells.and (hP : s.Tells P) (hQ : t.Tells Q) : (s.and t).Tells (P ∧ Q) := hP.connect hQ .and

end Truth

/-- Arithmetic on values of type `V`. -/
structure Calculator (V : Type) where
  /-- A fraction. -/
  exact : Fraction → V
  /-- Any number. -/
  unknown : V
  /-- `-a` -/
  neg : V → V
  /-- `1 / a`, which is 0 if `a` is. -/
  inv : V → V
  /-- The same number, in fewer digits. -/
  tidy : V → V
  /-- `a + b` -/
  add : V → V → V
  /-- `a * b` -/
  mul : V → V → V
  /-- `max(a, b)` -/
  max : V → V → V
  /-- `a ≤ b` -/
  le : V → V → Truth
  /-- `ln`, `exp` and `sqrt`. -/
  elementary : Elementary → V → V
  /-- `a ^ b` -/
  raised : V → V → V

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] {V : Type}

namespace Calculator

variable (C : Calculator V) (R) in
/-- Each value encloses an interval of `R`, and each operation respects that. -/
structure Sound where
  /-- The functions that `C.elementary` computes. -/
  meaning : Elementary → R → R
  /-- The value may stand for the number. -/
  Encloses : V → R → Prop
  /-- What a value encloses is an interval. -/
  between : ∀ {a x y z}, Encloses a x → Encloses a z → x ≤ y → y ≤ z → Encloses a y
  /-- A fraction. -/ exact : ∀ a, Encloses (C.exact a) a.value
  /-- Any number. -/ unknown : ∀ x, Encloses C.unknown x
  /-- `-a` -/ neg : ∀ {a x}, Encloses a x → Encloses (C.neg a) (-x)
  /-- `1 / a` -/ inv : ∀ {a x}, Encloses a x → Encloses (C.inv a) x⁻¹
  /-- `a` -/ tidy : ∀ {a x}, Encloses a x → Encloses (C.tidy a) x
  /-- `a + b` -/ add : ∀ {a b x y}, Encloses a x → Encloses b y → Encloses (C.add a b) (x + y)
  /-- `a * b` -/ mul : ∀ {a b x y}, Encloses a x → Encloses b y → Encloses (C.mul a b) (x * y)
  /-- `max(a, b)` -/ max : ∀ {a b x y}, Encloses a x → Encloses b y → Encloses (C.max a b) (maxOf x y)
  /-- `a ≤ b` -/ le : ∀ {a b x y}, Encloses a x → Encloses b y → (C.le a b).Tells (x ≤ y)
  /-- `f(a)` -/ elementary : ∀ f {a x}, Encloses a x → Encloses (C.elementary f a) (meaning f x)
  /-- `a ^ b` -/
  raised : ∀ {a b x y}, Encloses a x → Encloses b y → Encloses (C.raised a b) (Witness.raised meaning x y)

variable (C : Calculator V)

/-- A natural number. -/
def ofNat (n : Nat) : V := C.exact (.ofNat n)

/-- `a ^ n` -/
def pow (a : V) (n : Nat) : V := n.rec (C.ofNat 1) fun _ rest => C.mul rest a

/-- Any operation. -/
def apply (operator : Operator) (a b : V) : V :=
  operator.rec (C.add a b) (C.add a (C.neg b)) (C.mul a b) (C.mul a (C.inv b))
    (C.neg (C.max (C.neg a) (C.neg b))) (C.max a b)

/-- Any relation. -/
def compare (relation : Relation) (a b : V) : Truth :=
  relation.rec (C.le b a).not (C.le a b) ((C.le a b).and (C.le b a))

/-- 1 or 0. -/
def indicator (t : Truth) : V := t.rec (C.ofNat 1) (C.ofNat 0) C.unknown

namespace Sound

variable {C} (S : C.Sound R) {a b : V} {x y : R}

theorem congr (h : S.Encloses a x) (same : y = x) : S.Encloses a y := same ▸ h

theorem ofNat (n : Nat) : S.Encloses (C.ofNat n) n := S.congr (S.exact _) (Fraction.value_ofNat n).symm

theorem num (n : Nat) : S.Encloses (C.ofNat n) (OfNat.ofNat n) := S.congr (S.ofNat n) (Semiring.ofNat_eq_natCast n)

theorem pow (h : S.Encloses a x) : ∀ n : Nat, S.Encloses (C.pow a n) (x ^ n)
  | 0 => S.congr (S.num 1) (Semiring.pow_zero x)
  | n + 1 => S.congr (S.mul (pow h n) h) (Semiring.pow_succ x n)

theorem apply (hx : S.Encloses a x) (hy : S.Encloses b y) :
    ∀ operator, S.Encloses (C.apply operator a b) (operator.apply x y)
  | .add => S.add hx hy
  | .sub => S.congr (S.add hx (S.neg hy)) (Ring.sub_eq_add_neg x y)
  | .mul => S.mul hx hy
  | .div => S.congr (S.mul hx (S.inv hy)) (Field.div_eq_mul_inv x y)
  | .min => S.congr (S.neg (S.max (S.neg hx) (S.neg hy))) (show minOf x y = _ by grind)
  | .max => S.max hx hy

theorem compare (hx : S.Encloses a x) (hy : S.Encloses b y) :
    ∀ relation, (C.compare relation a b).Tells (relation.Holds x y)
  | .lt => (S.le hy hx).not.congr Std.not_le.symm
  | .le => S.le hx hy
  | .eq => ((S.le hx hy).and (S.le hy hx)).congr (show x = y ↔ _ by grind)

theorem indicator {P : Prop} : ∀ {t : Truth}, t.Tells P → S.Encloses (C.indicator t) (Innovation.indicator P)
  | .yes, h => S.congr (S.num 1) (indicator_of h)
  | .no, h => S.congr (S.num 0) (indicator_of_not h)
  | .unknown, _ => S.unknown _

end Sound

end Calculator

/-- Exact arithmetic. It knows no logarithm. -/
def fractions : Calculator (Option Fraction) where
  exact := some
  unknown := none
  neg a := a.rec none fun a => some a.neg
  inv a := a.rec none fun a => some a.inv
  tidy a := a.rec none fun a => some a.reduce
  add a b := a.rec none fun a => b.rec none fun b => some (a.add b)
  mul a b := a.rec none fun a => b.rec none fun b => some (a.mul b)
  max a b := a.rec none fun a => b.rec none fun b => some (a.max b)
  le a b := a.rec .unknown fun a => b.rec .unknown fun b => .ofBool (a.le b)
  elementary _ _ := none
  raised _ _ := none

open Fraction in
variable (R) in
/-- Exact arithmetic is sound in every ordered field. -/
def fractions.sound : fractions.Sound R where
  meaning _ x := x
  Encloses a x := a.elim True (x = ·.value)
  between {a} := by cases a <;> simp only [Option.elim] <;> grind
  exact _ := rfl
  unknown _ := trivial
  neg {a} := by cases a <;> simp [fractions, value_neg]
  inv {a} := by cases a <;> simp +contextual [fractions, value_inv]
  tidy {a} := by cases a <;> simp [fractions, value_reduce]
  add {a b} := by cases a <;> cases b <;> simp +contextual [fractions, value_add]
  mul {a b} := by cases a <;> cases b <;> simp +contextual [fractions, value_mul]
  max {a b} := by cases a <;> cases b <;> simp +contextual [fractions, value_max]
  le {a b} _ _ hx hy := match a, b with
    | some _, some _ => Truth.tells_ofBool (by rw [hx, hy, le_iff (R := R)])
    | none, _ | some _, none => trivial
  elementary _ _ _ _ := trivial
  raised _ _ := trivial

end

end Innovation.Witness
