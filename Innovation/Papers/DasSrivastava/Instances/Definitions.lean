import Innovation.Bounds.PairPriors
import Innovation.Papers.DasSrivastava
import Innovation.Papers.Sharper.Consequences

/-!
# The results about one world, and about the assumptions, say something
-/

namespace Innovation.PairExample

open Lean.Grind Std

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
  rw [tilted_TV, tilted_Mis, Distribution.pointMass_mass, indicator_of (by simp [U, O, X])]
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
