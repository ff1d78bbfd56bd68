import Innovation.Witness.Sampled.Posterior
import Innovation.Witness.Sampled.Symmetric

/-!
# Counterexamples to claims about a random corpus

Each `Pr_X` and `E_X` of a claim is one more parameter. The checker computes it, or encloses it if it is irrational.
The rest of the claim is evaluated at the empty corpus, which every prior can give.

## Main definitions

* `Sampled.check`: the listing is valid, and the claim is false of it.

## Main statements

* `Sampled.refutes`: a claim for which `check` passes is false over every ordered field.
-/

namespace Innovation.Witness.Sampled

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω V : Type} [FiniteType Ω]

/-- A hypothesis in the library's own words. -/
inductive Hypothesis
  /-- `1 ≤ K` -/ | sparsityPos
  /-- `K < size Ω` -/ | sparsityLt
  /-- `Sparse D K` -/ | sparse
  /-- `D.FiniteSupport` -/ | finiteSupport
  /-- `Symmetric D` -/ | symmetric
  /-- `φ` holds at each possible corpus of size `n`. -/ | everywhere (φ : Formula)

/-- Terms to average over the world and the corpus. In each, the means of the later ones are the parameters from 1 on. -/
abbrev Means := List Term

noncomputable section

/-- What a hypothesis says, given what a formula says at a corpus. -/
def Hypothesis.Holds (D : MetaDistribution R Ω) (K n : Nat) (says : Corpus Ω → Formula → Prop) : Hypothesis → Prop
  | sparsityPos => 1 ≤ K
  | sparsityLt => K < size Ω
  | sparse => Sparse D K
  | finiteSupport => D.FiniteSupport
  | symmetric => Symmetric D
  | everywhere φ => ∀ X, X.length = n → Possible D X → says X φ

/-- What the means really are, and then the user's parameters. -/
def numbers (D : MetaDistribution R Ω) (n : Nat) (M : (Nat → R) → Corpus Ω → Meaning R (Distribution R Ω) Ω)
    (elementary : Elementary → R → R) (ys : Nat → Ω) (parameter : Nat → R) : Means → Nat → R
  | [] => parameter
  | a :: later =>
    push (ExpectJoint D n fun p X => a.valueAt (M (numbers D n M elementary ys parameter later) X) elementary p ys)
      (numbers D n M elementary ys parameter later)

variable (l : Listing) (C : Calculator V)

/-- The parameters at a corpus: its singleton rate, and then the others. -/
def withRate (others : Nat → V) (X : List Nat) : Nat → V := push (C.exact ((l.at X).parameter 0)) others

/-- What the checker makes of `numbers`. -/
def calculated (means : Means) : Nat → V :=
  means.rec (fun i => C.exact (nth l.parameters i (.ofNat 0) id)) fun a _ later =>
    push (C.tidy (l.mean C fun X => ((Term.expectation a).code (l.at X) C (withRate l C later X)).run .start)) later

/-- The test of a hypothesis. -/
def Hypothesis.meets (means : Means) : Hypothesis → Bool
  | sparsityPos => Nat.ble 1 l.sparsity
  | sparsityLt => l.sparsity.blt l.size
  | sparse => every l.worlds fun v => (total l.all fun y => only (Nat.ble 1 (l.share v.masses y)) 1).ble l.sparsity
  | finiteSupport => true
  | symmetric => l.isSymmetric
  | everywhere φ => (C.compare .eq
      (l.mean C fun X => C.indicator ((φ.code (l.at X) C (withRate l C (calculated l C means) X)).run .start))
      (C.ofNat 1)).isYes

/-- The listing is valid and meets the claim's hypotheses, and the conclusion is false. -/
def check (means : Means) (claim : Claim Hypothesis) : Bool :=
  l.isValid && claim.fails (l.at []) C (withRate l C (calculated l C means) []) (·.meets l C means)

end

variable {l : Listing} {C : Calculator V} (S : C.Sound R)

private theorem withRate_encloses {others : Nat → V} {values : Nat → R} (known : ∀ i, S.Encloses (others i) (values i))
    (X : Corpus (Fin l.size)) : ∀ i, S.Encloses (withRate l C others (sorted X) i) (push (singletonRate some X) values i)
  | 0 => S.congr (S.exact _) (l.singletonRate_eq X)
  | i + 1 => known i

private theorem calculated_encloses [l.Valid] (ys : Nat → Fin l.size) : ∀ (means : Means) i, S.Encloses (calculated l C means i)
    (numbers l.prior l.draws (meaning l.prior l.model l.sparsity l.draws l.partition l.fixed) S.meaning ys
      l.fixed.parameter means i)
  | [], _ => S.exact _
  | _ :: later, i + 1 => calculated_encloses ys later i
  | a :: later, 0 => by
    rw [numbers, show ∀ (x : R) f, push x f 0 = x from fun _ _ => rfl]
    refine S.tidy (l.mean_encloses S fun X pos => ?_)
    exact (l.describes pos _).encloses S (withRate_encloses S (calculated_encloses ys later) X) (.expectation a)
      (x := l.model X) (Layout.shows_blank (zs := []) .nil nofun)

/-- The checker is sound. -/
theorem refutes (l : Listing) (means : Means) (claim : Claim Hypothesis) {C : Calculator V} (S : C.Sound R)
    (checked : check l C means claim = true) :
    ¬∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) A K n π own p ys,
      let says X (φ : Formula) := φ.Holds (meaning D A K n π own
        (numbers D n (meaning D A K n π own) S.meaning ys own.parameter means) X) S.meaning p ys
      claim.Holds (·.Holds D K n says) (says []) := fun holds => by
  simp only [check, Listing.isValid, Bool.and_eq_true, Nat.ble_eq, Nat.beq_eq, every_iff, and_assoc] at checked
  obtain ⟨pos, priors, masses, fails⟩ := checked
  have : l.Valid := ⟨pos, priors, masses⟩
  have known := withRate_encloses (l := l) S (calculated_encloses (l := l) S (fun _ => default) means)
  refine (l.describes (X := []) l.evidence_nil _).not_holds S (known []) (fun hypothesis met => ?_) fails (l.model []) _
    (holds _ l.prior ..)
  cases hypothesis with
  | sparsityPos => exact Nat.le_of_ble_eq_true met
  | sparsityLt => exact Nat.lt_of_lt_of_eq (Nat.le_of_ble_eq_true met) List.length_finRange.symm
  | sparse =>
    refine (mixture_surely ..).2 fun i _ => Nat.le_trans (Nat.le_of_eq ?_)
      (Nat.le_of_ble_eq_true (every_iff.1 met _ (List.getElem_mem i.isLt)))
    rw [← natCast_inj (R := R), natCast_total, ← l.sum_all, ← sum_indicator]
    refine sum_congr fun y => ?_
    rw [natCast_only, Semiring.natCast_one, Semiring.mul_one, Nat.ble_eq]
    refine congrArg _ (propext ((lt_div_iff (natCast_pos (l.share_pos _))).trans ?_))
    rw [Semiring.zero_mul, ← Semiring.natCast_zero]; exact natCast_lt
  | finiteSupport => exact mixture_finiteSupport _ _
  | symmetric => exact l.symmetric met
  | everywhere φ =>
    refine holds_of_PrJoint (show ExpectJoint l.prior _ (fun _ X => indicator (φ.Holds (meaning _ _ _ _ _ _ _ X) _ _ _)) = 1 from ?_)
    refine Truth.Tells.of_isYes (S.compare (l.mean_encloses S fun X pos => ?_) (S.num 1) .eq) met
    have possible : Possible (l.prior (R := R)) X := by
      rw [Possible, l.evidence_eq]
      exact mul_pos (pow_pos (Field.IsOrdered.inv_pos_iff.2 (natCast_pos this.pos)) _) (natCast_pos pos)
    exact S.congr (S.indicator ((l.describes pos _).tells S (known X) φ (Layout.shows_blank (zs := []) .nil nofun)))
      ((posterior _ X possible).expect_const _)

end Innovation.Witness.Sampled
