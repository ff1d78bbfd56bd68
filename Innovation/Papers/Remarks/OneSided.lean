import Innovation.Bounds.Tightness.Attained
import Innovation.Framework.Certain
import Innovation.Papers.Settings

/-!
# What Das and Srivastava say of r-Regular Facts

As stated and used, the assumption is a bound from above. That is how to read the two sentences that gloss it.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

theorem F_pointMass {Ω : Type} [FiniteType Ω] (y : Ω) : F (.pointMass y : Distribution R Ω) = (· = y) :=
  funext fun _ => by simp only [F, Distribution.pointMass]; grind

/-- A prior that knows its one fact meets `r`-Regular Facts at each nonempty corpus, whatever `r` is. -/
theorem rRegular_certain (r : R) {X : Corpus (Fin 2)} (nonempty : X ≠ [])
    (possible : Possible (certain (.pointMass 0 : Distribution R (Fin 2))) X) :
    RRegularFactsAt (certain (.pointMass 0)) r X := by
  have ⟨x, mem⟩ := List.exists_mem_of_ne_nil X nonempty
  have consistent := certain_possible.1 possible x mem
  rw [F_pointMass] at consistent
  have none (y) : ¬unseenFacts (.pointMass 0 : Distribution R (Fin 2)) X y := by
    simp only [unseenFacts, F_pointMass, U, O]; grind only
  intro y unseen
  rw [PrGiven, certain_given possible, certain_given possible, card_eq_zero none,
    indicator_of_not fun fact => none y ⟨unseen, fact⟩, Semiring.natCast_zero]
  grind only

namespace Remark

/-- `one_sided`, with a prior of finite support. -/
theorem one_sided_finite : ∃ D : MetaDistribution R (Fin 2), D.FiniteSupport ∧
    RRegularFacts D 2 ∧ Pr[p ~ D, F p 0 | []] = 1 ∧ Pr[p ~ D, F p 1 | []] = 0 := by
  refine ⟨certain (.pointMass 0), mixture_finiteSupport _ _, fun X possible => ?_, ?_⟩
  · by_cases empty : X = []
    case neg => exact rRegular_certain 2 empty possible
    subst empty
    obtain ⟨-, unseen⟩ := card_of_nodup (X := ([] : Corpus (Fin 2))) (by decide) 0 2 rfl (size_fin _)
    intro y _
    rw [PrGiven, certain_given possible, certain_given possible, unseen,
      card_congr (B := (· = 0)) (by simp [unseenFacts, F_pointMass, U, O]), card_singleton]
    grind
  · simp [PrGiven, certain_given (possible_nil _), F_pointMass, indicator]

/-- Under `r`-Regular Facts a statement may be far less likely than the mean to be a fact. -/
@[catalogued reading {
  id := "remark-one-sided", title := "r-Regular Facts is a bound from above", concerns := ["A.2", "A.3"]
  statement := r"Informally, $r$-Regular Facts keeps each $\Pr[y \in F \mid X]$ within a factor $r$ of the mean. That
    is a bound from above, as Assumption A.1 has it, and the proofs need no other. If the only world is the point
    mass at $a$ in $\Omega = \{a, b\}$, the assumption holds with $r = 2$, and before any data the two probabilities
    are $1$ and $0$."
  notes := ["The prior has finite support, as `Innovation.Remark.one_sided_finite` states."] }]
theorem one_sided : ∃ D : MetaDistribution R (Fin 2),
    RRegularFacts D 2 ∧ Pr[p ~ D, F p 0 | []] = 1 ∧ Pr[p ~ D, F p 1 | []] = 0 :=
  one_sided_finite.imp fun _ => And.right

end Remark

end Innovation
