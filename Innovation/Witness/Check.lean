import Innovation.Probability.TotalVariation
import Innovation.Witness.Values

/-!
# Evaluation is right

## Main statements

* `Describes.encloses` and `Describes.tells`: in a structure that a witness describes, a term has the value that the
  checker gives it, and a formula holds or fails if the checker says so.
* `Describes.not_holds`: so a claim for which `Claim.fails` passes is false of it. Each model's `refutes` is this theorem.
-/

namespace Innovation.Witness.Layout

open Lean.Grind Std Fraction

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω V : Type} [FiniteType Ω] {w : Witness} {L : Layout R w Ω} {M : Meaning R W Ω} {world : L.Draw → W}
  {s : Scene} {x : W} {ys : Nat → Ω} {part : Ω → Part} {zs : List Ω} {C : Calculator V} (S : C.Sound R)

private theorem indicator_true_mul (a : R) : indicator True * a = a := by rw [indicator_of trivial, Semiring.one_mul]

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

variable {P : Nat → V} (known : ∀ i, S.Encloses (P i) (M.parameter i))
include known

mutual

/-- The value of a term is right in every scene. -/
theorem encloses (a : Term) {s x ys part zs} (shows : L.Shows M s x ys part zs) :
    S.Encloses ((a.code w C P).run s) (a.valueAt M S.meaning x ys) := by
  match a with
  | .num n => exact S.num n
  | .count i => exact S.congr (S.ofNat _) (congrArg _ (described.count i))
  | .parameter i => exact known i
  | .omega => exact S.congr (S.ofNat _) (congrArg _ L.size_eq)
  | .value f y =>
    exact shows.lookup (P := (S.Encloses · (f.valueAt M x (ys y)))) (f := fun b q => f.eval w C s b q)
      (S.unknown _) fun _ => described.measure S shows _ f
  | .neg a => exact S.neg (encloses a shows)
  | .pow a n => exact S.pow (encloses a shows) n
  | .raised a b => exact S.raised (encloses a shows) (encloses b shows)
  | .elementary f a => exact S.elementary f (encloses a shows)
  | .binary operator a b => exact S.apply (encloses a shows) (encloses b shows) operator
  | .indicator φ => exact S.indicator (tells φ shows)
  | .size A =>
    obtain ⟨kind, zs, tally, shown⟩ := shows.statements
    refine S.congr (tally.sum S (f := fun _ => C.ofNat 1) (fun y => tells A (shown y)) fun _ => S.num 1) ?_
    simp only [Semiring.mul_one, Semiring.one_mul, sum_indicator]; rfl
  | .sum a =>
    obtain ⟨kind, zs, tally, shown⟩ := shows.statements
    have total := tally.sum S (A := fun _ => True) (test := fun _ => .yes) (fun _ => trivial) fun y => encloses a (shown y)
    exact S.congr (S.tidy total) (sum_congr fun _ => by rw [indicator_true_mul, Semiring.one_mul])
  | .sumIn A a =>
    obtain ⟨kind, zs, tally, shown⟩ := shows.statements
    exact S.congr (S.tidy (tally.sum S (fun y => tells A (shown y)) fun y => encloses a (shown y)))
      (sum_congr fun _ => (Semiring.one_mul _).symm)
  | .largest A a =>
    obtain ⟨kind, zs, tally, shown⟩ := shows.statements
    exact tally.largest S (fun y => tells A (shown y)) (fun y => encloses a (shown y)) fun _ => OrderedRing.zero_lt_one
  | .probability φ =>
    refine S.congr (described.mean S shows (fun shown => tells φ shown) fun _ => S.num 1) ?_
    simp only [Semiring.mul_one]; exact described.chance _
  | .expectation a =>
    exact S.congr (described.mean S shows (A := fun _ => True) (fun _ => trivial) fun shown => encloses a shown)
      (congrArg M.expect (funext fun _ => (indicator_true_mul _).symm))
  | .card A => exact described.card S shows A
  | .mass f A => exact described.mass S shows f A
  | .chanceIn A y =>
    dsimp only [Term.code, Term.valueAt]
    refine shows.lookup (P := (S.Encloses · (M.chance fun x => A.Holds M x (ys y)))) (S.unknown _) fun _ =>
      S.congr (S.exact _) ((described.chance _).trans ((described.marginal _ _ 1 fun x => ?_).trans (Semiring.mul_one _)))
    simp only [natCast_only, Semiring.natCast_one, Semiring.mul_one, described.test_iff A fun _ => described.drawn x]
  | .meanAt i y =>
    dsimp only [Term.code, Term.valueAt]
    refine shows.lookup (P := (S.Encloses · (M.expect fun x => M.worldFunction i x (ys y)))) (S.unknown _) fun _ =>
      S.congr (S.exact _) ((described.marginal _ _ _ fun x => ?_).trans (value_mul ..).symm)
    rw [(described.drawn x).function, value_scaled, Semiring.natCast_one, Field.mul_div, Semiring.mul_one]
  | .focus varies y a => exact encloses a (shows.focus varies y).choose_spec.choose_spec
termination_by structural a

/-- So is the truth of a formula. -/
theorem tells (φ : Formula) {s x ys part zs} (shows : L.Shows M s x ys part zs) :
    ((φ.code w C P).run s).Tells (φ.Holds M S.meaning x ys) := by
  match φ with
  | .member A y =>
    exact shows.lookup (P := Truth.Tells (A.Holds M x (ys y))) (default := .unknown)
      (f := fun b q => (s.settles A).rec .unknown (.ofBool (A.test b q))) trivial
      fun _ => described.settled (default := Truth.unknown) shows A trivial fun h => Truth.tells_ofBool (h _)
  | .same y z =>
    dsimp only [Formula.code, Formula.Holds]
    refine shows.lookup (P := Truth.Tells (ys y = ys z)) (default := .unknown) trivial fun first =>
      shows.lookup (P := Truth.Tells (ys y = ys z)) (default := .unknown) trivial fun second => Truth.tells_ofBool ?_
    rw [Nat.beq_eq, ← List.getElem?_inj (List.getElem?_eq_some_iff.1 first).1 shows.nodup, first, second]
    exact Option.some_inj.symm
  | .compare relation a b => exact S.compare (encloses a shows) (encloses b shows) relation
  | .not φ => exact (tells φ shows).not
  | .connect connective φ ψ => exact (tells φ shows).connect (tells ψ shows) connective
  | .all φ =>
    obtain ⟨kind, zs, tally, shown⟩ := shows.statements
    exact (tally.all fun y => tells φ (shown y)).congr (by simp only [OrderedRing.zero_lt_one, true_implies]; rfl)
  | .any φ =>
    obtain ⟨kind, zs, tally, shown⟩ := shows.statements
    refine (tally.all (test := fun s => ((φ.code w C P).run s).not) fun y => (tells φ (shown y)).not).not.congr ?_
    simp only [OrderedRing.zero_lt_one, true_implies, Classical.not_forall, Classical.not_not]; rfl
  | .surely φ =>
    obtain ⟨kind, tally, shown⟩ := shows.draws described
    exact (tally.all fun x => tells φ (shown x).choose_spec).congr
      (described.surely_iff _ (Nat.mul_pos L.valid.denominator_pos (shows.named ▸ L.ways_pos part shows.nodup)))
  | .focus varies y φ => exact tells φ (shows.focus varies y).choose_spec.choose_spec
termination_by structural φ

end

/-- A formula that passes holds. -/
theorem holds {φ : Formula} (passes : φ.passes w C P) (x : W) (ys : Nat → Ω) : φ.Holds M S.meaning x ys :=
  (described.tells S known φ (shows_blank (zs := []) .nil nofun)).of_isYes passes

/-- The checker is sound, given that the model's tests of its own hypotheses are. -/
theorem not_holds {Named : Type} {named : Named → Prop} {meets : Named → Bool} (met : ∀ h, meets h → named h)
    {claim : Claim Named} (fails : claim.fails w C P meets) (x : W) (ys : Nat → Ω) :
    ¬claim.Holds named (·.Holds M S.meaning x ys) := by
  induction claim with
  | assuming h rest ih => have both := Bool.and_eq_true_iff.1 fails; exact fun holds => ih both.2 (holds (met h both.1))
  | given φ rest ih =>
    have both := Bool.and_eq_true_iff.1 fails
    exact fun holds => ih both.2 (holds (described.holds S known both.1 x ys))
  | asserts φ => exact described.holds S known (φ := φ.not) fails x ys

end Describes

end Innovation.Witness.Layout
