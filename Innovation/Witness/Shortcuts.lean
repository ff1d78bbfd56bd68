import Innovation.Witness.Data
import Innovation.Witness.Syntax

/-!
# The quantities that are counted in natural numbers

The size or the mass of a set, and the chance that a statement is in one, need no scenes and no fractions. Most claims
are made of these, and the kernel computes them several times faster in this way.

## Main definitions

* `Region.test`: whether the statements of a part are in a set.
* `Witness.meanMass`, `Witness.marginal` and `Witness.numerator`.
-/

namespace Innovation.Witness

noncomputable section

/-- Whether a set depends on the world. -/
def Region.varies : Region → Bool
  | all | fixed _ => false
  | varying _ | support _ => true
  | not A => A.varies
  | and A B | or A B => A.varies || B.varies

/-- Whether the statements of the part `q` of the block `b` are in a set. -/
def Region.test (A : Region) (b : Block) (q : Part) : Bool :=
  A.rec true (has b.sets) (has q.sets) (fun i => (nat_lit 1).ble (q.mass i)) (fun _ inside => inside.rec true false)
    (fun _ _ left right => left.rec false right) fun _ _ left right => left.rec right true

variable (w : Witness)

/-- The sum of `f` over the statements that pass a test. -/
def countWhere (c : WorldClass) (test : Block → Part → Bool) (f : Block → Part → Nat) : Nat :=
  w.count c fun b q => only (test b q) (f b q)

/-- The mean of `p` over the statements that pass a test. -/
def meanMass (c : WorldClass) (test : Block → Part → Bool) : Fraction :=
  .ratio (w.countWhere c test fun _ q => q.p) (w.denominator.mul (w.countWhere c test fun _ _ => nat_lit 1))

/-- The same for a test of the block alone. The kernel then selects the blocks once for all the classes. -/
def meanOver (c : WorldClass) (test : Block → Bool) : Fraction :=
  .ratio (total (select w.blocks test) (c.countIn · Part.p))
    (w.denominator.mul (total (select w.blocks test) (c.countIn · fun _ => nat_lit 1)))

theorem meanOver_eq (c : WorldClass) (test : Block → Bool) : w.meanOver c test = w.meanMass c fun b _ => test b := by
  have blockwise (f : Part → Nat) :
      total (select w.blocks test) (c.countIn · f) = w.countWhere c (fun b _ => test b) fun _ => f := by
    have none (l : List Part) : total l (fun _ => 0) = 0 := by induction l <;> simp [*]
    rw [select_eq, countWhere, count]
    induction w.blocks with
    | nil => rfl
    | cons b _ ih => rw [total_cons, ← ih]; cases h : test b <;> simp [h, only_eq, WorldClass.countIn, none]
  rw [meanOver, blockwise, blockwise]; rfl

/-- The mean of `f` over the worlds, at any one statement of a block. -/
def marginal (b : Block) (f : Part → Nat) : Fraction :=
  .ratio (total w.classes fun c => c.weight.mul (c.countIn b f)) (w.denominator.mul b.size)

/-- The value of a function on a block, times the denominator, if `isScaled`. -/
def numerator (i : Nat) (b : Block) : Nat := ((b.value i).plus.mul w.denominator).div (b.value i).den

/-- A function's values are natural numbers over the denominator. -/
def isScaled (i : Nat) : Bool := every w.blocks fun b => (b.value i).eq (w.scaled (w.numerator i b))

end

end Innovation.Witness
