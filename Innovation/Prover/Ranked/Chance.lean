import Innovation.Prover.Ranked.Tree
import Innovation.Probability.RandomSet

/-!
# From prices to the chance of a heavy set

A random set costs little on average if each statement is seldom in it. So if heavy sets are dear, they are rare.

## Main statements

* `Tree.exists_bound`: the bound on the chance of a heavy set that some leaf of a checked tree gives.
-/

namespace Innovation.Prover.Ranked

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω α : Type} [FiniteType Ω]

private theorem listSum_perm {l m : List α} (h : l.Perm m) (f : α → R) : listSum l f = listSum m f := by
  induction h with
  | nil => rfl
  | cons _ _ ih => exact congrArg (_ + ·) ih
  | swap => simp only [listSum]; grobner
  | trans _ _ first second => exact first.trans second

/-- The members of `N`, from the heaviest down. -/
private theorem exists_ranking (g : Distribution R Ω) (N : Ω → Prop) :
    ∃ y : Nat → Ω, (∀ i < card N, N (y i)) ∧ (∀ i j, i ≤ j → j < card N → g (y j) ≤ g (y i)) ∧
      ∀ f : Ω → R, listSum (List.range (card N)) (fun i => f (y i)) = ∑ y, indicator (N y) * f y := by
  classical
  obtain ⟨other, -⟩ := g.exists_pos
  obtain ⟨l, perm, sorted⟩ : ∃ l : List Ω, l.Perm (FiniteType.elems.filter (N ·)) ∧
      l.Pairwise fun a b => decide (g b ≤ g a) :=
    ⟨_, List.mergeSort_perm _ _, List.pairwise_mergeSort
      (fun _ _ _ => by simpa using fun first second => Std.le_trans second first)
      (fun _ _ => by simpa using Std.le_total) _⟩
  rw [show card N = l.length by rw [perm.length_eq, card, List.countP_eq_length_filter]]
  refine ⟨(l.getD · other), fun i hi => ?_, fun i j le hj => ?_, fun f => ?_⟩
  · simpa [hi] using (List.mem_filter.1 (perm.mem_iff.1 (l.getElem_mem hi))).2
  · obtain lt | rfl := Nat.lt_or_eq_of_le le
    · simpa [hj, Nat.lt_trans lt hj] using List.pairwise_iff_getElem.1 sorted i j (by omega) hj lt
    · exact Std.le_refl _
  · have listed : (List.range l.length).map (l.getD · other) = l :=
      List.ext_getElem (by simp) fun i _ hi => by simp [hi]
    rw [← listSum_map _ (l.getD · other), listed, listSum_perm perm, listSum_filter]
    simp only [decide_eq_true_eq, sum]

private theorem listSum_cast (l : List α) (z : α → Nat) : listSum l (fun a => (z a : R)) = ((l.map z).sum : Nat) := by
  induction l <;> simp [listSum, Semiring.natCast_zero, Semiring.natCast_add, *]

private theorem sum_getD_le (l : List Nat) (n : Nat) : ((List.range n).map (l.getD · 0)).sum ≤ l.sum := by
  induction n generalizing l with
  | zero => exact Nat.zero_le _
  | succ n ih =>
    have := ih l.tail
    cases l <;> simpa [List.range_succ_eq_map, Function.comp_def] using this

/-- Let the random set `T` hold at most `k` members of `N`, and none with probability above `chance`. -/
theorem Tree.exists_bound {q : Question} {good : Tariff → Bool} {tree : Tree} (test : tree.check q good [] [])
    (P : Probability R W) {T : W → Ω → Prop} {N : Ω → Prop} {chance c : R} (nonneg : 0 ≤ chance)
    (seldom : ∀ y, N y → P.Pr (T · y) ≤ chance) (few : P.Surely fun w => card (fun y => N y ∧ T w y) ≤ q.k)
    (sized : ∀ n ∈ q.size, card N ≤ n) (g : Distribution R Ω) (hc : 0 ≤ c) (share : q.share * g.mass N ≤ q.parts * c) :
    ∃ t, good t ∧ t.floor + t.extra * P.Pr (fun w => c < g.mass fun y => N y ∧ T w y) +
      t.spare * P.expect (fun w => (card fun y => N y ∧ T w y : R)) ≤ chance * t.prices.sum + t.spare * q.k := by
  classical
  obtain ⟨y, mem, falls, sums⟩ := exists_ranking g N
  let x (i : Nat) : R := if i < card N then g (y i) else 0
  have x_nonneg (i) : 0 ≤ x i := by unfold x; split; exact g.nonneg _; exact Std.le_refl _
  have falling : Falling x := ⟨x_nonneg, fun {i j} le => by
    by_cases hj : j < card N
    · simpa only [x, if_pos hj, if_pos (Nat.lt_of_le_of_lt le hj)] using falls i j le hj
    · simpa only [x, if_neg hj] using x_nonneg i⟩
  have weights {S : Ranks} (h : ∀ i ∈ S, i < card N) : listSum S x = listSum S fun i => g (y i) :=
    listSum_congr_mem fun i hi => if_pos (h i hi)
  have total (n) : listSum (List.range n) x ≤ g.mass N := by
    have longer : listSum (List.range (n + card N)) x = g.mass N := by
      rw [Nat.add_comm, List.range_add, listSum_append, weights fun _ => List.mem_range.1, sums g, listSum_map,
        listSum_eq_zero fun _ _ => if_neg (by omega), Semiring.add_zero]; rfl
    rw [← longer, List.range_add, listSum_append]
    simpa only [Semiring.add_zero] using OrderedAdd.add_le_add (Std.le_refl (listSum _ x)) (falling.sum_nonneg _)
  obtain ⟨t, good_t, right⟩ := Tree.exists_tariff falling hc
    (fun n => Std.le_trans (mul_le_mul_of_nonneg_left (total n) natCast_nonneg) share) test nofun nofun
  refine ⟨t, good_t, ?_⟩
  let cost (l : List Nat) (w : W) : R := listSum l fun i => indicator (T w (y i)) * (t.prices.getD i 0 : Nat)
  have cost_bounded (l) : Bounded (cost l) := .listSum (fun _ => by bounded) l
  have mean (l : List Nat) (h : ∀ i ∈ l, i < card N) :
      P.expect (cost l) ≤ chance * listSum l fun i => ((t.prices.getD i 0 : Nat) : R) := by
    induction l with
    | nil => exact Std.le_of_eq ((P.expect_const 0).trans (Semiring.mul_zero _).symm)
    | cons i l ih =>
      refine Std.le_trans (Std.le_of_eq (P.expect_add _ (cost l) (by bounded) (cost_bounded l))) ?_
      rw [P.expect_mul_right _ _, listSum, Semiring.left_distrib]
      exact OrderedAdd.add_le_add (mul_le_mul_of_nonneg_right (seldom _ (mem i (h i (.head _)))) natCast_nonneg)
        (ih fun _ hi => h _ (.tail _ hi))
  have each := few.expect_mono (hg := (cost_bounded (List.range (card N))).add (.const ((t.spare : R) * q.k)))
    (f := fun w => t.floor + t.extra * indicator (c < g.mass fun y => N y ∧ T w y) +
      t.spare * (card fun y => N y ∧ T w y : R)) fun w small => by
    let S := (List.range (card N)).filter fun i => T w (y i)
    have within (i) (h : i ∈ S) : i < card N := List.mem_range.1 (List.mem_filter.1 h).1
    have over (f : Ω → R) : listSum S (fun i => f (y i)) = ∑ y, indicator (N y ∧ T w y) * f y := by
      simp only [S, listSum_filter, decide_eq_true_eq]
      refine (sums fun y => indicator (T w y) * f y).trans (sum_congr fun y => ?_)
      by_cases h : N y <;> simp only [h, true_and, false_and, indicator_of trivial, indicator_of_not id,
        Semiring.one_mul, Semiring.zero_mul]
    have length : S.length = card fun y => N y ∧ T w y := (natCast_inj (R := R)).1 <| by
      have counted := over fun _ => ((1 : Nat) : R)
      rw [listSum_cast] at counted
      simpa [Semiring.natCast_one, Semiring.mul_one, sum_indicator, List.map_const'] using counted
    have price : cost (List.range (card N)) w = ((S.map (t.prices.getD · 0)).sum : Nat) := by
      rw [← listSum_cast]; simp only [S, listSum_filter, decide_eq_true_eq, cost]
    obtain ⟨always, dear⟩ := right S ⟨List.pairwise_lt_range.filter _, fun _ _ => Nat.zero_le _, length ▸ small⟩
      fun n hn i hi => Nat.lt_of_lt_of_le (within i hi) (sized n hn)
    rw [weights within, over g] at dear
    simp only [← natCast_le (R := R), Semiring.natCast_add, Semiring.natCast_mul, length, ← price] at always dear
    by_cases heavy : c < g.mass fun y => N y ∧ T w y
    · rw [indicator_of heavy, Semiring.mul_one]; exact dear heavy
    · rw [indicator_of_not heavy, Semiring.mul_zero, Semiring.add_zero]; exact always
  rw [P.expect_add _ _, P.expect_add _ _, P.expect_add _ _ (cost_bounded _), P.expect_const, P.expect_const,
    P.expect_mul_left _ _, P.expect_mul_left _ _] at each
  refine Std.le_trans each (OrderedAdd.add_le_add ?_ (Std.le_refl _))
  refine Std.le_trans (mean _ fun _ => List.mem_range.1) (mul_le_mul_of_nonneg_left ?_ nonneg)
  rw [listSum_cast]; exact natCast_le.2 (sum_getD_le _ _)

end Innovation.Prover.Ranked
