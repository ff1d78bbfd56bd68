import Innovation.Probability.Divergence
import Innovation.Prompted.Setting

/-!
# A small loss makes a small gap

Scale the responses that the classifier accepts by `s`, and normalise each prompt. The loss changes by the mean
logarithm of the normaliser, less `p(A)·ln s`. Jensen's inequality and Hoeffding's lemma pin that logarithm between
`p̂(A)·ln s` and `p̂(A)·ln s + (ln s)²/8`.

## Main definitions

* `S.loss q`, the hypothesis `S.FiniteLoss q`, and `S.rescaled q s`.

## Main statements

* `loss_rescaled`: those two bounds on the change.
* `exists_rescaled`: some `s` lowers the loss by `2δ²`.
-/

namespace Innovation.Prompted.Setting

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable [ExpLog R] {Prompt Response : Type} [FiniteType Prompt] [FiniteType Response]
variable (S : Setting R Prompt Response) (q : Model R Prompt Response)

/-- The cross-entropy loss $\mathcal{L}(\hat{p}) = \mathbb{E}_{(c,r) \sim p}[-\ln \hat{p}(r \mid c)]$. -/
def loss : R := S.μ.expect fun c => (S.p c).expect fun r => -log (q c r)

/-- The loss is finite: $\hat{p}(r \mid c) > 0$ wherever $\mu(c) \, p(r \mid c) > 0$. -/
def FiniteLoss : Prop := ∀ c r, 0 < S.μ c → 0 < S.p c r → 0 < q c r

open Classical in
/-- The model $\hat{p}_s$: each probability above $1/\min_c |E_c|$ is multiplied by $s$, and each prompt is normalised
again. -/
noncomputable def rescaled (s : R) (hs : 0 < s) : Model R Prompt Response := fun c =>
  have factor (r : Response) : 0 < if q c r > 1 / S.minE then s else 1 := by
    split; exact hs; exact OrderedRing.zero_lt_one
  have nonneg (r : Response) := mul_nonneg ((q c).nonneg r) (Std.le_of_lt (factor r))
  .normalize (fun r => q c r * if q c r > 1 / S.minE then s else 1) nonneg <|
    (q c).exists_pos.elim fun r pos => Std.lt_of_lt_of_le (mul_pos pos (factor r)) (le_sum nonneg r)

private theorem log_div {x y : R} (hx : 0 < x) (hy : 0 < y) : log (x / y) = log x - log y := by
  have := log_mul (div_pos hx hy) hy
  rw [Field.div_mul_cancel (Std.ne_of_lt hy).symm] at this
  generalize log (x / y) = l at this
  grind_linarith

/-- Jensen's inequality. -/
private theorem exp_expect_le (g : Distribution R Response) (Z : Response → R) :
    exp (g.expect Z) ≤ g.expect fun r => exp (Z r) := by
  have := g.expect_mono fun r => exp_tangent_le (g.expect Z) (Z r)
  rwa [g.expect_mul_left, g.expect_add, g.expect_sub, g.expect_const, g.expect_const, AddCommGroup.sub_self,
    Semiring.add_zero, Semiring.mul_one] at this

variable [Archimedean R] {S q}

private theorem prompt_loss {c : Prompt} (covers : ∀ r, 0 < S.p c r → 0 < q c r) {s : R} (hs : 0 < s) :
    let slope := (q c).mass (q c · > 1 / S.minE) - (S.p c).mass (q c · > 1 / S.minE)
    let change := (S.p c).expect (fun r => -log (S.rescaled q s hs c r)) - (S.p c).expect fun r => -log (q c r)
    slope * log s ≤ change ∧ change ≤ slope * log s + log s ^ 2 / 8 := by
  classical
  let A (r : Response) := q c r > 1 / S.minE
  have factor (r : Response) : (if q c r > 1 / S.minE then s else 1) = exp (log s * indicator (A r)) := by
    split
    next h => rw [indicator_of h, Semiring.mul_one, exp_log hs]
    next h => rw [indicator_of_not h, Semiring.mul_zero, exp_zero]
  have lower := exp_expect_le (q c) fun r => log s * indicator (A r)
  rw [(q c).expect_mul_left, (q c).expect_indicator] at lower
  have upper := (q c).expect_exp_indicator_le A (log s)
  generalize total : (q c).expect (fun r => exp (log s * indicator (A r))) = Z at lower upper
  have pos := Std.lt_of_lt_of_le (exp_pos _) lower
  have each (r : Response) (mem : 0 < S.p c r) :
      -log (S.rescaled q s hs c r) = -log (q c r) + log Z - log s * indicator (A r) := by
    simp only [rescaled, Distribution.normalize, factor]
    rw [show ∑ r, q c r * exp (log s * indicator (A r)) = Z from total,
      log_div (mul_pos (covers r mem) (exp_pos _)) pos,
      log_mul (covers r mem) (exp_pos _), log_exp]
    clear lower upper total factor; grind_linarith
  have mean := Std.le_antisymm ((S.p c).expect_mono_on_support fun r mem => Std.le_of_eq (each r mem))
    ((S.p c).expect_mono_on_support fun r mem => Std.le_of_eq (each r mem).symm)
  rw [(S.p c).expect_sub, (S.p c).expect_add, (S.p c).expect_const, (S.p c).expect_mul_left,
    (S.p c).expect_indicator] at mean
  rw [← le_log_iff pos] at lower
  rw [← log_le_iff pos] at upper
  simp only [mean]
  change ((q c).mass A - (S.p c).mass A) * _ ≤ _ ∧ _ ≤ ((q c).mass A - (S.p c).mass A) * _ + _
  clear mean each total factor
  generalize (q c).mass A = a, (S.p c).mass A = b at *
  constructor <;> grind_linarith

theorem loss_rescaled (finite : S.FiniteLoss q) : ∃ slope, absOf slope = S.gap q ∧ ∀ s (hs : 0 < s),
    slope * log s ≤ S.loss (S.rescaled q s hs) - S.loss q ∧
      S.loss (S.rescaled q s hs) - S.loss q ≤ slope * log s + log s ^ 2 / 8 := by
  refine ⟨_, rfl, fun s hs => ?_⟩
  rw [loss, loss, ← S.μ.expect_sub, ← S.μ.expect_sub, ← S.μ.expect_mul_right, ← S.μ.expect_const (log s ^ 2 / 8),
    ← S.μ.expect_add]
  exact ⟨S.μ.expect_mono_on_support fun c pos => (prompt_loss (finite c · pos) hs).1,
    S.μ.expect_mono_on_support fun c pos => (prompt_loss (finite c · pos) hs).2⟩

/-- The upper bound is least at `ln s = −4·slope`. -/
theorem exists_rescaled (finite : S.FiniteLoss q) :
    ∃ s hs, S.loss (S.rescaled q s hs) ≤ S.loss q - 2 * S.gap q ^ 2 := by
  obtain ⟨slope, size, bounds⟩ := loss_rescaled finite
  refine ⟨_, exp_pos (-4 * slope), ?_⟩
  have := (bounds _ (exp_pos (-4 * slope))).2
  rw [log_exp] at this
  rw [← size]; clear bounds size
  rcases absOf_cases slope with ⟨-, h⟩ | ⟨-, h⟩ <;> rw [h] <;> clear h <;> grind_linarith

end Innovation.Prompted.Setting
