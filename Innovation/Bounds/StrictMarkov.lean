import Innovation.Bounds.Markov

/-!
# Markov's bound on the unobserved facts is never attained

The model's mass on the unobserved facts takes finitely many values. So where it exceeds a threshold, it does so by
a margin, and Markov's inequality applies a little higher up.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type}

/-- A sum over a subset takes finitely many values, so those above `t` stay clear of it. -/
private theorem exists_clearance (f : Ω → R) (l : List Ω) (t : R) : ∃ s, t < s ∧
    ∀ S : Ω → Prop, t < listSum l (fun y => indicator (S y) * f y) → s ≤ listSum l fun y => indicator (S y) * f y := by
  classical
  induction l generalizing t with
  | nil => exact ⟨if t < 0 then 0 else t + 1, by grind, by grind [listSum]⟩
  | cons y l ih =>
    have ⟨⟨a, _, without⟩, ⟨b, _, with_y⟩⟩ := And.intro (ih t) (ih (t - f y))
    refine ⟨if a < b + f y then a else b + f y, by clear ih without with_y; grind, fun S => ?_⟩
    have := without S; have := with_y S
    clear ih without with_y; grind [listSum]

variable [FiniteType Ω] {D : MetaDistribution R Ω} {X : Corpus Ω} {q δ : R}

theorem Unpredictable.unseenFacts_le_strict (h : Unpredictable D X q) (g : Distribution R Ω) (hδ : 0 < δ) :
    Pr[p ~ D, g.mass (unseenFacts p X) ≤ q * g.mass (U X) / δ | X] > 1 - δ := by
  let ν := posterior D X h.possible
  have ⟨s, above, reached⟩ := exists_clearance g FiniteType.elems (q * g.mass (U X) / δ)
  have positive : 0 < s :=
    Std.lt_of_le_of_lt (div_nonneg (mul_nonneg h.nonneg (g.mass_nonneg _)) (Std.le_of_lt hδ)) above
  have tail : ν.Pr (fun p => s ≤ g.mass (unseenFacts p X)) < δ := by
    have := Std.le_trans (ν.markov (fun p => g.mass_nonneg (unseenFacts p X)) s) (h.expect_unseenFacts g)
    exact Std.not_le.1 fun often => Std.not_le.2 ((div_lt_iff hδ).1 above)
      (Std.le_trans (mul_le_mul_of_nonneg_left often (Std.le_of_lt positive)) this)
  refine Std.lt_of_lt_of_le (b := ν.Pr fun p => ¬s ≤ g.mass (unseenFacts p X)) ?_
    (ν.Pr_mono fun p below => Std.not_lt.1 fun exceeds => below (reached _ exceeds))
  rw [ν.Pr_not]; clear reached; grind_linarith

end Innovation
