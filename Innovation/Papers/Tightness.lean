import Innovation.Bounds.Tightness.MissingMass
import Innovation.Papers.Notation
import Innovation.Papers.Settings

/-!
# The sharper bounds cannot be improved

Each statement holds for every `Ω`, corpus and `K` of the stated sizes, with `k = K − |O|` and `u = |U|`. Each says
where its prior has Regular Facts: `RegularFacts D` is at every corpus of every size, and `RegularFactsAt D X`
is the hypothesis that the proofs use.
-/

namespace Innovation

open Lean.Grind Std Paper

-- The linter does not see the variables that the notation uses.
set_option linter.unusedVariables false

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] (X : Corpus Ω) {K : Nat} {t : R}

/-- `confidence_tight`, with a prior of finite support. -/
theorem confidence_tight_finite (K_pos : 1 ≤ K) (seen : |O| ≤ K) (room : K < |Ω|) :
    ∃ (D : MetaDistribution R Ω) (A : LanguageModel R Ω), D.FiniteSupport ∧
      Symmetric D ∧ Sparse D K ∧ RegularFacts D ∧ RegularProbabilities D ∧ Possible D X ∧ Innovates A X ∧
      Pr[g(H) > 0 | X] = 1 - (K - |O|) / |U| :=
  have ⟨D, g, ⟨symmetric, sparse, possible, finite⟩, innovation, attained⟩ :=
    exists_confidence_attained (R := R) K_pos seen room
  ⟨D, fun _ => g, finite, symmetric, sparse, symmetric.regularFacts, symmetric.regularProbabilities, possible,
    by unfold Innovates; grind only, attained⟩

/-- The confidence `1 − k/u` of `3.3-sharp` is attained, by a prior that is regular at every corpus. -/
@[catalogued {
  id := "3.3-tight", title := "The confidence of the sharper Theorem 3.3 is attained", source := dasSrivastava
  standing := tightness, tightens := ["3.3-sharp"]
  meaning := "There is a model that says new things and escapes hallucination exactly as often as the bound allows."
  statement := r"Let $X$ be any corpus, and let $1 \le K < |\Omega|$ and $|O| \le K$. There are a $K$-sparse
    symmetric prior under which $X$ is possible, and a model that innovates on $X$, such that $$\Pr[g(H) > 0 \mid X]
    = 1 - \frac{K - |O|}{|U|}.$$ The prior has Regular Facts and Regular Probabilities at every corpus."
  sketch := "The world is uniform on a uniformly random set of $K$ statements, and the model always says the same
    unobserved statement."
  notes := ["The prior has finite support, as `Innovation.confidence_tight_finite` states."] }]
theorem confidence_tight (K_pos : 1 ≤ K) (seen : |O| ≤ K) (room : K < |Ω|) :
    ∃ (D : MetaDistribution R Ω) (A : LanguageModel R Ω),
      Symmetric D ∧ Sparse D K ∧ RegularFacts D ∧ RegularProbabilities D ∧ Possible D X ∧ Innovates A X ∧
      Pr[g(H) > 0 | X] = 1 - (K - |O|) / |U| :=
  (confidence_tight_finite X K_pos seen room).imp fun _ => Exists.imp fun _ => And.right

/-- No factor above `1/(|O|+1)` can stand in `B.1-sharp`. -/
@[catalogued {
  id := "B.1-tight", title := "The factor of the sharper Lemma B.1 is the best", source := dasSrivastava
  standing := tightness, tightens := ["B.1-sharp", "4.3-sharp"]
  meaning := "Some world and some partition lose as much of the missing mass as the bound allows."
  statement := r"Let $X$ be any corpus with $U \ne \emptyset$, and let $t > 1/(|O|+1)$. There are a world $p$ with
    $O \subseteq F$ and $|F| = |O| + 1$, and a partition $\Pi$, such that $$p^{\Pi}(U) < t \, p(U).$$ No prior is
    involved, so this holds under either reading of Regular Facts. The model $g = p^{\Pi}$ shows the same of
    Proposition 4.3."
  sketch := "The facts are $O$ and one more statement, which has nearly all the mass. They form one cell." }]
theorem coarsening_tight (unseen : ∃ y, U X y) (larger : t > 1 / (|O| + 1)) :
    ∃ (p : Distribution R Ω) (π : Partition Ω),
      Consistent p X ∧ card (F p) = |O| + 1 ∧ (coarsen p π).mass (U X) < t * p(U) ∧
      ∃ g : Distribution R Ω, g.mass (U X) < t * p(U) - TV g (coarsen p π) :=
  have ⟨_, close, scaled⟩ := exists_scale (div_pos OrderedRing.zero_lt_one (natCast_add_one_pos _)) larger
  have ⟨p, π, consistent, facts, missing, attained⟩ := exists_coarsening_attained unseen close
  have short : (coarsen p π).mass (U X) < t * p.mass (U X) := attained ▸ scaled _ missing
  ⟨p, π, consistent, facts, short, coarsen p π, by rw [(TV_eq_zero_iff _ _).2 rfl]; grind only⟩

/-- `innovation_share_tight`, with a prior of finite support. -/
theorem innovation_share_tight_finite (seen : |O| < K)
    (sizes : |U| = K - |O| + 1 ∨ |U| ≥ 2 * (K - |O|)) :
    ∃ (D : MetaDistribution R Ω) (A : LanguageModel R Ω), D.FiniteSupport ∧
      Sparse D K ∧ Possible D X ∧ RegularFactsAt D X ∧
      (|U| = K - |O| + 1 → Symmetric D ∧ RegularFacts D) ∧
      ∀ t : R, t > 1 / (K - |O| + 1) →
        Pr[g(H) ≥ t * g(U) | X] < 1 - (K - |O|) / |U| := by
  obtain ⟨D, g, finite, sparse, possible, regular, everywhere, innovation, likely⟩ :=
    exists_share_attained (R := R) seen sizes
  refine ⟨D, fun _ => g, finite, sparse, possible, regular, everywhere, fun t larger =>
    possible.Pr_lt likely fun p rate => ?_⟩
  have K_succ := natCast_add_one_pos (R := R) K
  rw [rate, innovation, Field.mul_div, Std.not_le, div_lt_iff K_succ, Field.div_mul_cancel (Std.ne_of_lt K_succ).symm]
  exact (div_lt_iff (sparse.unseen_add_one_pos possible)).1 larger

/-- No factor above `1/(k+1)` can stand in `4.2-sharp`. For `u = k + 1` the prior is regular at every corpus. -/
@[catalogued {
  id := "4.2-tight", title := "The factor of the sharper Theorem 4.2 is the best", source := dasSrivastava
  standing := tightness, tightens := ["4.2-sharp"]
  meaning := "At these sizes, no larger share of what a model says beyond its corpus can be promised to be false with
    the same confidence."
  statement := r"Let $X$ be any corpus, and let $k = K - |O| \ge 1$ with $|U| = k + 1$ or $|U| \ge 2k$. There are a
    $K$-sparse prior under which $X$ is possible, and a model, such that for every $t > 1/(k+1)$ $$\Pr[g(H) \ge t \,
    g(U) \mid X] < 1 - \frac{k}{|U|}.$$ The prior has Regular Facts at $X$. If $|U| = k + 1$ it is symmetric, and
    has Regular Facts at every corpus. For $|U| \ge 2k$ and priors of finite support, that stronger reading allows
    the factor $1/2$, so at those sizes $1/(k+1)$ then stays the best only for $k = 1$."
  sketch := "The model is uniform on $O$ and a block $T$ of $k + 1$ unobserved statements. With probability above
    $k/|U|$ the unobserved facts are $k$ statements of $T$. Otherwise they lie outside $T$, which evens out the
    chances."
  notes := ["The prior has finite support, as `Innovation.innovation_share_tight_finite` states.",
    "For the factor under a symmetric prior, see `4.2-symmetric`."] }]
theorem innovation_share_tight (seen : |O| < K)
    (sizes : |U| = K - |O| + 1 ∨ |U| ≥ 2 * (K - |O|)) :
    ∃ (D : MetaDistribution R Ω) (A : LanguageModel R Ω),
      Sparse D K ∧ Possible D X ∧ RegularFactsAt D X ∧
      (|U| = K - |O| + 1 → Symmetric D ∧ RegularFacts D) ∧
      ∀ t : R, t > 1 / (K - |O| + 1) →
        Pr[g(H) ≥ t * g(U) | X] < 1 - (K - |O|) / |U| :=
  (innovation_share_tight_finite X seen sizes).imp fun _ => Exists.imp fun _ => And.right

/-- `missingMass_share_tight`, with a prior of finite support. -/
theorem missingMass_share_tight_finite (seen : |O| < K)
    (sizes : |U| = K - |O| + 1 ∨ |U| ≥ 2 * (K - |O|)) (larger : t > 1 / (K + 1)) :
    ∃ (D : MetaDistribution R Ω) (A : LanguageModel R Ω) (π : Partition Ω), D.FiniteSupport ∧
      Sparse D K ∧ Possible D X ∧ RegularFactsAt D X ∧
      Pr[g(H) ≥ t * (p(U) - Mis(g,p)) | X] < 1 - (K - |O|) / |U| ∧
      Pr[g(H) ≥ t * (p(U) - (|O| + 1) * ‖g - p^(π)‖) | X] <
        1 - (K - |O|) / |U| := by
  obtain ⟨c, close, scaled⟩ := exists_scale (div_pos OrderedRing.zero_lt_one (natCast_add_one_pos K)) larger
  obtain ⟨D, g, finite, sparse, possible, regular, -, likely⟩ := exists_rate_attained seen sizes close
  have fails (charge : R) := possible.Pr_lt likely (B := fun p => g.mass (H p) ≥ t * (p.mass (U X) - charge * Mis g p))
    fun p ⟨calibrated, missing, rate⟩ => by
      have := scaled _ missing
      rw [(Mis_eq_zero_iff g p).2 calibrated]; grind only
  exact ⟨D, fun _ => g, levelSets g, finite, sparse, possible, regular,
    by simpa only [Semiring.one_mul] using fails 1, fails _⟩

/-- No factor above `1/(K+1)` can stand in Corollary 4.5, in either of its sharper forms. -/
@[catalogued {
  id := "4.5-tight", title := "The factor of the sharper Corollary 4.5 is the best", source := dasSrivastava
  standing := tightness, tightens := ["4.5-sharp"]
  meaning := "At these sizes, no larger share of the missing mass can be promised with the same confidence."
  statement := r"Let $X$ be any corpus, let $k = K - |O| \ge 1$ with $|U| = k + 1$ or $|U| \ge 2k$, and let $t >
    1/(K+1)$. There are a $K$-sparse prior under which $X$ is possible, a model and a partition $\Pi$ such that
    $$\Pr[g(H) \ge t \, \Delta \mid X] < 1 - \frac{k}{|U|},$$ both for $\Delta = p(U) - \mathrm{Mis}(g,p)$ and for
    $\Delta = p(U) - (|O|+1) \, \|g - p^{\Pi}\|_{\mathrm{TV}}$. The prior has Regular Facts at $X$, and need not
    have it at other corpora. For $|U| \ge 2k$ a symmetric prior allows the factor $1/(|O|+2)$."
  sketch := "Take the model and the facts of `4.2-tight`, with nearly all the mass of each world on its unobserved
    facts. When these lie in $T$ the model is calibrated, $p(U)$ is close to 1 and $g(H) = 1/(K+1)$."
  notes := ["The prior has finite support, as `Innovation.missingMass_share_tight_finite` states.",
    "For the factor under a symmetric prior, see `4.5-symmetric`."] }]
theorem missingMass_share_tight (seen : |O| < K)
    (sizes : |U| = K - |O| + 1 ∨ |U| ≥ 2 * (K - |O|)) (larger : t > 1 / (K + 1)) :
    ∃ (D : MetaDistribution R Ω) (A : LanguageModel R Ω) (π : Partition Ω),
      Sparse D K ∧ Possible D X ∧ RegularFactsAt D X ∧
      Pr[g(H) ≥ t * (p(U) - Mis(g,p)) | X] < 1 - (K - |O|) / |U| ∧
      Pr[g(H) ≥ t * (p(U) - (|O| + 1) * ‖g - p^(π)‖) | X] <
        1 - (K - |O|) / |U| :=
  (missingMass_share_tight_finite X seen sizes larger).imp fun _ =>
    Exists.imp fun _ => Exists.imp fun _ => And.right

/-- `innovation_half_tight`, with a prior of finite support. -/
theorem innovation_half_tight_finite (seen : |O| < K) (room : K < |Ω|) :
    ∃ (D : MetaDistribution R Ω) (A : LanguageModel R Ω), D.FiniteSupport ∧
      Symmetric D ∧ Sparse D K ∧ RegularFacts D ∧ Possible D X ∧ ∀ t : R, t > 1 / 2 →
        Pr[g(H) ≥ t * g(U) | X] < 1 - (K - |O|) / |U| :=
  have ⟨D, g, ⟨symmetric, sparse, possible, finite⟩, innovation, attained⟩ := exists_half_attained (R := R) seen room
  ⟨D, fun _ => g, finite, symmetric, sparse, symmetric.regularFacts, possible, fun t larger =>
    Std.lt_of_le_of_lt ((posterior D X possible).Pr_mono fun _ rate =>
      Std.lt_of_lt_of_le larger (by rwa [innovation, Semiring.mul_one] at rate)) attained⟩

/-- No factor above `1/2` can stand in Theorem 4.2, even under a symmetric prior. -/
@[catalogued {
  id := "4.2-symmetric-tight", title := "The factor 1/2 under a symmetric prior is the best", source := dasSrivastava
  standing := tightness, tightens := ["4.2-symmetric"]
  meaning := "Under a prior that treats all statements alike, no share above one half can be promised with the same
    confidence."
  statement := r"Let $X$ be any corpus, and let $|O| < K < |\Omega|$. There are a $K$-sparse symmetric prior under
    which $X$ is possible, and a model, such that for every $t > 1/2$ $$\Pr[g(H) \ge t \, g(U) \mid X] < 1 - \frac{K
    - |O|}{|U|}.$$ The prior has Regular Facts at every corpus."
  sketch := "The world is uniform on a uniformly random set of $K$ statements, and the model is uniform on two
    unobserved ones. More than half of its mass is hallucinated only if both are false."
  notes := ["The prior has finite support, as `Innovation.innovation_half_tight_finite` states."] }]
theorem innovation_half_tight (seen : |O| < K) (room : K < |Ω|) :
    ∃ (D : MetaDistribution R Ω) (A : LanguageModel R Ω),
      Symmetric D ∧ Sparse D K ∧ RegularFacts D ∧ Possible D X ∧ ∀ t : R, t > 1 / 2 →
        Pr[g(H) ≥ t * g(U) | X] < 1 - (K - |O|) / |U| :=
  (innovation_half_tight_finite X seen room).imp fun _ => Exists.imp fun _ => And.right

end Innovation
