import Innovation.Math.Exp.Log
import Innovation.Witness.Fraction

/-!
# Rational bounds on `exp`, `log` and `sqrt`

`exp x` is at least `(1 + x/N)^N`, which repeated squaring computes, rounding down. The other two bounds are guessed,
and the guess is then tested, so nothing is proved about it. Each is exact where the value is 0 or 1, and the bound on
a root is exact for a perfect square. Otherwise the error is about `10⁻¹⁷`, times the square of the exponent.

## Main statements

* `expBelow_le`, `log_le_logAbove`, `sqrt_le_sqrtAbove`.
-/

namespace Innovation.Witness.Fraction

open Lean.Grind Std

noncomputable section

/-- `b / scale`, squared `n` times and rounded down, times `scale`. -/
def squared (scale b : Nat) (n : Nat) : Nat := n.rec b fun _ c => (c.mul c).div scale

/-- `⌊a * scale⌋`, or 0 if that is negative. -/
def floorAt (a : Fraction) (scale : Nat) : Nat := ((a.plus.sub a.minus).mul scale).div a.den

/-- `(1 + x/2^n)^(2^n)`, rounded down to so many binary places. -/
def compound (x : Fraction) (n places : Nat) : Fraction :=
  let scale := Nat.pow 2 places
  ratio (squared scale (((ofNat 1).add (x.mul (ratio 1 (Nat.pow 2 n)))).floorAt scale) n) scale

/-- `bound x` within the limit, and beyond it a bound on `exp x` that follows. -/
def clamped (bound : Fraction → Fraction) (limit x : Fraction) : Fraction :=
  (limit.neg.le x).rec (ofNat 0) ((x.le limit).rec (bound limit) (bound x))

/-- A lower bound on `exp x`. A negative `x` needs more places. -/
def expBelow : Fraction → Fraction := clamped (fun x => compound x 64 ((x.neg.floorAt 2).add 160)) (ofNat 16384)

/-- The position of the leading bit, below `2^20`. -/
def leadingBit (n : Nat) : Nat :=
  Nat.rec (motive := fun _ => Nat) 0 (fun i k => let j := k.add (Nat.pow 2 (Nat.sub 19 i)); ((n.shiftRight j).beq 0).rec j k) 20

/-- About `2^80 log n`, by the series of `2 artanh`. -/
def logGuess (n : Nat) : Nat :=
  let one := Nat.pow 2 80
  let top := Nat.pow 2 (leadingBit n)
  let z := ((n.sub top).mul one).div (n.add top)
  let series := Nat.rec (motive := fun _ => Nat) 0
    (fun i rest => (one.div (Nat.sub 49 (Nat.mul 2 i))).add ((rest.mul (z.mul z)).div (one.mul one))) 25
  ((leadingBit n).mul 0xB17217F7D1CF79ABC9E3).add (((z.mul series).mul 2).div one)

/-- The guess at an upper bound on `log x`, if it beats the tangent at 1 and passes the test. -/
def testedLog (below : Fraction → Fraction) (x guess : Fraction) : Fraction :=
  let tangent := x.add (ofNat 1).neg
  (tangent.le guess).rec ((x.le (below guess)).rec tangent guess) tangent

/-- An upper bound on `log x`. -/
def logAbove (x : Fraction) : Fraction :=
  testedLog expBelow x <|
    let near := make (logGuess (x.plus.sub x.minus)) (logGuess x.den) (Nat.pow 2 80)
    (near.add (((ofNat 1).add (near.mul near)).mul (ratio 1 (Nat.pow 2 58)))).reduce

/-- About `⌈√n⌉`, by Newton's method. -/
def rootGuess (n : Nat) : Nat :=
  let r := Nat.rec (motive := fun _ => Nat) (Nat.pow 2 (((leadingBit n).div 2).succ))
    (fun _ r => let next := (r.add (n.div r)).div 2; (r.ble next).rec next r) 24
  (n.beq 0).rec ((n.ble (r.mul r)).rec r.succ r) 0

/-- The guess `m / n` at an upper bound on `sqrt x`, if it passes the test. -/
def testedRoot (x : Fraction) (m n : Nat) : Fraction :=
  (x.le ((ratio m n).mul (ratio m n))).rec (x.add (ofNat 1)) (ratio m n)

/-- An upper bound on `sqrt x`. -/
def sqrtAbove (x : Fraction) : Fraction :=
  testedRoot x (rootGuess (((x.plus.sub x.minus).mul x.den).mul (Nat.pow 2 128))) (x.den.mul (Nat.pow 2 64))

end

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

private theorem ratio_nonneg (m n : Nat) : (0 : R) ≤ (ratio m n).value :=
  value_ratio (R := R) m n ▸ div_nonneg natCast_nonneg natCast_nonneg

private theorem natCast_div_le (m : Nat) {n : Nat} (pos : 0 < n) : ((m / n : Nat) : R) ≤ (m : R) / n :=
  (le_div_iff (natCast_pos pos)).2 (Semiring.natCast_mul (α := R) .. ▸ natCast_le.2 (Nat.div_mul_le_self m n))

private theorem value_one : ((ofNat 1).value : R) = 1 := (value_ofNat 1).trans Semiring.natCast_one

private theorem floorAt_le {a : Fraction} {scale : Nat} {y : R} (pos : 0 < scale) (nonneg : 0 ≤ y) (h : a.value ≤ y) :
    (a.floorAt scale : R) / scale ≤ y := by
  have top : ((a.plus - a.minus : Nat) : R) ≤ y * a.den := by
    rcases Nat.le_total a.minus a.plus with le | le
    · exact natCast_sub (R := R) le ▸ (div_le_iff (natCast_pos a.den_pos)).1 h
    · rw [Nat.sub_eq_zero_of_le le, Semiring.natCast_zero]; exact mul_nonneg nonneg natCast_nonneg
  refine (div_le_iff (natCast_pos pos)).2 (Std.le_trans (natCast_div_le _ a.den_pos) ?_)
  have := mul_le_mul_of_nonneg_right top (natCast_nonneg (R := R) (a := scale))
  rw [div_le_iff (natCast_pos a.den_pos), Nat.mul_eq, Semiring.natCast_mul, Nat.sub_eq]
  grind only

variable [ExpLog R]

private theorem squared_le {scale b : Nat} {y : R} (pos : 0 < scale) (h : (b : R) / scale ≤ exp y) :
    ∀ n : Nat, (squared scale b n : R) / scale ≤ exp (((2 ^ n : Nat) : R) * y)
  | 0 => by rwa [Nat.pow_zero, Semiring.natCast_one, Semiring.one_mul]
  | n + 1 => by
    have ih := squared_le pos h n
    have step := div_le_div_of_nonneg_right (natCast_div_le (R := R) (squared scale b n * squared scale b n) pos)
      (natCast_nonneg (a := scale))
    have square := mul_le_mul ih ih (exp_nonneg _) (div_nonneg natCast_nonneg natCast_nonneg)
    rw [Nat.pow_succ, Nat.mul_two, Semiring.natCast_add, Semiring.right_distrib, exp_add]
    refine Std.le_trans step (Std.le_trans (Std.le_of_eq ?_) square)
    simp only [Semiring.natCast_mul, Field.div_eq_mul_inv]; grind only

private theorem compound_le (x : Fraction) (n places : Nat) : ((compound x n places).value : R) ≤ exp x.value := by
  have pos : 0 < Nat.pow 2 places := Nat.two_pow_pos _
  have start := floorAt_le (R := R) (a := (ofNat 1).add (x.mul (ratio 1 (Nat.pow 2 n)))) pos
    (exp_nonneg ((x.value : R) * (((1 : Nat) : R) / ((2 ^ n : Nat) : R))))
    (by rw [value_add, value_one, value_mul, value_ratio]; exact one_add_le_exp _)
  rw [compound, value_ratio]
  refine Std.le_trans (squared_le pos start n) (Std.le_of_eq (congrArg exp ?_))
  have := Std.ne_of_lt (natCast_pos (R := R) (Nat.two_pow_pos n))
  clear start
  generalize ((2 ^ n : Nat) : R) = N at this
  rw [Semiring.natCast_one]; grind only

private theorem clamped_le {bound : Fraction → Fraction} (below : ∀ x, ((bound x).value : R) ≤ exp x.value)
    (limit x : Fraction) : ((clamped bound limit x).value : R) ≤ exp x.value := by
  unfold clamped
  cases limit.neg.le x
  · exact Std.le_trans (Std.le_of_eq ((value_ofNat 0).trans Semiring.natCast_zero)) (exp_nonneg _)
  cases small : x.le limit
  · exact Std.le_trans (below limit) (exp_le_exp.2 (Std.le_of_not_ge (mt le_iff.2 (by simp [small]))))
  · exact below x

theorem expBelow_le (x : Fraction) : ((expBelow x).value : R) ≤ exp x.value := by
  unfold expBelow; exact clamped_le (fun x => compound_le x _ _) _ x

private theorem log_le_tested {below : Fraction → Fraction} (sound : ∀ x, ((below x).value : R) ≤ exp x.value)
    {x : Fraction} (pos : (0 : R) < x.value) (guess : Fraction) : log x.value ≤ ((testedLog below x guess).value : R) := by
  have tangent : log x.value ≤ ((x.add (ofNat 1).neg).value : R) := by
    rw [value_add, value_neg, value_one, log_le_iff pos]
    exact Std.le_trans (by clear sound; grind only) (one_add_le_exp _)
  simp only [testedLog]
  cases (x.add (ofNat 1).neg).le guess <;> cases passes : x.le (below guess)
  case false.true => exact (log_le_iff pos).2 (Std.le_trans (le_iff.1 passes) (sound guess))
  all_goals exact tangent

theorem log_le_logAbove {x : Fraction} (pos : (0 : R) < x.value) : log x.value ≤ ((logAbove x).value : R) := by
  unfold logAbove; exact log_le_tested expBelow_le pos _

private theorem sqrt_le_tested {x : Fraction} (nonneg : (0 : R) ≤ x.value) (m n : Nat) :
    sqrt x.value ≤ ((testedRoot x m n).value : R) := by
  unfold testedRoot
  cases passes : x.le ((ratio m n).mul (ratio m n))
  · have := sq_nonneg (x.value : R)
    show _ ≤ (x.add (ofNat 1)).value
    rw [value_add, value_one]
    exact sqrt_le_of_le_sq nonneg (by grind only) (by grind only)
  · exact sqrt_le_of_le_sq nonneg (ratio_nonneg m n) (by rw [Semiring.pow_two, ← value_mul]; exact le_iff.1 passes)

theorem sqrt_le_sqrtAbove {x : Fraction} (nonneg : (0 : R) ≤ x.value) : sqrt x.value ≤ ((sqrtAbove x).value : R) := by
  unfold sqrtAbove; exact sqrt_le_tested nonneg _ _

end Innovation.Witness.Fraction
