import Innovation.Bounds.Cells
import Innovation.Bounds.HighConfidence
import Innovation.Prover.Attribute

/-!
# What the prover and the fast search know of the heaviest statements

`peak` is the model's largest mass on an unobserved fact. The last facts bound `p^Π(U)` more closely than Lemma B.1.
-/

namespace Innovation.Prover

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {A : LanguageModel R Ω} {X : Corpus Ω} {K : Nat}
variable {π : Distribution R Ω → Partition Ω}

@[prover_fact] theorem heaviest_range :
    0 ≤ largest (U X) (A X ·) ∧ largest (U X) (A X ·) ≤ (A X).mass (U X) ∧
      (A X).mass (U X) ≤ card (U X) * largest (U X) (A X ·) :=
  ⟨largest_nonneg _ (A X).nonneg, largest_le ((A X).mass_nonneg _) fun _ => (A X).le_mass,
    (A X).mass_le_card_mul fun _ => le_largest _⟩

theorem card_not_U : card (¬U X ·) = card (O X) := card_congr fun _ => Classical.not_not

theorem mass_O (g : Distribution R Ω) : g.mass (O X) = 1 - g.mass (U X) := by
  have : g.mass (U X) = _ := g.mass_not (O X)
  grind_linarith

/-- How much of `p` can pass between `O` and `U` when it is averaged to `h`. -/
def Exchange (p h : Distribution R Ω) (X : Corpus Ω) : Prop :=
  (p.mass (U X) ≤ card (O X) * h.mass (U X) ∨ 1 ≤ (card (O X) + 1) * h.mass (U X)) ∧
  (0 < (card (O X) : R) → h.mass (U X) < 1) ∧
  ((card (O X) : R) ≤ 1 ∨ (card (U X) : R) ≤ 0 →
    1 - p.mass (U X) ≤ card (U X) * (1 - h.mass (U X)) ∨ 1 ≤ (card (U X) + 1) * (1 - h.mass (U X))) ∧
  (1 < (card (O X) : R) ∧ 0 < (card (U X) : R) →
    1 < (card (U X) + 1) * (1 - h.mass (U X)) ∨ 1 - p.mass (U X) < card (U X) * (1 - h.mass (U X)) ∨
      1 - p.mass (U X) ≤ card (U X) * (1 - h.mass (U X)) ∧ card (O X) * ((card (U X) : R) - 1) ≤ card (U X))

theorem exchange {p : Distribution R Ω} (consistent : Consistent p X) (π : Partition Ω) :
    Exchange p (coarsen p π) X := by
  have positive {n : Nat} (h : 0 < (n : R)) : 0 < n := (natCast_lt (R := R)).1 (Semiring.natCast_zero (α := R) ▸ h)
  refine ⟨card_not_U (X := X) ▸ coarsen_keeps p π (U X), fun some => ?_, fun _ => ?_, fun ⟨two, other⟩ => ?_⟩
  · have ⟨y, seen⟩ := card_pos_iff.1 (positive some)
    have := mass_O (X := X) (coarsen p π) ▸ (coarsen p π).mass_pos_iff.2 ⟨y, seen, coarsen_pos p π (consistent y seen)⟩
    clear positive; grind_linarith
  · simp only [← mass_O]; exact coarsen_keeps p π (O X)
  · simp only [← mass_O]
    exact coarsen_keeps_strictly p π consistent ((natCast_lt (R := R)).1 (Semiring.natCast_one (α := R) ▸ two))
      (positive other)

variable (possible : Possible D X)
include possible

/-- The heaviest unobserved statement is a fact, or it is not. -/
@[prover_fact] theorem peak_range :
    Surely[p ~ D, 0 ≤ peak (A X) p X ∧ peak (A X) p X ≤ (A X).mass (U X) - (A X).mass (H p) ∧
      peak (A X) p X ≤ largest (U X) (A X ·) ∧
      (largest (U X) (A X ·) ≤ peak (A X) p X ∨ largest (U X) (A X ·) ≤ (A X).mass (H p)) | X] :=
  (surely_consistent possible).mono fun p consistent => by
    refine ⟨peak_nonneg _ _ _, ?_, largest_le (largest_nonneg _ (A X).nonneg) fun _ h => le_largest (A X ·) h.1, ?_⟩
    · have := peak_le_mass (A X) p X; have := consistent.mass_U (A X); grind_linarith
    obtain zero | ⟨y, unseen, top⟩ := largest_cases (U X) (A X ·)
    · exact .inl (zero ▸ peak_nonneg _ _ _)
    · exact top ▸ (Classical.em (F p y)).imp (fun fact => le_largest (A X ·) ⟨unseen, fact⟩) (A X).le_mass

@[prover_fact] theorem innovation_le_peaks (sparse : Sparse D K) :
    Surely[p ~ D, (A X).mass (U X) ≤ (K - card (O X)) * peak (A X) p X + (A X).mass (H p) | X] :=
  sparse.mass_U_le possible _

@[prover_fact "4.3-sharp"] theorem missing_mass_le_peaks :
    Surely[p ~ D, p.mass (U X) - Mis (A X) p ≤ (A X).mass (U X) + card (O X) * peak (A X) p X | X] :=
  (posterior D X possible).surely_of_forall fun p => missingMass_sub_Mis_le _ p X

@[prover_fact "4.3-sharp"] theorem missing_mass_le_peaks_partition :
    Surely[p ~ D, p.mass (U X) - (card (O X) + 1) * TV (A X) (coarsen p (π p)) ≤
      (A X).mass (U X) + card (O X) * peak (A X) p X | X] :=
  (posterior D X possible).surely_of_forall fun p => missingMass_sub_TV_le _ p _ X

@[prover_fact] theorem hallucination_of_no_missing_mass :
    Surely[p ~ D, p.mass (U X) ≤ 0 → (A X).mass (U X) ≤ (A X).mass (H p) | X] :=
  (posterior D X possible).surely_of_forall fun p none => (A X).mass_mono fun y unseen fact =>
    Std.not_lt.2 none (p.mass_pos_iff.2 ⟨y, unseen, fact⟩)

@[prover_fact] theorem coarse_exchange : Surely[p ~ D, Exchange p (coarsen p (π p)) X | X] :=
  (surely_consistent possible).mono fun _ consistent => exchange consistent _

end Innovation.Prover
