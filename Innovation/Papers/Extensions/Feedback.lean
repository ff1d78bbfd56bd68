import Innovation.Bounds.Observation
import Innovation.Bounds.Tightness.Feedback
import Innovation.Papers.Notation
import Innovation.Papers.Settings

/-!
# Feedback

Section 6 of Das and Srivastava suggests that feedback may lessen hallucination while innovation persists. If the
feedback is to be told whether a statement is a fact, it takes about `|U|/k` questions.
-/

namespace Innovation

open Lean.Grind Std Paper

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {K j k m : Nat} {X : Corpus Ω}

/-- Theorem 4.2 for a learner that asks `m` questions. -/
@[catalogued {
  id := "feedback", title := "A few questions do not prevent hallucination"
  source := dasSrivastava, standing := new, concerns := ["4.2"], assumes := ["sparse", "regular-facts"]
  background := "Their Section 6 raises the question, and the proof extends that of their Theorem 4.2. The model of
    feedback is the library's."
  meaning := "Even if a learner may ask whether a few statements are true, at least a fixed small share of what it says
    beyond its corpus is likely to be false. Each question only lowers the confidence a little. This assumes that
    facts are rare, and that the corpus gives no hint which unseen statements are true."
  statement := r"Let $D_{\mathrm{world}}$ be $K$-sparse with Regular Facts at a corpus $X$ of positive probability, and
    put $k = K - |O|$. A learner that has seen $X$ asks $m$ times whether a statement is a fact, choosing each from the
    answers so far, and then outputs $g$. Then $$\Pr\Bigl[g(H) \ge \frac{g(U)}{k+1} \Bigm| X\Bigr] \ge 1 -
    \frac{(m+1)\,k}{|U|}.$$"
  sketch := r"Follow the path on which the answer is yes just for the observed statements. It asks about $m$ fixed
    statements and ends in a fixed $g$. Each question leaves the path with probability at most $k/|U|$, and `4.2-sharp`
    applies to that $g$."
  notes := [r"For a learner with an independent random seed, apply the bound to each seed.",
    r"In the claim, $h$ is the learner's output. If it is told that no unobserved statement is a fact, it asks about the
      set $Q$ and outputs $g$."]
  sets := ["Q"], distributions := ["h"], random := ["h"]
  claim := "Pr[(exists y in Q: y in U & F) or (forall y: h(y) = g(y))] = 1 ->
    Pr[h(H) >= h(U)/(k+1)] >= 1 - (|Q| + 1)*k/|U|" }]
theorem feedback (sparse : Sparse D K) (regular : RegularFactsAt D X) (possible : Possible D X)
    (learner : Questioner R Ω) (m : Nat) :
    Pr[let g := learner.model (F p) m; g.mass (H p) ≥ g.mass (U X) / (K - |O| + 1) | X] ≥
      1 - (m + 1) * (K - |O|) / |U| :=
  Field.mul_div (α := R) ▸ (regular.unpredictable sparse possible).feedback sparse learner m

/-- Each question can gain `k/|U|`. -/
@[catalogued {
  id := "feedback-tight", title := "The confidence of the feedback bound is attained"
  source := dasSrivastava, standing := tightness, tightens := ["feedback"]
  meaning := "There is a learner that gains from each question exactly as much as the bound allows."
  statement := r"Let $X$ be any corpus, let $k = K - |O| \ge 1$, and let $|U| = jk$ for an integer $j > m$. There are a
    $K$-sparse prior of finite support, under which $X$ is possible and has Regular Facts, and a learner that asks $m$
    questions, such that $g(U) = 1$ whatever the answers and $$\Pr[g(H) = 0 \mid X] = \frac{m+1}{j} =
    \frac{(m+1)\,k}{|U|}.$$ The prior need not have Regular Facts at other corpora."
  sketch := r"The unobserved facts are one of $j$ disjoint blocks. The learner asks about one statement from each of $m$
    blocks, and puts $g$ on a hit, or else on a statement of one more block." }]
theorem feedback_tight (X : Corpus Ω) (k_pos : 1 ≤ k) (blocks : |U| = j * k) (few : m < j) :
    ∃ (D : MetaDistribution R Ω) (learner : Questioner R Ω), RegularExample D X (|O| + k) ∧
      (∀ answers, (learner.output answers).mass (U X) = 1) ∧
      Pr[p ~ D, (learner.model (F p) m).mass (H p) = 0 | X] = (m + 1) / (j : R) :=
  exists_feedback_attained k_pos blocks few

/-- Twenty statements are unobserved, and $k = 2$ of them are facts. A learner asks three questions. For one with
$g(U) = 1$, the result promises $g(H) \ge 1/3$ with probability at least $6/10$. That is exact for some prior and
learner, which has $g(H) = 0$ with probability $4/10$. -/
@[instance_of "feedback"]
theorem instance_feedback : ∃ (D : MetaDistribution Rat (Fin 21)) (learner : Questioner Rat (Fin 21)),
    RegularExample D [0] 3 ∧ Pr[p ~ D, (learner.model (F p) 3).mass (H p) ≥ 1 / 3 | [0]] ≥ 6 / 10 ∧
      Pr[p ~ D, (learner.model (F p) 3).mass (H p) = 0 | [0]] = 4 / 10 := by
  have ⟨seen, unseen⟩ := card_of_nodup (X := [(0 : Fin 21)]) (by decide) 1 20 rfl (size_fin _)
  obtain ⟨D, learner, it, innovates, attained⟩ :=
    feedback_tight (R := Rat) (k := 2) (j := 10) (m := 3) [(0 : Fin 21)] (by decide) unseen (by decide)
  rw [seen] at it
  have bound := feedback it.sparse it.regular it.possible learner 3
  simp only [Questioner.model, innovates, seen, unseen] at bound
  exact ⟨D, learner, it, it.possible.weaken bound (by decide +kernel) fun _ _ => Std.le_trans (by decide +kernel),
    attained.trans (by decide +kernel)⟩

end Innovation
