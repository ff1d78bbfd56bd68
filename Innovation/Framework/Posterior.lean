import Innovation.Framework.World
import Innovation.Probability.Conditional

/-!
# The posterior

A world `p` is drawn from `D`, and the corpus is drawn i.i.d. from `p`. Conditioning on the corpus is Bayes'
rule: weigh each world by its likelihood, and divide by the probability of the corpus.

## Main definitions

* `Possible D X`: the corpus has positive probability.
* `𝔼[p ~ D, f | X]`, `Pr[p ~ D, A | X]` and `Surely[p ~ D, A | X]`: expectation, probability and probability 1
  given the corpus. At an impossible corpus the first two are `0/0 = 0`.
* `posterior D X h`: the same as a `Probability`, so that its lemmas apply.

## Main statements

* `surely_consistent`: given the corpus, every observed statement is a fact.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω]

/-- The probability of the corpus `X`, among the corpora of its size. -/
def evidence (D : MetaDistribution R Ω) (X : Corpus Ω) : R := D.expect fun p => likelihood p X

/-- The corpus has positive probability, so one can condition on it. -/
def Possible (D : MetaDistribution R Ω) (X : Corpus Ω) : Prop := 0 < evidence D X

/-- Bayes' rule: the expectation of `f` given the corpus. Written `𝔼[p ~ D, f p | X]`. -/
def expectGiven (D : MetaDistribution R Ω) (X : Corpus Ω) (f : Distribution R Ω → R) : R :=
  D.expect (fun p => likelihood p X * f p) / evidence D X

/-- The probability of `A` given the corpus. Written `Pr[p ~ D, A p | X]`. -/
noncomputable def PrGiven (D : MetaDistribution R Ω) (X : Corpus Ω) (A : Distribution R Ω → Prop) : R :=
  expectGiven D X fun p => indicator (A p)

/-- `A` has probability 1 given the corpus. Written `Surely[p ~ D, A p | X]`. -/
def SurelyGiven (D : MetaDistribution R Ω) (X : Corpus Ω) (A : Distribution R Ω → Prop) : Prop :=
  PrGiven D X A = 1

@[inherit_doc expectGiven] scoped notation "𝔼[" p " ~ " D ", " f " | " X "]" => expectGiven D X fun p => f
@[inherit_doc PrGiven] scoped notation "Pr[" p " ~ " D ", " A " | " X "]" => PrGiven D X fun p => A
@[inherit_doc SurelyGiven] scoped notation "Surely[" p " ~ " D ", " A " | " X "]" => SurelyGiven D X fun p => A

/-- The posterior `D_world(· | X)`. -/
def posterior (D : MetaDistribution R Ω) (X : Corpus Ω) (possible : Possible D X) : MetaDistribution R Ω :=
  { Probability.given D (likelihood · X) (fun p => ⟨likelihood_nonneg p X, likelihood_le_one p X⟩) possible with
    expect := expectGiven D X }

variable {D : MetaDistribution R Ω} {X : Corpus Ω} {A : Distribution R Ω → Prop}

theorem posterior_expect (possible : Possible D X) (f : Distribution R Ω → R) :
    (posterior D X possible).expect f = expectGiven D X f := rfl

theorem posterior_Pr (possible : Possible D X) (A : Distribution R Ω → Prop) :
    (posterior D X possible).Pr A = PrGiven D X A := rfl

theorem possible_nil (D : MetaDistribution R Ω) : Possible D [] :=
  show 0 < D.expect fun _ => 1 from D.normalised.symm ▸ OrderedRing.zero_lt_one

theorem expectGiven_of_not_possible (h : ¬Possible D X) (f : Distribution R Ω → R) : expectGiven D X f = 0 := by
  have : 0 ≤ evidence D X := D.expect_nonneg (likelihood_nonneg · X)
  rw [expectGiven, show evidence D X = 0 by grind [Possible], Field.div_zero]

/-- What surely holds in the worlds that can produce the corpus holds surely given the corpus. -/
theorem surely_given (possible : Possible D X) (sure : D.Surely fun p => Consistent p X → A p) :
    (posterior D X possible).Surely A :=
  D.surely_given _ (fun p => ⟨likelihood_nonneg p X, likelihood_le_one p X⟩) possible
    (sure.mono fun p h pos => h ((likelihood_pos_iff p X).1 pos))

theorem surely_consistent (possible : Possible D X) : (posterior D X possible).Surely (Consistent · X) :=
  surely_given possible (D.surely_of_forall fun _ => id)

theorem mixture_possible {ι : Type} [FiniteType ι] (weights : Distribution R ι) (worlds : ι → Distribution R Ω)
    (i : ι) (weighted : 0 < weights i) (consistent : Consistent (worlds i) X) :
    Possible (mixture weights worlds) X :=
  Std.lt_of_lt_of_le (mul_pos weighted ((likelihood_pos_iff _ X).2 consistent))
    (le_sum (f := fun i => weights i * likelihood (worlds i) X)
      (fun i => mul_nonneg (weights.nonneg i) (likelihood_nonneg _ X)) i)

end Innovation
