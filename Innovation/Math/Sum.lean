import Innovation.Math.Finite
import Innovation.Math.OrderedField

/-!
# Finite sums

## Main definitions

* `∑ a, f a` and `∏ a, f a`: the sum and the product over a finite type.
* `listSum l f` and `listProd l f`: the same over a list, for proofs by induction.
-/

namespace Innovation

open Lean.Grind Std FiniteType

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {α β : Type}

/-- The sum of `f` over a list. -/
def listSum : List α → (α → R) → R
  | [], _ => 0
  | a :: l, f => f a + listSum l f

/-- The product of `f` over a list. -/
def listProd : List α → (α → R) → R
  | [], _ => 1
  | a :: l, f => f a * listProd l f

theorem listSum_append (l m : List α) (f : α → R) : listSum (l ++ m) f = listSum l f + listSum m f := by
  induction l <;> grind [listSum]

theorem listSum_map (l : List β) (e : β → α) (f : α → R) :
    listSum (l.map e) f = listSum l fun b => f (e b) := by
  induction l <;> simp [listSum, *]

theorem listProd_nonneg {l : List α} {f : α → R} (h : ∀ a, 0 ≤ f a) : 0 ≤ listProd l f := by
  induction l with
  | nil => exact OrderedRing.zero_le_one
  | cons a l ih => exact mul_nonneg (h a) ih

variable [FiniteType α] [FiniteType β]

/-- The sum of `f` over a finite type, written `∑ a, f a`. -/
def sum (f : α → R) : R := listSum elems f

/-- The product of `f` over a finite type, written `∏ a, f a`. -/
def prod (f : α → R) : R := listProd elems f

@[inherit_doc sum] scoped macro (name := sumNotation) (priority := low)
    "∑ " a:Lean.explicitBinders ", " f:term:67 : term =>
  (⟨·⟩) <$> Lean.expandExplicitBinders ``sum a f

@[inherit_doc prod] scoped macro (name := prodNotation) (priority := low)
    "∏ " a:Lean.explicitBinders ", " f:term:67 : term =>
  (⟨·⟩) <$> Lean.expandExplicitBinders ``prod a f

-- Mathlib has the same two notations. They keep its meaning, unless `Arithmetic` is open.
namespace Arithmetic
attribute [scoped term_parser high] sumNotation prodNotation
end Arithmetic

/-- Prints `sum` with its notation. -/
@[scoped app_unexpander sum] def unexpandSum : Lean.PrettyPrinter.Unexpander
  | `($_ fun $a:ident => $f) => `(∑ $a:ident, $f)
  | _ => throw ()

/-- Prints `prod` with its notation. -/
@[scoped app_unexpander prod] def unexpandProd : Lean.PrettyPrinter.Unexpander
  | `($_ fun $a:ident => $f) => `(∏ $a:ident, $f)
  | _ => throw ()

variable {f g : α → R}

theorem sum_congr (h : ∀ a, f a = g a) : ∑ a, f a = ∑ a, g a := congrArg sum (funext h)

theorem sum_add (f g : α → R) : ∑ a, (f a + g a) = ∑ a, f a + ∑ a, g a := by
  unfold sum; induction (elems : List α) <;> grind [listSum]

theorem sum_mul_left (c : R) (f : α → R) : ∑ a, c * f a = c * ∑ a, f a := by
  unfold sum; induction (elems : List α) <;> grind [listSum]

theorem sum_const (c : R) : ∑ _a : α, c = size α * c := by
  unfold sum size; induction (elems : List α) <;> simp only [listSum, List.length] <;> grind

theorem sum_mono (h : ∀ a, f a ≤ g a) : ∑ a, f a ≤ ∑ a, g a := by
  unfold sum; induction (elems : List α) <;> grind [listSum]

theorem sum_mul_right (c : R) (f : α → R) : ∑ a, f a * c = (∑ a, f a) * c := by
  simp only [CommSemiring.mul_comm _ c, sum_mul_left]

theorem sum_div (c : R) (f : α → R) : ∑ a, f a / c = (∑ a, f a) / c := by
  simp only [Field.div_eq_mul_inv, sum_mul_right]

theorem sum_sub (f g : α → R) : ∑ a, (f a - g a) = ∑ a, f a - ∑ a, g a := by
  unfold sum; induction (elems : List α) <;> grind [listSum]

theorem sum_eq_zero (h : ∀ a, f a = 0) : ∑ a, f a = 0 := by
  rw [sum_congr h, sum_const, Semiring.mul_zero]

theorem sum_nonneg (h : ∀ a, 0 ≤ f a) : 0 ≤ ∑ a, f a := by
  simpa only [sum_const, Semiring.mul_zero] using sum_mono h

theorem sum_comm (f : α → β → R) : ∑ a, ∑ b, f a b = ∑ b, ∑ a, f a b := by
  show listSum elems _ = ∑ b, listSum elems _
  induction (elems : List α) with
  | nil => exact (sum_eq_zero fun _ => rfl).symm
  | cons a l ih => simp only [listSum, sum_add, ih]

theorem sum_indicator (A : α → Prop) : ∑ a, (indicator (A a) : R) = card A := by
  unfold sum card
  induction (elems : List α) with
  | nil => exact Semiring.natCast_zero.symm
  | cons a l ih => by_cases h : A a <;> rw [listSum, ih] <;> simp [h] <;> grind

theorem sum_eq_single (a : α) (h : ∀ b, b ≠ a → f b = 0) : ∑ b, f b = f a := by
  rw [sum_congr (g := fun b => indicator (b = a) * f a) (by grind), sum_mul_right, sum_indicator,
    card_singleton]
  grind

theorem sum_indicator_eq (a : α) (f : α → R) : ∑ b, indicator (b = a) * f b = f a := by
  rw [sum_eq_single a] <;> grind

theorem le_sum (h : ∀ a, 0 ≤ f a) (a : α) : f a ≤ ∑ b, f b := by
  rw [← sum_indicator_eq a f]; exact sum_mono (by grind)

theorem exists_pos_of_sum_pos (h : 0 < ∑ a, f a) : ∃ a, 0 < f a := by
  refine Classical.byContradiction fun none => ?_
  have := sum_mono (f := f) (g := fun _ => 0) (by grind)
  rw [sum_const] at this; grind

theorem eq_of_sum_eq (le : ∀ a, f a ≤ g a) (h : ∑ a, f a = ∑ a, g a) (a : α) : f a = g a := by
  have := le_sum (f := fun a => g a - f a) (by grind) a
  rw [sum_sub] at this; grind

/-- A sum may be taken fibre by fibre. -/
theorem sum_fibres (e : α → β) (f : α → R) : ∑ b, ∑ a, indicator (b = e a) * f a = ∑ a, f a := by
  rw [sum_comm]; exact sum_congr fun a => sum_indicator_eq (e a) fun _ => f a

/-- A sum is unchanged by a change of variable. -/
theorem sum_reindex (e : β → α) (inverse : α → β) (left : ∀ b, inverse (e b) = b)
    (right : ∀ a, e (inverse a) = a) (f : α → R) : ∑ b, f (e b) = ∑ a, f a := by
  rw [← sum_fibres e]
  exact sum_congr fun a => by rw [sum_eq_single (inverse a)] <;> grind

theorem sum_pairs (f : α × β → R) : ∑ x, f x = ∑ a, ∑ b, f (a, b) := by
  rw [← sum_fibres Prod.fst]
  refine sum_congr fun a => ?_
  rw [← sum_fibres Prod.snd]
  exact sum_congr fun b => by rw [sum_eq_single (a, b)] <;> grind

theorem sum_option (f : Option α → R) : ∑ x, f x = f none + ∑ a, f (some a) :=
  congrArg (f none + ·) (listSum_map _ _ _)

theorem sum_bool (f : Bool → R) : ∑ b, f b = f false + f true :=
  congrArg (f false + ·) (Semiring.add_zero _)

theorem sum_fin_succ {n : Nat} (f : Fin (n + 1) → R) : ∑ i, f i = f 0 + ∑ i : Fin n, f i.succ := by
  show listSum (List.finRange _) _ = _
  rw [List.finRange_succ, listSum, listSum_map]; rfl

theorem sum_fin_zero (f : Fin 0 → R) : ∑ i, f i = 0 := sum_eq_zero (·.elim0)

/-- A function on a nonempty subset has a largest value. -/
theorem exists_largest {A : α → Prop} (nonempty : ∃ a, A a) (f : α → R) :
    ∃ a, A a ∧ ∀ b, A b → f b ≤ f a := by
  suffices ∀ l : List α, ∃ a, A a ∧ ∀ b ∈ l, A b → f b ≤ f a by
    simpa only [complete, true_implies] using this elems
  intro l
  induction l with
  | nil => simpa using nonempty
  | cons x l ih =>
    obtain ⟨a, ha, largest⟩ := ih
    by_cases h : A x ∧ f a ≤ f x
    · exact ⟨x, by grind⟩
    · exact ⟨a, by grind⟩

end Innovation
