/-
Stand-ins for what Mathlib puts in the root namespace and the library, its certificates or `Lean.Grind` also name.
The names, the shapes of their arguments and the priorities of instances and notations follow Mathlib's source.
A test puts this text after the imports of a file.
-/

section
universe u v
variable {α : Type u} {β : Type v}

class Semiring (α : Type u) extends Add α, Mul α, NatCast α, Zero α, One α where
  zero_mul (a : α) : 0 * a = 0
  one_mul (a : α) : 1 * a = a
class CommSemiring (α : Type u) extends Semiring α
class Ring (α : Type u) extends Semiring α, Sub α
class CommRing (α : Type u) extends Ring α
class Field (α : Type u) extends CommRing α, Div α
class LinearOrder (α : Type u) extends LE α, LT α
class OrderedRing (α : Type u) extends Ring α, LinearOrder α
class IsLinearOrder (α : Type u) (r : α → α → Prop) : Prop
class IsPreorder (α : Type u) (r : α → α → Prop) : Prop
class Archimedean (α : Type u) [Semiring α] [LinearOrder α] : Prop
class CompleteLattice (α : Type u)
class TopologicalSpace (α : Type u)
class Fintype (α : Type u)
instance (n : Nat) : Fintype (Fin n) := {}

class Nat.AtLeastTwo (n : Nat) : Prop
instance (n : Nat) : Nat.AtLeastTwo (n + 2) := {}
instance (priority := 100) instOfNatAtLeastTwo {n : Nat} [NatCast α] [n.AtLeastTwo] : OfNat α n := ⟨n.cast⟩

def Set (α : Type u) := α → Prop
def Symmetric (r : α → α → Prop) := ∀ ⦃x y⦄, r x y → r y x
structure Part (α : Type u)
structure Finset (α : Type u)
structure Partition [CompleteLattice α] (s : α)
structure TopologicalSpace.Opens (α : Type u) [TopologicalSpace α]
structure Distribution [TopologicalSpace α] (Ω : TopologicalSpace.Opens α) (F : Type v) (n : Nat)

def Finset.univ [Fintype α] : Finset α := {}
def Finset.sum [Semiring β] (_ : Finset α) (_ : α → β) : β := 0
def Finset.prod [Semiring β] (_ : Finset α) (_ : α → β) : β := 1
syntax bigOpBinder := term:max ((" : " term) <|> binderPred)?
syntax "∑ " bigOpBinder ", " term:67 : term
syntax "∏ " bigOpBinder ", " term:67 : term
macro_rules
  | `(∑ $x:term, $f) => `(Finset.sum Finset.univ fun $x => $f)
  | `(∑ $x:term : $type, $f) => `(Finset.sum (Finset.univ : Finset $type) fun $x => $f)
  | `(∏ $x:term, $f) => `(Finset.prod Finset.univ fun $x => $f)

def abs [Ring α] (a : α) := a
macro:max atomic("|" noWs) a:term noWs "|" : term => `(abs $a)
notation "‖" a "‖" => abs a

def Real := Rat
notation "ℕ" => Nat
notation "ℝ" => Real
instance (priority := 100) : Lean.Grind.Field ℝ := inferInstanceAs (Lean.Grind.Field Rat)
instance : LinearOrder ℝ := { le := (· ≤ · : Rat → Rat → Prop), lt := (· < · : Rat → Rat → Prop) }
instance : Std.IsLinearOrder ℝ := inferInstanceAs (Std.IsLinearOrder Rat)
instance : Std.LawfulOrderLT ℝ := inferInstanceAs (Std.LawfulOrderLT Rat)
instance : Lean.Grind.OrderedRing ℝ := inferInstanceAs (Lean.Grind.OrderedRing Rat)
instance : Semiring ℝ where
  natCast := Lean.Grind.Semiring.natCast.natCast
  zero_mul := Lean.Grind.Semiring.zero_mul
  one_mul := Lean.Grind.Semiring.one_mul

open Lean in
/-- Declares lemmas that, like Mathlib's, apply to `ℝ` and not to a field that has only the classes of Lean's core. -/
local macro "lemmas " names:ident* : command => do
  let declare name := `(theorem $name {α : Type} [Semiring α] {P : α → Prop} {a : α} (h : P a) : P a := h)
  return ⟨mkNullNode (← names.mapM declare)⟩

lemmas mul_nonneg mul_pos mul_le_mul mul_le_mul_of_nonneg_left mul_le_mul_of_nonneg_right le_of_mul_le_mul_left
  le_div_iff lt_div_iff div_le_iff div_lt_iff div_nonneg div_pos div_le_div_of_nonneg_right div_le_div_of_nonneg_left
  div_le_one pow_nonneg pow_pos sq_nonneg pow_le_pow_left le_of_sq_le_sq sub_le_sub_right sub_le_sub_left
  exists_nat_gt le_refl le_trans le_antisymm le_total le_of_lt le_of_eq lt_trans lt_of_le_of_lt lt_of_lt_of_le
  ne_of_lt ne_of_gt not_le not_lt add_nonneg add_pos add_le_add sub_nonneg sub_pos sub_le_sub neg_le_neg mul_comm
  add_comm mul_assoc add_assoc mul_one one_mul mul_zero zero_mul zero_le_one zero_lt_one div_mul_cancel div_self
  div_eq_mul_inv div_le_div mul_div_assoc mul_ne_zero div_ne_zero pow_ne_zero pow_le_one inv_pos abs_le abs_nonneg
  le_max_left le_max_right max_le le_min min_le_left min_le_right mul_self_nonneg not_or_of_imp by_contra

end
