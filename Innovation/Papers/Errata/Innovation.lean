import Innovation.Papers.Notation
import Innovation.Papers.Settings

/-!
# A step in the proof of Theorem 4.1

The theorem of Das and Srivastava stands as printed.
-/

namespace Innovation.Erratum

open Lean.Grind Std Paper

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {X : Corpus Ω}

/-- The case that the proof of Theorem 4.1 leaves out. -/
@[catalogued slip {
  id := "erratum-no-innovation", title := "The proof of Theorem 4.1 divides by g(U)", corrects := ["4.1", "A.2"]
  statement := r"The proofs of Theorems 4.1 and A.2 cancel $g(U)$, which may be $0$. The statements are unaffected:
    if $g(U) = 0$, then $g(H) \ge t \, g(U)$ has probability $1$ for every $t$." }]
theorem no_innovation (A : LanguageModel R Ω) (possible : Possible D X) (none : g(U) = 0) (t : R) :
    Surely[g(H) ≥ t * g(U) | X] :=
  (posterior D X possible).surely_of_forall fun p => by rw [none, Semiring.mul_zero]; exact (A X).mass_nonneg _

end Innovation.Erratum
