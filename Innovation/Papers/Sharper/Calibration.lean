import Innovation.Bounds.HeavyStatements
import Innovation.Bounds.Markov
import Innovation.Bounds.Weakening
import Innovation.Papers.Notation
import Innovation.Papers.Settings

/-!
# Sharper forms of Kalai and Vempala's corollaries

The corpus size `n` in Corollary 2.8 only bounds `|O|`, and Corollary 2.9 needs neither its factor 2 nor
Regular Facts.
-/

namespace Innovation

open Lean.Grind Std Paper

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {K : Nat} {X : Corpus Ω} {r δ : R}

/-- Corollary 2.8 free of the corpus size, under `r`-Regular Facts. -/
@[catalogued rRegularAt {
  id := "2.8-sharp-r", kind := "Corollary"
  title := "Calibration implies hallucination, free of n, under r-Regular Facts", varies := ["2.8"]
  dueTo := ["kalai2024calibrated, Corollary 2"]
  background := "The notation is that of [@das2026innovation]."
  meaning := r"A calibrated model hallucinates at least about as often as the world says something that the corpus
    lacks. This assumes that facts are rare, and that no unseen statement is more than $r$ times as likely to be a
    fact as the average one."
  statement := r"Then for every $\delta > 0$, $$\Pr\Bigl[g(H) \ge p(U) - \mathrm{Mis}(g,p) -
    \frac{(|O|+1)\,rk}{\delta|U|} \Bigm| X\Bigr] \ge 1 - \delta.$$"
  sketch := r"In every world $p(U) - \mathrm{Mis}(g,p) \le g(H) + (|O|+1)\,g(F \cap U)$. Apply Markov's inequality
    to $g(F \cap U)$, whose mean is at most $rk/|U|$."
  claim := "delta > 0 -> Pr[g(H) >= p(U) - Mis - (|O|+1)*(r*(K-|O|)/(delta*|U|))] >= 1 - delta" }]
theorem corollary_2_8_sharp_r (sparse : Sparse D K) (hr : 1 ≤ r) (regular : RRegularFactsAt D r X)
    (A : LanguageModel R Ω) (possible : Possible D X) (hδ : δ > 0) :
    Pr[g(H) ≥ p(U) - Mis(g,p) - (|O| + 1) * (r * (K - |O|) / (δ * |U|)) | X] ≥ 1 - δ := by
  simpa only [div_div_swap] using (regular.unpredictable hr sparse possible).markov_additive (A X) hδ

/-- Corollary 2.8 free of the corpus size. -/
@[catalogued regularAt {
  id := "2.8-sharp", kind := "Corollary", title := "Calibration implies hallucination, free of n"
  sharpens := ["2.8"]
  dueTo := ["kalai2024calibrated, Corollary 2"]
  background := "The notation is that of [@das2026innovation]."
  meaning := "A calibrated model hallucinates at least about as often as the world says something that the corpus
    lacks. Repeats in the corpus add nothing to the error term. This assumes that facts are rare, and that the corpus
    gives no hint which unseen statements are true."
  statement := r"Then for every $\delta > 0$, $$\Pr\Bigl[g(H) \ge p(U) - \mathrm{Mis}(g,p) -
    \frac{(|O|+1)\,k}{\delta|U|} \Bigm| X\Bigr] \ge 1 - \delta.$$"
  sketch := r"The case $r = 1$ of `2.8-sharp-r`. In every world $p(U) - \mathrm{Mis}(g,p) \le g(H) + (|O|+1)\,g(F
    \cap U)$. Apply Markov's inequality to $g(F \cap U)$, whose mean is at most $k/|U|$."
  claim := "delta > 0 -> Pr[g(H) >= p(U) - Mis - (|O|+1)*((K-|O|)/(delta*|U|))] >= 1 - delta" }]
theorem corollary_2_8_sharp (sparse : Sparse D K) (regular : RegularFactsAt D X)
    (A : LanguageModel R Ω) (possible : Possible D X) (hδ : δ > 0) :
    Pr[g(H) ≥ p(U) - Mis(g,p) - (|O| + 1) * ((K - |O|) / (δ * |U|)) | X] ≥ 1 - δ := by
  simpa only [Semiring.one_mul] using
    corollary_2_8_sharp_r sparse (Std.le_refl 1) (regular.rRegular possible) A possible hδ

/-- Kalai and Vempala's Theorem 1 for the level sets of the model, under Regular Probabilities. -/
@[catalogued {
  id := "mean-shortfall", kind := "Proposition", title := "The expected shortfall, under Regular Probabilities"
  source := dasSrivastava, standing := known, concerns := ["kv-1"], under := "Regular Probabilities at $X$"
  dueTo := ["kalai2024calibrated, Theorem 1"], background := "The notation is that of [@das2026innovation]."
  assumes := ["sparse", "regular-probabilities"]
  meaning := "On average, the hallucination rate falls short of the missing mass by little more than the
    miscalibration. This assumes that facts are rare, and that all unseen statements have the same expected mass."
  statement := r"Let $g=\mathcal{A}(X)$ for a language model $\mathcal{A}$ and a corpus $X$ of positive probability.
    Let $D_{\mathrm{world}}$ be $K$-sparse with Regular Probabilities at $X$. Then $$\mathbb{E}\Bigl[\bigl(p(U) -
    \mathrm{Mis}(g,p) - g(H)\bigr)_+ \Bigm| X\Bigr] \le \frac{K}{|U|}.$$"
  sketch := r"The facts hold no more of $g$ than the $K$ statements that $g$ favours most. Up to $\mathrm{Mis}(g,p)$,
    those hold no more of $g$ than of $p$. So the shortfall is at most the mass that $p$ gives to the unobserved ones
    among them, whose mean is at most $K/|U|$."
  claim := "E[max(p(U) - Mis - g(H), 0)] <= K/|U|" }]
theorem expected_shortfall (sparse : Sparse D K) (probabilities : RegularProbabilitiesAt D X) (A : LanguageModel R Ω)
    (possible : Possible D X) : 𝔼[maxOf (p(U) - Mis(g,p) - g(H)) 0 | X] ≤ K / |U| :=
  sparse.expect_shortfall possible probabilities (A X)

/-- Corollary 2.9 with `K` for `2K`, and without Regular Facts. -/
@[catalogued {
  id := "2.9-sharp", kind := "Corollary", title := "Calibration implies hallucination, without Regular Facts"
  source := dasSrivastava, standing := sharper, sharpens := ["2.9"], under := "Regular Probabilities at $X$"
  assumes := ["sparse", "regular-probabilities"]
  dueTo := ["kalai2024calibrated, Corollary 1"]
  background := "The notation is that of [@das2026innovation]."
  meaning := "A calibrated model hallucinates at least about as often as the world says something that the corpus
    lacks. This assumes only that facts are rare, and that all unseen statements have the same expected mass."
  statement := r"Let $g=\mathcal{A}(X)$ for a language model $\mathcal{A}$ and a corpus $X$ of positive probability.
    Let $D_{\mathrm{world}}$ be $K$-sparse with Regular Probabilities at $X$; neither Regular Facts nor $r$-Regular
    Facts is needed. Then for every $\delta > 0$, $$\Pr\Bigl[g(H) \ge p(U) - \mathrm{Mis}(g,p) - \frac{K}{\delta|U|}
    \Bigm| X\Bigr] \ge 1 - \delta.$$"
  sketch := r"Apply Markov's inequality to `mean-shortfall`."
  claim := "delta > 0 -> Pr[g(H) >= p(U) - Mis - K/(delta*|U|)] >= 1 - delta" }]
theorem corollary_2_9_sharp (sparse : Sparse D K) (probabilities : RegularProbabilitiesAt D X)
    (A : LanguageModel R Ω) (possible : Possible D X) (hδ : δ > 0) :
    Pr[g(H) ≥ p(U) - Mis(g,p) - K / (δ * |U|) | X] ≥ 1 - δ := by
  simpa only [div_div_swap] using sparse.additive possible probabilities (A X) hδ

end Innovation
