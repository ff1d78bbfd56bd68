import Innovation.Bounds.Pointwise
import Innovation.Math.Counting

/-!
# What averaging over cells can do to a world

Write `h` for `p` averaged over the cells of a partition. As in `Pointwise`, no probability and no assumption enters.

## Main statements

* `coarsen_keeps`, `coarsen_keeps_strictly`: how little of `p(A)` can be left in `A`.
* `coarsen_mass_H_le`: how much can be moved to the hallucinations.
* `mass_H_le_or`, `mass_sub_Mis_le`: what a small `Mis` says of `g`, which is constant on its level sets.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] (g p : Distribution R Ω) (π : Partition Ω) {A : Ω → Prop} {c x : R}

theorem coarsen_pos {y : Ω} (fact : F p y) : 0 < coarsen p π y :=
  div_pos (p.mass_pos_iff.2 ⟨y, π.mem_cell y, fact⟩) (π.card_cell_pos y)

theorem Distribution.mass_le_mul (few : (card A : R) ≤ c) (nonneg : 0 ≤ x) (light : ∀ y, A y → g y ≤ x) :
    g.mass A ≤ c * x :=
  Std.le_trans (g.mass_le_card_mul light) (mul_le_mul_of_nonneg_right few nonneg)

private theorem card_lt_of_mem {B : Ω → Prop} {y : Ω} (sub : ∀ z, A z → B z) (mem : B y) (missed : ¬A y) :
    (card A : R) + 1 ≤ card B := by
  rw [← Semiring.natCast_succ, ← card_insert missed]
  exact natCast_le.2 (card_mono fun z h => h.elim (· ▸ mem) (sub z))

/-- The part of the cell of `y` that lies in `A`. -/
private noncomputable def share (A : Ω → Prop) (y : Ω) : R := π.average (fun z => indicator (A z)) y

private theorem share_eq (y : Ω) : (share π A y : R) = (card fun z => π.cell y z ∧ A z : R) / card (π.cell y) := by
  rw [share, Partition.average, ← sum_indicator fun z => π.cell y z ∧ A z]
  exact congrArg (· / _) (sum_congr fun z => by
    by_cases h : π.cell y z <;> simp only [h, true_and, false_and, indicator_of trivial, indicator_of_not id,
      Semiring.one_mul, Semiring.zero_mul])

private theorem share_nonneg (y : Ω) : (0 : R) ≤ share π A y := share_eq (R := R) π y ▸ div_nonneg natCast_nonneg natCast_nonneg

private theorem coarsen_mass_eq (c : R) : c * (coarsen p π).mass A = ∑ y, p y * (c * share π A y) := by
  rw [show (coarsen p π).mass A = _ from ((coarsen p π).expect_indicator A).symm.trans (π.sum_average_mul p _),
    ← sum_mul_left]
  exact sum_congr fun y => by unfold share; grobner

/-- If the cell of `y` has all that is outside `A`, then each of those has the mass of `y`. -/
private theorem outside_le {y : Ω} (all : ∀ z, ¬A z → π.cell y z) :
    1 - (coarsen p π).mass A = card (¬A ·) * coarsen p π y :=
  ((coarsen p π).mass_not A).symm.trans <| (coarsen p π).mass_eq_card_mul fun z h => coarsen_eq_of_cell p π (all z h)

private theorem one_le_share {y : Ω} (mem : A y) (missed : ¬∀ z, ¬A z → π.cell y z) :
    1 ≤ (card (¬A ·) : R) * share π A y := by
  obtain ⟨z, outside, apart⟩ : ∃ z, ¬A z ∧ ¬π.cell y z := by simpa using missed
  have few := card_lt_of_mem (R := R) (A := fun z => π.cell y z ∧ ¬A z) (B := (¬A ·)) (fun _ => And.right) outside
    (apart ·.1)
  have some := one_le_natCast (R := R) (card_pos_iff (A := fun z => π.cell y z ∧ A z) |>.2 ⟨y, π.mem_cell y, mem⟩)
  rw [share_eq, Field.mul_div, le_div_iff (π.card_cell_pos y), card_split (π.cell y) A, Semiring.natCast_add]
  have := mul_le_mul_of_nonneg_left some (natCast_nonneg (a := card fun z => π.cell y z ∧ ¬A z))
  have := mul_le_mul_of_nonneg_right few (natCast_nonneg (a := card fun z => π.cell y z ∧ A z))
  clear missed; grind only

private theorem termwise (none : ¬∃ y, A y ∧ ∀ z, ¬A z → π.cell y z) (y : Ω) :
    indicator (A y) * p y ≤ p y * (card (¬A ·) * share π A y) := by
  by_cases mem : A y
  · rw [indicator_of mem, CommSemiring.mul_comm]
    exact mul_le_mul_of_nonneg_left (one_le_share π mem (none ⟨y, mem, ·⟩)) (p.nonneg y)
  · rw [indicator_of_not mem, Semiring.zero_mul]
    exact mul_nonneg (p.nonneg y) (mul_nonneg natCast_nonneg (share_nonneg π y))

/-- With `b` statements outside `A`, `h(A) ≥ min(p(A)/b, 1/(b + 1))`. -/
theorem coarsen_keeps (A : Ω → Prop) :
    p.mass A ≤ card (¬A ·) * (coarsen p π).mass A ∨ 1 ≤ (card (¬A ·) + 1) * (coarsen p π).mass A := by
  by_cases whole : ∃ y, A y ∧ ∀ z, ¬A z → π.cell y z
  · obtain ⟨y, mem, all⟩ := whole
    have := outside_le p π all
    have := mul_le_mul_of_nonneg_left ((coarsen p π).le_mass mem) (natCast_nonneg (a := card (¬A ·)))
    right; clear all; grind only
  · exact .inl (coarsen_mass_eq p π _ ▸ sum_mono (termwise p π whole))

/-- If `A` has two facts or more and nothing else, equality needs each of them in a cell of its own with `b − 1` other
statements. -/
theorem coarsen_keeps_strictly (facts : ∀ y, A y → F p y) (two : 1 < card A) (some : 0 < card (¬A ·)) :
    1 < (card (¬A ·) + 1) * (coarsen p π).mass A ∨ p.mass A < card (¬A ·) * (coarsen p π).mass A ∨
      p.mass A ≤ card (¬A ·) * (coarsen p π).mass A ∧ card A * ((card (¬A ·) : R) - 1) ≤ card (¬A ·) := by
  by_cases whole : ∃ y, A y ∧ ∀ z, ¬A z → π.cell y z
  · obtain ⟨y, mem, all⟩ := whole
    obtain ⟨z, other, distinct⟩ := exists_of_card_lt (A := (· = y)) (B := A) (card_singleton y ▸ two)
    have less : coarsen p π y < (coarsen p π).mass A := by
      have := (coarsen p π).le_mass (A := fun z => A z ∧ z = y) ⟨mem, rfl⟩
      have := (coarsen p π).mass_pos_iff (A := fun z => A z ∧ ¬z = y) |>.2 ⟨z, ⟨other, distinct⟩, coarsen_pos p π (facts z other)⟩
      rw [(coarsen p π).mass_split A (· = y)]; clear all facts; grind_linarith
    have := outside_le p π all
    have := OrderedRing.mul_lt_mul_of_pos_left less (natCast_pos some)
    left; clear all facts two some; grind only
  rw [coarsen_mass_eq p π (card (¬A ·))]
  refine .inr ((Std.le_iff_lt_or_eq.1 (sum_mono (termwise p π whole))).imp id fun same => ⟨Std.le_of_eq same, ?_⟩)
  have exact (y) (mem : A y) : (card (¬A ·) : R) * share π A y = 1 := by
    have equal := eq_of_sum_eq (termwise p π whole) same y
    rw [indicator_of mem, CommSemiring.mul_comm] at equal
    exact Std.le_antisymm (le_of_mul_le_mul_left (Std.le_of_eq equal.symm) (facts y mem))
      (one_le_share π mem (whole ⟨y, mem, ·⟩))
  have at_most (z) : (card (¬A ·) : R) * share π A z ≤ 1 := by
    by_cases meets : ∃ y, π.cell z y ∧ A y
    · obtain ⟨y, near, mem⟩ := meets
      rw [← exact y mem, share_eq, share_eq, π.cell_eq near]; exact Std.le_refl _
    · rw [share_eq, card_eq_zero (not_exists.1 meets), Semiring.natCast_zero, Field.div_eq_mul_inv, Semiring.zero_mul,
        Semiring.mul_zero]
      exact OrderedRing.zero_le_one
  have total := sum_mono at_most
  rw [sum_mul_left, sum_const, ← card_add_card_not A, Semiring.natCast_add] at total
  simp only [share, π.sum_average, sum_indicator] at total
  clear whole same exact at_most facts two some; grind only

/-- A cell with any mass has a fact, so `h` is nowhere above `h(F)`. -/
theorem coarsen_mass_H_le (few : (card (H p) : R) ≤ c) : (c + 1) * (coarsen p π).mass (H p) ≤ c := by
  have bound := (coarsen p π).mass_le_mul few ((coarsen p π).mass_nonneg (F p)) fun y _ => by
    by_cases meets : ∃ z, π.cell y z ∧ F p z
    · obtain ⟨z, near, fact⟩ := meets
      exact coarsen_eq_of_cell p π near ▸ (coarsen p π).le_mass fact
    · rw [coarsen_apply, p.mass_eq_zero fun z near => (H_iff p z).1 (meets ⟨z, near, ·⟩), Field.div_eq_mul_inv,
        Semiring.zero_mul]
      exact Distribution.mass_nonneg _ _
  rw [show (coarsen p π).mass (H p) = _ from (coarsen p π).mass_not (F p)] at bound ⊢
  clear few; grind only

/-- A cell has at most `|Ω|` statements. -/
theorem mass_le_size_mul_coarsen (A : Ω → Prop) : p.mass A ≤ size Ω * (coarsen p π).mass fun y => A y ∧ F p y := by
  refine Std.le_trans (p.mass_mono_on_support (B := fun y => A y ∧ F p y) fun _ fact mem => ⟨mem, fact⟩) ?_
  rw [Distribution.mass, Distribution.mass, ← sum_mul_left]
  refine sum_mono fun y => ?_
  rw [← Semiring.mul_assoc, CommSemiring.mul_comm (size Ω : R), Semiring.mul_assoc]
  refine mul_le_mul_of_nonneg_left ?_ (indicator_nonneg _)
  rw [coarsen_apply, Field.mul_div, le_div_iff (π.card_cell_pos y), CommSemiring.mul_comm]
  exact mul_le_mul (natCast_le.2 (card_le_size _)) (p.le_mass (π.mem_cell y)) natCast_nonneg (p.nonneg y)

/-- `h` is positive on every fact. -/
theorem TV_coarsen_lt_one (some : 0 < g.mass (F p)) : TV g (coarsen p π) < 1 := by
  obtain ⟨y, fact, weight⟩ := g.mass_pos_iff.1 some
  obtain ⟨A, attained⟩ := exists_mass_sub_eq_TV g (coarsen p π)
  by_cases mem : A y
  · have := (coarsen p π).mass_pos_iff.2 ⟨y, mem, coarsen_pos p π fact⟩
    have := g.mass_le_one A
    grind_linarith
  · have := g.mass_not A ▸ g.le_mass (A := (¬A ·)) mem
    have := (coarsen p π).mass_nonneg A
    grind_linarith

/-- The largest value on `A` can be joined to a set that avoids `A`. -/
theorem largest_sub_le_TV (h : Distribution R Ω) {B : Ω → Prop} (apart : ∀ y, A y → ¬B y) :
    largest A (h ·) - largest A (g ·) + (h.mass B - g.mass B) ≤ TV h g := by
  obtain zero | ⟨y, mem, top⟩ := largest_cases A (h ·)
  · have := largest_nonneg A g.nonneg; have := mass_sub_le_TV h g B
    clear apart; grind_linarith
  have joined (f : Distribution R Ω) : f.mass (fun z => z = y ∨ B z) = f y + f.mass B := by
    rw [f.mass_split _ (· = y), ← f.mass_singleton y]
    congr 1 <;> exact f.mass_congr fun z => by have := apart y mem; grind only
  have := mass_sub_le_TV h g fun z => z = y ∨ B z
  rw [joined, joined] at this
  have := le_largest (g ·) mem
  clear apart joined; grind_linarith

private theorem mass_levels (x : R) : (coarsen p (levelSets g)).mass (g · ≤ x) = p.mass (g · ≤ x) :=
  coarsen_mass _ _ _ fun _ _ (same : g _ = g _) low => same ▸ low

/-- If `g ≤ x` on the facts, its mass above `x` counts towards `Mis`, and that takes a hallucination. -/
theorem mass_H_le_or (few : (card (H p) : R) ≤ c) (nonneg : 0 ≤ x) (light : ∀ y, F p y → g y ≤ x) :
    g.mass (H p) ≤ c * x ∨ g.mass (H p) - Mis g p ≤ (c - 1) * x := by
  by_cases all : ∀ y, g y ≤ x
  · exact .inl (g.mass_le_mul few nonneg fun y _ => all y)
  obtain ⟨y, heavy⟩ := Classical.not_forall.1 all
  have fewer := card_lt_of_mem (R := R) (A := fun y => H p y ∧ g y ≤ x) (fun _ => And.left) (mt (light y) heavy)
    (heavy ·.2)
  have low := g.mass_le_mul (A := fun y => H p y ∧ g y ≤ x) (c := c - 1) (by clear light all; grind_linarith) nonneg
    fun _ => And.right
  have high := g.mass_mono (A := fun y => H p y ∧ ¬g y ≤ x) fun _ => And.right
  have far : _ ≤ Mis g p := mass_sub_le_TV g _ (¬g · ≤ x)
  rw [(coarsen p _).mass_not, mass_levels, ← p.mass_not, p.mass_eq_zero fun z h => (H_iff p z).1 (mt (light z) h)] at far
  right; rw [g.mass_split _ (g · ≤ x)]; clear light all; grind_linarith

/-- The level sets that meet `A` have at most `g(A)` on each statement outside it. -/
theorem mass_sub_Mis_le (A : Ω → Prop) : p.mass A - Mis g p ≤ (card (¬A ·) + 1) * g.mass A := by
  have inside := p.mass_mono (A := A) (B := (g · ≤ g.mass A)) fun _ => g.le_mass
  have near : _ ≤ Mis g p := Std.le_trans (mass_sub_le_TV _ g (g · ≤ g.mass A)) (Std.le_of_eq (TV_comm _ _))
  rw [mass_levels, g.mass_split (g · ≤ g.mass A) A] at near
  have := g.mass_mono (A := fun y => g y ≤ g.mass A ∧ A y) fun _ => And.right
  have := g.mass_le_mul (A := fun y => g y ≤ g.mass A ∧ ¬A y) (natCast_le.2 (card_mono (B := (¬A ·)) fun _ => And.right))
    (g.mass_nonneg A) fun _ => And.left
  rw [Semiring.right_distrib, Semiring.one_mul]; grind_linarith

end Innovation
