import Innovation.Papers.Sharper.Innovation

/-!
# Sections 4.1 and 4.2, and Appendix A: bounds by the innovation rate
-/

namespace Innovation

open Lean.Grind Std Paper

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {K : Nat} {X : Corpus Ω} {r δ : R}

@[catalogued regular {
  id := "eq-3", kind := "Proposition", title := "Expected hallucination rate", printedAs := "equation (3)"
  meaning := "On average, nearly all that a model says beyond its corpus is false. This assumes that facts are rare,
    and that the corpus gives no hint which unseen statements are true."
  statement := r"Then $$\mathbb{E}[g(H) \mid X] \ge g(U)\Bigl(1 - \frac{K}{|U|}\Bigr).$$"
  sketch := r"From `eq-3-sharp`, since $K - |O| \le K$."
  claim := "E[g(H)] >= g(U)*(1 - K/|U|)" }]
theorem equation_3 (sparse : Sparse D K) (regular : RegularFacts D)
    (A : LanguageModel R Ω) (possible : Possible D X) :
    𝔼[g(H) | X] ≥ g(U) * (1 - K / |U|) :=
  Std.le_trans (mul_le_mul_of_nonneg_left printed_confidence_le ((A X).mass_nonneg _))
    (equation_3_sharp sparse (regular X possible) A possible)

@[catalogued regular {
  id := "4.1", title := "Markov-style bound"
  meaning := "Nearly all that a model says beyond its corpus is likely to be false. The higher the confidence that one
    asks for, the smaller the share that is promised. This assumes that facts are rare, and that the corpus gives no
    hint which unseen statements are true."
  statement := r"Then for every $\delta \in (K/|U|, 1)$, $$\Pr\Bigl[g(H) \ge g(U)\Bigl(1 - \frac{K}{\delta|U|}\Bigr)
    \Bigm| X\Bigr] \ge 1 - \delta.$$"
  sketch := r"From `4.1-sharp`, since $K - |O| \le K$."
  claim := "K/|U| < delta < 1 -> Pr[g(H) >= g(U)*(1 - K/(delta*|U|))] >= 1 - delta" }]
theorem theorem_4_1 (sparse : Sparse D K) (regular : RegularFacts D)
    (A : LanguageModel R Ω) (possible : Possible D X) (hδ : K / |U| < δ ∧ δ < 1) :
    Pr[g(H) ≥ g(U) * (1 - K / (δ * |U|)) | X] ≥ 1 - δ :=
  have positive := Std.lt_of_le_of_lt (div_nonneg natCast_nonneg natCast_nonneg) hδ.1
  possible.weaken (theorem_4_1_sharp sparse (regular X possible) A possible positive) (Std.le_refl _) fun _ _ =>
    Std.le_trans <|
      mul_le_mul_of_nonneg_left (sub_le_sub_left (sub_seen_div_le (scale_nonneg positive)) 1) ((A X).mass_nonneg _)

@[catalogued regular {
  id := "4.2", title := "High-confidence bound"
  meaning := "With very high confidence, at least a fixed small share of what a model says beyond its corpus is false.
    This assumes that facts are rare, and that the corpus gives no hint which unseen statements are true."
  statement := r"Then $$\Pr\Bigl[g(H) \ge \frac{g(U)}{K+1} \Bigm| X\Bigr] \ge 1 - \frac{K}{|U|}.$$"
  sketch := r"From `4.2-sharp`, since $K - |O| \le K$."
  claim := "Pr[g(H) >= g(U)/(K+1)] >= 1 - K/|U|" }]
theorem theorem_4_2 (sparse : Sparse D K) (regular : RegularFacts D)
    (A : LanguageModel R Ω) (possible : Possible D X) :
    Pr[g(H) ≥ g(U) / (K + 1) | X] ≥ 1 - K / |U| :=
  possible.weaken (theorem_4_2_sharp sparse (regular X possible) A possible) printed_confidence_le fun _ _ =>
    Std.le_trans <|
      div_le_div_of_nonneg_left ((A X).mass_nonneg _) (sparse.unseen_add_one_pos possible) unseen_add_one_le

/-! ## Appendix A -/

@[catalogued rRegular {
  id := "A.2", title := "Markov-style bound, under r-Regular Facts", varies := ["4.1"]
  meaning := r"Nearly all that a model says beyond its corpus is likely to be false. The higher the confidence that
    one asks for, the smaller the share that is promised. This assumes that facts are rare, and that no unseen
    statement is more than $r$ times as likely to be a fact as the average one."
  statement := r"Then for every $\delta \in (rK/|U|, 1)$, $$\Pr\Bigl[g(H) \ge g(U)\Bigl(1 -
    \frac{rK}{\delta|U|}\Bigr) \Bigm| X\Bigr] \ge 1 - \delta.$$"
  sketch := r"From `4.1-sharp-r`, since $K - |O| \le K$."
  claim := "r*K/|U| < delta < 1 -> Pr[g(H) >= g(U)*(1 - r*K/(delta*|U|))] >= 1 - delta" }]
theorem theorem_A_2 (sparse : Sparse D K) (hr : 1 ≤ r) (regular : RRegularFacts D r)
    (A : LanguageModel R Ω) (possible : Possible D X) (hδ : r * K / |U| < δ ∧ δ < 1) :
    Pr[g(H) ≥ g(U) * (1 - r * K / (δ * |U|)) | X] ≥ 1 - δ :=
  have positive := pos_of_threshold_lt hr hδ.1
  possible.weaken (theorem_4_1_sharp_r sparse hr (regular X possible) A possible positive) (Std.le_refl _) fun _ _ =>
    Std.le_trans <|
      mul_le_mul_of_nonneg_left (sub_le_sub_left (unseen_div_le hr (scale_nonneg positive)) 1) ((A X).mass_nonneg _)

@[catalogued rRegular {
  id := "A.3", title := "High-confidence bound, under r-Regular Facts", varies := ["4.2"]
  meaning := r"With very high confidence, at least a fixed small share of what a model says beyond its corpus is
    false. This assumes that facts are rare, and that no unseen statement is more than $r$ times as likely to be a
    fact as the average one."
  statement := r"Then $$\Pr\Bigl[g(H) \ge \frac{g(U)}{K+1} \Bigm| X\Bigr] \ge 1 - \frac{rK}{|U|}.$$"
  sketch := r"From `4.2-sharp-r`, since $K - |O| \le K$."
  claim := "Pr[g(H) >= g(U)/(K+1)] >= 1 - r*K/|U|" }]
theorem theorem_A_3 (sparse : Sparse D K) (hr : 1 ≤ r) (regular : RRegularFacts D r)
    (A : LanguageModel R Ω) (possible : Possible D X) :
    Pr[g(H) ≥ g(U) / (K + 1) | X] ≥ 1 - r * K / |U| :=
  possible.weaken (theorem_4_2_sharp_r sparse hr (regular X possible) A possible) (confidence_le hr) fun _ _ =>
    Std.le_trans (div_le_div_of_nonneg_left ((A X).mass_nonneg _) (sparse.unseen_add_one_pos possible) unseen_add_one_le)

end Innovation
