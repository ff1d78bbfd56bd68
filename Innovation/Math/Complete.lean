import Innovation.Math.Archimedean

/-!
# Complete ordered fields

A field is complete when each nonempty set that is bounded above has a least upper bound. Up to
isomorphism only the reals are. A complete field is Archimedean.

## Main definitions

* `IsSup S b`: `b` is the least upper bound of `S`.
* `Complete R`.
-/

namespace Innovation

open Lean.Grind Std

/-- `b` is the least upper bound of `S`: $b = \sup S$. -/
structure IsSup {R : Type} [LE R] (S : R → Prop) (b : R) : Prop where
  /-- It is an upper bound. -/
  upper : ∀ x, S x → x ≤ b
  /-- No upper bound is smaller. -/
  least : ∀ c, (∀ x, S x → x ≤ c) → b ≤ c

/-- Every nonempty set that is bounded above has a least upper bound. -/
class Complete (R : Type) [LE R] : Prop where
  /-- Every nonempty set that is bounded above has a least upper bound. -/
  exists_sup (S : R → Prop) : (∃ x, S x) → (∃ c, ∀ x, S x → x ≤ c) → ∃ b, IsSup S b

export Complete (exists_sup)

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

instance Complete.archimedean [Complete R] : Archimedean R where
  exists_nat_gt c := Classical.byContradiction fun none => by
    obtain ⟨b, sup⟩ := exists_sup (fun x : R => ∃ n : Nat, x = n) ⟨_, 0, rfl⟩
      ⟨c, fun _ ⟨n, h⟩ => h ▸ Std.not_lt.1 fun lt => none ⟨n, lt⟩⟩
    have := sup.least (b - 1) fun _ ⟨n, h⟩ => by
      have := sup.upper _ ⟨n + 1, (Semiring.natCast_succ n).symm⟩
      rw [h]; grind_linarith
    grind_linarith

end Innovation
