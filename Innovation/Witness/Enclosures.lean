import Innovation.Math.Exp.Power
import Innovation.Math.Real
import Innovation.Witness.Calculator
import Innovation.Witness.Enclosures.Bounds

/-!
# Interval arithmetic

The calculator for claims with `ln`, `exp` or `sqrt`: a value is two fractions between which the number lies. Rational
numbers stay exact. The real numbers are imported so that a certificate can apply its theorem to them.

## Main definitions

* `enclosures` and `enclosures.sound`.
-/

namespace Innovation.Witness

open Lean.Grind Std Fraction

/-- The numbers from `low` to `high`. -/
structure Span where
  /-- The least. -/
  low : Fraction
  /-- The greatest. -/
  high : Fraction

noncomputable section

/-- Whether `0 < a`. -/
def Fraction.isPos (a : Fraction) : Bool := a.minus.succ.ble a.plus

/-- The smaller of two fractions. -/
def Fraction.min (a b : Fraction) : Fraction := (a.neg.max b.neg).neg

namespace Span

/-- `1 / a`, if `a` is a single number or has one sign. -/
def inv (l h : Fraction) : Option Span :=
  (l.isPos || h.neg.isPos || h.le l).rec none (some ⟨h.inv, l.inv⟩)

/-- A function of the numbers from `l` to `h`, where it is defined, given a bound on each. Each is increasing. -/
def elementary (expBelow logAbove sqrtAbove : Fraction → Fraction) (f : Elementary) (l h : Fraction) : Option Span :=
  match f with
  | .ln => l.isPos.rec none (some ⟨(logAbove l.inv).neg, logAbove h⟩)
  | .exp => (expBelow h.neg).isPos.rec none (some ⟨expBelow l, (expBelow h.neg).inv⟩)
  | .sqrt => l.neg.isPos.rec (some ⟨l.mul (sqrtAbove l).inv, sqrtAbove h⟩) none

/-- An operation on two intervals, unless one is unknown. -/
def lift (f : (l h l' h' : Fraction) → Span) (a b : Option Span) : Option Span :=
  a.rec none fun a => a.rec fun l h => b.rec none fun b => b.rec fun l' h' => some (f l h l' h')

end Span

/-- Interval arithmetic, in which an unknown operand always gives an unknown result. -/
def intervals : Calculator (Option Span) where
  exact a := some ⟨a, a⟩
  unknown := none
  neg a := a.rec none fun a => a.rec fun l h => some ⟨h.neg, l.neg⟩
  inv a := a.rec none fun a => a.rec Span.inv
  tidy a := a.rec none fun a => a.rec fun l h => some ⟨l.reduce, h.reduce⟩
  add := Span.lift fun l h l' h' => ⟨l.add l', h.add h'⟩
  mul := Span.lift fun l h l' h' =>
    ⟨((l.mul l').min (l.mul h')).min ((h.mul l').min (h.mul h')), ((l.mul l').max (l.mul h')).max ((h.mul l').max (h.mul h'))⟩
  max := Span.lift fun l h l' h' => ⟨l.max l', h.max h'⟩
  le a b := a.rec .unknown fun a => a.rec fun l h => b.rec .unknown fun b => b.rec fun l' h' =>
    (h.le l').rec ((l.le h').rec .no .unknown) .yes
  elementary f a := a.rec none fun a => a.rec fun l h => Span.elementary expBelow logAbove sqrtAbove f l.reduce h.reduce
  raised _ _ := none

/-- Whether the interval is just this natural number. -/
def isExactly (a : Option Span) (n : Nat) : Bool := (intervals.compare .eq a (intervals.ofNat n)).isYes

/-- The integer part of the interval's lower end, or the largest exponent that is multiplied out. -/
def wholePart (a : Option Span) : Nat := a.rec 0 fun a => Nat.min 128 ((a.low.plus.sub a.low.minus).div a.low.den)

/-- Interval arithmetic in which `0 * ln 0` is 0, and a small whole power is exact. -/
def enclosures : Calculator (Option Span) :=
  { intervals with
    mul a b := b.rec ((isExactly a 0).rec none (intervals.ofNat 0)) fun _ => intervals.mul a b
    raised a b :=
      bif isExactly b (wholePart b) then intervals.pow (intervals.tidy a) (wholePart b)
      else bif isExactly (intervals.neg b) (wholePart (intervals.neg b)) then
        intervals.inv (intervals.pow (intervals.tidy a) (wholePart (intervals.neg b)))
      else bif (intervals.compare .lt (intervals.ofNat 0) a).isYes then
        intervals.elementary .exp (intervals.mul b (intervals.elementary .ln a))
      else bif isExactly a 0 && (intervals.compare .lt (intervals.ofNat 0) b).isYes then intervals.ofNat 0
      else none }

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

/-- The number lies in the interval, if that is known. -/
def Within (x : R) (a : Option Span) : Prop := a.elim True fun a => a.low.value ≤ x ∧ x ≤ a.high.value

private theorem isPos_iff {a : Fraction} : a.isPos ↔ (0 : R) < a.value := by
  rw [value, lt_div_iff (natCast_pos a.den_pos), isPos, Nat.ble_eq, Nat.succ_le_iff, ← natCast_lt (R := R)]; grind only

private theorem inv_le_inv {x y : R} (pos : 0 < x) (h : x ≤ y) : y⁻¹ ≤ x⁻¹ := by
  simpa only [Field.div_eq_mul_inv, Semiring.one_mul] using div_le_div_of_nonneg_left OrderedRing.zero_le_one pos h

private theorem mul_between {l x h : R} (hl : l ≤ x) (hh : x ≤ h) (c : R) :
    l * c ≤ x * c ∧ x * c ≤ h * c ∨ h * c ≤ x * c ∧ x * c ≤ l * c := by
  rcases Std.le_total (a := 0) (b := c) with sign | sign
  · exact .inl ⟨mul_le_mul_of_nonneg_right hl sign, mul_le_mul_of_nonneg_right hh sign⟩
  · exact .inr ⟨OrderedRing.mul_le_mul_of_nonpos_right hh sign, OrderedRing.mul_le_mul_of_nonpos_right hl sign⟩

private theorem le_corner (t u v a b c d : R) (ht : t ≤ u ∨ t ≤ v) (hu : u ≤ a ∨ u ≤ b) (hv : v ≤ c ∨ v ≤ d) :
    t ≤ maxOf (maxOf a b) (maxOf c d) := by
  have both (x y : R) : x ≤ maxOf x y ∧ y ≤ maxOf x y := by grind
  have := both a b; have := both c d; have := both (maxOf a b) (maxOf c d)
  clear both; grind only

private theorem within_inv {l h : Fraction} {x : R} (hl : l.value ≤ x) (hh : x ≤ h.value) : Within x⁻¹ (Span.inv l h) := by
  unfold Span.inv
  cases test : l.isPos || h.neg.isPos || h.le l
  · trivial
  simp only [Bool.or_eq_true, isPos_iff (R := R), le_iff (R := R), value_neg] at test
  show h.inv.value ≤ x⁻¹ ∧ x⁻¹ ≤ l.inv.value
  rw [value_inv, value_inv]
  rcases test with (pos | neg) | point
  · exact ⟨inv_le_inv (Std.lt_of_lt_of_le pos hl) hh, inv_le_inv pos hl⟩
  · have upper := inv_le_inv neg (OrderedAdd.neg_le_iff.2 (by rwa [AddCommGroup.neg_neg]) : -h.value ≤ -x)
    have lower := inv_le_inv (x := -x) (y := -l.value) (by grind only) (by grind only)
    simp only [Field.inv_neg] at upper lower
    generalize x⁻¹ = a, (l.value : R)⁻¹ = b, (h.value : R)⁻¹ = c at upper lower
    grind only
  · rw [Std.le_antisymm (Std.le_trans point hl) hh, Std.le_antisymm hl (Std.le_trans hh point)]
    exact ⟨Std.le_refl _, Std.le_refl _⟩

variable [ExpLog R]

/-- The function that the name stands for. -/
def Elementary.meaning : Elementary → R → R
  | .ln => log | .exp => Exponential.exp | .sqrt => ExpLog.sqrt

private theorem within_elementary {expBelow logAbove sqrtAbove : Fraction → Fraction}
    (expBelow_le : ∀ x, ((expBelow x).value : R) ≤ exp x.value)
    (log_le_logAbove : ∀ {x}, (0 : R) < x.value → log x.value ≤ ((logAbove x).value : R))
    (sqrt_le_sqrtAbove : ∀ {x}, (0 : R) ≤ x.value → sqrt x.value ≤ ((sqrtAbove x).value : R))
    {l h : Fraction} {x : R} (hl : l.value ≤ x) (hh : x ≤ h.value) :
    ∀ f : Elementary, Within (f.meaning x) (Span.elementary expBelow logAbove sqrtAbove f l h)
  | .ln => by
    unfold Span.elementary
    cases test : l.isPos
    · trivial
    have pos := (isPos_iff (R := R)).1 test
    have xpos := Std.lt_of_lt_of_le pos hl
    have inverse : (0 : R) < l.inv.value := value_inv (R := R) l ▸ Field.IsOrdered.inv_pos_iff.2 pos
    have cancel := log_mul pos inverse
    rw [value_inv, Field.mul_inv_cancel (Std.ne_of_lt pos).symm, ← exp_zero, log_exp, ← value_inv] at cancel
    have := log_le_logAbove inverse
    have := log_le_log pos hl
    exact ⟨by rw [value_neg, Elementary.meaning]; grind only,
      Std.le_trans (log_le_log xpos hh) (log_le_logAbove (Std.lt_of_lt_of_le xpos hh))⟩
  | .exp => by
    unfold Span.elementary
    cases test : (expBelow h.neg).isPos
    · trivial
    refine ⟨Std.le_trans (expBelow_le l) (exp_le_exp.2 hl), Std.le_trans (exp_le_exp.2 hh) ?_⟩
    have := inv_le_inv ((isPos_iff (R := R)).1 test) (expBelow_le h.neg)
    rwa [value_neg, ← Field.eq_inv_of_mul_eq_one (exp_mul_exp_neg _), ← value_inv] at this
  | .sqrt => by
    unfold Span.elementary
    cases test : l.neg.isPos
    case true => trivial
    have nonneg : (0 : R) ≤ l.value := by
      have := mt (isPos_iff (R := R) (a := l.neg)).2 (by simp [test]); rw [value_neg] at this; grind only
    have xnonneg := Std.le_trans nonneg hl
    refine ⟨Std.le_trans ?_ (sqrt_le_sqrt nonneg hl),
      Std.le_trans (sqrt_le_sqrt xnonneg hh) (sqrt_le_sqrtAbove (Std.le_trans xnonneg hh))⟩
    rw [value_mul, value_inv, ← Field.div_eq_mul_inv]
    rcases Std.le_iff_lt_or_eq.1 nonneg with pos | zero
    · refine Std.le_trans (div_le_div_of_nonneg_left nonneg (sqrt_pos pos) (sqrt_le_sqrtAbove nonneg)) ?_
      rw [div_le_iff (sqrt_pos pos), ← Semiring.pow_two, sq_sqrt nonneg]; exact Std.le_refl _
    · exact Std.le_trans (by rw [← zero, Field.div_eq_mul_inv, Semiring.zero_mul]; exact Std.le_refl _) (sqrt_nonneg nonneg)

variable (R) in
/-- Interval arithmetic is sound in every ordered field that has the three functions. -/
def intervals.sound : intervals.Sound R where
  meaning := Elementary.meaning
  Encloses a x := Within x a
  between {a} := by cases a <;> simp only [Within, Option.elim] <;> grind
  exact _ := ⟨Std.le_refl _, Std.le_refl _⟩
  unknown _ := trivial
  neg {a} _ hx := match a with
    | none => trivial
    | some ⟨l, h⟩ => by simp only [intervals, Within, Option.elim, value_neg] at hx ⊢; grind only
  inv {a} _ hx := match a with | none => trivial | some _ => within_inv hx.1 hx.2
  tidy {a} _ hx := match a with
    | none => trivial
    | some ⟨l, h⟩ => by simpa only [intervals, Within, Option.elim, value_reduce] using hx
  add {a b} _ _ hx hy := match a, b with
    | none, _ | some _, none => trivial
    | some ⟨l, h⟩, some ⟨l', h'⟩ => by simp only [intervals, Span.lift, Within, Option.elim, value_add] at hx hy ⊢; grind only
  mul {a b} x y hx hy := match a, b with
    | none, _ | some _, none => trivial
    | some ⟨l, h⟩, some ⟨l', h'⟩ => by
      have outer := mul_between hx.1 hx.2 y
      have first := mul_between hy.1 hy.2 l.value
      have second := mul_between hy.1 hy.2 h.value
      simp only [intervals, Span.lift, Within, Option.elim, Fraction.min, value_neg, value_max, value_mul]
      simp only [CommSemiring.mul_comm _ (l.value : R), CommSemiring.mul_comm _ (h.value : R)] at first second
      generalize x * y = t, l.value * y = u, h.value * y = v, (l.value * l'.value : R) = a, (l.value * h'.value : R) = b,
        (h.value * l'.value : R) = c, (h.value * h'.value : R) = d at outer first second
      clear hx hy
      refine ⟨?_, le_corner t u v a b c d (by grind only) (by grind only) (by grind only)⟩
      simp only [AddCommGroup.neg_neg]
      exact OrderedAdd.neg_le_iff.2 (le_corner (-t) (-u) (-v) _ _ _ _ (by grind only) (by grind only) (by grind only))
  max {a b} _ _ hx hy := match a, b with
    | none, _ | some _, none => trivial
    | some ⟨l, h⟩, some ⟨l', h'⟩ => by simp only [intervals, Span.lift, Within, Option.elim, value_max] at hx hy ⊢; grind
  le {a b} _ _ hx hy := match a, b with
    | none, _ | some _, none => trivial
    | some ⟨l, h⟩, some ⟨l', h'⟩ => by
      have below := le_iff (R := R) (a := h) (b := l')
      have above := le_iff (R := R) (a := l) (b := h')
      simp only [intervals, Within, Option.elim] at hx hy ⊢
      generalize h.le l' = s, l.le h' = t at below above
      cases s <;> cases t <;> simp only [Truth.Tells] <;> grind only
  elementary f {a} _ hx := match a with
    | none => trivial
    | some ⟨l, h⟩ =>
      within_elementary expBelow_le log_le_logAbove sqrt_le_sqrtAbove
        ((value_reduce (R := R) l).symm ▸ hx.1) ((value_reduce (R := R) h).symm ▸ hx.2) f
  raised _ _ := trivial

private theorem eq_of_isExactly {a : Option Span} {x : R} {n : Nat} (hx : Within x a) (test : isExactly a n) : x = n :=
  ((intervals.sound R).compare hx ((intervals.sound R).ofNat n) .eq).of_isYes test

private theorem within_raised {a b : Option Span} {x y : R} (hx : Within x a) (hy : Within y b) :
    Within (power x y) (enclosures.raised a b) := by
  let S := intervals.sound R
  have positive {c z} (hz : Within z c) (test : (intervals.compare .lt (intervals.ofNat 0) c).isYes) : (0 : R) < z :=
    (S.compare (S.num 0) hz .lt).of_isYes test
  simp only [enclosures, Bool.cond_eq_ite, Bool.and_eq_true]
  split
  next whole => rw [power_natCast _ (eq_of_isExactly hy whole)]; exact S.pow (S.tidy hx) _
  split
  next whole => rw [power_neg_natCast _ (eq_of_isExactly (S.neg hy) whole)]; exact S.inv (S.pow (S.tidy hx) _)
  split
  next pos => rw [power_of_pos (positive hx pos)]; exact S.elementary .exp (S.mul hy (S.elementary .ln hx))
  split
  next zero =>
    rw [zero_power ((eq_of_isExactly hx zero.1).trans Semiring.natCast_zero) (Std.ne_of_lt (positive hy zero.2)).symm]
    exact S.num 0
  trivial

variable (R) in
/-- The two further rules are sound too. -/
def enclosures.sound : enclosures.Sound R :=
  { intervals.sound R with
    mul := fun {a b x y} hx hy => match b with
      | some _ => (intervals.sound R).mul hx hy
      | none => by
        show Within _ ((isExactly a 0).rec none _)
        cases zero : isExactly a 0
        · trivial
        rw [eq_of_isExactly hx zero, Semiring.natCast_zero, Semiring.zero_mul]
        exact (intervals.sound R).num 0
    raised := within_raised }

end

end Innovation.Witness
