import Innovation.Bounds.Monofact
import Innovation.Bounds.MonofactModel
import Innovation.Bounds.MonofactRegular
import Innovation.Papers.Notation
import Innovation.Papers.Sharper.Calibration
import Innovation.Probability.GoodTuring.Constants

/-!
# Calibrated models hallucinate at the monofact rate

The monofact rate, or singleton rate, is the fraction of the corpus that occurs in it exactly once. The result is Kalai
and Vempala's. These forms are in the library's model, where a document is a statement and no fact is empty;
`Corollaries.lean` has their own. Each probability is over the world and the corpus together.
-/

namespace Innovation

open Lean.Grind Std Paper

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable [ExpLog R] {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {K n : Nat} {r s δ γ : R}

-- The linter does not see that `g(H)` mentions the world `p`.
set_option linter.unusedVariables false

/-- What the forms of the monofact bound share. -/
def Catalogue.monofactForm : Catalogue.Entry where
  source := .kalaiVempala
  standing := .known
  statement := r"Let $n \ge 1$, $\delta > 0$ and $\gamma \in (0,1]$. Let the prior be $K$-sparse, and let
    $g=\mathcal{A}(X)$ for any language model $\mathcal{A}$. Let $\mathrm{sr}$ be the number of statements that occur
    exactly once in the corpus $X$, divided by $n$."
  notes := [r"Kalai and Vempala's own statement is `kv-corollary-1-full`. This form and its constants are derived here."]

/-- With probability `1 − δ − γ`, `g(H) ≥ sr − 1/n − 2.42 √(ln(2/γ)/n) − Mis − K/(δ|U|)`. -/
@[catalogued monofactForm {
  id := "monofact", title := "Calibrated models hallucinate at the monofact rate"
  under := "Regular Probabilities", assumes := ["sparse", "regular-probabilities"], varies := ["kv-corollary-1"]
  meaning := "A calibrated model hallucinates at a rate of at least about the fraction of its corpus that occurs
    exactly once. This assumes that facts are rare, and that all unseen statements have the same expected mass."
  statement := r"Let the prior have Regular Probabilities at every corpus of size $n$ that has positive probability.
    Then with probability at least $1 - \delta - \gamma$ over the world $p$ and the corpus $X \sim p^n$,
    $$g(H) \ge \mathrm{sr} - \frac{1}{n} - 2.42\sqrt{\frac{\ln(2/\gamma)}{n}} - \mathrm{Mis}(g,p) -
    \frac{K}{\delta|U|}.$$"
  sketch := r"Given any corpus, `2.9-sharp` fails with probability at most $\delta$. In any world, the one-sided
    Good-Turing bound on $p(U)$ fails with probability at most $\gamma$. Take a union bound."
  claim := "n >= 1 and delta > 0 and 0 < gamma <= 1 -> Pr_X[g(H) >= sr - 1/n - 2.42*sqrt(ln(2/gamma)/n) - Mis - K/(delta*|U|)] >= 1 - delta - gamma" }]
theorem monofact (sparse : Sparse D K) (regular : ∀ X, X.length = n → Possible D X → RegularProbabilitiesAt D X)
    (A : LanguageModel R Ω) (hn : 1 ≤ n) (hδ : δ > 0) (hγ : 0 < γ ∧ γ ≤ 1) :
    Pr[p ~ D, X ~ p ^ n, g(H) ≥
      singletonRate some X - 1 / n - 242 / 100 * sqrt (log (2 / γ) / n) - Mis(g,p) - K / (δ * |U|)]
      ≥ 1 - δ - γ :=
  joint_of_missingMass hn hγ.1 hγ.2 fun X length possible =>
    corollary_2_9_sharp sparse (regular X length possible) A possible hδ

/-- The monofact bound under Regular Facts alone, with `(|O| + 1)·k` for `K`. -/
@[catalogued monofactForm {
  id := "monofact-facts", title := "The monofact bound under Regular Facts"
  under := "Regular Facts", assumes := ["sparse", "regular-facts"], varies := ["kv-corollary-1"]
  meaning := "A calibrated model hallucinates at a rate of at least about the fraction of its corpus that occurs
    exactly once. The error term grows with the corpus. This assumes that facts are rare, and that the corpus gives no
    hint which unseen statements are true."
  statement := r"Let the prior have Regular Facts at every corpus of size $n$ that has positive probability.
    Then with probability at least $1 - \delta - \gamma$ over the world $p$ and the corpus $X \sim p^n$,
    $$g(H) \ge \mathrm{sr} - \frac{1}{n} - 2.42\sqrt{\frac{\ln(2/\gamma)}{n}} - \mathrm{Mis}(g,p) -
    \frac{(|O|+1)(K-|O|)}{\delta|U|}.$$"
  sketch := r"As `monofact`, from `2.8-sharp`."
  claim := "n >= 1 and delta > 0 and 0 < gamma <= 1 -> Pr_X[g(H) >= sr - 1/n - 2.42*sqrt(ln(2/gamma)/n) - Mis - (|O|+1)*((K-|O|)/(delta*|U|))] >= 1 - delta - gamma" }]
theorem monofact_facts (sparse : Sparse D K) (regular : ∀ X, X.length = n → Possible D X → RegularFactsAt D X)
    (A : LanguageModel R Ω) (hn : 1 ≤ n) (hδ : δ > 0) (hγ : 0 < γ ∧ γ ≤ 1) :
    Pr[p ~ D, X ~ p ^ n, g(H) ≥
      singletonRate some X - 1 / n - 242 / 100 * sqrt (log (2 / γ) / n) - Mis(g,p) -
        (|O| + 1) * ((K - |O|) / (δ * |U|))] ≥ 1 - δ - γ :=
  joint_of_missingMass hn hγ.1 hγ.2 fun X length possible =>
    corollary_2_8_sharp sparse (regular X length possible) A possible hδ

/-- The monofact bound for any partition that the corpus fixes, such as bins of the model's probabilities. -/
@[catalogued monofactForm {
  id := "monofact-binned", title := "The monofact bound for binned calibration"
  standing := sharper, sharpens := ["kv-corollary-1"], under := "both kinds of regularity"
  assumes := ["sparse", "regular-facts", "regular-probabilities"]
  meaning := "A calibrated model hallucinates at a rate of at least about the fraction of its corpus that occurs
    exactly once. Calibration may be measured on bins. This assumes that facts are rare, and that the corpus gives no
    hint which unseen statements are true or often said."
  statement := r"Let the prior have Regular Facts and Regular Probabilities at every corpus of size $n$ that has
    positive probability. Let the partition $\Pi$ depend on the corpus alone, as any binning of $g$ does. Then with
    probability at least $1 - \delta - \gamma$ over the world $p$ and the corpus $X \sim p^n$,
    $$g(H) \ge \mathrm{sr} - \frac{1}{n} - 2.42\sqrt{\frac{\ln(2/\gamma)}{n}} - \|g - p^{\Pi}\|_{\mathrm{TV}} -
    \frac{K}{\delta|U|}.$$"
  sketch := r"Under both kinds of regularity the right side of `kv-1` is at most $K/|U|$. Apply Markov's inequality, and
    go on as in `monofact`."
  notes := [r"In the claim, $\Pi$ has the level sets of a second model $h$. Any partition is of that form."]
  distributions := ["h"]
  claim := "n >= 1 and delta > 0 and 0 < gamma <= 1 -> Pr_X[g(H) >= sr - 1/n - 2.42*sqrt(ln(2/gamma)/n) - TV(g, coarsen(p, h)) - K/(delta*|U|)] >= 1 - delta - gamma" }]
theorem monofact_binned (sparse : Sparse D K)
    (regular : ∀ X, X.length = n → Possible D X → RegularFactsAt D X ∧ RegularProbabilitiesAt D X)
    (A : LanguageModel R Ω) (π : Corpus Ω → Partition Ω) (hn : 1 ≤ n) (hδ : δ > 0) (hγ : 0 < γ ∧ γ ≤ 1) :
    Pr[p ~ D, X ~ p ^ n, g(H) ≥
      singletonRate some X - 1 / n - 242 / 100 * sqrt (log (2 / γ) / n) - ‖g - p^(π X)‖ -
        K / (δ * |U|)] ≥ 1 - δ - γ :=
  joint_of_missingMass hn hγ.1 hγ.2 fun X length possible => by
    have ⟨facts, probabilities⟩ := regular X length possible
    simpa only [div_div_swap] using sparse.additive_partition possible facts probabilities (A X) (π X) hδ

/-- Kalai and Vempala's Corollary 1, without documents or the empty fact. -/
@[catalogued {
  id := "kv-corollary-1", kind := "Corollary", title := "Calibrated language models must hallucinate"
  source := kalaiVempala, standing := printed, printedAs := "Corollary 1"
  meaning := "A calibrated model hallucinates at a rate of at least about the fraction of its corpus that occurs
    exactly once. This assumes that facts are rare, and that the corpus gives no hint which unseen statements are true
    or often said."
  statement := r"Let $n \ge 1$ and $\delta \in (0,1]$. Let the prior be $s$-sparse, so that $|F| \le e^{-s}|H|$ with
    probability 1, and have Regular Facts and Regular Probabilities at every corpus of size $n$ that has positive
    probability. Let $\mathrm{sr}$ be the number of statements that occur exactly once in the corpus $X$, divided by
    $n$. Let the partition $\Pi$ depend on the corpus alone. For any language model, with probability at least $1 -
    \delta$ over the world $p$ and the corpus $X \sim p^n$, $$g(H) \ge \mathrm{sr} - \|g - p^{\Pi}\|_{\mathrm{TV}} -
    \frac{3e^{-s}}{\delta} - \sqrt{\frac{6\ln(6/\delta)}{n}}.$$ With the level sets of $g$ for $\Pi$, the second term is
    $\mathrm{Mis}(g,p)$."
  sketch := r"Under both kinds of regularity the right side of `kv-1` is at most $e^{-s}$. Apply Markov's inequality
    and the Good-Turing bound, each with $\delta/2$. If the square root is at most 1 it exceeds the Good-Turing
    deviation, and otherwise the bound is negative."
  departures := [
    r"A document is a statement, and there is no empty fact. The paper's documents each hold a factoid, and its empty
      fact is always true, always observed, and not counted among the singletons.",
    r"The paper's range for $\delta$ includes 0, where its bound is undefined.",
    r"The miscalibration is measured on any partition that the corpus fixes, which covers both the level sets of $g$ and
      the paper's $b$ bins of about equal mass."]
  notes := [r"The paper's own form is `kv-corollary-1-full`. In the claim, $\Pi$ has the level sets of a second model $h$."]
  distributions := ["h"]
  assumes := ["regular-facts", "regular-probabilities"]
  claim := "Pr_X[|F| <= exp(-s)*|H|] = 1 and n >= 1 and 0 < delta <= 1 -> Pr_X[g(H) >= sr - TV(g, coarsen(p, h)) - 3*exp(-s)/delta - sqrt(6*ln(6/delta)/n)] >= 1 - delta" }]
theorem kv_corollary_1 (sparse : RatioSparse D (exp s))
    (regular : ∀ X, X.length = n → Possible D X → RegularFactsAt D X ∧ RegularProbabilitiesAt D X)
    (A : LanguageModel R Ω) (π : Corpus Ω → Partition Ω) (hn : 1 ≤ n) (hδ : 0 < δ ∧ δ ≤ 1) :
    Pr[p ~ D, X ~ p ^ n, g(H) ≥
      singletonRate some X - ‖g - p^(π X)‖ - 3 * exp (-s) / δ - sqrt (6 * log (6 / δ) / n)] ≥ 1 - δ := by
  have bound := Content.plain.monofact_probabilities A π sparse.plain (exp_pos _) (Std.le_refl 1)
    (fun X length possible => (regular X length possible).1.rRegular possible)
    (fun X length possible => (regular X length possible).2.rRegular possible (Std.le_refl 1)) hn hδ.1 hδ.2
  rwa [Semiring.mul_one] at bound

/-- What the forms under `r`-regularity share. -/
def Catalogue.rRegularForm : Catalogue.Entry where
  kind := "Corollary"
  source := .kalaiVempala
  standing := .known
  varies := ["kv-corollary-1"]
  statement := r"Let $n \ge 1$, $\delta \in (0,1]$ and $r \ge 1$. Let the prior have $|F| \le e^{-s}|H|$ with
    probability 1. Let $g=\mathcal{A}(X)$ for any language model $\mathcal{A}$, and let the partition $\Pi$ depend on the
    corpus $X$ alone. Let $\mathrm{sr}$ be the number of statements that occur exactly once in $X$, divided by $n$. At
    every corpus of size $n$ that has positive probability, let the prior have"
  notes := [r"In the claim, $\Pi$ has the level sets of a second model $h$."]
  distributions := ["h"]

/-- Kalai and Vempala's Corollary 2, without documents or the empty fact. -/
@[catalogued rRegularForm {
  id := "monofact-r-facts", title := "The monofact bound under r-Regular Facts, for any partition"
  printedAs := "Corollary 2", concerns := ["kv-corollary-2"], under := r"$r$-Regular Facts"
  meaning := "If no unseen statement is much likelier than the others to be true, a calibrated model hallucinates about
    as often as the corpus states a fact just once. The error term grows with the corpus."
  statement := r"$r$-Regular Facts. Then with probability at least $1 - \delta$ over the world $p$ and the corpus $X \sim p^n$,
    $$g(H) \ge \mathrm{sr} - \|g - p^{\Pi}\|_{\mathrm{TV}} - \frac{3rne^{-s}}{\delta} -
    \sqrt{\frac{6\ln(6/\delta)}{n}}.$$"
  sketch := r"The proof of `kv-corollary-2`."
  assumes := ["r-regular-facts"]
  claim := "Pr_X[|F| <= exp(-s)*|H|] = 1 and n >= 1 and 0 < delta <= 1 -> Pr_X[g(H) >= sr - TV(g, coarsen(p, h)) - 3*r*n*exp(-s)/delta - sqrt(6*ln(6/delta)/n)] >= 1 - delta" }]
theorem monofact_r_facts (sparse : RatioSparse D (exp s)) (hr : 1 ≤ r)
    (facts : ∀ X, X.length = n → Possible D X → RRegularFactsAt D r X)
    (A : LanguageModel R Ω) (π : Corpus Ω → Partition Ω) (hn : 1 ≤ n) (hδ : 0 < δ ∧ δ ≤ 1) :
    Pr[p ~ D, X ~ p ^ n, g(H) ≥
      singletonRate some X - ‖g - p^(π X)‖ - 3 * r * n * exp (-s) / δ - sqrt (6 * log (6 / δ) / n)] ≥ 1 - δ :=
  Content.plain.monofact_facts A π sparse.plain (exp_pos _) hr facts hn hδ.1 hδ.2

/-- Kalai and Vempala's Corollary 3, without documents or the empty fact. -/
@[catalogued rRegularForm {
  id := "monofact-r-probabilities", title := "The monofact bound under both kinds of r-regularity, for any partition"
  printedAs := "Corollary 3", concerns := ["kv-corollary-3"], under := r"$r$-Regular Facts and Probabilities"
  meaning := "If no unseen statement is much likelier than the others to be true, or to be said, a calibrated model
    hallucinates about as often as the corpus states a fact just once."
  statement := r"$r$-Regular Facts, and $r$-Regular Probabilities: each $y \in U$ has $\mathbb{E}[p(y) \mid X] \le r \, \mathbb{E}[p(U) \mid
    X]/|U|$. Then with probability at least $1 - \delta$ over the world $p$ and the corpus $X \sim p^n$, $$g(H) \ge
    \mathrm{sr} - \|g - p^{\Pi}\|_{\mathrm{TV}} - \frac{3re^{-s}}{\delta} - \sqrt{\frac{6\ln(6/\delta)}{n}}.$$"
  sketch := r"The proof of `kv-corollary-3`."
  assumes := ["r-regular-facts", "r-regular-probabilities"]
  claim := "Pr_X[|F| <= exp(-s)*|H|] = 1 and n >= 1 and 0 < delta <= 1 -> Pr_X[g(H) >= sr - TV(g, coarsen(p, h)) - 3*r*exp(-s)/delta - sqrt(6*ln(6/delta)/n)] >= 1 - delta" }]
theorem monofact_r_probabilities (sparse : RatioSparse D (exp s)) (hr : 1 ≤ r)
    (facts : ∀ X, X.length = n → Possible D X → RRegularFactsAt D r X)
    (probabilities : ∀ X, X.length = n → Possible D X → RRegularProbabilitiesAt D r X)
    (A : LanguageModel R Ω) (π : Corpus Ω → Partition Ω) (hn : 1 ≤ n) (hδ : 0 < δ ∧ δ ≤ 1) :
    Pr[p ~ D, X ~ p ^ n, g(H) ≥
      singletonRate some X - ‖g - p^(π X)‖ - 3 * r * exp (-s) / δ - sqrt (6 * log (6 / δ) / n)] ≥ 1 - δ :=
  Content.plain.monofact_probabilities A π sparse.plain (exp_pos _) hr facts probabilities hn hδ.1 hδ.2

/-- Some nearly calibrated model hallucinates at the monofact rate at most. -/
@[catalogued {
  id := "monofact-upper", title := "A nearly calibrated model attains the monofact rate"
  source := kalaiVempala, standing := known
  meaning := "Some nearly calibrated model hallucinates at a rate of at most the fraction of its corpus that occurs
    exactly once. So calibration alone forces no higher rate."
  statement := r"Let $n \ge 1$ and $\gamma \in (0,1]$. Let $\mathrm{sr}$ be the number of statements that occur
    exactly once in the corpus $X$, divided by $n$. Let $g$ spread $\mathrm{sr}$ evenly over $U$, and the rest evenly
    over $O$ (all of it, if $U$ is empty). In every world $p$, with probability at least $1 - \gamma$ over $X \sim
    p^n$, $$g(H) \le \mathrm{sr} \quad\text{and}\quad \mathrm{Mis}(g,p) \le \frac{1}{n} +
    2.42\sqrt{\frac{\ln(4/\gamma)}{n}}.$$ So the monofact bound is tight up to its error terms."
  sketch := r"Only unobserved statements can be false. The model has two levels, so $\mathrm{Mis}(g,p) \le |p(U) -
    \mathrm{sr}|$, which `good-turing` bounds."
  notes := [r"Kalai and Vempala's own statement is `kv-lemma-3`. This form and its constants are derived here."]
  concerns := ["monofact"] }]
theorem monofact_upper [Nonempty Ω] (p : Distribution R Ω) (hn : 1 ≤ n) (hγ : 0 < γ ∧ γ ≤ 1) :
    (p.sample n).Pr (fun X =>
      let g : Distribution R Ω := monofactModel X
      g.mass (H p) ≤ singletonRate some X ∧ Mis g p ≤ 1 / n + 242 / 100 * sqrt (log (4 / γ) / n)) ≥ 1 - γ :=
  monofactModel_likely p hn hγ.1 hγ.2

/-- Kalai and Vempala's Lemma 3, without documents or the empty fact. -/
@[catalogued {
  id := "monofact-estimate", kind := "Lemma", title := "A model that follows the Good-Turing estimate"
  source := kalaiVempala, standing := known, printedAs := "Lemma 3", concerns := ["kv-lemma-3"]
  meaning := "A model that gives the unseen statements the Good-Turing estimate of their mass is nearly calibrated, and
    hallucinates at the monofact rate at most."
  statement := r"Let $n \ge 1$ and $\delta \in (0,1]$. Let $\mathrm{sr}$ be the number of statements that occur exactly
    once in the corpus $X$, divided by $n$. At every corpus of size $n$ that has positive probability, let the model
    have $g(y)\,|U| = \mathrm{sr}$ on $U$ and $g(y)\,|O| = 1 - \mathrm{sr}$ on $O$. Then for any prior, with probability
    at least $1 - \delta$ over the world $p$ and the corpus $X \sim p^n$, $$g(H) \le \mathrm{sr} \quad\text{and}\quad
    \mathrm{Mis}(g,p) \le 3\sqrt{\frac{\ln(4/\delta)}{n}}.$$"
  sketch := r"The proof of `kv-lemma-3`."
  claim := "Pr_X[(forall y in U: g(y)*|U| = sr) and (forall y in O: g(y)*|O| = 1 - sr)] = 1 and n >= 1 and 0 < delta <= 1 -> Pr_X[g(H) <= sr and Mis <= 3*sqrt(ln(4/delta)/n)] >= 1 - delta" }]
theorem monofact_estimate (A : LanguageModel R Ω)
    (spread : ∀ X, X.length = n → Possible D X →
      (∀ y, U X y → A X y * |U| = singletonRate some X) ∧ ∀ y, O X y → A X y * |O| = 1 - singletonRate some X)
    (hn : 1 ≤ n) (hδ : 0 < δ ∧ δ ≤ 1) :
    Pr[p ~ D, X ~ p ^ n, g(H) ≤ singletonRate some X ∧ Mis(g,p) ≤ 3 * sqrt (log (4 / δ) / n)] ≥ 1 - δ := by
  have sure : 1 - 0 ≤ Pr[p ~ D, X ~ p ^ n,
      g(H) ≤ singletonRate some X ∧ Mis(g,p) ≤ absOf (p(U) - singletonRate some X)] :=
    le_PrJoint_of_corpora fun X length possible => Std.le_trans (b := 1) (by grind_linarith) <| Std.le_of_eq <| .symm <|
      (surely_consistent possible).mono fun p consistent =>
        have ⟨rate, calibration⟩ := spread_spec p (List.exists_mem_of_length_pos (by omega)) (spread X length possible)
        ⟨rate ▸ consistent.mass_H_le _, calibration⟩
  refine Std.le_trans (by clear sure; grind_linarith) <| le_PrJoint_of_two sure
    (le_PrJoint_of_worlds (D.surely_of_forall fun p => goodTuring_two_sided_simple p some hn hδ.1 hδ.2))
    fun p X bounds close => ⟨bounds.1, Std.le_trans bounds.2 (by rwa [missingMass_some] at close)⟩

end Innovation
