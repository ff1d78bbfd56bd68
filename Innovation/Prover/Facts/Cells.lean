import Innovation.Prover.Facts.Peak

/-!
# What the prover and the fast search know of coarsened worlds, in detail

Each fact is stated once for `h`, the world averaged over cells. It is registered for the claim's partition, whose
distance from the model is `TV`, and for the model's level sets, whose distance is `Mis`.
-/

namespace Innovation.Prover

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {A : LanguageModel R Ω} {X : Corpus Ω} {K : Nat}
variable {π : Distribution R Ω → Partition Ω} {g p : Distribution R Ω}

/-- How `h` is shared between the unobserved facts and the hallucinations. -/
def Shares (p h : Distribution R Ω) (X : Corpus Ω) : Prop :=
  0 ≤ peak h p X ∧ peak h p X ≤ h.mass (unseenFacts p X) ∧ h.mass (unseenFacts p X) ≤ h.mass (U X) ∧
  p.mass (U X) ≤ h.mass (U X) + card (O X) * peak h p X ∧ p.mass (U X) ≤ size Ω * h.mass (unseenFacts p X) ∧
  (card (U X) + 1) * (h.mass (U X) - h.mass (unseenFacts p X)) ≤ card (U X) ∧
  (p.mass (U X) ≤ 0 ∧ h.mass (unseenFacts p X) ≤ 0 ∨
    0 < p.mass (U X) ∧ card (U X) * (h.mass (U X) - h.mass (unseenFacts p X)) ≤ card (U X) - 1)

/-- A number is at most `d` in size. -/
def Within (d a : R) : Prop := a ≤ d ∧ -d ≤ a

/-- `h` is within `d` of `g` on the unobserved statements, on its facts and hallucinations, and at its peak. -/
def Near (g p h : Distribution R Ω) (X : Corpus Ω) (d : R) : Prop :=
  Within d (h.mass (U X) - g.mass (U X)) ∧ Within d (h.mass (unseenFacts p X) - (g.mass (U X) - g.mass (H p))) ∧
  Within d (h.mass (U X) - h.mass (unseenFacts p X) - g.mass (H p)) ∧ Within d (peak h p X - peak g p X) ∧
  peak h p X - peak g p X + (g.mass (U X) - h.mass (U X)) ≤ d ∧
  peak h p X - peak g p X + (h.mass (U X) - h.mass (unseenFacts p X) - g.mass (H p)) ≤ d ∧
  peak h p X - peak g p X + (g.mass (U X) - g.mass (H p) - h.mass (unseenFacts p X)) ≤ d ∧
  (d < 1 ∨ 1 ≤ g.mass (H p))

/-- What `Mis` says of `g(H)` if there are at most `c` hallucinations, and `g ≤ x` on the facts. -/
def Levelled (g p : Distribution R Ω) (c x : R) : Prop := g.mass (H p) ≤ c * x ∨ g.mass (H p) - Mis g p ≤ (c - 1) * x

variable (consistent : Consistent p X)
include consistent

private theorem count_H : (card (H p) : R) ≤ card (U X) ∧ (0 < p.mass (U X) → (card (H p) : R) ≤ card (U X) - 1) := by
  refine ⟨natCast_le.2 (card_mono fun y => mt (consistent y)), fun some => ?_⟩
  obtain ⟨y, unseen, fact⟩ := p.mass_pos_iff.1 some
  have := (natCast_le (R := R)).2 <| card_mono (A := fun z => z = y ∨ H p z) (B := U X) fun z h =>
    h.elim (· ▸ unseen) (mt (consistent z))
  rw [card_insert (A := H p) (not_not_intro fact), Semiring.natCast_succ] at this
  grind_linarith

private theorem mass_H (h : Distribution R Ω) : h.mass (U X) - h.mass (unseenFacts p X) = h.mass (H p) := by
  have := consistent.mass_U h; grind_linarith

private theorem shares (π : Partition Ω) : Shares p (coarsen p π) X := by
  refine ⟨peak_nonneg _ _ _, peak_le_mass _ _ _, mass_unseenFacts_le _ _ _, ?_, mass_le_size_mul_coarsen p π _, ?_, ?_⟩
  · simpa only [(TV_eq_zero_iff _ _).2 rfl, Semiring.mul_zero, Ring.sub_eq_add_neg, AddCommGroup.neg_zero,
      Semiring.add_zero] using missingMass_sub_TV_le (coarsen p π) p π X
  · exact mass_H consistent _ ▸ coarsen_mass_H_le p π (count_H consistent).1
  by_cases some : 0 < p.mass (U X)
  · refine .inr ⟨some, ?_⟩
    simpa only [mass_H consistent, AddCommGroup.sub_add_cancel] using coarsen_mass_H_le p π ((count_H consistent).2 some)
  · exact .inl ⟨Std.not_lt.1 some, Std.le_of_eq <| Distribution.mass_eq_zero _ fun y h =>
      (some (p.mass_pos_iff.2 ⟨y, h⟩)).elim⟩

private theorem near (π : Partition Ω) : Near g p (coarsen p π) X (TV g (coarsen p π)) := by
  have apart : TV g (coarsen p π) < 1 ∨ 1 ≤ g.mass (H p) := Classical.or_iff_not_imp_right.2 fun _ =>
    TV_coarsen_lt_one g p π (by have : g.mass (H p) = _ := g.mass_not (F p); grind_linarith)
  generalize coarsen p π = h at apart ⊢
  have within (B : Ω → Prop) : Within (TV g h) (h.mass B - g.mass B) :=
    ⟨TV_comm g h ▸ mass_sub_le_TV h g B, by have := mass_sub_le_TV g h B; clear apart; grind_linarith⟩
  have joined (g h : Distribution R Ω) (B : Ω → Prop) (avoids : ∀ y, unseenFacts p X y → ¬B y) :
      peak h p X - peak g p X + (h.mass B - g.mass B) ≤ TV h g := largest_sub_le_TV g h avoids
  have alone (g h : Distribution R Ω) : peak h p X - peak g p X ≤ TV h g := by
    have := joined g h (fun _ => False) fun _ _ => id
    rw [h.mass_eq_zero nofun, g.mass_eq_zero nofun] at this; clear apart within joined; grind_linarith
  have facts : g.mass (U X) - g.mass (H p) = g.mass (unseenFacts p X) := by
    have := consistent.mass_U g; clear apart within joined alone; grind_linarith
  have seen := joined g h (O X) fun _ => And.left
  have rest := joined g h (¬unseenFacts p X ·) fun _ => not_not_intro
  have back := alone h g
  rw [mass_O, mass_O, TV_comm] at seen
  rw [h.mass_not, g.mass_not, TV_comm] at rest
  rw [Near, facts, mass_H consistent]
  refine ⟨within _, within _, within _, ⟨TV_comm g h ▸ alone g h, ?_⟩, ?_,
    TV_comm g h ▸ joined g h (H p) fun _ h => not_not_intro h.2, ?_, apart⟩ <;>
    (clear apart within joined alone; grind_linarith)

private theorem levelled {c : R} (few : (card (H p) : R) ≤ c) :
    Levelled g p c (peak g p X) ∨ Levelled g p c (1 - g.mass (U X)) := by
  have light (y) (fact : F p y) : g y ≤ peak g p X ∨ g y ≤ g.mass (O X) :=
    (Classical.em (O X y)).symm.imp (fun unseen => le_largest (g ·) ⟨unseen, fact⟩) g.le_mass
  rw [← mass_O]
  refine (Std.le_total (a := g.mass (O X)) (b := peak g p X)).imp (fun le => ?_) fun le => ?_
  · exact mass_H_le_or g p few (peak_nonneg _ _ _) fun y fact => (light y fact).elim id (Std.le_trans · le)
  · exact mass_H_le_or g p few (g.mass_nonneg _) fun y fact => (light y fact).elim (Std.le_trans · le) id

omit consistent
variable (possible : Possible D X)
include possible

@[prover_fact] theorem coarse_shares :
    Surely[p ~ D, Shares p (coarsen p (π p)) X ∧ Near (A X) p (coarsen p (π p)) X (TV (A X) (coarsen p (π p))) | X] :=
  (surely_consistent possible).mono fun _ consistent => ⟨shares consistent _, near consistent _⟩

@[prover_fact] theorem level_shares :
    Surely[p ~ D, Shares p (coarsen p (levelSets (A X))) X ∧ Near (A X) p (coarsen p (levelSets (A X))) X (Mis (A X) p) ∧
      Exchange p (coarsen p (levelSets (A X))) X | X] :=
  (surely_consistent possible).mono fun _ consistent => ⟨shares consistent _, near consistent _, exchange consistent _⟩

@[prover_fact] theorem level_extremes :
    Surely[p ~ D, (coarsen p (levelSets (A X))).mass (U X) ≤ 1 ∧
      ((card (U X) : R) ≤ 0 → (coarsen p (levelSets (A X))).mass (U X) ≤ 0) | X] :=
  (posterior D X possible).surely_of_forall fun _ => ⟨Distribution.mass_le_one _ _, fun none =>
    Std.le_of_eq <| Distribution.mass_eq_zero _ fun _ unseen => (Std.not_lt.2 none (card_U_pos unseen)).elim⟩

private theorem few_peaks (sparse : Sparse D K) (h : Distribution R Ω → Distribution R Ω) :
    Surely[p ~ D, (h p).mass (unseenFacts p X) ≤ (K - card (O X)) * peak (h p) p X | X] :=
  (sparse.card_unseenFacts_le possible).mono fun p few =>
    (h p).mass_le_mul few (peak_nonneg _ _ _) fun _ => le_largest (h p ·)

@[prover_fact] theorem coarse_le_peaks (sparse : Sparse D K) :
    Surely[p ~ D, (coarsen p (π p)).mass (unseenFacts p X) ≤ (K - card (O X)) * peak (coarsen p (π p)) p X | X] :=
  few_peaks possible sparse _

@[prover_fact] theorem level_le_peaks (sparse : Sparse D K) :
    Surely[p ~ D, (coarsen p (levelSets (A X))).mass (unseenFacts p X) ≤
      (K - card (O X)) * peak (coarsen p (levelSets (A X))) p X | X] :=
  few_peaks possible sparse _

@[prover_fact] theorem hallucination_le_levels :
    Surely[p ~ D,
      (Levelled (A X) p (card (U X)) (peak (A X) p X) ∨ Levelled (A X) p (card (U X)) (1 - (A X).mass (U X))) ∧
      (0 < p.mass (U X) → Levelled (A X) p (card (U X) - 1) (peak (A X) p X) ∨
        Levelled (A X) p (card (U X) - 1) (1 - (A X).mass (U X))) | X] :=
  (surely_consistent possible).mono fun _ consistent =>
    ⟨levelled consistent (count_H consistent).1, fun some => levelled consistent ((count_H consistent).2 some)⟩

@[prover_fact] theorem seen_mass_le_levels :
    Surely[p ~ D, 1 - p.mass (U X) - Mis (A X) p ≤ (card (U X) + 1) * (1 - (A X).mass (U X)) | X] :=
  (posterior D X possible).surely_of_forall fun p => by simp only [← mass_O]; exact mass_sub_Mis_le _ p (O X)

end Innovation.Prover
