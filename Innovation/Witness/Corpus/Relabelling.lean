import Innovation.Witness.Corpus.Tables

/-!
# Where the relabellings of a world land

## Main definitions

* `Layout.table`: how many statements of each block have each mass.

## Main statements

* `IsWorld.likelihood_eq`: the likelihood depends only on the table.
* `IsWorld.in_one_class`: each relabelling that can produce the corpus is in exactly one class.
* `IsWorld.count_relabellings`: the number of them in a class is a constant over `∏ entry!`.
-/

namespace Innovation.Witness

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω α : Type} [FiniteType Ω] {w : Witness} [w.IsCorpus] {L : Layout R w Ω} {masses : List Nat}
  {c c₀ : WorldClass} {part base : Ω → Part} {p p₀ : Distribution R Ω}

private theorem total_card {keys : List α} (nodup : keys.Nodup) {label : Ω → α} (mem : ∀ y, label y ∈ keys)
    (A : Ω → Prop) : total keys (fun key => card fun y => A y ∧ label y = key) = card A := by
  suffices total keys (fun key => card fun y => A y ∧ label y = key) = card fun y => A y ∧ label y ∈ keys by
    simpa only [mem, and_true]
  clear mem
  induction keys with
  | nil => simp [card_eq_zero]
  | cons key keys ih =>
    rw [total_cons, ih (by grind), card_split (fun y => A y ∧ label y ∈ key :: keys) (label · = key)]
    congr 1 <;> exact card_congr (by grind)

/-- How many statements of a block have a given mass. -/
noncomputable def Layout.table (L : Layout R w Ω) (mass : Ω → Nat) (b : Block) (v : Nat) : Nat :=
  card fun y => L.block y = b ∧ mass y = v

theorem Layout.total_column (mass : Ω → Nat) (v : Nat) :
    total w.blocks (L.table mass · v) = card fun y => mass y = v := by
  simpa only [table, And.comm] using total_card L.nodup L.block_mem fun y => mass y = v

theorem Layout.IsWorld.table_eq (world : L.IsWorld c part p) {b : Block} (mem : b ∈ w.blocks) (v : Nat) :
    L.table (fun y => (part y).p) b v = c.tally b v := by
  rw [← natCast_inj (R := R), WorldClass.tally, ← world.arranges.sum_countIn mem, table, ← sum_indicator]
  refine sum_congr fun y => ?_
  simp only [natCast_only, Nat.beq_eq]; grind

theorem Layout.IsWorld.margin_eq (world : L.IsWorld c part p) (v : Nat) :
    w.margin c v = card fun y => (part y).p = v :=
  (total_congr fun _ mem => (world.table_eq mem v).symm).trans (L.total_column _ v)

theorem mem_places {b : Block} {v : Nat} : (b, v) ∈ w.places masses ↔ b ∈ w.blocks ∧ v ∈ masses := by
  simp [places]

theorem Layout.places_nodup (L : Layout R w Ω) (nodup : masses.Nodup) : (w.places masses).Nodup :=
  List.pairwise_flatMap.2 ⟨fun _ _ => nodup.map _ (by simp), L.nodup.imp (by grind)⟩

namespace Layout.IsWorld

variable (world : L.IsWorld c part p) (nodup : masses.Nodup) (fits : w.fitsShape masses c₀ c)
include world fits

theorem mass_mem (y : Ω) : (part y).p ∈ masses := by
  simp only [fitsShape, Bool.and_eq_true] at fits
  simpa using world.arranges.forall fits.1.1.1.1 y

include nodup

theorem size_stabiliser : size (Shuffle fun y => (L.block y, (part y).p)) = w.factorials masses c := by
  rw [size_shuffle (L.places_nodup nodup) fun y => mem_places.2 ⟨L.block_mem y, world.mass_mem fits y⟩]
  exact product_congr fun (b, v) mem => by simp only [← world.table_eq (mem_places.1 mem).1, table, Prod.mk.injEq]

open Classical in
theorem likelihood_eq : likelihood p L.corpus * (w.denominator : R) ^ w.n = w.scaledLikelihood masses c := by
  have scale (X : Corpus Ω) :
      likelihood p X * (w.denominator : R) ^ X.length = product X fun y => (part y).p := by
    have := Std.ne_of_lt L.denominator_pos
    induction X with
    | nil => simp [likelihood, listProd]; grind only
    | cons y X ih =>
      rw [product_cons, Semiring.natCast_mul, ← ih, likelihood, listProd, world.apply, likelihood,
        List.length_cons, Semiring.pow_succ]
      grind only
  have repeats (k : Nat) :
      product (List.replicate k L.repeated) (fun y => (part y).p) = (part L.repeated).p ^ k := by
    induction k <;> simp [List.replicate_succ, Nat.pow_succ', *]
  have once (l rest : List Ω) : product (l.filter (fun y => (L.block y).seen) ++ rest) (fun y => (part y).p) =
      product rest (fun y => (part y).p) * product (w.places masses) fun x =>
        factor x ^ l.countP fun y => @decide ((L.block y, (part y).p) = x) (propDecidable _) := by
    induction l with
    | nil => simp [product_one]
    | cons y l ih =>
      rw [product_countP_cons (label := fun y => (L.block y, (part y).p)) (L.places_nodup nodup)
        (mem_places.2 ⟨L.block_mem y, world.mass_mem fits y⟩) l (factor · ^ ·) _ Nat.pow_succ',
        Nat.mul_left_comm, ← ih]
      cases seen : (L.block y).seen <;> simp [seen, factor]
  rw [← L.length_corpus, scale, natCast_inj, corpus, once, repeats, scaledLikelihood]
  congr 1
  · simp only [fitsShape, Bool.and_eq_true, Bool.or_eq_true, Nat.beq_eq] at fits
    rcases fits.1.1.2 with none | constant
    · simp [none]
    · exact congrArg (· ^ _) (by simpa [L.block_repeated] using world.arranges.forall constant L.repeated)
  · exact product_congr fun (b, v) mem => congrArg _ <|
      (card_congr (A := fun y => (L.block y, (part y).p) = (b, v)) (by simp)).trans
        (world.table_eq (mem_places.1 mem).1 v)

omit nodup in
/-- Masses with the table of a class are those of one of its worlds. -/
theorem table_iff {mass : Ω → Nat} (mem : ∀ y, mass y ∈ masses) :
    (∀ b ∈ w.blocks, ∀ v ∈ masses, c.tally b v = L.table mass b v) ↔
      ∃ τ : Shuffle L.block, ∀ y, mass y = (part (τ.1 y)).p := by
  constructor
  · intro same
    obtain ⟨τ, takes⟩ := exists_permutation (v := fun y => (L.block y, mass y))
      (u := fun y => (L.block y, (part y).p)) fun (b, v) => by
        by_cases listed : b ∈ w.blocks ∧ v ∈ masses
        · simpa only [table, Prod.mk.injEq]
            using ((world.table_eq listed.1 v).trans (same b listed.1 v listed.2)).symm
        · have := L.block_mem
          have := world.mass_mem fits
          rw [card_eq_zero (by grind), card_eq_zero (by grind)]
    exact ⟨⟨τ, fun y => (Prod.mk.inj (takes y)).1.symm⟩, fun y => (Prod.mk.inj (takes y)).2⟩
  · rintro ⟨τ, takes⟩ b listed v -
    rw [← (world.shuffle τ).table_eq listed, funext takes]

/-- A relabelling that can produce the corpus has the table of exactly one class. -/
theorem in_one_class {classes : List WorldClass} (complete : everyTable masses w.blocks (w.margin c) classes)
    (σ : Permutation Ω) (consistent : Consistent (p.relabel σ) L.corpus) :
    classes.countP (fun c' => ∀ b ∈ w.blocks, ∀ v ∈ masses,
      c'.tally b v = L.table (fun y => (part (σ y)).p) b v) = 1 := by
  refine everyTable_sound _ complete (fun v _ => ?_) fun b mem => ⟨?_, fun seen => card_eq_zero ?_⟩
  · rw [total_column, world.margin_eq, σ.card_comp fun y => (part y).p = v]
  · exact (total_card nodup (fun y => world.mass_mem fits (σ y)) _).trans (L.card_block mem)
  · rintro y ⟨rfl, zero⟩
    have fact := (world.F_iff (σ y)).1 (consistent y ((L.O_iff y).2 seen))
    simp [Part.isFact, zero] at fact

/-- The relabellings that land in a class are its worlds, each equally often, and number a constant over `∏ entry!`. -/
theorem count_relabellings (origin : L.IsWorld c₀ base p₀) (own : w.fitsShape masses c₀ c₀) (f : Distribution R Ω → R) :
    (∑ σ : Shuffle fun _ : Ω => (),
        indicator (∃ τ : Shuffle L.block, ∀ y, (base (σ.1 y)).p = (part (τ.1 y)).p) * f (p₀.relabel σ.1)) *
      (w.factorials masses c : R) =
      (∑ τ : Shuffle L.block, f (p.relabel τ.1)) * size (Shuffle fun y => ((), (base y).p)) := by
  obtain ⟨ρ, takes⟩ := exists_permutation (u := fun y => (base y).p) (v := fun y => (part y).p) fun v => by
    by_cases listed : v ∈ masses
    · rw [← world.margin_eq, ← origin.margin_eq]
      simp only [fitsShape, Bool.and_eq_true, every_iff, Nat.beq_eq] at fits
      exact fits.1.1.1.2 v listed
    · have := world.mass_mem fits
      have := origin.mass_mem own
      rw [card_eq_zero (by grind), card_eq_zero (by grind)]
  -- Count the pairs of a relabelling and a shuffle that give the same world, in both orders.
  calc _ = ∑ σ : Shuffle fun _ : Ω => (), ∑ τ : Shuffle L.block,
        indicator (∀ y, (base (σ.1 y)).p = (part (τ.1 y)).p) * f (p₀.relabel σ.1) := by
        rw [← world.size_stabiliser nodup fits, ← sum_mul_right]
        refine sum_congr fun σ => ?_
        rw [sum_mul_right, count_matches L.block (fun y => (part y).p) fun y => (base (σ.1 y)).p]
        grobner
    _ = _ := by
      rw [sum_comm, ← sum_mul_right]
      refine sum_congr fun τ => ?_
      have := count_matches (R := R) (fun _ => ()) (fun y => (base y).p) fun y => (part (τ.1 y)).p
      rw [indicator_of ⟨⟨τ.1.trans ρ, fun _ => rfl⟩, fun y => takes _⟩, Semiring.one_mul] at this
      rw [← this, CommSemiring.mul_comm, ← sum_mul_right]
      refine sum_congr fun σ => ?_
      simp only [eq_comm (a := (base _).p)]
      by_cases same : ∀ y, (part (τ.1 y)).p = (base (σ.1 y)).p
      · exact congrArg (_ * f ·) (Distribution.ext fun y => by simp only [Distribution.relabel_apply, origin.apply, world.apply, same])
      · simp only [indicator_of_not same, Semiring.zero_mul]

end Layout.IsWorld

end Innovation.Witness
