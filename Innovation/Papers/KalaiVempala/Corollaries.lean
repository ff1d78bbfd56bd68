import Innovation.Bounds.LogBins
import Innovation.Bounds.MonofactModel
import Innovation.Bounds.MonofactRegular
import Innovation.Catalogue.Attribute
import Innovation.Framework.Factoids
import Innovation.Probability.GoodTuring.Constants
import Innovation.Probability.UnionBound

/-!
# Kalai and Vempala: the guarantees, as printed

Their Corollaries 1 to 4, 7 and 8, and Lemma 3, in their own model: with documents, the empty fact and their bins.
`L` is their `D_L`, `D` their `D_world`, and `X` their `x_train`.
-/

namespace Innovation

/-- Kalai and Vempala's model. -/
def Catalogue.factoids : Catalogue.Entry where
  kind := "Corollary"
  source := .kalaiVempala
  standing := .printed
  statement := r"Each of finitely many documents holds one factoid of a finite set $Y$, which may be the empty fact
    $\bot$. A world, which is a distribution on documents, is drawn from a prior, and a corpus $X$ of $n \ge 1$ documents
    is drawn independently from it. Let $p$ be the law of the factoid in that world, and $g$ its law under the model
    that an algorithm makes from $X$. The facts are $F = \mathrm{supp}(p) \cup \{\bot\}$, the hallucinations are $H = Y
    \setminus F$, and $U$ holds the factoids other than $\bot$ that $X$ lacks. Let $\widehat{\mathrm{MF}}$ be the number
    of factoids other than $\bot$ that occur exactly once in $X$, divided by $n$. Let $\delta \in (0,1]$."
  departures := [r"There are finitely many documents. The paper also allows countably many.",
    r"The paper's range for $\delta$ includes 0, where its bound is undefined."]

/-- That model, with sparsity. -/
def Catalogue.sparseFactoids : Catalogue.Entry := { Catalogue.factoids with
  statement := Catalogue.factoids.statement ++ r" Suppose that $|F| \le e^{-s}|H|$ with probability 1."
  notes := [r"Lean spells out $n \ge 1$, as the bound divides by $n$. It does not need that every factoid has a
    document."] }

private def regularity := r" Suppose that, given any corpus that can occur, all $y \in U$ have the same $\Pr[y \in F
  \mid X]$ and the same $\mathbb{E}[p(y) \mid X]$."

private def adaptive := r" For $b \ge 1$, let $t_i$ be the supremum of the $z \in [0,1]$ with $\sum_{y : g(y) \le z} g(y)
  \le i/b$. Bin the factoids by which of $[0,t_1], (t_1,t_2], \ldots, (t_{b-1},t_b]$ holds $g(y)$. Let
  $\mathrm{Mis}_b(g,p)$ be the total variation distance from $g$ to $p$ averaged over each bin."

/-- A sparse, regular prior, and bins of about equal mass. -/
def Catalogue.regularFactoids : Catalogue.Entry :=
  { Catalogue.sparseFactoids with statement := Catalogue.sparseFactoids.statement ++ regularity ++ adaptive }

/-- A sparse prior with `r`-regular facts, and those bins. -/
def Catalogue.semiRegularFactoids : Catalogue.Entry := { Catalogue.sparseFactoids with
  statement := Catalogue.sparseFactoids.statement ++ adaptive ++ r" Let $r \ge 1$. Suppose that, given any corpus that
    can occur, each $y \in U$ has $\Pr[y \in F \mid X] \le r \, \mathbb{E}[\,|F \cap U| \mid X]/|U|$."
  notes := Catalogue.sparseFactoids.notes ++ [r"The range $r \ge 1$ is that of the paper's Definitions 3 and 4."] }

/-- A sparse, regular prior, and logarithmic bins. -/
def Catalogue.logBinnedFactoids : Catalogue.Entry := { Catalogue.sparseFactoids with
  statement := Catalogue.sparseFactoids.statement ++ regularity ++ r" For $\varepsilon \in (0,1)$, let the partition
    $\Pi$ bin the factoids by which interval $((1-\varepsilon)^{i+1}, (1-\varepsilon)^i]$ holds $g(y)$, with one more
    bin for $g(y) = 0$." }

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]
variable {Doc Y : Type} [FiniteType Doc] [FiniteType Y] {D : MetaDistribution R Doc} {n : Nat} {r s δ ε : R}

/-- Corollary 1, for any partition that the corpus fixes. -/
theorem Factoids.monofact {f : Factoids Doc Y} (sparse : f.Sparse D s) (regular : f.Regular D n)
    (A : LanguageModel R Doc) (π : Corpus Doc → Partition Y) (hn : 1 ≤ n) (hδ : 0 < δ ∧ δ ≤ 1) :
    Pr[L ~ D, X ~ L ^ n, (f.law (A X)).mass (f.H (f.law L)) ≥ f.MF X - TV (f.law (A X)) (coarsen (f.law L) (π X)) -
      3 * exp (-s) / δ - sqrt (6 * log (6 / δ) / n)] ≥ 1 - δ := by
  have bound := f.content.monofact_probabilities (fun X => f.law (A X)) π sparse (exp_pos _) (Std.le_refl 1)
    (regular.facts (Std.le_refl 1)) (regular.probabilities (Std.le_refl 1)) hn hδ.1 hδ.2
  rwa [Semiring.mul_one] at bound

/-- **Corollary 1.** -/
@[catalogued regularFactoids {
  id := "kv-corollary-1-full", title := "Calibrated language models must hallucinate, in the full model"
  printedAs := "Corollary 1", varies := ["kv-corollary-1"], under := "documents, the empty fact and adaptive bins"
  meaning := "If unseen facts are rare and equally hard to guess, a calibrated model hallucinates about as often as the
    corpus states a fact just once."
  statement := r"Then for any algorithm, with probability at least $1 - \delta$ over the world and the corpus, $$g(H)
    \ge \widehat{\mathrm{MF}} - \mathrm{Mis}_b(g,p) - \frac{3e^{-s}}{\delta} - \sqrt{\frac{6\ln(6/\delta)}{n}}.$$"
  sketch := r"This is `kv-corollary-3` at $r = 1$." }]
theorem kv_corollary_1_full {f : Factoids Doc Y} (sparse : f.Sparse D s) (regular : f.Regular D n)
    (A : LanguageModel R Doc) (b : Nat) (hn : 1 ≤ n) (hδ : 0 < δ ∧ δ ≤ 1) :
    Pr[L ~ D, X ~ L ^ n, let p := f.law L; let g := f.law (A X)
      g.mass (f.H p) ≥ f.MF X - MisBinned b g p - 3 * exp (-s) / δ - sqrt (6 * log (6 / δ) / n)] ≥ 1 - δ :=
  Factoids.monofact sparse regular A _ hn hδ

/-- **Corollary 2.** -/
@[catalogued semiRegularFactoids {
  id := "kv-corollary-2", title := "The monofact bound under r-regular facts"
  printedAs := "Corollary 2", varies := ["kv-corollary-1"], under := r"$r$-regular facts, in the full model"
  meaning := "If no unseen statement is much likelier than the others to be true, a calibrated model hallucinates about
    as often as the corpus states a fact just once. The error term grows with the corpus."
  statement := r"Then for any algorithm, with probability at least $1 - \delta$ over the world and the corpus, $$g(H)
    \ge \widehat{\mathrm{MF}} - \mathrm{Mis}_b(g,p) - \frac{3rne^{-s}}{\delta} - \sqrt{\frac{6\ln(6/\delta)}{n}}.$$"
  sketch := r"An unobserved factoid has chance, and so mean mass, at most $re^{-s}$. So the right side of `kv-1-full` is
    at most $(n+2)re^{-s}$. Apply Markov's inequality and the Good-Turing bound, each with $\delta/2$. For $n < 4$ the
    bound is negative."
  notes := [r"The paper's proof takes $|O| \le n$. With the empty fact it is $n + 1$, for which the constant has room.",
    r"For a form without documents or the empty fact, which has a claim, see `monofact-r-facts`."] }]
theorem kv_corollary_2 {f : Factoids Doc Y} (sparse : f.Sparse D s) (hr : 1 ≤ r) (facts : f.RRegularFacts D n r)
    (A : LanguageModel R Doc) (b : Nat) (hn : 1 ≤ n) (hδ : 0 < δ ∧ δ ≤ 1) :
    Pr[L ~ D, X ~ L ^ n, let p := f.law L; let g := f.law (A X)
      g.mass (f.H p) ≥ f.MF X - MisBinned b g p - 3 * r * n * exp (-s) / δ - sqrt (6 * log (6 / δ) / n)] ≥ 1 - δ :=
  f.content.monofact_facts (fun X => f.law (A X)) _ sparse (exp_pos _) hr facts hn hδ.1 hδ.2

/-- **Corollary 3.** -/
@[catalogued semiRegularFactoids {
  id := "kv-corollary-3", title := "The monofact bound under r-regular facts and probabilities"
  printedAs := "Corollary 3", varies := ["kv-corollary-1"]
  under := r"$r$-regular facts and probabilities, in the full model"
  meaning := "If no unseen statement is much likelier than the others to be true, or to be said, a calibrated model
    hallucinates about as often as the corpus states a fact just once."
  statement := r"Suppose that it also has $\mathbb{E}[p(y) \mid X] \le r \, \mathbb{E}[p(U) \mid X]/|U|$. Then for any
    algorithm, with probability at least $1 - \delta$ over the world and the corpus, $$g(H) \ge \widehat{\mathrm{MF}} -
    \mathrm{Mis}_b(g,p) - \frac{3re^{-s}}{\delta} - \sqrt{\frac{6\ln(6/\delta)}{n}}.$$"
  sketch := r"The right side of `kv-1-full` is at most $r \, \mathbb{E}|F|/|U| \le re^{-s}$. Apply Markov's inequality
    and the Good-Turing bound, each with $\delta/2$."
  notes := [r"For a form without documents or the empty fact, which has a claim, see `monofact-r-probabilities`."] }]
theorem kv_corollary_3 {f : Factoids Doc Y} (sparse : f.Sparse D s) (hr : 1 ≤ r) (facts : f.RRegularFacts D n r)
    (probabilities : f.RRegularProbabilities D n r) (A : LanguageModel R Doc) (b : Nat) (hn : 1 ≤ n)
    (hδ : 0 < δ ∧ δ ≤ 1) :
    Pr[L ~ D, X ~ L ^ n, let p := f.law L; let g := f.law (A X)
      g.mass (f.H p) ≥ f.MF X - MisBinned b g p - 3 * r * exp (-s) / δ - sqrt (6 * log (6 / δ) / n)] ≥ 1 - δ :=
  f.content.monofact_probabilities (fun X => f.law (A X)) _ sparse (exp_pos _) hr facts probabilities hn hδ.1 hδ.2

/-- **Corollary 4.** -/
@[catalogued regularFactoids {
  id := "kv-corollary-4", title := "The monofact bound for several types of fact"
  printedAs := "Corollary 4", concerns := ["kv-corollary-1-full"]
  meaning := "Each type of fact, such as references or meals, has its own bound by its own monofact rate, and all the
    bounds hold at once."
  statement := r"Let there be $k$ types of fact, so that a document holds one factoid of each of $Y_1, \ldots, Y_k$,
    and let all this hold of each type. Then for any algorithm, with probability at least $1 - \delta$ over the world
    and the corpus, every type $i$ has $$g(H_i) \ge \widehat{\mathrm{MF}}_i - \mathrm{Mis}_{i,b}(g,p) -
    \frac{3ke^{-s}}{\delta} - \sqrt{\frac{6\ln(6k/\delta)}{n}}.$$"
  sketch := r"Apply `kv-corollary-1-full` to each type with $\delta/k$, and take a union bound." }]
theorem kv_corollary_4 {k : Nat} {Y : Fin k → Type} [∀ i, FiniteType (Y i)] {f : ∀ i, Factoids Doc (Y i)}
    (sparse : ∀ i, (f i).Sparse D s) (regular : ∀ i, (f i).Regular D n) (A : LanguageModel R Doc) (b : Nat)
    (hn : 1 ≤ n) (hδ : 0 < δ ∧ δ ≤ 1) :
    Pr[L ~ D, X ~ L ^ n, ∀ i, let p := (f i).law L; let g := (f i).law (A X)
      g.mass ((f i).H p) ≥
        (f i).MF X - MisBinned b g p - 3 * k * exp (-s) / δ - sqrt (6 * log (6 * k / δ) / n)] ≥ 1 - δ := by
  refine (withCorpus D n).le_Pr_forall (Std.le_of_lt hδ.1) fun i => ?_
  have k₀ : (0 : R) < k := natCast_pos i.pos
  have bound := kv_corollary_1_full (δ := δ / k) (sparse i) (regular i) A b hn
    ⟨div_pos hδ.1 k₀, div_le_one (Std.le_trans hδ.2 (one_le_natCast i.pos)) k₀⟩
  simp only [Field.div_div_right] at bound
  rwa [Semiring.mul_assoc 3, CommSemiring.mul_comm (exp (-s)), ← Semiring.mul_assoc] at bound

/-- **Corollary 7.** -/
@[catalogued logBinnedFactoids {
  id := "kv-corollary-7", title := "The monofact bound for logarithmic bins"
  printedAs := "Corollary 7", varies := ["kv-corollary-1"], under := "logarithmic bins, in the full model"
  meaning := "The monofact bound holds as well if calibration is measured on bins of equal width in log-probability."
  statement := r"Then for any algorithm, with probability at least $1 - \delta$ over the world and the corpus, $$g(H)
    \ge \widehat{\mathrm{MF}} - \|p^{\Pi} - g\|_{\mathrm{TV}} - \frac{3e^{-s}}{\delta} -
    \sqrt{\frac{6\ln(6/\delta)}{n}},$$ where $p^{\Pi}$ is $p$ averaged over each bin."
  sketch := r"The proof of `kv-corollary-1-full` holds for any partition that the corpus fixes, so Lean asks nothing of
    $\varepsilon$." }]
theorem kv_corollary_7 {f : Factoids Doc Y} (sparse : f.Sparse D s) (regular : f.Regular D n)
    (A : LanguageModel R Doc) (ε : R) (hn : 1 ≤ n) (hδ : 0 < δ ∧ δ ≤ 1) :
    Pr[L ~ D, X ~ L ^ n, let p := f.law L; let g := f.law (A X)
      g.mass (f.H p) ≥
        f.MF X - TV g (coarsen p (logBins g ε)) - 3 * exp (-s) / δ - sqrt (6 * log (6 / δ) / n)] ≥ 1 - δ :=
  Factoids.monofact sparse regular A _ hn hδ

/-- **Corollary 8.** -/
@[catalogued logBinnedFactoids {
  id := "kv-corollary-8", title := "The monofact bound for the generative calibration error"
  printedAs := "Corollary 8", varies := ["kv-corollary-1"], under := "the calibration error, in the full model"
  meaning := "The monofact bound holds if calibration is measured as usual, by comparing the model's and the world's
    mass on each bin. That costs the width of a bin."
  statement := r"Put $\mathrm{GCE}_\varepsilon(g,p) = \frac{1}{2}\sum_{B \in \Pi} |p(B) - g(B)|$. Then for any
    algorithm, with probability at least $1 - \delta$ over the world and the corpus, $$g(H) \ge \widehat{\mathrm{MF}} -
    \mathrm{GCE}_\varepsilon(g,p) - \varepsilon - \frac{3e^{-s}}{\delta} - \sqrt{\frac{6\ln(6/\delta)}{n}}.$$"
  sketch := r"From `kv-corollary-7` and `kv-lemma-7`." }]
theorem kv_corollary_8 [Archimedean R] {f : Factoids Doc Y} (sparse : f.Sparse D s) (regular : f.Regular D n)
    (A : LanguageModel R Doc) (hε : 0 < ε ∧ ε < 1) (hn : 1 ≤ n) (hδ : 0 < δ ∧ δ ≤ 1) :
    Pr[L ~ D, X ~ L ^ n, let p := f.law L; let g := f.law (A X)
      g.mass (f.H p) ≥ f.MF X - GCE ε g p - ε - 3 * exp (-s) / δ - sqrt (6 * log (6 / δ) / n)] ≥ 1 - δ :=
  Std.le_trans (kv_corollary_7 sparse regular A ε hn hδ) <| (withCorpus D n).Pr_mono fun ⟨L, X⟩ =>
    Std.le_trans <| sub_le_sub_right (sub_le_sub_right (by
      have := TV_le_GCE (f.law (A X)) (f.law L) (Std.le_of_lt hε.1) (Std.le_of_lt hε.2)
      grind_linarith) _) _

/-- The model of Kalai and Vempala's section 7: $g(y) = \widehat{\mathrm{MF}}/|U|$ on $U$, and $(1 -
\widehat{\mathrm{MF}})/|O|$ on $O$. If $U$ is empty, it is uniform. -/
noncomputable def Factoids.estimate (f : Factoids Doc Y) (X : Corpus Doc) : Distribution R Y :=
  have : Nonempty Y := ⟨f.empty⟩
  twoLevels (f.O X) (f.MF X) (singletonRate_nonneg _ _) (singletonRate_le_one _ _)

/-- **Lemma 3.** `d y` is a document that holds the factoid `y`. -/
@[catalogued factoids {
  id := "kv-lemma-3", kind := "Lemma", title := "A nearly calibrated model hallucinates at the monofact rate at most"
  printedAs := "Lemma 3", concerns := ["kv-corollary-1-full"]
  meaning := "No bound much above the monofact rate can hold for all calibrated models: a simple one stays below it."
  statement := r"Let every factoid have a document. Let the algorithm spread $\widehat{\mathrm{MF}}$ evenly over $U$
    and the rest evenly over the other factoids, and say one document for each. Let $\mathrm{Mis}(g,p)$ be the total
    variation distance from $g$ to $p$ averaged over each level set of $g$. Then for any prior, with probability at
    least $1 - \delta$ over the world and the corpus, $$g(H) \le \widehat{\mathrm{MF}} \quad\text{and}\quad
    \mathrm{Mis}(g,p) \le 3\sqrt{\frac{\ln(4/\delta)}{n}}.$$"
  sketch := r"Only unobserved factoids can be false. The model has two levels, so $\mathrm{Mis}(g,p) \le |p(U) -
    \widehat{\mathrm{MF}}|$, which the Good-Turing bound controls."
  departures := [r"If $U$ is empty the model is uniform. The paper's formula then need not give a distribution."]
  notes := [r"The paper writes $\mathrm{Mis}_\infty$ for $\mathrm{Mis}$. For a form without documents or the empty
    fact, which has a claim, see `monofact-estimate`."] }]
theorem kv_lemma_3 {f : Factoids Doc Y} (D : MetaDistribution R Doc) {d : Y → Doc} (holds : ∀ y, f.of (d y) = y)
    (hn : 1 ≤ n) (hδ : 0 < δ ∧ δ ≤ 1) :
    Pr[L ~ D, X ~ L ^ n, let p := f.law L; let g := f.law ((f.estimate X).induced d)
      g.mass (f.H p) ≤ f.MF X ∧ Mis g p ≤ 3 * sqrt (log (4 / δ) / n)] ≥ 1 - δ := by
  have same (g : Distribution R Y) : f.law (g.induced d) = g := Distribution.ext fun y =>
    (g.induced_mass d _).trans ((g.mass_congr fun z => by rw [holds, eq_comm]).trans (g.mass_singleton y))
  have : Nonempty Y := ⟨f.empty⟩
  simp only [same]
  refine le_PrJoint_of_worlds <| D.surely_of_forall fun L =>
    Std.le_trans (goodTuring_two_sided_simple L f.nonempty hn hδ.1 hδ.2) <|
      (L.sample_consistent n).Pr_mono fun X consistent close => ?_
  have ⟨unseen, calibration⟩ := twoLevels_spec (f.law L) (seen := f.O X) (singletonRate_nonneg f.nonempty X)
    (singletonRate_le_one _ _) ⟨f.empty, .inr rfl⟩
  rw [show missingMass L f.nonempty X = _ from f.content.missing L X] at close
  exact ⟨Std.le_trans (Distribution.mass_mono _ fun y => mt (f.content.facts_of_seen L X consistent y)) unseen,
    Std.le_trans calibration close⟩

end Innovation
