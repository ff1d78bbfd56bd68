import Innovation.Papers.Sharper.Innovation

/-!
# Section 3: innovation almost characterises hallucination
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {K : Nat} {X : Corpus Ω}

/-- Observation 3.2. -/
@[catalogued {
  id := "3.2", kind := "Observation", title := "Hallucination implies innovation"
  source := dasSrivastava, standing := printed
  statement := r"Let $g = \mathcal{A}(X)$ for a language model $\mathcal{A}$, and let $p$ be a world in
    which every statement of $X$ is a fact. If $g(H) > 0$, then $g(U) > 0$."
  sketch := r"Since $O \subseteq F$, we have $H \subseteq U$."
  departures := [r"We assume $O \subseteq F$, as the paper's proof does. It holds when $X$ is
    drawn from $p$, and the statement is false without it."]
  claim := "g(H) > 0 -> g(U) > 0" }]
theorem observation_3_2 (A : LanguageModel R Ω) {p : Distribution R Ω} (consistent : Consistent p X)
    (hallucinates : (A X).mass (H p) > 0) : Innovates A X :=
  Std.lt_of_lt_of_le hallucinates (consistent.mass_H_le (A X))

/-- Theorem 3.3. -/
@[catalogued {
  id := "3.3", kind := "Theorem", title := "Innovation implies hallucination with high probability"
  source := dasSrivastava, standing := printed
  statement := r"Let $D_{\mathrm{world}}$ be $K$-sparse with Regular Facts. Let $g=\mathcal{A}(X)$ for a
    language model $\mathcal{A}$ and a corpus $X$ of positive probability. If $g(U) > 0$, then
    $$\Pr\Bigl[g(H) > 0 \Bigm| X\Bigr] \ge 1 - \frac{K}{|U|}.$$"
  sketch := r"From `3.3-sharp`, since $K - |O| \le K$."
  departures := [r"The corpus has positive probability: conditioning on it needs that.",
    r"Regularity is read at corpora of every size. The sharper form needs it at $X$ only."]
  assumes := ["sparse", "regular-facts"]
  claim := "g(U) > 0 -> Pr[g(H) > 0] >= 1 - K/|U|" }]
theorem theorem_3_3 (sparse : Sparse D K) (regular : RegularFacts D)
    (A : LanguageModel R Ω) (possible : Possible D X) (innovates : Innovates A X) :
    Pr[p ~ D, (A X).mass (H p) > 0 | X] ≥ 1 - K / card (U X) :=
  Std.le_trans (by simpa only [Semiring.one_mul] using confidence_le (Std.le_refl (1 : R)))
    (theorem_3_3_sharp sparse (regular X possible) A possible innovates)

/-- Proposition 3.4. -/
@[catalogued {
  id := "3.4", kind := "Proposition", title := "Calibration and missing mass imply innovation"
  source := dasSrivastava, standing := printed
  statement := r"Let $g = \mathcal{A}(X)$ be calibrated to $p$. If $p(U) > 0$, then $g(U) > 0$."
  sketch := r"Coarsening keeps a positive share of the missing mass."
  claim := "Mis = 0 and p(U) > 0 -> g(U) > 0" }]
theorem proposition_3_4 (A : LanguageModel R Ω) {p : Distribution R Ω} (calibrated : Calibrated (A X) p)
    (missing : p.mass (U X) > 0) : Innovates A X :=
  innovates_of_calibrated calibrated missing

/-- The chain (1) of the introduction, as a bound on one joint event. -/
@[catalogued {
  id := "chain", kind := "Corollary", title := "Calibration and missing mass rarely come without hallucination"
  source := dasSrivastava, standing := new, concerns := ["3.3", "3.4"]
  statement := r"Let $g=\mathcal{A}(X)$ for a language model $\mathcal{A}$ and a corpus $X$ of positive
    probability. Let $D_{\mathrm{world}}$ be $K$-sparse with Regular Facts at $X$. Then $$\Pr\bigl[g \text{
    is calibrated to } p,\ p(U) > 0 \text{ and } g(H) = 0 \bigm| X\bigr] \le \frac{K-|O|}{|U|}.$$"
  sketch := r"If that event can happen at all, $g$ innovates, by `3.4`. Then `3.3-sharp` applies."
  departures := [r"Calibration depends on the random world, and the chain fails if one
    conditions on it. So we bound the joint event.",
    r"The corpus has positive probability: conditioning on it needs that.",
    r"It has $K - |O|$ for $K$, and needs Regular Facts at $X$ only."]
  assumes := ["sparse", "regular-facts"]
  claim := "Pr[Mis = 0 and p(U) > 0 and g(H) = 0] <= (K-|O|)/|U|" }]
theorem chain (sparse : Sparse D K) (regular : RegularFactsAt D X)
    (A : LanguageModel R Ω) (possible : Possible D X) :
    Pr[p ~ D, Calibrated (A X) p ∧ p.mass (U X) > 0 ∧ (A X).mass (H p) = 0 | X]
      ≤ (K - card (O X)) / card (U X) :=
  (regular.unpredictable sparse possible).calibrated_escape sparse (A X)

end Innovation
