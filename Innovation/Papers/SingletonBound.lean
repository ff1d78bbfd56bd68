import Innovation.Bounds.SingletonRate
import Innovation.Papers.Settings

/-!
# The bound of Das and Srivastava, by the singleton rate

Das and Srivastava bound the hallucination rate by the missing mass, which nobody can observe. As Kalai and Vempala do,
we replace it by the singleton rate of the corpus, using the Good–Turing bound of McAllester and Ortiz.

## Main statements

* `singleton_bound`.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]
variable {Ω : Type} [FiniteType Ω]

/-- With probability `1 - K/|Ω| - γ` over the world and the corpus,
`g(H) ≥ (sr - 1/n - 2.42 √(ln(2/γ)/n) - Mis) / (K + 1)`. -/
@[catalogued {
  id := "singleton-bound", title := "Hallucination from the singleton rate"
  kind := "Corollary", source := dasSrivastava, standing := corollary, followsFrom := ["4.5-sharp"]
  dueTo := ["das2026innovation, Corollary 4.5"]
  under := "Regular Facts at corpora of one size", assumes := ["sparse", "regular-facts"]
  background := "It is their bound in a sharper form, with the singleton rate in place of the missing mass. That
    substitution is due to [@kalai2024calibrated], and rests on the Good-Turing bound of
    [@mcallester2003concentration]."
  meaning := "A nearly calibrated model hallucinates at a rate of at least a small share of the fraction of its corpus
    that occurs exactly once, which can be counted. The share is small, but the confidence can be high. This assumes
    that facts are rare, and that the corpus gives no hint which unseen statements are true."
  statement := r"Let $n \ge 1$ and $\gamma \in (0,1]$. Let the prior be $K$-sparse, and have Regular Facts at every
    corpus of size $n$ that has positive probability. Let $\mathrm{sr}$ be the number of statements that occur
    exactly once in the corpus $X$, divided by $n$. For any language model $g = \mathcal{A}(X)$, with probability at
    least $1 - K/|\Omega| - \gamma$ over the world $p$ and the corpus $X \sim p^n$, $$g(H) \ge
    \frac{1}{K+1}\left(\mathrm{sr} - \frac{1}{n} - 2.42\sqrt{\frac{\ln(2/\gamma)}{n}} - \mathrm{Mis}(g,p)\right).$$"
  sketch := r"Given any corpus, the bound $g(H) \ge (p(U) - \mathrm{Mis}(g,p))/(K+1)$ of `4.5-sharp` fails with
    probability at most $(K-|O|)/|U| \le K/|\Omega|$. In any world, one side of `good-turing` fails
    with probability at most $\gamma$. Average each over the other variable, and take a union bound."
  claim := "n >= 1 and 0 < gamma <= 1 -> Pr_X[g(H) >= (sr - 1/n - 2.42*sqrt(ln(2/gamma)/n) - Mis)/(K+1)] >= 1 - K/|Omega| - gamma" }]
theorem singleton_bound (D : MetaDistribution R Ω) (A : LanguageModel R Ω) (K n : Nat) (γ : R)
    (hn : 1 ≤ n) (γ₀ : 0 < γ) (γ₁ : γ ≤ 1) (sparse : Sparse D K)
    (regular : ∀ X, X.length = n → Possible D X → RegularFactsAt D X) :
    Pr[p ~ D, X ~ p ^ n, (A X).mass (H p) ≥
      (singletonRate some X - 1 / n - 242 / 100 * sqrt (log (2 / γ) / n) - Mis (A X) p) / (K + 1)] ≥
      1 - K / size Ω - γ :=
  joint_singletonRate_share A sparse regular hn γ₀ γ₁

end Innovation
