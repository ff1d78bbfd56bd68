import Innovation.Bounds.Tightness.RandomFacts
import Innovation.Bounds.Weakening
import Innovation.Framework.Joint
import Innovation.Math.Counting
import Innovation.Math.Exp.Numerics
import Innovation.Probability.FiniteSupport
import Innovation.Probability.GoodTuring.Confidence

/-!
# An example with a large singleton rate

A world is uniform on a random 100,000 statements, and the corpus has 10,000 draws. So the missing mass is at least 0.9,
and the singleton rate is likely to be nearly that. The sizes stay behind variables, or Lean would try to list the
statements.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {K n : Nat}

/-- `D` has finite support, is symmetric and `K`-sparse, and its worlds give no statement more than `1/K`. -/
structure FlatPrior (D : MetaDistribution R Ω) (K : Nat) : Prop where
  /-- Finitely many worlds carry all the probability. -/
  finite : D.FiniteSupport
  /-- So the prior has Regular Facts and Regular Probabilities at every corpus. -/
  symmetric : Symmetric D
  /-- A world has at most `K` facts. -/
  sparse : Sparse D K
  /-- A world is uniform on its facts. -/
  flat : D.Surely fun p => ∀ y, p y ≤ 1 / K

theorem exists_flatPrior (pos : 0 < K) (room : K ≤ size Ω) : ∃ D : MetaDistribution R Ω, FlatPrior D K := by
  obtain ⟨S, -, rfl⟩ := exists_subset_card (B := fun _ : Ω => True) (card_true (α := Ω) ▸ room)
  have nonempty := card_pos_iff.1 pos
  refine ⟨randomFacts S nonempty, mixture_finiteSupport _ _, randomFacts_symmetric nonempty,
    randomFacts_sparse nonempty,
    (randomFacts_worlds nonempty).mono fun p ⟨_, flat⟩ y => ?_⟩
  by_cases fact : F p y
  · exact Std.le_of_eq (flat y fact)
  · exact Std.le_trans (Std.not_lt.1 fact) (div_nonneg OrderedRing.zero_le_one natCast_nonneg)

/-- The claim holds of a flat prior with $K = 10^5$ on the given number of statements, and of $n = 10^4$. -/
def OfFlatPrior (statements : Nat)
    (claim : ∀ (Ω : Type) [FiniteType Ω] [Nonempty Ω], MetaDistribution R Ω → Nat → Nat → Prop) : Prop :=
  ∃ (Ω : Type) (_ : FiniteType Ω) (_ : Nonempty Ω) (D : MetaDistribution R Ω) (K n : Nat),
    (size Ω = statements ∧ K = 100000 ∧ n = 10000) ∧ FlatPrior D K ∧ claim Ω D K n

theorem of_flatPrior {statements : Nat} (room : 100000 ≤ statements)
    {claim : ∀ (Ω : Type) [FiniteType Ω] [Nonempty Ω], MetaDistribution R Ω → Nat → Nat → Prop}
    (h : ∀ (Ω : Type) [FiniteType Ω] [Nonempty Ω] D K n, size Ω = statements → K = 100000 → n = 10000 → FlatPrior D K →
      claim Ω D K n) : OfFlatPrior statements claim :=
  have : Nonempty (Fin statements) := ⟨⟨0, by omega⟩⟩
  have ⟨D, it⟩ := exists_flatPrior (R := R) (Ω := Fin statements) (K := 100000) (by decide) (by rwa [size_fin])
  ⟨_, _, this, D, _, _, ⟨size_fin _, rfl, rfl⟩, it, h _ D _ _ (size_fin _) rfl rfl it⟩

theorem Mis_uniform [Nonempty Ω] (p : Distribution R Ω) : Mis .uniform p = 0 :=
  (Mis_eq_zero_iff _ p).2 (calibrated_uniformOn _ fun _ _ => trivial)

variable [ExpLog R]

/-- With 10,000 draws, `√(a·ln(x)/n) ≤ b` for `x` up to 374. -/
theorem sqrt_log_le {a x b : R} (hn : n = 10000) (h : 0 ≤ a ∧ 1 ≤ x ∧ x ≤ 374 ∧ 0 ≤ b ∧ 6 * a ≤ 10000 * b ^ 2) :
    sqrt (a * log x / n) ≤ b := by
  obtain ⟨a₀, x₁, x₂, b₀, room⟩ := h
  have small := mul_le_mul_of_nonneg_left ((log_le_iff (by grind_linarith)).2 (Std.le_trans x₂ le_exp_six)) a₀
  have nonneg := mul_nonneg a₀ (log_nonneg x₁)
  rw [hn, ← Semiring.ofNat_eq_natCast]
  generalize log x = l at *
  exact sqrt_le_of_le_sq (by grind_linarith) b₀ (by grind_linarith)

/-- At 95% confidence, the Good-Turing deviation of 10,000 draws is at most 0.061. -/
theorem deviation_le {c : R} (hn : n = 10000) (hc : 1 ≤ c ∧ c ≤ 5) :
    1 / n + 242 / 100 * sqrt (log (c / (1 / 20)) / n) ≤ 61 / 1000 := by
  have := sqrt_log_le (a := 1) (x := c / (1 / 20)) (b := 1 / 40) hn (by grind only)
  rw [Semiring.one_mul] at this
  generalize (sqrt _ : R) = ε at this
  rw [hn, ← Semiring.ofNat_eq_natCast]; grind_linarith

/-- What is likely under a flat prior is likely together with whatever follows from `sr ≥ 0.839`. -/
theorem FlatPrior.together (it : FlatPrior D K) (hK : K = 100000) (hn : n = 10000) {A B :
    Distribution R Ω → Corpus Ω → Prop}
    {c : R} (likely : c ≤ PrJoint D n A) (follows : ∀ p X, card (O X) ≤ n → (839 / 1000 : R) ≤ singletonRate some X →
      B p X) :
    c - 1 / 20 ≤ Pr[p ~ D, X ~ p ^ n, A p X ∧ B p X] := by
  have typical : 1 - 1 / 20 ≤ PrJoint D n B := le_PrJoint_of_worlds <| it.flat.mono fun p flat =>
    Std.le_trans (goodTuring_upper p some (N := n) (by omega) (by grind_linarith) (by grind_linarith)) <|
      (p.sample_length n).Pr_mono fun X length estimate => by
        have few : card (O X) ≤ n := length ▸ card_O_le_length X
        have seen : p.mass (· ∈ X) ≤ n * (1 / (K : R)) := Std.le_trans (p.mass_le_card_mul fun y _ => flat y)
          (mul_le_mul_of_nonneg_right (natCast_le.2 few) (div_nonneg OrderedRing.zero_le_one natCast_nonneg))
        have deviation := deviation_le (R := R) (c := 2) hn (by constructor <;> grind_linarith)
        rw [missingMass_some, p.mass_not] at estimate
        refine follows p X few ?_
        generalize (sqrt _ : R) = ε at estimate deviation
        simp only [hn, hK, ← Semiring.ofNat_eq_natCast] at seen deviation
        grind_linarith
  have both := le_PrJoint_of_two (a := 1 - c) (A := A) (by grind_linarith) typical fun _ _ => And.intro
  grind_linarith

end Innovation
