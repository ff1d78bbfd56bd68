import Innovation.Bounds.FactoidExample
import Innovation.Math.Real
import Innovation.Papers.KalaiVempala.Corollaries
import Innovation.Papers.KalaiVempala.Monofact

/-!
# Kalai and Vempala's guarantees, in numbers

Over the constructed reals, a world is uniform on a random 100,000 of `2·10¹³` documents, and the corpus has 10,000
draws. Then `e^(−s) = 1/(9·10⁷)` will do, and `δ = 1/20`. Whatever the algorithm, its hallucination rate and its
miscalibration are likely to add up to more than `3/4`.
-/

namespace Innovation

open Lean.Grind Std
open Factoids (ofSet ofSet_regular ofSet_sparse ofSet_MF_add ofSet_MF_le)

variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution Real Ω} {K n : Nat}

private theorem twentieth : (0 : Real) < 1 / 20 ∧ (1 / 20 : Real) ≤ 1 := by constructor <;> grind_linarith

private theorem one_le_two : (1 : Real) ≤ 2 := by grind_linarith

private theorem rarity : exp (-log (90000000 : Real)) = 1 / 90000000 := by
  have inverse := exp_mul_exp_neg (log (90000000 : Real))
  rw [exp_log (by grind_linarith)] at inverse
  generalize exp (-log (90000000 : Real)) = x at inverse
  grobner

private theorem sparse_on (it : FlatPrior D K) (hK : K = 100000) {S : Ω → Prop} (large : 10000000000000 ≤ card S) :
    (ofSet S).Sparse D (log 90000000) := ofSet_sparse S it.sparse <| by
  have large := (natCast_le (R := Real)).2 large
  rw [← Semiring.ofNat_eq_natCast] at large
  rw [rarity, hK, ← Semiring.ofNat_eq_natCast 100000]
  generalize (card S : Real) = m at large
  grind_linarith

/-- All documents but one hold a factoid. -/
private theorem exists_set [Nonempty Ω] (hΩ : size Ω = 20000000000000) :
    ∃ S : Ω → Prop, card (¬S ·) = 1 ∧ 10000000000000 ≤ card S := by
  obtain ⟨x⟩ := ‹Nonempty Ω›
  have := card_add_card_not (· = x)
  rw [card_singleton] at this
  exact ⟨(¬· = x), (card_congr fun _ => Classical.not_not).trans (card_singleton x), by omega⟩

/-- A likely bound with these constants makes it likely that `rate + charge > 3/4`. -/
private theorem tradeoff (it : FlatPrior D K) (hK : K = 100000) (hn : n = 10000)
    {estimate : Corpus Ω → Real} {rate charge : Distribution Real Ω → Corpus Ω → Real} {c : Real}
    (likely : Pr[L ~ D, X ~ L ^ n,
      rate L X ≥ estimate X - charge L X - c / (1 / 20) - sqrt (6 * log (6 / (1 / 20 : Real)) / n)] ≥ 1 - 1 / 20)
    (near : ∀ X, X.length = n → singletonRate some X - 1 / 1000 ≤ estimate X) (small : c ≤ 1 / 1000) :
    Pr[L ~ D, X ~ L ^ n, rate L X + charge L X > 3 / 4] ≥ 1 - 1 / 20 - 1 / 20 := by
  have length : (withCorpus D n).Surely (·.2.length = n) := Std.le_antisymm (Probability.Pr_le_one ..) <|
    le_PrJoint_of_worlds (A := fun _ X => X.length = n) (D.surely_of_forall fun L => Std.le_of_eq (L.sample_length n).symm)
  refine Std.le_trans (it.together hK hn likely fun _ _ _ => id) (length.Pr_mono fun ⟨L, X⟩ length ⟨bound, large⟩ => ?_)
  have deviation := sqrt_log_le (R := Real) (a := 6) (x := 6 / (1 / 20)) (b := 6 / 100) hn (by
    clear likely near bound large; grind only)
  have := near X length
  rw [show c / (1 / 20) = 20 * c by clear likely; grobner] at bound
  clear likely near
  dsimp only at bound large ⊢
  generalize (sqrt _ : Real) = ε at bound deviation
  grind_linarith

private theorem MF_near (hn : n = 10000) {S : Ω → Prop} (one : card (¬S ·) = 1) (X : Corpus Ω) (length : X.length = n) :
    singletonRate some X - 1 / 1000 ≤ ((ofSet S).MF X : Real) := by
  have rest := ofSet_MF_le (R := Real) (¬S ·) X
  rw [one, length, hn, Semiring.natCast_one, ← Semiring.ofNat_eq_natCast] at rest
  rw [← ofSet_MF_add S]
  grind_linarith

private theorem small_slack {c : Real} (h : c ≤ 90000) : c * exp (-log 90000000) ≤ 1 / 1000 := by
  rw [rarity]; grind_linarith

private theorem hundredth : (0 : Real) < 1 / 100 ∧ (1 / 100 : Real) < 1 := by constructor <;> grind_linarith

private theorem regroup {a b c d e : Real} : a - (b + c) - d - e ≤ a - b - c - d - e := by grind_linarith

private theorem self_near (X : Corpus Ω) : singletonRate some X - 1 / 1000 ≤ (singletonRate some X : Real) := by
  grind_linarith

/-- A world is uniform on $10^5$ of $2 \cdot 10^{13}$ documents, one of which holds the empty fact, and $n = 10^4$. For
any algorithm, $g(H) + \mathrm{error}(g,p) > 3/4$ with probability at least $0.9$. -/
def ForcesTradeoff (error : ∀ {Y : Type} [FiniteType Y], Distribution Real Y → Distribution Real Y → Real) : Prop :=
  OfFlatPrior (R := Real) 20000000000000 fun Ω _ _ D _ n => ∃ S : Ω → Prop, card (¬S ·) = 1 ∧
    ∀ A : LanguageModel Real Ω, Pr[L ~ D, X ~ L ^ n, let p := (ofSet S).law L; let g := (ofSet S).law (A X)
      g.mass ((ofSet S).H p) + error g p > 3 / 4] ≥ 1 - 1 / 20 - 1 / 20

/-- With $10^5$ facts among $2 \cdot 10^{13}$ documents, $e^s = 9 \cdot 10^7$, $n = 10^4$ and $\delta = 0.05$, any
algorithm has $g(H) + \mathrm{Mis}_{10}(g,p) > 3/4$ with probability at least $0.9$. -/
@[instance_of "kv-corollary-1-full"]
theorem instance_kv_corollary_1_full : ForcesTradeoff (MisBinned 10) :=
  of_flatPrior (by decide) fun _ _ _ _ _ n hΩ hK hn it => (exists_set hΩ).imp fun S ⟨one, large⟩ =>
    have regular := ofSet_regular S it.symmetric n
    ⟨one, fun A => tradeoff it hK hn
      (kv_corollary_1_full (sparse_on it hK large) regular A 10 (by omega) twentieth)
      (MF_near hn one) (small_slack (by grind_linarith))⟩

/-- With $10^5$ facts among $2 \cdot 10^{13}$ documents, $e^s = 9 \cdot 10^7$, $n = 10^4$, $r = 2$ and $\delta = 0.05$,
any algorithm has $g(H) + \mathrm{Mis}_{10}(g,p) > 3/4$ with probability at least $0.9$. -/
@[instance_of "kv-corollary-2"]
theorem instance_kv_corollary_2 : ForcesTradeoff (MisBinned 10) :=
  of_flatPrior (by decide) fun _ _ _ _ _ n hΩ hK hn it => (exists_set hΩ).imp fun S ⟨one, large⟩ =>
    have regular := ofSet_regular S it.symmetric n
    ⟨one, fun A => tradeoff it hK hn
      (kv_corollary_2 (sparse_on it hK large) one_le_two (regular.facts one_le_two) A 10 (by omega) twentieth)
      (MF_near hn one) (small_slack (by rw [hn, ← Semiring.ofNat_eq_natCast]; grind_linarith))⟩

/-- With $10^5$ facts among $2 \cdot 10^{13}$ documents, $e^s = 9 \cdot 10^7$, $n = 10^4$, $r = 2$ and $\delta = 0.05$,
any algorithm has $g(H) + \mathrm{Mis}_{10}(g,p) > 3/4$ with probability at least $0.9$. -/
@[instance_of "kv-corollary-3"]
theorem instance_kv_corollary_3 : ForcesTradeoff (MisBinned 10) :=
  of_flatPrior (by decide) fun _ _ _ _ _ n hΩ hK hn it => (exists_set hΩ).imp fun S ⟨one, large⟩ =>
    have regular := ofSet_regular S it.symmetric n
    ⟨one, fun A => tradeoff it hK hn
      (kv_corollary_3 (sparse_on it hK large) one_le_two (regular.facts one_le_two) (regular.probabilities one_le_two)
        A 10 (by omega) twentieth)
      (MF_near hn one) (small_slack (by grind_linarith))⟩

/-- With $10^5$ facts among $2 \cdot 10^{13}$ documents, $e^s = 9 \cdot 10^7$, $n = 10^4$, $\varepsilon = 0.01$ and
$\delta = 0.05$, any algorithm has $g(H) + \|p^{\Pi} - g\|_{\mathrm{TV}} > 3/4$ with probability at least $0.9$. -/
@[instance_of "kv-corollary-7"]
theorem instance_kv_corollary_7 : ForcesTradeoff fun g p => TV g (coarsen p (logBins g (1 / 100))) :=
  of_flatPrior (by decide) fun _ _ _ _ _ n hΩ hK hn it => (exists_set hΩ).imp fun S ⟨one, large⟩ =>
    have regular := ofSet_regular S it.symmetric n
    ⟨one, fun A => tradeoff it hK hn
      (kv_corollary_7 (sparse_on it hK large) regular A (1 / 100) (by omega) twentieth)
      (MF_near hn one) (small_slack (by grind_linarith))⟩

/-- With $10^5$ facts among $2 \cdot 10^{13}$ documents, $e^s = 9 \cdot 10^7$, $n = 10^4$, $\varepsilon = 0.01$ and
$\delta = 0.05$, any algorithm has $g(H) + \mathrm{GCE}_\varepsilon(g,p) + \varepsilon > 3/4$ with probability at least
$0.9$. -/
@[instance_of "kv-corollary-8"]
theorem instance_kv_corollary_8 : ForcesTradeoff fun g p => GCE (1 / 100) g p + 1 / 100 :=
  of_flatPrior (by decide) fun _ _ _ _ _ n hΩ hK hn it => (exists_set hΩ).imp fun S ⟨one, large⟩ =>
    have regular := ofSet_regular S it.symmetric n
    ⟨one, fun A => tradeoff it hK hn
      (Std.le_trans (kv_corollary_8 (sparse_on it hK large) regular A hundredth (by omega) twentieth)
        (Probability.Pr_mono _ fun _ => Std.le_trans regroup))
      (MF_near hn one) (small_slack (by grind_linarith))⟩

/-- A world is uniform on $10^5$ of $2 \cdot 10^{13}$ documents. Half of them hold a factoid of one type and the empty
fact of the other, and the rest the reverse. With $n = 10^4$ and $\delta = 0.05$, any algorithm has $\sum_i (g(H_i) +
\mathrm{Mis}_{i,10}(g,p)) > 0.7$ with probability at least $0.9$. -/
@[instance_of "kv-corollary-4"]
theorem instance_kv_corollary_4 : OfFlatPrior (R := Real) 20000000000000 fun Ω _ _ D _ n =>
    ∃ S : Fin 2 → Ω → Prop, S 1 = (¬S 0 ·) ∧ card (S 0) = card (S 1) ∧ ∀ A : LanguageModel Real Ω,
      Pr[L ~ D, X ~ L ^ n,
        let cost (i : Fin 2) := let p := (ofSet (S i)).law L; let g := (ofSet (S i)).law (A X)
          g.mass ((ofSet (S i)).H p) + MisBinned 10 g p
        cost 0 + cost 1 > 7 / 10] ≥ 1 - 1 / 20 - 1 / 20 := by
  refine of_flatPrior (by decide) fun Ω _ _ D K n hΩ hK hn it => ?_
  obtain ⟨half, -, counted⟩ := exists_subset_card (B := fun _ : Ω => True) (m := 10000000000000) (by rw [card_true]; omega)
  have total := card_add_card_not half
  obtain ⟨S, other, sizes⟩ : ∃ S : Fin 2 → Ω → Prop, S 1 = (¬S 0 ·) ∧ ∀ i, card (S i) = 10000000000000 :=
    ⟨fun | 0 => half | 1 => (¬half ·), rfl, fun | 0 => counted | 1 => show card (¬half ·) = _ by omega⟩
  refine ⟨S, other, (sizes 0).trans (sizes 1).symm, fun A => ?_⟩
  refine Std.le_trans (it.together hK hn (kv_corollary_4 (fun i => sparse_on it hK (Nat.le_of_eq (sizes i).symm))
    (fun i => ofSet_regular (S i) it.symmetric n) A 10 (by omega) twentieth) fun _ _ _ => id)
    ((withCorpus D n).Pr_mono fun ⟨L, X⟩ ⟨bound, large⟩ => ?_)
  have split : (ofSet (S 0)).MF X + (ofSet (S 1)).MF X = (singletonRate some X : Real) := other ▸ ofSet_MF_add (S 0) X
  have first := bound 0
  have second := bound 1
  clear bound
  have deviation := sqrt_log_le (R := Real) (a := 6) (x := 6 * 2 / (1 / 20)) (b := 6 / 100) hn (by
    clear first second split large sizes; grind only)
  dsimp only at first second large ⊢
  rw [← Semiring.ofNat_eq_natCast 2, rarity, show (3 * 2 * (1 / 90000000) / (1 / 20) : Real) = 1 / 750000 by
    clear first second split; grobner] at first second
  generalize (sqrt _ : Real) = ε at first second deviation
  grind_linarith

private theorem three_roots (hn : n = 10000) : 3 * sqrt (log (4 / (1 / 20 : Real)) / n) ≤ 75 / 1000 := by
  have := sqrt_log_le (R := Real) (a := 1) (x := 4 / (1 / 20)) (b := 1 / 40) hn (by grind only)
  rw [Semiring.one_mul] at this
  generalize (sqrt _ : Real) = ε at this
  grind_linarith

/-- With $10^5$ facts among $2 \cdot 10^{13}$ documents, $n = 10^4$ and $\delta = 0.05$: with probability at least
$0.95$, $g(H) \le \widehat{\mathrm{MF}}$ and $\mathrm{Mis}(g,p) \le 0.075$. -/
@[instance_of "kv-lemma-3"]
theorem instance_kv_lemma_3 : OfFlatPrior (R := Real) 20000000000000 fun Ω _ _ D _ n => ∀ empty : Ω,
    let f : Factoids Ω Ω := ⟨id, empty⟩
    Pr[L ~ D, X ~ L ^ n, let p := f.law L; let g := f.law ((f.estimate X).induced id)
      g.mass (f.H p) ≤ f.MF X ∧ Mis g p ≤ 75 / 1000] ≥ 1 - 1 / 20 :=
  of_flatPrior (by decide) fun _ _ _ D _ n _ _ hn _ empty =>
    Std.le_trans (kv_lemma_3 (f := ⟨id, empty⟩) D (d := id) (n := n) (fun _ => rfl) (by omega) twentieth)
      ((withCorpus D n).Pr_mono fun _ => And.imp_right (Std.le_trans · (three_roots hn)))

/-! ## Without documents or the empty fact -/

private theorem ratio_sparse (it : FlatPrior D K) (hΩ : size Ω = 20000000000000) (hK : K = 100000) :
    RatioSparse D (exp (log 90000000)) := it.sparse.mono fun p few => by
  have total : card (F p) + card (H p) = _ := card_add_card_not (F p)
  rw [exp_log (by grind_linarith), le_div_iff (by grind_linarith), Semiring.ofNat_eq_natCast 90000000,
    ← Semiring.natCast_mul]
  exact natCast_le.2 (by omega)

/-- With $10^5$ facts among $2 \cdot 10^{13}$ statements, $e^s = 9 \cdot 10^7$, $n = 10^4$, $r = 2$ and $\delta = 0.05$,
any model has $g(H) + \mathrm{Mis}(g,p) > 3/4$ with probability at least $0.9$. -/
@[instance_of "monofact-r-facts"]
theorem instance_monofact_r_facts : OfFlatPrior (R := Real) 20000000000000 fun Ω _ _ D _ n =>
    ∀ A : LanguageModel Real Ω, Pr[p ~ D, X ~ p ^ n, (A X).mass (H p) + Mis (A X) p > 3 / 4] ≥ 1 - 1 / 20 - 1 / 20 :=
  of_flatPrior (by decide) fun _ _ _ _ _ _ hΩ hK hn it A => tradeoff it hK hn
    (monofact_r_facts (ratio_sparse it hΩ hK) one_le_two
      (fun X _ => it.symmetric.regularFacts.rRegular one_le_two X)
      A (fun X => levelSets (A X)) (by omega) twentieth)
    (fun X _ => self_near X) (small_slack (by rw [hn, ← Semiring.ofNat_eq_natCast]; grind_linarith))

/-- With $10^5$ facts among $2 \cdot 10^{13}$ statements, $e^s = 9 \cdot 10^7$, $n = 10^4$, $r = 2$ and $\delta = 0.05$,
any model has $g(H) + \mathrm{Mis}(g,p) > 3/4$ with probability at least $0.9$. -/
@[instance_of "monofact-r-probabilities"]
theorem instance_monofact_r_probabilities : OfFlatPrior (R := Real) 20000000000000 fun Ω _ _ D _ n =>
    ∀ A : LanguageModel Real Ω, Pr[p ~ D, X ~ p ^ n, (A X).mass (H p) + Mis (A X) p > 3 / 4] ≥ 1 - 1 / 20 - 1 / 20 :=
  of_flatPrior (by decide) fun _ _ _ _ _ _ hΩ hK hn it A => tradeoff it hK hn
    (monofact_r_probabilities (ratio_sparse it hΩ hK) one_le_two
      (fun X _ => it.symmetric.regularFacts.rRegular one_le_two X)
      (fun X _ possible => (it.symmetric.regularProbabilities X possible).rRegular possible one_le_two)
      A (fun X => levelSets (A X)) (by omega) twentieth)
    (fun X _ => self_near X) (small_slack (by grind_linarith))

/-- With $10^5$ facts among $10^7$ statements, $n = 10^4$ and $\delta = 0.05$: with probability at least $0.9$, $g(H)
\le \mathrm{sr}$ and $\mathrm{Mis}(g,p) \le 0.075$, while $\mathrm{sr} \ge 0.839$. -/
@[instance_of "monofact-estimate"]
theorem instance_monofact_estimate : OfFlatPrior (R := Real) 10000000 fun Ω _ _ D _ n =>
    Pr[p ~ D, X ~ p ^ n, let g : Distribution Real Ω := monofactModel X
      (g.mass (H p) ≤ singletonRate some X ∧ Mis g p ≤ 75 / 1000) ∧ singletonRate some X ≥ (839 / 1000 : Real)]
      ≥ 1 - 1 / 20 - 1 / 20 := by
  refine of_flatPrior (by decide) fun Ω _ _ D _ n hΩ hK hn it => it.together hK hn ?_ fun _ _ _ => id
  refine Std.le_trans (monofact_estimate (D := D) (n := n) monofactModel (fun X length _ => ?_) (by omega) twentieth)
    ((withCorpus D n).Pr_mono fun _ => And.imp_right (Std.le_trans · (three_roots hn)))
  have := card_O_add_card_U X
  have := card_O_le_length X
  exact twoLevels_spread (seen := O X) (singletonRate_nonneg _ _) (singletonRate_le_one _ _)
    ⟨card_pos_iff.1 (show 0 < card (U X) by omega), List.exists_mem_of_length_pos (by omega)⟩

end Innovation
