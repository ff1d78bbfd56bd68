import Innovation.Papers.Extensions.Observation
import Innovation.Papers.Extensions.WorstCase
import Innovation.Prover.Attribute

/-! # The extensions of the first paper, in the words of their claims -/

namespace Innovation.Prover.Results

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {X : Corpus Ω} {A : LanguageModel R Ω} {K : Nat}

@[prover_fact "random-set" says "(forall y in T: Pr[y in F] <= q) -> E[a(H)] >= a(T)*(1 - q)" effort 2]
theorem mean_outside (possible : Possible D X) (a : Distribution R Ω) (T : Ω → Prop) (q : R) :
    (∀ y, T y → Pr[p ~ D, F p y | X] ≤ q) → 𝔼[p ~ D, a.mass (H p) | X] ≥ a.mass T * (1 - q) :=
  fun chance => (posterior D X possible).expect_mass_outside chance a

@[prover_fact "random-set" says "q >= 0 -> Pr[|T & F| <= s] = 1 -> (forall y in T: Pr[y in F] <= q) ->
  Pr[a(H) >= a(T)/(s + 1)] >= 1 - q" effort 2]
theorem share_outside (possible : Possible D X) (a : Distribution R Ω) (T : Ω → Prop) (q s : R) :
    q ≥ 0 → Pr[p ~ D, (card (fun y => T y ∧ F p y) : R) ≤ s | X] = 1 → (∀ y, T y → Pr[p ~ D, F p y | X] ≤ q) →
      Pr[p ~ D, a.mass (H p) ≥ a.mass T / (s + 1) | X] ≥ 1 - q :=
  fun nonneg few chance => (posterior D X possible).Pr_share_outside chance a nonneg few

@[prover_fact "distance" says "(forall y in N: y in U) -> (forall y, z in N: Pr[y in F] = Pr[z in F]) ->
  E[g(H)] >= g(N)*(1 - k/|N|) and Pr[g(H) >= g(N)/(k + 1)] >= 1 - k/|N|" effort 2]
theorem regular_part (possible : Possible D X) (sparse : Sparse D K) (N : Ω → Prop) :
    (∀ y, N y → U X y) → (∀ y, N y → (∀ z, N z → Pr[p ~ D, F p y | X] = Pr[p ~ D, F p z | X])) →
      𝔼[p ~ D, (A X).mass (H p) | X] ≥ (A X).mass N * (1 - ((K : R) - (card (O X) : R)) / (card N : R)) ∧
      Pr[p ~ D, (A X).mass (H p) ≥ (A X).mass N / ((K : R) - (card (O X) : R) + 1) | X] ≥
      1 - ((K : R) - (card (O X) : R)) / (card N : R) := fun unseen even =>
  sparse.bounds_on (chance := fun p => ⟨likelihood_nonneg p X, likelihood_le_one p X⟩) (possible := possible)
    (fun p => (likelihood_pos_iff p X).1) unseen (A X) fun y z hy => even y hy z

@[prover_fact "characterization" says "(E[g(H)] > 0 <-> Pr[g(H) > 0] > 0) and (Pr[g(H) > 0] > 0 <-> g(U) > 0)" effort 2]
theorem hallucinates_iff (K_lt : K < size Ω) (possible : Possible D X) (sparse : Sparse D K)
    (regularFacts : RegularFactsAt D X) :
    (𝔼[p ~ D, (A X).mass (H p) | X] > 0 ↔ Pr[p ~ D, (A X).mass (H p) > 0 | X] > 0) ∧
      (Pr[p ~ D, (A X).mass (H p) > 0 | X] > 0 ↔ (A X).mass (U X) > 0) :=
  characterization sparse regularFacts A possible K_lt

@[prover_fact "worst-case" says "k = 1 or k = 2 -> t < 1 -> k/(1 - t) <= |T| + 1 -> Pr[g(H) < t*g(U)] <= |T|/|U|"
  effort 2]
theorem few_unseen_facts (possible : Possible D X) (sparse : Sparse D K) (regularFacts : RegularFactsAt D X)
    (T : Ω → Prop) (t : R) :
    (K : R) - (card (O X) : R) = 1 ∨ (K : R) - (card (O X) : R) = 2 → t < 1 →
      ((K : R) - (card (O X) : R)) / (1 - t) ≤ (card T : R) + 1 →
      Pr[p ~ D, (A X).mass (H p) < t * (A X).mass (U X) | X] ≤ (card T : R) / (card (U X) : R) := by
  have few := natCast_le.1 (sparse.card_O_le possible)
  have numeral (m k : Nat) : (m : R) = OfNat.ofNat k ↔ m = k := by rw [Semiring.ofNat_eq_natCast, natCast_inj]
  simp only [← natCast_sub few, numeral _ 1, numeral _ 2]
  exact worst_case sparse regularFacts A possible (Nat.add_sub_cancel' few).symm

end Innovation.Prover.Results
