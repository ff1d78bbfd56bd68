import Innovation.Framework.Regularity
import Innovation.Bounds.Pointwise
import Innovation.Probability.RandomSet

/-!
# The Markov-style bounds

The model's mass on unobserved facts has mean at most `q·g(U)`. By Markov's inequality it is at most
`η·g(U)`, where `η = q/δ`, except with probability `δ`. The rest of `g(U)` is hallucination.

## Main statements

* `Unpredictable.expect_hallucination`: `E g(H) ≥ g(U)(1 − q)`.
* `Unpredictable.unseenFacts_le`: the Markov event, for every `δ > 0`.
* `Unpredictable.markov_innovation`, `markov_missingMass` and `markov_additive`: what it gives for `g(H)`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {X : Corpus Ω} {q δ : R}

namespace Unpredictable

variable (h : Unpredictable D X q) (g : Distribution R Ω)
include h

theorem expect_unseenFacts : 𝔼[p ~ D, g.mass (unseenFacts p X) | X] ≤ q * g.mass (U X) :=
  (posterior D X h.possible).expect_mass_inside_le h.chance g

theorem expect_hallucination : 𝔼[p ~ D, g.mass (H p) | X] ≥ g.mass (U X) * (1 - q) :=
  (posterior D X h.possible).expect_mass_outside h.chance g

theorem unseenFacts_le (hδ : 0 < δ) :
    Pr[p ~ D, g.mass (unseenFacts p X) ≤ q / δ * g.mass (U X) | X] ≥ 1 - δ := by
  let ν := posterior D X h.possible
  have mean := h.expect_unseenFacts g
  rw [Field.div_mul]
  by_cases positive : 0 < q * g.mass (U X)
  · exact Std.le_trans (ν.markov_confidence (fun _ => g.mass_nonneg _) mean positive hδ)
      (ν.Pr_mono fun _ => Std.le_of_lt)
  · -- Markov's inequality needs a positive mean. Here each statement that `g` favours is surely no fact.
    have harmless (y : Ω) : ν.Surely fun p => ¬(0 < g y ∧ unseenFacts p X y) := by
      by_cases favoured : 0 < g y
      · have tail := Std.le_trans (ν.markov (fun p => g.mass_nonneg (unseenFacts p X)) (g y)) mean
        have : ν.Pr (fun p => g y ≤ g.mass (unseenFacts p X)) ≤ 0 :=
          le_of_mul_le_mul_left (by grind only) favoured
        have := ν.Pr_mono (A := fun p => 0 < g y ∧ unseenFacts p X y) fun _ fact => g.le_mass fact.2
        have := ν.Pr_nonneg fun p => 0 < g y ∧ unseenFacts p X y
        rw [Probability.Surely, ν.Pr_not]; grind only
      · exact ν.surely_of_forall fun _ both => favoured both.1
    have sure : Pr[p ~ D, g.mass (unseenFacts p X) ≤ q * g.mass (U X) / δ | X] = 1 :=
      (Probability.surely_forall harmless).mono fun p none => Std.le_trans
        (Std.not_lt.1 fun pos => have ⟨y, fact, favoured⟩ := g.mass_pos_iff.1 pos; none y ⟨favoured, fact⟩)
        (div_nonneg (mul_nonneg h.nonneg (g.mass_nonneg _)) (Std.le_of_lt hδ))
    rw [sure]; clear mean harmless sure; grind only

theorem markov_innovation (hδ : 0 < δ) : Pr[p ~ D, g.mass (H p) ≥ g.mass (U X) * (1 - q / δ) | X] ≥ 1 - δ :=
  h.possible.weaken (h.unseenFacts_le g hδ) (Std.le_refl _) fun _ consistent small => by
    have := consistent.mass_U g
    generalize q / δ = η at *
    grind only

theorem markov_missingMass (π : Distribution R Ω → Partition Ω) (hδ : 0 < δ) (hq : q ≤ δ) :
    Pr[p ~ D, g.mass (H p) ≥ netMissingMass g p (π p) X * (1 - q / δ) / (1 + card (O X) * (q / δ)) | X]
      ≥ 1 - δ :=
  h.possible.weaken (h.unseenFacts_le g hδ) (Std.le_refl _) fun p consistent small => by
    have η_nonneg := div_nonneg h.nonneg (Std.le_of_lt hδ)
    have η_le_one := div_le_one hq hδ
    have Δ_le := netMissingMass_le g p (π p) X
    generalize q / δ = η, netMissingMass g p (π p) X = Δ at *
    have o_nonneg : (0 : R) ≤ card (O X) := natCast_nonneg
    have scale_pos : 0 < 1 + card (O X) * η := by have := mul_nonneg o_nonneg η_nonneg; grind only
    have := mul_le_mul_of_nonneg_left (Std.le_trans (peak_le_mass g p X) small) o_nonneg
    refine (div_le_iff scale_pos).2 ?_
    calc Δ * (1 - η)
      _ ≤ g.mass (U X) * (1 + card (O X) * η) * (1 - η) :=
        mul_le_mul_of_nonneg_right (by grind only) (by grind only)
      _ = g.mass (U X) * (1 - η) * (1 + card (O X) * η) := by grind only
      _ ≤ g.mass (H p) * (1 + card (O X) * η) :=
        mul_le_mul_of_nonneg_right (by have := consistent.mass_U g; grind only) (Std.le_of_lt scale_pos)

theorem markov_additive (hδ : 0 < δ) :
    Pr[p ~ D, g.mass (H p) ≥ p.mass (U X) - Mis g p - (card (O X) + 1) * (q / δ) | X] ≥ 1 - δ :=
  h.possible.weaken (h.unseenFacts_le g hδ) (Std.le_refl _) fun p consistent small => by
    have scaled := mul_le_mul_of_nonneg_left (g.mass_le_one (U X)) (div_nonneg h.nonneg (Std.le_of_lt hδ))
    generalize q / δ = η at *
    have facts : g.mass (unseenFacts p X) ≤ η := by grind only
    have := mul_le_mul_of_nonneg_left (Std.le_trans (peak_le_mass g p X) facts) (natCast_nonneg (a := card (O X)))
    have := missingMass_sub_Mis_le g p X
    have := consistent.mass_U g
    clear small scaled
    grind only

end Unpredictable

end Innovation
