import Innovation.Framework.Calibration
import Innovation.Math.Largest

/-!
# What is true of a coarsening, in any model

The laws are stated once, for any function `f` and any partition `π`. What the claim language prints for
`coarsen(f, w)(y)` unfolds to `(Partition.ofLabels w).average f y`, and `pPi(y)` to `(π p).average p y`. `Mis` is the
case `f = p`, `w = g`.
-/

namespace Innovation.Prover.Facts

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] (p g : Distribution R Ω) (π : Partition Ω) (A : Ω → Prop)

section AnyFunction
variable (f : Ω → R)

/-- The average is constant on cells. -/
theorem average_same (y z : Ω) (together : π.cell y z) : π.average f z = π.average f y := by
  rw [Partition.average, π.cell_eq together]; rfl

/-- A cell keeps its total. -/
theorem card_mul_average (y : Ω) : card (π.cell y) * π.average f y = ∑ z, indicator (π.cell y z) * f z :=
  (CommSemiring.mul_comm _ _).trans (Field.div_mul_cancel (Std.ne_of_lt (π.card_cell_pos y)).symm)

/-- A weight that is constant on cells does not tell a function from its average. -/
theorem sum_average_weighted (weight : Ω → R) (constant : ∀ y z, π.cell y z → weight z = weight y) :
    ∑ y, π.average f y * weight y = ∑ y, f y * weight y :=
  (π.sum_average_mul f weight).trans (sum_congr fun y => by rw [π.average_of_constant (constant y)])

/-- A union of cells keeps its total. -/
theorem sum_average_closed (closed : ∀ y z, π.cell y z → A y → A z) :
    ∑ y, indicator (A y) * π.average f y = ∑ y, indicator (A y) * f y := by
  simp only [CommSemiring.mul_comm (indicator _ : R)]
  exact sum_average_weighted π f _ fun y z h => congrArg _ (propext ⟨closed z y (π.symm h), closed y z h⟩)

/-- Any function of the average and of the label is such a weight. -/
theorem sum_average_levels (w : Ω → R) (φ : R → R → R) :
    ∑ y, (Partition.ofLabels w).average f y * φ ((Partition.ofLabels w).average f y) (w y) =
      ∑ y, f y * φ ((Partition.ofLabels w).average f y) (w y) :=
  sum_average_weighted _ f _ fun y z (h : w z = w y) => by rw [average_same (.ofLabels w) f y z h, h]

/-- The average lies between any bounds that hold on its cell. -/
theorem average_defined (w : Ω → R) (y : Ω) : 0 < (card (fun z => w z = w y) : R) ∧
    card (fun z => w z = w y) * (Partition.ofLabels w).average f y = ∑ z, indicator (w z = w y) * f z :=
  ⟨natCast_pos (card_pos_iff.2 ⟨y, rfl⟩), card_mul_average (.ofLabels w) f y⟩

theorem average_between (y : Ω) (low high : R) (within : ∀ z, π.cell y z → low ≤ f z ∧ f z ≤ high) :
    low ≤ π.average f y ∧ π.average f y ≤ high := by
  have mono {a b : Ω → R} (h : ∀ z, π.cell y z → a z ≤ b z) : π.average a y ≤ π.average b y :=
    div_le_div_of_nonneg_right (sum_mono fun z => by have := h z; clear within h; grind) natCast_nonneg
  have constant (c : R) : π.average (fun _ => c) y = c := π.average_of_constant fun _ _ => rfl
  exact ⟨constant low ▸ mono fun z h => (within z h).1, constant high ▸ mono fun z h => (within z h).2⟩

theorem average_nonneg (nonneg : ∀ z, 0 ≤ f z) (y : Ω) : 0 ≤ π.average f y :=
  div_nonneg (sum_nonneg fun z => mul_nonneg (indicator_nonneg _) (nonneg z)) natCast_nonneg

theorem le_average (nonneg : ∀ z, 0 ≤ f z) (y : Ω) : f y ≤ size Ω * π.average f y := by
  have own := le_sum (f := fun z => indicator (π.cell y z) * f z) (fun z => mul_nonneg (indicator_nonneg _) (nonneg z)) y
  rw [← card_mul_average, indicator_of (π.mem_cell y), Semiring.one_mul] at own
  exact Std.le_trans own (mul_le_mul_of_nonneg_right (natCast_le.2 (card_le_size _)) (average_nonneg π f nonneg y))

/-- What a set loses is the mass of each member, times the share of its cell that lies outside the set. The shares
add up to the number of statements outside, by `Partition.sum_average`. -/
theorem sum_sub_average_le (nonneg : ∀ z, 0 ≤ f z) :
    ∑ y, indicator (A y) * f y - ∑ y, indicator (A y) * π.average f y ≤
      ∑ y, indicator (A y) * (f y * π.average (fun z => indicator (¬A z)) y) := by
  have shares (y : Ω) : π.average (fun z => (indicator (¬A z) : R)) y + π.average (fun z => indicator (A z)) y = 1 := by
    rw [← π.average_of_constant (f := fun _ => (1 : R)) (y := y) fun _ _ => rfl]
    simp only [Partition.average, Field.div_eq_mul_inv, ← Semiring.right_distrib, ← sum_add]
    exact congrArg (· * _) (sum_congr fun z => by clear nonneg; grind)
  rw [sum_congr fun y => CommSemiring.mul_comm _ (π.average f y), π.sum_average_mul, ← sum_sub]
  refine sum_mono fun y => ?_
  have kept := mul_nonneg (nonneg y) (average_nonneg π (fun z => (indicator (A z) : R)) (fun _ => indicator_nonneg _) y)
  have whole := congrArg (f y * ·) (shares y)
  clear shares nonneg
  by_cases h : A y
  · rw [indicator_of h]; grind only
  · rw [indicator_of_not h]; grind only

end AnyFunction

theorem le_coarsen : ∀ y, p y ≤ size Ω * coarsen p π y := le_average π p p.nonneg

theorem coarsen_sum (φ : R → R) : ∑ y, coarsen p π y * φ (coarsen p π y) = ∑ y, p y * φ (coarsen p π y) :=
  sum_average_weighted π p _ fun y z h => congrArg φ (average_same π p y z h)

theorem level_sum (φ : R → R → R) :
    ∑ y, coarsen p (levelSets g) y * φ (coarsen p (levelSets g) y) (g y) =
      ∑ y, p y * φ (coarsen p (levelSets g) y) (g y) :=
  sum_average_levels p g φ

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
