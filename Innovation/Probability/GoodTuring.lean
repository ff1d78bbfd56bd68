import Innovation.Probability.GoodTuring.MissingMass
import Innovation.Probability.GoodTuring.SingletonRate

/-!
# The Good–Turing estimate

The singleton rate is close to the missing mass: each is close to its mean, and the means differ by at most
`1/N`. The bounds hold for every `ε ≥ 0`, with abstentions, and from the two laws of `exp` alone.

## Main statements

* `singletonRate_le_missingMass`, `missingMass_le_singletonRate`: one side each, failing with probability
  at most `2 exp (-N ε²)`.
* `singletonRate_near_missingMass`: both sides, failing with probability at most `4 exp (-N ε²)`.
-/

namespace Innovation

open Lean.Grind Std Distribution

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [Exponential R]
variable {Ω C : Type} [FiniteType Ω] [FiniteType C] (p : Distribution R Ω) (label : Ω → Option C) {N : Nat} {ε : R}

private theorem one_sub_le_mass_of_forall {A : Ω → Prop} (h : ∀ y, A y) (x : R) : 1 - 2 * exp x ≤ p.mass A :=
  Std.le_trans (by have := exp_nonneg x; rw [mass_true]; grind_linarith)
    (p.mass_mono (A := fun _ => True) fun y _ => h y)

private theorem two_mul (x : R) : 2 * x = x + x := by grind_linarith

theorem singletonRate_le_missingMass (hN : 1 ≤ N) (hε : 0 ≤ ε) :
    1 - 2 * exp (-(N * ε ^ 2)) ≤ (p.iid N).mass fun s =>
      singletonRate label (List.ofFn s) ≤ missingMass p label (List.ofFn s) + (1 / N + 242 / 100 * ε) := by
  have bias := (singletonRate_bias p label hN).2
  have : (0 : R) ≤ 1 / N := div_nonneg OrderedRing.zero_le_one natCast_nonneg
  generalize (1 / N : R) = step at *
  rcases Std.le_total (a := ε) (b := 5 / 7) with small | large
  · exact two_mul (R := R) _ ▸ (p.iid N).one_sub_le_mass (missingMass_lower_tail p label N hε)
      (singletonRate_upper_tail p label hN hε small) fun _ _ _ => by grind_linarith
  · refine one_sub_le_mass_of_forall _ (fun s => ?_) _
    have := singletonRate_le_one (R := R) label (List.ofFn s)
    have := missingMass_nonneg p label (List.ofFn s)
    grind_linarith

/-- On this side the bias helps, and the `1/N` is not needed. -/
theorem missingMass_le_singletonRate (hN : 1 ≤ N) (hε : 0 ≤ ε) :
    1 - 2 * exp (-(N * ε ^ 2)) ≤ (p.iid N).mass fun s =>
      missingMass p label (List.ofFn s) ≤ singletonRate label (List.ofFn s) + 242 / 100 * ε := by
  have bias := (singletonRate_bias p label hN).1
  rcases Std.le_total (a := ε) (b := 5 / 12) with small | large
  · exact two_mul (R := R) _ ▸ (p.iid N).one_sub_le_mass (missingMass_upper_tail p label N hε)
      (singletonRate_lower_tail p label hN hε (by grind_linarith)) fun _ _ _ => by grind_linarith
  · refine one_sub_le_mass_of_forall _ (fun s => ?_) _
    have := singletonRate_nonneg (R := R) label (List.ofFn s)
    have := missingMass_le_one p label (List.ofFn s)
    grind_linarith

theorem singletonRate_near_missingMass (hN : 1 ≤ N) (hε : 0 ≤ ε) :
    1 - 4 * exp (-(N * ε ^ 2)) ≤ (p.iid N).mass fun s =>
      absOf (missingMass p label (List.ofFn s) - singletonRate label (List.ofFn s)) ≤ 1 / N + 242 / 100 * ε := by
  have below := singletonRate_le_missingMass p label hN hε
  have above := missingMass_le_singletonRate p label hN hε
  have step : (0 : R) ≤ 1 / N := div_nonneg OrderedRing.zero_le_one natCast_nonneg
  generalize (1 / N : R) = d, exp (-(N * ε ^ 2)) = tail at *
  have fails {A} (h : 1 - 2 * tail ≤ (p.iid N).mass A) : (p.iid N).mass (¬A ·) ≤ 2 * tail := by
    clear below above; rw [mass_not]; change 1 - (p.iid N).mass A ≤ _; grind_linarith
  rw [show 4 * tail = 2 * tail + 2 * tail by grind_linarith]
  refine (p.iid N).one_sub_le_mass (fails below) (fails above) fun s _ _ => ?_
  rcases absOf_cases (missingMass p label (List.ofFn s) - singletonRate label (List.ofFn s)) with ⟨_, e⟩ | ⟨_, e⟩ <;>
    rw [e] <;> grind_linarith

end Innovation
