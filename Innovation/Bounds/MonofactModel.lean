import Innovation.Bounds.Pointwise
import Innovation.Framework.Joint
import Innovation.Probability.Blend
import Innovation.Probability.GoodTuring.Confidence

/-!
# A model that hallucinates at the monofact rate at most

It gives the unobserved statements the Good-Turing estimate of their mass. So it is miscalibrated only by the error of
that estimate.

## Main definitions

* `monofactModel`.

## Main statements

* `monofactModel_likely`: `g(H) ≤ sr`, and `Mis` is small with probability `1 − γ`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω]

/-- A model that is constant on a set and on its complement is miscalibrated by at most its error on that set. -/
theorem Mis_le_of_two_levels {g : Distribution R Ω} (p : Distribution R Ω) {S : Ω → Prop}
    (levels : ∀ y z, (S y ↔ S z) → g y = g z) : Mis g p ≤ absOf (p.mass S - g.mass S) := by
  let h := coarsen p (levelSets g)
  let A (y : Ω) := h y ≤ g y
  have closed (y z : Ω) (same : g z = g y) (mem : A y) : A z :=
    show h z ≤ g z from same ▸ (coarsen_eq_of_cell p (levelSets g) same).symm ▸ mem
  have attained : Mis g p = g.mass A - p.mass A := by
    rw [← coarsen_mass p (levelSets g) A closed, Mis, TV_eq_sum_excess, Distribution.mass, Distribution.mass, ← sum_sub]
    exact sum_congr fun y => by clear closed levels; grind
  have side (C : Ω → Prop) (flat : ∀ y z, C y → C z → g z = g y) :
      g.mass (fun y => A y ∧ C y) - p.mass (fun y => A y ∧ C y) ≤ maxOf (g.mass C - p.mass C) 0 := by
    by_cases meets : ∃ y, A y ∧ C y
    · obtain ⟨y, mem, inside⟩ := meets
      have all (z) : A z ∧ C z ↔ C z := and_iff_right_of_imp fun hz => closed y z (flat y z inside hz) mem
      simp only [all]; clear all closed attained flat levels; grind
    · rw [g.mass_eq_zero fun y h => (meets ⟨y, h⟩).elim, p.mass_eq_zero fun y h => (meets ⟨y, h⟩).elim]
      clear closed attained flat levels meets; grind
  have inside := side S fun y z hy hz => levels z y (iff_of_true hz hy)
  have outside := side (¬S ·) fun y z hy hz => levels z y (iff_of_false hz hy)
  rw [g.mass_not, p.mass_not] at outside
  rw [attained, g.mass_split A S, p.mass_split A S]
  clear side attained closed levels
  grind

variable [Nonempty Ω]

open Classical in
/-- The monofact model spreads the singleton rate evenly over the unobserved statements, and the rest evenly over the
observed ones: $g(y) = \mathrm{sr}/|U|$ on $U$, and $(1 - \mathrm{sr})/|O|$ on $O$. If either set is empty, it is
uniform. -/
noncomputable def monofactModel : LanguageModel R Ω := fun X =>
  if both : (∃ y, U X y) ∧ ∃ y, O X y then
    (Distribution.uniformOn (U X) both.1).blend (.uniformOn (O X) both.2) (singletonRate some X)
      (singletonRate_nonneg _ _) (singletonRate_le_one _ _)
  else .uniform

theorem monofactModel_spec (p : Distribution R Ω) {X : Corpus Ω} (seen : ∃ y, O X y) :
    (monofactModel X : Distribution R Ω).mass (U X) ≤ singletonRate some X ∧
      Mis (monofactModel X) p ≤ absOf (p.mass (U X) - singletonRate some X) := by
  unfold monofactModel
  split
  next both =>
    generalize made : Distribution.blend (R := R) (Ω := Ω) _ _ _ _ _ = g
    have rate : g.mass (U X) = singletonRate some X := by
      have := Std.ne_of_lt (natCast_pos (R := R) (card_pos_iff.2 both.1))
      rw [← made, Distribution.blend_mass, Distribution.uniformOn_mass, Distribution.uniformOn_mass,
        card_congr (B := U X) fun _ => and_self_iff, card_eq_zero (A := fun y => O X y ∧ U X y) fun _ h => h.2 h.1,
        Semiring.natCast_zero]
      clear made; grind only
    refine ⟨Std.le_of_eq rate, rate ▸ Mis_le_of_two_levels p fun y z same => ?_⟩
    simp only [← made, Distribution.blend, Distribution.uniformOn_apply, same, show O X y ↔ O X z by grind only [U]]
  next neither =>
    have none (g : Distribution R Ω) : g.mass (U X) = 0 := g.mass_eq_zero fun y h => (neither ⟨⟨y, h⟩, seen⟩).elim
    refine ⟨none _ ▸ singletonRate_nonneg _ _, Std.le_trans (Mis_le_of_two_levels p (S := U X) fun _ _ _ => ?_) ?_⟩
    · rw [Distribution.uniform_apply, Distribution.uniform_apply]
    · rw [none, none]; clear none; grind

theorem Distribution.sample_consistent (p : Distribution R Ω) (n : Nat) : (p.sample n).Surely (Consistent p) :=
  (mixture_surely ..).2 fun s pos => (likelihood_pos_iff p _).1 (Std.lt_of_lt_of_le pos (Std.le_of_eq (p.iid_apply s)))

theorem monofactModel_likely [ExpLog R] (p : Distribution R Ω) {n : Nat} {γ : R} (hn : 1 ≤ n) (γ₀ : 0 < γ) (γ₁ :
    γ ≤ 1) :
    1 - γ ≤ (p.sample n).Pr fun X => (monofactModel X : Distribution R Ω).mass (H p) ≤ singletonRate some X ∧
      Mis (monofactModel X) p ≤ 1 / n + 242 / 100 * sqrt (log (4 / γ) / n) :=
  Std.le_trans (goodTuring_two_sided p some hn γ₀ γ₁) <|
    ((p.sample_length n).and (p.sample_consistent n)).Pr_mono fun X ⟨length, consistent⟩ close =>
      have ⟨innovation, calibration⟩ := monofactModel_spec p (X := X) (List.exists_mem_of_length_pos (by omega))
      ⟨Std.le_trans (consistent.mass_H_le _) innovation,
        Std.le_trans calibration (by rwa [missingMass_some] at close)⟩

end Innovation
