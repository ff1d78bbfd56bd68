import Innovation.Textbook.Basic

/-! # Tail bounds from a mean or a variance: Markov, Chebyshev and Cantelli -/

namespace Innovation.Textbook

open Lean.Grind Std Prover

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W : Type} {A B : W → Prop} {f : W → R}

/-! ## Markov -/

/-- On the event `A` the function is at least `t`, and it is surely at least `s`. -/
theorem tail_le_mean {P : Probability R W} (sure : P.Surely B) (s t : R) (low : ∀ w, B w → s ≤ f w)
    (high : ∀ w, A w → t ≤ f w) (hf : Bounded f := by bounded) : (t - s) * P.Pr A ≤ P.expect f - s := by
  have := mean_le₂ (f := fun w => indicator (A w)) (g := f) sure (t - s) (-1) (-s) fun w holds => by
    have := low w holds; have := high w; clear low high sure; grind
  unfold Probability.Pr; clear low high sure; grind_linarith

private theorem tail_of_nonneg {P : Probability R W} (sure : P.Surely fun w => f w ≥ 0) (t : R)
    (high : ∀ w, A w → t ≤ f w) (hf : Bounded f := by bounded) : t * P.Pr A ≤ P.expect f := by
  have := tail_le_mean sure 0 t (fun _ => id) high; clear high sure; grind_linarith

/-- Markov's inequality. -/
@[catalogued classical {
  id := "markov", title := "Markov's inequality"
  meaning := "A quantity that is never negative is seldom many times its mean."
  statement := r"Let $Z$ be a bounded random number with $Z \ge 0$ almost surely, and let $t > 0$. Then
    $$\Pr[Z \ge t] \le \frac{\mathbb{E}[Z]}{t}.$$"
  sketch := r"Take the mean of the inequality between $Z$ and $t$ times the indicator of $Z \ge t$."
  params := ["Z"], random := ["Z"], claim := "Pr[Z >= 0] = 1 and t > 0 -> Pr[Z >= t] <= E[Z]/t" }]
theorem markov (P : Probability R W) (Z : W → R) (t : R) (bounded : Bounded Z) (nonneg : P.Surely fun w => Z w ≥ 0)
    (pos : t > 0) : P.Pr (fun w => Z w ≥ t) ≤ P.expect Z / t :=
  (le_div_iff pos).2 (CommSemiring.mul_comm t _ ▸ tail_of_nonneg nonneg t fun _ => id)

@[prover_fact "markov" says "t*Pr[Z >= t] <= E[Z]" given "Z >= 0" called "Markov's inequality"]
theorem markov_reached (chance : Chance R W) (Z : W → R) (t : R) (boundedZ : Bounded Z)
    (given : chance.Surely fun ω => Z ω ≥ 0) : t * (chance.Pr fun ω => Z ω ≥ t) ≤ chance.law.expect Z :=
  Pr_law chance _ ▸ tail_of_nonneg (sure given) t fun _ => id

@[prover_fact "markov" says "t*Pr[Z > t] <= E[Z]" given "Z >= 0" called "Markov's inequality"]
theorem markov_exceeded (chance : Chance R W) (Z : W → R) (t : R) (boundedZ : Bounded Z)
    (given : chance.Surely fun ω => Z ω ≥ 0) : t * (chance.Pr fun ω => Z ω > t) ≤ chance.law.expect Z :=
  Pr_law chance _ ▸ tail_of_nonneg (sure given) t fun _ => Std.le_of_lt

@[prover_fact "markov" says "(s - t)*Pr[Z <= t] <= s - E[Z]" given "Z <= s" called "Markov's inequality" effort 3]
theorem markov_reversed (chance : Chance R W) (Z : W → R) (s t : R) (boundedZ : Bounded Z)
    (given : chance.Surely fun ω => Z ω ≤ s) : (s - t) * (chance.Pr fun ω => Z ω ≤ t) ≤ s - chance.law.expect Z := by
  have := mean_le₂ (f := fun w => indicator (Z w ≤ t)) (g := Z) (sure given) (s - t) 1 s fun w _ => by clear given; grind
  rw [chance.Pr_eq]; clear given; grind_linarith

@[prover_fact "markov" says "(1 - t)*Pr[Z <= t] <= 1 - E[Z]" given "Z <= 1" called "Markov's inequality" effort 2]
theorem markov_below_one (chance : Chance R W) (Z : W → R) (t : R) (boundedZ : Bounded Z)
    (given : chance.Surely fun ω => Z ω ≤ 1) : (1 - t) * (chance.Pr fun ω => Z ω ≤ t) ≤ 1 - chance.law.expect Z :=
  markov_reversed chance Z 1 t boundedZ given

@[prover_fact "markov" says "(forall y in T: f(y) >= 0) -> t*|{y in T : f(y) >= t}| <= sum(y in T, f(y))"
  called "Markov's inequality" effort 2]
theorem markov_count {Ω : Type} [FiniteType Ω] (T : Ω → Prop) (f : Ω → R) (t : R) :
    (∀ y, T y → f y ≥ 0) → t * (card (fun y => T y ∧ f y ≥ t) : R) ≤ (∑ y, indicator (T y) * f y) := fun nonneg => by
  rw [← sum_indicator, ← sum_mul_left]
  exact sum_mono fun y => by have := nonneg y; clear nonneg; grind

/-! ## Chebyshev -/

private theorem tail_of_square (P : Probability R W) {t : R} (nonneg : t ≥ 0) (high : ∀ w, A w → t ≤ absOf (f w))
    (hf : Bounded f := by bounded) : t ^ 2 * P.Pr A ≤ P.expect fun w => f w ^ 2 :=
  tail_of_nonneg (P.surely_of_forall fun _ => sq_nonneg _) _ fun w far =>
    Std.le_trans (pow_le_pow_left nonneg (high w far) 2) <| Std.le_of_eq <| by
      rcases absOf_cases (f w) with h | h <;> rw [h.2] <;> clear high <;> grobner

/-- Chebyshev's inequality. -/
@[catalogued classical {
  id := "chebyshev", title := "Chebyshev's inequality", background := "It is also named after Bienaymé."
  meaning := "A quantity is seldom many standard deviations away from its mean."
  statement := r"Let $Z$ be a bounded random number, and let $t > 0$. Then $$\Pr[\,|Z - \mathbb{E}[Z]| \ge t\,] \le
    \frac{\mathrm{Var}[Z]}{t^2}.$$"
  sketch := r"Apply Markov's inequality to $(Z - \mathbb{E}[Z])^2$."
  params := ["Z"], random := ["Z"], claim := "t > 0 -> Pr[abs(Z - E[Z]) >= t] <= Var[Z]/t^2" }]
theorem chebyshev (P : Probability R W) (Z : W → R) (t : R) (bounded : Bounded Z) (pos : t > 0) :
    P.Pr (fun w => absOf (Z w - P.expect Z) ≥ t) ≤ P.expect (fun w => (Z w - P.expect Z) ^ 2) / t ^ 2 :=
  (le_div_iff (pow_pos pos 2)).2 (CommSemiring.mul_comm (t ^ 2) _ ▸ tail_of_square P (Std.le_of_lt pos) fun _ => id)

@[prover_fact "chebyshev" says "t >= 0 -> t^2*Pr[abs(Z) >= t] <= E[Z^2]" called "Chebyshev's inequality"]
theorem chebyshev_reached (chance : Chance R W) (Z : W → R) (t : R) (boundedZ : Bounded Z) :
    t ≥ 0 → t ^ 2 * (chance.Pr fun ω => absOf (Z ω) ≥ t) ≤ (chance.law.expect fun ω => Z ω ^ 2) :=
  fun nonneg => Pr_law chance _ ▸ tail_of_square _ nonneg fun _ => id

@[prover_fact "chebyshev" says "t >= 0 -> t^2*Pr[abs(Z) > t] <= E[Z^2]" called "Chebyshev's inequality"]
theorem chebyshev_exceeded (chance : Chance R W) (Z : W → R) (t : R) (boundedZ : Bounded Z) :
    t ≥ 0 → t ^ 2 * (chance.Pr fun ω => absOf (Z ω) > t) ≤ (chance.law.expect fun ω => Z ω ^ 2) :=
  fun nonneg => Pr_law chance _ ▸ tail_of_square _ nonneg fun _ => Std.le_of_lt

@[prover_fact "chebyshev" says "t >= 0 -> t^2*Pr[abs(Z - E[Z]) >= t] <= Var[Z]" called "Chebyshev's inequality"
  effort 3]
theorem chebyshev_centred (chance : Chance R W) (Z : W → R) (t : R) (boundedZ : Bounded Z) :
    t ≥ 0 → t ^ 2 * (chance.Pr fun ω => absOf (Z ω - chance.law.expect Z) ≥ t) ≤
      (chance.law.expect fun ω => (Z ω - chance.law.expect Z) ^ 2) :=
  chebyshev_reached chance _ t (by bounded)

/-! ## Cantelli -/

/-- On the event `A`, the function is at least `d` from its mean, on the side that the sign `σ` tells. -/
private theorem one_side (P : Probability R W) (σ d : R) (sign : σ ^ 2 = 1) (nonneg : 0 ≤ d)
    (far : ∀ w, A w → d ≤ σ * (f w - P.expect f)) (hf : Bounded f := by bounded) :
    (P.expect (fun w => (f w - P.expect f) ^ 2) + d ^ 2) * P.Pr A ≤ P.expect fun w => (f w - P.expect f) ^ 2 := by
  generalize hm : P.expect f = m at *
  have spread : 0 ≤ P.expect fun w => (f w - m) ^ 2 := P.expect_nonneg fun _ => sq_nonneg _
  generalize hv : P.expect (fun w => (f w - m) ^ 2) = v at *
  have total : 0 ≤ v + d ^ 2 := by have := sq_nonneg d; clear far hv hm; grind_linarith
  have mean := mean_le₃ (f := fun w => indicator (A w)) (g := fun w => (f w - m) ^ 2) (h := f) (anyhow P)
    ((v + d ^ 2) ^ 2) (-d ^ 2) (-(2 * v * d * σ)) (v ^ 2 - 2 * v * d * σ * m) fun w _ => by
      have square : (v + d ^ 2) ^ 2 * indicator (A w) ≤ (v + d * (σ * (f w - m))) ^ 2 := by
        rcases mul_indicator_cases (A w) ((v + d ^ 2) ^ 2) with ⟨holds, value⟩ | ⟨_, value⟩ <;> rw [value]
        · exact pow_le_pow_left total
            (Semiring.pow_two d ▸ OrderedAdd.add_le_right v (mul_le_mul_of_nonneg_left (far w holds) nonneg)) 2
        · exact sq_nonneg _
      clear far hv hm; generalize (indicator (A w) : R) = i, f w = x at *
      rw [show (v + d * (σ * (x - m))) ^ 2 = v ^ 2 + 2 * v * d * σ * (x - m) + d ^ 2 * (x - m) ^ 2 by
        clear square; grobner] at square
      clear sign; grind_linarith
  rw [hv, hm, ← Probability.Pr] at mean
  clear far hv hm sign
  rcases Std.le_iff_lt_or_eq.1 total with pos | zero
  · exact le_of_mul_le_mul_left (by generalize P.Pr A = x at *; grind_linarith) pos
  · rwa [← zero, Semiring.zero_mul]

/-- Cantelli's inequality. -/
@[catalogued classical {
  id := "cantelli", title := "Cantelli's inequality"
  meaning := "If only deviations to one side matter, the variance gives a better bound than Chebyshev's."
  statement := r"Let $Z$ be a bounded random number, and let $t > 0$. Then $$\Pr[Z - \mathbb{E}[Z] \ge t] \le
    \frac{\mathrm{Var}[Z]}{\mathrm{Var}[Z] + t^2}.$$"
  sketch := r"Apply Markov's inequality to $(\mathrm{Var}[Z] + t (Z - \mathbb{E}[Z]))^2$."
  params := ["Z"], random := ["Z"], claim := "t > 0 -> Pr[Z - E[Z] >= t] <= Var[Z]/(Var[Z] + t^2)" }]
theorem cantelli (P : Probability R W) (Z : W → R) (t : R) (bounded : Bounded Z) (pos : t > 0) :
    let variance := P.expect fun w => (Z w - P.expect Z) ^ 2
    P.Pr (fun w => Z w - P.expect Z ≥ t) ≤ variance / (variance + t ^ 2) := by
  intro variance
  have spread : 0 ≤ variance := P.expect_nonneg fun _ => sq_nonneg _
  rw [le_div_iff (by have := pow_pos pos 2; generalize variance = v at *; grind_linarith), CommSemiring.mul_comm]
  exact one_side P 1 t (Semiring.one_pow 2) (Std.le_of_lt pos) fun _ far => (Semiring.one_mul (_ : R)).symm ▸ far

private theorem above (chance : Chance R W) {t : R} (hf : Bounded f) (far : ∀ w, A w → t ≤ f w)
    (h : chance.law.expect f ≤ t) : let variance := chance.law.expect fun w => (f w - chance.law.expect f) ^ 2
    (variance + (t - chance.law.expect f) ^ 2) * chance.Pr A ≤ variance :=
  Pr_law chance A ▸ one_side _ 1 _ (Semiring.one_pow 2) (OrderedAdd.sub_nonneg_iff.2 h) fun w holds => by
    have := far w holds; clear far; grind_linarith

private theorem below (chance : Chance R W) {t : R} (hf : Bounded f) (far : ∀ w, A w → f w ≤ t)
    (h : t ≤ chance.law.expect f) : let variance := chance.law.expect fun w => (f w - chance.law.expect f) ^ 2
    (variance + (chance.law.expect f - t) ^ 2) * chance.Pr A ≤ variance :=
  Pr_law chance A ▸ one_side _ (-1) _ (by clear far; grobner) (OrderedAdd.sub_nonneg_iff.2 h) fun w holds => by
    have := far w holds; clear far; grind_linarith

@[prover_fact "cantelli" says "E[Z] <= t -> (Var[Z] + (t - E[Z])^2)*Pr[Z >= t] <= Var[Z]" called "Cantelli's inequality"
  effort 2]
theorem cantelli_reached (chance : Chance R W) (Z : W → R) (t : R) (boundedZ : Bounded Z) :
    chance.law.expect Z ≤ t →
      ((chance.law.expect fun ω => (Z ω - chance.law.expect Z) ^ 2) + (t - chance.law.expect Z) ^ 2) *
      (chance.Pr fun ω => Z ω ≥ t) ≤ (chance.law.expect fun ω => (Z ω - chance.law.expect Z) ^ 2) :=
  above chance boundedZ fun _ => id

@[prover_fact "cantelli" says "E[Z] <= t -> (Var[Z] + (t - E[Z])^2)*Pr[Z > t] <= Var[Z]" called "Cantelli's inequality"
  effort 2]
theorem cantelli_exceeded (chance : Chance R W) (Z : W → R) (t : R) (boundedZ : Bounded Z) :
    chance.law.expect Z ≤ t →
      ((chance.law.expect fun ω => (Z ω - chance.law.expect Z) ^ 2) + (t - chance.law.expect Z) ^ 2) *
      (chance.Pr fun ω => Z ω > t) ≤ (chance.law.expect fun ω => (Z ω - chance.law.expect Z) ^ 2) :=
  above chance boundedZ fun _ => Std.le_of_lt

@[prover_fact "cantelli" says "t <= E[Z] -> (Var[Z] + (E[Z] - t)^2)*Pr[Z <= t] <= Var[Z]" called "Cantelli's inequality"
  effort 2]
theorem cantelli_at_most (chance : Chance R W) (Z : W → R) (t : R) (boundedZ : Bounded Z) :
    t ≤ chance.law.expect Z →
      ((chance.law.expect fun ω => (Z ω - chance.law.expect Z) ^ 2) + (chance.law.expect Z - t) ^ 2) *
      (chance.Pr fun ω => Z ω ≤ t) ≤ (chance.law.expect fun ω => (Z ω - chance.law.expect Z) ^ 2) :=
  below chance boundedZ fun _ => id

@[prover_fact "cantelli" says "t <= E[Z] -> (Var[Z] + (E[Z] - t)^2)*Pr[Z < t] <= Var[Z]" called "Cantelli's inequality"
  effort 2]
theorem cantelli_below (chance : Chance R W) (Z : W → R) (t : R) (boundedZ : Bounded Z) :
    t ≤ chance.law.expect Z →
      ((chance.law.expect fun ω => (Z ω - chance.law.expect Z) ^ 2) + (chance.law.expect Z - t) ^ 2) *
      (chance.Pr fun ω => Z ω < t) ≤ (chance.law.expect fun ω => (Z ω - chance.law.expect Z) ^ 2) :=
  below chance boundedZ fun _ => Std.le_of_lt

end Innovation.Textbook
