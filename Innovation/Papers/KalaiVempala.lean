import Innovation.Bounds.KalaiVempala
import Innovation.Papers.Sharper.Calibration

/-!
# Kalai and Vempala, "Calibrated Language Models Must Hallucinate"

Their Theorem 1, and its two corollaries in the form that Das and Srivastava print.
-/

namespace Innovation

open Lean.Grind Std Paper

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {K : Nat} {X : Corpus Ω} {r δ : R}

/-- Kalai and Vempala's Theorem 1. -/
@[catalogued {
  id := "kv-1", title := "The expected shortfall of the hallucination rate", source := kalaiVempala
  standing := printed, printedAs := "Theorem 1"
  meaning := "On average, the hallucination rate falls short of the missing mass by little more than the
    miscalibration, if no unseen statement is likely to be a fact or is expected to have much mass."
  statement := r"Let $\nu$ be a distribution over document distributions, $O \subseteq \Omega$, $U = \Omega
    \setminus O$, $g \in \Delta(\Omega)$, and $\Pi$ a partition of $\Omega$. Then $$\mathbb{E}_{p \sim
    \nu}\Bigl[\bigl(p(U) - \|g - p^{\Pi}\|_{\mathrm{TV}} - g(H)\bigr)_+\Bigr] \le \max_{y \in U} \Pr_{p \sim \nu}[y
    \in F] + |O| \max_{y \in U} \mathbb{E}_{p \sim \nu}[p(y)].$$"
  sketch := r"The shortfall is at most $g(F \cap U)$ plus the mass that coarsening moves from $U$ to $O$. The two
    terms on the right bound the means of these."
  departures := [r"There is no empty fact. The paper counts one among the facts.",
    r"The paper also asks that $O \subseteq F$, which the proof does not need.",
    "A maximum over an empty $U$ is read as 0."]
  sets := ["T"], functions := ["w"]
  lets := [r"N = Omega \ T",
    "apart = sum(y in Omega, abs(g(y) - p({z in Omega : w(z) = w(y)})/|{z in Omega : w(z) = w(y)}|))/2"]
  claim := "E[max(p(N) - apart - g(H), 0)] <= max(y in N, Pr[y in F]) + |T|*max(y in N, E[p(y)])"
  notes := [r"In the claim, $T$ stands for $O$, and the cells of $\Pi$ are the level sets of $w$. The partition of `TV`
    may depend on the world, and this one may not."] }]
theorem kalai_vempala_theorem_1 (ν : MetaDistribution R Ω) (seen : Ω → Prop) (g : Distribution R Ω)
    (π : Partition Ω) :
    ν.expect (fun p => maxOf (p.mass (¬seen ·) - TV g (coarsen p π) - g.mass (H p)) 0) ≤
      largest (¬seen ·) (fun y => ν.Pr (F · y)) + card seen * largest (¬seen ·) fun y => ν.expect fun p => p y :=
  expect_shortfall_le ν seen g π (largest_nonneg _ fun _ => ν.Pr_nonneg _)
    (fun _ => le_largest (A := (¬seen ·)) fun y => ν.Pr (F · y))
    (largest_nonneg _ fun y => ν.expect_nonneg (·.nonneg y))
    fun _ => le_largest (A := (¬seen ·)) fun y => ν.expect fun p => p y

/-- Corollary 2.8, which is Kalai and Vempala's Corollary 2. -/
@[catalogued regular {
  id := "2.8", kind := "Corollary", title := "Calibration implies hallucination"
  dueTo := ["kalai2024calibrated, Corollary 2"]
  background := "That form has the missing mass in place of its estimate."
  meaning := "A calibrated model hallucinates at least about as often as the world says something that the corpus
    lacks. The error term grows with the corpus. This assumes that facts are rare, and that the corpus gives no hint
    which unseen statements are true."
  statement := r"Let $n$ be the size of $X$. Then for every $\delta \in (0,1]$, $$\Pr\Bigl[g(H) \ge p(U) -
    \mathrm{Mis}(g,p) - \frac{K(n+1)}{\delta|U|} \Bigm| X\Bigr] \ge 1 - \delta.$$"
  sketch := r"From `2.8-sharp`, since $|O| \le n$ and $K - |O| \le K$."
  claim := "0 < delta <= 1 -> Pr[g(H) >= p(U) - Mis - K*(n+1)/(delta*|U|)] >= 1 - delta" }]
theorem corollary_2_8 (sparse : Sparse D K) (regular : RegularFacts D)
    (A : LanguageModel R Ω) (possible : Possible D X) (hδ : 0 < δ ∧ δ ≤ 1) :
    Pr[g(H) ≥ p(U) - Mis(g,p) - K * (X.length + 1) / (δ * |U|) | X] ≥ 1 - δ :=
  possible.weaken (corollary_2_8_sharp sparse (regular X possible) A possible hδ.1) (Std.le_refl _) fun _ _ =>
    Std.le_trans (sub_le_sub_left (seen_mul_unseen_le (scale_nonneg hδ.1)) _)

/-- Corollary 2.9, which is Kalai and Vempala's Corollary 1. -/
@[catalogued regular {
  id := "2.9", kind := "Corollary", title := "Calibration implies hallucination, under Regular Probabilities"
  varies := ["2.8"], under := "Regular Facts and Regular Probabilities at every corpus"
  assumes := ["sparse", "regular-facts", "regular-probabilities"]
  dueTo := ["kalai2024calibrated, Corollary 1"]
  background := "That form has the missing mass in place of its estimate."
  meaning := "A calibrated model hallucinates at least about as often as the world says something that the corpus
    lacks, however large the corpus is. This assumes that facts are rare, and that the corpus gives no hint which
    unseen statements are true."
  statement := r"Assume Regular Probabilities too. Then for every $\delta \in (0,1]$, $$\Pr\Bigl[g(H) \ge p(U) -
    \mathrm{Mis}(g,p) - \frac{2K}{\delta|U|} \Bigm| X\Bigr] \ge 1 - \delta.$$"
  sketch := r"From `2.9-sharp`, since $K \le 2K$. Regular Facts is not used."
  claim := "0 < delta <= 1 -> Pr[g(H) >= p(U) - Mis - 2*K/(delta*|U|)] >= 1 - delta" }]
theorem corollary_2_9 (sparse : Sparse D K) (_regular : RegularFacts D)
    (A : LanguageModel R Ω) (possible : Possible D X)
    (probabilities : RegularProbabilities D) (hδ : 0 < δ ∧ δ ≤ 1) :
    Pr[g(H) ≥ p(U) - Mis(g,p) - 2 * K / (δ * |U|) | X] ≥ 1 - δ :=
  possible.weaken (corollary_2_9_sharp sparse (probabilities X possible) A possible hδ.1)
    (Std.le_refl _) fun _ _ => Std.le_trans (sub_le_sub_left (div_le_twice (scale_nonneg hδ.1)) _)

end Innovation
