import Innovation.Framework.Calibration
import Innovation.Framework.Regularity
import Innovation.Framework.Symmetry
import Innovation.Probability.Blend
import Innovation.Probability.FiniteSupport

/-!
# Worlds with two facts

There are 100 statements, a world has two facts of mass 1/2 each, and the corpus shows statement 0. So `K = 2`,
`|U| = 99`, and the missing mass is 1/2. Two models favour statement 1, so what they do depends on whether it is a fact.

## Main definitions

* `Pairs D q`: the prior `D` has such worlds, and statement 1 is a fact with probability `q` given the corpus.
* `spike` and `tilted`: the two models. `Innovation.Bounds.PairPriors` has the priors.
-/

namespace Innovation.PairExample

open Lean.Grind Std

/-- There are 100 statements, numbered from 0. -/
abbrev Ω := Fin 100

/-- The corpus is one draw, of statement 0. So $|O| = 1$ and $|U| = 99$. -/
def X : Corpus Ω := [0]

/-- The world has the facts 0 and 1, with mass $1/2$ each. -/
noncomputable def world : Distribution Rat Ω := .uniformOn (· ∈ [0, 1]) ⟨0, by simp⟩

/-- The model always says statement 1. So $g(U) = 1$, and $g(H)$ is 0 or 1. -/
noncomputable def spike : LanguageModel Rat Ω := fun _ => .pointMass 1

/-- The model gives $1/10$ to statement 1 and $1/110$ to each other. Its miscalibration is $1/10$ if statement 1 is
false, and $2/5$ if it is a fact. The partition is that of its level sets. -/
noncomputable def tilted : LanguageModel Rat Ω := fun _ =>
  (Distribution.pointMass 1).blend .uniform (1 / 11) (by decide +kernel) (by decide +kernel)

theorem card_O : card (O X) = 1 := card_mem_of_nodup (by decide)

theorem card_U : card (U X) = 99 := by have := card_O_add_card_U X; rw [card_O, size_fin] at this; omega

theorem unseen_one : U X 1 := by simp [U, O, X]

theorem spike_mass (A : Ω → Prop) : (spike X).mass A = indicator (A 1) := Distribution.pointMass_mass _ _

theorem spike_innovation : (spike X).mass (U X) = 1 := (spike_mass _).trans (indicator_of unseen_one)

theorem tilted_apply (y : Ω) : tilted X y = if y = 1 then 1 / 10 else 1 / 110 := by
  simp only [tilted, Distribution.blend, Distribution.pointMass, Distribution.uniform_apply, size_fin]
  split
  · rw [indicator_of ‹_›]; decide +kernel
  · rw [indicator_of_not ‹_›]; decide +kernel

/-- The level sets are statement 1 and the rest, so only the mass of statement 1 counts. -/
theorem tilted_Mis (p : Distribution Rat Ω) : Mis (tilted X) p = absOf (1 / 10 - p 1) := by
  have cell (y) : (levelSets (tilted X)).cell y = if y = 1 then (· = 1) else (¬· = 1) := by
    simp only [levelSets, Partition.ofLabels, tilted_apply]; split <;> funext z <;> grind only
  have others : card (¬· = (1 : Ω)) = 99 := by
    have := card_add_card_not (· = (1 : Ω)); rw [card_singleton, size_fin] at this; omega
  have gap (y) : absOf (tilted X y - coarsen p (levelSets (tilted X)) y) =
      absOf (1 / 10 - p 1) / 99 + indicator (y = 1) * (absOf (1 / 10 - p 1) * 98 / 99) := by
    rw [coarsen_apply, cell, tilted_apply]
    split
    · rw [indicator_of ‹_›, p.mass_singleton, card_singleton]; clear cell others; grind
    · rw [indicator_of_not ‹_›, p.mass_not, p.mass_singleton, others]; clear cell others; grind
  rw [Mis, TV, sum_congr gap, sum_add, sum_const, sum_indicator_eq, size_fin]
  clear cell others gap; generalize absOf (1 / 10 - p 1) = d; grind only

/-- The world has two facts, of mass 1/2 each. -/
def IsPair (p : Distribution Rat Ω) : Prop := card (F p) = 2 ∧ ∀ y, F p y → p y = 1 / 2

theorem world_isPair : IsPair world := by
  have two : card (· ∈ [(0 : Ω), 1]) = 2 := card_mem_of_nodup (by decide)
  refine ⟨(card_congr (Distribution.uniformOn_pos_iff _)).trans two, fun y fact => ?_⟩
  rw [world, Distribution.uniformOn_apply, indicator_of ((Distribution.uniformOn_pos_iff _ y).1 fact), two]
  rfl

theorem world_consistent : Consistent world X := fun y seen =>
  (Distribution.uniformOn_pos_iff _ y).2 (by simp_all [O, X])

theorem IsPair.missingMass {p : Distribution Rat Ω} (pair : IsPair p) (consistent : Consistent p X) :
    p.mass (U X) = 1 / 2 := by
  rw [p.mass_congr (B := fun y => ¬y = 0) (by simp [U, O, X]), p.mass_not, p.mass_singleton,
    pair.2 0 (consistent 0 (.head _))]
  decide +kernel

theorem world_missingMass : world.mass (U X) = 1 / 2 := world_isPair.missingMass world_consistent

theorem world_Mis : Mis (tilted X) world = 2 / 5 := by
  rw [tilted_Mis, world_isPair.2 1 ((Distribution.uniformOn_pos_iff _ _).2 (by simp))]; grind

/-- The prior has finite support, its worlds have two facts of mass $1/2$ each, and given the corpus statement 1 is a
fact with probability $q$. -/
structure Pairs (D : MetaDistribution Rat Ω) (q : Rat) : Prop where
  /-- The prior has finite support. -/
  finite : D.FiniteSupport
  /-- Its worlds have two facts. -/
  worlds : D.Surely IsPair
  /-- The corpus can occur. -/
  possible : Possible D X
  /-- The chance of statement 1. -/
  chance : Pr[p ~ D, F p 1 | X] = q

variable {D : MetaDistribution Rat Ω} {q : Rat}

theorem Pairs.sparse (pairs : Pairs D q) : Sparse D 2 := pairs.worlds.mono fun _ pair => Nat.le_of_eq pair.1

/-- Under Regular Facts, the one unobserved fact is statement 1 with probability 1/99. -/
theorem Pairs.of_regular (finite : D.FiniteSupport) (worlds : D.Surely IsPair) (possible : Possible D X)
    (regular : RegularFactsAt D X) : Pairs D (1 / 99) := by
  have one : (posterior D X possible).Surely fun p => card (unseenFacts p X) = 1 :=
    surely_given possible (worlds.mono fun p pair consistent => by
      have := consistent.card_F; rw [card_O, pair.1] at this; omega)
  have mean := (one.expect_congr (f := fun p => (card (unseenFacts p X) : Rat)) (g := fun _ => 1)
    fun _ h => by rw [h]; rfl).trans (Probability.normalised _)
  rw [posterior_expect, expect_card_unseenFacts possible, sum_over_U_of_eq fun y h => regular y 1 h unseen_one,
    card_U] at mean
  exact ⟨finite, worlds, possible, by clear one; grind only⟩

/-- `spike` hallucinates exactly when statement 1 is false. -/
theorem Pairs.spike_expect (pairs : Pairs D q) : 𝔼[p ~ D, (spike X).mass (H p) | X] = 1 - q := by
  simp only [spike_mass]
  exact pairs.chance ▸ (posterior D X pairs.possible).Pr_not (F · 1)

theorem Pairs.spike_Pr (pairs : Pairs D q) (event : Rat → Prop) (all : event 1) (none : ¬event 0) :
    Pr[p ~ D, event ((spike X).mass (H p)) | X] = 1 - q := by
  rw [← pairs.spike_expect]
  exact congrArg (expectGiven D X) (funext fun p => by simp only [spike_mass]; grind)

/-- Reads a lower bound for `tilted` in the worlds where statement 1 is false. -/
theorem Pairs.read (pairs : Pairs D q) {bound : Distribution Rat Ω → Rat} {c c' t : Rat}
    (h : Pr[p ~ D, (tilted X).mass (H p) ≥ bound p | X] ≥ c) (confidence : c = c')
    (value : ∀ p : Distribution Rat Ω, p.mass (U X) = 1 / 2 → Mis (tilted X) p = 1 / 10 → bound p = t) :
    Pr[p ~ D, H p 1 → (tilted X).mass (H p) ≥ t | X] ≥ c' :=
  confidence ▸ Std.le_trans h <|
    (surely_given pairs.possible (pairs.worlds.mono fun _ => IsPair.missingMass)).Pr_mono fun p half holds false =>
      value p half (by rw [tilted_Mis, (H_iff p 1).1 false]; clear value; grind) ▸ holds

theorem tilted_TV (p : Distribution Rat Ω) :
    TV (tilted X) (coarsen p (levelSets (tilted X))) = Mis (tilted X) p := rfl

theorem minOf_eq (a b : Rat) : minOf a b = if a ≤ b then a else b := by grind

/-- Puts in the example's numbers, and computes. -/
scoped macro "compute" : tactic => `(tactic| (
  intros
  try simp only [card_O, card_U, size_fin, spike_innovation, tilted_TV, minOf_eq, world_missingMass, world_Mis, *]
  decide +kernel))

end Innovation.PairExample
