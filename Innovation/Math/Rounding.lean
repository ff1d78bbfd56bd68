import Innovation.Math.Threshold

/-!
# Rounding a fractional cover

Weights `x ≥ 0` cover a set when they add up to 1 or more on it. For sets of at most `k ≤ 2` elements, the weights can
be rounded to multiples of `1/k`, with no larger total, so that what was covered still is. The rounded weight of a
point is `1/k` for each of two sets `A` and `B` that holds it.

## Main statements

* `exists_rounded_cover`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {α : Type} [FiniteType α] {x : α → R}

/-- A covered set of at most two elements has one of weight 1, or two whose weights add up to 1. -/
private theorem heavy_or_pair {S : α → Prop} (small : card S ≤ 2) (covered : 1 ≤ ∑ a, indicator (S a) * x a) :
    (∃ a, S a ∧ 1 ≤ x a) ∨ ∃ a b, a ≠ b ∧ S a ∧ S b ∧ 1 ≤ x a + x b := by
  obtain ⟨a, ha⟩ : ∃ a, S a := Classical.byContradiction fun none => by
    rw [sum_eq_zero fun a => by rw [indicator_of_not (none ⟨a, ·⟩), Semiring.zero_mul]] at covered
    grind_linarith
  by_cases second : ∃ b, S b ∧ b ≠ a
  · obtain ⟨b, hb, distinct⟩ := second
    have both := subset_of_card_le (A := fun c => c = b ∨ c = a) (B := S) (by grind only)
      (by rw [card_insert (A := (· = a)) distinct, card_singleton]; exact small)
    rw [sum_congr (g := fun c => indicator (c = b) * x c + indicator (c = a) * x c) fun c => by
      have := both c; grind, sum_add, sum_indicator_eq, sum_indicator_eq] at covered
    exact .inr ⟨b, a, distinct, hb, ha, covered⟩
  · rw [sum_eq_single a fun b h => by rw [indicator_of_not (second ⟨b, ·, h⟩), Semiring.zero_mul],
      indicator_of ha, Semiring.one_mul] at covered
    exact .inl ⟨a, ha, covered⟩

private theorem two_le_card {A : α → Prop} {a b : α} (distinct : a ≠ b) (ha : A a) (hb : A b) : 2 ≤ card A := by
  have := card_mono (A := fun c => c = a ∨ c = b) (B := A) (by grind only)
  rwa [card_insert (A := (· = b)) distinct, card_singleton] at this

/-- Round `2x` up to 1 when it exceeds `θ`, and up to 2 when it is within `θ` of 2. A uniformly random `θ` keeps the
mean, so some `θ` does not raise the total. -/
private theorem exists_halves (nonneg : ∀ a, 0 ≤ x a) :
    ∃ A B : α → Prop, (card A : R) + card B ≤ 2 * ∑ a, x a ∧ (∀ a, 1 ≤ x a → A a ∧ B a) ∧
      ∀ a b, 1 ≤ x a + x b → (A a ∨ B b) ∧ (A b ∨ B a) := by
  let y (i : Bool × α) : R := minOf (bif i.1 then maxOf (2 - 2 * x i.2) 0 else 2 * x i.2) 1
  obtain ⟨θ, -, -, mean⟩ := exists_threshold_le_mean y (fun i =>
    bif i.1 then -indicator (x i.2 < 1) else indicator (x i.2 < 1))
    (fun ⟨side, a⟩ => by have := nonneg a; cases side <;> simp only [y, cond] <;> grind)
    (fun _ => by simp only [y]; grind)
  refine ⟨fun a => 1 ≤ x a ∨ y (false, a) > θ, fun a => 1 ≤ x a ∨ ¬y (true, a) > θ, ?_,
    fun _ h => ⟨.inl h, .inl h⟩, fun a b covered => ?_⟩
  · simp only [sum_pairs, sum_bool, cond, ← sum_add] at mean
    rw [← OrderedAdd.sub_nonneg_iff, ← sum_sub] at mean
    rw [← sum_indicator, ← sum_indicator, ← sum_mul_left, ← sum_add, ← OrderedAdd.sub_nonneg_iff, ← sum_sub]
    refine Std.le_trans mean (sum_mono fun a => ?_)
    clear mean
    by_cases light : x a < 1
    · have total : y (false, a) - y (true, a) = 2 * x a - 1 := by simp only [y, cond]; grind
      simp only [indicator_of light, Std.not_le.2 light, false_or]
      generalize y (false, a) = low, y (true, a) = high at total
      have : (indicator (¬high > θ) : R) = 1 - indicator (high > θ) := by clear total; grind
      rw [this]; grind_linarith
    · have heavy := Std.not_lt.1 light
      simp only [indicator_of_not light, heavy, true_or, indicator_of trivial]; grind_linarith
  · have below (a b : α) (h : 1 ≤ x a + x b) : y (true, b) ≤ y (false, a) := by
      have := nonneg a; clear mean covered; simp only [y, cond]; grind
    have side (a b : α) (h : 1 ≤ x a + x b) : y (false, a) > θ ∨ ¬y (true, b) > θ :=
      Classical.or_iff_not_imp_right.2 fun above => Std.lt_of_lt_of_le (Classical.not_not.1 above) (below a b h)
    exact ⟨(side a b covered).imp .inr .inr, (side b a (Semiring.add_comm (x a) _ ▸ covered)).imp .inr .inr⟩

theorem exists_rounded_cover {k : Nat} (rank : k = 1 ∨ k = 2) (nonneg : ∀ a, 0 ≤ x a) :
    ∃ A B : α → Prop, (card A : R) + card B ≤ k * ∑ a, x a ∧ ∀ S : α → Prop, card S ≤ k →
      1 ≤ ∑ a, indicator (S a) * x a → k ≤ card (fun a => A a ∧ S a) + card fun a => B a ∧ S a := by
  obtain rfl | rfl := rank
  · refine ⟨(1 ≤ x ·), fun _ => False, ?_, fun S small covered => ?_⟩
    · rw [card_eq_zero (A := fun _ => False) fun _ => id, Semiring.natCast_zero, Semiring.add_zero,
        Semiring.natCast_one, Semiring.one_mul, ← sum_indicator]
      exact sum_mono fun a => by have := nonneg a; grind
    · obtain ⟨a, mem, heavy⟩ | ⟨a, b, distinct, ha, hb, -⟩ := heavy_or_pair (Nat.le_succ_of_le small) covered
      · exact Nat.le_add_right_of_le (card_pos_iff.2 ⟨a, heavy, mem⟩)
      · exact absurd (Nat.le_trans (two_le_card distinct ha hb) small) (by decide)
  · obtain ⟨A, B, total, whole, halves⟩ := exists_halves nonneg
    refine ⟨A, B, Semiring.ofNat_eq_natCast (α := R) 2 ▸ total, fun S small covered => ?_⟩
    have inBoth {a b : α} (ha : A a ∧ S a) (hb : B b ∧ S b) :
        2 ≤ card (fun a => A a ∧ S a) + card fun a => B a ∧ S a :=
      Nat.add_le_add (card_pos_iff.2 ⟨a, ha⟩) (card_pos_iff.2 ⟨b, hb⟩)
    obtain ⟨a, mem, heavy⟩ | ⟨a, b, distinct, ha, hb, pair⟩ := heavy_or_pair small covered
    · exact inBoth ⟨(whole a heavy).1, mem⟩ ⟨(whole a heavy).2, mem⟩
    · obtain ⟨first | first, second | second⟩ := halves a b pair
      · exact Nat.le_add_right_of_le (two_le_card distinct ⟨first, ha⟩ ⟨second, hb⟩)
      · exact inBoth ⟨first, ha⟩ ⟨second, ha⟩
      · exact inBoth ⟨second, hb⟩ ⟨first, hb⟩
      · exact Nat.le_add_left_of_le (two_le_card distinct ⟨second, ha⟩ ⟨first, hb⟩)

end Innovation
