import Innovation.Bounds.PairPriors
import Innovation.Papers.DasSrivastava
import Innovation.Papers.Sharper.Consequences

/-!
# The bounds by the missing mass say something

Each is applied to a miscalibrated model, under the prior that meets its form of regularity and no stronger one.
-/

namespace Innovation.PairExample

open Lean.Grind Std

/-- At $\delta = 1/2$ the bound holds with probability at least $1/2$. It reads $g(H) \ge 158/495$ in the worlds where
statement 1 is false. -/
@[instance_of "2.8"]
theorem instance_2_8 : Pr[p ~ fair, H p 1 → (tilted X).mass (H p) ≥ 158 / 495 | X] ≥ 1 / 2 :=
  fair_pairs.read (corollary_2_8 fair_pairs.sparse fair_symmetric.regularFacts tilted fair_pairs.possible (δ := 1 / 2)
    (by compute)) (by compute) (by compute)

/-- At $\delta = 1/2$ the bound holds with probability at least $1/2$. It reads $g(H) \ge 158/495$ in the worlds where
statement 1 is false. -/
@[instance_of "2.9"]
theorem instance_2_9 : Pr[p ~ fair, H p 1 → (tilted X).mass (H p) ≥ 158 / 495 | X] ≥ 1 / 2 :=
  fair_pairs.read (corollary_2_9 fair_pairs.sparse fair_symmetric.regularFacts tilted fair_pairs.possible
    fair_symmetric.regularProbabilities (δ := 1 / 2) (by compute)) (by compute) (by compute)

/-- At $\delta = 1/2$ the bound holds with probability at least $1/2$. It reads $g(H) \ge 23/495$ in the worlds where
statement 1 is false. -/
@[instance_of "4.4"]
theorem instance_4_4 : Pr[p ~ fair, H p 1 → (tilted X).mass (H p) ≥ 23 / 495 | X] ≥ 1 / 2 :=
  fair_pairs.read (corollary_4_4 fair_pairs.sparse fair_symmetric.regularFacts tilted fair_pairs.possible (fun _ =>
    levelSets (tilted X)) (δ := 1 / 2) (by compute)) (by compute) (by compute)

/-- The bound holds with probability at least $97/99$. It reads $g(H) \ge 1/45$ in the worlds where statement 1 is
false. -/
@[instance_of "4.5"]
theorem instance_4_5 : Pr[p ~ fair, H p 1 → (tilted X).mass (H p) ≥ 1 / 45 | X] ≥ 97 / 99 :=
  fair_pairs.read (corollary_4_5 fair_pairs.sparse fair_symmetric.regularFacts tilted fair_pairs.possible (fun _ =>
    levelSets (tilted X))) (by compute) (by compute)

/-- At $\delta = 1/2$ the bound holds with probability at least $1/2$. It reads $g(H) \ge 23/495$ in the worlds where
statement 1 is false. -/
@[instance_of "4.4-mis"]
theorem instance_4_4_mis : Pr[p ~ fair, H p 1 → (tilted X).mass (H p) ≥ 23 / 495 | X] ≥ 1 / 2 :=
  fair_pairs.read (corollary_4_4_mis fair_pairs.sparse fair_symmetric.regularFacts tilted fair_pairs.possible (δ := 1 /
    2) (by compute)) (by compute) (by compute)

/-- The bound holds with probability at least $97/99$. It reads $g(H) \ge 1/45$ in the worlds where statement 1 is
false. -/
@[instance_of "4.5-mis"]
theorem instance_4_5_mis : Pr[p ~ fair, H p 1 → (tilted X).mass (H p) ≥ 1 / 45 | X] ≥ 97 / 99 :=
  fair_pairs.read (corollary_4_5_mis fair_pairs.sparse fair_symmetric.regularFacts tilted fair_pairs.possible) (by
    compute) (by compute)

/-- At $r = 2$ and $\delta = 1/2$ the bound holds with probability at least $1/2$. It reads $g(H) \ge 13/495$ in the
worlds where statement 1 is false. -/
@[instance_of "4.4-r"]
theorem instance_4_4_r : Pr[p ~ biased, H p 1 → (tilted X).mass (H p) ≥ 13 / 495 | X] ≥ 1 / 2 :=
  biased_pairs.read (corollary_4_4_r biased_pairs.sparse (by decide) biased_rRegular tilted biased_pairs.possible (fun _
    => levelSets (tilted X)) (δ := 1 / 2) (by compute)) (by compute) (by compute)

/-- At $r = 2$ the bound holds with probability at least $95/99$. It reads $g(H) \ge 1/45$ in the worlds where statement
1 is false. -/
@[instance_of "4.5-r"]
theorem instance_4_5_r : Pr[p ~ biased, H p 1 → (tilted X).mass (H p) ≥ 1 / 45 | X] ≥ 95 / 99 :=
  biased_pairs.read (corollary_4_5_r biased_pairs.sparse (by decide) biased_rRegular tilted biased_pairs.possible (fun _
    => levelSets (tilted X))) (by compute) (by compute)

/-- At $\delta = 1/2$ the bound holds with probability at least $1/2$. It reads $g(H) \ge 178/495$ in the worlds where
statement 1 is false. -/
@[instance_of "2.8-sharp"]
theorem instance_2_8_sharp : Pr[p ~ anchored, H p 1 → (tilted X).mass (H p) ≥ 178 / 495 | X] ≥ 1 / 2 :=
  anchored_pairs.read (corollary_2_8_sharp anchored_pairs.sparse anchored_regular.1 tilted anchored_pairs.possible (δ :=
    1 / 2) (by compute)) (by compute) (by compute)

/-- At $\delta = 1/2$ the bound holds with probability at least $1/2$. It reads $g(H) \ge 194/505$ in the worlds where
statement 1 is false. -/
@[instance_of "4.4-sharp"]
theorem instance_4_4_sharp : Pr[p ~ anchored, H p 1 → (tilted X).mass (H p) ≥ 194 / 505 | X] ≥ 1 / 2 :=
  anchored_pairs.read (corollary_4_4_sharp anchored_pairs.sparse anchored_regular.1 tilted anchored_pairs.possible (fun
    _ => levelSets (tilted X)) (δ := 1 / 2) (by compute)) (by compute) (by compute)

/-- The bound holds with probability at least $98/99$. It reads $g(H) \ge 2/15$ in the worlds where statement 1 is
false. -/
@[instance_of "4.5-sharp"]
theorem instance_4_5_sharp : Pr[p ~ anchored, H p 1 → (tilted X).mass (H p) ≥ 2 / 15 | X] ≥ 98 / 99 :=
  anchored_pairs.read (corollary_4_5_sharp anchored_pairs.sparse anchored_regular.1 tilted anchored_pairs.possible (fun
    _ => levelSets (tilted X))) (by compute) (by compute)

/-- At $r = 2$ and $\delta = 1/2$ the bound holds with probability at least $1/2$. It reads $g(H) \ge 158/495$ in the
worlds where statement 1 is false. -/
@[instance_of "2.8-sharp-r"]
theorem instance_2_8_sharp_r : Pr[p ~ biased, H p 1 → (tilted X).mass (H p) ≥ 158 / 495 | X] ≥ 1 / 2 :=
  biased_pairs.read (corollary_2_8_sharp_r biased_pairs.sparse (by decide) (biased_rRegular X biased_pairs.possible)
    tilted biased_pairs.possible (δ := 1 / 2) (by compute)) (by compute) (by compute)

/-- At $r = 2$ and $\delta = 1/2$ the bound holds with probability at least $1/2$. It reads $g(H) \ge 38/103$ in the
worlds where statement 1 is false. -/
@[instance_of "4.4-sharp-r"]
theorem instance_4_4_sharp_r : Pr[p ~ biased, H p 1 → (tilted X).mass (H p) ≥ 38 / 103 | X] ≥ 1 / 2 :=
  biased_pairs.read (corollary_4_4_sharp_r biased_pairs.sparse (by decide) (biased_rRegular X biased_pairs.possible)
    tilted biased_pairs.possible (fun _ => levelSets (tilted X)) (δ := 1 / 2) (by compute)) (by compute) (by compute)

/-- At $r = 2$ the bound holds with probability at least $97/99$. It reads $g(H) \ge 2/15$ in the worlds where statement
1 is false. -/
@[instance_of "4.5-sharp-r"]
theorem instance_4_5_sharp_r : Pr[p ~ biased, H p 1 → (tilted X).mass (H p) ≥ 2 / 15 | X] ≥ 97 / 99 :=
  biased_pairs.read (corollary_4_5_sharp_r biased_pairs.sparse (by decide) (biased_rRegular X biased_pairs.possible)
    tilted biased_pairs.possible (fun _ => levelSets (tilted X))) (by compute) (by compute)

/-- At $\delta = 1/2$ the bound holds with probability at least $1/2$. It reads $g(H) \ge 178/495$ in the worlds where
statement 1 is false. -/
@[instance_of "2.9-sharp"]
theorem instance_2_9_sharp : Pr[p ~ anchored, H p 1 → (tilted X).mass (H p) ≥ 178 / 495 | X] ≥ 1 / 2 :=
  anchored_pairs.read (corollary_2_9_sharp anchored_pairs.sparse anchored_regular.2 tilted anchored_pairs.possible (δ :=
    1 / 2) (by compute)) (by compute) (by compute)

/-- At $\delta = 1/2$ the bound holds with probability at least $1/2$. It reads $g(H) \ge 39/110$ in the worlds where
statement 1 is false. -/
@[instance_of "corpus-size"]
theorem instance_corpus_size : Pr[p ~ anchored, H p 1 → (tilted X).mass (H p) ≥ 39 / 110 | X] ≥ 1 / 2 :=
  anchored_pairs.read (corpus_size anchored_pairs.sparse anchored_regular.1 tilted anchored_pairs.possible (δ := 1 / 2)
    (by compute)) (by compute) (by compute)

/-- The bound holds with probability at least $98/99$. It reads $g(H) \ge 2/15$ in the worlds where statement 1 is
false. -/
@[instance_of "4.5-symmetric"]
theorem instance_4_5_symmetric : Pr[p ~ fair, H p 1 → (tilted X).mass (H p) ≥ 2 / 15 | X] ≥ 98 / 99 :=
  fair_pairs.read (corollary_4_5_symmetric fair_pairs.sparse fair_symmetric tilted fair_pairs.possible (fun
    _ => levelSets (tilted X)) (by compute)) (by compute) (by compute)

/-- The result bounds the mean shortfall by $2/99$. -/
@[instance_of "mean-shortfall"]
theorem instance_mean_shortfall :
    𝔼[p ~ anchored, maxOf (p.mass (U X) - Mis (tilted X) p - (tilted X).mass (H p)) 0 | X] ≤ 2 / 99 :=
  Std.le_trans (expected_shortfall anchored_pairs.sparse anchored_regular.2 tilted anchored_pairs.possible) (by compute)

/-- The result bounds the mean shortfall by $2/99$. -/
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

end Innovation.PairExample
