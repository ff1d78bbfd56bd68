import Innovation.Prover.Laws.Basic
import Innovation.Prover.Laws.Information
import Innovation.Prover.Laws.Roots
import Innovation.Textbook.Squares

/-! # Total variation and the divergence, against the overlap and the distances of Hellinger and Pearson -/

namespace Innovation.Prover.Laws

open Lean.Grind Std Logs

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω]

@[prover_fact says "TV(a, b) = 1 - sum(y in Omega, min(a(y), b(y)))" called "the definition of total variation"]
theorem TV_overlap (a b : Distribution R Ω) : TV a b = 1 - (∑ y, minOf (a y) (b y)) := by
  rw [TV_eq_sum_excess, ← a.sum_one, ← sum_sub]
  exact sum_congr fun y => by generalize a y = x, b y = z; grind

@[prover_fact says "(forall y in Omega: s <= f(y) <= t) ->
  sum(y in Omega, a(y)*f(y)) - sum(y in Omega, b(y)*f(y)) <= (t - s)*TV(a, b)" called "the definition of total variation"]
theorem mean_within_TV (a b : Distribution R Ω) (f : Ω → R) (s t : R) :
    (∀ y, s ≤ f y ∧ f y ≤ t) → (∑ y, a y * f y) - (∑ y, b y * f y) ≤ (t - s) * TV a b := fun range => by
  have each y : a y * f y - b y * f y ≤ (t - s) * maxOf (a y - b y) 0 + s * (a y - b y) := by
    have ⟨low, high⟩ := range y
    clear range
    rcases maxOf_cases (a y - b y) 0 with ⟨sign, value⟩ | ⟨sign, value⟩ <;> rw [value] <;> clear value
    · have := mul_le_mul_of_nonneg_left low (c := b y - a y) (by grind_linarith); grind_linarith
    · have := mul_le_mul_of_nonneg_left high sign; grind_linarith
  have total := sum_mono each
  rw [sum_add, sum_mul_left, sum_mul_left, sum_sub, sum_sub, a.sum_one, b.sum_one, ← TV_eq_sum_excess] at total
  clear range each; grind_linarith

@[prover_fact says "abs(sum(y in Omega, a(y)*f(y)) - sum(y in Omega, b(y)*f(y))) <=
  (max(y in Omega, f(y)) - min(y in Omega, f(y)))*TV(a, b)" called "the definition of total variation"]
theorem mean_within_range (a b : Distribution R Ω) (f : Ω → R) : absOf ((∑ y, a y * f y) - (∑ y, b y * f y)) ≤
    (largest (fun _ => True) f - smallest (fun _ => True) f) * TV a b := by
  have within (a b : Distribution R Ω) :=
    mean_within_TV a b f _ _ fun y => ⟨Facts.smallest_le (fun _ => True) f y trivial, Facts.le_largest (fun _ => True) f y trivial⟩
  have := within a b; have := TV_comm b a ▸ within b a
  rcases absOf_cases ((∑ y, a y * f y) - (∑ y, b y * f y)) with ⟨_, value⟩ | ⟨_, value⟩ <;>
    (rw [value]; clear within value; grind_linarith)

private theorem by_terms {f u v : Ω → R} (h : ∀ y (s t : R), 0 ≤ s ^ 2 * u y + t ^ 2 * v y - 2 * s * t * f y) :
    (∑ y, f y) ^ 2 ≤ (∑ y, u y) * ∑ y, v y := Textbook.discriminant fun s t => by
  rw [← sum_mul_left, ← sum_mul_left, ← sum_mul_left, ← sum_add, ← sum_sub]
  exact sum_nonneg (h · s t)

private theorem twice_TV (a b : Distribution R Ω) : ∑ y, absOf (a y - b y) = 2 * TV a b := by unfold TV; grind only

private theorem abs_square (x : R) : absOf x ^ 2 = x ^ 2 := by rcases absOf_cases x with h | h <;> rw [h.2] <;> grobner

@[prover_fact "cauchy-schwarz" says "(forall y in Omega: b(y) != 0) -> 4*TV(a, b)^2 <= sum(y in Omega, (a(y) - b(y))^2/b(y))"
  called "the Cauchy-Schwarz inequality"]
theorem TV_by_chi_square (a b : Distribution R Ω) :
    (∀ y, b y ≠ 0) → 4 * TV a b ^ 2 ≤ (∑ y, (a y - b y) ^ 2 / b y) := fun full => by
  have bound := Textbook.sum_of_sizes (fun _ => True) (b ·) (fun y => a y - b y) fun y _ => Std.lt_of_le_of_ne (b.nonneg y) (full y).symm
  simp only [indicator_of trivial, Semiring.one_mul, b.sum_one, twice_TV] at bound
  clear full; grind_linarith

variable [ExpLog R]

@[prover_fact says "(forall y in supp(a): b(y) != 0) -> exp(-KL(a, b))/2 <= 1 - TV(a, b)"
  called "the Bretagnolle-Huber inequality"]
theorem KL_against_overlap (a b : Distribution R Ω) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → exp (-divergence a b) / 2 ≤ 1 - TV a b := fun h => by
  have := KL_against_TV a b h; have := sq_nonneg (1 - TV a b); clear h; grind_linarith

private theorem root_product (a b : Distribution R Ω) (y : Ω) : sqrt (a y * b y) = sqrt (a y) * sqrt (b y) :=
  sqrt_of_product _ _ _ (a.nonneg y) (b.nonneg y) rfl

@[prover_fact says "sum(y in Omega, (sqrt(a(y)) - sqrt(b(y)))^2) = 2 - 2*sum(y in Omega, sqrt(a(y)*b(y)))"
  called "expanding the square" effort 0]
theorem hellinger_affinity (a b : Distribution R Ω) :
    (∑ y, (sqrt (a y) - sqrt (b y)) ^ 2) = 2 - 2 * (∑ y, sqrt (a y * b y)) := by
  rw [sum_congr (g := fun y => a y + b y - 2 * sqrt (a y * b y)) fun y => by
    have := sq_sqrt (a.nonneg y); have := sq_sqrt (b.nonneg y); rw [root_product]; grobner,
    sum_sub, sum_add, sum_mul_left, a.sum_one, b.sum_one]
  grobner

@[prover_fact says "0 <= sum(y in Omega, sqrt(a(y)*b(y))) and 1 - TV(a, b) <= sum(y in Omega, sqrt(a(y)*b(y)))"
  called "Le Cam's inequality"]
theorem overlap_le_affinity (a b : Distribution R Ω) :
    0 ≤ (∑ y, sqrt (a y * b y)) ∧ 1 - TV a b ≤ (∑ y, sqrt (a y * b y)) := by
  have each y : minOf (a y) (b y) ≤ sqrt (a y * b y) := le_sqrt_of_sq_le <| by
    rcases minOf_cases (a y) (b y) with ⟨small, value⟩ | ⟨small, value⟩ <;> rw [value, Semiring.pow_two]
    · exact mul_le_mul_of_nonneg_left small (a.nonneg y)
    · exact mul_le_mul_of_nonneg_right small (b.nonneg y)
  have := sum_mono each; have := TV_overlap a b; have := TV_le_one a b
  clear each; constructor <;> grind_linarith

@[prover_fact says "TV(a, b)^2 <= 1 - sum(y in Omega, sqrt(a(y)*b(y)))^2" called "Le Cam's inequality"]
theorem TV_by_affinity (a b : Distribution R Ω) : TV a b ^ 2 ≤ 1 - (∑ y, sqrt (a y * b y)) ^ 2 := by
  have bound := by_terms (f := fun y => absOf (a y - b y)) (u := fun y => a y + b y - 2 * sqrt (a y * b y))
    (v := fun y => a y + b y + 2 * sqrt (a y * b y)) fun y s t => by
      rw [root_product]
      have ha := sq_sqrt (a.nonneg y); have hb := sq_sqrt (b.nonneg y)
      generalize sqrt (a y) = x, sqrt (b y) = z at *
      rcases absOf_cases (a y - b y) with ⟨-, value⟩ | ⟨-, value⟩ <;> rw [value, ← ha, ← hb] <;> clear value ha hb
      · exact Std.le_trans (sq_nonneg (s * (x - z) - t * (x + z))) (Std.le_of_eq (by grobner))
      · exact Std.le_trans (sq_nonneg (s * (z - x) - t * (x + z))) (Std.le_of_eq (by grobner))
  simp only [sum_sub, sum_add, sum_mul_left, a.sum_one, b.sum_one, twice_TV] at bound
  grind_linarith

@[prover_fact says "TV(a, b)^2 <= sum(y in Omega, (sqrt(a(y)) - sqrt(b(y)))^2) <= 2*TV(a, b)" called "Le Cam's inequality"]
theorem TV_by_hellinger (a b : Distribution R Ω) :
    TV a b ^ 2 ≤ (∑ y, (sqrt (a y) - sqrt (b y)) ^ 2) ∧ (∑ y, (sqrt (a y) - sqrt (b y)) ^ 2) ≤ 2 * TV a b := by
  have := TV_by_affinity a b; have := (overlap_le_affinity a b).2; have := sq_nonneg (1 - ∑ y, sqrt (a y * b y))
  rw [hellinger_affinity]; constructor <;> grind_linarith

private theorem affinity_above (a b : Distribution R Ω) (h : ∀ y, a y ≠ 0 → b y ≠ 0) :
    Above (-divergence a b / 2) (∑ y, sqrt (a y * b y)) := by
  have bound := Logs.jensen a (Z := fun y => log (a y / b y) * (-1 / 2)) (f := fun y => sqrt (a y * b y))
    (fun y => sqrt_nonneg (mul_nonneg (a.nonneg y) (b.nonneg y))) fun y pos => le_sqrt_of_sq_le <| Std.le_of_eq <| by
      have full := h y (Std.ne_of_lt pos).symm
      have inverse := exp_mul_exp_neg (log (a y / b y))
      rw [exp_log (div_pos pos ((pos_iff b y).2 full)), exp_eq_sq,
        show -log (a y / b y) / 2 = log (a y / b y) * (-1 / 2) by clear inverse h; grind only] at inverse
      clear h pos; generalize exp (_ : R) = e at *; generalize a y = x, b y = z at *; grind only
  rw [a.expect_mul_right, ← over_support] at bound
  rwa [show -divergence a b / 2 = divergence a b * (-1 / 2) by clear bound h; grind only]

@[prover_fact says "(forall y in supp(a): b(y) != 0) -> exp(-KL(a, b)) <= sum(y in Omega, sqrt(a(y)*b(y)))^2"
  called "Jensen's inequality"]
theorem KL_against_affinity (a b : Distribution R Ω) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → exp (-divergence a b) ≤ (∑ y, sqrt (a y * b y)) ^ 2 :=
  fun h => exp_eq_sq (-divergence a b) ▸ pow_le_pow_left (exp_nonneg _) (affinity_above a b h).le 2

@[prover_fact says "(forall y in supp(a): b(y) != 0) -> -2*ln(sum(y in Omega, sqrt(a(y)*b(y)))) <= KL(a, b)"
  called "Jensen's inequality"]
theorem bhattacharyya_le_KL (a b : Distribution R Ω) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → -2 * log (∑ y, sqrt (a y * b y)) ≤ divergence a b := fun h => by
  have := (le_log_iff (affinity_above a b h).pos).2 (affinity_above a b h).le
  clear h; grind only

@[prover_fact says "(forall y in supp(a): b(y) != 0) -> sum(y in Omega, (sqrt(a(y)) - sqrt(b(y)))^2) <= KL(a, b)"
  called "Jensen's inequality"]
theorem hellinger_le_KL (a b : Distribution R Ω) :
    (∀ y, a y ≠ 0 → b y ≠ 0) → (∑ y, (sqrt (a y) - sqrt (b y)) ^ 2) ≤ divergence a b := fun h => by
  have := (affinity_above a b h).line; rw [hellinger_affinity]; clear h; grind_linarith

@[prover_fact says "(forall y in Omega: b(y) != 0) -> exp(KL(a, b)) <= 1 + sum(y in Omega, (a(y) - b(y))^2/b(y))"
  called "Jensen's inequality"]
theorem KL_by_chi_square (a b : Distribution R Ω) :
    (∀ y, b y ≠ 0) → exp (divergence a b) ≤ 1 + (∑ y, (a y - b y) ^ 2 / b y) := fun full => by
  have := KL_chi_square a b fun y _ => full y
  rw [sum_congr (g := fun y => a y ^ 2 / b y - 2 * a y + b y) fun y => by
    have := full y; clear full; generalize a y = x, b y = z at *; grind only,
    sum_add, sum_sub, sum_mul_left, a.sum_one, b.sum_one]
  clear full; grind_linarith

/-! ## Two outcomes, and two events -/

private noncomputable def coin (q : R) (range : 0 ≤ q ∧ q ≤ 1) : Distribution R Bool :=
  ⟨(cond · q (1 - q)), fun y => by cases y <;> simp only [cond] <;> grind_linarith, by simp only [sum_bool, cond]; grobner⟩

@[prover_fact "pinsker" says "0 <= a <= 1 -> 0 < b < 1 -> 2*(a - b)^2 <= a*ln(a/b) + (1 - a)*ln((1 - a)/(1 - b))"
  called "Pinsker's inequality"]
theorem pinsker_coin [Archimedean R] (a b : R) :
    0 ≤ a ∧ a ≤ 1 → 0 < b ∧ b < 1 → 2 * (a - b) ^ 2 ≤ a * log (a / b) + (1 - a) * log ((1 - a) / (1 - b)) := fun ha hb => by
  have bound := pinsker_set (coin a ha) (coin b ⟨Std.le_of_lt hb.1, Std.le_of_lt hb.2⟩) (· = true) fun y _ => by
    cases y <;> simp only [coin, cond] <;> grind only
  rw [Distribution.mass_singleton, Distribution.mass_singleton, divergence, over_support] at bound
  simp only [Distribution.expect, coin, sum_bool, cond] at bound
  generalize log (a / b) = x, log ((1 - a) / (1 - b)) = z at *; grind_linarith

@[prover_fact says "a(T) > 0 -> a(V) > 0 -> a(T & V) > 0 ->
  a(T & V)*(1 + (ln(a(T)) + ln(a(V)) - ln(a(T & V)))) <= a(T)*a(V)" called "ln x ≤ x - 1"]
theorem joint_information (a : Distribution R Ω) (T V : Ω → Prop) :
    a.mass T > 0 → a.mass V > 0 → a.mass (fun y => T y ∧ V y) > 0 →
      a.mass (fun y => T y ∧ V y) * (1 + (log (a.mass T) + log (a.mass V) - log (a.mass fun y => T y ∧ V y))) ≤
        a.mass T * a.mass V :=
  fun hT hV both => (on_log _ both).tangent ((on_log _ hT).add (on_log _ hV)).above

end Innovation.Prover.Laws
