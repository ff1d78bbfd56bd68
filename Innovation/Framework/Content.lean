import Innovation.Framework.Sparsity
import Innovation.Math.Exp.Basic
import Innovation.Probability.GoodTuring.Basic

/-!
# What documents say

Kalai and Vempala's argument does not depend on how documents give rise to statements, nor on whether there is an empty
fact. A `Content` holds the few things that it asks of a model, so that one proof serves their model and the simpler
one of `World.lean`.

## Main definitions

* `Content R Doc Y`, with sparsity and the two kinds of regularity.
* `Content.plain`, in which a document is a statement and no fact is empty.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Doc Y : Type} [FiniteType Doc] [FiniteType Y]

/-- What worlds and corpora of documents say about the statements `Y`. -/
structure Content (R : Type) [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
    (Doc Y : Type) [FiniteType Doc] [FiniteType Y] where
  /-- The law of a random document's statement. -/
  law : Distribution R Doc → Distribution R Y
  /-- The facts of a world. -/
  facts : Distribution R Doc → Y → Prop
  /-- The statements that a corpus shows to be facts. -/
  seen : Corpus Doc → Y → Prop
  /-- The statement that a document adds to the count of singletons, if any. -/
  label : Doc → Option Y
  /-- The labels leave out no unobserved statement. -/
  missing : ∀ L X, missingMass L label X = (law L).mass (¬seen X ·)
  /-- A world gives facts only. -/
  facts_of_pos : ∀ L y, 0 < law L y → facts L y
  /-- What is observed is a fact. -/
  facts_of_seen : ∀ L X, Consistent L X → ∀ y, seen X y → facts L y
  /-- At most one statement is observed with no document. -/
  card_seen : ∀ X, card (seen X) ≤ X.length + 1

namespace Content

/-- Each document is a statement, and no fact is empty. -/
def plain : Content R Y Y :=
  ⟨id, F, O, some, missingMass_some, fun _ _ => id, fun _ _ => id, fun X => Nat.le_succ_of_le (card_O_le_length X)⟩

variable (S : Content R Doc Y) (D : MetaDistribution R Doc)

/-- With probability 1, there are at most `t` facts to each hallucination. -/
def Sparse (t : R) : Prop := D.Surely fun L => (card (S.facts L) : R) ≤ t * card (¬S.facts L ·)

/-- `r`-Regular Facts at the corpus `X`. -/
def RegularFacts (r : R) (X : Corpus Doc) : Prop := ∀ y, ¬S.seen X y →
  Pr[L ~ D, S.facts L y | X] ≤
    r * (𝔼[L ~ D, (card fun z => ¬S.seen X z ∧ S.facts L z : R) | X] / card (¬S.seen X ·))

/-- `r`-Regular Probabilities at the corpus `X`. -/
def RegularProbabilities (r : R) (X : Corpus Doc) : Prop := ∀ y, ¬S.seen X y →
  𝔼[L ~ D, S.law L y | X] ≤ r * (𝔼[L ~ D, (S.law L).mass (¬S.seen X ·) | X] / card (¬S.seen X ·))

variable {S D} {X : Corpus Doc} {r t : R}

theorem Sparse.given (sparse : S.Sparse D t) (possible : Possible D X) :
    Surely[L ~ D, (card (S.facts L) : R) ≤ t * card (¬S.facts L ·) | X] :=
  surely_given possible (sparse.mono fun _ few _ => few)

/-- The observed and the unobserved facts together are at most `t·|U|`. -/
theorem RegularFacts.chance_le (regular : S.RegularFacts D r X) (hr : 1 ≤ r) (possible : Possible D X)
    (sparse : Surely[L ~ D, (card (S.facts L) : R) ≤ t * card (¬S.facts L ·) | X]) (t₀ : 0 < t) :
    ∃ q, 0 ≤ q ∧ (∀ y, ¬S.seen X y → Pr[L ~ D, S.facts L y | X] ≤ q) ∧
      q + card (S.seen X) * (r / card (¬S.seen X ·)) ≤ r * t := by
  let ν := posterior D X possible
  have r₀ : 0 ≤ r := by grind_linarith
  have few : 𝔼[L ~ D, (card fun z => ¬S.seen X z ∧ S.facts L z : R) | X] ≤ t * card (¬S.seen X ·) - card (S.seen X) := by
    rw [← ν.expect_const (_ - _)]
    refine (Probability.Surely.and (P := ν) sparse (surely_consistent possible)).expect_mono
      fun L ⟨few, consistent⟩ => ?_
    have inside := S.facts_of_seen L X consistent
    have split : card (S.facts L) = card (S.seen X) + card fun z => ¬S.seen X z ∧ S.facts L z := by
      rw [card_split _ (S.seen X), card_congr fun y => and_iff_right_of_imp (inside y)]
      exact congrArg _ (card_congr fun _ => and_comm)
    have := mul_le_mul_of_nonneg_left (natCast_le.2 (card_mono fun y => mt (inside y))) (Std.le_of_lt t₀)
    rw [split, Semiring.natCast_add] at few
    generalize (card fun z => ¬S.seen X z ∧ S.facts L z : R) = a, (card (S.seen X) : R) = o,
      (card (¬S.seen X ·) : R) = u, (card (¬S.facts L ·) : R) = h at few this
    clear split regular; grind_linarith
  refine ⟨_, mul_nonneg r₀ (div_nonneg (ν.expect_nonneg fun _ => natCast_nonneg) natCast_nonneg), regular, ?_⟩
  rw [Field.mul_div, Field.mul_div, Field.div_eq_mul_inv, Field.div_eq_mul_inv, ← Semiring.right_distrib,
    ← Field.div_eq_mul_inv]
  rcases Std.le_iff_lt_or_eq.1 (natCast_nonneg (R := R) (a := card (¬S.seen X ·))) with pos | zero
  · rw [div_le_iff pos, posterior_expect]
    have := mul_le_mul_of_nonneg_left few r₀
    generalize expectGiven D X _ = a, (card (S.seen X) : R) = o, (card (¬S.seen X ·) : R) = u at this
    clear few pos; grind_linarith
  · rw [← zero, Field.div_zero]; exact mul_nonneg r₀ (Std.le_of_lt t₀)

theorem RegularProbabilities.expect_le (regular : S.RegularProbabilities D r X) (hr : 1 ≤ r) (possible : Possible D X)
    (y : Y) (unseen : ¬S.seen X y) : 𝔼[L ~ D, S.law L y | X] ≤ r / card (¬S.seen X ·) := by
  let ν := posterior D X possible
  have whole : ν.expect (fun L => (S.law L).mass (¬S.seen X ·)) ≤ 1 :=
    ν.normalised ▸ ν.expect_mono fun L => (S.law L).mass_le_one _
  refine Std.le_trans (regular y unseen) ?_
  rw [Field.mul_div]
  exact div_le_div_of_nonneg_right (Std.le_trans
    (mul_le_mul_of_nonneg_left whole (Std.le_trans OrderedRing.zero_le_one hr))
    (Std.le_of_eq (Semiring.mul_one r))) natCast_nonneg

theorem RegularFacts.of_equal (possible : Possible D X) (hr : 1 ≤ r)
    (equal : ∀ y z, ¬S.seen X y → ¬S.seen X z → Pr[L ~ D, S.facts L y | X] = Pr[L ~ D, S.facts L z | X]) :
    S.RegularFacts D r X := by
  have count (L : Distribution R Doc) : (card fun z => ¬S.seen X z ∧ S.facts L z : R) =
      ∑ z, indicator (¬S.seen X z) * indicator (S.facts L z) := by
    rw [← sum_indicator]; exact sum_congr fun _ => by clear equal; grind
  simp only [RegularFacts, count]
  exact (posterior D X possible).expect_le_average hr (fun _ _ => indicator_nonneg _) (fun _ => .indicator _) equal

theorem RegularProbabilities.of_equal (possible : Possible D X) (hr : 1 ≤ r)
    (equal : ∀ y z, ¬S.seen X y → ¬S.seen X z → 𝔼[L ~ D, S.law L y | X] = 𝔼[L ~ D, S.law L z | X]) :
    S.RegularProbabilities D r X :=
  (posterior D X possible).expect_le_average hr (fun L => (S.law L).nonneg) (fun _ => .weight _ _) equal

end Content

theorem RatioSparse.plain [Exponential R] {D : MetaDistribution R Y} {s : R} (sparse : RatioSparse D (exp s)) :
    Content.plain.Sparse D (exp (-s)) :=
  sparse.mono fun p few => Std.le_trans few <| (div_le_iff (exp_pos s)).2 <| Std.le_of_eq <| by
    rw [CommSemiring.mul_comm, ← Semiring.mul_assoc, exp_mul_exp_neg, Semiring.one_mul]; rfl

end Innovation
