import Innovation.Bounds.FlatExample
import Innovation.Math.Real
import Innovation.Papers.SingletonBound

/-!
# The singleton bound, in numbers

The bound divides by `K + 1`, while the singleton rate is large only if `K` exceeds `n`, and its deviation is small only
if `n` is large. So the sizes here are about the smallest at which it says something, where it says the most.
-/

namespace Innovation

open Lean.Grind Std Distribution

variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution Real Ω} {K n : Nat}

/-- At `γ = 1/8`, the square root in the deviation of 300 draws is at most `1/10`. -/
private theorem root_le (hn : n = 300) : sqrt (log (2 / (1 / 8 : Real)) / n) ≤ 1 / 10 := by
  have pos : (0 : Real) < 16 := by grind_linarith
  have square := (log_le_iff (mul_pos pos pos)).2 (Std.le_trans (by grind_linarith) le_exp_six)
  have nonneg := log_nonneg (show (1 : Real) ≤ 16 by grind_linarith)
  rw [log_mul pos pos] at square
  rw [hn, ← Semiring.ofNat_eq_natCast, show (2 / (1 / 8) : Real) = 16 by grobner]
  generalize log (16 : Real) = l at *
  exact sqrt_le_of_le_sq (by grind_linarith) (by grind_linarith) (by grind_linarith)

/-- The corpus misses three quarters of the mass, so the singleton rate is likely to exceed its deviation by `1/4`. -/
private theorem margin_likely (it : FlatPrior D K) (hK : K = 1200) (hn : n = 300) :
    1 - 1 / 8 ≤ PrJoint D n fun _ X =>
      (1 / 4 : Real) ≤ singletonRate some X - 1 / n - 242 / 100 * sqrt (log (2 / (1 / 8 : Real)) / n) :=
  le_PrJoint_of_worlds <| it.flat.mono fun p flat =>
    Std.le_trans (goodTuring_upper p some (N := n) (by omega) (by grind_linarith) (by grind_linarith)) <|
      (p.sample_length n).Pr_mono fun X length estimate => by
        have seen : p.mass (· ∈ X) ≤ n * (1 / (K : Real)) := Std.le_trans (p.mass_le_card_mul fun y _ => flat y)
          (mul_le_mul_of_nonneg_right (natCast_le.2 (length ▸ card_O_le_length X))
            (div_nonneg OrderedRing.zero_le_one natCast_nonneg))
        have root := root_le hn
        rw [missingMass_some, p.mass_not] at estimate
        generalize (sqrt _ : Real) = ε at estimate root ⊢
        simp only [hn, hK, ← Semiring.ofNat_eq_natCast] at seen ⊢
        grind_linarith

/-- A world is uniform on a random $K = 1200$ of 24,000 statements, and the corpus has $n = 300$ draws. For every
language model, with probability at least $0.7$, the bound gives $g(H) \ge (1/4 - \mathrm{Mis}(g,p))/1201$. So a
calibrated model gives false statements about a quarter of the mass that the world gives one fact, or more. The promise
is small at every size, since the bound divides by $K + 1$, and the singleton rate is at most $K/n$. -/
@[instance_of "singleton-bound"]
theorem instance_singleton_bound : ∃ (statements K n : Nat) (D : MetaDistribution Real (Fin statements)),
    (statements = 24000 ∧ K = 1200 ∧ n = 300) ∧ FlatPrior D K ∧ ∀ A : LanguageModel Real (Fin statements),
      Pr[p ~ D, X ~ p ^ n, (A X).mass (H p) ≥ (1 / 4 - Mis (A X) p) / (K + 1)] ≥ 7 / 10 := by
  obtain ⟨statements, K, n, hΩ, hK, hn⟩ : ∃ statements K n, statements = 24000 ∧ K = 1200 ∧ n = 300 :=
    ⟨_, _, _, rfl, rfl, rfl⟩
  obtain ⟨D, it⟩ := exists_flatPrior (R := Real) (Ω := Fin statements) (K := K) (by omega) (by rw [size_fin]; omega)
  refine ⟨statements, K, n, D, ⟨hΩ, hK, hn⟩, it, fun A => ?_⟩
  have bound := singleton_bound D A K n (1 / 8) (by omega) (by grind_linarith) (by grind_linarith) it.sparse
    fun X _ => it.symmetric.regularFacts X
  have chance : 1 - (7 / 40 : Real) ≤ 1 - K / size (Fin statements) - 1 / 8 := by
    clear bound; simp only [size_fin, hΩ, hK, ← Semiring.ofNat_eq_natCast]; grind_linarith
  refine Std.le_trans (by clear bound chance; grind_linarith) <|
    le_PrJoint_of_two (Std.le_trans chance bound) (margin_likely it hK hn) fun p X holds large => ?_
  refine Std.le_trans (div_le_div_of_nonneg_right ?_ (Std.le_of_lt (natCast_add_one_pos K))) holds
  clear bound chance holds
  generalize (sqrt _ : Real) = ε, (1 / n : Real) = step at large ⊢
  grind_linarith

end Innovation
