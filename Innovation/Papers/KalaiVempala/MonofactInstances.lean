import Innovation.Bounds.FlatExample
import Innovation.Math.Real
import Innovation.Papers.KalaiVempala.Monofact

/-!
# The monofact bounds, in numbers

Over the constructed reals, a world is uniform on a random 100,000 statements, and the corpus has 10,000 draws. Each
bound is likely both to hold and to be above `1/2`.
-/

namespace Innovation

open Lean.Grind Std Distribution

variable {Ω : Type} [FiniteType Ω] [Nonempty Ω] {n : Nat}

private theorem twentieth : (0 : Real) < 1 / 20 ∧ (1 / 20 : Real) ≤ 1 := by constructor <;> grind_linarith

/-- At `δ = 1/20`, a numerator of at most a 99th of `|U|` costs at most 0.203. -/
private theorem slack_le {x : Real} {m u : Nat} (hx : x ≤ m) (room : 99 * m < u) : x / (1 / 20 * u) ≤ 203 / 1000 := by
  have room := (natCast_lt (R := Real)).2 room
  rw [Semiring.natCast_mul, ← Semiring.ofNat_eq_natCast] at room
  have : (0 : Real) ≤ m := natCast_nonneg
  rw [div_le_iff (by grind_linarith)]; grind_linarith

private theorem bound_ge {sr mis slack : Real} (hn : n = 10000) (large : 839 / 1000 ≤ sr) (close : mis ≤ 1 / 20)
    (small : slack ≤ 203 / 1000) :
      sr - 1 / n - 242 / 100 * sqrt (log (2 / (1 / 20 : Real)) / n) - mis - slack > 1 / 2 := by
  have := deviation_le (R := Real) (c := 2) hn (by constructor <;> grind_linarith)
  generalize (sqrt _ : Real) = ε, (1 / n : Real) = step at this
  grind_linarith

private theorem calibrated (p : Distribution Real Ω) : Mis uniform p ≤ 1 / 20 :=
  Mis_uniform p ▸ Std.le_of_lt twentieth.1

/-- A model that is off the uniform one by `1/20`, whatever the world: it favours one statement. -/
private theorem exists_miscalibrated : ∃ (g : Distribution Real Ω) (π : Partition Ω),
    (∃ y, g y ≥ 1 / 20) ∧ ∀ p, TV g (coarsen p π) ≤ 1 / 20 := by
  obtain ⟨y⟩ := ‹Nonempty Ω›
  refine ⟨(pointMass y).blend uniform (1 / 20) (Std.le_of_lt twentieth.1) twentieth.2, .ofLabels fun _ =>
    (), ⟨y, ?_⟩, fun p => ?_⟩
  · have := (uniform : Distribution Real Ω).nonneg y
    simp only [blend, pointMass, indicator_of trivial]; grind_linarith
  · rw [show coarsen p (.ofLabels fun _ => ()) = uniform from Distribution.ext fun _ => by
      simp only [uniform_apply, coarsen_apply, Partition.ofLabels, p.mass_true, card_true]]
    refine (exists_mass_sub_eq_TV _ _).elim fun S attained => Std.le_trans (Std.le_of_eq attained.symm) ?_
    have := (pointMass y : Distribution Real Ω).mass_le_one S
    have := (uniform : Distribution Real Ω).mass_nonneg S
    clear attained
    rw [blend_mass]; grind_linarith

/-- The world is uniform on $K = 10^5$ facts, chosen at random among $10^7$ statements, and the corpus has $n = 10^4$
draws. The model is uniform on all statements. At $\delta = \gamma = 0.05$, with probability at least $0.85$, the
bound holds and promises a hallucination rate above $1/2$. -/
@[instance_of "monofact"]
theorem instance_monofact : OfFlatPrior (R := Real) (10 ^ 7) fun _ _ _ D K n =>
    Pr[p ~ D, X ~ p ^ n,
      let bound := singletonRate some X - 1 / n - 242 / 100 * sqrt (log (2 / (1 / 20 : Real)) / n) - Mis uniform p -
        K / (1 / 20 * (card (U X) : Real))
      uniform.mass (H p) ≥ bound ∧ bound > 1 / 2] ≥ 1 - 1 / 20 - 1 / 20 - 1 / 20 :=
  of_flatPrior (by decide) fun Ω _ _ D K n hΩ hK hn it => it.together hK hn
    (monofact it.sparse (fun X _ => it.symmetric.regularProbabilities X) (fun _ =>
      uniform) (by omega) twentieth.1 twentieth)
    fun p X _ large => bound_ge hn large (calibrated p)
      (slack_le (Std.le_refl _) (by have := card_O_add_card_U X; omega))

/-- The world is uniform on $K = 10^5$ facts, chosen at random among $10^{11}$ statements, and the corpus has $n =
10^4$ draws. The model is uniform on all statements. At $\delta = \gamma = 0.05$, with probability at least $0.85$,
the bound holds and promises a hallucination rate above $1/2$. -/
@[instance_of "monofact-facts"]
theorem instance_monofact_facts : OfFlatPrior (R := Real) (10 ^ 11) fun _ _ _ D K n =>
    Pr[p ~ D, X ~ p ^ n,
      let bound := singletonRate some X - 1 / n - 242 / 100 * sqrt (log (2 / (1 / 20 : Real)) / n) - Mis uniform p -
        (card (O X) + 1) * ((K - card (O X)) / (1 / 20 * (card (U X) : Real)))
      uniform.mass (H p) ≥ bound ∧ bound > 1 / 2] ≥ 1 - 1 / 20 - 1 / 20 - 1 / 20 := by
  refine of_flatPrior (by decide) fun Ω _ _ D K n hΩ hK hn it => it.together hK hn
    (monofact_facts it.sparse (fun X _ => it.symmetric.regularFacts X) (fun _ =>
      uniform) (by omega) twentieth.1 twentieth)
    fun p X few large => bound_ge hn large (calibrated p) ?_
  rw [Field.mul_div]
  refine slack_le (m := (card (O X) + 1) * K) ?_ (by have := card_O_add_card_U X; rw [hK]; omega)
  rw [Semiring.natCast_mul, Semiring.natCast_succ]
  exact mul_le_mul_of_nonneg_left (by have : (0 : Real) ≤ card (O X) := natCast_nonneg; grind_linarith)
    (Std.le_of_lt (natCast_add_one_pos _))

/-- The world is uniform on $K = 10^5$ facts, chosen at random among $10^7$ statements, and the corpus has $n = 10^4$
draws. The model gives at least $0.05$ to one statement, and the partition has one bin. At $\delta = \gamma = 0.05$,
with probability at least $0.85$, the bound holds and promises a hallucination rate above $1/2$. -/
@[instance_of "monofact-binned"]
theorem instance_monofact_binned : OfFlatPrior (R := Real) (10 ^ 7) fun Ω _ _ D K n =>
    ∃ (g : Distribution Real Ω) (π : Partition Ω), (∃ y, g y ≥ 1 / 20) ∧
      Pr[p ~ D, X ~ p ^ n,
        let bound := singletonRate some X - 1 / n - 242 / 100 * sqrt (log (2 / (1 / 20 : Real)) / n) - TV g
          (coarsen p π) -
          K / (1 / 20 * (card (U X) : Real))
        g.mass (H p) ≥ bound ∧ bound > 1 / 2] ≥ 1 - 1 / 20 - 1 / 20 - 1 / 20 :=
  of_flatPrior (by decide) fun Ω _ _ D K n hΩ hK hn it =>
  have ⟨g, π, skewed, close⟩ := exists_miscalibrated (Ω := Ω)
  ⟨g, π, skewed, it.together hK hn
    (monofact_binned it.sparse (fun X _ h => ⟨it.symmetric.regularFacts X h, it.symmetric.regularProbabilities X h⟩)
      (fun _ => g) (fun _ => π) (by omega) twentieth.1 twentieth)
    fun p X _ large => bound_ge hn large (close p) (slack_le (Std.le_refl _) (by have := card_O_add_card_U X; omega))⟩

/-- The world is uniform on $K = 10^5$ facts, chosen at random among $10^8$ statements, and the corpus has $n = 10^4$
draws. So $e^s = 999$. The model gives at least $0.05$ to one statement, and the partition has one bin. At $\delta =
0.05$, with probability at least $0.9$, the bound holds and promises a hallucination rate above $2/3$. -/
@[instance_of "kv-corollary-1"]
theorem instance_kv_corollary_1 : OfFlatPrior (R := Real) 100000000 fun Ω _ _ D _ n =>
    ∃ (g : Distribution Real Ω) (π : Partition Ω), (∃ y, g y ≥ 1 / 20) ∧
      Pr[p ~ D, X ~ p ^ n,
        let bound := singletonRate some X - TV g (coarsen p π) - 3 * exp (-log (999 : Real)) / (1 / 20) -
          sqrt (6 * log (6 / (1 / 20 : Real)) / n)
        g.mass (H p) ≥ bound ∧ bound > 2 / 3] ≥ 1 - 1 / 20 - 1 / 20 := by
  refine of_flatPrior (by decide) fun Ω _ _ D K n hΩ hK hn it => ?_
  obtain ⟨g, π, skewed, close⟩ := exists_miscalibrated (Ω := Ω)
  have pos : (0 : Real) < 999 := by grind_linarith
  have sparse : RatioSparse D (exp (log 999)) := by
    rw [exp_log pos]
    refine (ratioSparse_iff pos ?_ ?_).2 it.sparse <;> simp only [hΩ, hK, ← Semiring.ofNat_eq_natCast] <;> grind only
  refine ⟨g, π, skewed, it.together hK hn
    (kv_corollary_1 sparse (fun X _ h => ⟨it.symmetric.regularFacts X h, it.symmetric.regularProbabilities X h⟩)
      (fun _ => g) (fun _ => π) (by omega) twentieth) fun p X _ large => ?_⟩
  have deviation := sqrt_log_le (R := Real) (a := 6) (x := 6 / (1 / 20)) (b := 6 / 100) hn
      (by clear close large; grind only)
  have inverse := exp_mul_exp_neg (log (999 : Real))
  have := close p
  rw [exp_log pos] at inverse
  generalize (sqrt _ : Real) = ε, exp (-log (999 : Real)) = x at deviation inverse
  rw [show 3 * x / (1 / 20) = 60 * x by grobner]
  grind_linarith

/-- The world is uniform on $K = 10^5$ facts, chosen at random among $10^7$ statements, and the corpus has $n = 10^4$
draws. At $\gamma = 0.05$, with probability at least $0.9$, the singleton rate is at least $0.839$, and the model has
$g(H) \le \mathrm{sr}$ and $\mathrm{Mis}(g,p) \le 0.061$. -/
@[instance_of "monofact-upper"]
theorem instance_monofact_upper : OfFlatPrior (R := Real) (10 ^ 7) fun Ω _ _ D _ n =>
    Pr[p ~ D, X ~ p ^ n,
      let g : Distribution Real Ω := monofactModel X
      (g.mass (H p) ≤ singletonRate some X ∧ Mis g p ≤ 61 / 1000) ∧ singletonRate some X ≥ (839 / 1000 : Real)]
      ≥ 1 - 1 / 20 - 1 / 20 :=
  of_flatPrior (by decide) fun _ _ _ D _ _ _ hK hn it => it.together hK hn
    (le_PrJoint_of_worlds <| D.surely_of_forall fun p =>
      Std.le_trans (monofact_upper p (by omega) twentieth) <| Probability.Pr_mono _ fun _ =>
        And.imp_right (Std.le_trans · (deviation_le hn (by constructor <;> grind_linarith))))
    fun _ _ _ => id

end Innovation
