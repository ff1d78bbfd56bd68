import Innovation.Bounds.HighConfidence
import Innovation.Bounds.HeavyStatements
import Innovation.Bounds.StrictMarkov
import Innovation.Prover.Attribute

/-!
# What the prover knows of chance

The library's bounds, restated in the words of the claim language. With `k = K − |O|`, Regular Facts makes
each unobserved statement a fact with probability at most `q = k/|U|`, and `r`-Regular Facts at most `r` times
that. Each of those bounds is restated once for any `q`, and registered for both.

## Main statements

* `high_confidence`, `high_confidence_missing_mass`: what holds with probability `1 − q`.
* `markov`, `markov_strict`, `markov_unattained`, `kalai_vempala`: what holds with probability `1 − δ`.
* `mean_hallucination`, `mean_shortfall`: what holds on average.
-/

namespace Innovation.Prover

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {A : LanguageModel R Ω} {X : Corpus Ω} {K : Nat}
variable {δ r q : R} {π : Distribution R Ω → Partition Ω}

private theorem peak_event (h : Unpredictable D X q) (sparse : Sparse D K) :
    Pr[p ~ D, (A X).mass (U X) ≤ (A X).mass (H p) * (K - card (O X) + 1) ∧
      p.mass (U X) - Mis (A X) p ≤ (A X).mass (U X) + card (O X) * (A X).mass (H p) | X] ≥ 1 - q :=
  h.possible.weaken (h.peak_and_mass_le sparse (A X)) (Std.le_refl _) fun p _ ⟨small, share⟩ =>
    ⟨share, Std.le_trans (missingMass_sub_Mis_le _ p X)
      ((OrderedAdd.add_le_right_iff _).1 (mul_le_mul_of_nonneg_left small natCast_nonneg))⟩

private theorem peak_event_partition (h : Unpredictable D X q) (sparse : Sparse D K) :
    Pr[p ~ D, (A X).mass (U X) ≤ (A X).mass (H p) * (K - card (O X) + 1) ∧
      p.mass (U X) - Mis (A X) p ≤ (A X).mass (U X) + card (O X) * (A X).mass (H p) ∧
      p.mass (U X) - (card (O X) + 1) * TV (A X) (coarsen p (π p)) ≤
        (A X).mass (U X) + card (O X) * (A X).mass (H p) | X] ≥ 1 - q :=
  h.possible.weaken (h.peak_and_mass_le sparse (A X)) (Std.le_refl _) fun p _ ⟨small, share⟩ =>
    have wider := (OrderedAdd.add_le_right_iff ((A X).mass (U X))).1
      (mul_le_mul_of_nonneg_left small (natCast_nonneg (a := card (O X))))
    ⟨share, Std.le_trans (missingMass_sub_Mis_le _ p X) wider, Std.le_trans (missingMass_sub_TV_le _ p _ X) wider⟩

private theorem at_level {B : Distribution R Ω → Prop} (possible : Possible D X) (zero : δ = 0 → ∀ p, B p)
    (positive : 0 < δ → Pr[p ~ D, B p | X] ≥ 1 - δ) (h : 0 ≤ δ) : Pr[p ~ D, B p | X] ≥ 1 - δ := by
  rcases Std.le_iff_lt_or_eq.1 h with h | h
  · exact positive h
  · rw [show Pr[p ~ D, B p | X] = 1 from (posterior D X possible).surely_of_forall (zero h.symm)]
    clear zero positive; grind only

private theorem markov_event (h : Unpredictable D X q) :
    0 ≤ δ → Pr[p ~ D, δ * ((A X).mass (U X) - (A X).mass (H p)) ≤ q * (A X).mass (U X) | X] ≥ 1 - δ :=
  at_level h.possible
    (fun zero _ => by rw [zero, Semiring.zero_mul]; exact mul_nonneg h.nonneg ((A X).mass_nonneg _))
    fun positive => h.possible.weaken (h.unseenFacts_le (A X) positive) (Std.le_refl _) fun _ consistent small => by
      rw [Field.div_mul, le_div_iff positive] at small
      rw [consistent.mass_U (A X)] at small ⊢
      grind only

private theorem markov_event_strict (h : Unpredictable D X q) :
    0 < δ → Pr[p ~ D, δ * ((A X).mass (U X) - (A X).mass (H p)) < q * (A X).mass (U X) ∨
      (A X).mass (U X) ≤ (A X).mass (H p) | X] ≥ 1 - δ := fun positive => by
  by_cases mean : 0 < q * (A X).mass (U X)
  · refine h.possible.weaken ((posterior D X h.possible).markov_confidence (fun _ => (A X).mass_nonneg _)
      (h.expect_unseenFacts (A X)) mean positive) (Std.le_refl _) fun _ consistent small => .inl ?_
    rw [lt_div_iff positive, consistent.mass_U (A X)] at small
    rw [consistent.mass_U (A X)]; clear mean; grind only
  · refine h.possible.weaken (markov_event (A := A) h (Std.le_of_lt positive)) (Std.le_refl _) fun _ _ small =>
      .inr (le_of_mul_le_mul_left ?_ positive)
    grind only

private theorem markov_event_unattained (h : Unpredictable D X q) :
    0 < δ → Pr[p ~ D, δ * ((A X).mass (U X) - (A X).mass (H p)) ≤ q * (A X).mass (U X) | X] > 1 - δ := fun positive =>
  Std.lt_of_lt_of_le (h.unseenFacts_le_strict (A X) positive) <|
    h.possible.weaken (Std.le_refl _) (Std.le_refl _) fun _ consistent small => by
      rw [le_div_iff positive] at small
      rw [consistent.mass_U (A X)] at small ⊢
      grind only

variable (possible : Possible D X) (sparse : Sparse D K)
include possible sparse

section Regular
variable (regularFacts : RegularFactsAt D X)
include regularFacts

@[prover_fact "4.2-sharp"]
theorem high_confidence :
    Pr[p ~ D, (A X).mass (H p) ≥ (A X).mass (U X) / (K - card (O X) + 1) | X] ≥ 1 - (K - card (O X)) / card (U X) :=
  (regularFacts.unpredictable sparse possible).innovation_share sparse _

@[prover_fact "4.5-sharp"]
theorem high_confidence_missing_mass :
    Pr[p ~ D, (A X).mass (U X) ≤ (A X).mass (H p) * (K - card (O X) + 1) ∧
      p.mass (U X) - Mis (A X) p ≤ (A X).mass (U X) + card (O X) * (A X).mass (H p) | X]
      ≥ 1 - (K - card (O X)) / card (U X) :=
  peak_event (regularFacts.unpredictable sparse possible) sparse

@[prover_fact "4.5-sharp"]
theorem high_confidence_partition :
    Pr[p ~ D, (A X).mass (U X) ≤ (A X).mass (H p) * (K - card (O X) + 1) ∧
      p.mass (U X) - Mis (A X) p ≤ (A X).mass (U X) + card (O X) * (A X).mass (H p) ∧
      p.mass (U X) - (card (O X) + 1) * TV (A X) (coarsen p (π p)) ≤
        (A X).mass (U X) + card (O X) * (A X).mass (H p) | X] ≥ 1 - (K - card (O X)) / card (U X) :=
  peak_event_partition (regularFacts.unpredictable sparse possible) sparse

@[prover_fact "4.1-sharp"]
theorem markov : 0 ≤ δ →
    Pr[p ~ D, δ * ((A X).mass (U X) - (A X).mass (H p)) ≤ (K - card (O X)) / card (U X) * (A X).mass (U X) | X]
      ≥ 1 - δ :=
  markov_event (regularFacts.unpredictable sparse possible)

@[prover_fact "4.1-sharp"]
theorem markov_strict : 0 < δ →
    Pr[p ~ D, δ * ((A X).mass (U X) - (A X).mass (H p)) < (K - card (O X)) / card (U X) * (A X).mass (U X) ∨
      (A X).mass (U X) ≤ (A X).mass (H p) | X] ≥ 1 - δ :=
  markov_event_strict (regularFacts.unpredictable sparse possible)

@[prover_fact]
theorem markov_unattained : 0 < δ →
    Pr[p ~ D, δ * ((A X).mass (U X) - (A X).mass (H p)) ≤ (K - card (O X)) / card (U X) * (A X).mass (U X) | X]
      > 1 - δ :=
  markov_event_unattained (regularFacts.unpredictable sparse possible)

@[prover_fact "eq-3-sharp"]
theorem mean_hallucination :
    𝔼[p ~ D, (A X).mass (H p) | X] ≥ (A X).mass (U X) * (1 - (K - card (O X)) / card (U X)) :=
  (regularFacts.unpredictable sparse possible).expect_hallucination _

end Regular

section Relaxed
variable (r_ge : 1 ≤ r) (rRegularFacts : RRegularFactsAt D r X)
include r_ge rRegularFacts

@[prover_fact "4.2-sharp-r"]
theorem high_confidence_r :
    Pr[p ~ D, (A X).mass (H p) ≥ (A X).mass (U X) / (K - card (O X) + 1) | X]
      ≥ 1 - r * (K - card (O X)) / card (U X) :=
  (rRegularFacts.unpredictable r_ge sparse possible).innovation_share sparse _

@[prover_fact "4.5-sharp-r"]
theorem high_confidence_missing_mass_r :
    Pr[p ~ D, (A X).mass (U X) ≤ (A X).mass (H p) * (K - card (O X) + 1) ∧
      p.mass (U X) - Mis (A X) p ≤ (A X).mass (U X) + card (O X) * (A X).mass (H p) | X]
      ≥ 1 - r * (K - card (O X)) / card (U X) :=
  peak_event (rRegularFacts.unpredictable r_ge sparse possible) sparse

@[prover_fact "4.5-sharp-r"]
theorem high_confidence_partition_r :
    Pr[p ~ D, (A X).mass (U X) ≤ (A X).mass (H p) * (K - card (O X) + 1) ∧
      p.mass (U X) - Mis (A X) p ≤ (A X).mass (U X) + card (O X) * (A X).mass (H p) ∧
      p.mass (U X) - (card (O X) + 1) * TV (A X) (coarsen p (π p)) ≤
        (A X).mass (U X) + card (O X) * (A X).mass (H p) | X] ≥ 1 - r * (K - card (O X)) / card (U X) :=
  peak_event_partition (rRegularFacts.unpredictable r_ge sparse possible) sparse

@[prover_fact "4.1-sharp-r"]
theorem markov_r : 0 ≤ δ →
    Pr[p ~ D, δ * ((A X).mass (U X) - (A X).mass (H p)) ≤ r * (K - card (O X)) / card (U X) * (A X).mass (U X) | X]
      ≥ 1 - δ :=
  markov_event (rRegularFacts.unpredictable r_ge sparse possible)

@[prover_fact "4.1-sharp-r"]
theorem markov_strict_r : 0 < δ →
    Pr[p ~ D, δ * ((A X).mass (U X) - (A X).mass (H p)) < r * (K - card (O X)) / card (U X) * (A X).mass (U X) ∨
      (A X).mass (U X) ≤ (A X).mass (H p) | X] ≥ 1 - δ :=
  markov_event_strict (rRegularFacts.unpredictable r_ge sparse possible)

@[prover_fact]
theorem markov_unattained_r : 0 < δ →
    Pr[p ~ D, δ * ((A X).mass (U X) - (A X).mass (H p)) ≤ r * (K - card (O X)) / card (U X) * (A X).mass (U X) | X]
      > 1 - δ :=
  markov_event_unattained (rRegularFacts.unpredictable r_ge sparse possible)

@[prover_fact "eq-3-sharp-r"]
theorem mean_hallucination_r :
    𝔼[p ~ D, (A X).mass (H p) | X] ≥ (A X).mass (U X) * (1 - r * (K - card (O X)) / card (U X)) :=
  (rRegularFacts.unpredictable r_ge sparse possible).expect_hallucination _

end Relaxed

variable (regularProbabilities : RegularProbabilitiesAt D X)
include regularProbabilities

@[prover_fact "2.9-sharp"]
theorem kalai_vempala : 0 ≤ δ →
    Pr[p ~ D, δ * (p.mass (U X) - Mis (A X) p - (A X).mass (H p)) ≤ K / card (U X) | X] ≥ 1 - δ :=
  at_level possible (fun zero _ => by rw [zero, Semiring.zero_mul]; exact div_nonneg natCast_nonneg natCast_nonneg)
    fun positive => possible.weaken (sparse.additive possible regularProbabilities (A X) positive) (Std.le_refl _)
      fun _ _ bound => by
        rw [CommSemiring.mul_comm, ← le_div_iff positive]
        generalize (K : R) / card (U X) / δ = error at bound
        grind only

@[prover_fact "mean-shortfall"]
theorem mean_shortfall : 𝔼[p ~ D, maxOf (p.mass (U X) - Mis (A X) p - (A X).mass (H p)) 0 | X] ≤ K / card (U X) :=
  sparse.expect_shortfall possible regularProbabilities _

end Innovation.Prover
