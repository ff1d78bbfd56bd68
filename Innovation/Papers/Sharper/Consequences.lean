import Innovation.Bounds.MeanMissingMass
import Innovation.Papers.DasSrivastava.InnovationRate
import Innovation.Papers.Sharper.Calibration
import Innovation.Papers.Symmetry

/-!
# Further results in the setting of Das and Srivastava

Approximate calibration, randomised training, and how the bounds and their assumptions compare.
-/

namespace Innovation

open Lean.Grind Std Paper

-- The linter does not see the variables that the notation uses.
set_option linter.unusedVariables false

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {X : Corpus Ω} {K : Nat} {δ : R}

/-- Exact calibration is not needed: a miscalibration below the missing mass forces innovation. -/
@[catalogued {
  id := "approximate-calibration", kind := "Proposition", title := "Approximate calibration also forces innovation"
  source := dasSrivastava, standing := corollary, followsFrom := ["4.3-sharp"], concerns := ["3.4"]
  meaning := "A model whose miscalibration is below the missing mass must sometimes say something new."
  statement := r"Let $g = \mathcal{A}(X)$, and let $p$ be any world. If $\mathrm{Mis}(g,p) < p(U)$, then $g(U) >
    0$."
  sketch := "From `4.3-sharp`."
  notes := ["Proposition 3.4 is the case of a calibrated model. Kalai and Vempala's bounds also cover the others."]
  claim := "Mis < p(U) -> g(U) > 0" }]
theorem approximate_calibration (A : LanguageModel R Ω) (p : Distribution R Ω) (close : Mis(g,p) < p(U)) :
    Innovates A X :=
  Std.lt_of_lt_of_le (div_pos (by grind only) (natCast_add_one_pos _))
    (div_le_mass_U _ p X (missingMass_sub_Mis_le _ p X))

/-- A model with a random seed is covered, if the seed is independent of the world. -/
@[catalogued {
  id := "random-models", kind := "Proposition", title := "Randomised training", source := dasSrivastava
  standing := corollary, followsFrom := ["4.2"], varies := ["4.2"]
  under := "Regular Facts at every corpus, and a randomised model"
  meaning := "The high-confidence bound also holds for a model that is trained with random choices. This assumes that
    facts are rare, and that the corpus gives no hint which unseen statements are true."
  statement := r"Let $D_{\mathrm{world}}$ be $K$-sparse with Regular Facts, and let the corpus $X$ have positive
    probability. Let $g = \mathcal{A}_s(X)$, where the random seed $s$ is independent of the world given $X$. Then,
    over the seed and the world, $$\Pr\Bigl[g(H) \ge \frac{g(U)}{K+1} \Bigm| X\Bigr] \ge 1 - \frac{K}{|U|}.$$"
  sketch := "Apply `4.2` to each seed, and average." }]
theorem random_models {Seed : Type} (seeds : Probability R Seed) (A : Seed → LanguageModel R Ω) (sparse : Sparse D K)
    (regular : RegularFacts D) (possible : Possible D X) :
    seeds.expect (fun s => Pr[(A s X).mass (H p) ≥ (A s X).mass (U X) / (K + 1) | X]) ≥ 1 - K / |U| :=
  seeds.expect_const (1 - K / card (U X)) ▸ seeds.expect_mono (fun s => theorem_4_2 sparse regular (A s) possible)
    (.const _) (.of_unit_interval fun _ => ⟨(posterior D X possible).Pr_nonneg _, (posterior D X possible).Pr_le_one _⟩)

/-- Markov's inequality already reaches the confidence of Theorem 4.2, with a better factor. -/
@[catalogued regularAt {
  id := "markov-reach", kind := "Proposition", title := "The Markov argument reaches the confidence of Theorem 4.2"
  standing := corollary, followsFrom := ["4.1-sharp"], concerns := ["4.1", "4.2"]
  meaning := "Markov's inequality alone gives the high-confidence bound, once it counts only the facts that the corpus
    has not shown. This assumes that facts are rare, and that the corpus gives no hint which unseen statements are
    true."
  statement := r"If $K < |\Omega|$, then $$\Pr\Bigl[g(H) \ge \frac{|O|}{K} \, g(U) \Bigm| X\Bigr] \ge 1 -
    \frac{K}{|U|}.$$ For a nonempty corpus, $|O|/K \ge 1/(K+1)$."
  sketch := r"`4.1-sharp` at $\delta = K/|U|$."
  notes := ["So for a nonempty corpus the Markov argument gives Theorem 4.2, once it uses $k$ for $K$. With $k$, the
      argument of Theorem 4.2 goes further still: see `4.2-sharp`."]
  claim := "Pr[g(H) >= g(U)*(|O|/K)] >= 1 - K/|U| and (n != 0 -> 1/(K+1) <= |O|/K)" }]
theorem markov_reach (sparse : Sparse D K) (room : K < |Ω|) (regular : RegularFactsAt D X) (A : LanguageModel R Ω)
    (possible : Possible D X) :
    Pr[g(H) ≥ g(U) * (|O| / K) | X] ≥ 1 - K / |U| ∧ (X ≠ [] → (1 / (K + 1) : R) ≤ |O| / K) := by
  have K_pos : (0 : R) < K := natCast_pos sparse.one_le
  have u_pos : (0 : R) < card (U X) := natCast_pos <| by
    have := natCast_le.1 (sparse.card_O_le possible); have := card_O_add_card_U X; omega
  constructor
  · have factor : (card (O X) / K : R) = 1 - (K - card (O X)) / (K / card (U X) * card (U X)) := by
      have := Std.ne_of_lt K_pos
      rw [Field.div_mul_cancel (Std.ne_of_lt u_pos).symm]; grind only
    exact factor ▸ theorem_4_1_sharp sparse regular A possible (div_pos K_pos u_pos)
  · exact fun nonempty => Std.le_trans (div_le_div_of_nonneg_left OrderedRing.zero_le_one K_pos (by grind only))
      (div_le_div_of_nonneg_right (one_le_natCast (card_pos_iff.2 (List.exists_mem_of_ne_nil X nonempty)))
        natCast_nonneg)

/-- The assumptions of Corollary 2.8 give a bound that is free of `n`, with the whole missing mass. -/
@[catalogued regularAt {
  id := "corpus-size", kind := "Proposition"
  title := "Calibration implies hallucination, with an error that depends on K alone", standing := corollary
  followsFrom := ["2.8-sharp"], concerns := ["2.8", "4.4"]
  dueTo := ["kalai2024calibrated, Corollary 2"]
  background := "The notation is that of [@das2026innovation]."
  meaning := "A calibrated model hallucinates at least about as often as the world says something that the corpus
    lacks, up to an error that does not grow with the corpus. This assumes that facts are rare, and that the corpus
    gives no hint which unseen statements are true."
  statement := r"Then for every $\delta > 0$, $$\Pr\Bigl[g(H) \ge p(U) - \mathrm{Mis}(g,p) -
    \frac{(K+1)^2}{4\delta|U|} \Bigm| X\Bigr] \ge 1 - \delta.$$"
  sketch := r"From `2.8-sharp`, since $(|O|+1)\,k \le (K+1)^2/4$."
  notes := [r"Like Corollary 4.4 this is free of $n$. It keeps the whole missing mass, and says something only when
      $\delta|U| > (K+1)^2/4$, whereas Corollary 4.4 needs only $\delta|U| > K + 1$."]
  claim := "delta > 0 -> Pr[g(H) >= p(U) - Mis - (K+1)^2/4/(delta*|U|)] >= 1 - delta" }]
theorem corpus_size (sparse : Sparse D K) (regular : RegularFactsAt D X) (A : LanguageModel R Ω)
    (possible : Possible D X) (hδ : δ > 0) :
    Pr[g(H) ≥ p(U) - Mis(g,p) - (K + 1) ^ 2 / 4 / (δ * |U|) | X] ≥ 1 - δ := by
  refine possible.weaken (corollary_2_8_sharp sparse regular A possible hδ) (Std.le_refl _) fun _ _ =>
    Std.le_trans (sub_le_sub_left ?_ _)
  have := OrderedRing.sq_nonneg (a := (K - 2 * card (O X) - 1 : R))
  rw [Field.mul_div]
  exact div_le_div_of_nonneg_right (by grind only) (scale_nonneg hδ)

/-- The bound of Corollary 4.4 is rarely positive once the corpus is much larger than `δ·|Ω|`. -/
@[catalogued {
  id := "large-corpus", kind := "Proposition", title := "The missing mass shrinks as the corpus grows"
  source := dasSrivastava, concerns := ["4.4"]
  background := r"The bound on $\mathbb{E}[p(U)]$ is a standard one."
  meaning := "With few facts and a large corpus little mass is missing, so a bound by the missing mass rarely says
    anything."
  statement := r"Let the world $p$ have at most $K$ facts, and let $X \sim p^n$. Then $\mathbb{E}[p(U)] \le
    K/(n+1)$. So for $\delta > 0$, the term $\frac{p(U)}{K+1} - \frac{1}{\delta|U|}$ of Corollary 4.4 is positive
    with probability at most $\delta|\Omega|/(n+1)$."
  sketch := r"A fact of mass $x$ adds $x(1-x)^n \le 1/(n+1)$ to the mean. Apply Markov's inequality."
  notes := ["The bounds by the innovation rate are not affected."]
  assumes := ["sparse"]
  claim := "delta > 0 -> E_X[p(U)] <= K/(n+1) and Pr_X[p(U)/(K+1) - 1/(delta*|U|) > 0] <= delta*|Omega|/(n+1)" }]
theorem large_corpus {p : Distribution R Ω} (sparse : card (F p) ≤ K) (n : Nat) (hδ : δ > 0) :
    (p.sample n).expect (fun X => p(U)) ≤ K / (n + 1) ∧
      (p.sample n).Pr (fun X => p(U) / (K + 1) - 1 / (δ * |U|) > 0) ≤ δ * |Ω| / (n + 1) := by
  have n_pos := natCast_add_one_pos (R := R) n
  have mean := Std.le_trans (expect_missingMass_le p n)
    (div_le_div_of_nonneg_right (natCast_le.2 sparse) (Std.le_of_lt n_pos))
  refine ⟨mean, ?_⟩
  have K_pos := natCast_add_one_pos (R := R) K
  have scale : 0 < δ * size Ω := have ⟨y, _⟩ := p.exists_pos; mul_pos hδ (natCast_pos (size_pos y))
  have large (X : Corpus Ω) (positive : p.mass (U X) / (K + 1) - 1 / (δ * card (U X)) > 0) :
      (K + 1) / (δ * size Ω) ≤ p.mass (U X) := by
    have above : 1 / (δ * card (U X)) < p.mass (U X) / (K + 1) := OrderedAdd.sub_pos_iff.1 positive
    have ⟨y, unseen, _⟩ := p.mass_pos_iff (A := U X) |>.1 <| Semiring.zero_mul (K + 1 : R) ▸
      (lt_div_iff K_pos).1 (Std.lt_of_le_of_lt (div_nonneg OrderedRing.zero_le_one (scale_nonneg hδ)) above)
    have := (le_div_iff K_pos).1 <| Std.le_trans (div_le_div_of_nonneg_left OrderedRing.zero_le_one
      (mul_pos hδ (card_U_pos unseen))
      (mul_le_mul_of_nonneg_left (natCast_le.2 (card_le_size (U X))) (Std.le_of_lt hδ))) (Std.le_of_lt above)
    rwa [Field.div_mul, Semiring.one_mul] at this
  refine Std.le_trans ((p.sample n).Pr_mono large) (le_of_mul_le_mul_left ?_ (div_pos K_pos scale))
  rw [Field.mul_div, Field.div_mul_cancel (Std.ne_of_lt scale).symm]
  exact Std.le_trans ((p.sample n).markov (fun X => p.mass_nonneg (U X)) _)
    (Std.le_trans mean (div_le_div_of_nonneg_right (by grind only) (Std.le_of_lt n_pos)))

/-- Regular Probabilities adds nothing at every corpus, and does add something at one. -/
@[catalogued {
  id := "weaker-assumptions", kind := "Proposition"
  title := "For a prior of finite support, Regular Facts at every corpus implies Regular Probabilities"
  source := dasSrivastava, concerns := ["2.9", "4.4"]
  meaning := "Regular Facts at every corpus already implies Regular Probabilities, although at a single corpus it need
    not."
  statement := r"Let $D_{\mathrm{world}}$ be $K$-sparse with $K < |\Omega|$, and of finite support. If it has
    Regular Facts at every possible corpus of every size $n \ge 0$, it has Regular Probabilities too. At the empty
    corpus alone, Regular Facts is strictly weaker: let the world be equally likely the point mass at $a$ or uniform
    on $\{b, c\}$."
  sketch := "The first part is `symmetry`. In the example each statement is a fact half of the time, and $a$ has
    twice the expected mass of $b$."
  notes := ["Section 4.3 compares the two sets of assumptions. Strictness at corpora of one size is proved here for
      size $0$ only."] }]
theorem weaker_assumptions :
    (D.FiniteSupport → Sparse D K → K < size Ω → (RegularFacts D ↔ RegularFacts D ∧ RegularProbabilities D)) ∧
    ∃ D : MetaDistribution R (Fin 3), D.FiniteSupport ∧ Sparse D 2 ∧ RegularFactsAt D [] ∧ ¬RegularProbabilitiesAt D [] := by
  refine ⟨fun finite sparse room => (and_iff_left_of_imp (regularFacts_iff_symmetric finite sparse room).2).symm, ?_⟩
  have one : card (fun y : Fin 3 => y = 0) = 1 := card_singleton _
  have two : card (fun y : Fin 3 => ¬y = 0) = 2 := by have := card_add_card_not (· = (0 : Fin 3)); simp at this; omega
  let worlds (first : Bool) : Distribution R (Fin 3) :=
    bif first then .uniformOn (· = 0) ⟨0, rfl⟩ else .uniformOn (¬· = 0) ⟨1, by decide⟩
  have given (f) : expectGiven (mixture .uniform worlds) [] f = (f (worlds false) + f (worlds true)) / 2 := by
    simp only [expectGiven, evidence, mixture_expect, sum_bool, Distribution.uniform_apply, likelihood, listProd,
      show size Bool = 2 from rfl]
    grind only
  refine ⟨mixture .uniform worlds, mixture_finiteSupport _ _, (mixture_surely _ _ _).2 ?_,
    fun y y' _ _ => ?_, fun regular => ?_⟩
  · rintro (_ | _) _ <;> simp only [worlds, cond, F_uniformOn] <;> omega
  · rw [PrGiven, PrGiven, given, given]
    simp only [worlds, cond, F_uniformOn]
    exact congrArg (· / 2) (by clear given; grind)
  · have same := regular 0 1 List.not_mem_nil List.not_mem_nil
    rw [given, given] at same
    simp [worlds, Distribution.uniformOn_apply, one, two, indicator] at same
    clear given; grind only

end Innovation
