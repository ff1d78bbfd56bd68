import Innovation.Bounds.KalaiVempala
import Innovation.Framework.Content
import Innovation.Framework.Joint
import Innovation.Probability.GoodTuring.Confidence

/-!
# The monofact bound, with Kalai and Vempala's constants

Sparsity and regularity bound the mean shortfall given each corpus. Markov's inequality and the Good-Turing bound then
each fail with probability `δ/2`. They split `δ` in thirds, and need the sharper Good-Turing bound for that; halves
give the same constants in any ordered field.

## Main statements

* `Content.monofact_facts`, `Content.monofact_probabilities`: their Corollaries 2 and 3, for any partition.
-/

namespace Innovation.Content

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Doc Y : Type} [FiniteType Doc] [FiniteType Y] {S : Content R Doc Y} {D : MetaDistribution R Doc}
variable [ExpLog R] {n : Nat} {r t δ : R}

/-- Unless it is above 1, `√(6 ln(6/δ)/n)` covers the Good-Turing deviation at `δ/2`, and `n` is not small. -/
private theorem deviation_le (hn : 1 ≤ n) (δ₀ : 0 < δ) (δ₁ : δ ≤ 1) (small : sqrt (6 * log (6 / δ) / n) ≤ 1) :
    4 ≤ (n : R) ∧ 1 / n + 242 / 100 * sqrt (log (2 / (δ / 2)) / n) ≤ sqrt (6 * log (6 / δ) / n) := by
  have ⟨ratio, split⟩ : 2 / (δ / 2) = 4 / δ ∧ 6 / δ = 3 / 2 * (4 / δ) := by
    have := Std.ne_of_lt δ₀; clear small; grind only
  have one : 1 ≤ log (4 / δ) := (le_log_iff (div_pos (by grind_linarith) δ₀)).2 <|
    Std.le_trans (Std.le_of_lt exp_one_lt_three) ((le_div_iff δ₀).2 (by grind_linarith))
  have third : 1 / 3 ≤ log (3 / 2 : R) := (le_log_iff (by grind_linarith)).2 <| by
    have := exp_mul_one_sub_le (1 / 3 : R); generalize exp (1 / 3 : R) = e at this; grind_linarith
  have n₀ : (0 : R) < n := natCast_pos hn
  have inverse := Field.mul_inv_cancel (Std.ne_of_lt n₀).symm
  have step := Field.IsOrdered.inv_nonneg_iff.2 (Std.le_of_lt n₀)
  rw [split, log_mul (by grind_linarith) (div_pos (by grind_linarith) δ₀)] at small ⊢
  rw [ratio]
  simp only [Field.div_eq_mul_inv _ (n : R)] at small ⊢
  clear ratio split
  generalize (n : R)⁻¹ = d, log (4 / δ) = l, log (3 / 2 : R) = k at *
  generalize (n : R) = m at *
  have one := mul_le_mul_of_nonneg_right one step
  have third := mul_le_mul_of_nonneg_right third step
  have ⟨inner, outer⟩ : 0 ≤ l * d ∧ 0 ≤ 6 * (k + l) * d := by constructor <;> grind_linarith
  have a₀ := sqrt_nonneg inner
  have b₀ := sqrt_nonneg outer
  have a₂ := Std.le_of_eq (sq_sqrt inner)
  have b₂ := Std.le_of_eq (sq_sqrt outer).symm
  generalize sqrt (l * d) = a, sqrt (6 * (k + l) * d) = b at *
  constructor
  · have := mul_le_mul_of_nonneg_left small b₀
    have := mul_le_mul_of_nonneg_left (a := 4 * d) (b := 1) (by grind_linarith) (Std.le_of_lt n₀)
    grind_linarith
  · have := sq_nonneg a
    have ahead : 242 / 100 * a ≤ b := le_of_sq_le_sq b₀ (by grind_linarith)
    have := mul_nonneg (OrderedAdd.sub_nonneg_iff.2 ahead) (b := 2 - b - 242 / 100 * a) (by grind_linarith)
    grind_linarith

variable (g : Corpus Doc → Distribution R Y) (π : Corpus Doc → Partition Y)

/-- The monofact bound, from bounds `q` and `m` on the chance and the mean mass of each unobserved statement. -/
theorem monofact {c : R} (hn : 1 ≤ n) (δ₀ : 0 < δ) (δ₁ : δ ≤ 1) (c₀ : 0 < c)
    (spread : 4 ≤ (n : R) → ∀ X, X.length = n → Possible D X → ∃ q m, 0 ≤ q ∧ 0 ≤ m ∧
      (∀ y, ¬S.seen X y → Pr[L ~ D, S.facts L y | X] ≤ q) ∧ (∀ y, ¬S.seen X y → 𝔼[L ~ D, S.law L y | X] ≤ m) ∧
      q + card (S.seen X) * m ≤ c / 2) :
    Pr[L ~ D, X ~ L ^ n, (g X).mass (¬S.facts L ·) ≥
      singletonRate S.label X - TV (g X) (coarsen (S.law L) (π X)) - c / δ - sqrt (6 * log (6 / δ) / n)] ≥ 1 - δ := by
  have slack : c / 2 / (δ / 2) = c / δ := by have := Std.ne_of_lt δ₀; clear spread; grind only
  rcases Std.le_total (a := sqrt (6 * log (6 / δ) / n)) (b := 1) with small | large
  · have ⟨many, deviation⟩ := deviation_le hn δ₀ δ₁ small
    have ⟨half₀, half₁⟩ : 0 < δ / 2 ∧ δ / 2 ≤ 1 := by clear slack small deviation; constructor <;> grind_linarith
    have shortfall : 1 - δ / 2 ≤ Pr[L ~ D, X ~ L ^ n, maxOf ((S.law L).mass (¬S.seen X ·) -
        TV (g X) (coarsen (S.law L) (π X)) - (g X).mass (¬S.facts L ·)) 0 < c / δ] :=
      le_PrJoint_of_corpora fun X length possible => by
        obtain ⟨q, m, q₀, m₀, chance, mean, total⟩ := spread many X length possible
        have scaled := mul_le_mul_of_nonneg_left ((g X).mass_le_one (¬S.seen X ·)) q₀
        rw [Semiring.mul_one] at scaled
        rw [← slack]
        exact (posterior D X possible).markov_confidence
          (fun _ => (maxOf_cases _ 0).elim (fun h => Std.le_of_eq h.2.symm) fun h => h.2.symm ▸ h.1)
          (Std.le_trans (expect_shortfall_le_of_facts _ S.law S.facts (S.seen X) (g X) (π X) chance m₀ mean)
            (Std.le_trans (OrderedAdd.add_le_left scaled _) total)) (div_pos c₀ (by grind_linarith)) half₀
    rw [show 1 - δ = 1 - δ / 2 - δ / 2 by clear slack; grobner]
    refine le_PrJoint_of_two shortfall
      (le_PrJoint_of_worlds (D.surely_of_forall fun L => goodTuring_lower L S.label hn half₀ half₁))
      fun L X bound estimate => ?_
    rw [S.missing] at estimate
    clear shortfall spread slack small many
    generalize c / δ = e, sqrt (6 * log (6 / δ) / n) = b, sqrt (log (2 / (δ / 2)) / n) = a, (1 / n : R) = d at *
    grind
  · refine le_PrJoint_of_worlds (D.surely_of_forall fun L => Std.le_trans (b := 1) (by grind_linarith) <|
      Std.le_of_eq <| .symm <| (L.sample n).surely_of_forall fun X => ?_)
    have := singletonRate_le_one (R := R) S.label X
    have := (g X).mass_nonneg (¬S.facts L ·)
    have := TV_nonneg (g X) (coarsen (S.law L) (π X))
    have := div_pos c₀ δ₀
    clear slack spread
    generalize c / δ = e, sqrt (6 * log (6 / δ) / n) = b at *
    grind_linarith

/-- Under `r`-Regular Facts alone, the mean mass of a statement is at most its chance of being a fact. -/
theorem monofact_facts (sparse : S.Sparse D t) (t₀ : 0 < t) (hr : 1 ≤ r)
    (facts : ∀ X, X.length = n → Possible D X → S.RegularFacts D r X) (hn : 1 ≤ n) (δ₀ : 0 < δ) (δ₁ : δ ≤ 1) :
    Pr[L ~ D, X ~ L ^ n, (g X).mass (¬S.facts L ·) ≥ singletonRate S.label X -
      TV (g X) (coarsen (S.law L) (π X)) - 3 * r * n * t / δ - sqrt (6 * log (6 / δ) / n)] ≥ 1 - δ := by
  have r₀ : 0 < r := by grind_linarith
  refine monofact g π hn δ₀ δ₁ (mul_pos (mul_pos (by grind_linarith) (natCast_pos hn)) t₀) fun many X length possible => ?_
  obtain ⟨q, q₀, chance, total⟩ := (facts X length possible).chance_le hr possible (sparse.given possible) t₀
  refine ⟨q, q, q₀, q₀, chance, fun y unseen => Std.le_trans ?_ (chance y unseen), ?_⟩
  · refine (posterior D X possible).expect_mono fun L => ?_
    by_cases fact : S.facts L y
    · rw [indicator_of fact]; exact (S.law L).le_one y
    · rw [indicator_of_not fact]; exact Std.not_lt.1 (mt (S.facts_of_pos L y) fact)
  · have seen := (natCast_le (R := R)).2 (length ▸ S.card_seen X)
    have q₁ : q ≤ r * t := Std.le_trans (by
      simpa only [Semiring.add_zero] using OrderedAdd.add_le_right q
        (mul_nonneg natCast_nonneg (div_nonneg (Std.le_of_lt r₀) natCast_nonneg))) total
    rw [Semiring.natCast_succ] at seen
    clear total chance facts length hn
    generalize (card (S.seen X) : R) = o, (n : R) = m at *
    have := mul_le_mul seen q₁ (by grind_linarith) q₀
    have := mul_le_mul_of_nonneg_right many (Std.le_of_lt (mul_pos r₀ t₀))
    grind_linarith

theorem monofact_probabilities (sparse : S.Sparse D t) (t₀ : 0 < t) (hr : 1 ≤ r)
    (facts : ∀ X, X.length = n → Possible D X → S.RegularFacts D r X)
    (probabilities : ∀ X, X.length = n → Possible D X → S.RegularProbabilities D r X)
    (hn : 1 ≤ n) (δ₀ : 0 < δ) (δ₁ : δ ≤ 1) :
    Pr[L ~ D, X ~ L ^ n, (g X).mass (¬S.facts L ·) ≥ singletonRate S.label X -
      TV (g X) (coarsen (S.law L) (π X)) - 3 * r * t / δ - sqrt (6 * log (6 / δ) / n)] ≥ 1 - δ := by
  have r₀ : 0 < r := by grind_linarith
  refine monofact g π hn δ₀ δ₁ (mul_pos (by grind_linarith) t₀) fun _ X length possible => ?_
  obtain ⟨q, q₀, chance, total⟩ := (facts X length possible).chance_le hr possible (sparse.given possible) t₀
  exact ⟨q, _, q₀, div_nonneg (Std.le_of_lt r₀) natCast_nonneg, chance,
    (probabilities X length possible).expect_le hr possible,
    Std.le_trans total (by have := mul_pos r₀ t₀; clear total; grind_linarith)⟩

end Innovation.Content
