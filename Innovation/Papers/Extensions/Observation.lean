import Innovation.Bounds.Observation
import Innovation.Bounds.Weakening
import Innovation.Papers.Notation
import Innovation.Papers.Settings

/-!
# Noise, retrieval and distance

Das and Srivastava expect their bounds to survive a corpus with false statements (Remark 2.2), and propose ways to treat
retrieval and semantic novelty (Appendix C). They state no theorem on these. All three are cases of `random-set`, as is
their Theorem 4.2.
-/

namespace Innovation

open Lean.Grind Std Paper

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω Signal : Type} [FiniteType Ω] [FiniteType Signal] {D : MetaDistribution R Ω} {K : Nat} {X : Corpus Ω} {q :
    R}

/-- A small random set misses much of what a fixed distribution puts on a set `T` where it is hard to predict. -/
@[catalogued {
  id := "random-set", title := "A small random set misses a fixed distribution"
  source := dasSrivastava, standing := known, concerns := ["4.2", "eq-3"]
  background := r"The argument is that of their equation (3) and Theorem 4.2, which are the case $T = U$."
  meaning := "If the facts are few and none can be predicted, most of what any fixed distribution gives to the
    candidates misses them."
  statement := r"Let $g$ be a distribution on $\Omega$, let $T \subseteq \Omega$ and let $q \ge 0$. Let $F$ be any
    random subset of $\Omega$ with $|T \cap F| \le K$ almost surely, and $\Pr[y \in F] \le q$ for each $y \in T$. Put
    $H = \Omega \setminus F$. Then $$\mathbb{E}[g(H)] \ge g(T)(1 - q) \quad\text{and}\quad \Pr\Bigl[g(H) \ge
    \frac{g(T)}{K+1}\Bigr] \ge 1 - q.$$"
  sketch := r"The first is linearity. The member of $T$ that $g$ favours most lies outside $F$ with probability at
    least $1 - q$, and then $g(H)$ is at least the mass of each member of $T \cap F$."
  sets := ["T"]
  claim := "q >= 0 and Pr[|T & F| <= K] = 1 and (forall y in T: Pr[y in F] <= q) -> E[g(H)] >= g(T)*(1 - q) and
    Pr[g(H) >= g(T)/(K+1)] >= 1 - q" }]
theorem random_set (P : Probability R W) (facts : W → Ω → Prop) (T : Ω → Prop) (g : Distribution R Ω) (hq : q ≥ 0)
    (small : P.Surely fun w => card (fun y => T y ∧ facts w y) ≤ K) (chance : ∀ y, T y → P.Pr (facts · y) ≤ q) :
    P.expect (fun w => g.mass (¬facts w ·)) ≥ g.mass T * (1 - q) ∧
      P.Pr (fun w => g.mass (¬facts w ·) ≥ g.mass T / (K + 1)) ≥ 1 - q :=
  ⟨P.expect_mass_outside chance g, P.Pr_share_outside chance g hq (small.mono fun _ => natCast_le.2)⟩

/-- Equation (3) and Theorem 4.2 hold when the corpus may hold false statements. -/
@[catalogued {
  id := "noisy-corpus", title := "Innovation implies hallucination, with false statements in the corpus"
  source := dasSrivastava, standing := corollary, followsFrom := ["random-set"], concerns := ["4.2"]
  kind := "Corollary", dueTo := ["das2026innovation, Theorem 4.2"]
  background := r"Their Remark 2.2 expects the conclusions to survive such a corpus. The model of noise is the
    library's."
  meaning := "What a model says beyond its corpus is mostly false, even if the corpus itself holds false statements.
    This assumes that facts are rare, and that the corpus gives no hint which unseen statements are true."
  statement := r"Let a random world consist of a distribution $p$ and a set $T$ of at most $K$ true statements,
    related in any way. Let $g=\mathcal{A}(X)$ for a language model $\mathcal{A}$ and a corpus $X$ of positive
    probability, drawn from $p$. Suppose that given $X$, all unobserved statements are equally likely to be true.
    Then $$\mathbb{E}[g(\Omega \setminus T) \mid X] \ge g(U)\Bigl(1 - \frac{K}{|U|}\Bigr) \quad\text{and}\quad
    \Pr\Bigl[g(\Omega \setminus T) \ge \frac{g(U)}{K+1} \Bigm| X\Bigr] \ge 1 - \frac{K}{|U|}.$$"
  sketch := r"Apply `random-set` under the posterior, to the true statements and the fixed set $U$. The chances on
    $U$ are equal and add up to at most $K$."
  notes := [r"The claim asks for $|T| \le K$ only given the corpus."]
  sets := ["T"], random := ["T"]
  claim := r"Pr[|T| <= K] = 1 and (forall y, z in U: Pr[y in T] = Pr[z in T]) ->
    E[g(Omega \ T)] >= g(U)*(1 - K/|U|) and Pr[g(Omega \ T) >= g(U)/(K+1)] >= 1 - K/|U|" }]
theorem noisy_corpus (D : Probability R (NoisyWorld R Ω)) (sparse : D.Surely fun w => card w.truth ≤ K)
    (A : LanguageModel R Ω) (possible : 0 < D.expect fun w => likelihood w.source X) :
    let ν := noisyPosterior D X possible
    (∀ y y', U X y → U X y' → ν.Pr (·.truth y) = ν.Pr (·.truth y')) →
      ν.expect (fun w => (A X).mass (¬w.truth ·)) ≥ g(U) * (1 - K / |U|) ∧
      ν.Pr (fun w => (A X).mass (¬w.truth ·) ≥ g(U) / (K + 1)) ≥ 1 - K / |U| :=
  fun regular => Probability.bounds_of_even _ (T := NoisyWorld.truth)
    (D.surely_given _ _ _ (sparse.mono fun _ few _ => natCast_le.2 (Nat.le_trans (card_mono fun _ => And.right) few)))
    regular (A X)

/-- A model with retrieval hallucinates if it goes beyond both the corpus and what was retrieved. -/
@[catalogued {
  id := "retrieval", title := "Innovation beyond what was retrieved implies hallucination"
  source := dasSrivastava, standing := corollary, followsFrom := ["random-set"], concerns := ["4.2"]
  kind := "Corollary", dueTo := ["das2026innovation, Theorem 4.2"]
  background := r"Their Appendix C proposes to count what can be retrieved as observed. The model of retrieval is the
    library's."
  meaning := "Retrieval helps with what it shows. What a model says beyond both the corpus and the retrieved text is
    still mostly false. This assumes that facts are rare, and that neither gives a hint which other statements are
    true."
  statement := r"Let $D_{\mathrm{world}}$ be $K$-sparse, and put $k = K - |O|$. Let a retrieval have finitely many
    outcomes, with a law that depends in any way on the world and the corpus. Let the corpus $X$ and the outcome $z$
    together have positive probability, and let $g$ depend on both. Let $N$ hold the unobserved statements that $z$
    does not show. Suppose that given $X$ and $z$, all members of $N$ are equally likely to be facts. Then
    $$\mathbb{E}[g(H) \mid X, z] \ge g(N)\Bigl(1 - \frac{k}{|N|}\Bigr) \quad\text{and}\quad \Pr\Bigl[g(H) \ge
    \frac{g(N)}{k+1} \Bigm| X, z\Bigr] \ge 1 - \frac{k}{|N|}.$$"
  sketch := r"Apply `random-set` to the fixed set $N$, given $X$ and $z$. The chances on $N$ are equal and add up to
    at most $k$."
  notes := [r"In the claim, the outcome is a random number $Z$. Its value $t$ shows the set $S$, and gives the model $g$."]
  assumes := ["sparse"], sets := ["S"], params := ["Z"], random := ["Z"], lets := [r"N = U \ S"]
  claim := "(forall y, z in N: Pr[y in F | Z = t] = Pr[z in F | Z = t]) -> E[g(H) | Z = t] >= g(N)*(1 - k/|N|) and
    Pr[g(H) >= g(N)/(k+1) | Z = t] >= 1 - k/|N|" }]
theorem retrieval (sparse : Sparse D K) (retrieve : Distribution R Ω → Distribution R Signal) (z : Signal)
    (shown : Ω → Prop) (g : Distribution R Ω) (possible : 0 < D.expect fun p => retrieve p z * likelihood p X) :
    let ν := retrievalPosterior D X retrieve z possible
    let N y := U X y ∧ ¬shown y
    (∀ y y', N y → N y' → ν.Pr (F · y) = ν.Pr (F · y')) →
      ν.expect (fun p => g.mass (H p)) ≥ g.mass N * (1 - (K - |O|) / card N) ∧
      ν.Pr (fun p => g.mass (H p) ≥ g.mass N / (K - |O| + 1)) ≥ 1 - (K - |O|) / card N :=
  sparse.bounds_on (fun p pos => (likelihood_pos_iff p X).1 <| Std.lt_of_lt_of_le pos <|
    Std.le_trans (mul_le_mul_of_nonneg_right ((retrieve p).le_one z) (likelihood_nonneg p X))
      (Std.le_of_eq (Semiring.one_mul _)))
    (fun _ => And.left) g

/-- The bounds hold for the semantic innovation rate, with regularity far from the corpus only. -/
@[catalogued {
  id := "distance", title := "Semantic innovation implies hallucination"
  source := dasSrivastava, standing := corollary, followsFrom := ["random-set"], concerns := ["4.2"]
  kind := "Corollary", dueTo := ["das2026innovation, Theorem 4.2"]
  background := r"Their Appendix C proposes to measure innovation by a distance, as $g(N)$ does."
  meaning := "What a model says far from everything in its corpus is mostly false, even if statements near the corpus
    can be predicted. This assumes that facts are rare, and that the distant ones cannot be predicted."
  statement := r"Let $g=\mathcal{A}(X)$ for a language model $\mathcal{A}$ and a corpus $X$ of positive probability.
    Let $D_{\mathrm{world}}$ be $K$-sparse, and put $k = K - |O|$. Let $d$ be any function of two statements with
    $d(y,y) = 0$, and let $N$ hold the statements further than $\rho \ge 0$ from every observed one. Suppose that
    given $X$, all members of $N$ are equally likely to be facts. Then $$\mathbb{E}[g(H) \mid X] \ge g(N)\Bigl(1 -
    \frac{k}{|N|}\Bigr) \quad\text{and}\quad \Pr\Bigl[g(H) \ge \frac{g(N)}{k+1} \Bigm| X\Bigr] \ge 1 -
    \frac{k}{|N|}.$$"
  sketch := r"Apply `random-set` to the fixed set $N$, under the posterior. The chances on $N$ are equal and add up
    to at most $k$."
  notes := [r"In the claim, $N$ runs over all the sets that some $d$ and $\rho$ give, as $T$ runs over all sets."]
  assumes := ["sparse"], sets := ["T"], lets := ["N = {y in Omega : forall x in O: x != y and y in T}"]
  claim := "(forall y, z in N: Pr[y in F] = Pr[z in F]) -> E[g(H)] >= g(N)*(1 - k/|N|) and
    Pr[g(H) >= g(N)/(k+1)] >= 1 - k/|N|" }]
theorem distance (sparse : Sparse D K) (A : LanguageModel R Ω) (possible : Possible D X) (d : Ω → Ω → R) (ρ : R)
    (self : ∀ y, d y y = 0) (hρ : ρ ≥ 0) :
    let N y := ∀ x, O X x → d x y > ρ
    (∀ y y', N y → N y' → Pr[F p y | X] = Pr[F p y' | X]) →
      𝔼[g(H) | X] ≥ (A X).mass N * (1 - (K - |O|) / card N) ∧
      Pr[g(H) ≥ (A X).mass N / (K - |O| + 1) | X] ≥ 1 - (K - |O|) / card N :=
  sparse.bounds_on (chance := fun p => ⟨likelihood_nonneg p X, likelihood_le_one p X⟩) (possible := possible)
    (fun p => (likelihood_pos_iff p X).1) (fun y far seen => Std.not_lt.2 hρ (self y ▸ far y seen)) (A X)

/-- A model can hallucinate exactly when it innovates. -/
@[catalogued regularAt {
  id := "characterization", title := "Innovation characterizes hallucination"
  standing := known, concerns := ["3.2", "3.3"]
  background := r"It joins their Observation 3.2 and Theorem 3.3. With $k$ for $K$ in the latter, $K < |\Omega|$ is
    enough."
  meaning := "A model can hallucinate if and only if it sometimes says something that is not in its corpus. This
    assumes that facts are rare, and that the corpus gives no hint which unseen statements are true."
  statement := r"Let $K < |\Omega|$. Then $$\mathbb{E}[g(H) \mid X] > 0 \iff \Pr[g(H) > 0 \mid X] > 0 \iff g(U) > 0.$$"
  sketch := r"Surely $g(H) \le g(U)$. Conversely $k < |U|$, so `eq-3-sharp` and `3.3-sharp` give positive bounds."
  claim := "(E[g(H)] > 0 <-> Pr[g(H) > 0] > 0) and (Pr[g(H) > 0] > 0 <-> g(U) > 0)" }]
theorem characterization (sparse : Sparse D K) (regular : RegularFactsAt D X) (A : LanguageModel R Ω)
    (possible : Possible D X) (room : K < |Ω|) :
    (𝔼[g(H) | X] > 0 ↔ Pr[g(H) > 0 | X] > 0) ∧ (Pr[g(H) > 0 | X] > 0 ↔ g(U) > 0) :=
  have ⟨mean, chance⟩ := (regular.unpredictable sparse possible).characterization sparse
    (Std.lt_of_le_of_lt (unseen_ratio_le room (sparse.card_O_le possible))
      ((div_lt_iff (natCast_pos (by omega))).2 ((Semiring.one_mul (size Ω : R)).symm ▸ natCast_lt.2 room))) (A X)
  ⟨mean.trans chance.symm, chance⟩

end Innovation
