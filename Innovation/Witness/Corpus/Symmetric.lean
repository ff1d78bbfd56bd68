import Innovation.Probability.FiniteSupport
import Innovation.Witness.Corpus.Shape

/-!
# The symmetric prior of a witness

Draw a shape, and relabel one of its worlds uniformly at random. Such a prior is regular at every corpus.

## Main statements

* `exists_symmetric_prior`: if `isSymmetric` passes, a symmetric prior realises the witness.
-/

namespace Innovation.Witness

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {w : Witness} [w.IsCorpus] {L : Layout R w Ω}

variable (L) in
/-- A symmetric prior realises the witness. -/
theorem exists_symmetric_prior (h : w.isSymmetric) : ∃ D, L.Realises D ∧ D.FiniteSupport ∧ Symmetric D := by
  simp only [isSymmetric, Bool.and_eq_true, every_iff, Nat.blt_eq, List.mem_range, ofShape, select_eq] at h
  obtain ⟨p₀, chosen⟩ := Classical.axiomOfChoice fun shape : Fin w.shapes =>
    isShape_sound (L := L) (h.2 shape shape.isLt) fun c mem => (List.mem_filter.1 mem).1
  obtain ⟨κ, chosen⟩ := Classical.axiomOfChoice chosen
  have inverse_pos shape : 0 < 1 / κ shape := div_pos OrderedRing.zero_lt_one (chosen shape).2.1
  have total_pos : 0 < ∑ shape, 1 / κ shape := by
    have := L.valid.denominator_pos
    obtain ⟨c, mem⟩ := List.exists_mem_of_ne_nil w.classes fun none => by simp [← L.valid.weights, none] at this
    exact Std.lt_of_lt_of_le (inverse_pos ⟨c.shape, h.1 c mem⟩) (le_sum (fun s => Std.le_of_lt (inverse_pos s)) _)
  let D := symmetrized (.normalize (1 / κ ·) (fun shape => Std.le_of_lt (inverse_pos shape)) total_pos) p₀
  let scale : R := 1 / size (Shuffle fun _ : Ω => ()) / ∑ shape, 1 / κ shape
  have scale_pos : 0 < scale :=
    div_pos (div_pos OrderedRing.zero_lt_one (natCast_pos (size_pos ⟨.refl, fun _ => rfl⟩))) total_pos
  have by_shape (classes : List WorldClass) (bounded : ∀ c ∈ classes, c.shape < w.shapes) (f : WorldClass → R) :
      ∑ shape : Fin w.shapes, listSum (classes.filter (·.shape.beq shape)) f = listSum classes f := by
    simp only [listSum_filter, Nat.beq_eq, sum_listSum]
    exact listSum_congr_mem fun c mem => by
      rw [sum_eq_single ⟨c.shape, bounded c mem⟩ fun _ other => by
        rw [indicator_of_not fun same => other (Fin.ext same.symm), Semiring.zero_mul],
        indicator_of rfl, Semiring.one_mul]
  have weighted (f : Distribution R Ω → R) : D.expect (fun p => likelihood p L.corpus * f p) =
      scale * listSum w.classes fun c => c.weight * L.average f c := by
    rw [← by_shape _ h.1, ← sum_mul_left]
    refine (shuffled_expect ..).trans (sum_congr fun shape => ?_)
    have := Field.mul_inv_cancel (Std.ne_of_lt (chosen shape).2.1).symm
    simp only [Distribution.expect, Distribution.uniform_apply, sum_mul_left, (chosen shape).2.2 f,
      Distribution.normalize, scale]
    simp only [Field.div_eq_mul_inv]; grobner
  have evidence_eq : evidence D L.corpus = scale * w.denominator := by
    simpa only [Semiring.mul_one, ← natCast_total, L.valid.weights, evidence, Layout.average,
      Distribution.expect_const] using weighted fun _ => 1
  refine ⟨D, ⟨by rw [Possible, evidence_eq]; exact mul_pos scale_pos L.denominator_pos, fun f => ?_, fun K few => ?_⟩,
    mixture_finiteSupport _ _, symmetrized_symmetric _ _⟩
  · have := Field.mul_inv_cancel (Std.ne_of_lt scale_pos).symm
    rw [expectGiven, weighted f, evidence_eq, Layout.draw, Distribution.pair_expect, ← sum_getElem w.classes rfl,
      ← sum_mul_left, ← sum_div]
    refine sum_congr fun i => ?_
    show _ = (w.classes[i.val].weight : R) / w.denominator * L.average f w.classes[i.val]
    simp only [Field.div_eq_mul_inv, Field.inv_mul]; grobner
  · exact shuffled_sparse _ _ _ fun shape => have ⟨c, _, world⟩ := (chosen shape).1; world.card_F ▸ few c world.mem

end Innovation.Witness
