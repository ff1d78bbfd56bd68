import Innovation.Framework.Joint
import Innovation.Framework.JointPrior
import Innovation.Probability.GoodTuring.Basic

/-!
# Means over the world and the corpus

## Main definitions

* `𝔼[p ~ D, X ~ p ^ n, f]`: the mean of `f` over a world from `D` and `n` draws from that world.
* `corpusLaw D n`: the law of the corpus alone.

## Main statements

* `ExpectJoint_eq_expect`: such a mean is the mean over the corpus of the mean given the corpus.
* `surely_given_of_PrJoint`: what has probability 1 has probability 1 given each possible corpus.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω]

/-- The mean of `f` over the world and the corpus. Written `𝔼[p ~ D, X ~ p ^ n, f p X]`. -/
noncomputable def ExpectJoint (D : MetaDistribution R Ω) (n : Nat) (f : Distribution R Ω → Corpus Ω → R) : R :=
  (withCorpus D n).expect fun w => f w.1 w.2

@[inherit_doc ExpectJoint]
scoped macro "𝔼[" p:ident " ~ " D:term ", " X:ident " ~ " q:ident " ^ " n:term:max ", " f:term "]" : term => do
  unless p.getId == q.getId do Lean.Macro.throwErrorAt q "the corpus is drawn from the world bound just before"
  `(ExpectJoint $D $n fun $p $X => $f)

variable (R) in
/-- How often the statement `y` occurs in the corpus, as a number of the field. -/
noncomputable def timesDrawn (X : Corpus Ω) (y : Ω) : R := timesSeen some X y

/-- The law of a corpus of `n` draws from a world that is drawn from `D`. -/
noncomputable def corpusLaw (D : MetaDistribution R Ω) (n : Nat) : Distribution R (Fin n → Ω) where
  weight s := evidence D (List.ofFn s)
  nonneg s := D.expect_nonneg (likelihood_nonneg · (List.ofFn s))
  sum_one := by
    simpa only [evidence, indicator_of trivial, Semiring.mul_one] using
      (PrJoint_eq_sum (A := fun _ _ => True)).symm.trans ((withCorpus D n).surely_of_forall fun _ => trivial)

variable {D : MetaDistribution R Ω} {n : Nat} {X : Corpus Ω} {f : Distribution R Ω → Corpus Ω → R}
variable {A : Distribution R Ω → Corpus Ω → Prop}

variable {W : Type} {J : JointPrior R Ω W} {u : W → Corpus Ω → R} {B : W → Corpus Ω → Prop}

private theorem evidence_mul {f : W → R} (bounded : Bounded f) :
    evidence J.marginal X * J.expect X f = J.law.expect fun ω => likelihood (J.p ω) X * f ω := by
  by_cases possible : Possible J.marginal X
  · have := Std.ne_of_lt possible
    rw [JointPrior.expect]; grind only
  have ⟨c, within⟩ := bounded
  have weight := Bounded.likelihood X J.p
  have zero : J.law.expect (fun ω => likelihood (J.p ω) X) = 0 :=
    Std.le_antisymm (Std.not_lt.1 possible) (J.marginal.expect_nonneg (likelihood_nonneg · X))
  have lower := J.law.expect_mono (fun ω => mul_le_mul_of_nonneg_left (within ω).1 (likelihood_nonneg (J.p ω) X))
    (weight.mul (.const _)) (weight.mul bounded)
  have upper := J.law.expect_mono (fun ω => mul_le_mul_of_nonneg_left (within ω).2 (likelihood_nonneg (J.p ω) X))
    (weight.mul bounded) (weight.mul (.const _))
  rw [J.law.expect_mul_right _ _, zero, Semiring.zero_mul] at lower upper
  rw [show evidence J.marginal X = 0 from zero, Semiring.zero_mul]
  exact Std.le_antisymm lower upper

theorem JointPrior.expectJoint_eq_expect (bounded : ∀ X, Bounded (u · X)) :
    J.expectJoint n u = (corpusLaw J.marginal n).expect fun s => J.expect (List.ofFn s) (u · (List.ofFn s)) := by
  refine .trans ?_ (sum_congr fun _ => (evidence_mul (bounded _)).symm)
  rw [← J.law.expect_sum _ fun _ => (Bounded.likelihood _ _).mul (bounded _)]
  exact J.law.expect_congr fun ω => sum_congr fun s => congrArg (· * _) ((J.p ω).iid_apply s)

theorem ExpectJoint_eq_expect (bounded : ∀ X, Bounded (f · X)) :
    ExpectJoint D n f = (corpusLaw D n).expect fun s => 𝔼[p ~ D, f p (List.ofFn s) | List.ofFn s] :=
  (JointPrior.plain D).expectJoint_eq_expect bounded

theorem PrJoint_eq_expect_given :
    PrJoint D n A = (corpusLaw D n).expect fun s => Pr[p ~ D, A p (List.ofFn s) | List.ofFn s] :=
  ExpectJoint_eq_expect (f := fun p X => indicator (A p X)) fun _ => .indicator _

/-- Of two functions of the corpus, one never below the other, with the same mean, neither is ever above. -/
theorem eq_of_corpusLaw_expect {u v : Corpus Ω → R} (le : ∀ X, X.length = n → Possible D X → u X ≤ v X)
    (same : (corpusLaw D n).expect (fun s => u (List.ofFn s)) = (corpusLaw D n).expect fun s => v (List.ofFn s))
    (length : X.length = n) (possible : Possible D X) : u X = v X := by
  subst length
  have weighted := eq_of_sum_eq (fun s => ?_) same fun i => X[i.val]
  · change evidence D _ * u (List.ofFn _) = evidence D _ * v (List.ofFn _) at weighted
    rw [List.ofFn_getElem] at weighted
    have := Std.ne_of_lt possible
    clear le same; grind only
  rcases Std.le_iff_lt_or_eq.1 ((corpusLaw D X.length).nonneg s) with pos | zero
  · exact mul_le_mul_of_nonneg_left (le _ List.length_ofFn pos) (Std.le_of_lt pos)
  · rw [← zero, Semiring.zero_mul, Semiring.zero_mul]; exact Std.le_refl _

theorem JointPrior.surely_given_of_PrJoint (sure : J.PrJoint n B = 1) (X : Corpus Ω) (length : X.length = n)
    (possible : Possible J.marginal X) : J.Surely X (B · X) :=
  eq_of_corpusLaw_expect (u := fun X => J.Pr X (B · X)) (v := fun _ => 1)
    (fun X _ possible => (J.posterior X possible).Pr_le_one _)
    (((J.expectJoint_eq_expect fun _ => .indicator _).symm.trans sure).trans (Distribution.expect_const ..).symm)
    length possible

theorem surely_given_of_PrJoint (sure : PrJoint D n A = 1) (X : Corpus Ω) (length : X.length = n)
    (possible : Possible D X) : Surely[p ~ D, A p X | X] :=
  (JointPrior.plain D).surely_given_of_PrJoint sure X length possible

/-- What does not depend on the world and has probability 1 holds at each possible corpus. -/
theorem holds_of_PrJoint {B : Corpus Ω → Prop} (sure : PrJoint D n (fun _ => B) = 1) (X : Corpus Ω)
    (length : X.length = n) (possible : Possible D X) : B X :=
  (Probability.Surely.exists (P := posterior D X possible) (surely_given_of_PrJoint sure X length possible)).choose_spec

theorem JointPrior.holds_of_PrJoint {B : Corpus Ω → Prop} (sure : J.PrJoint n (fun _ => B) = 1) :
    ∀ X, X.length = n → Possible J.marginal X → B X :=
  Innovation.holds_of_PrJoint (D := J.marginal) sure

end Innovation
