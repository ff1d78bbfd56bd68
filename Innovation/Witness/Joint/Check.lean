import Innovation.Witness.Corpus.Check

/-!
# Counterexamples with random names, in the first paper's model

Draw `p` from the prior that the plain checker would take. Then draw the rest of the world as the witness does, among
its worlds with that `p`.

## Main statements

* `Joint.refutes`: a claim for which `check` passes is false over every ordered field.
-/

namespace Innovation.Witness.Joint
open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω V ι : Type} [FiniteType Ω] [FiniteType ι]

/-- Those of the plain checker. -/
abbrev Hypothesis := Corpus.Hypothesis

/-- Finite support is said of the whole world, and the rest of `p`. -/
def Holds {W : Type} (D : JointPrior R Ω W) (X : Corpus Ω) (K : Nat) (r : R) : Hypothesis → Prop
  | .finiteSupport => D.law.FiniteSupport
  | other => other.Holds D.marginal X K r

/-- The witness is valid and meets the claim's hypotheses, and the conclusion is false of it. -/
noncomputable def check (w : Witness) (C : Calculator V) (claim : Claim Hypothesis) : Bool :=
  w.isValid && w.isCorpus && claim.fails w C (w.listedParameter C) (·.meets w)

/-- Disintegration: to draw a point, one may draw its image first. -/
private theorem exists_kernel (μ : Distribution R ι) (image : ι → V) : ∃ κ : V → Distribution R ι, ∀ f : V → ι → R,
    μ.expect (fun x => (κ (image x)).expect (f (image x))) = μ.expect fun x => f (image x) x := by
  classical
  refine ⟨fun v => if pos : 0 < μ.mass (image · = v) then
    .normalize _ (fun x => mul_nonneg (indicator_nonneg _) (μ.nonneg x)) pos else μ, fun f => ?_⟩
  have pos {x} (h : 0 < μ x) : 0 < μ.mass (image · = image x) := μ.mass_pos_iff.2 ⟨x, rfl, h⟩
  have cases x : 0 < μ x ∨ μ x = 0 := (Std.le_iff_lt_or_eq.1 (μ.nonneg x)).imp id Eq.symm
  calc _ = ∑ x, ∑ z, indicator (image x = image z) * μ x * (μ z * f (image z) z / μ.mass (image · = image z)) := ?_
    _ = _ := ?_
  · refine sum_congr fun x => (cases x).elim (fun h => ?_) fun h => ?_
    · simp only [dif_pos (pos h), Distribution.expect, ← sum_mul_left]
      refine sum_congr fun z => ?_
      show μ x * (indicator (image z = image x) * μ z / μ.mass (image · = image x) * _) = _
      by_cases same : image x = image z
      · simp only [same, Field.div_eq_mul_inv]; clear pos cases; grobner
      · simp only [indicator_of_not same, indicator_of_not (Ne.symm same), Field.div_eq_mul_inv, Semiring.zero_mul,
          Semiring.mul_zero]
    · rw [sum_eq_zero fun _ => by rw [h, Semiring.mul_zero, Semiring.zero_mul], h, Semiring.zero_mul]
  · rw [sum_comm]
    refine sum_congr fun z => (sum_mul_right _ _).trans ((cases z).elim (fun h => ?_) fun h => ?_)
    · exact (CommSemiring.mul_comm _ _).trans (Field.div_mul_cancel (Std.ne_of_lt (pos h)).symm)
    · simp only [h, Field.div_eq_mul_inv, Semiring.zero_mul, Semiring.mul_zero]

private theorem bounded_mean {f : V × ι → R} (κ : V → Distribution R ι) :
    Bounded f → Bounded fun v => (κ v).expect fun x => f (v, x)
  | ⟨c, h⟩ => ⟨c, fun v => ⟨(κ v).expect_const (-c) ▸ (κ v).expect_mono fun _ => (h _).1,
      (κ v).expect_const c ▸ (κ v).expect_mono fun _ => (h _).2⟩⟩

/-- Draw `p` from `D`, and then the rest from `κ p`. -/
private def extended (D : MetaDistribution R Ω) (κ : Distribution R Ω → Distribution R ι) :
    JointPrior R Ω (Distribution R Ω × ι) where
  p := Prod.fst
  law.expect f := D.expect fun p => (κ p).expect fun x => f (p, x)
  law.additive f g hf hg := by
    simp only [Distribution.expect_add]; exact D.additive _ _ (bounded_mean κ hf) (bounded_mean κ hg)
  law.homogeneous c f hf := by simp only [Distribution.expect_mul_left]; exact D.homogeneous _ _ (bounded_mean κ hf)
  law.monotone f g hf hg h :=
    D.monotone _ _ (bounded_mean κ hf) (bounded_mean κ hg) fun p => (κ p).expect_mono fun _ => h _
  law.normalised := by simp only [Distribution.expect_const, D.normalised]

private theorem marginal_extended (D : MetaDistribution R Ω) (κ : Distribution R Ω → Distribution R ι) :
    (extended D κ).marginal = D := by
  cases D
  simp only [JointPrior.marginal, extended, Distribution.expect_const]

/-- The checker is sound. -/
theorem refutes (w : Witness) (claim : Claim Hypothesis) {C : Calculator V} (S : C.Sound R)
    (checked : check w C claim = true) :
    ¬∀ (Ω : Type) [FiniteType Ω] (W : Type) (D : JointPrior R Ω W) A X K π (own : Own R W Ω) ω ys,
      claim.Holds (Holds D X K (own.parameter 1)) (·.Holds (Corpus.jointMeaning D A X K π own) S.meaning ω ys) := by
  intro holds
  simp only [check, Bool.and_eq_true] at checked
  have := IsCorpus.of_test checked.1.2
  obtain ⟨L⟩ := exists_layout R (valid_of_isValid checked.1.1)
  obtain ⟨D, realises, ⟨points, finite⟩, symmetric⟩ := Corpus.exists_prior L
  obtain ⟨κ, kernel⟩ := exists_kernel L.draw L.world
  have marginal := marginal_extended D κ
  have described := Corpus.describes_joint (L := L) (extended D κ) (fun x => (L.world x, x))
    (fun i ω y => ((L.partOf ω.2 y).mass (i + 1) : R) / w.denominator) (fun _ => rfl) (fun _ _ _ => rfl) fun f => by
      rw [← kernel fun p x => f (p, x), ← realises.expect_eq fun p => (κ p).expect fun x => f (p, x), JointPrior.expect,
        marginal]
      simp only [extended, Distribution.expect_mul_left]; rfl
  rw [← marginal] at realises symmetric finite
  obtain ⟨some, -⟩ := L.draw.exists_pos
  refine described.not_holds S (fun _ => S.exact _) (fun hypothesis met => ?_) checked.2 (L.model, some)
    (fun _ => L.repeated) (holds _ _ _ ..)
  have plain := Corpus.holds_of_meets realises ⟨points, finite⟩ symmetric described (L.model, some) hypothesis met
  cases hypothesis <;> try exact plain
  exact ⟨points.flatMap fun p => FiniteType.elems.map (p, ·), Probability.Surely.mono (P := (extended D κ).law)
    (A := (·.1 ∈ points)) finite fun ω mem => List.mem_flatMap.2 ⟨ω.1, mem, List.mem_map.2 ⟨ω.2, FiniteType.complete _, rfl⟩⟩⟩

end Innovation.Witness.Joint
