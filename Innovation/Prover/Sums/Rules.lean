import Innovation.Math.Smallest
import Innovation.Prover.Sums.Signs

/-!
# The equations by which a term is brought to its normal form

Connectives become arithmetic on indicators, masses and sizes become sums, and sums and means are linear. The
tactic applies these lemmas by position, so every argument is explicit.
-/

namespace Innovation.Prover.Rules

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

theorem same (a : R) : a = a := rfl

theorem chain (a b c : R) (first : a = b) (second : b = c) : a = c := first.trans second

theorem unary (f : R → R) (a a' : R) (h : a = a') : f a = f a' := h ▸ rfl

theorem binary (f : R → R → R) (a a' b b' : R) (ha : a = a') (hb : b = b') : f a b = f a' b' := ha ▸ hb ▸ rfl

section Connectives
variable (P Q : Prop) (a b : R)

theorem holds (h : P) : (indicator P : R) = 1 := indicator_of h

theorem fails (h : ¬P) : (indicator P : R) = 0 := indicator_of_not h

theorem not : (indicator (¬P) : R) = 1 - indicator P := by grind

theorem and : (indicator (P ∧ Q) : R) = indicator P * indicator Q := by grind

theorem or : (indicator (P ∨ Q) : R) = 1 - (1 - indicator P) * indicator (¬Q) := by grind

theorem implies : (indicator (P → Q) : R) = 1 - indicator P * indicator (¬Q) := by grind

theorem iff : (indicator (P ↔ Q) : R) = indicator (P → Q) * indicator (Q → P) := by
  rw [← and, iff_iff_implies_and_implies]

theorem le : (indicator (a ≤ b) : R) = 1 - indicator (b < a) := by grind

theorem gt : (indicator (a > b) : R) = indicator (b < a) := rfl

theorem ne : (indicator (a ≠ b) : R) = 1 - indicator (a = b) := not _

theorem div : a / b = a * b⁻¹ := Field.div_eq_mul_inv a b

theorem inv_mul : (a * b)⁻¹ = a⁻¹ * b⁻¹ := Field.inv_mul a b

theorem inv_div : (a / b)⁻¹ = a⁻¹ * b := by rw [div, inv_mul, Field.inv_inv]

theorem inv_neg : (-a)⁻¹ = -a⁻¹ := Field.inv_neg a

theorem inv_pow (n : Nat) : (a ^ n)⁻¹ = a⁻¹ ^ n := by
  induction n with
  | zero => rw [Semiring.pow_zero, Semiring.pow_zero, Field.inv_one]
  | succ n ih => rw [Semiring.pow_succ, Semiring.pow_succ, inv_mul, ih]

end Connectives

section Sums
variable (Ω : Type) [FiniteType Ω]

theorem mass (p : Distribution R Ω) (A : Ω → Prop) : p.mass A = ∑ y, indicator (A y) * p y := rfl

theorem card (A : Ω → Prop) : (card A : R) = ∑ y, indicator (A y) := (sum_indicator A).symm

theorem size : (size Ω : R) = ∑ _y : Ω, 1 := by rw [sum_const, Semiring.mul_one]

theorem sum_nil : ∑ _y : Ω, (0 : R) = 0 := sum_eq_zero fun _ => rfl

theorem sum_cons (c : R) (f g : Ω → R) (a b : R) (hf : sum f = a) (hg : sum g = b) :
    ∑ y, (c * f y + g y) = c * a + b := by rw [sum_add, sum_mul_left, ← hf, ← hg]

theorem sum_eq (f g : Ω → R) (a : R) (h : ∀ y, f y = g y) (hg : sum g = a) : sum f = a := (sum_congr h).trans hg

end Sums

section Means
variable (W : Type)

/-- `f` is bounded, and its mean is `a`. -/
def HasMean (P : Probability R W) (f : W → R) (a : R) : Prop := Bounded f ∧ P.expect f = a

variable (P : Probability R W)

theorem mean_const (c : R) : HasMean W P (fun _ => c) c := ⟨.const c, P.expect_const c⟩

theorem mean_atom (f : W → R) (h : Bounded f) : HasMean W P f (P.expect f) := ⟨h, rfl⟩

theorem mean_cons (c : R) (f g : W → R) (a b : R) (hf : HasMean W P f a) (hg : HasMean W P g b) :
    HasMean W P (fun w => c * f w + g w) (c * a + b) :=
  have scaled := (Bounded.const c).mul hf.1
  ⟨scaled.add hg.1, by rw [P.expect_add _ _ scaled hg.1, P.expect_mul_left _ _ hf.1, hf.2, hg.2]⟩

theorem mean_eq (f g : W → R) (a : R) (h : ∀ w, f w = g w) (hg : HasMean W P g a) : P.expect f = a :=
  (P.expect_congr h).trans hg.2

theorem exchange (Ω : Type) [FiniteType Ω] (c : Ω → R) (f : Ω → W → R) (h : ∀ y, Bounded (f y)) :
    ∑ y, P.expect (f y) * c y = P.expect fun w => ∑ y, f y w * c y := by
  rw [P.expect_sum _ fun y => (h y).mul (.const _)]
  exact sum_congr fun y => (P.expect_mul_right _ _ (h y)).symm

theorem bounded_eq (f g : W → R) (h : ∀ w, f w = g w) (hg : Bounded g) : Bounded f := funext h ▸ hg

theorem bounded_largest (Ω : Type) [FiniteType Ω] (A : W → Ω → Prop) (f : Ω → W → R) (h : ∀ y, Bounded (f y)) :
    Bounded fun w => largest (A w) fun y => f y w := by
  obtain ⟨c, total⟩ := Bounded.sum fun y => (h y).absOf
  refine ⟨c, fun w => ?_⟩
  have nonneg (y : Ω) : 0 ≤ absOf (f y w) := by grind
  have := sum_nonneg nonneg
  have := (total w).2
  rcases largest_cases (A w) fun y => f y w with value | ⟨y, _, value⟩ <;> simp only [value] <;> clear total value h
  · grind only
  · have := le_sum nonneg y; grind

theorem bounded_inverse (f : W → R) (c : R) (positive : 0 < c) (h : ∀ w, f w = 0 ∨ c ≤ f w) :
    Bounded fun w => (f w)⁻¹ := by
  have := Field.IsOrdered.inv_pos_iff.2 positive
  refine ⟨c⁻¹, fun w => (h w).elim (fun zero => ?_) fun above => ?_⟩
  · simp only [zero, Field.inv_zero]; generalize c⁻¹ = d at *; clear h; grind only
  · have small := div_le_div_of_nonneg_left OrderedRing.zero_le_one positive above
    have large := Field.IsOrdered.inv_pos_iff.2 (Std.lt_of_lt_of_le positive above)
    simp only [div, Semiring.one_mul] at small ⊢
    generalize c⁻¹ = d, (f w)⁻¹ = e at *; clear h; grind only

theorem bounded_above (f : W → R) (c : R) (h : ∀ w, ¬(0 < c ∧ c ≤ f w) → False) : Bounded fun w => (f w)⁻¹ := by
  have both (w : W) := Classical.byContradiction (h w)
  by_cases positive : 0 < c
  · exact bounded_inverse W f c positive fun w => .inr (both w).2
  · exact ⟨0, fun w => (positive (both w).1).elim⟩

theorem bounded_inverse_cast (n : W → Nat) : Bounded fun w => (n w : R)⁻¹ :=
  bounded_inverse W _ 1 OrderedRing.zero_lt_one fun w =>
    (Nat.eq_zero_or_pos (n w)).imp (fun zero : n w = 0 => zero ▸ Semiring.natCast_zero) one_le_natCast

end Means

end Innovation.Prover.Rules

theorem Innovation.Prover.Risks.bounded_inverse {R W : Type} [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R]
    [Std.LawfulOrderLT R] [Lean.Grind.OrderedRing R] (f : W → R) (c : R) (h : ∀ w, 0 < c ∧ c ≤ f w) :
    Bounded fun w => (f w)⁻¹ :=
  Rules.bounded_above (W := W) f c fun w denied => denied (h w)
