import Innovation.Framework.Regularity

/-!
# Other things that a learner may observe

Das and Srivastava discuss, and leave open, three changes to what the learner sees: a corpus with false statements,
retrieval, and answers to its questions.

## Main definitions

* `NoisyWorld R Ω` and `noisyPosterior`: the source of the corpus need not be the truth.
* `retrievalPosterior`: the posterior given the corpus and a signal.
* `Questioner R Ω`, with its `answers` and its `model`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω Signal : Type} [FiniteType Ω] [FiniteType Signal]

/-- A world whose documents may be false: a distribution $p$ of documents, and a set $T$ of true statements. -/
structure NoisyWorld (R : Type) [Field R] [LE R] (Ω : Type) [FiniteType Ω] where
  /-- The distribution from which the corpus is drawn. -/
  source : Distribution R Ω
  /-- The true statements. -/
  truth : Ω → Prop

/-- The law of a noisy world given the corpus $X$: each world is weighed by $\prod_i p(x_i)$. -/
def noisyPosterior (D : Probability R (NoisyWorld R Ω)) (X : Corpus Ω)
    (possible : 0 < D.expect fun w => likelihood w.source X) : Probability R (NoisyWorld R Ω) :=
  D.given _ (fun _ => ⟨likelihood_nonneg _ X, likelihood_le_one _ X⟩) possible

/-- The law of the world given the corpus $X$ and the outcome $z$ of a retrieval: each world is weighed by
$\Pr[z \mid p, X] \prod_i p(x_i)$. -/
def retrievalPosterior (D : MetaDistribution R Ω) (X : Corpus Ω) (retrieve : Distribution R Ω → Distribution R Signal)
    (z : Signal) (possible : 0 < D.expect fun p => retrieve p z * likelihood p X) : MetaDistribution R Ω :=
  D.given _ (fun p => ⟨mul_nonneg ((retrieve p).nonneg z) (likelihood_nonneg p X), Semiring.mul_one (1 : R) ▸
    mul_le_mul ((retrieve p).le_one z) (likelihood_le_one p X) OrderedRing.zero_le_one
      (likelihood_nonneg p X)⟩) possible

/-- A learner with feedback. From the answers so far it picks the next statement to ask about, and in the end its
distribution $g$. -/
structure Questioner (R : Type) [Field R] [LE R] (Ω : Type) [FiniteType Ω] where
  /-- The statement to ask about next. -/
  ask : List Bool → Ω
  /-- The distribution to output. -/
  output : List Bool → Distribution R Ω

open Classical in
/-- The answers to the learner's first $m$ questions, each of which is whether a statement lies in $F$. -/
noncomputable def Questioner.answers (L : Questioner R Ω) (facts : Ω → Prop) : Nat → List Bool
  | 0 => []
  | m + 1 => L.answers facts m ++ [decide (facts (L.ask (L.answers facts m)))]

/-- The distribution $g$ that the learner outputs after $m$ questions. -/
noncomputable def Questioner.model (L : Questioner R Ω) (facts : Ω → Prop) (m : Nat) : Distribution R Ω :=
  L.output (L.answers facts m)

end Innovation
