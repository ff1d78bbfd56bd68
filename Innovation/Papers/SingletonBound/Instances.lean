import Innovation.Bounds.Tightness.RandomFacts
import Innovation.Math.Counting
import Innovation.Papers.KalaiEtAl.GoodTuringInstances
import Innovation.Papers.SingletonBound

/-!
# The singleton bound, in numbers

A world is uniform on a random 100,000 of ten million statements, and the corpus has 10,000 draws. So the missing
mass is at least 0.9, and the singleton rate is likely to be nearly that. The uniform model is calibrated in every
world. Hence, over the constructed reals, the bound is likely to be positive.
-/

namespace Innovation

open Lean.Grind Std Distribution

variable {Ω : Type} [FiniteType Ω]

private theorem le_missingMass {p : Distribution Real Ω} {c : Real} (c₀ : 0 ≤ c) (flat : ∀ y, p y ≤ c) (X : Corpus Ω) :
    1 - X.length * c ≤ missingMass p some X := by
  rw [missingMass_some, mass_not]
  exact sub_le_sub_left (Std.le_trans (p.mass_le_card_mul fun y _ => flat y)
    (mul_le_mul_of_nonneg_right (natCast_le.2 (card_mem_le_length X)) c₀)) 1

private theorem exists_flat_prior {K : Nat} (pos : 0 < K) (room : K ≤ size Ω) :
    ∃ (D : MetaDistribution Real Ω) (g : Distribution Real Ω), D.FiniteSupport ∧ Sparse D K ∧ RegularFacts D ∧
      D.Surely fun p => Mis g p = 0 ∧ ∀ y, p y ≤ 1 / K := by
  obtain ⟨S, -, -, rfl⟩ := exists_card_between (A := fun _ : Ω => False) (B := fun _ => True) (m := K) nofun
    (card_eq_zero (α := Ω) (fun _ => id) ▸ K.zero_le) (card_true (α := Ω) ▸ room)
  have nonempty := card_pos_iff.1 pos
  have everything : ∃ _ : Ω, True := nonempty.imp fun _ _ => trivial
  refine ⟨randomFacts S nonempty, uniformOn _ everything, randomFacts_finiteSupport _, randomFacts_sparse nonempty,
    (randomFacts_symmetric nonempty).regularFacts, (randomFacts_worlds nonempty).mono fun p ⟨_, flat⟩ =>
      ⟨(Mis_eq_zero_iff _ p).2 (calibrated_uniformOn _ fun _ _ => trivial), fun y => ?_⟩⟩
  by_cases fact : F p y
  · exact Std.le_of_eq (flat y fact)
  · exact Std.le_trans (Std.not_lt.1 fact) (div_nonneg OrderedRing.zero_le_one natCast_nonneg)

/-- A world is uniform on a random $K = 10^5$ of $10^7$ statements, the corpus has $10^4$ draws, and the model is
uniform. With probability at least 0.89 the bound both holds and exceeds $0.75/(K+1)$. -/
@[instance_of "singleton-bound"]
theorem instance_singleton_bound :
    ∃ (Ω : Type) (_ : FiniteType Ω) (D : MetaDistribution Real Ω) (g : Distribution Real Ω) (K n : Nat),
      (size Ω = 10000000 ∧ K = 100000 ∧ n = 10000) ∧ D.FiniteSupport ∧ Sparse D K ∧ RegularFacts D ∧
      let margin p X : Real :=
        singletonRate some X - 1 / n - 242 / 100 * sqrt (log (2 / (1 / 20 : Real)) / n) - Mis g p
      Pr[p ~ D, X ~ p ^ n, g.mass (H p) ≥ margin p X / (K + 1) ∧ margin p X > 3 / 4] ≥ 89 / 100 := by
  -- The sizes stay behind variables, or Lean would try to list the statements.
  obtain ⟨Ω, _, K, n, hΩ, hK, hn⟩ : ∃ (Ω : Type) (_ : FiniteType Ω) (K n : Nat),
    size Ω = 10000000 ∧ K = 100000 ∧ n = 10000 := ⟨Fin 10000000, inferInstance, _, _, size_fin _, rfl, rfl⟩
  obtain ⟨D, g, finite, sparse, regular, flat⟩ := exists_flat_prior (Ω := Ω) (K := K) (by omega) (by omega)
  refine ⟨Ω, _, D, g, K, n, ⟨hΩ, hK, hn⟩, finite, sparse, regular, ?_⟩
  intro margin
  have ⟨γ₀, γ₁⟩ := twentieth_bounds
  have n_pos : 1 ≤ n := by omega
  have arithmetic {sr M ε : Real} (deviation : ε ≤ 1 / 40) (missing : 1 - n * (1 / (K : Real)) ≤ M)
      (estimate : M ≤ sr + 242 / 100 * ε) : sr - 1 / n - 242 / 100 * ε - 0 > 3 / 4 := by
    simp only [hn, hK, ← Semiring.ofNat_eq_natCast] at missing ⊢
    grind_linarith
  have positive : 1 - 1 / 20 ≤ Pr[p ~ D, X ~ p ^ n, margin p X > 3 / 4] :=
    le_PrJoint_of_worlds <| flat.mono fun p ⟨calibrated, flat⟩ =>
      Std.le_trans (goodTuring_upper p some n_pos γ₀ γ₁) <|
        (p.sample_length n).Pr_mono fun X length estimate => by
          have missing := le_missingMass (div_nonneg OrderedRing.zero_le_one natCast_nonneg) flat X
          rw [length] at missing
          simp only [margin, calibrated]
          exact arithmetic (deviation_le_fortieth hn (by constructor <;> grind_linarith)) missing estimate
  have confidence : 1 - (K : Real) / size Ω - 1 / 20 = 1 - 6 / 100 := by
    simp only [hΩ, hK, ← Semiring.ofNat_eq_natCast]; grobner
  have holds := singleton_bound D (fun _ => g) K n _ n_pos γ₀ γ₁ sparse fun X _ => regular X
  rw [confidence] at holds
  exact Std.le_trans (by grind_linarith) (le_PrJoint_of_two holds positive fun _ _ => And.intro)

end Innovation
