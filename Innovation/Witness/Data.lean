import Innovation.Witness.Fold

/-!
# A witness

A witness describes a finite structure by symmetry classes, for any model. The statements are cut into *blocks*, on
each of which whatever is free of the world is constant. A *class* cuts each block into *parts*, on each of which the
world's own sets and functions are constant, and stands for all the worlds that share out the blocks in that way,
equally likely. So the size of a witness does not depend on the number of statements. One that lists its worlds has
blocks of size 1.

Numbers, sets and functions go by their index, and what a list does not reach is 0.

## Main definitions

* `Witness`, made of `Block`, `Part` and `WorldClass`.
* `Witness.count` and `Witness.always`: a sum and a test over all the statements, in a world of a class.
-/

namespace Innovation

/-- Statements that agree on every set and function that is free of the world. -/
structure Witness.Block where
  /-- The number by which parts refer to this block. -/
  id : Nat
  /-- How many statements it has. -/
  size : Nat
  /-- The sets that they are in. -/
  sets : List Nat
  /-- The value of each function at each of them. -/
  values : List Fraction

/-- Statements of one block that a world and its partition treat alike. -/
structure Witness.Part where
  /-- The block that they are in. -/
  block : Nat
  /-- A positive number that tells the parts of a block apart. -/
  id : Nat
  /-- How many they are. -/
  count : Nat
  /-- The world's sets that they are in. -/
  sets : List Nat
  /-- The mass that each of the world's functions gives to each of them. -/
  masses : List Nat
  /-- Parts with the same `cell` form one cell. Under `none` each statement is a cell alone. -/
  cell : Option Nat

/-- The worlds that share out the blocks among these parts. -/
structure Witness.WorldClass where
  /-- The probability of the whole class. -/
  weight : Nat
  /-- A number shared by the classes whose worlds are relabellings of one another. -/
  shape : Nat
  /-- The parts. What they leave of a block is in no set and has no mass, and each statement of it is a cell alone. -/
  parts : List Part

/-- A finite structure. -/
structure Witness where
  /-- The model's natural numbers. -/
  counts : List Nat
  /-- The parameters. -/
  parameters : List Witness.Fraction
  /-- Every mass and weight is to be divided by this. -/
  denominator : Nat
  /-- The statements. -/
  blocks : List Witness.Block
  /-- The worlds. -/
  classes : List Witness.WorldClass

namespace Witness

noncomputable section

/-- The value of a function at the statements of a block. -/
def Block.value (b : Block) (i : Nat) : Fraction := nth b.values i (.ofNat 0) _root_.id

/-- The mass that one of the world's functions gives to each statement of a part. -/
def Part.mass (q : Part) (i : Nat) : Nat := nth q.masses i (nat_lit 0) _root_.id

/-- The first mass, which every model calls `p`. -/
def Part.p (q : Part) : Nat := q.masses.rec (nat_lit 0) fun first _ _ => first

theorem Part.mass_zero (q : Part) : q.mass 0 = q.p := by unfold mass p; cases q.masses <;> rfl

/-- The listed parts of a block. -/
def WorldClass.listed (c : WorldClass) (b : Block) : List Part := select c.parts fun q => q.block.beq b.id

/-- What the listed parts leave of a block. -/
def WorldClass.rest (c : WorldClass) (b : Block) : Part :=
  ⟨b.id, nat_lit 0, b.size.sub (total (c.listed b) Part.count), [], [], none⟩

/-- All the parts of a block. -/
def WorldClass.share (c : WorldClass) (b : Block) : List Part := c.rest b :: c.listed b

/-- The sum of `f` over the statements of one block. -/
def WorldClass.countIn (c : WorldClass) (b : Block) (f : Part → Nat) : Nat :=
  total (c.share b) fun q => q.count.mul (f q)

variable (w : Witness) (c : WorldClass)

/-- One of the model's natural numbers. -/
def number (i : Nat) : Nat := nth w.counts i 0 id

/-- The value of a parameter. -/
def parameter (i : Nat) : Fraction := nth w.parameters i (.ofNat 0) id

/-- A mass or a weight, as a fraction. -/
def scaled (n : Nat) : Fraction := .ratio n w.denominator

/-- The sum of `f` over the statements. -/
def count (f : Block → Part → Nat) : Nat := total w.blocks fun b => c.countIn b (f b)

/-- Every statement passes a test. -/
def always (test : Block → Part → Bool) : Bool :=
  every w.blocks fun b => every (c.share b) fun q => (test b q).rec (q.count.beq (nat_lit 0)) true

/-- The sum over the statements of what depends only on their block. -/
def countBlocks (f : Block → Nat) : Nat := total w.blocks fun b => b.size.mul (f b)

/-- The number of statements. -/
def omega : Nat := w.countBlocks fun _ => 1

/-- The blocks and the classes make sense, whatever the model. -/
structure Valid : Prop where
  /-- The denominator is not 0. -/
  denominator_pos : 0 < w.denominator
  /-- There is a statement. -/
  omega_pos : 0 < w.omega
  /-- No block is empty. -/
  size_pos : ∀ b ∈ w.blocks, 0 < b.size
  /-- The blocks have different numbers. -/
  distinct : w.blocks.Pairwise fun a b => a.id ≠ b.id
  /-- The weights are a distribution. -/
  weights : total w.classes WorldClass.weight = w.denominator
  /-- The parts of a block fit in it, and have different numbers. -/
  fits : ∀ c ∈ w.classes, ∀ b ∈ w.blocks,
    total (c.listed b) Part.count ≤ b.size ∧ (c.share b).Pairwise fun q q' => q.id ≠ q'.id

/-- The test of `Valid`. -/
def isValid : Bool :=
  Nat.ble 1 w.denominator && Nat.ble 1 w.omega && every w.blocks (fun b => Nat.ble 1 b.size) &&
  everyPair w.blocks (fun a b => !a.id.beq b.id) && (total w.classes WorldClass.weight).beq w.denominator &&
  every w.classes fun c => every w.blocks fun b =>
    (total (c.listed b) Part.count).ble b.size && everyPair (c.share b) fun q q' => !q.id.beq q'.id

theorem valid_of_isValid {w : Witness} (h : w.isValid) : w.Valid := by
  simp only [isValid, Bool.and_eq_true, every_iff, everyPair_iff, Nat.ble_eq, Nat.beq_eq, Bool.not_eq_true',
    ← Bool.not_eq_true, and_assoc] at h
  obtain ⟨h₁, h₂, h₃, h₄, h₅, h₆⟩ := h
  exact ⟨h₁, h₂, h₃, h₄, h₅, h₆⟩

end

end Witness

end Innovation
