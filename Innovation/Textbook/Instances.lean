import Innovation.Math.Real
import Innovation.Textbook.Divergence
import Innovation.Textbook.Events
import Innovation.Textbook.Hoeffding
import Innovation.Textbook.Jensen
import Innovation.Textbook.Occupancy
import Innovation.Textbook.Tails
import Innovation.Textbook.Triangle

/-!
# The textbook's inequalities, in numbers

Most instances roll a die with three faces, and count whether one of them shows.
-/

namespace Innovation.Textbook

open Lean.Grind Std Distribution

local notation "die" => (mixture uniform id : Probability Real (Option Bool))

local notation "wins" => fun w : Option Bool => (indicator (w = none) : Real)

private theorem die_mean (f : Option Bool → Real) : (die).expect f = (f none + f (some false) + f (some true)) / 3 := by
  simp only [mixture_expect, uniform_apply, show size (Option Bool) = 3 from rfl, ← Semiring.ofNat_eq_natCast, sum_option,
    sum_bool, id]
  grobner

private theorem wins_mean (φ : Real → Real) :
    (die).expect (fun w => φ (indicator (w = none))) = (φ 1 + φ 0 + φ 0) / 3 := by
  simp only [die_mean, reduceCtorEq, indicator_of trivial, indicator_of_not id]

private theorem mean : (die).expect wins = 1 / 3 := (wins_mean id).trans (by simp only [id]; grobner)

private theorem square : (die).expect (fun w => indicator (w = none) ^ 2) = 1 / 3 :=
  (wins_mean (· ^ 2)).trans (by grobner)

private theorem variance : (die).expect (fun w => (indicator (w = none) - 1 / 3) ^ 2) = 2 / 9 :=
  (wins_mean fun x => (x - 1 / 3) ^ 2).trans (by grobner)

private theorem nonneg : (die).Surely fun w => (indicator (w = none) : Real) ≥ 0 :=
  (die).surely_of_forall fun _ => indicator_nonneg _

/-- Let $Z$ be 1 with chance $1/3$, and else 0. For $t = 1$ the bound is $1/3$, which is attained. -/
@[instance_of "markov"]
theorem instance_markov : (die).Pr (fun w => (indicator (w = none) : Real) ≥ 1) ≤ 1 / 3 :=
  Std.le_trans (markov die wins 1 (.indicator _) nonneg OrderedRing.zero_lt_one) (by rw [mean]; grind only)

/-- Let $Z$ be 1 with chance $1/3$, and else 0. For $t = 2/3$ the bound is $1/2$, and the chance is $1/3$. -/
@[instance_of "chebyshev"]
theorem instance_chebyshev : (die).Pr (fun w => absOf (indicator (w = none) - 1 / 3) ≥ (2 / 3 : Real)) ≤ 1 / 2 := by
  have bound := chebyshev die wins (2 / 3) (.indicator _) (by grind_linarith)
  rwa [mean, variance, show (2 / 9 : Real) / (2 / 3) ^ 2 = 1 / 2 by clear bound; grobner] at bound

/-- Let $Z$ be 1 with chance $1/3$, and else 0. For $t = 2/3$ the bound is $1/3$, which is attained. -/
@[instance_of "cantelli"]
theorem instance_cantelli : (die).Pr (fun w => indicator (w = none) - 1 / 3 ≥ (2 / 3 : Real)) ≤ 1 / 3 := by
  have bound := cantelli die wins (2 / 3) (.indicator _) (by grind_linarith)
  simp only [mean, variance] at bound
  rwa [show (2 / 9 : Real) / (2 / 9 + (2 / 3) ^ 2) = 1 / 3 by clear bound; grobner] at bound

/-- Let $Z$ be 1 with chance $1/3$, and else 0. For $\theta = 1/2$ the chance is at least $1/12$. -/
@[instance_of "paley-zygmund"]
theorem instance_paley_zygmund : 1 / 12 ≤ (die).Pr fun w => indicator (w = none) > (1 / 2 * (1 / 3) : Real) := by
  have bound := paley_zygmund die wins (1 / 2) (.indicator _) nonneg ⟨by grind_linarith, by grind_linarith⟩
  rw [mean, square] at bound
  generalize (die).Pr _ = x at *; grind only

/-- Let $Z$ be 1 with chance $1/3$, and else 0. The chance is at least $1/3$, which is attained. -/
@[instance_of "second-moment"]
theorem instance_second_moment : 1 / 3 ≤ (die).Pr fun w => (indicator (w = none) : Real) ≠ 0 := by
  have bound := second_moment die wins (.indicator _)
  rw [mean, square] at bound
  generalize (die).Pr _ = x at *; grind only

/-- Let $Z$ be 1 with chance $1/3$, and else 0, and let $Y = 1 + Z$. The bound is $2/3$, for $4/9$. -/
@[instance_of "cauchy-schwarz"]
theorem instance_cauchy_schwarz :
    (die).expect (fun w => indicator (w = none) * (1 + indicator (w = none))) ^ 2 ≤ 2 / 3 :=
  Std.le_trans (cauchy_schwarz die wins _ (.indicator _) (by bounded))
    (by rw [square, wins_mean fun x => (1 + x) ^ 2]; grind only)

/-- Let $Z$ be 1 with chance $1/3$, and else 0. Then $e^{1/3} \le (e + 2)/3$. -/
@[instance_of "jensen"]
theorem instance_jensen : exp (1 / 3 : Real) ≤ (exp 1 + 1 + 1) / 3 := by
  simpa only [mean, wins_mean exp, exp_zero] using (jensen die wins (.indicator _)).2

private theorem face (y : Bool) : (die).Pr (· = some y) = 1 / 3 := by
  rw [mixture_Pr]
  refine (mass_singleton _ _).trans ?_
  rw [uniform_apply, show size (Option Bool) = 3 from rfl, ← Semiring.ofNat_eq_natCast]

/-- Two events exclude each other, and each has chance $1/3$. The bound is $2/3$, which is attained. -/
@[instance_of "union-bound"]
theorem instance_union_bound : (die).Pr (fun w => ∃ y, True ∧ w = some y) ≤ 2 / 3 :=
  Std.le_trans (union_bound die (fun _ => True) fun w y => w = some y)
    (by simp only [face, sum_bool, indicator_of trivial]; grind only)

/-- Two events exclude each other, and each has chance $1/3$. The bound is $2/3$, which is attained. -/
@[instance_of "bonferroni"]
theorem instance_bonferroni : 2 / 3 ≤ (die).Pr fun w => ∃ y, True ∧ w = some y := by
  refine Std.le_trans ?_ (bonferroni die (fun _ => True) fun w y => w = some y)
  simp only [face]
  simp [sum_bool, Probability.Pr, die_mean, indicator_of trivial, indicator_of_not id]
  grind only

/-- A hundred gains of 1% at least double a sum. -/
@[instance_of "bernoulli"]
theorem instance_bernoulli : 2 ≤ power (1 + 1 / 100 : Real) 100 :=
  Std.le_trans (by grind_linarith) (bernoulli (1 / 100) 100 (by grind_linarith) (by grind_linarith))

/-- For $a = 3$ and $b = -1$ the bound is 4. -/
@[instance_of "triangle"]
theorem instance_triangle : absOf (3 + -1 : Real) ≤ 4 := Std.le_trans (triangle 3 (-1)) (by grind)

/-- Let $f = (1, 1)$ and $h = (1, 3)$. Then $2 \ln(2/4) \le \ln(1/1) + \ln(1/3)$. -/
@[instance_of "log-sum"]
theorem instance_log_sum : (1 + 1) * log ((1 + 1) / (1 + 3) : Real) ≤ log (1 / 1) + log (1 / 3) := by
  simpa only [sum_bool, indicator_of trivial, Semiring.one_mul, cond_true, cond_false] using
    log_sum (R := Real) (fun _ => True) (fun _ => 1) (cond · 3 1) fun y _ => by
      cases y <;> simp only [cond_true, cond_false] <;> constructor <;> grind_linarith

/-- Let $a$ be certain of one of two points, which forms $T$, and let $b$ be uniform. The divergence is at least $\ln 2$,
which is attained. -/
@[instance_of "data-processing"]
theorem instance_data_processing : log (2 : Real) ≤ Prover.Logs.divergence (pointMass true) uniform := by
  have half (y : Bool) : (uniform : Distribution Real Bool) y = 1 / 2 := by
    rw [uniform_apply, show size Bool = 2 from rfl, ← Semiring.ofNat_eq_natCast]
  refine Std.le_trans ?_ (data_processing (pointMass true) uniform (· = true) fun y _ => by rw [half]; grind only)
  rw [pointMass_mass, mass_singleton, half, indicator_of rfl, show (1 : Real) / (1 / 2) = 2 by clear half; grobner]
  clear half; grind_linarith

/-- For a score between 0 and 1 and 100 samples, an excess of $1/5$ has chance at most $e^{-8}$. -/
@[instance_of "hoeffding"]
theorem instance_hoeffding (D : MetaDistribution Real Bool) :
    Pr[p ~ D, X ~ p ^ 100, (∑ y, timesDrawn Real X y * indicator (y = true)) / (100 : Nat) -
      ∑ y, p y * indicator (y = true) ≥ 1 / 5] ≤ exp (-8) :=
  Std.le_trans (hoeffding D 100 _ 0 1 (1 / 5) (natCast_pos (by decide)) (by grind_linarith)
    fun _ => ⟨indicator_nonneg _, indicator_le_one _⟩)
    (Std.le_of_eq (congrArg exp (by rw [← Semiring.ofNat_eq_natCast]; grobner)))

/-- With 2 statements and 1 draw, the mean number of unseen statements is 1, in every world. -/
@[instance_of "occupancy"]
theorem instance_occupancy (D : MetaDistribution Real Bool) : 𝔼[_p ~ D, X ~ _p ^ 1, ∑ y, indicator (U X y) * 1] = 1 := by
  rw [(occupancy D 1 (fun _ => 1) (one_le_natCast (Nat.le_refl 1))).1]
  simp only [power_natCast 1 rfl, Semiring.pow_one, Semiring.one_mul, sum_sub, sum_one]
  simp only [sum_bool, ExpectJoint, Probability.expect_const]
  grobner

end Innovation.Textbook
