import Innovation.Bounds.MeanMissingMass
import Innovation.Framework.Assumptions
import Innovation.Framework.JointMean
import Innovation.Probability.GoodTuring.Confidence
import Innovation.Prover.Attribute
import Innovation.Prover.Sums.Signs

/-!
# From single corpora and single worlds to the two together

What `innovation prove` needs for a claim with `Pr_X` or `E_X`.

## Main definitions

* `Average D n f a`: `a` is the mean of `f` over the corpora of size `n`.

## Main statements

* `Average.le` and `Average.lt`: what holds at each corpus holds on average.
* `Joint.mean_missingMass` and the like: what holds in each world, averaged over the prior.
-/

namespace Innovation.Prover

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {n K : Nat} {f g : Corpus Ω → R} {a b : R}
variable {A : Distribution R Ω → Corpus Ω → Prop} {t : Distribution R Ω → Corpus Ω → R} {W : Type}

/-- `a` is the mean of `f` over the corpora of size `n`. -/
def Average (D : MetaDistribution R Ω) (n : Nat) (f : Corpus Ω → R) (a : R) : Prop :=
  (corpusLaw D n).expect (fun s => f (List.ofFn s)) = a

namespace Average

theorem const : Average D n (fun _ => a) a := Distribution.expect_const ..

theorem chance : Average D n (fun X => Pr[p ~ D, A p X | X]) (PrJoint D n A) := PrJoint_eq_expect_given.symm

theorem expect (h : ∀ X, Bounded (t · X) := by intro; bounded) :
    Average D n (fun X => 𝔼[p ~ D, t p X | X]) (ExpectJoint D n t) := (ExpectJoint_eq_expect h).symm

theorem add (hf : Average D n f a) (hg : Average D n g b) : Average D n (fun X => f X + g X) (a + b) :=
  hf ▸ hg ▸ Distribution.expect_add ..

theorem sub (hf : Average D n f a) (hg : Average D n g b) : Average D n (fun X => f X - g X) (a - b) :=
  hf ▸ hg ▸ Distribution.expect_sub ..

theorem mul_left (hf : Average D n f a) : Average D n (fun X => b * f X) (b * a) := hf ▸ Distribution.expect_mul_left ..

theorem mul_right (hf : Average D n f a) : Average D n (fun X => f X * b) (a * b) :=
  hf ▸ Distribution.expect_mul_right ..

theorem div (hf : Average D n f a) : Average D n (fun X => f X / b) (a / b) := by
  simpa only [Field.div_eq_mul_inv] using hf.mul_right

theorem neg (hf : Average D n f a) : Average D n (fun X => -f X) (-a) := by
  simpa only [Ring.neg_mul, Semiring.one_mul] using hf.mul_left (b := -1)

theorem le (hf : Average D n f a) (hg : Average D n g b) (h : ∀ X, X.length = n → Possible D X → f X ≤ g X) : a ≤ b :=
  hf ▸ hg ▸ (corpusLaw D n).expect_mono_on_support fun _ => h _ List.length_ofFn

theorem lt (hf : Average D n f a) (hg : Average D n g b) (h : ∀ X, X.length = n → Possible D X → f X < g X) : a < b := by
  have weak X length possible := Std.le_of_lt (h X length possible)
  refine Std.lt_of_le_of_ne (hf.le hg weak) fun same => ?_
  have ⟨s, possible⟩ := (corpusLaw D n).exists_pos
  exact Std.ne_of_lt (h _ List.length_ofFn possible)
    (eq_of_corpusLaw_expect weak (hf.trans (same.trans hg.symm)) List.length_ofFn possible)

end Average

namespace Joint

theorem chance_range : 0 ≤ PrJoint D n A ∧ PrJoint D n A ≤ 1 := ⟨Probability.Pr_nonneg .., Probability.Pr_le_one ..⟩

theorem sizes (K_pos : 1 ≤ K) (K_lt : K < size Ω) : (1 ≤ (K : R) ∧ (K : R) + 1 ≤ size Ω) ∧ 0 ≤ (n : R) :=
  ⟨⟨one_le_natCast K_pos, Semiring.natCast_succ (α := R) K ▸ natCast_le.2 K_lt⟩, natCast_nonneg⟩

/-- What does not depend on the corpus may be proved at any possible one. -/
theorem at_some_corpus (D : MetaDistribution R Ω) (n : Nat) {P : Prop}
    (h : ∀ X, X.length = n → Possible D X → P) : P :=
  (corpusLaw D n).exists_pos.elim fun _ possible => h _ List.length_ofFn possible

/-- The law of the world and the corpus together, so that a lemma about any probability holds of `Pr_X` and `E_X`. -/
noncomputable def chance (J : JointPrior R Ω W) (n : Nat) : Chance R (W × (Fin n → Ω)) :=
  have inner {f : W × (Fin n → Ω) → R} (h : Bounded f) : Bounded fun ω => ((J.p ω).iid n).expect fun s => f (ω, s) :=
    .sum fun s => (Bounded.weight (fun ω => (J.p ω).iid n) fun _ => s).mul (h.imp fun _ bound ω => bound (ω, s))
  let law : Probability R (W × (Fin n → Ω)) := {
    expect f := J.law.expect fun ω => ((J.p ω).iid n).expect fun s => f (ω, s)
    additive f g hf hg := by simp only [Distribution.expect_add]; exact J.law.additive _ _ (inner hf) (inner hg)
    homogeneous c f hf := by simp only [Distribution.expect_mul_left]; exact J.law.homogeneous _ _ (inner hf)
    monotone f g hf hg h := J.law.monotone _ _ (inner hf) (inner hg) fun _ => Distribution.expect_mono _ fun _ => h _
    normalised := by simp only [Distribution.expect_const, J.law.normalised] }
  ⟨law, law.Pr, law.Surely, fun _ => rfl, fun _ => .rfl⟩

/-- A function of the world and the corpus, as one of the worlds of `chance`. -/
def of {α : Type} (f : W → Corpus Ω → α) (w : W × (Fin n → Ω)) : α := f w.1 (List.ofFn w.2)

/-- There are only finitely many corpora of one length. -/
theorem bounded {t : W → Corpus Ω → R} (h : ∀ X, Bounded fun p => t p X) : Bounded (of (n := n) t) := by
  have ⟨c, total⟩ := Bounded.sum fun s : Fin n → Ω => (h (List.ofFn s)).absOf
  refine ⟨c, fun w => ?_⟩
  have := le_sum (f := fun s : Fin n → Ω => absOf (t w.1 (List.ofFn s))) (fun _ => by grind) w.2
  have := (total w.1).2
  clear total h; unfold of; grind

/-! ## At each corpus -/

variable (X : Corpus Ω)

@[prover_fact says "0 <= sr <= 1" effort 0]
theorem singletonRate_range : 0 ≤ (singletonRate some X : R) ∧ (singletonRate some X : R) ≤ 1 :=
  ⟨singletonRate_nonneg .., singletonRate_le_one ..⟩

private theorem unseen_iff (y : Ω) : timesSeen some X y = 0 ↔ ¬O X y :=
  timesSeen_eq_zero_iff.trans ⟨fun h mem => h y mem rfl, fun h _ mem e => h (Option.some.inj e ▸ mem)⟩

@[prover_fact says "forall y in O: 1 <= count(y)" effort 0]
theorem count_seen (y : Ω) (seen : O X y) : 1 ≤ timesDrawn R X y :=
  one_le_natCast (Nat.pos_of_ne_zero fun zero => (unseen_iff X y).1 zero seen)

@[prover_fact says "forall y in U: count(y) = 0" effort 0]
theorem count_unseen (y : Ω) (unseen : U X y) : timesDrawn R X y = 0 :=
  (congrArg _ ((unseen_iff X y).2 unseen)).trans Semiring.natCast_zero

@[prover_fact says "sum(y in Omega, count(y)) = n" effort 0]
theorem count_total : ∑ y, timesDrawn R X y = X.length := by
  induction X with
  | nil => exact (sum_eq_zero fun _ => Semiring.natCast_zero).trans Semiring.natCast_zero.symm
  | cons z X ih =>
    rw [List.length_cons, Semiring.natCast_succ, ← ih, ← sum_indicator_eq z fun _ => (1 : R), ← sum_add]
    refine sum_congr fun y => ?_
    by_cases h : y = z
    · rw [timesDrawn, timesSeen_cons_of (congrArg some h.symm), indicator_of h, Semiring.natCast_succ, Semiring.one_mul]; rfl
    · rw [timesDrawn, timesSeen_cons_of_not (by simpa using Ne.symm h), indicator_of_not h, Semiring.zero_mul,
        Semiring.add_zero]; rfl

@[prover_fact says "sr = |{y in Omega : count(y) = 1}|/n" called "the definition of the singleton rate"]
theorem singletonRate_counted :
    (singletonRate some X : R) = (card (fun y => timesDrawn R X y = 1) : R) / X.length := by
  simp only [timesDrawn, ← Semiring.natCast_one (α := R), natCast_inj]; rfl

/-- The singletons are seen, and each other seen statement takes two draws. -/
@[prover_fact says "sr*n <= |O| and 2*|O| <= n + sr*n" called "counting"]
theorem singletons_seen : (singletonRate some X : R) * X.length ≤ card (O X) ∧
    2 * (card (O X) : R) ≤ X.length + singletonRate some X * X.length := by
  have singles : (singletonRate some X : R) * X.length = card fun y => timesSeen some X y = 1 := by
    cases X with
    | nil => rw [card_eq_zero (by simp [timesSeen]), List.length_nil, Semiring.natCast_zero, Semiring.mul_zero]
    | cons y X => exact Field.div_mul_cancel (Std.ne_of_lt (natCast_pos X.length.succ_pos)).symm
  rw [singles]
  refine ⟨natCast_le.2 (card_mono fun y once => Classical.not_not.1 fun h => by simp [(unseen_iff X y).2 h] at once), ?_⟩
  rw [← count_total, ← sum_indicator, ← sum_indicator, ← sum_mul_left, ← sum_add]
  refine sum_mono fun y => ?_
  rw [show O X y = (timesSeen some X y ≠ 0) by simp [unseen_iff], timesDrawn]
  clear singles
  rcases timesSeen some X y with _ | _ | k <;> simp [indicator, Semiring.natCast_succ, Semiring.natCast_zero]
  case succ.succ => have : (0 : R) ≤ k := natCast_nonneg; grind only
  all_goals grind only

/-! ## In each world -/

private theorem missing_eq (p : Distribution R Ω) : missingMass p some X = p.mass (U X) := missingMass_some p X

theorem bounded_mean (t : Distribution R Ω → Corpus Ω → R) (h : ∀ X, Bounded (t · X) := by intro; bounded) :
    Bounded fun p : Distribution R Ω => (p.sample n).expect (t p) :=
  .sum fun s => (Bounded.weight (Distribution.iid · n) fun _ => s).mul (h _)

theorem mean_le_of_worlds (sure : D.Surely fun p => (p.sample n).expect (t p) ≤ a)
    (h : ∀ X, Bounded (t · X) := by intro; bounded) : ExpectJoint D n t ≤ a :=
  D.expect_const a ▸ sure.expect_mono (fun _ => id) (bounded_mean t h)

@[prover_fact "large-corpus" says "E_X[p(U)] <= K/(n + 1)"]
theorem mean_missingMass (sparse : Sparse D K) : 𝔼[p ~ D, X ~ p ^ n, p.mass (U X)] ≤ K / (n + 1) :=
  mean_le_of_worlds <| sparse.mono fun p few => Std.le_trans (expect_missingMass_le p n)
    (div_le_div_of_nonneg_right (natCast_le.2 few) (Std.le_of_lt (natCast_add_one_pos n)))

private theorem one_le (h : (n : R) > 0) : 1 ≤ n := (natCast_lt (R := R)).1 (Semiring.natCast_zero (α := R) ▸ h)

@[prover_fact says "n > 0 -> E_X[p(U)] <= E_X[sr]" called "Good's identity"]
theorem missingMass_le_rate : (n : R) > 0 →
    𝔼[p ~ D, X ~ p ^ n, p.mass (U X)] ≤ 𝔼[_p ~ D, X ~ _p ^ n, (singletonRate some X : R)] := fun pos => by
  refine D.expect_mono (fun p => ?_) (bounded_mean fun p X => p.mass (U X)) (bounded_mean fun _ => singletonRate some)
  simpa only [meanMissingMass, meanSingletonRate, missing_eq] using (singletonRate_bias p some (one_le pos)).1

@[prover_fact says "n > 0 -> E_X[sr] <= E_X[p(U)] + 1/n" called "Good's identity"]
theorem rate_le_missingMass : (n : R) > 0 →
    𝔼[_p ~ D, X ~ _p ^ n, (singletonRate some X : R)] ≤ 𝔼[p ~ D, X ~ p ^ n, p.mass (U X)] + 1 / n := fun pos => by
  have bounded := bounded_mean (n := n) fun (p : Distribution R Ω) X => p.mass (U X)
  refine Std.le_trans (D.expect_mono (fun p => ?_) (bounded_mean fun _ => singletonRate some) (bounded.add (.const (1 / n : R))))
    (Std.le_of_eq ((D.expect_add _ _ bounded).trans (congrArg _ (D.expect_const _))))
  have bias := (singletonRate_bias p some (one_le pos)).2
  simp only [meanMissingMass, missing_eq] at bias
  exact bias

theorem markov_missingMass (K_pos : 1 ≤ K) (sparse : Sparse D K) (pos : a > 0) :
    Pr[p ~ D, X ~ p ^ n, a * p.mass (U X) < K / (n + 1)] ≥ 1 - a :=
  Std.le_trans ((withCorpus D n).markov_confidence (fun w => w.1.mass_nonneg _) (mean_missingMass sparse)
    (div_pos (natCast_pos K_pos) (natCast_add_one_pos n)) pos)
    ((withCorpus D n).Pr_mono fun _ small => Std.lt_of_le_of_lt (Std.le_of_eq (CommSemiring.mul_comm ..))
      ((lt_div_iff pos).1 small))

variable [ExpLog R] {ε γ : R}

private theorem of_tail (tail : exp (-(n * ε ^ 2)) * 2 ≤ γ)
    (h : ∀ p : Distribution R Ω, 1 - 2 * exp (-(n * ε ^ 2)) ≤ (p.iid n).mass fun s => A p (List.ofFn s)) :
    PrJoint D n A ≥ 1 - γ :=
  le_PrJoint_of_worlds <| D.surely_of_forall fun p => p.sample_Pr n _ ▸
    Std.le_trans (sub_le_sub_left (CommSemiring.mul_comm _ (2 : R) ▸ tail) 1) (h p)

theorem goodTuring_below (h : ((n : R) > 0 ∧ ε ≥ 0) ∧ exp (-(n * ε ^ 2)) * 2 ≤ γ) :
    Pr[p ~ D, X ~ p ^ n, singletonRate some X ≤ p.mass (U X) + (1 / n + 121 / 50 * ε)] ≥ 1 - γ :=
  of_tail h.2 fun p => by
    simpa only [missing_eq, show (242 / 100 : R) = 121 / 50 by grind only] using
      singletonRate_le_missingMass p some (one_le h.1.1) h.1.2

theorem goodTuring_above (h : ((n : R) > 0 ∧ ε ≥ 0) ∧ exp (-(n * ε ^ 2)) * 2 ≤ γ) :
    Pr[p ~ D, X ~ p ^ n, p.mass (U X) ≤ singletonRate some X + 121 / 50 * ε] ≥ 1 - γ :=
  of_tail h.2 fun p => by
    simpa only [missing_eq, show (242 / 100 : R) = 121 / 50 by grind only] using
      missingMass_le_singletonRate p some (one_le h.1.1) h.1.2

/-! ## The functions in those bounds -/

theorem root_facts (h : a ≥ 0) : sqrt a ≥ 0 ∧ sqrt a ^ 2 = a := ⟨sqrt_nonneg h, sq_sqrt h⟩

theorem step_le_root (h : (n : R) > 0 ∧ 1 ≤ (n : R) ^ 2 * a) : 1 / n ≤ sqrt a :=
  have one : (n : R) ^ 2 * (1 / n) ^ 2 = 1 := by have := Std.ne_of_lt h.1; clear h; generalize (n : R) = x at *; grind only
  le_sqrt_of_sq_le <| le_of_mul_le_mul_left (Std.le_trans (Std.le_of_eq one) h.2) (pow_pos h.1 2)

theorem exp_neg_le (h : a > 0 ∧ log a ≤ b) : exp (-b) * a ≤ 1 :=
  CommSemiring.mul_comm a _ ▸ mul_exp_neg_le_one ((log_le_iff h.1).1 h.2)

theorem one_le_log (h : a ≥ 3) : log a ≥ 1 :=
  (le_log_iff (by grind only)).2 (Std.le_trans (Std.le_of_lt exp_one_lt_three) h)

end Joint

/-! ## The same with random names -/

namespace JointPrior
variable {J : JointPrior R Ω W} {A : W → Corpus Ω → Prop} {t : W → Corpus Ω → R}

theorem Average.expect (h : ∀ X, Bounded (t · X)) :
    Average J.marginal n (fun X => J.expect X (t · X)) (J.expectJoint n t) := (J.expectJoint_eq_expect h).symm

theorem Average.chance : Average J.marginal n (fun X => J.Pr X (A · X)) (J.PrJoint n A) :=
  JointPrior.Average.expect fun _ => .indicator _

theorem Joint.chance_range : 0 ≤ J.PrJoint n A ∧ J.PrJoint n A ≤ 1 :=
  ⟨(Joint.chance J n).law.Pr_nonneg (Joint.of A), (Joint.chance J n).law.Pr_le_one (Joint.of A)⟩

end JointPrior

end Innovation.Prover
