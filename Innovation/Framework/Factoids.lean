import Innovation.Framework.Content

/-!
# Kalai and Vempala's model, in full

A world `L`, their `D_L`, is a distribution on documents, and a corpus is drawn from it. Each document holds one factoid,
which may be the empty fact `⊥`. That is always a fact, always observed, and never a monofact.

## Main definitions

* `Factoids Doc Y`: their `f` and `⊥`. `f.law L` is their `f ∘ D_L`.
* `f.F`, `f.H`, `f.O`, `f.U` and the monofact rate `f.MF` (section 4.1, equations 4 and 5).
* `f.Sparse` (Assumption 1); `f.RRegularFacts`, `f.RRegularProbabilities` and `f.Regular` (Definitions 3 and 4).
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Doc Y : Type} [FiniteType Doc] [FiniteType Y]

/-- The law of $f(x)$ for $x \sim p$: $(f \circ p)(y) = \sum_{x : f(x) = y} p(x)$. -/
noncomputable def Distribution.induced (p : Distribution R Doc) (f : Doc → Y) : Distribution R Y where
  weight y := p.mass (y = f ·)
  nonneg _ := p.mass_nonneg _
  sum_one := (sum_fibres f p).trans p.sum_one

theorem Distribution.induced_mass (p : Distribution R Doc) (f : Doc → Y) (A : Y → Prop) :
    (p.induced f).mass A = p.mass fun x => A (f x) := by
  simp only [induced, mass, ← sum_mul_left]
  rw [sum_comm]
  refine sum_congr fun x => ?_
  simp only [CommSemiring.mul_left_comm (indicator (A _) : R)]
  exact sum_indicator_eq (f x) fun y => indicator (A y) * p x

/-- Each document $x$ holds one factoid $f(x) \in Y$. One factoid, $\bot$, is the empty fact. -/
structure Factoids (Doc Y : Type) where
  /-- The factoid of a document. -/
  of : Doc → Y
  /-- The empty fact. -/
  empty : Y

namespace Factoids

variable (f : Factoids Doc Y)

/-- The law $f \circ L$ of the factoid of a document that is drawn from $L$. -/
noncomputable def law (L : Distribution R Doc) : Distribution R Y := L.induced f.of

/-- The facts are the factoids that the world can give, and the empty one: $F = \mathrm{supp}(p) \cup \{\bot\}$. -/
def F (p : Distribution R Y) : Y → Prop := fun y => 0 < p y ∨ y = f.empty

/-- The hallucinations are the factoids that are not facts: $H = Y \setminus F$. -/
def H (p : Distribution R Y) : Y → Prop := fun y => ¬f.F p y

/-- The observed factoids are those of the corpus, and the empty one: $O = \{f(x) : x \in X\} \cup \{\bot\}$. -/
def O (X : Corpus Doc) : Y → Prop := fun y => y ∈ X.map f.of ∨ y = f.empty

/-- The unobserved factoids are all the others: $U = Y \setminus O$. -/
def U (X : Corpus Doc) : Y → Prop := fun y => ¬f.O X y

open Classical in
/-- The factoid $f(x)$ of a document, unless that is $\bot$. -/
noncomputable def nonempty (x : Doc) : Option Y := if f.of x = f.empty then none else some (f.of x)

/-- The monofact rate $\widehat{\mathrm{MF}}$: the number of factoids other than $\bot$ that exactly one document of
the corpus holds, divided by $n$. -/
noncomputable def MF (X : Corpus Doc) : R := singletonRate f.nonempty X

variable (D : MetaDistribution R Doc) (n : Nat) (r : R)

/-- The prior is $s$-sparse: with probability 1, $|F| \le e^{-s}|H|$. -/
def Sparse [Exponential R] (s : R) : Prop :=
  D.Surely fun L => (card (f.F (f.law L)) : R) ≤ exp (-s) * card (f.H (f.law L))

/-- The prior has $r$-regular facts: for each corpus $X$ of size $n$ that can occur, and each $y \in U$, $\Pr[y \in F
\mid X] \le r \, \mathbb{E}[\,|F \cap U| \mid X]/|U|$. -/
def RRegularFacts : Prop := ∀ X, X.length = n → Possible D X → ∀ y, f.U X y →
  Pr[L ~ D, f.F (f.law L) y | X] ≤ r * (𝔼[L ~ D, (card fun z => f.U X z ∧ f.F (f.law L) z : R) | X] / card (f.U X))

/-- The prior has $r$-regular probabilities: for each corpus $X$ of size $n$ that can occur, and each $y \in U$,
$\mathbb{E}[p(y) \mid X] \le r \, \mathbb{E}[p(U) \mid X]/|U|$. -/
def RRegularProbabilities : Prop := ∀ X, X.length = n → Possible D X → ∀ y, f.U X y →
  𝔼[L ~ D, f.law L y | X] ≤ r * (𝔼[L ~ D, (f.law L).mass (f.U X) | X] / card (f.U X))

/-- The prior is regular: given each corpus $X$ of size $n$ that can occur, all $y \in U$ have the same $\Pr[y \in F
\mid X]$, and the same $\mathbb{E}[p(y) \mid X]$. -/
def Regular : Prop := ∀ X, X.length = n → Possible D X → ∀ y y', f.U X y → f.U X y' →
  Pr[L ~ D, f.F (f.law L) y | X] = Pr[L ~ D, f.F (f.law L) y' | X] ∧ 𝔼[L ~ D, f.law L y | X] = 𝔼[L ~ D, f.law L y' | X]

theorem nonempty_eq_some {x : Doc} {y : Y} : f.nonempty x = some y ↔ f.of x = y ∧ y ≠ f.empty := by
  unfold nonempty; grind

/-- The model, as the argument sees it. -/
noncomputable def content : Content R Doc Y where
  law := f.law
  facts L := f.F (f.law L)
  seen := f.O
  label := f.nonempty
  missing L X := by
    rw [law, L.induced_mass]
    refine L.mass_congr fun x => ?_
    simp only [timesSeen_eq_zero_iff, Ne, nonempty_eq_some, O, List.mem_map]
    grind
  facts_of_pos _ _ := .inl
  facts_of_seen L _ consistent _ := Or.imp_left fun mem =>
    have ⟨x, drawn, holds⟩ := List.mem_map.1 mem
    L.mass_pos_iff.2 ⟨x, holds.symm, consistent x drawn⟩
  card_seen X := Nat.le_trans (card_or_le _ _) <| Nat.add_le_add
    (X.length_map f.of ▸ card_mem_le_length _) (Nat.le_of_eq (card_singleton _))

variable {f D n r}

theorem Regular.facts (regular : f.Regular D n) (hr : 1 ≤ r) : f.RRegularFacts D n r := fun X length possible =>
  Content.RegularFacts.of_equal (S := f.content) possible hr fun y z hy hz => (regular X length possible y z hy hz).1

theorem Regular.probabilities (regular : f.Regular D n) (hr : 1 ≤ r) : f.RRegularProbabilities D n r :=
  fun X length possible => Content.RegularProbabilities.of_equal (S := f.content) possible hr
    fun y z hy hz => (regular X length possible y z hy hz).2

end Factoids

end Innovation
