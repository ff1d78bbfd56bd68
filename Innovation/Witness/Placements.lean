import Innovation.Witness.Layout

/-!
# Statements that a binder has named

A binder visits one statement of each part for all the others, except those that outer binders have named. When a
new world is drawn, each named statement keeps its block, and falls into a part of it by chance.

## Main definitions

* `room named b q`: how many statements of a part have no name.
* `placements c named` and `ways named`: where the named statements may fall, and how often, out of how many.

## Main statements

* `Arranges.sum_unnamed` and `Arranges.sum_placements`: those counts are right.
-/

namespace Innovation.Witness

open Lean.Grind Std

noncomputable section

/-- All that is known of a statement. -/
abbrev Kind := Block × Part

/-- How many statements of a part have no name. -/
def room (named : List Kind) (b : Block) (q : Part) : Nat :=
  q.count.sub (total named fun s => only (s.1.id.beq b.id && s.2.id.beq q.id) 1)

/-- The ways to choose different statements from the blocks of the named ones. -/
def ways (named : List Kind) : Nat :=
  named.rec (nat_lit 1) fun s later rest => (s.1.size.sub (total later fun t => only (t.1.id.beq s.1.id) 1)).mul rest

/-- Those ways, by the parts that the chosen statements are in. -/
def placements (c : WorldClass) (named : List Kind) : List (Nat × List Kind) :=
  named.rec [(nat_lit 1, [])] fun s _ later => s.rec fun b _ => joined later fun x => x.rec fun n placed =>
    mapped (c.share b) fun q => (n.mul (room placed b q), (b, q) :: placed)

end

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω α : Type} [FiniteType Ω] {w : Witness}

theorem eq_of_key {l : List α} {key : α → Nat} (distinct : l.Pairwise fun a b => key a ≠ key b) {a b : α}
    (ha : a ∈ l) (hb : b ∈ l) : key a = key b ↔ a = b :=
  ⟨List.Pairwise.forall_of_forall_of_flip (R := fun a b => key a = key b → a = b) (fun _ _ _ => rfl)
    (distinct.imp fun h same => absurd same h) (distinct.imp fun h same => absurd same.symm h) ha hb, congrArg _⟩

/-- A sum over a set, taken label by label. -/
theorem sum_by_labels {keys : List α} (nodup : keys.Nodup) {label : Ω → α} {A : Ω → Prop}
    (mem : ∀ y, A y → label y ∈ keys) (f : Ω → R) :
    ∑ y, indicator (A y) * f y = listSum keys fun key => ∑ y, indicator (A y ∧ label y = key) * f y := by
  rw [← sum_listSum]
  refine sum_congr fun y => ?_
  by_cases h : A y
  · simp only [h, true_and, eq_comm (a := label y), listSum_single nodup (mem y h) fun _ => f y,
      indicator_of trivial, Semiring.one_mul]
  · rw [listSum_eq_zero] <;> grind

private theorem card_unnamed {zs : List Ω} (nodup : zs.Nodup) {A : Ω → Prop} {kind : Ω → α} {test : α → Bool}
    (h : ∀ y, test (kind y) ↔ A y) :
    card (fun y => y ∉ zs ∧ A y) = card A - total (zs.map kind) fun s => only (test s) 1 := by
  have named : (total (zs.map kind) fun s => only (test s) 1) = (zs.filter fun y => test (kind y)).length := by
    clear nodup
    induction zs with
    | nil => rfl
    | cons z zs ih => rw [List.map_cons, total_cons, ih, List.filter_cons]; cases test (kind z) <;> simp [only_eq, Nat.add_comm]
  rw [named, ← card_mem_of_nodup (nodup.filter _), card_split A (· ∈ zs),
    card_congr (A := (· ∈ zs.filter _)) (B := fun y => A y ∧ y ∈ zs) (by simp [h, And.comm]), Nat.add_sub_cancel_left]
  exact card_congr fun _ => And.comm

namespace Layout

variable (L : Layout R w Ω) {c : WorldClass} {part : Ω → Part} {b : Block} {zs : List Ω}

/-- The kind of a statement, in an arrangement. -/
def kind (part : Ω → Part) (y : Ω) : Kind := (L.block y, part y)

theorem ways_cons (part : Ω → Part) (z : Ω) (nodup : zs.Nodup) : ways ((z :: zs).map (L.kind part)) =
    card (fun y => y ∉ zs ∧ L.block y = L.block z) * ways (zs.map (L.kind part)) := by
  rw [card_unnamed nodup (kind := L.kind part) (test := fun t => t.1.id.beq (L.block z).id) fun y =>
    Nat.beq_eq ▸ eq_of_key L.valid.distinct (L.block_mem y) (L.block_mem z), L.card_block (L.block_mem z)]
  rfl

theorem ways_pos (part : Ω → Part) (nodup : zs.Nodup) : 0 < ways (zs.map (L.kind part)) := by
  induction zs with
  | nil => exact Nat.one_pos
  | cons z zs ih =>
    rw [List.nodup_cons] at nodup
    exact L.ways_cons part z nodup.2 ▸ Nat.mul_pos (card_pos_iff.2 ⟨z, nodup.1, rfl⟩) (ih nodup.2)

variable {L} (arranges : L.Arranges c part) (distinct : ∀ b ∈ w.blocks, (c.share b).Pairwise fun q q' => q.id ≠ q'.id)
include arranges distinct

theorem Arranges.sum_unnamed (nodup : zs.Nodup) (mem : b ∈ w.blocks) (f : Part → R) :
    ∑ y, indicator (y ∉ zs ∧ L.block y = b) * f (part y) =
      listSum (c.share b) fun q => room (zs.map (L.kind part)) b q * f q := by
  have different : (c.share b).Nodup := (distinct b mem).imp fun h same => h (congrArg _ same)
  rw [sum_by_labels different fun y (h : y ∉ zs ∧ L.block y = b) => h.2 ▸ arranges.part_mem y]
  refine listSum_congr_mem fun q shared => ?_
  have whole : card (fun y => L.block y = b ∧ part y = q) = q.count := by
    rw [← natCast_inj (R := R), ← sum_indicator, arranges fun a r => indicator (a = b ∧ r = q),
      ← listSum_single different shared fun r => (r.count : R),
      ← listSum_single L.nodup mem fun a => listSum (c.share a) fun r => indicator (r = q) * (r.count : R)]
    refine listSum_congr_mem fun a _ => ?_
    rw [← listSum_mul_left]
    exact listSum_congr_mem fun r _ => by generalize (r.count : R) = n; grind
  have left := card_unnamed nodup (A := fun y => L.block y = b ∧ part y = q) (kind := L.kind part)
    (test := fun s => s.1.id.beq b.id && s.2.id.beq q.id) fun y => by
      simp only [kind, Bool.and_eq_true, Nat.beq_eq, eq_of_key L.valid.distinct (L.block_mem y) mem]
      exact and_congr_right fun same => eq_of_key (distinct b mem) (same ▸ arranges.part_mem y) shared
  rw [room, Nat.sub_eq, ← whole, ← left, ← sum_indicator, ← sum_mul_right]
  refine sum_congr fun y => ?_
  by_cases same : part y = q <;> simp only [same, and_true, and_false, indicator_of_not id, Semiring.zero_mul]

/-- A random shuffle takes the named statements to a uniformly random one of their `ways`. -/
theorem Arranges.sum_placements (nodup : zs.Nodup) (before : Ω → Part) (f : List Kind → R) :
    ways (zs.map (L.kind before)) * ∑ σ : Shuffle L.block, f (zs.map (L.kind fun y => part (σ.1 y))) =
      size (Shuffle L.block) * listSum (placements c (zs.map (L.kind before))) fun x => x.1 * f x.2 := by
  induction zs generalizing f with
  | nil =>
    show ((1 : Nat) : R) * ∑ _ : Shuffle L.block, f [] = _ * (((1 : Nat) : R) * f [] + 0)
    rw [sum_const, Semiring.natCast_one]; grobner
  | cons z zs ih =>
    obtain ⟨unnamed, nodup⟩ := List.nodup_cons.1 nodup
    let next (placed : List Kind) : R :=
      listSum (c.share (L.block z)) fun q => room placed (L.block z) q * f ((L.block z, q) :: placed)
    -- `z` fares as any other statement of its block that has no name.
    have alike : card (fun y => y ∉ zs ∧ L.block y = L.block z) *
        ∑ σ : Shuffle L.block, f ((z :: zs).map (L.kind fun y => part (σ.1 y))) =
        ∑ σ : Shuffle L.block, next (zs.map (L.kind fun y => part (σ.1 y))) := by
      simp only [next, ← fun σ => (arranges.shuffle σ).sum_unnamed distinct nodup (L.block_mem z)]
      rw [sum_comm, ← sum_indicator, ← sum_mul_right]
      refine sum_congr fun y => ?_
      rw [sum_mul_left]
      by_cases h : y ∉ zs ∧ L.block y = L.block z
      · rw [← Shuffle.sum_trans ⟨.swap z y, Permutation.swap_keeps h.2.symm⟩
          fun σ => f ((z :: zs).map (L.kind fun y => part (σ y)))]
        refine congrArg _ (sum_congr fun σ => congrArg f ?_)
        simp only [List.map_cons, kind, Permutation.trans, Permutation.swap_left, List.cons.injEq, true_and]
        exact List.map_congr_left fun x mem => by
          simp only [kind, Permutation.swap_other (a := z) (b := y) (c := x) (by grind) (by grind)]
      · simp only [indicator_of_not h, Semiring.zero_mul]
    rw [L.ways_cons before z nodup, Nat.mul_comm, Semiring.natCast_mul, Semiring.mul_assoc, alike, ih nodup]
    show _ = _ * listSum (joined (placements c (zs.map (L.kind before))) fun x =>
      mapped (c.share (L.block z)) fun q => (x.1 * room x.2 (L.block z) q, (L.block z, q) :: x.2)) _
    simp only [joined_eq, mapped_eq, List.append_nil, listSum_flatMap, listSum_map, next, ← listSum_mul_left,
      Semiring.natCast_mul, Semiring.mul_assoc]

end Layout

end Innovation.Witness
