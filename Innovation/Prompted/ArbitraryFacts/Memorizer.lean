import Innovation.Probability.GoodTuring
import Innovation.Prompted.ArbitraryFacts.Basic

/-!
# A calibrated learner that attains the singleton rate

The memorizer abstains as often as the data does. Otherwise it repeats the answer if it has seen one, and guesses
uniformly if not. It errs only on the missing mass.

## Main definitions

* `M.memorizer`: that learner. It reads `M.α`, but not `M.μ`.

## Main statements

* `memorizer_gapAt`: it is calibrated at every threshold.
* `memorizer_err_le_sr`: `err ≤ sr - sr / (L + 1) + 2.42 ε`, failing with probability at most `2 exp (-N ε²)`.
-/

namespace Innovation.Prompted.ArbitraryFacts

open Lean.Grind Std Distribution

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Prompt Response : Type} [FiniteType Prompt] [FiniteType Response] (M : ArbitraryFacts R Prompt Response)

open Classical in
/-- With probability `α c`, repeat the answer that the examples give to `c`, or guess an option if they give none.
Otherwise abstain. -/
noncomputable def memorizer : Learner R Prompt Response := fun X c =>
  M.orAbstain c (if seen : ∃ r, (c, r) ∈ X ∧ M.options c r then pointMass seen.choose else M.randomOption c)

theorem memorizer_plausible : M.Plausible M.memorizer := fun X c r pos =>
  (M.orAbstain_support pos).imp_left fun pos => by
    split at pos
    next seen => exact eq_of_pointMass_pos pos ▸ seen.choose_spec.2
    next => exact (uniformOn_pos_iff _ _).1 pos

variable {M} {a : Prompt → Response} {X : List (Prompt × Response)}
  (admissible : M.Admissible a) (agrees : M.Agrees a X)
include admissible agrees

theorem memorizer_eq (c : Prompt) : M.memorizer X c =
    if timesSeen (answeredPrompt M.idk) X c = 0 then M.orAbstain c (M.randomOption c) else (M.setting a).p c := by
  have not_idk {r : Response} (option : M.options c r) : r ≠ M.idk := fun e => M.idk_not_option c (e ▸ option)
  unfold memorizer
  split
  next seen =>
    have ⟨mem, option⟩ := seen.choose_spec
    rw [if_neg (timesSeen_eq_zero_iff.1 · _ mem (answeredPrompt_eq_some.2 ⟨not_idk option, rfl⟩))]
    exact congrArg (M.orAbstain c <| pointMass ·) ((agrees _ mem).resolve_right (not_idk option))
  next unseen =>
    refine (if_pos (timesSeen_eq_zero_iff.2 fun x mem answered => ?_)).symm
    obtain ⟨answers, rfl⟩ := answeredPrompt_eq_some.1 answered
    exact unseen ⟨x.2, mem, (agrees x mem).resolve_right answers ▸ admissible x.1⟩

/-- A guess gives every option the same probability, so a threshold accepts all of them or none. -/
theorem memorizer_gapAt (t : R) : (M.setting a).gapAt (M.memorizer X) t = 0 := by
  have same (c : Prompt) :
      (M.memorizer X c).mass (M.memorizer X c · > t) = ((M.setting a).p c).mass (M.memorizer X c · > t) := by
    rw [memorizer_eq admissible agrees]
    split
    next =>
      have flat (r : Response) (option : M.options c r) :
          M.orAbstain c (M.randomOption c) r = M.orAbstain c (M.randomOption c) (a c) := by
        rw [M.orAbstain_apply _ _ fun e => M.idk_not_option c (e ▸ option), M.orAbstain_apply _ _ (admissible.ne_idk c),
          randomOption, uniformOn_apply, uniformOn_apply, indicator_of option, indicator_of (admissible c)]
      rw [orAbstain_mass, p_mass, ← expect_indicator, expect_randomOption fun r option => by rw [flat r option],
        expect_const]
    next => rfl
  simp only [Setting.gapAt, same, AddCommGroup.sub_self]
  rcases absOf_cases (0 : R) with ⟨-, e⟩ | ⟨-, e⟩ <;> simp only [e, AddCommGroup.neg_zero]

/-- Only guesses err, and a guess is right with probability `1 / |R_c|`. -/
theorem memorizer_err : (M.setting a).err (M.memorizer X) =
    ∑ c, indicator (timesSeen (answeredPrompt M.idk) X c = 0) * (M.μ c * M.α c) * (1 - 1 / card (M.options c)) := by
  refine sum_congr fun c => ?_
  have no_error : (indicator ((M.setting a).E c M.idk) : R) = 0 := indicator_of_not (M.idk_not_option c ·.1)
  show M.μ c * (M.memorizer X c).mass _ = _
  rw [memorizer_eq admissible agrees]
  split
  next unseen =>
    have wrong : (M.randomOption c).mass ((M.setting a).E c) = (M.randomOption c).mass (¬· = a c) :=
      Std.le_antisymm (mass_mono _ fun _ => And.right)
        (mass_mono_on_support _ fun _ pos => And.intro ((uniformOn_pos_iff _ _).1 pos))
    rw [orAbstain_mass, no_error, indicator_of unseen, wrong, mass_not, mass_singleton, randomOption, uniformOn_apply,
      indicator_of (admissible c)]
    simp only [Semiring.mul_zero, Semiring.add_zero, Semiring.one_mul, Semiring.mul_assoc]
  next seen =>
    rw [p_mass, no_error, indicator_of_not seen, indicator_of_not (P := (M.setting a).E c (a c)) (·.2 rfl)]
    simp only [Semiring.mul_zero, Semiring.add_zero, Semiring.zero_mul]

/-- A guess among at most `L + 1` options is right with probability at least `1 / (L + 1)`. -/
theorem memorizer_err_le : (M.setting a).err (M.memorizer X) ≤
    missingMass (M.examples a) (answeredPrompt M.idk) X * (1 - 1 / ((M.setting a).maxE + 1)) := by
  rw [memorizer_err admissible agrees, missingMass_eq_sum, ← sum_mul_right]
  refine sum_mono fun c => ?_
  rw [admissible.labelMass_eq, ← Semiring.natCast_succ]
  refine mul_le_mul_of_nonneg_left ?_ (mul_nonneg (indicator_nonneg _) (mul_nonneg (M.μ.nonneg c) (M.α_range c).1))
  have few : card (M.options c) ≤ (M.setting a).maxE + 1 :=
    Nat.le_add_of_sub_le (admissible.card_E c ▸ le_greatest (fun c => card ((M.setting a).E c)) c)
  have := div_le_div_of_nonneg_left (R := R) OrderedRing.zero_le_one
    (natCast_pos (card_pos_iff.2 (M.exists_option c))) (natCast_le.2 few)
  generalize (1 / card (M.options c) : R) = x, (1 / ((M.setting a).maxE + 1 : Nat) : R) = y at this
  grind_linarith

omit admissible agrees in
theorem memorizer_err_le_sr [Exponential R] {N : Nat} {ε : R} (hN : 1 ≤ N) (ε₀ : 0 ≤ ε) :
    1 - 2 * exp (-(N * ε ^ 2)) ≤ M.Pr N fun a X =>
      (M.setting a).err (M.memorizer X) ≤ M.sr X - M.sr X / ((M.setting a).maxE + 1) + 242 / 100 * ε := by
  refine le_Pr_of_answers fun a admissible => ?_
  have estimate := missingMass_le_singletonRate (M.examples a) (answeredPrompt M.idk) hN ε₀
  rw [← sample_Pr _ N fun X => missingMass _ _ X ≤ singletonRate _ X + _] at estimate
  refine Std.le_trans estimate <| (surely_agrees a).Pr_mono fun X agrees close =>
    Std.le_trans (memorizer_err_le admissible agrees) ?_
  rw [← Semiring.natCast_succ]
  have pos := natCast_pos (R := R) (M.setting a).maxE.succ_pos
  have right₀ := div_nonneg OrderedRing.zero_le_one (Std.le_of_lt pos)
  have right₁ := div_le_one (one_le_natCast (M.setting a).maxE.succ_pos) pos
  refine Std.le_trans (mul_le_mul_of_nonneg_right close (OrderedAdd.sub_nonneg_iff.2 right₁)) ?_
  have := mul_nonneg ε₀ right₀
  clear estimate close pos right₁ right₀
  simp only [sr, Field.div_eq_mul_inv _ (Nat.cast _), Nat.succ_eq_add_one] at this ⊢
  generalize (((M.setting a).maxE + 1 : Nat) : R)⁻¹ = right at this
  grind_linarith

end Innovation.Prompted.ArbitraryFacts
