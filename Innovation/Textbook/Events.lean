import Innovation.Math.Largest
import Innovation.Textbook.Squares

/-!
# The chance that one of several events occurs

The event of a statement `y` is that it lies in the random set `V`. Each bound compares the indicator of "some event
occurs" with a polynomial in the number of those that do.
-/

namespace Innovation.Textbook

open Lean.Grind Std Prover

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω : Type} [FiniteType Ω]

section Counting
variable (P : Probability R W) (T : Ω → Prop)

private theorem mean_sum (f : Ω → W → R) (bounded : ∀ y, Bounded (f y) := by intro; bounded) :
    P.expect (fun w => ∑ y, indicator (T y) * f y w) = ∑ y, indicator (T y) * P.expect (f y) :=
  (P.expect_sum _ fun y => (Bounded.const _).mul (bounded y)).trans (sum_congr fun y => P.expect_mul_left _ _ (bounded y))

private theorem count_eq (V : Ω → Prop) : (card (fun y => T y ∧ V y) : R) = ∑ y, indicator (T y) * indicator (V y) :=
  (sum_indicator _).symm.trans (sum_congr (by grind))

private theorem mean_count (V : W → Ω → Prop) :
    P.expect (fun w => card fun y => T y ∧ V w y) = ∑ y, indicator (T y) * P.Pr (V · y) := by
  simp only [count_eq]; exact mean_sum P T _

private theorem mean_square (V : W → Ω → Prop) : P.expect (fun w => (card (fun y => T y ∧ V w y) : R) ^ 2) =
    ∑ y, indicator (T y) * ∑ z, indicator (T z) * P.Pr fun w => V w y ∧ V w z := by
  simp only [Probability.Pr, ← fun y => mean_sum P T fun z w => indicator (V w y ∧ V w z)]
  rw [← mean_sum P T _]
  refine P.expect_congr fun w => ?_
  rw [count_eq, Semiring.pow_two, ← sum_mul_right]
  refine sum_congr fun y => ?_
  rw [Semiring.mul_assoc, ← sum_mul_left (indicator (V w y))]
  exact congrArg _ (sum_congr fun z => by grind)

/-- The count is 0 with no event, and else at least 1; and it is never strictly between 1 and 2. -/
private theorem count_cases (A : Ω → Prop) : (indicator (∃ y, A y) : R) = 0 ∧ (card A : R) = 0 ∨
    (indicator (∃ y, A y) : R) = 1 ∧ ((card A : R) = 1 ∨ (2 : R) ≤ card A) := by
  rcases indicator_cases (R := R) (∃ y, A y) with ⟨some, value⟩ | ⟨none, value⟩
  · refine .inr ⟨value, (Nat.eq_or_lt_of_le (card_pos_iff.2 some)).imp (fun h => ?_) fun h => ?_⟩
    · exact h ▸ Semiring.natCast_one
    · exact Semiring.ofNat_eq_natCast (α := R) 2 ▸ natCast_le.2 h
  · exact .inl ⟨value, card_eq_zero (not_exists.1 none) ▸ Semiring.natCast_zero⟩

end Counting

/-- The union bound. -/
@[catalogued classical {
  id := "union-bound", title := "The union bound", background := "It is also called Boole's inequality."
  meaning := "The chance that one of several things happens is at most the sum of their chances."
  statement := r"Let $T$ be a finite set, and $V$ a random set. Then $$\Pr[T \cap V \ne \emptyset] \le \sum_{y \in T}
    \Pr[y \in V].$$"
  sketch := r"The indicator of the event is at most $|T \cap V|$."
  sets := ["T", "V"], random := ["V"], claim := "Pr[exists y in T: y in V] <= sum(y in T, Pr[y in V])" }]
theorem union_bound (P : Probability R W) (T : Ω → Prop) (V : W → Ω → Prop) :
    P.Pr (fun w => ∃ y, T y ∧ V w y) ≤ ∑ y, indicator (T y) * P.Pr fun w => V w y :=
  mean_count P T V ▸ P.expect_mono fun w => by
    rcases count_cases (R := R) fun y => T y ∧ V w y with ⟨a, b⟩ | ⟨a, b | b⟩ <;> rw [a] <;> clear a <;> grind_linarith

@[prover_fact "union-bound" says "Pr[exists y in T: y in V] <= sum(y in T, Pr[y in V])" called "the union bound"]
theorem some_event (chance : Chance R W) (T : Ω → Prop) (V : W → Ω → Prop) :
    (chance.Pr fun ω => ∃ y, T y ∧ V ω y) ≤ (∑ y, indicator (T y) * (chance.Pr fun ω => V ω y)) := by
  simpa only [Pr_law] using union_bound chance.law T V

/-- What is at most the mass of a set is positive only if one of the set's statements has some. -/
@[prover_fact "union-bound" says "Pr[Z > 0] <= |T|*max(y in T, Pr[0 < a(y)])" given "Z <= a(T)"
  called "the union bound"]
theorem some_mass (chance : Chance R W) (Z : W → R) (T : Ω → Prop) (a : W → Distribution R Ω)
    (given : chance.Surely fun ω => Z ω ≤ (a ω).mass T) :
    (chance.Pr fun ω => Z ω > 0) ≤ (card T : R) * largest T fun y => chance.Pr fun ω => 0 < a ω y := by
  refine Std.le_trans ?_ (Std.le_trans (some_event chance T fun ω y => 0 < a ω y) ?_)
  · simp only [Pr_law]
    exact (sure given).Pr_mono fun ω small pos => (a ω).mass_pos_iff.1 (Std.lt_of_lt_of_le pos small)
  · rw [← sum_indicator, ← sum_mul_right]
    refine sum_mono fun y => ?_
    have := le_largest (A := T) (a := y) fun y => chance.Pr fun ω => 0 < a ω y
    grind

@[prover_fact "union-bound" says "Pr[forall y in T: y in V] >= 1 - sum(y in T, Pr[not (y in V)])"
  called "the union bound"]
theorem every_event (chance : Chance R W) (T : Ω → Prop) (V : W → Ω → Prop) :
    (chance.Pr fun ω => ∀ y, T y → V ω y) ≥ 1 - (∑ y, indicator (T y) * (chance.Pr fun ω => ¬(V ω y))) := by
  simp only [Pr_law]
  rw [chance.law.Pr_congr (B := fun w => ¬∃ y, T y ∧ ¬V w y) (by simp), chance.law.Pr_not fun w => ∃ y, T y ∧ ¬V w y]
  exact sub_le_sub_left (union_bound _ T _) 1

@[prover_fact "union-bound" says "a(union(T, V)) <= a(T) + a(V)" called "the union bound" effort 3]
theorem mass_of_union (a : Distribution R Ω) (T V : Ω → Prop) : a.mass (fun y => T y ∨ V y) ≤ a.mass T + a.mass V :=
    a.mass_or_le T V

private theorem pairs (P : Probability R W) (T : Ω → Prop) (V : W → Ω → Prop) :
    3 * (∑ y, indicator (T y) * P.Pr (V · y)) -
      ∑ y, indicator (T y) * ∑ z, indicator (T z) * P.Pr (fun w => V w y ∧ V w z) ≤
        2 * P.Pr fun w => ∃ y, T y ∧ V w y := by
  have := mean_le₃ (f := fun w => (card fun y => T y ∧ V w y : R))
    (g := fun w => (card (fun y => T y ∧ V w y) : R) ^ 2) (h := fun w => indicator (∃ y, T y ∧ V w y))
    (anyhow P) 3 (-1) (-2) 0 fun w _ => by
      rcases count_cases (R := R) fun y => T y ∧ V w y with ⟨a, b⟩ | ⟨a, b | b⟩ <;> rw [a] <;> clear a
      · rw [b]; clear b; grind_linarith
      · rw [b]; clear b; grind_linarith
      · generalize ((card fun y => T y ∧ V w y : Nat) : R) = x at *
        have := mul_nonneg (a := x - 1) (b := x - 2) (by grind_linarith) (by grind_linarith)
        grind_linarith
  rw [← mean_count, ← mean_square, Probability.Pr]
  grind_linarith

/-- Bonferroni's inequality of the second order. -/
@[catalogued classical {
  id := "bonferroni", title := "Bonferroni's inequality"
  meaning := "If several things seldom happen together, the union bound is nearly exact."
  statement := r"Let $T$ be a finite set, and $V$ a random set. Then $$\Pr[T \cap V \ne \emptyset] \ge \sum_{y \in T}
    \Pr[y \in V] - \frac{1}{2} \sum_{y \in T} \sum_{z \in T, z \ne y} \Pr[y \in V, z \in V].$$"
  sketch := r"With $N = |T \cap V|$, the indicator of the event is at least $N - N(N-1)/2$."
  sets := ["T", "V"], random := ["V"]
  claim := "Pr[exists y in T: y in V] >=
    sum(y in T, Pr[y in V]) - sum(y in T, sum(z in {x in T : x != y}, Pr[y in V and z in V]))/2" }]
theorem bonferroni (P : Probability R W) (T : Ω → Prop) (V : W → Ω → Prop) :
    P.Pr (fun w => ∃ y, T y ∧ V w y) ≥ (∑ y, indicator (T y) * P.Pr fun w => V w y) -
      (∑ y, indicator (T y) * ∑ z, indicator (T z ∧ z ≠ y) * P.Pr fun w => V w y ∧ V w z) / 2 := by
  have others y (q : Ω → R) : indicator (T y) * ∑ z, indicator (T z ∧ z ≠ y) * q z =
      indicator (T y) * ∑ z, indicator (T z) * q z - indicator (T y) * q y := by
    rcases indicator_cases (R := R) (T y) with ⟨inside, value⟩ | ⟨_, value⟩ <;> rw [value]
    · simp only [Semiring.one_mul]
      rw [← sum_indicator_eq y q, ← sum_sub]
      exact sum_congr (by clear value; grind)
    · clear value; grobner
  have := pairs P T V
  simp only [others, sum_sub, and_self]
  clear others; grind_linarith

@[prover_fact "bonferroni" says "Pr[exists y in T: y in V] >=
  sum(y in T, Pr[y in V]) - sum(y in T, sum(z in {x in T : x != y}, Pr[y in V and z in V]))/2"
  called "Bonferroni's inequality" effort 2]
theorem distinct_pairs (chance : Chance R W) (T : Ω → Prop) (V : W → Ω → Prop) :
    (chance.Pr fun ω => ∃ y, T y ∧ V ω y) ≥
      (∑ y, indicator (T y) * (chance.Pr fun ω => V ω y)) -
      (∑ y, indicator (T y) * (∑ z, indicator (T z ∧ ¬(z = y)) * (chance.Pr fun ω => V ω y ∧ V ω z))) / 2 := by
  simpa only [Pr_law] using bonferroni chance.law T V

@[prover_fact "bonferroni" says "3*sum(y in T, Pr[y in V]) - sum(y in T, sum(z in T, Pr[y in V and z in V])) <=
  2*Pr[exists y in T: y in V]" called "Bonferroni's inequality" effort 2]
theorem all_pairs (chance : Chance R W) (T : Ω → Prop) (V : W → Ω → Prop) :
    3 * (∑ y, indicator (T y) * (chance.Pr fun ω => V ω y)) -
      (∑ y, indicator (T y) * (∑ z, indicator (T z) * (chance.Pr fun ω => V ω y ∧ V ω z))) ≤
      2 * (chance.Pr fun ω => ∃ y, T y ∧ V ω y) := by
  simpa only [Pr_law] using pairs chance.law T V

@[prover_fact "second-moment" says "sum(y in T, Pr[y in V])^2 <=
  Pr[exists y in T: y in V]*sum(y in T, sum(z in T, Pr[y in V and z in V]))" called "the Chung-Erdős inequality" effort 2]
theorem chung_erdos (chance : Chance R W) (T : Ω → Prop) (V : W → Ω → Prop) :
    (∑ y, indicator (T y) * (chance.Pr fun ω => V ω y)) ^ 2 ≤
      (chance.Pr fun ω => ∃ y, T y ∧ V ω y) *
      (∑ y, indicator (T y) * (∑ z, indicator (T z) * (chance.Pr fun ω => V ω y ∧ V ω z))) := by
  simp only [Pr_law]
  rw [← mean_count, ← mean_square, chance.law.Pr_congr (B := fun w => (card (fun y => T y ∧ V w y) : R) ≠ 0) fun w => by
    rw [← card_pos_iff, ← Semiring.natCast_zero (α := R), Ne, natCast_inj, Nat.pos_iff_ne_zero]]
  exact second_moment _ _ (by bounded)

end Innovation.Textbook
