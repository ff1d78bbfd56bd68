import Innovation.Math.Counting
import Innovation.Math.Permutation

/-!
# The Erdős-Ko-Rado theorem

The proof is Katona's. Put the `n` elements on a circle. Among more than `sk` of the `n` arcs of length
`k ≤ n/(s + 1)`, some `s + 1` are disjoint. Now average over all the ways to put them on the circle.

## Main statements

* `card_le_of_arcs_meet`: the lemma on arcs.
* `erdos_ko_rado`: a uniformly random copy of a set of at most `k` elements lies in a given intersecting family
  with probability at most `k/n`; and in one with no `s + 1` disjoint members, at most `sk/n`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {α : Type} [FiniteType α] {n k s : Nat}

/-- The distance from `i` to `x`, going one way round the circle. -/
private theorem distance_cases (x i : Fin n) : (x - i).val + i = x ∨ (x - i).val + i = x + n := by
  have := Fin.coe_sub_iff_le (a := x) (b := i)
  have := Fin.coe_sub_iff_lt (a := x) (b := i)
  omega

/-- A set has at most as many members between two points as there are points. -/
private theorem card_between (J : Fin n → Prop) {a b : Nat} (h : a ≤ b) :
    card (fun i => J i ∧ i.1 < b) ≤ card (fun i => J i ∧ i.1 < a) + (b - a) := by
  rw [← card_sdiff (A := fun i => J i ∧ i.1 < a) fun _ low => ⟨low.1, by omega⟩]
  exact Nat.add_le_add_left (card_le_of_injOn (·.1 - a) (by grind only) fun i j _ _ _ => Fin.ext (by grind only)) _

private theorem card_le_of_fibres {I : α → Prop} (f : α → Nat) (few : ∀ c, card (fun a => I a ∧ f a = c) ≤ s) :
    ∀ k, card (fun a => I a ∧ f a < k) ≤ s * k
  | 0 => Nat.le_of_eq (card_eq_zero fun _ h => nomatch h.2)
  | k + 1 => Nat.le_trans (card_mono fun _ h => (Nat.lt_succ_iff_lt_or_eq.1 h.2).imp (And.intro h.1) (And.intro h.1))
    (Nat.le_trans (card_or_le _ _) (Nat.add_le_add (card_le_of_fibres f few k) (few k)))

/-- If no more than `s` of the arcs of length `k ≤ n/(s + 1)` that start in `I` are disjoint, there are at most `sk`. -/
theorem card_le_of_arcs_meet (short : (s + 1) * k ≤ n) (positive : 0 < k) {I : Fin n → Prop}
    (meet : ∀ T : Fin n → Prop, (∀ i, T i → I i) →
      (∀ i j x, T i → T j → (x - i).val < k → (x - j).val < k → i = j) → card T ≤ s) : card I ≤ s * k := by
  -- Take `(s + 1)k` points, with as many of `I` as fit. Each `k`-th of them starts one of `s + 1` disjoint arcs.
  obtain ⟨I', inside, size⟩ := exists_subset_card (B := I) (Nat.min_le_left (card I) ((s + 1) * k))
  obtain ⟨J, wider, -, total⟩ := exists_card_between (A := I') (B := fun _ => True) (m := (s + 1) * k)
    (fun _ _ => trivial) (by omega) (by rwa [card_true, size_fin])
  let rank (a : Nat) := card fun i => J i ∧ i.1 < a
  have apart (i j : Fin n) (hi : J i) (hj : J j) (lt : i.1 < j.1) (same : rank i % k = rank j % k) :
      i.1 + k ≤ j ∧ j.1 + k ≤ i + n := by
    have rises {i : Fin n} {b : Nat} (mem : J i) (h : i < b) : rank i < rank b := by
      rw [Nat.lt_iff_add_one_le, ← card_insert (a := i) (Nat.lt_irrefl _ ·.2)]
      exact card_mono fun _ h => by grind only
    have all : rank n = (s + 1) * k := (card_congr fun i => and_iff_left i.isLt).trans total
    have whole := Nat.dvd_of_mod_eq_zero (Nat.sub_mod_eq_zero_of_mod_eq same.symm)
    have step := Nat.le_of_dvd (Nat.sub_pos_of_lt (rises hi lt)) whole
    have back : k ≤ (s + 1) * k - (rank j - rank i) := Nat.le_of_dvd (by have := rises hj j.isLt; omega)
      (Nat.dvd_sub (Nat.dvd_mul_left _ _) whole)
    have : rank j ≤ rank i + _ := card_between J (Nat.le_of_lt lt)
    have : rank n ≤ rank j + _ := card_between J (Nat.le_of_lt j.isLt)
    have : rank i ≤ rank 0 + _ := card_between J (Nat.zero_le i)
    have : rank 0 = 0 := card_eq_zero fun _ h => nomatch h.2
    omega
  have few := card_le_of_fibres (I := I') (s := s) (rank · % k) (fun c => meet _ (fun i h => inside i h.1)
    fun i j x hi hj _ _ => by
      have := (apart i j (wider i hi.1) (wider j hj.1) · (hi.2.trans hj.2.symm))
      have := (apart j i (wider j hj.1) (wider i hi.1) · (hj.2.trans hi.2.symm))
      have := distance_cases x i; have := distance_cases x j
      omega) k
  rw [card_congr fun i => and_iff_left (Nat.mod_lt _ positive), size, Nat.succ_mul] at few
  omega

/-- The `n` rotations of a circle on which `S` lies within an arc of length `k`. -/
theorem exists_rotations {S : α → Prop} (small : card S ≤ k) (positive : 0 < k) (short : (s + 1) * k ≤ size α) :
    ∃ ρ : Fin (size α) → Permutation α, ∀ I : Fin (size α) → Prop, (∀ T : Fin (size α) → Prop, (∀ i, T i → I i) →
      (∀ i j a, T i → T j → S (ρ i a) → S (ρ j a) → i = j) → card T ≤ s) → card I ≤ s * k := by
  obtain ⟨number, element, element_number, number_element, first⟩ := exists_numbering S
  have cancel (x i : Fin (size α)) : x - i + i = x ∧ x + i - i = x := by
    have : NeZero (size α) := ⟨Nat.ne_of_gt x.pos⟩
    grind
  refine ⟨fun i => ⟨fun a => element (number a - i), fun a => element (number a + i), by simp [*], by simp [*]⟩,
    fun I meet => card_le_of_arcs_meet short positive fun T sub disjoint =>
      meet T sub fun i j a hi hj in_i in_j => ?_⟩
  have in_arc (x) (h : S (element x)) : x.val < k := Nat.lt_of_lt_of_le (number_element x ▸ first _ h) small
  exact disjoint i j (number a) hi hj (in_arc _ in_i) (in_arc _ in_j)

theorem Permutation.sum_trans_right (τ : Permutation α) (f : Permutation α → R) :
    ∑ σ : Permutation α, f (σ.trans τ) = ∑ σ, f σ :=
  sum_reindex (Permutation.trans · τ) (Permutation.trans · τ.symm) (fun _ => by ext; simp [trans, symm])
    (fun _ => by ext; simp [trans, symm]) f

/-- No more than `s` members of the family are disjoint. -/
def Crowded (family : (α → Prop) → Prop) (s : Nat) : Prop :=
  ∀ (n : Nat) (T : Fin n → Prop) (B : Fin n → α → Prop), (∀ i, T i → family (B i)) →
    (∀ i j a, T i → T j → B i a → B j a → i = j) → card T ≤ s

/-- The sets that have more than `1/(s + 1)` of a weight are crowded. -/
theorem crowded_of_heavy {x : α → R} (nonneg : ∀ a, 0 ≤ x a) (s : Nat) :
    Crowded (fun B => ∑ a, x a < (s + 1) * ∑ a, indicator (B a) * x a) s := fun _ T B heavy disjoint => by
  refine Nat.le_of_not_lt fun many => ?_
  have ⟨first, mem⟩ := card_pos_iff.1 (Nat.zero_lt_of_lt many)
  have each (i) : indicator (T i) * ∑ a, x a ≤ indicator (T i) * ((s + 1) * ∑ a, indicator (B i a) * x a) := by
    by_cases h : T i
    · exact mul_le_mul_of_nonneg_left (Std.le_of_lt (heavy i h)) (indicator_nonneg _)
    · rw [indicator_of_not h, Semiring.zero_mul, Semiring.zero_mul]; exact Std.le_refl _
  have once (a) : ∑ i, (indicator (T i ∧ B i a) : R) ≤ 1 := by
    rw [sum_indicator, ← Semiring.natCast_one, natCast_le]
    exact card_le_of_injOn (fun _ => 0) (fun _ _ => Nat.one_pos) fun i j hi hj _ => disjoint i j a hi.1 hj.1 hi.2 hj.2
  have total := calc ∑ i, indicator (T i) * ((s + 1) * ∑ a, indicator (B i a) * x a)
    _ = ∑ a, (∑ i, indicator (T i ∧ B i a)) * ((s + 1) * x a) := by
      simp only [← sum_mul_left, ← sum_mul_right]; rw [sum_comm]
      exact sum_congr fun a => sum_congr fun i => by
        by_cases h : T i <;> simp only [h, true_and, false_and, indicator_of trivial, indicator_of_not id] <;> grobner
    _ ≤ ∑ a, 1 * ((s + 1) * x a) := sum_mono fun a =>
      mul_le_mul_of_nonneg_right (once a) (mul_nonneg (Std.le_of_lt (natCast_add_one_pos s)) (nonneg a))
    _ ≤ ∑ i, indicator (T i) * ∑ a, x a := by
      rw [sum_mul_left, sum_mul_left, sum_mul_right, sum_indicator, Semiring.one_mul, ← Semiring.natCast_succ]
      exact mul_le_mul_of_nonneg_right (natCast_le.2 many) (sum_nonneg nonneg)
  have same := eq_of_sum_eq each (Std.le_antisymm (sum_mono each) total) first
  rw [indicator_of mem, Semiring.one_mul, Semiring.one_mul] at same
  exact Std.ne_of_lt (heavy first mem) same

/-- **Erdős-Ko-Rado**, which is the case `s = 1`. At most a fraction `sk/n` of the permutations take a set of at most
`k ≤ n/(s + 1)` elements into a family of which no more than `s` members are disjoint. -/
theorem erdos_ko_rado {family : (α → Prop) → Prop} (crowded : Crowded family s)
    {S : α → Prop} (small : card S ≤ k) (short : (s + 1) * k ≤ size α) :
    (size α : R) * card (fun σ : Permutation α => family fun a => S (σ a)) ≤ size (Permutation α) * (s * k : Nat) := by
  obtain rfl | positive := Nat.eq_zero_or_pos k
  · rw [card_eq_zero fun σ mem => ?_, Nat.mul_zero, Semiring.natCast_zero, Semiring.mul_zero, Semiring.mul_zero]
    · exact Std.le_refl _
    have := crowded (s + 1) (fun _ => True) _ (fun _ _ => mem) fun _ _ _ _ _ h =>
      absurd (card_pos_iff.2 ⟨_, h⟩) (Nat.not_lt.2 small)
    rw [card_true, size_fin] at this; omega
  obtain ⟨ρ, few⟩ := exists_rotations small positive short
  let hit (σ : Permutation α) : R := indicator (family fun a => S (σ a))
  have on_circle (σ : Permutation α) : ∑ i, hit (σ.trans (ρ i)) ≤ (s * k : Nat) := by
    rw [sum_indicator, natCast_le]
    exact few _ fun T sub disjoint => crowded _ T _ sub fun i j a => disjoint i j (σ a)
  calc (size α : R) * card _ = ∑ i, ∑ σ : Permutation α, hit (σ.trans (ρ i)) := by
        simp only [Permutation.sum_trans_right, sum_const, size_fin]; rw [sum_indicator]
    _ = ∑ σ : Permutation α, ∑ i, hit (σ.trans (ρ i)) := sum_comm _
    _ ≤ size (Permutation α) * (s * k : Nat) := sum_const (α := Permutation α) ((s * k : Nat) : R) ▸ sum_mono on_circle

end Innovation
