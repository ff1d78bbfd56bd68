import Innovation.Bounds.PairExample

/-!
# Three priors on worlds with two facts

Each meets one form of regularity, and is shown to miss the stronger form.

## Main definitions

* `fair`: regular at every corpus.
* `anchored`: regular at the corpus `X`, and not at the empty one.
* `biased`: 2-regular at every corpus, and not regular at `X`.
-/

namespace Innovation.PairExample

open Lean.Grind Std

/-- The world has two facts of mass $1/2$, chosen uniformly at random. So $K = 2$, $p(U) = 1/2$, and the prior is
symmetric and has finite support. Given the corpus, statement 1 is a fact with probability $1/99$. -/
noncomputable def fair : MetaDistribution Rat Ω := symmetrized (.uniform (Ω := Unit)) fun _ => world

/-- The world has two facts of mass $1/2$: statement 0, and a uniformly random other one. So $K = 2$ and
$p(U) = 1/2$. The prior has finite support, and is regular at this corpus but not at the empty one. -/
noncomputable def anchored : MetaDistribution Rat Ω := shuffled (· = 0) (.uniform (Ω := Unit)) fun _ => world

private theorem shuffled_pairs {L : Type} (label : Ω → L)
    (regular : RegularFactsAt (shuffled label (.uniform (Ω := Unit)) fun _ => world) X) :
    Pairs (shuffled label (.uniform (Ω := Unit)) fun _ => world) (1 / 99) :=
  .of_regular (by unfold shuffled; exact mixture_finiteSupport _ _)
    (shuffled_surely _ _ _ fun _ _ => ⟨(card_F_relabel _ _).trans world_isPair.1, fun _ => world_isPair.2 _⟩)
    (shuffled_possible _ _ _ () ((Distribution.uniformOn_pos_iff _ ()).2 trivial) world_consistent) regular

theorem fair_symmetric : Symmetric fair := by unfold fair; exact symmetrized_symmetric _ _

theorem fair_pairs : Pairs fair (1 / 99) := by
  have regular : RegularFactsAt fair X := (regular_of_invariant fun _ _ _ _ => fair_symmetric _).1
  unfold fair symmetrized at *; exact shuffled_pairs _ regular

theorem anchored_regular : RegularFactsAt anchored X ∧ RegularProbabilitiesAt anchored X := by
  unfold anchored
  exact regular_of_invariant fun y y' hy hy' => shuffled_invariant _ _ _ ⟨.swap y y', fun z => by
    simp only [U, O, X, List.mem_singleton] at hy hy'
    simp only [Permutation.swap]; grind only⟩

theorem anchored_pairs : Pairs anchored (1 / 99) := by
  have regular := anchored_regular.1
  unfold anchored at *; exact shuffled_pairs _ regular

/-- Before any data, statement 0 is surely a fact, and statement 1 is not. -/
theorem anchored_not_regular : ¬RegularFacts anchored := fun regular => by
  have zero : anchored.Surely (F · 0) := by
    unfold anchored
    exact shuffled_surely _ _ _ fun _ σ => world_consistent _ (List.mem_singleton.2 ((σ.2 0).mpr rfl))
  have before := ((regular [] (possible_nil _)).unpredictable anchored_pairs.sparse (possible_nil _)).chance 0 nofun
  rw [show Pr[p ~ anchored, F p 0 | []] = 1 from surely_given (possible_nil _) (zero.mono fun _ fact _ => fact),
    card_eq_zero (A := O []) nofun, card_congr (A := U []) (B := fun _ => True) (by simp [U, O]), card_true,
    size_fin] at before
  exact absurd before (by decide +kernel)

/-- Worlds in which statement 1 is a fact count twice. -/
private noncomputable def bias (p : Distribution Rat Ω) : Rat := 1 + indicator (F p 1)

private theorem bias_bounded : Bounded bias := by unfold bias; bounded

private theorem one_le_expect_bias (D : MetaDistribution Rat Ω) : 1 ≤ D.expect bias :=
  D.normalised ▸ D.expect_mono (fun _ => by unfold bias; grind) (hg := bias_bounded)

/-- The world has two facts of mass $1/2$, and a pair that holds statement 1 is twice as likely as one that does not.
So $K = 2$ and $p(U) = 1/2$, and the prior has finite support and $r$-Regular Facts for $r = 2$. Given the corpus,
statement 1 is a fact with probability $1/50$, so Regular Facts fails. -/
noncomputable def biased : MetaDistribution Rat Ω :=
  have := bias_bounded
  have := one_le_expect_bias fair
  { expect f := fair.expect (fun p => bias p * f p) / fair.expect bias
    additive f g _ _ := by simp only [Semiring.left_distrib]; rw [fair.expect_add _ _]; grind only
    homogeneous c f _ := by rw [Field.mul_div, ← fair.expect_mul_left _ _]; congr 2; grind only
    monotone f g _ _ h := div_le_div_of_nonneg_right
      (fair.expect_mono fun p => mul_le_mul_of_nonneg_left (h p) (by unfold bias; grind)) (by grind only)
    normalised := by simp only [Semiring.mul_one]; grind only }

private theorem biased_expect (f) : biased.expect f = fair.expect (fun p => bias p * f p) / fair.expect bias := rfl

private theorem biased_surely {A} (sure : fair.Surely A) : biased.Surely A := by
  have := bias_bounded
  have := one_le_expect_bias fair
  rw [Probability.Surely, Probability.Pr, biased_expect, sure.expect_congr (g := bias) (by grind)]
  grind only

private theorem biased_possible {Y : Corpus Ω} : Possible biased Y ↔ Possible fair Y := by
  have := bias_bounded
  have between (p) : likelihood p Y ≤ bias p * likelihood p Y ∧ bias p * likelihood p Y ≤ 2 * likelihood p Y := by
    have := likelihood_nonneg p Y; unfold bias; grind
  have lower := fair.expect_mono fun p => (between p).1
  have upper := fair.expect_mono fun p => (between p).2
  rw [fair.expect_mul_left 2 _] at upper
  rw [Possible, Possible, evidence, evidence, biased_expect,
    lt_div_iff (Std.lt_of_lt_of_le OrderedRing.zero_lt_one (one_le_expect_bias fair))]
  clear between; grind only

private theorem biased_given {Y : Corpus Ω} (possible : Possible fair Y) (f) :
    expectGiven biased Y f = expectGiven fair Y (fun p => bias p * f p) / expectGiven fair Y bias := by
  have cancel (a b c : Rat) (h : 0 < c) : a / c / (b / c) = a / b := by grind only
  simp only [expectGiven, evidence, biased_expect]
  rw [cancel _ _ _ (Std.lt_of_lt_of_le OrderedRing.zero_lt_one (one_le_expect_bias fair)),
    cancel _ _ (fair.expect (likelihood · Y)) possible]
  congr 1 <;> exact fair.expect_congr fun _ => by grobner

theorem biased_rRegular : RRegularFacts biased 2 := fun Y possible y unseen => by
  replace possible := biased_possible.1 possible
  have := bias_bounded
  let ν := posterior fair Y possible
  have chance := ν.expect_mono (f := fun p => bias p * indicator (F p y)) (g := fun p => 2 * indicator (F p y))
    fun p => by unfold bias; grind
  have count := ν.expect_mono (f := fun p => (card (unseenFacts p Y) : Rat))
    (g := fun p => bias p * card (unseenFacts p Y))
    fun p => by have : (0 : Rat) ≤ card (unseenFacts p Y) := natCast_nonneg; unfold bias; grind
  have regular := Std.le_trans (fair_symmetric.regularFacts.rRegular (Std.le_refl 1) Y possible y unseen)
    (mul_le_mul_of_nonneg_left (div_le_div_of_nonneg_right count natCast_nonneg) OrderedRing.zero_le_one)
  rw [ν.expect_mul_left 2 _] at chance
  rw [PrGiven, biased_given possible, biased_given possible, Field.div_div_left, CommSemiring.mul_comm _ (_ : Rat),
    CommSemiring.mul_comm (expectGiven fair Y bias), ← Field.div_div_left, Field.div_mul]
  refine div_le_div_of_nonneg_right (Std.le_trans chance ?_)
    (Std.le_trans OrderedRing.zero_le_one (one_le_expect_bias ν))
  rw [Semiring.one_mul] at regular
  exact CommSemiring.mul_comm (2 : Rat) _ ▸ mul_le_mul_of_nonneg_left regular (by decide)

theorem biased_pairs : Pairs biased (1 / 50) where
  finite := fair_pairs.finite.imp fun _ => biased_surely
  worlds := biased_surely fair_pairs.worlds
  possible := biased_possible.2 fair_pairs.possible
  chance := by
    let ν := posterior fair X fair_pairs.possible
    have chance : ν.expect (fun p => indicator (F p 1)) = 1 / 99 := fair_pairs.chance
    rw [PrGiven, biased_given fair_pairs.possible]
    show ν.expect _ / ν.expect (fun p => 1 + indicator (F p 1)) = _
    rw [ν.expect_congr (g := fun p => 2 * indicator (F p 1)) fun p => by clear chance; unfold bias; grind,
      ν.expect_mul_left 2 _, ν.expect_add _ _, ν.expect_const, chance]
    decide +kernel

theorem biased_not_regular : ¬RegularFactsAt biased X := fun regular =>
  have pairs := biased_pairs
  absurd (pairs.chance.symm.trans (Pairs.of_regular pairs.finite pairs.worlds pairs.possible regular).chance)
    (by decide +kernel)

end Innovation.PairExample
