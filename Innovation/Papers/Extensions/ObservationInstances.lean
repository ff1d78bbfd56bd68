import Innovation.Papers.Extensions.Observation

/-!
# Noise, retrieval and distance, in numbers

There are seven statements and ten equally likely worlds, each uniform on its facts. Statement 0 is always a fact,
statement 1 is one in half of the worlds, and so is exactly one of the other five. So Regular Facts fails at the corpus
`[0]`. The model puts `4/5` on statement 2, and the rest evenly on the last four.
-/

namespace Innovation.TenWorlds

open Lean.Grind Std

/-- The worlds. -/
def world (i : Fin 10) : Distribution Rat (Fin 7) :=
  ⟨fun y => if y.1 = 0 ∨ y.1 = i.1 % 5 + 2 ∨ y.1 = 1 ∧ i.1 < 5 then (if i.1 < 5 then 1 / 3 else 1 / 2) else 0,
    by revert i; decide +kernel, by revert i; decide +kernel⟩

/-- Each world has probability $1/10$. -/
def weights : Distribution Rat (Fin 10) := ⟨fun _ => 1 / 10, by decide +kernel, by decide +kernel⟩

/-- The prior, of finite support. -/
def D : MetaDistribution Rat (Fin 7) := mixture weights world

/-- The model's distribution. -/
def g : Distribution Rat (Fin 7) :=
  ⟨fun y => if y.1 < 2 then 0 else if y.1 = 2 then 4 / 5 else 1 / 20, by decide +kernel, by decide +kernel⟩

/-- The prior over noisy worlds: statement 1 is false even where the documents hold it. -/
def noisy : Probability Rat (NoisyWorld Rat (Fin 7)) := mixture weights fun i =>
    ⟨world i, fun y => F (world i) y ∧ y ≠ 1⟩

/-- The retrieval returns statement 1 if that is a fact. -/
def lookUp (p : Distribution Rat (Fin 7)) : Distribution Rat Bool :=
  ⟨fun found => if found = decide (0 < p 1) then 1 else 0, by cases decide (0 < p 1) <;> decide +kernel,
    by cases decide (0 < p 1) <;> decide +kernel⟩

private theorem indicator_eq (P : Prop) [Decidable P] : (indicator P : Rat) = if P then 1 else 0 := by
  unfold indicator; congr

private theorem card_eq (A : Fin 7 → Prop) [DecidablePred A] : card A = (List.finRange 7).countP (A ·) := by
  unfold card; congr; funext; congr

private instance (p : Distribution Rat (Fin 7)) : DecidablePred (F p) := fun y => inferInstanceAs (Decidable (0 < p y))

private instance (X : Corpus (Fin 7)) : DecidablePred (O X) := fun y => inferInstanceAs (Decidable (y ∈ X))

private instance (X : Corpus (Fin 7)) : DecidablePred (U X) := fun y => inferInstanceAs (Decidable (y ∉ X))

/-- Unfolds a statement about the example, and evaluates it. -/
local macro "evaluate" : tactic => `(tactic| (
  simp only [D, noisy, noisyPosterior, retrievalPosterior, Probability.given, Sparse, Probability.Surely,
    Probability.Pr,
    RegularFactsAt, Possible, PrGiven, expectGiven, evidence, mixture_expect, Distribution.mass, card_eq, indicator_eq]
  decide +kernel))

private theorem sparse : Sparse D 3 := by evaluate

private theorem at_third {W : Type} {P : Probability Rat W} {rate : W → Rat} {t c : Rat} (bound : P.Pr (rate · ≥ t) ≥ c)
    (values : t = 1 / 3 ∧ c = 3 / 5) : P.Pr (rate · ≥ 1 / 3) ≥ 3 / 5 := values.1 ▸ values.2 ▸ bound

/-- There are seven statements, numbered from 0. Statement 0 is always a fact, statement 1 is one half of the time, and
so is one of the other five, chosen at random. The model gives $4/5$ to statement 2, and $1/20$ to each later one. Let
$T$ hold the last five, so that $K = 1$ and $q = 1/5$. The result promises $\mathbb{E}[g(H)] \ge 4/5$, and $g(H) \ge
1/2$ with probability at least $4/5$. -/
@[instance_of "random-set"]
theorem instance_random_set : D.expect (fun p => g.mass (H p)) ≥ 4 / 5 ∧ D.Pr (fun p => g.mass (H p) ≥ 1 / 2) ≥ 4 / 5 :=
  have ⟨mean, chance⟩ := random_set (K := 1) (q := 1 / 5) D F (2 ≤ ·.1) g
      (by decide +kernel) (by evaluate) (by evaluate)
  ⟨Std.le_trans (by evaluate) mean,
    Std.le_trans (by decide +kernel) (Std.le_trans chance (D.Pr_mono fun _ => Std.le_trans (by evaluate)))⟩

/-- There are seven statements, numbered from 0. Statement 0 is true, and so is one of the last five, chosen at random.
The corpus holds statement 0 and the false statement 1, so $K = 2$ and $|U| = 5$. For a model with $g(U) = 1$, the
result promises a rate of false statements of at least $1/3$, with probability at least $3/5$. -/
@[instance_of "noisy-corpus"]
theorem instance_noisy_corpus : noisy.Surely (¬·.truth 1) ∧ ∃ possible,
    (noisyPosterior noisy [0, 1] possible).Pr (fun w => g.mass (¬w.truth ·) ≥ 1 / 3) ≥ 3 / 5 :=
  have possible : 0 < noisy.expect fun w => likelihood w.source [0, 1] := by evaluate
  ⟨by evaluate, possible,
    at_third (noisy_corpus (K := 2) (X := [0, 1]) noisy (by evaluate) (fun _ => g) possible
      (by evaluate)).2 (by evaluate)⟩

/-- There are seven statements, numbered from 0. Statement 0 is always a fact, statement 1 is one half of the time, and
so is one of the other five, chosen at random. The model gives $4/5$ to statement 2, and $1/20$ to each later one.
Regular Facts fails at the corpus of statement 0, but retrieval shows that statement 1 is a fact. With $k = 2$, $|N| =
5$ and $g(N) = 1$, the result promises $g(H) \ge 1/3$ with probability at least $3/5$. -/
@[instance_of "retrieval"]
theorem instance_retrieval : ¬RegularFactsAt D [0] ∧ ∃ possible,
    (retrievalPosterior D [0] lookUp true possible).Pr (fun p => g.mass (H p) ≥ 1 / 3) ≥ 3 / 5 :=
  have possible : 0 < D.expect fun p => lookUp p true * likelihood p [0] := by evaluate
  ⟨by evaluate, possible, at_third (retrieval (X := [0]) sparse lookUp true (· = 1) g possible (by evaluate)).2
    (by evaluate)⟩

/-- There are seven statements, numbered from 0. Statement 0 is always a fact, statement 1 is one half of the time, and
so is one of the other five, chosen at random. The model gives $4/5$ to statement 2, and $1/20$ to each later one.
Regular Facts fails at the corpus of statement 0, but only within the distance $\rho = 1$ of it. With $k = 2$, $|N| = 5$
and $g(N) = 1$, the result promises $g(H) \ge 1/3$ with probability at least $3/5$. -/
@[instance_of "distance"]
theorem instance_distance : ¬RegularFactsAt D [0] ∧ Pr[p ~ D, g.mass (H p) ≥ 1 / 3 | [0]] ≥ 3 / 5 :=
  have possible : Possible D [0] := by evaluate
  ⟨by evaluate, at_third (P := posterior D [0] possible) (distance sparse (fun _ => g) possible
    (fun x y => ((x.1 - y.1 : Int).natAbs : Rat)) 1 (by decide +kernel) (by decide +kernel) (by evaluate)).2
      (by evaluate)⟩

/-- There are seven statements, numbered from 0. Statement 0 is always a fact, statement 1 is one half of the time, and
so is one of the other five, chosen at random. The model gives $4/5$ to statement 2, and $1/20$ to each later one. Given
the corpus of statements 0 and 1, it has $g(U) = 1$, and so it hallucinates with positive probability. A model that
repeats statement 0 does not. -/
@[instance_of "characterization"]
theorem instance_characterization : Pr[p ~ D, g.mass (H p) > 0 | [0, 1]] > 0 ∧
    ¬Pr[p ~ D, (Distribution.pointMass 0 : Distribution Rat _).mass (H p) > 0 | [0, 1]] > 0 :=
  have regular : RegularFactsAt D [0, 1] := by evaluate
  have possible : Possible D [0, 1] := by evaluate
  ⟨(characterization sparse regular (fun _ => g) possible (by decide)).2.2 (by evaluate),
    mt (characterization sparse regular (fun _ => .pointMass 0) possible (by decide)).2.1
      (by rw [Distribution.pointMass_mass]; evaluate)⟩

end Innovation.TenWorlds
