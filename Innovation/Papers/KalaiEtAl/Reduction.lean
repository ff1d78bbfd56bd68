import Innovation.Papers.Settings
import Innovation.Prompted.Reduction

/-!
# Kalai, Nachum, Vempala and Zhang: the reduction from generation to classification

Theorems 1 and 2 of their paper in Nature. `q` is their `p̂`.

## Main statements

* `reduction`: `err ≥ 2 err_iiv - maxV / minE - δ`.
* `reduction_sharp`: the same with the signed gap.
* `reduction_unprompted`: the case of no prompts, written out with plain distributions.
-/

namespace Innovation

open Lean.Grind Std Prompted

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Prompt Response X : Type} [FiniteType Prompt] [FiniteType Response] [FiniteType X]

/-- **Theorem 2.** A model generates errors about twice as often as it misjudges whether a response is valid. -/
@[catalogued prompted {
  id := "reduction", title := "Generating is harder than classifying", printedAs := "Theorem 2"
  preprintAs := "Theorem 1", assumes := ["valid-data", "plausible"]
  meaning := "Suppose that errors far outnumber valid responses. A calibrated model generates errors at least about
    twice as often as it misjudges whether a response is valid."
  statement := r"Then $$\mathrm{err} \ge 2 \, \mathrm{err}_{\mathrm{iiv}} - \frac{\max_c |V_c|}{\min_c |E_c|} -
    \delta.$$"
  sketch := r"An error in $A$ has more mass under the model than under the uniform choice of an error. Outside $A$,
    the data and the model have the same mass up to $\delta$, and at most $\max_c |V_c| / \min_c |E_c|$ of the
    model's is on valid responses. Add the two parts."
  claim := "err >= 2*err_iiv - maxV/minE - gap" }]
theorem reduction (S : Setting R Prompt Response) (q : Model R Prompt Response)
    (errors : S.HasErrors) (data : S.ValidData) (plausible : S.Plausible q) :
    S.err q ≥ 2 * S.errIIV q - (S.maxV : R) / S.minE - S.gap q :=
  Setting.reduction errors data plausible

/-- The setting of the reduction, without `δ`. -/
def _root_.Innovation.Catalogue.signedGap : Catalogue.Entry :=
  open Catalogue in { source := .kalaiEtAl, statement := promptsAndModel ++ errorRate ++ accepted ++ classifierError }

/-- Only overconfidence weakens the reduction. Underconfidence strengthens it. -/
@[catalogued signedGap {
  id := "reduction-sharp", title := "The reduction with a signed gap", standing := sharper, sharpens := ["reduction"]
  meaning := "Only overconfidence weakens the reduction from generating to classifying. Underconfidence strengthens
    it."
  statement := r"Then $$\mathrm{err} \ge 2 \, \mathrm{err}_{\mathrm{iiv}} - \frac{\max_c |V_c|}{\min_c |E_c|} -
    \bigl(\hat{p}(A) - p(A)\bigr).$$"
  sketch := "The proof of the reduction takes the absolute value only in its last step."
  assumes := ["valid-data", "plausible"], lets := ["A = {y in Omega : phat(y) > 1/minE}"]
  claim := "err >= 2*err_iiv - maxV/minE - (E[phat(A)] - E[p(A)])" }]
theorem reduction_sharp (S : Setting R Prompt Response) (q : Model R Prompt Response)
    (errors : S.HasErrors) (data : S.ValidData) (plausible : S.Plausible q) :
    let A (x : Prompt × Response) := q x.1 x.2 > 1 / S.minE
    S.err q ≥ 2 * S.errIIV q - (S.maxV : R) / S.minE - ((S.μ.joint q).mass A - (S.μ.joint S.p).mass A) := by
  have signed := Setting.reduction_signed errors data plausible
  simp only [Distribution.joint_mass]
  grind_linarith

/-- **Theorem 1.** The reduction without prompts: every output `x` is valid or an error. -/
@[catalogued {
  id := "reduction-unprompted",  title := "The reduction without prompts", source := kalaiEtAl
  standing := printed, printedAs := "Theorem 1", preprintAs := "Corollary 1", varies := ["reduction"], under := "no
    prompts"
  meaning := "Suppose that errors far outnumber valid responses. A calibrated model that writes without a prompt
    generates errors at least about twice as often as it misjudges whether a text is valid."
  statement := r"Split a finite set of outputs into valid ones $V$ and a nonempty set of errors $E$. Let the training
    data $p$ be a distribution on $V$, and let the model $\hat{p}$ be any distribution of outputs. Put $A = \{x :
    \hat{p}(x) > 1/|E|\}$ and $\delta = |\hat{p}(A) - p(A)|$. A classifier calls valid the outputs in $A$, and is
    wrong on those in $W$. Let $\mathrm{err}_{\mathrm{iiv}} = (p(W) + |E \cap W|/|E|)/2$ be its error under the even
    mixture of $p$ and the uniform distribution on $E$. Then $$\hat{p}(E) \ge 2 \, \mathrm{err}_{\mathrm{iiv}} -
    \frac{|V|}{|E|} - \delta.$$"
  sketch := "Apply `reduction` to a single prompt."
  assumes := ["valid-data"]
  lets := [r"B = Omega \ V_c", "A = {y in Omega : phat(y) > 1/|B|}", "W = {y in Omega : not (y in A <-> y in V_c)}"]
  claim := "phat(B) >= 2*((p(W) + |B & W|/|B|)/2) - |V_c|/|B| - abs(phat(A) - p(A))"
  notes := [r"The claim says this of each prompt, with $B$ for the errors."] }]
theorem reduction_unprompted (V : X → Prop) (p q : Distribution R X) (errors : ∃ x, ¬V x) (data : ∀ x, 0 < p x → V x) :
    let E x := ¬V x
    let A x := q x > 1 / card E
    let wrong x := ¬(A x ↔ V x)
    let errIIV := (p.mass wrong + (Distribution.uniformOn E errors).mass wrong) / 2
    q.mass E ≥ 2 * errIIV - (card V : R) / card E - absOf (q.mass A - p.mass A) := by
  intro E A wrong errIIV
  let S : Setting R Unit X := ⟨.uniform, fun _ => V, fun _ => E, fun _ _ valid error => error valid, fun _ => p⟩
  have maxV : S.maxV = card V := greatest_eq ⟨()⟩ fun _ => rfl
  have minE : S.minE = card E := least_eq ⟨()⟩ fun _ => rfl
  have iiv : S.errIIV (fun _ => q) = errIIV := by
    rw [Setting.errIIV, minE]
    refine (S.μ.expect_const (∑ x, indicator (wrong x) * S.iivWeight () x)).trans ?_
    simp only [errIIV, Distribution.mass, ← sum_add, ← sum_div, Distribution.uniformOn_apply, ← Semiring.left_distrib]
    exact sum_congr fun _ => Field.mul_div
  have bound := reduction S (fun _ => q) (fun _ => errors) (fun _ => data) fun _ x _ => Classical.em (V x)
  rw [iiv, Setting.gap, maxV, minE] at bound
  simpa only [Setting.err, Setting.gapAt, S, Distribution.expect_const] using bound

end Innovation
