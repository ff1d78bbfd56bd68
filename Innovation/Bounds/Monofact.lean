import Innovation.Bounds.HeavyStatements
import Innovation.Bounds.KalaiVempala
import Innovation.Bounds.Weakening
import Innovation.Framework.Joint
import Innovation.Framework.Sparsity
import Innovation.Probability.GoodTuring.Confidence

/-!
# From the missing mass to the monofact rate

Given each corpus, `g(H) ≥ p(U) − …` is likely. In each world, `p(U)` is likely to be nearly the singleton rate or more.
A union bound joins the two.

## Main statements

* `joint_of_missingMass`: any such bound, with the singleton rate in place of `p(U)`.
* `Sparse.additive_partition`: the bound given the corpus, for any partition.
* `RatioSparse.monofact`: the two joined, with the constants of Kalai and Vempala's corollary.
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

/-- `s`-sparsity is `K`-sparsity for some `K` with `K/|U| ≤ e^(−s)`. -/
theorem RatioSparse.exists_sparse {t : R} (sparse : RatioSparse D t) (ht : 0 < t) :
    ∃ K : Nat, Sparse D K ∧ ∀ X, Possible D X → (K : R) / card (U X) ≤ 1 / t := by
  have floor {x : R} (nonneg : 0 ≤ x) (n : Nat) (below : x < n + 1) : ∃ K : Nat, K ≤ x ∧ x < K + 1 := by
    induction n with
    | zero => exact ⟨0, Semiring.natCast_zero (α := R) ▸ nonneg, below⟩
    | succ n ih => exact (Classical.em (x < n + 1)).elim ih fun h =>
      ⟨n + 1, Semiring.natCast_succ (α := R) n ▸ Std.not_lt.1 h, below⟩
  have pos : 0 < 1 + t := by grind_linarith
  obtain ⟨K, lower, upper⟩ := floor (div_nonneg (natCast_nonneg (a := size Ω)) (Std.le_of_lt pos)) (size Ω) <|
    (div_lt_iff pos).2 (by have := mul_pos (natCast_add_one_pos (size Ω)) ht; grind_linarith)
  have few := (ratioSparse_iff ht lower upper).1 sparse
  exact ⟨K, few, fun _ => few.ratio_le ht lower⟩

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

/-- At `γ = 2δ/3`, the deviation is at most `√(6 ln(6/δ)/n)`, unless that is above 1. -/
theorem monofact_deviation_le (δ₀ : 0 < δ) (δ₁ : δ ≤ 1) (small : sqrt (6 * log (6 / δ) / n) ≤ 1) :
    1 / n + 242 / 100 * sqrt (log (2 / (2 * δ / 3)) / n) ≤ sqrt (6 * log (6 / δ) / n) := by
  have ⟨ratio, double⟩ : 2 / (2 * δ / 3) = 3 / δ ∧ 6 / δ = 2 * (3 / δ) := by
    have := Std.ne_of_lt δ₀; clear small; grind only
  have inner := log_div_div_nonneg (c := 3) δ₀ (by grind_linarith) (natCast_nonneg (a := n))
  have half : 1 / 2 ≤ log (2 : R) := (le_log_iff (by grind_linarith)).2 <| by
    have := exp_mul_one_sub_le (1 / 2 : R); generalize exp (1 / 2 : R) = e at this; grind_linarith
  have step : (0 : R) ≤ 1 / n := div_nonneg OrderedRing.zero_le_one natCast_nonneg
  have gap : 6 * (log (3 / δ) / n) + 3 * (1 / n) ≤ 6 * log (6 / δ) / n := by
    have := mul_le_mul_of_nonneg_right half step
    rw [double, log_mul (by grind_linarith) (div_pos (by grind_linarith) δ₀)]
    simp only [Field.div_eq_mul_inv _ (n : R)] at this ⊢
    generalize (n : R)⁻¹ = x, log (3 / δ) = l at this
    clear small inner step ratio double
    grind_linarith
  rw [ratio]
  generalize log (3 / δ) / n = x, 6 * log (6 / δ) / n = y, (1 / n : R) = d at *
  have outer : 0 ≤ y := by grind_linarith
  have a₀ := sqrt_nonneg inner
  have b₀ := sqrt_nonneg outer
  rw [← sq_sqrt inner, ← sq_sqrt outer] at gap
  generalize sqrt x = a, sqrt y = b at *
  clear ratio double half
  have := sq_nonneg a
  have ahead : 242 / 100 * a ≤ b := le_of_sq_le_sq b₀ (by grind_linarith)
  have := mul_nonneg (OrderedAdd.sub_nonneg_iff.2 ahead) (b := 2 - b - 242 / 100 * a) (by grind_linarith)
  grind_linarith

theorem RatioSparse.monofact {s : R} (sparse : RatioSparse D (exp s))
    (regular : ∀ X, X.length = n → Possible D X → RegularFactsAt D X ∧ RegularProbabilitiesAt D X)
    (A : LanguageModel R Ω) (π : Corpus Ω → Partition Ω) (hn : 1 ≤ n) (δ₀ : 0 < δ) (δ₁ : δ ≤ 1) :
    Pr[p ~ D, X ~ p ^ n, (A X).mass (H p) ≥
      singletonRate some X - TV (A X) (coarsen p (π X)) - 3 * exp (-s) / δ - sqrt (6 * log (6 / δ) / n)] ≥ 1 - δ := by
  obtain ⟨K, few, ratio⟩ := sparse.exists_sparse (exp_pos s)
  have third : 0 < δ / 3 := by grind_linarith
  have slack : 1 / exp s / (δ / 3) = 3 * exp (-s) / δ := by
    have := exp_mul_exp_neg s; have := Std.ne_of_lt δ₀; clear ratio regular; grind only
  have likely := joint_of_missingMass (D := D) (γ := 2 * δ / 3) (slack := fun _ _ => 3 * exp (-s) / δ) hn
    (by clear slack; grind_linarith) (by clear slack; grind_linarith) fun X length possible =>
      have ⟨facts, probabilities⟩ := regular X length possible
      possible.weaken (few.additive_partition possible facts probabilities (A X) (π X) third) (Std.le_refl _)
        fun _ _ => Std.le_trans <| slack ▸ sub_le_sub_left
          (div_le_div_of_nonneg_right (ratio X possible) (Std.le_of_lt third)) _
  have deviation := monofact_deviation_le (n := n) δ₀ δ₁
  have slack₀ : 0 ≤ 3 * exp (-s) / δ := div_nonneg (mul_nonneg (OrderedRing.ofNat_nonneg 3) (exp_nonneg _))
      (Std.le_of_lt δ₀)
  clear slack ratio regular
  generalize 3 * exp (-s) / δ = c, sqrt (6 * log (6 / δ) / n) = b, sqrt (log (2 / (2 * δ / 3)) / n) = a, (1 / n : R) =
    d at *
  refine Std.le_trans (by clear likely; grind_linarith) (Std.le_trans likely
    ((withCorpus D n).Pr_mono fun ⟨p, X⟩ bound => ?_))
  dsimp only at bound ⊢
  clear likely
  rcases Std.le_total (a := b) (b := 1) with small | large
  · have := deviation small; grind_linarith
  · have := singletonRate_le_one (R := R) some X
    have := (A X).mass_nonneg (H p)
    have := TV_nonneg (A X) (coarsen p (π X))
    grind_linarith

end Innovation
