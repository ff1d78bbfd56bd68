import Innovation.Math.ListSum

/-!
# Counting

## Main statements

* `card_le_of_injOn`: the pigeonhole principle.
* `exists_card_between`: between two nested sets lies a set of every size in between.
* `card_subtype`: a subset has as many elements as its subtype.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] {α : Type} [FiniteType α] {A B : α → Prop}

theorem card_sdiff (sub : ∀ a, A a → B a) : card A + card (fun a => B a ∧ ¬A a) = card B := by
  rw [card_split B A, card_congr (A := fun a => B a ∧ A a) (B := A) (by grind)]

theorem exists_of_card_lt (h : card A < card B) : ∃ a, B a ∧ ¬A a :=
  Classical.byContradiction fun none => Nat.not_le.2 h (card_mono (by grind))

theorem card_insert {a : α} (new : ¬A a) : card (fun b => b = a ∨ A b) = card A + 1 := by
  rw [← card_sdiff (A := A) fun _ => .inr, card_congr (A := fun _ => _ ∧ _) (B := (· = a)) (by grind), card_singleton]

theorem card_fin_lt {m j : Nat} (h : m ≤ j) : card (fun i : Fin j => i.1 < m) = m := by
  induction m with
  | zero => exact card_eq_zero nofun
  | succ m ih =>
    rw [card_congr (B := fun i : Fin j => i = ⟨m, h⟩ ∨ i.1 < m) fun i => by rw [Fin.ext_iff]; dsimp only; omega,
      card_insert (A := fun i : Fin j => i.1 < m) (Nat.lt_irrefl m), ih (by omega)]

/-- A subset that is no smaller than the whole is the whole. -/
theorem subset_of_card_le (sub : ∀ a, A a → B a) (h : card B ≤ card A) (a : α) (mem : B a) : A a :=
  Classical.byContradiction fun missed => by
    have := card_sdiff sub
    have := card_pos_iff (A := fun a => B a ∧ ¬A a) |>.2 ⟨a, mem, missed⟩
    omega

theorem exists_card_between (sub : ∀ a, A a → B a) {m : Nat} (lower : card A ≤ m) (upper : m ≤ card B) :
    ∃ C : α → Prop, (∀ a, A a → C a) ∧ (∀ a, C a → B a) ∧ card C = m := by
  induction lower with
  | refl => exact ⟨A, fun _ => id, sub, rfl⟩
  | step _ ih =>
    obtain ⟨C, above, below, rfl⟩ := ih (by omega)
    obtain ⟨a, mem, new⟩ := exists_of_card_lt upper
    exact ⟨fun b => b = a ∨ C b, by grind, by grind, card_insert new⟩

theorem exists_subset_card {m : Nat} (h : m ≤ card B) : ∃ C : α → Prop, (∀ a, C a → B a) ∧ card C = m :=
  (exists_card_between (A := fun _ => False) nofun (by simp [card_eq_zero]) h).imp fun _ => And.right

/-- A set has at most `k` elements if they can be given different numbers below `k`. -/
theorem card_le_of_injOn (f : α → Nat) {k : Nat} (below : ∀ a, A a → f a < k)
    (injective : ∀ a b, A a → A b → f a = f b → a = b) : card A ≤ k := by
  induction k generalizing A with
  | zero => exact Nat.le_of_eq (card_eq_zero (by grind))
  | succ k ih =>
    have rest := ih (A := fun a => A a ∧ ¬f a = k) (by grind) (by grind)
    have top : card (fun a => A a ∧ f a = k) ≤ 1 := by
      by_cases h : ∃ a, A a ∧ f a = k
      · obtain ⟨a, _⟩ := h
        exact card_singleton a ▸ card_mono (by grind)
      · rw [card_eq_zero (by grind)]; omega
    rw [card_split A (f · = k)]; omega

theorem card_subtype (A B : α → Prop) : card (fun a : {a // A a} => B a.1) = card fun a => A a ∧ B a := by
  rw [← natCast_inj (R := Rat), ← sum_indicator, ← sum_indicator, sum_subtype A fun a => indicator (B a)]
  exact sum_congr (by grind)

theorem size_subtype (A : α → Prop) : size {a // A a} = card A := by
  simpa only [and_true, card_true] using card_subtype A fun _ => True

/-- The elements can be numbered so that those of a given set come first. -/
theorem exists_numbering (A : α → Prop) :
    ∃ (number : α → Fin (size α)) (element : Fin (size α) → α), (∀ a, element (number a) = a) ∧
      (∀ i, number (element i) = i) ∧ ∀ a, A a → number a < card A := by
  classical
  let first := FiniteType.elems.filter fun a => decide (A a)
  let all := first ++ FiniteType.elems.filter fun a => !decide (A a)
  have perm : all.Perm FiniteType.elems := List.filter_append_perm _ _
  have length : all.length = size α := perm.length_eq
  refine ⟨fun a => ⟨all.idxOf a, length ▸ List.idxOf_lt_length_of_mem (perm.mem_iff.2 (FiniteType.complete a))⟩,
    fun i => all[i.1], fun a => List.getElem_idxOf _,
    fun i => Fin.ext ((perm.nodup_iff.2 FiniteType.nodup).idxOf_getElem _ _), fun a mem => ?_⟩
  have listed : a ∈ first := by simp [first, mem, FiniteType.complete]
  show List.idxOf a (first ++ _) < _
  rw [List.idxOf_append, if_pos listed, card, List.countP_eq_length_filter]
  exact List.idxOf_lt_length_of_mem listed

end Innovation
