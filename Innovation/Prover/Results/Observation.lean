import Innovation.Papers.Extensions.Feedback
import Innovation.Papers.Extensions.Observation
import Innovation.Textbook.Events

/-!
# Noise, retrieval and feedback, in the words of their claims

Each is said of any random set `T` of true statements, and any set `N` whose members are equally likely to be true.
-/

namespace Innovation.Prover.Results

open Lean.Grind Std Textbook

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω : Type} [FiniteType Ω]

@[prover_fact "noisy-corpus" says "Pr[|T| <= s] = 1 -> (forall y, z in N: Pr[y in T] = Pr[z in T]) ->
  E[a(Omega \\ T)] >= a(N)*(1 - s/|N|) and Pr[a(Omega \\ T) >= a(N)/(s + 1)] >= 1 - s/|N|" effort 2]
theorem few_truths (chance : Chance R W) (a : Distribution R Ω) (N : Ω → Prop) (T : W → Ω → Prop) (s : R) :
    (chance.Pr fun ω => (card (T ω) : R) ≤ s) = 1 →
      (∀ y, N y → ∀ z, N z → chance.Pr (T · y) = chance.Pr (T · z)) →
      (chance.law.expect fun ω => a.mass (¬T ω ·)) ≥ a.mass N * (1 - s / card N) ∧
      (chance.Pr fun ω => a.mass (¬T ω ·) ≥ a.mass N / (s + 1)) ≥ 1 - s / card N := by
  simp only [Pr_law]
  exact fun few even => chance.law.bounds_of_even
    (Probability.Surely.mono few fun _ => Std.le_trans (natCast_le.2 (card_mono fun _ => And.right)))
    (fun y z hy => even y hy z) a

@[prover_fact "retrieval" says "Pr[Z = t] != 0 -> (forall y, z in N: Pr[y in T | Z = t] = Pr[z in T | Z = t]) ->
  E[a(Omega \\ T) | Z = t] >= a(N)*(1 - s/|N|) and Pr[a(Omega \\ T) >= a(N)/(s + 1) | Z = t] >= 1 - s/|N|"
  given "|N & T| <= s" effort 2]
theorem given_outcome (chance : Chance R W) (a : Distribution R Ω) (N : Ω → Prop) (T : W → Ω → Prop) (Z : W → R) (s t : R)
    (given : chance.Surely fun ω => (card fun y => N y ∧ T ω y : R) ≤ s) : chance.Pr (Z · = t) ≠ 0 →
      (∀ y, N y → ∀ z, N z → (chance.Pr fun ω => Z ω = t ∧ T ω y) / chance.Pr (Z · = t) =
        (chance.Pr fun ω => Z ω = t ∧ T ω z) / chance.Pr (Z · = t)) →
      (chance.law.expect fun ω => indicator (Z ω = t) * a.mass (¬T ω ·)) / chance.Pr (Z · = t) ≥
        a.mass N * (1 - s / card N) ∧
      (chance.Pr fun ω => Z ω = t ∧ a.mass (¬T ω ·) ≥ a.mass N / (s + 1)) / chance.Pr (Z · = t) ≥ 1 - s / card N := by
  simp only [Pr_law]
  intro possible
  let ν := chance.law.given (fun ω => indicator (Z ω = t)) (fun _ => ⟨indicator_nonneg _, indicator_le_one _⟩)
    (Std.lt_of_le_of_ne (chance.law.Pr_nonneg _) possible.symm)
  have bayes (B : W → Prop) : (chance.law.Pr fun ω => Z ω = t ∧ B ω) / chance.law.Pr (Z · = t) = ν.Pr B :=
    congrArg (· / _) (chance.law.expect_congr fun ω => by by_cases Z ω = t <;> by_cases B ω <;>
      simp [*, indicator_of, indicator_of_not, Semiring.mul_one, Semiring.mul_zero])
  simp only [bayes]
  exact fun even => ν.bounds_of_even (chance.law.surely_given _ _ _ ((sure given).mono fun _ few _ => few))
    (fun y z hy => even y hy z) a

@[prover_fact "feedback" says "(forall y, z in N: Pr[y in T] = Pr[z in T]) ->
  Pr[(exists y in Q: y in N & T) or (forall y: h(y) = a(y))] = 1 ->
  Pr[h(Omega \\ T) >= h(N)/(s + 1)] >= 1 - (|Q| + 1)*s/|N|" given "|N & T| <= s" effort 2]
theorem after_questions (chance : Chance R W) (a : Distribution R Ω) (h : W → Distribution R Ω) (N Q : Ω → Prop)
    (T : W → Ω → Prop) (s : R) (given : chance.Surely fun ω => (card fun y => N y ∧ T ω y : R) ≤ s) :
    (∀ y, N y → ∀ z, N z → chance.Pr (T · y) = chance.Pr (T · z)) →
      (chance.Pr fun ω => (∃ y, Q y ∧ N y ∧ T ω y) ∨ ∀ y, h ω y = a y) = 1 →
      (chance.Pr fun ω => (h ω).mass (¬T ω ·) ≥ (h ω).mass N / (s + 1)) ≥ 1 - (card Q + 1) * s / card N := by
  simp only [Pr_law]
  intro even foreseen
  have ⟨_, within⟩ := (sure given).exists
  have each y : (chance.law.Pr fun ω => N y ∧ T ω y) ≤ s / card N := by
    by_cases mem : N y
    · simpa only [mem, true_and] using chance.law.chance_le_of_even (sure given) (fun y z hy => even y hy z) y mem
    · rw [(sure given).Pr_eq_zero fun _ h => absurd h.1 mem]
      exact div_nonneg (Std.le_trans natCast_nonneg within) natCast_nonneg
  have surprise : (chance.law.Pr fun ω => ∃ y, Q y ∧ N y ∧ T ω y) ≤ card Q * (s / card N) := by
    rw [← sum_indicator Q, ← sum_mul_right]
    exact Std.le_trans (union_bound chance.law Q _) (sum_mono fun y => mul_le_mul_of_nonneg_left (each y) (indicator_nonneg _))
  have same : 1 - card Q * (s / card N) ≤ chance.law.Pr (h · = a) := by
    refine Std.le_trans ?_ (Probability.Surely.Pr_mono foreseen fun _ either none => Distribution.ext (either.resolve_left none))
    rw [chance.law.Pr_not]; clear each even foreseen given within; grind_linarith
  refine Std.le_trans (Std.le_of_eq ?_) <| chance.law.le_Pr_of_two same
    (chance.law.bounds_of_even (sure given) (fun y z hy => even y hy z) a).2 fun _ same share => same ▸ share
  simp only [Field.div_eq_mul_inv]; clear each even foreseen given within same surprise; grobner

end Innovation.Prover.Results
