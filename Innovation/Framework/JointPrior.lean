import Innovation.Framework.Joint
import Innovation.Probability.FiniteSupport

/-!
# Worlds that hold more than `p`

A verifier, a retrieved set or a model that has had feedback varies with the world, and may toss coins of its own. To
speak of these, let the worlds be any type, of which the distribution `p` is one function among others.

## Main definitions

* `JointPrior R Ω W`: a probability on worlds, and the `p` of each.
* `D.marginal`: the law of `p`. Sparsity, regularity and symmetry are said of it.
* `D.expect X`, `D.Pr X` and `D.Surely X`: given the corpus. `D.expectJoint n` and `D.PrJoint n`: over the corpus too.

For a function of `p` alone, each of these unfolds to its namesake for `D.marginal`. So every result of the library
applies as it stands.
-/

namespace Innovation
open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω W : Type} [FiniteType Ω]

/-- A prior on any type of worlds, each of which has a distribution of documents. -/
structure JointPrior (R : Type) [Field R] [LE R] (Ω : Type) [FiniteType Ω] (W : Type) where
  /-- The law of the world. -/
  law : Probability R W
  /-- The distribution from which a world's corpus is drawn. -/
  p : W → Distribution R Ω

/-- The prior whose worlds hold nothing but `p`. Its marginal unfolds to `D`. -/
def JointPrior.plain (D : MetaDistribution R Ω) : JointPrior R Ω (Distribution R Ω) := ⟨D, fun p => p⟩

namespace JointPrior
variable (D : JointPrior R Ω W) (X : Corpus Ω) (n : Nat)

/-- The law of `p`. -/
def marginal : MetaDistribution R Ω where
  expect f := D.law.expect fun ω => f (D.p ω)
  additive _ _ hf hg := D.law.additive _ _ (hf.comp _) (hg.comp _)
  homogeneous _ _ hf := D.law.homogeneous _ _ (hf.comp _)
  monotone _ _ hf hg h := D.law.monotone _ _ (hf.comp _) (hg.comp _) fun _ => h _
  normalised := D.law.normalised

/-- Bayes' rule: the expectation of `f` given the corpus. -/
def expect (f : W → R) : R := D.law.expect (fun ω => likelihood (D.p ω) X * f ω) / evidence D.marginal X

/-- The probability of `A` given the corpus. -/
noncomputable def Pr (A : W → Prop) : R := D.expect X fun ω => indicator (A ω)

/-- `A` has probability 1 given the corpus. -/
def Surely (A : W → Prop) : Prop := D.Pr X A = 1

/-- The law of the world given the corpus. -/
def posterior (possible : Possible D.marginal X) : Probability R W :=
  { D.law.given (fun ω => likelihood (D.p ω) X) (fun _ => ⟨likelihood_nonneg _ X, likelihood_le_one _ X⟩) possible with
    expect := D.expect X }

/-- The mean of `f` over a world and a corpus of `n` independent draws from its `p`. -/
noncomputable def expectJoint (f : W → Corpus Ω → R) : R :=
  D.law.expect fun ω => ((D.p ω).iid n).expect fun s => f ω (List.ofFn s)

/-- The probability of `A` over the world and the corpus. -/
noncomputable def PrJoint (A : W → Corpus Ω → Prop) : R := D.expectJoint n fun ω X => indicator (A ω X)

variable {D}

theorem finiteSupport_marginal : D.law.FiniteSupport → D.marginal.FiniteSupport
  | ⟨points, sure⟩ => ⟨points.map D.p, sure.mono fun _ => List.mem_map_of_mem⟩

end JointPrior

end Innovation
