import Innovation.Framework.JointMean
import Innovation.Witness.Sampled.Listing

/-!
# The prior of a listing

## Main definitions

* `Listing.prior`, and `sorted`, by which a listing knows a corpus.

## Main statements

* `Listing.expect_likelihood`: Bayes' rule, as the listing computes it.
* `Listing.mean_encloses`: `Listing.mean` is the mean over the world and the corpus.
-/

namespace Innovation.Witness.Sampled

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

/-- The draws in increasing order. -/
noncomputable def sorted {m : Nat} (X : List (Fin m)) : List Nat := X.foldl (fun X y => drawing X y.val) []

theorem sorted_perm {m : Nat} (X : List (Fin m)) : (sorted X).Perm (X.map Fin.val) := by
  suffices ∀ P, (X.foldl (fun X y => drawing X y.val) P).Perm (X.map Fin.val ++ P) by simpa [sorted] using this []
  induction X with
  | nil => exact fun _ => .refl _
  | cons y X ih => exact fun P => (ih _).trans (((drawing_perm P y).append_left _).trans List.perm_middle)

theorem total_sorted {m : Nat} (X : List (Fin m)) (f : Nat → Nat) : total (sorted X) f = total X (f ·) := by
  have fold (Y : List Nat) : total Y f = Y.foldr (fun y rest => f y + rest) 0 := by induction Y <;> simp [*]
  rw [fold, (sorted_perm X).foldr_eq' (f := fun y rest => f y + rest) (fun _ _ _ _ _ => Nat.add_left_comm ..), ← fold]
  clear fold; induction X <;> simp [*]

theorem product_sorted {m : Nat} (X : List (Fin m)) (f : Nat → Nat) : product (sorted X) f = product X (f ·) := by
  have fold (Y : List Nat) : product Y f = Y.foldr (fun y rest => f y * rest) 1 := by induction Y <;> simp [*]
  rw [fold, (sorted_perm X).foldr_eq' (f := fun y rest => f y * rest) (fun _ _ _ _ _ => Nat.mul_left_comm ..), ← fold]
  clear fold; induction X <;> simp [*]

namespace Listing

variable (l : Listing)

instance : Inhabited (Fin l.size) := ⟨⟨0, Nat.succ_pos _⟩⟩

theorem sum_all (f : Nat → R) : ∑ y : Fin l.size, f y = listSum l.all f := by
  simpa only [all, List.getElem_range] using sum_getElem l.all List.length_range f

theorem share_pos (weights : List Nat) : 0 < total l.all (l.share weights) := by
  unfold share
  cases h : (total l.all fun z => nth weights z 0 id).beq 0
  · exact Nat.pos_of_ne_zero (Nat.ne_of_beq_eq_false h)
  · rw [all, size, List.range_succ_eq_map, total_cons]; exact Nat.lt_of_lt_of_le Nat.one_pos (Nat.le_add_right 1 _)

/-- The distribution that is proportional to some weights. -/
noncomputable def distribution (weights : List Nat) : Distribution R (Fin l.size) where
  weight y := (l.share weights y : R) / total l.all (l.share weights)
  nonneg _ := div_nonneg natCast_nonneg natCast_nonneg
  sum_one := by
    have := Std.ne_of_lt (natCast_pos (R := R) (l.share_pos weights))
    rw [sum_div, l.sum_all fun y => (l.share weights y : R), ← natCast_total]; grind only

/-- What `isValid` tests. -/
class Valid : Prop where
  /-- The denominator is not 0. -/
  pos : 0 < l.denominator
  /-- The priors add up to 1. -/
  priors : total l.worlds World.prior = l.denominator
  /-- So do the masses of each world. -/
  masses : ∀ v ∈ l.worlds, total l.all (l.share v.masses) = l.denominator

variable [valid : l.Valid]

/-- The listed worlds, with their probabilities. -/
noncomputable def prior : MetaDistribution R (Fin l.size) :=
  mixture (ι := Fin l.worlds.length)
    ⟨fun i => (l.worlds[i.val].prior : R) / l.denominator, fun _ => div_nonneg natCast_nonneg natCast_nonneg, by
      have := Std.ne_of_lt (natCast_pos (R := R) valid.pos)
      rw [sum_div, sum_getElem l.worlds rfl fun v => (v.prior : R), ← natCast_total, valid.priors]; grind only⟩
    fun i => l.distribution l.worlds[i.val].masses

theorem expect_likelihood (X : Corpus (Fin l.size)) (f : Distribution R (Fin l.size) → R) :
    l.prior.expect (fun p => likelihood p X * f p) = (l.denominator : R)⁻¹ ^ (X.length + 1) *
      listSum (l.living (sorted X)) fun v => l.weight (sorted X) v * f (l.distribution v.masses) := by
  rw [living, select_eq, listSum_filter, ← listSum_mul_left]
  refine (sum_getElem l.worlds rfl fun v => (v.prior : R) / l.denominator *
    (likelihood (l.distribution v.masses) X * f (l.distribution v.masses))).trans (listSum_congr_mem fun v mem => ?_)
  have chance : likelihood (l.distribution v.masses) X =
      (l.denominator : R)⁻¹ ^ X.length * (product X (l.share v.masses ·) : Nat) := by
    induction X with
    | nil => rw [List.length_nil, Semiring.pow_zero, Semiring.one_mul]; exact Semiring.natCast_one.symm
    | cons y X ih =>
      show (l.share v.masses y : R) / total l.all (l.share v.masses) * likelihood _ X = _
      rw [ih, valid.masses v mem, product_cons, List.length_cons, Semiring.pow_succ, Semiring.natCast_mul,
        Field.div_eq_mul_inv]
      generalize (l.denominator : R)⁻¹ ^ X.length = a; clear ih; grobner
  have kept (k : Nat) (x : R) : indicator (Nat.ble 1 k) * (k * x) = k * x := by
    cases k
    · simp only [Semiring.natCast_zero, Semiring.zero_mul, Semiring.mul_zero]
    · rw [indicator_of (by simp), Semiring.one_mul]
  refine .trans ?_ (congrArg _ (kept ..).symm)
  rw [chance, weight, product_sorted, Nat.mul_eq, Semiring.natCast_mul, Semiring.pow_succ, Field.div_eq_mul_inv]
  generalize (l.denominator : R)⁻¹ ^ X.length = a; clear chance kept; grobner

theorem evidence_eq (X : Corpus (Fin l.size)) :
    Innovation.evidence l.prior X = (l.denominator : R)⁻¹ ^ (X.length + 1) * l.evidence (sorted X) := by
  simpa only [Semiring.mul_one, ← natCast_total, Innovation.evidence, evidence] using l.expect_likelihood (R := R) X fun _ => 1

private theorem scale_ne_zero (k : Nat) : (l.denominator : R)⁻¹ ^ k ≠ 0 :=
  (Std.ne_of_lt (pow_pos (Field.IsOrdered.inv_pos_iff.2 (natCast_pos valid.pos)) k)).symm

theorem expectGiven_eq (X : Corpus (Fin l.size)) (f : Distribution R (Fin l.size) → R) : expectGiven l.prior X f =
    (listSum (l.living (sorted X)) fun v => l.weight (sorted X) v * f (l.distribution v.masses)) / l.evidence (sorted X) := by
  have cancel := Field.mul_inv_cancel (l.scale_ne_zero (R := R) (X.length + 1))
  rw [expectGiven, expect_likelihood, evidence_eq, Field.div_eq_mul_inv, Field.div_eq_mul_inv, Field.inv_mul]
  generalize (l.denominator : R)⁻¹ ^ (X.length + 1) = a at *
  grobner

theorem evidence_nil : 0 < l.evidence [] := Nat.pos_of_ne_zero fun zero =>
  Std.ne_of_lt (possible_nil (l.prior (R := Rat))) <| by
    rw [evidence_eq, show l.evidence (sorted []) = 0 from zero, Semiring.natCast_zero, Semiring.mul_zero]

private theorem living_eq_nil {X : List Nat} (zero : l.evidence X = 0) : l.living X = [] := by
  have all : ∀ v ∈ l.living X, 1 ≤ l.weight X v := by simp [living, select_eq]
  cases h : l.living X with
  | nil => rfl
  | cons v _ => have := all v (by simp [h]); rw [evidence, h, total_cons] at zero; omega

variable {V : Type} {C : Calculator V} (S : C.Sound R)

theorem mean_encloses {value : List Nat → V} {f : Distribution R (Fin l.size) → Corpus (Fin l.size) → R}
    (given : ∀ X, 0 < l.evidence (sorted X) → S.Encloses (value (sorted X)) 𝔼[p ~ l.prior, f p X | X]) :
    S.Encloses (l.mean C value) (ExpectJoint l.prior l.draws f) := by
  let later (more : Nat) (P : Corpus (Fin l.size)) (p : Distribution R (Fin l.size)) : R :=
    (p.iid more).expect fun s => f p (P ++ List.ofFn s)
  let J (more : Nat) (P : Corpus (Fin l.size)) : R := l.prior.expect fun p => likelihood p P * later more P p
  suffices ∀ more P, 0 < l.evidence (sorted P) →
      S.Encloses (l.extend C value more (sorted P)) (J more P / (l.denominator : R)⁻¹ ^ (P.length + more + 1)) by
    refine S.congr (S.mul (this l.draws [] l.evidence_nil) (S.exact _)) ?_
    have power (k : Nat) : (1 : R) / ((l.denominator ^ k : Nat) : R) = (l.denominator : R)⁻¹ ^ k := by
      rw [Field.div_eq_mul_inv, Semiring.one_mul]
      induction k with
      | zero => rw [Nat.pow_zero, Semiring.natCast_one, Semiring.pow_zero, Field.inv_one]
      | succ k ih => rw [Nat.pow_succ, Semiring.natCast_mul, Field.inv_mul, ih, Semiring.pow_succ]
    rw [Fraction.value_ratio, Semiring.natCast_one, Nat.pow_eq, power, List.length_nil, Nat.zero_add,
      Field.div_mul_cancel (l.scale_ne_zero _)]
    exact l.prior.expect_congr fun p => (Semiring.one_mul (later l.draws [] p)).symm
  intro more
  induction more with
  | zero =>
    refine fun P pos => S.congr (S.mul (S.ofNat _) (given P pos)) ?_
    have := Std.ne_of_lt (natCast_pos (R := R) pos)
    have := l.scale_ne_zero (R := R) (P.length + 1)
    simp only [J, later, List.ofFn_zero, List.append_nil, Distribution.expect_const, expect_likelihood, expectGiven_eq,
      Nat.add_zero]
    generalize (l.denominator : R)⁻¹ ^ (P.length + 1) = a at *
    clear given; grind only
  | succ more ih =>
    intro P pos
    have split : J (more + 1) P = ∑ y, J more (P ++ [y]) := by
      refine .trans ?_ (Distribution.expect_sum ..)
      refine sum_congr fun i => congrArg _ ?_
      have longer (p : Distribution R (Fin l.size)) y : likelihood p (P ++ [y]) = likelihood p P * p y := by
        clear later J ih pos; induction P <;> simp_all [likelihood, listProd, Semiring.mul_assoc, Semiring.one_mul, Semiring.mul_one]
      simp only [later, longer, Semiring.mul_assoc, sum_mul_left, List.append_assoc]
      exact congrArg _ (Distribution.iid_expect_succ _ more fun X => f _ (P ++ X))
    show S.Encloses (l.step C (l.extend C value more) (sorted P) l.all |> C.tidy) _
    refine S.tidy ?_
    rw [split, ← sum_div, show l.all = (List.finRange l.size).map Fin.val from List.ext_getElem (by simp [all]) (by simp [all])]
    show S.Encloses _ (listSum (List.finRange l.size) _)
    induction List.finRange l.size with
    | nil => exact S.num 0
    | cons y ys rest =>
      have key : drawing (sorted P) y = sorted (P ++ [y]) := by simp [sorted]
      simp only [List.map_cons, listSum, step]
      rw [computed_eq, key]
      cases h : (l.evidence (sorted (P ++ [y]))).beq 0
      · exact S.add (S.congr (ih _ (Nat.pos_of_ne_zero (Nat.ne_of_beq_eq_false h))) (by
          rw [List.length_append, List.length_singleton, Nat.add_right_comm _ 1 more]; rfl)) rest
      · refine S.congr rest ?_
        rw [show J more (P ++ [y]) = 0 by
          simp only [J, expect_likelihood, l.living_eq_nil (Nat.eq_of_beq_eq_true h), listSum, Semiring.mul_zero]]
        rw [Field.div_eq_mul_inv, Semiring.zero_mul, AddCommMonoid.zero_add]

end Listing

end Innovation.Witness.Sampled
