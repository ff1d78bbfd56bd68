import Innovation.Math.ListSum
import Innovation.Witness.Calculator
import Innovation.Witness.Fold

/-!
# Many points, few kinds

A binder ranges over many statements, and `Pr` over many worlds, but each is of one of a few kinds. A *tally* lists
the kinds with their weights. Sums, maxima and quantifiers are computed from it, in one way for statements and worlds.

## Main definitions

* `Tally μ kind l`: the points of each kind weigh what the list says.
* `Truth.all`, `Calculator.sum` and `Calculator.largest`.

## Main statements

* `Tally.all`, `Tally.sum` and `Tally.largest`: they are right.
-/

namespace Innovation.Witness

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {ι α V : Type} [FiniteType ι]

noncomputable section

/-- The kinds that occur. -/
def occurring (l : List (Nat × α)) : List (Nat × α) := select l fun x => (nat_lit 1).ble x.1

/-- Every kind passes a test. -/
def Truth.all (l : List (Nat × α)) (test : α → Truth) : Truth :=
  l.rec .yes fun x _ rest => x.rec fun _ s => (test s).and rest

/-- The weighted sum of `f` over the kinds that pass a test. -/
def Calculator.sum (C : Calculator V) (l : List (Nat × α)) (test : α → Truth) (f : α → V) : V :=
  l.rec (C.ofNat (nat_lit 0)) fun x _ rest => x.rec fun n s =>
    (test s).rec (C.add ((n.beq (nat_lit 1)).rec (C.mul (C.ofNat n) (f s)) (f s)) rest) rest C.unknown

/-- The maximum of `f` over the kinds that pass a test; 0 if none does. -/
def Calculator.largest (C : Calculator V) (l : List (Nat × α)) (test : α → Truth) (f : α → V) : V :=
  (every l fun x => (test x.2).rec true true false).rec C.unknown <|
    (select l fun x => (test x.2).isYes).rec (C.ofNat 0) fun x later _ =>
      later.rec (f x.2) fun y _ rest => C.max (f y.2) rest

end

/-- `l` lists the kinds of the points of positive weight, and what those of each kind weigh together. -/
structure Tally (μ : ι → R) (kind : ι → α) (l : List (Nat × α)) : Prop where
  /-- No weight is negative. -/
  nonneg : ∀ i, 0 ≤ μ i
  /-- Each kind occurs. -/
  pos : ∀ x ∈ l, 0 < x.1
  /-- A sum of what depends only on the kind. -/
  sum_eq : ∀ f : α → R, ∑ i, μ i * f (kind i) = listSum l fun x => x.1 * f x.2

namespace Tally

variable {μ : ι → R} {kind : ι → α} {l : List (Nat × α)}

theorem of_sum_eq (nonneg : ∀ i, 0 ≤ μ i)
    (h : ∀ f : α → R, ∑ i, μ i * f (kind i) = listSum l fun x => x.1 * f x.2) : Tally μ kind (occurring l) := by
  rw [occurring, select_eq]
  refine ⟨nonneg, fun x mem => Nat.le_of_ble_eq_true (List.mem_filter.1 mem).2, fun f => ?_⟩
  rw [h, listSum_filter]
  refine listSum_congr_mem fun (n, s) _ => ?_
  cases n <;> simp [indicator, Semiring.natCast_zero, Semiring.zero_mul, Semiring.one_mul]

variable (tally : Tally μ kind l)
include tally

/-- A kind is listed exactly when a point of positive weight has it. -/
theorem forall_iff (A : α → Prop) : (∀ x ∈ l, A x.2) ↔ ∀ i, 0 < μ i → A (kind i) := by
  have same := tally.sum_eq fun s => indicator (¬A s)
  constructor
  · intro all i pos
    have := le_sum (f := fun i => μ i * indicator (¬A (kind i)))
      (fun i => mul_nonneg (tally.nonneg i) (indicator_nonneg _)) i
    rw [same, listSum_eq_zero (by grind)] at this
    grind
  · intro all
    rw [sum_eq_zero fun i => by have := tally.nonneg i; have := all i; grind] at same
    have pos x (mem : x ∈ l) : (0 : R) < x.1 := natCast_pos (tally.pos x mem)
    suffices 0 ≤ listSum l (fun x => (x.1 : R) * indicator (¬A x.2)) ∧
      (listSum l (fun x => (x.1 : R) * indicator (¬A x.2)) ≤ 0 → ∀ x ∈ l, A x.2) from this.2 (Std.le_of_eq same.symm)
    clear same tally all
    induction l with
    | nil => simp [listSum]
    | cons x l ih =>
      rw [List.forall_mem_cons] at pos ⊢
      have := ih pos.2
      have := pos.1
      rw [listSum]; grind

/-- Among the points of each kind, one at which `F` is largest. -/
private theorem exists_top (F : ι → R) : ∃ top : α → R,
    (∀ x ∈ l, ∃ i, 0 < μ i ∧ kind i = x.2 ∧ top x.2 = F i) ∧ ∀ i, 0 < μ i → F i ≤ top (kind i) := by
  refine ⟨fun s => Innovation.largest (fun i => 0 < μ i ∧ kind i = s) F, fun x mem => ?_,
    fun i pos => le_largest F ⟨pos, rfl⟩⟩
  have occurs := (tally.forall_iff fun s => ∃ i, 0 < μ i ∧ kind i = s).2 (fun i pos => ⟨i, pos, rfl⟩) x mem
  have ⟨pos, same⟩ := (exists_largest occurs F).choose_spec.1
  exact ⟨_, pos, same, dif_pos occurs⟩

variable {A : ι → Prop} {F : ι → R} {test : α → Truth} {f : α → V} {C : Calculator V} (S : C.Sound R)
  (tells : ∀ i, (test (kind i)).Tells (A i))
include tells

theorem all : (Truth.all l test).Tells (∀ i, 0 < μ i → A i) := by
  let B s := ∀ i, 0 < μ i → kind i = s → A i
  have each : ∀ x ∈ l, (test x.2).Tells (B x.2) := (tally.forall_iff fun s => (test s).Tells (B s)).2 fun i pos => by
    have := tells i
    cases h : test (kind i) <;> simp only [h, Truth.Tells, B] at this ⊢
    · exact fun j _ same => by simpa only [same, h, Truth.Tells] using tells j
    · exact fun all => this (all i pos rfl)
  refine Truth.Tells.congr (P := ∀ x ∈ l, B x.2) ?_ (by rw [tally.forall_iff]; grind only)
  clear tally
  induction l with
  | nil => exact fun _ => nofun
  | cons x l ih =>
    rw [List.forall_mem_cons] at each ⊢
    exact each.1.and (ih each.2)

variable (encloses : ∀ i, S.Encloses (f (kind i)) (F i))
include encloses

theorem sum : S.Encloses (C.sum l test f) (∑ i, μ i * (indicator (A i) * F i)) := by
  -- The sum lies between those that take the least and the greatest term of each kind.
  let G i := indicator (A i) * F i
  have sample (g : α → R) (h : ∀ x ∈ l, ∃ i, kind i = x.2 ∧ g x.2 = G i) :
      S.Encloses (C.sum l test f) (∑ i, μ i * g (kind i)) := by
    rw [tally.sum_eq]
    clear tally
    induction l with
    | nil => exact S.num 0
    | cons x l ih =>
      obtain ⟨⟨i, same, value⟩, later⟩ := List.forall_mem_cons.1 h
      obtain ⟨n, s⟩ := x
      obtain rfl : kind i = s := same
      show S.Encloses ((test (kind i)).rec (C.add ((n.beq 1).rec _ _) (C.sum l test f)) (C.sum l test f) _) _
      have told := tells i
      rw [listSum, value]
      cases outcome : test (kind i) <;> simp only [outcome, Truth.Tells, G] at told ⊢
      · rw [indicator_of told, Semiring.one_mul]
        refine S.add ?_ (ih later)
        cases one : n.beq 1
        · exact S.mul (S.ofNat n) (encloses i)
        · rw [Nat.eq_of_beq_eq_true one, Semiring.natCast_one, Semiring.one_mul]; exact encloses i
      · exact S.congr (ih later) (by rw [indicator_of_not told]; grobner)
      · exact S.unknown _
  have weighted {a b : ι → R} (h : ∀ i, 0 < μ i → a i ≤ b i) : ∑ i, μ i * a i ≤ ∑ i, μ i * b i := sum_mono fun i => by
    by_cases pos : 0 < μ i
    · exact mul_le_mul_of_nonneg_left (h i pos) (tally.nonneg i)
    · rw [Std.le_antisymm (Std.not_lt.1 pos) (tally.nonneg i), Semiring.zero_mul, Semiring.zero_mul]; exact Std.le_refl _
  obtain ⟨top, attained, above⟩ := tally.exists_top G
  obtain ⟨bottom, reached, below⟩ := tally.exists_top (-G ·)
  refine S.between (sample (-bottom ·) fun x mem => (reached x mem).imp fun _ h => ⟨h.2.1, by rw [h.2.2]; grobner⟩)
    (sample top fun x mem => (attained x mem).imp fun _ h => h.2) (weighted fun i pos => ?_) (weighted above)
  have := below i pos
  show _ ≤ G i
  generalize G i = term at this ⊢
  grind only

theorem largest (pos : ∀ i, 0 < μ i) : S.Encloses (C.largest l test f) (Innovation.largest A F) := by
  obtain ⟨top, attained, above⟩ := tally.exists_top F
  rw [Calculator.largest]
  cases known : every l _
  · exact S.unknown _
  generalize chosen : select l _ = members
  have mem_iff x : x ∈ members ↔ x ∈ l ∧ (test x.2).isYes := by rw [← chosen, select_eq, List.mem_filter]
  have covered i (h : A i) : ∃ x ∈ members, F i ≤ top x.2 := by
    obtain ⟨x, mem, same⟩ := (tally.forall_iff (∃ x ∈ l, · = x.2)).1 (fun x mem => ⟨x, mem, rfl⟩) i (pos i)
    refine ⟨x, (mem_iff x).2 ⟨mem, ?_⟩, same ▸ above i (pos i)⟩
    have decided := every_iff.1 known x mem
    have told := same ▸ tells i
    generalize test x.2 = outcome at decided told
    cases outcome <;> first | rfl | contradiction
  have reached x (mem : x ∈ members) : S.Encloses (f x.2) (top x.2) ∧ ∃ i, A i ∧ top x.2 = F i := by
    obtain ⟨i, -, same, value⟩ := attained x ((mem_iff x).1 mem).1
    exact ⟨value ▸ same ▸ encloses i, i, (tells i).of_isYes (same ▸ ((mem_iff x).1 mem).2), value⟩
  clear chosen mem_iff
  match members with
  | [] => exact S.congr (S.num 0) (dif_neg fun ⟨i, h⟩ => nomatch covered i h)
  | first :: later =>
    suffices ∃ z ∈ first :: later, (∀ y ∈ first :: later, top y.2 ≤ top z.2) ∧
        S.Encloses (later.rec (f first.2) fun y _ rest => C.max (f y.2) rest) (top z.2) by
      obtain ⟨z, mem, greatest, result⟩ := this
      obtain ⟨i, inside, value⟩ := (reached z mem).2
      refine S.congr result (Std.le_antisymm ?_ (value ▸ le_largest F inside))
      rw [Innovation.largest, dif_pos ⟨i, inside⟩]
      obtain ⟨y, listed, below⟩ := covered _ (exists_largest ⟨i, inside⟩ F).choose_spec.1
      exact Std.le_trans below (greatest y listed)
    have each x mem := (reached x mem).1
    clear covered reached known attained above tells encloses
    induction later with
    | nil => exact ⟨first, by simp, by simp, each first (by simp)⟩
    | cons y later ih =>
      obtain ⟨z, mem, greatest, result⟩ := ih fun x mem => each x (by grind)
      have both := S.max (each y (by simp)) result
      rcases maxOf_cases (top y.2) (top z.2) with ⟨order, value⟩ | ⟨order, value⟩
      · exact ⟨z, by grind, by grind, value ▸ both⟩
      · exact ⟨y, by simp, by grind, value ▸ both⟩

end Tally

end Innovation.Witness
