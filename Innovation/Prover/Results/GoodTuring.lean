import Innovation.Math.Exp.Power
import Innovation.Papers.KalaiVempala.GoodTuring
import Innovation.Papers.Sharper.Consequences
import Innovation.Prover.Joint

/-!
# The missing mass and its estimate, in the words of their claims

Each bound holds in every world, and so for any prior.
-/

namespace Innovation.Prover.Results

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {n K : Nat} {δ c : R}
variable {A : Distribution R Ω → Corpus Ω → Prop}

-- The notation for a chance binds the world and the corpus, and some events here speak of only one.
set_option linter.unusedVariables false

theorem drawn (h : (n : R) ≥ 1) : 1 ≤ n := (natCast_le (R := R)).1 (Semiring.natCast_one (α := R) ▸ h)

theorem in_decimals : (121 / 50 : R) = 242 / 100 := by grind only

private theorem at_least (h : ∀ p : Distribution R Ω, (p.sample n).Pr (A p) ≥ c) : PrJoint D n A ≥ c :=
  le_PrJoint_of_worlds (D.surely_of_forall h)

private theorem at_most (h : ∀ p : Distribution R Ω, (p.sample n).Pr (A p) ≤ c) : PrJoint D n A ≤ c :=
  Joint.mean_le_of_worlds (t := fun p X => indicator (A p X)) (D.surely_of_forall h)

@[prover_fact "large-corpus" says "t > 0 -> Pr_X[t*p(U) < K/(n + 1)] >= 1 - t" effort 2]
theorem missing_mass_small (K_pos : 1 ≤ K) (sparse : Sparse D K) (t : R) :
    t > 0 → Pr[p ~ D, X ~ p ^ n, t * p.mass (U X) < (K : R) / ((n : R) + 1)] ≥ 1 - t :=
  Joint.markov_missingMass K_pos sparse

@[prover_fact "large-corpus" says "delta > 0 -> Pr_X[p(U)/(K + 1) - 1/(delta*|U|) > 0] <= delta*|Omega|/(n + 1)" effort 2]
theorem bound_seldom_positive (sparse : Sparse D K) :
    δ > 0 → Pr[p ~ D, X ~ p ^ n, p.mass (U X) / ((K : R) + 1) - 1 / (δ * (card (U X) : R)) > 0] ≤
      δ * (size Ω : R) / ((n : R) + 1) := fun pos =>
  Joint.mean_le_of_worlds (t := fun p X => indicator _) (sparse.mono fun p few => (large_corpus few n pos).2)

variable [ExpLog R]

@[prover_fact "good-turing" says "n >= 1 -> 0 < gamma <= 1 ->
  Pr_X[abs(p(U) - sr) <= 1/n + 2.42*sqrt(ln(4/gamma)/n)] >= 1 - gamma"]
theorem two_sided (gamma : R) :
    (n : R) ≥ 1 → 0 < gamma ∧ gamma ≤ 1 →
      Pr[p ~ D, X ~ p ^ n, absOf (p.mass (U X) - (singletonRate some X : R)) ≤
      1 / (n : R) + 121 / 50 * sqrt (log (4 / gamma) / (n : R))] ≥ 1 - gamma := fun hn level => at_least fun p => by
  have bound := goodTuring_two_sided p some (drawn hn) level.1 level.2
  simp only [missingMass_some, ← in_decimals] at bound
  exact bound

@[prover_fact "good-turing" says "n > 0 -> s >= 0 -> exp(-(n*s^2))*2 <= gamma ->
  Pr_X[sr <= p(U) + (1/n + 2.42*s)] >= 1 - gamma" effort 2]
theorem estimate_not_high (s gamma : R) :
    (n : R) > 0 → s ≥ 0 → exp (-((n : R) * s ^ 2)) * 2 ≤ gamma →
      Pr[p ~ D, X ~ p ^ n, (singletonRate some X : R) ≤ p.mass (U X) + (1 / (n : R) + 121 / 50 * s)] ≥ 1 - gamma :=
  fun hn hs tail => Joint.goodTuring_below ⟨⟨hn, hs⟩, tail⟩

@[prover_fact "good-turing" says "n > 0 -> s >= 0 -> exp(-(n*s^2))*2 <= gamma -> Pr_X[p(U) <= sr + 2.42*s] >= 1 - gamma"
  effort 2]
theorem estimate_not_low (s gamma : R) :
    (n : R) > 0 → s ≥ 0 → exp (-((n : R) * s ^ 2)) * 2 ≤ gamma →
      Pr[p ~ D, X ~ p ^ n, p.mass (U X) ≤ (singletonRate some X : R) + 121 / 50 * s] ≥ 1 - gamma :=
  fun hn hs tail => Joint.goodTuring_above ⟨⟨hn, hs⟩, tail⟩

@[prover_fact "good-turing" says "n >= 1 -> 0 < gamma <= 1 ->
  Pr_X[sr <= p(U) + (1/n + 2.42*sqrt(ln(2/gamma)/n))] >= 1 - gamma and
  Pr_X[p(U) <= sr + 2.42*sqrt(ln(2/gamma)/n)] >= 1 - gamma"]
theorem one_sided (gamma : R) :
    (n : R) ≥ 1 → 0 < gamma ∧ gamma ≤ 1 →
      Pr[p ~ D, X ~ p ^ n, (singletonRate some X : R) ≤
      p.mass (U X) + (1 / (n : R) + 121 / 50 * sqrt (log (2 / gamma) / (n : R)))] ≥ 1 - gamma ∧
      Pr[p ~ D, X ~ p ^ n, p.mass (U X) ≤ (singletonRate some X : R) + 121 / 50 * sqrt (log (2 / gamma) / (n : R))] ≥
      1 - gamma := fun hn level => by
  have lower (p : Distribution R Ω) := goodTuring_lower p some (drawn hn) level.1 level.2
  have upper (p : Distribution R Ω) := goodTuring_upper p some (drawn hn) level.1 level.2
  simp only [missingMass_some, ← in_decimals] at lower upper
  exact ⟨at_least lower, at_least upper⟩

@[prover_fact "good-turing-simple" says "n >= 1 -> 0 < delta <= 1 ->
  Pr_X[abs(p(U) - sr) <= 3*sqrt(ln(4/delta)/n)] >= 1 - delta"]
theorem two_sided_simple :
    (n : R) ≥ 1 → 0 < δ ∧ δ ≤ 1 →
      Pr[p ~ D, X ~ p ^ n, absOf (p.mass (U X) - (singletonRate some X : R)) ≤ 3 * sqrt (log (4 / δ) / (n : R))] ≥
      1 - δ := fun hn level => at_least fun p => good_turing_simple p (drawn hn) level

@[prover_fact "missing-mass-upper" says "eps >= 0 ->
  Pr_X[p(U) >= sum(y in Omega, p(y)*(1 - p(y))^n) + eps] <= exp(-n*eps^2)"]
theorem missing_mass_not_high (eps : R) :
    eps ≥ 0 → Pr[p ~ D, X ~ p ^ n, p.mass (U X) ≥ (∑ y, p y * power (1 - p y) (n : R)) + eps] ≤
      exp (-(n : R) * eps ^ 2) :=
  fun nonneg => at_most fun p => by
  simp only [power_natCast n rfl, ← sample_expect_missingMass, Ring.neg_mul]
  exact missing_mass_upper p n nonneg

variable [Archimedean R]

@[prover_fact "missing-mass-lower" says "eps >= 0 ->
  Pr_X[p(U) <= sum(y in Omega, p(y)*(1 - p(y))^n) - eps] <= exp(-1.92*n*eps^2)"]
theorem missing_mass_not_low (eps : R) :
    eps ≥ 0 → Pr[p ~ D, X ~ p ^ n, p.mass (U X) ≤ (∑ y, p y * power (1 - p y) (n : R)) - eps] ≤
      exp (-(48 / 25) * (n : R) * eps ^ 2) := fun nonneg => at_most fun p => by
  simp only [power_natCast n rfl, ← sample_expect_missingMass, Ring.neg_mul, show (48 / 25 : R) = 192 / 100 by grind only]
  exact missing_mass_lower p n nonneg

@[prover_fact "good-turing-lower" says "n >= 1 -> 0 < delta <= 1 ->
  Pr_X[p(U) >= sr - 1/n - 2.14*sqrt(ln(2/delta)/n)] >= 1 - delta"]
theorem lower_sharp : (n : R) ≥ 1 → 0 < δ ∧ δ ≤ 1 →
    Pr[p ~ D, X ~ p ^ n, p.mass (U X) ≥ (singletonRate some X : R) - 1 / (n : R) -
    107 / 50 * sqrt (log (2 / δ) / (n : R))] ≥ 1 - δ := fun hn level => at_least fun p => by
  rw [show (107 / 50 : R) = 214 / 100 by grind only]
  exact (good_turing_lower p (drawn hn) level).1

@[prover_fact "good-turing-lower" says "n >= 1 -> 0 < delta <= 1/3 ->
  Pr_X[p(U) >= sr - sqrt(6*ln(2/delta)/n)] >= 1 - delta"]
theorem lower_simple :
    (n : R) ≥ 1 → 0 < δ ∧ δ ≤ 1 / 3 →
      Pr[p ~ D, X ~ p ^ n, p.mass (U X) ≥ (singletonRate some X : R) - sqrt (6 * log (2 / δ) / (n : R))] ≥ 1 - δ :=
  fun hn level =>
  at_least fun p => (good_turing_lower p (drawn hn) ⟨level.1, by grind_linarith⟩).2 level.2

@[prover_fact "singleton-tails" says "n >= 1 -> 0 < delta <= 1 ->
  Pr_X[sr >= sum(y in Omega, p(y)*(1 - p(y))^(n - 1)) + sqrt(2*ln(1/delta)/n)] <= delta and
  Pr_X[sr <= sum(y in Omega, p(y)*(1 - p(y))^(n - 1)) - sqrt(2*ln(1/delta)/n)] <= delta"]
theorem estimate_near_mean :
    (n : R) ≥ 1 → 0 < δ ∧ δ ≤ 1 →
      Pr[p ~ D, X ~ p ^ n, (singletonRate some X : R) ≥
      (∑ y, p y * power (1 - p y) ((n : R) - 1)) + sqrt (2 * log (1 / δ) / (n : R))] ≤ δ ∧
      Pr[p ~ D, X ~ p ^ n, (singletonRate some X : R) ≤
      (∑ y, p y * power (1 - p y) ((n : R) - 1)) - sqrt (2 * log (1 / δ) / (n : R))] ≤ δ := fun hn level => by
  have earlier : (n : R) - 1 = (n - 1 : Nat) := by rw [natCast_sub (drawn hn), Semiring.natCast_one]
  simp only [power_natCast _ earlier, ← sample_expect_singletonRate _ (drawn hn)]
  exact ⟨at_most fun p => (singleton_tails p (drawn hn) level).1, at_most fun p => (singleton_tails p (drawn hn) level).2⟩

end Innovation.Prover.Results
