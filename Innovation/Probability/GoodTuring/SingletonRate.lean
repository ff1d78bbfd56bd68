import Innovation.Probability.Concentration.McDiarmid
import Innovation.Probability.GoodTuring.Basic

/-!
# The singleton rate is concentrated, near the mean missing mass

One draw changes the number of singletons by at most 2, so McDiarmid's inequality applies. Its classical
constant gives deviations of `√2 ε`; the form that needs only the two laws of `exp` gives `1.42 ε`.

## Main statements

* `singletonRate_upper_tail`, `singletonRate_lower_tail`: each tail is at most `exp (-N ε²)`.
* `singletonRate_bias`: the mean singleton rate exceeds the mean missing mass by between 0 and `1/N`.
-/

namespace Innovation

open Lean.Grind Std Distribution

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω C : Type} [FiniteType Ω] [FiniteType C] (p : Distribution R Ω) (label : Ω → Option C) {N : Nat}

theorem singletons_boundedDifferences (hN : 1 ≤ N) :
    BoundedDifferences (fun s : Fin N → Ω => (N : R) * singletonRate label (List.ofFn s)) fun _ => 2 := by
  intro i s t same
  simp only [singletonRate, List.length_ofFn, CommSemiring.mul_comm (N : R),
    Field.div_mul_cancel (Std.ne_of_lt (natCast_pos (R := R) hN)).symm, ← sum_indicator, ← sum_sub]
  -- Only the label that left and the label that came can change their count.
  refine Std.le_trans (sum_mono (g := fun c => indicator (label (s i) = some c) + indicator (label (t i) = some c))
    fun c => ?_) ?_
  · have others (hs : label (s i) ≠ some c) (ht : label (t i) ≠ some c) :
        timesSeen label (List.ofFn s) c = timesSeen label (List.ofFn t) c := by
      rw [timesSeen_ofFn, timesSeen_ofFn]
      refine card_congr fun j => ?_
      by_cases h : j = i
      · exact h ▸ iff_of_false hs ht
      · rw [same j h]
    generalize timesSeen label (List.ofFn s) c = m, timesSeen label (List.ofFn t) c = n at others
    clear same
    grind
  · rw [sum_add, sum_indicator_label, sum_indicator_label]
    have := indicator_le_one (R := R) (label (s i) ≠ none)
    have := indicator_le_one (R := R) (label (t i) ≠ none)
    grind_linarith

/-- The chance of no success in `n` trials is at most `1/(1 + n·x)`. -/
theorem one_sub_pow_mul_le {x : R} (lower : 0 ≤ x) (upper : x ≤ 1) (n : Nat) :
    (1 - x) ^ n * (1 + n * x) ≤ 1 := by
  induction n with
  | zero => grind only
  | succ n ih =>
    have := mul_nonneg (pow_nonneg (a := 1 - x) (by grind only) n)
      (mul_nonneg (Std.le_of_lt (natCast_add_one_pos n)) (mul_nonneg lower lower))
    rw [Semiring.pow_succ, Semiring.natCast_succ]
    generalize (1 - x) ^ n = q at *
    grind only

variable [Exponential R]

theorem singletonRate_moment (hN : 1 ≤ N) {θ : R} (hθ : -1 ≤ θ ∧ θ ≤ 1) :
    (p.iid N).expect (fun s => exp (θ * (N * singletonRate label (List.ofFn s)))) ≤
      exp (θ * (N * meanSingletonRate p label N) + N * (504 / 1000 * θ ^ 2)) := by
  have ⟨small, square⟩ : absOf θ ≤ 1 ∧ absOf θ ^ 2 = θ ^ 2 := by have := absOf_cases θ; grind only
  have := mcdiarmid_moment (fun _ => p) ((singletons_boundedDifferences label hN).scale θ)
    fun _ => CommSemiring.mul_comm 2 (absOf θ) ▸ hoeffding_lemma_approx small
  rwa [expect_mul_left, expect_mul_left, sum_const, size_fin, square] at this

variable {ε : R}

/-- The upper tail of the singleton rate. Beyond `ε = 5/7` the deviation exceeds 1. -/
theorem singletonRate_upper_tail (hN : 1 ≤ N) (ε₀ : 0 ≤ ε) (ε₁ : ε ≤ 5 / 7) :
    (p.iid N).mass (fun s => meanSingletonRate p label N + 142 / 100 * ε ≤ singletonRate label (List.ofFn s)) ≤
      exp (-(N * ε ^ 2)) :=
  (p.iid N).chernoff (singletonRate_moment p label hN (θ := 7 / 5 * ε) (by grind only)) fun s large => by
    have := mul_le_mul_of_nonneg_left large (mul_nonneg ε₀ (natCast_nonneg (a := N)))
    have := mul_nonneg (natCast_nonneg (a := N)) (sq_nonneg ε)
    generalize (N : R) = n at *
    grind_linarith

/-- The lower tail of the singleton rate. Beyond `ε = 5/7` the deviation exceeds 1. -/
theorem singletonRate_lower_tail (hN : 1 ≤ N) (ε₀ : 0 ≤ ε) (ε₁ : ε ≤ 5 / 7) :
    (p.iid N).mass (fun s => singletonRate label (List.ofFn s) ≤ meanSingletonRate p label N - 142 / 100 * ε) ≤
      exp (-(N * ε ^ 2)) :=
  (p.iid N).chernoff (singletonRate_moment p label hN (θ := -7 / 5 * ε) (by grind only)) fun s small => by
    have := mul_le_mul_of_nonneg_left small (mul_nonneg ε₀ (natCast_nonneg (a := N)))
    have := mul_nonneg (natCast_nonneg (a := N)) (sq_nonneg ε)
    generalize (N : R) = n at *
    grind_linarith

omit [Exponential R] in
/-- The bias of the Good–Turing estimate lies in `[0, 1/N]` (McAllester and Schapire). -/
theorem singletonRate_bias (hN : 1 ≤ N) : meanMissingMass p label N ≤ meanSingletonRate p label N ∧
    meanSingletonRate p label N ≤ meanMissingMass p label N + 1 / N := by
  obtain ⟨n, rfl⟩ := Nat.exists_eq_add_of_le' hN
  have term {w : R} (w₀ : 0 ≤ w) (w₁ : w ≤ 1) : (1 - w) ^ (n + 1) * w ≤ (1 - w) ^ n * w ∧
      (1 - w) ^ n * w ≤ (1 - w) ^ (n + 1) * w + w / (n + 1 : Nat) := by
    have q₀ := pow_nonneg (OrderedAdd.sub_nonneg_iff.2 w₁) n
    have rare : w * (1 - w) ^ n ≤ 1 / (n + 1 : Nat) := by
      rw [le_div_iff (natCast_pos n.succ_pos), Semiring.natCast_succ]
      have := one_sub_pow_mul_le w₀ w₁ n
      have := mul_le_mul_of_nonneg_right w₁ q₀
      generalize (1 - w) ^ n = q, (n : R) = m at *
      grind_linarith
    have := mul_le_mul_of_nonneg_left rare w₀
    have := mul_nonneg q₀ (sq_nonneg w)
    rw [Field.mul_div, Semiring.mul_one] at *
    rw [Semiring.pow_succ]
    generalize (1 - w) ^ n = q, w / (n + 1 : Nat) = d at *
    constructor <;> grind_linarith
  replace term (c : C) := term (labelMass_nonneg p label c) (labelMass_le_one p label c)
  rw [meanSingletonRate_succ, meanMissingMass_eq, meanMissingMass_eq]
  refine ⟨sum_mono (term · |>.1), Std.le_trans (sum_mono (term · |>.2)) ?_⟩
  rw [sum_add, sum_div]
  exact OrderedAdd.add_le_right _ (div_le_div_of_nonneg_right (sum_labelMass_le_one p label) natCast_nonneg)

end Innovation
