import Innovation.Framework.JointMean
import Innovation.Math.Exp.Power
import Innovation.Probability.FiniteSupport
import Innovation.Prover.Laws.Basic
import Innovation.Textbook.Basic

/-! # Means of sums over the statements that a random corpus has never, or once -/

namespace Innovation.Textbook

open Lean.Grind Std Prover

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable [ExpLog R] {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {n : Nat}

-- The notation for a mean binds the world and the corpus, and most bodies here speak of only one.
set_option linter.unusedVariables false

private theorem in_each_world {A : Corpus Ω → Ω → Prop} {c q : Distribution R Ω → Ω → R}
    (chance : ∀ (p : Distribution R Ω) y, (p.iid n).expect (fun s => indicator (A (List.ofFn s) y)) * c p y = q p y) :
    𝔼[p ~ D, X ~ p ^ n, ∑ y, indicator (A X y) * c p y] = 𝔼[p ~ D, X ~ p ^ n, ∑ y, q p y] :=
  D.expect_congr fun p => by
    simp only [Distribution.expect_const]
    simp only [Distribution.expect_sum, Distribution.expect_mul_right, chance]

private theorem label_mass (p : Distribution R Ω) (y : Ω) : labelMass p some y = p y :=
  (p.mass_congr fun _ => Option.some_inj).trans (p.mass_singleton y)

private theorem never (c : Distribution R Ω → Ω → R) :
    𝔼[p ~ D, X ~ p ^ n, ∑ y, indicator (U X y) * c p y] = 𝔼[p ~ D, X ~ p ^ n, ∑ y, c p y * power (1 - p y) n] :=
  in_each_world fun p y => by
    have unseen X : U X y ↔ timesSeen some X y = 0 := by
      simp only [timesSeen_eq_zero_iff, U, O, ne_eq, Option.some_inj, List.forall_mem_ne']
    simp only [unseen, expect_unseen, label_mass, power_natCast n rfl, CommSemiring.mul_comm]

private theorem once (drawn : (n : R) ≥ 1) (c : Distribution R Ω → Ω → R) (bounded : ∀ y, Bounded (c · y)) :
    𝔼[p ~ D, X ~ p ^ n, ∑ y, indicator (timesDrawn R X y = 1) * c p y] =
      n * 𝔼[p ~ D, X ~ p ^ n, ∑ y, c p y * p y * power (1 - p y) (n - 1)] := by
  have earlier : (n : R) - 1 = (n - 1 : Nat) := by
    rw [natCast_sub ((natCast_le (R := R)).1 (Semiring.natCast_one (α := R) ▸ drawn)), Semiring.natCast_one]
  have single X (y : Ω) : timesDrawn R X y = 1 ↔ timesSeen some X y = 1 := by
    rw [← natCast_inj (R := R), Semiring.natCast_one, timesDrawn]
  simp only [power_natCast _ earlier, single]
  rw [in_each_world (q := fun p y => n * (c p y * p y * (1 - p y) ^ (n - 1))) fun p y => by
    rw [expect_seen_once, label_mass]; generalize (1 - p y) ^ (n - 1) = x; clear single earlier bounded; grobner]
  simp only [sum_mul_left]
  exact (withCorpus D n).expect_mul_left _ _ <| .sum fun y =>
    ((Bounded.comp (bounded y) Prod.fst).mul (by bounded)).mul (by bounded)

/-- The mean of a sum over the statements that are never drawn, and over those that are drawn once. -/
@[catalogued classical {
  id := "occupancy", kind := "Proposition", title := "What a sample leaves unseen, or sees once"
  background := "The estimator of Good and Turing rests on these two formulas."
  meaning := "The statements that a corpus misses, or has just once, can be counted exactly on average."
  statement := r"Draw a distribution $p$ on a finite set $\Omega$ from any prior, and then $n \ge 1$ independent samples
    from $p$. Let $U$ hold the points that are never drawn, and $S$ those that are drawn once. For any function $w$ on
    $\Omega$, $$\mathbb{E}\Bigl[\sum_{y \in U} w(y)\Bigr] = \mathbb{E}\Bigl[\sum_{y \in \Omega} w(y) (1 -
    p(y))^n\Bigr],$$ and the mean of $\sum_{y \in S} w(y)$ is $n$ times that of $\sum_{y \in \Omega} w(y) \, p(y) (1 -
    p(y))^{n-1}$."
  sketch := r"Given $p$, the number of draws of $y$ is binomial. Sum over $y$."
  functions := ["w"]
  claim := "n >= 1 -> E_X[w(U)] = E_X[sum(y in Omega, w(y)*(1 - p(y))^n)] and
    E_X[w({y in Omega : count(y) = 1})] = n*E_X[sum(y in Omega, w(y)*p(y)*(1 - p(y))^(n - 1))]" }]
theorem occupancy (D : MetaDistribution R Ω) (n : Nat) (w : Ω → R) (drawn : (n : R) ≥ 1) :
    𝔼[p ~ D, X ~ p ^ n, ∑ y, indicator (U X y) * w y] = 𝔼[p ~ D, X ~ p ^ n, ∑ y, w y * power (1 - p y) n] ∧
    𝔼[p ~ D, X ~ p ^ n, ∑ y, indicator (timesDrawn R X y = 1) * w y] =
      n * 𝔼[p ~ D, X ~ p ^ n, ∑ y, w y * p y * power (1 - p y) (n - 1)] :=
  ⟨never _, once drawn _ fun _ => .const _⟩

@[prover_fact "occupancy" says "E_X[p(U)] = E_X[sum(y in Omega, p(y)*(1 - p(y))^n)]" called "the occupancy formula"]
theorem mean_missing_mass :
    𝔼[p ~ D, X ~ p ^ n, p.mass (U X)] = 𝔼[p ~ D, X ~ p ^ n, (∑ y, p y * power (1 - p y) (n : R))] := never _

@[prover_fact "occupancy" says "E_X[|U|] = E_X[sum(y in Omega, (1 - p(y))^n)]" called "the occupancy formula"]
theorem mean_unseen : 𝔼[p ~ D, X ~ p ^ n, (card (U X) : R)] = 𝔼[p ~ D, X ~ p ^ n, (∑ y, power (1 - p y) (n : R))] := by
  simpa only [Semiring.mul_one, Semiring.one_mul, sum_indicator] using never (D := D) (n := n) fun _ _ => 1

@[prover_fact "occupancy" says "E_X[w(U)] = E_X[sum(y in Omega, w(y)*(1 - p(y))^n)]" called "the occupancy formula"]
theorem never_weighted (w : Ω → R) :
    𝔼[p ~ D, X ~ p ^ n, (∑ y, indicator (U X y) * w y)] = 𝔼[p ~ D, X ~ p ^ n, (∑ y, w y * power (1 - p y) (n : R))] :=
  never _

@[prover_fact "occupancy" says "E_X[sum(y in U, w(y)*p(y))] = E_X[sum(y in Omega, w(y)*p(y)*(1 - p(y))^n)]"
  called "the occupancy formula"]
theorem never_by_mass (w : Ω → R) :
    𝔼[p ~ D, X ~ p ^ n, (∑ y, indicator (U X y) * (w y * p y))] =
      𝔼[p ~ D, X ~ p ^ n, (∑ y, w y * p y * power (1 - p y) (n : R))] := never _

@[prover_fact "occupancy" says "n >= 1 ->
  E_X[w({y in Omega : count(y) = 1})] = n*E_X[sum(y in Omega, w(y)*p(y)*(1 - p(y))^(n - 1))]"
  called "the occupancy formula"]
theorem once_weighted (w : Ω → R) :
    (n : R) ≥ 1 → 𝔼[p ~ D, X ~ p ^ n, (∑ y, indicator (timesDrawn R X y = 1) * w y)] =
      (n : R) * 𝔼[p ~ D, X ~ p ^ n, (∑ y, w y * p y * power (1 - p y) ((n : R) - 1))] :=
  fun drawn => (occupancy D n w drawn).2

@[prover_fact "occupancy" says "n >= 1 ->
  E_X[sum(y in {x in Omega : count(x) = 1}, w(y)*p(y))] = n*E_X[sum(y in Omega, w(y)*p(y)^2*(1 - p(y))^(n - 1))]"
  called "the occupancy formula"]
theorem once_by_mass (w : Ω → R) :
    (n : R) ≥ 1 → 𝔼[p ~ D, X ~ p ^ n, (∑ y, indicator (timesDrawn R X y = 1) * (w y * p y))] =
      (n : R) * 𝔼[p ~ D, X ~ p ^ n, (∑ y, w y * p y ^ 2 * power (1 - p y) ((n : R) - 1))] := fun drawn => by
  simpa only [Semiring.pow_two, Semiring.mul_assoc] using once (D := D) drawn (fun p y => w y * p y) fun _ => by bounded

@[prover_fact "occupancy" says "n >= 1 ->
  E_X[p({y in Omega : count(y) = 1})] = n*E_X[sum(y in Omega, p(y)^2*(1 - p(y))^(n - 1))]" called "the occupancy formula"]
theorem mean_single_mass :
    (n : R) ≥ 1 → 𝔼[p ~ D, X ~ p ^ n, p.mass (fun y => timesDrawn R X y = 1)] =
      (n : R) * 𝔼[p ~ D, X ~ p ^ n, (∑ y, p y ^ 2 * power (1 - p y) ((n : R) - 1))] := by
  simpa only [Semiring.one_mul, Distribution.mass] using once_by_mass (D := D) (n := n) fun _ => 1

@[prover_fact "occupancy" says "n >= 1 ->
  E_X[|{y in Omega : count(y) = 1}|] = n*E_X[sum(y in Omega, p(y)*(1 - p(y))^(n - 1))]" called "the occupancy formula"]
theorem mean_singletons :
    (n : R) ≥ 1 → 𝔼[p ~ D, X ~ p ^ n, (card (fun y => timesDrawn R X y = 1) : R)] =
      (n : R) * 𝔼[p ~ D, X ~ p ^ n, (∑ y, p y * power (1 - p y) ((n : R) - 1))] := by
  simpa only [Semiring.mul_one, Semiring.one_mul, sum_indicator] using once_weighted (D := D) (n := n) fun _ => 1

@[prover_fact "occupancy" says "n >= 1 -> E_X[sr] = E_X[sum(y in Omega, p(y)*(1 - p(y))^(n - 1))]"
  called "the occupancy formula"]
theorem mean_singleton_rate :
    (n : R) ≥ 1 → 𝔼[p ~ D, X ~ p ^ n, (singletonRate some X : R)] =
      𝔼[p ~ D, X ~ p ^ n, (∑ y, p y * power (1 - p y) ((n : R) - 1))] := fun drawn => D.expect_congr fun p => by
  obtain _ | k := n
  · rw [Semiring.natCast_zero] at drawn; exact (Std.not_le.2 OrderedRing.zero_lt_one drawn).elim
  have earlier : ((k + 1 : Nat) : R) - 1 = k := by rw [Semiring.natCast_succ]; clear drawn; grobner
  refine ((meanSingletonRate_succ p some k).trans (meanMissingMass_eq p some k)).trans ?_
  simp only [Distribution.expect_const, power_natCast k earlier, label_mass, CommSemiring.mul_comm]

@[prover_fact "occupancy" says "n >= 1 -> n*(E_X[sr] - E_X[p(U)]) = E_X[p({y in Omega : count(y) = 1})]"
  called "Good's identity"]
theorem singleton_rate_excess : (n : R) ≥ 1 →
    (n : R) * (𝔼[p ~ D, X ~ p ^ n, (singletonRate some X : R)] - 𝔼[p ~ D, X ~ p ^ n, p.mass (U X)]) =
      𝔼[p ~ D, X ~ p ^ n, p.mass (fun y => timesDrawn R X y = 1)] := fun drawn => by
  rw [mean_singleton_rate drawn, mean_missing_mass, mean_single_mass drawn]
  obtain _ | k := n
  · rw [Semiring.natCast_zero] at drawn; exact (Std.not_le.2 OrderedRing.zero_lt_one drawn).elim
  have earlier : ((k + 1 : Nat) : R) - 1 = k := by rw [Semiring.natCast_succ]; clear drawn; grobner
  simp only [power_natCast k earlier, power_natCast (k + 1) rfl, ExpectJoint]
  rw [← Probability.expect_sub _ _ _]
  refine congrArg _ (Probability.expect_congr _ fun w => ?_)
  rw [← sum_sub]
  refine sum_congr fun y => ?_
  rw [Semiring.pow_succ (1 - w.1 y) k]; generalize (1 - w.1 y) ^ k = x; clear drawn earlier; grobner

/-! ## Within a set, and with weights, that may depend on the world -/

private theorem indicator_and (P Q : Prop) : (indicator (P ∧ Q) : R) = indicator P * indicator Q := by grind

@[prover_fact "occupancy" says "E_X[sum(y in U & T, v(y))] = E_X[sum(y in T, v(y)*(1 - p(y))^n)]"
  called "the occupancy formula" effort 2]
theorem never_within (T : Distribution R Ω → Ω → Prop) (v : Distribution R Ω → Ω → R) :
    𝔼[p ~ D, X ~ p ^ n, (∑ y, indicator (U X y ∧ T p y) * v p y)] =
      𝔼[p ~ D, X ~ p ^ n, (∑ y, indicator (T p y) * (v p y * power (1 - p y) (n : R)))] := by
  simpa only [indicator_and, Semiring.mul_assoc] using never (D := D) (n := n) fun p y => indicator (T p y) * v p y

@[prover_fact "occupancy" says "E_X[|T & U|] = E_X[sum(y in T, (1 - p(y))^n)]" called "the occupancy formula"]
theorem unseen_within (T : Distribution R Ω → Ω → Prop) : 𝔼[p ~ D, X ~ p ^ n, (card (fun y => T p y ∧ U X y) : R)] =
    𝔼[p ~ D, X ~ p ^ n, (∑ y, indicator (T p y) * power (1 - p y) (n : R))] := by
  simpa only [Semiring.mul_one, Semiring.one_mul, sum_indicator, and_comm (a := T _ _)] using
    never_within (D := D) (n := n) T fun _ _ => 1

@[prover_fact "union-bound" says "Pr_X[exists y in U: y in T] <= E_X[sum(y in T, (1 - p(y))^n)]" called "the union bound"]
theorem some_unseen (T : Distribution R Ω → Ω → Prop) : Pr[p ~ D, X ~ p ^ n, ∃ y, U X y ∧ T p y] ≤
    𝔼[p ~ D, X ~ p ^ n, (∑ y, indicator (T p y) * power (1 - p y) (n : R))] := by
  simp only [← unseen_within, and_comm (a := U _ _)]
  exact (withCorpus D n).expect_mono (fun _ => Facts.count_of_exists _) (by bounded) (by bounded)

@[prover_fact "union-bound" says "Pr_X[forall y in T: y in O] >= 1 - E_X[sum(y in T, (1 - p(y))^n)]" called "the union bound"]
theorem all_seen (T : Distribution R Ω → Ω → Prop) : Pr[p ~ D, X ~ p ^ n, ∀ y, T p y → O X y] ≥
    1 - 𝔼[p ~ D, X ~ p ^ n, (∑ y, indicator (T p y) * power (1 - p y) (n : R))] :=
  Std.le_trans (sub_le_sub_left (some_unseen T) 1) <| Std.le_of_eq <| ((withCorpus D n).Pr_not _).symm.trans <|
    (withCorpus D n).Pr_congr fun _ => by simp only [U]; grind

@[prover_fact "occupancy" says "E_X[Z*indicator(|O & T| = 0)] = E_X[Z*(1 - p(T))^n]" called "the independence of the draws"]
theorem set_missed (T : Distribution R Ω → Ω → Prop) (Z : Distribution R Ω → R) :
    𝔼[p ~ D, X ~ p ^ n, Z p * indicator ((card (fun y => O X y ∧ T p y) : R) = 0)] =
      𝔼[p ~ D, X ~ p ^ n, Z p * power (1 - p.mass (T p)) (n : R)] := D.expect_congr fun p => by
  classical
  let label y := if T p y then some () else none
  have mass : labelMass p label () = p.mass (T p) := p.mass_congr fun y => by simp [label]
  have missed X : (card (fun y => O X y ∧ T p y) : R) = 0 ↔ timesSeen label X () = 0 := by
    rw [← Semiring.natCast_zero (α := R), natCast_inj, ← Nat.le_zero, ← Nat.not_lt, card_pos_iff]
    simp [timesSeen_eq_zero_iff, label, O]
  simp only [Distribution.expect_const, Distribution.expect_mul_left, missed, expect_unseen, mass, power_natCast n rfl]

@[prover_fact "occupancy" says "Pr_X[|O & T| = 0] = E_X[(1 - p(T))^n]" called "the independence of the draws"]
theorem chance_set_missed (T : Distribution R Ω → Ω → Prop) :
    Pr[p ~ D, X ~ p ^ n, (card (fun y => O X y ∧ T p y) : R) = 0] = 𝔼[p ~ D, X ~ p ^ n, power (1 - p.mass (T p)) (n : R)] := by
  have := set_missed (D := D) (n := n) T fun _ => 1
  simp only [Semiring.one_mul] at this
  exact this

@[prover_fact "occupancy" says "E_X[sum(y in U, v(y))] = E_X[sum(y in Omega, v(y)*(1 - p(y))^n)]"
  called "the occupancy formula" effort 2]
theorem never_varying (v : Distribution R Ω → Ω → R) :
    𝔼[p ~ D, X ~ p ^ n, (∑ y, indicator (U X y) * v p y)] =
      𝔼[p ~ D, X ~ p ^ n, (∑ y, v p y * power (1 - p y) (n : R))] := never _

@[prover_fact "occupancy" says "n >= 1 ->
  E_X[sum(y in {x in T : count(x) = 1}, v(y))] = n*E_X[sum(y in T, v(y)*p(y)*(1 - p(y))^(n - 1))]"
  called "the occupancy formula" effort 2]
theorem once_within (T : Distribution R Ω → Ω → Prop) (v : Distribution R Ω → Ω → R) (boundedv : ∀ y, Bounded (v · y)) :
    (n : R) ≥ 1 → 𝔼[p ~ D, X ~ p ^ n, (∑ y, indicator (T p y ∧ timesDrawn R X y = 1) * v p y)] =
      (n : R) * 𝔼[p ~ D, X ~ p ^ n, (∑ y, indicator (T p y) * (v p y * p y * power (1 - p y) ((n : R) - 1)))] :=
  fun drawn => by
    simpa only [and_comm (a := T _ _), indicator_and, Semiring.mul_assoc] using
      once (D := D) drawn (fun p y => indicator (T p y) * v p y) fun y => .mul (by bounded) (boundedv y)

end Innovation.Textbook
