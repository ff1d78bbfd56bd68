import Innovation.Papers.Settings
import Innovation.Probability.GoodTuring.Confidence
import Innovation.Prompted.Abstention

/-!
# Kalai, Nachum, Vempala and Zhang: the Good–Turing estimate

Corollary 2 and Lemma 1 of the supplement, with their printed constants. `ν.sample N` is `ν^N`.

## Main statements

* `good_turing`: the fraction of samples seen once estimates the missing mass.
* `singleton_rate`: the same with prompts and abstentions. `singleton_rate_sharp` shows that these cost nothing.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]
variable {S Prompt Response : Type} [FiniteType S] [FiniteType Prompt] [FiniteType Response]

/-- **Corollary 2.** With probability `1 - γ`, the missing mass is within `1/N + 2.42 √(ln(4/γ)/N)` of the
fraction of samples that occur exactly once. -/
@[catalogued {
  id := "good-turing", kind := "Corollary", title := "The Good-Turing bound of McAllester and Ortiz"
  source := kalaiEtAl, standing := printed, printedAs := "Corollary 2 of the supplement"
  dueTo := ["mcallester2003concentration"]
  background := "Its proof also uses two results of [@mcallester2000convergence]."
  meaning := "The fraction of a sample that occurs exactly once is a close estimate of the chance that the next draw
    is new."
  statement := r"Let $s \sim \nu^N$ be $N \ge 1$ independent samples from a distribution $\nu$ on a finite set. Let
    $M = \Pr_{x \sim \nu}[x \notin s]$, and let $\mathrm{GT}$ be the fraction of samples that occur exactly once.
    For any $\gamma \in (0,1]$, $$\Pr\left[|M - \mathrm{GT}| \le \frac{1}{N} +
    2.42\sqrt{\frac{\ln(4/\gamma)}{N}}\right] \ge 1-\gamma.$$"
  sketch := r"Unseen outcomes are negatively correlated, so $M$ is within $\varepsilon$ of its mean, up to
    $e^{-N\varepsilon^2}$ on each side. By McDiarmid's inequality
    $\mathrm{GT}$ is within $1.42\varepsilon$ of its own. The two means differ by at most $1/N$. The supplement cites
    these three steps; here they are proved."
  departures := ["The set is finite; its size does not enter the bound."]
  notes := [r"Lean spells out $N \ge 1$, as the bound divides by $N$."]
  claim := "n >= 1 and 0 < gamma <= 1 -> Pr_X[abs(p(U) - sr) <= 1/n + 2.42*sqrt(ln(4/gamma)/n)] >= 1 - gamma" }]
theorem good_turing (ν : Distribution R S) (N : Nat) (γ : R) (hN : 1 ≤ N) (γ₀ : 0 < γ) (γ₁ : γ ≤ 1) :
    (ν.sample N).Pr (fun s =>
      absOf (ν.mass (· ∉ s) - singletonRate some s) ≤ 1 / N + 242 / 100 * sqrt (log (4 / γ) / N)) ≥ 1 - γ := by
  simpa only [missingMass_some] using goodTuring_two_sided ν some hN γ₀ γ₁

/-- Corollary 2 holds unchanged when abstentions are left out of both counts. -/
@[catalogued abstentions {
  id := "singleton-rate-sharp", title := "Abstentions cost the Good-Turing estimate nothing", standing := sharper
  sharpens := ["singleton-rate"]
  meaning := "The fraction of examples that are the only answer to their prompt estimates the chance of an answer to a
    prompt that was never answered. Abstentions make the estimate no worse."
  statement := r"$$\Pr\left[|\mathrm{MM} - \mathrm{sr}| \le \frac{1}{N} + 2.42\sqrt{\frac{\ln(4/\gamma)}{N}}\right]
    \ge 1-\gamma.$$"
  sketch := "Each step of the proof of the Good-Turing bound needs only that the masses of the counted outcomes add
    up to at most $1$." }]
theorem singleton_rate_sharp (p : Distribution R (Prompt × Response)) (idk : Response) (N : Nat) (γ : R)
    (hN : 1 ≤ N) (γ₀ : 0 < γ) (γ₁ : γ ≤ 1) :
    (p.sample N).Pr (fun X =>
      absOf (missingMass p (answeredPrompt idk) X - singletonRate (answeredPrompt idk) X) ≤
        1 / N + 242 / 100 * sqrt (log (4 / γ) / N)) ≥ 1 - γ :=
  goodTuring_two_sided p _ hN γ₀ γ₁

/-- **Lemma 1.** With probability `1 - γ`, the missing mass of answered prompts is within
`4.42 √(ln(5/γ)/N)` of the singleton rate. -/
@[catalogued abstentions {
  id := "singleton-rate", title := "The singleton rate estimates the missing mass", standing := printed
  printedAs := "Lemma 1 of the supplement"
  meaning := "The fraction of examples that are the only answer to their prompt estimates the chance of an answer to a
    prompt that was never answered."
  statement := r"$$\Pr\left[|\mathrm{MM} - \mathrm{sr}| \le 4.42\sqrt{\frac{\ln(5/\gamma)}{N}}\right] \ge
    1-\gamma.$$"
  sketch := r"The Good-Turing bound holds unchanged with abstentions, and $1/N \le \sqrt{\ln(5/\gamma)/N}$. This
    gives $3.42$ in place of $4.42$." }]
theorem singleton_rate (p : Distribution R (Prompt × Response)) (idk : Response) (N : Nat) (γ : R)
    (hN : 1 ≤ N) (γ₀ : 0 < γ) (γ₁ : γ ≤ 1) :
    (p.sample N).Pr (fun X =>
      absOf (missingMass p (answeredPrompt idk) X - singletonRate (answeredPrompt idk) X) ≤
        442 / 100 * sqrt (log (5 / γ) / N)) ≥ 1 - γ :=
  Std.le_trans (singleton_rate_sharp p idk N γ hN γ₀ γ₁) <| Probability.Pr_mono _ fun _ near =>
    Std.le_trans near <| Std.le_trans (goodTuring_deviation_le hN γ₀ γ₁) <|
      mul_le_mul_of_nonneg_right (by grind_linarith)
        (sqrt_nonneg (log_div_div_nonneg γ₀ (by grind_linarith) natCast_nonneg))

/-- Lemma 1 holds with 3.42 in place of 4.42. -/
@[catalogued abstentions {
  id := "singleton-constant", title := "The singleton rate estimates the missing mass, with 3.42 for 4.42"
  standing := sharper, sharpens := ["singleton-rate"]
  meaning := "The fraction of examples that are the only answer to their prompt estimates the chance of an answer to a
    prompt that was never answered. This form has a smaller constant."
  statement := r"$$\Pr\left[|\mathrm{MM} - \mathrm{sr}| \le 3.42\sqrt{\frac{\ln(5/\gamma)}{N}}\right] \ge
    1-\gamma.$$"
  sketch := r"From `singleton-rate-sharp`, since $1/N \le \sqrt{\ln(5/\gamma)/N}$ unless the bound is above $1$." }]
theorem singleton_constant (p : Distribution R (Prompt × Response)) (idk : Response) (N : Nat) (γ : R)
    (hN : 1 ≤ N) (γ₀ : 0 < γ) (γ₁ : γ ≤ 1) :
    (p.sample N).Pr (fun X =>
      absOf (missingMass p (answeredPrompt idk) X - singletonRate (answeredPrompt idk) X) ≤
        342 / 100 * sqrt (log (5 / γ) / N)) ≥ 1 - γ :=
  Std.le_trans (singleton_rate_sharp p idk N γ hN γ₀ γ₁) <| Probability.Pr_mono _ fun _ near =>
    Std.le_trans near (goodTuring_deviation_le hN γ₀ γ₁)

end Innovation
