import Innovation.Prover.Logs.Divergence
import Innovation.Prover.Models.Corpus
import Innovation.Prover.Models.Prompted

/-!
# All that a proof about logarithms may use

An expectation obeys its laws only on bounded functions, so this also teaches `bounded` the new terms.
-/

namespace Innovation.Prover.Logs

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]
variable {Ω W : Type} [FiniteType Ω] {f : W → R}

private theorem bounded_between (a b : R) (h : ∀ w, a ≤ f w ∧ f w ≤ b) : Bounded f :=
  ⟨maxOf (-a) b, fun w => by have := h w; have := Facts.max_ge (-a) b; clear h; constructor <;> grind_linarith⟩

theorem bounded_finite [FiniteType W] : Bounded f := by
  refine bounded_between (smallest (fun _ => True) f) (largest (fun _ => True) f) fun w => ?_
  exact ⟨Facts.smallest_le _ f w trivial, Facts.le_largest _ f w trivial⟩

theorem bounded_exp : Bounded f → Bounded fun w => exp (f w)
  | ⟨c, h⟩ => bounded_between 0 (exp c) fun w => ⟨exp_nonneg _, exp_le_exp.2 (h w).2⟩

theorem bounded_sqrt (nonneg : ∀ w, 0 ≤ f w) : Bounded f → Bounded fun w => sqrt (f w)
  | ⟨c, h⟩ => bounded_between 0 (sqrt c) fun w => ⟨sqrt_nonneg (nonneg w), sqrt_le_sqrt (nonneg w) (h w).2⟩

theorem bounded_log (large : ∀ w, 1 ≤ f w) : Bounded f → Bounded fun w => log (f w)
  | ⟨c, h⟩ => bounded_between 0 (log c) fun w =>
    ⟨log_nonneg (large w), log_le_log (Std.lt_of_lt_of_le OrderedRing.zero_lt_one (large w)) (h w).2⟩

theorem bounded_entropy (p : W → Distribution R Ω) : Bounded fun w => entropy (p w) :=
  bounded_between 0 (size Ω) fun w => ⟨entropy_nonneg _, by
    have := Std.le_trans (entropy_support (p w)).line (natCast_le.2 (card_le_size _)); grind_linarith⟩

theorem bounded_divergence (p : W → Distribution R Ω) (g : Distribution R Ω) : Bounded fun w => divergence (p w) g := by
  refine Bounded.sum fun y => (Bounded.indicator _).mul ?_
  rcases Std.le_iff_lt_or_eq.1 (g.nonneg y) with pos | zero
  case inr => simp only [← zero, Field.div_zero]; bounded
  refine bounded_between (-g y) (1 / g y) fun w => ?_
  have inverse : 0 < 1 / g y := div_pos OrderedRing.zero_lt_one pos
  rcases Std.le_iff_lt_or_eq.1 ((p w).nonneg y) with fact | zero
  case inr => rw [← zero, Semiring.zero_mul]; constructor <;> grind_linarith
  have point := on_log _ (div_pos fact pos)
  have lower := mul_le_mul_of_nonneg_left point.line (g.nonneg y)
  rw [← Semiring.mul_assoc, CommSemiring.mul_comm (g y), Field.div_mul_cancel (Std.ne_of_lt pos).symm] at lower
  have upper := Std.le_trans (mul_le_mul_of_nonneg_left
    (Std.le_trans point.above.line (div_le_div_of_nonneg_right ((p w).le_one y) (g.nonneg y))) ((p w).nonneg y))
    (mul_le_mul_of_nonneg_right ((p w).le_one y) (Std.le_of_lt inverse))
  clear point
  generalize log (p w y / g y) = l, 1 / g y = i at *
  constructor <;> grind_linarith

/-- A sure bound on a square holds of the means. -/
theorem mean_square (M : Chance R W) {d y : W → R} (h : M.Surely fun w => d w ^ 2 ≤ y w / 2) (hd : Bounded d)
    (hy : Bounded y) : M.law.expect d ^ 2 ≤ M.law.expect y / 2 := by
  have mean := ((M.surely_iff _).1 h).expect_mono (f := fun w => 4 * M.law.expect d * d w)
    (g := fun w => y w + 2 * M.law.expect d ^ 2)
    (fun w _ => by have := sq_nonneg (d w - M.law.expect d); clear h; grind only)
    ((Bounded.const _).mul hd) (hy.add (.const _))
  rw [M.law.expect_mul_left _ _ hd, M.law.expect_add _ _ hy (.const _), M.law.expect_const] at mean
  clear h; grind only

theorem one_le_one_add {x : R} (h : 0 ≤ x) : 1 ≤ 1 + x := by grind_linarith

theorem one_le_add_one {x : R} (h : 0 ≤ x) : 1 ≤ x + 1 := by grind_linarith

theorem add_nonneg {x y : R} (hx : 0 ≤ x) (hy : 0 ≤ y) : 0 ≤ x + y := by grind_linarith

theorem numeral_nonneg (n : Nat) : (0 : R) ≤ OfNat.ofNat n := Semiring.ofNat_eq_natCast (α := R) n ▸ natCast_nonneg

end Innovation.Prover.Logs

namespace Innovation

open Lean.Grind Prover.Logs in
macro_rules
  | `(tactic| bounded_step) => `(tactic| first
    | exact bounded_finite | exact bounded_entropy _ | exact bounded_divergence _ _ | apply bounded_exp
    | refine bounded_sqrt (fun _ => ?_) ?_ | refine bounded_log (fun _ => ?_) ?_
    | apply one_le_one_add | apply one_le_add_one | apply Prover.Logs.add_nonneg | apply mul_nonneg
    | apply div_nonneg | exact Distribution.mass_nonneg _ _ | exact Distribution.nonneg _ _
    | exact natCast_nonneg | exact numeral_nonneg _ | exact sq_nonneg _
    | exact indicator_nonneg _ | refine sum_nonneg fun _ => ?_)

end Innovation
