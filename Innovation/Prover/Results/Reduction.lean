import Innovation.Papers.KalaiEtAl.Evaluation
import Innovation.Papers.KalaiEtAl.Preprint
import Innovation.Papers.KalaiEtAl.Reduction
import Innovation.Prompted.Classifier
import Innovation.Prover.Attribute

/-! # The reduction from generation to classification, in the words of its claims -/

namespace Innovation.Prover.Results

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Prompt Response : Type} [FiniteType Prompt] [FiniteType Response]
variable {S : Prompted.Setting R Prompt Response} {q : Prompted.Model R Prompt Response}

@[prover_fact "reduction" says "err >= 2*err_iiv - maxV/minE - gap" effort 0]
theorem errors (hasErrors : S.HasErrors) (validData : S.ValidData) (plausible : S.Plausible q) :
    S.err q ≥ 2 * S.errIIV q - (S.maxV : R) / (S.minE : R) - S.gap q :=
  reduction S q hasErrors validData plausible

@[prover_fact "reduction-nonsense" says "E[phat(Omega \\ V_c)] >= 2*err_iiv - maxV/minE - gap"]
theorem invalid (hasErrors : S.HasErrors) (validData : S.ValidData) :
    (S.μ.expect fun c => (q c).mass (fun y => ¬S.V c y)) ≥ 2 * S.errIIV q - (S.maxV : R) / (S.minE : R) - S.gap q :=
  Prompted.reduction_nonsense S q hasErrors validData

@[prover_fact "reduction-sharp" says "err >= 2*err_iiv - maxV/minE -
  (E[phat({y in Omega : phat(y) > 1/minE})] - E[p({y in Omega : phat(y) > 1/minE})])" effort 2]
theorem signed (hasErrors : S.HasErrors) (validData : S.ValidData) (plausible : S.Plausible q) :
    S.err q ≥ 2 * S.errIIV q - (S.maxV : R) / (S.minE : R) -
      ((S.μ.expect fun c => (q c).mass (fun y => q c y > 1 / (S.minE : R))) -
      (S.μ.expect fun c => (S.p c).mass (fun y => q c y > 1 / (S.minE : R)))) := by
  simpa only [Distribution.joint_mass] using reduction_sharp S q hasErrors validData plausible

@[prover_fact "reduction-unprompted" says "phat(Omega \\ V_c) >=
  2*((p({y in Omega : not (phat(y) > 1/|Omega \\ V_c| <-> y in V_c)}) +
  |(Omega \\ V_c) & {y in Omega : not (phat(y) > 1/|Omega \\ V_c| <-> y in V_c)}|/|Omega \\ V_c|)/2) -
  |V_c|/|Omega \\ V_c| -
  abs(phat({y in Omega : phat(y) > 1/|Omega \\ V_c|}) - p({y in Omega : phat(y) > 1/|Omega \\ V_c|}))" effort 2]
theorem each_prompt (hasErrors : S.HasErrors) (validData : S.ValidData) : ∀ c, 0 < S.μ c →
    let errors y := ¬S.V c y
    let accepted y := q c y > 1 / card errors
    let wrong y := ¬(accepted y ↔ S.V c y)
    (q c).mass errors ≥ 2 * (((S.p c).mass wrong + (card fun y => errors y ∧ wrong y : R) / card errors) / 2) -
      (card (S.V c) : R) / card errors - absOf ((q c).mass accepted - (S.p c).mass accepted) := fun c _ => by
  simpa only [Distribution.uniformOn_mass] using reduction_unprompted (S.V c) (S.p c) (q c)
    ((hasErrors c).imp fun y h valid => S.disjoint c y valid h) (validData c)

@[prover_fact "uniform-gap" says "Pr[forall y in Omega: phat(y) = 1/|Omega|] = 1 -> gap = 0" effort 2]
theorem uniform (hasErrors : S.HasErrors) :
    (S.μ.mass fun c => ∀ y, q c y = 1 / (size Response : R)) = 1 → S.gap q = 0 :=
  fun h => Prompted.uniform_gap S q hasErrors
    ((mixture_surely S.μ id fun c => ∀ y, q c y = 1 / size Response).1 ((mixture_Pr ..).trans h))

/-! ## The range of each rate -/

private theorem mean_mass (m : Prompted.Model R Prompt Response) (A : Prompt → Response → Prop) :
    0 ≤ (S.μ.expect fun c => (m c).mass (A c)) ∧ (S.μ.expect fun c => (m c).mass (A c)) ≤ 1 := by
  have := And.intro ((S.μ.joint m).mass_nonneg fun x => A x.1 x.2) ((S.μ.joint m).mass_le_one fun x => A x.1 x.2)
  simpa only [Distribution.joint_mass] using this

@[prover_fact says "0 <= err and err <= 1" effort 0]
theorem err_range : 0 ≤ S.err q ∧ S.err q ≤ 1 := mean_mass q S.E

@[prover_fact says "0 <= err_iiv and err_iiv < 1" effort 0]
theorem errIIV_range (hasErrors : S.HasErrors) : 0 ≤ S.errIIV q ∧ S.errIIV q < 1 :=
  ⟨Std.le_trans (Distribution.mass_nonneg _ _) (Std.le_of_eq (S.errIIVAt_eq_mass q hasErrors _).symm),
    hasErrors.errIIV_lt_one⟩

@[prover_fact says "2*err_iiv <= 1 + err" effort 0]
theorem errIIV_le (hasErrors : S.HasErrors) : 2 * S.errIIV q ≤ 1 + S.err q := hasErrors.errIIV_le_err

@[prover_fact says "maxV <= 1 -> 2 <= minE -> 2*err_iiv <= minE*err + err" effort 0]
theorem errIIV_le_of_one_answer (hasErrors : S.HasErrors) (plausible : S.Plausible q) :
    (S.maxV : R) ≤ 1 → 2 ≤ (S.minE : R) → 2 * S.errIIV q ≤ S.minE * S.err q + S.err q := fun one two =>
  hasErrors.errIIV_le_of_one_answer plausible (natCast_le.1 (Semiring.natCast_one (α := R) ▸ one))
    (natCast_le.1 (Semiring.ofNat_eq_natCast (α := R) 2 ▸ two))

@[prover_fact says "0 <= gap and gap <= 1" effort 0]
theorem gap_range : 0 ≤ S.gap q ∧ S.gap q ≤ 1 := by
  have := mean_mass (S := S) q fun c r => q c r > 1 / (S.minE : R)
  have := mean_mass (S := S) S.p fun c r => q c r > 1 / (S.minE : R)
  unfold Prompted.Setting.gap Prompted.Setting.gapAt
  grind [absOf]

end Innovation.Prover.Results
