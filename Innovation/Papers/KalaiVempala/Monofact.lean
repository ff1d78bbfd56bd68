import Innovation.Bounds.Monofact
import Innovation.Bounds.MonofactModel
import Innovation.Papers.Notation
import Innovation.Papers.Sharper.Calibration

/-!
# Calibrated models hallucinate at the monofact rate

The monofact rate, or singleton rate, is the fraction of the corpus that occurs in it exactly once. The result is Kalai
and Vempala's. We have not seen their text: `kv-corollary-1` is their statement as others report it, and the other forms
and their constants are derived here. Each probability is over the world and the corpus together.
-/

namespace Innovation

open Lean.Grind Std Paper

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable [ExpLog R] {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {K n : Nat} {s δ γ : R}

-- The linter does not see that `g(H)` mentions the world `p`.
set_option linter.unusedVariables false

/-- What the forms of the monofact bound share. -/
def Catalogue.monofactForm : Catalogue.Entry where
  source := .kalaiVempala
  standing := .known
  statement := r"Let $n \ge 1$, $\delta > 0$ and $\gamma \in (0,1]$. Let the prior be $K$-sparse, and let
    $g=\mathcal{A}(X)$ for any language model $\mathcal{A}$. Let $\mathrm{sr}$ be the number of statements that occur
    exactly once in the corpus $X$, divided by $n$."
  notes := [r"The result is Kalai and Vempala's, whose text we have not seen: `kv-corollary-1` is their statement as
    reported. This form and its constants are derived here."]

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
    go on as in `monofact`." }]
theorem monofact_binned (sparse : Sparse D K)
    (regular : ∀ X, X.length = n → Possible D X → RegularFactsAt D X ∧ RegularProbabilitiesAt D X)
    (A : LanguageModel R Ω) (π : Corpus Ω → Partition Ω) (hn : 1 ≤ n) (hδ : δ > 0) (hγ : 0 < γ ∧ γ ≤ 1) :
    Pr[p ~ D, X ~ p ^ n, g(H) ≥
      singletonRate some X - 1 / n - 242 / 100 * sqrt (log (2 / γ) / n) - ‖g - p^(π X)‖ -
        K / (δ * |U|)] ≥ 1 - δ - γ :=
  joint_of_missingMass hn hγ.1 hγ.2 fun X length possible => by
    have ⟨facts, probabilities⟩ := regular X length possible
    simpa only [div_div_swap] using sparse.additive_partition possible facts probabilities (A X) (π X) hδ

/-- Kalai and Vempala's Corollary 1, as reported. -/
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
  sketch := r"The proof of `monofact-binned`, with $\delta/3$ and $2\delta/3$, and $K/|U| \le e^{-s}$. If the square
    root is at most 1 it exceeds the deviation there, and otherwise the bound is negative."
  departures := [
    r"The statement is second-hand: we have not seen Kalai and Vempala's text.",
    r"The miscalibration is measured on any partition that the corpus fixes, which covers both the level sets of $g$ and
      bins of them."] }]
theorem kv_corollary_1 (sparse : RatioSparse D (exp s))
    (regular : ∀ X, X.length = n → Possible D X → RegularFactsAt D X ∧ RegularProbabilitiesAt D X)
    (A : LanguageModel R Ω) (π : Corpus Ω → Partition Ω) (hn : 1 ≤ n) (hδ : 0 < δ ∧ δ ≤ 1) :
    Pr[p ~ D, X ~ p ^ n, g(H) ≥
      singletonRate some X - ‖g - p^(π X)‖ - 3 * exp (-s) / δ - sqrt (6 * log (6 / δ) / n)] ≥ 1 - δ :=
  sparse.monofact regular A π hn hδ.1 hδ.2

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
  notes := [r"The credit to Kalai and Vempala is second-hand: we have not seen their text. This form and its
    constants are derived here."]
  concerns := ["monofact"] }]
theorem monofact_upper [Nonempty Ω] (p : Distribution R Ω) (hn : 1 ≤ n) (hγ : 0 < γ ∧ γ ≤ 1) :
    (p.sample n).Pr (fun X =>
      let g : Distribution R Ω := monofactModel X
      g.mass (H p) ≤ singletonRate some X ∧ Mis g p ≤ 1 / n + 242 / 100 * sqrt (log (4 / γ) / n)) ≥ 1 - γ :=
  monofactModel_likely p hn hγ.1 hγ.2

end Innovation
