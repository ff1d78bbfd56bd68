import Innovation.Probability.Shuffle
import Innovation.Witness.Fold

/-!
# The number of shuffles

## Main definitions

* `factorial`, and `falling`: the quotient of two factorials, which is all that the checker computes.

## Main statements

* `size_shuffle`: the number of permutations that keep a labelling is a product of factorials.
-/

namespace Innovation.Witness

open Lean.Grind Std

variable {Ω α : Type} [FiniteType Ω]

open Classical in
/-- One more point changes only the factor of its own label. -/
theorem product_countP_cons {keys : List α} (nodup : keys.Nodup) {label : Ω → α} {a : Ω} (mem : label a ∈ keys)
    (l : List Ω) (f : α → Nat → Nat) (k : Nat)
    (step : f (label a) (l.countP (label · = label a) + 1) = k * f (label a) (l.countP (label · = label a))) :
    product keys (fun key => f key ((a :: l).countP (label · = key))) =
      k * product keys fun key => f key (l.countP (label · = key)) := by
  induction keys with
  | nil => cases mem
  | cons key keys ih =>
    rw [product_cons, product_cons, List.countP_cons]
    by_cases own : label a = key
    · subst own
      rw [product_congr (g := fun key => f key (l.countP (label · = key))) (by grind)]
      simp [step, Nat.mul_assoc]
    · rw [ih (by grind) (by grind)]; simp [own, Nat.mul_left_comm]

/-- `n (n - 1) ⋯ (n - k + 1)`. -/
noncomputable def falling (n k : Nat) : Nat := k.rec (nat_lit 1) fun j rest => (n.sub j).mul rest

/-- `n!` -/
def factorial : Nat → Nat
  | 0 => 1
  | n + 1 => (n + 1) * factorial n

theorem falling_mul_factorial {n k : Nat} (h : k ≤ n) : falling n k * factorial (n - k) = factorial n := by
  induction k with
  | zero => exact Nat.one_mul _
  | succ k ih =>
    show (n - k) * falling n k * _ = _
    rw [← ih (by omega), show n - k = n - (k + 1) + 1 by omega, factorial]; ac_rfl

/-- The number of shuffles. Free the points one at a time: each can go to any free point with its label. -/
theorem size_shuffle {keys : List α} (nodup : keys.Nodup) {label : Ω → α} (mem : ∀ y, label y ∈ keys) :
    size (Shuffle label) = product keys fun key => factorial (card fun y => label y = key) := by
  classical
  let free (l : List Ω) (y : Ω) : α ⊕ Ω := if y ∈ l then .inl (label y) else .inr y
  have count (l : List Ω) (distinct : l.Nodup) :
      size (Shuffle (free l)) = product keys fun key => factorial (l.countP (label · = key)) := by
    induction l with
    | nil =>
      simp only [List.countP_nil, factorial, product_one]
      rw [← card_true,
        ← card_singleton (α := Shuffle (free [])) ⟨.refl, fun _ => rfl⟩]
      exact card_congr fun σ =>
        ⟨fun _ => Subtype.ext (Permutation.ext fun y => by simpa [free, Permutation.refl] using σ.2 y), by simp⟩
    | cons a l ih =>
      have places : card (fun z => free (a :: l) z = free (a :: l) a) = l.countP (label · = label a) + 1 := by
        rw [card_congr (B := (· ∈ (a :: l).filter (label · = label a))) (by grind),
          card_mem_of_nodup (distinct.filter _)]
        simp [List.countP_eq_length_filter]
      have step := sum_shuffle (R := Rat) (free (a :: l)) (fun z => indicator (z = a)) a
      rw [count_shuffles (finer := free l) (A := fun σ => σ a = a), sum_eq_single a (by grind), places] at step
      · rw [product_countP_cons nodup (mem a) l (fun _ => factorial) _ rfl, ← ih (by grind),
          ← natCast_inj (R := Rat)]
        simp only [indicator_of] at step
        grind only
      · intro σ
        have := σ.backward_forward
        simp only [free]; grind
  rw [← natCast_inj (R := Rat), ← count_shuffles (label := free FiniteType.elems) (A := fun _ => True)
    (by simp [free, FiniteType.complete]), sum_indicator, card_true, count _ FiniteType.nodup]
  simp only [card]

end Innovation.Witness
