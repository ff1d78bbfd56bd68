import Innovation.Witness.Corpus.Factorials
import Innovation.Witness.Corpus.World

/-!
# The test that classes are the posterior of a symmetric prior

The *table* of a world says how many statements of each block have each mass. Relabelling a world at
random gives every table with the same margins, each with a chance proportional to `1 / ∏ entry!`.
So the classes of one shape must be all those tables that can produce the corpus, once each, with
posteriors proportional to `likelihood / ∏ entry!`.

The test compares each class with the first of its shape, and cancels what their factorials and their
likelihoods have in common. It never computes a factorial.

## Main definitions

* `Witness.isSymmetric`.

## Main statements

* `everyTable_sound` and `in_proportion`: what the two halves of the test establish.
-/

namespace Innovation.Witness

noncomputable section

/-- How many statements of a block have the mass `v`. -/
def WorldClass.tally (c : WorldClass) (b : Block) (v : Nat) : Nat := c.countIn b fun q => only (q.p.beq v) 1

/-- Goes through each way to share `n` statements of `b` among `masses`, with at most `cap v` of mass `v`,
and passes the classes that share them in that way to `next`. -/
def everyRow (b : Block) (cap : Nat → Nat) (next : List WorldClass → Bool) :
    (masses : List Nat) → (n : Nat) → List WorldClass → Bool
  | [], _, found => next found
  | v :: later, n, found =>
    let least := n.sub (total later cap)
    every (List.range' least ((min (cap v) n).succ.sub least)) fun j =>
      everyRow b cap next later (n.sub j) (select found fun c => (c.tally b v).beq j)

/-- Each table with `left v` statements of mass `v`, and no seen one of mass 0, is that of exactly one class. -/
def everyTable (masses : List Nat) : List Block → (left : Nat → Nat) → List WorldClass → Bool
  | [], _, found => found.length.beq 1
  | b :: later, left, found =>
    let next
      | [] => false
      | c :: others => everyTable masses later (fun v => (left v).sub (c.tally b v)) (c :: others)
    everyRow b (fun v => only (!(b.seen && v.beq 0)) (left v)) next masses b.size found

variable (w : Witness) (masses : List Nat)

/-- The places of a table. -/
def places : List (Block × Nat) := w.blocks.flatMap fun b => masses.map fun v => (b, v)

/-- How many statements have the mass `v`. -/
def margin (c : WorldClass) (v : Nat) : Nat := total w.blocks fun b => c.tally b v

/-- The mass of the statement that the corpus repeats. -/
def repeatedMass (c : WorldClass) : Nat := (c.listed w.first).head?.elim 0 Part.p

/-- What one statement at a place of the table contributes to the likelihood. -/
def factor (place : Block × Nat) : Nat := bif place.1.seen then place.2 else 1

/-- The likelihood of the worlds of a class, times `denominator ^ n`. -/
def scaledLikelihood (c : WorldClass) : Nat :=
  w.repeatedMass c ^ (w.n - w.seen) * product (w.places masses) fun x => factor x ^ c.tally x.1 x.2

/-- `∏ entry!` -/
def factorials (c : WorldClass) : Nat := product (w.places masses) fun x => factorial (c.tally x.1 x.2)

/-- The posteriors of `c` and `c'` should be as `odds c c'` to `odds c' c`. -/
def odds (c c' : WorldClass) : Nat :=
  (bif (w.repeatedMass c).beq (w.repeatedMass c') then 1 else (w.repeatedMass c).pow (w.n.sub w.seen)).mul <|
    product (w.places masses) fun x =>
      let (own, other) := (c.tally x.1 x.2, c'.tally x.1 x.2)
      bif other.ble own then (factor x).pow (own.sub other) else falling other (other.sub own)

/-- `c` has the shape of `c₀`, one likelihood for all its worlds, and its due posterior. -/
def fitsShape (c₀ c : WorldClass) : Bool :=
  w.always c (fun _ q => masses.contains q.p) &&
  every masses (fun v => (w.margin c v).beq (w.margin c₀ v)) &&
  (w.n.beq w.seen || w.always c fun b q => !b.id.beq w.first.id || q.p.beq (w.repeatedMass c)) &&
  Nat.ble 1 (w.odds masses c₀ c) &&
  (c.weight.mul (w.odds masses c₀ c)).beq (c₀.weight.mul (w.odds masses c c₀))

/-- The classes are the posterior of a uniformly random relabelling of one world. -/
def isShape : List WorldClass → Bool
  | [] => false
  | c₀ :: others =>
    let masses := (0 :: c₀.parts.map Part.p).eraseDups
    everyPair masses (!·.beq ·) && Nat.ble 1 c₀.weight &&
    every (c₀ :: others) (w.fitsShape masses c₀) &&
    everyTable masses w.blocks (w.margin c₀) (c₀ :: others)

/-- How many shapes there are. -/
def shapes : Nat := w.classes.rec (nat_lit 0) fun c _ rest => rest.add (c.shape.succ.sub rest)

/-- The classes that have a given shape. -/
def ofShape (shape : Nat) : List WorldClass := select w.classes fun c => c.shape.beq shape

/-- The classes are the whole posterior of a prior that no permutation of the statements changes. -/
def isSymmetric : Bool :=
  every w.classes (·.shape.blt w.shapes) && every (List.range w.shapes) fun shape => w.isShape (w.ofShape shape)

end

variable {w : Witness} {masses : List Nat} {found : List WorldClass}

private theorem everyRow_sound {b : Block} {cap : Nat → Nat} {next : List WorldClass → Bool} (row : Nat → Nat)
    (h : everyRow b cap next masses (total masses row) found) (capped : ∀ v ∈ masses, row v ≤ cap v) :
    next (found.filter fun c => ∀ v ∈ masses, c.tally b v = row v) := by
  induction masses generalizing found with
  | nil => simpa [everyRow, List.filter_eq_self.2] using h
  | cons v later ih =>
    rw [List.forall_mem_cons] at capped
    have room := total_le_total capped.2
    have step := every_iff.1 h (row v) (by simp [List.mem_range'_1]; omega)
    rw [total_cons, Nat.sub_eq, Nat.add_sub_cancel_left, select_eq] at step
    refine Eq.trans (congrArg next ?_) (ih step capped.2)
    rw [List.filter_filter]
    exact List.filter_congr fun c _ => by rw [Bool.eq_iff_iff]; simp [And.comm]

theorem everyTable_sound {blocks : List Block} {left : Nat → Nat} (table : Block → Nat → Nat)
    (h : everyTable masses blocks left found) (columns : ∀ v ∈ masses, left v = total blocks (table · v))
    (rows : ∀ b ∈ blocks, total masses (table b) = b.size ∧ (b.seen → table b 0 = 0)) :
    found.countP (fun c => ∀ b ∈ blocks, ∀ v ∈ masses, c.tally b v = table b v) = 1 := by
  induction blocks generalizing left found with
  | nil => simpa [everyTable] using h
  | cons b later ih =>
    rw [List.forall_mem_cons] at rows
    rw [everyTable, ← rows.1.1] at h
    have step := everyRow_sound (table b) h fun v mem => by
      simp only [only_eq, columns v mem, total_cons]
      have := rows.1.2
      split <;> simp_all
    split at step
    · cases step
    next c others agreeing =>
      have row := (List.mem_filter.1 (agreeing ▸ List.mem_cons_self : c ∈ List.filter _ found)).2
      rw [← ih step (fun v mem => by simp [columns v mem, of_decide_eq_true row v mem]) rows.2, ← agreeing,
        List.countP_filter]
      exact List.countP_congr (by simp [And.comm])

private theorem odds_eq (c c' : WorldClass) :
    w.scaledLikelihood masses c * w.factorials masses c' * w.odds masses c' c =
      w.scaledLikelihood masses c' * w.factorials masses c * w.odds masses c c' := by
  have entry (x s t : Nat) : x ^ s * factorial t * (bif s.ble t then x ^ (t - s) else falling s (s - t)) =
      x ^ max s t * factorial (max s t) := by
    cases order : s.ble t
    · have le : t ≤ s := Nat.le_of_not_le (Nat.not_le_of_not_ble_eq_true (by simp [order]))
      rw [Nat.max_eq_left le, ← falling_mul_factorial (Nat.sub_le s t), Nat.sub_sub_self le, cond_false]; ac_rfl
    · obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_ble_eq_true order)
      simp [Nat.pow_add]; ac_rfl
  have side (c c' : WorldClass) : w.scaledLikelihood masses c * w.factorials masses c' * w.odds masses c' c =
      (w.repeatedMass c ^ (w.n - w.seen) *
        bif (w.repeatedMass c').beq (w.repeatedMass c) then 1 else w.repeatedMass c' ^ (w.n - w.seen)) *
      product (w.places masses) fun x => factor x ^ max (c.tally x.1 x.2) (c'.tally x.1 x.2) *
        factorial (max (c.tally x.1 x.2) (c'.tally x.1 x.2)) := by
    simp only [← entry, ← product_mul, scaledLikelihood, factorials, odds, Nat.mul_eq, Nat.pow_eq, Nat.sub_eq]
    ac_rfl
  rw [side, side]
  congr 1
  · by_cases same : w.repeatedMass c = w.repeatedMass c' <;>
      simp [Bool.cond_eq_ite, same, eq_comm (a := w.repeatedMass c'), Nat.mul_comm]
  · simp only [Nat.max_comm]

/-- The posteriors of a shape are proportional to `likelihood / ∏ entry!`. -/
theorem in_proportion {c₀ c : WorldClass} (h : w.fitsShape masses c₀ c) :
    c₀.weight * (w.scaledLikelihood masses c * w.factorials masses c₀) =
      c.weight * (w.scaledLikelihood masses c₀ * w.factorials masses c) := by
  simp only [fitsShape, Bool.and_eq_true, Nat.ble_eq, Nat.beq_eq, Nat.mul_eq] at h
  obtain ⟨⟨-, positive⟩, due⟩ := h
  have := odds_eq (w := w) (masses := masses) c c₀
  exact Nat.eq_of_mul_eq_mul_right positive (by grind only)

end Innovation.Witness
