import Innovation.Probability.Shuffle
import Innovation.Witness.Scenes

/-!
# The sets and the functions have the values that the checker gives them

## Main statements

* `Describes.measure` and `Describes.test_iff`: at one statement.
* `Describes.card`, `Describes.mass` and `Describes.marginal`: the shortcuts are right.
-/

namespace Innovation.Witness.Layout

open Lean.Grind Std Fraction

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω V : Type} [FiniteType Ω] {w : Witness} {L : Layout R w Ω} {M : Meaning R W Ω} {world : L.Draw → W}
  {s : Scene} {x : W} {ys : Nat → Ω} {part : Ω → Part} {zs : List Ω} {C : Calculator V} (S : C.Sound R)

private theorem sum_where {c : WorldClass} (arranges : L.Arranges c part) {A : Ω → Prop} {test : Block → Part → Bool}
    (h : ∀ z, A z ↔ test (L.block z) (part z)) (f : Block → Part → Nat) :
    ∑ z, indicator (A z) * (f (L.block z) (part z) : R) = w.countWhere c test f := by
  simp only [countWhere, ← arranges.sum_count, natCast_only, h]

private theorem meanOn_eq {c : WorldClass} (arranges : L.Arranges c part) (matching : L.Matches M x part) {A : Ω → Prop}
    {test : Block → Part → Bool} (h : ∀ z, A z ↔ test (L.block z) (part z)) :
    meanOn A (M.worldFunction 0 x) = (w.meanMass c test).value := by
  simp only [meanOn, meanMass, value_ratio, Nat.mul_eq, Semiring.natCast_mul, ← sum_where arranges h,
    ← sum_indicator, matching.function, Part.mass_zero, Field.mul_div, sum_div, Semiring.natCast_one, Semiring.mul_one,
    Field.div_div_left]

namespace Describes

variable (described : L.Describes M world)
include described

theorem test_iff (A : Region) (matching : A.varies → L.Matches M x part) (y : Ω) :
    A.Holds M x y ↔ A.test (L.block y) (part y) := by
  induction A with
  | all => exact ⟨fun _ => rfl, fun _ => trivial⟩
  | fixed i => exact described.set i y
  | varying i => exact (matching rfl).set i y
  | support i => rw [Region.Holds, (matching rfl).function, L.scaled_pos]; rfl
  | not A ih =>
    show ¬_ ↔ (A.test _ _).rec true false = true
    rw [ih matching]; cases A.test _ _ <;> simp
  | and A B left right | or A B left right =>
    simp only [Region.varies, Bool.or_eq_true, or_imp] at matching
    rw [Region.Holds, left matching.1, right matching.2]
    first | show _ ↔ (A.test _ _).rec false (B.test _ _) = true | show _ ↔ (A.test _ _).rec (B.test _ _) true = true
    cases A.test _ _ <;> simp

/-- What a scene tells of a set, it tells rightly. -/
theorem settled {α : Type} {P : α → Prop} {default value : α} (shows : L.Shows M s x ys part zs) (A : Region)
    (missing : P default) (found : (∀ y, A.Holds M x y ↔ A.test (L.block y) (part y)) → P value) :
    P ((s.settles A).rec default value) := by
  cases h : s.settles A
  · exact missing
  · exact found (described.test_iff A fun varies => shows.varying (.inl (by simpa [Scene.settles, varies] using h)))

theorem card (shows : L.Shows M s x ys part zs) (A : Region) :
    S.Encloses (w.cardIn C s A) (Innovation.card fun y => A.Holds M x y) :=
  described.settled (P := (S.Encloses · _)) shows A (S.unknown _) fun h => S.congr (S.ofNat _) <| by
    simp only [← sum_where shows.arranges h, Semiring.natCast_one, Semiring.mul_one, sum_indicator]

theorem mass (shows : L.Shows M s x ys part zs) (f : Measure) (A : Region) :
    S.Encloses (w.massIn C s f A) (∑ y, indicator (A.Holds M x y) * f.valueAt M x y) := by
  refine described.settled (P := (S.Encloses · _)) shows A (S.unknown _) fun h => ?_
  have scaled {g : Block → Part → Nat} (same : ∀ y, f.valueAt M x y = (g (L.block y) (part y) : R) / w.denominator) :
      S.Encloses (C.exact (w.scaled (w.countWhere s.world A.test g))) (∑ y, indicator (A.Holds M x y) * f.valueAt M x y) :=
    S.congr (S.exact _) (by simp only [same, value_scaled, ← sum_where shows.arranges h, Field.mul_div, sum_div])
  cases f with
  | coarse | levelled => exact S.unknown _
  | varying i =>
    dsimp only
    cases known : s.varying
    · exact S.unknown _
    · exact scaled ((shows.varying (.inl known)).function i)
  | fixed i =>
    dsimp only
    cases known : w.isScaled i
    · exact S.unknown _
    · exact scaled fun y => (described.function i y).trans <|
        (eq_iff.1 (every_iff.1 known _ (L.block_mem y))).trans (value_scaled ..)

theorem marginal (y : Ω) {F : W → R} (f : Part → Nat) (k : R) (h : ∀ x, F (world x) = f (L.partOf x y) * k) :
    M.expect F = (w.marginal (L.block y) f).value * k := by
  rw [described.expect, draw, Distribution.pair_expect, Witness.marginal, value_ratio, natCast_total,
    ← sum_getElem w.classes rfl, ← sum_div, ← sum_mul_right]
  refine sum_congr fun i => ?_
  simp only [h]
  refine (congrArg _ (mean_shuffle L.block (fun z => f (L.base w.classes[i.val] z) * k) y)).trans ?_
  simp only [← Semiring.mul_assoc, sum_mul_right, L.card_block (L.block_mem y), weights, ofMasses, Nat.mul_eq,
    Arranges.sum_countIn (L.sum_base _ (List.getElem_mem i.isLt)) (L.block_mem y), Semiring.natCast_mul,
    Field.div_eq_mul_inv, Field.inv_mul]
  grobner

theorem measure (shows : L.Shows M s x ys part zs) (y : Ω) (f : Measure) :
    S.Encloses (f.eval w C s (L.block y) (part y)) (f.valueAt M x y) := by
  obtain ⟨c, varying, cells, named, position⟩ := s
  cases f with
  | fixed i => exact S.congr (S.exact _) (described.function i y)
  | varying i =>
    cases varying
    · exact S.unknown _
    · exact S.congr (S.exact _) (((shows.varying (.inl rfl)).function i y).trans (value_scaled ..).symm)
  | levelled i =>
    cases varying
    · exact S.unknown _
    refine S.congr (S.exact _) (Eq.trans (meanOn_eq shows.arranges (shows.varying (.inl rfl)) fun z => ?_)
      (congrArg _ (w.meanOver_eq ..).symm))
    rw [described.function, described.function, eq_iff (R := R)]; rfl
  | coarse =>
    cases cells
    · exact S.unknown _
    have matching := shows.varying (.inr rfl)
    have cell := shows.cells rfl y
    simp only [Measure.eval, Measure.valueAt]
    cases own : (part y).cell <;> refine S.congr (S.exact _) ?_
    · have alone : M.cell x y = (· = y) := funext fun z => by
        cases h : (part z).cell <;> simp [cell, cellLabel, own, h]
        rintro rfl; simp [own] at h
      rw [alone, meanOn, sum_indicator_eq, card_singleton, matching.function, value_scaled, Part.mass_zero,
        Semiring.natCast_one, Field.div_eq_mul_inv _ 1, Field.inv_one, Semiring.mul_one]
    · refine meanOn_eq shows.arranges matching fun z => ?_
      cases h : (part z).cell <;> simp [cell, cellLabel, own, h]
      exact eq_comm

end Describes

end Innovation.Witness.Layout
