import Innovation.Math.Archimedean
import Innovation.Math.Exp.Basic

/-!
# A Taylor bound without calculus

On `[-1, 1]`, `exp z ≤ 1 + z + (1/2 + h) z² + z³/6 + z⁴/18`. A crude `h` comes from the two laws, and
each use of `exp z = exp (z/2)²` shrinks it by a sixteenth. Finitely many steps reach `h = 0.004` in any
ordered field; `h = 0` takes a limit, and so an Archimedean field.

## Main statements

* `exp_le_taylor`, `exp_le_taylor_zero`: the bound with `h = 0.004`, and with `h = 0`.
* `exp_neg_le`: `exp (-y) ≤ 1 - y + 0.504 y²` for every `y ≥ 0`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

/-- The Taylor polynomial of `exp`, with `h` added to the coefficient of `z²` and room in that of `z⁴`. -/
def taylor (h z : R) : R := 1 + z + (1 / 2 + h) * z ^ 2 + z ^ 3 / 6 + z ^ 4 / 18

/-- `exp` is below `taylor h` on `[-1, 1]`. -/
def TaylorBound [Exponential R] (h : R) : Prop := ∀ z : R, -1 ≤ z → z ≤ 1 → exp z ≤ taylor h z

private theorem pow_le_sq {z : R} (h₁ : -1 ≤ z) (h₂ : z ≤ 1) (n : Nat) : z ^ (n + 2) ≤ z ^ 2 := by
  have bounds : -1 ≤ z ^ n ∧ z ^ n ≤ 1 := by
    induction n with
    | zero => rw [Semiring.pow_zero]; grind only
    | succ n ih =>
      rw [Semiring.pow_succ]
      generalize z ^ n = y at ih
      have up {a : R} (h : a ≤ 1) := OrderedAdd.sub_nonneg_iff.2 h
      have low {a : R} (h : -1 ≤ a) := OrderedAdd.sub_nonneg_iff.2 h
      have := mul_nonneg (up ih.2) (up h₂)
      have := mul_nonneg (low ih.1) (low h₁)
      have := mul_nonneg (up ih.2) (low h₁)
      have := mul_nonneg (low ih.1) (up h₂)
      clear up low
      grind only
  have := mul_le_mul_of_nonneg_right bounds.2 (sq_nonneg z)
  rwa [Semiring.one_mul, ← Semiring.pow_add] at this

private theorem taylor_half_sq_le {h z : R} (h₀ : 0 ≤ h) (h₁ : h ≤ 3 / 2) (z₀ : -1 ≤ z) (z₁ : z ≤ 1) :
    taylor h (z / 2) ^ 2 ≤ taylor (15 / 16 * h) z := by
  -- Every power of `z` above the fourth is at most `z⁴`, and `z³` and `z⁴` are at most `z²`.
  have z4 : 0 ≤ z ^ 4 := Semiring.pow_add z 2 2 ▸ mul_nonneg (sq_nonneg z) (sq_nonneg z)
  have high (n : Nat) : z ^ (n + 2 + 2) ≤ z ^ (2 + 2) := by
    rw [Semiring.pow_add z (n + 2), Semiring.pow_add z 2]
    exact mul_le_mul_of_nonneg_right (pow_le_sq z₀ z₁ n) (sq_nonneg z)
  have z5 : z ^ 5 ≤ z ^ 4 := high 1
  have z6 : z ^ 6 ≤ z ^ 4 := high 2
  have z7 : z ^ 7 ≤ z ^ 4 := high 3
  have z8 : z ^ 8 ≤ z ^ 4 := high 4
  have : h * z ^ 3 ≤ h * z ^ 2 := mul_le_mul_of_nonneg_left (pow_le_sq z₀ z₁ 1) h₀
  have : h * z ^ 4 ≤ h * z ^ 2 := mul_le_mul_of_nonneg_left (pow_le_sq z₀ z₁ 2) h₀
  have := mul_le_mul_of_nonneg_left z5 h₀
  have := mul_le_mul_of_nonneg_left z6 h₀
  have := mul_le_mul_of_nonneg_right h₁ (mul_nonneg h₀ z4)
  have := mul_nonneg h₀ z4
  clear high
  unfold taylor
  grind only

variable [Exponential R]

private theorem taylorBound_of_half {h : R} (h₀ : 0 ≤ h) (h₁ : h ≤ 3 / 2)
    (half : ∀ z : R, -1 ≤ 2 * z → 2 * z ≤ 1 → exp z ≤ taylor h z) : TaylorBound (15 / 16 * h) :=
  fun z z₀ z₁ =>
  calc exp z = exp (z / 2) ^ 2 := exp_eq_sq z
    _ ≤ taylor h (z / 2) ^ 2 :=
      have twice : 2 * (z / 2) = z := by clear half; grind only
      pow_le_pow_left (exp_nonneg _) (half _ (twice.symm ▸ z₀) (twice.symm ▸ z₁)) 2
    _ ≤ taylor (15 / 16 * h) z := taylor_half_sq_le h₀ h₁ z₀ z₁

private theorem exp_le_taylor_crude (z : R) (z₀ : -1 ≤ 2 * z) (z₁ : 2 * z ≤ 1) :
    exp z ≤ taylor (3 / 2) z := by
  refine le_of_mul_le_mul_left (c := 1 - z) ?_ (by grind only)
  -- `(1 - z) * taylor (3/2) z - 1 = z² (1 - 11/6 z - z²/9 - z³/18)`.
  have factor : 0 ≤ 1 - 11 / 6 * z - z ^ 2 / 9 - z ^ 3 / 18 := by
    have := mul_nonneg (OrderedAdd.sub_nonneg_iff.2 z₀) (OrderedAdd.sub_nonneg_iff.2 z₁)
    have := mul_le_mul_of_nonneg_right z₁ (sq_nonneg z)
    grind only
  have := mul_nonneg (sq_nonneg z) factor
  have := exp_mul_one_sub_le z
  unfold taylor
  grind only

theorem TaylorBound.mono {h k : R} (bound : TaylorBound h) (hk : h ≤ k) : TaylorBound k :=
  fun z z₀ z₁ => Std.le_trans (bound z z₀ z₁) <| by
    have := mul_le_mul_of_nonneg_right hk (sq_nonneg z)
    unfold taylor
    grind only

theorem taylorBound_nat (j : Nat) : TaylorBound (24 / (16 + (j : R))) := by
  induction j with
  | zero =>
    exact (taylorBound_of_half (h := 3 / 2) (by grind only) (Std.le_refl _) exp_le_taylor_crude).mono
      (by rw [Semiring.natCast_zero]; grind only)
  | succ j ih =>
    have hj : (0 : R) ≤ j := natCast_nonneg
    rw [Semiring.natCast_succ]
    generalize (j : R) = n at ih hj
    have pos : 0 < 16 + n := by grind only
    have cancel := Field.div_mul_cancel (x := (24 : R)) (Std.ne_of_lt pos).symm
    have h₀ : 0 ≤ 24 / (16 + n) := div_nonneg (OrderedRing.ofNat_nonneg _) (Std.le_of_lt pos)
    generalize 24 / (16 + n) = h at ih cancel h₀
    have h₁ : h ≤ 3 / 2 := by have := mul_nonneg h₀ hj; grind only
    exact (taylorBound_of_half h₀ h₁ fun z _ _ => ih z (by grind only) (by grind only)).mono
      ((le_div_iff (by grind only)).2 (by grind only))

theorem exp_le_taylor : TaylorBound (4 / 1000 : R) :=
  (taylorBound_nat 5984).mono (by rw [← Semiring.ofNat_eq_natCast]; grind only)

theorem exp_le_taylor_zero [Archimedean R] : TaylorBound (0 : R) := fun z z₀ z₁ => by
  refine Std.not_lt.1 fun above => ?_
  have gap := OrderedAdd.sub_pos_iff.2 above
  obtain ⟨j, hj⟩ := Archimedean.exists_nat_gt (24 * z ^ 2 / (exp z - taylor 0 z))
  rw [div_lt_iff gap] at hj
  have pos : (0 : R) < 16 + j := by have : (0 : R) ≤ j := natCast_nonneg; grind only
  have bound := mul_le_mul_of_nonneg_right (taylorBound_nat j z z₀ z₁) (Std.le_of_lt pos)
  have expand : taylor (24 / (16 + (j : R))) z * (16 + (j : R)) = taylor 0 z * (16 + (j : R)) + 24 * z ^ 2 := by
    have := Std.ne_of_lt pos; unfold taylor; grind only
  rw [expand] at bound
  clear expand
  grind only

theorem exp_neg_le {y : R} (hy : 0 ≤ y) : exp (-y) ≤ 1 - y + 504 / 1000 * y ^ 2 := by
  rcases Std.le_total (a := y) (b := 1) with small | large
  · have bound := exp_le_taylor (-y) (by grind only) (by grind only)
    have := mul_le_mul_of_nonneg_right small (pow_nonneg hy 3)
    have := pow_nonneg hy 3
    unfold taylor at bound
    grind only
  · refine le_of_mul_le_mul_left (c := 1 + y) ?_ (by grind only)
    have := exp_mul_one_sub_le (-y)
    have := mul_le_mul_of_nonneg_right large (sq_nonneg y)
    have := sq_nonneg y
    grind only

end Innovation
