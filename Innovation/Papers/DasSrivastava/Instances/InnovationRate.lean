import Innovation.Bounds.PairPriors
import Innovation.Papers.DasSrivastava
import Innovation.Papers.Sharper.Consequences

/-!
# The bounds by the innovation rate say something

Nothing in Lean notices hypotheses that cannot all hold. So each result is applied to `PairExample`, under the prior
that meets its form of regularity and no stronger one. The model fails the bound in some worlds.
-/

namespace Innovation.PairExample

open Lean.Grind Std

private theorem Pairs.between {D : MetaDistribution Rat Ω} {q c promised exact : Rat} (pairs : Pairs D q)
    {t t' : Rat} (h : Pr[p ~ D, (spike X).mass (H p) ≥ t | X] ≥ c)
    (numbers : t = t' ∧ c = promised ∧ 1 - q = exact ∧ t' ≤ 1 ∧ ¬t' ≤ 0) :
    let chance := Pr[p ~ D, (spike X).mass (H p) ≥ t' | X]
    chance ≥ promised ∧ chance = exact := by
  obtain ⟨rfl, rfl, rfl, all, none⟩ := numbers
  exact ⟨h, pairs.spike_Pr (· ≥ t) all none⟩

private theorem spike_innovates : Innovates spike X := by rw [Innovates]; compute

/-- The result promises $g(H) > 0$ with probability at least $97/99$. The true probability is $98/99$. -/
@[instance_of "3.3"]
theorem instance_3_3 :
    let chance := Pr[p ~ fair, (spike X).mass (H p) > 0 | X]
    chance ≥ 97 / 99 ∧ chance = 98 / 99 :=
  ⟨Std.le_trans (by compute) (theorem_3_3 fair_pairs.sparse fair_symmetric.regularFacts spike fair_pairs.possible
    spike_innovates),
    (fair_pairs.spike_Pr (· > 0) (by compute) (by compute)).trans (by compute)⟩

/-- The result promises a mean of at least $97/99$. The true mean is $98/99$. -/
@[instance_of "eq-3"]
theorem instance_eq_3 :
    let mean := 𝔼[p ~ fair, (spike X).mass (H p) | X]
    mean ≥ 97 / 99 ∧ mean = 98 / 99 :=
  ⟨Std.le_trans (by compute) (equation_3 fair_pairs.sparse fair_symmetric.regularFacts spike fair_pairs.possible),
    fair_pairs.spike_expect.trans (by compute)⟩

/-- At $\delta = 1/2$ the result promises $g(H) \ge 95/99$ with probability at least $1/2$. The true probability is
$98/99$. -/
@[instance_of "4.1"]
theorem instance_4_1 :
    let chance := Pr[p ~ fair, (spike X).mass (H p) ≥ 95 / 99 | X]
    chance ≥ 1 / 2 ∧ chance = 98 / 99 :=
  fair_pairs.between (theorem_4_1 fair_pairs.sparse fair_symmetric.regularFacts spike fair_pairs.possible
    (δ := 1 / 2) (by compute)) (by compute)

/-- The result promises $g(H) \ge 1/3$ with probability at least $97/99$. The true probability is $98/99$. -/
@[instance_of "4.2"]
theorem instance_4_2 :
    let chance := Pr[p ~ fair, (spike X).mass (H p) ≥ 1 / 3 | X]
    chance ≥ 97 / 99 ∧ chance = 98 / 99 :=
  fair_pairs.between (theorem_4_2 fair_pairs.sparse fair_symmetric.regularFacts spike fair_pairs.possible)
    (by compute)

/-- At $r = 2$ and $\delta = 1/2$ the result promises $g(H) \ge 91/99$ with probability at least $1/2$. The true
probability is $49/50$. -/
@[instance_of "A.2"]
theorem instance_A_2 :
    let chance := Pr[p ~ biased, (spike X).mass (H p) ≥ 91 / 99 | X]
    chance ≥ 1 / 2 ∧ chance = 49 / 50 :=
  biased_pairs.between (theorem_A_2 biased_pairs.sparse (by decide) biased_rRegular spike
    biased_pairs.possible (δ := 1 / 2) (by compute)) (by compute)

/-- At $r = 2$ the result promises $g(H) \ge 1/3$ with probability at least $95/99$. The true probability is $49/50$. -/
@[instance_of "A.3"]
theorem instance_A_3 :
    let chance := Pr[p ~ biased, (spike X).mass (H p) ≥ 1 / 3 | X]
    chance ≥ 95 / 99 ∧ chance = 49 / 50 :=
  biased_pairs.between (theorem_A_3 biased_pairs.sparse (by decide) biased_rRegular spike
    biased_pairs.possible) (by compute)

/-- The result promises $g(H) > 0$ with probability at least $98/99$. The true probability is $98/99$. -/
@[instance_of "3.3-sharp"]
theorem instance_3_3_sharp :
    let chance := Pr[p ~ anchored, (spike X).mass (H p) > 0 | X]
    chance ≥ 98 / 99 ∧ chance = 98 / 99 :=
  ⟨Std.le_trans (by compute) (theorem_3_3_sharp anchored_pairs.sparse anchored_regular.1 spike
    anchored_pairs.possible spike_innovates),
    (anchored_pairs.spike_Pr (· > 0) (by compute) (by compute)).trans (by compute)⟩

/-- The result promises a mean of at least $98/99$. The true mean is $98/99$. -/
@[instance_of "eq-3-sharp"]
theorem instance_eq_3_sharp :
    let mean := 𝔼[p ~ anchored, (spike X).mass (H p) | X]
    mean ≥ 98 / 99 ∧ mean = 98 / 99 :=
  ⟨Std.le_trans (by compute) (equation_3_sharp anchored_pairs.sparse anchored_regular.1 spike anchored_pairs.possible),
    anchored_pairs.spike_expect.trans (by compute)⟩

/-- At $\delta = 1/2$ the result promises $g(H) \ge 97/99$ with probability at least $1/2$. The true probability is
$98/99$. -/
@[instance_of "4.1-sharp"]
theorem instance_4_1_sharp :
    let chance := Pr[p ~ anchored, (spike X).mass (H p) ≥ 97 / 99 | X]
    chance ≥ 1 / 2 ∧ chance = 98 / 99 :=
  anchored_pairs.between (theorem_4_1_sharp anchored_pairs.sparse anchored_regular.1 spike
    anchored_pairs.possible (δ := 1 / 2) (by compute)) (by compute)

/-- The result promises $g(H) \ge 1/2$ with probability at least $98/99$. The true probability is $98/99$. -/
@[instance_of "4.2-sharp"]
theorem instance_4_2_sharp :
    let chance := Pr[p ~ anchored, (spike X).mass (H p) ≥ 1 / 2 | X]
    chance ≥ 98 / 99 ∧ chance = 98 / 99 :=
  anchored_pairs.between (theorem_4_2_sharp anchored_pairs.sparse anchored_regular.1 spike
    anchored_pairs.possible) (by compute)

/-- At $r = 2$ the result promises $g(H) > 0$ with probability at least $97/99$. The true probability is $49/50$. -/
@[instance_of "3.3-sharp-r"]
theorem instance_3_3_sharp_r :
    let chance := Pr[p ~ biased, (spike X).mass (H p) > 0 | X]
    chance ≥ 97 / 99 ∧ chance = 49 / 50 :=
  ⟨Std.le_trans (by compute) (theorem_3_3_sharp_r biased_pairs.sparse (by decide) (biased_rRegular X
    biased_pairs.possible) spike biased_pairs.possible spike_innovates),
    (biased_pairs.spike_Pr (· > 0) (by compute) (by compute)).trans (by compute)⟩

/-- At $r = 2$ the result promises a mean of at least $97/99$. The true mean is $49/50$. -/
@[instance_of "eq-3-sharp-r"]
theorem instance_eq_3_sharp_r :
    let mean := 𝔼[p ~ biased, (spike X).mass (H p) | X]
    mean ≥ 97 / 99 ∧ mean = 49 / 50 :=
  ⟨Std.le_trans (by compute) (equation_3_sharp_r biased_pairs.sparse (by decide) (biased_rRegular X
    biased_pairs.possible) spike biased_pairs.possible), biased_pairs.spike_expect.trans (by compute)⟩

/-- At $r = 2$ and $\delta = 1/2$ the result promises $g(H) \ge 95/99$ with probability at least $1/2$. The true
probability is $49/50$. -/
@[instance_of "4.1-sharp-r"]
theorem instance_4_1_sharp_r :
    let chance := Pr[p ~ biased, (spike X).mass (H p) ≥ 95 / 99 | X]
    chance ≥ 1 / 2 ∧ chance = 49 / 50 :=
  biased_pairs.between (theorem_4_1_sharp_r biased_pairs.sparse (by decide) (biased_rRegular X
    biased_pairs.possible) spike biased_pairs.possible (δ := 1 / 2) (by compute)) (by compute)

/-- At $r = 2$ the result promises $g(H) \ge 1/2$ with probability at least $97/99$. The true probability is $49/50$. -/
@[instance_of "4.2-sharp-r"]
theorem instance_4_2_sharp_r :
    let chance := Pr[p ~ biased, (spike X).mass (H p) ≥ 1 / 2 | X]
    chance ≥ 97 / 99 ∧ chance = 49 / 50 :=
  biased_pairs.between (theorem_4_2_sharp_r biased_pairs.sparse (by decide) (biased_rRegular X
    biased_pairs.possible) spike biased_pairs.possible) (by compute)

/-- The result promises $g(H) \ge 1/2$ with probability at least $97/99$. The true probability is $98/99$. -/
@[instance_of "markov-reach"]
theorem instance_markov_reach :
    let chance := Pr[p ~ anchored, (spike X).mass (H p) ≥ 1 / 2 | X]
    chance ≥ 97 / 99 ∧ chance = 98 / 99 :=
  anchored_pairs.between (markov_reach anchored_pairs.sparse (by simp) anchored_regular.1 spike
    anchored_pairs.possible).1 (by compute)

/-- The result promises $g(H) \ge 1/2$ with probability at least $98/99$. The true probability is $98/99$. -/
@[instance_of "4.2-symmetric"]
theorem instance_4_2_symmetric :
    let chance := Pr[p ~ fair, (spike X).mass (H p) ≥ 1 / 2 | X]
    chance ≥ 98 / 99 ∧ chance = 98 / 99 :=
  fair_pairs.between (theorem_4_2_symmetric fair_pairs.sparse fair_symmetric spike
    fair_pairs.possible (by compute)) (by compute)

/-- The result bounds the probability by $1/99$. -/
@[instance_of "chain"]
theorem instance_chain :
    Pr[p ~ anchored, Calibrated (spike X) p ∧ p.mass (U X) > 0 ∧ (spike X).mass (H p) = 0 | X] ≤ 1 / 99 :=
  Std.le_trans (chain anchored_pairs.sparse anchored_regular.1 spike anchored_pairs.possible) (by compute)

/-- A fair coin picks the model that always says statement 1 or the one that always says statement 2. The bound holds
with probability at least $97/99$. -/
@[instance_of "random-models"]
theorem instance_random_models :
    (mixture .uniform fun coin : Bool => (.pointMass (bif coin then 1 else 2) : Distribution Rat Ω)).expect
      (fun g => Pr[p ~ fair, g.mass (H p) ≥ g.mass (U X) / ((2 : Nat) + 1) | X]) ≥ 97 / 99 :=
  Std.le_trans (by compute)
    (random_models _ (fun g _ => g) fair_pairs.sparse fair_symmetric.regularFacts fair_pairs.possible)

end Innovation.PairExample
