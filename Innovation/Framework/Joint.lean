import Innovation.Framework.Posterior
import Innovation.Probability.Sample

/-!
# The world and the corpus together

Draw a world `p` from `D`, then a corpus of size `n` from `p`. An event of this experiment is likely if it is
likely in each world, and also if it is likely given each corpus.

## Main definitions

* `withCorpus D n`: the joint law. `Pr[p ~ D, X ~ p ^ n, A]` is the probability of `A` under it.

## Main statements

* `le_PrJoint_of_worlds`, `le_PrJoint_of_corpora`: those two ways to bound a probability.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω]

private theorem bounded_mean {f : Distribution R Ω × Corpus Ω → R} (n : Nat) :
    Bounded f → Bounded fun p : Distribution R Ω => (p.iid n).expect fun s => f (p, List.ofFn s)
  | ⟨c, h⟩ => ⟨c, fun p => ⟨(p.iid n).expect_const (-c) ▸ (p.iid n).expect_mono fun _ => (h _).1,
      (p.iid n).expect_const c ▸ (p.iid n).expect_mono fun _ => (h _).2⟩⟩

/-- The joint law of a world drawn from `D` and a corpus of `n` independent draws from that world. -/
noncomputable def withCorpus (D : MetaDistribution R Ω) (n : Nat) : Probability R (Distribution R Ω × Corpus Ω) where
  expect f := D.expect fun p => (p.iid n).expect fun s => f (p, List.ofFn s)
  additive f g hf hg := by
    simp only [Distribution.expect_add]; exact D.additive _ _ (bounded_mean n hf) (bounded_mean n hg)
  homogeneous c f hf := by
    simp only [Distribution.expect_mul_left]; exact D.homogeneous _ _ (bounded_mean n hf)
  monotone f g hf hg h :=
    D.monotone _ _ (bounded_mean n hf) (bounded_mean n hg) fun p => (p.iid n).expect_mono fun _ => h _
  normalised := by simp only [Distribution.expect_const, D.normalised]

/-- The probability of `A` over the world and the corpus. Written `Pr[p ~ D, X ~ p ^ n, A p X]`. -/
noncomputable def PrJoint (D : MetaDistribution R Ω) (n : Nat) (A : Distribution R Ω → Corpus Ω → Prop) : R :=
  (withCorpus D n).Pr fun w => A w.1 w.2

@[inherit_doc PrJoint]
scoped macro "Pr[" p:ident " ~ " D:term ", " X:ident " ~ " q:ident " ^ " n:term:max ", " A:term "]" : term => do
  unless p.getId == q.getId do Lean.Macro.throwErrorAt q "the corpus is drawn from the world bound just before"
  `(PrJoint $D $n fun $p $X => $A)

/-- Prints `PrJoint` with its notation. -/
@[scoped app_unexpander PrJoint] def unexpandPrJoint : Lean.PrettyPrinter.Unexpander
  | `($_ $D $n fun $p:ident $X:ident => $A) => `(Pr[$p:ident ~ $D, $X:ident ~ $p:ident ^ $n, $A])
  | _ => throw ()

variable {D : MetaDistribution R Ω} {n : Nat} {A : Distribution R Ω → Corpus Ω → Prop} {c : R}

theorem PrJoint_eq_expect : PrJoint D n A = D.expect fun p => (p.sample n).Pr (A p) := rfl

theorem PrJoint_eq_sum :
    PrJoint D n A = ∑ s : Fin n → Ω, D.expect fun p => likelihood p (List.ofFn s) * indicator (A p (List.ofFn s)) := by
  rw [← D.expect_sum _]
  exact D.expect_congr fun p => sum_congr fun s => congrArg (· * _) (p.iid_apply s)

/-- What is likely in almost every world is likely. -/
theorem le_PrJoint_of_worlds (h : D.Surely fun p => c ≤ (p.sample n).Pr (A p)) : c ≤ PrJoint D n A :=
  D.expect_const c ▸ h.expect_mono (fun _ => id) (.const c) (bounded_mean n (.indicator fun w => A w.1 w.2))

/-- What is likely given every possible corpus of size `n` is likely. -/
theorem le_PrJoint_of_corpora (h : ∀ X, X.length = n → Possible D X → c ≤ Pr[p ~ D, A p X | X]) :
    c ≤ PrJoint D n A := by
  have total : ∑ s : Fin n → Ω, evidence D (List.ofFn s) = 1 := by
    simpa only [evidence, indicator_of trivial, Semiring.mul_one] using
      (PrJoint_eq_sum (A := fun _ _ => True)).symm.trans ((withCorpus D n).surely_of_forall fun _ => trivial)
  rw [PrJoint_eq_sum, ← Semiring.mul_one c, ← total, ← sum_mul_left]
  refine sum_mono fun s => ?_
  rcases Std.le_iff_lt_or_eq.1 (D.expect_nonneg (likelihood_nonneg · (List.ofFn s))) with possible | zero
  · exact (le_div_iff possible).1 (h _ List.length_ofFn possible)
  · rw [evidence, ← zero, Semiring.mul_zero]
    exact D.expect_nonneg fun p => mul_nonneg (likelihood_nonneg p _) (indicator_nonneg _)

/-- The union bound: what follows from two likely events is likely. -/
theorem le_PrJoint_of_two {B C : Distribution R Ω → Corpus Ω → Prop} {a b : R} (hA : 1 - a ≤ PrJoint D n A)
    (hB : 1 - b ≤ PrJoint D n B) (h : ∀ p X, A p X → B p X → C p X) : 1 - a - b ≤ PrJoint D n C :=
  (withCorpus D n).le_Pr_of_two hA hB fun _ => h _ _

end Innovation
