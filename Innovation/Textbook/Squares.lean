import Innovation.Textbook.Basic

/-! # The Cauchy-Schwarz inequality, and the second moment method -/

namespace Innovation.Textbook

open Lean.Grind Std Prover

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {W Ω : Type} [FiniteType Ω] {A : W → Prop} {f : W → R}

/-! ## Cauchy-Schwarz -/

/-- The Cauchy-Schwarz inequality. -/
@[catalogued classical {
  id := "cauchy-schwarz", title := "The Cauchy-Schwarz inequality", background := "It is also named after Bunyakovsky."
  meaning := "The mean of a product is bounded by the means of the squares of its factors."
  statement := r"Let $Z$ and $Y$ be bounded random numbers. Then $$\mathbb{E}[ZY]^2 \le \mathbb{E}[Z^2] \,
    \mathbb{E}[Y^2].$$"
  sketch := r"The quadratic form $\mathbb{E}[(sZ - tY)^2]$ is never negative, so its discriminant is not positive."
  params := ["Z", "Y"], random := ["Z", "Y"], claim := "E[Z*Y]^2 <= E[Z^2]*E[Y^2]" }]
theorem cauchy_schwarz (P : Probability R W) (Z Y : W → R) (boundedZ : Bounded Z) (boundedY : Bounded Y) :
    P.expect (fun w => Z w * Y w) ^ 2 ≤ P.expect (fun w => Z w ^ 2) * P.expect fun w => Y w ^ 2 :=
  discriminant fun s t => by
    have := mean_le₃ (f := fun w => Z w ^ 2) (g := fun w => Y w ^ 2) (h := fun w => Z w * Y w) (anyhow P)
      (-s ^ 2) (-t ^ 2) (2 * s * t) 0 fun w _ => by have := sq_nonneg (s * Z w - t * Y w); grind_linarith
    grind_linarith

@[prover_fact "cauchy-schwarz" says "E[Z*Y]^2 <= E[Z^2]*E[Y^2]" called "the Cauchy-Schwarz inequality"]
theorem mean_of_product (chance : Chance R W) (Z Y : W → R) (boundedZ : Bounded Z) (boundedY : Bounded Y) :
    (chance.law.expect fun ω => Z ω * Y ω) ^ 2 ≤
      (chance.law.expect fun ω => Z ω ^ 2) * (chance.law.expect fun ω => Y ω ^ 2) :=
  cauchy_schwarz _ Z Y boundedZ boundedY

@[prover_fact "cauchy-schwarz" says "(E[Z*Y] - E[Z]*E[Y])^2 <= Var[Z]*Var[Y]" called "the Cauchy-Schwarz inequality"]
theorem covariance (chance : Chance R W) (Z Y : W → R) (boundedZ : Bounded Z) (boundedY : Bounded Y) :
    ((chance.law.expect fun ω => Z ω * Y ω) - chance.law.expect Z * chance.law.expect Y) ^ 2 ≤
      (chance.law.expect fun ω => (Z ω - chance.law.expect Z) ^ 2) *
      (chance.law.expect fun ω => (Y ω - chance.law.expect Y) ^ 2) := by
  refine Std.le_trans (Std.le_of_eq (congrArg (· ^ 2) ?_)) (cauchy_schwarz _ _ _ (by bounded) (by bounded))
  generalize chance.law = P
  rw [P.expect_congr (f := fun w => (Z w - _) * _)
    (g := fun w => Z w * Y w - P.expect Z * Y w - P.expect Y * (Z w - P.expect Z)) fun _ => by grobner,
    P.expect_sub _ _, P.expect_sub _ _, P.expect_mul_left _ Y, P.expect_mul_left _ _, P.expect_sub Z _, P.expect_const]
  grobner

private theorem mean_on_event (P : Probability R W) (A : W → Prop) (hf : Bounded f) :
    P.expect (fun w => f w * indicator (A w)) ^ 2 ≤ P.Pr A * P.expect fun w => f w ^ 2 := by
  rw [CommSemiring.mul_comm, Probability.Pr, P.expect_congr (f := fun w => indicator (A w))
    (g := fun w => indicator (A w) ^ 2) fun w => by grind]
  exact cauchy_schwarz P f _ hf (by bounded)

@[prover_fact "cauchy-schwarz" says "sum(y in T, f(y)*h(y))^2 <= sum(y in T, f(y)^2)*sum(y in T, h(y)^2)"
  called "the Cauchy-Schwarz inequality"]
theorem sum_of_products (T : Ω → Prop) (f h : Ω → R) : (∑ y, indicator (T y) * (f y * h y)) ^ 2 ≤
    (∑ y, indicator (T y) * f y ^ 2) * (∑ y, indicator (T y) * h y ^ 2) := discriminant fun s t => by
  rw [← sum_mul_left, ← sum_mul_left, ← sum_mul_left, ← sum_add, ← sum_sub]
  exact sum_nonneg fun y => Std.le_trans (mul_nonneg (indicator_nonneg (T y)) (sq_nonneg (s * f y - t * h y)))
    (Std.le_of_eq (by generalize (indicator (T y) : R) = i; grobner))

@[prover_fact "cauchy-schwarz" says "sum(y in T, f(y))^2 <= |T|*sum(y in T, f(y)^2)"
  called "the Cauchy-Schwarz inequality"]
theorem sum_by_size (T : Ω → Prop) (f : Ω → R) :
    (∑ y, indicator (T y) * f y) ^ 2 ≤ (card T : R) * (∑ y, indicator (T y) * f y ^ 2) := by
  simpa only [Semiring.one_mul, Semiring.one_pow, Semiring.mul_one, sum_indicator] using sum_of_products T (fun _ => 1) f

@[prover_fact "cauchy-schwarz" says "a(T)^2 <= |T|*sum(y in Omega, a(y)^2)" called "the Cauchy-Schwarz inequality"]
theorem mass_by_size (T : Ω → Prop) (a : Distribution R Ω) : a.mass T ^ 2 ≤ (card T : R) * (∑ y, a y ^ 2) :=
  Std.le_trans (sum_by_size T (a ·)) <| mul_le_mul_of_nonneg_left
    (sum_mono fun y => by have := sq_nonneg (a y); generalize a y ^ 2 = x at *; grind) natCast_nonneg

/-- Each term of the first sum is at most the geometric mean of those of the other two. -/
private theorem sum_by_terms {T : Ω → Prop} {f a b : Ω → R}
    (h : ∀ y, T y → ∀ s t : R, 0 ≤ s ^ 2 * a y + t ^ 2 * b y - 2 * s * t * f y) :
    (∑ y, indicator (T y) * f y) ^ 2 ≤ (∑ y, indicator (T y) * a y) * ∑ y, indicator (T y) * b y :=
  discriminant fun s t => by
    rw [← sum_mul_left, ← sum_mul_left, ← sum_mul_left, ← sum_add, ← sum_sub]
    refine sum_nonneg fun y => ?_
    rcases indicator_cases (R := R) (T y) with ⟨inside, value⟩ | ⟨_, value⟩ <;> rw [value]
    · simpa only [Semiring.one_mul] using h y inside s t
    · clear h value; grind_linarith

@[prover_fact "cauchy-schwarz" says "(forall y in T: v(y) >= 0 and w(y) >= 0 and f(y)^2 <= v(y)*w(y)) ->
  f(T)^2 <= v(T)*w(T)" called "the Cauchy-Schwarz inequality" effort 3]
theorem sum_below_geometric_mean (T : Ω → Prop) (f v w : Ω → R) :
    (∀ y, T y → (v y ≥ 0 ∧ w y ≥ 0) ∧ f y ^ 2 ≤ v y * w y) →
      (∑ y, indicator (T y) * f y) ^ 2 ≤ (∑ y, indicator (T y) * v y) * (∑ y, indicator (T y) * w y) := fun each =>
  sum_by_terms fun y inside => form_nonneg (each y inside).1.1 (each y inside).1.2 (each y inside).2

@[prover_fact "cauchy-schwarz" says "(forall y in T: w(y) >= 0) ->
  sum(y in T, w(y)*f(y))^2 <= sum(y in T, w(y))*sum(y in T, w(y)*f(y)^2)" called "the Cauchy-Schwarz inequality" effort 2]
theorem weighted_sum (T : Ω → Prop) (w f : Ω → R) :
    (∀ y, T y → w y ≥ 0) →
      (∑ y, indicator (T y) * (w y * f y)) ^ 2 ≤
      (∑ y, indicator (T y) * w y) * (∑ y, indicator (T y) * (w y * f y ^ 2)) := fun nonneg =>
  sum_by_terms fun y inside s t => by
    have := mul_nonneg (nonneg y inside) (sq_nonneg (s - t * f y)); clear nonneg; grind_linarith

@[prover_fact "cauchy-schwarz" says "(forall y in T: w(y) > 0) ->
  sum(y in T, f(y))^2 <= sum(y in T, w(y))*sum(y in T, f(y)^2/w(y))" called "the Cauchy-Schwarz inequality" effort 2]
theorem sum_of_quotients (T : Ω → Prop) (w f : Ω → R) : (∀ y, T y → w y > 0) → (∑ y, indicator (T y) * f y) ^ 2 ≤
    (∑ y, indicator (T y) * w y) * (∑ y, indicator (T y) * (f y ^ 2 / w y)) := fun pos =>
  sum_by_terms fun y inside s t =>
    Std.le_trans (div_nonneg (sq_nonneg (s * w y - t * f y)) (Std.le_of_lt (pos y inside))) <| Std.le_of_eq <| by
      have := Std.ne_of_lt (pos y inside); clear pos; generalize w y = a at *; grind only

@[prover_fact "cauchy-schwarz" says "(forall y in T: w(y) > 0) ->
  sum(y in T, abs(f(y)))^2 <= sum(y in T, w(y))*sum(y in T, f(y)^2/w(y))" called "the Cauchy-Schwarz inequality" effort 2]
theorem sum_of_sizes (T : Ω → Prop) (w f : Ω → R) :
    (∀ y, T y → w y > 0) →
      (∑ y, indicator (T y) * absOf (f y)) ^ 2 ≤
      (∑ y, indicator (T y) * w y) * (∑ y, indicator (T y) * (f y ^ 2 / w y)) := by
  have square y : absOf (f y) ^ 2 = f y ^ 2 := by rcases absOf_cases (f y) with h | h <;> rw [h.2] <;> grobner
  simpa only [square] using sum_of_quotients T w (absOf <| f ·)

/-! ## The second moment method -/

/-- On the event `A`, the function gains all that its mean has above `t`. -/
private theorem gain {P : Probability R W} (hf : Bounded f) {t : R} (nonneg : 0 ≤ t) (small : t ≤ P.expect f)
    (outside : ∀ w, ¬A w → f w ≤ t) : (P.expect f - t) ^ 2 ≤ P.Pr A * P.expect fun w => f w ^ 2 := by
  have := mean_le₂ (f := f) (g := fun w => f w * indicator (A w)) (anyhow P) 1 (-1) t fun w _ => by
    have := outside w; clear outside; grind
  exact Std.le_trans (pow_le_pow_left (OrderedAdd.sub_nonneg_iff.2 small) (by clear outside; grind_linarith) 2)
    (mean_on_event P A hf)

/-- The second moment method. -/
@[catalogued classical {
  id := "second-moment", title := "The second moment method"
  meaning := "A quantity whose square is not much larger on average than the square of its mean is often not zero."
  statement := r"Let $Z$ be a bounded random number. Then $$\mathbb{E}[Z]^2 \le \Pr[Z \ne 0] \, \mathbb{E}[Z^2].$$"
  sketch := r"Apply the Cauchy-Schwarz inequality to $Z$ and the indicator of $Z \ne 0$."
  params := ["Z"], random := ["Z"], claim := "E[Z]^2 <= Pr[Z != 0]*E[Z^2]" }]
theorem second_moment (P : Probability R W) (Z : W → R) (bounded : Bounded Z) :
    P.expect Z ^ 2 ≤ P.Pr (fun w => Z w ≠ 0) * P.expect fun w => Z w ^ 2 :=
  P.expect_congr (f := fun w => Z w * indicator (Z w ≠ 0)) (g := Z) (by grind) ▸ mean_on_event P _ bounded

@[prover_fact "second-moment" says "E[Z]^2 <= Pr[Z != 0]*E[Z^2]" called "the second moment method" effort 2]
theorem second_moment_nonzero (chance : Chance R W) (Z : W → R) (boundedZ : Bounded Z) :
    chance.law.expect Z ^ 2 ≤ (chance.Pr fun ω => Z ω ≠ 0) * (chance.law.expect fun ω => Z ω ^ 2) :=
  Pr_law chance _ ▸ second_moment _ Z boundedZ

@[prover_fact "second-moment" says "E[Z] >= 0 -> E[Z]^2 <= Pr[Z > 0]*E[Z^2]" called "the second moment method"]
theorem second_moment_positive (chance : Chance R W) (Z : W → R) (boundedZ : Bounded Z) :
    chance.law.expect Z ≥ 0 →
      chance.law.expect Z ^ 2 ≤ (chance.Pr fun ω => Z ω > 0) * (chance.law.expect fun ω => Z ω ^ 2) := fun nonneg => by
  have := gain (A := (Z · > 0)) boundedZ (Std.le_refl 0) nonneg fun _ => Std.not_lt.1
  rw [Pr_law]; grind_linarith

/-- The Paley-Zygmund inequality. -/
@[catalogued classical {
  id := "paley-zygmund", title := "The Paley-Zygmund inequality"
  meaning := "A quantity that is never negative, and does not vary too much, often reaches a fair share of its mean."
  statement := r"Let $Z$ be a bounded random number with $Z \ge 0$ almost surely, and let $\theta \in [0,1]$. Then
    $$(1-\theta)^2 \, \mathbb{E}[Z]^2 \le \Pr[Z > \theta \, \mathbb{E}[Z]] \, \mathbb{E}[Z^2].$$"
  sketch := r"Outside the event, $Z$ adds at most $\theta \, \mathbb{E}[Z]$ to its mean. Bound what it adds inside by
    the Cauchy-Schwarz inequality."
  params := ["Z"], random := ["Z"]
  claim := "Pr[Z >= 0] = 1 and 0 <= theta <= 1 -> (1 - theta)^2*E[Z]^2 <= Pr[Z > theta*E[Z]]*E[Z^2]" }]
theorem paley_zygmund (P : Probability R W) (Z : W → R) (θ : R) (bounded : Bounded Z)
    (nonneg : P.Surely fun w => Z w ≥ 0) (share : 0 ≤ θ ∧ θ ≤ 1) :
    (1 - θ) ^ 2 * P.expect Z ^ 2 ≤ P.Pr (fun w => Z w > θ * P.expect Z) * P.expect fun w => Z w ^ 2 :=
  have mean := mean_nonneg nonneg
  Std.le_trans (Std.le_of_eq (by clear nonneg; grobner)) <| gain bounded (mul_nonneg share.1 mean)
    (by simpa only [Semiring.one_mul] using mul_le_mul_of_nonneg_right share.2 mean) fun _ => Std.not_lt.1

@[prover_fact "paley-zygmund" says "0 <= t -> t <= E[Z] -> (E[Z] - t)^2 <= Pr[Z > t]*E[Z^2]"
  called "the Paley-Zygmund inequality"]
theorem paley_zygmund_exceeded (chance : Chance R W) (Z : W → R) (t : R) (boundedZ : Bounded Z) :
    0 ≤ t → t ≤ chance.law.expect Z →
      (chance.law.expect Z - t) ^ 2 ≤ (chance.Pr fun ω => Z ω > t) * (chance.law.expect fun ω => Z ω ^ 2) :=
  fun nonneg small => Pr_law chance _ ▸ gain boundedZ nonneg small fun _ => Std.not_lt.1

@[prover_fact "paley-zygmund" says "0 <= t -> t <= E[Z] -> (E[Z] - t)^2 <= Pr[Z >= t]*E[Z^2]"
  called "the Paley-Zygmund inequality"]
theorem paley_zygmund_reached (chance : Chance R W) (Z : W → R) (t : R) (boundedZ : Bounded Z) :
    0 ≤ t → t ≤ chance.law.expect Z →
      (chance.law.expect Z - t) ^ 2 ≤ (chance.Pr fun ω => Z ω ≥ t) * (chance.law.expect fun ω => Z ω ^ 2) :=
  fun nonneg small => Pr_law chance _ ▸ gain boundedZ nonneg small fun _ h => Std.le_of_lt (Std.not_le.1 h)

end Innovation.Textbook
