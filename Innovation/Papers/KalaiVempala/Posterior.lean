import Innovation.Bounds.KalaiVempala
import Innovation.Catalogue.Attribute
import Innovation.Framework.Content

/-!
# Kalai and Vempala: from Theorem 1 to the corollaries

The steps that they take at one corpus, without documents or the empty fact. Markov's inequality turns Theorem 1 into
a likely bound, and sparsity and regularity make its error term small.
-/

namespace Innovation

/-- A prior and a corpus that can occur. -/
def Catalogue.atCorpus : Catalogue.Entry where
  kind := "Lemma"
  source := .kalaiVempala
  standing := .known
  statement := r"Let a world $p$, a distribution on a finite set of statements, be drawn from a prior, and a corpus $X$
    from $p$. The facts $F$ are the support of $p$, and $H$ holds the other statements. The statements of $X$ form $O$,
    and the others $U$. Fix a corpus $X$ of positive probability."

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {X : Corpus Ω} {r s δ : R}

/-- Regular is the same as 1-regular. -/
@[catalogued atCorpus {
  id := "kv-regular", title := "Regular is 1-regular", printedAs := "Section 4.1", concerns := ["kv-corollary-3"]
  meaning := "If no unseen statement is likelier than the average one, then all are equally likely."
  statement := r"All $y \in U$ have the same $\Pr[y \in F \mid X]$ if and only if each has $\Pr[y \in F \mid X] \le
    \mathbb{E}[\,|F \cap U| \mid X]/|U|$. All have the same $\mathbb{E}[p(y) \mid X]$ if and only if each has
    $\mathbb{E}[p(y) \mid X] \le \mathbb{E}[p(U) \mid X]/|U|$."
  sketch := r"Numbers that are all at most their mean are equal."
  claim := "((forall y, z in U: Pr[y in F] = Pr[z in F]) <-> (forall y in U: Pr[y in F] <= E[|U & F|]/|U|)) and ((forall y, z in U: E[p(y)] = E[p(z)]) <-> (forall y in U: E[p(y)] <= E[p(U)]/|U|))" }]
theorem kv_regular (possible : Possible D X) :
    (RegularFactsAt D X ↔ RRegularFactsAt D 1 X) ∧ (RegularProbabilitiesAt D X ↔ RRegularProbabilitiesAt D 1 X) :=
  ⟨regularFactsAt_iff possible, regularProbabilitiesAt_iff possible⟩

/-- Their equation 9, with `δ` for their `2δ/3`. -/
@[catalogued atCorpus {
  id := "kv-1-likely", title := "The shortfall is likely to be small", printedAs := "Equation 9", concerns := ["kv-1"]
  meaning := "A calibrated model is likely to hallucinate nearly all of the unseen mass, unless some unseen statement is
    likely to be a fact."
  statement := r"Let $g$ be a distribution on the statements, and $p^{\Pi}$ be $p$ averaged over each cell of a fixed
    partition $\Pi$. Put $B = \max_{y \in U} \Pr[y \in F \mid X] + |O| \max_{y \in U} \mathbb{E}[p(y) \mid X]$, which is
    0 if $U$ is empty. For every $\delta > 0$, $$\Pr\Bigl[g(H) \ge p(U) - \|g - p^{\Pi}\|_{\mathrm{TV}} -
    \frac{B}{\delta} \Bigm| X\Bigr] \ge 1 - \delta.$$"
  sketch := r"Apply Markov's inequality to `kv-1`. If $B = 0$, then $p(U) = 0$ with probability 1."
  functions := ["w"]
  claim := "delta > 0 -> Pr[g(H) >= p(U) - TV(g, coarsen(p, w)) - (max(y in U, Pr[y in F]) + |O|*max(y in U, E[p(y)]))/delta] >= 1 - delta"
  notes := [r"The paper has $2\delta/3$ for $\delta$. In the claim, the cells of $\Pi$ are the level sets of $w$."] }]
theorem kv_theorem_1_likely (possible : Possible D X) (g : Distribution R Ω) (π : Partition Ω) (hδ : δ > 0) :
    let B := largest (U X) (fun y => Pr[p ~ D, F p y | X]) + card (O X) * largest (U X) fun y => 𝔼[p ~ D, p y | X]
    Pr[p ~ D, g.mass (H p) ≥ p.mass (U X) - TV g (coarsen p π) - B / δ | X] ≥ 1 - δ := by
  intro B
  let ν := posterior D X possible
  have q₀ : 0 ≤ largest (U X) fun y => Pr[p ~ D, F p y | X] := largest_nonneg _ fun _ => ν.Pr_nonneg _
  have m₀ : 0 ≤ largest (U X) fun y => 𝔼[p ~ D, p y | X] := largest_nonneg _ fun y => ν.expect_nonneg (·.nonneg y)
  have chance (y : Ω) := le_largest (A := U X) (a := y) fun y => Pr[p ~ D, F p y | X]
  have rest := OrderedAdd.add_le_right (largest (U X) fun y => Pr[p ~ D, F p y | X])
    (mul_nonneg (natCast_nonneg (a := card (O X))) m₀)
  rw [Semiring.add_zero] at rest
  rcases Std.le_iff_lt_or_eq.1 (show 0 ≤ B from Std.le_trans q₀ rest) with pos | zero
  · refine Std.le_trans (ν.markov_confidence
      (fun _ => (maxOf_cases _ 0).elim (fun h => Std.le_of_eq h.2.symm) fun h => h.2.symm ▸ h.1)
      (expect_shortfall_le ν (O X) g π q₀ chance m₀ fun _ => le_largest (A := U X) fun y => 𝔼[p ~ D, p y | X]) pos hδ)
      (ν.Pr_mono fun p (small : maxOf (p.mass (U X) - _ - _) 0 < B / δ) => ?_)
    clear chance rest q₀ m₀ pos
    generalize B / δ = e at *
    grind
  · have none : ν.Surely fun p => ∀ y, U X y → ¬F p y := ν.surely_forall fun y => by
      by_cases unseen : U X y
      · have never : ν.Pr (F · y) = 0 :=
          Std.le_antisymm (Std.le_trans (chance y unseen) (zero ▸ rest)) (ν.Pr_nonneg _)
        exact Probability.Surely.mono (A := (¬F · y)) (by rw [Probability.Surely, ν.Pr_not, never]; grobner)
          fun _ h _ => h
      · exact ν.surely_of_forall fun _ h => (unseen h).elim
    refine Std.le_trans (b := 1) (by clear chance rest q₀ m₀; grind_linarith) (Std.le_of_eq (none.mono fun p h => ?_).symm)
    rw [p.mass_eq_zero fun y unseen => Std.le_antisymm (Std.not_lt.1 (h y unseen)) (p.nonneg y), ← zero,
      Field.div_eq_mul_inv, Semiring.zero_mul]
    have := g.mass_nonneg (H p)
    have := TV_nonneg g (coarsen p π)
    clear chance rest q₀ m₀ zero none
    grind_linarith

/-- The step in their proof of Corollary 1, for any `r`. -/
@[catalogued atCorpus {
  id := "kv-1-error", title := "The error term under sparsity and regularity"
  printedAs := "the proof of Corollary 1", concerns := ["kv-1", "kv-corollary-3"]
  meaning := "If facts are rare, and no unseen statement stands out, then the error term of Kalai and Vempala's bound is
    small."
  statement := r"Given $X$, let $|F| \le e^{-s}|H|$ with probability 1. Let $r \ge 1$, and let each $y \in U$ have $\Pr[y
    \in F \mid X] \le r \, \mathbb{E}[\,|F \cap U| \mid X]/|U|$ and $\mathbb{E}[p(y) \mid X] \le r \, \mathbb{E}[p(U) \mid
    X]/|U|$. Then $$\max_{y \in U} \Pr[y \in F \mid X] + |O| \max_{y \in U} \mathbb{E}[p(y) \mid X] \le re^{-s}.$$"
  sketch := r"The left side is at most $r \, \mathbb{E}[\,|F \cap U| + |O| \mid X]/|U|$. That sum is $|F|$, and $H
    \subseteq U$."
  assumes := ["r-regular-facts", "r-regular-probabilities"]
  claim := "Pr[|F| <= exp(-s)*|H|] = 1 -> max(y in U, Pr[y in F]) + |O|*max(y in U, E[p(y)]) <= r*exp(-s)"
  notes := [r"The paper writes out the case $r = 1$. It bounds the two terms apart, which gives $2e^{-s}$."] }]
theorem kv_theorem_1_error [Exponential R] (possible : Possible D X) (hr : 1 ≤ r) (facts : RRegularFactsAt D r X)
    (probabilities : RRegularProbabilitiesAt D r X)
    (sparse : Pr[p ~ D, (card (F p) : R) ≤ exp (-s) * card (H p) | X] = 1) :
    largest (U X) (fun y => Pr[p ~ D, F p y | X]) + card (O X) * largest (U X) (fun y => 𝔼[p ~ D, p y | X]) ≤
      r * exp (-s) :=
  have ⟨_, q₀, chance, total⟩ := Content.RegularFacts.chance_le (S := .plain) facts hr possible sparse (exp_pos _)
  Std.le_trans (OrderedAdd.add_le_add (largest_le q₀ chance) (mul_le_mul_of_nonneg_left
    (largest_le (div_nonneg (Std.le_trans OrderedRing.zero_le_one hr) natCast_nonneg)
      (Content.RegularProbabilities.expect_le (S := .plain) probabilities hr possible)) natCast_nonneg)) total

end Innovation
