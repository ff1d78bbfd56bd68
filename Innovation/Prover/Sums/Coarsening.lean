import Innovation.Framework.Calibration
import Innovation.Math.Largest

/-!
# What is true of a coarsening, in any model

Each lemma is in the form in which the claim language prints it.
-/

namespace Innovation.Prover.Facts

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] (p g : Distribution R Ω) (π : Partition Ω) (A : Ω → Prop)

theorem le_coarsen : ∀ y, p y ≤ size Ω * coarsen p π y := fun y => by
  have whole : p.mass (π.cell y) = card (π.cell y) * coarsen p π y :=
    (CommSemiring.mul_comm _ _).trans (Field.div_mul_cancel (Std.ne_of_lt (π.card_cell_pos y)).symm) |>.symm
  exact Std.le_trans (whole ▸ p.le_mass (π.mem_cell y))
    (mul_le_mul_of_nonneg_right (natCast_le.2 (card_le_size _)) ((coarsen p π).nonneg y))

theorem coarsen_sum (φ : R → R) : ∑ y, coarsen p π y * φ (coarsen p π y) = ∑ y, p y * φ (coarsen p π y) :=
  coarsen_expect p π _ fun _ _ h => congrArg φ (coarsen_eq_of_cell p π h)

theorem level_sum (φ : R → R → R) :
    ∑ y, coarsen p (levelSets g) y * φ (coarsen p (levelSets g) y) (g y) =
      ∑ y, p y * φ (coarsen p (levelSets g) y) (g y) :=
  coarsen_expect p _ _ fun y z (h : g z = g y) => by rw [coarsen_eq_of_cell p (levelSets g) (y := y) (z := z) h, h]

/-- A level set with mass holds a statement of the support. -/
theorem level_le_support : ∀ y, 0 < coarsen p (levelSets g) y → g y ≤ g.mass fun z => 0 < p z := fun y h => by
  rw [coarsen_apply, lt_div_iff ((levelSets g).card_cell_pos y), Semiring.zero_mul] at h
  have ⟨z, (same : g z = g y), positive⟩ := p.mass_pos_iff.1 h
  exact same ▸ g.le_mass positive

/-- If `g` is constant on cells, the support within `A` lies in the union of the cells on which `g ≤ m`. -/
private theorem mass_sub_TV_le (constant : ∀ y z, π.cell y z → g z = g y) {m : R} (nonneg : 0 ≤ m)
    (bound : ∀ y, 0 < p y → A y → g y ≤ m) :
    p.mass A - TV g (coarsen p π) ≤ g.mass A + card (fun y => ¬A y) * m := by
  have inside : p.mass A ≤ (coarsen p π).mass (g · ≤ m) := by
    rw [coarsen_mass p π _ fun y z same h => constant y z same ▸ h]
    exact p.mass_mono_on_support bound
  have near := TV_comm g _ ▸ mass_sub_le_TV (coarsen p π) g (g · ≤ m)
  have outside : g.mass (fun y => g y ≤ m ∧ ¬A y) ≤ card (fun y => ¬A y) * m :=
    Std.le_trans (g.mass_le_card_mul fun _ => And.left)
      (mul_le_mul_of_nonneg_right (natCast_le.2 (card_mono fun _ => And.right)) nonneg)
  have within : g.mass (fun y => g y ≤ m ∧ A y) ≤ g.mass A := g.mass_mono fun _ => And.right
  rw [g.mass_split _ A] at near
  clear constant bound; grind only

theorem levels_by_largest :
    p.mass A - TV g (coarsen p (levelSets g)) ≤ g.mass A + card (fun y => ¬A y) * largest A fun y => g y :=
  mass_sub_TV_le p g _ A (fun _ _ => id) (largest_nonneg A g.nonneg) fun _ _ => Innovation.le_largest _

theorem levels_by_support : p.mass A - TV g (coarsen p (levelSets g)) ≤
    g.mass A + card (fun y => ¬A y) * g.mass fun y => A y ∧ 0 < p y :=
  mass_sub_TV_le p g _ A (fun _ _ => id) (g.mass_nonneg _) fun _ positive h => g.le_mass ⟨h, positive⟩

theorem mass_le_coarsen : p.mass A ≤ (coarsen p π).mass A + card (fun y => ¬A y) * (coarsen p π).mass A := by
  have bound := mass_sub_TV_le p (coarsen p π) π A (fun _ _ => coarsen_eq_of_cell p π) ((coarsen p π).mass_nonneg A)
    fun _ _ => (coarsen p π).le_mass
  rw [(TV_eq_zero_iff _ _).2 rfl] at bound
  grind only

end Innovation.Prover.Facts
