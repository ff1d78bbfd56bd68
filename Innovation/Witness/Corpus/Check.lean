import Innovation.Framework.Calibration
import Innovation.Framework.JointPrior
import Innovation.Framework.Realization
import Innovation.Framework.Regularity
import Innovation.Witness.Check
import Innovation.Witness.Corpus.Symmetric
import Innovation.Witness.Encoding

/-!
# Counterexamples in the first paper's model

The prior of a witness is its posterior divided by the likelihood, or else the symmetric prior. The parameter 1 is `r`.

## Main definitions

* `Corpus.Hypothesis`: the library's own hypotheses, with their meanings and their tests.
* `Corpus.check`: the witness is valid and meets the claim's hypotheses, and the conclusion is false of it.

## Main statements

* `Corpus.refutes`: a claim for which `check` passes is false over every ordered field.
-/

namespace Innovation.Witness.Corpus

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω V : Type} [FiniteType Ω]

/-- A hypothesis in the library's own words. -/
inductive Hypothesis
  /-- `1 ≤ K` -/ | sparsityPos
  /-- `K < size Ω` -/ | sparsityLt
  /-- `Possible D X` -/ | possible
  /-- `Sparse D K` -/ | sparse
  /-- `RegularFactsAt D X` -/ | regularFactsAt
  /-- `RRegularFactsAt D r X` -/ | rRegularFactsAt
  /-- `RegularProbabilitiesAt D X` -/ | regularProbabilitiesAt
  /-- `RegularFacts D` -/ | regularFacts
  /-- `RRegularFacts D r` -/ | rRegularFacts
  /-- `RegularProbabilities D` -/ | regularProbabilities
  /-- `RRegularProbabilitiesAt D r X` -/ | rRegularProbabilitiesAt
  /-- `RRegularProbabilities D r` -/ | rRegularProbabilities
  /-- `Symmetric D` -/ | symmetric
  /-- `D.FiniteSupport` -/ | finiteSupport

noncomputable section

/-- What a hypothesis says. -/
def Hypothesis.Holds (D : MetaDistribution R Ω) (X : Corpus Ω) (K : Nat) (r : R) : Hypothesis → Prop
  | sparsityPos => 1 ≤ K
  | sparsityLt => K < size Ω
  | possible => Possible D X
  | sparse => Sparse D K
  | regularFactsAt => RegularFactsAt D X
  | rRegularFactsAt => RRegularFactsAt D r X
  | regularProbabilitiesAt => RegularProbabilitiesAt D X
  | regularFacts => RegularFacts D
  | rRegularFacts => RRegularFacts D r
  | regularProbabilities => RegularProbabilities D
  | rRegularProbabilitiesAt => RRegularProbabilitiesAt D r X
  | rRegularProbabilities => RRegularProbabilities D r
  | symmetric => Symmetric D
  | finiteSupport => D.FiniteSupport

/-- What the names stand for. `own` gives those that the model does not. -/
def meaning (D : MetaDistribution R Ω) (A : LanguageModel R Ω) (X : Corpus Ω) (K : Nat)
    (π : Distribution R Ω → Partition Ω) (own : Fixed R Ω) : Meaning R (Distribution R Ω) Ω where
  count := push K (push X.length fun i => own.count (i + 2))
  parameter := own.parameter
  set := push (O X) fun i => own.set (i + 1)
  function := push (A X).weight fun i => own.function (i + 1)
  worldSet _ _ _ := False
  worldFunction := push Distribution.weight fun _ _ _ => 0
  cell p := (π p).cell
  expect := expectGiven D X
  chance := PrGiven D X
  surely := SurelyGiven D X

/-- The same, where the worlds hold more than `p`. -/
def jointMeaning {W : Type} (D : JointPrior R Ω W) (A : LanguageModel R Ω) (X : Corpus Ω) (K : Nat) (π : W → Partition Ω)
    (own : Own R W Ω) : Meaning R W Ω where
  toFixed := (meaning D.marginal A X K (fun _ => .ofLabels id) own.toFixed).toFixed
  worldSet _ _ _ := False
  worldFunction := push (fun ω => (D.p ω).weight) own.varying
  cell ω := (π ω).cell
  expect := D.expect X
  chance := D.Pr X
  surely := D.Surely X

private def unseen : Region := .not (.fixed 0)

private def chanceOfFact : Term := .chanceIn (.support 0) 0

/-- `a` has one value on `U`. To compare its extremes takes less time than to compare each pair. -/
private def flat (a : Term) : Formula :=
  .compare .le (.largest (.member unseen 0) a) (.neg (.largest (.member unseen 0) (.neg a)))

/-- On `U`, `a` is at most `r` times the mean of `total`, divided by `|U|`. -/
private def withinFactor (a total : Term) : Formula :=
  .all <| .connect .implies (.member unseen 0) <| .compare .le a <| .focus false 1 <| .binary .mul (.parameter 1) <|
    .binary .div (.expectation total) (.card unseen)

/-- The test of a hypothesis. -/
def Hypothesis.meets (w : Witness) : Hypothesis → Bool
  | sparsityPos => Nat.ble 1 (w.number 0)
  | sparsityLt => (w.number 0).blt w.omega
  | possible | finiteSupport => true
  | sparse => every w.classes fun c => (w.facts c).ble (w.number 0)
  | regularFactsAt => (flat chanceOfFact).passes w fractions (w.listedParameter fractions)
  | rRegularFactsAt =>
    (withinFactor chanceOfFact (.card (.and unseen (.support 0)))).passes w fractions (w.listedParameter fractions)
  | rRegularProbabilitiesAt =>
    (withinFactor (.meanAt 0 0) (.mass (.varying 0) unseen)).passes w fractions (w.listedParameter fractions)
  | regularProbabilitiesAt => (flat (.meanAt 0 0)).passes w fractions (w.listedParameter fractions)
  | rRegularFacts | rRegularProbabilities => w.isSymmetric && (Fraction.ofNat 1).le (w.parameter 1)
  | regularFacts | regularProbabilities | symmetric => w.isSymmetric

/-- The witness is valid, has no function of the world but `p`, and meets the hypotheses; the conclusion is false. -/
def check (w : Witness) (C : Calculator V) (claim : Claim Hypothesis) : Bool :=
  w.isValid && w.isCorpus && every w.classes (fun c => every c.parts (·.masses.tail.isEmpty)) &&
  claim.fails w C (w.listedParameter C) (·.meets w)

end

variable {w : Witness} [sound : w.IsCorpus] {L : Layout R w Ω} {D : MetaDistribution R Ω}

variable (L) in
theorem exists_prior : ∃ D, L.Realises D ∧ D.FiniteSupport ∧ (w.isSymmetric → Symmetric D) := by
  by_cases symmetric : w.isSymmetric
  · exact (exists_symmetric_prior L symmetric).imp fun _ h => ⟨h.1, h.2.1, fun _ => h.2.2⟩
  exact ⟨realize L.draw L.world L.corpus fun x => (L.isWorld x).consistent,
    ⟨realize_possible .., realize_expectGiven _ _ _ _,
      fun _ few => realize_sparse _ _ _ _ fun x => (L.isWorld x).card_F ▸ few _ (L.classOf_mem x)⟩,
    mixture_finiteSupport _ _, (absurd · symmetric)⟩

private theorem partOf_cases (x : L.Draw) (y : Ω) :
    L.partOf x y = (L.classOf x).rest (L.block y) ∨ L.partOf x y ∈ (L.classOf x).parts :=
  (List.mem_cons.1 ((L.arranges x).part_mem y)).imp id fun listed => by
    rw [WorldClass.listed, select_eq] at listed; exact (List.mem_filter.1 listed).1

theorem describes_joint {W : Type} (D : JointPrior R Ω W) (world : L.Draw → W) (varying : Nat → W → Ω → R)
    (p : ∀ x, D.p (world x) = L.world x)
    (others : ∀ x i y, varying i (world x) y = ((L.partOf x y).mass (i + 1) : R) / w.denominator)
    (law : ∀ f, D.expect L.corpus f = L.draw.expect fun x => f (world x)) : L.Describes
    (jointMeaning D (fun _ => L.model) L.corpus (w.number 0) (.ofLabels <| L.label world ·) ⟨L.fixed, varying⟩) world := by
  refine ⟨fun | 0 | _ + 2 => rfl | 1 => L.length_corpus, fun | 0 => L.O_iff | _ + 1 => fun _ => .rfl,
    fun | 0, _ | _ + 1, _ => rfl, fun x => ⟨fun i y => ?_, fun | 0, y => ?_ | i + 1, y => others x i y⟩,
    fun _ _ _ => .rfl, law, fun _ => rfl, fun _ => .rfl⟩
  · have none : (L.partOf x y).sets = [] := (partOf_cases x y).elim (congrArg Part.sets) fun listed => by
      simpa using sound.plain _ (L.classOf_mem x) _ listed
    simp [jointMeaning, none, has]
  · rw [Part.mass_zero]; exact (congrArg (· y) (p x)).trans ((L.isWorld x).apply y)

private theorem eq_of_flat {A : Ω → Prop} {f : Ω → R} (h : largest A f ≤ -largest A fun y => -f y) (y z : Ω)
    (hy : A y) (hz : A z) : f y = f z := by
  have := le_largest f hy; have := le_largest f hz
  have := le_largest (-f ·) hy; have := le_largest (-f ·) hz
  grind only

/-- The tests of the hypotheses are sound. -/
theorem holds_of_meets {W : Type} {D : JointPrior R Ω W} {π varying world} (realises : L.Realises D.marginal)
    (finite : D.marginal.FiniteSupport) (symmetric : w.isSymmetric → Symmetric D.marginal)
    (described : L.Describes (jointMeaning D (fun _ => L.model) L.corpus (w.number 0) π ⟨L.fixed, varying⟩) world) (ω : W)
    (hypothesis : Hypothesis) (met : hypothesis.meets w) :
    hypothesis.Holds D.marginal L.corpus (w.number 0) (L.fixed.parameter 1) := by
  have passes {φ} h := described.holds (fractions.sound R) (P := w.listedParameter fractions) (fun _ => rfl) (φ := φ) h
    ω fun _ => L.repeated
  cases hypothesis with
  | sparsityPos => exact Nat.le_of_ble_eq_true met
  | sparsityLt => exact Nat.lt_of_lt_of_eq (Nat.le_of_ble_eq_true met) L.size_eq.symm
  | possible => exact realises.possible
  | sparse => exact realises.sparse _ fun c mem => Nat.le_of_ble_eq_true (every_iff.1 met c mem)
  | regularFactsAt | regularProbabilitiesAt => exact eq_of_flat (passes met)
  | rRegularFactsAt | rRegularProbabilitiesAt => exact passes met
  | regularFacts => exact (symmetric met).regularFacts
  | regularProbabilities => exact (symmetric met).regularProbabilities
  | symmetric => exact symmetric met
  | finiteSupport => exact finite
  | rRegularFacts | rRegularProbabilities =>
    obtain ⟨met, large⟩ := Bool.and_eq_true_iff.1 met
    rw [Fraction.le_iff (R := R), Fraction.value_ofNat, Semiring.natCast_one] at large
    first
    | exact (symmetric met).regularFacts.rRegular large
    | exact fun X possible => ((symmetric met).regularProbabilities X possible).rRegular possible large

/-- The checker is sound. -/
theorem refutes (w : Witness) (claim : Claim Hypothesis) {C : Calculator V} (S : C.Sound R)
    (checked : check w C claim = true) :
    ¬∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) A X K π own p ys,
      claim.Holds (·.Holds D X K (own.parameter 1)) (·.Holds (meaning D A X K π own) S.meaning p ys) := fun holds => by
  simp only [check, Bool.and_eq_true, every_iff, List.isEmpty_iff] at checked
  have := IsCorpus.of_test checked.1.1.2
  obtain ⟨L⟩ := exists_layout R (valid_of_isValid checked.1.1.1)
  obtain ⟨D, realises, finite, symmetric⟩ := exists_prior L
  have described := describes_joint (.plain D) L.world (fun _ _ _ => 0) (fun _ => rfl) (fun x i y => ?_) realises.expect_eq
  · exact described.not_holds S (fun _ => S.exact _)
      (holds_of_meets (D := .plain D) realises finite symmetric described L.model) checked.2
      L.model (fun _ => L.repeated) (holds _ D (fun _ => L.model) _ _ (.ofLabels <| L.label L.world ·) L.fixed ..)
  have none : (L.partOf x y).masses.tail = [] :=
    (partOf_cases x y).elim (congrArg fun q : Part => q.masses.tail) (checked.1.2 _ (L.classOf_mem x) _)
  rw [Part.mass, nth_eq, ← List.getElem?_tail, none, Field.div_eq_mul_inv]
  exact ((congrArg (· * _) Semiring.natCast_zero).trans (Semiring.zero_mul _)).symm

end Innovation.Witness.Corpus
