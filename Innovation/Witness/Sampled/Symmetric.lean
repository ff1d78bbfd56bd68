import Innovation.Framework.Symmetry
import Innovation.Math.Transposition
import Innovation.Witness.Sampled.Prior

/-!
# A listed prior that no renaming changes

## Main statements

* `Listing.symmetric`: it is enough that no exchange of two statements changes the list, but for its order.
-/

namespace Innovation.Witness.Sampled.Listing

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] (l : Listing)

/-- Each world with its prior, after the statements `a` and `b` have changed places. -/
noncomputable def exchanged (a b : Nat) : List (Nat × List Nat) :=
  l.worlds.map fun v => (v.prior, l.all.map fun y => l.share v.masses (if y = a then b else if y = b then a else y))

/-- The test of `Symmetric`. -/
noncomputable def isSymmetric : Bool := every l.all fun a => every l.all fun b => (l.exchanged a b).isPerm (l.exchanged 0 0)

open Classical in
private noncomputable def term (f : Distribution R (Fin l.size) → R) (x : Nat × List Nat) : R :=
  (x.1 : R) / l.denominator *
    if h : ∃ p : Distribution R (Fin l.size), ∀ y, p y = (x.2.getD y 0 : Nat) / l.denominator then f h.choose else 0

private theorem expect_swap [valid : l.Valid] (f : Distribution R (Fin l.size) → R) (a b : Fin l.size) :
    l.prior.expect (fun p => f (p.relabel (.swap a b))) = listSum (l.exchanged a b) (l.term f) := by
  rw [exchanged, listSum_map]
  refine (sum_getElem l.worlds rfl fun v => (v.prior : R) / l.denominator *
    f ((l.distribution v.masses).relabel (.swap a b))).trans (listSum_congr_mem fun v mem => congrArg _ ?_)
  have same (y : Fin l.size) : ((l.distribution v.masses).relabel (.swap a b) y : R) = (List.getD
      (l.all.map fun y => l.share v.masses (if y = a.val then b else if y = b.val then a else y)) y 0 : Nat) / l.denominator := by
    rw [← valid.masses v mem]
    refine congrArg (fun k : Nat => (k : R) / _) ?_
    simp [all, Permutation.swap, Fin.ext_iff, apply_ite Fin.val]
  split
  next h => exact congrArg f (Distribution.ext fun y => (same y).trans (h.choose_spec y).symm)
  next h => exact (h ⟨_, same⟩).elim

theorem symmetric [l.Valid] (test : l.isSymmetric) : Symmetric (l.prior (R := R)) := by
  simp only [isSymmetric, every_iff, List.isPerm_iff] at test
  have swapped (f : Distribution R (Fin l.size) → R) (a b : Fin l.size) :
      l.prior.expect (fun p => f (p.relabel (.swap a b))) = listSum (l.exchanged 0 0) (l.term f) := by
    rw [expect_swap]
    have perm := test a (List.mem_range.2 a.isLt) b (List.mem_range.2 b.isLt)
    generalize l.exchanged a b = s, l.exchanged 0 0 = t at perm
    clear test; induction perm <;> grind only [listSum]
  suffices ∀ σ (f : Distribution R (Fin l.size) → R), l.prior.expect (fun p => f (p.relabel σ)) = l.prior.expect f from
    fun σ f _ => this σ f
  refine Permutation.swap_induction (fun _ => rfl) fun σ a b ih f => .trans ?_ (ih f)
  refine (swapped (fun p => f (p.relabel σ)) a b).trans ((swapped _ a a).symm.trans (l.prior.expect_congr fun p => ?_))
  exact congrArg f (Distribution.ext fun y => congrArg p (by simp only [Permutation.swap]; grind only))

end Innovation.Witness.Sampled.Listing
