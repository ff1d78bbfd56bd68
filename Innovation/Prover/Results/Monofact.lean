import Innovation.Papers.KalaiVempala.Monofact
import Innovation.Papers.SingletonBound
import Innovation.Prover.Results.GoodTuring

/-! # The bounds by the singleton rate, in the words of their claims -/

namespace Innovation.Prover.Results

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable [ExpLog R] {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {A : LanguageModel R Ω} {n K : Nat} {r δ : R}

-- The notation for a chance binds the world and the corpus, and some events here speak of only one.
set_option linter.unusedVariables false

@[prover_fact "singleton-bound" says "n >= 1 -> 0 < gamma <= 1 ->
  Pr_X[g(H) >= (sr - 1/n - 2.42*sqrt(ln(2/gamma)/n) - Mis)/(K + 1)] >= 1 - K/|Omega| - gamma" effort 2]
theorem singleton_share (sparse : Sparse D K) (regularFacts : ∀ X, X.length = n → Possible D X → RegularFactsAt D X)
    (gamma : R) :
    (n : R) ≥ 1 → 0 < gamma ∧ gamma ≤ 1 →
      Pr[p ~ D, X ~ p ^ n, (A X).mass (H p) ≥
      ((singletonRate some X : R) - 1 / (n : R) - 121 / 50 * sqrt (log (2 / gamma) / (n : R)) -
      Mis (A X) p) / ((K : R) + 1)] ≥ 1 - (K : R) / (size Ω : R) - gamma := fun hn level =>
  in_decimals (R := R) ▸ singleton_bound D A K n gamma (drawn hn) level.1 level.2 sparse regularFacts

@[prover_fact "monofact" says "n >= 1 -> delta > 0 -> 0 < gamma <= 1 ->
  Pr_X[g(H) >= sr - 1/n - 2.42*sqrt(ln(2/gamma)/n) - Mis - K/(delta*|U|)] >= 1 - delta - gamma" effort 2]
theorem by_probabilities (sparse : Sparse D K)
    (regularProbabilities : ∀ X, X.length = n → Possible D X → RegularProbabilitiesAt D X) (gamma : R) :
    (n : R) ≥ 1 → δ > 0 → 0 < gamma ∧ gamma ≤ 1 →
      Pr[p ~ D, X ~ p ^ n, (A X).mass (H p) ≥
      (singletonRate some X : R) - 1 / (n : R) - 121 / 50 * sqrt (log (2 / gamma) / (n : R)) - Mis (A X) p -
      (K : R) / (δ * (card (U X) : R))] ≥ 1 - δ - gamma :=
  fun hn => in_decimals (R := R) ▸ monofact sparse regularProbabilities A (drawn hn)

@[prover_fact "monofact-facts" says "n >= 1 -> delta > 0 -> 0 < gamma <= 1 ->
  Pr_X[g(H) >= sr - 1/n - 2.42*sqrt(ln(2/gamma)/n) - Mis - (|O| + 1)*((K - |O|)/(delta*|U|))] >= 1 - delta - gamma"
  effort 2]
theorem by_facts (sparse : Sparse D K) (regularFacts : ∀ X, X.length = n → Possible D X → RegularFactsAt D X)
    (gamma : R) :
    (n : R) ≥ 1 → δ > 0 → 0 < gamma ∧ gamma ≤ 1 →
      Pr[p ~ D, X ~ p ^ n, (A X).mass (H p) ≥
      (singletonRate some X : R) - 1 / (n : R) - 121 / 50 * sqrt (log (2 / gamma) / (n : R)) - Mis (A X) p -
      ((card (O X) : R) + 1) * (((K : R) - (card (O X) : R)) / (δ * (card (U X) : R)))] ≥ 1 - δ - gamma :=
  fun hn => in_decimals (R := R) ▸ monofact_facts sparse regularFacts A (drawn hn)

private theorem in_ratio {s : R} (h : Pr[p ~ D, X ~ p ^ n, (card (F p) : R) ≤ exp (-s) * card (H p)] = 1) :
    RatioSparse D (exp s) := by
  have inverse : (exp s)⁻¹ = exp (-s) := by have := exp_mul_exp_neg s; clear h; grind only
  simpa only [PrJoint_eq_expect, Probability.Pr, Probability.expect_const, RatioSparse, Probability.Surely,
    Field.div_eq_mul_inv, inverse, CommSemiring.mul_comm (exp (-s))] using h

@[prover_fact "kv-corollary-1" says "Pr_X[|F| <= exp(-s)*|H|] = 1 -> n >= 1 -> 0 < delta <= 1 ->
  Pr_X[g(H) >= sr - Mis - 3*exp(-s)/delta - sqrt(6*ln(6/delta)/n)] >= 1 - delta"]
theorem by_ratio (regularFacts : ∀ X, X.length = n → Possible D X → RegularFactsAt D X)
    (regularProbabilities : ∀ X, X.length = n → Possible D X → RegularProbabilitiesAt D X) (s : R) :
    Pr[p ~ D, X ~ p ^ n, (card (F p) : R) ≤ exp (-s) * (card (H p) : R)] = 1 → (n : R) ≥ 1 → 0 < δ ∧ δ ≤ 1 →
      Pr[p ~ D, X ~ p ^ n, (A X).mass (H p) ≥
      (singletonRate some X : R) - Mis (A X) p - 3 * exp (-s) / δ - sqrt (6 * log (6 / δ) / (n : R))] ≥ 1 - δ :=
  fun sparse hn => kv_corollary_1 (in_ratio sparse) (fun X a b => ⟨regularFacts X a b, regularProbabilities X a b⟩) A
    (fun X => levelSets (A X)) (drawn hn)

@[prover_fact "monofact-r-facts" says "Pr_X[|F| <= exp(-s)*|H|] = 1 -> n >= 1 -> 0 < delta <= 1 ->
  Pr_X[g(H) >= sr - Mis - 3*r*n*exp(-s)/delta - sqrt(6*ln(6/delta)/n)] >= 1 - delta"]
theorem by_r_facts (r_ge : 1 ≤ r) (rRegularFacts : ∀ X, X.length = n → Possible D X → RRegularFactsAt D r X) (s : R) :
    Pr[p ~ D, X ~ p ^ n, (card (F p) : R) ≤ exp (-s) * (card (H p) : R)] = 1 → (n : R) ≥ 1 → 0 < δ ∧ δ ≤ 1 →
      Pr[p ~ D, X ~ p ^ n, (A X).mass (H p) ≥
      (singletonRate some X : R) - Mis (A X) p - 3 * r * (n : R) * exp (-s) / δ - sqrt (6 * log (6 / δ) / (n : R))] ≥
      1 - δ :=
  fun sparse hn => monofact_r_facts (in_ratio sparse) r_ge rRegularFacts A (fun X => levelSets (A X)) (drawn hn)

@[prover_fact "monofact-r-probabilities" says "Pr_X[|F| <= exp(-s)*|H|] = 1 -> n >= 1 -> 0 < delta <= 1 ->
  Pr_X[g(H) >= sr - Mis - 3*r*exp(-s)/delta - sqrt(6*ln(6/delta)/n)] >= 1 - delta"]
theorem by_r_probabilities (r_ge : 1 ≤ r) (rRegularFacts : ∀ X, X.length = n → Possible D X → RRegularFactsAt D r X)
    (rRegularProbabilities : ∀ X, X.length = n → Possible D X → RRegularProbabilitiesAt D r X) (s : R) :
    Pr[p ~ D, X ~ p ^ n, (card (F p) : R) ≤ exp (-s) * (card (H p) : R)] = 1 → (n : R) ≥ 1 → 0 < δ ∧ δ ≤ 1 →
      Pr[p ~ D, X ~ p ^ n, (A X).mass (H p) ≥
      (singletonRate some X : R) - Mis (A X) p - 3 * r * exp (-s) / δ - sqrt (6 * log (6 / δ) / (n : R))] ≥ 1 - δ :=
  fun sparse hn => monofact_r_probabilities (in_ratio sparse) r_ge rRegularFacts rRegularProbabilities A
    (fun X => levelSets (A X)) (drawn hn)

@[prover_fact "monofact-estimate" says "Pr_X[(forall y in U: g(y)*|U| = sr) and (forall y in O: g(y)*|O| = 1 - sr)] = 1 ->
  n >= 1 -> 0 < delta <= 1 -> Pr_X[g(H) <= sr and Mis <= 3*sqrt(ln(4/delta)/n)] >= 1 - delta" effort 2]
theorem two_levels :
    Pr[p ~ D, X ~ p ^ n, (∀ y, U X y → A X y * (card (U X) : R) = (singletonRate some X : R)) ∧
      (∀ y, O X y → A X y * (card (O X) : R) = 1 - (singletonRate some X : R))] = 1 → (n : R) ≥ 1 → 0 < δ ∧ δ ≤ 1 →
      Pr[p ~ D, X ~ p ^ n, (A X).mass (H p) ≤ (singletonRate some X : R) ∧
      Mis (A X) p ≤ 3 * sqrt (log (4 / δ) / (n : R))] ≥ 1 - δ :=
  fun spread hn => monofact_estimate A (holds_of_PrJoint spread) (drawn hn)

/-! ## With the bins of a second model -/

@[prover_fact "kv-corollary-1" says "Pr_X[|F| <= exp(-s)*|H|] = 1 -> n >= 1 -> 0 < delta <= 1 ->
  Pr_X[g(H) >= sr - TV(g, coarsen(p, h)) - 3*exp(-s)/delta - sqrt(6*ln(6/delta)/n)] >= 1 - delta"]
theorem binned_by_ratio (regularFacts : ∀ X, X.length = n → Possible D X → RegularFactsAt D X)
    (regularProbabilities : ∀ X, X.length = n → Possible D X → RegularProbabilitiesAt D X) (s : R)
    (h : Corpus Ω → Distribution R Ω) :
    Pr[p ~ D, X ~ p ^ n, (card (F p) : R) ≤ exp (-s) * (card (H p) : R)] = 1 → (n : R) ≥ 1 → 0 < δ ∧ δ ≤ 1 →
      Pr[p ~ D, X ~ p ^ n, (A X).mass (H p) ≥
      (singletonRate some X : R) - TV (A X) (coarsen p (levelSets (h X))) -
      3 * exp (-s) / δ - sqrt (6 * log (6 / δ) / (n : R))] ≥ 1 - δ :=
  fun sparse hn => kv_corollary_1 (in_ratio sparse) (fun X a b => ⟨regularFacts X a b, regularProbabilities X a b⟩) A
    (fun X => levelSets (h X)) (drawn hn)

@[prover_fact "monofact-r-facts" says "Pr_X[|F| <= exp(-s)*|H|] = 1 -> n >= 1 -> 0 < delta <= 1 ->
  Pr_X[g(H) >= sr - TV(g, coarsen(p, h)) - 3*r*n*exp(-s)/delta - sqrt(6*ln(6/delta)/n)] >= 1 - delta"]
theorem binned_by_r_facts (r_ge : 1 ≤ r) (rRegularFacts : ∀ X, X.length = n → Possible D X → RRegularFactsAt D r X) (s : R)
    (h : Corpus Ω → Distribution R Ω) :
    Pr[p ~ D, X ~ p ^ n, (card (F p) : R) ≤ exp (-s) * (card (H p) : R)] = 1 → (n : R) ≥ 1 → 0 < δ ∧ δ ≤ 1 →
      Pr[p ~ D, X ~ p ^ n, (A X).mass (H p) ≥
      (singletonRate some X : R) - TV (A X) (coarsen p (levelSets (h X))) -
      3 * r * (n : R) * exp (-s) / δ - sqrt (6 * log (6 / δ) / (n : R))] ≥
      1 - δ :=
  fun sparse hn => monofact_r_facts (in_ratio sparse) r_ge rRegularFacts A (fun X => levelSets (h X)) (drawn hn)

@[prover_fact "monofact-r-probabilities" says "Pr_X[|F| <= exp(-s)*|H|] = 1 -> n >= 1 -> 0 < delta <= 1 ->
  Pr_X[g(H) >= sr - TV(g, coarsen(p, h)) - 3*r*exp(-s)/delta - sqrt(6*ln(6/delta)/n)] >= 1 - delta"]
theorem binned_by_r_probabilities (r_ge : 1 ≤ r) (rRegularFacts : ∀ X, X.length = n → Possible D X → RRegularFactsAt D r X)
    (rRegularProbabilities : ∀ X, X.length = n → Possible D X → RRegularProbabilitiesAt D r X) (s : R)
    (h : Corpus Ω → Distribution R Ω) :
    Pr[p ~ D, X ~ p ^ n, (card (F p) : R) ≤ exp (-s) * (card (H p) : R)] = 1 → (n : R) ≥ 1 → 0 < δ ∧ δ ≤ 1 →
      Pr[p ~ D, X ~ p ^ n, (A X).mass (H p) ≥
      (singletonRate some X : R) - TV (A X) (coarsen p (levelSets (h X))) -
      3 * r * exp (-s) / δ - sqrt (6 * log (6 / δ) / (n : R))] ≥ 1 - δ :=
  fun sparse hn => monofact_r_probabilities (in_ratio sparse) r_ge rRegularFacts rRegularProbabilities A
    (fun X => levelSets (h X)) (drawn hn)

@[prover_fact "monofact-binned" says "n >= 1 -> delta > 0 -> 0 < gamma <= 1 ->
  Pr_X[g(H) >= sr - 1/n - 2.42*sqrt(ln(2/gamma)/n) - TV(g, coarsen(p, h)) - K/(delta*|U|)] >= 1 - delta - gamma" effort 2]
theorem binned (sparse : Sparse D K) (regularFacts : ∀ X, X.length = n → Possible D X → RegularFactsAt D X)
    (regularProbabilities : ∀ X, X.length = n → Possible D X → RegularProbabilitiesAt D X) (gamma : R)
    (h : Corpus Ω → Distribution R Ω) :
    (n : R) ≥ 1 → δ > 0 → 0 < gamma ∧ gamma ≤ 1 →
      Pr[p ~ D, X ~ p ^ n, (A X).mass (H p) ≥
      (singletonRate some X : R) - 1 / (n : R) - 121 / 50 * sqrt (log (2 / gamma) / (n : R)) -
      TV (A X) (coarsen p (levelSets (h X))) - (K : R) / (δ * (card (U X) : R))] ≥ 1 - δ - gamma :=
  fun hn => in_decimals (R := R) ▸ monofact_binned sparse (fun X a b => ⟨regularFacts X a b, regularProbabilities X a b⟩) A
    (fun X => levelSets (h X)) (drawn hn)

end Innovation.Prover.Results
