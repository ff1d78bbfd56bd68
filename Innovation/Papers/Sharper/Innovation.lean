import Innovation.Bounds.HighConfidence
import Innovation.Bounds.Markov
import Innovation.Bounds.Weakening
import Innovation.Papers.Notation
import Innovation.Papers.Settings

/-!
# Sharper bounds by the innovation rate

The observed statements are facts, so at most `k = K − |O|` facts are unobserved, and `k` can replace `K`.
Regularity is needed at the corpus in hand only.
-/

namespace Innovation

open Lean.Grind Std Paper

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {K : Nat} {X : Corpus Ω} {r δ : R}

/-- Theorem 3.3 with `K − |O|` for `K`, under `r`-Regular Facts. -/
@[catalogued rRegularAt {
  id := "3.3-sharp-r", title := "Innovation implies hallucination, with k for K, under r-Regular Facts"
  varies := ["3.3"]
  meaning := r"A model that ever says something new is very likely to hallucinate at some positive rate. This assumes
    that facts are rare, and that no unseen statement is more than $r$ times as likely to be a fact as the average
    one."
  statement := r"If $g(U) > 0$, then $$\Pr\Bigl[g(H) > 0 \Bigm| X\Bigr] \ge 1 - \frac{rk}{|U|}.$$"
  sketch := r"With that probability $g(H) \ge g(U)/(k+1)$, which is positive."
  claim := "g(U) > 0 -> Pr[g(H) > 0] >= 1 - r*(K-|O|)/|U|" }]
theorem theorem_3_3_sharp_r (sparse : Sparse D K) (hr : 1 ≤ r) (regular : RRegularFactsAt D r X)
    (A : LanguageModel R Ω) (possible : Possible D X) (innovates : Innovates A X) :
    Pr[g(H) > 0 | X] ≥ 1 - r * (K - |O|) / |U| :=
  (regular.unpredictable hr sparse possible).hallucinates sparse innovates

/-- Theorem 3.3 with `K − |O|` for `K`. -/
@[catalogued regularAt {
  id := "3.3-sharp", title := "Innovation implies hallucination, with k for K", sharpens := ["3.3"]
  meaning := "A model that ever says something new is very likely to hallucinate at some positive rate. This assumes
    that facts are rare, and that the corpus gives no hint which unseen statements are true. The sharper form counts
    only the facts that the corpus has not shown."
  statement := r"If $g(U) > 0$, then $$\Pr\Bigl[g(H) > 0 \Bigm| X\Bigr] \ge 1 - \frac{k}{|U|}.$$"
  sketch := r"The case $r = 1$ of `3.3-sharp-r`. With that probability $g(H) \ge g(U)/(k+1)$, which is positive."
  claim := "g(U) > 0 -> Pr[g(H) > 0] >= 1 - (K-|O|)/|U|" }]
theorem theorem_3_3_sharp (sparse : Sparse D K) (regular : RegularFactsAt D X)
    (A : LanguageModel R Ω) (possible : Possible D X) (innovates : Innovates A X) :
    Pr[g(H) > 0 | X] ≥ 1 - (K - |O|) / |U| := by
  simpa only [Semiring.one_mul] using
    theorem_3_3_sharp_r sparse (Std.le_refl 1) (regular.rRegular possible) A possible innovates

/-- Equation (3) with `K − |O|` for `K`, under `r`-Regular Facts. -/
@[catalogued rRegularAt {
  id := "eq-3-sharp-r", kind := "Proposition"
  title := "Expected hallucination rate, with k for K, under r-Regular Facts", varies := ["eq-3"]
  meaning := r"On average, nearly all that a model says beyond its corpus is false. This assumes that facts are rare,
    and that no unseen statement is more than $r$ times as likely to be a fact as the average one."
  statement := r"Then $$\mathbb{E}[g(H) \mid X] \ge g(U)\Bigl(1 - \frac{rk}{|U|}\Bigr).$$"
  sketch := "An unobserved statement is a fact with probability at most $rk/|U|$. Add these up with the weights
    $g(y)$."
  claim := "E[g(H)] >= g(U)*(1 - r*(K-|O|)/|U|)" }]
theorem equation_3_sharp_r (sparse : Sparse D K) (hr : 1 ≤ r) (regular : RRegularFactsAt D r X)
    (A : LanguageModel R Ω) (possible : Possible D X) :
    𝔼[g(H) | X] ≥ g(U) * (1 - r * (K - |O|) / |U|) :=
  (regular.unpredictable hr sparse possible).expect_hallucination (A X)

/-- Equation (3) with `K − |O|` for `K`. -/
@[catalogued regularAt {
  id := "eq-3-sharp", kind := "Proposition", title := "Expected hallucination rate, with k for K"
  sharpens := ["eq-3"]
  meaning := "On average, nearly all that a model says beyond its corpus is false. This assumes that facts are rare,
    and that the corpus gives no hint which unseen statements are true. The sharper form counts only the facts that
    the corpus has not shown."
  statement := r"Then $$\mathbb{E}[g(H) \mid X] \ge g(U)\Bigl(1 - \frac{k}{|U|}\Bigr).$$"
  sketch := "The case $r = 1$ of `eq-3-sharp-r`. An unobserved statement is a fact with probability at most $k/|U|$.
    Add these up with the weights $g(y)$."
  claim := "E[g(H)] >= g(U)*(1 - (K-|O|)/|U|)" }]
theorem equation_3_sharp (sparse : Sparse D K) (regular : RegularFactsAt D X)
    (A : LanguageModel R Ω) (possible : Possible D X) :
    𝔼[g(H) | X] ≥ g(U) * (1 - (K - |O|) / |U|) := by
  simpa only [Semiring.one_mul] using
    equation_3_sharp_r sparse (Std.le_refl 1) (regular.rRegular possible) A possible

/-- Theorem 4.1 with `K − |O|` for `K`, for every `δ > 0`, under `r`-Regular Facts. -/
@[catalogued rRegularAt {
  id := "4.1-sharp-r", title := "Markov-style bound, with k for K, under r-Regular Facts", sharpens := ["A.2"]
  meaning := r"Nearly all that a model says beyond its corpus is likely to be false. The higher the confidence that
    one asks for, the smaller the share that is promised. This assumes that facts are rare, and that no unseen
    statement is more than $r$ times as likely to be a fact as the average one."
  statement := r"Then for every $\delta > 0$, $$\Pr\Bigl[g(H) \ge g(U)\Bigl(1 - \frac{rk}{\delta|U|}\Bigr) \Bigm|
    X\Bigr] \ge 1 - \delta.$$"
  sketch := r"The mean of $g(F \cap U)$ is at most $g(U) \cdot rk/|U|$. Apply Markov's inequality; the rest of
    $g(U)$ is $g(H)$."
  claim := "delta > 0 -> Pr[g(H) >= g(U)*(1 - r*(K-|O|)/(delta*|U|))] >= 1 - delta" }]
theorem theorem_4_1_sharp_r (sparse : Sparse D K) (hr : 1 ≤ r) (regular : RRegularFactsAt D r X)
    (A : LanguageModel R Ω) (possible : Possible D X) (hδ : δ > 0) :
    Pr[g(H) ≥ g(U) * (1 - r * (K - |O|) / (δ * |U|)) | X] ≥ 1 - δ := by
  simpa only [div_div_swap] using (regular.unpredictable hr sparse possible).markov_innovation (A X) hδ

/-- Theorem 4.1 with `K − |O|` for `K`, for every `δ > 0`. -/
@[catalogued regularAt {
  id := "4.1-sharp", title := "Markov-style bound, with k for K", sharpens := ["4.1"]
  meaning := "Nearly all that a model says beyond its corpus is likely to be false. The higher the confidence that one
    asks for, the smaller the share that is promised. This assumes that facts are rare, and that the corpus gives no
    hint which unseen statements are true. The sharper form counts only the facts that the corpus has not shown."
  statement := r"Then for every $\delta > 0$, $$\Pr\Bigl[g(H) \ge g(U)\Bigl(1 - \frac{k}{\delta|U|}\Bigr) \Bigm|
    X\Bigr] \ge 1 - \delta.$$"
  sketch := r"The case $r = 1$ of `4.1-sharp-r`. The mean of $g(F \cap U)$ is at most $g(U) \cdot k/|U|$. Apply
    Markov's inequality; the rest of $g(U)$ is $g(H)$."
  claim := "delta > 0 -> Pr[g(H) >= g(U)*(1 - (K-|O|)/(delta*|U|))] >= 1 - delta" }]
theorem theorem_4_1_sharp (sparse : Sparse D K) (regular : RegularFactsAt D X)
    (A : LanguageModel R Ω) (possible : Possible D X) (hδ : δ > 0) :
    Pr[g(H) ≥ g(U) * (1 - (K - |O|) / (δ * |U|)) | X] ≥ 1 - δ := by
  simpa only [Semiring.one_mul] using
    theorem_4_1_sharp_r sparse (Std.le_refl 1) (regular.rRegular possible) A possible hδ

/-- Theorem 4.2 with `K − |O|` for `K`, under `r`-Regular Facts. -/
@[catalogued rRegularAt {
  id := "4.2-sharp-r", title := "High-confidence bound, with k for K, under r-Regular Facts", sharpens := ["A.3"]
  meaning := r"With very high confidence, at least a fixed small share of what a model says beyond its corpus is
    false. This assumes that facts are rare, and that no unseen statement is more than $r$ times as likely to be a
    fact as the average one."
  statement := r"Then $$\Pr\Bigl[g(H) \ge \frac{g(U)}{k+1} \Bigm| X\Bigr] \ge 1 - \frac{rk}{|U|}.$$"
  sketch := "The unobserved statement that $g$ favours most is a fact with probability at most $rk/|U|$. When it is
    not, $g(H)$ is at least the mass of each of the at most $k$ unobserved facts."
  claim := "Pr[g(H) >= g(U)/(K-|O|+1)] >= 1 - r*(K-|O|)/|U|" }]
theorem theorem_4_2_sharp_r (sparse : Sparse D K) (hr : 1 ≤ r) (regular : RRegularFactsAt D r X)
    (A : LanguageModel R Ω) (possible : Possible D X) :
    Pr[g(H) ≥ g(U) / (K - |O| + 1) | X] ≥ 1 - r * (K - |O|) / |U| :=
  (regular.unpredictable hr sparse possible).innovation_share sparse (A X)

/-- Theorem 4.2 with `K − |O|` for `K`. -/
@[catalogued regularAt {
  id := "4.2-sharp", title := "High-confidence bound, with k for K", sharpens := ["4.2"]
  meaning := "With very high confidence, at least a fixed small share of what a model says beyond its corpus is false.
    This assumes that facts are rare, and that the corpus gives no hint which unseen statements are true. The sharper
    form counts only the facts that the corpus has not shown."
  statement := r"Then $$\Pr\Bigl[g(H) \ge \frac{g(U)}{k+1} \Bigm| X\Bigr] \ge 1 - \frac{k}{|U|}.$$"
  sketch := "The case $r = 1$ of `4.2-sharp-r`. The unobserved statement that $g$ favours most is a fact with
    probability at most $k/|U|$. When it is not, $g(H)$ is at least the mass of each of the at most $k$ unobserved
    facts."
  claim := "Pr[g(H) >= g(U)/(K-|O|+1)] >= 1 - (K-|O|)/|U|" }]
theorem theorem_4_2_sharp (sparse : Sparse D K) (regular : RegularFactsAt D X)
    (A : LanguageModel R Ω) (possible : Possible D X) :
    Pr[g(H) ≥ g(U) / (K - |O| + 1) | X] ≥ 1 - (K - |O|) / |U| := by
  simpa only [Semiring.one_mul] using
    theorem_4_2_sharp_r sparse (Std.le_refl 1) (regular.rRegular possible) A possible

end Innovation
