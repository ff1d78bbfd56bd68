import Innovation.Probability.Expectation

/-!
# The rule of signs

What is known of the sign of a sum, a product or a mean, from the signs of its parts.

## Main definitions

* `Signs`: which of negative, zero and positive a number may be; `Signs.Of s x` says so of `x`.
* `Chance R W`: a probability, with `Pr` and "surely" as a model writes them.
-/

namespace Innovation.Prover

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω : Type} [FiniteType Ω]

/-- A probability, with a model's own forms of `Pr` and of "with probability 1". -/
structure Chance (R : Type) [Field R] [LE R] (W : Type) where
  /-- The probability. -/
  law : Probability R W
  /-- The probability of an event. -/
  Pr : (W → Prop) → R
  /-- The event has probability 1. -/
  Surely : (W → Prop) → Prop
  /-- `Pr` is the mean of an indicator. -/
  Pr_eq : ∀ A, Pr A = law.expect fun w => indicator (A w)
  /-- `Surely` means what it says. -/
  surely_iff : ∀ A, Surely A ↔ law.Surely A

namespace Chance

variable (M : Chance R W) {A B : W → Prop}

theorem always (h : ∀ w, A w) : M.Surely A := (M.surely_iff A).2 (M.law.surely_of_forall h)

theorem both (hA : M.Surely A) (hB : M.Surely B) : M.Surely fun w => A w ∧ B w :=
  (M.surely_iff _).2 (((M.surely_iff A).1 hA).and ((M.surely_iff B).1 hB))

theorem mono (hA : M.Surely A) (h : ∀ w, A w → B w) : M.Surely B :=
  (M.surely_iff _).2 (((M.surely_iff A).1 hA).mono h)

theorem all {A : Ω → W → Prop} (h : ∀ y, M.Surely (A y)) : M.Surely fun w => ∀ y, A y w :=
  (M.surely_iff _).2 (Probability.surely_forall fun y => (M.surely_iff _).1 (h y))

theorem provided {P : Prop} (h : P → M.Surely A) : M.Surely fun w => P → A w :=
  (Classical.em P).elim (fun holds => M.mono (h holds) fun _ a _ => a) fun fails => M.always fun _ => (fails · |>.elim)

theorem surely_of_Pr (h : M.Pr A = 1) : M.Surely A := (M.surely_iff A).2 ((M.Pr_eq A).symm.trans h)

theorem Pr_of_surely (h : M.Surely A) : M.Pr A = 1 := (M.Pr_eq A).trans ((M.surely_iff A).1 h)

theorem Pr_range (A : W → Prop) : 0 ≤ M.Pr A ∧ M.Pr A ≤ 1 := M.Pr_eq A ▸ ⟨M.law.Pr_nonneg A, M.law.Pr_le_one A⟩

/-- What does not depend on the world may be proved in any typical one. -/
theorem in_some_world (hA : M.Surely A) {P : Prop} (h : ∀ w, A w → P) : P := ((M.surely_iff A).1 hA).exists.elim h

end Chance

/-- The signs that a number may have. -/
structure Signs where
  /-- It may be below 0. -/
  negative : Bool
  /-- It may be 0. -/
  zero : Bool
  /-- It may be above 0. -/
  positive : Bool

namespace Signs

/-- `x` has one of these signs. -/
def Of (s : Signs) (x : R) : Prop := (x < 0 → s.negative) ∧ (x = 0 → s.zero) ∧ (0 < x → s.positive)

/-- The signs of a sum of two. -/
def add (s t : Signs) : Signs :=
  ⟨s.negative || t.negative, s.zero && t.zero || s.negative && t.positive || s.positive && t.negative,
    s.positive || t.positive⟩

/-- The signs of a product. -/
def mul (s t : Signs) : Signs :=
  ⟨s.negative && t.positive || s.positive && t.negative, s.zero || t.zero,
    s.positive && t.positive || s.negative && t.negative⟩

/-- The signs of the opposite. -/
def neg (s : Signs) : Signs := ⟨s.positive, s.zero, s.negative⟩

/-- The signs of a sum of any number of terms, or of a mean. -/
def orZero (s : Signs) : Signs := ⟨s.negative, true, s.positive⟩

theorem of_number (x : R) : Of ⟨true, true, true⟩ x := ⟨fun _ => rfl, fun _ => rfl, fun _ => rfl⟩

theorem of_lt (a b : R) (h : a < b) : Of ⟨false, false, true⟩ (b - a) := by unfold Of; grind only

theorem of_le (a b : R) (h : a ≤ b) : Of ⟨false, true, true⟩ (b - a) := by unfold Of; grind only

theorem of_eq (a b : R) (h : a = b) : Of ⟨false, true, false⟩ (b - a) := by unfold Of; grind only

theorem lt_of_not_le (a b : R) (h : ¬a ≤ b) : b < a := Std.not_le.1 h

theorem le_of_not_lt (a b : R) (h : ¬a < b) : b ≤ a := Std.not_lt.1 h

theorem of_false (h : False) : Of ⟨false, true, false⟩ (1 : R) := h.elim

theorem of_nonneg {x : R} (h : 0 ≤ x) : Of ⟨false, true, true⟩ x := by unfold Of; grind only

theorem of_numeral (n : Nat) (h : n.blt 1 = false) : Of ⟨false, false, true⟩ (OfNat.ofNat n : R) := by
  have : (0 : R) < n := natCast_pos (by cases n <;> simp_all [Nat.blt])
  rw [Semiring.ofNat_eq_natCast]; unfold Of; grind only

theorem of_holds (P : Prop) : Of ⟨false, true, true⟩ (indicator P : R) := of_nonneg (indicator_nonneg P)

theorem of_square (x : R) : Of ⟨false, true, true⟩ (x ^ 2) := of_nonneg (sq_nonneg x)

theorem of_add (s t : Signs) (x y : R) (hx : s.Of x) (hy : t.Of y) : (s.add t).Of (x + y) := by
  simp only [Of, add, Bool.or_eq_true, Bool.and_eq_true] at *; grind only

theorem of_neg (s : Signs) (x : R) (h : s.Of x) : s.neg.Of (-x) := by
  simp only [Of, neg] at *; grind only

theorem of_mul (s t : Signs) (x y : R) (hx : s.Of x) (hy : t.Of y) : (s.mul t).Of (x * y) := by
  simp only [Of, mul, Bool.or_eq_true, Bool.and_eq_true]
  refine ⟨fun h => ?_, fun h => (Field.of_mul_eq_zero h).imp hx.2.1 hy.2.1, fun h => ?_⟩
  · have opposite : 0 < -x * y := by grind only
    rcases OrderedRing.mul_pos_iff.1 opposite with ⟨a, b⟩ | ⟨a, b⟩
    · exact .inl ⟨hx.1 (OrderedAdd.neg_pos_iff.1 a), hy.2.2 b⟩
    · exact .inr ⟨hx.2.2 (by clear h opposite hx hy; grind only), hy.1 b⟩
  · exact (OrderedRing.mul_pos_iff.1 h).imp (·.imp hx.2.2 hy.2.2) (·.imp hx.1 hy.1)

/-- A sign that is known only where `P` holds. -/
theorem of_given (s : Signs) (P : Prop) (x : R) (h : P → s.Of x) : s.orZero.Of (indicator P * x) := by
  rcases indicator_mul_cases P x with ⟨holds, value⟩ | ⟨_, value⟩ <;> rw [value]
  · exact ⟨(h holds).1, fun _ => rfl, (h holds).2.2⟩
  · exact ⟨fun h => (Std.lt_irrefl h).elim, fun _ => rfl, fun h => (Std.lt_irrefl h).elim⟩

private theorem of_monotone {s : Signs} {x : R} (above : (∀ y : R, s.Of y → 0 ≤ y) → 0 ≤ x)
    (below : (∀ y : R, s.Of y → y ≤ 0) → x ≤ 0) : s.orZero.Of x :=
  ⟨fun h => Classical.byContradiction fun no => Std.not_le.2 h (above fun _ hy => Std.not_lt.1 (no ∘ hy.1)),
    fun _ => rfl,
    fun h => Classical.byContradiction fun no => Std.not_le.2 h (below fun _ hy => Std.not_lt.1 (no ∘ hy.2.2))⟩

theorem of_sum (s : Signs) (f : Ω → R) (h : ∀ y, s.Of (f y)) : s.orZero.Of (∑ y, f y) :=
  of_monotone (fun sign => sum_nonneg fun y => sign _ (h y))
    fun sign => sum_eq_zero (R := R) (α := Ω) (fun _ => rfl) ▸ sum_mono fun y => sign _ (h y)

/-- A sum without one of its terms. -/
theorem of_others (s : Signs) (f : Ω → R) (z : Ω) (h : ∀ y, s.Of (f y)) : s.orZero.Of (∑ y, f y - f z) := by
  rw [← sum_indicator_eq z f, ← sum_sub, sum_congr (g := fun y => indicator (y ≠ z) * f y) (by clear h; grind)]
  exact of_sum s.orZero _ fun y => of_given s _ _ fun _ => h y

theorem of_mean (M : Chance R W) (A : W → Prop) (sure : M.Surely A) (s : Signs) (f : W → R) (bounded : Bounded f)
    (h : ∀ w, A w → s.Of (f w)) : s.orZero.Of (M.law.expect f) :=
  have sure := (M.surely_iff A).1 sure
  of_monotone (fun sign => M.law.expect_const 0 ▸ sure.expect_mono fun w a => sign _ (h w a))
    fun sign => M.law.expect_const 0 ▸ sure.expect_mono fun w a => sign _ (h w a)

theorem positive_of (s : Signs) (x : R) (h : s.Of x) (only : (!s.negative && !s.zero) = true) : 0 < x := by
  simp only [Of, Bool.and_eq_true, Bool.not_eq_true'] at *; grind only

end Signs

end Innovation.Prover
