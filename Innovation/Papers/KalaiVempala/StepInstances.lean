import Innovation.Bounds.FlatExample
import Innovation.Math.Real
import Innovation.Papers.KalaiVempala.GoodTuring
import Innovation.Papers.KalaiVempala.Lemmas
import Innovation.Papers.KalaiVempala.Posterior

/-!
# Kalai and Vempala's lemmas and Good–Turing bounds, in numbers
-/

namespace Innovation

open Lean.Grind Std Distribution

/-- Let $p$ be uniform on a set $S$ of 99 points out of 100, and let there be one bin. Then $S$ loses $1/100$, and the
bound is $1/99$. -/
@[instance_of "kv-lemma-2"]
theorem instance_kv_lemma_2 :
    let S (y : Fin 100) := ¬y = 0
    let ν : MetaDistribution Rat (Fin 100) := mixture (uniform : Distribution Rat Unit) fun _ => uniformOn S ⟨1, by decide⟩
    let loss := ν.expect fun p => maxOf (p.mass S - (coarsen p (.ofLabels fun _ => ())).mass S) 0
    loss = 1 / 100 ∧ loss ≤ 1 / 99 := by
  intro S ν loss
  have inside : card S = 99 := by
    have := card_add_card_not (· = (0 : Fin 100))
    rw [card_singleton, size_fin] at this
    exact Nat.add_left_cancel (n := 1) this
  have sure (f : Distribution Rat (Fin 100) → Rat) : ν.expect f = f (uniformOn S ⟨1, by decide⟩) := expect_const _ _
  constructor
  · refine (sure _).trans ?_
    rw [show coarsen _ (.ofLabels fun _ => ()) = (uniform : Distribution Rat (Fin 100)) from Distribution.ext fun _ => by
      simp only [uniform_apply, coarsen_apply, Partition.ofLabels, mass_true, card_true],
      uniform_mass, uniformOn_mass, card_congr fun _ => and_self_iff, inside, size_fin]
    grind
  · refine Std.le_trans (kv_lemma_2 ν S _) ?_
    rw [card_congr (B := (· = 0)) fun _ => Classical.not_not, card_singleton, Semiring.natCast_one, Semiring.one_mul]
    refine largest_le (by decide +kernel) fun y mem => ?_
    rw [sure, uniformOn_apply, indicator_of mem, inside]
    decide +kernel

/-- A world is uniform on a random $10^5$ of $10^7$ factoids, and only the empty fact is observed. For any model and any
partition, the expected shortfall is at most $0.0101$. -/
@[instance_of "kv-1-full"]
theorem instance_kv_theorem_1_full : OfFlatPrior (R := Rat) 10000000 fun Y _ _ D _ _ =>
    ∀ (empty : Y) (g : Distribution Rat Y) (π : Partition Y),
      (posterior D [] (possible_nil D)).expect (fun p =>
        maxOf (p.mass (¬· = empty) - TV g (coarsen p π) - g.mass fun y => ¬(0 < p y ∨ y = empty)) 0) ≤ 101 / 10000 := by
  refine of_flatPrior (by decide) fun Y _ _ D K _ hΩ hK _ it empty g π => ?_
  have possible := possible_nil D
  have none : card (O ([] : Corpus Y)) = 0 := card_eq_zero nofun
  have all : card (U ([] : Corpus Y)) = 10000000 := by have := card_O_add_card_U ([] : Corpus Y); omega
  have chance := ((it.symmetric.regularFacts [] possible).unpredictable it.sparse possible).chance
  have mean (y : Y) := (it.symmetric.regularProbabilities [] possible).expect_le possible (y := y) nofun
  rw [none, all, hK] at chance
  rw [all] at mean
  refine Std.le_trans (kv_theorem_1_full _ empty (· = empty) g π) ?_
  rw [card_singleton, Semiring.natCast_one, Semiring.one_mul]
  refine Std.le_trans (OrderedAdd.add_le_add
    (largest_le (by decide +kernel) fun y other => Std.le_trans (Probability.Pr_mono _ fun _ => (·.resolve_right other))
      (chance y nofun))
    (largest_le (by decide +kernel) fun y _ => mean y)) (by decide +kernel)

/-- A world is uniform on a random $10^5$ of $10^7$ statements. At any corpus that can occur, no unobserved statement
has more than the average chance of being a fact, or more than the average mean mass. -/
@[instance_of "kv-regular"]
theorem instance_kv_regular : OfFlatPrior (R := Rat) 10000000 fun _ _ _ D _ _ =>
    ∀ X, Possible D X → RRegularFactsAt D 1 X ∧ RRegularProbabilitiesAt D 1 X :=
  of_flatPrior (by decide) fun _ _ _ _ _ _ _ _ _ it X possible =>
    ⟨(kv_regular possible).1.1 (it.symmetric.regularFacts X possible),
      (kv_regular possible).2.1 (it.symmetric.regularProbabilities X possible)⟩

private theorem error_le {Ω : Type} [FiniteType Ω] {D : MetaDistribution Real Ω} {K : Nat} {X : Corpus Ω}
    (it : FlatPrior D K) (hΩ : size Ω = 10000000) (hK : K = 100000) (possible : Possible D X) :
    largest (U X) (fun y => Pr[p ~ D, F p y | X]) + card (O X) * largest (U X) (fun y => 𝔼[p ~ D, p y | X]) ≤ 1 / 99 := by
  have rarity : exp (-log (99 : Real)) = 1 / 99 := by
    have inverse := exp_mul_exp_neg (log (99 : Real))
    rw [exp_log (by grind_linarith)] at inverse
    generalize exp (-log (99 : Real)) = x at inverse
    grobner
  rw [← Semiring.one_mul (1 / 99), ← rarity]
  refine kv_theorem_1_error possible (Std.le_refl 1) ((it.symmetric.regularFacts X possible).rRegular possible)
    ((it.symmetric.regularProbabilities X possible).rRegular possible (Std.le_refl 1))
    (surely_given possible (it.sparse.mono fun p few _ => ?_))
  have total : card (F p) + card (H p) = _ := card_add_card_not (F p)
  have ratio := (natCast_le (R := Real)).2 (show 99 * card (F p) ≤ card (H p) by omega)
  rw [Semiring.natCast_mul, ← Semiring.ofNat_eq_natCast] at ratio
  rw [rarity]
  generalize (card (F p) : Real) = f, (card (H p) : Real) = h at ratio
  clear rarity total few
  grind_linarith

/-- A world is uniform on a random $10^5$ of $10^7$ statements, so that $e^s = 99$. At any corpus that can occur, the
error term is at most $1/99$. -/
@[instance_of "kv-1-error"]
theorem instance_kv_theorem_1_error : OfFlatPrior (R := Real) 10000000 fun _ _ _ D _ _ => ∀ X, Possible D X →
    largest (U X) (fun y => Pr[p ~ D, F p y | X]) + card (O X) * largest (U X) (fun y => 𝔼[p ~ D, p y | X]) ≤ 1 / 99 :=
  of_flatPrior (by decide) fun _ _ _ _ _ _ hΩ hK _ it _ => error_le it hΩ hK

/-- A world is uniform on a random $10^5$ of $10^7$ statements. At any corpus that can occur, and for any model and
partition, $g(H) \ge p(U) - \|g - p^{\Pi}\|_{\mathrm{TV}} - 10/99$ with probability at least $0.9$. -/
@[instance_of "kv-1-likely"]
theorem instance_kv_theorem_1_likely : OfFlatPrior (R := Real) 10000000 fun Ω _ _ D _ _ =>
    ∀ X (g : Distribution Real Ω) π, Possible D X →
      Pr[p ~ D, g.mass (H p) ≥ p.mass (U X) - TV g (coarsen p π) - 1 / 99 / (1 / 10) | X] ≥ 1 - 1 / 10 :=
  of_flatPrior (by decide) fun _ _ _ _ _ _ hΩ hK _ it _ g π possible =>
    possible.weaken (kv_theorem_1_likely possible g π (by grind_linarith)) (Std.le_refl _) fun _ _ => Std.le_trans <|
      sub_le_sub_left (div_le_div_of_nonneg_right (error_le it hΩ hK possible) (by grind_linarith)) _

/-- The distribution $(0.1, 0.2, 0.3, 0.4)$. -/
def staircase : Distribution Rat (Fin 4) := ⟨fun y => (y.val + 1) / 10, by decide +kernel, by decide +kernel⟩

private theorem staircase_mass (A : Fin 4 → Prop) [DecidablePred A] :
    staircase.mass A = ∑ y, (if A y then 1 else 0) * staircase y :=
  sum_congr fun y => by by_cases h : A y <;> simp only [indicator, h, if_true, if_false]

/-- With $g = (0.1, 0.2, 0.3, 0.4)$ and two bins, the first bin holds the first three statements. -/
@[instance_of "kv-bins"]
theorem instance_kv_bins : ∀ y, staircase y ≤ binEdge staircase 2 1 ↔ y ≠ 3 := by
  simp only [(kv_bins staircase 2 1).2, staircase_mass]
  decide +kernel

/-- On 1,000 statements and with $\varepsilon = 0.05$, the two measures differ by at most $0.05$. The calibration
error of $p$ against itself is 0, so averaging $p$ over its own bins moves it by at most $0.05$. -/
@[instance_of "kv-lemma-7"]
theorem instance_kv_lemma_7 : ∀ g p : Distribution Real (Fin 1000),
    absOf (TV g (coarsen p (logBins g (1 / 20))) - GCE (1 / 20) g p) ≤ 1 / 20 ∧
      TV p (coarsen p (logBins p (1 / 20))) ≤ 1 / 20 := fun g p => by
  have range : (0 : Real) ≤ 1 / 20 ∧ (1 / 20 : Real) ≤ 1 := by constructor <;> grind_linarith
  have near := kv_lemma_7 g p range
  have self := (kv_lemma_7 p p range).1
  rw [GCE_eq_TV p p, (TV_eq_zero_iff (coarsen p _) (coarsen p _)).2 rfl] at self
  generalize TV g _ = a, GCE _ g p = b, TV p _ = c at near self
  grind

private theorem twentieth : (0 : Real) < 1 / 20 ∧ (1 / 20 : Real) ≤ 1 := by constructor <;> grind_linarith

private theorem rare {x : Real} (large : 6 ≤ x) : exp (-x) ≤ 1 / 374 := by
  have := mul_exp_neg_le_one (Std.le_trans le_exp_six (exp_le_exp.2 large))
  grind_linarith

/-- After 10,000 draws among 10,000 equally likely outcomes, the missing mass exceeds its mean by $0.025$ with
probability at most $1/374$. -/
@[instance_of "missing-mass-upper"]
theorem instance_missing_mass_upper :
    let ν : Distribution Real (Fin 10000) := uniform
    let M (s : List (Fin 10000)) := ν.mass (· ∉ s)
    (ν.sample 10000).Pr (fun s => M s ≥ (ν.sample 10000).expect M + 25 / 1000) ≤ 1 / 374 :=
  Std.le_trans (missing_mass_upper _ 10000 (by grind_linarith)) (rare (by rw [← Semiring.ofNat_eq_natCast]; grind only))

/-- After 10,000 draws among 10,000 equally likely outcomes, the missing mass falls short of its mean by $0.018$ with
probability at most $1/374$. -/
@[instance_of "missing-mass-lower"]
theorem instance_missing_mass_lower :
    let ν : Distribution Real (Fin 10000) := uniform
    let M (s : List (Fin 10000)) := ν.mass (· ∉ s)
    (ν.sample 10000).Pr (fun s => M s ≤ (ν.sample 10000).expect M - 18 / 1000) ≤ 1 / 374 :=
  Std.le_trans (missing_mass_lower _ 10000 (by grind_linarith)) (rare (by rw [← Semiring.ofNat_eq_natCast]; grind only))

/-- After 10,000 draws among 10,000 equally likely outcomes, the mean of the estimate is within $10^{-4}$ above the mean
missing mass. -/
@[instance_of "singleton-bias"]
theorem instance_singleton_bias :
    let ν : Distribution Rat (Fin 10000) := uniform
    let M := (ν.sample 10000).expect fun s => ν.mass (· ∉ s)
    let GT := (ν.sample 10000).expect (singletonRate some)
    M ≤ GT ∧ GT ≤ M + 1 / (10000 : Nat) :=
  singleton_bias _ (by decide)

/-- After 10,000 draws among 10,000 equally likely outcomes, the fraction seen once is $0.035$ above its mean with
probability at most $0.05$, and likewise below. -/
@[instance_of "singleton-tails"]
theorem instance_singleton_tails :
    let ν : Distribution Real (Fin 10000) := uniform
    let mean := (ν.sample 10000).expect (singletonRate some)
    (ν.sample 10000).Pr (fun s => singletonRate some s ≥ mean + 35 / 1000) ≤ 1 / 20 ∧
      (ν.sample 10000).Pr (fun s => singletonRate some s ≤ mean - 35 / 1000) ≤ 1 / 20 := by
  have deviation := sqrt_log_le (R := Real) (a := 2) (x := 1 / (1 / 20)) (b := 35 / 1000) rfl (by grind only)
  intro ν mean
  have ⟨upper, lower⟩ := singleton_tails ν (n := 10000) (by decide) twentieth
  exact ⟨Std.le_trans (Probability.Pr_mono _ fun _ => Std.le_trans (OrderedAdd.add_le_right mean deviation)) upper,
    Std.le_trans (Probability.Pr_mono _ fun _ => (Std.le_trans · (sub_le_sub_left deviation mean))) lower⟩

private theorem fortieth {c : Real} (hc : 1 ≤ c ∧ c ≤ 4) : sqrt (log (c / (1 / 20)) / (10000 : Nat)) ≤ 1 / 40 := by
  simpa only [Semiring.one_mul] using sqrt_log_le (a := 1) (x := c / (1 / 20)) (b := 1 / 40) rfl (by grind only)

/-- After 10,000 draws among 10,000 equally likely outcomes, the fraction seen once is within $0.075$ of the missing
mass, with probability at least $0.95$. -/
@[instance_of "good-turing-simple"]
theorem instance_good_turing_simple :
    let ν : Distribution Real (Fin 10000) := uniform
    (ν.sample 10000).Pr (fun s => absOf (ν.mass (· ∉ s) - singletonRate some s) ≤ 75 / 1000) ≥ 1 - 1 / 20 := by
  refine Std.le_trans (good_turing_simple uniform (n := 10000) (by decide) twentieth)
    (Probability.Pr_mono _ fun _ => (Std.le_trans · ?_))
  have := fortieth (c := 4) (by grind only)
  generalize (sqrt _ : Real) = ε at this
  grind_linarith

/-- After 10,000 draws among 10,000 equally likely outcomes, with probability at least $0.95$ the missing mass is at
least the fraction seen once, less $0.054$. -/
@[instance_of "good-turing-lower"]
theorem instance_good_turing_lower :
    let ν : Distribution Real (Fin 10000) := uniform
    (ν.sample 10000).Pr (fun s => ν.mass (· ∉ s) ≥ singletonRate some s - 54 / 1000) ≥ 1 - 1 / 20 := by
  refine Std.le_trans (good_turing_lower uniform (n := 10000) (by decide) twentieth).1
    (Probability.Pr_mono _ fun _ => Std.le_trans ?_)
  have := fortieth (c := 2) (by grind only)
  generalize (sqrt _ : Real) = ε at this
  rw [← Semiring.ofNat_eq_natCast]
  grind_linarith

end Innovation
