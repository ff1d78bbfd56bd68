import Innovation.Papers.Sharper.MissingMass

/-!
# Section 4.3 and Appendix B: bounds by the missing mass
-/

namespace Innovation

open Lean.Grind Std Paper

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {K : Nat} {X : Corpus Ω} {r δ : R}

@[catalogued asPrinted {
  id := "4.3", kind := "Proposition", title := "Missing mass bounds the innovation rate from below"
  assumes := ["sparse"]
  meaning := "A nearly calibrated model says new things at a rate of at least a fixed small share of the missing
    mass."
  statement := r"Let $D_{\mathrm{world}}$ be $K$-sparse. Let $g=\mathcal{A}(X)$ for a language model $\mathcal{A}$
    and a corpus $X$ of positive probability. Then for every world $p$ and partition $\Pi$, $$g(U) \ge
    \frac{p(U)}{K+1} - \|g - p^{\Pi}\|_{\mathrm{TV}}.$$"
  sketch := r"From `4.3-sharp`, since $|O| \le K$."
  departures := [r"The paper draws $p$ from $D_{\mathrm{world}}$ and $X$ from $p$. We ask only that $X$ has positive
      probability, and conclude for every $p$."]
  claim := "g(U) >= p(U)/(K+1) - TV" }]
theorem proposition_4_3 (sparse : Sparse D K) (A : LanguageModel R Ω) (possible : Possible D X)
    (p : Distribution R Ω) (π : Partition Ω) :
    g(U) ≥ p(U) / (K + 1) - ‖g - p^(π)‖ :=
  Std.le_trans (sub_le_sub_right (div_sparsity_le p (sparse.card_O_le possible)) _) (proposition_4_3_sharp A p X π).1

@[catalogued regular {
  id := "4.4", kind := "Corollary", title := "Missing mass bound, Markov style"
  meaning := "A nearly calibrated model is likely to hallucinate at a rate of at least a fixed small share of the
    missing mass, however large the corpus is. This assumes that facts are rare, and that the corpus gives no hint
    which unseen statements are true."
  statement := r"Let $\Pi$ be a partition of $\Omega$, which may depend on $X$ and on $p$. Then for every $\delta
    \in (K/|U|, 1)$, $$\Pr\Bigl[g(H) \ge \frac{p(U)}{K+1} - \frac{1}{\delta|U|} - \|g - p^{\Pi}\|_{\mathrm{TV}}
    \Bigm| X\Bigr] \ge 1 - \delta.$$"
  sketch := r"From `4.4-sharp`, since $|O| \le K$ and $p(U) \le 1$."
  claim := "K/|U| < delta < 1 -> Pr[g(H) >= p(U)/(K+1) - 1/(delta*|U|) - TV] >= 1 - delta" }]
theorem corollary_4_4 (sparse : Sparse D K) (regular : RegularFacts D)
    (A : LanguageModel R Ω) (possible : Possible D X) (π : Distribution R Ω → Partition Ω)
    (hδ : K / |U| < δ ∧ δ < 1) :
    Pr[g(H) ≥ p(U) / (K + 1) - 1 / (δ * |U|) - ‖g - p^(π p)‖ | X] ≥ 1 - δ :=
  have positive := Std.lt_of_le_of_lt (div_nonneg natCast_nonneg natCast_nonneg) hδ.1
  have threshold := Std.le_trans (sub_seen_div_le (X := X) natCast_nonneg) (Std.le_of_lt hδ.1)
  possible.weaken (corollary_4_4_sharp sparse (regular X possible) A possible π ⟨positive, threshold⟩) (Std.le_refl _)
    fun _ _ => printed_markov (sparse.card_O_le possible) (div_nonneg OrderedRing.zero_le_one (scale_nonneg positive))
      (by rw [Field.mul_div, Semiring.mul_one]) (div_div_swap _ _ δ ▸ div_le_one threshold positive)

/-- Corollary 4.4, for the level sets of the model. -/
@[catalogued regular {
  id := "4.4-mis", kind := "Corollary", title := "Missing mass bound, Markov style, by miscalibration"
  printedAs := "Corollary 4.4", varies := ["4.4"]
  meaning := "A nearly calibrated model is likely to hallucinate at a rate of at least a fixed small share of the
    missing mass, however large the corpus is. Here the miscalibration is measured on the level sets of the model.
    This assumes that facts are rare, and that the corpus gives no hint which unseen statements are true."
  statement := r"Then for every $\delta \in (K/|U|, 1)$, $$\Pr\Bigl[g(H) \ge \frac{p(U)}{K+1} - \frac{1}{\delta|U|}
    - \mathrm{Mis}(g,p) \Bigm| X\Bigr] \ge 1 - \delta.$$"
  sketch := "`4.4` with the level sets of $g$ as the partition."
  claim := "K/|U| < delta < 1 -> Pr[g(H) >= p(U)/(K+1) - 1/(delta*|U|) - Mis] >= 1 - delta" }]
theorem corollary_4_4_mis (sparse : Sparse D K) (regular : RegularFacts D)
    (A : LanguageModel R Ω) (possible : Possible D X) (hδ : K / |U| < δ ∧ δ < 1) :
    Pr[g(H) ≥ p(U) / (K + 1) - 1 / (δ * |U|) - Mis(g,p) | X] ≥ 1 - δ :=
  corollary_4_4 sparse regular A possible (fun _ => levelSets (A X)) hδ

@[catalogued regular {
  id := "4.5", kind := "Corollary", title := "Missing mass bound, with high confidence"
  meaning := "With very high confidence, a nearly calibrated model hallucinates at a rate of at least a fixed small
    share of the missing mass. This assumes that facts are rare, and that the corpus gives no hint which unseen
    statements are true."
  statement := r"Let $\Pi$ be a partition of $\Omega$, which may depend on $X$ and on $p$. Then $$\Pr\Bigl[g(H) \ge
    \frac{p(U)}{(K+1)^2} - \frac{\|g - p^{\Pi}\|_{\mathrm{TV}}}{K+1} \Bigm| X\Bigr] \ge 1 - \frac{K}{|U|}.$$"
  sketch := r"From `4.5-sharp`, since $|O| \le K$."
  claim := "Pr[g(H) >= p(U)/(K+1)^2 - TV/(K+1)] >= 1 - K/|U|" }]
theorem corollary_4_5 (sparse : Sparse D K) (regular : RegularFacts D)
    (A : LanguageModel R Ω) (possible : Possible D X) (π : Distribution R Ω → Partition Ω) :
    Pr[g(H) ≥ p(U) / (K + 1) ^ 2 - ‖g - p^(π p)‖ / (K + 1) | X] ≥ 1 - K / |U| :=
  possible.weaken (corollary_4_5_sharp sparse (regular X possible) A possible π) printed_confidence_le fun _ _ =>
    printed_high_confidence (sparse.card_O_le possible)

/-- Corollary 4.5, for the level sets of the model. -/
@[catalogued regular {
  id := "4.5-mis", kind := "Corollary", title := "Missing mass bound, with high confidence, by miscalibration"
  printedAs := "Corollary 4.5", varies := ["4.5"]
  meaning := "With very high confidence, a nearly calibrated model hallucinates at a rate of at least a fixed small
    share of the missing mass. Here the miscalibration is measured on the level sets of the model. This assumes that
    facts are rare, and that the corpus gives no hint which unseen statements are true."
  statement := r"Then $$\Pr\Bigl[g(H) \ge \frac{p(U)}{(K+1)^2} - \frac{\mathrm{Mis}(g,p)}{K+1} \Bigm| X\Bigr] \ge 1
    - \frac{K}{|U|}.$$"
  sketch := "`4.5` with the level sets of $g$ as the partition."
  claim := "Pr[g(H) >= p(U)/(K+1)^2 - Mis/(K+1)] >= 1 - K/|U|" }]
theorem corollary_4_5_mis (sparse : Sparse D K) (regular : RegularFacts D)
    (A : LanguageModel R Ω) (possible : Possible D X) :
    Pr[g(H) ≥ p(U) / (K + 1) ^ 2 - Mis(g,p) / (K + 1) | X] ≥ 1 - K / |U| :=
  corollary_4_5 sparse regular A possible fun _ => levelSets (A X)

/-! ## Appendices A.3 and B -/

/-- Corollary 4.4 under `r`-Regular Facts (Appendix A.3). -/
@[catalogued announced {
  id := "4.4-r", title := "Missing mass bound, Markov style, under r-Regular Facts"
  printedAs := "Corollary 4.4 with Appendix A.3", varies := ["4.4"]
  meaning := r"A nearly calibrated model is likely to hallucinate at a rate of at least a fixed small share of the
    missing mass, however large the corpus is. This assumes that facts are rare, and that no unseen statement is more
    than $r$ times as likely to be a fact as the average one."
  statement := r"Let $\Pi$ be a partition of $\Omega$, which may depend on $X$ and on $p$. Then for every $\delta
    \in (rK/|U|, 1)$, $$\Pr\Bigl[g(H) \ge \frac{p(U)}{K+1} - \frac{r}{\delta|U|} - \|g - p^{\Pi}\|_{\mathrm{TV}}
    \Bigm| X\Bigr] \ge 1 - \delta.$$"
  sketch := r"From `4.4-sharp-r`, since $1 + |O|\eta \le |O| + 1 \le K + 1$ and $p(U) \le 1$."
  claim := "r*K/|U| < delta < 1 -> Pr[g(H) >= p(U)/(K+1) - r/(delta*|U|) - TV] >= 1 - delta" }]
theorem corollary_4_4_r (sparse : Sparse D K) (hr : 1 ≤ r) (regular : RRegularFacts D r)
    (A : LanguageModel R Ω) (possible : Possible D X) (π : Distribution R Ω → Partition Ω)
    (hδ : r * K / |U| < δ ∧ δ < 1) :
    Pr[g(H) ≥ p(U) / (K + 1) - r / (δ * |U|) - ‖g - p^(π p)‖ | X] ≥ 1 - δ :=
  have positive := pos_of_threshold_lt hr hδ.1
  have threshold := Std.le_trans (unseen_div_le (X := X) hr natCast_nonneg) (Std.le_of_lt hδ.1)
  possible.weaken (corollary_4_4_sharp_r sparse hr (regular X possible) A possible π ⟨positive, threshold⟩) (Std.le_refl _)
    fun _ _ => printed_markov (sparse.card_O_le possible)
      (div_nonneg (Std.le_trans OrderedRing.zero_le_one hr) (scale_nonneg positive))
      (by rw [Field.mul_div, CommSemiring.mul_comm r]) (div_div_swap _ _ δ ▸ div_le_one threshold positive)

/-- Corollary 4.5 under `r`-Regular Facts (Appendix A.3). -/
@[catalogued announced {
  id := "4.5-r", title := "Missing mass bound, with high confidence, under r-Regular Facts"
  printedAs := "Corollary 4.5 with Appendix A.3", varies := ["4.5"]
  meaning := r"With very high confidence, a nearly calibrated model hallucinates at a rate of at least a fixed small
    share of the missing mass. This assumes that facts are rare, and that no unseen statement is more than $r$ times
    as likely to be a fact as the average one."
  statement := r"Let $\Pi$ be a partition of $\Omega$, which may depend on $X$ and on $p$. Then $$\Pr\Bigl[g(H) \ge
    \frac{p(U)}{(K+1)^2} - \frac{\|g - p^{\Pi}\|_{\mathrm{TV}}}{K+1} \Bigm| X\Bigr] \ge 1 - \frac{rK}{|U|}.$$"
  sketch := r"From `4.5-sharp-r`, since $|O| \le K$."
  claim := "Pr[g(H) >= p(U)/(K+1)^2 - TV/(K+1)] >= 1 - r*K/|U|" }]
theorem corollary_4_5_r (sparse : Sparse D K) (hr : 1 ≤ r) (regular : RRegularFacts D r)
    (A : LanguageModel R Ω) (possible : Possible D X) (π : Distribution R Ω → Partition Ω) :
    Pr[g(H) ≥ p(U) / (K + 1) ^ 2 - ‖g - p^(π p)‖ / (K + 1) | X] ≥ 1 - r * K / |U| :=
  possible.weaken (corollary_4_5_sharp_r sparse hr (regular X possible) A possible π) (confidence_le hr) fun _ _ =>
    printed_high_confidence (sparse.card_O_le possible)

@[catalogued asPrinted {
  id := "B.1", kind := "Lemma", title := "Coarsening keeps a 1/(K+1) share of the missing mass"
  assumes := ["sparse"]
  meaning := "Averaging the world within the cells of a partition cannot move all of the missing mass onto statements
    that were seen."
  statement := r"Let $p$ have at most $K$ facts, let $X$ be drawn from $p$, and let $\Pi$ be a partition of
    $\Omega$. Then $$p^{\Pi}(U) \ge \frac{p(U)}{K+1}.$$"
  sketch := r"From `B.1-sharp`, since $|O| \le |F| \le K$."
  claim := "pPi(U) >= p(U)/(K+1)" }]
theorem lemma_B_1 {p : Distribution R Ω} (sparse : card (F p) ≤ K) (drawn : Consistent p X) (π : Partition Ω) :
    (coarsen p π).mass (U X) ≥ p.mass (U X) / (K + 1) :=
  Std.le_trans (div_sparsity_le p (natCast_le.2 (Nat.le_trans (card_mono drawn) sparse))) (lemma_B_1_sharp p X π)

end Innovation
