import Innovation.Math.ListSum

/-!
# Weights in falling order

Number the statements from the heaviest down, and write a set of them as the list of its ranks. Two tests on whole
numbers then say something of all such weights at once.

## Main statements

* `dot_le_of_below`: one combination of the weights is at most another if that is so of each partial sum of the
  coefficients.
* `light_or_paid`: each small set is lighter than one of some given sets, or else has a high enough price.
-/

namespace Innovation.Prover.Ranked

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] {x : Nat → R}

/-- A set of statements, by their ranks in rising order. The heaviest statement has rank 0. -/
abbrev Ranks := List Nat

/-- The weights, by rank. -/
structure Falling (x : Nat → R) : Prop where
  /-- None is negative. -/
  nonneg : ∀ i, 0 ≤ x i
  /-- None exceeds an earlier one. -/
  falls : ∀ {i j}, i ≤ j → x j ≤ x i

theorem Falling.sum_nonneg (h : Falling x) : ∀ S : Ranks, 0 ≤ listSum S x
  | [] => Std.le_refl _
  | i :: S => by have := h.nonneg i; have := h.sum_nonneg S; rw [listSum]; grind_linarith

/-- The combination of the weights from rank `i` on that has these coefficients. -/
def dot (x : Nat → R) (i : Nat) : List Nat → R
  | [] => 0
  | a :: v => a * x i + dot x (i + 1) v

private theorem dot_eq (i : Nat) : ∀ v, dot x i v = (v.headD 0 : Nat) * x i + dot x (i + 1) v.tail
  | [] => by simp [dot, Semiring.natCast_zero, Semiring.zero_mul, Semiring.add_zero]
  | _ :: _ => rfl

theorem dot_replicate (a n i : Nat) : dot x i (List.replicate n a) = a * listSum (List.range' i n) x := by
  induction n generalizing i with
  | zero => exact (Semiring.mul_zero _).symm
  | succ n ih => rw [List.replicate_succ, List.range'_succ, dot, ih, listSum, Semiring.left_distrib]

/-- Adds `w` to one coefficient. -/
def raise (w : Nat) : Nat → List Nat → List Nat
  | 0, v => (v.headD 0 + w) :: v.tail
  | j + 1, v => v.headD 0 :: raise w j v.tail

theorem dot_raise (w j i : Nat) (v : List Nat) : dot x i (raise w j v) = w * x (i + j) + dot x i v := by
  induction j generalizing i v with
  | zero => rw [raise, dot, dot_eq i v, Semiring.natCast_add, Nat.add_zero]; grobner
  | succ j ih => rw [raise, dot, dot_eq i v, ih, Nat.add_right_comm, Nat.add_assoc]; grobner

/-- Each partial sum of the first list is at most `spare` more than that of the second. -/
def below : List Nat → List Nat → Nat → Bool
  | [], _, _ => true
  | a :: v, w, spare => a.ble (spare + w.headD 0) && below v w.tail (spare + w.headD 0 - a)

theorem dot_le_of_below (h : Falling x) {v w : List Nat} {spare : Nat} (i : Nat) (test : below v w spare) :
    dot x i v ≤ spare * x i + dot x i w := by
  induction v generalizing w spare i with
  | nil =>
    clear test
    induction w generalizing spare i with
    | nil => simpa only [dot, Semiring.add_zero] using mul_nonneg natCast_nonneg (h.nonneg i)
    | cons a w ih =>
      have := mul_nonneg (natCast_nonneg (a := spare)) (h.nonneg i)
      have := mul_nonneg (natCast_nonneg (a := a)) (h.nonneg i)
      have := ih (spare := 0) (i + 1)
      simp only [dot, Semiring.natCast_zero, Semiring.zero_mul] at this ⊢
      clear ih; grind only
  | cons a v ih =>
    simp only [below, Bool.and_eq_true, Nat.ble_eq] at test
    have rest := ih (i + 1) test.2
    have := mul_le_mul_of_nonneg_left (h.falls (Nat.le_add_right i 1)) (natCast_nonneg (a := spare + w.headD 0 - a))
    rw [natCast_sub test.1, Semiring.natCast_add] at rest this
    rw [dot, dot_eq i w]
    generalize ((w.headD 0 : Nat) : R) = b at *
    clear ih test; grind only

/-- The set weighs no less than any `k` statements of rank `i` or later. -/
def outweighs : Ranks → Nat → Nat → Bool
  | _, _, 0 => true
  | [], _, _ + 1 => false
  | j :: e, i, k + 1 => j.ble i && outweighs e (i + 1) k

/-- `S` has at most `k` statements, all of rank `i` or later. -/
structure Among (S : Ranks) (i k : Nat) : Prop where
  /-- The ranks rise. -/
  rising : S.Pairwise (· < ·)
  /-- None is before `i`. -/
  late : ∀ j ∈ S, i ≤ j
  /-- There are at most `k`. -/
  few : S.length ≤ k

private theorem Among.tail {S : Ranks} {i j k : Nat} (h : Among (j :: S) i (k + 1)) : Among S (i + 1) k :=
  have ⟨first, rest⟩ := List.pairwise_cons.1 h.rising
  ⟨rest, fun _ mem => Nat.lt_of_le_of_lt (h.late j (.head _)) (first _ mem), Nat.le_of_succ_le_succ h.few⟩

private theorem le_of_outweighs (h : Falling x) : ∀ {S e : Ranks} {i k : Nat}, Among S i k → outweighs e i k →
    listSum S x ≤ listSum e x
  | [], e, _, _, _, _ => h.sum_nonneg e
  | _ :: _, _, _, 0, among, _ => nomatch among.few
  | j :: _, _ :: _, _, _ + 1, among, test =>
    have ⟨first, rest⟩ := Bool.and_eq_true_iff.1 test
    OrderedAdd.add_le_add (h.falls (Nat.le_trans (Nat.le_of_ble_eq_true first) (among.late j (.head _))))
      (le_of_outweighs h among.tail rest)

/-- What is left of a set once its heaviest statement has been matched against that of rank `i`. -/
def matched (i : Nat) : Ranks → Option Ranks
  | [] => none
  | j :: e => bif j.ble i then some e else none

/-- Each set of at most `k` statements from rank `i` on is outweighed by one of `light`, or costs at least `need`.
A set costs the `prices` of its members, and `spare` for each of its `k` places that is empty. If `size` is given,
there are no more statements than that. -/
def paid (size : Option Nat) (spare : Nat) (prices : List Nat) (i k need : Nat) (light : List Ranks) : Bool :=
  need.beq 0 || light.any (outweighs · i k) ||
    match prices, k with
    | [], _ => size.any (·.ble i) && (need.ble (spare * k) || !light.isEmpty)
    | _ :: _, 0 => false
    | price :: rest, k + 1 => paid size spare rest (i + 1) (k + 1) need light &&
        paid size spare rest (i + 1) k (need - price) (light.filterMap (matched i))

theorem light_or_paid (h : Falling x) {size : Option Nat} {spare i k need : Nat} {prices : List Nat}
    {light : List Ranks} {z : Nat → Nat} {S : Ranks} {c : R} (test : paid size spare prices i k need light)
    (priced : ∀ m, prices.getD m 0 = z (i + m)) (known : ∀ e ∈ light, listSum e x ≤ c) (among : Among S i k)
    (within : ∀ n ∈ size, ∀ j ∈ S, j < n) :
    listSum S x ≤ c ∨ need + spare * S.length ≤ (S.map z).sum + spare * k := by
  induction prices generalizing i k need light S c <;> unfold paid at test <;>
    simp only [Bool.or_eq_true, List.any_eq_true, Nat.beq_eq] at test <;>
    obtain (rfl | ⟨e, mem, heavier⟩) | test := test
  case nil.inl.inl | cons.inl.inl => exact .inr (by have := Nat.mul_le_mul_left spare among.few; omega)
  case nil.inl.inr | cons.inl.inr => exact .inl (Std.le_trans (le_of_outweighs h among heavier) (known e mem))
  case nil.inr =>
    simp only [Bool.and_eq_true, Bool.or_eq_true, Option.any_eq_true, Nat.ble_eq] at test
    obtain ⟨⟨n, sized, over⟩, test⟩ := test
    obtain rfl : S = [] := List.eq_nil_iff_forall_not_mem.2 fun j mem => by
      have := within n sized j mem; have := among.late j mem; omega
    match light, test with
    | _, .inl enough => exact .inr (by simpa using enough)
    | e :: _, .inr _ => exact .inl (Std.le_trans (h.sum_nonneg e) (known e (.head _)))
  case cons.inr price rest ih =>
    obtain _ | k := k
    · cases test
    obtain ⟨without, with_it⟩ := Bool.and_eq_true_iff.1 test
    have later (m) : rest.getD m 0 = z (i + 1 + m) := Nat.add_right_comm i m 1 ▸ priced (m + 1)
    by_cases mem : i ∈ S
    case neg =>
      exact ih without later known
        ⟨among.rising, fun j hj => Nat.lt_of_le_of_ne (among.late j hj) fun e => mem (e ▸ hj), among.few⟩ within
    obtain _ | ⟨j, S⟩ := S
    · cases mem
    obtain rfl : i = j := (List.mem_cons.1 mem).resolve_right fun hi => Nat.lt_irrefl i (among.tail.late i hi)
    refine (ih (c := c - x i) with_it later (fun e mem => ?_) among.tail
      fun n hn j hj => within n hn j (.tail _ hj)).imp (fun _ => ?_) fun _ => ?_
    · obtain ⟨_ | ⟨j, e'⟩, listed, left⟩ := List.mem_filterMap.1 mem
      · cases left
      obtain ⟨first, rfl⟩ : j ≤ i ∧ e' = e := by simpa [matched, Bool.cond_eq_ite] using left
      have whole := known _ listed
      have := h.falls first
      rw [listSum] at whole; clear ih known; grind_linarith
    · rw [listSum]; clear ih known; grind_linarith
    · have : price = z i := priced 0
      simp only [List.length_cons, List.map_cons, List.sum_cons, Nat.mul_succ]; omega

end Innovation.Prover.Ranked
