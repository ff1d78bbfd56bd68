import Innovation.Probability.Divergence
import Innovation.Prover.Logs.Entropy
import Innovation.Prover.Sums.Coarsening
import Innovation.Prover.Sums.Facts

/-!
# What the divergence bounds, for the prover

## Main statements

* `gibbs_support`, `pinsker`, `bretagnolle_huber` and `tilted`.
-/

namespace Innovation.Prover.Logs

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]
variable {Ω : Type} [FiniteType Ω] (p g : Distribution R Ω)

/-- `d` is a distance between the two that is no larger than total variation. -/
def Near (d : R) : Prop := 0 ≤ d ∧ d ≤ TV p g

theorem near_TV : Near p g (TV p g) := ⟨TV_nonneg p g, Std.le_refl _⟩

/-- A coarsening that leaves `g` as it is brings `p` no further from it. -/
theorem near_Mis (g p : Distribution R Ω) : Near g p (Mis g p) := by
  refine ⟨TV_nonneg _ _, Std.le_trans (Std.le_of_eq ?_) (mass_sub_le_TV g p fun y => coarsen p (levelSets g) y < g y)⟩
  rw [← p.expect_indicator, Distribution.expect, ← Facts.level_sum p g fun c x => indicator (c < x), Distribution.mass,
    ← sum_sub, Mis, TV_eq_sum_excess]
  exact sum_congr fun y => by generalize coarsen p (levelSets g) y = c; grind

variable {p g} in
theorem Near.symm {d : R} (h : Near p g d) : Near g p d := ⟨h.1, TV_comm p g ▸ h.2⟩

variable (defined : ∀ y, p y ≠ 0 → p y / g y > 0)
include defined

private theorem covers (y : Ω) (pos : 0 < p y) : 0 < g y :=
  (pos_iff g y).2 fun zero => Std.lt_irrefl (a := (0 : R)) <| by
    simpa only [zero, Field.div_zero] using defined y ((pos_iff p y).1 pos)

omit defined in
private theorem divergence_eq : divergence p g = KL p g := by simp only [divergence, KL, pos_iff]

theorem variational {Z f : Ω → R} (nonneg : ∀ y, 0 ≤ f y) (h : ∀ y, 0 < p y → g y * exp (Z y) ≤ f y) :
    Above (p.expect Z - divergence p g) (∑ y, f y) := by
  rw [divergence, over_support, Ring.sub_eq_add_neg, ← expect_neg, ← p.expect_add]
  refine jensen p nonneg fun y pos => Std.le_trans (Std.le_of_eq ?_) (h y pos)
  have nonzero := (pos_iff p y).1 pos
  rw [exp_add, exp_neg_log (defined y nonzero)]
  generalize exp (Z y) = e
  clear defined h nonneg pos; grind only

theorem gibbs : 0 ≤ divergence p g := divergence_eq p g ▸ KL_nonneg (covers p g defined)

theorem gibbs_support : Above (-divergence p g) (1 - g.mass fun y => ¬0 < p y) :=
  ⟨by have := exp_neg_KL_le (covers p g defined); rw [divergence_eq, g.mass_not]; grind_linarith⟩

theorem chi_square : Above (divergence p g) (∑ y, p y ^ 2 / g y) := by
  rw [divergence, over_support]
  exact jensen p (fun y => div_nonneg (sq_nonneg _) (g.nonneg y)) fun y pos => Std.le_of_eq <| by
    rw [exp_log (defined y ((pos_iff p y).1 pos)), Semiring.pow_two, Field.mul_div]

/-- The inequality of Donsker and Varadhan, for a multiple of an indicator. -/
theorem tilted (A : Ω → Prop) {x e : R} (P : On x e) :
    Above (x * p.mass A - divergence p g) (1 + (e - 1) * g.mass A) := by
  have bound := variational p g defined (Z := fun y => x * indicator (A y))
    (fun y => mul_nonneg (g.nonneg y) (exp_nonneg _)) fun _ _ => Std.le_refl _
  have values (y : Ω) : exp (x * indicator (A y)) = 1 + (e - 1) * indicator (A y) := by
    rcases indicator_cases (R := R) (A y) with ⟨_, h⟩ | ⟨_, h⟩ <;>
      simp only [h, Semiring.mul_one, Semiring.mul_zero, exp_zero, P.eq] <;> grind_linarith
  change Above _ (g.expect _) at bound
  simpa only [values, Distribution.expect_add, Distribution.expect_const, Distribution.expect_mul_left,
    Distribution.expect_indicator] using bound

/-- The inequality of Bretagnolle and Huber. -/
theorem bretagnolle_huber {d : R} (near : Near p g d) : Above (-divergence p g) (1 - d ^ 2) := by
  refine ⟨Std.le_trans ?_ (sub_le_sub_left (pow_le_pow_left near.1 near.2 2) 1)⟩
  have part (f : Ω → R) (nonneg : ∀ y, 0 ≤ f y) (pos : ∀ y, 0 < p y → 0 < f y) :
      Above (p.expect (fun y => log (f y / g y)) - divergence p g) (∑ y, f y) :=
    variational p g defined nonneg fun y h => Std.le_of_eq <| by
      rw [exp_log (div_pos (pos y h) (covers p g defined y h)), CommSemiring.mul_comm,
        Field.div_mul_cancel (Std.ne_of_lt (covers p g defined y h)).symm]
  have choices (y : Ω) : p y - maxOf (p y - g y) 0 = p y ∧ g y + maxOf (p y - g y) 0 = g y ∨
      p y - maxOf (p y - g y) 0 = g y ∧ g y + maxOf (p y - g y) 0 = p y := by
    rcases maxOf_cases (p y - g y) 0 with h | h <;> rw [h.2]
    · exact .inl ⟨by grobner, by grobner⟩
    · exact .inr ⟨by grobner, by grobner⟩
  have either (P : R → Prop) (y : Ω) (hp : P (p y)) (hg : P (g y)) :
      P (p y - maxOf (p y - g y) 0) ∧ P (g y + maxOf (p y - g y) 0) := by
    rcases choices y with h | h <;> rw [h.1, h.2] <;> exact ⟨‹_›, ‹_›⟩
  have nonneg y := either (0 ≤ ·) y (p.nonneg y) (g.nonneg y)
  have pos y h := either (0 < ·) y h (covers p g defined y h)
  have both := (part _ (nonneg · |>.1) (pos · · |>.1)).add (part _ (nonneg · |>.2) (pos · · |>.2))
  have logs := p.expect_mono_on_support (f := fun y => log (p y / g y))
    (g := fun y => log ((p y - maxOf (p y - g y) 0) / g y) + log ((g y + maxOf (p y - g y) 0) / g y)) fun y h => by
      have one : log (g y / g y) = 0 := by
        rw [Field.div_eq_mul_inv, Field.mul_inv_cancel (Std.ne_of_lt (covers p g defined y h)).symm, ← exp_zero, log_exp]
      rcases choices y with h | h <;> simp only [h.1, h.2, one, Semiring.add_zero, AddCommMonoid.zero_add] <;>
        exact Std.le_refl _
  rw [p.expect_add, ← over_support, ← divergence] at logs
  rw [sum_sub, sum_add, ← TV_eq_sum_excess, p.sum_one, g.sum_one] at both
  clear part choices either nonneg pos defined
  exact Std.le_trans (exp_le_exp.2 (by grind_linarith)) (Std.le_trans both.le (Std.le_of_eq (by grobner)))

variable [Archimedean R]

theorem pinsker_mass (A : Ω → Prop) : (p.mass A - g.mass A) ^ 2 ≤ divergence p g / 2 :=
  divergence_eq p g ▸ mass_sub_sq_le_KL (covers p g defined) A

theorem pinsker_point (y : Ω) : (p y - g y) ^ 2 ≤ divergence p g / 2 := by
  simpa only [Distribution.mass_singleton] using pinsker_mass p g defined (· = y)

theorem pinsker {d : R} (near : Near p g d) : d ^ 2 ≤ divergence p g / 2 :=
  Std.le_trans (pow_le_pow_left near.1 near.symm.2 2) (divergence_eq p g ▸ TV_sq_le_KL (covers p g defined))

omit defined [Archimedean R]

theorem cauchy_schwarz (A : Ω → Prop) (f : Ω → R) :
    (∑ y, indicator (A y) * f y) ^ 2 ≤ card A * ∑ y, indicator (A y) * f y ^ 2 := by
  simpa only [Semiring.one_mul, Semiring.one_pow, Semiring.mul_one, sum_indicator] using
    Facts.cauchy_schwarz A (fun _ => 1) f

end Innovation.Prover.Logs
