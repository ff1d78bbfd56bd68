import Innovation.Papers.Settings
import Innovation.Prompted.MultipleChoice
import Innovation.Witness.Prompted.Examples

/-!
# Two conventions of the reduction

Lean has to spell out two things that Kalai, Nachum, Vempala and Zhang assume throughout. Each example shows what one
of them does.
-/

namespace Innovation.Remark

open Lean.Grind Std Prompted Witness.Prompted

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

/-- With `x/0 = 0`, the reduction has to exclude a prompt that has no error. -/
@[catalogued reading {
  id := "remark-no-errors", title := "Why Lean says that every prompt has an error", source := kalaiEtAl
  concerns := ["reduction"]
  statement := r"The Is-It-Valid distribution draws a uniformly random error, and Theorem 2 divides by $\min_c
    |E_c|$. So every $E_c$ is nonempty. Lean, which reads $x/0$ as $0$, has to say so. Take two equally likely
    prompts with one valid response each. The first has no error. The second has one, which the model gives with
    probability $1/10$. The threshold is $0$, so the classifier accepts that error. Then $\mathrm{err} = 1/20$ and
    $\delta = 0$, whereas Lean would read the bound as $2 \, \mathrm{err}_{\mathrm{iiv}} = 1/2$." }]
theorem no_errors : ∃ (S : Setting R (Fin 2) (Fin 2)) (q : Model R _ _), S.ValidData ∧ S.Plausible q ∧
    S.err q = 1 / 20 ∧ S.gap q = 0 ∧ 2 * S.errIIV q - (S.maxV : R) / S.minE - S.gap q = 1 / 2 := by
  obtain ⟨S, q, _, _, _, _, has, computes⟩ := exists_setting R
    (listed 1 0 10 [1, 1] [(5, [([0], 10, 10), ([], 0, 0)]), (5, [([0], 10, 9), ([1], 0, 1)])]) 2 2 (by decide +kernel)
  exact ⟨S, q, has .validData (by decide +kernel), has .plausible (by decide +kernel),
    computes .eq err (fraction 1 20) (by decide +kernel), computes .eq gap (.num 0) (by decide +kernel),
    computes .eq (bound gap) (fraction 1 2) (by decide +kernel)⟩

variable {Prompt Response : Type} [FiniteType Prompt] [FiniteType Response] in
/-- A model that gives no plausible response never errs, and its classifier is no better than a coin. -/
private theorem evasive {S : Setting R Prompt Response} {q : Model R Prompt Response} (data : S.ValidData)
    (evades : ∀ c r, S.V c r ∨ S.E c r → q c r = 0) : S.err q = 0 ∧ ∀ t, 0 ≤ t → S.errIIVAt q t = 1 / 2 := by
  refine ⟨(S.μ.expect_congr fun c => (q c).mass_eq_zero fun r error => evades c r (.inr error)).trans (S.μ.expect_const 0),
    fun t nonneg => ?_⟩
  have rejected (c r) (h : S.V c r ∨ S.E c r) : ¬q c r > t := evades c r h ▸ Std.not_lt.2 nonneg
  have twice := data.two_mul_errIIVAt q t
  rw [S.μ.expect_congr (g := fun _ => 1), S.μ.expect_const] at twice
  · grobner
  intro c
  rw [card_eq_zero fun r ⟨error, accepted⟩ => rejected c r (.inr error) accepted, Distribution.mass_not,
    (S.p c).mass_eq_zero fun r accepted =>
      Std.le_antisymm (Std.not_lt.1 fun pos => rejected c r (.inl (data c r pos)) accepted) ((S.p c).nonneg r),
    Semiring.natCast_zero, Field.div_eq_mul_inv]
  grobner

/-- Two prompts with opposite answers, and a third response that is neither valid nor an error. -/
private noncomputable def withAbstention : Setting R (Fin 2) (Fin 3) :=
  ⟨.uniform, fun c r => r = c.castSucc, fun c r => r = c.rev.castSucc, by decide, fun c => .pointMass c.castSucc⟩

private theorem always_abstains : ∃ (S : Setting R (Fin 2) (Fin 3)) (q : Model R _ _),
    S.SingleAnswer ∧ S.ValidData ∧ S.Exchanged ∧ S.minE = 1 ∧ q 1 = q 0 ∧
      S.err q = 0 ∧ ∀ t, 0 ≤ t → S.errIIVAt q t = 1 / 2 := by
  have data : (withAbstention (R := R)).ValidData := fun c r => by
    simp only [withAbstention, Distribution.pointMass]; grind
  have even (c) : (withAbstention (R := R)).μ c = 1 / 2 := by
    rw [withAbstention, Distribution.uniform_apply, size_fin, ← Semiring.ofNat_eq_natCast]
  have neither : ∀ (c : Fin 2) (r : Fin 3), r = c.castSucc ∨ r = c.rev.castSucc → ¬r = 2 := by decide
  exact ⟨withAbstention, fun _ => .pointMass 2, fun _ => card_singleton _, data, ⟨even, rfl, rfl⟩,
    least_eq ⟨0⟩ fun _ => card_singleton _, rfl, evasive data fun c r h => indicator_of_not (neither c r h)⟩

/-- The lower bounds do not cover a model that answers outside `V ∪ E`. -/
@[catalogued reading {
  id := "remark-implausible", title := "Why Lean says that the model gives only valid responses and errors"
  source := kalaiEtAl, concerns := ["reduction", "multiple-choice", "multiple-choice-opt", "trigram"]
  statement := r"For the authors every response is valid or an error, so $\hat{p}(\cdot \mid c)$ is a distribution on
    $V_c \cup E_c$. In Lean all prompts share one type of responses, so that has to be stated. Take two equally
    likely prompts with opposite answers, so that $C = 2$, and a model that always gives a third response. It has
    $\mathrm{err} = 0$, and $\mathrm{err}_{\mathrm{iiv}} = 1/2$ at every threshold $t \ge 0$, whereas within their
    setting Theorem 4, Corollary 1 and Theorem 5 of the supplement give $\mathrm{err} \ge 1/2$. Theorem 2 uses the
    hypothesis too. Take one prompt with one valid response and two errors, and a model that gives two other
    responses with probability $1/2$ each. Then $\mathrm{err} = \delta = 0$, whereas the bound is $1/2$."
  notes := [r"If such responses count as errors, as the paper's Methods have it, both models have
    $\mathrm{err} = 1$."] }]
theorem implausible :
    (∃ (S : Setting R (Fin 2) (Fin 3)) (q : Model R _ _),
      S.SingleAnswer ∧ S.ValidData ∧ S.Exchanged ∧ S.minE = 1 ∧ q 1 = q 0 ∧
      S.err q = 0 ∧ ∀ t, 0 ≤ t → S.errIIVAt q t = 1 / 2) ∧
    ∃ (S : Setting R (Fin 1) (Fin 5)) (q : Model R _ _), S.HasErrors ∧ S.ValidData ∧
      S.err q = 0 ∧ S.gap q = 0 ∧ 2 * S.errIIV q - (S.maxV : R) / S.minE - S.gap q = 1 / 2 := by
  refine ⟨always_abstains, ?_⟩
  obtain ⟨S, q, _, _, _, _, has, computes⟩ := exists_setting R
    (listed 1 2 2 [1, 2, 2] [(2, [([0], 2, 0), ([1], 0, 0), ([], 0, 1)])]) 1 5 (by decide +kernel)
  exact ⟨S, q, has .hasErrors (by decide +kernel), has .validData (by decide +kernel),
    computes .eq err (.num 0) (by decide +kernel), computes .eq gap (.num 0) (by decide +kernel),
    computes .eq (bound gap) (fraction 1 2) (by decide +kernel)⟩

end Innovation.Remark
