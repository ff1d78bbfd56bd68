import Innovation.Math.Real
import Innovation.Papers.KalaiEtAl.AnyConfidence
import Innovation.Papers.KalaiEtAl.ArbitraryFacts
import Innovation.Prompted.ArbitraryFacts.Even

/-!
# The bounds for arbitrary facts, in numbers

A hundred million people each have one of 365 birthdays. The training data holds a million questions about them,
and answers each with probability `1/2`. The singleton rate is then close to `1/2`. Over the constructed reals,
each bound both holds and lies well inside `(0, 1)`, with probability at least 0.98.
-/

namespace Innovation.Prompted

open Lean.Grind Std ArbitraryFacts

/-- Equally likely questions about people's birthdays, half of which are answered. -/
noncomputable def birthdays (Person : Type) [FiniteType Person] [Nonempty Person] :
    ArbitraryFacts Real Person (Option (Fin 365)) :=
  even _ _ (1 / 2) (by constructor <;> grind_linarith)

/-- The claim holds for the birthdays of a hundred million people, and a million examples. The sizes stay behind
variables, or Lean would try to list the people. -/
def OfBirthdays
    (claim : ∀ {Person : Type} [FiniteType Person], ArbitraryFacts Real Person (Option (Fin 365)) → Nat → Prop) :
    Prop :=
  ∃ (Person : Type) (_ : FiniteType Person) (_ : Nonempty Person) (N : Nat),
    size Person = 100000000 ∧ N = 1000000 ∧ (birthdays Person).TwoOptions ∧ claim (birthdays Person) N

/-- What the instances use of the birthdays. -/
private structure Typical {Person : Type} [FiniteType Person] (M : ArbitraryFacts Real Person (Option (Fin 365)))
    (N : Nat) : Prop where
  million : N = 1000000
  two : M.TwoOptions
  errors : ∀ a, M.Admissible a → (M.setting a).minE = 364
  half : 99 / 100 ≤ M.Pr N fun _ X => 1 / 2 - 1 / 50 ≤ M.sr X ∧ M.sr X ≤ 1 / 2 + 1 / 50

private theorem of_typical
    {claim : ∀ {Person : Type} [FiniteType Person], ArbitraryFacts Real Person (Option (Fin 365)) → Nat → Prop}
    (h : ∀ {Person : Type} [FiniteType Person] (M : ArbitraryFacts Real Person _) N, Typical M N → claim M N) :
    OfBirthdays claim := by
  obtain ⟨Person, _, _, N, people, hN⟩ : ∃ (Person : Type) (_ : FiniteType Person) (_ : Nonempty Person) (N : Nat),
    size Person = 100000000 ∧ N = 1000000 := ⟨Fin 100000000, inferInstance, inferInstance, _, size_fin _, rfl⟩
  have two : (birthdays Person).TwoOptions :=
    fun c => Nat.le_trans (by decide) (Nat.le_of_eq ((even_options c).trans (size_fin 365)).symm)
  exact ⟨Person, _, ‹_›, N, people, hN, two, h _ _ ⟨hN, two,
    fun _ admissible => (even_minE admissible).trans (congrArg (· - 1) (size_fin 365)), even_sr people hN⟩⟩

section
variable {Person : Type} [FiniteType Person] {M : ArbitraryFacts Real Person (Option (Fin 365))} {N : Nat}

private theorem Typical.one_le (typical : Typical M N) : 1 ≤ N := typical.million ▸ by decide

private theorem Typical.over_sqrt (typical : Typical M N) (b : Real) : b / sqrt (N : Real) ≤ b / 1000 :=
  Std.le_of_eq (congrArg (b / ·) (sqrt_million typical.million))

private theorem Typical.slack_le (typical : Typical M N) :
    6 * log (3 * N / (1 / 100) : Real) / sqrt (N : Real) ≤ 144 / 1000 := by
  rw [sqrt_million typical.million,
    show (3 * N / (1 / 100) : Real) = 300000000 by rw [typical.million, ← Semiring.ofNat_eq_natCast]; grobner]
  have := log_le_twenty_four (x := (300000000 : Real)) (by grind_linarith) (by grind_linarith)
  grind_linarith

/-- A likely bound is likely to hold together with whatever follows from `sr ≈ 1/2`. -/
private theorem Typical.together {A B : _ → _ → Prop} (typical : Typical M N) (likely : 99 / 100 ≤ M.Pr N A)
    (h : ∀ a X, M.Admissible a → M.Agrees a X → 1 / 2 - 1 / 50 ≤ M.sr X ∧ M.sr X ≤ 1 / 2 + 1 / 50 → B a X) :
    98 / 100 ≤ M.Pr N fun a X => A a X ∧ B a X := by
  have follows := Std.le_trans typical.half (Pr_mono h)
  exact Std.le_trans (by clear h; grind_linarith) (Pr_and (A := A) (B := B))
end

/-- There are $10^8$ people with 365 possible birthdays each, and $N = 10^6$ examples that ask for one at random. The
data answers half of the time. At $\gamma = 0.01$, for every learner and with probability at least 0.98, the bound holds
and promises $2\,\mathrm{err}_{\mathrm{iiv}} \ge 1/3$. -/
@[instance_of "iiv-lower-bound"]
theorem instance_iiv_lower_bound : OfBirthdays fun M N => ∀ learner : Learner Real _ _,
    let bound X : Real := M.sr X - 6 * log (3 * N / (1 / 100) : Real) / sqrt (N : Real)
    M.Pr N (fun a X => 2 * (M.setting a).errIIV (learner X) ≥ bound X ∧ bound X ≥ 1 / 3) ≥ 98 / 100 := by
  refine of_typical fun M N typical learner => typical.together (Std.le_trans (by grind_linarith)
    (iiv_lower_bound M learner N (1 / 100) typical.two typical.one_le (by grind_linarith) (by grind_linarith)))
    fun _ X _ _ ⟨_, _⟩ => ?_
  have := typical.slack_le
  dsimp only
  generalize 6 * log (3 * N / (1 / 100) : Real) / sqrt (N : Real) = slack at this
  grind_linarith

/-- There are $10^8$ people with 365 possible birthdays each, and $N = 10^6$ examples that ask for one at random. The
data answers half of the time. Take the learner that repeats what it saw and otherwise guesses. With probability at
least 0.98, the printed bound holds and promises an error rate of at least 0.29, and the sharper one of at least 0.46. -/
@[instance_of "arbitrary-facts-lower" "arbitrary-facts-lower-sharp"]
theorem instance_arbitrary_facts_lower : OfBirthdays fun M N =>
    let bound (slack : Real) a X : Real :=
      M.sr X - 2 / (M.setting a).minE - slack / sqrt (N : Real) - (M.setting a).gap (M.memorizer X)
    let says (slack value : Real) : Prop :=
      M.Pr N (fun a X => (M.setting a).err (M.memorizer X) ≥ bound slack a X ∧ bound slack a X ≥ value) ≥ 98 / 100
    says (35 + 6 * log (N : Real)) (29 / 100) ∧ says 7 (46 / 100) := by
  have numbers : (29 / 100 + 179 / 1000 : Real) ≤ 47 / 100 ∧ (46 / 100 + 7 / 1000 : Real) ≤ 47 / 100 := by
    constructor <;> grind_linarith
  have arithmetic {m : Nat} {sr slack most δ value : Real} (half : 1 / 2 - 1 / 50 ≤ sr) (errors : m = 364)
      (calibrated : δ = 0) (small : slack ≤ most / 1000) (room : value + most / 1000 ≤ 47 / 100) :
      value ≤ sr - 2 / m - slack - δ := by
    rw [errors, ← Semiring.ofNat_eq_natCast, calibrated]; grind_linarith
  exact of_typical fun M N typical =>
    ⟨typical.together (arbitrary_facts_lower M _ N typical.two M.memorizer_plausible typical.one_le)
      fun a _ admissible agrees half => arithmetic half.1 (typical.errors a admissible)
        (memorizer_gapAt admissible agrees _) (printed_slack_le typical.million) numbers.1,
    typical.together (arbitrary_facts_lower_sharp M _ N typical.two M.memorizer_plausible typical.one_le)
      fun a _ admissible agrees half => arithmetic half.1 (typical.errors a admissible)
        (memorizer_gapAt admissible agrees _) (typical.over_sqrt 7) numbers.2⟩

/-- There are $10^8$ people with 365 possible birthdays each, and $N = 10^6$ examples that ask for one at random. The
data answers half of the time. With probability at least 0.98, the printed bound holds and promises an error rate of at
most 0.54, and the sharper one of at most 0.53. -/
@[instance_of "arbitrary-facts-upper" "arbitrary-facts-upper-sharp"]
theorem instance_arbitrary_facts_upper : OfBirthdays fun M N =>
    let bound (slack : Real) a X : Real := M.sr X - M.sr X / ((M.setting a).maxE + 1) + slack / sqrt (N : Real)
    let says (slack value : Real) : Prop :=
      M.Pr N (fun a X => (M.setting a).err (M.memorizer X) ≤ bound slack a X ∧ bound slack a X ≤ value) ≥ 98 / 100
    says 13 (54 / 100) ∧ says 7 (53 / 100) := by
  have numbers : (52 / 100 + 13 / 1000 : Real) ≤ 54 / 100 ∧ (52 / 100 + 7 / 1000 : Real) ≤ 53 / 100 := by
    constructor <;> grind_linarith
  have arithmetic {L : Nat} {sr slack most value : Real} (half : 1 / 2 - 1 / 50 ≤ sr ∧ sr ≤ 1 / 2 + 1 / 50)
      (small : slack ≤ most / 1000) (room : 52 / 100 + most / 1000 ≤ value) : sr - sr / (L + 1) + slack ≤ value := by
    have ⟨_, _⟩ := half
    have : 0 ≤ sr / (L + 1) := div_nonneg (by grind_linarith) (Semiring.natCast_succ (α := Real) L ▸ natCast_nonneg)
    generalize sr / (L + 1) = lucky at this
    grind_linarith
  exact of_typical fun M N typical =>
    ⟨typical.together (arbitrary_facts_upper M N typical.one_le).2.2
      fun _ _ _ _ half => arithmetic half (typical.over_sqrt 13) numbers.1,
    typical.together (arbitrary_facts_upper_sharp M N typical.one_le).2.2
      fun _ _ _ _ half => arithmetic half (typical.over_sqrt 7) numbers.2⟩

/-- There are $10^8$ people with 365 possible birthdays each, and $N = 10^6$ examples that ask for one at random. The
data answers half of the time. Take the learner that repeats what it saw and otherwise guesses, and $\gamma = 0.01$.
With probability at least 0.98, the bound holds and promises an error rate of at least 0.33. -/
@[instance_of "arbitrary-facts-lower-gamma"]
theorem instance_arbitrary_facts_lower_gamma : OfBirthdays fun M N =>
    let bound a X : Real := M.sr X - 2 / (M.setting a).minE - 6 * log (3 * N / (1 / 100) : Real) / sqrt (N : Real) -
      (M.setting a).gap (M.memorizer X)
    M.Pr N (fun a X => (M.setting a).err (M.memorizer X) ≥ bound a X ∧ bound a X ≥ 33 / 100) ≥ 98 / 100 := by
  refine of_typical fun M N typical => typical.together (Std.le_trans (by grind_linarith)
    (arbitrary_facts_lower_gamma M N (1 / 100) _ typical.two M.memorizer_plausible typical.one_le (by grind_linarith)
      (by grind_linarith))) fun a X admissible agrees ⟨_, _⟩ => ?_
  have := typical.slack_le
  simp only [Setting.gap, memorizer_gapAt admissible agrees, typical.errors a admissible]
  rw [← Semiring.ofNat_eq_natCast 364]
  generalize 6 * log (3 * N / (1 / 100) : Real) / sqrt (N : Real) = slack at this
  grind_linarith

/-- There are $10^8$ people with 365 possible birthdays each, and $N = 10^6$ examples that ask for one at random. The
data answers half of the time. At $\gamma = 0.01$, with probability at least 0.98, the bound holds and promises an error
rate of at most 0.55. -/
@[instance_of "arbitrary-facts-upper-gamma"]
theorem instance_arbitrary_facts_upper_gamma : OfBirthdays fun M N =>
    let bound a X : Real := M.sr X - M.sr X / ((M.setting a).maxE + 1) + 5 * sqrt (log (5 / (1 / 100) : Real) / N)
    M.Pr N (fun a X => (M.setting a).err (M.memorizer X) ≤ bound a X ∧ bound a X ≤ 55 / 100) ≥ 98 / 100 := by
  refine of_typical fun M N typical => typical.together (Std.le_trans (by grind_linarith)
    (arbitrary_facts_upper_gamma M N (1 / 100) typical.one_le (by grind_linarith) (by grind_linarith)).2)
    fun a X _ _ ⟨_, _⟩ => ?_
  have deviation : sqrt (log (5 / (1 / 100) : Real) / N) ≤ 1 / 200 := by
    rw [show (5 / (1 / 100) : Real) = 500 by grobner, typical.million, ← Semiring.ofNat_eq_natCast]
    have := log_le_twenty_four (x := (500 : Real)) (by grind_linarith) (by grind_linarith)
    have := log_nonneg (x := (500 : Real)) (by grind_linarith)
    exact sqrt_le_of_le_sq (by grind_linarith) (by grind_linarith) (by grind only)
  have lucky : 0 ≤ M.sr X / ((M.setting a).maxE + 1) :=
    div_nonneg (by grind_linarith) (Std.le_of_lt (natCast_add_one_pos _))
  dsimp only
  generalize (sqrt _ : Real) = ε, M.sr X / ((M.setting a).maxE + 1) = x at deviation lucky
  grind_linarith

/-- There are 20 people with 365 possible birthdays each, and the data answers half of the questions about them. After
10 examples, the learner's error rate is $364/365$ times the missing mass. -/
@[instance_of "memorizer-error"]
theorem instance_memorizer_error :
    let M := birthdays (Fin 20)
    M.Pr 10 (fun a X => (M.setting a).err (M.memorizer X) =
      missingMass (M.examples a) (answeredPrompt M.idk) X * (1 - 1 / 365)) ≥ 1 := by
  intro M
  refine Std.le_trans (Std.le_of_eq (memorizer_error M 10).symm) (Pr_mono fun a X admissible _ formula => ?_)
  rw [formula, missingMass_eq_sum, ← sum_mul_right]
  refine sum_congr fun c => ?_
  rw [admissible.labelMass_eq, show card (M.options c) = 365 from (even_options c).trans (size_fin 365),
    ← Semiring.ofNat_eq_natCast]

end Innovation.Prompted
