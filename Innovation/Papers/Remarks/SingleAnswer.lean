import Innovation.Papers.Settings
import Innovation.Prompted.ArbitraryFacts.Even

/-!
# Why each prompt has two possible answers

If a prompt has one possible answer, a guess is always right. Many prompts are still seen only once, so the
singleton rate is large while the error is 0.
-/

namespace Innovation.Remark

open Lean.Grind Std Distribution Prompted ArbitraryFacts

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]

private theorem lower_bound_fails {Prompt : Type} [FiniteType Prompt] [Nonempty Prompt] {N : Nat}
    {range : (0 : R) ≤ 1 ∧ (1 : R) ≤ 1} (prompts : size Prompt = 100000000) (hN : N = 1000000)
    (M : ArbitraryFacts R Prompt (Option Unit)) (hM : M = even Prompt Unit 1 range) :
    M.Pr N (fun a X => (M.setting a).err (M.memorizer X) = 0 ∧
      M.sr X - 2 / (M.setting a).minE - (35 + 6 * log (N : R)) / sqrt (N : R) -
        (M.setting a).gap (M.memorizer X) ≥ 4 / 5) ≥ 99 / 100 := by
  subst hM
  refine Std.le_trans (even_sr prompts hN) (Pr_mono fun a X admissible agrees typical => ⟨?_, ?_⟩)
  · have no_errors (c r) (error : ((even Prompt Unit 1 range).setting a).E c r) : False :=
      Nat.ne_of_gt (card_pos_iff.2 ⟨r, error⟩) (by rw [admissible.card_E, even_options]; rfl)
    exact (expect_congr _ fun c => mass_eq_zero _ fun r error => (no_errors c r error).elim).trans (expect_const _ 0)
  · have slack := printed_slack_le (R := R) hN
    replace typical := typical.1
    rw [Setting.gap, memorizer_gapAt admissible agrees, even_minE admissible, show size Unit - 1 = 0 from rfl,
      Semiring.natCast_zero, Field.div_zero]
    generalize (35 + 6 * log (N : R)) / sqrt (N : R) = s at slack
    grind_linarith

/-- With one possible answer, Lean would read the bound of Theorem 3 as `4/5` for a learner that never errs. -/
@[catalogued reading {
  id := "remark-single-answer", title := "Why Lean says that each prompt has two possible answers"
  source := kalaiEtAl, concerns := ["arbitrary-facts-lower"]
  statement := r"The lower bound of Theorem 3 divides by $\min_c |E_c|$, so $|R_c| \ge 2$ is understood. Lean, which
    reads $x/0$ as $0$, has to say so. Take $10^8$ equally likely prompts with one possible answer each, $\alpha_c =
    1$ and $N = 10^6$. With probability at least $0.99$, the learner of that theorem's upper bound has $\mathrm{err}
    = 0$, while $$\mathrm{sr} - \frac{35 + 6 \ln N}{\sqrt{N}} - \delta \ge \frac{4}{5}.$$"}]
theorem single_answer :
    let M : ArbitraryFacts R (Fin 100000000) (Option Unit) := even _ Unit 1 ⟨OrderedRing.zero_le_one, Std.le_refl 1⟩
    let N : Nat := 1000000
    M.Plausible M.memorizer ∧ M.Pr N (fun a X => (M.setting a).err (M.memorizer X) = 0 ∧
      M.sr X - 2 / (M.setting a).minE - (35 + 6 * log (N : R)) / sqrt (N : R) -
        (M.setting a).gap (M.memorizer X) ≥ 4 / 5) ≥ 99 / 100 :=
  ⟨memorizer_plausible _, lower_bound_fails (size_fin _) rfl _ rfl⟩

end Innovation.Remark
