import Innovation.Framework.Posterior

/-!
# The assumptions on the meta-distribution

The paper asks for regularity at every corpus, and its proofs use it at one. So each regularity assumption
has two forms, such as `RegularFactsAt D X` and `RegularFacts D`.

## Main definitions

* `Sparse D K` (Assumption 2.3), `RegularFacts D` (2.4), `RegularProbabilities D` (2.5) and
  `RRegularFacts D r` (A.1).
* `RRegularProbabilities D r`: Kalai and Vempala's Definition 4.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω]

/-- `K`-sparsity: with probability 1, a world has at most `K` facts. -/
def Sparse (D : MetaDistribution R Ω) (K : Nat) : Prop := D.Surely fun p => card (F p) ≤ K

/-- Given the corpus `X`, all unobserved statements are equally likely to be facts. -/
def RegularFactsAt (D : MetaDistribution R Ω) (X : Corpus Ω) : Prop :=
  ∀ y y', U X y → U X y' → Pr[p ~ D, F p y | X] = Pr[p ~ D, F p y' | X]

/-- Given the corpus `X`, all unobserved statements have the same expected mass. -/
def RegularProbabilitiesAt (D : MetaDistribution R Ω) (X : Corpus Ω) : Prop :=
  ∀ y y', U X y → U X y' → 𝔼[p ~ D, p y | X] = 𝔼[p ~ D, p y' | X]

/-- Given the corpus `X`, no unobserved statement is more than `r` times as likely to be a fact as the
average one. -/
def RRegularFactsAt (D : MetaDistribution R Ω) (r : R) (X : Corpus Ω) : Prop :=
  ∀ y, U X y → Pr[p ~ D, F p y | X] ≤ r * (𝔼[p ~ D, (card (unseenFacts p X) : R) | X] / card (U X))

/-- Given the corpus `X`, no unobserved statement has more than `r` times the expected mass of the average one. -/
def RRegularProbabilitiesAt (D : MetaDistribution R Ω) (r : R) (X : Corpus Ω) : Prop :=
  ∀ y, U X y → 𝔼[p ~ D, p y | X] ≤ r * (𝔼[p ~ D, p.mass (U X) | X] / card (U X))

/-- Regular Facts, at every corpus that can occur. -/
def RegularFacts (D : MetaDistribution R Ω) : Prop := ∀ X, Possible D X → RegularFactsAt D X

/-- Regular Probabilities, at every corpus that can occur. -/
def RegularProbabilities (D : MetaDistribution R Ω) : Prop := ∀ X, Possible D X → RegularProbabilitiesAt D X

/-- `r`-Regular Facts, at every corpus that can occur. -/
def RRegularFacts (D : MetaDistribution R Ω) (r : R) : Prop := ∀ X, Possible D X → RRegularFactsAt D r X

/-- `r`-Regular Probabilities, at every corpus that can occur. -/
def RRegularProbabilities (D : MetaDistribution R Ω) (r : R) : Prop :=
  ∀ X, Possible D X → RRegularProbabilitiesAt D r X

end Innovation
