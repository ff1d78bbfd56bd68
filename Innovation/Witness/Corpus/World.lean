import Innovation.Framework.Symmetry
import Innovation.Witness.Describes

/-!
# A witness in the first paper's model

The numbers are `K` and `n`, the set 0 is `O`, the function 0 is `g`, and the world's first function is `p`. The corpus
is each seen statement once, and then one of the first block again.

## Main definitions

* `Witness.IsCorpus`, and its test `isCorpus`.
* `Layout.model` and `Layout.corpus`.
* `Layout.IsWorld c part p`: `p` is a world of the class `c`.
* `Layout.Realises D`: given the corpus, the prior `D` draws worlds as the witness does.
-/

namespace Innovation.Witness

open Lean.Grind Std

noncomputable section

/-- Whether the statements of a block occur in the corpus. -/
def Block.seen (b : Block) : Bool := has b.sets (nat_lit 0)

/-- Whether the statements of a part are facts. -/
def Part.isFact (q : Part) : Bool := (nat_lit 1).ble q.p

variable (w : Witness)

/-- The length of the corpus. -/
def n : Nat := w.number 1

/-- `|O|` -/
def seen : Nat := w.countBlocks fun b => only b.seen 1

/-- The block of the statement that the corpus repeats. -/
def first : Block := w.blocks.headD ⟨0, 0, [], []⟩

/-- The number of facts in the worlds of a class. -/
def facts (c : WorldClass) : Nat := w.count c fun _ q => only q.isFact 1

/-- A witness describes a language model, a corpus and a posterior. -/
class IsCorpus : Prop where
  /-- The corpus is long enough, and if longer it has a statement to repeat. -/
  corpus : w.n = w.seen ∨ w.seen ≤ w.n ∧ w.first.seen
  /-- The model has no negative mass. -/
  nonneg : ∀ b ∈ w.blocks, (Fraction.ofNat 0).le (b.value 0)
  /-- The model's masses add up to 1. -/
  model : (Fraction.sum w.blocks fun b => (Fraction.ofNat b.size).mul (b.value 0)).eq (.ofNat 1)
  /-- Every seen statement is a fact. -/
  consistent : ∀ c ∈ w.classes, w.always c fun b q => !b.seen || q.isFact
  /-- Each world is a distribution. -/
  world : ∀ c ∈ w.classes, w.count c (fun _ q => q.p) = w.denominator
  /-- A world has no set of its own. -/
  plain : ∀ c ∈ w.classes, ∀ q ∈ c.parts, q.sets.isEmpty

/-- The test of `IsCorpus`. -/
def isCorpus : Bool :=
  (w.n.beq w.seen || w.seen.ble w.n && w.first.seen) &&
  every w.blocks (fun b => (Fraction.ofNat 0).le (b.value 0)) &&
  (Fraction.sum w.blocks fun b => (Fraction.ofNat b.size).mul (b.value 0)).eq (.ofNat 1) &&
  every w.classes (fun c => w.always c fun b q => !b.seen || q.isFact) &&
  every w.classes (fun c => (w.count c fun _ q => q.p).beq w.denominator) &&
  every w.classes fun c => every c.parts fun q => q.sets.isEmpty

theorem IsCorpus.of_test {w : Witness} (h : w.isCorpus) : w.IsCorpus := by
  simp only [isCorpus, Bool.and_eq_true, Bool.or_eq_true, every_iff, Nat.ble_eq, Nat.beq_eq, and_assoc] at h
  obtain ⟨h₁, h₂, h₃, h₄, h₅, h₆⟩ := h
  exact ⟨h₁, h₂, h₃, h₄, h₅, h₆⟩

end

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {w : Witness} [sound : w.IsCorpus]

namespace Layout

variable (L : Layout R w Ω) {c : WorldClass} {part : Ω → Part} {p : Distribution R Ω}

open Fraction in
/-- The predictive distribution `g`. -/
noncomputable def model : Distribution R Ω where
  weight y := ((L.block y).value 0).value
  nonneg y := by
    simpa only [value_ofNat, Semiring.natCast_zero] using (le_iff (R := R)).1 (sound.nonneg _ (L.block_mem y))
  sum_one := by
    simpa only [L.sum_block fun b => (b.value 0).value, value_sum, value_mul, value_ofNat, Semiring.natCast_one]
      using (eq_iff (R := R)).1 sound.model

theorem first_mem (L : Layout R w Ω) : w.first ∈ w.blocks := by
  have := L.valid.omega_pos
  cases h : w.blocks <;> simp_all [first, omega, countBlocks]

/-- The statement that the corpus repeats. -/
noncomputable def repeated : Ω := (L.exists_block L.first_mem).choose

theorem block_repeated : L.block L.repeated = w.first := (L.exists_block L.first_mem).choose_spec

/-- Each seen statement once, and then one of them again until there are `n`. -/
noncomputable def corpus : Corpus Ω :=
  FiniteType.elems.filter (fun y => (L.block y).seen) ++ List.replicate (w.n - w.seen) L.repeated

theorem O_iff (y : Ω) : O L.corpus y ↔ (L.block y).seen := by
  have := sound.corpus
  have := L.block_repeated
  simp only [O, corpus, List.mem_append, List.mem_filter, FiniteType.complete, List.mem_replicate]
  grind

theorem length_corpus : L.corpus.length = w.n := by
  have once : (FiniteType.elems.filter fun y => (L.block y).seen).length = w.seen := by
    rw [seen, ← L.card_eq Block.seen, card, ← List.countP_eq_length_filter]; simp
  have := sound.corpus
  rw [corpus, List.length_append, List.length_replicate, once]; omega

/-- `p` is the world of the class `c` that the arrangement `part` gives. -/
structure IsWorld (c : WorldClass) (part : Ω → Part) (p : Distribution R Ω) : Prop where
  /-- The class is one of the witness's. -/
  mem : c ∈ w.classes
  /-- `part` is an arrangement of it. -/
  arranges : L.Arranges c part
  /-- Each statement has the mass of its part. -/
  apply : ∀ y, p y = ((part y).p : R) / w.denominator

open Classical in
/-- One world of a class. -/
noncomputable def baseWorld (c : WorldClass) : Distribution R Ω :=
  if mem : c ∈ w.classes then L.ofMasses (fun y => (L.base c y).p)
    (by rw [Arranges.sum_count (L.sum_base c mem) fun _ q => q.p, sound.world c mem])
  else L.model

theorem isWorld_base (mem : c ∈ w.classes) : L.IsWorld c (L.base c) (L.baseWorld c) :=
  ⟨mem, L.sum_base c mem, fun _ => by rw [baseWorld, dif_pos mem]; rfl⟩

/-- The world of a draw. -/
noncomputable def world (x : L.Draw) : Distribution R Ω := (L.baseWorld (L.classOf x)).relabel x.2.1

/-- The mean of `f` over the worlds of a class. -/
noncomputable def average (f : Distribution R Ω → R) (c : WorldClass) : R :=
  Distribution.uniform.expect fun σ : Shuffle L.block => f ((L.baseWorld c).relabel σ.1)

/-- The corpus is possible under `D`, and the posterior is the witness's draw of a world. -/
structure Realises (D : MetaDistribution R Ω) : Prop where
  /-- The corpus has positive probability. -/
  possible : Possible D L.corpus
  /-- The posterior mean. -/
  expect_eq : ∀ f, expectGiven D L.corpus f = L.draw.expect fun x => f (L.world x)
  /-- No world of the prior has more facts than all the classes do. -/
  sparse : ∀ K, (∀ c ∈ w.classes, w.facts c ≤ K) → Sparse D K

variable {L}

theorem IsWorld.F_iff (world : L.IsWorld c part p) (y : Ω) : F p y ↔ (part y).isFact := by
  rw [F, world.apply]; exact L.scaled_pos

theorem IsWorld.consistent (world : L.IsWorld c part p) : Consistent p L.corpus := fun y seen => by
  simpa [world.F_iff, (L.O_iff y).1 seen] using world.arranges.forall (sound.consistent c world.mem) y

theorem IsWorld.shuffle (world : L.IsWorld c part p) (σ : Shuffle L.block) :
    L.IsWorld c (fun y => part (σ.1 y)) (p.relabel σ.1) := ⟨world.mem, world.arranges.shuffle σ, fun _ => world.apply _⟩

theorem IsWorld.card_F (world : L.IsWorld c part p) : card (F p) = w.facts c := by
  rw [← natCast_inj (R := R), facts, ← world.arranges.sum_count, ← sum_indicator]
  simp only [natCast_only, Semiring.natCast_one, Semiring.mul_one, world.F_iff]

variable (L) in
theorem isWorld (x : L.Draw) : L.IsWorld (L.classOf x) (L.partOf x) (L.world x) :=
  (L.isWorld_base (L.classOf_mem x)).shuffle x.2

end Layout

end Innovation.Witness
