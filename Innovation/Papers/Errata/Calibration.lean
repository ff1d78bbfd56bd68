import Innovation.Bounds.Tightness.Attained
import Innovation.Papers.DasSrivastava.MissingMass

/-!
# What Das and Srivastava say of calibration

Two sentences of the paper's discussion that hold in a slightly different form.
-/

namespace Innovation.Erratum

open Lean.Grind Std Paper

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {X : Corpus Ω} {K : Nat}

/-- `rate`, with a prior of finite support. -/
theorem rate_finite : ∃ (D : MetaDistribution R (Fin 100)) (g : Distribution R (Fin 100)), D.FiniteSupport ∧
    Sparse D 1 ∧ RegularFacts D ∧ RegularProbabilities D ∧ Possible D [0] ∧
    Surely[p ~ D, Calibrated g p ∧ p.mass (U [0]) = 0 ∧ g.mass (H p) = 99 / 100 | [0]] := by
  obtain ⟨seen, -⟩ := card_of_nodup (X := ([0] : Corpus (Fin 100))) (by decide) 1 99 rfl (size_fin _)
  obtain ⟨D, g, ⟨symmetric, sparse, possible, finite⟩, -, sure⟩ :=
    exists_uniform_model (R := R) (K := 1) (Nat.le_refl 1) (Nat.le_of_eq seen) (by simp)
  refine ⟨D, g, finite, sparse, symmetric.regularFacts, symmetric.regularProbabilities, possible,
    sure.mono possible fun p => ?_⟩
  rw [Mis_eq_zero_iff, seen, size_fin]; grind only

/-- A calibrated model can hallucinate far above the missing mass. -/
@[catalogued slip {
  id := "erratum-rate", title := "The missing mass bounds the rate from below only", corrects := ["2.8", "2.9"]
  statement := "Section 2 says that under calibration $g(H)$ is approximately the missing mass. The results give a
    lower bound, and $g(H)$ can be much larger. Take the uniform prior on the point masses of $100$ statements, one
    observation and the uniform model. With probability $1$ the model is calibrated, $p(U) = 0$ and $g(H) =
    99/100$."
  notes := ["The prior has finite support, as `Innovation.Erratum.rate_finite` states."] }]
theorem rate : ∃ (D : MetaDistribution R (Fin 100)) (g : Distribution R (Fin 100)),
    Sparse D 1 ∧ RegularFacts D ∧ RegularProbabilities D ∧ Possible D [0] ∧
    Surely[p ~ D, Calibrated g p ∧ p.mass (U [0]) = 0 ∧ g.mass (H p) = 99 / 100 | [0]] :=
  rate_finite.imp fun _ => Exists.imp fun _ => And.right

/-- What a coarsening removes from `U` is bounded from above, and may be nothing. -/
@[catalogued slip {
  id := "erratum-mass-removed", title := "Lemma B.1 bounds the mass removed from above", corrects := ["B.1"]
  statement := r"The sentence before Lemma B.1 announces a lower bound on the mass that a coarsening removes from
    $U$. The lemma bounds from below the mass that remains, and so bounds from above the mass removed: $$p(U) -
    p^{\Pi}(U) \le \frac{K}{K+1} \, p(U).$$ The partition into single statements removes nothing." }]
theorem mass_removed {p : Distribution R Ω} (sparse : card (F p) ≤ K) (drawn : Consistent p X) :
    (∀ π, p.mass (U X) - (coarsen p π).mass (U X) ≤ K / (K + 1) * p.mass (U X)) ∧
      ∃ π, (coarsen p π).mass (U X) = p.mass (U X) := by
  refine ⟨fun π => ?_, .ofLabels id, coarsen_mass p _ _ fun y z (same : z = y) => same ▸ id⟩
  have := lemma_B_1 sparse drawn π
  have := Std.ne_of_lt (natCast_add_one_pos (R := R) K)
  have : K / (K + 1) * p.mass (U X) = p.mass (U X) - p.mass (U X) / (K + 1) := by grind only
  grind only

end Innovation.Erratum
