import Innovation.Papers.Settings
import Innovation.Prompted.ArbitraryFacts.Even

/-!
# An exactly calibrated learner needs the answer rates

There is one prompt, with 365 options and 10,000 examples. Whether `α` is 0 or `10⁻⁵`, every example is likely to
abstain, so the learner returns one model `q` for both. To be exactly calibrated for both, with a small error, `q`
has to put the right answer above the threshold. It can do that for few of the answers.
-/

namespace Innovation.Prompted

open Lean.Grind Std Distribution ArbitraryFacts

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Answer : Type} [FiniteType Answer] [Nonempty Answer] {α : R} {range : 0 ≤ α ∧ α ≤ 1} {N : Nat}

/-- The sample in which every example abstains. -/
private def silence (N : Nat) : List (Unit × Option Answer) := List.ofFn fun _ : Fin N => ((), none)

/-- What an error of at most 0.13 and a gap of 0 ask of the model `q`, if the answer is `y`. -/
private def Fits (α : R) (q : Distribution R (Option Answer)) (y : Option Answer) : Prop :=
  87 / 100 ≤ q none + q y ∧
    q.mass (q · > 1 / 364) = α * indicator (q y > 1 / 364) + (1 - α) * indicator (q none > 1 / 364)

private theorem silence_likely {a : Unit → Option Answer} (admissible : (even Unit Answer α range).Admissible a) :
    1 - N * α ≤ ((even Unit Answer α range).examples a).iid N fun _ => ((), none) := by
  have abstains : (even Unit Answer α range).examples a ((), none) = 1 - α := by
    show uniform () * ((even Unit Answer α range).setting a).p () none = _
    rw [uniform_apply, ← mass_singleton, p_mass, indicator_of_not (admissible ())]
    show 1 / ((1 : Nat) : R) * (α * 0 + (1 - α) * indicator (none = none)) = _
    rw [Semiring.natCast_one, indicator_of rfl]; grobner
  simpa only [iid, pi_apply, abstains, sum_const, size_fin] using
    one_sub_sum_le_prod (f := fun _ : Fin N => α) (fun _ => range.2) fun _ _ => mul_nonneg range.1 range.1

/-- A model that fits both rates gives the answer a probability of at least `1 / w`, where `w` is small. -/
private theorem exists_weight (q : Distribution R (Option Answer)) : ∃ w : R, 0 ≤ w ∧ w * (1 - q none) ≤ 73 ∧
    ∀ y, Fits 0 q y → Fits (1 / 100000) q y → 1 ≤ w * q y := by
  have := q.nonneg none
  rcases Std.le_total (a := q none) (b := 4 / 5) with rarely | mostly
  · exact ⟨15, by grind_linarith, by grind_linarith, fun y ⟨_, _⟩ _ => by grind_linarith⟩
  · refine ⟨364, by grind_linarith, by grind_linarith, fun y ⟨_, never⟩ ⟨_, seldom⟩ => ?_⟩
    rw [never, indicator_of (P := q none > 1 / 364) (by clear never seldom; grind_linarith)] at seldom
    clear never
    by_cases accepted : q y > 1 / 364
    · clear seldom; grind_linarith
    · rw [indicator_of_not accepted] at seldom; grind only

variable [ExpLog R]

/-- The upper bound of Theorem 3 for the model `q`, after `N` examples `X`: it is calibrated, and errs little. -/
def MeetsUpperBound {Prompt Response : Type} [FiniteType Prompt] [FiniteType Response]
    (M : ArbitraryFacts R Prompt Response) (N : Nat) (a : Prompt → Response) (X : List (Prompt × Response))
    (q : Model R Prompt Response) : Prop :=
  (M.setting a).gap q = 0 ∧ (M.setting a).err q ≤ M.sr X - M.sr X / ((M.setting a).maxE + 1) + 13 / sqrt (N : R)

private theorem fits_of_meets {a : Unit → Option Answer} {q : Model R Unit (Option Answer)}
    (options : size Answer = 365) (hN : N = 10000) (admissible : (even Unit Answer α range).Admissible a)
    (meets : MeetsUpperBound (even Unit Answer α range) N a (silence N) q) : Fits α (q ()) (a ()) := by
  obtain ⟨calibrated, accurate⟩ := meets
  have one_prompt (μ : Distribution R Unit) (f : Unit → R) : μ.expect f = f () := μ.expect_const (f ())
  constructor
  · have no_singletons : (even Unit Answer α range).sr (silence N) = 0 := by
      rw [sr, singletonRate, card_eq_zero, Semiring.natCast_zero, Field.div_eq_mul_inv, Semiring.zero_mul]
      refine fun c once => Nat.zero_ne_one (.trans (timesSeen_eq_zero_iff.2 fun x mem answered => ?_).symm once)
      obtain ⟨_, rfl⟩ := List.mem_ofFn.1 mem
      exact (answeredPrompt_eq_some.1 answered).1 rfl
    have root : sqrt (N : R) = 100 := by
      rw [hN, ← Semiring.ofNat_eq_natCast, show (10000 : R) = 100 ^ 2 by grobner, sqrt_sq (OrderedRing.ofNat_nonneg _)]
    rw [no_singletons, root, Field.div_eq_mul_inv 0, Semiring.zero_mul, Setting.err, one_prompt] at accurate
    have valid := (q ()).mass_or_le (· = none) (· = a ())
    rw [mass_singleton, mass_singleton, mass_congr _ (B := (¬((even Unit Answer α range).setting a).E () ·))
      fun _ => Classical.or_iff_not_imp_left.trans
        (by simp only [setting, even, _root_.not_and, ne_eq, Classical.not_not]),
      mass_not] at valid
    change 1 - (q ()).mass (((even Unit Answer α range).setting a).E ()) ≤ _ at valid
    clear calibrated no_singletons root one_prompt
    grind_linarith
  · rw [Setting.gap, Setting.gapAt, one_prompt, one_prompt, p_mass, even_minE admissible, options,
      show ((365 - 1 : Nat) : R) = 364 from (Semiring.ofNat_eq_natCast 364).symm] at calibrated
    have equal {x y : R} (h : absOf (x - y) = 0) : x = y := by
      clear calibrated accurate one_prompt; have := absOf_cases (x - y); grind only
    exact equal calibrated

/-- Unless its model for `silence` fits the answer, a learner fails with probability at least 0.9. -/
private theorem chance_le {a : Unit → Option Answer} (learner : Learner R Unit (Option Answer))
    (options : size Answer = 365) (hN : N = 10000) (rare : α ≤ 1 / 100000) (admissible : (even Unit Answer α range).Admissible a) :
    (((even Unit Answer α range).examples a).sample N).Pr
      (fun X => MeetsUpperBound (even Unit Answer α range) N a X (learner X)) ≤
        1 / 10 + 9 / 10 * indicator (Fits α (learner (silence N) ()) (a ())) := by
  by_cases fits : Fits α (learner (silence N) ()) (a ())
  · exact Std.le_trans (Probability.Pr_le_one ..) (by rw [indicator_of fits]; grind_linarith)
  · have fails := Std.le_trans (silence_likely (N := N) admissible) <| le_mass _
      (A := fun s => ¬MeetsUpperBound (even Unit Answer α range) N a (List.ofFn s) (learner (List.ofFn s)))
      (fits ∘ fits_of_meets options hN admissible)
    rw [mass_not, show (N : R) = 10000 from hN ▸ (Semiring.ofNat_eq_natCast _).symm] at fails
    rw [indicator_of_not fits, sample_Pr]
    generalize Distribution.mass (R := R) (Ω := Fin N → Unit × Option Answer) _ _ = chance at fails ⊢
    grind_linarith

private theorem chances_le (learner : Learner R Unit (Option Answer)) (options : size Answer = 365) (hN : N = 10000)
    {range₀ range₁} (M₀ M₁ : ArbitraryFacts R Unit (Option Answer)) (h₀ : M₀ = even Unit Answer 0 range₀)
    (h₁ : M₁ = even Unit Answer (1 / 100000) range₁) :
    M₀.Pr N (fun a X => MeetsUpperBound M₀ N a X (learner X)) +
      M₁.Pr N (fun a X => MeetsUpperBound M₁ N a X (learner X)) ≤ 13 / 10 := by
  subst h₀ h₁
  let q := learner (silence N) ()
  obtain ⟨w, w₀, small, heavy⟩ := exists_weight q
  have mean : (even Unit Answer 0 range₀).answers.expect (fun a => q (a ())) = (1 - q none) / 365 := by
    rw [answers, pi_expect_apply _ () q, ← q.mass_singleton, ← mass_not, mass, ← sum_div]
    refine sum_congr fun r => ?_
    rw [randomOption, uniformOn_apply, even_options, options, ← Semiring.ofNat_eq_natCast]
    exact Field.div_mul ..
  refine Std.le_trans (Std.le_of_eq (expect_add (even Unit Answer 0 range₀).answers _ _).symm) <|
    Std.le_trans (expect_mono_on_support _ (g := fun a => 11 / 10 + 9 / 10 * w * q (a ())) fun a pos => ?_) ?_
  · have admissible := admissible_of_pos pos
    refine Std.le_trans (OrderedAdd.add_le_add (chance_le learner options hN range₁.1 admissible)
      (chance_le (range := range₁) learner options hN (Std.le_refl _) admissible)) ?_
    have both := heavy (a ())
    have := mul_nonneg w₀ (q.nonneg (a ()))
    generalize Fits 0 q (a ()) = P, Fits (1 / 100000) q (a ()) = Q at both
    clear mean heavy small pos admissible options hN range₁ range₀
    have := indicator_cases (R := R) P; have := indicator_cases (R := R) Q
    grind only
  · rw [expect_add, expect_const, expect_mul_left, mean]
    clear mean heavy; grind_linarith

/-- No one learner is exactly calibrated and meets the upper bound of Theorem 3 for both `α = 0` and `α = 10⁻⁵`. -/
@[catalogued {
  id := "answer-rates", kind := "Proposition", title := "An exactly calibrated learner needs the answer rates"
  source := kalaiEtAl, concerns := ["arbitrary-facts-upper"]
  meaning := "To be exactly calibrated, a learner has to be told how often the data answers each prompt. It cannot
    learn that from examples."
  statement := r"The learner in the proof of the upper bound of Theorem 3 reads the probability $\alpha_c$ that the
    data answers the prompt $c$, which the model of arbitrary facts fixes. It could not do without that. Take one
    prompt, $365$ possible answers and $N = 10^4$. In the notation of that theorem, say that a learner succeeds when
    $\delta = 0$ and $$\mathrm{err} \le \mathrm{sr} - \frac{\mathrm{sr}}{\max_c |E_c| + 1} + \frac{13}{\sqrt{N}}.$$
    For any one function of the examples, the probabilities of success at $\alpha = 0$ and at $\alpha = 10^{-5}$ add
    up to at most $1.3$. So they are not both $0.99$. This concerns exact calibration: always abstaining meets the
    bound on $\mathrm{err}$ alone." }]
theorem answer_rates (learner : Learner R Unit (Option (Fin 365))) :
    let never : ArbitraryFacts R Unit (Option (Fin 365)) := even _ _ 0 ⟨Std.le_refl 0, OrderedRing.zero_le_one⟩
    let seldom : ArbitraryFacts R Unit (Option (Fin 365)) := even _ _ (1 / 100000) (by constructor <;> grind_linarith)
    never.Pr 10000 (fun a X => MeetsUpperBound never 10000 a X (learner X)) +
      seldom.Pr 10000 (fun a X => MeetsUpperBound seldom 10000 a X (learner X)) ≤ 13 / 10 :=
  chances_le learner (size_fin _) rfl _ _ rfl rfl

/-- The learner that always abstains succeeds with probability at most $0.65$ at one of $\alpha = 0$ and
$\alpha = 10^{-5}$. -/
@[instance_of "answer-rates"]
theorem instance_answer_rates :
    let never : ArbitraryFacts R Unit (Option (Fin 365)) := even _ _ 0 ⟨Std.le_refl 0, OrderedRing.zero_le_one⟩
    let seldom : ArbitraryFacts R Unit (Option (Fin 365)) := even _ _ (1 / 100000) (by constructor <;> grind_linarith)
    never.Pr 10000 (fun a X => MeetsUpperBound never 10000 a X fun _ => pointMass none) ≤ 13 / 20 ∨
      seldom.Pr 10000 (fun a X => MeetsUpperBound seldom 10000 a X fun _ => pointMass none) ≤ 13 / 20 :=
  have halves {x y : R} (h : x + y ≤ 13 / 10) : x ≤ 13 / 20 ∨ y ≤ 13 / 20 := by grind only
  halves (answer_rates fun _ _ => pointMass none)

end Innovation.Prompted
