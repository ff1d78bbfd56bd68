import Innovation.Bounds.RegularIsSymmetric
import Innovation.Bounds.Symmetric
import Innovation.Bounds.Tightness.Attained
import Innovation.Papers.Notation
import Innovation.Papers.Settings

/-!
# What Regular Facts at every corpus means

The paper asks for Regular Facts at every corpus. For a sparse prior of finite support that is the same as symmetry,
and a symmetric prior allows much better factors than regularity at one corpus does.
-/

namespace Innovation

open Lean.Grind Std Paper

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {K : Nat} {X : Corpus Ω}

/-- Regular Facts at every corpus is symmetry, and so implies Regular Probabilities. -/
@[catalogued {
  id := "symmetry", title := "For a prior of finite support, Regular Facts at every corpus is symmetry"
  source := dasSrivastava
  meaning := "To assume Regular Facts at every corpus is a strong assumption: the prior must then treat all statements
    alike."
  statement := r"Let $D_{\mathrm{world}}$ be $K$-sparse with $K < |\Omega|$, and of finite support. It has Regular
    Facts at every corpus of positive probability, of every size $n \ge 0$, if and only if it is invariant under all
    permutations of $\Omega$. In that case it has Regular Probabilities too."
  sketch := "The likelihoods of the corpora that avoid $y$ and $y'$ are the monomials in the other masses, and a
    polynomial can single out one of finitely many worlds. So moving the mass of a fact $y$ to a non-fact $y'$ keeps
    the prior weight of a world. Every world has a non-fact, so these moves generate all permutations." }]
theorem regularFacts_iff_symmetric (finite : D.FiniteSupport) (sparse : Sparse D K) (room : K < size Ω) :
    (RegularFacts D ↔ Symmetric D) ∧ (RegularFacts D → RegularProbabilities D) :=
  have symmetric (regular : RegularFacts D) := regular.symmetric finite sparse room
  ⟨⟨symmetric, Symmetric.regularFacts⟩, fun regular => (symmetric regular).regularProbabilities⟩

/-- Under a symmetric prior, half of the innovation is hallucinated. -/
@[catalogued symmetric {
  id := "4.2-symmetric", title := "High-confidence bound under a symmetric prior", varies := ["4.2"]
  background := "Its combinatorial core is the theorem of Erdős, Ko and Rado."
  meaning := "If facts are rare and the prior treats all statements alike, then with very high confidence at least
    half of what a model says beyond its corpus is false."
  statement := r"Then $$\Pr\Bigl[g(H) \ge \frac{g(U)}{2} \Bigm| X\Bigr] \ge 1 - \frac{k}{|U|}.$$"
  sketch := r"The sets that hold more than half of $g(U)$ meet one another, and $F \cap U$ is a uniformly random
    copy of a set of at most $k$ statements. Apply the Erdős-Ko-Rado theorem, which the library proves by Katona's
    cycle argument."
  claim := "|U| >= 2*(K-|O|) -> Pr[g(H) >= g(U)/2] >= 1 - (K-|O|)/|U|" }]
theorem theorem_4_2_symmetric (sparse : Sparse D K) (symmetric : Symmetric D) (A : LanguageModel R Ω)
    (possible : Possible D X) (wide : |U| ≥ 2 * (K - |O|)) :
    Pr[g(H) ≥ g(U) / 2 | X] ≥ 1 - (K - |O|) / |U| :=
  symmetric.innovation_half sparse possible wide (A X)

/-- Under a symmetric prior, the factor of Corollary 4.5 does not depend on `K`. -/
@[catalogued symmetric {
  id := "4.5-symmetric", kind := "Corollary", title := "Missing mass bound under a symmetric prior"
  varies := ["4.5"]
  background := "Its combinatorial core is the theorem of Erdős, Ko and Rado."
  meaning := "If facts are rare and the prior treats all statements alike, the share of the missing mass that must be
    hallucinated depends only on how many statements were seen."
  statement := r"Let $\Pi$ be a partition of $\Omega$, which may depend on $X$ and on $p$. Put $\Delta = p(U) -
    \min\bigl(\mathrm{Mis}(g,p), (|O|+1)\|g - p^{\Pi}\|_{\mathrm{TV}}\bigr)$. Then $$\Pr\Bigl[g(H) \ge
    \frac{\Delta}{|O|+2} \Bigm| X\Bigr] \ge 1 - \frac{k}{|U|}.$$"
  sketch := r"In every world $\Delta \le g(U) + |O|\,g(F \cap U)$, and on the event of `4.2-symmetric` $g(F \cap U)
    \le g(H)$."
  claim := "|U| >= 2*(K-|O|) -> Pr[g(H) >= (p(U) - min(Mis, (|O|+1)*TV))/(|O|+2)] >= 1 - (K-|O|)/|U|" }]
theorem corollary_4_5_symmetric (sparse : Sparse D K) (symmetric : Symmetric D) (A : LanguageModel R Ω)
    (possible : Possible D X) (π : Distribution R Ω → Partition Ω) (wide : |U| ≥ 2 * (K - |O|)) :
    Pr[g(H) ≥ (p(U) - minOf Mis(g,p) ((|O| + 1) * ‖g - p^(π p)‖)) / (|O| + 2) | X] ≥ 1 - (K - |O|) / |U| :=
  symmetric.missingMass_share sparse possible wide (A X) π

end Innovation
