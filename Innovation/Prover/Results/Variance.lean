import Innovation.Framework.Regularity
import Innovation.Probability.RandomSet
import Innovation.Textbook.Squares

/-! # The variance of the hallucination rate -/

namespace Innovation.Prover.Results

open Lean.Grind Std Textbook

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω : Type} [FiniteType Ω]

/-- Let a random set hold each member of `N` with chance `q`, and at most `k` of them. The mass that it holds varies
most if `k` members are always held together. -/
theorem variance_inside (P : Probability R W) {T : W → Ω → Prop} {N : Ω → Prop} {q k : R} (a : Distribution R Ω)
    (range : 0 ≤ q ∧ q ≤ 1) (chance : ∀ y, N y → P.Pr (T · y) = q)
    (few : P.Surely fun w => (card fun y => N y ∧ T w y : R) ≤ k) :
    P.expect (fun w => a.mass fun y => N y ∧ T w y) = q * a.mass N ∧
    P.expect (fun w => (a.mass (fun y => N y ∧ T w y) - q * a.mass N) ^ 2) ≤
      k * q * (1 - q) * ∑ y, indicator (N y) * a y ^ 2 := by
  have mean (x : Ω → R) : P.expect (fun w => ∑ y, indicator (N y ∧ T w y) * x y) = q * ∑ y, indicator (N y) * x y := by
    rw [P.expect_weight_inside, ← sum_mul_left]
    exact sum_congr fun y => by have := chance y; clear chance few; grind
  have first : P.expect (fun w => a.mass fun y => N y ∧ T w y) = q * a.mass N := mean _
  have := mean_le₃ (f := fun w => (a.mass (fun y => N y ∧ T w y) - q * a.mass N) ^ 2)
    (g := fun w => a.mass fun y => N y ∧ T w y) (h := fun w => ∑ y, indicator (N y ∧ T w y) * a y ^ 2)
    few 1 (q * a.mass N) (-((1 - q) * k)) ((q * a.mass N) ^ 2) fun w few => by
      have bySize : a.mass (fun y => N y ∧ T w y) ^ 2 ≤ _ := Std.le_trans (sum_by_size _ (a ·))
        (mul_le_mul_of_nonneg_right few (sum_nonneg fun _ => mul_nonneg (indicator_nonneg _) (sq_nonneg _)))
      have := mul_le_mul_of_nonneg_left bySize (OrderedAdd.sub_nonneg_iff.2 range.2)
      have := mul_le_mul_of_nonneg_left (a.mass_mono (A := fun y => N y ∧ T w y) fun _ => And.left)
        (mul_nonneg range.1 (a.mass_nonneg fun y => N y ∧ T w y))
      clear mean first chance; grind_linarith
  rw [first, mean] at this
  exact ⟨first, by clear mean first chance few; grind_linarith⟩

variable {D : MetaDistribution R Ω} {X : Corpus Ω} {K : Nat}

@[prover_fact says "0 <= E[|U & F|] <= k" called "counting the unseen facts" effort 0]
theorem mean_unseen_facts (possible : Possible D X) (sparse : Sparse D K) :
    let mean := 𝔼[p ~ D, (card (fun y => U X y ∧ F p y) : R) | X]
    0 ≤ mean ∧ mean ≤ (K : R) - (card (O X) : R) :=
  ⟨(posterior D X possible).expect_nonneg fun _ => natCast_nonneg,
    (posterior D X possible).expect_const (K - card (O X)) ▸ (sparse.card_unseenFacts_le possible).expect_mono fun _ => id⟩

@[prover_fact says "Var[a(H)] <= k*(E[|U & F|]/|U|)*(1 - E[|U & F|]/|U|)*sum(y in U, a(y)^2)"
  called "the Cauchy-Schwarz inequality over the unseen facts" effort 2]
theorem variance_of_rate (possible : Possible D X) (sparse : Sparse D K) (regularFacts : RegularFactsAt D X)
    (a : Distribution R Ω) : let q := 𝔼[p ~ D, (card (fun y => U X y ∧ F p y) : R) | X] / (card (U X) : R)
    𝔼[p ~ D, (a.mass (H p) - 𝔼[p ~ D, a.mass (H p) | X]) ^ 2 | X] ≤
      ((K : R) - (card (O X) : R)) * q * (1 - q) * ∑ y, indicator (U X y) * a y ^ 2 := by
  intro q
  let P := posterior D X possible
  have chance y (unseen : U X y) : P.Pr (F · y) = q := by
    have total := P.expect_weight_inside F (U X) fun _ => 1
    rw [sum_congr (g := fun z => indicator (U X z) * P.Pr (F · y)) fun z => by
      have : U X z → P.Pr (F · z) = P.Pr (F · y) := (regularFacts z y · unseen); clear total; grind] at total
    simp only [Semiring.mul_one, sum_mul_right, sum_indicator] at total
    have pos := card_U_pos (R := R) unseen
    exact Std.le_antisymm ((le_div_iff pos).2 (Std.le_of_eq ((CommSemiring.mul_comm ..).trans total.symm)))
      ((div_le_iff pos).2 (Std.le_of_eq (total.trans (CommSemiring.mul_comm ..))))
  have range : 0 ≤ q ∧ q ≤ 1 := by
    by_cases some : ∃ y, U X y
    · exact chance _ some.choose_spec ▸ ⟨P.Pr_nonneg _, P.Pr_le_one _⟩
    · have none : (card (U X) : R) = 0 := by
        rw [← sum_indicator]; exact sum_eq_zero fun y => indicator_of_not (some ⟨y, ·⟩)
      simp only [q, none, Field.div_eq_mul_inv, Field.inv_zero, Semiring.mul_zero]
      exact ⟨Std.le_refl _, OrderedRing.zero_le_one⟩
  have ⟨mean, bound⟩ := variance_inside P a range chance (sparse.card_unseenFacts_le possible)
  have rest : P.Surely fun p => a.mass (H p) = a.mass (U X) - a.mass fun y => U X y ∧ F p y :=
    (surely_consistent possible).mono fun p consistent => by
      have := consistent.mass_U a; unfold unseenFacts at this; clear mean bound chance range; grobner
  have centre : 𝔼[p ~ D, a.mass (H p) | X] = a.mass (U X) - q * a.mass (U X) := by
    rw [← mean, ← P.expect_const (a.mass (U X)), ← P.expect_sub _ _]; exact rest.expect_congr fun _ => id
  rw [centre]
  exact Std.le_trans (rest.expect_mono fun p same => Std.le_of_eq (by rw [same]; generalize q = x; clear mean bound centre same; grobner)) bound

end Innovation.Prover.Results
