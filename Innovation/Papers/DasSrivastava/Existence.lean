import Innovation.Papers.Sharper.Innovation

/-!
# Section 3: innovation almost characterises hallucination
-/

namespace Innovation

open Lean.Grind Std Paper

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {K : Nat} {X : Corpus Ω}

@[catalogued asPrinted {
  id := "3.2", kind := "Observation", title := "Hallucination implies innovation"
  meaning := "Whatever is in the corpus is true, so a model can hallucinate only by saying something new."
  statement := r"Let $g = \mathcal{A}(X)$ for a language model $\mathcal{A}$, and let $p$ be a world in which every
    statement of $X$ is a fact. If $g(H) > 0$, then $g(U) > 0$."
  sketch := r"Since $O \subseteq F$, we have $H \subseteq U$."
  notes := [r"That $O \subseteq F$ is the paper's standing assumption (Remark 2.2). Lean has to say so: see
      `remark-observed-facts`."]
  claim := "g(H) > 0 -> g(U) > 0" }]
theorem observation_3_2 (A : LanguageModel R Ω) {p : Distribution R Ω} (consistent : Consistent p X)
    (hallucinates : g(H) > 0) : Innovates A X :=
  Std.lt_of_lt_of_le hallucinates (consistent.mass_H_le (A X))

@[catalogued regular {
  id := "3.3", title := "Innovation implies hallucination with high probability"
  meaning := "A model that ever says something new is very likely to hallucinate at some positive rate. This assumes
    that facts are rare, and that the corpus gives no hint which unseen statements are true."
  statement := r"If $g(U) > 0$, then $$\Pr\Bigl[g(H) > 0 \Bigm| X\Bigr] \ge 1 - \frac{K}{|U|}.$$"
  sketch := r"From `3.3-sharp`, since $K - |O| \le K$."
  claim := "g(U) > 0 -> Pr[g(H) > 0] >= 1 - K/|U|" }]
theorem theorem_3_3 (sparse : Sparse D K) (regular : RegularFacts D)
    (A : LanguageModel R Ω) (possible : Possible D X) (innovates : Innovates A X) :
    Pr[g(H) > 0 | X] ≥ 1 - K / |U| :=
  Std.le_trans printed_confidence_le (theorem_3_3_sharp sparse (regular X possible) A possible innovates)

@[catalogued asPrinted {
  id := "3.4", kind := "Proposition", title := "Calibration and missing mass imply innovation"
  meaning := "If the corpus misses some fact, a calibrated model must sometimes say something new."
  statement := r"Let $g = \mathcal{A}(X)$ be calibrated to $p$. If $p(U) > 0$, then $g(U) > 0$."
  sketch := "Coarsening keeps a positive share of the missing mass."
  claim := "Mis = 0 and p(U) > 0 -> g(U) > 0" }]
theorem proposition_3_4 (A : LanguageModel R Ω) {p : Distribution R Ω} (calibrated : Calibrated (A X) p)
    (missing : p(U) > 0) : Innovates A X :=
  innovates_of_calibrated calibrated missing

/-- The chain (1) of the introduction, as a bound on one joint event. -/
@[catalogued regularAt {
  id := "chain", kind := "Corollary", title := "Calibration and missing mass rarely come without hallucination"
  standing := known, concerns := ["3.3", "3.4"]
  meaning := "It is unlikely that a model is calibrated, that the corpus misses some fact, and that the model still
    never hallucinates. This assumes that facts are rare, and that the corpus gives no hint which unseen statements
    are true."
  statement := r"Then $$\Pr\bigl[g \text{ is calibrated to } p,\ p(U) > 0 \text{ and } g(H) = 0 \bigm| X\bigr] \le
    \frac{k}{|U|}.$$"
  sketch := "If that event can happen at all, $g$ innovates, by `3.4`. Then `3.3-sharp` applies."
  notes := ["This is the chain (1) of the paper's introduction, as a bound on one joint event. See also
      `remark-chain`."]
  claim := "Pr[Mis = 0 and p(U) > 0 and g(H) = 0] <= (K-|O|)/|U|" }]
theorem chain (sparse : Sparse D K) (regular : RegularFactsAt D X)
    (A : LanguageModel R Ω) (possible : Possible D X) :
    Pr[Calibrated (A X) p ∧ p(U) > 0 ∧ g(H) = 0 | X] ≤ (K - |O|) / |U| :=
  (regular.unpredictable sparse possible).calibrated_escape sparse (A X)

end Innovation
