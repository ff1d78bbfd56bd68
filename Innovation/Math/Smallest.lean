import Innovation.Math.Largest

/-!
# The smallest value on a set

`smallest A f` is the minimum of `f` over `A`, and 0 when `A` is empty.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {α : Type} [FiniteType α]

/-- The minimum $\min_{a \in A} f(a)$; 0 if $A$ is empty. -/
noncomputable def smallest (A : α → Prop) (f : α → R) : R := -largest A fun a => -f a

end Innovation
