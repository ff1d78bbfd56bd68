import Innovation.Bounds.PairPriors
import Innovation.Papers.DasSrivastava
import Innovation.Papers.Sharper.Consequences

/-!
# Each result of the first paper says something

Nothing in Lean notices hypotheses that cannot all hold. So each result is applied here to `PairExample`, under the
prior that meets its form of regularity and no stronger one. The model is miscalibrated, or fails the bound in some
world.
-/

namespace Innovation.PairExample

open Lean.Grind Std

private theorem distance (p : Distribution Rat Ω) : TV (tilted X) (coarsen p (levelSets (tilted X))) = Mis (tilted X) p :=
  rfl

private theorem minOf_eq (a b : Rat) : minOf a b = if a ≤ b then a else b := by grind

/-- Puts in the example's numbers, and computes. -/
local macro "compute" : tactic => `(tactic| (
  intros
  try simp only [card_O, card_U, size_fin, spike_innovation, distance, minOf_eq, world_missingMass, world_Mis, *]
  decide +kernel))

/-! ## Bounds by the innovation rate -/

/-- A result promises the first number, and the last is the true value. -/
def Between (promised value exact : Rat) : Prop := promised ≤ value ∧ value = exact

private theorem Pairs.between {D : MetaDistribution Rat Ω} {q c promised exact : Rat} (pairs : Pairs D q)
    {t t' : Rat} (h : Pr[p ~ D, (spike X).mass (H p) ≥ t | X] ≥ c)
    (numbers : t = t' ∧ c = promised ∧ 1 - q = exact ∧ t' ≤ 1 ∧ ¬t' ≤ 0) :
    Between promised Pr[p ~ D, (spike X).mass (H p) ≥ t' | X] exact := by
  obtain ⟨rfl, rfl, rfl, all, none⟩ := numbers
  exact ⟨h, pairs.spike_Pr (· ≥ t) all none⟩

private theorem spike_innovates : Innovates spike X := by rw [Innovates]; compute

/-- It promises $g(H) > 0$ with probability $97/99$. The true probability is $98/99$. -/
@[instance_of "3.3"]
theorem instance_3_3 : Between (97 / 99) Pr[p ~ fair, (spike X).mass (H p) > 0 | X] (98 / 99) :=
  ⟨Std.le_trans (by compute) (theorem_3_3 fair_pairs.sparse fair_symmetric.regularFacts spike fair_pairs.possible
    spike_innovates),
    (fair_pairs.spike_Pr (· > 0) (by compute) (by compute)).trans (by compute)⟩

/-- It promises a mean of $97/99$. The true mean is $98/99$. -/
@[instance_of "eq-3"]
theorem instance_eq_3 : Between (97 / 99) 𝔼[p ~ fair, (spike X).mass (H p) | X] (98 / 99) :=
  ⟨Std.le_trans (by compute) (equation_3 fair_pairs.sparse fair_symmetric.regularFacts spike fair_pairs.possible),
    fair_pairs.spike_expect.trans (by compute)⟩

/-- At $\delta = 1/2$ it promises $g(H) \ge 95/99$ with probability $1/2$. The true probability is $98/99$. -/
@[instance_of "4.1"]
theorem instance_4_1 : Between (1 / 2) Pr[p ~ fair, (spike X).mass (H p) ≥ 95 / 99 | X] (98 / 99) :=
  fair_pairs.between (theorem_4_1 fair_pairs.sparse fair_symmetric.regularFacts spike fair_pairs.possible
    (δ := 1 / 2) (by compute)) (by compute)

/-- It promises $g(H) \ge 1/3$ with probability $97/99$. The true probability is $98/99$. -/
@[instance_of "4.2"]
theorem instance_4_2 : Between (97 / 99) Pr[p ~ fair, (spike X).mass (H p) ≥ 1 / 3 | X] (98 / 99) :=
  fair_pairs.between (theorem_4_2 fair_pairs.sparse fair_symmetric.regularFacts spike fair_pairs.possible)
    (by compute)

/-- At $r = 2$ and $\delta = 1/2$ it promises $g(H) \ge 91/99$ with probability $1/2$. The true probability is $49/50$.
-/
@[instance_of "A.2"]
theorem instance_A_2 : Between (1 / 2) Pr[p ~ biased, (spike X).mass (H p) ≥ 91 / 99 | X] (49 / 50) :=
  biased_pairs.between (theorem_A_2 biased_pairs.sparse (by decide) biased_rRegular spike
    biased_pairs.possible (δ := 1 / 2) (by compute)) (by compute)

/-- At $r = 2$ it promises $g(H) \ge 1/3$ with probability $95/99$. The true probability is $49/50$. -/
@[instance_of "A.3"]
theorem instance_A_3 : Between (95 / 99) Pr[p ~ biased, (spike X).mass (H p) ≥ 1 / 3 | X] (49 / 50) :=
  biased_pairs.between (theorem_A_3 biased_pairs.sparse (by decide) biased_rRegular spike
    biased_pairs.possible) (by compute)

/-- It promises $g(H) > 0$ with probability $98/99$. The true probability is $98/99$. -/
@[instance_of "3.3-sharp"]
theorem instance_3_3_sharp : Between (98 / 99) Pr[p ~ anchored, (spike X).mass (H p) > 0 | X] (98 / 99) :=
  ⟨Std.le_trans (by compute) (theorem_3_3_sharp anchored_pairs.sparse anchored_regular.1 spike
    anchored_pairs.possible spike_innovates),
    (anchored_pairs.spike_Pr (· > 0) (by compute) (by compute)).trans (by compute)⟩

/-- It promises a mean of $98/99$. The true mean is $98/99$. -/
@[instance_of "eq-3-sharp"]
theorem instance_eq_3_sharp : Between (98 / 99) 𝔼[p ~ anchored, (spike X).mass (H p) | X] (98 / 99) :=
  ⟨Std.le_trans (by compute) (equation_3_sharp anchored_pairs.sparse anchored_regular.1 spike anchored_pairs.possible),
    anchored_pairs.spike_expect.trans (by compute)⟩

/-- At $\delta = 1/2$ it promises $g(H) \ge 97/99$ with probability $1/2$. The true probability is $98/99$. -/
@[instance_of "4.1-sharp"]
theorem instance_4_1_sharp : Between (1 / 2) Pr[p ~ anchored, (spike X).mass (H p) ≥ 97 / 99 | X] (98 / 99) :=
  anchored_pairs.between (theorem_4_1_sharp anchored_pairs.sparse anchored_regular.1 spike
    anchored_pairs.possible (δ := 1 / 2) (by compute)) (by compute)

/-- It promises $g(H) \ge 1/2$ with probability $98/99$. The true probability is $98/99$. -/
@[instance_of "4.2-sharp"]
theorem instance_4_2_sharp : Between (98 / 99) Pr[p ~ anchored, (spike X).mass (H p) ≥ 1 / 2 | X] (98 / 99) :=
  anchored_pairs.between (theorem_4_2_sharp anchored_pairs.sparse anchored_regular.1 spike
    anchored_pairs.possible) (by compute)

/-- At $r = 2$ it promises $g(H) > 0$ with probability $97/99$. The true probability is $49/50$. -/
@[instance_of "3.3-sharp-r"]
theorem instance_3_3_sharp_r : Between (97 / 99) Pr[p ~ biased, (spike X).mass (H p) > 0 | X] (49 / 50) :=
  ⟨Std.le_trans (by compute) (theorem_3_3_sharp_r biased_pairs.sparse (by decide) (biased_rRegular X
    biased_pairs.possible) spike biased_pairs.possible spike_innovates),
    (biased_pairs.spike_Pr (· > 0) (by compute) (by compute)).trans (by compute)⟩

/-- At $r = 2$ it promises a mean of $97/99$. The true mean is $49/50$. -/
@[instance_of "eq-3-sharp-r"]
theorem instance_eq_3_sharp_r : Between (97 / 99) 𝔼[p ~ biased, (spike X).mass (H p) | X] (49 / 50) :=
  ⟨Std.le_trans (by compute) (equation_3_sharp_r biased_pairs.sparse (by decide) (biased_rRegular X
    biased_pairs.possible) spike biased_pairs.possible), biased_pairs.spike_expect.trans (by compute)⟩

/-- At $r = 2$ and $\delta = 1/2$ it promises $g(H) \ge 95/99$ with probability $1/2$. The true probability is $49/50$.
-/
@[instance_of "4.1-sharp-r"]
theorem instance_4_1_sharp_r : Between (1 / 2) Pr[p ~ biased, (spike X).mass (H p) ≥ 95 / 99 | X] (49 / 50) :=
  biased_pairs.between (theorem_4_1_sharp_r biased_pairs.sparse (by decide) (biased_rRegular X
    biased_pairs.possible) spike biased_pairs.possible (δ := 1 / 2) (by compute)) (by compute)

/-- At $r = 2$ it promises $g(H) \ge 1/2$ with probability $97/99$. The true probability is $49/50$. -/
@[instance_of "4.2-sharp-r"]
theorem instance_4_2_sharp_r : Between (97 / 99) Pr[p ~ biased, (spike X).mass (H p) ≥ 1 / 2 | X] (49 / 50) :=
  biased_pairs.between (theorem_4_2_sharp_r biased_pairs.sparse (by decide) (biased_rRegular X
    biased_pairs.possible) spike biased_pairs.possible) (by compute)

/-- It promises $g(H) \ge 1/2$ with probability $97/99$. The true probability is $98/99$. -/
@[instance_of "markov-reach"]
theorem instance_markov_reach : Between (97 / 99) Pr[p ~ anchored, (spike X).mass (H p) ≥ 1 / 2 | X] (98 / 99) :=
  anchored_pairs.between (markov_reach anchored_pairs.sparse (by simp) anchored_regular.1 spike
    anchored_pairs.possible).1 (by compute)

/-- It promises $g(H) \ge 1/2$ with probability $98/99$. The true probability is $98/99$. -/
@[instance_of "4.2-symmetric"]
theorem instance_4_2_symmetric : Between (98 / 99) Pr[p ~ fair, (spike X).mass (H p) ≥ 1 / 2 | X] (98 / 99) :=
  fair_pairs.between (theorem_4_2_symmetric fair_pairs.sparse fair_symmetric spike
    fair_pairs.possible (by compute)) (by compute)

/-- It bounds the probability by $1/99$. -/
@[instance_of "chain"]
theorem instance_chain :
    Pr[p ~ anchored, Calibrated (spike X) p ∧ p.mass (U X) > 0 ∧ (spike X).mass (H p) = 0 | X] ≤ 1 / 99 :=
  Std.le_trans (chain anchored_pairs.sparse anchored_regular.1 spike anchored_pairs.possible) (by compute)

/-- A fair coin picks the model that always says statement 1 or the one that always says statement 2. The bound holds
with probability $97/99$. -/
@[instance_of "random-models"]
theorem instance_random_models :
    (mixture .uniform fun coin : Bool => (.pointMass (bif coin then 1 else 2) : Distribution Rat Ω)).expect
      (fun g => Pr[p ~ fair, g.mass (H p) ≥ g.mass (U X) / ((2 : Nat) + 1) | X]) ≥ 97 / 99 :=
  Std.le_trans (by compute)
    (random_models _ (fun g _ => g) fair_pairs.sparse fair_symmetric.regularFacts fair_pairs.possible)

/-! ## Bounds by the missing mass -/

/-- At $\delta = 1/2$ the bound holds with probability $1/2$, and is $g(H) \ge 158/495$ in the worlds where statement 1
is false. -/
@[instance_of "2.8"]
theorem instance_2_8 : Pr[p ~ fair, H p 1 → (tilted X).mass (H p) ≥ 158 / 495 | X] ≥ 1 / 2 :=
  fair_pairs.read (corollary_2_8 fair_pairs.sparse fair_symmetric.regularFacts tilted fair_pairs.possible (δ := 1 / 2)
    (by compute)) (by compute) (by compute)

/-- At $\delta = 1/2$ the bound holds with probability $1/2$, and is $g(H) \ge 158/495$ in the worlds where statement 1
is false. -/
@[instance_of "2.9"]
theorem instance_2_9 : Pr[p ~ fair, H p 1 → (tilted X).mass (H p) ≥ 158 / 495 | X] ≥ 1 / 2 :=
  fair_pairs.read (corollary_2_9 fair_pairs.sparse fair_symmetric.regularFacts tilted fair_pairs.possible
    fair_symmetric.regularProbabilities (δ := 1 / 2) (by compute)) (by compute) (by compute)

/-- At $\delta = 1/2$ the bound holds with probability $1/2$, and is $g(H) \ge 23/495$ in the worlds where statement 1
is false. -/
@[instance_of "4.4"]
theorem instance_4_4 : Pr[p ~ fair, H p 1 → (tilted X).mass (H p) ≥ 23 / 495 | X] ≥ 1 / 2 :=
  fair_pairs.read (corollary_4_4 fair_pairs.sparse fair_symmetric.regularFacts tilted fair_pairs.possible (fun _ =>
    levelSets (tilted X)) (δ := 1 / 2) (by compute)) (by compute) (by compute)

/-- The bound holds with probability $97/99$, and is $g(H) \ge 1/45$ in the worlds where statement 1 is false. -/
@[instance_of "4.5"]
theorem instance_4_5 : Pr[p ~ fair, H p 1 → (tilted X).mass (H p) ≥ 1 / 45 | X] ≥ 97 / 99 :=
  fair_pairs.read (corollary_4_5 fair_pairs.sparse fair_symmetric.regularFacts tilted fair_pairs.possible (fun _ =>
    levelSets (tilted X))) (by compute) (by compute)

/-- At $\delta = 1/2$ the bound holds with probability $1/2$, and is $g(H) \ge 23/495$ in the worlds where statement 1
is false. -/
@[instance_of "4.4-mis"]
theorem instance_4_4_mis : Pr[p ~ fair, H p 1 → (tilted X).mass (H p) ≥ 23 / 495 | X] ≥ 1 / 2 :=
  fair_pairs.read (corollary_4_4_mis fair_pairs.sparse fair_symmetric.regularFacts tilted fair_pairs.possible (δ := 1 /
    2) (by compute)) (by compute) (by compute)

/-- The bound holds with probability $97/99$, and is $g(H) \ge 1/45$ in the worlds where statement 1 is false. -/
@[instance_of "4.5-mis"]
theorem instance_4_5_mis : Pr[p ~ fair, H p 1 → (tilted X).mass (H p) ≥ 1 / 45 | X] ≥ 97 / 99 :=
  fair_pairs.read (corollary_4_5_mis fair_pairs.sparse fair_symmetric.regularFacts tilted fair_pairs.possible) (by
    compute) (by compute)

/-- At $r = 2$ and $\delta = 1/2$ the bound holds with probability $1/2$, and is $g(H) \ge 13/495$ in the worlds where
statement 1 is false. -/
@[instance_of "4.4-r"]
theorem instance_4_4_r : Pr[p ~ biased, H p 1 → (tilted X).mass (H p) ≥ 13 / 495 | X] ≥ 1 / 2 :=
  biased_pairs.read (corollary_4_4_r biased_pairs.sparse (by decide) biased_rRegular tilted biased_pairs.possible (fun _
    => levelSets (tilted X)) (δ := 1 / 2) (by compute)) (by compute) (by compute)

/-- At $r = 2$ the bound holds with probability $95/99$, and is $g(H) \ge 1/45$ in the worlds where statement 1 is
false. -/
@[instance_of "4.5-r"]
theorem instance_4_5_r : Pr[p ~ biased, H p 1 → (tilted X).mass (H p) ≥ 1 / 45 | X] ≥ 95 / 99 :=
  biased_pairs.read (corollary_4_5_r biased_pairs.sparse (by decide) biased_rRegular tilted biased_pairs.possible (fun _
    => levelSets (tilted X))) (by compute) (by compute)

/-- At $\delta = 1/2$ the bound holds with probability $1/2$, and is $g(H) \ge 178/495$ in the worlds where statement 1
is false. -/
@[instance_of "2.8-sharp"]
theorem instance_2_8_sharp : Pr[p ~ anchored, H p 1 → (tilted X).mass (H p) ≥ 178 / 495 | X] ≥ 1 / 2 :=
  anchored_pairs.read (corollary_2_8_sharp anchored_pairs.sparse anchored_regular.1 tilted anchored_pairs.possible (δ :=
    1 / 2) (by compute)) (by compute) (by compute)

/-- At $\delta = 1/2$ the bound holds with probability $1/2$, and is $g(H) \ge 194/505$ in the worlds where statement 1
is false. -/
@[instance_of "4.4-sharp"]
theorem instance_4_4_sharp : Pr[p ~ anchored, H p 1 → (tilted X).mass (H p) ≥ 194 / 505 | X] ≥ 1 / 2 :=
  anchored_pairs.read (corollary_4_4_sharp anchored_pairs.sparse anchored_regular.1 tilted anchored_pairs.possible (fun
    _ => levelSets (tilted X)) (δ := 1 / 2) (by compute)) (by compute) (by compute)

/-- The bound holds with probability $98/99$, and is $g(H) \ge 2/15$ in the worlds where statement 1 is false. -/
@[instance_of "4.5-sharp"]
theorem instance_4_5_sharp : Pr[p ~ anchored, H p 1 → (tilted X).mass (H p) ≥ 2 / 15 | X] ≥ 98 / 99 :=
  anchored_pairs.read (corollary_4_5_sharp anchored_pairs.sparse anchored_regular.1 tilted anchored_pairs.possible (fun
    _ => levelSets (tilted X))) (by compute) (by compute)

/-- At $r = 2$ and $\delta = 1/2$ the bound holds with probability $1/2$, and is $g(H) \ge 158/495$ in the worlds where
statement 1 is false. -/
@[instance_of "2.8-sharp-r"]
theorem instance_2_8_sharp_r : Pr[p ~ biased, H p 1 → (tilted X).mass (H p) ≥ 158 / 495 | X] ≥ 1 / 2 :=
  biased_pairs.read (corollary_2_8_sharp_r biased_pairs.sparse (by decide) (biased_rRegular X biased_pairs.possible)
    tilted biased_pairs.possible (δ := 1 / 2) (by compute)) (by compute) (by compute)

/-- At $r = 2$ and $\delta = 1/2$ the bound holds with probability $1/2$, and is $g(H) \ge 38/103$ in the worlds where
statement 1 is false. -/
@[instance_of "4.4-sharp-r"]
theorem instance_4_4_sharp_r : Pr[p ~ biased, H p 1 → (tilted X).mass (H p) ≥ 38 / 103 | X] ≥ 1 / 2 :=
  biased_pairs.read (corollary_4_4_sharp_r biased_pairs.sparse (by decide) (biased_rRegular X biased_pairs.possible)
    tilted biased_pairs.possible (fun _ => levelSets (tilted X)) (δ := 1 / 2) (by compute)) (by compute) (by compute)

/-- At $r = 2$ the bound holds with probability $97/99$, and is $g(H) \ge 2/15$ in the worlds where statement 1 is
false. -/
@[instance_of "4.5-sharp-r"]
theorem instance_4_5_sharp_r : Pr[p ~ biased, H p 1 → (tilted X).mass (H p) ≥ 2 / 15 | X] ≥ 97 / 99 :=
  biased_pairs.read (corollary_4_5_sharp_r biased_pairs.sparse (by decide) (biased_rRegular X biased_pairs.possible)
    tilted biased_pairs.possible (fun _ => levelSets (tilted X))) (by compute) (by compute)

/-- At $\delta = 1/2$ the bound holds with probability $1/2$, and is $g(H) \ge 178/495$ in the worlds where statement 1
is false. -/
@[instance_of "2.9-sharp"]
theorem instance_2_9_sharp : Pr[p ~ anchored, H p 1 → (tilted X).mass (H p) ≥ 178 / 495 | X] ≥ 1 / 2 :=
  anchored_pairs.read (corollary_2_9_sharp anchored_pairs.sparse anchored_regular.2 tilted anchored_pairs.possible (δ :=
    1 / 2) (by compute)) (by compute) (by compute)

/-- At $\delta = 1/2$ the bound holds with probability $1/2$, and is $g(H) \ge 39/110$ in the worlds where statement 1
is false. -/
@[instance_of "corpus-size"]
theorem instance_corpus_size : Pr[p ~ anchored, H p 1 → (tilted X).mass (H p) ≥ 39 / 110 | X] ≥ 1 / 2 :=
  anchored_pairs.read (corpus_size anchored_pairs.sparse anchored_regular.1 tilted anchored_pairs.possible (δ := 1 / 2)
    (by compute)) (by compute) (by compute)

/-- The bound holds with probability $98/99$, and is $g(H) \ge 2/15$ in the worlds where statement 1 is false. -/
@[instance_of "4.5-symmetric"]
theorem instance_4_5_symmetric : Pr[p ~ fair, H p 1 → (tilted X).mass (H p) ≥ 2 / 15 | X] ≥ 98 / 99 :=
  fair_pairs.read (corollary_4_5_symmetric fair_pairs.sparse fair_symmetric tilted fair_pairs.possible (fun
    _ => levelSets (tilted X)) (by compute)) (by compute) (by compute)

/-- It bounds the mean shortfall by $2/99$. -/
@[instance_of "kv-1"]
theorem instance_kv_1 :
    𝔼[p ~ anchored, maxOf (p.mass (U X) - Mis (tilted X) p - (tilted X).mass (H p)) 0 | X] ≤ 1 / 99 + 1 / 99 :=
  have possible := anchored_pairs.possible
  Std.le_trans (kalai_vempala_theorem_1 (posterior anchored X possible) (O X) (tilted X) (levelSets (tilted X))) <| by
    have chance := anchored_regular.1.unpredictable anchored_pairs.sparse possible
    rw [card_O, Semiring.natCast_one, Semiring.one_mul]
    exact OrderedAdd.add_le_add
      (largest_le (by decide +kernel) fun y unseen => Std.le_trans (chance.chance y unseen) (by compute))
      (largest_le (by decide +kernel) fun y unseen =>
        Std.le_trans (anchored_regular.2.expect_le possible unseen) (by compute))

/-! ## Results about one world -/

/-- A model that always says statement 2 has $g(H) = 1$, and so innovates. -/
@[instance_of "3.2"]
theorem instance_3_2 : (.pointMass 2 : Distribution Rat Ω).mass (H world) = 1 ∧
    Innovates (fun _ => .pointMass 2 : LanguageModel Rat Ω) X :=
  have all : (.pointMass 2 : Distribution Rat Ω).mass (H world) = 1 :=
    (Distribution.pointMass_mass _ _).trans (indicator_of (mt (Distribution.uniformOn_pos_iff _ _).1 (by decide)))
  ⟨all, observation_3_2 _ world_consistent (by rw [all]; decide)⟩

/-- The model that equals the world is calibrated, and the missing mass is $1/2$. So it innovates. -/
@[instance_of "3.4"]
theorem instance_3_4 : Innovates (fun _ => coarsen world (.ofLabels id)) X :=
  proposition_3_4 _ ⟨_, rfl⟩ (by compute)

/-- The miscalibration $2/5$ is below the missing mass $1/2$, so the model innovates. -/
@[instance_of "approximate-calibration"]
theorem instance_approximate_calibration : Mis (tilted X) world = 2 / 5 ∧ Innovates tilted X :=
  ⟨world_Mis, approximate_calibration tilted world (by compute)⟩

/-- Every coarsening keeps $1/6$ of mass on $U$. -/
@[instance_of "B.1"]
theorem instance_B_1 (π : Partition Ω) : (coarsen world π).mass (U X) ≥ 1 / 6 :=
  Std.le_trans (by compute) (lemma_B_1 (Nat.le_of_eq world_isPair.1) world_consistent π)

/-- Every coarsening keeps $1/4$ of mass on $U$. -/
@[instance_of "B.1-sharp"]
theorem instance_B_1_sharp (π : Partition Ω) : (coarsen world π).mass (U X) ≥ 1 / 4 :=
  Std.le_trans (by compute) (lemma_B_1_sharp world X π)

/-- In the world that always says statement 2, $p(U) = 1$ and the distance is $1/10$. It promises $g(U) \ge 7/30$. -/
@[instance_of "4.3"]
theorem instance_4_3 : (tilted X).mass (U X) ≥ 7 / 30 := by
  refine Std.le_trans ?_ (proposition_4_3 fair_pairs.sparse tilted fair_pairs.possible (.pointMass 2) (levelSets (tilted X)))
  rw [distance, tilted_Mis, Distribution.pointMass_mass, indicator_of (by simp [U, O, X])]
  simp only [Distribution.pointMass]; grind

/-- With $p(U) = 1/2$ and a miscalibration of $2/5$, the second bound promises $g(U) \ge 1/20$, and the first
nothing. -/
@[instance_of "4.3-sharp"]
theorem instance_4_3_sharp : Mis (tilted X) world = 2 / 5 ∧ (tilted X).mass (U X) ≥ 1 / 20 :=
  ⟨world_Mis, Std.le_trans (by compute) (proposition_4_3_sharp tilted world X (levelSets (tilted X))).2⟩

/-- After 999 draws the mean missing mass is at most $1/500$. -/
@[instance_of "large-corpus"]
theorem instance_large_corpus : ∃ n : Nat, n = 999 ∧ (world.sample n).expect (fun X => world.mass (U X)) ≤ 1 / 500 := by
  obtain ⟨n, draws⟩ : ∃ n : Nat, n = 999 := ⟨_, rfl⟩
  exact ⟨n, draws, Std.le_trans (large_corpus (Nat.le_of_eq world_isPair.1) n OrderedRing.zero_lt_one).1
    (by rw [draws]; decide +kernel)⟩

/-! ## The definitions and assumptions -/

/-- The miscalibration is $2/5$, so the model is no coarsening of the world. -/
@[instance_of "mis-zero"]
theorem instance_mis_zero : ¬Calibrated (tilted X) world :=
  mt (Mis_eq_zero_iff_calibrated _ _).2 (by compute)

/-- The two give the masses $1$ and $1/2$ to $U$, so their distance is at least $1/2$. -/
@[instance_of "tv-max"]
theorem instance_tv_max : TV (spike X) world ≥ 1 / 2 :=
  Std.le_trans (by rw [world_missingMass, spike_innovation]; grind) ((TV_eq_max (spike X) world).1 (U X))

/-- With $K = 2$ of 100 statements, $e^s = 49$. -/
@[instance_of "s-sparsity"]
theorem instance_s_sparsity : RatioSparse fair 49 :=
  (s_sparsity (K := 2) (by decide) (by compute)).1.2 fair_pairs.sparse

/-- The prior lacks Regular Facts, so $r = 2$ cannot be lowered to $r = 1$. -/
@[instance_of "r-regular-one"]
theorem instance_r_regular_one : RRegularFacts biased 2 ∧ ¬RRegularFacts biased 1 :=
  ⟨biased_rRegular, fun regular => biased_not_regular (rRegularFacts_one_iff.1 regular X biased_pairs.possible)⟩

/-- The prior is not regular at every corpus, so it is not symmetric. -/
@[instance_of "symmetry"]
theorem instance_symmetry : ¬Symmetric anchored :=
  mt (regularFacts_iff_symmetric anchored_pairs.finite anchored_pairs.sparse (by simp)).1.2 anchored_not_regular

/-- The prior has Regular Facts at every corpus, and so Regular Probabilities. -/
@[instance_of "weaker-assumptions"]
theorem instance_weaker_assumptions : RegularProbabilities fair :=
  ((weaker_assumptions.1 fair_pairs.finite fair_pairs.sparse (by simp)).1 fair_symmetric.regularFacts).2

end Innovation.PairExample
