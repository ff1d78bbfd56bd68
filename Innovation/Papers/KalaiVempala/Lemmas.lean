import Innovation.Bounds.KalaiVempala
import Innovation.Bounds.LogBins
import Innovation.Catalogue.Attribute

/-!
# Kalai and Vempala: the steps

Their Lemma 2, Theorem 1 with the empty fact, the bins of Definition 2, and Lemma 7. None speaks of a corpus. The steps
that do are in `Posterior.lean`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Y : Type} [FiniteType Y] {ε : R}

/-- **Lemma 2.** -/
@[catalogued {
  id := "kv-lemma-2", kind := "Lemma", title := "Coarsening takes little from a large set"
  source := kalaiVempala, standing := printed, printedAs := "Lemma 2", concerns := ["kv-1"]
  meaning := "Averaging a random distribution over fixed bins moves little mass out of a set, if few points lie outside
    it and none inside is expected to be heavy."
  statement := r"Let $p \sim \nu$ be a random distribution on a finite set $Y$, and let $S \subseteq Y$. Let $p^{\Pi}$
    be $p$ averaged over each cell of a fixed partition $\Pi$ of $Y$. Then $$\mathbb{E}_{\nu}\bigl[(p(S) -
    p^{\Pi}(S))_+\bigr] \le |Y \setminus S| \, \max_{y \in S} \mathbb{E}_{\nu}[p(y)].$$"
  sketch := r"Each $y \in S$ loses at most $p(y)$ times the share of its cell that lies outside $S$. These shares add
    up to at most $|Y \setminus S|$."
  departures := [r"A maximum over an empty $S$ is read as 0."]
  sets := ["S"], functions := ["w"]
  claim := r"E[max(p(S) - coarsen(p, w)(S), 0)] <= |Omega \ S|*max(y in S, E[p(y)])"
  notes := [r"In the claim, the cells of $\Pi$ are the level sets of $w$."] }]
theorem kv_lemma_2 (ν : MetaDistribution R Y) (S : Y → Prop) (π : Partition Y) :
    ν.expect (fun p => maxOf (p.mass S - (coarsen p π).mass S) 0) ≤
      card (¬S ·) * largest S fun y => ν.expect fun p => p y := by
  simpa only [Classical.not_not] using expect_coarsening_loss_le ν (fun p => p) (¬S ·) π
    (largest_nonneg S fun y => ν.expect_nonneg (·.nonneg y))
    fun _ mem => le_largest (fun y => ν.expect fun p => p y) (Classical.not_not.1 mem)

/-- **Theorem 1**, with the empty fact. -/
@[catalogued {
  id := "kv-1-full", title := "The expected shortfall, with the empty fact"
  source := kalaiVempala, standing := printed, printedAs := "Theorem 1", varies := ["kv-1"], under := "the empty fact"
  meaning := "On average a calibrated model hallucinates nearly all of the unseen mass, unless some unseen statement is
    likely to be a fact."
  statement := r"Let $p \sim \nu$ be a random distribution on a finite set $Y$, in which $\bot$ is the empty fact. Put
    $F = \mathrm{supp}(p) \cup \{\bot\}$ and $H = Y \setminus F$. Let $O \subseteq Y$, $U = Y \setminus O$, and let $g$
    be a distribution on $Y$. Let $p^{\Pi}$ be $p$ averaged over each cell of a fixed partition $\Pi$. Then
    $$\mathbb{E}_{\nu}\Bigl[\bigl(p(U) - \|p^{\Pi} - g\|_{\mathrm{TV}} - g(H)\bigr)_+\Bigr] \le \max_{y \in U}
    \Pr_{\nu}[y \in F] + |O| \max_{y \in U} \mathbb{E}_{\nu}[p(y)].$$"
  sketch := r"The shortfall is at most $g(F \cap U)$ plus the mass that coarsening takes from $U$, which `kv-lemma-2`
    bounds."
  departures := [r"The paper also asks that $O \subseteq F$, which the proof does not need.",
    r"A maximum over an empty $U$ is read as 0."] }]
theorem kv_theorem_1_full (ν : MetaDistribution R Y) (empty : Y) (seen : Y → Prop) (g : Distribution R Y)
    (π : Partition Y) :
    let facts (p : Distribution R Y) (y : Y) := 0 < p y ∨ y = empty
    ν.expect (fun p => maxOf (p.mass (¬seen ·) - TV g (coarsen p π) - g.mass (¬facts p ·)) 0) ≤
      largest (¬seen ·) (fun y => ν.Pr (facts · y)) + card seen * largest (¬seen ·) fun y => ν.expect fun p => p y := by
  intro facts
  refine Std.le_trans (expect_shortfall_le_of_facts ν (fun p => p) facts seen g π
    (fun _ => le_largest (A := (¬seen ·)) fun y => ν.Pr (facts · y))
    (largest_nonneg _ fun y => ν.expect_nonneg (·.nonneg y))
    fun _ => le_largest (A := (¬seen ·)) fun y => ν.expect fun p => p y) (OrderedAdd.add_le_left ?_ _)
  simpa only [Semiring.mul_one] using
    mul_le_mul_of_nonneg_left (g.mass_le_one (¬seen ·)) (largest_nonneg (¬seen ·) fun y => ν.Pr_nonneg (facts · y))

/-- **Definition 2** is sound: its supremum exists in any ordered field. -/
@[catalogued {
  id := "kv-bins", kind := "Proposition", title := "Bins of about equal mass"
  source := kalaiVempala, standing := new, concerns := ["kv-corollary-1-full"]
  background := "The bins are those of [@kalai2024calibrated, Definition 2]."
  meaning := "A statement's bin can be read off from the model's mass on the statements that it finds less likely."
  statement := r"Let $g$ be a distribution on a finite set, and $b \ge 1$. The edge $t_i = \sup\{z \in [0,1] : \sum_{y :
    g(y) \le z} g(y) \le i/b\}$ of the $i$th of $b$ bins exists in any ordered field. For every $y$, $$g(y) \le t_i \iff
    \sum_{x : g(x) < g(y)} g(x) \le i/b.$$"
  sketch := r"The edge is the least value of $g$ at which the sum exceeds $i/b$, or 1 if there is none." }]
theorem kv_bins (g : Distribution R Y) (b i : Nat) :
    IsSup (fun z : R => 0 ≤ z ∧ z ≤ 1 ∧ g.mass (g · ≤ z) ≤ i / b) (binEdge g b i) ∧
      ∀ y, g y ≤ binEdge g b i ↔ g.mass (g · < g y) ≤ i / b :=
  binEdge_spec g b i

/-- **Lemma 7.** -/
@[catalogued {
  id := "kv-lemma-7", kind := "Lemma", title := "The calibration error is near the total variation"
  source := kalaiVempala, standing := printed, printedAs := "Lemma 7", concerns := ["kv-corollary-8"]
  meaning := "On narrow bins, two measures of miscalibration nearly agree: by the mass of each bin, and statement by
    statement."
  statement := r"Let $g$ and $p$ be distributions on a finite set. For $\varepsilon \in (0,1)$, let $\Pi$ bin its points
    by which interval $((1-\varepsilon)^{i+1}, (1-\varepsilon)^i]$ holds $g(y)$, with one more bin for $g(y) = 0$. At
    $\varepsilon = 0$ the bins are the level sets of $g$, and at $\varepsilon = 1$ there is one. Let $p^{\Pi}$ be $p$
    averaged over each bin, and put $\mathrm{GCE}_\varepsilon(g,p) = \frac{1}{2}\sum_{B \in \Pi} |p(B) - g(B)|$. Then
    $$\|p^{\Pi} - g\|_{\mathrm{TV}} - \varepsilon \le \mathrm{GCE}_\varepsilon(g,p) \le \|p^{\Pi} - g\|_{\mathrm{TV}}.$$"
  sketch := r"The error is $\|p^{\Pi} - g^{\Pi}\|_{\mathrm{TV}}$. That is attained on a union of bins, where $g^{\Pi}$
    and $g$ agree. And $g \ge (1-\varepsilon)g^{\Pi}$, so $g^{\Pi}$ is within $\varepsilon$ of $g$." }]
theorem kv_lemma_7 [Archimedean R] (g p : Distribution R Y) (hε : 0 ≤ ε ∧ ε ≤ 1) :
    TV g (coarsen p (logBins g ε)) - ε ≤ GCE ε g p ∧ GCE ε g p ≤ TV g (coarsen p (logBins g ε)) :=
  ⟨TV_le_GCE g p hε.1 hε.2, GCE_le_TV g p ε⟩

end Innovation
