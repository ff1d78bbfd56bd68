import Innovation.Prover.Glue
import Innovation.Prover.Laws.Basic

/-! # The steps by which a hypothesis is taken apart -/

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

variable (A : Ω → Prop) (f : Ω → R)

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

end Innovation.Prover.Facts
