import Innovation.Math.OrderedField

/-!
# Polynomials that the kernel multiplies out quickly

The kernel pays for each definition that it unfolds, and next to nothing for arithmetic in `Nat`. So these are
bare recursors, a coefficient is a difference of two naturals, and monomials are ordered by one number each.
That order only makes equal monomials meet: no proof depends on it.

## Main definitions

* `expand count e`: the expression multiplied out, where the variables below `count` are their own squares.
* `Terms.vanish quotients p`: the polynomial `p` is zero once its denominators are cleared.
-/

namespace Innovation.Prover

open Lean.Grind Lean.Grind.CommRing Std

/-- A product of variables, in increasing order. -/
inductive Factors where
  /-- The empty product. -/
  | one
  /-- `x * rest`. -/
  | cons (x : Nat) (rest : Factors)

/-- A sum of monomials, by decreasing `Factors.key`. -/
inductive Terms where
  /-- The empty sum. -/
  | zero
  /-- `(a - b) * m + rest`. -/
  | cons (a b : Nat) (m : Factors) (rest : Terms)

noncomputable section

/-- The exponents, as the digits of one number. -/
def Factors.key (m : Factors) : Nat :=
  m.rec (nat_lit 0) fun x _ rest => .add (.pow (nat_lit 65536) x) rest

/-- Equality. -/
def Factors.same (m : Factors) : Factors → Bool :=
  m.rec (·.rec true fun _ _ _ => false) fun x _ rest n => n.rec false fun y n _ => (x.beq y).rec false (rest n)

/-- The product, with no variable below `count` twice. -/
def Factors.times (count : Nat) (m : Factors) : Factors → Factors :=
  m.rec (·) fun x m rest n => n.rec (.cons x m) fun y n more =>
    (x.ble y).rec (.cons y more)
      ((x.beq y).rec (.cons x (rest (.cons y n))) ((count.ble x).rec more (.cons x (rest (.cons y n)))))

/-- The quotient by the variable `x`, if that is a factor. -/
def Factors.without (x : Nat) (m : Factors) : Option Factors :=
  m.rec none fun y m rest => (y.beq x).rec (rest.rec none fun n => some (.cons y n)) (some m)

namespace Terms

/-- `cons`, unless the coefficient is zero. -/
def push (a b : Nat) (m : Factors) (p : Terms) : Terms := (a.beq b).rec (cons a b m p) p

/-- The sum. -/
def plus (p : Terms) : Terms → Terms :=
  p.rec (·) fun a b m p rest q => q.rec (cons a b m p) fun c d n q more =>
    (n.key.ble m.key).rec (cons c d n more)
      (((m.key.beq n.key).rec false (m.same n) : Bool).rec (cons a b m (rest (cons c d n q)))
        (push (a.add c) (b.add d) m (rest q)))

/-- The negative. -/
def minus (p : Terms) : Terms := p.rec zero fun a b m _ => cons b a m

/-- The product with the monomial `(a - b) * m`. -/
def scale (count a b : Nat) (m : Factors) (q : Terms) : Terms :=
  q.rec zero fun c d n _ => plus (cons ((a.mul c).add (b.mul d)) ((a.mul d).add (b.mul c)) (m.times count n) zero)

/-- The product. -/
def times (count : Nat) (p q : Terms) : Terms := p.rec zero fun a b m _ => plus (scale count a b m q)

/-- A constant. -/
def ofInt (k : Int) : Terms := k.rec (push · (nat_lit 0) .one zero) (cons (nat_lit 0) ·.succ .one zero)

/-- Whether there is no monomial. -/
def isZero (p : Terms) : Bool := p.rec true fun _ _ _ _ _ => false

/-- The monomials without `x`. -/
def remainder (x : Nat) (p : Terms) : Terms :=
  p.rec zero fun a b m _ rest => (m.without x).rec (cons a b m rest) fun _ => rest

/-- The other monomials, divided by `x`. -/
def quotient (x : Nat) (p : Terms) : Terms :=
  p.rec zero fun a b m _ rest => (m.without x).rec rest (cons a b · rest)

/-- Multiplies by `b` and puts `a` for `b * x`, until `x` is gone or `fuel` runs out. -/
def eliminate (x : Nat) (a b : Terms) (fuel : Nat) : Terms → Terms :=
  fuel.rec (·) fun _ again p =>
    (quotient x p).isZero.rec (again (plus (times 0 b (remainder x p)) (times 0 a (quotient x p)))) p

end Terms

/-- The expression multiplied out, with exponent 1 on the variables below `count`. -/
def expand (count : Nat) : Expr → Terms :=
  Expr.rec .ofInt (.ofInt <| .ofNat ·) .ofInt (fun x => .cons (nat_lit 1) (nat_lit 0) (.cons x .one) .zero)
    (fun _ => .minus) (fun _ _ => .plus) (fun _ _ p q => p.plus q.minus) (fun _ _ => .times count)
    fun _ k p => k.rec (.ofInt 1) fun _ => .times count p

/-- Whether the polynomial is zero after each `(x, a, b)`, in turn, has put `a / b` for `x`. -/
def Terms.vanish (quotients : List (Var × Expr × Expr)) : Terms → Bool :=
  quotients.rec isZero fun q _ rest p => rest (eliminate q.1 (expand 0 q.2.1) (expand 0 q.2.2) 1000 p)

end

end Innovation.Prover
