"""Where a claim and its theorem say one thing in two ways: the tactics that lead from one to the other.

Each entry has the steps before the theorem is applied, and the theorem's arguments that Lean cannot infer. A
step may restate a hypothesis, or rewrite the goal by an identity. None reasons about a bound.
"""

LEMMAS = """
set_option linter.unusedVariables false
section
variable {R : Type} [Lean.Grind.Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {X : Corpus Ω} {K m : Nat}
set_option linter.unusedSectionVars false

theorem inSupport (p : Distribution R Ω) (y : Ω) : p y ≠ 0 ↔ 0 < p y := by have := p.nonneg y; grind only

theorem inNat (h : (m : R) ≥ 2 * (K - card (O X))) : m ≥ 2 * (K - card (O X)) := by
  have : 2 * K ≤ m + 2 * card (O X) := (natCast_le (R := R)).1 (by
    rw [Semiring.natCast_add, Semiring.natCast_mul, Semiring.natCast_mul, ← Semiring.ofNat_eq_natCast 2]
    grind only)
  omega

theorem isNumeral (n : Nat) : (m : R) = OfNat.ofNat n ↔ m = n := by
  rw [Semiring.ofNat_eq_natCast, natCast_inj]

theorem isNonempty : (X.length : R) ≠ 0 ↔ X ≠ [] := by rw [Ne, isNumeral 0, List.length_eq_zero_iff]

theorem isFar (P : Prop) : (indicator P : R) > 0 ↔ P := by grind

theorem isPositive : (m : R) ≥ 1 ↔ 1 ≤ m := by rw [← natCast_le (R := R), Semiring.natCast_one]

theorem inDecimals : (121 / 50 : R) = 242 / 100 := by grind only

theorem inEachWorld {D : MetaDistribution R Ω} {t : Distribution R Ω → Corpus Ω → R} {A a b}
    (sparse : Sparse D K) (bounded : ∀ X, Bounded (t · X))
    (h : ∀ p, card (F p) ≤ K → (p.sample m).expect (t p) ≤ a ∧ (p.sample m).Pr (A p) ≤ b) :
    ExpectJoint D m t ≤ a ∧ PrJoint D m A ≤ b :=
  ⟨Prover.Joint.mean_le_of_worlds (sparse.mono fun p few => (h p few).1) bounded,
    Prover.Joint.mean_le_of_worlds (t := fun p X => indicator (A p X)) (sparse.mono fun p few => (h p few).2)⟩

theorem meansInEachWorld {D : MetaDistribution R Ω} {a b : Distribution R Ω → Corpus Ω → R} {c : R}
    (ha : ∀ X, Bounded (a · X)) (hb : ∀ X, Bounded (b · X))
    (h : ∀ p : Distribution R Ω, (p.sample m).expect (a p) ≤ (p.sample m).expect (b p) ∧
      (p.sample m).expect (b p) ≤ (p.sample m).expect (a p) + c) :
    ExpectJoint D m a ≤ ExpectJoint D m b ∧ ExpectJoint D m b ≤ ExpectJoint D m a + c := by
  have bounded {t : Distribution R Ω → Corpus Ω → R} (ht : ∀ X, Bounded (t · X)) :
      Bounded fun p : Distribution R Ω => (p.sample m).expect (t p) :=
    .sum fun s => (Bounded.weight (Distribution.iid · m) fun _ => s).mul (ht _)
  refine ⟨D.expect_mono (h · |>.1) (bounded ha) (bounded hb), ?_⟩
  rw [← D.expect_const c]
  exact Std.le_trans (D.expect_mono (h · |>.2) (bounded hb) ((bounded ha).add (.const c)))
    (Std.le_of_eq (D.expect_add _ _ (bounded ha)))

theorem bothInEachWorld {D : MetaDistribution R Ω} {A B} {P : Prop} {c : R}
    (h : ∀ p : Distribution R Ω, (p.sample m).Pr (A p) ≥ c ∧ (P → (p.sample m).Pr (B p) ≥ c)) :
    PrJoint D m A ≥ c ∧ (P → PrJoint D m B ≥ c) :=
  ⟨le_PrJoint_of_worlds (D.surely_of_forall (h · |>.1)),
    fun holds => le_PrJoint_of_worlds (D.surely_of_forall (h · |>.2 holds))⟩

theorem inRatio [Exponential R] {D : MetaDistribution R Ω} {s : R} :
    Pr[p ~ D, X ~ p ^ m, (card (F p) : R) ≤ exp (-s) * card (H p)] = 1 ↔ RatioSparse D (exp s) := by
  have inverse : (exp s)⁻¹ = exp (-s) := by have := exp_mul_exp_neg s; grind only
  simp only [PrJoint_eq_expect, Probability.Pr, Probability.expect_const, RatioSparse, Probability.Surely,
    Field.div_eq_mul_inv, inverse, CommSemiring.mul_comm (exp (-s))]

theorem atMostInEachWorld {D : MetaDistribution R Ω} {A} {c : R}
    (h : ∀ p : Distribution R Ω, (p.sample m).Pr (A p) ≤ c) : PrJoint D m A ≤ c :=
  Prover.Joint.mean_le_of_worlds (t := fun p X => indicator (A p X)) (D.surely_of_forall h)

theorem bothAtMostInEachWorld {D : MetaDistribution R Ω} {A B} {c : R}
    (h : ∀ p : Distribution R Ω, (p.sample m).Pr (A p) ≤ c ∧ (p.sample m).Pr (B p) ≤ c) :
    PrJoint D m A ≤ c ∧ PrJoint D m B ≤ c :=
  ⟨atMostInEachWorld (h · |>.1), atMostInEachWorld (h · |>.2)⟩

theorem isFixed {D : MetaDistribution R Ω} {P : Prop} (sure : PrJoint D m (fun _ _ => P) = 1) : P :=
  (Probability.Surely.exists (P := withCorpus D m) sure).choose_spec

theorem forEachPair {P : Ω → Ω → Prop} :
    (∀ y, U X y → ∀ z, U X z → P y z) ↔ ∀ y z, U X y → U X z → P y z := by grind

theorem onceTheAverage {a b : R} : a ≤ b / card (U X) ↔ a ≤ 1 * (b / card (U X)) := by rw [Semiring.one_mul]

theorem onSupport {μ : Distribution R Ω} {P : Ω → Prop} (h : μ.mass P = 1) : ∀ c, 0 < μ c → P c :=
  (mixture_surely μ id P).1 ((mixture_Pr ..).trans h)
end
"""

_COVERS = (
    "refine (Prover.Corpus.chance possible).mono proviso1 fun p covers => ?_",
    "simp only [inSupport] at covers ⊢",
)
_WIDE = ("intro wide", "replace wide := inNat wide")
_DRAWN = ("rw [isPositive, inDecimals, and_imp]", "try rw [and_imp]", "intros")
_COUNTED = ("rw [isPositive]", "try rw [and_imp]", "intros")
_SPARSE = ("rw [inRatio, isPositive, and_imp, and_imp]", "intros")
_TAIL = (
    "intro _",
    "refine atMostInEachWorld fun p => ?_",
    "simp only [power_natCast n rfl, ← sample_expect_missingMass, Ring.neg_mul]",
)
_LEVELS = "(π := fun X => levelSets (h X))"

TRANSLATIONS = {
    **dict.fromkeys(("monofact-r-facts", "monofact-r-probabilities"), (_SPARSE, _LEVELS)),
    "kv-corollary-1": (
        [
            "have both X length possible := And.intro (regularFacts X length possible)",
            "  (regularProbabilities X length possible)",
            *_SPARSE,
        ],
        _LEVELS,
    ),
    "monofact-binned": (
        [
            "have both X length possible := And.intro (regularFacts X length possible)",
            "  (regularProbabilities X length possible)",
            *_DRAWN,
        ],
        _LEVELS,
    ),
    "monofact-estimate": (
        [
            "rw [isPositive, and_imp, and_imp]",
            "intro spread",
            "replace spread := holds_of_PrJoint spread",
            "intros",
        ],
        "",
    ),
    "good-turing-simple": ([*_COUNTED, "refine le_PrJoint_of_worlds (D.surely_of_forall fun p => ?_)"], ""),
    "good-turing-lower": (
        [
            "rw [show (107 / 50 : R) = 214 / 100 by grind only, isPositive, and_imp]",
            "intro _ _",
            "refine bothInEachWorld fun p => ?_",
        ],
        "",
    ),
    "singleton-bias": (
        [*_COUNTED, "refine meansInEachWorld (fun _ => by bounded) (fun _ => by bounded) fun p => ?_"],
        "",
    ),
    "missing-mass-upper": (_TAIL, ""),
    "missing-mass-lower": ([*_TAIL, "rw [show (48 / 25 : R) = 192 / 100 by grind only]"], ""),
    "singleton-tails": (
        [
            "rw [isPositive, and_imp]",
            "intro drawn _",
            "refine bothAtMostInEachWorld fun p => ?_",
            "have earlier : (n : R) - 1 = (n - 1 : Nat) := by rw [natCast_sub drawn, Semiring.natCast_one]",
            "simp only [power_natCast _ earlier, ← sample_expect_singletonRate p drawn]",
        ],
        "",
    ),
    "kv-regular": (["simp only [forEachPair, onceTheAverage]"], ""),
    "kv-1-likely": (["intro _"], "possible (A X) (.ofLabels w)"),
    "kv-lemma-2": ([], "(posterior D X possible) S (.ofLabels w)"),
    "uniform-gap": (["intro uniform", "replace uniform := onSupport uniform"], ""),
    **dict.fromkeys(("singleton-bound", "monofact", "monofact-facts"), (_DRAWN, "")),
    "good-turing": ([*_DRAWN, "refine le_PrJoint_of_worlds (D.surely_of_forall fun p => ?_)"], ""),
    "large-corpus": (["intros", "refine inEachWorld sparse (fun _ => by bounded) fun p few => ?_"], ""),
    "hoeffding": (["intro range", "replace range := isFixed range", "intros"], ""),
    "gibbs": (_COVERS, ""),
    "pinsker": (_COVERS, ""),
    "4.2-symmetric": (_WIDE, ""),
    "4.5-symmetric": (_WIDE, ""),
    "markov-reach": (["rw [isNonempty]"], ""),
    "worst-case": (
        [
            "have few := natCast_le.1 (sparse.card_O_le possible)",
            "have unseen := (Nat.add_sub_cancel' few).symm",
            "simp only [← natCast_sub few, isNumeral 1, isNumeral 2, and_imp]",
            "intros",
        ],
        "(k := K - card (O X))",
    ),
    "kv-1": ([], "(posterior D X possible) T (A X) (.ofLabels w)"),
    "random-set": (
        ["simp only [and_imp, natCast_le]", "intros"],
        "(posterior D X possible) F T (A X)",
    ),
    "distance": (
        [
            "intro regular",
            "have self (y : Ω) : (indicator (y ≠ y ∧ T y) : R) = 0 := indicator_of_not fun h => h.1 rfl",
            "have zero := Std.le_refl (0 : R)",
            "let Far (y : Ω) := ∀ x, O X x → (indicator (x ≠ y ∧ T y) : R) > 0",
            "have same : (fun y => ∀ x, O X x → x ≠ y ∧ T y) = Far := by simp only [Far, isFar]",
            "have even y z (hy : Far y) (hz : Far z) :=",
            "  regular y ((congrFun same y).mpr hy) z ((congrFun same z).mpr hz)",
            "rw [same]",
        ],
        "(d := fun x y => indicator (x ≠ y ∧ T y)) (ρ := 0)",
    ),
    "reduction-sharp": (
        [
            "rw [← S.μ.joint_mass q fun x => q x.1 x.2 > 1 / S.minE]",
            "rw [← S.μ.joint_mass S.p fun x => q x.1 x.2 > 1 / S.minE]",
        ],
        "",
    ),
    "reduction-unprompted": (
        [
            "intro c _ _",
            "have errors : ∃ y, ¬S.V c y := (hasErrors c).imp fun y h valid => S.disjoint c y valid h",
            "have data := validData c",
            "rw [← Distribution.uniformOn_mass errors]",
        ],
        "(S.V c) (S.p c) (q c) errors",
    ),
}

#: For each of those: a text in its claim, and one that makes the claim another.
DRIFTS = {
    "monofact-r-facts": ("3*r*n", "3*r"),
    "monofact-r-probabilities": ("3*r*", "3*"),
    "kv-corollary-1": ("ln(6/delta)", "ln(3/delta)"),
    "monofact-binned": ("- 1/n", "+ 1/n"),
    "monofact-estimate": ("<= 3*", "<= 2*"),
    "good-turing-simple": ("<= 3*", "<= 2*"),
    "good-turing-lower": ("<= 1/3", "<= 1/2"),
    "singleton-bias": ("+ 1/n", "- 1/n"),
    "missing-mass-upper": ("-n*", "-2*n*"),
    "missing-mass-lower": ("eps^2", "eps"),
    "singleton-tails": ("sqrt(2*", "sqrt(1*"),
    "kv-regular": ("E[p(U)]", "E[g(U)]"),
    "kv-1-likely": ("+ |O|*", "+ |U|*"),
    "kv-lemma-2": (r"|Omega \ S|", "|S|"),
    "uniform-gap": ("gap = 0", "err = 0"),
    "singleton-bound": ("ln(2/gamma)", "ln(1/gamma)"),
    "monofact": ("- 1/n", "+ 1/n"),
    "monofact-facts": ("(|O|+1)", "|O|"),
    "good-turing": ("ln(4/gamma)", "ln(2/gamma)"),
    "large-corpus": ("K/(n+1)", "K/(n+2)"),
    "hoeffding": ("2*n*", "3*n*"),
    "gibbs": ("1 - exp", "2 - exp"),
    "pinsker": ("/2", "/1"),
    "4.2-symmetric": (">= 2*", ">= 1*"),
    "4.5-symmetric": ("|O|+2", "|O|+3"),
    "markov-reach": ("n != 0", "n != 1"),
    "worst-case": ("k = 2", "k = 3"),
    "kv-1": ("+ |T|*", "+ |O|*"),
    "random-set": ("q >= 0", "q >= 1"),
    "distance": ("(k+1)", "(k+2)"),
    "reduction-sharp": ("- (E", "+ (E"),
    "reduction-unprompted": ("- abs", "- 2*abs"),
}
