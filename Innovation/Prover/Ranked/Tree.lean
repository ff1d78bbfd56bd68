import Innovation.Prover.Ranked.Weights

/-!
# A case split on which sets are heavy

Call a set heavy if it weighs more than `c`, a fixed share of the whole. A tree asks of one set after another whether
it is heavy. At each leaf either no weights give those answers, or there are prices under which every set that may
still be heavy is dear. A solver proposes the tree, and the kernel checks it.

## Main statements

* `Tree.exists_tariff`: if the check passes, then for any weights the prices of some leaf are right.
-/

namespace Innovation.Prover.Ranked

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] {x : Nat → R} {c : R}

/-- Prices under which every set is to cost at least `floor`, and a heavy one `extra` more. -/
structure Tariff where
  /-- The price of each statement, by rank. The others are free. -/
  prices : List Nat
  /-- The price of an empty place in a set. -/
  spare : Nat
  /-- The least that a set costs. -/
  floor : Nat
  /-- How much more a heavy set costs. -/
  extra : Nat

/-- A leaf names an earlier answer by how many of the same kind have come since. -/
inductive Tree
  /-- Is this set heavy? -/
  | ask (set : Ranks) (yes no : Tree)
  /-- These multiples of heavy sets cannot outweigh those of light sets and of the whole. -/
  | absurd (whole : Nat) (heavy light : List (Nat × Nat))
  /-- The tariff is right, as these sets are light. -/
  | price (tariff : Tariff) (light : List Nat)

/-- The sets have at most `k` statements, and a heavy one has more than `share/parts` of the weight. -/
structure Question where
  /-- The most statements in a set. -/
  k : Nat
  /-- The numerator of the share. -/
  share : Nat
  /-- Its denominator. -/
  parts : Nat
  /-- The number of statements, if the tree is for one only. -/
  size : Option Nat

/-- Each multiplier, with the set that it names. -/
def pick (known : List Ranks) (uses : List (Nat × Nat)) : List (Nat × Ranks) :=
  uses.filterMap fun use => known[use.2]?.map (use.1, ·)

/-- Adds multiples of sets to some coefficients. -/
def spread (start : List Nat) (sets : List (Nat × Ranks)) : List Nat :=
  sets.foldr (fun set v => set.2.foldr (raise set.1) v) start

/-- The sum of the multipliers. -/
def multiples (sets : List (Nat × Ranks)) : Nat := (sets.map (·.1)).sum

/-- Every leaf is right, given the sets known to be heavy and light, and every tariff is `good`. -/
def Tree.check (q : Question) (good : Tariff → Bool) : Tree → List Ranks → List Ranks → Bool
  | .ask set yes no, heavy, light => yes.check q good (set :: heavy) light && no.check q good heavy (set :: light)
  | .absurd whole ups downs, heavy, light =>
    let left := spread [] (pick heavy ups)
    Nat.blt 0 (multiples (pick heavy ups)) &&
      (whole * q.parts + multiples (pick light downs)).ble (multiples (pick heavy ups)) &&
      below left (spread (List.replicate left.length (whole * q.share)) (pick light downs)) 0
  | .price t uses, _, light => good t && paid q.size t.spare t.prices 0 q.k t.floor [] &&
      paid q.size t.spare t.prices 0 q.k (t.floor + t.extra) (uses.filterMap (light[·]?))

private theorem of_mem_pick {known : List Ranks} {uses : List (Nat × Nat)} {set : Nat × Ranks}
    (h : set ∈ pick known uses) : set.2 ∈ known := by
  simp only [pick, List.mem_filterMap, Option.map_eq_some_iff] at h
  obtain ⟨_, _, _, listed, rfl⟩ := h
  exact List.mem_of_getElem? listed

private theorem dot_spread (start : List Nat) (set : Nat × Ranks) (sets : List (Nat × Ranks)) :
    dot x 0 (spread start (set :: sets)) = set.1 * listSum set.2 x + dot x 0 (spread start sets) := by
  rw [spread, List.foldr_cons, ← spread]
  induction set.2 with
  | nil => rw [List.foldr_nil, listSum]; grobner
  | cons j e ih => rw [List.foldr_cons, dot_raise, ih, listSum, Nat.zero_add]; grobner

private theorem multiples_cons (set : Nat × Ranks) (sets : List (Nat × Ranks)) :
    multiples (set :: sets) = set.1 + multiples sets := rfl

private theorem spread_light (start : List Nat) {sets : List (Nat × Ranks)} (h : ∀ set ∈ sets, listSum set.2 x ≤ c) :
    dot x 0 (spread start sets) ≤ multiples sets * c + dot x 0 start := by
  induction sets with
  | nil => simp [spread, multiples, Semiring.natCast_zero, Semiring.zero_mul, AddCommMonoid.zero_add]
  | cons set sets ih =>
    rw [dot_spread, multiples_cons, Semiring.natCast_add, Semiring.right_distrib, Semiring.add_assoc]
    exact OrderedAdd.add_le_add (mul_le_mul_of_nonneg_left (h set (.head _)) natCast_nonneg)
      (ih fun _ mem => h _ (.tail _ mem))

private theorem spread_heavy {sets : List (Nat × Ranks)} (h : ∀ set ∈ sets, c < listSum set.2 x) :
    multiples sets * c ≤ dot x 0 (spread [] sets) ∧
      (0 < multiples sets → multiples sets * c < dot x 0 (spread [] sets)) := by
  induction sets with
  | nil => simp [spread, multiples, dot, Semiring.natCast_zero, Semiring.zero_mul]
  | cons set sets ih =>
    obtain ⟨weak, strict⟩ := ih fun _ mem => h _ (.tail _ mem)
    have first := mul_le_mul_of_nonneg_left (Std.le_of_lt (h set (.head _))) (natCast_nonneg (a := set.1))
    rw [dot_spread, multiples_cons, Semiring.natCast_add, Semiring.right_distrib]
    refine ⟨OrderedAdd.add_le_add first weak, fun some => ?_⟩
    rcases Nat.eq_zero_or_pos set.1 with zero | positive
    · exact Std.lt_of_lt_of_le ((OrderedAdd.add_lt_right_iff _).1 (strict (by omega)))
        (OrderedAdd.add_le_add first (Std.le_refl _))
    · exact Std.lt_of_lt_of_le ((OrderedAdd.add_lt_left_iff _).1
        (OrderedRing.mul_lt_mul_of_pos_left (h set (.head _)) (natCast_pos positive)))
        (OrderedAdd.add_le_add (Std.le_refl _) weak)

theorem Tree.exists_tariff {q : Question} {good : Tariff → Bool} (h : Falling x) (hc : 0 ≤ c)
    (total : ∀ n, q.share * listSum (List.range n) x ≤ q.parts * c) {tree : Tree} {heavy light : List Ranks}
    (test : tree.check q good heavy light) (heavies : ∀ e ∈ heavy, c < listSum e x)
    (lights : ∀ e ∈ light, listSum e x ≤ c) :
    ∃ t, good t ∧ ∀ S, Among S 0 q.k → (∀ n ∈ q.size, ∀ j ∈ S, j < n) →
      t.floor + t.spare * S.length ≤ (S.map (t.prices.getD · 0)).sum + t.spare * q.k ∧
      (c < listSum S x → t.floor + t.extra + t.spare * S.length ≤ (S.map (t.prices.getD · 0)).sum + t.spare * q.k) := by
  induction tree generalizing heavy light <;> simp only [check, Bool.and_eq_true, Nat.ble_eq, Nat.blt_eq] at test
  case ask set _ _ yes no =>
    by_cases answer : c < listSum set x
    · exact yes test.1 (List.forall_mem_cons.2 ⟨answer, heavies⟩) lights
    · exact no test.2 heavies (List.forall_mem_cons.2 ⟨Std.not_lt.1 answer, lights⟩)
  case absurd whole ups downs =>
    obtain ⟨⟨some, more⟩, order⟩ := test
    have left := (spread_heavy fun _ mem => heavies _ (of_mem_pick (uses := ups) mem)).2 some
    have middle := dot_le_of_below h 0 order
    generalize (spread [] (pick heavy ups)).length = n at middle
    have right := spread_light (List.replicate n (whole * q.share)) fun _ mem =>
      lights _ (of_mem_pick (uses := downs) mem)
    have all := mul_le_mul_of_nonneg_left (total n) (natCast_nonneg (a := whole))
    have more := mul_le_mul_of_nonneg_right ((natCast_le (R := R)).2 more) hc
    simp only [dot_replicate, ← List.range_eq_range', Semiring.natCast_add, Semiring.natCast_mul,
      Semiring.natCast_zero, Semiring.zero_mul, Semiring.right_distrib, Semiring.mul_assoc] at middle right more
    exfalso; clear total heavies lights order some; grind_linarith
  case price t uses =>
    refine ⟨t, test.1.1, fun S among within => ⟨?_, fun heavy => ?_⟩⟩
    · refine (light_or_paid (c := listSum S x - 1) h test.1.2 (by simp) nofun among within).resolve_left ?_
      clear total heavies lights test; grind_linarith
    · refine (light_or_paid h test.2 (by simp) (fun e mem => ?_) among within).resolve_left (Std.not_le.2 heavy)
      obtain ⟨_, _, listed⟩ := List.mem_filterMap.1 mem
      exact lights e (List.mem_of_getElem? listed)

end Innovation.Prover.Ranked
