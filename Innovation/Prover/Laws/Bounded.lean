import Innovation.Probability.Expectation
import Innovation.Prover.Laws.Basic
import Innovation.Prover.Laws.Powers

/-!
# Which terms with logarithms are bounded

An expectation obeys its laws only on bounded functions, so this teaches `bounded` the terms of the claim language.
A root or logarithm of a negative number may be anything. So `bounded` also shows, by their form or by a hypothesis,
that operands are not negative.
-/

namespace Innovation.Prover.Logs

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]
variable {W : Type} {f : W → R} {c : R}

omit [ExpLog R] in
theorem bounded_between (a b : R) (h : ∀ w, a ≤ f w ∧ f w ≤ b) : Bounded f :=
  ⟨maxOf (-a) b, fun w => by have := h w; have := Facts.max_ge (-a) b; clear h; constructor <;> grind_linarith⟩

omit [ExpLog R] in
theorem bounded_finite [FiniteType W] : Bounded f := by
  refine bounded_between (smallest (fun _ => True) f) (largest (fun _ => True) f) fun w => ?_
  exact ⟨Facts.smallest_le _ f w trivial, Facts.le_largest _ f w trivial⟩

theorem bounded_id (h : Bounded f) : Bounded fun w => id (f w) := h

theorem bounded_exp : Bounded f → Bounded fun w => exp (f w)
  | ⟨c, h⟩ => bounded_between 0 (exp c) fun w => ⟨exp_nonneg _, exp_le_exp.2 (h w).2⟩

theorem bounded_sqrt (nonneg : ∀ w, 0 ≤ f w) : Bounded f → Bounded fun w => sqrt (f w)
  | ⟨c, h⟩ => bounded_between 0 (sqrt c) fun w => ⟨sqrt_nonneg (nonneg w), sqrt_le_sqrt (nonneg w) (h w).2⟩

theorem bounded_log (large : ∀ w, 1 ≤ f w) : Bounded f → Bounded fun w => log (f w)
  | ⟨c, h⟩ => bounded_between 0 (log c) fun w =>
    ⟨log_nonneg (large w), log_le_log (Std.lt_of_lt_of_le OrderedRing.zero_lt_one (large w)) (h w).2⟩

theorem bounded_power (nonneg : 0 ≤ c) (bounded : Bounded f) : Bounded fun w => power (f w) c := by
  by_cases whole : ∃ n : Nat, c = n
  · exact whole.elim fun n h => by simpa only [power_natCast n h] using bounded.pow n
  have ⟨most, h⟩ := bounded
  refine bounded_between 0 (power (maxOf most 0) c) fun w => ?_
  have top := Facts.max_ge most 0
  by_cases pos : 0 < f w
  · exact ⟨power_nonneg c (Std.le_of_lt pos), Laws.base_mono _ c _ (Std.le_of_lt pos) nonneg (Std.le_trans (h w).2 top.1)⟩
  have inverse : ¬∃ n : Nat, -c = n := fun ⟨n, h⟩ =>
    whole ⟨n, by have : (0 : R) ≤ n := natCast_nonneg; generalize (n : R) = x at *; clear whole top; grind_linarith⟩
  rw [power, dif_neg whole, dif_neg inverse, if_neg pos]
  exact ⟨Std.le_refl _, power_nonneg c top.2⟩

theorem bounded_exponent (pos : 0 < c) (bounded : Bounded f) : Bounded fun w => power c (f w) := by
  simpa only [power_of_pos pos] using bounded_exp (bounded.mul (.const _))

theorem bounded_mul_log (nonneg : ∀ w, 0 ≤ f w) (bounded : Bounded f) : Bounded fun w => f w * log (f w) := by
  have ⟨most, h⟩ := bounded.mul bounded
  refine bounded_between (-1) most fun w => ?_
  have square := (h w).2
  clear h
  rcases Std.le_iff_lt_or_eq.1 (nonneg w) with pos | zero
  · have := (on_log _ pos).line
    have := mul_le_mul_of_nonneg_left (on_log _ pos).above.line (nonneg w)
    clear nonneg; dsimp only at square; generalize log (f w) = l, f w = x at *; constructor <;> grind_linarith
  · simp only [← zero, Semiring.zero_mul] at square ⊢; exact ⟨by grind_linarith, square⟩

private theorem bounded_as {g : W → R} (nonneg : ∀ w, 0 ≤ f w) (bounded : Bounded f) (s t : R)
    (h : ∀ w, 0 < f w → g w = s * log (f w) + t) : Bounded fun w => f w * g w := by
  have same w : f w * g w = s * (f w * log (f w)) + f w * t := by
    rcases Std.le_iff_lt_or_eq.1 (nonneg w) with pos | zero
    · rw [h w pos]; clear h nonneg; grobner
    · simp only [← zero, Semiring.zero_mul, Semiring.mul_zero, Semiring.add_zero]
  simpa only [same] using ((Bounded.const s).mul (bounded_mul_log nonneg bounded)).add (bounded.mul (.const t))

private theorem log_div {a b : R} (ha : 0 < a) (hb : 0 < b) : log a = log (a / b) + log b := by
  rw [← log_mul (div_pos ha hb) hb, Field.div_mul_cancel (Std.ne_of_lt hb).symm]

theorem bounded_mul_log_div (hc : 0 ≤ c) (nonneg : ∀ w, 0 ≤ f w) (bounded : Bounded f) :
    Bounded fun w => f w * log (f w / c) := by
  rcases Std.le_iff_lt_or_eq.1 hc with pos | rfl
  · exact bounded_as nonneg bounded 1 (-log c) fun w h => by rw [log_div h pos]; clear nonneg; grobner
  · simpa only [Field.div_zero] using bounded.mul (.const _)

theorem bounded_mul_log_inverse (hc : 0 ≤ c) (nonneg : ∀ w, 0 ≤ f w) (bounded : Bounded f) :
    Bounded fun w => f w * log (c / f w) := by
  rcases Std.le_iff_lt_or_eq.1 hc with pos | rfl
  · exact bounded_as nonneg bounded (-1) (log c) fun w h => by rw [log_div pos h]; clear nonneg; grobner
  · simpa only [Field.div_eq_mul_inv, Semiring.zero_mul] using bounded.mul (.const _)

theorem one_le_one_add {x : R} (h : 0 ≤ x) : 1 ≤ 1 + x := by grind_linarith

theorem one_le_add_one {x : R} (h : 0 ≤ x) : 1 ≤ x + 1 := by grind_linarith

theorem add_nonneg {x y : R} (hx : 0 ≤ x) (hy : 0 ≤ y) : 0 ≤ x + y := by grind_linarith

theorem numeral_nonneg (n : Nat) : (0 : R) ≤ OfNat.ofNat n := Semiring.ofNat_eq_natCast (α := R) n ▸ natCast_nonneg

theorem numeral_pos (n : Nat) (h : n.blt 1 = false) : (0 : R) < OfNat.ofNat n :=
  Semiring.ofNat_eq_natCast (α := R) n ▸ natCast_pos (by cases n <;> simp_all [Nat.blt])

theorem nonneg_of_one_le {x : R} (h : 1 ≤ x) : 0 ≤ x := Std.le_trans OrderedRing.zero_le_one h

end Innovation.Prover.Logs

namespace Innovation

open Lean.Grind Prover Prover.Logs in
macro_rules
  | `(tactic| bounded_step) => `(tactic| first
    | assumption | exact Bounded.const _ | exact bounded_finite | apply bounded_id | apply bounded_exp
    | refine bounded_sqrt (fun _ => ?_) ?_ | refine bounded_log (fun _ => ?_) ?_
    | refine bounded_power ?_ ?_ | refine bounded_exponent ?_ ?_ | refine bounded_mul_log (fun _ => ?_) ?_
    | refine bounded_mul_log_div ?_ (fun _ => ?_) ?_ | refine bounded_mul_log_inverse ?_ (fun _ => ?_) ?_
    | exact nonneg_of_one_le ‹_› | exact Std.le_of_lt ‹_›
    | apply one_le_one_add | apply one_le_add_one | apply Prover.Logs.add_nonneg | apply mul_nonneg
    | apply div_nonneg | exact Distribution.mass_nonneg _ _ | exact Distribution.nonneg _ _
    | apply OrderedAdd.sub_nonneg_iff.2 | exact Distribution.mass_le_one _ _ | exact Distribution.le_one _ _
    | exact natCast_nonneg | exact numeral_nonneg _ | exact numeral_pos _ (by decide) | exact sq_nonneg _
    | exact (Facts.abs_nonneg _ : 0 ≤ absOf _) | exact (Facts.max_ge _ _).1 | exact (Facts.max_ge _ _).2
    | exact TV_nonneg _ _ | exact exp_nonneg _ | apply sqrt_nonneg | apply power_nonneg
    | exact indicator_nonneg _ | refine sum_nonneg fun _ => ?_ | refine Probability.expect_nonneg _ (fun _ => ?_) ?_
    | fail)

end Innovation
