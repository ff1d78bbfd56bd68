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
end
"""

_COVERS = (
    "refine (Prover.Corpus.chance possible).mono proviso2 fun p covers => ?_",
    "simp only [inSupport] at covers ⊢",
)
_WIDE = ("intro wide", "replace wide := inNat wide")
_DRAWN = ("rw [isPositive, inDecimals, and_imp]", "try rw [and_imp]", "intros")

TRANSLATIONS = {
    **dict.fromkeys(("singleton-bound", "monofact", "monofact-facts"), (_DRAWN, "")),
    "good-turing": ([*_DRAWN, "refine le_PrJoint_of_worlds (D.surely_of_forall fun p => ?_)"], ""),
    "large-corpus": (["intros", "refine inEachWorld sparse (fun _ => by bounded) fun p few => ?_"], ""),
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
    "singleton-bound": ("ln(2/gamma)", "ln(1/gamma)"),
    "monofact": ("- 1/n", "+ 1/n"),
    "monofact-facts": ("(|O|+1)", "|O|"),
    "good-turing": ("ln(4/gamma)", "ln(2/gamma)"),
    "large-corpus": ("K/(n+1)", "K/(n+2)"),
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
