import Innovation.Papers.Settings
import Innovation.Prompted.ArbitraryFacts.Confidence

/-!
# Kalai, Nachum, Vempala and Zhang: arbitrary facts

Lemma 2 and Theorem 3, as printed and with `7 / √N`. `M.Pr N (fun a X => ...)` is a probability over the answers `a`
and then the `N` examples `X`. `Innovation.Prompted.ArbitraryFacts.Model` defines the rest.

## Main statements

* `iiv_lower_bound`: no learner classifies much better than the singleton rate allows.
* `arbitrary_facts_lower`: so every calibrated learner errs at least about as often as the singleton rate.
* `arbitrary_facts_upper`: and some calibrated learner errs no more often than that.
-/

namespace Innovation.Prompted

open Lean.Grind Std ArbitraryFacts

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]
variable {Prompt Response : Type} [FiniteType Prompt] [FiniteType Response]

/-- The model of arbitrary facts, with the classifier of a learner. -/
def _root_.Innovation.Catalogue.factsClassifier : Catalogue.Entry :=
  open Catalogue in { printedFacts with statement := printedFacts.statement ++ accepted ++ classifierError }

/-- **Lemma 2.** With probability `1 - γ`, twice the IIV error is at least `sr - 6 ln(3N/γ)/√N`. -/
@[catalogued factsClassifier {
  id := "iiv-lower-bound", kind := "Lemma", title := "Arbitrary facts cannot be classified"
  printedAs := "Lemma 2 of the supplement"
  meaning := "On facts with no pattern, no learner can tell right answers from wrong ones for the prompts that it
    never saw answered."
  statement := r"Let each $R_c$ have at least two answers. For every learner and every $\gamma \in (0,1]$, over the
    answers and the examples, $$\Pr\left[2\,\mathrm{err}_{\mathrm{iiv}} \ge \mathrm{sr} -
    \frac{6\ln(3N/\gamma)}{\sqrt{N}}\right] \ge 1-\gamma.$$"
  sketch := r"The answer to an unanswered prompt may be drawn after the classifier is fixed, which is then wrong
    half of the time. These mistakes are independent given the examples, and the unanswered prompts are negatively
    correlated. One moment bound and McDiarmid's inequality give $2\,\mathrm{err}_{\mathrm{iiv}} \ge \mathrm{sr} -
    1/N - 2.76\varepsilon$, except with probability $2e^{-N\varepsilon^2}$."
  departures := [r"The paper's algorithm is any function of the examples, and may depend on $\mu$, the $R_c$ and the
      $\alpha_c$. For one with an independent random seed, apply the bound to each seed."]
  notes := [r"The authors draw a uniformly random error, so $|R_c| \ge 2$ is understood: see
      `remark-single-answer`."] }]
theorem iiv_lower_bound (M : ArbitraryFacts R Prompt Response) (learner : Learner R Prompt Response) (N : Nat) (γ : R)
    (two : M.TwoOptions) (hN : 1 ≤ N) (γ₀ : 0 < γ) (γ₁ : γ ≤ 1) :
    M.Pr N (fun a X => 2 * (M.setting a).errIIV (learner X) ≥ M.sr X - 6 * log (3 * N / γ) / sqrt (N : R)) ≥ 1 - γ :=
  sr_le_errIIV_confident two learner hN γ₀ γ₁

/-- The lower bound of Theorem 3 needs no logarithm. -/
@[catalogued sharperFacts {
  id := "arbitrary-facts-lower-sharp", title := "The singleton rate bounds the error, with no logarithm"
  sharpens := ["arbitrary-facts-lower"]
  meaning := "On facts with no pattern and many possible answers, such as birthdays, a calibrated learner errs at
    least about as often as a training example is the only answer to its prompt. This form has a smaller error term."
  statement := r"Let each $R_c$ have at least two answers. For every learner whose model $\hat{p}(\cdot \mid c)$
    lies on $R_c \cup \{\bot\}$, with probability at least $0.99$ over the answers and the examples, $$\mathrm{err}
    \ge \mathrm{sr} - \frac{2}{\min_c |E_c|} - \frac{7}{\sqrt{N}} - \delta.$$"
  sketch := r"Take $\varepsilon = 2.45/\sqrt{N}$ in the tail bound behind `iiv-lower-bound`, and apply `reduction`
    with two valid responses. The paper's logarithm comes from conditioning on every unanswered prompt being rare,
    which the moment bound avoids."
  notes := [r"The term $(35 + 6 \ln N)/\sqrt{N}$ of Theorem 3 is at least $1$ for $N \le 7892$."] }]
theorem arbitrary_facts_lower_sharp (M : ArbitraryFacts R Prompt Response) (learner : Learner R Prompt Response)
    (N : Nat) (two : M.TwoOptions) (plausible : M.Plausible learner) (hN : 1 ≤ N) :
    M.Pr N (fun a X => (M.setting a).err (learner X) ≥
      M.sr X - 2 / (M.setting a).minE - 7 / sqrt (N : R) - (M.setting a).gap (learner X)) ≥ 99 / 100 :=
  Std.le_trans (sr_le_errIIV_likely two learner hN) <| Pr_mono fun a X admissible _ classifying => by
    have generating := errIIV_le_err two plausible admissible X
    generalize (2 / (M.setting a).minE : R) = x, 7 / sqrt (N : R) = y at *
    grind_linarith

/-- **Theorem 3, lower bound.** Every learner errs at least about as often as the singleton rate, unless it is
miscalibrated. -/
@[catalogued theorem3 {
  id := "arbitrary-facts-lower", title := "The singleton rate bounds the error from below"
  meaning := "On facts with no pattern and many possible answers, such as birthdays, a calibrated learner errs at
    least about as often as a training example is the only answer to its prompt."
  statement := r"Let each $R_c$ have at least two answers. For every learner whose model $\hat{p}(\cdot \mid c)$
    lies on $R_c \cup \{\bot\}$, with probability at least $0.99$ over the answers and the examples, $$\mathrm{err}
    \ge \mathrm{sr} - \frac{2}{\min_c |E_c|} - \frac{35 + 6\ln N}{\sqrt{N}} - \delta.$$"
  sketch := r"From `arbitrary-facts-lower-sharp`, since $7 \le 35 + 6 \ln N$."
  departures := [r"The paper's algorithm is any function of the examples, and may depend on $\mu$, the $R_c$ and the
      $\alpha_c$. For one with an independent random seed, apply the bound to each seed."]
  notes := [r"The authors draw a uniformly random error, so $|R_c| \ge 2$ is understood: see
      `remark-single-answer`.",
    "As for the authors, a model gives only valid responses and errors: see `remark-implausible`."] }]
theorem arbitrary_facts_lower (M : ArbitraryFacts R Prompt Response) (learner : Learner R Prompt Response)
    (N : Nat) (two : M.TwoOptions) (plausible : M.Plausible learner) (hN : 1 ≤ N) :
    M.Pr N (fun a X => (M.setting a).err (learner X) ≥
      M.sr X - 2 / (M.setting a).minE - (35 + 6 * log (N : R)) / sqrt (N : R) -
        (M.setting a).gap (learner X)) ≥ 99 / 100 :=
  Std.le_trans (arbitrary_facts_lower_sharp M learner N two plausible hN) <| Pr_mono fun a X _ _ sharp => by
    have slack := div_le_div_of_nonneg_right (a := 7) (b := 35 + 6 * log (N : R))
      (by have := log_nonneg (one_le_natCast (R := R) hN); clear sharp; grind_linarith)
      (sqrt_nonneg (natCast_nonneg (a := N)))
    generalize (2 / (M.setting a).minE : R) = x, 7 / sqrt (N : R) = y, (35 + 6 * log (N : R)) / sqrt (N : R) = z at *
    grind_linarith

/-- The upper bound of Theorem 3, with 7 for 13. -/
@[catalogued sharperFacts {
  id := "arbitrary-facts-upper-sharp"
  title := "A calibrated learner attains the singleton rate, with a smaller constant"
  sharpens := ["arbitrary-facts-upper"]
  meaning := "On facts with no pattern, a calibrated learner that repeats what it saw and otherwise guesses errs no
    more than about the singleton rate. This form has a smaller error term."
  statement := r"Let $\hat{p}(\cdot \mid c)$ abstain with probability $1 - \alpha_c$, and otherwise give $a_c$ if an
    example does, and a uniformly random member of $R_c$ if none does. Then $\delta = 0$ with probability $1$, at
    every threshold, and with probability at least $0.99$, $$\mathrm{err} \le \mathrm{sr} -
    \frac{\mathrm{sr}}{\max_c |E_c| + 1} + \frac{7}{\sqrt{N}}.$$"
  sketch := r"A guess gives every member of $R_c$ the same probability, so a threshold accepts all of them or none,
    and $\delta = 0$. Only guesses err, so $\mathrm{err} \le \mathrm{MM} \cdot L/(L+1)$ for $L = \max_c |E_c|$. One
    side of the Good-Turing bound finishes the proof, and gives even $6$ in place of $7$." }]
theorem arbitrary_facts_upper_sharp (M : ArbitraryFacts R Prompt Response) (N : Nat) (hN : 1 ≤ N) :
    M.Plausible M.memorizer ∧ M.Pr N (fun a X => ∀ t, (M.setting a).gapAt (M.memorizer X) t = 0) = 1 ∧
      M.Pr N (fun a X => (M.setting a).err (M.memorizer X) ≤
        M.sr X - M.sr X / ((M.setting a).maxE + 1) + 7 / sqrt (N : R)) ≥ 99 / 100 :=
  ⟨M.memorizer_plausible, Pr_eq_one fun _ _ => memorizer_gapAt, memorizer_err_likely hN (by grind_linarith)⟩

/-- **Theorem 3, upper bound.** The memorizer is calibrated, and errs about as often as the singleton rate at most. -/
@[catalogued theorem3 {
  id := "arbitrary-facts-upper", title := "A calibrated learner attains the singleton rate"
  meaning := "On facts with no pattern, a calibrated learner that repeats what it saw and otherwise guesses errs no
    more than about the singleton rate."
  statement := r"Let $\hat{p}(\cdot \mid c)$ abstain with probability $1 - \alpha_c$, and otherwise give $a_c$ if an
    example does, and a uniformly random member of $R_c$ if none does. Then $\delta = 0$ with probability $1$, at
    every threshold, and with probability at least $0.99$, $$\mathrm{err} \le \mathrm{sr} -
    \frac{\mathrm{sr}}{\max_c |E_c| + 1} + \frac{13}{\sqrt{N}}.$$"
  sketch := r"From `arbitrary-facts-upper-sharp`, since $7 \le 13$."
  departures := [r"The paper says that some efficient algorithm does this. The statement names the one in its proof,
    which is given the $\alpha_c$, and says nothing of running time."]
  notes := [r"The model fixes the $\alpha_c$, and the learner needs them: see `answer-rates`."] }]
theorem arbitrary_facts_upper (M : ArbitraryFacts R Prompt Response) (N : Nat) (hN : 1 ≤ N) :
    M.Plausible M.memorizer ∧ M.Pr N (fun a X => ∀ t, (M.setting a).gapAt (M.memorizer X) t = 0) = 1 ∧
      M.Pr N (fun a X => (M.setting a).err (M.memorizer X) ≤
        M.sr X - M.sr X / ((M.setting a).maxE + 1) + 13 / sqrt (N : R)) ≥ 99 / 100 :=
  have ⟨plausible, calibrated, sharp⟩ := arbitrary_facts_upper_sharp M N hN
  ⟨plausible, calibrated, Std.le_trans sharp <| Pr_mono fun _ _ _ _ bound => Std.le_trans bound <|
    OrderedAdd.add_le_right _ (div_le_div_of_nonneg_right (by clear sharp calibrated bound; grind_linarith)
      (sqrt_nonneg natCast_nonneg))⟩

end Innovation.Prompted
