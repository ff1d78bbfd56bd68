import Innovation.Framework.Regularity
import Innovation.Bounds.Pointwise
import Innovation.Probability.RandomSet

/-!
# The high-confidence bounds

Take the unobserved statement that `g` favours most. Except with probability `q` it is not a fact, and then
`g(H)` is at least the mass of every unobserved fact. There are at most `k = K − |O|` of those.

## Main statements

* `Unpredictable.peak_le`: that event.
* `Unpredictable.innovation_share`: `g(H) ≥ g(U)/(k + 1)` with probability `1 − q`.
* `Unpredictable.missingMass_share`: `g(H) ≥ Δ/(K + 1)` with probability `1 − q`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {X : Corpus Ω} {K : Nat} {q : R}

theorem Unpredictable.peak_le (h : Unpredictable D X q) (g : Distribution R Ω) :
    Pr[p ~ D, peak g p X ≤ g.mass (H p) | X] ≥ 1 - q :=
  h.possible.weaken ((posterior D X h.possible).Pr_heaviest_outside h.chance g h.nonneg) (Std.le_refl _)
    fun _ _ light => largest_le (g.mass_nonneg _) fun y fact => light y fact.1

/-- The unobserved facts hold at most `k` times the largest mass among them. -/
theorem Sparse.mass_U_le (sparse : Sparse D K) (possible : Possible D X) (g : Distribution R Ω) :
    (posterior D X possible).Surely fun p => g.mass (U X) ≤ (K - card (O X)) * peak g p X + g.mass (H p) :=
  ((surely_consistent possible).and (sparse.card_unseenFacts_le possible)).mono fun p ⟨consistent, few⟩ => by
    have := mass_le_card_mul_peak g p X
    have := mul_le_mul_of_nonneg_right few (peak_nonneg g p X)
    rw [consistent.mass_U]; grind only

theorem Unpredictable.peak_and_mass_le (h : Unpredictable D X q) (sparse : Sparse D K) (g : Distribution R Ω) :
    Pr[p ~ D, peak g p X ≤ g.mass (H p) ∧ g.mass (U X) ≤ g.mass (H p) * (K - card (O X) + 1) | X] ≥ 1 - q :=
  Std.le_trans (h.peak_le g) <| (sparse.mass_U_le h.possible g).Pr_mono fun p _ small => ⟨small, by
    have := sparse.card_O_le h.possible
    have := mul_le_mul_of_nonneg_left small (c := (K : R) - card (O X)) (by grind only)
    grind only⟩

theorem Sparse.unseen_add_one_pos (sparse : Sparse D K) (possible : Possible D X) :
    (0 : R) < K - card (O X) + 1 := by
  have := sparse.card_O_le possible; grind only

theorem Unpredictable.innovation_share (h : Unpredictable D X q) (sparse : Sparse D K) (g : Distribution R Ω) :
    Pr[p ~ D, g.mass (H p) ≥ g.mass (U X) / (K - card (O X) + 1) | X] ≥ 1 - q :=
  (posterior D X h.possible).Pr_share_outside h.chance g h.nonneg (sparse.card_unseenFacts_le h.possible)

theorem Unpredictable.hallucinates (h : Unpredictable D X q) (sparse : Sparse D K) {g : Distribution R Ω}
    (innovates : g.mass (U X) > 0) : Pr[p ~ D, g.mass (H p) > 0 | X] ≥ 1 - q :=
  h.possible.weaken (h.innovation_share sparse g) (Std.le_refl _) fun _ _ =>
    Std.lt_of_lt_of_le (div_pos innovates (sparse.unseen_add_one_pos h.possible))

theorem Unpredictable.missingMass_share (h : Unpredictable D X q) (sparse : Sparse D K) (g : Distribution R Ω)
    (π : Distribution R Ω → Partition Ω) :
    Pr[p ~ D, g.mass (H p) ≥ netMissingMass g p (π p) X / (K + 1) | X] ≥ 1 - q :=
  h.possible.weaken (h.peak_and_mass_le sparse g) (Std.le_refl _) fun p _ ⟨small, share⟩ => by
    have := netMissingMass_le g p (π p) X
    have := mul_le_mul_of_nonneg_left small (natCast_nonneg (a := card (O X)))
    refine (div_le_iff (natCast_add_one_pos K)).2 ?_
    generalize netMissingMass g p (π p) X = Δ at *
    grind only

/-- A calibrated model that faces missing mass rarely escapes hallucination. -/
theorem Unpredictable.calibrated_escape (h : Unpredictable D X q) (sparse : Sparse D K) (g : Distribution R Ω) :
    Pr[p ~ D, Calibrated g p ∧ p.mass (U X) > 0 ∧ g.mass (H p) = 0 | X] ≤ q := by
  let ν := posterior D X h.possible
  have avoided : ν.Pr (fun p => ¬(Calibrated g p ∧ p.mass (U X) > 0 ∧ g.mass (H p) = 0)) ≥ 1 - q :=
    h.possible.weaken (h.peak_and_mass_le sparse g) (Std.le_refl _) fun p _ ⟨_, share⟩ ⟨calibrated, missing, zero⟩ => by
      have := innovates_of_calibrated calibrated missing
      rw [zero] at share; grind only
  rw [ν.Pr_not] at avoided
  show ν.Pr _ ≤ q
  grind only

end Innovation
