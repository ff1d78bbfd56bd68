import Innovation.Bounds.FlatExample
import Innovation.Framework.Factoids

/-!
# An example of Kalai and Vempala's model

Take the flat prior on documents. The documents of a set `S` each hold a factoid of their own, and all others hold the
empty fact. The prior is then regular and sparse, and the monofacts are the singletons in `S`.
-/

namespace Innovation.Factoids

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {K : Nat} (S : Ω → Prop)

open Classical in
/-- Each document of a set $S$ holds a factoid of its own, and all other documents hold the empty fact. -/
noncomputable def ofSet : Factoids Ω (Option {x // S x}) := ⟨fun x => if mem : S x then some ⟨x, mem⟩ else none, none⟩

private theorem of_eq_some {x : Ω} {y : {x // S x}} : (ofSet S).of x = some y ↔ x = y.1 := by
  obtain ⟨y, mem⟩ := y
  simp only [ofSet]; grind

private theorem law_some (L : Distribution R Ω) (y : {x // S x}) : (ofSet S).law L (some y) = L y.1 :=
  (L.mass_congr fun _ => eq_comm.trans (of_eq_some S)).trans (L.mass_singleton y.1)

private theorem F_some (L : Distribution R Ω) (y : {x // S x}) :
    (ofSet S).F ((ofSet S).law L) (some y) ↔ Innovation.F L y.1 := by
  rw [F, law_some]; exact or_iff_left nofun

private theorem card_option (A : Option {x // S x} → Prop) (B : Ω → Prop) (same : ∀ y, A (some y) ↔ B y.1) :
    (card A : R) = indicator (A none) + card fun x => S x ∧ B x := by
  rw [← sum_indicator, sum_option, sum_indicator, card_congr same, card_subtype]

theorem ofSet_regular (symmetric : Symmetric D) (n : Nat) : (ofSet S).Regular D n := by
  have unseen {X : Corpus Ω} {y} (h : (ofSet S).U X (some y)) : Innovation.U X y.1 := fun mem =>
    h (.inl (List.mem_map.2 ⟨y.1, mem, (of_eq_some S).2 rfl⟩))
  intro X _ possible y z hy hz
  match y, z with
  | none, _ => exact (hy (.inr rfl)).elim
  | _, none => exact (hz (.inr rfl)).elim
  | some y, some z =>
    simp only [F_some, law_some]
    exact ⟨symmetric.regularFacts X possible _ _ (unseen hy) (unseen hz),
      symmetric.regularProbabilities X possible _ _ (unseen hy) (unseen hz)⟩

theorem ofSet_sparse [Exponential R] {s : R} (sparse : Innovation.Sparse D K)
    (room : K + 1 ≤ exp (-s) * (card S - K)) : (ofSet S).Sparse D s := sparse.mono fun L few => by
  have few := (natCast_le (R := R)).2 (Nat.le_trans (card_mono (A := fun x => S x ∧ Innovation.F L x) fun _ => (·.2)) few)
  have total := congrArg (Nat.cast (R := R)) (card_split S (Innovation.F L))
  rw [card_option S _ _ (F_some S L), card_option S (H _ _) (¬Innovation.F L ·) fun y => not_congr (F_some S L y),
    indicator_of (P := F _ _ none) (.inr rfl), indicator_of_not (P := H _ _ none) (· (.inr rfl))]
  rw [total, Semiring.natCast_add] at room
  clear total
  generalize (card fun x => S x ∧ Innovation.F L x : R) = a, (card fun x => S x ∧ ¬Innovation.F L x : R) = b,
    (K : R) = k at *
  have := mul_le_mul_of_nonneg_left few (exp_nonneg (-s))
  grind_linarith

/-- The monofact rates of a set and of its complement add up to the singleton rate. -/
theorem ofSet_MF_add (X : Corpus Ω) : (ofSet S).MF X + (ofSet (¬S ·)).MF X = (singletonRate some X : R) := by
  have count (S : Ω → Prop) :
      (card fun y => timesSeen (ofSet S).nonempty X y = 1 : R) = card fun x => timesSeen some X x = 1 ∧ S x := by
    rw [card_option S _ (timesSeen some X · = 1) fun y => ?_, indicator_of_not, AddCommMonoid.zero_add,
      card_congr fun _ => and_comm]
    · rw [timesSeen_eq_zero_iff.2 fun x _ h => ((nonempty_eq_some _).1 h).2 rfl]; exact Nat.zero_ne_one
    · refine iff_of_eq (congrArg (· = 1) (List.countP_congr fun x _ => ?_))
      simp only [decide_eq_true_eq, nonempty_eq_some, of_eq_some, Option.some.injEq]
      exact and_iff_left nofun
  simp only [MF, singletonRate, count, Field.div_eq_mul_inv]
  rw [← Semiring.right_distrib, ← Semiring.natCast_add, ← card_split]

theorem ofSet_MF_le (X : Corpus Ω) : (ofSet S).MF X ≤ (1 + card S : R) / X.length := by
  refine div_le_div_of_nonneg_right ?_ natCast_nonneg
  refine Std.le_trans (natCast_le.2 (card_mono (B := fun _ => True) fun _ _ => trivial)) (Std.le_of_eq ?_)
  rw [card_option S _ (fun _ => True) fun _ => .rfl, indicator_of trivial, card_congr fun _ => and_iff_left trivial]

end Innovation.Factoids
