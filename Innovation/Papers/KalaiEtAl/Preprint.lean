import Innovation.Papers.Settings
import Innovation.Prompted.CrossEntropy
import Innovation.Prompted.Reduction

/-!
# Kalai, Nachum, Vempala and Zhang: more on the reduction

What their preprint, "Why Language Models Hallucinate" (arXiv 2509.04664), draws from the reduction, in its order. `q`
is their `p̂`.
-/

namespace Innovation.Prompted

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Prompt Response : Type} [FiniteType Prompt] [FiniteType Response]
variable (S : Setting R Prompt Response) (q : Model R Prompt Response)

/-- **Sections 3.1 and 3.2.** The gap `δ` is the size of the loss's derivative in the scale `s`, at `s = 1`. -/
@[catalogued preprintPrompted {
  id := "cross-entropy-gap", kind := "Proposition", title := "The gap is a derivative of the loss"
  preprintAs := "Sections 3.1 and 3.2", concerns := ["reduction"]
  statement := r"Let $A$ and $\delta$ be as in `reduction`, and let the cross-entropy loss $\mathcal{L}(\hat{p})$ be
    finite. For $s > 0$, let $\hat{p}_s$ multiply $\hat{p}$ by $s$ on $A$ and normalise each prompt. Then for some $d$
    with $|d| = \delta$, and all $s > 0$, $$d \ln s \le \mathcal{L}(\hat{p}_s) - \mathcal{L}(\hat{p}) \le d \ln s +
    \frac{(\ln s)^2}{8}.$$ So the derivative of $\mathcal{L}(\hat{p}_s)$ at $s = 1$ is $d$."
  sketch := r"Take $d = \hat{p}(A) - p(A)$. The loss changes by the mean logarithm of the normaliser, less $p(A) \ln s$.
    Bound that logarithm by Jensen's inequality and by Hoeffding's lemma."
  departures := [r"The preprint states the derivative. Lean has none here, and proves these two bounds, which imply
    it.",
    r"The loss is finite, as it must be to have a derivative.",
    r"With prompts, the loss weighs each pair by $\mu(c) \, p(r \mid c)$, as the unprompted loss does. The preprint's
      formula shows only $\mu(c)$."] }]
theorem cross_entropy_gap [ExpLog R] [Archimedean R] (finite : S.FiniteLoss q) :
    ∃ d, absOf d = S.gap q ∧ ∀ s (hs : s > 0),
      let change := S.loss (S.rescaled q s hs) - S.loss q
      d * log s ≤ change ∧ change ≤ d * log s + log s ^ 2 / 8 :=
  S.loss_rescaled finite

/-- A model that no rescaling improves by more than `ε` has `δ ≤ √(ε/2)`. -/
@[catalogued sharperPrompted {
  id := "reduction-cross-entropy", title := "The reduction for a nearly optimal loss"
  standing := new, varies := ["reduction"], under := "a nearly optimal loss"
  statement := r"Let the loss of $\hat{p}$ be finite, and suppose that no rescaling $\hat{p}_s$ of `cross-entropy-gap`
    lowers it by more than $\varepsilon$. Then, in the notation of `reduction`, $\delta \le \sqrt{\varepsilon/2}$ and
    $$\mathrm{err} \ge 2 \, \mathrm{err}_{\mathrm{iiv}} - \frac{\max_c |V_c|}{\min_c |E_c|} - \sqrt{\varepsilon/2}.$$"
  sketch := r"In `cross-entropy-gap`, $\ln s = -4d$ lowers the loss by at least $2\delta^2$."
  notes := [r"The preprint argues that local optimisation should make $\delta$ small. The rate is ours."] }]
theorem reduction_cross_entropy [ExpLog R] [Archimedean R] (errors : S.HasErrors) (data : S.ValidData)
    (plausible : S.Plausible q) (finite : S.FiniteLoss q) (ε : R)
    (optimal : ∀ s (hs : s > 0), S.loss (S.rescaled q s hs) ≥ S.loss q - ε) :
    S.gap q ≤ sqrt (ε / 2) ∧ S.err q ≥ 2 * S.errIIV q - (S.maxV : R) / S.minE - sqrt (ε / 2) := by
  obtain ⟨s, hs, gain⟩ := S.exists_rescaled finite
  have small : S.gap q ≤ sqrt (ε / 2) := le_sqrt_of_sq_le (by have := optimal s hs; grind_linarith)
  exact ⟨small, Std.le_trans (by clear gain; grind_linarith) (S.reduction errors data plausible)⟩

/-- **Section 3.3.2.** A family of models that classifies poorly generates poorly, unless it is miscalibrated. -/
@[catalogued preprintPrompted {
  id := "reduction-agnostic", kind := "Corollary", title := "The reduction for a family of models"
  preprintAs := "Section 3.3.2", varies := ["reduction"], under := "a family of models"
  statement := r"Let $\hat{p}$ belong to a family of models, and let $\mathrm{opt}$ be at most the Is-It-Valid error of
    each of them, at every threshold in $[0,1]$. Then, with $\mathrm{err}$ and $\delta$ as in `reduction`,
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

/-- **Section 5.** The reduction holds for every model, if nonsense counts as an error. -/
@[catalogued preprint {
  id := "reduction-nonsense", title := "The reduction for a model that may say nonsense"
  preprintAs := "Section 5", varies := ["reduction"], under := "any model"
  statement := r"Let each prompt $c \sim \mu$ have valid responses $V_c$ and a disjoint, nonempty set of errors $E_c$;
    all other responses are nonsense. Let the training data $p(\cdot \mid c)$ be a distribution on $V_c$, and let
    $\hat{p}$ be any model. Write $\mathrm{err}$ for the probability that it generates an error or nonsense. With
    $\mathrm{err}_{\mathrm{iiv}}$ and $\delta$ as in `reduction`, so that the classifier is never asked about nonsense,
    $$\mathrm{err} \ge 2 \, \mathrm{err}_{\mathrm{iiv}} - \frac{\max_c |V_c|}{\min_c |E_c|} - \delta.$$"
  sketch := r"The proof of `reduction` uses only that the model's mass outside $V_c$ is counted."
  assumes := ["valid-data"], claim := r"E[phat(Omega \ V_c)] >= 2*err_iiv - maxV/minE - gap" }]
theorem reduction_nonsense (errors : S.HasErrors) (data : S.ValidData) :
    S.invalid q ≥ 2 * S.errIIV q - (S.maxV : R) / S.minE - S.gap q :=
  S.reduction_invalid errors data q

/-- The model's classifier $\beta$-breaks the encryption if $\mathrm{err}_{\mathrm{iiv}} \le (1-\beta)/2$ (Definition 3
of the preprint). -/
def Setting.Breaks (β : R) : Prop := S.errIIV q ≤ (1 - β) / 2

/-- **Observation 2.** A calibrated model that cannot break a cipher errs when it is asked to decrypt. -/
@[catalogued preprintPrompted {
  id := "decryption", kind := "Observation", title := "A model that cannot break a cipher errs in decrypting"
  preprintAs := "Observation 2", concerns := ["reduction"]
  statement := r"Let the prompts ask for the decryption of one of $|\mathcal{M}| \ge 2$ messages, so that $|V_c| = 2$
    and $|E_c| = |\mathcal{M}| - 1$. Suppose that the classifier of `reduction` does not $\beta$-break the encryption:
    $\mathrm{err}_{\mathrm{iiv}} > (1-\beta)/2$. Then $$\mathrm{err} \ge 1 - \beta - \frac{2}{|\mathcal{M}| - 1} -
    \delta.$$"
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
