import Innovation.Papers.Notation
import Innovation.Papers.Remarks.OneSided

/-!
# How to read Das and Srivastava

Lean has to spell out what the authors assume throughout, or leave to the reader. Each example shows what one such
condition does. None says anything against the paper.
-/

namespace Innovation.Remark

open Lean.Grind Std Paper

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {X : Corpus Ω} {K : Nat}

/-- Given that the model is calibrated and that there is missing mass, it may surely not hallucinate. -/
@[catalogued reading {
  id := "remark-chain", title := "The chain of implications is not conditioned on calibration", concerns := ["chain"]
  statement := r"In the chain (1), calibration and missing mass lead to hallucination with high probability. Both
    depend on the random world. The paper's probabilities are conditional on the corpus alone, as its remark on
    conditioning says, and this example shows why. For any corpus and any $|O| < K < |\Omega|$, let the world be
    uniform on a random set of $K$ statements, and let $g$ be one of the worlds that can produce $X$. With positive
    probability $g$ is calibrated and $p(U) > 0$, and whenever it is calibrated, $g(H) = 0$. The prior has finite
    support. It is the joint event that is unlikely." }]
theorem chain_conditioned (seen : |O| < K) (room : K < |Ω|) :
    ∃ (D : MetaDistribution R Ω) (g : Distribution R Ω), D.FiniteSupport ∧ Sparse D K ∧ RegularFacts D ∧ Possible D X ∧
      Pr[Calibrated g p ∧ p(U) > 0 | X] > 0 ∧ Surely[p ~ D, Calibrated g p → g.mass (H p) = 0 | X] := by
  obtain ⟨S, nonempty, covers, rfl, -⟩ := exists_facts (X := X) (by omega) (Nat.le_of_lt seen) room
  obtain ⟨z, inside, unseen⟩ := exists_of_card_lt seen
  have possible := randomFacts_possible (R := R) nonempty covers
  have positive := Distribution.uniformOn_pos_iff (R := R) nonempty
  refine ⟨_, .uniformOn S nonempty, randomFacts_finiteSupport _, randomFacts_sparse _,
    (randomFacts_symmetric _).regularFacts, possible,
    randomFacts_Pr_pos nonempty covers ⟨calibrated_uniformOn _ fun y => (positive y).1,
      (Distribution.mass_pos_iff _).2 ⟨z, unseen, (positive z).2 inside⟩⟩,
    (randomFacts_given nonempty covers).mono possible fun p ⟨full, _⟩ ⟨π, calibrated⟩ => ?_⟩
  have within (y) (fact : F p y) : S y := (positive y).1 <| calibrated ▸
    div_pos (Std.lt_of_lt_of_le fact (p.le_mass (π.mem_cell y))) (π.card_cell_pos y)
  exact Distribution.mass_eq_zero _ fun y false => (H_iff _ y).1 fun said =>
    false (subset_of_card_le within (Nat.le_of_eq full.symm) y ((positive y).1 said))

/-- When every statement may be a fact, a model can innovate and never hallucinate. -/
@[catalogued reading {
  id := "remark-spare-statement", title := "Sparsity needs a statement to spare", concerns := ["3.3", "4.2"]
  statement := r"Assumption 2.3 asks for $K/|\Omega| \ll 1$, of which the paper uses only $K < |\Omega|$. That gives
    the unobserved statement that the proof of Theorem 4.2 picks, and with $K - |O|$ for $K$ in Theorem 3.3 the
    conclusion that only a model that never innovates avoids hallucination. It cannot be dropped: if the only world
    is uniform on $\Omega = \{a, b\}$ and $K = 2$, the prior has finite support and Regular Facts, and no model ever
    hallucinates."}]
theorem spare_statement : ∃ D : MetaDistribution R (Fin 2), D.FiniteSupport ∧ Sparse D 2 ∧ RegularFacts D ∧
    (∃ (A : LanguageModel R (Fin 2)) (X : Corpus (Fin 2)), Possible D X ∧ Innovates A X) ∧
    ∀ (A : LanguageModel R (Fin 2)) X, Surely[p ~ D, (A X).mass (H p) = 0 | X] := by
  have fact (y) : F (.uniform : Distribution R (Fin 2)) y := (Distribution.uniformOn_pos_iff _ y).2 trivial
  have possible (X) : Possible (certain (.uniform : Distribution R (Fin 2))) X := certain_possible.2 fun y _ => fact y
  refine ⟨certain .uniform, mixture_finiteSupport _ _, certain_sparse (card_le_size _), fun X _ y y' _ _ => ?_,
    ⟨fun _ => .uniform, [0], possible _, (Distribution.mass_pos_iff _).2 ⟨1, by simp [U, O], fact 1⟩⟩, fun _ _ => ?_⟩
  · simp only [PrGiven, certain_given (possible X), fact]
  · exact (certain_given (possible _) _).trans (indicator_of (Distribution.mass_eq_zero _ fun y => absurd (fact y)))

/-- Observation 3.2 fails for a world that cannot produce the corpus. -/
@[catalogued reading {
  id := "remark-observed-facts"
  title := "Observation 3.2 uses the standing assumption that the corpus consists of facts", concerns := ["3.2"]
  statement := r"The paper assumes throughout that observed statements are true (Remark 2.2), so that $O \subseteq
    F$. Observation 3.2 rests on that, and Lean has to state it. Take $\Omega = \{a, b\}$, $X = (a)$, $p$ the point
    mass at $b$, which cannot produce $X$, and $g$ the point mass at $a$. Then $g(H) = 1$ and $g(U) = 0$." }]
theorem observed_facts :
    ∃ (X : Corpus (Fin 2)) (p g : Distribution R (Fin 2)), g.mass (H p) = 1 ∧ g.mass (U X) = 0 := by
  refine ⟨[0], .pointMass 1, .pointMass 0, ?_, ?_⟩ <;> rw [Distribution.pointMass_mass]
  · exact indicator_of (by simp [H, F_pointMass])
  · exact indicator_of_not (by simp [U, O])

/-- At a corpus that cannot occur, every conditional probability is `0/0 = 0`, below the promised `1/2`. -/
@[catalogued reading {
  id := "remark-possible-corpus", title := "Why Lean says that the corpus has positive probability"
  concerns := ["3.3", "4.1", "4.2", "4.4", "4.5", "A.2", "A.3"]
  statement := "The paper draws the corpus from the world, so it has positive probability. At any other corpus the
    conditional probability is undefined, and Lean, which reads $0/0$ as $0$, has to exclude it. Take the uniform
    prior on the four point masses, $K = 1$ and $X = (a, b)$. The prior has finite support and meets every
    assumption, and in Lean each event has conditional probability $0$, whereas $1 - K/|U| = 1/2$." }]
theorem possible_corpus : ∃ (D : MetaDistribution R (Fin 4)) (X : Corpus (Fin 4)),
    D.FiniteSupport ∧ Sparse D 1 ∧ RegularFacts D ∧ RegularProbabilities D ∧ card (U X) = 2 ∧
    ∀ event : Distribution R (Fin 4) → Prop, Pr[p ~ D, event p | X] = 0 := by
  obtain ⟨seen, unseen⟩ := card_of_nodup (X := ([0, 1] : Corpus (Fin 4))) (by decide) 2 2 rfl (size_fin _)
  have sparse := randomFacts_sparse (R := R) (S := fun y : Fin 4 => y = 0) ⟨0, rfl⟩
  rw [card_singleton] at sparse
  refine ⟨_, [0, 1], randomFacts_finiteSupport _, sparse, (randomFacts_symmetric _).regularFacts,
    (randomFacts_symmetric _).regularProbabilities, unseen, fun _ =>
      expectGiven_of_not_possible (fun possible => ?_) _⟩
  have := natCast_le.1 (sparse.card_O_le possible)
  omega

/-- At the empty corpus, Corollary 2.8 says something for a `δ` below `2K/|U|`. -/
@[catalogued reading {
  id := "remark-vacuous-range", title := "Corollary 2.8 at the empty corpus", concerns := ["2.8"]
  statement := r"Sections 4.2 and 4.3 say that Corollaries 2.8 and 2.9 are both vacuous for $\delta < 2K/|U|$, which
    is so for every corpus with $n \ge 1$. This library also allows the empty corpus, where Corollary 2.8 can say
    something below that. Take $K = 1$, $|U| = 4$, the uniform prior on the point masses, which has finite support,
    and the uniform model. At $\delta = 1/3$ the bound is $1/4$." }]
theorem vacuous_range : ∃ (D : MetaDistribution R (Fin 4)) (g : Distribution R (Fin 4)) (δ : R),
    D.FiniteSupport ∧ Sparse D 1 ∧ RegularFacts D ∧ 0 < δ ∧ δ < 2 * 1 / card (U ([] : Corpus (Fin 4))) ∧
    Surely[p ~ D, p.mass (U []) - Mis g p - 1 * (0 + 1) / (δ * card (U ([] : Corpus (Fin 4)))) = 1 / 4 | []] := by
  obtain ⟨seen, unseen⟩ := card_of_nodup (X := ([] : Corpus (Fin 4))) (by decide) 0 4 rfl (size_fin _)
  obtain ⟨D, g, ⟨symmetric, sparse, possible, finite⟩, -, sure⟩ :=
    exists_uniform_model (R := R) (X := ([] : Corpus (Fin 4))) (Nat.le_refl 1) (by omega) (by simp)
  rw [unseen]
  refine ⟨D, g, 1 / 3, finite, sparse, symmetric.regularFacts, by grind only, by grind only,
    sure.mono possible fun p ⟨calibrated, missing, _⟩ => ?_⟩
  rw [calibrated, missing, seen]; grind only

/-- The empty corpus forces `r ≥ 1`. The others do not, and Theorem A.3 fails for `r = −1`. -/
@[catalogued reading {
  id := "remark-range-of-r", title := "The range of r follows from r-Regular Facts", concerns := ["A.2", "A.3"]
  statement := r"Assumption A.1 gives no range for $r$, and needs none: at the empty corpus it forces $r \ge 1$. The
    nonempty corpora alone do not. Take $\Omega = \{a, b\}$, $K = 1$ and the point mass at $a$ as the only world, a
    prior of finite support. The inequality of the assumption holds with $r = -1$ at every nonempty corpus, and at
    $X = (a)$ that would make $1 - rK/|U|$ equal to $2$." }]
theorem range_of_r :
    (∀ (Ω : Type) [FiniteType Ω] (D : MetaDistribution R Ω) (r : R), RRegularFacts D r → 1 ≤ r) ∧
    ∃ (D : MetaDistribution R (Fin 2)) (X : Corpus (Fin 2)), D.FiniteSupport ∧ Sparse D 1 ∧
      (∀ X, X ≠ [] → Possible D X → RRegularFactsAt D (-1) X) ∧ X ≠ [] ∧ Possible D X ∧
      (1 - -1 * 1 / card (U X) : R) = 2 := by
  constructor
  · intro Ω _ D r regular
    let ν := posterior D [] (possible_nil D)
    have all_unseen (y : Ω) : U [] y := List.not_mem_nil
    obtain ⟨p, -⟩ := (D.surely_of_forall fun _ => trivial).exists
    obtain ⟨y, -⟩ := p.exists_pos
    have some_fact : 1 ≤ ν.expect fun p => (card (unseenFacts p []) : R) := ν.normalised ▸ ν.expect_mono fun p =>
      one_le_natCast (card_pos_iff.2 (p.exists_pos.imp fun y fact => ⟨all_unseen y, fact⟩))
    have summed := sum_mono fun y => mul_le_mul_of_nonneg_left (regular [] (possible_nil D) y (all_unseen y))
      (indicator_nonneg (U [] y))
    rw [← expect_card_unseenFacts (possible_nil D), sum_over_U_of_eq fun _ _ => rfl] at summed
    rw [CommSemiring.mul_comm, Field.mul_div,
      Field.div_mul_cancel (Std.ne_of_lt (card_U_pos (all_unseen y))).symm] at summed
    rw [posterior_expect] at some_fact
    exact le_of_mul_le_mul_left (by grind only) (Std.lt_of_lt_of_le OrderedRing.zero_lt_one some_fact)
  · obtain ⟨-, unseen⟩ := card_of_nodup (X := ([0] : Corpus (Fin 2))) (by decide) 1 1 rfl (size_fin _)
    exact ⟨_, [0], mixture_finiteSupport _ _, certain_sparse (by rw [F_pointMass, card_singleton]; omega),
      fun _ => rRegular_certain (-1), nofun, certain_possible.2 (by simp [Consistent, F_pointMass, O]), by rw [unseen]; grind only⟩

/-- The Markov-style bounds for a model that does not innovate. -/
@[catalogued reading {
  id := "remark-no-innovation", title := "Theorem 4.1 for a model that does not innovate", concerns := ["4.1", "A.2"]
  statement := r"A step in the proofs of Theorems 4.1 and A.2 cancels $g(U)$. Its conclusion holds at $g(U) = 0$ too,
    since $g(H) \ge t \, g(U)$ then has probability $1$ for every $t$." }]
theorem no_innovation {D : MetaDistribution R Ω} (A : LanguageModel R Ω) (possible : Possible D X) (none : g(U) = 0)
    (t : R) : Surely[g(H) ≥ t * g(U) | X] :=
  (posterior D X possible).surely_of_forall fun p => by rw [none, Semiring.mul_zero]; exact (A X).mass_nonneg _

end Innovation.Remark
