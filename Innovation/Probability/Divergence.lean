import Innovation.Math.Exp.Log
import Innovation.Probability.Concentration.Hoeffding
import Innovation.Probability.TotalVariation

/-!
# The Kullback-Leibler divergence

Everything here follows from one variational inequality, which is `1 + x ≤ exp x` summed. Each statement asks that `g`
be positive on the support of `p`; elsewhere the divergence is infinite, and `KL p g` has no meaning.

## Main definitions

* `KL p g`: the mean of `ln(p/g)` under `p`.

## Main statements

* `expect_le_KL_add`: the inequality of Donsker and Varadhan.
* `exp_neg_KL_le` and `KL_nonneg`: Gibbs' inequality, with and without the mass of the support.
* `TV_sq_le_KL`: Pinsker's inequality.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable [ExpLog R] {Ω : Type} [FiniteType Ω]

/-- The Kullback-Leibler divergence $\mathrm{KL}(p \,\|\, g) = \sum_{y : p(y) > 0} p(y) \ln(p(y)/g(y))$. -/
noncomputable def KL (p g : Distribution R Ω) : R := ∑ y, indicator (0 < p y) * (p y * log (p y / g y))

/-- Hoeffding's lemma for an event. -/
theorem Distribution.expect_exp_indicator_le [Archimedean R] (g : Distribution R Ω) (A : Ω → Prop) (t : R) :
    g.expect (fun y => exp (t * indicator (A y))) ≤ exp (t * g.mass A + t ^ 2 / 8) := by
  have bound := hoeffding_lemma (absOf t) g (fun y => t * indicator (A y)) fun _ _ => by grind
  have square : absOf t ^ 2 = t ^ 2 := by rcases absOf_cases t with ⟨_, h⟩ | ⟨_, h⟩ <;> rw [h] <;> grobner
  rwa [square, g.expect_mul_left, g.expect_indicator] at bound

variable {p g : Distribution R Ω} (covers : ∀ y, 0 < p y → 0 < g y)
include covers

theorem expect_le_KL_add {Z : Ω → R} {b : R} (moment : ∑ y, indicator (0 < p y) * (g y * exp (Z y)) ≤ exp b) :
    p.expect Z ≤ KL p g + b := by
  have tangent (y : Ω) : exp b * (p y * (1 - b) + p y * Z y - indicator (0 < p y) * (p y * log (p y / g y))) ≤
      indicator (0 < p y) * (g y * exp (Z y)) := by
    by_cases pos : 0 < p y
    · have line := mul_le_mul_of_nonneg_left (exp_tangent_le (log (p y / g y) + b) (Z y)) (g.nonneg y)
      rw [exp_add, exp_log (div_pos pos (covers y pos)), ← Semiring.mul_assoc, ← Semiring.mul_assoc,
        CommSemiring.mul_comm (g y), Field.div_mul_cancel (Std.ne_of_lt (covers y pos)).symm] at line
      rw [indicator_of pos]
      generalize log (p y / g y) = l at line
      grind_linarith
    · rw [indicator_of_not pos, Std.le_antisymm (Std.not_lt.1 pos) (p.nonneg y)]; grind_linarith
  have total := Std.le_trans (sum_mono tangent) moment
  rw [sum_mul_left, sum_sub, sum_add, sum_mul_right, p.sum_one] at total
  have : 1 * (1 - b) + p.expect Z - KL p g ≤ 1 :=
    le_of_mul_le_mul_left (Std.le_trans total (Std.le_of_eq (Semiring.mul_one _).symm)) (exp_pos b)
  grind_linarith

theorem exp_neg_KL_le : exp (-KL p g) ≤ g.mass (0 < p ·) := by
  have pos : 0 < g.mass (0 < p ·) := g.mass_pos_iff.2 (p.exists_pos.imp fun y h => ⟨h, covers y h⟩)
  have := expect_le_KL_add covers (Z := fun _ => 0) (b := log (g.mass (0 < p ·))) <| by
    simp only [exp_log pos, exp_zero, Semiring.mul_one]; exact Std.le_refl _
  rw [p.expect_const] at this
  exact (le_log_iff pos).1 (by grind_linarith)

theorem KL_nonneg : 0 ≤ KL p g := by
  have : -KL p g ≤ 0 := exp_le_exp.1 (exp_zero (R := R) ▸ Std.le_trans (exp_neg_KL_le covers) (g.mass_le_one _))
  grind_linarith

/-- Pinsker's inequality for one event. -/
theorem mass_sub_sq_le_KL [Archimedean R] (A : Ω → Prop) : (p.mass A - g.mass A) ^ 2 ≤ KL p g / 2 := by
  have drop (y : Ω) (z : R) : indicator (0 < p y) * (g y * exp z) ≤ g y * exp z := by
    simpa only [Semiring.one_mul] using
      mul_le_mul_of_nonneg_right (indicator_le_one (0 < p y)) (mul_nonneg (g.nonneg y) (exp_nonneg z))
  have := expect_le_KL_add covers <| Std.le_trans (sum_mono fun y => drop y _)
    (g.expect_exp_indicator_le A (4 * (p.mass A - g.mass A)))
  rw [p.expect_mul_left, p.expect_indicator] at this
  grind_linarith

theorem TV_sq_le_KL [Archimedean R] : TV g p ^ 2 ≤ KL p g / 2 :=
  have ⟨A, attained⟩ := exists_mass_sub_eq_TV p g
  TV_comm p g ▸ attained ▸ mass_sub_sq_le_KL covers A

end Innovation
