import Innovation.Prover.Logs.Curve
import Innovation.Textbook.Jensen
import Innovation.Textbook.Squares
import Innovation.Textbook.Tails

/-! # More on moments: of a number in an interval, of a sum, and of an exponential -/

namespace Innovation.Textbook

open Lean.Grind Std Prover

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] {W : Type}

@[prover_fact says "E[sum(y in T, v(y))] = sum(y in T, E[v(y)])" called "the linearity of the mean"]
theorem mean_of_sum {Ω : Type} [FiniteType Ω] (chance : Chance R W) (T : Ω → Prop) (v : W → Ω → R)
    (boundedv : ∀ y, Bounded fun ω => v ω y) : (chance.law.expect fun ω => ∑ y, indicator (T y) * v ω y) =
      ∑ y, indicator (T y) * chance.law.expect fun ω => v ω y :=
  (chance.law.expect_sum _ fun y => (Bounded.const _).mul (boundedv y)).trans
    (sum_congr fun y => chance.law.expect_mul_left _ _ (boundedv y))

@[prover_fact says "Var[Z] <= (b - E[Z])*(E[Z] - a)" given "a <= Z" given "Z <= b" called "the Bhatia-Davis inequality"]
theorem variance_in_range (chance : Chance R W) (Z : W → R) (a b : R) (boundedZ : Bounded Z)
    (given1 : chance.Surely fun ω => a ≤ Z ω) (given2 : chance.Surely fun ω => Z ω ≤ b) :
    (chance.law.expect fun ω => (Z ω - chance.law.expect Z) ^ 2) ≤ (b - chance.law.expect Z) * (chance.law.expect Z - a) := by
  generalize mean : chance.law.expect Z = m
  have := mean_le₂ (f := fun w => (Z w - m) ^ 2) (g := Z) ((sure given1).and (sure given2)) 1 (2 * m - a - b)
    (m ^ 2 - a * b) fun w range => by
      have := mul_nonneg (OrderedAdd.sub_nonneg_iff.2 range.1) (OrderedAdd.sub_nonneg_iff.2 range.2)
      clear given1 given2 mean range; grind_linarith
  rw [mean] at this; clear given1 given2 mean; grind_linarith

@[prover_fact says "Var[Z] <= (a(T) - E[Z])*E[Z]" given "0 <= Z" given "Z <= a(T)" called "the Bhatia-Davis inequality"]
theorem variance_below_mass {Ω : Type} [FiniteType Ω] (chance : Chance R W) (Z : W → R) (a : Distribution R Ω)
    (T : Ω → Prop) (boundedZ : Bounded Z) (given1 : chance.Surely fun ω => 0 ≤ Z ω)
    (given2 : chance.Surely fun ω => Z ω ≤ a.mass T) :
    (chance.law.expect fun ω => (Z ω - chance.law.expect Z) ^ 2) ≤ (a.mass T - chance.law.expect Z) * chance.law.expect Z := by
  have := variance_in_range chance Z 0 (a.mass T) boundedZ given1 given2
  clear given1 given2; grind_linarith

@[prover_fact says "0 <= t <= a(T) -> t*E[Z] <= a(T)*E[min(Z, t)]" given "0 <= Z" given "Z <= a(T)"
  called "the concavity of a minimum"]
theorem capped_above_chord {Ω : Type} [FiniteType Ω] (chance : Chance R W) (Z : W → R) (t : R) (a : Distribution R Ω)
    (T : Ω → Prop) (boundedZ : Bounded Z) (given1 : chance.Surely fun ω => 0 ≤ Z ω)
    (given2 : chance.Surely fun ω => Z ω ≤ a.mass T) :
    0 ≤ t ∧ t ≤ a.mass T → t * chance.law.expect Z ≤ a.mass T * chance.law.expect fun ω => minOf (Z ω) t := fun cap => by
  have := mean_le₂ (f := Z) (g := fun w => minOf (Z w) t) ((sure given1).and (sure given2)) t (-a.mass T) 0 fun w range => by
    have := mul_le_mul_of_nonneg_right cap.2 range.1; have := mul_le_mul_of_nonneg_left range.2 cap.1
    rcases minOf_cases (Z w) t with ⟨_, value⟩ | ⟨_, value⟩ <;> (rw [value]; clear given1 given2 value; grind_linarith)
  clear given1 given2; grind_linarith

@[prover_fact says "4*Var[Z] <= (b - a)^2" given "a <= Z" given "Z <= b" called "Popoviciu's inequality"]
theorem variance_by_range (chance : Chance R W) (Z : W → R) (a b : R) (boundedZ : Bounded Z)
    (given1 : chance.Surely fun ω => a ≤ Z ω) (given2 : chance.Surely fun ω => Z ω ≤ b) :
    4 * (chance.law.expect fun ω => (Z ω - chance.law.expect Z) ^ 2) ≤ (b - a) ^ 2 := by
  have := variance_in_range chance Z a b boundedZ given1 given2
  have := sq_nonneg (a + b - 2 * chance.law.expect Z)
  clear given1 given2; grind_linarith

@[prover_fact "cauchy-schwarz" says "E[Y*Z]^2 <= E[Y]*E[Y*Z^2]" given "Y >= 0" called "the Cauchy-Schwarz inequality"
  effort 2]
theorem weighted_mean (chance : Chance R W) (Z Y : W → R) (boundedZ : Bounded Z) (boundedY : Bounded Y)
    (given : chance.Surely fun ω => Y ω ≥ 0) : (chance.law.expect fun ω => Y ω * Z ω) ^ 2 ≤
      chance.law.expect Y * chance.law.expect fun ω => Y ω * Z ω ^ 2 := discriminant fun s t => by
  have := mean_le₃ (f := Y) (g := fun w => Y w * Z w ^ 2) (h := fun w => Y w * Z w) (sure given)
    (-s ^ 2) (-t ^ 2) (2 * s * t) 0 fun w nonneg => by
      have := mul_nonneg nonneg (sq_nonneg (s - t * Z w)); clear given; grind_linarith
  clear given; grind_linarith

@[prover_fact "cauchy-schwarz" says "E[Z]^2 <= E[Y]*E[W]" given "Y >= 0 and W >= 0 and Z^2 <= Y*W"
  called "the Cauchy-Schwarz inequality" effort 3]
theorem mean_below_geometric_mean {I : Type} (chance : Chance R I) (Z Y W : I → R) (boundedZ : Bounded Z)
    (boundedY : Bounded Y) (boundedW : Bounded W)
    (given : chance.Surely fun ω => (Y ω ≥ 0 ∧ W ω ≥ 0) ∧ Z ω ^ 2 ≤ Y ω * W ω) :
    chance.law.expect Z ^ 2 ≤ chance.law.expect Y * chance.law.expect W := discriminant fun s t => by
  have := mean_le₃ (f := Y) (g := W) (h := Z) (sure given) (-s ^ 2) (-t ^ 2) (2 * s * t) 0 fun _ each => by
    have := form_nonneg each.1.1 each.1.2 each.2 s t; clear given each; grind_linarith
  clear given; grind_linarith

variable [ExpLog R]

@[prover_fact "cauchy-schwarz" says "(forall y in T: f(y) >= 0 and h(y) >= 0) ->
  sum(y in T, sqrt(f(y)*h(y))) <= sqrt(f(T)*h(T))" called "the Cauchy-Schwarz inequality"]
theorem sum_of_geometric_means {Ω : Type} [FiniteType Ω] (T : Ω → Prop) (f h : Ω → R) : (∀ y, T y → f y ≥ 0 ∧ h y ≥ 0) →
    ∑ y, indicator (T y) * sqrt (f y * h y) ≤ sqrt ((∑ y, indicator (T y) * f y) * ∑ y, indicator (T y) * h y) :=
  fun signs => le_sqrt_of_sq_le <| sum_below_geometric_mean T _ f h fun y inside =>
    ⟨signs y inside, Std.le_of_eq (sq_sqrt (mul_nonneg (signs y inside).1 (signs y inside).2))⟩

private theorem le_roots {a b c : R} (ha : 0 ≤ a) (hb : 0 ≤ b) (h : c ^ 2 ≤ a * b) : c ≤ sqrt a * sqrt b :=
  le_of_sq_le_sq (mul_nonneg (sqrt_nonneg ha) (sqrt_nonneg hb)) (by rwa [CommSemiring.mul_pow, sq_sqrt ha, sq_sqrt hb])

@[prover_fact "cauchy-schwarz" says "E[Z*Y] <= sqrt(E[Z^2])*sqrt(E[Y^2])" called "the Cauchy-Schwarz inequality"]
theorem mean_by_norms (chance : Chance R W) (Z Y : W → R) (boundedZ : Bounded Z) (boundedY : Bounded Y) :
    (chance.law.expect fun ω => Z ω * Y ω) ≤
      sqrt (chance.law.expect fun ω => Z ω ^ 2) * sqrt (chance.law.expect fun ω => Y ω ^ 2) :=
  le_roots (chance.law.expect_nonneg fun _ => sq_nonneg _) (chance.law.expect_nonneg fun _ => sq_nonneg _)
    (cauchy_schwarz _ Z Y boundedZ boundedY)

@[prover_fact "cauchy-schwarz" says "E[Z*Y] <= sqrt(E[Z^2]*E[Y^2])" called "the Cauchy-Schwarz inequality"]
theorem mean_by_root (chance : Chance R W) (Z Y : W → R) (boundedZ : Bounded Z) (boundedY : Bounded Y) :
    (chance.law.expect fun ω => Z ω * Y ω) ≤
      sqrt ((chance.law.expect fun ω => Z ω ^ 2) * chance.law.expect fun ω => Y ω ^ 2) :=
  le_sqrt_of_sq_le (cauchy_schwarz _ Z Y boundedZ boundedY)

@[prover_fact "cauchy-schwarz" says "sum(y in T, f(y)*h(y)) <= sqrt(sum(y in T, f(y)^2))*sqrt(sum(y in T, h(y)^2))"
  called "the Cauchy-Schwarz inequality"]
theorem sum_by_norms {Ω : Type} [FiniteType Ω] (T : Ω → Prop) (f h : Ω → R) : ∑ y, indicator (T y) * (f y * h y) ≤
    sqrt (∑ y, indicator (T y) * f y ^ 2) * sqrt (∑ y, indicator (T y) * h y ^ 2) :=
  have nonneg (u : Ω → R) := sum_nonneg fun y => mul_nonneg (indicator_nonneg (T y)) (sq_nonneg (u y))
  le_roots (nonneg f) (nonneg h) (sum_of_products T f h)

@[prover_fact "cauchy-schwarz" says "sum(y in T, f(y)*h(y)) <= sqrt(sum(y in T, f(y)^2)*sum(y in T, h(y)^2))"
  called "the Cauchy-Schwarz inequality"]
theorem sum_by_root {Ω : Type} [FiniteType Ω] (T : Ω → Prop) (f h : Ω → R) : ∑ y, indicator (T y) * (f y * h y) ≤
    sqrt ((∑ y, indicator (T y) * f y ^ 2) * ∑ y, indicator (T y) * h y ^ 2) :=
  le_sqrt_of_sq_le (sum_of_products T f h)

@[prover_fact "triangle" says "sqrt(E[(Z + Y)^2]) <= sqrt(E[Z^2]) + sqrt(E[Y^2])" called "Minkowski's inequality"]
theorem triangle_norm (chance : Chance R W) (Z Y : W → R) (boundedZ : Bounded Z) (boundedY : Bounded Y) :
    sqrt (chance.law.expect fun ω => (Z ω + Y ω) ^ 2) ≤
      sqrt (chance.law.expect fun ω => Z ω ^ 2) + sqrt (chance.law.expect fun ω => Y ω ^ 2) := by
  have product := mean_by_norms chance Z Y boundedZ boundedY
  generalize chance.law = P at *
  have hZ : 0 ≤ P.expect fun w => Z w ^ 2 := P.expect_nonneg fun _ => sq_nonneg _
  have hY : 0 ≤ P.expect fun w => Y w ^ 2 := P.expect_nonneg fun _ => sq_nonneg _
  refine sqrt_le_of_le_sq (P.expect_nonneg fun _ => sq_nonneg _) (Logs.add_nonneg (sqrt_nonneg hZ) (sqrt_nonneg hY)) ?_
  rw [P.expect_congr (f := fun w => (Z w + Y w) ^ 2) (g := fun w => Z w ^ 2 + Y w ^ 2 + 2 * (Z w * Y w))
    fun _ => by grobner, P.expect_add _ _, P.expect_add _ _, P.expect_mul_left _ _]
  have := Std.le_of_eq (sq_sqrt hZ).symm; have := Std.le_of_eq (sq_sqrt hY).symm
  grind_linarith

@[prover_fact "cauchy-schwarz" says "(forall y in T: f(y) >= 0) -> sum(y in T, sqrt(f(y))) <= sqrt(|T|*f(T))"
  called "the Cauchy-Schwarz inequality"]
theorem sum_of_roots {Ω : Type} [FiniteType Ω] (T : Ω → Prop) (f : Ω → R) : (∀ y, T y → f y ≥ 0) →
    ∑ y, indicator (T y) * sqrt (f y) ≤ sqrt ((card T : R) * ∑ y, indicator (T y) * f y) := fun nonneg => by
  rw [sum_congr (f := fun y => indicator (T y) * f y) (g := fun y => indicator (T y) * sqrt (f y) ^ 2) fun y => by
    have inside := (sq_sqrt <| nonneg y ·); clear nonneg; generalize sqrt (f y) ^ 2 = x at *; grind]
  exact le_sqrt_of_sq_le (sum_by_size T _)

@[prover_fact "markov" says "t >= 0 -> Pr[Z >= s] <= exp(-t*s)*E[exp(t*Z)]" called "Chernoff's bound"]
theorem chernoff (chance : Chance R W) (Z : W → R) (s t : R) (boundedZ : Bounded Z) : t ≥ 0 →
    (chance.Pr fun ω => Z ω ≥ s) ≤ exp (-t * s) * chance.law.expect fun ω => exp (t * Z ω) := fun nonneg => by
  have bounded : Bounded fun w => exp (t * Z w) := Logs.bounded_exp (by bounded)
  rw [Pr_law, ← chance.law.expect_mul_left _ _ bounded]
  refine chance.law.expect_mono (fun w => ?_) (by bounded) ((Bounded.const _).mul bounded)
  rcases indicator_cases (R := R) (Z w ≥ s) with ⟨far, value⟩ | ⟨_, value⟩ <;> rw [value]
  · have := ((Logs.on_exp (-t * s)).add (Logs.on_exp (t * Z w))).above.line
    have := mul_le_mul_of_nonneg_left far nonneg
    clear value; grind_linarith
  · exact mul_nonneg (exp_nonneg _) (exp_nonneg _)

@[prover_fact "markov" says "t >= 0 -> Pr[Z >= s] <= exp(ln(E[exp(t*Z)]) - t*s)" called "Chernoff's bound"]
theorem chernoff_cumulant (chance : Chance R W) (Z : W → R) (s t : R) (boundedZ : Bounded Z) : t ≥ 0 →
    (chance.Pr fun ω => Z ω ≥ s) ≤ exp (log (chance.law.expect fun ω => exp (t * Z ω)) - t * s) := fun nonneg => by
  have pos := Std.lt_of_lt_of_le (exp_pos _) (exp_of_mean (Z := fun ω => t * Z ω) chance.law (by bounded))
  rw [Ring.sub_eq_add_neg, exp_add, exp_log pos, CommSemiring.mul_comm, ← Ring.neg_mul]
  exact chernoff chance Z s t boundedZ nonneg

end Innovation.Textbook
