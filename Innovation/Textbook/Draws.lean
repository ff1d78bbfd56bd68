import Innovation.Prover.Joint
import Innovation.Textbook.Basic

/-!
# How often a random corpus has each statement

The moments of the counts, and conformal coverage. The second rests on `size_biased`: one more draw is like a draw of
a longer corpus, chosen at random. That is all that exchangeability is needed for.
-/

namespace Innovation.Textbook

open Lean.Grind Std Prover

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {n : Nat}

-- The notation for a mean binds the world and the corpus, and most bodies here speak of only one.
set_option linter.unusedVariables false

private theorem opposites {a b : R} : -a ≤ -b ↔ b ≤ a := by grind only

section OneWorld
variable (p : Distribution R Ω)

/-- The mean of a function of the counts. -/
private noncomputable def mean (n : Nat) (φ : (Ω → R) → R) : R := (p.iid n).expect fun s => φ (timesDrawn R (List.ofFn s))

/-- The counts after one more draw, of `x`. -/
private noncomputable def more (c : Ω → R) (x y : Ω) : R := c y + indicator (y = x)

private theorem mean_zero (φ : (Ω → R) → R) : mean p 0 φ = φ fun _ => 0 :=
  (p.iid_expect_zero fun X => φ (timesDrawn R X)).trans (congrArg φ (funext fun _ => Semiring.natCast_zero))

private theorem mean_succ (φ : (Ω → R) → R) : mean p (n + 1) φ = p.expect fun x => mean p n fun c => φ (more c x) :=
  (p.iid_expect_succ n fun X => φ (timesDrawn R X)).trans <| p.expect_congr fun x => Distribution.expect_congr _ fun s =>
    congrArg φ <| funext fun y => by
      unfold more timesDrawn
      by_cases same : y = x
      · rw [timesSeen_cons_of (congrArg some same.symm), indicator_of same, Semiring.natCast_succ]
      · rw [timesSeen_cons_of_not fun h => same (Option.some.inj h).symm, indicator_of_not same, Semiring.add_zero]

private theorem sum_more (c f : Ω → R) (x : Ω) : ∑ y, more c x y * f y = ∑ y, c y * f y + f x := by
  simp only [more, Semiring.right_distrib, sum_add, sum_indicator_eq]

private theorem size_biased (φ : Ω → (Ω → R) → R) :
    mean p (n + 1) (fun c => ∑ y, c y * φ y c) = (n + 1) * mean p n fun c => ∑ y, p y * φ y (more c y) := by
  have split k (φ : Ω → (Ω → R) → R) : mean p (k + 1) (fun c => ∑ y, c y * φ y c) =
      p.expect (fun x => mean p k fun c => ∑ y, c y * φ y (more c x)) + mean p k fun c => ∑ y, p y * φ y (more c y) := by
    rw [mean_succ]
    simp only [sum_more, mean, Distribution.expect_add]
    exact congrArg _ (Distribution.expect_comm ..)
  induction n generalizing φ with
  | zero =>
    simp only [split, mean_zero, Semiring.zero_mul, sum_const, Semiring.mul_zero, Distribution.expect_const,
      Semiring.natCast_zero, AddCommMonoid.zero_add, Semiring.one_mul]
  | succ n ih =>
    have swap (c : Ω → R) x y : more (more c y) x = more (more c x) y := funext fun z => by
      simp only [more, Semiring.add_assoc, Semiring.add_comm (indicator (z = x))]
    rw [split, p.expect_congr fun x => ih fun y c => φ y (more c x), p.expect_mul_left, Semiring.natCast_succ,
      Semiring.right_distrib (_ + 1), Semiring.one_mul, mean_succ]
    exact congrArg (_ * · + _) (p.expect_congr fun x => by simp only [swap _ x])

private theorem mean_sum (f : Ω → R) : mean p n (fun c => ∑ y, c y * f y) = n * p.expect f := by
  cases n with
  | zero => simp only [mean_zero, Semiring.natCast_zero, Semiring.zero_mul, sum_const, Semiring.mul_zero]
  | succ n => rw [size_biased p fun y _ => f y, mean, Distribution.expect_const, Semiring.natCast_succ]; rfl

private theorem mean_square {f : Ω → R} (centred : p.expect f = 0) :
    mean p n (fun c => (∑ y, c y * f y) ^ 2) = n * p.expect (f · ^ 2) := by
  induction n with
  | zero => simp only [mean_zero, Semiring.natCast_zero, Semiring.zero_mul, sum_const, Semiring.mul_zero, Semiring.pow_two]
  | succ n ih =>
    have expand (a b : R) : (a + b) ^ 2 = a ^ 2 + 2 * b * a + b ^ 2 := by clear ih centred; grobner
    have first := mean_sum (n := n) p f
    rw [mean_succ]
    unfold mean at *
    simp only [sum_more, expand, Distribution.expect_add, Distribution.expect_mul_left, Distribution.expect_const, ih,
      first, centred, Semiring.mul_zero, Semiring.add_zero, Semiring.natCast_succ, Semiring.right_distrib, Semiring.one_mul]

/-! ## Ranks -/

variable (T : Ω → Prop) (w : Ω → R) (m : R) {c : Ω → R}

/-- At most `m` draws are among the `m` that score highest. -/
private theorem few_at_top (nonneg : 0 ≤ m) (counts : ∀ y, 0 ≤ c y) :
    ∑ y, c y * indicator (T y ∧ ∑ x, c x * indicator (T x ∧ w x ≥ w y) ≤ m) ≤ m := by
  by_cases any : ∃ y, T y ∧ ∑ x, c x * indicator (T x ∧ w x ≥ w y) ≤ m
  · have ⟨z, top, lowest⟩ := exists_largest any (-w ·)
    exact Std.le_trans (sum_mono fun y => mul_le_mul_of_nonneg_left
      (indicator_mono fun h => ⟨h.1, opposites.1 (lowest y h)⟩) (counts y)) top.2
  · rwa [sum_eq_zero fun y => by rw [indicator_of_not fun h => any ⟨y, h⟩, Semiring.mul_zero]]

/-- At least `m` draws have fewer than `m` strictly below them. -/
private theorem many_at_bottom (small : m ≤ ∑ y, c y) (counts : ∀ y, 0 ≤ c y) :
    m ≤ ∑ y, c y * indicator (∑ x, c x * indicator (w x < w y) < m) := by
  by_cases any : ∃ y, ¬∑ x, c x * indicator (w x < w y) < m
  · have ⟨z, high, lowest⟩ := exists_largest any (-w ·)
    exact Std.le_trans (Std.not_lt.1 high) <| sum_mono fun y => mul_le_mul_of_nonneg_left (indicator_mono fun less =>
      Classical.byContradiction fun h => Std.not_le.2 less (opposites.1 (lowest y h))) (counts y)
  · rwa [sum_congr (g := c) fun y => by rw [indicator_of (Classical.not_not.1 fun h => any ⟨y, h⟩), Semiring.mul_one]]

private theorem top_rarely (nonneg : 0 ≤ m) : (p.iid n).expect (fun s =>
    p.mass fun y => T y ∧ (∑ x, indicator (T x ∧ w x ≥ w y) * timesDrawn R (List.ofFn s) x) + 1 ≤ m) ≤ m / (n + 1) := by
  have bound := (p.iid (n + 1)).expect_mono fun s => few_at_top T w m (c := timesDrawn R (List.ofFn s)) nonneg
    fun _ => natCast_nonneg
  rw [le_div_iff (natCast_add_one_pos n), CommSemiring.mul_comm]
  rw [Distribution.expect_const] at bound
  refine Std.le_trans (Std.le_of_eq ?_) (Std.le_trans (Std.le_of_eq
    (size_biased p fun y c => indicator (T y ∧ ∑ x, c x * indicator (T x ∧ w x ≥ w y) ≤ m)).symm) bound)
  refine congrArg _ (Distribution.expect_congr _ fun s => .trans (p.mass_congr fun y => and_congr_right fun inside => ?_)
    (p.expect_indicator _).symm)
  rw [sum_more, indicator_of (P := T y ∧ _) ⟨inside, Std.le_refl _⟩]
  simp only [CommSemiring.mul_comm (indicator _)]

private theorem bottom_often (small : m ≤ n + 1) : m / (n + 1) ≤ (p.iid n).expect fun s =>
    p.mass fun y => (∑ x, indicator (w x < w y) * timesDrawn R (List.ofFn s) x) < m := by
  have bound := (p.iid (n + 1)).expect_mono fun s => many_at_bottom w m (c := timesDrawn R (List.ofFn s))
    (by rwa [Joint.count_total, List.length_ofFn, Semiring.natCast_succ]) fun _ => natCast_nonneg
  rw [div_le_iff (natCast_add_one_pos n), CommSemiring.mul_comm]
  rw [Distribution.expect_const] at bound
  refine Std.le_trans bound (Std.le_of_eq
    ((size_biased p fun y c => indicator (∑ x, c x * indicator (w x < w y) < m)).trans ?_))
  refine congrArg _ (Distribution.expect_congr _ fun s => (p.expect_indicator _).trans (p.mass_congr fun y => ?_))
  rw [sum_more, indicator_of_not (Std.lt_irrefl (a := w y)), Semiring.add_zero]
  simp only [CommSemiring.mul_comm (indicator _)]

end OneWorld

private theorem scaled {t : Distribution R Ω → Corpus Ω → R} {u : Distribution R Ω → R} (c : R)
    (each : ∀ p, (p.iid n).expect (fun s => t p (List.ofFn s)) = c * u p) (bounded : Bounded u := by bounded) :
    ExpectJoint D n t = c * 𝔼[p ~ D, X ~ p ^ n, u p] := by
  exact (D.expect_congr each).trans <| (D.expect_mul_left c u bounded).trans <|
    congrArg _ (D.expect_congr fun p => ((p.iid n).expect_const (u p)).symm)

@[prover_fact says "E_X[sum(y in Omega, count(y)*f(y))] = n*E_X[sum(y in Omega, p(y)*f(y))]"
  called "the mean of a binomial count"]
theorem mean_score (f : Ω → R) :
    𝔼[p ~ D, X ~ p ^ n, (∑ y, timesDrawn R X y * f y)] = (n : R) * 𝔼[p ~ D, X ~ p ^ n, (∑ y, p y * f y)] :=
  scaled _ fun p => mean_sum p f

@[prover_fact says "E_X[count(T)] = n*E_X[p(T)]" called "the mean of a binomial count"]
theorem mean_count (T : Ω → Prop) :
    𝔼[p ~ D, X ~ p ^ n, (∑ y, indicator (T y) * timesDrawn R X y)] = (n : R) * 𝔼[p ~ D, X ~ p ^ n, p.mass T] := by
  simpa only [Distribution.mass, CommSemiring.mul_comm (indicator _)] using mean_score (D := D) fun y => indicator (T y)

private theorem share_spread (p : Distribution R Ω) (T : Ω → Prop) (drawn : (n : R) > 0) :
    (p.iid n).expect (fun s => ((∑ y, indicator (T y) * timesDrawn R (List.ofFn s) y) / (n : R) - p.mass T) ^ 2) =
      1 / (n : R) * (p.mass T * (1 - p.mass T)) := by
  have cancel := Field.mul_inv_cancel (Std.ne_of_lt drawn).symm
  have spread := mean_square (n := n) p (f := fun y => (indicator (T y) - p.mass T) * (n : R)⁻¹)
    (by rw [p.expect_mul_right, p.expect_sub, p.expect_indicator, p.expect_const]; grobner)
  refine .trans (Distribution.expect_congr _ fun s => congrArg (· ^ 2) ?_) (spread.trans ?_) <;> clear spread
  · rw [sum_congr (f := fun y => timesDrawn R _ y * _) (g := fun y =>
      (indicator (T y) * timesDrawn R (List.ofFn s) y - p.mass T * timesDrawn R (List.ofFn s) y) * (n : R)⁻¹)
      fun y => by grobner, sum_mul_right, sum_sub, sum_mul_left, Joint.count_total, List.length_ofFn, Field.div_eq_mul_inv]
    generalize (n : R)⁻¹ = i at *; generalize (n : R) = x at *; grobner
  · rw [Field.div_eq_mul_inv]
    generalize (n : R)⁻¹ = i at *; generalize (n : R) = x at *
    rw [p.expect_congr (g := fun y => i ^ 2 * (1 - 2 * p.mass T) * indicator (T y) + i ^ 2 * p.mass T ^ 2) fun y => by
      rcases indicator_cases (R := R) (T y) with h | h <;> rw [h.2] <;> clear h <;> grobner,
      p.expect_add, p.expect_mul_left, p.expect_indicator, p.expect_const]
    grobner

@[prover_fact says "n > 0 -> E_X[(count(T)/n - p(T))^2] = 1/n*E_X[p(T)*(1 - p(T))]"
  called "the variance of a binomial count"]
theorem share_variance (T : Ω → Prop) : (n : R) > 0 →
    𝔼[p ~ D, X ~ p ^ n, ((∑ y, indicator (T y) * timesDrawn R X y) / (n : R) - p.mass T) ^ 2] =
      1 / (n : R) * 𝔼[p ~ D, X ~ p ^ n, p.mass T * (1 - p.mass T)] := fun drawn => scaled _ (share_spread · T drawn)

@[prover_fact says "n > 0 -> E_X[sum(y in Omega, (count(y)/n - p(y))^2)] = 1/n*E_X[sum(y in Omega, p(y)*(1 - p(y)))]"
  called "the variance of a binomial count"]
theorem shares_variance : (n : R) > 0 → 𝔼[p ~ D, X ~ p ^ n, ∑ y, (timesDrawn R X y / (n : R) - p y) ^ 2] =
    1 / (n : R) * 𝔼[p ~ D, X ~ p ^ n, ∑ y, p y * (1 - p y)] := fun drawn => scaled _ fun p => by
  rw [Distribution.expect_sum, ← sum_mul_left]
  exact sum_congr fun y => by simpa only [sum_indicator_eq, p.mass_singleton] using share_spread p (· = y) drawn

/-! ## Conformal coverage -/

@[prover_fact says "m >= 0 -> E_X[p({y in T : count({x in T : w(x) >= w(y)}) + 1 <= m})] <= m/(n + 1)"
  called "the exchangeability of the draws"]
theorem highest_ranks (T : Ω → Prop) (w : Ω → R) (m : R) : m ≥ 0 →
    𝔼[p ~ D, X ~ p ^ n, p.mass fun y => T y ∧ (∑ x, indicator (T x ∧ w x ≥ w y) * timesDrawn R X x) + 1 ≤ m] ≤
      m / ((n : R) + 1) :=
  fun nonneg => Joint.mean_le_of_worlds (D.surely_of_forall fun p => top_rarely p T w m nonneg)

@[prover_fact says "m >= 0 -> E_X[p({y in T : count({x in T : w(x) <= w(y)}) + 1 <= m})] <= m/(n + 1)"
  called "the exchangeability of the draws"]
theorem lowest_ranks (T : Ω → Prop) (w : Ω → R) (m : R) : m ≥ 0 →
    𝔼[p ~ D, X ~ p ^ n, p.mass fun y => T y ∧ (∑ x, indicator (T x ∧ w x ≤ w y) * timesDrawn R X x) + 1 ≤ m] ≤
      m / ((n : R) + 1) := by
  simpa only [GE.ge, opposites] using highest_ranks (D := D) (n := n) T (-w ·) m

@[prover_fact says "m <= n + 1 -> E_X[p({y in Omega : count({x in Omega : w(x) < w(y)}) < m})] >= m/(n + 1)"
  called "the exchangeability of the draws"]
theorem covered_from_above (w : Ω → R) (m : R) : m ≤ (n : R) + 1 →
    𝔼[p ~ D, X ~ p ^ n, p.mass fun y => (∑ x, indicator (w x < w y) * timesDrawn R X x) < m] ≥ m / ((n : R) + 1) :=
  fun small => D.expect_const (m / _) ▸ D.expect_mono (fun p => bottom_often p w m small) (.const _)
    (Joint.bounded_mean fun p X => p.mass fun y => (∑ x, indicator (w x < w y) * timesDrawn R X x) < m)

@[prover_fact says "m <= n + 1 -> E_X[p({y in Omega : count({x in Omega : w(x) > w(y)}) < m})] >= m/(n + 1)"
  called "the exchangeability of the draws"]
theorem covered_from_below (w : Ω → R) (m : R) : m ≤ (n : R) + 1 →
    𝔼[p ~ D, X ~ p ^ n, p.mass fun y => (∑ x, indicator (w x > w y) * timesDrawn R X x) < m] ≥ m / ((n : R) + 1) := by
  simpa only [GT.gt, ← Std.not_le, opposites] using covered_from_above (D := D) (n := n) (-w ·) m

end Innovation.Textbook
