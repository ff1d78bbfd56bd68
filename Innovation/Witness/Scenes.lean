import Innovation.Witness.Describes

/-!
# The scenes that the checker visits are the right ones

## Main definitions

* `Layout.Shows M s x ys`: the scene `s` is true of the world `x` and the bound statements `ys`.

## Main statements

* `Shows.statements` and `Shows.draws`: those lists are tallies of the statements and of the worlds.
-/

namespace Innovation.Witness.Layout

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω α : Type} [FiniteType Ω] {w : Witness}

/-- The scene is true of the world `x` and the bound statements `ys`, which are among the different `zs`. -/
structure Shows (L : Layout R w Ω) (M : Meaning R W Ω) (s : Scene) (x : W) (ys : Nat → Ω) (part : Ω → Part)
    (zs : List Ω) : Prop where
  /-- `part` is an arrangement of the scene's class. -/
  arranges : L.Arranges s.world part
  /-- The parts of a block can be told apart. -/
  distinct : ∀ b ∈ w.blocks, (s.world.share b).Pairwise fun q q' => q.id ≠ q'.id
  /-- It gives the world's sets and functions, if the scene says so. -/
  varying : s.varying ∨ s.cells → L.Matches M x part
  /-- It gives the world's partition, if the scene says so. -/
  cells : s.cells → ∀ y z, M.cell x y z ↔ cellLabel part z = cellLabel part y
  /-- No statement is named twice. -/
  nodup : zs.Nodup
  /-- The scene has their kinds. -/
  named : s.named = zs.map (L.kind part)
  /-- Each index that finds a statement finds its own. -/
  position : ∀ i z, zs[s.position i]? = some z → ys i = z

variable {L : Layout R w Ω} {M : Meaning R W Ω} {world : L.Draw → W} {s : Scene} {x : W} {ys : Nat → Ω}
  {part : Ω → Part} {zs : List Ω}

/-- The scene that knows only the blocks is true of every world. -/
theorem shows_blank (nodup : zs.Nodup) (position : ∀ i z, zs[i]? = some z → ys i = z) :
    L.Shows M ⟨blank, false, false, zs.map (L.kind fun y => blank.rest (L.block y)), id⟩ x ys
      (fun y => blank.rest (L.block y)) zs :=
  ⟨fun f => (L.sum_block fun b => f b (blank.rest b)).trans (listSum_congr_mem fun _ _ => (Semiring.add_zero _).symm),
    fun _ _ => List.pairwise_singleton _ _, nofun, nofun, nodup, rfl, position⟩

namespace Shows

variable (shows : L.Shows M s x ys part zs)
include shows

/-- To know a lookup, know its default and its value at the statement itself. -/
theorem lookup {P : α → Prop} {y : Nat} {default : α} {f : Block → Part → α} (missing : P default)
    (found : zs[s.position y]? = some (ys y) → P (f (L.block (ys y)) (part (ys y)))) : P (s.lookup y default f) := by
  rw [Scene.lookup, nth_eq, shows.named, List.getElem?_map]
  cases h : zs[s.position y]? with
  | none => exact missing
  | some z => cases shows.position y z h; exact found h

theorem focus (varies : Bool) (y : Nat) : ∃ part zs, L.Shows M (s.focus varies y) x (fun _ => ys y) part zs := by
  have one : ∀ (i : Nat) z, [ys y][i]? = some z → ys y = z := fun i z h => (List.mem_singleton.1 (List.mem_of_getElem? h)).symm
  obtain ⟨c, varying, cells, named, position⟩ := s
  cases varies <;> dsimp only [Scene.focus] <;>
    refine shows.lookup (P := fun s => ∃ part zs, L.Shows M s x (fun _ => ys y) part zs) ?_ fun _ => ?_
  · exact ⟨_, [], shows_blank .nil nofun⟩
  · exact ⟨_, [ys y], shows_blank (by simp) one⟩
  · exact ⟨part, [], { shows with nodup := .nil, named := rfl, position := nofun }⟩
  · exact ⟨part, [ys y], { shows with nodup := by simp, named := rfl, position := one }⟩

theorem statements : ∃ (kind : Ω → Scene) (named : Ω → List Ω), Tally (fun _ => (1 : R)) kind (w.statements s) ∧
    ∀ y, L.Shows M (kind y) x (push y ys) part (named y) := by
  classical
  let again (k : Nat) : Scene := { s with position := push k s.position }
  let fresh b q : Scene := { s with named := (b, q) :: s.named, position := push 0 fun y => (s.position y).succ }
  refine ⟨fun y => if y ∈ zs then again (zs.idxOf y) else fresh (L.block y) (part y), fun y => if y ∈ zs then zs else y :: zs,
    .of_sum_eq (fun _ => OrderedRing.zero_le_one) fun f => ?_, fun y => ?_⟩
  · have indices : List.range s.named.length = zs.map zs.idxOf :=
      List.ext_getElem (by simp [shows.named]) fun i _ h => by simp [shows.nodup.idxOf_getElem]
    rw [sum_congr (g := fun y => indicator (y ∉ zs) * f (fresh (L.block y) (part y)) +
      indicator (y ∈ zs) * f (again (zs.idxOf y))) fun y => by split <;> grind, sum_add,
      sum_by_labels L.nodup fun y _ => L.block_mem y, sum_by_labels shows.nodup (label := fun y => y) fun _ => id]
    simp only [joined_eq, mapped_eq, listSum_append, listSum_flatMap, listSum_map, indices]
    congr 1 <;> refine listSum_congr_mem fun key mem => ?_
    · rw [shows.named, ← shows.arranges.sum_unnamed shows.distinct shows.nodup mem, ← shows.named]
      refine sum_congr fun y => ?_
      by_cases h : y ∉ zs ∧ L.block y = key
      · rw [h.2]
      · simp only [indicator_of_not h, Semiring.zero_mul]
    · rw [sum_eq_single key fun y other => by rw [indicator_of_not (other ·.2), Semiring.zero_mul],
        indicator_of ⟨mem, rfl⟩, ← Semiring.natCast_one]
  · dsimp only
    split
    next mem => exact { shows with position := fun
      | 0, z, h => Option.some.inj ((show some y = zs[zs.idxOf y]? by simp [List.idxOf_lt_length_of_mem mem]).trans h)
      | i + 1, z, h => shows.position i z h }
    next other => exact { shows with
      nodup := List.nodup_cons.2 ⟨other, shows.nodup⟩
      named := congrArg (_ :: ·) shows.named
      position := fun
        | 0, _, h => Option.some.inj h
        | i + 1, z, h => shows.position i z h }

theorem draws (described : L.Describes M world) : ∃ kind : L.Draw → Scene,
    Tally (fun x => (w.denominator * ways s.named : Nat) * L.draw x) kind (w.draws s) ∧
    ∀ x, ∃ part, L.Shows M (kind x) (world x) ys part zs := by
  let scene c placed : Scene := ⟨c, true, w.separate && (s.named.isEmpty || w.cellsFollow), placed, s.position⟩
  refine ⟨fun x => scene (L.classOf x) (zs.map (L.kind (L.partOf x))),
    .of_sum_eq (fun x => mul_nonneg natCast_nonneg (L.draw.nonneg x)) fun f => ?_, fun x => ?_⟩
  · simp only [joined_eq, mapped_eq, List.append_nil, listSum_flatMap, listSum_map, sum_pairs]
    rw [← sum_getElem w.classes rfl]
    refine sum_congr fun i => ?_
    have mem := List.getElem_mem i.isLt
    have counted := Arranges.sum_placements (L.sum_base _ mem) (fun b h => (L.valid.fits _ mem b h).2) shows.nodup part
      fun placed => f (scene w.classes[i.val] placed)
    have := Field.mul_inv_cancel (Std.ne_of_lt L.denominator_pos).symm
    have := Field.mul_inv_cancel (Std.ne_of_lt (natCast_pos (R := R)
      (size_pos (α := Shuffle L.block) ⟨.refl, fun _ => rfl⟩))).symm
    rw [← shows.named] at counted
    show ∑ σ : Shuffle L.block, _ * ((w.classes[i.val].weight : R) / w.denominator * Distribution.uniform σ) *
      f (scene w.classes[i.val] (zs.map (L.kind fun y => L.base w.classes[i.val] (σ.1 y)))) =
      listSum (placements w.classes[i.val] s.named) fun x =>
        ((w.classes[i.val].weight * x.1 : Nat) : R) * f (scene w.classes[i.val] x.2)
    simp only [Distribution.uniform_apply, Semiring.natCast_mul, Semiring.mul_assoc, sum_mul_left, listSum_mul_left,
      Field.div_eq_mul_inv]
    grobner
  have distinct b h := (L.valid.fits _ (L.classOf_mem x) b h).2
  have shuffled cells (h : cells = true → _) :
      L.Shows M ⟨L.classOf x, true, cells, zs.map (L.kind (L.partOf x)), s.position⟩ (world x) ys (L.partOf x) zs :=
    ⟨L.arranges x, distinct, fun _ => described.drawn x, h, shows.nodup, rfl, shows.position⟩
  by_cases known : w.separate && (s.named.isEmpty || w.cellsFollow)
  case neg => exact ⟨_, shuffled _ (absurd · known)⟩
  simp only [Bool.and_eq_true, Bool.or_eq_true, shows.named, List.isEmpty_iff, List.map_eq_nil_iff] at known
  obtain ⟨own, arranges, matching, label, follow⟩ := described.exists_cells known.1 x
  rcases known.2 with rfl | follows
  · exact ⟨own, arranges, distinct, fun _ => matching, fun _ => label ▸ described.cell _, .nil, rfl, nofun⟩
  · exact ⟨_, shuffled _ fun _ => follow follows ▸ label ▸ described.cell _⟩

end Shows

end Innovation.Witness.Layout
