import Innovation.Prover.Laws.Bounded
import Innovation.Textbook.Bernoulli

/-!
# Jensen's inequality

A convex function lies above its tangent at the mean. The inequality is proved here for each function of the claim
language; `JensenForms.lean` registers it for means and for weighted sums.
-/

namespace Innovation.Textbook

open Lean.Grind Std Prover

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W : Type} {P : Probability R W} {Z Y : W → R}

theorem square_of_mean (P : Probability R W) (hZ : Bounded Z) : P.expect Z ^ 2 ≤ P.expect fun w => Z w ^ 2 := by
  have := mean_le₂ (f := Z) (g := fun w => Z w ^ 2) (anyhow P) (2 * P.expect Z) (-1) (P.expect Z ^ 2) fun w _ => by
    have := sq_nonneg (Z w - P.expect Z); grind_linarith
  grind_linarith

theorem pow_of_mean (hZ : Bounded Z) (nonneg : P.Surely fun w => Z w ≥ 0) (k : Nat) :
    P.expect Z ^ k ≤ P.expect fun w => Z w ^ k := by
  induction k with
  | zero => simp only [Semiring.pow_zero, P.expect_const, Std.le_refl]
  | succ k ih =>
    have mean := mean_nonneg nonneg
    generalize hm : P.expect Z = m at *
    -- A number and its power lie on the same side of the mean and of its power.
    have together := mean_le₃ (f := fun w => Z w ^ k) (g := Z) (h := fun w => Z w ^ k * Z w) nonneg m (m ^ k) (-1)
      (m ^ k * m) fun w h => by
        clear ih hm nonneg
        rcases Std.le_total (a := m) (b := Z w) with side | side
        · have := mul_le_mul_of_nonneg_right (pow_le_pow_left mean side k) (OrderedAdd.sub_nonneg_iff.2 side)
          generalize Z w ^ k = x, m ^ k = z at *; grind_linarith
        · have := mul_le_mul_of_nonneg_right (pow_le_pow_left h side k) (OrderedAdd.sub_nonneg_iff.2 side)
          generalize Z w ^ k = x, m ^ k = z at *; grind_linarith
    have := mul_le_mul_of_nonneg_left ih mean
    simp only [Semiring.pow_succ]
    rw [hm] at together
    clear ih hm nonneg; generalize m ^ k = z at *; grind_linarith

theorem fourth_of_mean (P : Probability R W) (hZ : Bounded Z) : P.expect Z ^ 4 ≤ P.expect fun w => Z w ^ 4 := by
  have twice (x : R) : x ^ 4 = (x ^ 2) ^ 2 := by grobner
  simp only [twice]
  exact Std.le_trans (pow_le_pow_left (sq_nonneg _) (square_of_mean P hZ) 2) (square_of_mean P (hZ.pow 2))

theorem inverse_of_mean (hZ : Bounded Z) (hY : Bounded Y) (inverse : P.Surely fun w => Z w > 0 ∧ 1 ≤ Y w * Z w) :
    1 ≤ P.expect Z * P.expect Y := by
  refine Semiring.one_pow (α := R) 2 ▸ discriminant fun s t => ?_
  have := mean_le₂ (f := Z) (g := Y) inverse (-s ^ 2) (-t ^ 2) (-(2 * s * t)) fun w ⟨pos, large⟩ =>
    le_of_mul_le_mul_left (hc := pos) <| by
      have := sq_nonneg (s * Z w - t); have := mul_le_mul_of_nonneg_left large (sq_nonneg t)
      clear inverse; grind_linarith
  clear inverse; grind_linarith

variable [ExpLog R]

theorem exp_of_mean (P : Probability R W) (hZ : Bounded Z) : exp (P.expect Z) ≤ P.expect fun w => exp (Z w) := by
  have := mean_le₂ (f := Z) (g := fun w => exp (Z w)) (anyhow P) (exp (P.expect Z)) (-1)
    (exp (P.expect Z) * (P.expect Z - 1)) fun w _ => by have := exp_tangent_le (P.expect Z) (Z w); grind_linarith
  grind_linarith

theorem log_of_mean (hZ : Bounded Z) (hY : Bounded Y) (below : P.Surely fun w => Z w > 0 ∧ Y w ≤ log (Z w)) :
    0 < P.expect Z ∧ P.expect Y ≤ log (P.expect Z) :=
  have bound := Std.le_trans (exp_of_mean P hY) (below.expect_mono (g := Z) fun _ h => (le_log_iff h.1).1 h.2)
  have pos := Std.lt_of_lt_of_le (exp_pos _) bound
  ⟨pos, (le_log_iff pos).2 bound⟩

theorem sqrt_of_mean (hZ : Bounded Z) (root : Bounded fun w => sqrt (Z w)) (nonneg : P.Surely fun w => Z w ≥ 0) :
    P.expect (fun w => sqrt (Z w)) ≤ sqrt (P.expect Z) :=
  le_sqrt_of_sq_le <| Std.le_trans (square_of_mean P root) <|
    nonneg.expect_mono (fun _ h => Std.le_of_eq (sq_sqrt h)) (root.pow 2) hZ

theorem power_of_mean (hZ : Bounded Z) (nonneg : P.Surely fun w => Z w ≥ 0) {m : R} (large : m ≥ 1) :
    power (P.expect Z) m ≤ P.expect fun w => power (Z w) m := by
  have bounded := Logs.bounded_power (Logs.nonneg_of_one_le large) hZ
  rcases Std.le_iff_lt_or_eq.1 (mean_nonneg nonneg) with pos | zero
  · have := mean_le₂ (f := Z) (g := fun w => power (Z w) m) nonneg (power (P.expect Z) m * m) (-P.expect Z)
      (power (P.expect Z) m * (m - 1) * P.expect Z) (hg := bounded) fun w h => by
        have := power_above_tangent _ m _ pos h large; clear nonneg; grind_linarith
    exact le_of_mul_le_mul_left (by clear nonneg; grind_linarith) pos
  · rw [zero_power zero.symm (by clear nonneg; grind only)]
    exact mean_nonneg (nonneg.mono fun _ => power_nonneg m) bounded

theorem root_of_mean (hZ : Bounded Z) (nonneg : P.Surely fun w => Z w ≥ 0) {m : R} (low : m > 0) (high : m ≤ 1) :
    P.expect (fun w => power (Z w) m) ≤ power (P.expect Z) m := by
  -- The power with exponent `1 / m` is convex, and undoes this one.
  have undo {a s t : R} (ha : a ≥ 0) (h : t * s = 1) : power (power a s) t = a := by
    rcases Std.le_iff_lt_or_eq.1 ha with pos | rfl
    · rw [power_of_pos pos, Laws.power_of_exp, ← Semiring.mul_assoc, h, Semiring.one_mul, exp_log pos]
    · clear nonneg; exact zero_power (zero_power rfl (by grind only)) (by grind only)
  have inverse := Field.div_mul_cancel (x := 1) (Std.ne_of_lt low).symm
  have large : 1 ≤ 1 / m := (le_div_iff low).2 (by rwa [Semiring.one_mul])
  have bounded := Logs.bounded_power (Std.le_of_lt low) hZ
  have sign := nonneg.mono fun _ => power_nonneg m
  have convex := Std.le_trans (power_of_mean bounded sign large) <| nonneg.expect_mono
    (fun _ h => Std.le_of_eq (undo h inverse)) (Logs.bounded_power (Logs.nonneg_of_one_le large) bounded) hZ
  rw [← undo (mean_nonneg sign bounded) (CommSemiring.mul_comm _ m ▸ inverse)]
  exact Laws.base_mono _ m _ (power_nonneg _ (mean_nonneg sign bounded)) (Std.le_of_lt low) convex

theorem mul_log_of_mean (hZ : Bounded Z) (product : Bounded fun w => Z w * log (Z w))
    (nonneg : P.Surely fun w => Z w ≥ 0) (pos : P.expect Z > 0) :
    P.expect Z * log (P.expect Z) ≤ P.expect fun w => Z w * log (Z w) := by
  have := mean_le₂ (f := Z) nonneg (1 + log (P.expect Z)) (-1) (P.expect Z) (hg := product) fun w h => by
    clear nonneg
    rcases Std.le_iff_lt_or_eq.1 h with large | zero
    · have := (Logs.on_log _ large).tangent (Logs.on_log _ pos).above; grind_linarith
    · rw [← zero]; grind_linarith
  clear nonneg; grind_linarith

/-- Jensen's inequality, for the square and the exponential. -/
@[catalogued classical {
  id := "jensen", title := "Jensen's inequality"
  meaning := "A convex function of a mean is at most the mean of the function."
  statement := r"Let $Z$ be a bounded random number. Then $\mathbb{E}[Z]^2 \le \mathbb{E}[Z^2]$, and
    $$e^{\mathbb{E}[Z]} \le \mathbb{E}[e^Z].$$"
  sketch := r"A convex function lies above its tangent at $\mathbb{E}[Z]$."
  notes := ["The claim language has no name for an arbitrary convex function, so each has a form of its own."]
  params := ["Z"], random := ["Z"], claim := "E[Z]^2 <= E[Z^2] and exp(E[Z]) <= E[exp(Z)]" }]
theorem jensen (P : Probability R W) (Z : W → R) (bounded : Bounded Z) :
    P.expect Z ^ 2 ≤ P.expect (fun w => Z w ^ 2) ∧ exp (P.expect Z) ≤ P.expect fun w => exp (Z w) :=
  ⟨square_of_mean P bounded, exp_of_mean P bounded⟩

end Innovation.Textbook
