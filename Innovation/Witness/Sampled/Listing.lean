import Innovation.Witness.Evaluate

/-!
# A prior, and a model for each corpus

The statements are `0, 1, …`, and the worlds are listed. A corpus goes by its draws in increasing order, so the kernel
finds its other orders in its cache.

## Main definitions

* `Listing`; `Listing.at`, the witness that it gives at one corpus.
* `Listing.mean`: a mean over the corpora.
-/

namespace Innovation.Witness.Sampled

/-- A world of the prior. -/
structure World where
  /-- Its probability. -/
  prior : Nat
  /-- The mass of each statement. -/
  masses : List Nat

/-- What depends on the corpus. -/
structure Row where
  /-- The draws, in increasing order. -/
  corpus : List Nat
  /-- The model is proportional to these. -/
  weights : List Nat
  /-- The cell of each statement, in every world. A statement that the list does not reach is a cell alone. -/
  cells : List Nat

/-- A counterexample to a claim about a random corpus. -/
structure Listing where
  /-- The number of statements. -/
  omega : Nat
  /-- `K` -/
  sparsity : Nat
  /-- `n` -/
  draws : Nat
  /-- The parameters. -/
  parameters : List Fraction
  /-- For each statement, the user's sets that it is in, and the values of the user's functions. -/
  own : List (List Nat × List Fraction)
  /-- Every prior and mass of a world is to be divided by this. -/
  denominator : Nat
  /-- The prior. -/
  worlds : List World
  /-- At a corpus with no row the model is uniform. -/
  rows : List Row
  /-- For a corpus and then a statement, further masses, from which a certificate makes the names that vary. -/
  tables : List (List Nat × List (List Nat)) := []

noncomputable section

/-- `k` of a list whose members the kernel has computed. -/
def computed {α : Type} (X : List Nat) : (List Nat → α) → α :=
  X.rec (fun k => k []) fun y _ rest k => (y.add (nat_lit 1)).rec (k []) fun y _ => rest fun X => k (y :: X)

/-- The corpus with one more draw. -/
def drawing (X : List Nat) (y : Nat) : List Nat := X.rec [y] fun z X rest => (y.ble z).rec (z :: rest) (y :: z :: X)

/-- How often `y` is drawn. -/
def occurrences (X : List Nat) (y : Nat) : Nat := total X fun z => only (z.beq y) (nat_lit 1)

namespace Listing

variable (l : Listing)

/-- The number of statements, in a form that shows that there is one. -/
def size : Nat := l.omega.pred.succ

/-- The statements. -/
def all : List Nat := List.range l.size

/-- The weight of `y` in a list; all are 1 if all are 0. -/
def share (weights : List Nat) (y : Nat) : Nat :=
  ((total l.all fun z => nth weights z (nat_lit 0) id).beq (nat_lit 0)).rec (nth weights y (nat_lit 0) id) (nat_lit 1)

/-- The priors and each world are distributions. -/
def isValid : Bool :=
  Nat.ble 1 l.denominator && (total l.worlds World.prior).beq l.denominator &&
  every l.worlds fun v => (total l.all (l.share v.masses)).beq l.denominator

/-- The chance of a world and a corpus, times a power of the denominator. -/
def weight (X : List Nat) (v : World) : Nat := v.prior.mul (product X (l.share v.masses))

/-- The worlds that can give the corpus. -/
def living (X : List Nat) : List World := select l.worlds fun v => (nat_lit 1).ble (l.weight X v)

/-- The chance of a corpus, times that power. -/
def evidence (X : List Nat) : Nat := total (l.living X) (l.weight X)

/-- A number that tells corpora of one size apart. -/
def code (X : List Nat) : Nat := X.rec (nat_lit 1) fun y _ rest => (rest.mul l.size).add y

/-- The row of a corpus. -/
def row (X : List Nat) : Row := l.rows.rec ⟨[], [], []⟩ fun r _ rest => ((l.code r.corpus).beq (l.code X)).rec rest r

/-- The user's sets that have `y`, numbered after `O`. -/
def sets (y : Nat) : List Nat := nth l.own y [] fun x => mapped x.1 Nat.succ

/-- The user's functions at `y`. -/
def values (y : Nat) : List Fraction := nth l.own y [] Prod.snd

/-- Each statement is a block. The functions are `g`, `count` and the user's. -/
def block (X : List Nat) (y : Nat) : Block :=
  ⟨y, nat_lit 1, ((occurrences X y).beq (nat_lit 0)).rec (nat_lit 0 :: l.sets y) (l.sets y),
    .ratio (l.share (l.row X).weights y) (total l.all (l.share (l.row X).weights)) :: .ofNat (occurrences X y) :: l.values y⟩

/-- The further masses of a statement at a corpus. -/
def table (X : List Nat) (y : Nat) : List Nat :=
  l.tables.rec [] fun t _ rest => ((l.code t.1).beq (l.code X)).rec rest (nth t.2 y [] id)

/-- A statement in a world. -/
def part (X : List Nat) (v : World) (y : Nat) : Part :=
  ⟨y, nat_lit 1, nat_lit 1, [],
    (l.share v.masses y).mul (l.evidence X) :: mapped (l.table X y) (·.mul (l.evidence X)), nth (l.row X).cells y none some⟩

/-- Each world is a class. -/
def worldClass (X : List Nat) (v : World) : WorldClass :=
  ⟨(l.weight X v).mul l.denominator, nat_lit 0, mapped l.all (l.part X v)⟩

/-- The posterior at a corpus. Its one parameter is the singleton rate. -/
def «at» (X : List Nat) : Witness where
  counts := [l.sparsity, l.draws]
  parameters := [.ratio (total l.all fun y => only ((occurrences X y).beq 1) 1) (total X fun _ => 1)]
  denominator := l.denominator.mul (l.evidence X)
  blocks := mapped l.all (l.block X)
  classes := mapped (l.living X) (l.worldClass X)

variable {V : Type} (C : Calculator V)

/-- The sum of `value` over the possible corpora that add one of these statements to `X`. -/
def step (value : List Nat → V) (X statements : List Nat) : V :=
  statements.rec (C.ofNat 0) fun y _ sum =>
    computed (drawing X y) fun X => ((l.evidence X).beq (nat_lit 0)).rec (C.add (value X) sum) sum

/-- The sum of `value` times `evidence` over the corpora that have `more` draws after `X`. -/
def extend (value : List Nat → V) (more : Nat) : List Nat → V :=
  more.rec (fun X => C.mul (C.ofNat (l.evidence X)) (value X)) fun _ rest X => C.tidy (l.step C rest X l.all)

/-- The mean of `value` over the corpora. -/
def mean (value : List Nat → V) : V :=
  C.mul (l.extend C value l.draws []) (C.exact (.ratio 1 (l.denominator.pow l.draws.succ)))

end Listing

theorem computed_eq {α : Type} (X : List Nat) (k : List Nat → α) : computed X k = k X := by
  induction X generalizing k with
  | nil => rfl
  | cons y X ih => exact ih _

theorem drawing_perm (X : List Nat) (y : Nat) : (drawing X y).Perm (y :: X) := by
  induction X with
  | nil => exact .refl _
  | cons z X ih =>
    show List.Perm ((y.ble z).rec (z :: drawing X y) (y :: z :: X)) _
    cases y.ble z
    · exact (ih.cons z).trans (.swap ..)
    · exact .refl _

end

end Innovation.Witness.Sampled
