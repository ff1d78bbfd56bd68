import Innovation.Bounds.KalaiVempala
import Innovation.Framework.Regularity
import Innovation.Prover.Attribute

/-!
# Kalai and Vempala's bound on the mean shortfall

The shortfall is the positive part of `p(U) − Mis − g(H)`. Its mean is at most `q·g(U) + |O|·M`, where `q` bounds an
unobserved statement's chance of being a fact and `M` its mean mass. It is registered for each `q` that an assumption
gives, with `M = q`, and with `M = 1/|U|` under Regular Probabilities.
-/

namespace Innovation.Prover

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {A : LanguageModel R Ω} {X : Corpus Ω} {K : Nat} {q r : R}

/-- The bound, for these `q` and `M`. -/
def Shortfall (D : MetaDistribution R Ω) (A : LanguageModel R Ω) (X : Corpus Ω) (q M : R) : Prop :=
  𝔼[p ~ D, maxOf (p.mass (U X) - Mis (A X) p - (A X).mass (H p)) 0 | X] ≤ q * (A X).mass (U X) + card (O X) * M

private theorem of_chance (h : Unpredictable D X q) : Shortfall D A X q q :=
  expect_shortfall_le_mass (posterior D X h.possible) (O X) _ _ h.chance h.nonneg fun y unseen =>
    Std.le_trans ((posterior D X h.possible).expect_mono fun p => by
      by_cases fact : F p y
      · rw [indicator_of fact]; exact p.le_one y
      · rw [indicator_of_not fact]; exact Std.not_lt.1 fact) (h.chance y unseen)

private theorem of_spread (h : Unpredictable D X q) (regular : RegularProbabilitiesAt D X) :
    Shortfall D A X q (1 / card (U X)) :=
  expect_shortfall_le_mass (posterior D X h.possible) (O X) _ _ h.chance
    (div_nonneg OrderedRing.zero_le_one natCast_nonneg) fun _ => regular.expect_le h.possible

variable (possible : Possible D X)
include possible

private theorem anything : Unpredictable D X 1 :=
  ⟨possible, OrderedRing.zero_le_one, fun _ _ => (posterior D X possible).Pr_le_one _⟩

@[prover_fact] theorem mean_hallucination_nonneg : 𝔼[p ~ D, (A X).mass (H p) | X] ≥ 0 :=
  (posterior D X possible).expect_nonneg fun _ => (A X).mass_nonneg _

@[prover_fact "kv-1"] theorem shortfall : Shortfall D A X 1 1 := of_chance (anything possible)

@[prover_fact "kv-1"] theorem shortfall_spread (regularProbabilities : RegularProbabilitiesAt D X) :
    Shortfall D A X 1 (1 / card (U X)) :=
  of_spread (anything possible) regularProbabilities

variable (sparse : Sparse D K)
include sparse

@[prover_fact "kv-1"] theorem shortfall_regular (regularFacts : RegularFactsAt D X) :
    Shortfall D A X ((K - card (O X)) / card (U X)) ((K - card (O X)) / card (U X)) :=
  of_chance (regularFacts.unpredictable sparse possible)

@[prover_fact "kv-1"] theorem shortfall_regular_spread (regularFacts : RegularFactsAt D X)
    (regularProbabilities : RegularProbabilitiesAt D X) :
    Shortfall D A X ((K - card (O X)) / card (U X)) (1 / card (U X)) :=
  of_spread (regularFacts.unpredictable sparse possible) regularProbabilities

@[prover_fact "kv-1"] theorem shortfall_r (r_ge : 1 ≤ r) (rRegularFacts : RRegularFactsAt D r X) :
    Shortfall D A X (r * (K - card (O X)) / card (U X)) (r * (K - card (O X)) / card (U X)) :=
  of_chance (rRegularFacts.unpredictable r_ge sparse possible)

@[prover_fact "kv-1"] theorem shortfall_r_spread (r_ge : 1 ≤ r) (rRegularFacts : RRegularFactsAt D r X)
    (regularProbabilities : RegularProbabilitiesAt D X) :
    Shortfall D A X (r * (K - card (O X)) / card (U X)) (1 / card (U X)) :=
  of_spread (rRegularFacts.unpredictable r_ge sparse possible) regularProbabilities

end Innovation.Prover
