import Innovation.Papers.Settings
import Innovation.Prompted.ArbitraryFacts.Confidence

/-!
# Kalai, Nachum, Vempala and Zhang: what the proof of Theorem 3 shows

The supplement proves both bounds of Theorem 3 at every confidence level, and computes the error of its learner.
-/

namespace Innovation.Prompted

open Lean.Grind Std ArbitraryFacts

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Prompt Response : Type} [FiniteType Prompt] [FiniteType Response] (M : ArbitraryFacts R Prompt Response) (N :
    Nat) (γ : R)

/-- The lower bound of Theorem 3, with probability `1 - γ`. -/
@[catalogued factsError {
  id := "arbitrary-facts-lower-gamma", title := "The singleton rate bounds the error from below, at any confidence"
  printedAs := "the supplement's proof of Theorem 3"
  varies := ["arbitrary-facts-lower"], under := "any confidence level"
  meaning := "On facts with no pattern and many possible answers, such as birthdays, a calibrated learner errs at
    least about as often as a training example is the only answer to its prompt. Here the reader chooses the
    confidence."
  statement := r"Let every $|R_c| \ge 2$, and let $\gamma \in (0,1]$. For every learner whose model $\hat{p}(\cdot
    \mid c)$ lies on $R_c \cup \{\bot\}$, with probability at least $1 - \gamma$ over the answers and the examples,
    $$\mathrm{err} \ge \mathrm{sr} - \frac{2}{\min_c |E_c|} - \frac{6\ln(3N/\gamma)}{\sqrt{N}} - \delta.$$"
  sketch := r"Join `iiv-lower-bound` to `reduction`, with two valid responses."
  departures := [r"The paper's algorithm is any function of the examples, and may depend on $\mu$, the $R_c$ and the
    $\alpha_c$. For one with an independent random seed, apply the bound to each seed."]
  notes := [r"The hypotheses on $R_c$ and on the learner are those of `arbitrary-facts-lower`."] }]
theorem arbitrary_facts_lower_gamma [ExpLog R] (learner : Learner R Prompt Response) (two : M.TwoOptions)
    (plausible : M.Plausible learner) (hN : 1 ≤ N) (γ₀ : 0 < γ) (γ₁ : γ ≤ 1) :
    M.Pr N (fun a X => (M.setting a).err (learner X) ≥
      M.sr X - 2 / (M.setting a).minE - 6 * log (3 * N / γ) / sqrt (N : R) - (M.setting a).gap (learner X)) ≥ 1 - γ :=
  Std.le_trans (sr_le_errIIV_confident two learner hN γ₀ γ₁) <| Pr_mono fun a X admissible _ classifying => by
    have generating := errIIV_le_err two plausible admissible X
    generalize (2 / (M.setting a).minE : R) = x, 6 * log (3 * N / γ) / sqrt (N : R) = y at *
    grind_linarith

/-- The learner of the upper bound. -/
def _root_.Innovation.Catalogue.memorizer : Catalogue.Entry := { Catalogue.factsError with
  printedAs := "the supplement's proof of Theorem 3"
  statement := Catalogue.factsError.statement ++ r" Let $\hat{p}(\cdot \mid c)$ abstain with probability $1 -
    \alpha_c$, and otherwise give $a_c$ if an example does, and a uniformly random member of $R_c$ if none does." }

/-- The upper bound of Theorem 3, with probability `1 - γ`. -/
@[catalogued memorizer {
  id := "arbitrary-facts-upper-gamma", title := "A calibrated learner attains the singleton rate, at any confidence"
  varies := ["arbitrary-facts-upper"], under := "any confidence level"
  meaning := "On facts with no pattern, a calibrated learner that repeats what it saw and otherwise guesses errs no
    more than about the singleton rate. Here the reader chooses the confidence."
  statement := r"Then $\delta = 0$ with probability $1$, at every threshold. For $\gamma \in (0,1]$, with probability
    at least $1 - \gamma$, $$\mathrm{err} \le \mathrm{sr} - \frac{\mathrm{sr}}{\max_c |E_c| + 1} +
    5\sqrt{\frac{\ln(5/\gamma)}{N}}.$$"
  sketch := r"Bound `memorizer-error` by the missing mass, and that by one side of the Good-Turing bound."
  departures := [r"The supplement says that some efficient algorithm does this. The statement names the one in its
    proof, which is given the $\alpha_c$, and says nothing of running time."] }]
theorem arbitrary_facts_upper_gamma [ExpLog R] (hN : 1 ≤ N) (γ₀ : 0 < γ) (γ₁ : γ ≤ 1) :
    M.Pr N (fun a X => ∀ t, (M.setting a).gapAt (M.memorizer X) t = 0) = 1 ∧
      M.Pr N (fun a X => (M.setting a).err (M.memorizer X) ≤
        M.sr X - M.sr X / ((M.setting a).maxE + 1) + 5 * sqrt (log (5 / γ) / N)) ≥ 1 - γ :=
  ⟨Pr_eq_one fun _ _ => memorizer_gapAt, memorizer_err_confident hN γ₀ γ₁⟩

/-- The exact error of the learner of the upper bound. -/
@[catalogued memorizer {
  id := "memorizer-error", kind := "Proposition", title := "The exact error of the calibrated learner"
  concerns := ["arbitrary-facts-upper"]
  meaning := "The learner that repeats what it saw errs exactly when it guesses wrongly on a prompt that it never saw
    answered."
  statement := r"Let $\mathcal{U}$ hold the prompts that no example answers. Then with probability 1,
    $$\mathrm{err} = \sum_{c \in \mathcal{U}} \mu(c) \, \alpha_c \Bigl(1 - \frac{1}{|R_c|}\Bigr).$$"
  sketch := r"Only a guess errs, and it is right with probability $1/|R_c|$." }]
theorem memorizer_error :
    M.Pr N (fun a X => (M.setting a).err (M.memorizer X) =
      ∑ c, indicator (timesSeen (answeredPrompt M.idk) X c = 0) * (M.μ c * M.α c) * (1 - 1 / card (M.options c))) = 1 :=
  Pr_eq_one fun _ _ => memorizer_err

end Innovation.Prompted
