import Innovation.Catalogue.Attribute
import Innovation.Probability.GoodTuring.Constants

/-!
# Kalai and Vempala: the Good–Turing bounds

Their Appendix A. They cite Theorem 4 and Lemma 5 from earlier work; here those are proved. The two-sided half of their
Corollary 5 is `good_turing`. `ν.sample n` is the law of `n` independent draws from `ν`.
-/

namespace Innovation

/-- The setting of Kalai and Vempala's Appendix A. -/
def Catalogue.samples : Catalogue.Entry where
  source := .kalaiVempala
  standing := .printed
  statement := r"Draw $n \ge 1$ independent samples from a distribution on a finite set."
  departures := ["The set is finite; its size does not enter the bound."]

/-- That setting, with the missing mass. -/
def Catalogue.missing : Catalogue.Entry := { Catalogue.samples with
  statement := Catalogue.samples.statement ++ r" Let the missing mass $M$ be the probability that one more draw is not
    among them." }

/-- That setting, with the missing mass and its estimate. -/
def Catalogue.estimated : Catalogue.Entry := { Catalogue.missing with
  statement := Catalogue.missing.statement ++ r" Let $\mathrm{GT}$ be the fraction of the samples that occur exactly
    once." }

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {S : Type} [FiniteType S] (ν : Distribution R S) {n : Nat} {ε δ : R}

private theorem mean_eq (n : Nat) : (ν.sample n).expect (fun s => ν.mass (· ∉ s)) = meanMissingMass ν some n := by
  simp only [← missingMass_some]; rfl

private theorem labelMass_some (y : S) : labelMass ν some y = ν y :=
  (ν.mass_congr fun _ => Option.some_inj).trans (ν.mass_singleton y)

/-- The mean of the missing mass. -/
theorem sample_expect_missingMass (n : Nat) : (ν.sample n).expect (fun s => ν.mass (· ∉ s)) = ∑ y, ν y * (1 - ν y) ^ n := by
  simp only [mean_eq, meanMissingMass_eq, labelMass_some, CommSemiring.mul_comm _ (ν _)]

/-- The mean of the singleton rate. -/
theorem sample_expect_singletonRate (hn : 1 ≤ n) :
    (ν.sample n).expect (singletonRate some) = ∑ y, ν y * (1 - ν y) ^ (n - 1) := by
  obtain ⟨m, rfl⟩ := Nat.exists_eq_add_of_le' hn
  rw [← sample_expect_missingMass, mean_eq]
  exact meanSingletonRate_succ ν some m

/-- **Theorem 4**, equation 11. -/
@[catalogued missing {
  id := "missing-mass-upper", title := "The upper tail of the missing mass", printedAs := "Theorem 4"
  dueTo := ["mcallester2003concentration, Theorem 16"]
  meaning := "The chance of drawing something new is seldom much above its mean."
  statement := r"For every $\varepsilon \ge 0$, $$\Pr[M \ge \mathbb{E}[M] + \varepsilon] \le e^{-n\varepsilon^2}.$$"
  sketch := r"Unseen outcomes are negatively correlated, so Chernoff's method needs the moment-generating function of
    one at a time. McAllester and Ortiz bound that by the Kearns-Saul inequality. As only $\varepsilon \le 1$ matters,
    a Taylor bound does here."
  claim := "eps >= 0 -> Pr_X[p(U) >= sum(y in Omega, p(y)*(1 - p(y))^n) + eps] <= exp(-n*eps^2)"
  notes := [r"The claim writes the mean as a sum, since `E_X` would also average over the worlds."] }]
theorem missing_mass_upper [Exponential R] (n : Nat) (hε : ε ≥ 0) :
    let M (s : List S) := ν.mass (· ∉ s)
    (ν.sample n).Pr (fun s => M s ≥ (ν.sample n).expect M + ε) ≤ exp (-(n * ε ^ 2)) := by
  simpa only [mean_eq, Distribution.sample_Pr, missingMass_some] using missingMass_upper_tail ν some n hε

/-- **Lemma 6.** -/
@[catalogued estimated {
  id := "singleton-bias", kind := "Lemma", title := "The bias of the Good-Turing estimate", printedAs := "Lemma 6"
  dueTo := ["mcallester2000convergence, Theorem 1"]
  meaning := "On average, the share of samples seen once overstates the chance of something new, by at most one sample."
  statement := r"Then $$\mathbb{E}[M] \le \mathbb{E}[\mathrm{GT}] \le \mathbb{E}[M] + \frac{1}{n}.$$"
  sketch := r"The mean of $\mathrm{GT}$ is the mean missing mass one draw earlier. Compare the two, outcome by outcome."
  claim := "n >= 1 -> E_X[p(U)] <= E_X[sr] <= E_X[p(U)] + 1/n" }]
theorem singleton_bias (hn : 1 ≤ n) :
    let M := (ν.sample n).expect fun s => ν.mass (· ∉ s)
    let GT := (ν.sample n).expect (singletonRate some)
    M ≤ GT ∧ GT ≤ M + 1 / n := by
  rw [mean_eq]; exact singletonRate_bias ν some hn

variable [ExpLog R]

/-- **Corollary 6**, equation 17. -/
@[catalogued estimated {
  id := "good-turing-simple", kind := "Corollary", title := "The Good-Turing bound, in one term"
  printedAs := "Corollary 6", concerns := ["good-turing"]
  background := "It rests on the bounds of [@mcallester2003concentration]."
  meaning := "The share of samples seen once is close to the chance of drawing something new."
  statement := r"For every $\delta \in (0,1]$, $$\Pr\left[|M - \mathrm{GT}| \le 3\sqrt{\frac{\ln(4/\delta)}{n}}\right]
    \ge 1 - \delta.$$"
  sketch := r"In `good-turing`, $1/n$ is at most a third of the square root, unless this bound is above 1."
  claim := "n >= 1 and 0 < delta <= 1 -> Pr_X[abs(p(U) - sr) <= 3*sqrt(ln(4/delta)/n)] >= 1 - delta" }]
theorem good_turing_simple (hn : 1 ≤ n) (hδ : 0 < δ ∧ δ ≤ 1) :
    (ν.sample n).Pr (fun s => absOf (ν.mass (· ∉ s) - singletonRate some s) ≤ 3 * sqrt (log (4 / δ) / n)) ≥ 1 - δ := by
  simpa only [missingMass_some] using goodTuring_two_sided_simple ν some hn hδ.1 hδ.2

variable [Archimedean R]

/-- **Theorem 4**, equation 12. -/
@[catalogued missing {
  id := "missing-mass-lower", title := "The lower tail of the missing mass", printedAs := "Theorem 4"
  dueTo := ["berend2013concentration, Theorem 2.2"]
  meaning := "The chance of drawing something new is seldom much below its mean."
  statement := r"For every $\varepsilon \ge 0$, $$\Pr[M \le \mathbb{E}[M] - \varepsilon] \le e^{-1.92n\varepsilon^2}.$$"
  sketch := r"As `missing-mass-upper`. Downwards, an outcome that is missed with probability $q \le 1/2$ is sub-Gaussian
    with its true variance, and $q(1-q)\ln(1/q) \le 1/3.84$. For larger $q$, Hoeffding's lemma is enough."
  assumes := ["archimedean"]
  claim := "eps >= 0 -> Pr_X[p(U) <= sum(y in Omega, p(y)*(1 - p(y))^n) - eps] <= exp(-1.92*n*eps^2)"
  notes := [r"The claim writes the mean as a sum, since `E_X` would also average over the worlds.",
    r"It improves on the constant $e/2$ of McAllester and Ortiz's Theorem 10."] }]
theorem missing_mass_lower (n : Nat) (hε : ε ≥ 0) :
    let M (s : List S) := ν.mass (· ∉ s)
    (ν.sample n).Pr (fun s => M s ≤ (ν.sample n).expect M - ε) ≤ exp (-(192 / 100 * n * ε ^ 2)) := by
  simpa only [mean_eq, Distribution.sample_Pr, missingMass_some] using missingMass_lower_tail_sharp ν some n hε

/-- **Lemma 5.** -/
@[catalogued samples {
  id := "singleton-tails", kind := "Lemma", title := "The tails of the singleton rate", printedAs := "Lemma 5"
  dueTo := ["mcallester2000convergence, Lemma 13"]
  meaning := "The share of samples seen once is seldom far from its mean."
  statement := r"Let $\mathrm{GT}$ be the fraction of them that occur exactly once. For every $\delta \in (0,1]$, each of
    $$\mathrm{GT} \ge \mathbb{E}[\mathrm{GT}] + \sqrt{\frac{2\ln(1/\delta)}{n}} \quad\text{and}\quad \mathrm{GT} \le
    \mathbb{E}[\mathrm{GT}] - \sqrt{\frac{2\ln(1/\delta)}{n}}$$ has probability at most $\delta$."
  sketch := r"One draw changes the number of singletons by at most 2. Apply McDiarmid's inequality."
  assumes := ["archimedean"], lets := ["expected = sum(y in Omega, p(y)*(1 - p(y))^(n - 1))"]
  claim := "n >= 1 and 0 < delta <= 1 -> Pr_X[sr >= expected + sqrt(2*ln(1/delta)/n)] <= delta and Pr_X[sr <= expected - sqrt(2*ln(1/delta)/n)] <= delta"
  notes := [r"In the claim, `expected` is the mean, as a sum; `E_X` would also average over the worlds.",
    r"Kalai and Vempala cite McAllester and Ortiz for it. Our credit follows the supplement of Kalai, Nachum,
    Vempala and Zhang."] }]
theorem singleton_tails (hn : 1 ≤ n) (hδ : 0 < δ ∧ δ ≤ 1) :
    let mean := (ν.sample n).expect (singletonRate some)
    (ν.sample n).Pr (fun s => singletonRate some s ≥ mean + sqrt (2 * log (1 / δ) / n)) ≤ δ ∧
      (ν.sample n).Pr (fun s => singletonRate some s ≤ mean - sqrt (2 * log (1 / δ) / n)) ≤ δ := by
  have nonneg := log_div_div_nonneg hδ.1 hδ.2 (natCast_nonneg (a := n))
  have doubled : 0 ≤ 2 * log (1 / δ) / n := Field.mul_div (α := R) .. ▸ mul_nonneg (OrderedRing.ofNat_nonneg 2) nonneg
  have level := mul_exp_neg_sqrt_log hδ.1 hδ.2 (natCast_pos hn)
  have tails := singletonRate_tails ν some hn (sqrt_nonneg doubled)
  rw [sq_sqrt nonneg, Semiring.one_mul] at level
  rw [sq_sqrt doubled, show n * (2 * log (1 / δ) / n) / 2 = n * (log (1 / δ) / n) by
    clear level tails; generalize (n : R) = m; grobner, level] at tails
  simp only [Distribution.sample_Pr]
  exact tails

/-- **Corollaries 5 and 6**, equations 16 and 18. -/
@[catalogued estimated {
  id := "good-turing-lower", kind := "Corollary", title := "A lower bound on the missing mass"
  printedAs := "Corollaries 5 and 6", concerns := ["good-turing"]
  background := "It rests on the bounds of [@mcallester2003concentration] and of [@berend2013concentration]."
  meaning := "The chance of drawing something new is seldom much below the share of samples seen once."
  statement := r"For every $\delta \in (0,1]$, $$\Pr\left[M \ge \mathrm{GT} - \frac{1}{n} -
    2.14\sqrt{\frac{\ln(2/\delta)}{n}}\right] \ge 1 - \delta.$$ If $\delta \le 1/3$, then also $$\Pr\left[M \ge
    \mathrm{GT} - \sqrt{\frac{6\ln(2/\delta)}{n}}\right] \ge 1 - \delta.$$"
  sketch := r"Join `missing-mass-lower`, `singleton-tails` and `singleton-bias`; $\sqrt{1/1.92} + \sqrt{2} < 2.14$. The
    second deviation is the larger, unless it is above 1."
  assumes := ["archimedean"]
  claim := "n >= 1 and 0 < delta <= 1 -> Pr_X[p(U) >= sr - 1/n - 2.14*sqrt(ln(2/delta)/n)] >= 1 - delta and (delta <= 1/3 -> Pr_X[p(U) >= sr - sqrt(6*ln(2/delta)/n)] >= 1 - delta)" }]
theorem good_turing_lower (hn : 1 ≤ n) (hδ : 0 < δ ∧ δ ≤ 1) :
    (ν.sample n).Pr (fun s =>
      ν.mass (· ∉ s) ≥ singletonRate some s - 1 / n - 214 / 100 * sqrt (log (2 / δ) / n)) ≥ 1 - δ ∧
    (δ ≤ 1 / 3 →
      (ν.sample n).Pr (fun s => ν.mass (· ∉ s) ≥ singletonRate some s - sqrt (6 * log (2 / δ) / n)) ≥ 1 - δ) := by
  simpa only [missingMass_some] using
    And.intro (goodTuring_lower_sharp ν some hn hδ.1 hδ.2) (goodTuring_lower_simple ν some hn hδ.1)

end Innovation
