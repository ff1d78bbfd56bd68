import Innovation.Bounds.HighConfidence
import Innovation.Bounds.Markov
import Innovation.Framework.Observation
import Innovation.Probability.FiniteSupport

/-!
# Innovation, when the learner sees more

## Main statements

* `Sparse.bounds_on`: the bounds on any set of unobserved statements that are equally likely to be facts.
* `Unpredictable.feedback`: each question costs `q` in confidence.
* `Unpredictable.characterization`: a model can hallucinate exactly when it innovates.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {X : Corpus Ω} {K : Nat} {q k : R} {N : Ω → Prop}

theorem Probability.bounds_of_even (P : Probability R W) {T : W → Ω → Prop}
    (few : P.Surely fun w => (card fun y => N y ∧ T w y : R) ≤ k)
    (even : ∀ y y', N y → N y' → P.Pr (T · y) = P.Pr (T · y')) (g : Distribution R Ω) :
    P.expect (fun w => g.mass (¬T w ·)) ≥ g.mass N * (1 - k / card N) ∧
      P.Pr (fun w => g.mass (¬T w ·) ≥ g.mass N / (k + 1)) ≥ 1 - k / card N :=
  have chance := P.chance_le_of_even few even
  have ⟨_, within⟩ := few.exists
  ⟨P.expect_mass_outside chance g,
    P.Pr_share_outside chance g (div_nonneg (Std.le_trans natCast_nonneg within) natCast_nonneg) few⟩

/-- The bounds on a set `N ⊆ U`, given any observation that includes the corpus. -/
theorem Sparse.bounds_on (sparse : Sparse D K) {L : Distribution R Ω → R} {chance possible}
    (includes : ∀ p, 0 < L p → Consistent p X) (unseen : ∀ y, N y → U X y) (g : Distribution R Ω) :
    let ν := Probability.given D L chance possible
    (∀ y y', N y → N y' → ν.Pr (F · y) = ν.Pr (F · y')) →
      ν.expect (fun p => g.mass (H p)) ≥ g.mass N * (1 - (K - card (O X)) / card N) ∧
      ν.Pr (fun p => g.mass (H p) ≥ g.mass N / (K - card (O X) + 1)) ≥ 1 - (K - card (O X)) / card N := by
  refine fun even => Probability.bounds_of_even _ (T := F) (D.surely_given _ _ _ (sparse.mono fun p few pos =>
    ?_)) even g
  have := card_mono (A := fun y => N y ∧ F p y) (B := unseenFacts p X) fun y => And.imp_left (unseen y)
  have := (includes p pos).card_F
  have := (natCast_le (R := R) (m := card (O X) + card fun y => N y ∧ F p y) (n := K)).2 (by omega)
  rw [Semiring.natCast_add] at this
  grind_linarith

namespace Unpredictable

variable (h : Unpredictable D X q)
include h

/-- Except with probability `q`, the corpus tells whether a given statement is a fact. -/
theorem answer_foreseen (y : Ω) : Pr[p ~ D, F p y ↔ O X y | X] ≥ 1 - q := by
  let ν := posterior D X h.possible
  by_cases seen : O X y
  · rw [show Pr[p ~ D, F p y ↔ O X y | X] = 1 from
      (surely_consistent h.possible).mono fun _ consistent => iff_of_true (consistent y seen) seen]
    have := h.nonneg; grind_linarith
  · have : ν.Pr (F · y) ≤ q := h.chance y seen
    simp only [seen, iff_false]
    show _ ≤ ν.Pr _
    rw [ν.Pr_not]; grind_linarith

theorem answers_foreseen (L : Questioner R Ω) (m : Nat) :
    Pr[p ~ D, L.answers (F p) m = L.answers (O X) m | X] ≥ 1 - m * q := by
  let ν := posterior D X h.possible
  induction m with
  | zero =>
    rw [show Pr[p ~ D, L.answers (F p) 0 = L.answers (O X) 0 | X] = 1 from ν.surely_of_forall fun _ => rfl,
      Semiring.natCast_zero]
    grind_linarith
  | succ m ih =>
    refine Std.le_trans ?_ <| ν.le_Pr_of_two ih (h.answer_foreseen (L.ask (L.answers (O X) m))) fun p before now => by
      rw [Questioner.answers, Questioner.answers, before, propext now]
    rw [Semiring.natCast_succ]; grind_linarith

/-- Most likely every answer is foreseen, and the learner ends with a model that the corpus alone fixes. -/
theorem feedback (sparse : Sparse D K) (L : Questioner R Ω) (m : Nat) :
    Pr[p ~ D, (L.model (F p) m).mass (H p) ≥ (L.model (F p) m).mass (U X) / (K - card (O X) + 1) | X] ≥
      1 - (m + 1) * q :=
  Std.le_trans (by grind_linarith) <| (posterior D X h.possible).le_Pr_of_two (h.answers_foreseen L m)
    (h.innovation_share sparse (L.model (O X) m)) fun p same share => by rwa [Questioner.model, same]

theorem characterization (sparse : Sparse D K) (hq : q < 1) (g : Distribution R Ω) :
    (𝔼[p ~ D, g.mass (H p) | X] > 0 ↔ g.mass (U X) > 0) ∧ (Pr[p ~ D, g.mass (H p) > 0 | X] > 0 ↔ g.mass (U X) > 0) := by
  let ν := posterior D X h.possible
  have room := OrderedAdd.sub_pos_iff.2 hq
  have within := (surely_consistent h.possible).mono fun _ consistent => consistent.mass_H_le g
  refine ⟨⟨fun pos => ?_, fun innovates => ?_⟩, fun pos => ?_, fun innovates => ?_⟩
  · exact Std.lt_of_lt_of_le pos (Std.le_trans (within.expect_mono fun _ => id) (Std.le_of_eq (ν.expect_const _)))
  · exact Std.lt_of_lt_of_le (mul_pos innovates room) (h.expect_hallucination g)
  · refine Classical.byContradiction fun none => Std.ne_of_lt pos (Eq.symm ?_)
    exact within.Pr_eq_zero fun _ rate le => none (Std.lt_of_lt_of_le rate le)
  · exact Std.lt_of_lt_of_le room (h.hallucinates sparse innovates)

end Unpredictable

end Innovation
