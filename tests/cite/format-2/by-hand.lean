-- innovation-certificate: {"format": 2, "version": "0.1.0", "verdict": "proved", "theorem": "parity", "claim": "(K*K + K)/|U| != (2*n + 1)/|U|", "assume": [], "regular": "at-corpus", "model": "corpus"}
import Innovation.Prover

-- Replace `sorry`; Innovation/Bounds and Innovation/Prover have the lemmas.
-- Keep the first line, and `innovation cite` takes the finished file.

open Innovation Innovation.Arithmetic Lean.Grind Std Innovation.Prover
set_option linter.unusedVariables false

-- Assuming nothing: (K*K + K)/|U| != (2*n + 1)/|U|
theorem parity (R : Type) [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] [Lean.Grind.OrderedRing R] :
    ∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (X : Corpus Ω)
      (K : Nat),
      1 ≤ K →
      K < size Ω →
      Possible D X →
      (card (U X) : R) ≠ 0 →
      ((K : R) * (K : R) + (K : R)) / (card (U X) : R) ≠ (2 * (X.length : R) + 1) / (card (U X) : R) := by
  intro Ω _ D X K K_pos K_lt possible nonzero1
  intro equal
  have even : ∀ m : Nat, (m * m + m) % 2 = 0 := by
    intro m
    induction m <;> grind
  have same : ((K * K + K : Nat) : R) = ((2 * X.length + 1 : Nat) : R) := by
    simp only [Semiring.natCast_add, Semiring.natCast_mul]
    grind
  have := even K
  have below := fun h => natCast_lt (R := R) (m := K * K + K) (n := 2 * X.length + 1) |>.2 h
  have above := fun h => natCast_lt (R := R) (m := 2 * X.length + 1) (n := K * K + K) |>.2 h
  rw [same] at below above
  have irreflexive : ∀ x : R, ¬x < x := by grind
  have := mt below (irreflexive _)
  have := mt above (irreflexive _)
  omega
