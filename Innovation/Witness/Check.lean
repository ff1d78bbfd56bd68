import Innovation.Probability.TotalVariation
import Innovation.Witness.Values

/-!
# Evaluation is right

## Main statements

* `Describes.tells`: in a structure that a witness describes, a formula holds or fails if the checker says so.
* `Describes.not_holds`: so a claim for which `Claim.fails` passes is false of it. Each model's `refutes` is this theorem.
-/

namespace Innovation.Witness.Layout

open Lean.Grind Std Fraction

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω V : Type} [FiniteType Ω] {w : Witness} {L : Layout R w Ω} {M : Meaning R W Ω} {world : L.Draw → W}
  {s : Scene} {x : W} {ys : Nat → Ω} {part : Ω → Part} {zs : List Ω} {C : Calculator V} (S : C.Sound R)

namespace Describes

variable (described : L.Describes M world)
include described

private theorem mean (shows : L.Shows M s x ys part zs) {A : W → Prop} {F : W → R} {test : Scene → Truth} {f : Scene → V}
    (tells : ∀ {s x part zs}, L.Shows M s x ys part zs → (test s).Tells (A x))
    (encloses : ∀ {s x part zs}, L.Shows M s x ys part zs → S.Encloses (f s) (F x)) :
    S.Encloses (w.mean C s test f) (M.expect fun x => indicator (A x) * F x) := by
  obtain ⟨kind, tally, shown⟩ := shows.draws described
  refine S.congr (S.tidy (S.mul (S.exact _) (tally.sum S (fun x => tells (shown x).choose_spec)
    fun x => encloses (shown x).choose_spec))) ?_
  have := Field.inv_mul_cancel (Std.ne_of_lt (natCast_pos (R := R)
    (Nat.mul_pos L.valid.denominator_pos (shows.named ▸ L.ways_pos part shows.nodup)))).symm
  simp only [described.expect, Distribution.expect, value_ratio, Semiring.mul_assoc, sum_mul_left, Nat.mul_eq,
    Field.div_eq_mul_inv, Semiring.natCast_one]
  grobner

private theorem surely_iff (A : W → Prop) {k : Nat} (pos : 0 < k) : M.surely A ↔ ∀ x, 0 < k * L.draw x → A (world x) := by
  simp only [OrderedRing.mul_pos_iff, natCast_pos (R := R) pos, Std.not_lt.2 (natCast_nonneg (R := R) (a := k)), true_and,
    false_and, or_false]
  rw [described.surely, described.chance, described.expect]
  exact mixture_surely L.draw world A

/-- Evaluation is right in every scene. -/
theorem tells (φ : Formula) : ∀ {s x ys part zs}, L.Shows M s x ys part zs →
    ((φ.code w C).run s).Tells (φ.Holds M S.meaning x ys) := by
  have one (x : R) : x = 1 * x := (Semiring.one_mul x).symm
  have yes (x : R) : x = indicator True * x := by rw [indicator_of trivial, Semiring.one_mul]
  induction φ using Formula.rec (motive_1 := fun a => ∀ {s x ys part zs}, L.Shows M s x ys part zs →
    S.Encloses ((a.code w C).run s) (a.valueAt M S.meaning x ys))
  all_goals first | intro s x ys part zs shows | rename_i s x ys part zs shows
  case num n => exact S.num n
  case count i => exact S.congr (S.ofNat _) (congrArg _ (described.count i))
  case parameter i => exact S.congr (S.exact _) (described.parameter i)
  case omega => exact S.congr (S.ofNat _) (congrArg _ L.size_eq)
  case value f y =>
    exact shows.lookup (P := (S.Encloses · (f.valueAt M x (ys y)))) (f := fun b q => f.eval w C s b q)
      (S.unknown _) fun _ => described.measure S shows _ f
  case card A => exact described.card S shows A
  case mass f A => exact described.mass S shows f A
  case chanceIn A y =>
    dsimp only [Term.code, Term.valueAt]
    refine shows.lookup (P := (S.Encloses · (M.chance fun x => A.Holds M x (ys y)))) (S.unknown _) fun _ =>
      S.congr (S.exact _) ((described.chance _).trans ((described.marginal _ _ 1 fun x => ?_).trans (Semiring.mul_one _)))
    simp only [natCast_only, Semiring.natCast_one, Semiring.mul_one, described.test_iff A fun _ => described.drawn x]
  case meanAt i y =>
    dsimp only [Term.code, Term.valueAt]
    refine shows.lookup (P := (S.Encloses · (M.expect fun x => M.worldFunction i x (ys y)))) (S.unknown _) fun _ =>
      S.congr (S.exact _) ((described.marginal _ _ _ fun x => ?_).trans (value_mul ..).symm)
    rw [(described.drawn x).function, value_scaled, Semiring.natCast_one, Field.mul_div, Semiring.mul_one]
  case neg ih => exact S.neg (ih shows)
  case pow n ih => exact S.pow (ih shows) n
  case elementary f _ ih => exact S.elementary f (ih shows)
  case binary operator _ _ left right => exact S.apply (left shows) (right shows) operator
  case indicator ih => exact S.indicator (ih shows)
  case probability ih =>
    exact S.congr (described.mean S shows ih fun _ => S.num 1) (by simp only [Semiring.mul_one]; exact described.chance _)
  case expectation ih =>
    exact S.congr (described.mean S shows (A := fun _ => True) (fun _ => trivial) ih) (congrArg M.expect (funext fun _ => yes _))
  case surely ih =>
    obtain ⟨kind, tally, shown⟩ := shows.draws described
    exact (tally.all fun x => ih (shown x).choose_spec).congr
      (described.surely_iff _ (Nat.mul_pos L.valid.denominator_pos (shows.named ▸ L.ways_pos part shows.nodup)))
  case focus varies y _ ih | focus varies y _ ih => exact ih (shows.focus varies y).choose_spec.choose_spec
  case member A y =>
    exact shows.lookup (P := Truth.Tells (A.Holds M x (ys y))) (default := .unknown)
      (f := fun b q => (s.settles A).rec .unknown (.ofBool (A.test b q))) trivial
      fun _ => described.settled (default := Truth.unknown) shows A trivial fun h => Truth.tells_ofBool (h _)
  case same y z =>
    dsimp only [Formula.code, Formula.Holds]
    refine shows.lookup (P := Truth.Tells (ys y = ys z)) (default := .unknown) trivial fun first =>
      shows.lookup (P := Truth.Tells (ys y = ys z)) (default := .unknown) trivial fun second => Truth.tells_ofBool ?_
    rw [Nat.beq_eq, ← List.getElem?_inj (List.getElem?_eq_some_iff.1 first).1 shows.nodup, first, second]
    exact Option.some_inj.symm
  case compare relation _ _ left right => exact S.compare (left shows) (right shows) relation
  case not ih => exact (ih shows).not
  case connect connective _ _ left right => exact (left shows).connect (right shows) connective
  case size ih =>
    obtain ⟨kind, zs, tally, shown⟩ := shows.statements
    refine S.congr (tally.sum S (f := fun _ => C.ofNat 1) (fun y => ih (shown y)) fun _ => S.num 1) ?_
    simp only [Semiring.mul_one, ← one, sum_indicator]; rfl
  case sum ih =>
    obtain ⟨kind, zs, tally, shown⟩ := shows.statements
    exact S.congr (S.tidy (tally.sum S (A := fun _ => True) (test := fun _ => .yes) (fun _ => trivial) fun y => ih (shown y)))
      (sum_congr fun _ => (yes _).trans (one _))
  case sumIn inside ih =>
    obtain ⟨kind, zs, tally, shown⟩ := shows.statements
    exact S.congr (S.tidy (tally.sum S (fun y => inside (shown y)) fun y => ih (shown y))) (sum_congr fun _ => one _)
  case largest inside ih =>
    obtain ⟨kind, zs, tally, shown⟩ := shows.statements
    exact tally.largest S (fun y => inside (shown y)) (fun y => ih (shown y)) fun _ => OrderedRing.zero_lt_one
  case all ih =>
    obtain ⟨kind, zs, tally, shown⟩ := shows.statements
    exact (tally.all fun y => ih (shown y)).congr (by simp only [OrderedRing.zero_lt_one, true_implies]; rfl)
  case any φ ih =>
    obtain ⟨kind, zs, tally, shown⟩ := shows.statements
    refine (tally.all (test := fun s => ((φ.code w C).run s).not) fun y => (ih (shown y)).not).not.congr ?_
    simp only [OrderedRing.zero_lt_one, true_implies, Classical.not_forall, Classical.not_not]; rfl

/-- A formula that passes holds. -/
theorem holds {φ : Formula} (passes : φ.passes w C) (x : W) (ys : Nat → Ω) : φ.Holds M S.meaning x ys :=
  (described.tells S φ (shows_blank (zs := []) .nil nofun)).of_isYes passes

/-- The checker is sound, given that the model's tests of its own hypotheses are. -/
theorem not_holds {Named : Type} {named : Named → Prop} {meets : Named → Bool} (met : ∀ h, meets h → named h)
    {claim : Claim Named} (fails : claim.fails w C meets) (x : W) (ys : Nat → Ω) :
    ¬claim.Holds named (·.Holds M S.meaning x ys) := by
  induction claim with
  | assuming h rest ih => have both := Bool.and_eq_true_iff.1 fails; exact fun holds => ih both.2 (holds (met h both.1))
  | given φ rest ih =>
    have both := Bool.and_eq_true_iff.1 fails
    exact fun holds => ih both.2 (holds (described.holds S both.1 x ys))
  | asserts φ => exact described.holds S (φ := φ.not) fails x ys

end Describes

end Innovation.Witness.Layout
