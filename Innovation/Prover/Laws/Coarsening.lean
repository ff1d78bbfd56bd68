import Innovation.Bounds.Cells
import Innovation.Framework.Posterior
import Innovation.Prover.Laws.Basic
import Innovation.Prover.Sums.Coarsening

/-!
# The laws of `coarsen` and of `pPi`

`coarsen(f, w)` unfolds to `(Partition.ofLabels w).average f`, and for a distribution to `coarsen a (.ofLabels w)`.
-/

namespace Innovation.Prover.Laws

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω]

open Partition (ofLabels)

/-! ## Any function -/

@[prover_fact says "forall y in Omega: 0 < |{z in Omega : w(z) = w(y)}|" effort 0]
theorem cell_nonempty (w : Ω → R) : ∀ y, 0 < (card (fun z => w z = w y) : R) :=
  fun y => natCast_pos (card_pos_iff.2 ⟨y, rfl⟩)

@[prover_fact says "forall y, z in Omega: w(z) = w(y) -> coarsen(f, w)(z) = coarsen(f, w)(y)"
  called "the definition of a coarsening"]
theorem coarse_on_cell (f w : Ω → R) : ∀ y z, w z = w y → (ofLabels w).average f z = (ofLabels w).average f y :=
  Facts.average_same (ofLabels w) f

@[prover_fact says "sum(y in Omega, coarsen(f, w)(y)) = sum(y in Omega, f(y))" called "the definition of a coarsening"
  effort 0]
theorem coarse_total (f w : Ω → R) : ∑ y, (ofLabels w).average f y = ∑ y, f y := (ofLabels w).sum_average f

@[prover_fact says "(forall y, z in Omega: w(z) = w(y) -> y in T -> z in T) -> coarsen(f, w)(T) = f(T)"
  called "the definition of a coarsening"]
theorem coarse_on_cells (f w : Ω → R) (T : Ω → Prop) :
    (∀ y z, w z = w y → T y → T z) → ∑ y, indicator (T y) * (ofLabels w).average f y = ∑ y, indicator (T y) * f y :=
  Facts.sum_average_closed (ofLabels w) T f

@[prover_fact says "(forall y, z in Omega: w(z) = w(y) -> v(z) = v(y)) ->
  sum(y in Omega, coarsen(f, w)(y)*v(y)) = sum(y in Omega, f(y)*v(y))" called "the definition of a coarsening"]
theorem coarse_weighted (f w v : Ω → R) :
    (∀ y z, w z = w y → v z = v y) → ∑ y, (ofLabels w).average f y * v y = ∑ y, f y * v y :=
  Facts.sum_average_weighted (ofLabels w) f v

@[prover_fact says "sum(y in Omega, coarsen(f, w)(y)*w(y)) = sum(y in Omega, f(y)*w(y)) and
  sum(y in Omega, coarsen(f, w)(y)*coarsen(f, w)(y)) = sum(y in Omega, f(y)*coarsen(f, w)(y))"
  called "the definition of a coarsening"]
theorem coarse_products (f w : Ω → R) : let coarse := (ofLabels w).average f
    ∑ y, coarse y * w y = ∑ y, f y * w y ∧ ∑ y, coarse y * coarse y = ∑ y, f y * coarse y :=
  ⟨coarse_weighted f w w fun _ _ => id, coarse_weighted f w _ (coarse_on_cell f w)⟩

private theorem share (w : Ω → R) (T : Ω → Prop) (y : Ω) : (ofLabels w).average (fun z => (indicator (T z) : R)) y =
    (card (fun z => T z ∧ w z = w y) : R) / (card (fun z => w z = w y) : R) := by
  rw [← sum_indicator]
  exact congrArg (· / _) (sum_congr fun z => show indicator (w z = w y) * _ = _ by grind)

@[prover_fact says "coarsen(f, w)(T) =
  sum(y in Omega, f(y)*(|{z in T : w(z) = w(y)}|/|{z in Omega : w(z) = w(y)}|))" called "summing cell by cell" effort 2]
theorem coarse_by_shares (f w : Ω → R) (T : Ω → Prop) : ∑ y, indicator (T y) * (ofLabels w).average f y =
    ∑ y, f y * ((card (fun z => T z ∧ w z = w y) : R) / (card (fun z => w z = w y) : R)) := by
  simp only [← share]
  exact (sum_congr fun _ => CommSemiring.mul_comm ..).trans ((ofLabels w).sum_average_mul f _)

@[prover_fact says "a(T) = sum(y in Omega, a({z in T : w(z) = w(y)})/|{z in Omega : w(z) = w(y)}|)"
  called "summing cell by cell" effort 0]
theorem mass_by_cells (a : Distribution R Ω) (w : Ω → R) (T : Ω → Prop) :
    a.mass T = ∑ y, a.mass (fun z => T z ∧ w z = w y) / (card (fun z => w z = w y) : R) :=
  ((ofLabels w).sum_average fun z => indicator (T z) * a z).symm.trans <| sum_congr fun y =>
    congrArg (· / _) (sum_congr fun z => show indicator (w z = w y) * _ = _ by grind)

@[prover_fact says "sum(y in Omega, |{z in T : w(z) = w(y)}|/|{z in Omega : w(z) = w(y)}|) = |T|"
  called "summing cell by cell"]
theorem shares_total (w : Ω → R) (T : Ω → Prop) :
    ∑ y, (card (fun z => T z ∧ w z = w y) : R) / (card (fun z => w z = w y) : R) = (card T : R) := by
  simp only [← share, Partition.sum_average, sum_indicator]

@[prover_fact says "forall y in Omega: (forall z in Omega: w(z) = w(y) -> f(z) = f(y)) -> coarsen(f, w)(y) = f(y)"
  called "the definition of a coarsening" effort 2]
theorem coarse_of_constant (f w : Ω → R) : ∀ y, (∀ z, w z = w y → f z = f y) → (ofLabels w).average f y = f y :=
  fun _ => (ofLabels w).average_of_constant

@[prover_fact says "forall y in Omega: (forall z in Omega: w(z) = w(y) <-> z in T) -> |T|*coarsen(f, w)(y) = f(T)"
  called "the definition of a coarsening"]
theorem coarse_of_cell (f w : Ω → R) (T : Ω → Prop) :
    ∀ y, (∀ z, w z = w y ↔ T z) → card T * (ofLabels w).average f y = ∑ z, indicator (T z) * f z := fun y same =>
  (funext fun z => propext (same z) : (ofLabels w).cell y = T) ▸ Facts.card_mul_average (ofLabels w) f y

@[prover_fact says "(forall y in Omega: f(y) >= 0) ->
  forall y in Omega: 0 <= coarsen(f, w)(y) and f(y) <= |Omega|*coarsen(f, w)(y)" called "the definition of a coarsening"]
theorem coarse_sign (f w : Ω → R) :
    (∀ y, f y ≥ 0) → ∀ y, 0 ≤ (ofLabels w).average f y ∧ f y ≤ size Ω * (ofLabels w).average f y :=
  fun nonneg y => ⟨Facts.average_nonneg _ f nonneg y, Facts.le_average _ f nonneg y⟩

/-! ## A distribution -/

@[prover_fact says "forall y in Omega: 0 <= coarsen(a, w)(y)" effort 0]
theorem coarse_nonneg (a : Distribution R Ω) (w : Ω → R) : ∀ y, 0 ≤ coarsen a (ofLabels w) y := (coarsen a _).nonneg

@[prover_fact says "0 <= TV(b, coarsen(a, w)) <= 1" effort 0]
theorem coarse_TV_range (a b : Distribution R Ω) (w : Ω → R) :
    0 ≤ TV b (coarsen a (ofLabels w)) ∧ TV b (coarsen a (ofLabels w)) ≤ 1 := ⟨TV_nonneg .., TV_le_one ..⟩

@[prover_fact says "b(T) - coarsen(a, w)(T) <= TV(b, coarsen(a, w)) and coarsen(a, w)(T) - b(T) <= TV(b, coarsen(a, w))"
  called "the definition of total variation"]
theorem coarse_within_TV (a b : Distribution R Ω) (w : Ω → R) (T : Ω → Prop) : let coarse := coarsen a (ofLabels w)
    b.mass T - coarse.mass T ≤ TV b coarse ∧ coarse.mass T - b.mass T ≤ TV b coarse :=
  ⟨mass_sub_le_TV b _ T, TV_comm _ b ▸ mass_sub_le_TV _ b T⟩

@[prover_fact says "a(T) <= coarsen(a, w)(T) + |Omega \\ T|*coarsen(a, w)(T)" called "the definition of a coarsening"]
theorem coarse_keeps (a : Distribution R Ω) (w : Ω → R) (T : Ω → Prop) :
    a.mass T ≤ (coarsen a (ofLabels w)).mass T + card (¬T ·) * (coarsen a (ofLabels w)).mass T :=
  Facts.mass_le_coarsen a _ T

/-! ## The level sets of a model -/

@[prover_fact says "(forall y, z in Omega: b(y) = b(z)) -> TV(b, coarsen(a, b)) = 0"
  called "the calibration of a uniform model"]
theorem uniform_calibrated (a b : Distribution R Ω) : (∀ y z, b y = b z) → Mis b a = 0 := fun flat => by
  have same y : coarsen a (levelSets b) y = b y := by
    have total (c : Distribution R Ω) (h : ∀ z, c z = c y) : size Ω * c y = 1 := by
      rw [← sum_const, ← sum_congr h]; exact c.sum_one
    have := total b (flat · y)
    have := total (coarsen a (levelSets b)) fun z => coarse_on_cell a b y z (flat z y)
    clear total flat; grobner
  rw [Mis, TV_eq_sum_excess]; exact sum_eq_zero fun y => by rw [same y]; clear same flat; grind

@[prover_fact says "forall y in Omega: 0 < coarsen(a, b)(y) -> b(y) <= b({z in Omega : 0 < a(z)})"
  called "the choice of a fact in each level set with mass" effort 2]
theorem level_has_fact (a b : Distribution R Ω) : ∀ y, 0 < coarsen a (levelSets b) y → b y ≤ b.mass (0 < a ·) :=
  Facts.level_le_support a b

@[prover_fact says "a(T) - TV(b, coarsen(a, b)) <= b(T) + |Omega \\ T|*b({y in T : 0 < a(y)})"
  called "comparing masses on level sets"]
theorem levels_and_support (a b : Distribution R Ω) (T : Ω → Prop) :
    a.mass T - Mis b a ≤ b.mass T + card (¬T ·) * b.mass fun y => T y ∧ 0 < a y := Facts.levels_by_support a b T

@[prover_fact says "a(T) - TV(b, coarsen(a, b)) <= b(T) + |Omega \\ T|*max(y in T, b(y))"
  called "comparing masses on level sets" effort 2]
theorem levels_and_largest (a b : Distribution R Ω) (T : Ω → Prop) :
    a.mass T - Mis b a ≤ b.mass T + card (¬T ·) * largest T (b ·) := Facts.levels_by_largest a b T

@[prover_fact says "(forall y, z in T: b(y) = b(z)) ->
  TV(b, coarsen(a, b)) <= max(b(T) - a(T), 0) + sum(y in Omega \\ T, max(b(y) - a(y), 0))"
  called "comparing masses on level sets" effort 2]
theorem level_over_set (a b : Distribution R Ω) (T : Ω → Prop) : (∀ y, T y → ∀ z, T z → b y = b z) →
    Mis b a ≤ maxOf (b.mass T - a.mass T) 0 + ∑ y, indicator (¬T y) * maxOf (b y - a y) 0 := fun flat => by
  -- The distance is attained on a union of level sets, which holds all of `T` or none of it.
  let S y := coarsen a (levelSets b) y < b y
  have closed y z (same : b z = b y) (over : S y) : S z := by
    show _ < _; rwa [coarsen_eq_of_cell a (levelSets b) same, same]
  have attained : Mis b a = ∑ y, indicator (S y) * (b y - a y) := by
    rw [sum_congr (g := fun y => indicator (S y) * b y - indicator (S y) * a y) fun _ => by grobner, sum_sub]
    refine Eq.trans ?_ (congrArg (b.mass S - ·) (coarsen_mass a (levelSets b) S closed))
    rw [Mis, TV_eq_sum_excess, Distribution.mass, Distribution.mass, ← sum_sub]
    exact sum_congr fun y => by simp only [S]; clear closed flat; generalize coarsen a (levelSets b) y = x; grind
  have whole y (inside : T y) : S y ↔ ∃ z, T z ∧ S z :=
    ⟨(⟨y, inside, ·⟩), fun ⟨z, also, over⟩ => closed z y (flat y inside z also) over⟩
  generalize (∃ z, T z ∧ S z) = P at whole
  clear closed flat; clear_value S
  have total := sum_mono (f := fun y => indicator (S y) * (b y - a y))
    (g := fun y => indicator P * (indicator (T y) * b y - indicator (T y) * a y) + indicator (¬T y) * maxOf (b y - a y) 0)
    fun y => by have := whole y; clear whole attained; grind
  rw [← attained, sum_add, sum_mul_left, sum_sub] at total
  refine Std.le_trans total (OrderedAdd.add_le_add ?_ (Std.le_refl _))
  show indicator P * (b.mass T - a.mass T) ≤ _
  clear total attained whole; generalize b.mass T - a.mass T = x; grind

@[prover_fact says "(forall y in T: forall z in Omega: w(z) = w(y) -> z in V) -> coarsen(a, w)(T) <= a(V)"
  called "comparing masses on cells"]
theorem coarse_within (a : Distribution R Ω) (w : Ω → R) (T V : Ω → Prop) :
    (∀ y, T y → ∀ z, w z = w y → V z) → (coarsen a (ofLabels w)).mass T ≤ a.mass V := fun within =>
  -- The hull of `T` is a union of cells, between `T` and `V`.
  let hull z := ∃ y, T y ∧ w z = w y
  Std.le_trans (Distribution.mass_mono (B := hull) _ fun y inside => ⟨y, inside, rfl⟩) <|
    coarsen_mass a (ofLabels w) hull (fun _ _ (same : w _ = w _) => .imp fun _ => .imp_right same.trans) ▸
      a.mass_mono fun z ⟨y, inside, same⟩ => within y inside z same

@[prover_fact says "(forall y in T: forall z in Omega: w(z) = w(y) -> z in V) -> b(T) <= a(V) + TV(b, coarsen(a, w))"
  called "comparing masses on cells" effort 2]
theorem levels_within (a b : Distribution R Ω) (w : Ω → R) (T V : Ω → Prop) :
    (∀ y, T y → ∀ z, w z = w y → V z) → b.mass T ≤ a.mass V + TV b (coarsen a (ofLabels w)) := fun within => by
  have := mass_sub_le_TV b (coarsen a (ofLabels w)) T; have := coarse_within a w T V within
  clear within; grind_linarith

@[prover_fact says "(forall y in T: forall z in V: w(y) != w(z)) -> b(T) <= a(Omega \\ V) + TV(b, coarsen(a, w))"
  called "comparing masses on cells" effort 2]
theorem levels_apart (a b : Distribution R Ω) (w : Ω → R) (T V : Ω → Prop) :
    (∀ y, T y → ∀ z, V z → w y ≠ w z) → b.mass T ≤ a.mass (¬V ·) + TV b (coarsen a (ofLabels w)) := fun apart =>
  levels_within a b w T _ fun y inside z same other => apart y inside z other same.symm

@[prover_fact says "max(y in Omega, b(y)) <= max(y in Omega, a(y)) + TV(b, coarsen(a, w))" called "averaging over a cell"]
theorem coarse_peak (a b : Distribution R Ω) (w : Ω → R) :
    largest (fun _ => True) (b ·) ≤ largest (fun _ => True) (a ·) + TV b (coarsen a (ofLabels w)) := by
  have sign := Facts.largest_nonneg (fun _ => True) (a ·) fun y _ => a.nonneg y
  refine largest_le (by have := TV_nonneg b (coarsen a (ofLabels w)); grind_linarith) fun y _ => ?_
  have near := mass_sub_le_TV b (coarsen a (ofLabels w)) (· = y)
  have small : coarsen a (ofLabels w) y ≤ _ := (Facts.average_between (ofLabels w) a y 0 _ fun z _ =>
    ⟨a.nonneg z, Facts.le_largest (fun _ => True) (a ·) z trivial⟩).2
  simp only [Distribution.mass_singleton] at near
  grind_linarith

/-! ## The world's own partition -/

variable {D : MetaDistribution R Ω} {X : Corpus Ω} {π : Distribution R Ω → Partition Ω}

@[prover_fact says "forall y in Omega: p(y) <= |Omega|*pPi(y)" called "the definition of a coarsening"]
theorem partition_keeps_value (possible : Possible D X) :
    Surely[p ~ D, ∀ y, p y ≤ (size Ω : R) * coarsen p (π p) y | X] :=
  (posterior D X possible).surely_of_forall fun p => Facts.le_coarsen p (π p)

@[prover_fact says "(|H| + 1)*pPi(H) <= |H|" called "the choice of a fact in each cell with mass"]
theorem partition_moves_mass (possible : Possible D X) :
    Surely[p ~ D, ((card (H p) : R) + 1) * (coarsen p (π p)).mass (H p) ≤ (card (H p) : R) | X] :=
  (posterior D X possible).surely_of_forall fun p => coarsen_mass_H_le p (π p) (Std.le_refl _)

@[prover_fact says "p(T) <= pPi(T) + |Omega \\ T|*pPi(T)" called "the definition of a coarsening"]
theorem partition_keeps_mass (possible : Possible D X) (T : Ω → Prop) :
    Surely[p ~ D, p.mass T ≤ (coarsen p (π p)).mass T + (card (fun y => ¬T y) : R) * (coarsen p (π p)).mass T | X] :=
  (posterior D X possible).surely_of_forall fun p => Facts.mass_le_coarsen p (π p) T

@[prover_fact says "sum(y in Omega, pPi(y)*pPi(y)) = sum(y in Omega, p(y)*pPi(y))"
  called "the definition of a coarsening"]
theorem partition_squares (possible : Possible D X) :
    Surely[p ~ D, (∑ y, coarsen p (π p) y * coarsen p (π p) y) = (∑ y, p y * coarsen p (π p) y) | X] :=
  (posterior D X possible).surely_of_forall fun p => Facts.coarsen_sum p (π p) id

@[prover_fact says "pPi({y in Omega : pPi(y) <= t}) = p({y in Omega : pPi(y) <= t}) and
  pPi({y in Omega : pPi(y) < t}) = p({y in Omega : pPi(y) < t})" called "the definition of a coarsening"]
theorem partition_levels (possible : Possible D X) (t : R) :
    Surely[p ~ D, (coarsen p (π p)).mass (fun y => coarsen p (π p) y ≤ t) = p.mass (fun y => coarsen p (π p) y ≤ t) ∧
      (coarsen p (π p)).mass (fun y => coarsen p (π p) y < t) = p.mass (fun y => coarsen p (π p) y < t) | X] :=
  (posterior D X possible).surely_of_forall fun p => by
    constructor <;> exact coarsen_mass p _ _ fun _ _ same => by rw [coarsen_eq_of_cell p _ same]; exact id

end Innovation.Prover.Laws
