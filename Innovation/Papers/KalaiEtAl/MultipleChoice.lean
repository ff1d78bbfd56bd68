import Innovation.Papers.Settings
import Innovation.Prompted.MultipleChoice

/-!
# Kalai, Nachum, Vempala and Zhang: multiple choice

Theorem 5 is in the supplement. It proves Theorem 4 and Corollary 1 of the main text. `q` is their `p̂`.

## Main statements

* `multiple_choice`: with one valid response among `C` choices, `err ≥ 2 (1 - 1/C) err_iiv` at some threshold.
* `multiple_choice_opt`: so a family of models that classifies poorly also generates poorly.
* `trigram`: trigram models are such a family.
-/

namespace Innovation

open Lean.Grind Std Prompted

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Prompt Response Word : Type} [FiniteType Prompt] [FiniteType Response]

/-- **Theorem 5.** With one valid response to each prompt, the reduction needs no calibration. -/
@[catalogued multipleChoice {
  id := "multiple-choice", title := "Multiple choice", printedAs := "Theorem 5 of the supplement"
  meaning := "On multiple-choice questions, a model that cannot recognise the right answer cannot give it either,
    whether or not it is calibrated."
  statement := r"Then for some threshold $t \in [0,1]$, $$\mathrm{err} \ge 2\left(1 - \frac{1}{C}\right)
    \mathrm{err}_{\mathrm{iiv}}(\hat{f}_t).$$"
  sketch := r"At a uniformly random threshold, the classifier accepts each response with the probability that the
    model gives it. So its false negatives have mean $\mathrm{err}/2$, and its false positives have mean at most
    $\mathrm{err}/(2(C-1))$. Some threshold does no worse than the mean." }]
theorem multiple_choice (S : Setting R Prompt Response) (q : Model R Prompt Response)
    (single : S.SingleAnswer) (data : S.ValidData) (plausible : S.Plausible q) :
    let C : R := S.minE + 1
    ∃ t, 0 ≤ t ∧ t ≤ 1 ∧ S.err q ≥ 2 * (1 - 1 / C) * S.errIIVAt q t :=
  Setting.multiple_choice single data plausible

/-- **Theorem 4.** If no model of a family classifies with an error below `opt`, each of them generates errors at a
rate of at least `2 (1 - 1/C) opt`. -/
@[catalogued multipleChoice {
  id := "multiple-choice-opt", title := "A family that classifies poorly generates poorly", printedAs := "Theorem 4"
  preprintAs := "Theorem 3"
  meaning := "On multiple-choice questions, if no model of a family can recognise the right answers, then every one of
    them errs often."
  statement := r"Let $\hat{p}$ belong to a family of models, and let $\mathrm{opt}$ be at most the Is-It-Valid error
    of each of them, at every threshold in $[0,1]$. Then $$\mathrm{err} \ge 2\left(1 - \frac{1}{C}\right)
    \mathrm{opt}.$$"
  sketch := "The threshold of `multiple-choice` gives one of the family's classifiers."
  departures := [r"$\mathrm{opt}$ is any lower bound on the family's errors, so that no minimum has to exist."] }]
theorem multiple_choice_opt (S : Setting R Prompt Response) (family : Model R Prompt Response → Prop) (opt : R)
    (single : S.SingleAnswer) (data : S.ValidData)
    (optimal : ∀ q, family q → ∀ t, 0 ≤ t → t ≤ 1 → opt ≤ S.errIIVAt q t)
    (q : Model R Prompt Response) (member : family q) (plausible : S.Plausible q) :
    let C : R := S.minE + 1
    S.err q ≥ 2 * (1 - 1 / C) * opt := by
  obtain ⟨t, t₀, t₁, bound⟩ := multiple_choice S q single data plausible
  have : (0 : R) ≤ S.minE := natCast_nonneg
  have : 1 / ((S.minE : R) + 1) ≤ 1 := div_le_one (by grind_linarith) (by grind_linarith)
  exact Std.le_trans (mul_le_mul_of_nonneg_left (optimal q member t t₀ t₁) (by grind_linarith)) bound

/-- The rate of Corollary 1 is exact. -/
@[catalogued {
  id := "trigram-sharp", kind := "Corollary", title := "Trigram models err exactly half of the time"
  source := kalaiEtAl, standing := sharper, sharpens := ["trigram"]
  meaning := "A model that sees only the last two words errs exactly half of the time on two prompts that end alike
    and need different responses."
  statement := r"Take two equally likely prompts that end in the same two words, where the valid responses to each are
    the errors of the other. A trigram model is one whose response depends only on the last two words of the prompt.
    Every trigram model that gives only those responses generates an error with probability $\mathrm{err} = 1/2$."
  sketch := "The model answers both prompts alike, and each response is an error for exactly one of them." }]
theorem trigram_sharp (S : Setting R (Fin 2) Response) (words : Fin 2 → List Word) (q : Model R (Fin 2) Response)
    (exchanged : S.Exchanged) (sameEnding : lastTwo (words 1) = lastTwo (words 0))
    (trigram : Trigram words q) (plausible : S.Plausible q) :
    S.err q = 1 / 2 :=
  Setting.err_of_exchanged exchanged plausible (trigram 1 0 sameEnding)

/-- **Corollary 1.** A trigram model errs at least half of the time on two prompts that it cannot tell apart. -/
@[catalogued mainText {
  id := "trigram", kind := "Corollary", title := "Trigram models must err", printedAs := "Corollary 1"
  preprintAs := "Corollary 2"
  meaning := "A model that sees only the last two words errs at least half of the time on two prompts that end alike
    and need different responses."
  statement := r"Take two equally likely prompts that end in the same two words, where the valid responses to each are
    the errors of the other. A trigram model is one whose response depends only on the last two words of the prompt.
    Every trigram model that gives only those responses generates an error with probability $\mathrm{err} \ge 1/2$."
  sketch := "The model answers both prompts alike, and each response is an error for one of them."
  departures := ["It is stated for any such prompts and responses, in place of the authors' two sentences."] }]
theorem trigram (S : Setting R (Fin 2) Response) (words : Fin 2 → List Word) (q : Model R (Fin 2) Response)
    (exchanged : S.Exchanged) (sameEnding : lastTwo (words 1) = lastTwo (words 0))
    (trigram : Trigram words q) (plausible : S.Plausible q) :
    S.err q ≥ 1 / 2 :=
  Std.le_of_eq (trigram_sharp S words q exchanged sameEnding trigram plausible).symm

end Innovation
