import Innovation.Probability.Expectation
import Innovation.Witness.Evaluate

/-!
# When a witness describes a model's structure

To draw a world, draw a class by its weight and shuffle its base arrangement within each block. A model must show that
its `Pr` and `E` do that, and that its names have the values that the witness lists.

## Main definitions

* `Layout.draw`: a class and a shuffle.
* `Layout.Describes M world`, and `Layout.label`: the partition that it asks for.

## Main statements

* `Describes.exists_cells`: a world's partition is that of an arrangement of its own class.
-/

namespace Innovation.Witness

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω : Type} [FiniteType Ω] {w : Witness}

theorem value_scaled (w : Witness) (n : Nat) : ((w.scaled n).value : R) = (n : R) / w.denominator :=
  Fraction.value_ratio _ _

/-- Statements with the same label form a cell. -/
def cellLabel (part : Ω → Part) (y : Ω) : Nat ⊕ Ω := (part y).cell.elim (.inr y) .inl

namespace Layout

variable (L : Layout R w Ω)

theorem denominator_pos (L : Layout R w Ω) : (0 : R) < w.denominator := natCast_pos L.valid.denominator_pos

theorem scaled_inj (L : Layout R w Ω) {m n : Nat} :
    (m : R) / w.denominator = (n : R) / w.denominator ↔ m = n := by
  have := L.denominator_pos
  rw [← natCast_inj (R := R) (m := m)]; grind

theorem scaled_pos (L : Layout R w Ω) {n : Nat} : 0 < (n : R) / w.denominator ↔ (1 : Nat).ble n := by
  rw [lt_div_iff L.denominator_pos, Semiring.zero_mul, ← Semiring.natCast_zero, natCast_lt]
  exact Nat.ble_eq ▸ Iff.rfl

/-- The distribution whose masses are given over the witness's denominator. -/
def ofMasses {α : Type} [FiniteType α] (mass : α → Nat) (adds_up : ∑ y, (mass y : R) = w.denominator) :
    Distribution R α where
  weight y := (mass y : R) / w.denominator
  nonneg _ := div_nonneg natCast_nonneg natCast_nonneg
  sum_one := by have := L.denominator_pos; rw [sum_div, adds_up]; grind

/-- A class, and a shuffle of the statements within each block. -/
abbrev Draw := Fin w.classes.length × Shuffle L.block

/-- The distribution of the class. -/
def weights : Distribution R (Fin w.classes.length) := L.ofMasses (fun i => w.classes[i.val].weight)
  (by rw [sum_getElem w.classes rfl fun c => (c.weight : R), ← natCast_total, L.valid.weights])

/-- A class by its weight, and a uniformly random shuffle. -/
noncomputable def draw : Distribution R L.Draw := L.weights.pair .uniform

/-- The class that was drawn. -/
def classOf (x : L.Draw) : WorldClass := w.classes[x.1.val]

/-- The part of each statement in the world that was drawn. -/
def partOf (x : L.Draw) (y : Ω) : Part := L.base (L.classOf x) (x.2.1 y)

theorem classOf_mem (x : L.Draw) : L.classOf x ∈ w.classes := List.getElem_mem _

theorem arranges (x : L.Draw) : L.Arranges (L.classOf x) (L.partOf x) :=
  Arranges.shuffle (L.sum_base _ (L.classOf_mem x)) x.2

/-- The values that the witness gives to the names that are free of the world. -/
noncomputable def fixed : Fixed R Ω :=
  ⟨w.number, fun i => (w.parameter i).value, fun i y => has (L.block y).sets i, fun i y => ((L.block y).value i).value⟩

open Classical in
/-- A world has one partition, though many draws may give it: take that of any one of them. -/
noncomputable def label (world : L.Draw → W) (x : W) : Ω → Nat ⊕ Ω :=
  if h : ∃ drawn, world drawn = x then cellLabel (L.partOf h.choose) else .inr

/-- In the world `x`, each statement has the sets and the masses of its part. -/
structure Matches (_ : Layout R w Ω) (M : Meaning R W Ω) (x : W) (part : Ω → Part) : Prop where
  /-- The sets. -/
  set : ∀ i y, M.worldSet i x y ↔ has (part y).sets i
  /-- The functions. -/
  function : ∀ i y, M.worldFunction i x y = ((part y).mass i : R) / w.denominator

/-- The meaning `M` is the structure that the witness describes, but for its parameters. `world` is that of each draw. -/
structure Describes (M : Meaning R W Ω) (world : L.Draw → W) : Prop where
  /-- The model's numbers. -/
  count : ∀ i, M.count i = w.number i
  /-- The sets that are free of the world. -/
  set : ∀ i y, M.set i y ↔ L.fixed.set i y
  /-- The functions that are free of the world. -/
  function : ∀ i y, M.function i y = L.fixed.function i y
  /-- The world's sets and functions. -/
  drawn : ∀ x, L.Matches M (world x) (L.partOf x)
  /-- The partition. -/
  cell : ∀ x y z, M.cell x y z ↔ L.label world x z = L.label world x y
  /-- `E` -/
  expect : ∀ f, M.expect f = L.draw.expect fun x => f (world x)
  /-- `Pr` -/
  chance : ∀ A, M.chance A = M.expect fun x => indicator (A x)
  /-- Probability 1. -/
  surely : ∀ A, M.surely A ↔ M.chance A = 1

variable {L} {M : Meaning R W Ω} {world : L.Draw → W}

theorem Describes.exists_cells (described : L.Describes M world) (separate : w.separate) (x : L.Draw) :
    ∃ part, L.Arranges (L.classOf x) part ∧ L.Matches M (world x) part ∧ L.label world (world x) = cellLabel part ∧
      (w.cellsFollow → cellLabel part = cellLabel (L.partOf x)) := by
  have drawn : ∃ other, world other = world x := ⟨x, rfl⟩
  obtain ⟨other, same, label⟩ : ∃ other, world other = world x ∧ L.label world (world x) = cellLabel (L.partOf other) :=
    ⟨_, drawn.choose_spec, dif_pos drawn⟩
  have own := same ▸ described.drawn other
  have masses i y : (L.partOf other y).mass i = (L.partOf x y).mass i :=
    L.scaled_inj.1 ((own.function i y).symm.trans ((described.drawn x).function i y))
  have arranges := L.arranges other
  rw [show L.classOf other = L.classOf x by
    refine (eq_of_key (key := w.fingerprint) (by simpa [Witness.separate, ← Bool.not_eq_true] using separate)
      (L.classOf_mem _) (L.classOf_mem _)).1 ?_
    rw [← natCast_inj (R := R), fingerprint, fingerprint, ← arranges.sum_count, ← (L.arranges x).sum_count]
    simp only [← Part.mass_zero, masses]] at arranges
  refine ⟨_, arranges, own, label, fun follow => funext fun y => ?_⟩
  have occupied {part} (h : L.Arranges (L.classOf x) part) : (part y).count ≠ 0 := by
    simpa [← Bool.not_eq_true] using h.forall (test := fun _ q => !q.count.beq 0)
      (every_iff.2 fun _ _ => every_iff.2 fun q _ => by dsimp only; cases q.count <;> rfl) y
  simp only [cellsFollow, every_iff] at follow
  have := follow _ (L.classOf_mem x) _ (L.block_mem y) _ (arranges.part_mem y) _ ((L.arranges x).part_mem y)
  simp only [cellLabel, show (L.partOf other y).cell = (L.partOf x y).cell by
    simpa [← Part.mass_zero, masses, occupied arranges, occupied (L.arranges x)] using this]

end Layout

end Innovation.Witness
