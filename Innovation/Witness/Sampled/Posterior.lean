import Innovation.Witness.Corpus.Check
import Innovation.Witness.Sampled.Prior

/-!
# A listing at one corpus

## Main definitions

* `Sampled.meaning`: what the names stand for at a corpus.

## Main statements

* `Listing.describes`: `Listing.at` describes that structure, so the one evaluator serves here too.
-/

namespace Innovation.Witness.Sampled

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

/-- As in the first paper's model, with `count` after `g`, and the singleton rate before the other `numbers`. -/
noncomputable def meaning {Ω : Type} [FiniteType Ω] (D : MetaDistribution R Ω) (A : LanguageModel R Ω) (K n : Nat)
    (π : Corpus Ω → Distribution R Ω → Partition Ω) (own : Own R (Corpus Ω) Ω) (numbers : Nat → R) (X : Corpus Ω) :
    Meaning R (Distribution R Ω) Ω :=
  { Corpus.meaning D A X K (π X) own.toFixed with
    worldFunction := push Distribution.weight fun i _ => own.varying i X
    count := push K (push n fun _ => 0)
    parameter := push (singletonRate some X) numbers
    function := push (A X).weight (push (timesDrawn R X) fun i => own.function (i + 2)) }

theorem occurrences_sorted {m : Nat} (X : List (Fin m)) (y : Fin m) : occurrences (sorted X) y = timesSeen some X y := by
  rw [occurrences, total_sorted]
  induction X with
  | nil => rfl
  | cons z X ih =>
    rw [total_cons, ih, only_eq]
    by_cases h : z = y
    · rw [timesSeen_cons_of (congrArg some h), if_pos (by simp [h]), Nat.add_comm]
    · rw [timesSeen_cons_of_not (by simpa), if_neg (by simpa [Fin.val_inj]), Nat.zero_add]

namespace Listing

variable (l : Listing) {X : List Nat}

private theorem listed_eq (v : World) {y : Nat} (mem : y ∈ l.all) :
    (l.worldClass X v).listed (l.block X y) = [l.part X v y] := by
  have alone : l.all.filter (· == y) = [y] := by rw [List.filter_beq, List.Nodup.count (l := l.all) List.nodup_range, if_pos mem]; rfl
  simp only [WorldClass.listed, worldClass, select_eq, mapped_eq, List.filter_map]
  exact congrArg (List.map _) ((List.filter_congr fun z _ => Bool.eq_iff_iff.2 (by simp [part, block])).trans alone)

private theorem mem_all (y : Fin l.size) : y.val ∈ l.all := List.mem_range.2 y.isLt

variable [valid : l.Valid] (pos : 0 < l.evidence X)
include pos

private theorem valid_at : (l.at X).Valid := by
  refine ⟨Nat.mul_pos valid.pos pos, ?_, ?_, ?_, ?_, ?_⟩ <;> simp only [«at», mapped_eq, List.forall_mem_map]
  · rw [Witness.omega, countBlocks, all, size, List.range_succ_eq_map, List.map_cons, total_cons]
    exact Nat.lt_of_lt_of_le Nat.one_pos (Nat.le_add_right 1 _)
  · exact fun _ _ => Nat.one_pos
  · exact List.pairwise_map.2 List.nodup_range
  · show _ = l.denominator * total _ _
    induction l.living X <;> simp_all [worldClass, Nat.mul_add, Nat.mul_comm]
  · intro v _ y mem
    rw [WorldClass.share, l.listed_eq v mem]
    exact ⟨Nat.le_refl 1, by simp [WorldClass.rest, part]⟩

/-- Each statement is in its own block, and in its own part of each class. -/
noncomputable def layout : Layout R (l.at X) (Fin l.size) where
  valid := l.valid_at pos
  block y := l.block X y
  sum_block f := by
    simp only [«at», mapped_eq, listSum_map, l.sum_all fun y => f (l.block X y)]
    exact listSum_congr_mem fun _ _ => ((congrArg (· * _) Semiring.natCast_one).trans (Semiring.one_mul _)).symm
  base c y := (c.listed (l.block X y)).headD (c.rest (l.block X y))
  sum_base := by
    simp only [«at», mapped_eq, List.forall_mem_map, listSum_map, ← sum_all]
    refine fun v _ f => sum_congr fun y => ?_
    simp only [WorldClass.share, WorldClass.rest, l.listed_eq v (l.mem_all y), listSum, List.headD_cons]
    show _ = ((0 : Nat) : R) * _ + (((1 : Nat) : R) * _ + 0)
    rw [Semiring.natCast_zero, Semiring.natCast_one, Semiring.zero_mul, Semiring.one_mul, AddCommMonoid.zero_add,
      Semiring.add_zero]

omit pos in
variable (X) in
/-- One of the worlds that can give the corpus. -/
noncomputable def nthWorld (i : Nat) : World := (l.living X).getD i ⟨0, []⟩

/-- The world of a draw. -/
noncomputable def world (x : (l.layout (R := R) pos).Draw) : Distribution R (Fin l.size) :=
  l.distribution (l.nthWorld X x.1).masses

omit pos in
private theorem length_classes : (l.at X).classes.length = (l.living X).length := by simp [«at», mapped_eq]

omit pos in
private theorem nthWorld_eq (i : Fin (l.at X).classes.length) :
    l.nthWorld X i = (l.living X)[i.val]'(l.length_classes ▸ i.isLt) := (List.getElem_eq_getD _).symm

omit pos in
private theorem class_eq (i : Fin (l.at X).classes.length) :
    (l.at X).classes[i.val] = l.worldClass X (l.nthWorld X i) := by
  rw [nthWorld_eq]; simp [«at», mapped_eq]

private theorem partOf_eq (x : (l.layout (R := R) pos).Draw) (y : Fin l.size) :
    (l.layout pos).partOf x y = l.part X (l.nthWorld X x.1) y := by
  have stays : x.2.1 y = y := Fin.ext (congrArg Block.id (x.2.2 y))
  rw [Layout.partOf, stays, Layout.classOf, class_eq]
  exact congrArg (List.headD · _) (l.listed_eq _ (l.mem_all y))

omit pos

/-- The model. -/
noncomputable def model : LanguageModel R (Fin l.size) := fun X => l.distribution (l.row (sorted X)).weights

/-- The partition. -/
noncomputable def partition (X : Corpus (Fin l.size)) (p : Distribution R (Fin l.size)) : Partition (Fin l.size) :=
  .ofLabels (if pos : 0 < l.evidence (sorted X) then (l.layout (R := R) pos).label (l.world pos) p else .inr)

/-- The user's names. -/
noncomputable def fixed : Own R (Corpus (Fin l.size)) (Fin l.size) :=
  ⟨⟨fun _ => 0, fun i => (nth l.parameters i (.ofNat 0) id).value, fun i y => has (l.sets y) i,
    fun i y => (nth (l.values y) (i - 2) (.ofNat 0) id).value⟩,
    fun i X y => ((nth (l.table (sorted X) y) i 0 id : Nat) : R) / l.denominator⟩

omit valid in
theorem singletonRate_eq (X : Corpus (Fin l.size)) : (singletonRate some X : R) = ((l.at (sorted X)).parameter 0).value := by
  refine .trans ?_ (Fraction.value_ratio ..).symm
  rw [natCast_total, ← sum_all, total_sorted, show total X (fun _ => 1) = X.length by induction X <;> simp [*, Nat.add_comm]]
  simp only [natCast_only, occurrences_sorted, Nat.beq_eq, Semiring.natCast_one, Semiring.mul_one, sum_indicator]; rfl

theorem describes {X : Corpus (Fin l.size)} (pos : 0 < l.evidence (sorted X)) (values : Nat → R) : (l.layout pos).Describes
      (meaning l.prior l.model l.sparsity l.draws l.partition l.fixed values X) (l.world pos) := by
  have ⟨cancel, cancel'⟩ := And.intro (Field.mul_inv_cancel (Std.ne_of_lt (natCast_pos (R := R) pos)).symm)
    (Field.mul_inv_cancel (Std.ne_of_lt (natCast_pos (R := R) valid.pos)).symm)
  refine ⟨fun | 0 | 1 | _ + 2 => rfl, fun i y => ?set,
    fun | 0, _ => (Fraction.value_ratio ..).symm | 1, y => ?count | _ + 2, _ => rfl,
    fun x => ⟨fun _ y => ?_, fun i y => ?mass⟩, fun p y z => ?cell, fun f => ?expect, fun _ => rfl, fun _ => .rfl⟩
  case count => exact ((Fraction.value_ofNat _).trans (congrArg _ (occurrences_sorted X y))).symm
  case set =>
    have seen : O X y ↔ (occurrences (sorted X) y).beq 0 = false := by
      simp [occurrences_sorted, ← Bool.not_eq_true, timesSeen_eq_zero_iff, O]
    have later : has (l.sets y) 0 = false := by
      rw [sets, nth_eq]
      cases l.own[y.val]? with
      | none => rfl
      | some x => show has (mapped x.1 _) 0 = false; induction x.1 <;> first | rfl | assumption
    show _ ↔ has (((occurrences (sorted X) y).beq 0).rec (0 :: l.sets y) (l.sets y)) i = true
    cases h : (occurrences (sorted X) y).beq 0 <;> cases i
    · exact iff_of_true (seen.2 h) rfl
    · exact .rfl
    · exact seen.trans (by simp [h, later])
    · exact .rfl
  case mass =>
    rw [partOf_eq]
    cases i with
    | succ i =>
      show ((nth _ i 0 id : Nat) : R) / l.denominator =
        ((nth (mapped (l.table (sorted X) y) (· * l.evidence (sorted X))) i 0 id : Nat) : R) / (l.denominator * l.evidence _ : Nat)
      simp only [nth_eq, mapped_eq, List.getElem?_map]
      cases (l.table (sorted X) y)[i]? <;>
        simp only [Option.elim, Option.map, id, Semiring.natCast_mul, Semiring.natCast_zero, Field.div_eq_mul_inv, Field.inv_mul] <;>
        grobner
    | zero =>
      have mem : l.nthWorld (sorted X) x.1 ∈ l.living (sorted X) := l.nthWorld_eq x.1 ▸ List.getElem_mem _
      rw [living, select_eq] at mem
      show (l.share _ y : R) / total _ _ = (l.share _ y * l.evidence _ : Nat) / (l.denominator * l.evidence _ : Nat)
      simp only [valid.masses _ (List.mem_filter.1 mem).1, Semiring.natCast_mul, Field.div_eq_mul_inv, Field.inv_mul]
      grobner
  case cell =>
    show (l.partition X p).cell y z ↔ _
    rw [partition, dif_pos pos]; exact .rfl
  case expect =>
    refine (l.expectGiven_eq X f).trans ?_
    rw [Layout.draw, Distribution.pair_expect, ← sum_getElem _ (l.length_classes).symm, ← sum_div]
    refine sum_congr fun i => ?_
    simp only [world, Distribution.expect_const]
    show _ = ((l.at (sorted X)).classes[i.val].weight : R) / (l.denominator * l.evidence (sorted X) : Nat) * f _
    simp only [class_eq, nthWorld_eq, worldClass, Nat.mul_eq, Semiring.natCast_mul, Field.div_eq_mul_inv, Field.inv_mul]
    grobner
  rw [partOf_eq]; exact iff_of_false id nofun

end Listing

end Innovation.Witness.Sampled
