import Innovation.Math.Smallest
import Innovation.Probability.TotalVariation
import Innovation.Prover.Glue

/-!
# What is true of maxima, sums and distributions, in any model

Each lemma is in the form in which the claim language prints it. The rest are the steps by which a hypothesis is
taken apart.
-/

namespace Innovation.Prover.Facts

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω]

section Logic
variable {P Q : Prop} {A : Ω → Prop} {a b : R}

theorem not_not (h : ¬¬P) : P := Classical.not_not.1 h

theorem not_and (h : ¬(P ∧ Q)) : ¬P ∨ ¬Q := Classical.not_and_iff_not_or_not.1 h

theorem not_or (h : ¬(P ∨ Q)) : ¬P ∧ ¬Q := _root_.not_or.1 h

theorem implies (h : P → Q) : ¬P ∨ Q := not_or_of_imp h

theorem not_implies (h : ¬(P → Q)) : P ∧ ¬Q := Classical.not_imp.1 h

theorem iff (h : P ↔ Q) : (P → Q) ∧ (Q → P) := ⟨h.1, h.2⟩

theorem not_iff (h : ¬(P ↔ Q)) : ¬((P → Q) ∧ (Q → P)) := fun both => h ⟨both.1, both.2⟩

theorem not_forall (h : ¬∀ y, A y) : ∃ y, ¬A y := Classical.not_forall.1 h

theorem not_exists (h : ¬∃ y, A y) : ∀ y, ¬A y := _root_.not_exists.1 h

theorem le (h : a ≤ b) : ¬b < a := Std.not_lt.2 h

theorem not_le (h : ¬a ≤ b) : b < a := Std.not_le.1 h

theorem not_lt (h : ¬a < b) : b ≤ a := Std.not_lt.1 h

theorem trichotomy (a b : R) : a = b ∨ a < b ∨ b < a := by grind only

theorem whole_gap (h : a < b) (ha : Whole a) (hb : Whole b) : a + 1 ≤ b := (hb.gap ha).resolve_left (Std.not_le.2 h)

end Logic

theorem max_ge (a b : R) : a ≤ maxOf a b ∧ b ≤ maxOf a b := by grind

theorem max_le (a b : R) : (a < b → maxOf a b ≤ b) ∧ (¬a < b → maxOf a b ≤ a) := by grind

theorem min_le (a b : R) : minOf a b ≤ a ∧ minOf a b ≤ b := by grind

theorem min_ge (a b : R) : (a < b → a ≤ minOf a b) ∧ (¬a < b → b ≤ minOf a b) := by grind

theorem abs_nonneg (a : R) : 0 ≤ maxOf a (-a) := by grind

theorem abs_sq (a : R) : maxOf a (-a) ^ 2 = a ^ 2 := by rcases maxOf_cases a (-a) with h | h <;> rw [h.2] <;> grobner

theorem sq_le_sq {t a : R} (nonneg : 0 ≤ t) (h : t ≤ maxOf a (-a)) : t ^ 2 ≤ a ^ 2 :=
  abs_sq a ▸ pow_le_pow_left nonneg h 2

theorem inverse (a : R) : a ≠ 0 → a * (1 / a) = 1 := fun h => by grind only

theorem inverse_zero (a : R) : a = 0 → 1 / a = 0 := fun h => by rw [h, Field.div_zero]

variable (A : Ω → Prop) (f : Ω → R)

theorem le_largest : ∀ y, A y → f y ≤ largest A f := fun _ => Innovation.le_largest f

theorem largest_attained :
    ((∃ y, A y) → ∃ y, A y ∧ largest A f = f y) ∧ ((¬∃ y, A y) → largest A f = 0) :=
  ⟨fun h => ⟨_, (exists_largest h f).choose_spec.1, by rw [largest, dif_pos h]⟩, fun h => by rw [largest, dif_neg h]⟩

theorem smallest_le : ∀ y, A y → smallest A f ≤ f y := fun y h => by
  have := le_largest A (-f ·) y h
  unfold smallest; grind only

theorem smallest_attained :
    ((∃ y, A y) → ∃ y, A y ∧ smallest A f = f y) ∧ ((¬∃ y, A y) → smallest A f = 0) := by
  have ⟨nonempty, empty⟩ := largest_attained A (-f ·)
  exact ⟨fun h => (nonempty h).imp fun _ ⟨mem, value⟩ => ⟨mem, by rw [smallest, value, AddCommGroup.neg_neg]⟩,
    fun h => by rw [smallest, empty h, AddCommGroup.neg_zero]⟩

theorem heaviest : (∃ y, A y) → ∃ y, A y ∧ ∀ z, A z → f z ≤ f y := (exists_largest · f)

theorem count_of_exists : (indicator (∃ y, A y) : R) ≤ card A := by
  rcases indicator_cases (R := R) (∃ y, A y) with ⟨h, value⟩ | ⟨_, value⟩ <;> rw [value]
  · exact one_le_natCast (card_pos_iff.2 h)
  · exact natCast_nonneg

theorem count_of_not_forall : (indicator (¬∀ y, A y) : R) ≤ card fun y => ¬A y :=
  Std.le_trans (indicator_mono not_forall) (count_of_exists _)

theorem cauchy_schwarz (g : Ω → R) :
    (∑ y, indicator (A y) * (f y * g y)) ^ 2 ≤ (∑ y, indicator (A y) * f y ^ 2) * ∑ y, indicator (A y) * g y ^ 2 := by
  generalize ha : ∑ y, indicator (A y) * f y ^ 2 = a
  generalize hb : ∑ y, indicator (A y) * g y ^ 2 = b
  generalize hc : ∑ y, indicator (A y) * (f y * g y) = c
  have expand (s t : R) : 0 ≤ s ^ 2 * a + t ^ 2 * b - 2 * s * t * c := by
    rw [← ha, ← hb, ← hc, ← sum_mul_left, ← sum_mul_left, ← sum_mul_left, ← sum_add, ← sum_sub]
    exact sum_nonneg fun y => Std.le_trans (mul_nonneg (indicator_nonneg (A y)) (sq_nonneg (s * f y - t * g y)))
      (Std.le_of_eq (by generalize (indicator (A y) : R) = i; grobner))
  clear ha hb hc
  by_cases positive : 0 < a
  · exact le_of_mul_le_mul_left (by have := expand c a; clear expand; grind only) positive
  · have zero : a = 0 := by have := expand 1 0; clear expand; grind only
    by_cases h : c = 0
    · exact Std.le_of_eq (by rw [zero, h]; clear expand; grobner)
    · have := expand ((b + 1) / (2 * c)) 1
      rw [zero, show ((b + 1) / (2 * c)) ^ 2 * 0 + 1 ^ 2 * b - 2 * ((b + 1) / (2 * c)) * 1 * c = -1 by
        clear this expand; grind only] at this
      clear expand; grind only

theorem has_support (p : Distribution R Ω) : (1 : R) ≤ card fun y => 0 < p y :=
  one_le_natCast (card_pos_iff.2 p.exists_pos)

theorem abs_sub_le (p g : Distribution R Ω) (y : Ω) : maxOf (p y - g y) (-(p y - g y)) ≤ p y + g y := by
  have := p.nonneg y; have := g.nonneg y; grind

theorem within_TV (p g : Distribution R Ω) (A : Ω → Prop) :
    p.mass A - g.mass A ≤ TV p g ∧ g.mass A - p.mass A ≤ TV p g :=
  ⟨mass_sub_le_TV p g A, TV_comm g p ▸ mass_sub_le_TV g p A⟩

end Innovation.Prover.Facts
