import Innovation.Bounds.Pointwise
import Innovation.Framework.Joint
import Innovation.Probability.Blend
import Innovation.Probability.GoodTuring.Confidence

/-!
# A model that hallucinates at the monofact rate at most

It gives the unobserved statements the Good-Turing estimate of their mass. So it is miscalibrated only by the error of
that estimate.

## Main definitions

* `twoLevels`, and `monofactModel`, which is that at the singleton rate.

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

/-- What follows if a model spreads `a` evenly outside a nonempty set, and the rest evenly inside it. -/
theorem spread_spec {g : Distribution R Ω} (p : Distribution R Ω) {seen : Ω → Prop} {a : R} (nonempty : ∃ y, seen y)
    (spread : (∀ y, ¬seen y → g y * card (¬seen ·) = a) ∧ ∀ y, seen y → g y * card seen = 1 - a) :
    g.mass (¬seen ·) = a ∧ Mis g p ≤ absOf (p.mass (¬seen ·) - a) := by
  have level {S : Ω → Prop} {b : R} (h : ∀ y, S y → g y * card S = b) {y z : Ω} (hy : S y) (hz : S z) : g y = g z := by
    have := Std.ne_of_lt (natCast_pos (R := R) (card_pos_iff.2 ⟨y, hy⟩))
    have := h y hy; have := h z hz
    clear spread h; generalize (card S : R) = c at *; grind only
  obtain ⟨x, mem⟩ := nonempty
  have rate : g.mass (¬seen ·) = a := by
    rw [g.mass_not, g.mass_eq_card_mul fun y hy => level spread.2 hy mem, CommSemiring.mul_comm, spread.2 x mem]
    clear level spread; grobner
  refine ⟨rate, rate ▸ Mis_le_of_two_levels p fun y z same => ?_⟩
  by_cases hy : seen y
  · exact level spread.2 hy (Classical.not_not.1 fun hz => same.2 hz hy)
  · exact level spread.1 hy (same.1 hy)

variable [Nonempty Ω]

open Classical in
/-- The distribution that spreads $a$ evenly outside a set, and $1 - a$ evenly inside it. If the set is empty or
everything, it is uniform. -/
noncomputable def twoLevels (seen : Ω → Prop) (a : R) (a₀ : 0 ≤ a) (a₁ : a ≤ 1) : Distribution R Ω :=
  if both : (∃ y, ¬seen y) ∧ ∃ y, seen y then
    (Distribution.uniformOn (¬seen ·) both.1).blend (.uniformOn seen both.2) a a₀ a₁
  else .uniform

theorem twoLevels_spread {seen : Ω → Prop} {a : R} (a₀ : 0 ≤ a) (a₁ : a ≤ 1) (both : (∃ y, ¬seen y) ∧ ∃ y, seen y) :
    (∀ y, ¬seen y → twoLevels seen a a₀ a₁ y * card (¬seen ·) = a) ∧
      ∀ y, seen y → twoLevels seen a a₀ a₁ y * card seen = 1 - a := by
  have := Std.ne_of_lt (natCast_pos (R := R) (card_pos_iff.2 both.1))
  have := Std.ne_of_lt (natCast_pos (R := R) (card_pos_iff.2 both.2))
  simp only [twoLevels, dif_pos both, Distribution.blend, Distribution.uniformOn_apply]
  generalize (card (¬seen ·) : R) = u, (card seen : R) = o at *
  constructor <;> intro y h
  · rw [indicator_of h, indicator_of_not h]; grind only
  · rw [indicator_of h, indicator_of_not (not_not_intro h)]; grind only

theorem twoLevels_spec (p : Distribution R Ω) {seen : Ω → Prop} {a : R} (a₀ : 0 ≤ a) (a₁ : a ≤ 1)
    (nonempty : ∃ y, seen y) :
    (twoLevels seen a a₀ a₁).mass (¬seen ·) ≤ a ∧ Mis (twoLevels seen a a₀ a₁) p ≤ absOf (p.mass (¬seen ·) - a) := by
  by_cases both : (∃ y, ¬seen y) ∧ ∃ y, seen y
  · exact (spread_spec p nonempty (twoLevels_spread a₀ a₁ both)).imp_left Std.le_of_eq
  · rw [twoLevels, dif_neg both]
    have none (g : Distribution R Ω) : g.mass (¬seen ·) = 0 :=
      g.mass_eq_zero fun y h => (both ⟨⟨y, h⟩, nonempty⟩).elim
    refine ⟨none _ ▸ a₀, Std.le_trans (Mis_le_of_two_levels p (S := (¬seen ·)) fun _ _ _ => ?_) ?_⟩
    · rw [Distribution.uniform_apply, Distribution.uniform_apply]
    · rw [none, none]; clear none; grind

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
      Mis (monofactModel X) p ≤ absOf (p.mass (U X) - singletonRate some X) :=
  twoLevels_spec p (singletonRate_nonneg _ _) (singletonRate_le_one _ _) seen

omit [Nonempty Ω] in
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
