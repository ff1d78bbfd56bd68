import Innovation.Bounds.Tightness.Classes
import Innovation.Bounds.WorstCase
import Innovation.Papers.Notation
import Innovation.Papers.Settings

/-!
# The exact worst case, with one or two unobserved facts

Theorem 4.1 bounds `Pr[g(H) < t·g(U)]` by `k/((1 − t)·|U|)`. For `k ≤ 2` the numerator rounds down to the integer
strictly below it, and no further.
-/

namespace Innovation

open Lean.Grind Std Paper

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {K k m : Nat} {X : Corpus Ω} {t : R}

/-- With `k ≤ 2` unobserved facts, `Pr[g(H) < t·g(U)] ≤ (⌈k/(1 − t)⌉ − 1)/|U|`. -/
@[catalogued regularAt {
  id := "worst-case", title := "The worst case with one or two unobserved facts"
   standing := new, concerns := ["4.1-sharp"]
  meaning := "When at most two facts are unseen, this is the largest chance that less than a given share of what a
    model says beyond its corpus is false. This assumes that facts are rare, and that the corpus gives no hint which
    unseen statements are true."
  statement := r"Let $k$ be 1 or 2. Then for every $t < 1$ and every integer $m \ge k/(1-t) - 1$, $$\Pr\Bigl[g(H) < t
    \, g(U) \Bigm| X\Bigr] \le \frac{m}{|U|}.$$ The least such $m$ is $\lceil k/(1-t) \rceil - 1$."
  sketch := r"Scaled, $g$ is a fractional cover of the sets of unobserved facts on which the event occurs, with a
    total below $k/(1-t)$ in units of $1/k$. For $k \le 2$ a random threshold rounds it to whole units without
    raising the total. Each unit adds at most $1/|U|$ to the probability."
  sets := ["T"]
  claim := "(k = 1 or k = 2) and t < 1 and k/(1 - t) <= |T| + 1 -> Pr[g(H) < t*g(U)] <= |T|/|U|"
  notes := [r"The claim language has no integer parameter, so the size of a set $T$ stands for $m$."] }]
theorem worst_case (sparse : Sparse D K) (regular : RegularFactsAt D X) (A : LanguageModel R Ω)
    (possible : Possible D X) (unseen : K = |O| + k) (rank : k = 1 ∨ k = 2) (ht : t < 1)
    (ceiling : k / (1 - t) ≤ m + 1) :
    Pr[g(H) < t * g(U) | X] ≤ (m : R) / |U| := by
  refine Std.le_trans ((regular.unpredictable sparse possible).worst_case sparse (A X) unseen rank
    ((div_le_iff (OrderedAdd.sub_pos_iff.2 ht)).1 ceiling)) ?_
  rw [div_le_iff (natCast_pos (by omega)), unseen, Semiring.natCast_add]
  simp only [Field.div_eq_mul_inv]
  generalize (card (U X) : R)⁻¹ = x
  clear ceiling; grind_linarith

/-- For every `k`, the probability `(⌈k/(1 − t)⌉ − 1)/|U|` occurs once `U` is large. -/
@[catalogued {
  id := "worst-case-tight", title := "The worst case is attained"
  source := dasSrivastava, standing := tightness, tightens := ["worst-case"]
  meaning := "Some prior and some model attain the bound on the worst case."
  statement := r"Let $X$ be any corpus, and let $k = K - |O| \ge 1$ and $t < 1$. Let $m$ be an integer with $k \le m
    < k/(1-t)$ and $m + k \le |U|$. There are a $K$-sparse prior of finite support, under which $X$ is possible and
    has Regular Facts, and a model such that $$\Pr\Bigl[g(H) < t \, g(U) \Bigm| X\Bigr] = \frac{m}{|U|}.$$ For $t >
    0$ and large $U$, one can take $m = \lceil k/(1-t) \rceil - 1$. The prior need not have Regular Facts at other
    corpora."
  sketch := r"The model is uniform on $m$ unobserved statements. With probability $m/|U|$ the unobserved facts are
    $k$ of these, chosen at random, and otherwise $k$ of the rest."}]
theorem worst_case_tight (X : Corpus Ω) (k_pos : 1 ≤ k) (ht : t < 1) (between : k ≤ m ∧ m < k / (1 - t))
    (room : m + k ≤ |U|) :
    ∃ (D : MetaDistribution R Ω) (A : LanguageModel R Ω), RegularExample D X (|O| + k) ∧
      Pr[p ~ D, (A X).mass (H p) < t * (A X).mass (U X) | X] = (m : R) / |U| :=
  have ⟨D, g, regular, innovation, attained⟩ := exists_worst_case k_pos between.1 room
    ((lt_div_iff (OrderedAdd.sub_pos_iff.2 ht)).1 between.2) (Std.le_of_lt ht)
  ⟨D, fun _ => g, regular, by rwa [innovation, Semiring.mul_one]⟩

/-- Ten statements are unobserved, and $k = 2$ of them are facts. At $t = 1/2$ the result promises that $g(H) <
g(U)/2$ has probability at most $3/10$, and some prior and model attain that. Markov's inequality promises only
$4/10$. -/
@[instance_of "worst-case"]
theorem instance_worst_case : ∃ (D : MetaDistribution Rat (Fin 11)) (A : LanguageModel Rat (Fin 11)),
    RegularExample D [0] 3 ∧
      let chance := Pr[p ~ D, (A [0]).mass (H p) < 1 / 2 * (A [0]).mass (U [0]) | [0]]
      chance ≤ 3 / 10 ∧ chance ≥ 3 / 10 := by
  have ⟨seen, unseen⟩ := card_of_nodup (X := [(0 : Fin 11)]) (by decide) 1 10 rfl (size_fin _)
  obtain ⟨D, A, it, attained⟩ := worst_case_tight (R := Rat) (k := 2) (m := 3) (t := 1 / 2) [(0 : Fin 11)]
    (by decide) (by decide +kernel) (by decide +kernel) (by omega)
  have bound := worst_case (m := 3) (t := 1 / 2) it.sparse it.regular A it.possible rfl (.inr rfl)
    (by decide +kernel) (by decide +kernel)
  rw [unseen] at bound attained
  rw [seen] at it
  exact ⟨D, A, it, bound, Std.le_of_eq attained.symm⟩

end Innovation
