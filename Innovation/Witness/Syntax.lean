/-!
# The claim language, as a tree

A bound statement is a de Bruijn index: 0 is that of the nearest binder. A set that is not a `Region` is a formula
about the statement 0. `Meaning.lean` says what each node stands for.

## Main definitions

* `Term`, `Formula` and `Claim`.
-/

namespace Innovation.Witness

/-- An operation on two numbers. -/
inductive Operator
  /-- `a + b` -/ | add
  /-- `a - b` -/ | sub
  /-- `a * b` -/ | mul
  /-- `a / b` -/ | div
  /-- `min(a, b)` -/ | min
  /-- `max(a, b)` -/ | max

/-- A function that not every ordered field has. -/
inductive Elementary
  /-- `ln(a)` -/ | ln
  /-- `exp(a)` -/ | exp
  /-- `sqrt(a)` -/ | sqrt

/-- A relation between two numbers. -/
inductive Relation
  /-- `a < b` -/ | lt
  /-- `a <= b` -/ | le
  /-- `a = b` -/ | eq

/-- An operation on two formulas. -/
inductive Connective
  /-- `φ and ψ` -/ | and
  /-- `φ or ψ` -/ | or
  /-- `φ -> ψ` -/ | implies
  /-- `φ <-> ψ` -/ | iff

/-- A number for each statement. -/
inductive Measure
  /-- A function that is free of the world. -/ | fixed (index : Nat)
  /-- A function of the world. -/ | varying (index : Nat)
  /-- `p`, averaged over each cell of the world's partition. -/ | coarse
  /-- `p`, averaged over each level set of a function that is free of the world. -/ | levelled (index : Nat)

/-- A set that is made of names. -/
inductive Region
  /-- `Omega` -/ | all
  /-- A set that is free of the world. -/ | fixed (index : Nat)
  /-- A set of the world. -/ | varying (index : Nat)
  /-- Where a function of the world is positive. -/ | support (index : Nat)
  /-- `Omega \ A` -/ | not (A : Region)
  /-- `A & B` -/ | and (A B : Region)
  /-- `union(A, B)` -/ | or (A B : Region)

mutual

/-- A number. -/
inductive Term
  /-- A numeral. -/ | num (n : Nat)
  /-- A natural number of the model. -/ | count (index : Nat)
  /-- A parameter. -/ | parameter (index : Nat)
  /-- `|Omega|` -/ | omega
  /-- `f(y)` -/ | value (f : Measure) (y : Nat)
  /-- `-a` -/ | neg (a : Term)
  /-- `a ^ n` -/ | pow (a : Term) (n : Nat)
  /-- `a ^ b` -/ | raised (a b : Term)
  /-- `f(a)` -/ | elementary (f : Elementary) (a : Term)
  /-- `a + b` and the like. -/ | binary (operator : Operator) (a b : Term)
  /-- 1 where `φ` holds, and else 0. -/ | indicator (φ : Formula)
  /-- `|A|` -/ | size (A : Formula)
  /-- `sum(y in Omega, a)` -/ | sum (a : Term)
  /-- `sum(y in A, a)` -/ | sumIn (A : Formula) (a : Term)
  /-- `max(y in A, a)` -/ | largest (A : Formula) (a : Term)
  /-- `Pr[φ]` -/ | probability (φ : Formula)
  /-- `E[a]` -/ | expectation (a : Term)
  /-- A shortcut for `|A|`. -/ | card (A : Region)
  /-- A shortcut for `f(A)`, if `f` is a distribution that the witness lists. -/ | mass (f : Measure) (A : Region)
  /-- A shortcut for `Pr[y in A]`. -/ | chanceIn (A : Region) (y : Nat)
  /-- A shortcut for `E[f(y)]`, if `f` is a function of the world. -/ | meanAt (index y : Nat)
  /-- `a`, in which the statement 0 is `y`. The checker forgets the other statements, and the world unless `a`
  `varies` with it, so that the kernel finds `a` in its cache. -/
  | focus (varies : Bool) (y : Nat) (a : Term)

/-- What is true or false. -/
inductive Formula
  /-- `y in A` -/ | member (A : Region) (y : Nat)
  /-- `y = z` -/ | same (y z : Nat)
  /-- `a < b` and the like. -/ | compare (relation : Relation) (a b : Term)
  /-- `not φ` -/ | not (φ : Formula)
  /-- `φ and ψ` and the like. -/ | connect (connective : Connective) (φ ψ : Formula)
  /-- `forall y in Omega: φ` -/ | all (φ : Formula)
  /-- `exists y in Omega: φ` -/ | any (φ : Formula)
  /-- `φ` has probability 1. -/ | surely (φ : Formula)
  /-- See `Term.focus`. -/ | focus (varies : Bool) (y : Nat) (φ : Formula)

end

/-- A formula under hypotheses. `Named` lists those that a model has in the library's own words. -/
inductive Claim (Named : Type)
  /-- A hypothesis of the library. -/ | assuming (hypothesis : Named) (rest : Claim Named)
  /-- Any other hypothesis. -/ | given (φ : Formula) (rest : Claim Named)
  /-- The conclusion. -/ | asserts (φ : Formula)

end Innovation.Witness
