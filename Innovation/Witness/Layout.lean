import Innovation.Math.ListSum
import Innovation.Math.Permutation
import Innovation.Witness.Data

/-!
# Laying a witness out on a set of statements

A layout gives each statement its block, and an arrangement gives each statement its part. All that
the later files know of either is how to sum over the statements.

## Main definitions

* `Layout R w Ω` and `Layout.Arranges`.

## Main statements

* `exists_layout`: a valid witness has a layout.
-/

namespace Innovation.Witness

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {w : Witness}

/-- The statements of `Ω`, put into the blocks of a valid witness, and into the parts of each class. -/
structure Layout (R : Type) [Field R] (w : Witness) (Ω : Type) [FiniteType Ω] where
  /-- The witness is valid. -/
  valid : w.Valid
  /-- The block of each statement. -/
  block : Ω → Block
  /-- Each block has as many statements as it says. -/
  sum_block : ∀ f : Block → R, ∑ y, f (block y) = listSum w.blocks fun b => b.size * f b
  /-- For each class, the part of each statement in one of its worlds. -/
  base : WorldClass → Ω → Part
  /-- Each part has as many statements as it says. -/
  sum_base : ∀ c ∈ w.classes, ∀ f : Block → Part → R, ∑ y, f (block y) (base c y) =
    listSum w.blocks fun b => listSum (c.share b) fun q => q.count * f b q

/-- `part` puts the statements into the parts of the class `c`, as many in each as it says. -/
def Layout.Arranges (L : Layout R w Ω) (c : WorldClass) (part : Ω → Part) : Prop :=
  ∀ f : Block → Part → R, ∑ y, f (L.block y) (part y) =
    listSum w.blocks fun b => listSum (c.share b) fun q => q.count * f b q

/-- Take the blocks one after another, and in each block its parts one after another. -/
theorem exists_layout (R : Type) [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
    (valid : w.Valid) : Nonempty (Layout R w (Fin w.omega)) := by
  let blocks := w.blocks.flatMap fun b => List.replicate b.size b
  rw [show w.omega = blocks.length by simp only [blocks, omega, countBlocks]; induction w.blocks <;> simp_all]
  suffices ∀ c, ∃ part : Fin blocks.length → Part, c ∈ w.classes → ∀ f : Block → Part → R,
      ∑ y, f blocks[y.val] (part y) = listSum w.blocks fun b => listSum (c.share b) fun q => q.count * f b q by
    obtain ⟨base, arranges⟩ := Classical.axiomOfChoice this
    refine ⟨valid, fun i => blocks[i.val], fun f => ?_, base, arranges⟩
    rw [sum_getElem blocks rfl]
    simp only [blocks, listSum_flatMap, listSum_replicate]
  refine fun c => (Classical.em (c ∈ w.classes)).elim (fun mem => ?_) fun h => ⟨fun i => c.rest blocks[i.val], (absurd · h)⟩
  let pairs := w.blocks.flatMap fun b => (c.share b).flatMap fun q => List.replicate q.count (b, q)
  have same : pairs.map (·.1) = blocks := by
    have repeats (b : Block) (l : List Part) :
        l.flatMap (fun q => List.replicate q.count b) = List.replicate (total l Part.count) b := by
      induction l <;> simp [*]
    simp only [pairs, blocks, List.map_flatMap, List.map_replicate, repeats]
    refine congrArg List.flatten (List.map_congr_left fun b listed => ?_)
    exact congrArg (List.replicate · b) (Nat.sub_add_cancel (valid.fits c mem b listed).1)
  have length : pairs.length = blocks.length := by rw [← same, List.length_map]
  refine ⟨fun i => (pairs[i.val]'(Nat.lt_of_lt_of_eq i.isLt length.symm)).2, fun _ f => ?_⟩
  have sums := sum_getElem pairs length fun x => f x.1 x.2
  conv at sums => rhs; simp only [pairs, listSum_flatMap, listSum_replicate]
  exact (sum_congr fun i => by simp only [← same, List.getElem_map]).trans sums

namespace Layout

variable (L : Layout R w Ω) {c : WorldClass} {part : Ω → Part} {b : Block}

theorem nodup (L : Layout R w Ω) : w.blocks.Nodup := L.valid.distinct.imp fun h same => h (congrArg _ same)

theorem sum_countBlocks (f : Block → Nat) : ∑ y, (f (L.block y) : R) = w.countBlocks f := by
  simp only [L.sum_block fun b => (f b : R), countBlocks, natCast_total, Nat.mul_eq, Semiring.natCast_mul]

theorem block_mem (y : Ω) : L.block y ∈ w.blocks := by
  have none : ∑ y, (indicator (L.block y ∉ w.blocks) : R) = 0 := by
    rw [L.sum_block fun b => indicator (b ∉ w.blocks), listSum_eq_zero (by grind)]
  exact forall_of_sum_eq_zero none y

theorem card_block (mem : b ∈ w.blocks) : card (fun y => L.block y = b) = b.size := by
  rw [← natCast_inj (R := R), ← sum_indicator, L.sum_block fun a => indicator (a = b),
    ← listSum_single L.nodup mem fun a => (a.size : R)]
  simp only [CommSemiring.mul_comm]

theorem exists_block (mem : b ∈ w.blocks) : ∃ y, L.block y = b :=
  card_pos_iff.1 (L.card_block mem ▸ L.valid.size_pos b mem)

theorem card_eq (test : Block → Bool) :
    card (fun y => test (L.block y)) = w.countBlocks fun b => only (test b) 1 := by
  rw [← natCast_inj (R := R), ← L.sum_countBlocks, ← sum_indicator]
  simp only [natCast_only, Semiring.natCast_one, Semiring.mul_one]

theorem size_eq (L : Layout R w Ω) : size Ω = w.omega := by
  simpa [card_true, only_eq, omega] using L.card_eq fun _ => true

variable {L}

theorem Arranges.sum_count (arranges : L.Arranges c part) (f : Block → Part → Nat) :
    ∑ y, (f (L.block y) (part y) : R) = w.count c f := by
  simp only [arranges fun b q => (f b q : R), count, WorldClass.countIn, natCast_total, Nat.mul_eq,
    Semiring.natCast_mul]

theorem Arranges.forall (arranges : L.Arranges c part) {test : Block → Part → Bool} (h : w.always c test) :
    ∀ y, test (L.block y) (part y) := by
  refine forall_of_sum_eq_zero (R := R) ((arranges fun b q => indicator (¬test b q)).trans ?_)
  refine listSum_eq_zero fun b mem => listSum_eq_zero fun q shared => ?_
  have passes := every_iff.1 (every_iff.1 h b mem) q shared
  cases result : test b q <;> simp_all [indicator, Semiring.natCast_zero, Semiring.zero_mul, Semiring.mul_zero]

theorem Arranges.sum_countIn (arranges : L.Arranges c part) (mem : b ∈ w.blocks) (f : Part → Nat) :
    ∑ y, indicator (L.block y = b) * (f (part y) : R) = c.countIn b f := by
  rw [arranges fun a q => indicator (a = b) * (f q : R),
    ← listSum_single L.nodup mem fun a => (c.countIn a f : R)]
  refine listSum_congr_mem fun a _ => ?_
  simp only [WorldClass.countIn, natCast_total, Nat.mul_eq, Semiring.natCast_mul]
  induction c.share a <;> grind [listSum]

theorem Arranges.shuffle (arranges : L.Arranges c part) (σ : Shuffle L.block) :
    L.Arranges c fun y => part (σ.1 y) := fun f => by
  rw [← arranges f, ← σ.1.sum_comp fun y => f (L.block y) (part y)]
  simp only [σ.2]

theorem Arranges.part_mem (arranges : L.Arranges c part) : ∀ y, part y ∈ c.share (L.block y) :=
  forall_of_sum_eq_zero (R := R) <| (arranges fun b q => indicator (q ∉ c.share b)).trans <|
    listSum_eq_zero fun _ _ => listSum_eq_zero fun _ mem => by rw [indicator_of_not (· mem), Semiring.mul_zero]

end Layout

end Innovation.Witness
