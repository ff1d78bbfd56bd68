import Innovation.Bounds.HeavyStatements
import Innovation.Bounds.KalaiVempala
import Innovation.Bounds.Weakening
import Innovation.Framework.Joint
import Innovation.Probability.GoodTuring.Confidence

/-!
# From the missing mass to the monofact rate

Given each corpus, `g(H) ≥ p(U) − …` is likely. In each world, `p(U)` is likely to be nearly the singleton rate or more.
A union bound joins the two.

## Main statements

* `joint_of_missingMass`: any such bound, with the singleton rate in place of `p(U)`.
* `Sparse.additive_partition`: the bound given the corpus, for any partition.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {X : Corpus Ω} {K n : Nat} {δ γ : R}

/-- Kalai and Vempala's Theorem 1 under both kinds of regularity, with Markov's inequality. -/
theorem Sparse.additive_partition (sparse : Sparse D K) (possible : Possible D X) (facts : RegularFactsAt D X)
    (probabilities : RegularProbabilitiesAt D X) (g : Distribution R Ω) (π : Partition Ω) (hδ : 0 < δ) :
    Pr[p ~ D, g.mass (H p) ≥ p.mass (U X) - TV g (coarsen p π) - K / card (U X) / δ | X] ≥ 1 - δ := by
  have h := facts.unpredictable sparse possible
  have mean := expect_shortfall_le (posterior D X possible) (O X) g π h.nonneg h.chance
    (div_nonneg OrderedRing.zero_le_one natCast_nonneg) fun _ => probabilities.expect_le possible
  rw [show ((K : R) - card (O X)) / card (U X) + card (O X) * (1 / card (U X)) = K / card (U X) by
    simp only [Field.div_eq_mul_inv]; generalize (card (U X) : R)⁻¹ = x; grobner] at mean
  exact sparse.additive_of_shortfall possible mean hδ

variable [ExpLog R]

/-- A bound `g(H) ≥ p(U) − charge − slack` that is likely given each corpus holds with the singleton rate, less its
deviation, in place of `p(U)`. -/
theorem joint_of_missingMass {rate charge slack : Distribution R Ω → Corpus Ω → R} (hn : 1 ≤ n) (γ₀ : 0 < γ) (γ₁ :
    γ ≤ 1)
    (given : ∀ X, X.length = n → Possible D X →
      Pr[p ~ D, rate p X ≥ p.mass (U X) - charge p X - slack p X | X] ≥ 1 - δ) :
    Pr[p ~ D, X ~ p ^ n, rate p X ≥
      singletonRate some X - 1 / n - 242 / 100 * sqrt (log (2 / γ) / n) - charge p X - slack p X] ≥ 1 - δ - γ := by
  refine le_PrJoint_of_two (le_PrJoint_of_corpora given)
    (le_PrJoint_of_worlds (D.surely_of_forall fun p => goodTuring_lower p some hn γ₀ γ₁)) fun p X bound estimate => ?_
  rw [show missingMass p some X = p.mass (U X) from missingMass_some p X] at estimate
  generalize sqrt (log (2 / γ) / n) = ε, (1 / n : R) = step at estimate
  grind_linarith

end Innovation
