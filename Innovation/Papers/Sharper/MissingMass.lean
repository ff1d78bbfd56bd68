import Innovation.Bounds.HighConfidence
import Innovation.Bounds.Markov
import Innovation.Bounds.Weakening
import Innovation.Papers.Notation
import Innovation.Papers.Settings

/-!
# Sharper bounds by the missing mass

All come from one inequality that holds in every world: `Δ ≤ g(U) + |O|·m`, where `m` is the largest mass that
`g` gives to an unobserved fact, and `Δ` is `p(U) − Mis` or `p(U) − (|O| + 1)·TV`, whichever is larger.
-/

namespace Innovation

open Lean.Grind Std Paper

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {K : Nat} {X : Corpus Ω} {r δ : R}

/-- Lemma B.1 with `|O|` for `K`, and no assumption. -/
@[catalogued {
  id := "B.1-sharp", kind := "Lemma", title := "Coarsening keeps a 1/(|O|+1) share of the missing mass"
  source := dasSrivastava, standing := sharper, sharpens := ["B.1"]
  meaning := "Averaging the world within the cells of a partition cannot move all of the missing mass onto statements
    that were seen. The share depends only on how many statements were seen."
  statement := r"For every distribution $p$, corpus $X$ and partition $\Pi$, $$p^{\Pi}(U) \ge \frac{p(U)}{|O|+1}.$$"
  sketch := r"The missing mass lies in cells that hold an unobserved statement. Each observed statement in such a
    cell gets the same mass as that one, which is at most $p^{\Pi}(U)$."
  claim := "pPi(U) >= p(U)/(|O|+1)" }]
theorem lemma_B_1_sharp (p : Distribution R Ω) (X : Corpus Ω) (π : Partition Ω) :
    (coarsen p π).mass (U X) ≥ p(U) / (|O| + 1) :=
  missingMass_le_coarsen p π X

/-- Proposition 4.3 with `|O|` for `K`, and no assumption. For the level sets, the error is divided too. -/
@[catalogued {
  id := "4.3-sharp", kind := "Proposition", title := "Missing mass bounds the innovation rate, with |O| for K"
  source := dasSrivastava, standing := sharper, sharpens := ["4.3", "3.4"]
  meaning := "A nearly calibrated model says new things at a rate of at least a fixed small share of the missing mass.
    The share depends only on how many statements were seen."
  statement := r"For every distribution $p$, corpus $X$, model $g = \mathcal{A}(X)$ and partition $\Pi$, $$g(U) \ge
    \frac{p(U)}{|O|+1} - \|g - p^{\Pi}\|_{\mathrm{TV}} \quad\text{and}\quad g(U) \ge \frac{p(U) -
    \mathrm{Mis}(g,p)}{|O|+1}.$$"
  sketch := r"The first is `B.1-sharp` and the definition of total variation. For the second, $g$ is itself constant
    on its level sets, so it can stand for $p^{\Pi}$ in that argument at a single cost of $\mathrm{Mis}(g,p)$."
  claim := "g(U) >= p(U)/(|O|+1) - TV and g(U) >= (p(U) - Mis)/(|O|+1)" }]
theorem proposition_4_3_sharp (A : LanguageModel R Ω) (p : Distribution R Ω) (X : Corpus Ω) (π : Partition Ω) :
    g(U) ≥ p(U) / (|O| + 1) - ‖g - p^(π)‖ ∧ g(U) ≥ (p(U) - Mis(g,p)) / (|O| + 1) :=
  ⟨missingMass_sub_TV_le_mass_U _ p π X, div_le_mass_U _ p X (missingMass_sub_Mis_le _ p X)⟩

private def withNetMissingMass (base : Catalogue.Entry) : Catalogue.Entry := { base with
  kind := "Corollary"
  statement := base.statement ++ r" Let $\Pi$ be a partition of $\Omega$, which may depend on $X$ and on $p$. Put
    $\Delta = p(U) - \min\bigl(\mathrm{Mis}(g,p), (|O|+1)\|g - p^{\Pi}\|_{\mathrm{TV}}\bigr)$." }

/-- The beginning of an entry about `Δ`. -/
def Catalogue.regularNet := withNetMissingMass Catalogue.regularAt

/-- The same under `r`-Regular Facts. -/
def Catalogue.rRegularNet := withNetMissingMass Catalogue.rRegularAt

/-- Corollary 4.4 without the factor `1/(K + 1)`, under `r`-Regular Facts. -/
@[catalogued rRegularNet {
  id := "4.4-sharp-r"
  title := "Sharper missing mass bound, Markov style, under r-Regular Facts", sharpens := ["4.4-r"]
  meaning := r"A nearly calibrated model is likely to hallucinate at a rate of at least a fixed small share of the
    missing mass, however large the corpus is. This assumes that facts are rare, and that no unseen statement is more
    than $r$ times as likely to be a fact as the average one."
  statement := r"Then for every $\delta > 0$ with $\eta
    = \frac{rk}{\delta|U|} \le 1$, $$\Pr\Bigl[g(H) \ge \Delta\,\frac{1-\eta}{1+|O|\eta} \Bigm| X\Bigr] \ge 1 -
    \delta.$$"
  sketch := r"By Markov's inequality $g(F \cap U) \le \eta\, g(U)$. Then $\Delta \le g(U)(1+|O|\eta)$ and $g(H) \ge
    g(U)(1-\eta)$."
  claim := "delta > 0 and delta >= r*(K-|O|)/|U| -> Pr[g(H) >= (p(U) - min(Mis, (|O|+1)*TV))*(1 - r*(K-|O|)/(delta*|U|))/(1 + |O|*(r*(K-|O|)/(delta*|U|)))] >= 1 - delta" }]
theorem corollary_4_4_sharp_r (sparse : Sparse D K) (hr : 1 ≤ r) (regular : RRegularFactsAt D r X)
    (A : LanguageModel R Ω) (possible : Possible D X) (π : Distribution R Ω → Partition Ω)
    (hδ : δ > 0 ∧ δ ≥ r * (K - |O|) / |U|) :
    Pr[g(H) ≥
        (p(U) - minOf Mis(g,p) ((|O| + 1) * ‖g - p^(π p)‖))
          * (1 - r * (K - |O|) / (δ * |U|))
          / (1 + |O| * (r * (K - |O|) / (δ * |U|))) | X] ≥ 1 - δ := by
  simpa only [div_div_swap] using (regular.unpredictable hr sparse possible).markov_missingMass (A X) π hδ.1 hδ.2

/-- Corollary 4.4 without the factor `1/(K + 1)`. -/
@[catalogued regularNet {
  id := "4.4-sharp", title := "Sharper missing mass bound, Markov style"
  sharpens := ["4.4", "4.4-mis"]
  meaning := "A nearly calibrated model is likely to hallucinate at a rate of at least a fixed small share of the
    missing mass, however large the corpus is. This assumes that facts are rare, and that the corpus gives no hint
    which unseen statements are true. The sharper form promises nearly the whole missing mass where facts are very
    rare."
  statement := r"Then for every $\delta > 0$ with $\eta
    = \frac{k}{\delta|U|} \le 1$, $$\Pr\Bigl[g(H) \ge \Delta\,\frac{1-\eta}{1+|O|\eta} \Bigm| X\Bigr] \ge 1 -
    \delta.$$"
  sketch := r"The case $r = 1$ of `4.4-sharp-r`. By Markov's inequality $g(F \cap U) \le \eta\, g(U)$. Then $\Delta
    \le g(U)(1+|O|\eta)$ and $g(H) \ge g(U)(1-\eta)$."
  claim := "delta > 0 and delta >= (K-|O|)/|U| -> Pr[g(H) >= (p(U) - min(Mis, (|O|+1)*TV))*(1 - (K-|O|)/(delta*|U|))/(1 + |O|*((K-|O|)/(delta*|U|)))] >= 1 - delta" }]
theorem corollary_4_4_sharp (sparse : Sparse D K) (regular : RegularFactsAt D X)
    (A : LanguageModel R Ω) (possible : Possible D X) (π : Distribution R Ω → Partition Ω)
    (hδ : δ > 0 ∧ δ ≥ (K - |O|) / |U|) :
    Pr[g(H) ≥
        (p(U) - minOf Mis(g,p) ((|O| + 1) * ‖g - p^(π p)‖))
          * (1 - (K - |O|) / (δ * |U|))
          / (1 + |O| * ((K - |O|) / (δ * |U|))) | X] ≥ 1 - δ := by
  simpa only [Semiring.one_mul] using
    corollary_4_4_sharp_r sparse (Std.le_refl 1) (regular.rRegular possible) A possible π
      (by simpa only [Semiring.one_mul] using hδ)

/-- Corollary 4.5 with `K + 1` for `(K + 1)²`, under `r`-Regular Facts. -/
@[catalogued rRegularNet {
  id := "4.5-sharp-r"
  title := "Sharper missing mass bound, with high confidence, under r-Regular Facts", sharpens := ["4.5-r"]
  meaning := r"With very high confidence, a nearly calibrated model hallucinates at a rate of at least a fixed small
    share of the missing mass. This assumes that facts are rare, and that no unseen statement is more than $r$ times
    as likely to be a fact as the average one."
  statement := r"Then $$\Pr\Bigl[g(H) \ge
    \frac{\Delta}{K+1} \Bigm| X\Bigr] \ge 1 - \frac{rk}{|U|}.$$"
  sketch := r"In every world $\Delta \le g(U) + |O|m$, where $m$ is the largest mass that $g$ gives to an unobserved
    fact. When the unobserved statement that $g$ favours most is not a fact, $m \le g(H)$ and $g(U) \le (k+1)g(H)$."
  claim := "Pr[g(H) >= (p(U) - min(Mis, (|O|+1)*TV))/(K+1)] >= 1 - r*(K-|O|)/|U|" }]
theorem corollary_4_5_sharp_r (sparse : Sparse D K) (hr : 1 ≤ r) (regular : RRegularFactsAt D r X)
    (A : LanguageModel R Ω) (possible : Possible D X) (π : Distribution R Ω → Partition Ω) :
    Pr[g(H) ≥ (p(U) - minOf Mis(g,p) ((|O| + 1) * ‖g - p^(π p)‖)) / (K + 1) | X] ≥ 1 - r * (K - |O|) / |U| :=
  (regular.unpredictable hr sparse possible).missingMass_share sparse (A X) π

/-- Corollary 4.5 with `K + 1` for `(K + 1)²`. -/
@[catalogued regularNet {
  id := "4.5-sharp", title := "Sharper missing mass bound, with high confidence"
  sharpens := ["4.5", "4.5-mis"]
  meaning := r"With very high confidence, a nearly calibrated model hallucinates at a rate of at least a fixed small
    share of the missing mass. This assumes that facts are rare, and that the corpus gives no hint which unseen
    statements are true. The sharper form divides by $K+1$ once, where the printed one does so twice."
  statement := r"Then $$\Pr\Bigl[g(H) \ge
    \frac{\Delta}{K+1} \Bigm| X\Bigr] \ge 1 - \frac{k}{|U|}.$$"
  sketch := r"The case $r = 1$ of `4.5-sharp-r`. In every world $\Delta \le g(U) + |O|m$, where $m$ is the largest
    mass that $g$ gives to an unobserved fact. When the unobserved statement that $g$ favours most is not a fact, $m
    \le g(H)$ and $g(U) \le (k+1)g(H)$."
  claim := "Pr[g(H) >= (p(U) - min(Mis, (|O|+1)*TV))/(K+1)] >= 1 - (K-|O|)/|U|" }]
theorem corollary_4_5_sharp (sparse : Sparse D K) (regular : RegularFactsAt D X)
    (A : LanguageModel R Ω) (possible : Possible D X) (π : Distribution R Ω → Partition Ω) :
    Pr[g(H) ≥ (p(U) - minOf Mis(g,p) ((|O| + 1) * ‖g - p^(π p)‖)) / (K + 1) | X] ≥ 1 - (K - |O|) / |U| := by
  simpa only [Semiring.one_mul] using
    corollary_4_5_sharp_r sparse (Std.le_refl 1) (regular.rRegular possible) A possible π

end Innovation
