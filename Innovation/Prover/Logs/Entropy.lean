import Innovation.Probability.Distribution
import Innovation.Prover.Logs.Curve

/-!
# Entropy and cross-entropy, for the prover

Each bound is Jensen's inequality for `exp`, at some function of the statement.

## Main definitions

* `divergence` and `entropy`: they unfold to what the claim language prints for `KL` and `entropy`.
-/

namespace Innovation.Prover.Logs

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]
variable {Ω : Type} [FiniteType Ω] (p g : Distribution R Ω)

/-- The Kullback-Leibler divergence. -/
noncomputable def divergence : R := ∑ y, indicator (p y ≠ 0) * (p y * log (p y / g y))

/-- The entropy, in nats. -/
noncomputable def entropy : R := -∑ y, indicator (p y ≠ 0) * (p y * log (p y))

theorem pos_iff (y : Ω) : 0 < p y ↔ p y ≠ 0 := by have := p.nonneg y; grind only

theorem over_support (f : Ω → R) : ∑ y, indicator (p y ≠ 0) * (p y * f y) = p.expect f :=
  sum_congr fun y => by
    by_cases zero : p y = 0
    · simp only [zero, Semiring.zero_mul, Semiring.mul_zero]
    · rw [indicator_of zero, Semiring.one_mul]

theorem expect_neg (f : Ω → R) : p.expect (-f ·) = -p.expect f := by
  simpa only [Ring.neg_mul, Semiring.one_mul] using p.expect_mul_left (-1) f

theorem jensen {Z f : Ω → R} (nonneg : ∀ y, 0 ≤ f y) (h : ∀ y, 0 < p y → p y * exp (Z y) ≤ f y) :
    Above (p.expect Z) (∑ y, f y) := by
  have mean := p.expect_mono fun y => exp_tangent_le (p.expect Z) (Z y)
  simp only [Ring.sub_eq_add_neg, p.expect_mul_left, p.expect_add, p.expect_const, AddCommGroup.add_neg_cancel,
    Semiring.add_zero, Semiring.mul_one] at mean
  refine ⟨Std.le_trans mean (sum_mono fun y => ?_)⟩
  by_cases zero : p y = 0
  · rw [zero, Semiring.zero_mul]; exact nonneg y
  · exact h y ((pos_iff p y).2 zero)

theorem exp_neg_log {a : R} (pos : 0 < a) : exp (-log a) = a⁻¹ :=
  Field.eq_inv_of_mul_eq_one (by simpa only [exp_log pos, CommSemiring.mul_comm] using exp_mul_exp_neg (log a))

theorem entropy_nonneg : 0 ≤ entropy p := by
  have := p.expect_mono_on_support fun y pos => on_zero.mono_log (on_log _ pos).above (p.le_one y)
  rw [p.expect_const] at this
  rw [entropy, over_support]; grind_linarith

theorem entropy_support : Above (entropy p) (card fun y => 0 < p y) := by
  rw [entropy, over_support, ← expect_neg, ← sum_indicator]
  exact jensen p (fun _ => indicator_nonneg _) fun y pos => Std.le_of_eq <| by
    rw [exp_neg_log pos, indicator_of pos, Field.mul_inv_cancel (Std.ne_of_lt pos).symm]

theorem entropy_collision : Above (-entropy p) (∑ y, p y ^ 2) := by
  rw [entropy, over_support, AddCommGroup.neg_neg]
  exact jensen p (fun _ => sq_nonneg _) fun y pos => Std.le_of_eq (by rw [exp_log pos, Semiring.pow_two])

/-- Fano's inequality, with any bounds on the sizes of a set and of its complement. -/
theorem fano (A : Ω → Prop) {x y e f : R} (P : On x e) (Q : On y f) (inside : card A ≤ e)
    (outside : (card fun z => ¬A z) ≤ f) : Above (entropy p - (p.mass A * x + (1 - p.mass A) * y)) 2 := by
  have share (B : Ω → Prop) {x e : R} (P : On x e) (h : card B ≤ e) : ∑ z, indicator (B z) * exp (-x) ≤ 1 := by
    rw [sum_mul_right, sum_indicator, ← exp_mul_exp_neg x, P.eq]
    exact mul_le_mul_of_nonneg_right h (exp_nonneg _)
  have total := OrderedAdd.add_le_add (share _ P inside) (share _ Q outside)
  have nonneg (B : Prop) (x : R) := mul_nonneg (indicator_nonneg B) (exp_nonneg x)
  have bound := jensen p (Z := fun z => -log (p z) + -(x * indicator (A z) + y * indicator (¬A z)))
    (f := fun z => indicator (A z) * exp (-x) + indicator (¬A z) * exp (-y))
    (fun z => by have := nonneg (A z) (-x); have := nonneg (¬A z) (-y); grind_linarith) fun z pos => by
      rw [exp_add, exp_neg_log pos, ← Semiring.mul_assoc, Field.mul_inv_cancel (Std.ne_of_lt pos).symm]
      by_cases h : A z <;> simp only [h, not_true_eq_false, not_false_iff, indicator_of trivial, indicator_of_not id,
        Semiring.mul_one, Semiring.mul_zero, Semiring.zero_mul, Semiring.add_zero, AddCommMonoid.zero_add,
        Std.le_refl]
  simp only [p.expect_add, expect_neg, p.expect_mul_left, p.expect_indicator, p.mass_not, sum_add] at bound
  rw [entropy, over_support]
  clear share nonneg
  exact ⟨Std.le_trans (Std.le_of_eq (congrArg exp (by grobner))) (Std.le_trans bound.le (by grind_linarith))⟩

section CrossEntropy
variable {A : Ω → Prop} (wide : ∀ y, p y ≠ 0 → A y)
include wide

theorem over_wider (f : Ω → R) : ∑ y, indicator (A y) * (p y * f y) = p.expect f :=
  sum_congr fun y => by
    by_cases zero : p y = 0
    · simp only [zero, Semiring.zero_mul, Semiring.mul_zero]
    · rw [indicator_of (wide y zero), Semiring.one_mul]

theorem spelled_entropy : ∑ y, indicator (A y) * (p y * log (p y)) = -entropy p := by
  rw [entropy, over_wider p wide, over_wider p fun _ => id, AddCommGroup.neg_neg]

theorem defined_of_log (h : ∀ y, A y → g y > 0) (y : Ω) (fact : p y ≠ 0) : p y / g y > 0 :=
  div_pos ((pos_iff p y).2 fact) (h y (wide y fact))

theorem defined_of_inverse (h : ∀ y, A y → 1 / g y > 0) (y : Ω) (fact : p y ≠ 0) : p y / g y > 0 := by
  simpa only [Field.mul_div, Semiring.mul_one] using mul_pos ((pos_iff p y).2 fact) (h y (wide y fact))

omit wide in
private theorem expect_congr {f f' : Ω → R} (h : ∀ y, p y ≠ 0 → f y = f' y) : p.expect f = p.expect f' :=
  Std.le_antisymm (p.expect_mono_on_support fun y pos => Std.le_of_eq (h y ((pos_iff p y).1 pos)))
    (p.expect_mono_on_support fun y pos => Std.le_of_eq (h y ((pos_iff p y).1 pos)).symm)

theorem cross_log (h : ∀ y, A y → g y > 0) :
    ∑ y, indicator (A y) * (p y * log (g y)) = -(entropy p + divergence p g) := by
  have split := expect_congr p (f := fun y => log (p y / g y) + log (g y)) (f' := fun y => log (p y)) fun y fact => by
    rw [← log_mul (defined_of_log p g wide h y fact) (h y (wide y fact)),
      Field.div_mul_cancel (Std.ne_of_lt (h y (wide y fact))).symm]
  rw [entropy, divergence, over_wider p wide, over_support, over_support, ← split, p.expect_add]
  grobner

theorem cross_inverse (h : ∀ y, A y → 1 / g y > 0) :
    ∑ y, indicator (A y) * (p y * log (1 / g y)) = entropy p + divergence p g := by
  have split := expect_congr p (f := fun y => log (p y) + log (1 / g y)) (f' := fun y => log (p y / g y)) fun y fact => by
    rw [← log_mul ((pos_iff p y).2 fact) (h y (wide y fact)), Field.mul_div, Semiring.mul_one]
  rw [entropy, divergence, over_wider p wide, over_support, over_support, ← split, p.expect_add]
  grobner

end CrossEntropy

end Innovation.Prover.Logs
