import Innovation.Witness.Corpus.Relabelling

/-!
# The posterior of a randomly relabelled world

## Main statements

* `isShape_sound`: classes that pass `isShape` are the posterior of one randomly relabelled world.
-/

namespace Innovation.Witness

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {w : Witness} [w.IsCorpus] {L : Layout R w Ω}

private theorem in_turn {power weight₀ weight ways₀ ways chance₀ chance blocks masses landing total : R} (_ : power ≠ 0)
    (_ : weight₀ ≠ 0) (_ : ways₀ ≠ 0) (_ : blocks ≠ 0) (count : landing * ways = total * masses)
    (due : weight₀ * (chance * power * ways₀) = weight * (chance₀ * power * ways)) :
    chance * landing = chance₀ / weight₀ * (blocks * masses) / ways₀ * (weight * (1 / blocks * total)) := by
  have : chance = weight * chance₀ * ways / weight₀ / ways₀ := by grind only
  grind only

/-- Each relabelling that can produce the corpus is in exactly one class, and the relabellings in a class
have a total likelihood in proportion to its posterior. -/
theorem isShape_sound {classes : List WorldClass} (h : w.isShape classes)
    (listed : ∀ c ∈ classes, c ∈ w.classes) :
    ∃ (p₀ : Distribution R Ω) (κ : R), (∃ c part, L.IsWorld c part p₀) ∧ 0 < κ ∧
      ∀ f : Distribution R Ω → R,
        ∑ σ : Shuffle fun _ : Ω => (), likelihood (p₀.relabel σ.1) L.corpus * f (p₀.relabel σ.1) =
          κ * listSum classes fun c => c.weight * L.average f c := by
  match classes with | c₀ :: others => ?_
  simp only [isShape, Bool.and_eq_true, every_iff, everyPair_iff, Nat.ble_eq] at h
  generalize (0 :: c₀.parts.map Part.p).eraseDups = masses at h
  obtain ⟨⟨⟨distinct, weighted⟩, fits⟩, complete⟩ := h
  have nodup : masses.Nodup := distinct.imp fun h same => by simp [same] at h
  obtain ⟨base, p₀, origin⟩ : ∃ base p₀, L.IsWorld c₀ base p₀ := ⟨_, _, L.isWorld_base (listed c₀ List.mem_cons_self)⟩
  have own := fits c₀ List.mem_cons_self
  let κ : R := likelihood p₀ L.corpus / c₀.weight *
    (size (Shuffle L.block) * size (Shuffle fun y => ((), (base y).p))) / w.factorials masses c₀
  have shuffles_pos {β} (label : Ω → β) : (0 : R) < size (Shuffle label) :=
    natCast_pos (size_pos ⟨.refl, fun _ => rfl⟩)
  have factorials_pos := origin.size_stabiliser nodup own ▸ shuffles_pos _
  refine ⟨p₀, κ, ⟨_, _, origin⟩, div_pos (mul_pos (div_pos ((likelihood_pos_iff _ _).2 origin.consistent)
    (natCast_pos weighted)) (mul_pos (shuffles_pos _) (shuffles_pos _))) factorials_pos,
    fun f => ?_⟩
  let Lands (σ : Permutation Ω) (c : WorldClass) : Prop :=
    ∀ b ∈ w.blocks, ∀ v ∈ masses, c.tally b v = L.table (fun y => (base (σ y)).p) b v
  have once (σ : Permutation Ω) (x : R) : likelihood (p₀.relabel σ) L.corpus * x =
      listSum (c₀ :: others) fun c => indicator (Lands σ c) * (likelihood (p₀.relabel σ) L.corpus * x) := by
    rw [listSum_indicator]
    by_cases consistent : Consistent (p₀.relabel σ) L.corpus
    · rw [origin.in_one_class nodup own complete σ consistent, Semiring.natCast_one, Semiring.one_mul]
    · have := likelihood_nonneg (p₀.relabel σ) L.corpus
      rw [← likelihood_pos_iff] at consistent
      rw [show likelihood (p₀.relabel σ) L.corpus = 0 by grind only]; grind only
  rw [sum_congr fun σ : Shuffle _ => once σ.1 _, sum_listSum, ← listSum_mul_left]
  refine listSum_congr_mem fun c mem => ?_
  have world := L.isWorld_base (listed c mem)
  rw [Layout.average]
  generalize L.base c = part, L.baseWorld c = p at world
  have lands_iff (σ : Permutation Ω) := world.table_iff (fits c mem) fun y => origin.mass_mem own (σ y)
  have scale := Std.ne_of_lt (pow_pos L.denominator_pos w.n)
  have same (σ : Permutation Ω) (lands : Lands σ c) : likelihood (p₀.relabel σ) L.corpus = likelihood p L.corpus := by
    obtain ⟨τ, takes⟩ := (lands_iff σ).1 lands
    have moved : L.IsWorld c (fun y => part (τ.1 y)) (p₀.relabel σ) :=
      ⟨world.mem, (world.shuffle τ).arranges, fun y => takes y ▸ origin.apply (σ y)⟩
    have := (moved.likelihood_eq nodup (fits c mem)).trans (world.likelihood_eq nodup (fits c mem)).symm
    grind only
  have count := world.count_relabellings nodup (fits c mem) origin own f
  have due := congrArg (Nat.cast : Nat → R) (in_proportion (fits c mem))
  simp only [Semiring.natCast_mul, ← world.likelihood_eq nodup (fits c mem),
    ← origin.likelihood_eq nodup own] at due
  simp only [← lands_iff] at count
  rw [sum_congr (g := fun σ : Shuffle _ => likelihood p L.corpus * (indicator (Lands σ.1 c) * f (p₀.relabel σ.1))) fun σ => by
    by_cases lands : Lands σ.1 c
    · rw [same _ lands]; grobner
    · simp only [indicator_of_not lands, Semiring.zero_mul, Semiring.mul_zero], sum_mul_left]
  simp only [κ, Lands, Distribution.expect, Distribution.uniform_apply, sum_mul_left]
  exact in_turn scale.symm (Std.ne_of_lt (natCast_pos weighted)).symm (Std.ne_of_lt factorials_pos).symm
    (Std.ne_of_lt (shuffles_pos _)).symm count due

end Innovation.Witness
