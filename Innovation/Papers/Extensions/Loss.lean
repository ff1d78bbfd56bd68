import Innovation.Catalogue.Attribute
import Innovation.Framework.World
import Innovation.Probability.Divergence

/-!
# Only a model with a large loss hallucinates much

`KL p g` is what the cross-entropy loss of the model `g` exceeds that of the world `p` by. Two classical inequalities
make it an upper bound, to set beside the lower ones.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable [ExpLog R] {Ω : Type} [FiniteType Ω]

/-- `g(H) ≤ 1 − exp(−KL(p ‖ g))`. -/
@[catalogued {
  id := "gibbs", kind := "Proposition", title := "The excess loss bounds the hallucination rate"
  source := library, standing := known
  meaning := "A model whose log-loss is close to the least possible hallucinates rarely."
  statement := r"Let $p$ and $g$ be distributions on a finite set. Let $g$ be positive on the facts $F$, which are
    the support of $p$, and let $H$ hold the other points. Put $\mathrm{KL}(p \,\|\, g) = \sum_{y \in F} p(y)
    \ln(p(y)/g(y))$. Then $$g(H) \le 1 - e^{-\mathrm{KL}(p \,\|\, g)}.$$ This is Gibbs' classical inequality, for $g$
    conditioned on the facts."
  sketch := r"By Jensen's inequality, $-\mathrm{KL}(p \,\|\, g) \le \ln \sum_{y \in F} g(y)$."
  assumes := ["defined"], claim := "g(H) <= 1 - exp(-KL(p, g))" }]
theorem gibbs (p g : Distribution R Ω) (covers : ∀ y, F p y → g y > 0) : g.mass (H p) ≤ 1 - exp (-KL p g) := by
  have : _ ≤ g.mass (F p) := exp_neg_KL_le covers
  have : g.mass (H p) = _ := g.mass_not (F p)
  grind_linarith

/-- Pinsker's inequality. -/
@[catalogued {
  id := "pinsker", kind := "Proposition", title := "Pinsker's inequality"
  source := library, standing := known
  meaning := "A model whose log-loss is close to the least possible is close to the world in total variation."
  statement := r"Let $p$ and $g$ be distributions on a finite set. Let $g$ be positive on the support $F$ of $p$, and
    put $\mathrm{KL}(p \,\|\, g) = \sum_{y \in F} p(y) \ln(p(y)/g(y))$. Then $$\|g - p\|_{\mathrm{TV}}^2 \le
    \frac{1}{2} \mathrm{KL}(p \,\|\, g).$$ This is Pinsker's classical inequality, with the constant of Csiszár,
    Kemperman and Kullback."
  sketch := r"Let the set $S$ attain $d = \|g - p\|_{\mathrm{TV}}$. Apply the variational inequality of Donsker and
    Varadhan to $4d$ times its indicator, and then Hoeffding's lemma."
  assumes := ["archimedean", "defined"], claim := "TV(g, p)^2 <= KL(p, g)/2" }]
theorem pinsker [Archimedean R] (p g : Distribution R Ω) (covers : ∀ y, F p y → g y > 0) : TV g p ^ 2 ≤ KL p g / 2 :=
  TV_sq_le_KL covers

end Innovation
