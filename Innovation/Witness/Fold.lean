import Innovation.Math.Sum
import Innovation.Witness.Fraction

/-!
# Folds for the kernel

The checker's loops. Each is a bare `List.rec`, which the kernel runs several times faster than the
structural recursion of `List.sum` or `List.filter`.

## Main definitions

* `total`, `product`, `select`, `mapped`, `joined`, `nth`, `has`, `every`, `everyPair` and `Fraction.sum`, each with
  the lemma that says what it computes.
-/

namespace Innovation.Witness

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {α β : Type}

/-- The sum of `f` over a list. -/
noncomputable def total (l : List α) (f : α → Nat) : Nat := l.rec (nat_lit 0) fun a _ rest => (f a).add rest

/-- The product of `f` over a list. -/
noncomputable def product (l : List α) (f : α → Nat) : Nat := l.rec (nat_lit 1) fun a _ rest => (f a).mul rest

/-- The members of a list that pass a test. -/
noncomputable def select (l : List α) (test : α → Bool) : List α :=
  l.rec [] fun a _ rest => (test a).rec rest (a :: rest)

/-- `f` of each member of a list. -/
noncomputable def mapped (l : List α) (f : α → β) : List β := l.rec [] fun a _ rest => f a :: rest

/-- The lists `f a`, one after another, and then `last`. -/
noncomputable def joined (l : List α) (f : α → List β) (last : List β := []) : List β :=
  l.rec last fun a _ rest => (f a).rec rest fun b _ later => b :: later

/-- `f` of the member at an index, or `default` if there is none. -/
noncomputable def nth (l : List α) (i : Nat) (default : β) (f : α → β) : β :=
  l.rec (motive := fun _ => Nat → β) (fun _ => default) (fun a _ later i => i.rec (f a) fun j _ => later j) i

/-- A number is in a list. -/
noncomputable def has (l : List Nat) (n : Nat) : Bool := l.rec false fun a _ rest => (a.beq n).rec rest true

/-- Every member of a list passes a test. -/
noncomputable def every (l : List α) (test : α → Bool) : Bool :=
  l.rec true fun a _ rest => (test a).rec false rest

/-- Every member of a list passes a test with each later member. -/
noncomputable def everyPair (l : List α) (test : α → α → Bool) : Bool :=
  l.rec true fun a later rest => (every later (test a)).rec false rest

/-- `n` if `test` holds, and 0 if not. -/
noncomputable def only (test : Bool) (n : Nat) : Nat := test.rec (nat_lit 0) n

/-- The sum of `f` over a list. -/
noncomputable def Fraction.sum (l : List α) (f : α → Fraction) : Fraction :=
  l.rec (ofNat (nat_lit 0)) fun a _ rest => (f a).add rest

@[simp] theorem total_nil (f : α → Nat) : total [] f = 0 := rfl

@[simp] theorem total_cons (a : α) (l : List α) (f : α → Nat) : total (a :: l) f = f a + total l f := rfl

@[simp] theorem product_nil (f : α → Nat) : product [] f = 1 := rfl

@[simp] theorem product_cons (a : α) (l : List α) (f : α → Nat) : product (a :: l) f = f a * product l f := rfl

theorem total_le_total {l : List α} {f g : α → Nat} (h : ∀ a ∈ l, f a ≤ g a) : total l f ≤ total l g := by
  induction l <;> simp_all [Nat.add_le_add]

theorem total_congr {l : List α} {f g : α → Nat} (h : ∀ a ∈ l, f a = g a) : total l f = total l g := by
  induction l <;> simp_all

theorem product_congr {l : List α} {f g : α → Nat} (h : ∀ a ∈ l, f a = g a) : product l f = product l g := by
  induction l <;> simp_all

theorem product_one (l : List α) : product l (fun _ => 1) = 1 := by induction l <;> simp [*]

theorem product_mul (l : List α) (f g : α → Nat) : product l f * product l g = product l fun a => f a * g a := by
  induction l with
  | nil => rfl
  | cons a l ih => simp only [product_cons, ← ih]; ac_rfl

theorem only_eq (test : Bool) (n : Nat) : only test n = if test then n else 0 := by cases test <;> rfl

theorem select_eq (l : List α) (test : α → Bool) : select l test = l.filter test := by
  induction l with
  | nil => rfl
  | cons a l ih =>
    show ((test a).rec (select l test) (a :: select l test) : List α) = _
    cases h : test a <;> simp [h, ih]

theorem mapped_eq (l : List α) (f : α → β) : mapped l f = l.map f := by
  induction l with
  | nil => rfl
  | cons a l ih => exact congrArg (f a :: ·) ih

theorem joined_eq (l : List α) (f : α → List β) (last : List β) : joined l f last = l.flatMap f ++ last := by
  induction l with
  | nil => rfl
  | cons a l ih =>
    show ((f a).rec (joined l f last) fun b _ later => b :: later : List β) = _
    rw [ih, List.flatMap_cons, List.append_assoc]
    induction f a with
    | nil => rfl
    | cons b _ ih => exact congrArg (b :: ·) ih

theorem nth_eq (l : List α) (i : Nat) (default : β) (f : α → β) : nth l i default f = l[i]?.elim default f := by
  induction l generalizing i with
  | nil => rfl
  | cons a l ih => cases i <;> first | rfl | exact ih _

@[simp] theorem every_iff {l : List α} {test : α → Bool} : every l test ↔ ∀ a ∈ l, test a := by
  induction l with
  | nil => simp [every]
  | cons a l ih =>
    show (test a).rec false (every l test) = true ↔ _
    cases h : test a <;> simp [h, ih]

@[simp] theorem everyPair_iff {l : List α} {test : α → α → Bool} :
    everyPair l test ↔ l.Pairwise fun a b => test a b := by
  induction l with
  | nil => simp [everyPair]
  | cons a l ih =>
    show (every l (test a)).rec false (everyPair l test) = true ↔ _
    rw [List.pairwise_cons, ← every_iff, ← ih]
    cases every l (test a) <;> simp

theorem natCast_total (l : List α) (f : α → Nat) : (total l f : R) = listSum l fun a => (f a : R) := by
  induction l <;> simp [listSum, Semiring.natCast_add, Semiring.natCast_zero, *]

theorem natCast_only (test : Bool) (n : Nat) : (only test n : R) = indicator (test = true) * (n : R) := by
  cases test <;> simp [only_eq, indicator] <;> grind

theorem Fraction.value_sum (l : List α) (f : α → Fraction) :
    ((sum l f).value : R) = listSum l fun a => (f a).value := by
  induction l with
  | nil => exact (value_ofNat 0).trans Semiring.natCast_zero
  | cons a l ih => exact (value_add _ _).trans (congrArg _ ih)

end Innovation.Witness
