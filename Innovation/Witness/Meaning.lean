import Innovation.Math.Smallest
import Innovation.Witness.Syntax

/-!
# What a claim means

`Claim.Holds` unfolds, by computation alone, to the statement that a certificate prints. So the tree is not trusted:
the kernel compares the two.

## Main definitions

* `Meaning R W Ω`: what a model's names stand for, with worlds `W` and statements `Ω`.
* `Term.valueAt`, `Formula.Holds` and `Claim.Holds`.
-/

namespace Innovation.Witness

open Lean.Grind Std

/-- What the names that are free of the world stand for. -/
structure Fixed (R Ω : Type) where
  /-- The model's natural numbers. -/
  count : Nat → Nat
  /-- The parameters. -/
  parameter : Nat → R
  /-- The sets. -/
  set : Nat → Ω → Prop
  /-- The functions. -/
  function : Nat → Ω → R

/-- What every name stands for. -/
structure Meaning (R W Ω : Type) extends Fixed R Ω where
  /-- The sets of a world. -/
  worldSet : Nat → W → Ω → Prop
  /-- The functions of a world. -/
  worldFunction : Nat → W → Ω → R
  /-- The cell of a statement, in the partition of a world. -/
  cell : W → Ω → Ω → Prop
  /-- `E` -/
  expect : (W → R) → R
  /-- `Pr` -/
  chance : (W → Prop) → R
  /-- An event has probability 1. -/
  surely : (W → Prop) → Prop

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω α : Type} [FiniteType Ω]

noncomputable section

/-- The sequence with one more member in front. -/
def push (first : α) (later : Nat → α) (i : Nat) : α := i.rec first fun j _ => later j

/-- The mean of `f` over a set. -/
def meanOn (A : Ω → Prop) (f : Ω → R) : R := (∑ z, indicator (A z) * f z) / card A

/-- The result of an operation. -/
def Operator.apply (a b : R) : Operator → R
  | add => a + b | sub => a - b | mul => a * b | div => a / b | min => minOf a b | max => maxOf a b

/-- Two numbers are related. -/
def Relation.Holds (a b : R) : Relation → Prop
  | lt => a < b | le => a ≤ b | eq => a = b

/-- The result of a connective. -/
def Connective.Holds (P Q : Prop) : Connective → Prop
  | and => P ∧ Q | or => P ∨ Q | implies => P → Q | iff => P ↔ Q

variable (M : Meaning R W Ω) (elementary : Elementary → R → R)

open Classical in
/-- `Innovation.power`, in terms of whatever stands for `exp` and `ln`. -/
def raised (a b : R) : R :=
  if whole : ∃ n : Nat, b = n then a ^ whole.choose
  else if whole : ∃ n : Nat, -b = n then (a ^ whole.choose)⁻¹
  else if 0 < a then elementary .exp (b * elementary .ln a) else 0

/-- The value at the statement `y`, in the world `x`. -/
def Measure.valueAt (x : W) (y : Ω) : Measure → R
  | fixed i => M.function i y
  | varying i => M.worldFunction i x y
  | coarse => meanOn (M.cell x y) (M.worldFunction 0 x)
  | levelled i => meanOn (fun z => M.function i z = M.function i y) (M.worldFunction 0 x)

/-- The statement `y` is in the set, in the world `x`. -/
def Region.Holds (x : W) (y : Ω) : Region → Prop
  | all => True
  | fixed i => M.set i y
  | varying i => M.worldSet i x y
  | support i => 0 < M.worldFunction i x y
  | not A => ¬A.Holds x y
  | and A B => A.Holds x y ∧ B.Holds x y
  | or A B => A.Holds x y ∨ B.Holds x y

mutual

/-- The value of a term in the world `x`, where the bound statements are `ys`. -/
def Term.valueAt (x : W) (ys : Nat → Ω) : Term → R
  | .num n => OfNat.ofNat n
  | .count i => M.count i
  | .parameter i => M.parameter i
  | .omega => Innovation.size Ω
  | .value f y => f.valueAt M x (ys y)
  | .neg a => -a.valueAt x ys
  | .pow a n => a.valueAt x ys ^ n
  | .raised a b => Witness.raised elementary (a.valueAt x ys) (b.valueAt x ys)
  | .elementary f a => elementary f (a.valueAt x ys)
  | .binary operator a b => operator.apply (a.valueAt x ys) (b.valueAt x ys)
  | .indicator φ => Innovation.indicator (φ.Holds x ys)
  | .size A => Innovation.card fun y => A.Holds x (push y ys)
  | .sum a => ∑ y, a.valueAt x (push y ys)
  | .sumIn A a => ∑ y, Innovation.indicator (A.Holds x (push y ys)) * a.valueAt x (push y ys)
  | .largest A a => Innovation.largest (fun y => A.Holds x (push y ys)) fun y => a.valueAt x (push y ys)
  | .probability φ => M.chance fun x => φ.Holds x ys
  | .expectation a => M.expect fun x => a.valueAt x ys
  | .card A => Innovation.card fun y => A.Holds M x y
  | .mass f A => ∑ y, Innovation.indicator (A.Holds M x y) * f.valueAt M x y
  | .chanceIn A y => M.chance fun x => A.Holds M x (ys y)
  | .meanAt i y => M.expect fun x => M.worldFunction i x (ys y)
  | .focus _ y a => a.valueAt x fun _ => ys y

/-- A formula holds in the world `x`, where the bound statements are `ys`. -/
def Formula.Holds (x : W) (ys : Nat → Ω) : Formula → Prop
  | .member A y => A.Holds M x (ys y)
  | .same y z => ys y = ys z
  | .compare relation a b => relation.Holds (a.valueAt x ys) (b.valueAt x ys)
  | .not φ => ¬φ.Holds x ys
  | .connect connective φ ψ => connective.Holds (φ.Holds x ys) (ψ.Holds x ys)
  | .all φ => ∀ y, φ.Holds x (push y ys)
  | .any φ => ∃ y, φ.Holds x (push y ys)
  | .surely φ => M.surely fun x => φ.Holds x ys
  | .focus _ y φ => φ.Holds x fun _ => ys y

end

/-- The hypotheses imply the conclusion, given what the named ones and the formulas say. -/
def Claim.Holds {Named : Type} (named : Named → Prop) (says : Formula → Prop) : Claim Named → Prop
  | assuming hypothesis rest => named hypothesis → rest.Holds named says
  | given φ rest => says φ → rest.Holds named says
  | asserts φ => says φ

end

end Innovation.Witness
