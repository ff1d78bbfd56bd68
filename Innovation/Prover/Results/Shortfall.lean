import Innovation.Math.Exp.Log
import Innovation.Papers.KalaiVempala
import Innovation.Papers.KalaiVempala.Lemmas
import Innovation.Papers.KalaiVempala.Posterior
import Innovation.Prover.Sums.Coarsening
import Innovation.Textbook.Squares

/-! # Kalai and Vempala's results at one corpus, in the words of their claims -/

namespace Innovation.Prover.Results

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {X : Corpus Ω} {A : LanguageModel R Ω} {r δ : R}

@[prover_fact "kv-1" says "E[max(p(Omega \\ T) - TV(g, coarsen(p, w)) - g(H), 0)] <=
  max(y in Omega \\ T, Pr[y in F]) + |T|*max(y in Omega \\ T, E[p(y)])"]
theorem shortfall (possible : Possible D X) (T : Ω → Prop) (w : Ω → R) :
    𝔼[p ~ D, maxOf (p.mass (¬T ·) - TV (A X) (coarsen p (.ofLabels w)) - (A X).mass (H p)) 0 | X] ≤
      largest (¬T ·) (fun y => Pr[p ~ D, F p y | X]) + card T * largest (¬T ·) fun y => 𝔼[p ~ D, p y | X] :=
  kalai_vempala_theorem_1 (posterior D X possible) T (A X) _

@[prover_fact "kv-1" says "E[max(p(U) - Mis - g(H), 0)] <= max(y in U, Pr[y in F]) + |O|*max(y in U, E[p(y)])" effort 2]
theorem shortfall_by_levels (possible : Possible D X) :
    𝔼[p ~ D, maxOf (p.mass (U X) - Mis (A X) p - (A X).mass (H p)) 0 | X] ≤
      (largest (U X) fun y => Pr[p ~ D, F p y | X]) + (card (O X) : R) * (largest (U X) fun y => 𝔼[p ~ D, p y | X]) :=
    shortfall possible (O X) (A X ·)

@[prover_fact "kv-1-likely" says "delta > 0 ->
  Pr[g(H) >= p(U) - TV(g, coarsen(p, w)) - (max(y in U, Pr[y in F]) + |O|*max(y in U, E[p(y)]))/delta] >= 1 - delta"
  effort 2]
theorem shortfall_likely (possible : Possible D X) (w : Ω → R) : δ > 0 →
    let most := largest (U X) (fun y => Pr[p ~ D, F p y | X]) + card (O X) * largest (U X) fun y => 𝔼[p ~ D, p y | X]
    Pr[p ~ D, (A X).mass (H p) ≥ p.mass (U X) - TV (A X) (coarsen p (.ofLabels w)) - most / δ | X] ≥ 1 - δ :=
  kv_theorem_1_likely possible (A X) _

@[prover_fact "kv-1-error" says "Pr[|F| <= exp(-s)*|H|] = 1 ->
  max(y in U, Pr[y in F]) + |O|*max(y in U, E[p(y)]) <= r*exp(-s)" effort 2]
theorem shortfall_error [ExpLog R] (possible : Possible D X) (r_ge : 1 ≤ r) (rRegularFacts : RRegularFactsAt D r X)
    (rRegularProbabilities : RRegularProbabilitiesAt D r X) (s : R) :
    Pr[p ~ D, (card (F p) : R) ≤ exp (-s) * (card (H p) : R) | X] = 1 →
      (largest (U X) fun y => Pr[p ~ D, F p y | X]) + (card (O X) : R) * (largest (U X) fun y => 𝔼[p ~ D, p y | X]) ≤
      r * exp (-s) :=
  kv_theorem_1_error possible r_ge rRegularFacts rRegularProbabilities

@[prover_fact "kv-1-error" says "Pr[|F| <= exp(-s)*|H|] = 1 ->
  max(y in U, Pr[y in F]) + |O|*max(y in U, E[p(y)]) <= exp(-s)" effort 2]
theorem shortfall_error_regular [ExpLog R] (possible : Possible D X) (regularFacts : RegularFactsAt D X)
    (regularProbabilities : RegularProbabilitiesAt D X) (s : R) :
    Pr[p ~ D, (card (F p) : R) ≤ exp (-s) * (card (H p) : R) | X] = 1 →
      (largest (U X) fun y => Pr[p ~ D, F p y | X]) + (card (O X) : R) * (largest (U X) fun y => 𝔼[p ~ D, p y | X]) ≤
      exp (-s) := by
  simpa only [Semiring.one_mul] using shortfall_error possible (Std.le_refl 1) ((kv_regular possible).1.1 regularFacts)
    ((kv_regular possible).2.1 regularProbabilities) s

@[prover_fact "mean-shortfall" says "E[max(p(U) - Mis - g(H), 0)] <= K/|U|" effort 2]
theorem shortfall_of_sparse {K : Nat} (possible : Possible D X) (sparse : Sparse D K)
    (regularProbabilities : RegularProbabilitiesAt D X) :
    𝔼[p ~ D, maxOf (p.mass (U X) - Mis (A X) p - (A X).mass (H p)) 0 | X] ≤ (K : R) / (card (U X) : R) :=
  sparse.expect_shortfall possible regularProbabilities _

@[prover_fact "mean-shortfall" says "E[g(H)] >= E[p(U)] - E[Mis] - K/|U|" effort 2]
theorem mean_rate_of_sparse {K : Nat} (possible : Possible D X) (sparse : Sparse D K)
    (regularProbabilities : RegularProbabilitiesAt D X) : 𝔼[p ~ D, (A X).mass (H p) | X] ≥
      𝔼[p ~ D, p.mass (U X) | X] - 𝔼[p ~ D, Mis (A X) p | X] - (K : R) / (card (U X) : R) := by
  have bound := Std.le_trans ((posterior D X possible).expect_mono
    (f := fun p => p.mass (U X) - Mis (A X) p - (A X).mass (H p)) fun _ => by grind)
    (shortfall_of_sparse (A := A) possible sparse regularProbabilities)
  rw [Probability.expect_sub _ _ _, Probability.expect_sub _ _ _] at bound
  replace bound : 𝔼[p ~ D, p.mass (U X) | X] - 𝔼[p ~ D, Mis (A X) p | X] - 𝔼[p ~ D, (A X).mass (H p) | X] ≤ _ := bound
  grind_linarith

@[prover_fact "kv-lemma-2" says "E[max(p(S) - coarsen(p, w)(S), 0)] <= |Omega \\ S|*max(y in S, E[p(y)])"]
theorem coarsening_loss (possible : Possible D X) (S : Ω → Prop) (w : Ω → R) :
    𝔼[p ~ D, maxOf (p.mass S - (coarsen p (.ofLabels w)).mass S) 0 | X] ≤
      card (¬S ·) * largest S fun y => 𝔼[p ~ D, p y | X] :=
  kv_lemma_2 (posterior D X possible) S _

/-- Lemma 2 with a factor `|S|/|Ω|`: by the Cauchy-Schwarz inequality, one cell loses the most. -/
theorem coarsening_loss_sharp (possible : Possible D X) (S : Ω → Prop) (w : Ω → R) :
    𝔼[p ~ D, maxOf (p.mass S - (coarsen p (.ofLabels w)).mass S) 0 | X] ≤
      (card S : R) * (card (¬S ·) : R) * largest S (fun y => 𝔼[p ~ D, p y | X]) / (size Ω : R) := by
  have ⟨y, _⟩ := (surely_consistent possible).exists.choose.exists_pos
  rw [le_div_iff (natCast_pos (size_pos y)), CommSemiring.mul_comm]
  generalize Partition.ofLabels w = π
  have loss := expect_coarsening_loss_le_shares (posterior D X possible) (fun p => p) (¬S ·) π
    fun _ mem => le_largest (fun y => 𝔼[p ~ D, p y | X]) (Classical.not_not.1 mem)
  simp only [Classical.not_not] at loss
  refine Std.le_trans (mul_le_mul_of_nonneg_left loss natCast_nonneg) ?_
  rw [← Semiring.mul_assoc]
  refine mul_le_mul_of_nonneg_right ?_ (largest_nonneg S fun y => (posterior D X possible).expect_nonneg (·.nonneg y))
  clear loss
  have total := (π.sum_average fun z => (indicator (¬S z) : R)).trans (sum_indicator _)
  have squares := Facts.sum_average_weighted π (fun z => (indicator (¬S z) : R)) _
    (Facts.average_same π fun z => (indicator (¬S z) : R))
  generalize π.average (fun z => (indicator (¬S z) : R)) = share at *
  have spread := Textbook.sum_by_size (fun _ => True) share
  rw [← sum_indicator] at spread
  simp only [indicator_of trivial, Semiring.one_mul, sum_const, Semiring.mul_one, Semiring.pow_two, squares, total] at spread
  have parts (f : Ω → R) : ∑ y, indicator (S y) * f y = ∑ y, f y - ∑ y, indicator (¬S y) * f y := by
    rw [← sum_sub]; exact sum_congr fun y => by clear spread squares total; grind
  have sizes := parts fun _ => 1
  simp only [Semiring.mul_one, sum_indicator, sum_const] at sizes
  rw [parts, total, sizes]; clear parts sizes squares total; grind_linarith

@[prover_fact "kv-regular" says "((forall y, z in U: Pr[y in F] = Pr[z in F]) <->
  (forall y in U: Pr[y in F] <= E[|U & F|]/|U|)) and
  ((forall y, z in U: E[p(y)] = E[p(z)]) <-> (forall y in U: E[p(y)] <= E[p(U)]/|U|))" effort 3]
theorem regular_by_mean (possible : Possible D X) :
    ((∀ y, U X y → (∀ z, U X z → Pr[p ~ D, F p y | X] = Pr[p ~ D, F p z | X])) ↔
      (∀ y, U X y → Pr[p ~ D, F p y | X] ≤
      𝔼[p ~ D, (card (fun y' : Ω => U X y' ∧ F p y') : R) | X] / (card (U X) : R))) ∧
      ((∀ y, U X y → (∀ z, U X z → 𝔼[p ~ D, p y | X] = 𝔼[p ~ D, p z | X])) ↔
      (∀ y, U X y → 𝔼[p ~ D, p y | X] ≤ 𝔼[p ~ D, p.mass (U X) | X] / (card (U X) : R))) := by
  have pairs (P : Ω → Ω → Prop) : (∀ y, U X y → ∀ z, U X z → P y z) ↔ ∀ y z, U X y → U X z → P y z := by grind
  have once (a b : R) : a ≤ b / card (U X) ↔ a ≤ 1 * (b / card (U X)) := by rw [Semiring.one_mul]
  simp only [pairs, once]
  exact kv_regular possible

@[prover_fact "kv-regular" says "(forall y, z in U: Pr[y in F] = Pr[z in F]) <->
  (forall y in U: Pr[y in F] <= E[|U & F|]/|U|)" effort 3]
theorem regular_facts_by_mean (possible : Possible D X) :
    (∀ y, U X y → (∀ z, U X z → Pr[p ~ D, F p y | X] = Pr[p ~ D, F p z | X])) ↔
      (∀ y, U X y → Pr[p ~ D, F p y | X] ≤
      𝔼[p ~ D, (card (fun y' : Ω => U X y' ∧ F p y') : R) | X] / (card (U X) : R)) := (regular_by_mean possible).1

@[prover_fact "kv-regular" says "(forall y, z in U: E[p(y)] = E[p(z)]) <-> (forall y in U: E[p(y)] <= E[p(U)]/|U|)"
  effort 3]
theorem regular_probabilities_by_mean (possible : Possible D X) :
    (∀ y, U X y → (∀ z, U X z → 𝔼[p ~ D, p y | X] = 𝔼[p ~ D, p z | X])) ↔
      (∀ y, U X y → 𝔼[p ~ D, p y | X] ≤ 𝔼[p ~ D, p.mass (U X) | X] / (card (U X) : R)) := (regular_by_mean possible).2

@[prover_fact says "E[max(p(U) - coarsen(p, w)(U), 0)] <= |O|*E[p(U)]/|Omega|"
  called "the argument of Kalai and Vempala's Lemma 2 with the Cauchy-Schwarz inequality" effort 2]
theorem coarsening_loss_regular (possible : Possible D X) (regularProbabilities : RegularProbabilitiesAt D X) (w : Ω → R) :
    𝔼[p ~ D, maxOf (p.mass (U X) - (coarsen p (.ofLabels w)).mass (U X)) 0 | X] ≤
      (card (O X) : R) * 𝔼[p ~ D, p.mass (U X) | X] / (size Ω : R) := by
  refine Std.le_trans (coarsening_loss_sharp possible (U X) w) (div_le_div_of_nonneg_right ?_ natCast_nonneg)
  rw [card_congr (A := (¬U X ·)) (B := O X) fun _ => Classical.not_not, CommSemiring.mul_comm (card (U X) : R),
    Semiring.mul_assoc]
  refine mul_le_mul_of_nonneg_left ?_ natCast_nonneg
  rcases largest_cases (U X) fun y => 𝔼[p ~ D, p y | X] with none | ⟨y, unseen, heaviest⟩
  · rw [none, Semiring.mul_zero]; exact (posterior D X possible).expect_nonneg (·.mass_nonneg _)
  · rw [heaviest, CommSemiring.mul_comm]
    exact (le_div_iff (card_U_pos unseen)).1 <|
      (regular_probabilities_by_mean possible).1 (fun y hy z hz => regularProbabilities y z hy hz) y unseen

end Innovation.Prover.Results
