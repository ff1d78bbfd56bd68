import Innovation.Prover.Laws.Logarithms
import Innovation.Prover.Logs.Divergence

/-! # The laws of `KL` and `entropy`, for any distributions -/

namespace Innovation.Prover.Laws

open Lean.Grind Std Logs

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R] [ExpLog R]
variable {Ω : Type} [FiniteType Ω]

private theorem ratio_pos {a b : Distribution R Ω} (h : ∀ y, a y ≠ 0 → b y ≠ 0) (y : Ω) (ha : a y ≠ 0) : a y / b y > 0 :=
  div_pos ((pos_iff a y).2 ha) ((pos_iff b y).2 (h y ha))

/-! ## The divergence -/

@[prover_fact "gibbs" says "(forall y in supp(a): b(y) != 0) -> 0 <= KL(a, b)" called "Gibbs' inequality" effort 0]
theorem KL_sign (a b : Distribution R Ω) : (∀ y, a y ≠ 0 → b y ≠ 0) → 0 ≤ divergence a b :=
  fun h => Logs.gibbs a b (ratio_pos h)

@[prover_fact "gibbs" says "(forall y in supp(a): b(y) != 0) -> exp(-KL(a, b)) <= 1 - b({y in Omega : not (0 < a(y))})"
  called "Gibbs' inequality"]
theorem KL_support (a b : Distribution R Ω) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → exp (-divergence a b) ≤ 1 - b.mass (fun y => ¬(0 < a y)) :=
  fun h => (gibbs_support a b (ratio_pos h)).le

@[prover_fact "gibbs" says "(forall y in supp(a): b(y) != 0) -> -ln(1 - b({y in Omega : not (0 < a(y))})) <= KL(a, b)"
  called "Gibbs' inequality"]
theorem KL_support_log (a b : Distribution R Ω) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → -log (1 - b.mass (fun y => ¬(0 < a y))) ≤ divergence a b := fun h => by
  have bound := gibbs_support a b (ratio_pos h)
  have := (le_log_iff bound.pos).2 bound.le
  clear h bound; grind_linarith

@[prover_fact "gibbs" says "(forall y in supp(a): b(y) != 0) -> t > 0 ->
  t*(1 - b({y in Omega : not (0 < a(y))})) <= 1 -> ln(t) <= KL(a, b)" called "Gibbs' inequality"]
theorem log_le_KL (a b : Distribution R Ω) (t : R) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → t > 0 → t * (1 - b.mass (fun y => ¬(0 < a y))) ≤ 1 → log t ≤ divergence a b :=
  fun h pos small => by
    have := add_log_nonpos (-divergence a b) t pos <| Std.le_trans
      (CommSemiring.mul_comm t _ ▸ mul_le_mul_of_nonneg_left (KL_support a b h) (Std.le_of_lt pos)) small
    clear h small; grind_linarith

@[prover_fact "gibbs" says "(forall y in supp(a): b(y) != 0) -> (forall y in T: a(y) = 0) -> exp(-KL(a, b)) <= 1 - b(T)"
  called "Gibbs' inequality"]
theorem KL_null_exp (a b : Distribution R Ω) (T : Ω → Prop) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → (∀ y, T y → a y = 0) → exp (-divergence a b) ≤ 1 - b.mass T := fun h null =>
  Std.le_trans (KL_support a b h) <|
    sub_le_sub_left (b.mass_mono fun y inside => by rw [null y inside]; exact Std.lt_irrefl) 1

@[prover_fact "gibbs" says "(forall y in supp(a): b(y) != 0) -> (forall y in T: a(y) = 0) -> b(T) <= KL(a, b)"
  called "Gibbs' inequality"]
theorem KL_null (a b : Distribution R Ω) (T : Ω → Prop) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → (∀ y, T y → a y = 0) → b.mass T ≤ divergence a b := fun h null => by
  have := KL_null_exp a b T h null; have := exp_above (-divergence a b)
  clear h null; grind_linarith

@[prover_fact "gibbs" says "(forall y in supp(a): b(y) != 0) -> b({y in Omega : not (0 < a(y))}) <= KL(a, b)"
  called "Gibbs' inequality"]
theorem KL_outside (a b : Distribution R Ω) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → b.mass (fun y => ¬(0 < a y)) ≤ divergence a b :=
  fun h => (gibbs_support a b (ratio_pos h)).line_neg

@[prover_fact "pinsker" says "(forall y in supp(a): b(y) != 0) -> TV(a, b)^2 <= KL(a, b)/2"
  called "Pinsker's inequality"]
theorem pinsker_TV [Archimedean R] (a b : Distribution R Ω) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → TV a b ^ 2 ≤ divergence a b / 2 :=
  fun h => Logs.pinsker a b (ratio_pos h) (near_TV a b)

@[prover_fact "pinsker" says "(forall y in supp(a): b(y) != 0) -> TV(b, a)^2 <= KL(a, b)/2"
  called "Pinsker's inequality"]
theorem pinsker_reversed [Archimedean R] (a b : Distribution R Ω) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → TV b a ^ 2 ≤ divergence a b / 2 :=
  fun h => Logs.pinsker a b (ratio_pos h) (near_TV b a).symm

@[prover_fact "pinsker" says "(forall y in supp(a): b(y) != 0) -> TV(a, b) <= sqrt(KL(a, b)/2)"
  called "Pinsker's inequality"]
theorem pinsker_root [Archimedean R] (a b : Distribution R Ω) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → TV a b ≤ sqrt (divergence a b / 2) :=
  fun h => le_sqrt_of_sq_le (pinsker_TV a b h)

@[prover_fact "pinsker" says "(forall y in supp(a): b(y) != 0) -> (a(T) - b(T))^2 <= KL(a, b)/2"
  called "Pinsker's inequality"]
theorem pinsker_set [Archimedean R] (a b : Distribution R Ω) (T : Ω → Prop) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → (a.mass T - b.mass T) ^ 2 ≤ divergence a b / 2 :=
  fun h => pinsker_mass a b (ratio_pos h) T

@[prover_fact says "(forall y in supp(a): b(y) != 0) -> exp(-KL(a, b)) <= 1 - TV(a, b)^2"
  called "the Bretagnolle-Huber inequality"]
theorem KL_against_TV (a b : Distribution R Ω) : (∀ y, a y ≠ 0 → b y ≠ 0) → exp (-divergence a b) ≤ 1 - TV a b ^ 2 :=
  fun h => (bretagnolle_huber a b (ratio_pos h) (near_TV a b)).le

@[prover_fact says "(forall y in supp(a): b(y) != 0) -> exp(KL(a, b)) <= sum(y in Omega, a(y)^2/b(y))"
  called "Jensen's inequality"]
theorem KL_chi_square (a b : Distribution R Ω) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → exp (divergence a b) ≤ (∑ y, a y ^ 2 / b y) :=
  fun h => (chi_square a b (ratio_pos h)).le

@[prover_fact says "(forall y in Omega: a(y) <= t*b(y)) -> KL(a, b) <= ln(t)" called "the monotonicity of the logarithm"]
theorem KL_le_of_ratio (a b : Distribution R Ω) (t : R) : (∀ y, a y ≤ t * b y) → divergence a b ≤ log t := fun h => by
  rw [← a.expect_const (log t)]
  refine sum_mono fun y => ?_
  by_cases zero : a y = 0
  · rw [zero]; grind
  have pos : 0 < a y := Std.lt_of_le_of_ne (a.nonneg y) (Ne.symm zero)
  have other : 0 < b y := Std.lt_of_le_of_ne (b.nonneg y) fun none => by have := h y; rw [← none] at this; grind only
  rw [indicator_of zero, Semiring.one_mul]
  exact mul_le_mul_of_nonneg_left (log_le_log (div_pos pos other) ((div_le_iff other).2 (h y))) (a.nonneg y)

@[prover_fact says "(forall y in supp(a): b(y) != 0) -> exp(t*a(T) - KL(a, b)) <= 1 + (exp(t) - 1)*b(T)"
  called "the Donsker-Varadhan inequality" effort 2]
theorem tilted_exp (a b : Distribution R Ω) (T : Ω → Prop) (t : R) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → exp (t * a.mass T - divergence a b) ≤ 1 + (exp t - 1) * b.mass T :=
  fun h => (tilted a b (ratio_pos h) T (on_exp t)).le

@[prover_fact says "(forall y in supp(a): b(y) != 0) -> t > 0 -> ln(t)*a(T) <= KL(a, b) + (t - 1)*b(T)"
  called "the Donsker-Varadhan inequality" effort 2]
theorem tilted_log (a b : Distribution R Ω) (T : Ω → Prop) (t : R) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → t > 0 → log t * a.mass T ≤ divergence a b + (t - 1) * b.mass T := fun h ht => by
  have := (tilted a b (ratio_pos h) T (on_log t ht)).line
  clear h; grind_linarith

@[prover_fact says "(forall y in supp(a): b(y) != 0) -> b(T) > 0 -> -(a(T)*ln(b(T))) <= KL(a, b) + ln(2)"
  called "Fano's inequality"]
theorem fano_event (a b : Distribution R Ω) (T : Ω → Prop) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → b.mass T > 0 → -(a.mass T * log (b.mass T)) ≤ divergence a b + log 2 := fun h pos => by
  have inverse := exp_log pos ▸ exp_mul_exp_neg (log (b.mass T))
  have := (le_log_iff (y := 2) (by clear h inverse; grind only)).2 <|
    Std.le_trans (tilted_exp a b T (-log (b.mass T)) h) (by have := Std.le_of_eq inverse; clear h; grind_linarith)
  clear h inverse; grind_linarith

@[prover_fact says "(forall y in supp(a): b(y) != 0) ->
  exp(sum(y in Omega, a(y)*f(y)) - KL(a, b)) <= sum(y in Omega, b(y)*exp(f(y)))"
  called "the Donsker-Varadhan inequality" effort 2]
theorem tilted_function (a b : Distribution R Ω) (f : Ω → R) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → exp ((∑ y, a y * f y) - divergence a b) ≤ (∑ y, b y * exp (f y)) := fun h =>
  (variational a b (ratio_pos h) (fun y => mul_nonneg (b.nonneg y) (exp_nonneg _)) fun _ _ => Std.le_refl _).le

/-! ## The entropy -/

@[prover_fact says "0 <= entropy(a)" effort 0]
theorem entropy_sign (a : Distribution R Ω) : 0 ≤ entropy a := entropy_nonneg a

@[prover_fact says "exp(entropy(a)) <= |{y in Omega : 0 < a(y)}|" called "Jensen's inequality"]
theorem entropy_by_support (a : Distribution R Ω) : exp (entropy a) ≤ (card (fun y => 0 < a y) : R) :=
    (entropy_support a).le

@[prover_fact says "|{y in Omega : 0 < a(y)}| <= t -> entropy(a) <= ln(t)" called "Jensen's inequality"]
theorem entropy_le_log (a : Distribution R Ω) (t : R) : (card (fun y => 0 < a y) : R) ≤ t → entropy a ≤ log t :=
  fun h =>
  (le_log_iff (Std.lt_of_lt_of_le (entropy_support a).pos h)).2 (Std.le_trans (entropy_support a).le h)

@[prover_fact says "exp(-entropy(a)) <= sum(y in Omega, a(y)^2)" called "Jensen's inequality"]
theorem entropy_by_collision (a : Distribution R Ω) : exp (-entropy a) ≤ (∑ y, a y ^ 2) := (entropy_collision a).le

@[prover_fact says "exp(-entropy(a)) <= max(y in Omega, a(y))" called "Jensen's inequality"]
theorem entropy_by_largest (a : Distribution R Ω) : exp (-entropy a) ≤ (largest (fun _ => True) fun y => a y) := by
  refine Std.le_trans (entropy_collision a).le ?_
  simpa only [Semiring.pow_two, a.expect_const] using
    show ∑ y, a y * a y ≤ _ from a.expect_mono fun y => Innovation.le_largest (A := fun _ => True) (a ·) (a := y) trivial

@[prover_fact says "s > 0 -> t > 0 -> |T| <= s -> |Omega \\ T| <= t ->
  entropy(a) <= a(T)*ln(s) + (1 - a(T))*ln(t) + ln(2)" called "Fano's inequality" effort 2]
theorem entropy_by_parts (a : Distribution R Ω) (T : Ω → Prop) (s t : R) :
    s > 0 → t > 0 → (card T : R) ≤ s → (card (fun y => ¬T y) : R) ≤ t →
      entropy a ≤ a.mass T * log s + (1 - a.mass T) * log t + log 2 :=
  fun hs ht inside outside => by
  have bound := fano a T (on_log s hs) (on_log t ht) inside outside
  have := (le_log_iff bound.pos).2 bound.le
  clear bound; grind_linarith

/-! ## Typed out as sums -/

@[prover_fact says "(forall y in supp(a): y in T) -> sum(y in T, a(y)*ln(a(y))) = -entropy(a)"
  called "the definition of entropy"]
theorem sum_is_entropy (a : Distribution R Ω) (T : Ω → Prop) :
    (∀ y, a y ≠ 0 → T y) → (∑ y, indicator (T y) * (a y * log (a y))) = -entropy a := spelled_entropy a

@[prover_fact says "(forall y in supp(a): y in T) -> sum(y in T, a(y)*ln(a(y)/b(y))) = KL(a, b)"
  called "the definition of the divergence"]
theorem sum_is_KL (a b : Distribution R Ω) (T : Ω → Prop) :
    (∀ y, a y ≠ 0 → T y) → (∑ y, indicator (T y) * (a y * log (a y / b y))) = divergence a b :=
  fun wide =>
  (over_wider a wide _).trans (over_support a _).symm

private theorem over_same (a : Distribution R Ω) {T : Ω → Prop} (wide : ∀ y, a y ≠ 0 → T y) (f : Ω → R) :
    ∑ y, indicator (T y) * (a y * f y) = ∑ y, indicator (a y ≠ 0) * (a y * f y) :=
  (over_wider a wide f).trans (over_support a f).symm

@[prover_fact says "(forall y in supp(a): y in T) -> (forall y in supp(a): b(y) != 0) ->
  sum(y in T, a(y)*ln(b(y))) = -(entropy(a) + KL(a, b))" called "the definitions of entropy and divergence"]
theorem cross_entropy (a b : Distribution R Ω) (T : Ω → Prop) :
    (∀ y, a y ≠ 0 → T y) → (∀ y, a y ≠ 0 → b y ≠ 0) →
      (∑ y, indicator (T y) * (a y * log (b y))) = -(entropy a + divergence a b) :=
  fun wide h =>
  (over_same a wide _).trans (cross_log a b (fun _ => id) fun y ha => (pos_iff b y).2 (h y ha))

@[prover_fact says "(forall y in supp(a): y in T) -> (forall y in supp(a): b(y) != 0) ->
  sum(y in T, a(y)*ln(1/b(y))) = entropy(a) + KL(a, b)" called "the definitions of entropy and divergence"]
theorem cross_entropy_inverse (a b : Distribution R Ω) (T : Ω → Prop) :
    (∀ y, a y ≠ 0 → T y) → (∀ y, a y ≠ 0 → b y ≠ 0) →
      (∑ y, indicator (T y) * (a y * log (1 / b y))) = entropy a + divergence a b :=
  fun wide h =>
  (over_same a wide _).trans <| cross_inverse a b (fun _ => id) fun y ha =>
    div_pos OrderedRing.zero_lt_one ((pos_iff b y).2 (h y ha))

end Innovation.Prover.Laws
