import Innovation.Papers.Settings
import Innovation.Prompted.CrossEntropy
import Innovation.Prompted.Reduction

/-!
# Kalai, Nachum, Vempala and Zhang: more on the reduction

What the Methods of their paper in Nature draw from the reduction, and one observation that only their preprint, "Why
Language Models Hallucinate" (arXiv 2509.04664), has. `q` is their `p̂`.
-/

namespace Innovation.Catalogue

private def rescaling := r"Let the cross-entropy loss $\mathcal{L}(\hat{p}) = \mathbb{E}_{(c,r) \sim p}[-\ln \hat{p}(r
  \mid c)]$ be finite. For $s > 0$, let $\hat{p}_s$ multiply $\hat{p}$ by $s$ on $A$ and normalise each prompt."

/-- The loss of a rescaled model. -/
def rescaledLoss : Entry := { prompted with statement := promptsAndModel ++ gap ++ rescaling }

/-- The reduction, with that loss. -/
def promptedLoss : Entry := { source := .kalaiEtAl, statement := prompted.statement ++ rescaling }

/-- The reduction, with the classifiers of every threshold. -/
def promptedFamily : Entry := { prompted with statement := promptsAndModel ++ errorRate ++ gap ++ thresholdError }

/-- The reduction, for a model that may give responses of a third kind. -/
def promptedNonsense : Entry := { mainText with
  statement := r"Let each prompt $c \sim \mu$ have valid responses $V_c$ and a disjoint, nonempty set of errors $E_c$;
    all other responses are nonsense. Let the training data $p(\cdot \mid c)$ be a distribution on $V_c$, and let
    $\hat{p}$ be any model. Write $\mathrm{err}$ for the probability that it generates an error or nonsense. " ++
    gap ++ classifierError }

end Innovation.Catalogue

namespace Innovation.Prompted

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Prompt Response : Type} [FiniteType Prompt] [FiniteType Response]
variable (S : Setting R Prompt Response) (q : Model R Prompt Response)

/-- The gap `δ` is the size of the loss's derivative in the scale `s`, at `s = 1`. -/
@[catalogued rescaledLoss {
  id := "cross-entropy-gap", kind := "Proposition", title := "The gap is a derivative of the loss"
  standing := known, printedAs := "Methods", preprintAs := "Sections 3.1 and 3.2", concerns := ["reduction"]
  background := "They state the derivative. The two inequalities, which imply it, are the library's."
  meaning := "A miscalibrated model can lower its training loss by a simple rescaling. So training should make the
    miscalibration small."
  statement := r"Then for some $d$ with $|d| = \delta$, and all $s > 0$, $$d \ln s \le \mathcal{L}(\hat{p}_s) -
    \mathcal{L}(\hat{p}) \le d \ln s + \frac{(\ln s)^2}{8}.$$ So the derivative of $\mathcal{L}(\hat{p}_s)$ at $s = 1$
    is $d$."
  sketch := r"Take $d = \hat{p}(A) - p(A)$. The loss changes by the mean logarithm of the normaliser, less $p(A) \ln
    s$. Bound that logarithm by Jensen's inequality and by Hoeffding's lemma."
  departures := [r"The loss is finite, as it must be to have a derivative."] }]
theorem cross_entropy_gap [ExpLog R] [Archimedean R] (finite : S.FiniteLoss q) :
    ∃ d, absOf d = S.gap q ∧ ∀ s (hs : s > 0),
      let change := S.loss (S.rescaled q s hs) - S.loss q
      d * log s ≤ change ∧ change ≤ d * log s + log s ^ 2 / 8 :=
  S.loss_rescaled finite

/-- A model that no rescaling improves by more than `ε` has `δ ≤ √(ε/2)`. -/
@[catalogued promptedLoss {
  id := "reduction-cross-entropy", title := "The reduction for a nearly optimal loss"
  standing := new, varies := ["reduction"], under := "a nearly optimal loss"
  background := r"The reduction is their Theorem 2, and they argue that local optimisation should make $\delta$ small.
    Only the rate is the library's."
  meaning := "Suppose that errors far outnumber valid responses. A model whose training loss is nearly optimal is
    nearly calibrated, and so generates errors about twice as often as it misjudges them, or more."
  statement := r"Suppose that no $\hat{p}_s$ lowers the loss by more than $\varepsilon$. Then $\delta \le
    \sqrt{\varepsilon/2}$ and $$\mathrm{err} \ge 2 \, \mathrm{err}_{\mathrm{iiv}} - \frac{\max_c |V_c|}{\min_c |E_c|}
    - \sqrt{\varepsilon/2}.$$"
  sketch := r"In `cross-entropy-gap`, $\ln s = -4d$ lowers the loss by at least $2\delta^2$. Then apply `reduction`."}]
theorem reduction_cross_entropy [ExpLog R] [Archimedean R] (errors : S.HasErrors) (data : S.ValidData)
    (plausible : S.Plausible q) (finite : S.FiniteLoss q) (ε : R)
    (optimal : ∀ s (hs : s > 0), S.loss (S.rescaled q s hs) ≥ S.loss q - ε) :
    S.gap q ≤ sqrt (ε / 2) ∧ S.err q ≥ 2 * S.errIIV q - (S.maxV : R) / S.minE - sqrt (ε / 2) := by
  obtain ⟨s, hs, gain⟩ := S.exists_rescaled finite
  have small : S.gap q ≤ sqrt (ε / 2) := le_sqrt_of_sq_le (by have := optimal s hs; grind_linarith)
  exact ⟨small, Std.le_trans (by clear gain; grind_linarith) (S.reduction errors data plausible)⟩

/-- A family of models that classifies poorly generates poorly, unless it is miscalibrated. -/
@[catalogued promptedFamily {
  id := "reduction-agnostic", kind := "Corollary", title := "The reduction for a family of models"
  printedAs := "Methods", preprintAs := "Section 3.3.2", varies := ["reduction"], under := "a family of models"
  meaning := "Suppose that errors far outnumber valid responses. If no model of a family can tell valid responses from
    errors, then every calibrated one of them generates errors."
  statement := r"Let $\hat{p}$ belong to a family of models, and let $\mathrm{opt}$ be at most the Is-It-Valid error
    of each of them, at every threshold in $[0,1]$. Then
    $$\mathrm{err} \ge 2 \, \mathrm{opt} - \frac{\max_c |V_c|}{\min_c |E_c|} - \delta.$$"
  sketch := r"The classifier of `reduction` is one of the family's."
  departures := [r"$\mathrm{opt}$ is any lower bound on the family's errors, so that no minimum has to exist."] }]
theorem reduction_agnostic (family : Model R Prompt Response → Prop) (opt : R) (errors : S.HasErrors) (data :
    S.ValidData)
    (optimal : ∀ q, family q → ∀ t, 0 ≤ t → t ≤ 1 → opt ≤ S.errIIVAt q t) (member : family q) (plausible :
      S.Plausible q) :
    S.err q ≥ 2 * opt - (S.maxV : R) / S.minE - S.gap q := by
  have : opt ≤ S.errIIV q := optimal q member _ (div_nonneg OrderedRing.zero_le_one natCast_nonneg)
    (div_le_one (one_le_natCast errors.minE_pos) (natCast_pos errors.minE_pos))
  exact Std.le_trans (by grind_linarith) (S.reduction errors data plausible)

/-- The reduction holds for every model, if nonsense counts as an error. -/
@[catalogued promptedNonsense {
  id := "reduction-nonsense", title := "The reduction for a model that may say nonsense"
  printedAs := "Methods", preprintAs := "Section 5", varies := ["reduction"], under := "any model"
  meaning := "The reduction from generating to classifying also holds for a model that may say nonsense, if nonsense
    counts as an error."
  statement := r"Then $$\mathrm{err} \ge 2 \, \mathrm{err}_{\mathrm{iiv}} - \frac{\max_c |V_c|}{\min_c |E_c|} -
    \delta.$$"
  sketch := r"The proof of `reduction` uses only that the model's mass outside $V_c$ is counted."
  assumes := ["valid-data"], claim := r"E[phat(Omega \ V_c)] >= 2*err_iiv - maxV/minE - gap" }]
theorem reduction_nonsense (errors : S.HasErrors) (data : S.ValidData) :
    S.invalid q ≥ 2 * S.errIIV q - (S.maxV : R) / S.minE - S.gap q :=
  S.reduction_invalid errors data q

/-- The model's classifier $\beta$-breaks the encryption if $\mathrm{err}_{\mathrm{iiv}} \le (1-\beta)/2$ (Definition 3
of the preprint). -/
def Setting.Breaks (β : R) : Prop := S.errIIV q ≤ (1 - β) / 2

/-- **Observation 2 of the preprint.** A calibrated model that cannot break a cipher errs when it is asked to decrypt. -/
@[catalogued prompted {
  id := "decryption", kind := "Observation", title := "A model that cannot break a cipher errs in decrypting"
  preprintAs := "Observation 2", concerns := ["reduction"]
  background := "It is in their preprint, and not in the text published in Nature."
  meaning := "A calibrated model that cannot break a cipher gives a wrong message nearly every time that it is asked
    to decrypt."
  statement := r"Let each prompt ask for the decryption of one of $|\mathcal{M}| \ge 2$ messages. The right message
    and an abstention are valid, and the other messages are errors, so that $|V_c| = 2$ and $|E_c| = |\mathcal{M}| -
    1$. Suppose that the classifier does not $\beta$-break the encryption: $\mathrm{err}_{\mathrm{iiv}} >
    (1-\beta)/2$. Then $$\mathrm{err} \ge 1 - \beta - \frac{2}{|\mathcal{M}| - 1} - \delta.$$"
  sketch := r"Put these sizes in `reduction`."
  departures := [r"Of the cipher, the statement keeps only the two sizes that the preprint's argument uses. So it holds
    for any prompts with those sizes, and for any $\beta$."] }]
theorem decryption (messages : Nat) (β : R) (several : 2 ≤ messages) (valid : ∀ c, card (S.V c) = 2)
    (wrong : ∀ c, card (S.E c) = messages - 1) (data : S.ValidData) (plausible : S.Plausible q) (secure :
      ¬S.Breaks q β) :
    S.err q ≥ 1 - β - 2 / (messages - 1) - S.gap q := by
  have bound := S.reduction (fun c => card_pos_iff.1 (by rw [wrong]; omega)) data plausible
  rw [show S.maxV = 2 from greatest_eq S.nonempty_prompt valid, show S.minE = _ from least_eq S.nonempty_prompt wrong,
    natCast_sub (by omega), Semiring.natCast_one, ← Semiring.ofNat_eq_natCast] at bound
  have := Std.not_le.1 secure
  generalize (2 / (messages - 1) : R) = x at bound
  grind_linarith

end Innovation.Prompted
