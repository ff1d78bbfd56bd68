import Innovation.Math.Exp.Numerics
import Innovation.Math.Exp.Log
import Innovation.Papers.Settings

/-!
# A step in the supplement

It changes no statement of Kalai, Nachum, Vempala and Zhang.
-/

namespace Innovation.Erratum

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]

/-- At `N = 2` and `γ = 0.01`, a step in the proof of Lemma 2 fails, harmlessly. -/
@[catalogued slip {
  id := "erratum-union-bound", title := "A step in the proof of the supplement's Lemma 2 needs a case apart"
  source := kalaiEtAl
  corrects := ["iiv-lower-bound"]
  background := "The step is in the supplement that Nature published, the newest version that we have read."
  statement := r"The union bound in the proof of Lemma 2 of the supplement uses $(1-\zeta)^N \le e^{-\zeta N}$, where
    $\zeta = \ln(3N/\gamma)/N$. That can fail when $\zeta > 1$: at $N = 2$ and $\gamma = 0.01$ the left side is above
    $1$, and the right side is $1/600$. The lemma is unaffected, since no prompt then has mass above $\zeta$."
  notes := [r"In the last step of the same proof, the sums in $\mathrm{MM} = \sum_c \mu'(c)$ and $\sum_c \mu'(c)
    \gamma_c$ run over the unanswered prompts only.",
    r"At the end of the proof of Theorem 3, $\hat{p}(c, r)$ stands for $\hat{p}(r \mid c)$."] }]
theorem union_bound :
    let ζ : R := log 600 / 2
    1 < (1 - ζ) ^ 2 ∧ exp (-(ζ * 2)) = 1 / 600 := by
  have pos : (0 : R) < 600 := by grind_linarith
  have large : (5 : R) ≤ log 600 := (le_log_iff pos).2 <|
    calc exp (5 : R)
      _ = exp 1 ^ 5 := by rw [← exp_natCast_mul, Semiring.mul_one, Semiring.ofNat_eq_natCast 5]
      _ ≤ 3 ^ 5 := pow_le_pow_left (exp_nonneg _) (Std.le_of_lt exp_one_lt_three) 5
      _ ≤ 600 := by grind only
  have inverse := exp_mul_exp_neg (log (600 : R))
  rw [exp_log pos] at inverse
  generalize log (600 : R) = l at *
  have := sq_nonneg (l - 5)
  refine ⟨by grind only, ?_⟩
  rw [show l / 2 * 2 = l by grobner]
  grobner

end Innovation.Erratum
