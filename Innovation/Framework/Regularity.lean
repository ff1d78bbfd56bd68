import Innovation.Framework.Assumptions

/-!
# What the assumptions give at one corpus

Write `k = K − |O|` and `u = |U|`. Every bound uses regularity through one number: no unobserved statement is
a fact with probability above `r·k/u`.

## Main definitions

* `Unpredictable D X q`: given `X`, no unobserved statement is a fact with probability above `q`.

## Main statements

* `regularFactsAt_iff`, `regularProbabilitiesAt_iff`: each kind of regularity is `r`-regularity with `r = 1`.
* `RRegularFactsAt.unpredictable`: sparsity and `r`-Regular Facts give `q = r·k/u`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {X : Corpus Ω} {K : Nat} {r r' : R}

/-- A bound on a probability passes to a lower confidence and a wider event. -/
theorem Possible.weaken (possible : Possible D X) {A B : Distribution R Ω → Prop} {c c' : R}
    (bound : Pr[p ~ D, A p | X] ≥ c) (lower : c' ≤ c) (wider : ∀ p, Consistent p X → A p → B p) :
    Pr[p ~ D, B p | X] ≥ c' :=
  Std.le_trans lower (Std.le_trans bound ((surely_consistent possible).Pr_mono wider))

theorem Sparse.given (sparse : Sparse D K) (possible : Possible D X) :
    (posterior D X possible).Surely fun p => Consistent p X ∧ card (O X) + card (unseenFacts p X) ≤ K :=
  surely_given possible (sparse.mono fun _ few consistent => ⟨consistent, consistent.card_F ▸ few⟩)

theorem Sparse.one_le (sparse : Sparse D K) : 1 ≤ K :=
  have ⟨p, few⟩ := sparse.exists
  Nat.le_trans (one_le_card_F p) few

theorem Sparse.card_O_le (sparse : Sparse D K) (possible : Possible D X) : (card (O X) : R) ≤ K :=
  have ⟨_, _, few⟩ := (sparse.given possible).exists
  natCast_le.2 (by omega)

/-- Given the corpus, a world has at most `k` unobserved facts. -/
theorem Sparse.card_unseenFacts_le (sparse : Sparse D K) (possible : Possible D X) :
    (posterior D X possible).Surely fun p => (card (unseenFacts p X) : R) ≤ K - card (O X) :=
  (sparse.given possible).mono fun _ ⟨_, few⟩ => by have := (natCast_le (R := R)).2 few; grind

/-- The expected number of unobserved facts is the sum of their chances. -/
theorem expect_card_unseenFacts (possible : Possible D X) :
    𝔼[p ~ D, (card (unseenFacts p X) : R) | X] = ∑ y, indicator (U X y) * Pr[p ~ D, F p y | X] := by
  let ν := posterior D X possible
  calc ν.expect fun p => (card (unseenFacts p X) : R)
    _ = ν.expect fun p => ∑ y, indicator (U X y) * indicator (F p y) :=
      ν.expect_congr fun p => by rw [← sum_indicator]; exact sum_congr (by grind [unseenFacts])
    _ = _ := (ν.expect_sum _).trans (sum_congr fun _ => ν.expect_mul_left _ _)

theorem sum_over_U_of_eq {f : Ω → R} {c : R} (h : ∀ y, U X y → f y = c) :
    ∑ y, indicator (U X y) * f y = card (U X) * c := by
  rw [← sum_indicator, ← sum_mul_right]; exact sum_congr (by grind)

theorem card_U_pos {y : Ω} (h : U X y) : (0 : R) < card (U X) := natCast_pos (card_pos_iff.2 ⟨y, h⟩)

/-- Numbers that are all at most their mean are equal. -/
private theorem equal_iff_le_average (f : Ω → R) : (∀ y y', U X y → U X y' → f y = f y') ↔
    ∀ y, U X y → f y ≤ (∑ z, indicator (U X z) * f z) / card (U X) := by
  constructor
  · intro equal y hy
    rw [sum_over_U_of_eq fun z hz => equal z y hz hy, le_div_iff (card_U_pos hy), CommSemiring.mul_comm]
    exact Std.le_refl _
  · intro atMost y y' hy hy'
    generalize total : ∑ y, indicator (U X y) * f y = s at atMost
    have termwise := eq_of_sum_eq (f := fun y => indicator (U X y) * f y)
      (g := fun y => indicator (U X y) * (s / card (U X))) (by grind)
      (by rw [total, sum_over_U_of_eq fun _ _ => rfl, CommSemiring.mul_comm,
        Field.div_mul_cancel (Std.ne_of_lt (card_U_pos hy)).symm])
    have := termwise y
    have := termwise y'
    simp_all only [indicator_of, Semiring.one_mul]

theorem regularFactsAt_iff (possible : Possible D X) : RegularFactsAt D X ↔ RRegularFactsAt D 1 X := by
  simp only [RRegularFactsAt, Semiring.one_mul, expect_card_unseenFacts possible]
  exact equal_iff_le_average _

theorem regularProbabilitiesAt_iff (possible : Possible D X) :
    RegularProbabilitiesAt D X ↔ RRegularProbabilitiesAt D 1 X := by
  let ν := posterior D X possible
  have total : 𝔼[p ~ D, p.mass (U X) | X] = ∑ z, indicator (U X z) * 𝔼[p ~ D, p z | X] :=
    (ν.expect_sum _).trans (sum_congr fun _ => ν.expect_mul_left _ _)
  simp only [RRegularProbabilitiesAt, Semiring.one_mul, total]
  exact equal_iff_le_average _

theorem RRegularFactsAt.mono (regular : RRegularFactsAt D r X) (possible : Possible D X) (h : r ≤ r') :
    RRegularFactsAt D r' X := fun y hy =>
  Std.le_trans (regular y hy) <| mul_le_mul_of_nonneg_right h <|
    div_nonneg ((posterior D X possible).expect_nonneg fun _ => natCast_nonneg) natCast_nonneg

theorem RegularFactsAt.rRegular (regular : RegularFactsAt D X) (possible : Possible D X) :
    RRegularFactsAt D 1 X := (regularFactsAt_iff possible).1 regular

theorem RegularFacts.rRegular (regular : RegularFacts D) (h : 1 ≤ r) : RRegularFacts D r :=
  fun X possible => ((regular X possible).rRegular possible).mono possible h

/-- Given the corpus `X`, no unobserved statement is a fact with probability above `q`. -/
structure Unpredictable (D : MetaDistribution R Ω) (X : Corpus Ω) (q : R) : Prop where
  /-- The corpus can occur. -/
  possible : Possible D X
  /-- This follows from the next field unless every statement has been observed. -/
  nonneg : 0 ≤ q
  /-- The chance of each unobserved statement. -/
  chance : ∀ y, U X y → Pr[p ~ D, F p y | X] ≤ q

theorem RRegularFactsAt.unpredictable (regular : RRegularFactsAt D r X) (hr : 1 ≤ r) (sparse : Sparse D K)
    (possible : Possible D X) : Unpredictable D X (r * (K - card (O X)) / card (U X)) := by
  have := sparse.card_O_le possible
  refine ⟨possible, div_nonneg (mul_nonneg (by grind) (by grind)) natCast_nonneg, fun y hy => ?_⟩
  have few : 𝔼[p ~ D, (card (unseenFacts p X) : R) | X] ≤ K - card (O X) :=
    (posterior D X possible).expect_const (K - card (O X)) ▸
      (sparse.card_unseenFacts_le possible).expect_mono fun _ => id
  rw [← Field.mul_div]
  exact Std.le_trans (regular y hy)
    (mul_le_mul_of_nonneg_left (div_le_div_of_nonneg_right few natCast_nonneg) (by grind))

theorem RegularFactsAt.unpredictable (regular : RegularFactsAt D X) (sparse : Sparse D K)
    (possible : Possible D X) : Unpredictable D X ((K - card (O X)) / card (U X)) := by
  simpa only [Semiring.one_mul] using (regular.rRegular possible).unpredictable (Std.le_refl _) sparse possible

/-- Nonnegative variables with equal means: each mean is at most `r ≥ 1` times their average. -/
theorem Probability.expect_le_average {W : Type} (P : Probability R W) {N : Ω → Prop} {x : W → Ω → R} (hr : 1 ≤ r)
    (nonneg : ∀ w y, 0 ≤ x w y) (bounded : ∀ y, Bounded (x · y))
    (equal : ∀ y z, N y → N z → P.expect (x · y) = P.expect (x · z)) (y : Ω) (hy : N y) :
    P.expect (x · y) ≤ r * (P.expect (fun w => ∑ z, indicator (N z) * x w z) / card N) := by
  have total : P.expect (fun w => ∑ z, indicator (N z) * x w z) = P.expect (x · y) * card N := by
    rw [P.expect_sum _ fun z => (Bounded.const _).mul (bounded z), ← sum_indicator, ← sum_mul_left]
    refine sum_congr fun z => (P.expect_mul_left _ _ (bounded z)).trans ?_
    by_cases hz : N z
    · rw [equal z y hz hy, CommSemiring.mul_comm]
    · rw [indicator_of_not hz, Semiring.zero_mul, Semiring.mul_zero]
  rw [total, ← Field.div_mul, Field.div_mul_cancel (Std.ne_of_lt (natCast_pos (card_pos_iff.2 ⟨y, hy⟩))).symm]
  simpa only [Semiring.one_mul] using mul_le_mul_of_nonneg_right hr (P.expect_nonneg (nonneg · y) (bounded y))

theorem RegularProbabilitiesAt.rRegular (regular : RegularProbabilitiesAt D X) (possible : Possible D X) (hr : 1 ≤ r) :
    RRegularProbabilitiesAt D r X :=
  (posterior D X possible).expect_le_average hr Distribution.nonneg (fun _ => .weight _ _) regular

/-- Under Regular Probabilities, an unobserved statement has expected mass at most `1/u`. -/
theorem RegularProbabilitiesAt.expect_le (regular : RegularProbabilitiesAt D X) (possible : Possible D X)
    {y : Ω} (hy : U X y) : 𝔼[p ~ D, p y | X] ≤ 1 / card (U X) := by
  let ν := posterior D X possible
  refine Std.le_trans (regular.rRegular possible (Std.le_refl 1) y hy) ?_
  rw [Semiring.one_mul]
  exact div_le_div_of_nonneg_right (ν.normalised ▸ ν.expect_mono fun p => p.mass_le_one _) natCast_nonneg

end Innovation
