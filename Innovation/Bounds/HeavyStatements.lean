import Innovation.Bounds.Markov

/-!
# The additive bound without Regular Facts

A world has at most `K` facts, so the model gives its facts no more mass than it gives its own `K` heaviest
statements. Those are fixed by the model, and a calibrated model gives them what the world does. Under Regular
Probabilities that is little, apart from the observed ones. Ties are shared out, so that the heaviest statements
are a weighting that is constant on the level sets of the model.

## Main statements

* `exists_heaviest`: that weighting.
* `shortfall_le_heavy`: the bound in one world.
* `Sparse.expect_shortfall` and `Sparse.additive`: the bound on average, and with probability `1 - δ`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {K : Nat} {δ : R}

/-- Some statement is the `K`-th heaviest. -/
theorem exists_threshold (g : Distribution R Ω) (hK : K ≤ size Ω) :
    ∃ t, card (fun y => g t < g y) ≤ K ∧ K ≤ card fun y => g t ≤ g y := by
  have lightest {A : Ω → Prop} (nonempty : ∃ y, A y) : ∃ t, A t ∧ card A ≤ card fun y => g t ≤ g y :=
    have ⟨t, member, least⟩ := exists_largest nonempty fun y => -g y
    ⟨t, member, card_mono fun y hy => by have := least y hy; grind only⟩
  have ⟨last, _, all⟩ := lightest (A := fun _ => True) ⟨g.exists_pos.choose, trivial⟩
  have ⟨t, enough, largest⟩ := exists_largest (A := fun t => K ≤ card fun y => g t ≤ g y)
    ⟨last, by rw [card_true] at all; omega⟩ fun y => g y
  refine ⟨t, Nat.le_of_not_lt fun many => ?_, enough⟩
  have ⟨s, heavier, more⟩ := lightest (A := fun y => g t < g y) (card_pos_iff.1 (by omega))
  exact Std.not_lt.2 (largest s (by omega)) heavier

/-- The `K` heaviest statements, with ties shared out, outweigh any `K` statements. -/
theorem exists_heaviest (g : Distribution R Ω) (hK : K ≤ size Ω) :
    ∃ a : R → R, (∀ v, 0 ≤ a v ∧ a v ≤ 1) ∧ ∑ y, a (g y) = K ∧
      ∀ A : Ω → Prop, card A ≤ K → g.mass A ≤ g.expect fun y => a (g y) := by
  have ⟨t, few, enough⟩ := exists_threshold g hK
  have split : (card fun y => g t ≤ g y : R) = card (fun y => g t < g y) + card fun y => g y = g t := by
    simp only [← sum_indicator, ← sum_add]
    exact sum_congr fun y => by grind
  have tied : (0 : R) < card fun y => g y = g t := natCast_pos (card_pos_iff.2 ⟨t, rfl⟩)
  have ⟨share, nonneg, le_one, fills⟩ : ∃ s : R, 0 ≤ s ∧ s ≤ 1 ∧
      card (fun y => g t < g y) + (card fun y => g y = g t) * s = (K : R) := by
    have := (natCast_le (R := R)).2 few
    have := (natCast_le (R := R)).2 enough
    exact ⟨(K - card fun y => g t < g y) / card fun y => g y = g t,
      div_nonneg (by grind only) natCast_nonneg, div_le_one (by grind only) tied, by grind only⟩
  let a (v : R) : R := indicator (g t < v) + indicator (v = g t) * share
  have total : ∑ y, a (g y) = K := by rw [sum_add, sum_mul_right, sum_indicator, sum_indicator, fills]
  clear few enough split tied fills
  refine ⟨a, fun v => by grind, total, fun A small => ?_⟩
  have exchange : ∑ y, (indicator (A y) * g y - g y * a (g y)) ≤ ∑ y, g t * (indicator (A y) - a (g y)) :=
    sum_mono fun y => by
      have : (indicator (A y) - a (g y)) * (g y - g t) ≤ 0 := by
        have levels : g y = g t ∨ g t < g y ∧ a (g y) = 1 ∨ g y < g t ∧ a (g y) = 0 := by grind
        rcases indicator_cases (R := R) (A y) with ⟨_, member⟩ | ⟨_, member⟩ <;>
          rcases levels with level | ⟨_, level⟩ | ⟨_, level⟩ <;> rw [member, level] <;> grind only
      generalize a (g y) = weight at this
      grind only
  rw [sum_sub, sum_mul_left, sum_sub, sum_indicator, total] at exchange
  have := mul_le_mul_of_nonneg_left ((natCast_le (R := R)).2 small) (g.nonneg t)
  rw [Distribution.mass, Distribution.expect]
  grind only

/-- What the model fails to hallucinate is at most the world's mass on the heavy unobserved statements. -/
theorem shortfall_le_heavy (g p : Distribution R Ω) (unseen : Ω → Prop) {a : R → R} (range : ∀ v, 0 ≤ a v ∧ a v ≤ 1)
    (heavy : g.mass (F p) ≤ g.expect fun y => a (g y)) :
    p.mass unseen - Mis g p - g.mass (H p) ≤ ∑ y, p y * (indicator (unseen y) * a (g y)) := by
  have calibration : g.expect (fun y => a (g y)) - p.expect (fun y => a (g y)) ≤ Mis g p := by
    rw [← coarsen_expect p (levelSets g) _ fun _ _ same => congrArg a same, Mis, TV_eq_sum_excess,
      Distribution.expect, Distribution.expect, ← sum_sub]
    refine sum_mono fun y => ?_
    generalize coarsen p (levelSets g) y = h
    rcases maxOf_cases (g y - h) 0 with ⟨below, eq⟩ | ⟨above, eq⟩
    · have := mul_le_mul_of_nonneg_right below (range (g y)).1; grind only
    · have := mul_le_mul_of_nonneg_left (range (g y)).2 above; grind only
  have observed : p.expect (fun y => a (g y)) ≤
      p.mass (¬unseen ·) + ∑ y, p y * (indicator (unseen y) * a (g y)) := by
    rw [Distribution.mass, ← sum_add]
    refine sum_mono fun y => ?_
    have := mul_le_mul_of_nonneg_left (range (g y)).2 (p.nonneg y)
    by_cases h : unseen y
    · rw [indicator_of h, indicator_of_not (not_not_intro h)]; grind only
    · rw [indicator_of_not h, indicator_of h]; grind only
  have : g.mass (H p) = 1 - g.mass (F p) := g.mass_not (F p)
  have := p.mass_not unseen
  grind only

variable {D : MetaDistribution R Ω} {X : Corpus Ω}

theorem Sparse.expect_shortfall (sparse : Sparse D K) (possible : Possible D X)
    (regular : RegularProbabilitiesAt D X) (g : Distribution R Ω) :
    𝔼[p ~ D, maxOf (p.mass (U X) - Mis g p - g.mass (H p)) 0 | X] ≤ K / card (U X) := by
  let ν := posterior D X possible
  have ⟨a, range, total, heaviest⟩ := exists_heaviest g (Nat.min_le_right K (size Ω))
  have unit_nonneg : (0 : R) ≤ 1 / card (U X) := div_nonneg OrderedRing.zero_le_one natCast_nonneg
  have few : ν.Surely fun p => card (F p) ≤ K := surely_given possible (sparse.mono fun _ h _ => h)
  calc ν.expect fun p => maxOf (p.mass (U X) - Mis g p - g.mass (H p)) 0
    _ ≤ ν.expect fun p => ∑ y, p y * (indicator (U X y) * a (g y)) := few.expect_mono fun p small => by
      rcases maxOf_cases (p.mass (U X) - Mis g p - g.mass (H p)) 0 with ⟨_, eq⟩ | ⟨_, eq⟩ <;> rw [eq]
      · exact sum_nonneg fun y => mul_nonneg (p.nonneg y) (mul_nonneg (indicator_nonneg _) (range _).1)
      · exact shortfall_le_heavy g p _ range (heaviest _ (Nat.le_min.2 ⟨small, card_le_size _⟩))
    _ = ∑ y, ν.expect (fun p => p y) * (indicator (U X y) * a (g y)) :=
      (ν.expect_sum _).trans (sum_congr fun _ => ν.expect_mul_right _ _)
    _ ≤ ∑ y, 1 / card (U X) * a (g y) := sum_mono fun y => by
      by_cases h : U X y
      · rw [indicator_of h, Semiring.one_mul]
        exact mul_le_mul_of_nonneg_right (regular.expect_le possible h) (range _).1
      · rw [indicator_of_not h, Semiring.zero_mul, Semiring.mul_zero]
        exact mul_nonneg unit_nonneg (range _).1
    _ ≤ 1 / card (U X) * K := by
      rw [sum_mul_left, total]
      exact mul_le_mul_of_nonneg_left (natCast_le.2 (Nat.min_le_left _ _)) unit_nonneg
    _ = K / card (U X) := by grind only

/-- Markov's inequality for a shortfall whose mean is at most `K/|U|`. -/
theorem Sparse.additive_of_shortfall (sparse : Sparse D K) (possible : Possible D X) {g : Distribution R Ω}
    {h : Distribution R Ω → Distribution R Ω}
    (mean : 𝔼[p ~ D, maxOf (p.mass (U X) - TV g (h p) - g.mass (H p)) 0 | X] ≤ K / card (U X)) (hδ : 0 < δ) :
    Pr[p ~ D, g.mass (H p) ≥ p.mass (U X) - TV g (h p) - K / card (U X) / δ | X] ≥ 1 - δ := by
  let ν := posterior D X possible
  by_cases nonempty : ∃ y, U X y
  · have positive := div_pos (natCast_pos sparse.one_le) (card_U_pos (R := R) nonempty.choose_spec)
    generalize (K : R) / card (U X) = m at mean positive
    refine Std.le_trans (ν.markov_confidence (fun _ => ?_) mean positive hδ) (ν.Pr_mono fun _ => ?_)
    · grind
    · generalize m / δ = t; grind
  · clear mean
    have sure : Pr[p ~ D, g.mass (H p) ≥ p.mass (U X) - TV g (h p) - K / card (U X) / δ | X] = 1 :=
      ν.surely_of_forall fun p => by
        have := p.mass_eq_zero (A := U X) fun y hy => (nonempty ⟨y, hy⟩).elim
        have := g.mass_nonneg (H p)
        have := TV_nonneg g (h p)
        have := div_nonneg (div_nonneg (natCast_nonneg (a := K)) (natCast_nonneg (a := card (U X)))) (Std.le_of_lt hδ)
        generalize (K : R) / card (U X) / δ = t at *
        grind only
    rw [sure]; grind only

theorem Sparse.additive (sparse : Sparse D K) (possible : Possible D X) (regular : RegularProbabilitiesAt D X)
    (g : Distribution R Ω) (hδ : 0 < δ) :
    Pr[p ~ D, g.mass (H p) ≥ p.mass (U X) - Mis g p - K / card (U X) / δ | X] ≥ 1 - δ :=
  sparse.additive_of_shortfall possible (sparse.expect_shortfall possible regular g) hδ

end Innovation
