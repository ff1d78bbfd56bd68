import Innovation.Math.Smallest
import Innovation.Probability.TotalVariation
import Innovation.Prover.Attribute

/-! # The laws of maxima, sizes and distributions, in any model -/

namespace Innovation.Prover.Facts

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω]

/-! ## Numbers -/

@[prover_fact says "a <= max(a, b) and b <= max(a, b)" effort 0]
theorem max_ge (a b : R) : a ≤ maxOf a b ∧ b ≤ maxOf a b := by grind

@[prover_fact says "(a < b -> max(a, b) <= b) and (not (a < b) -> max(a, b) <= a)"]
theorem max_le (a b : R) : (a < b → maxOf a b ≤ b) ∧ (¬(a < b) → maxOf a b ≤ a) := by grind

@[prover_fact says "min(a, b) <= a and min(a, b) <= b" effort 0]
theorem min_le (a b : R) : minOf a b ≤ a ∧ minOf a b ≤ b := by grind

@[prover_fact says "(a < b -> a <= min(a, b)) and (not (a < b) -> b <= min(a, b))"]
theorem min_ge (a b : R) : (a < b → a ≤ minOf a b) ∧ (¬(a < b) → b ≤ minOf a b) := by grind

@[prover_fact says "0 <= abs(a)" effort 0]
theorem abs_nonneg (a : R) : 0 ≤ maxOf a (-a) := by grind

@[prover_fact says "abs(a)^2 = a^2"]
theorem abs_sq (a : R) : maxOf a (-a) ^ 2 = a ^ 2 := by rcases maxOf_cases a (-a) with h | h <;> rw [h.2] <;> grobner

@[prover_fact says "0 <= t -> t <= abs(a) -> t^2 <= a^2" called "squaring" effort 2]
theorem sq_le_sq {t a : R} : 0 ≤ t → t ≤ maxOf a (-a) → t ^ 2 ≤ a ^ 2 :=
  fun nonneg h => abs_sq a ▸ pow_le_pow_left nonneg h 2

@[prover_fact says "a != 0 -> a*(1/a) = 1" effort 0]
theorem inverse (a : R) : a ≠ 0 → a * (1 / a) = 1 := fun h => by grind only

@[prover_fact says "a = 0 -> 1/a = 0"]
theorem inverse_zero (a : R) : a = 0 → 1 / a = 0 := fun h => by rw [h, Field.div_zero]

/-! ## Extremes over a set -/

@[prover_fact says "forall y in T: f(y) <= max(z in T, f(z))" called "the definition of the maximum" effort 0]
theorem le_largest (T : Ω → Prop) (f : Ω → R) : ∀ y, T y → f y ≤ largest T f := fun _ => Innovation.le_largest f

@[prover_fact says "((exists y in Omega: y in T) -> exists y in T: max(z in T, f(z)) = f(y))
  and (not (exists y in Omega: y in T) -> max(z in T, f(z)) = 0)"]
theorem largest_attained (T : Ω → Prop) (f : Ω → R) :
    ((∃ y, T y) → ∃ y, T y ∧ largest T f = f y) ∧ ((¬∃ y, T y) → largest T f = 0) :=
  ⟨fun h => ⟨_, (exists_largest h f).choose_spec.1, by rw [largest, dif_pos h]⟩, fun h => by rw [largest, dif_neg h]⟩

@[prover_fact says "(forall y in T: 0 <= f(y)) -> 0 <= max(z in T, f(z))"]
theorem largest_nonneg (T : Ω → Prop) (f : Ω → R) : (∀ y, T y → 0 ≤ f y) → 0 ≤ largest T f := fun h => by
  have := largest_attained T f
  by_cases ∃ y, T y <;> grind

@[prover_fact says "forall y in T: min(z in T, f(z)) <= f(y)" called "the definition of the minimum" effort 0]
theorem smallest_le (T : Ω → Prop) (f : Ω → R) : ∀ y, T y → smallest T f ≤ f y := fun y h => by
  have := le_largest T (-f ·) y h
  unfold smallest; grind only

@[prover_fact says "((exists y in Omega: y in T) -> exists y in T: min(z in T, f(z)) = f(y))
  and (not (exists y in Omega: y in T) -> min(z in T, f(z)) = 0)"]
theorem smallest_attained (T : Ω → Prop) (f : Ω → R) :
    ((∃ y, T y) → ∃ y, T y ∧ smallest T f = f y) ∧ ((¬∃ y, T y) → smallest T f = 0) := by
  have ⟨nonempty, empty⟩ := largest_attained T (-f ·)
  exact ⟨fun h => (nonempty h).imp fun _ ⟨mem, value⟩ => ⟨mem, by rw [smallest, value, AddCommGroup.neg_neg]⟩,
    fun h => by rw [smallest, empty h, AddCommGroup.neg_zero]⟩

@[prover_fact says "(exists y in Omega: y in T) -> exists y in T: forall z in T: f(z) <= f(y)" effort 2]
theorem heaviest (T : Ω → Prop) (f : Ω → R) : (∃ y, T y) → (∃ y, T y ∧ (∀ z, T z → f z ≤ f y)) := (exists_largest · f)

/-! ## The terms of a sum -/

@[prover_fact says "(forall y in T: 0 <= f(y)) -> 0 <= f(T)"]
theorem total_nonneg (T : Ω → Prop) (f : Ω → R) : (∀ y, T y → 0 ≤ f y) → 0 ≤ ∑ y, indicator (T y) * f y :=
  fun h => sum_nonneg fun y => by have := h y; clear h; grind

@[prover_fact says "forall y in Omega: y in T -> (forall z in T: z != y -> 0 <= f(z)) -> f(y) <= f(T)"]
theorem term_le_sum (T : Ω → Prop) (f : Ω → R) :
    ∀ y, T y → (∀ z, T z → z ≠ y → 0 ≤ f z) → f y ≤ ∑ z, indicator (T z) * f z := fun y inside others => by
  rw [← sum_indicator_eq y f]; exact sum_mono fun z => by have := others z; clear others; grind

@[prover_fact says "forall y in Omega: y in T -> (forall z in T: z != y -> f(z) <= 0) -> f(T) <= f(y)"]
theorem sum_le_term (T : Ω → Prop) (f : Ω → R) :
    ∀ y, T y → (∀ z, T z → z ≠ y → f z ≤ 0) → ∑ z, indicator (T z) * f z ≤ f y := fun y inside others => by
  rw [← sum_indicator_eq y f]; exact sum_mono fun z => by have := others z; clear others; grind

@[prover_fact says "forall y in Omega: (forall z in T: f(z) = f(y)) -> f(T) = |T|*f(y)"]
theorem sum_of_equal_terms (T : Ω → Prop) (f : Ω → R) :
    ∀ y, (∀ z, T z → f z = f y) → ∑ z, indicator (T z) * f z = card T * f y := fun y same => by
  rw [← sum_indicator, ← sum_mul_right]; exact sum_congr fun z => by have := same z; clear same; grind

@[prover_fact says "forall y in Omega: y in T -> f(T) = f(y) + f({x in T : x != y})"]
theorem sum_eq_term_add (T : Ω → Prop) (f : Ω → R) :
    ∀ y, T y → ∑ z, indicator (T z) * f z = f y + ∑ z, indicator (T z ∧ z ≠ y) * f z := fun y inside => by
  rw [← sum_indicator_eq y f, ← sum_add]; exact sum_congr fun z => by grind

@[prover_fact says "forall y in Omega: f({x in Omega : x = y}) = f(y)"]
theorem sum_singleton (f : Ω → R) : ∀ y, ∑ z, indicator (z = y) * f z = f y := fun y => sum_indicator_eq y f

@[prover_fact says "forall y in Omega: sum(z in Omega, indicator(z = y)*f(z)) = f(y)"]
theorem sum_at (f : Ω → R) : ∀ y, ∑ z, indicator (z = y) * f z = f y := sum_singleton f

theorem sum_but_one {f h : Ω → R} {c : R} (y : Ω) (elsewhere : ∀ z, ¬z = y → f z = h z) (here : f y = c) :
    ∑ z, f z = ∑ z, h z + (c - h y) := by
  rw [← sum_indicator_eq y fun _ => c - h y, ← sum_add]
  exact sum_congr fun z => by have := elsewhere z; clear elsewhere; grind

/-! ## Sizes -/

theorem by_indicator (motive : R → Prop) (P : Prop) (holds : P → motive 1) (fails : ¬P → motive 0) :
    motive (indicator P) :=
  (indicator_cases (R := R) P).elim (fun h => h.2 ▸ holds h.1) fun h => h.2 ▸ fails h.1

@[prover_fact says "forall y in T: 1 <= |T|"]
theorem count_of_member (T : Ω → Prop) : ∀ y, T y → (1 : R) ≤ card T :=
  fun y inside => one_le_natCast (card_pos_iff.2 ⟨y, inside⟩)

theorem count_of_same (T : Ω → Prop) (y : Ω) (same : ∀ z, T z ↔ z = y) : (card T : R) = 1 := by
  rw [show T = (· = y) from funext fun z => propext (same z), card_singleton, Semiring.natCast_one]

@[prover_fact says "forall y, z in T: y != z -> 2 <= |T|" called "counting"]
theorem count_of_two (T : Ω → Prop) : ∀ y, T y → ∀ z, T z → ¬y = z → 2 ≤ (card T : R) := fun y first z second apart => by
  have both := sum_mono (f := fun x => indicator (x = y) * (1 : R) + indicator (x = z) * 1) (g := fun x => indicator (T x))
    fun x => by grind
  rw [sum_add, sum_indicator_eq y fun _ => 1, sum_indicator_eq z fun _ => 1, sum_indicator] at both
  grind only

@[prover_fact says "indicator(exists y in Omega: y in T) <= |T|" called "counting"]
theorem count_of_exists (T : Ω → Prop) : (indicator (∃ y, T y) : R) ≤ card T := by
  rcases indicator_cases (R := R) (∃ y, T y) with ⟨h, value⟩ | ⟨_, value⟩ <;> rw [value]
  · exact one_le_natCast (card_pos_iff.2 h)
  · exact natCast_nonneg

@[prover_fact says "indicator(exists y in Omega: y in T) = 0 -> |T| = 0" called "counting"]
theorem count_of_none (T : Ω → Prop) : (indicator (∃ y, T y) : R) = 0 → (card T : R) = 0 := fun zero => by
  rcases indicator_cases (R := R) (∃ y, T y) with ⟨_, value⟩ | ⟨none, _⟩
  · exact (Field.zero_ne_one (zero.symm.trans value)).elim
  · exact card_eq_zero (not_exists.1 none) ▸ Semiring.natCast_zero

@[prover_fact says "indicator(not (forall y in Omega: y in T)) <= |Omega \\ T|" called "counting"]
theorem count_of_not_forall (T : Ω → Prop) : (indicator (¬∀ y, T y) : R) ≤ card fun y => ¬T y :=
  Std.le_trans (indicator_mono Classical.not_forall.1) (count_of_exists _)

/-! ## Distributions -/

@[prover_fact says "forall y in Omega: 0 <= a(y)" effort 0]
theorem value_nonneg (a : Distribution R Ω) : ∀ y, 0 ≤ a y := a.nonneg

@[prover_fact says "forall y in Omega: a(y) <= 1"]
theorem value_le_one (a : Distribution R Ω) : ∀ y, a y ≤ 1 := a.le_one

theorem zero_iff (a : Distribution R Ω) (y : Ω) : a y = 0 ↔ ¬0 < a y := by have := a.nonneg y; grind

@[prover_fact says "forall y, z in Omega: y = z -> a(y) = a(z)"]
theorem same_mass (a : Distribution R Ω) : ∀ y z, y = z → a y = a z := fun _ _ h => h ▸ rfl

@[prover_fact says "a(Omega) = 1" effort 0]
theorem total_mass (a : Distribution R Ω) : a.mass (fun _ => True) = 1 := a.mass_true

@[prover_fact says "0 <= a(T) <= 1" effort 0]
theorem mass_range (a : Distribution R Ω) (T : Ω → Prop) : 0 ≤ a.mass T ∧ a.mass T ≤ 1 :=
    ⟨a.mass_nonneg T, a.mass_le_one T⟩

@[prover_fact says "(forall y in supp(a): b(y) != 0) -> (b(T) = 0 -> a(T) = 0) and (b(T) = 1 -> a(T) = 1)"]
theorem absolutely_continuous (a b : Distribution R Ω) (T : Ω → Prop) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → (b.mass T = 0 → a.mass T = 0) ∧ (b.mass T = 1 → a.mass T = 1) := fun within => by
  have null (T : Ω → Prop) (zero : b.mass T = 0) : a.mass T = 0 := sum_eq_zero fun y => by
    have : indicator (T y) * b y ≤ b.mass T := le_sum (fun z => mul_nonneg (indicator_nonneg _) (b.nonneg z)) y
    have := within y; have := b.nonneg y; clear within; grind
  have := null (¬T ·)
  rw [a.mass_not, b.mass_not] at this
  exact ⟨null T, by clear null within; grind⟩

@[prover_fact says "(forall y in T: y in V) -> a(T) <= a(V)"]
theorem mass_of_subset (a : Distribution R Ω) (T V : Ω → Prop) : (∀ y, T y → V y) → a.mass T ≤ a.mass V := a.mass_mono

@[prover_fact says "1 <= |{y in Omega : 0 < a(y)}|"]
theorem has_support (a : Distribution R Ω) : 1 ≤ (card (fun y => 0 < a y) : R) :=
    one_le_natCast (card_pos_iff.2 a.exists_pos)

@[prover_fact says "forall y in Omega: abs(a(y) - b(y)) <= a(y) + b(y)"]
theorem abs_sub_le (a b : Distribution R Ω) (y : Ω) : maxOf (a y - b y) (-(a y - b y)) ≤ a y + b y := by
  have := a.nonneg y; have := b.nonneg y; grind

@[prover_fact says "0 <= TV(a, b) <= 1" effort 0]
theorem TV_range (a b : Distribution R Ω) : 0 ≤ TV a b ∧ TV a b ≤ 1 := ⟨TV_nonneg a b, TV_le_one a b⟩

@[prover_fact says "TV(a, b) = TV(b, a)" effort 0]
theorem TV_symmetric (a b : Distribution R Ω) : TV a b = TV b a := TV_comm a b

@[prover_fact says "a(T) - b(T) <= TV(a, b) and b(T) - a(T) <= TV(a, b)" called "the definition of total variation"]
theorem within_TV (a b : Distribution R Ω) (T : Ω → Prop) :
    a.mass T - b.mass T ≤ TV a b ∧ b.mass T - a.mass T ≤ TV a b :=
  ⟨mass_sub_le_TV a b T, TV_comm b a ▸ mass_sub_le_TV b a T⟩

@[prover_fact says "forall y in Omega: a(y) - b(y) <= TV(a, b) and b(y) - a(y) <= TV(a, b)"
  called "the definition of total variation" effort 2]
theorem value_within_TV (a b : Distribution R Ω) : ∀ y, a y - b y ≤ TV a b ∧ b y - a y ≤ TV a b :=
  fun y => ⟨sub_le_TV a b y, TV_comm b a ▸ sub_le_TV b a y⟩

@[prover_fact says "TV(a, b) = sum(y in Omega, max(a(y) - b(y), 0))" called "the definition of total variation" effort 2]
theorem TV_excess (a b : Distribution R Ω) : TV a b = (∑ y, maxOf (a y - b y) 0) := TV_eq_sum_excess a b

end Innovation.Prover.Facts
