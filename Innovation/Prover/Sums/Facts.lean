import Innovation.Prover.Glue
import Innovation.Prover.Laws.Basic
import Innovation.Textbook.Squares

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

theorem here_and_elsewhere {a} (here : a = a → A a) (elsewhere : ∀ y, ¬y = a → A y) : ∀ y, A y :=
  fun y => (Classical.em (y = a)).elim (· ▸ here rfl) (elsewhere y)

theorem not_exists (h : ¬∃ y, A y) : ∀ y, ¬A y := _root_.not_exists.1 h

theorem le (h : a ≤ b) : ¬b < a := Std.not_lt.2 h

theorem not_le (h : ¬a ≤ b) : b < a := Std.not_le.1 h

theorem not_lt (h : ¬a < b) : b ≤ a := Std.not_lt.1 h

theorem trichotomy (a b : R) : a = b ∨ a < b ∨ b < a := by grind only

theorem whole_gap (h : a < b) (ha : Whole a) (hb : Whole b) : a + 1 ≤ b := (hb.gap ha).resolve_left (Std.not_le.2 h)

end Logic

variable (A : Ω → Prop) (f : Ω → R)

theorem cauchy_schwarz (g : Ω → R) :
    (∑ y, indicator (A y) * (f y * g y)) ^ 2 ≤ (∑ y, indicator (A y) * f y ^ 2) * ∑ y, indicator (A y) * g y ^ 2 :=
  Textbook.sum_of_products A f g

end Innovation.Prover.Facts
