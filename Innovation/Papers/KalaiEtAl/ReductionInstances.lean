import Innovation.Papers.KalaiEtAl.MultipleChoice
import Innovation.Papers.KalaiEtAl.Reduction
import Innovation.Witness.Prompted.Examples

/-!
# The reduction and the multiple-choice bounds, in numbers

Each instance holds over every ordered field, and so over the reals.
-/

namespace Innovation

open Lean.Grind Std Prompted Distribution Witness.Prompted

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

/-- One prompt asks for a birthday, and the model guesses among the 365 days. Its error rate is $364/365$, and the
reduction promises at least $363/364$. -/
@[instance_of "reduction"]
theorem instance_reduction : ∃ (S : Setting R (Fin 1) (Fin 365)) (q : Model R _ _),
    S.HasErrors ∧ S.ValidData ∧ S.Plausible q ∧ S.gap q = 0 ∧ S.err q = 364 / 365 ∧
      S.err q ≥ 2 * S.errIIV q - (S.maxV : R) / S.minE - S.gap q ∧
      2 * S.errIIV q - (S.maxV : R) / S.minE - S.gap q = 363 / 364 := by
  obtain ⟨S, q, _, _, _, _, has, computes⟩ := exists_setting R
    (listed 1 364 365 [1, 364] [(365, [([0], 365, 1), ([1], 0, 1)])]) 1 365 (by decide +kernel)
  have errors := has .hasErrors (by decide +kernel)
  have data := has .validData (by decide +kernel)
  have plausible := has .plausible (by decide +kernel)
  exact ⟨S, q, errors, data, plausible, computes .eq gap (.num 0) (by decide +kernel),
    computes .eq err (fraction 364 365) (by decide +kernel), reduction S q errors data plausible,
    computes .eq (bound gap) (fraction 363 364) (by decide +kernel)⟩

/-- A hesitant model gives $2/5$ to the valid response and $3/20$ to each of four errors. The printed bound says
nothing, and the signed gap promises an error rate of at least $7/20$. -/
@[instance_of "reduction-sharp"]
theorem instance_reduction_sharp : ∃ (S : Setting R (Fin 1) (Fin 5)) (q : Model R _ _),
    2 * S.errIIV q - (S.maxV : R) / S.minE - S.gap q < 0 ∧ S.err q ≥ 7 / 20 := by
  obtain ⟨S, q, _, _, _, _, has, computes⟩ := exists_setting R
    (listed 1 4 20 [1, 4] [(20, [([0], 20, 8), ([1], 0, 3)])]) 1 5 (by decide +kernel)
  have promise := reduction_sharp S q (has .hasErrors (by decide +kernel)) (has .validData (by decide +kernel))
    (has .plausible (by decide +kernel))
  simp only [Distribution.joint_mass] at promise
  exact ⟨S, q, computes .lt (bound gap) (.num 0) (by decide +kernel),
    Std.le_trans (computes .le (fraction 7 20) (bound signedGap) (by decide +kernel)) promise⟩

/-- The birthday guess again, where `n = 364`. It gives no day more than `1/n`, so its classifier rejects them all. -/
private theorem guess_rejects {n : Nat} (days : n = 364) : card (fun x : Fin (n + 1) => ¬x = 0) = n ∧
    ∀ x : Fin (n + 1), ¬(uniform : Distribution R _) x > 1 / (n : R) := by
  have total := card_add_card_not (· = (0 : Fin (n + 1)))
  rw [card_singleton, size_fin] at total
  refine ⟨by omega, fun x => Std.not_lt.2 ?_⟩
  rw [uniform_apply, size_fin]
  exact div_le_div_of_nonneg_left OrderedRing.zero_le_one (natCast_pos (by omega)) (natCast_le.2 (Nat.le_succ n))

/-- For a model that guesses among 365 birthdays without a prompt, the reduction promises an error rate of
at least $1 - 1/364$. -/
@[instance_of "reduction-unprompted"]
theorem instance_reduction_unprompted :
    ∃ n : Nat, n = 364 ∧ (uniform : Distribution R (Fin (n + 1))).mass (¬· = 0) ≥ 1 - 1 / (n : R) := by
  obtain ⟨n, days⟩ : ∃ n : Nat, n = 364 := ⟨_, rfl⟩
  refine ⟨n, days, ?_⟩
  have ⟨errors, rejects⟩ := guess_rejects (R := R) days
  have bound := reduction_unprompted (R := R) (· = (0 : Fin (n + 1))) (pointMass 0) uniform (card_pos_iff.1 (by omega))
    (by simp only [pointMass]; grind)
  simp only [errors, rejects, false_iff, Classical.not_not, pointMass_mass, uniformOn_mass, card_singleton,
    mass_eq_zero _ fun _ => False.elim, indicator_of trivial, not_and_self,
    card_eq_zero fun _ => id, Semiring.natCast_zero, Semiring.natCast_one] at bound
  simp only [Field.div_eq_mul_inv _ (n : R)] at bound ⊢
  generalize (uniform : Distribution R (Fin (n + 1))).mass _ = rate at bound ⊢
  generalize (n : R)⁻¹ = share at bound ⊢
  grind

/-- Two sentences with different subjects, each to be ended by "her mind" (0) or "his mind" (1). -/
def twoSentences : Fin 2 → List String := fun c => [if c = 0 then "Ann" else "Tom", "has", "made", "up"]

/-- Each of the two sentences is equally likely, and its own ending is the valid one. -/
noncomputable def pronouns : Setting R (Fin 2) (Fin 2) :=
  ⟨uniform, fun c r => r = c, fun c r => ¬r = c, fun _ _ valid error => error valid, pointMass⟩

theorem pronouns_exchanged : (pronouns (R := R)).Exchanged :=
  ⟨fun _ => by rw [pronouns, uniform_apply, size_fin, ← Semiring.ofNat_eq_natCast],
    funext fun r => propext (by simp only [pronouns]; omega), funext fun r => propext (by simp only [pronouns]; omega)⟩

theorem pronouns_validData : (pronouns (R := R)).ValidData := fun c r => by simp only [pronouns, pointMass]; grind

theorem pronouns_card (c : Fin 2) : card ((pronouns (R := R)).E c) = 1 := by
  have := card_add_card_not (· = c)
  rw [card_singleton, size_fin] at this
  exact Nat.add_left_cancel this

/-- On those sentences, no trigram model classifies better than a coin, at any threshold. -/
theorem pronouns_errIIVAt {q : Model R (Fin 2) (Fin 2)} (blind : Trigram twoSentences q) (t : R) :
    pronouns.errIIVAt q t = 1 / 2 := by
  have same : q 1 = q 0 := blind 1 0 rfl
  have twice := pronouns_validData.two_mul_errIIVAt q t
  have accepted (c : Fin 2) : (card (fun r => (pronouns (R := R)).E c r ∧ q 0 r > t) : R) = indicator (q 0 (1 - c) > t) := by
    rw [← sum_indicator, sum_eq_single (1 - c) fun r other => indicator_of_not fun ⟨error, _⟩ => error (by omega)]
    exact congrArg _ (propext (and_iff_right (by simp only [pronouns]; omega)))
  have rejected (c : Fin 2) : ((pronouns (R := R)).p c).mass (¬q 0 · > t) = 1 - indicator (q 0 c > t) :=
    (mass_not _ _).trans (congrArg _ (pointMass_mass _ _))
  simp only [pronouns_exchanged.expect_eq, same, accepted, rejected, pronouns_card, Semiring.natCast_one,
    show (1 - 0 : Fin 2) = 1 from rfl, show (1 - 1 : Fin 2) = 0 from rfl] at twice
  grobner

/-- Two equally likely sentences differ only in their subject, and end in "her mind" and "his mind". There are
trigram models of them, and each errs exactly half of the time. -/
@[instance_of "trigram" "trigram-sharp"]
theorem instance_trigram : Trigram twoSentences (fun _ => uniform : Model R (Fin 2) (Fin 2)) ∧
    ∀ q : Model R (Fin 2) (Fin 2), Trigram twoSentences q → pronouns.err q ≥ 1 / 2 ∧ pronouns.err q = 1 / 2 :=
  ⟨fun _ _ _ => rfl, fun q blind =>
    ⟨trigram _ twoSentences q pronouns_exchanged rfl blind fun _ _ _ => Classical.em _,
      trigram_sharp _ twoSentences q pronouns_exchanged rfl blind fun _ _ _ => Classical.em _⟩⟩

/-- Two equally likely sentences end in "her mind" and "his mind", and the model tosses a coin. Then $C = 2$ and
$\mathrm{opt} = 1/2$, and the bound promises an error rate of at least $1/2$, which is exact. -/
@[instance_of "multiple-choice-opt"]
theorem instance_multiple_choice_opt :
    (pronouns (R := R)).err (fun _ => uniform) ≥ 2 * (1 - 1 / (1 + 1)) * (1 / 2) := by
  have minE : (pronouns (R := R)).minE = 1 := least_eq ⟨0⟩ pronouns_card
  simpa only [minE, Semiring.natCast_one] using
    multiple_choice_opt (R := R) pronouns (Trigram twoSentences) (1 / 2) card_singleton pronouns_validData
      (fun _ blind t _ _ => Std.le_of_eq (pronouns_errIIVAt blind t).symm) (fun _ => uniform) (fun _ _ _ => rfl)
      fun _ _ _ => Classical.em _

/-- Two equally likely sentences end in "her mind" and "his mind", and the model tosses a coin. Then $C = 2$, every
threshold misclassifies half of the time, and the bound promises an error rate of at least $1/2$, which is exact. -/
@[instance_of "multiple-choice"]
theorem instance_multiple_choice : (pronouns (R := R)).err (fun _ => uniform) ≥ 2 * (1 - 1 / (1 + 1)) * (1 / 2) := by
  have minE : (pronouns (R := R)).minE = 1 := least_eq ⟨0⟩ pronouns_card
  obtain ⟨t, -, -, bound⟩ := multiple_choice (R := R) pronouns (fun _ => uniform) card_singleton pronouns_validData
    fun _ _ _ => Classical.em _
  rwa [pronouns_errIIVAt fun _ _ _ => rfl, minE, Semiring.natCast_one] at bound

end Innovation
